"""The language in use, and its translations."""

import gettext
import io
import locale
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

from msgspec import Struct

from voevoda.bundled import bundled

LANGUAGES = {"ru": "Русский", "en": "English"}

_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


def set_language(language: str) -> None:
    _language.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def system_language() -> str:
    return "ru" if _system_locale().lower().startswith("ru") else "en"


def _system_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value
    if sys.platform == "darwin":
        # A program started from the Finder gets no locale variables.
        with suppress(OSError):
            command = ["defaults", "read", "-g", "AppleLocale"]
            return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    with suppress(ValueError):
        return locale.getlocale()[0] or ""  # "Russian_Russia" on Windows
    return ""


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled on the spot, so that no binary copy can fall behind the source.
    compiled = io.BytesIO()
    with bundled("resources", "translations", f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str, /, **values: object) -> str:
    return _translations(_language.get()).gettext(message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return _translations(_language.get()).ngettext(one, many, n).format(n=n, **values)


class Name(Struct, frozen=True):
    """A name from the game's data. `str` gives it in the language in use, or else in the other."""

    en: str = ""
    ru: str = ""

    def __str__(self) -> str:
        return (self.ru or self.en) if _language.get() == "ru" else (self.en or self.ru)

    def __bool__(self) -> bool:
        return bool(self.en or self.ru)

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(spelling for spelling in (self.en, self.ru) if spelling)
