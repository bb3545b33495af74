"""The language in use, and its translations."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from msgspec import Struct

from voevoda.base.language.direction import affects_direction, embedded, without_direction_controls
from voevoda.base.paths import bundled_path

LANGUAGES = {"ru": "Русский", "en": "English"}

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # the first that is set counts

_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    """Return the code of the language in use: "ru" or "en"."""
    return _language.get()


def set_language(language: str) -> None:
    """Use this language from now on."""
    _language.set(language)


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Use this language for the length of the block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def system_language() -> str:
    """Return the command line's language: Russian if the user's locale is, and otherwise English."""
    return "ru" if _locale_name().lower().startswith("ru") else "en"


def _locale_name() -> str:
    for variable in _LOCALE_VARIABLES:
        if value := os.environ.get(variable):
            return value
    try:
        name, _encoding = locale.getlocale()  # "Russian_Russia" on Windows
    except ValueError:
        return ""
    return name or ""


@cache
def _russian() -> gettext.GNUTranslations:
    """Load the catalogue that packaging/translations.py compiles from ru.po."""
    with bundled_path("resources", "translations", "ru.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str, /, **values: object) -> str:
    """Translate a message into the language in use, and fill in its blanks."""
    if _language.get() == "ru":
        message = _russian().gettext(message)
    return _fill_in(message, values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message into the form that suits the number, and fill in its blanks. The number's blank is {n}."""
    if _language.get() == "ru":
        message = _russian().ngettext(singular, plural, int(n))  # gettext warns of numpy's integers
    else:
        message = singular if n == 1 else plural
    return _fill_in(message, {"n": n, **values})


def _fill_in(message: str, values: dict[str, object]) -> str:
    """Fill in a message's blanks. What goes into one cannot reverse the words after it."""
    text = message.format_map(values)
    if not values or not affects_direction(text):
        return text
    texts = {key: embedded(str(value)) for key, value in values.items() if affects_direction(str(value))}
    return message.format_map(values | texts)


class Name(Struct, frozen=True):
    """A name from the game's data. `str` gives it in the language in use, or else in the other."""

    en: str = ""
    ru: str = ""

    def __str__(self) -> str:
        spelling = (self.ru or self.en) if _language.get() == "ru" else (self.en or self.ru)
        return spelling if spelling.isprintable() else without_direction_controls(spelling)  # the test is for speed

    def __format__(self, format_spec: str) -> str:
        """Return the name for use inside a longer text, as in an f-string."""
        return format(embedded(str(self)), format_spec)

    def __bool__(self) -> bool:
        return bool(self.en or self.ru)

    @property
    def spellings(self) -> tuple[str, ...]:
        """The name in each language that it is given in."""
        return tuple(filter(None, (self.en, self.ru)))
