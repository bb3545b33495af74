"""Reads a user's TOML file, and refuses it with the line of each problem."""

import re
import tomllib
from pathlib import Path

from voevoda.base.checked_fields import Field, KeyPath, describe_key_path
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, fold_by_look
from voevoda.base.reading import read_text
from voevoda.base.toml_text import lines_of_keys, mend_slips


class TomlFile:
    """A user's TOML file. Read its values through `root`, and then call `refuse_if_wrong`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        as_written = read_text(path)
        self._text = mend_slips(as_written)
        try:
            self.root = Field(tomllib.loads(self._text))
        except (ValueError, RecursionError) as error:
            raise RefusalError(self._describe_syntax_error(str(error), as_written)) from None

    @property
    def rule_set(self) -> str:
        """The rule set that a scenario names, which is War by default."""
        return fold_by_look(str(self.root["rules"].value or "war")).strip()

    def refuse_if_problems(self) -> None:
        """Refuse the file if any of its fields has noted a problem. Each is told once, in the order of the lines."""
        if not self.root.problems:
            return
        key_lines = lines_of_keys(self._text)
        line_of_problem = {}
        for path, cause in self.root.problems:
            line = _nearest_line(path, key_lines)
            line_of_problem[self._describe_problem(line, describe_key_path(path), cause)] = line
        raise RefusalError(*sorted(line_of_problem, key=lambda problem: line_of_problem[problem]))

    def _describe_syntax_error(self, message: str, text: str) -> str:
        """Turn a message of `tomllib` into a problem in the user's language."""
        if match := re.search(r"at line (\d+)", message):
            line_number = int(match[1])
        else:  # the error is at the end of the file
            line_number = text.rstrip().count("\n") + 1
        line = text.split("\n")[line_number - 1].strip()
        return self._describe_problem(line_number, excerpt(line), _likely_cause(message, line))

    def _describe_problem(self, line: int, place: str, cause: str) -> str:
        return _("{file}, line {line}: {place}: {cause}", file=self.path, line=line, place=place, cause=cause)


def _likely_cause(message: str, line: str) -> str:
    """Guess the user's mistake from the message of `tomllib` and the line that it points to."""
    if re.search("overwrite|twice|Duplicate|mutate|redefine", message):
        return _("This key or table is given twice.")
    if re.search("[“”«»]", line):
        return _("This is not valid TOML. Text needs straight quotes.")
    if "'\\'" in message or "hex value" in message:
        return _("This is not valid TOML. Write a path with / or put it in single quotes.")
    return _("This is not valid TOML. Check the quotes, commas and brackets.")


def _nearest_line(path: KeyPath, key_lines: dict[KeyPath, int]) -> int:
    """Return the line of a place, or if it is missing from the file, that of the table which should hold it."""
    while path:
        if path in key_lines:
            return key_lines[path]
        path = path[:-1]
    return 1
