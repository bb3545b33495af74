import gettext
import re
import runpy
from pathlib import Path

import pytest

from voevoda.base.language import _, ngettext, speaking, system_language

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "translations.py"))


def fields(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_every_string_has_its_russian_with_the_same_blanks():
    catalogue = TOOL["read_catalogue"]()
    used = set()
    for texts, values in TOOL["calls_in_source"]():
        message = catalogue.get(texts[0])
        assert message, texts
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (3 if len(texts) == 2 else 1)
        assert all(forms), texts
        assert all(fields(text) == values for text in [*texts, *forms]), texts
        used.add(message.id)
    assert {message.id for message in catalogue if message.id} == used


def test_the_program_reads_the_catalogue_as_babel_does():
    catalogue = TOOL["read_catalogue"]()
    form_of = gettext.c2py(catalogue.plural_expr)
    with speaking("ru"):
        for message in (one for one in catalogue if one.id):
            if message.pluralizable:
                values = dict.fromkeys(fields(message.id[0]) - {"n"}, "x")
                for n in range(125):
                    assert ngettext(*message.id, n, **values) == message.string[form_of(n)].format(n=n, **values)
            else:
                values = dict.fromkeys(fields(message.id), "x")
                assert _(message.id, **values) == message.string.format(**values)


def test_russian_plurals():
    with speaking("ru"):
        told = [ngettext("{n} unit", "{n} units", n) for n in (1, 2, 5, 11, 21, 24)]
    assert told == ["1 отряд", "2 отряда", "5 отрядов", "11 отрядов", "21 отряд", "24 отряда"]


def test_braces_in_a_users_text_stay_text():
    assert _("There is no unit “{typed}”.", typed="{0}") == "There is no unit “{0}”."


@pytest.mark.parametrize(("locale", "language"), [("ru_RU.UTF-8", "ru"), ("ru", "ru"), ("en_GB", "en"), ("C", "en")])
def test_the_locale_chooses_the_language(monkeypatch, locale, language):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
