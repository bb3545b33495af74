"""People: what they own, their purses, their secrets, and how they leave or go over (L1-L5)."""

import pytest

from tests.war.games import OWN_RULES, WORLD, game_of, play, scenario_from_file
from tests.war.rules.test_economy import after
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import Belongings, belongings_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.person_secrecy import person_report, person_view
from voevoda.war.rules.visibility.secrecy import faction_view, turn_report

ANNA = Name("Anna", "Анна")
BORIS = Name("Boris")


def court(**settings):
    """Return a game in which red has a king, Anna and Boris, and blue has Clara."""
    scenario = {
        "settings": {"purses": True} | settings,
        "factions": {"red": {"treasury": 20}, "blue": {}},
        "people": {
            "king": {"faction": "red", "leader": True},
            "anna": {"name": {"en": "Anna", "ru": "Анна"}, "faction": "red", "treasury": 10, "stock": {"iron": 1}},
            "boris": {"name": "Boris", "faction": "red", "treasury": 2},
            "clara": {"name": "Clara", "faction": "blue", "treasury": 7},
        },
        "counties": {
            "A1": {
                "holder": "red",
                "ruler": "anna",
                "enterprises": {
                    "Mill": {"kind": "other", "owner": "anna"},
                    "Pit": {"kind": "mine", "owner": "boris"},
                    "Keep": "barracks",
                    "Hall": "headquarters",
                },
            },
            "A2": {"holder": "red", "ruler": "anna", "enterprises": {"Forge": {"kind": "smithy", "owner": "anna"}}},
        },
        "held": {"K1": {"faction": "red", "operation": "scout-unit", "owner": "anna"}},
        "cards": "K2 red scout-unit",
    }
    game = game_of("L1 2 A1, L2 scouts A2, L3 hidden A2, X1 fleet S1, L4 X1, T1 3 A4, T2 2 A5", **scenario, **OWN_RULES)
    owners = {"L1": ANNA, "L2": BORIS, "L3": BORIS, "X1": ANNA, "L4": BORIS}
    return after(game, *(deeds.SetOwner("red", code, owner) for code, owner in owners.items()))


def goods_of(game, person="", faction="red"):
    return game.state.purse(Account(faction, person)).goods


# L1


def test_l1_an_owner_given_by_name_is_the_person_of_that_name_in_that_faction():
    units = {
        "L1": {"faction": "red", "at": "A1", "owner": "Old Tom"},
        "L2": {"faction": "red", "at": "A1", "owner": "old tom"},
        "T1": {"faction": "blue", "at": "A5", "owner": "Old Tom"},
    }
    game = scenario_from_file(WORLD | {"units": units}).game
    assert {key: person.faction for key, person in game.state.people.items()} == {"old-tom": "red", "old-tom-2": "blue"}
    assert belongings_of(game, "old-tom").units == ["L1", "L2"]


def test_l1_a_ruler_is_a_person_whose_id_is_no_factions():
    assert list(game_of(counties={"A3": {"holder": "blue", "ruler": "Red"}}).state.people) == ["red-2"]


def test_l1_a_new_name_on_a_deed_is_a_new_person_who_outlives_the_unit():
    game = after(court(), deeds.SetOwner("red", "L1", Name("граф Умбранокс")), deeds.Disband("red", "L1"))
    assert game.state.people["граф-умбранокс"].faction == "red"


def test_l1_a_new_name_follows_a_person_onto_everything():
    things = belongings_of(court(), "anna")
    game = after(court(), deeds.PutPerson("anna", Name("Queen Anne"), "red"))
    assert things == Belongings(["L1", "X1"], ["K1"], [("A1", "A1/3"), ("A2", "A2/1")], ["A1", "A2"])
    assert belongings_of(game, "anna") == things
    assert game.state.units["L1"].owner == Name("Queen Anne")
    assert game.state.people.keys() == court().state.people.keys()


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (deeds.PutPerson("new", Name("анна"), "red"), "already has a person called"),
        (deeds.PutPerson("boris", ANNA, "red"), "already has a person called"),
        (deeds.PutPerson("new", Name(), "red"), "needs a name"),
        (deeds.PutPerson("blue", Name("Blue"), "red"), "unlike any other"),
        (deeds.PutPerson("anna", ANNA, "blue"), "only by going over"),
        (deeds.Research("red", "attack", person="clara"), "Clara is of another faction"),
        (deeds.Grant("red", 1, person="nobody"), "no person “nobody”"),
        (deeds.PutEnterprise("B4", "B4/1", "other", Name("Inn"), owner=ANNA), "only in a county that a faction holds"),
        (deeds.Trade("red", "red", "anna", {"coins": 1}, person="anna"), "two different purses"),
        (deeds.Bequeath("anna", "clara"), "different factions"),
        (deeds.MergePeople("anna", "anna"), "two different people"),
        (deeds.GoOver("anna", "red"), "in that faction already"),
        (deeds.GoOver("anna", "blue", units=("L2",)), "L2 does not belong to Anna"),
        (deeds.GoOver("anna", "blue", units=("X1",)), "both go over or neither"),
    ],
)
def test_an_impossible_deed_is_refused(deed, cause):
    with pytest.raises(RefusalError, match=cause):
        after(court(), deed)


# L2


def test_l2_an_enterprise_yields_to_its_owner_alone_and_takes_from_nobody_else():
    game = play(after(court(), deeds.Grant("red", 9, "iron"))).after
    assert goods_of(game, "anna") == {"coins": 13, "iron": 1}
    assert goods_of(game, "boris") == {"coins": 2, "iron": 2}
    assert goods_of(game) == {"coins": 22, "iron": 9}


def test_l2_without_purses_all_is_the_factions():
    game = after(court(purses=False), deeds.Research("red", "attack", person="anna"))
    game = play(game).after
    assert goods_of(game) == {"coins": 20 - 8 + 5, "arms": 1}
    assert goods_of(game, "anna") == {"coins": 10, "iron": 1}


def test_l2_a_unit_is_kept_from_its_owners_purse_alone():
    game = court(unpaid="disbanded")
    game.rules.upkeep["army"] = 2
    game = play(game).after
    assert "L4" not in game.state.units
    assert goods_of(game, "boris") == {"iron": 2}
    assert goods_of(game) == {"coins": 22}


def test_l2_what_a_person_buys_is_paid_from_the_purse_and_is_that_persons_own():
    game = after(
        court(),
        deeds.Grant("red", 1, person="anna"),
        deeds.Research("red", "attack"),
        deeds.Build("red", "A2", "A2/new", "other", Name("Inn"), person="anna"),
        deeds.MakeCard("red", "K9", "attack", person="anna"),
    )
    assert goods_of(game, "anna") == {"iron": 1}
    assert goods_of(game) == {"coins": 12}
    assert ("A2", "A2/new") in belongings_of(game, "anna").enterprises
    assert "K9" in belongings_of(game, "anna").cards


def test_l2_a_person_cannot_go_into_debt():
    with pytest.raises(RefusalError, match="It costs 8 coins, and the purse holds 2 coins"):
        after(court(), deeds.Research("red", "attack", person="boris", reason="why not", waived=("money",)))


def test_l2_people_of_different_factions_trade():
    game = after(court(), deeds.Trade("red", "blue", "clara", {"iron": 1}, {"coins": 7}, person="anna"))
    assert goods_of(game, "anna") == {"coins": 17}
    assert goods_of(game, "clara", "blue") == {"iron": 1}


# L3


@pytest.mark.parametrize("deed", [deeds.PassCounty("red", "blue", "A1"), deeds.ChangeCounty("A1", holder=None)])
def test_l3_enterprises_lose_their_owners_however_the_county_changes_hands(deed):
    game = after(court(), deed, deeds.ChangeCounty("A1", holder="red"))
    assert [enterprise.owner for enterprise in game.state.counties["A1"].enterprises if enterprise.owner] == []


def test_l3_a_captured_countys_ruler_stays_in_the_old_faction():
    game = after(court(), deeds.ChangeCounty("A1", holder="blue"))
    assert game.state.people.keys() == court().state.people.keys()
    assert belongings_of(game, "anna").counties == ["A1", "A2"]


# L4


@pytest.mark.parametrize(("secrets", "person"), [("faction", "anna"), ("owner", "king")])
def test_l4_who_knows_all_that_the_faction_knows(secrets, person):
    game = court(secrets=secrets)
    assert person_view(game, person) == faction_view(game, "red")


def test_l4_a_person_sees_fellows_units_as_others_do_but_knows_whom_a_fleet_carries():
    tokens = person_view(court(secrets="owner"), "anna").tokens
    seen = {code: (token.kind, token.strength) for code, token in tokens.items() if token.faction == "red"}
    assert seen == {"L1": ("army", 2), "L2": ("army", None), "L4": ("army", None), "X1": ("fleet", 1)}


def test_l4_a_persons_report_has_only_their_own():
    turn = play(court(secrets="owner"), "L1: B1\nL2: A3\n@red: #K1 T1, #K2 T2")
    report = person_report(turn.after, turn_report(turn, "red"), "anna", turn)
    assert [card.head for card in report.cards] == ["@red", "L1"]
    assert [finding.unit for finding in report.findings] == ["T1"]
    assert list(report.purses) == ["anna"]
    assert [str(works.name) for works in report.view.counties["A1"].enterprises] == ["Mill"]


def test_l4_the_counter_tells_such_a_person_nothing_of_the_faction():
    game = court(secrets="owner", purses=False)
    limits = preview_deed(after(game, deeds.Grant("red", -19)), deeds.Raise("red", "N1", "army", "A1", person="anna"))
    assert limits.exceeded_limits == {
        "room": "The faction has no room for such a unit.",
        "money": "It costs 6 coins, and the faction cannot pay that.",
    }
    with pytest.raises(RefusalError, match="There is no unit “L3”"):
        after(game, deeds.Disband("red", "L3", person="anna"))


# L5


def test_l5_a_person_goes_over_with_the_purse_and_the_ticked_things():
    game = after(court(), deeds.GoOver("anna", "blue", units=("L1",), cards=("K1",), counties=("A1",)))
    state = game.state
    assert belongings_of(game, "anna") == Belongings(["L1"], ["K1"], [("A1", "A1/3")], ["A1"])
    assert [state.units["L1"].faction, state.cards["K1"].faction, state.counties["A1"].holder] == ["blue"] * 3
    assert goods_of(game, "anna", "blue") == {"coins": 10, "iron": 1}
    assert (state.units["X1"].faction, state.units["X1"].owner) == ("red", Name())
    assert belongings_of(game, "boris").enterprises == []
    assert state.people.keys() == court().state.people.keys()


def test_l5_a_leader_who_goes_over_leads_no_longer():
    assert not after(court(), deeds.GoOver("king", "blue")).state.people["king"].leader


def test_l5_an_heir_gets_everything():
    game = after(court(), deeds.Bequeath("anna", "boris"))
    assert game.state.people["anna"].gone
    assert belongings_of(game, "boris").units == ["L1", "L2", "L3", "L4", "X1"]
    assert belongings_of(game, "boris").counties == ["A1", "A2"]
    assert goods_of(game, "boris") == {"coins": 12, "iron": 1}
    assert goods_of(game, "anna") == {}


def test_l5_with_no_heir_the_faction_gets_everything():
    game = after(court(), deeds.Bequeath("anna"))
    assert goods_of(game) == {"coins": 30, "iron": 1}
    assert not game.state.units["L1"].owner
    assert not game.state.counties["A1"].ruler


def test_two_who_are_merged_lead_if_either_did():
    assert after(court(), deeds.MergePeople("king", "anna")).state.people["anna"].leader


def test_a_retired_factions_people_are_gone():
    assert after(court(), deeds.Retire("blue")).state.people["clara"].gone
