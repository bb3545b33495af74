"""The catalogue keeps the conventions that CONTRIBUTING.md gives under Strings."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

CATALOGUE = Path(__file__).parents[2] / "resources" / "translations" / "ru.po"

# What each convention forbids, with a sample that breaks it.
FORBIDDEN = {
    "a turn takes на": (r"\bво? (\S+ )?ход[уе]\b|\bв (этот|тот|прошлый|следующий) ход\b", "в этом ходу"),
    "the number comes before ходу": (r"\bна ходу [{\d]", "на ходу {turn}"),
    "the plurals": (r"\bроды войск|\b(морские|новые|эти|все) сектора\b", "морские сектора"),
    "one clicks по a thing": (r"\bщёлкните (?!по |на карте по )", "Щёлкните отряд"),
    "an operation is потрачена": (r"истрачен|несыгранн", "неистраченные"),
    "ё is written": (r"\b(еще|ее|щелк(ните|айте)|отчет\w*|счет\w?|кошелек)\b", "Отчет"),
    "quotes and dashes": (r"[“”„]|\w - \w", "ход - это"),
    "no officialese": (r"\b(явля[ею]тся|данн(ый|ая|ое|ом|ого|ой)|осуществ\w+|в случае)\b", "данный отряд"),
}


@pytest.fixture(scope="module")
def russian_texts():
    with CATALOGUE.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    return [text for message in messages for text in (message.string if message.pluralizable else [message.string])]


@pytest.mark.parametrize("convention", FORBIDDEN)
def test_the_catalogue_keeps_a_convention(russian_texts, convention):
    pattern, sample = FORBIDDEN[convention]
    broken = [text for text in (sample, *russian_texts) if re.search(pattern, text, re.IGNORECASE)]
    assert broken == [sample]
