import re
import runpy
from pathlib import Path

import pytest

from voevoda.base.language import _, ngettext, system_language, using_language

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "translations.py"))


def blanks_in(text):
    return set(re.findall(r"\{(\w+)\}", text))


def russian_plural_form(n):
    if 11 <= n % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(n % 10, 2)


def test_every_string_has_its_russian_with_the_same_blanks():
    catalogue = TOOL["read_catalogue"]()
    used = set()
    for texts, blanks in TOOL["calls_in_source"]():
        message = catalogue.get(texts[0])
        assert message, texts
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (3 if len(texts) == 2 else 1)
        assert all(forms), texts
        assert all(blanks_in(text) == blanks for text in [*texts, *forms]), texts
        used.add(message.id)
    assert {message.id for message in catalogue if message.id} == used


def test_the_compiled_catalogue_is_up_to_date():
    is_up_to_date = TOOL["COMPILED_CATALOGUE"].read_bytes() == TOOL["compile_catalogue"]()
    assert is_up_to_date, "ru.mo does not match ru.po. Run: .venv/bin/python packaging/translations.py"


def test_the_program_says_what_the_catalogue_says():
    messages = [message for message in TOOL["read_catalogue"]() if message.id]
    with using_language("ru"):
        for message in messages:
            if message.pluralizable:
                values = dict.fromkeys(blanks_in(message.id[0]) - {"n"}, "x")
                for n in range(125):
                    form = message.string[russian_plural_form(n)]
                    assert ngettext(*message.id, n, **values) == form.format(n=n, **values)
            else:
                values = dict.fromkeys(blanks_in(message.id), "x")
                assert _(message.id, **values) == message.string.format(**values)


def test_russian_plurals():
    with using_language("ru"):
        counts = [ngettext("{n} unit", "{n} units", n) for n in (1, 2, 5, 11, 21, 24)]
    assert counts == ["1 отряд", "2 отряда", "5 отрядов", "11 отрядов", "21 отряд", "24 отряда"]


def test_braces_in_a_users_text_stay_text():
    assert _("There is no unit “{typed}”.", typed="{0}") == "There is no unit “{0}”."


@pytest.mark.parametrize(("locale", "language"), [("ru_RU.UTF-8", "ru"), ("ru", "ru"), ("en_GB", "en"), ("C", "en")])
def test_the_locale_chooses_the_language(monkeypatch, locale, language):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
