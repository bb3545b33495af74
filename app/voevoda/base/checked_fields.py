"""Checks the nested tables of a user's file, and gathers every problem with its place."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import excerpt, with_nearest
from voevoda.base.language import Name, _, by_look

KeyPath = tuple[str | int, ...]
S = TypeVar("S", bound=str)

LARGEST_NUMBER = 1_000_000
LONGEST_NAME = 200
MOST_PROBLEMS = 200

_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
# Control characters, and the halves of surrogate pairs that JSON can spell.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class Known:
    """Things that may be referred to, in any letter case and with look-alike letters."""

    def __init__(self, spellings: Collection[str] = ()) -> None:
        self.by_look = {by_look(spelling): spelling for spelling in spellings}

    def get(self, text: str) -> str | None:
        return self.by_look.get(by_look(text.strip()))


class Field:
    """A value and its place. A wrong value adds a problem, and gives the default so that checking can go on."""

    def __init__(self, value: object, path: KeyPath = (), problems: list[tuple[KeyPath, str]] | None = None) -> None:
        self.value = value
        self.path = path
        self.problems = [] if problems is None else problems

    @property
    def given(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Field":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Field(value, (*self.path, key), self.problems)

    def holding(self, value: object) -> "Field":
        return Field(value, self.path, self.problems)

    def wrong(self, cause: str) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append((self.path, cause))

    def unknown(self, cause: str, typed: str, spellings: Collection[str]) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.wrong(with_nearest(cause, typed, spellings))

    def required(self) -> "Field":
        if not self.given:
            self.wrong(_("This is missing."))
        return self

    def table(self, *keys: str) -> "Field":
        """A table with no keys but these."""
        for key, field in self.items():
            if key not in keys:
                field.unknown(_("Unknown key “{key}”.", key=excerpt(key)), key, keys)
        return self

    def items(self) -> Iterator[tuple[str, "Field"]]:
        if isinstance(self.value, dict):
            return ((key, self[key]) for key in self.value)
        if self.given:
            self.wrong(_("A table is needed here, in braces or under a heading."))
        return iter(())

    def each(self) -> list["Field"]:
        if isinstance(self.value, list):
            return [Field(value, (*self.path, index), self.problems) for index, value in enumerate(self.value)]
        if self.given:
            self.wrong(_("A list is needed here, in square brackets."))
        return []

    def text(self, default: str = "") -> str:
        if isinstance(self.value, str):
            if len(self.value) <= LONGEST_NAME:
                return " ".join(_UNPRINTABLE.sub(" ", self.value).split())
            self.wrong(_("The text is longer than {limit} characters.", limit=LONGEST_NAME))
        elif self.given:
            self.wrong(_("Text is needed here, in quotes."))
        return default

    def name(self) -> Name:
        """One text for both languages, or a table of `en` and `ru`."""
        if isinstance(self.value, dict):
            self.table("en", "ru")
            return Name(self["en"].text(), self["ru"].text())
        return Name(self.text())

    def flag(self, *, default: bool = False) -> bool:
        if self.given and not isinstance(self.value, bool):
            self.wrong(_("This must be true or false, without quotes."))
        return self.value if isinstance(self.value, bool) else default

    def number(self, default: int, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        value = int(self.value) if isinstance(self.value, float) and self.value.is_integer() else self.value
        if type(value) is int and least <= value <= most:
            return value
        if self.given and least == most:
            self.wrong(_("This must be {number}.", number=least))
        elif self.given:
            self.wrong(_("This must be a whole number from {least} to {most}.", least=least, most=most))
        return default

    def measure(self, default: float, least: float, most: float) -> float:
        if isinstance(self.value, int | float) and not isinstance(self.value, bool) and least <= self.value <= most:
            return float(self.value)
        if self.given:
            self.wrong(_("This must be a number from {least} to {most}.", least=f"{least:.10g}", most=f"{most:.10g}"))
        return default

    def choice(self, choices: Collection[S] | Mapping[S, object], default: S) -> S:
        typed = by_look(self.text(default))
        chosen = next((choice for choice in choices if by_look(choice) == typed), None)
        if chosen is None and isinstance(self.value, str):
            self.wrong(_("“{typed}” is not one of: {choices}.", typed=excerpt(self.value), choices=", ".join(choices)))
        return chosen or default

    def colour(self, default: str) -> str:
        text = self.text(default)
        if _COLOUR.fullmatch(text):
            return text.lower() if len(text) == 7 else "#" + "".join(2 * digit for digit in text[1:].lower())
        self.wrong(_('A colour is written like "#b3382c".'))
        return default

    def reference(self, known: Known, unknown: str) -> str | None:
        """One of the known things. `unknown` is the message, with a place for {typed}."""
        text = self.text()
        found = known.get(text)
        if found is None and isinstance(self.value, str):
            self.unknown(unknown.replace("{typed}", excerpt(text)), text, known.by_look.values())
        return found

    def new_code(self, code: str, known: Known) -> bool:
        """Add a code to the known ones, if it can be told from them on a handwritten card."""
        if not is_code(code):
            cause = _(
                "“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(code), limit=LONGEST_CODE
            )
            self.wrong(cause)
        elif twin := known.get(code):
            self.wrong(_("The code {code} is already in use, or looks just like {twin}.", code=code, twin=twin))
        else:
            known.by_look[by_look(code)] = code
            return True
        return False


def dotted(path: KeyPath) -> str:
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{excerpt(key)}" for key in path).removeprefix(".")
