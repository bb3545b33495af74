import pytest

from tests.war.games import WORLD, cards_of, scenario_from_file
from voevoda.base.factions import Faction, is_faction_id
from voevoda.base.language import Name
from voevoda.war.files.faction_ids import with_id_from_name


def faction(name, key=""):
    return Faction(id=key, name=Name(name), colour="#000000", emblem="star")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Острова Саммерсет", "ostrova-sammerset"),
        ("Объединённые княжества", "obedinennye-knyazhestva"),
        ("Côte d'Or", "cote-dor"),
        ("../The_Horde: 2", "the-horde-2"),
        ("The Right Honourable Company of Merchants", "the-right-honourable-company"),
        ("Щ" * 40, "shch" * 7 + "sh"),
        ("大明", "大明"),
        ("!!!", "faction"),
    ],
)
def test_an_id_is_made_from_a_name(name, key):
    assert with_id_from_name(faction(name), []).id == key
    assert is_faction_id(key)


@pytest.mark.parametrize(
    ("others", "taken"), [([faction("North", "sever")], []), ([faction("Sever", "north")], []), ([], ["sever"])]
)
def test_an_id_is_unlike_any_other_id_or_name(others, taken):
    assert with_id_from_name(faction("Север"), others, taken).id == "sever-2"


@pytest.mark.parametrize("typed", ["@Острова Саммерсет", "@острова", "@ostrova-sammerset"])
def test_a_global_form_is_typed_by_the_name_that_is_printed_on_it(typed):
    factions = {"ostrova-sammerset": {"name": "Острова Саммерсет"}, "sirodiil": {"name": "Сиродиил"}}
    cards = {"K1": {"faction": "ostrova-sammerset", "operation": "camouflage"}}
    game = scenario_from_file(WORLD | {"factions": factions, "cards": cards}).game
    (card,) = cards_of(game, f"{typed}: #K1 A1")
    assert card.head == "@ostrova-sammerset"
