"""The language in use, and its translations."""

import json
import locale
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

from msgspec import Struct

from voevoda.base.bundled import bundled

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
def _russian() -> dict[str, list[str]]:
    """Read here, since Babel would take a fifth of a second of every start. A test holds the two readings equal."""
    text = bundled("resources", "translations", "ru.po").read_text(encoding="utf-8").replace('"\n"', "")
    entries = re.findall(r'\nmsgid (".+")\n(?:msgid_plural .*\n)?msgstr\S* (.*(?:\nmsgstr.*)*)', text)
    as_json = re.sub(r"\nmsgstr\S*", ",", ",".join(f"{english}:[{forms}]" for english, forms in entries))
    return dict(json.loads(f"{{{as_json}}}"))


def _russian_form(n: int) -> int:
    if 11 <= n % 100 <= 14 or n % 10 not in (1, 2, 3, 4):
        return 2
    return int(n % 10 != 1)


def _(message: str, /, **values: object) -> str:
    forms = _russian().get(message) if _language.get() == "ru" else None
    return ((forms and forms[0]) or message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    forms = _russian().get(one) if _language.get() == "ru" else None
    return ((forms and forms[_russian_form(n)]) or (one if n == 1 else many)).format(n=n, **values)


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
