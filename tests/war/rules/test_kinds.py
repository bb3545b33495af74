"""Kinds of unit as data: each trait does what it says, and nothing else (K1-K3)."""

import pytest
from msgspec.structs import replace

from tests.war.games import OWN_RULES, game_of, play, steps_of, unit_places
from tests.war.rules.test_economy import after, game_with_town
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.deeds.apply_deed import preview_deed
from voevoda.war.rules.deeds.purchases import places_for_new_unit
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.kinds import travelling_by
from voevoda.war.rules.orders.standing_orders import standing_card
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.public_game import make_public_game
from voevoda.war.rules.visibility.secrecy import faction_view, turn_report
from voevoda.war.text.report import compose_report
from voevoda.war.text.rulebook import origin_of

WILD = {"red": {}, "blue": {}, "beasts": {"wild": True}}


def game_with(units, like="army", more=None, **traits):
    """Return a game that has a kind called "own", with these traits."""
    return game_of(units, kinds={"own": {"like": like, **traits}}, **(more or {}))


def faults_of(turn):
    return [step.fault for step in steps_of(turn, steps.Voided)]


@pytest.mark.parametrize(("like", "captures", "holder"), [("army", False, None), ("scouts", True, "red")])
def test_captures(like, captures, holder):
    turn = play(game_with("L1 own A1", like, captures=captures), "L1: A2")
    assert turn.state.counties["A2"].holder == holder


@pytest.mark.parametrize(("escorts", "faults"), [(True, []), (False, [Fault.NO_ESCORT])])
def test_only_a_kind_that_escorts_brings_an_engine_to_a_fight(escorts, faults):
    game = game_with("L1 own 3 A1, L2 engine A1, T1 A2", escorts=escorts)
    assert faults_of(play(game, "L1: A2\nL2: A2")) == faults


@pytest.mark.parametrize(
    ("units", "fort_strength"), [("L1 own 2 A1", 3), ("L1 own 2 A1, L2 A1", 0)], ids=["alone", "escorted"]
)
def test_a_kind_that_storms_but_does_not_escort_needs_one_that_does(units, fort_strength):
    game = game_with(units, more={"counties": {"A2": {"holder": "blue", "fort": 3}}}, storms=True, escorts=False)
    (battle,) = steps_of(play(game, "\n".join(f"{code}: A2" for code in game.state.units)), steps.Battle)
    assert next(piece.strength for piece in battle.pieces if piece.unit is None) == fort_strength


@pytest.mark.parametrize(("ambushes", "survivors"), [(True, {"L1"}), (False, {"L1", "T1"})])
def test_ambushes(ambushes, survivors):
    game = game_with("L1 own 3 hidden A2, T1 A3", more={"settings": {"ambush": True}}, ambushes=ambushes)
    assert play(game, "T1: A2").state.units.keys() == survivors


def test_a_decoy_falls_even_with_the_winners_and_a_machine_does_not():
    kinds = {"doll": {"like": "army", "decoy": True}, "tower": {"like": "army", "machine": True}}
    game = game_of("L1 doll 3 A2, L2 tower 3 A2, L3 A2, T1 3 A3, T2 3 A3", kinds=kinds)
    assert play(game, "T1: A2\nT2: A2").state.units.keys() == {"L2", "L3"}


def test_a_new_kind_has_what_the_house_rules_gave_the_kind_that_it_is_like():
    kinds = {"army": {"strongest": 5}, "guards": {"like": "army"}}
    rules = game_of(kinds=kinds, prices={"army": 9}, upkeep={"army": 2}).rules
    assert rules.kinds["guards"].strongest == 5
    assert rules.price_of("guards") == {"coins": 9}
    assert rules.upkeep_of("guards") == {"coins": 2}


def test_a_kind_like_a_fleet_carries_a_passenger():
    game = game_with("X1 own S1, L1 A1", "fleet")
    assert play(game, "L1: S1").state.units["L1"].aboard == "X1"


def test_k2_a_flying_unit_never_embarks():
    game = game_of("L1 dragon A1, X1 fleet S1", **OWN_RULES)
    assert faults_of(play(game, "L1: embark S1")) == [Fault.NOT_FOR_ITS_KIND]
    with pytest.raises(RefusalError, match="cannot be aboard X1"):
        after(game, deeds.ChangeUnit("L1", aboard="X1"))


def test_k2_a_flying_unit_cannot_pillage_the_sea():
    turn = play(game_of("L1 dragon A1", **OWN_RULES), "L1: S1, pillage")
    assert faults_of(turn) == [Fault.NOT_A_COUNTY]
    assert unit_places(turn) == {"L1": "S1"}


def test_k2_a_flying_unit_and_a_fleet_meet_on_a_border():
    turn = play(game_of("L1 dragon 6 S1, D1 fleet 2 S2", **OWN_RULES), "L1: S2\nD1: S1")
    assert [battle.place for battle in steps_of(turn, steps.Battle)] == [("S1", "S2")]
    assert unit_places(turn) == {"L1": "S1"}


def test_k2_two_flying_units_meet_over_the_coast():
    turn = play(game_of("L1 dragon 6 A1, T1 dragon 2 S1", **OWN_RULES), "L1: S1\nT1: A1")
    assert [battle.place for battle in steps_of(turn, steps.Battle)] == [("A1", "S1")]


def test_k2_a_wild_dragon_raids_across_the_sea():
    counties = {"B2": {"holder": "red", "enterprises": {"Mill": "other"}}}
    game = game_of("W1 dragon S1", factions=WILD, counties=counties, **OWN_RULES)
    game = after(game, deeds.SetStanding("W1", StandingOrder("raid")))
    assert write_card(standing_card(game, "W1")) == "W1: B1, B2"


def test_k3_others_see_the_kind_that_a_unit_is_shown_as():
    kinds = {
        "dragon": {"like": "army"},
        "spies": {"like": "scouts"},
        "scarecrow": {"like": "bluff", "shown_as": "dragon"},
        "rangers": {"like": "scouts", "shown_as": "rangers"},
    }
    game = game_of("L1 dragon A1, L2 spies A1, L3 scarecrow A1, L4 rangers A1", kinds=kinds)
    seen = {code: token.kind for code, token in faction_view(game, "blue").tokens.items()}
    assert seen == {"L1": "dragon", "L2": "army", "L3": "dragon", "L4": "rangers"}


def test_k3_a_report_calls_cavalry_cavalry():
    report = turn_report(play(game_of("L1 cavalry A1, T1 A5", **OWN_RULES)), "blue")
    with using_language("ru"):
        assert "конница L1" in as_text(compose_report(report))


def test_with_secrets_off_a_kind_can_do_whatever_its_disguises_can():
    game = game_with("L1 A1", "scouts", actions=4, travels="air")
    army = make_public_game(game, "blue").rules.kinds["army"]
    assert army.actions == 4
    assert army.travels == "air"
    assert "hide" in army.may


def test_why_knows_that_a_new_kinds_allowance_is_a_house_rule():
    turn = play(game_of("L1 cavalry A1", **OWN_RULES), "L1: A2, A3, A4, A5")
    (skipped,) = steps_of(turn, steps.Skipped)
    assert origin_of(skipped.rule, skipped, turn.before.rules) == "house"


# Buying them.


def limits_of(game, kind, at="A1"):
    return list(preview_deed(game, deeds.Raise("red", "N1", kind, at)).exceeded_limits)


def test_a_kind_is_raised_and_kept_by_its_own_enterprise():
    own = {"kinds": {"cavalry": {"like": "army", "raised_at": "stables"}}, "enterprises": {"stables": {}}}
    assert limits_of(game_with_town(**own), "cavalry") == ["room", "place"]
    game = game_with_town("L1 A1", town={"Keep": "barracks", "Stud": "stables"}, **own)
    assert limits_of(game, "cavalry") == []
    assert limits_of(game, "army") == ["room"]


def test_a_lost_enterprise_of_the_masters_own_raises_the_question_of_its_units():
    own = {"kinds": {"cavalry": {"like": "army", "raised_at": "stables"}}, "enterprises": {"stables": {}}}
    game = game_with_town("L1 cavalry A5, T1 B1", town={"Stud": "stables"}, **own)
    (question,) = play(game, "T1: A1").questions
    assert (question.building, question.units) == ("stables", ("L1",))


def test_a_ship_that_needs_no_shipyard_appears_by_any_coast():
    game = game_with_town(town={}, kinds={"raft": {"like": "fleet", "raised_at": ""}})
    assert places_for_new_unit(game, "red", "raft") == ["S1"]


def test_a_kind_may_need_a_technology():
    game = game_with_town(kinds={"knights": {"like": "army", "needs": "chivalry"}})
    assert limits_of(game, "knights") == ["technology"]
    assert limits_of(after(game, deeds.Research("red", "chivalry")), "knights") == []


def test_a_kind_that_is_not_for_sale_needs_the_masters_word():
    assert limits_of(game_with_town(kinds={"giant": {"like": "army", "for_sale": False}}), "giant") == ["sale"]


def test_upgrades():
    game = game_with_town("L1 giant A1", kinds={"giant": {"like": "army", "upgrades": False}})
    with pytest.raises(RefusalError, match="cannot be strengthened"):
        after(game, deeds.Upgrade("red", "L1"))


def test_a_kind_that_the_rules_lack_is_refused():
    for deed in (deeds.Raise("red", "N1", "yeti", "A1"), deeds.PlaceUnit("N1", "red", "yeti", 1, "A1")):
        with pytest.raises(RefusalError, match="no kind of unit “yeti”"):
            after(game_with_town(), deed)


# Changing the rules in mid-game.


def test_a_kind_that_is_in_play_cannot_be_deleted():
    game = game_with("L1 own A1")
    kinds = {key: kind for key, kind in game.rules.kinds.items() if key != "own"}
    without_it = deeds.SetRules(replace(game.rules, kinds=kinds))
    with pytest.raises(RefusalError, match="“own” cannot be deleted while it is in use: L1"):
        after(game, without_it)
    assert "own" not in after(game, deeds.RemoveUnit("L1"), without_it).rules.kinds


def test_a_kind_cannot_be_made_to_sail_while_one_stands_on_land():
    game = game_with("L1 own A1")
    kinds = game.rules.kinds | {"own": travelling_by(game.rules.kinds["own"], "sea")}
    with pytest.raises(RefusalError, match="L1: it stands where its kind cannot go"):
        after(game, deeds.SetRules(replace(game.rules, kinds=kinds)))


def test_a_kind_that_is_made_and_bought_in_one_turn_is_reported():
    game = game_with_town("T1 A5")
    name = Name("guards")
    game = after(
        game,
        deeds.SetRules(game.rules.with_kind_like("guards", name, "army")),
        deeds.Raise("red", "N1", "guards", "A1"),
    )
    assert "guards N1" in as_text(compose_report(turn_report(play(game), "blue")))
