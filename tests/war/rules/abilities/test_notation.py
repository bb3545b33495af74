import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.war.random_decks import random_ability
from tests.war.random_worlds import seeds
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.war.files.decks import SAMPLE_DECK, cards_to_add, read_deck, write_deck
from voevoda.war.rules.abilities.notation.card_text import read_card, write_card
from voevoda.war.rules.abilities.notation.scanner import NotationError, Scanner
from voevoda.war.rules.abilities.notation.tags import take_tags
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.model import ability as data
from voevoda.war.rules.model.ability import Tags
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.rules.model.zones import SHAPE_LETTERS
from voevoda.war.text.abilities import describe_ability
from voevoda.war.text.rulebook import rule_numbers

ROOT = Path(__file__).parents[4]


def read_tags(text):
    scanner = Scanner(text)
    fields = {}
    take_tags(scanner, fields)
    scanner.expect_end()
    return Tags(**fields)


def test_tags_in_both_languages():
    assert read_tags("[2][поб]") == read_tags("[ SIDE ] [2]") == Tags((2, 2), "any")
    assert read_tags("[1-10] [multi]") == read_tags("[1–10][множ.]") == Tags((1, 10), multi=True)
    assert read_tags("[усл гибель]") == read_tags("[when] dies") == read_tags("[when: dies]") == Tags(when="dies")
    assert read_tags("[пасс]") == read_tags("[passive]") == Tags(passive=True)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[2", "position 3: The closing ]"),
        ("[3-1] hide", "position 4: This must be a whole number from 3"),
        ("[1][2] hide", "position 4: This is written twice"),
        ("[fast] hide", "position 2: A tag is a price"),
        ("[when rains] hide", "position 7: This tag needs one of the conditions"),
        ("[1]\nhide\nexplode", "line 3, position 1: “explode” is no tag"),
        ("strength 2", "position 10: A number is an amount"),
        ("hide\nstrength self", "line 2, position 1: “strength” needs an amount"),
        ("strength +1 zone", "The card has no zone"),
        ("strength +1x", "needs a price"),
        ("fort +1 unit", "one of: sector, zone"),
        ("ban unit", "needs one of the actions"),
        ("allow move", "pillage, hide, play"),
        ("[passive] report unit", "Nobody names targets"),
        ("[passive][side] hide", "only other tag"),
        ("[when enters] hide", "needs a zone"),
        ("[form] hide self", "no unit of its own"),
        ("move self, 2 turns", "cannot last"),
        ('hide\nbonus "A": price -1', "line 2, position 1: This bonus changes nothing"),
        ("[1]", "from 1 to 8 effects"),
        ("__import__('os')", "is no tag, zone or effect"),
    ],
)
def test_a_card_that_cannot_be_played_gets_its_place_and_cause(text, problem):
    with pytest.raises(NotationError, match=re.escape(problem)):
        read_card(Name(), text)


@given(seeds, st.sampled_from(["ru", "en"]))
def test_a_card_is_read_as_it_is_written_and_can_be_described(dice, language):
    card = random_ability(dice, tuple(SHAPE_LETTERS))
    with using_language(language):
        assert read_card(card.name, write_card(card)) == card
        assert not any("{" in sentence or "None" in sentence for sentence in describe_ability(card))


@given(seeds, st.text(max_size=8))
def test_the_parsers_read_or_refuse_whatever_is_typed(dice, noise):
    pieces = [*"[]'\"*+-0129x,:«»\n ", *"ЛкKQ", "²", "٣", "9" * 30, "when", "поб", "bonus", "turns", noise]
    with using_language(dice.choice(["ru", "en"])):
        card = random_ability(dice, tuple(SHAPE_LETTERS))
        for _round in range(30):
            read, text = dice.choice(
                [
                    (read_zone, "Q'12+0"),
                    (read_tags, "[1-3][side after]"),
                    (lambda text: read_card(Name(), text), write_card(card)),
                ]
            )
            for _edit in range(dice.randint(1, 4)):
                at = dice.randint(0, len(text))
                text = text[:at] + dice.choice(["", *pieces]) + text[at + dice.randint(0, 3) :]
            try:
                result = read(text)
            except NotationError as error:
                assert 0 <= error.start <= len(text)  # noqa: PT017
                continue
            if isinstance(result, data.Ability):
                assert read_card(Name(), write_card(result)) == result


def test_the_eight_operations_are_cards_in_the_notation():
    gists = [shorthand_of(card).effect for card in default_rules().operations.values()]
    assert gists == ["actions", "attack", "defence", "breach", "camouflage", "scout-sector", "scout-unit", "sabotage"]


def test_the_samples_use_every_shape_tag_effect_and_policy():
    deck = read_deck(SAMPLE_DECK).values()
    effects = [effect for card in deck for effect in card.effects]
    assert {card.zone.shape for card in deck if card.zone} == set(SHAPE_LETTERS)
    assert {effect.kind for effect in effects} == set(get_args(data.EffectKind))
    assert {effect.target for effect in effects} >= set(get_args(data.Target)) - {"enterprise"}
    assert {effect.policy for effect in effects} == {None, *get_args(data.Policy)}
    for tag in Tags.__struct_fields__:
        default = getattr(Tags(), tag)
        assert any(getattr(card.tags, tag) != default for card in deck), tag


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_deck_comes_back_from_its_file(tmp_path, language):
    deck = read_deck(SAMPLE_DECK)
    path = tmp_path / "deck.toml"
    with using_language(language):
        write_deck(deck, path)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("cp1251"))
    assert read_deck(path) == deck


def test_an_import_adds_and_never_replaces():
    rules = default_rules()
    mine = read_card(Name("Fog"), "hide")
    theirs = read_card(Name("Fog"), "[1] hide")
    rules.abilities["fog"] = mine
    assert cards_to_add({"other": mine}, rules) == {}
    added = cards_to_add({"fog": theirs}, rules)
    assert list(added) == ["fog-2"]
    assert str(added["fog-2"].name) == "Fog 2"
    assert added["fog-2"].tags == theirs.tags


def test_a_bad_deck_names_each_line(tmp_path):
    path = tmp_path / "deck.toml"
    path.write_text('[abilities.a]\ntext = "hide"\n[abilities.b]\ntext = "Q"\n[abilities.attack]\ntext = 1\n')
    with pytest.raises(RefusalError) as refused:
        read_deck(path, default_rules().operations)
    assert [re.search(r"line \d: \S+", problem)[0] for problem in refused.value.problems] == [
        "line 4: abilities.b.text:",
        "line 5: abilities.attack:",
        "line 6: abilities.attack.text:",
    ]


def test_the_manuals_examples_are_one_card():
    texts = [
        re.search(r"```card\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)[1]
        for page in ("docs/abilities.md", "docs/ru/abilities.md")
    ]
    english, russian = (read_card(Name(), text) for text in texts)
    assert english.tags == russian.tags
    assert english.zone == russian.zone
    assert english.effects == russian.effects


def test_every_rule_has_a_test_and_a_russian_text():
    tests = "".join(
        path.read_text("utf-8")
        for path in [*Path(__file__).parent.glob("test_*.py"), ROOT / "tests/war/text/test_ability_text.py"]
    )
    russian = (ROOT / "docs/ru/abilities.md").read_text("utf-8")
    numbers = rule_numbers("abilities")
    assert len(numbers) > 16
    assert [number for number in numbers if f"def test_{number.lower()}_" not in tests] == []
    assert [number for number in numbers if f"- **{number}** " not in russian] == []


def test_a_line_that_touches_others_is_not_played_on_oneself():
    assert read_card(Name(), "strength -1, enemy").effects[0].target == "unit"
    with pytest.raises(NotationError, match="To touch others"):
        read_card(Name(), "strength -1, self, enemy")


def test_a_deck_whose_keys_look_like_other_names_comes_back(tmp_path):
    deck = {
        key: read_card(Name(name), "hide") for key, name in (("storm", "Gale"), ("storm-2", "Storm"), ("a", "Attack"))
    }
    path = tmp_path / "deck.toml"
    write_deck(deck, path)
    assert read_deck(path) == deck
    assert [str(card.name) for card in cards_to_add(deck, default_rules()).values()] == ["Gale", "Storm", "Attack 2"]
