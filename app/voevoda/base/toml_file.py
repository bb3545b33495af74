"""Reads a TOML file, and finds the line of a key, which `tomllib` does not tell."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

from voevoda.base.checked_fields import Field, KeyPath, dotted
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.files import read_text
from voevoda.base.language import _, by_look

_STRING_OR_COMMENT = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*'''
_TOKEN = re.compile(rf"{_STRING_OR_COMMENT}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#]+", re.DOTALL)
_BARE_KEY = re.compile(rf"{_STRING_OR_COMMENT}|(?P<word>[\w-]+)|(?P<space>[\u00a0\u2007\u202f])", re.DOTALL)


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        written = read_text(path)
        self._text = written if written.isascii() else _BARE_KEY.sub(_tolerate, written)
        try:
            self.root = Field(tomllib.loads(self._text))
        except (ValueError, RecursionError) as error:
            raise RefusalError(self._syntax_problem(str(error), written.split("\n"))) from None

    @property
    def rule_set(self) -> str:
        """That a scenario names."""
        return by_look(str(self.root["rules"].value or "war")).strip()

    def _syntax_problem(self, message: str, lines: list[str]) -> str:
        found = re.search(r"at line (\d+)", message)
        number = int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))
        line = lines[number - 1].strip()
        if re.search("overwrite|twice|Duplicate|mutate|redefine", message):
            cause = _("This key or table is given twice.")
        elif re.search("[“”«»]", line):
            cause = _("This is not valid TOML. Text needs straight quotes.")
        elif "'\\'" in message or "hex value" in message:
            cause = _("This is not valid TOML. Write a path with / or put it in single quotes.")
        else:
            cause = _("This is not valid TOML. Check the quotes, commas and brackets.")
        return _("{file}, line {line}: {place}: {cause}", file=self.path, line=number, place=excerpt(line), cause=cause)

    def refuse_if_wrong(self) -> None:
        if not self.root.problems:
            return
        lines = _lines_of_keys(self._text)
        located = []
        for path, cause in self.root.problems:
            line = next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), 1)
            told = _(
                "{file}, line {line}: {place}: {cause}", file=self.path, line=line, place=dotted(path), cause=cause
            )
            located.append((line, told))
        raise RefusalError(*(told for _line, told in sorted(dict.fromkeys(located), key=lambda pair: pair[0])))


def _tolerate(found: re.Match[str]) -> str:
    """TOML allows neither a Cyrillic key without quotes nor a non-breaking space, and people type both."""
    if found["space"]:
        return " "
    is_key = re.compile(r"[^\S\n]*[=.\]]").match(found.string, found.end())
    return f'"{found["word"]}"' if found["word"] and not found["word"].isascii() and is_key else found.group()


def _lines_of_keys(text: str) -> dict[KeyPath, int]:
    """The text must be valid TOML."""
    lines: dict[KeyPath, int] = {}
    line, heading, in_heading = 1, (), False  # type: int, KeyPath, bool
    key: KeyPath = ()
    value: KeyPath | None = None  # whose value comes next; None while a key is being read
    open_values: list[tuple[KeyPath, bool]] = []  # each with whether it is a list
    for token in _TOKEN.findall(text):
        table = open_values[-1][0] if open_values else heading
        if token == "\n" and not open_values:
            key, value, in_heading = (), None, False
        elif token in ("\n", ".") or token.startswith("#"):
            pass
        elif token == "[" and value is None:
            heading, in_heading = (), True
        elif token in ("[", "{") and value is not None:
            lines.setdefault(value, line)
            open_values.append((value, token == "["))
            key, value = (), (*value, 0) if token == "[" else None
        elif token in ("]", "}"):
            if in_heading:
                heading = key
            elif open_values:
                value = open_values.pop()[0]
        elif token == "," and value is not None:
            key, value = (), (*table, int(value[-1]) + 1) if open_values[-1][1] else None
        elif token == "=":
            value = (*table, *key)
        elif value is None:
            key = (*key, _unquoted(token))
            lines.setdefault((*table, *key), line)
        else:
            lines.setdefault(value, line)
        line += token.count("\n")
    return lines


def _unquoted(token: str) -> str:
    with suppress(ValueError):
        return next(iter(tomllib.loads(f"{token} = 0")))
    return token
