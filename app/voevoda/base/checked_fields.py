"""Checks the nested tables of a user's file, and gathers every problem with its place."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import excerpt, with_suggestions
from voevoda.base.language import Name, _, fold_by_look, tidy_unicode

KeyPath = tuple[str | int, ...]  # the keys and list indexes that lead from a file's root to a value
Choice = TypeVar("Choice", bound=str)

LARGEST_NUMBER = 1_000_000
LONGEST_NAME = 200
MOST_PROBLEMS = 200

_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
# Control characters, and the halves of surrogate pairs that JSON can spell.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class KnownSpellings:
    """The spellings that a file may refer to, in any letter case and with look-alike letters."""

    def __init__(self, spellings: Collection[str] = ()) -> None:
        self.by_look = {fold_by_look(spelling): spelling for spelling in spellings}

    def get(self, text: str) -> str | None:
        """Return the proper spelling of what the text refers to, or None."""
        return self.by_look.get(fold_by_look(text.strip()))


class Field:
    """A value in a user's file, and its place there.

    Each reading method returns the value as the type that it names. If the value is missing it returns the default.
    If the value is wrong it notes a problem and returns the default too, so that checking can go on. All the fields
    of a file share one list of problems.
    """

    def __init__(self, value: object, path: KeyPath = (), problems: list[tuple[KeyPath, str]] | None = None) -> None:
        self.value = value
        self.path = path
        self.problems = [] if problems is None else problems

    @property
    def is_given(self) -> bool:
        """Whether the file has a value here."""
        return self.value is not None

    def __getitem__(self, key: str) -> "Field":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Field(value, (*self.path, key), self.problems)

    def with_value(self, value: object) -> "Field":
        """Return a field in the same place with another value."""
        return Field(value, self.path, self.problems)

    def add_problem(self, cause: str) -> None:
        """Note a problem at this place."""
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append((self.path, cause))

    def add_unknown_word(self, cause: str, typed: str, spellings: Collection[str]) -> None:
        """Note a problem with a word that is not known, and suggest the nearest spellings."""
        if len(self.problems) < MOST_PROBLEMS:  # looking for the nearest is slow
            self.add_problem(with_suggestions(cause, typed, spellings))

    def required(self) -> "Field":
        """Note a problem if the value is missing, and return this field."""
        if not self.is_given:
            self.add_problem(_("This is missing."))
        return self

    def table(self, *keys: str) -> "Field":
        """Check that this is a table with no keys but these, and return this field."""
        for key, field in self.items():
            if key not in keys:
                field.add_unknown_word(_("Unknown key “{key}”.", key=excerpt(key)), key, keys)
        return self

    def items(self) -> Iterator[tuple[str, "Field"]]:
        """Return each key of a table with its field."""
        if isinstance(self.value, dict):
            return ((key, self[key]) for key in self.value)
        if self.is_given:
            self.add_problem(_("A table is needed here, in braces or under a heading."))
        return iter(())

    def elements(self) -> list["Field"]:
        """Return a field for each element of a list."""
        if isinstance(self.value, list):
            return [Field(value, (*self.path, index), self.problems) for index, value in enumerate(self.value)]
        if self.is_given:
            self.add_problem(_("A list is needed here, in square brackets."))
        return []

    def text(self, default: str = "") -> str:
        """Read a short text, as one line with single spaces."""
        if isinstance(self.value, str):
            if len(self.value) <= LONGEST_NAME:
                return " ".join(_UNPRINTABLE.sub(" ", tidy_unicode(self.value)).split())
            self.add_problem(_("The text is longer than {limit} characters.", limit=LONGEST_NAME))
        elif self.is_given:
            self.add_problem(_("Text is needed here, in quotes."))
        return default

    def name(self) -> Name:
        """Read a name: one text for both languages, or a table of `en` and `ru`."""
        if isinstance(self.value, dict):
            self.table("en", "ru")
            return Name(en=self["en"].text(), ru=self["ru"].text())
        return Name(self.text())

    def flag(self, *, default: bool = False) -> bool:
        """Read true or false."""
        if isinstance(self.value, bool):
            return self.value
        if self.is_given:
            self.add_problem(_("This must be true or false, without quotes."))
        return default

    def whole_number(self, default: int, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        """Read a whole number within the bounds. 3.0 counts as 3."""
        value = self.value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int and least <= value <= most:  # `isinstance` would let true and false through
            return value
        if not self.is_given:
            return default
        if least == most:
            self.add_problem(_("This must be {number}.", number=least))
        else:
            self.add_problem(_("This must be a whole number from {least} to {most}.", least=least, most=most))
        return default

    def real_number(self, default: float, least: float, most: float) -> float:
        """Read a number within the bounds, whole or not."""
        value = self.value
        if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most:
            return float(value)
        if self.is_given:
            self.add_problem(
                _("This must be a number from {least} to {most}.", least=f"{least:.10g}", most=f"{most:.10g}")
            )
        return default

    def choice(self, choices: Collection[Choice] | Mapping[Choice, object], default: Choice) -> Choice:
        """Read one of the choices, in any letter case and with look-alike letters."""
        typed = fold_by_look(self.text(default))
        for choice in choices:
            if fold_by_look(choice) == typed:
                return choice or default
        if isinstance(self.value, str):
            self.add_problem(
                _("“{typed}” is not one of: {choices}.", typed=excerpt(self.value), choices=", ".join(choices))
            )
        return default

    def colour(self, default: str) -> str:
        """Read a colour such as "#B3382C" or "#b32", and return it as six digits in lower case."""
        text = self.text(default)
        if not _COLOUR.fullmatch(text):
            self.add_problem(_('A colour is written like "#b3382c".'))
            return default
        digits = text.removeprefix("#").lower()
        if len(digits) == 3:
            digits = "".join(digit + digit for digit in digits)
        return "#" + digits

    def reference(self, known: KnownSpellings, unknown: str) -> str | None:
        """Read one of the known spellings. `unknown` is the problem to note otherwise, with a blank for {typed}."""
        text = self.text()
        spelling = known.get(text)
        if spelling is None and isinstance(self.value, str):
            self.add_unknown_word(unknown.replace("{typed}", excerpt(text)), text, known.by_look.values())
        return spelling

    def register_code(self, code: str, known: KnownSpellings) -> bool:
        """Add a code to the known ones, if it can be told from them on a handwritten card. Return whether it was."""
        if not is_code(code):
            cause = _(
                "“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(code), limit=LONGEST_CODE
            )
            self.add_problem(cause)
            return False
        if twin := known.get(code):
            self.add_problem(_("The code {code} is already in use, or looks just like {twin}.", code=code, twin=twin))
            return False
        known.by_look[fold_by_look(code)] = code
        return True


def describe_key_path(path: KeyPath) -> str:
    """Write a place as a user would, counting from 1: `move.turns[2]`."""
    steps = [f"[{key + 1}]" if isinstance(key, int) else f".{excerpt(key)}" for key in path]
    return "".join(steps).removeprefix(".")
