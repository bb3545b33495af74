"""Search finds people, and tells of them only what the searcher's view holds. The journal names them as owners."""

import pytest

from tests.war.files.test_people_rosters import PEOPLED, UMBRANOX
from tests.war.games import game_of
from voevoda.base.language import Name
from voevoda.war.rules.deeds.apply_deed import apply_deeds
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.person_secrecy import person_view
from voevoda.war.rules.visibility.secrecy import faction_view, master_view
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.names import Names
from voevoda.war.text.search import search


@pytest.fixture(scope="module")
def game():
    game = game_of("L1 A1", **PEOPLED | {"settings": {"purses": True, "secrets": "owner"}})
    changes = [deeds.ChangeUnit("L1", owner=UMBRANOX), deeds.PutPerson("serf", Name("Serf"), "red")]
    return apply_deeds(game, changes)


def test_a_person_is_found_in_the_other_language_with_their_things(game):
    (found,) = search("умбр", master_view(game), {}, {})
    assert found.about == "a person · Red March\nUnits: L1 (A1)\nEnterprises: Forge (A1)\nCounties: A1"


def test_one_who_owns_nothing_is_found(game):
    assert [found.person for found in search("olga", master_view(game), {}, {})] == ["olga"]


def test_one_who_has_left_is_not_found(game):
    assert search("olga", master_view(apply_deeds(game, [deeds.Bequeath("olga")])), {}, {}) == []


def test_others_learn_only_what_a_person_rules(game):
    for view in (faction_view(game, "blue"), faction_view(game, None), person_view(game, "serf")):
        (found,) = search("umbr", view, {}, {})
        assert found.about == "a person · Red March\nCounties: A1"
        assert found.units == ()


@pytest.mark.parametrize(
    "deed",
    [
        deeds.PlaceUnit("L2", "red", "army", 1, "A1", owner=UMBRANOX),
        deeds.PutCard("K2", "red", "attack", owner=UMBRANOX),
        deeds.PassUnit("blue", "red", "T1", owner=UMBRANOX),
    ],
)
def test_the_journal_names_a_things_owner(game, deed):
    assert "owner: Count Umbranox" in describe_deed(deed, Names(master_view(game)))
