"""Parses the JSON of a map's file."""

import json

from voevoda.base.errors import RefusalError
from voevoda.base.language import _

RECORD_SEPARATOR = "\x1e"  # it may stand before each document of a sequence


def parse_json(text: str, source: object) -> object:
    """Return the document that a text holds, or refuse it with the line at which it goes wrong."""
    try:
        return json.loads(text)
    except RecursionError:
        raise RefusalError(_("{file}: it is nested too deeply to be a map.", file=source)) from None
    except ValueError as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1  # an overlong number has no line
        raise RefusalError(_("{file}, line {line}: this is not valid JSON.", file=source, line=line)) from None


def as_one_document(text: str) -> str:
    """Make one list of a text that has an object on each line, as some programs write. Other text is unchanged."""
    lines = [line for line in text.replace(RECORD_SEPARATOR, "").split("\n") if line.strip()]
    is_sequence = len(lines) > 1 and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    return "[" + ",\n".join(lines) + "]" if is_sequence else text
