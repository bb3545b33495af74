"""Cards that destroy and weaken units (X12, X13)."""

import pytest

from tests.war.games import play, scenario_from_file, scenario_of, steps_of, unit_places
from tests.war.rules.abilities.common import (
    game_with_cards,
    owned,
    report_text,
    scenario_with_cards,
    strengths,
    turn_of,
)
from voevoda.base.language import Name
from voevoda.documents.text import as_text
from voevoda.maps.model.geometry import MapGeometry
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.scenario_writer import write_scenario
from voevoda.war.rules.abilities.notation.card_text import read_card
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.rulings import VoidAction
from voevoda.war.rules.visibility.person_secrecy import person_report
from voevoda.war.rules.visibility.secrecy import master_view, opening_report, turn_report
from voevoda.war.text.dispute_slip import dispute_slip
from voevoda.war.text.why import TurnExplainer

KEG = "[when moves back] D1\ndestroy, zone, all"
BOMB = "[when dies] D1\ndestroy, zone, all"
OGRES = {"ogre": {"like": "army", "weakest": 5, "strongest": 5}}


def skipped(turn):
    return [(step.box.head, step.box.number, step.cause) for step in steps_of(turn, steps.Skipped)]


def explainer_of(turn):
    return TurnExplainer(master_view(turn.before), master_view(turn.after), turn.cards, turn.steps)


def test_x12_the_knight_explodes_when_it_moves_back():
    turn = turn_of(
        "L1 A1, L2 B1, T1 A1, T2 A3", {"K1": owned(KEG, "L1")}, "L1: A2, A1\nT1: B1", peace=[["red", "blue"]]
    )
    assert unit_places(turn) == {"T2": "A3"}


def test_x12_a_knight_that_goes_on_does_not_explode():
    assert unit_places(turn_of("L1 A1", {"K1": owned(KEG, "L1")}, "L1: A2, A3")) == {"L1": "A3"}


def test_x12_unless_the_card_says_otherwise_only_enemies_are_destroyed():
    turn = turn_of("L1 A1, L2 A1, T1 B1", {"K1": owned("[when moves back] D1 destroy, zone", "L1")}, "L1: A2, A1")
    assert set(turn.state.units) == {"L1", "L2"}


def test_x12_two_units_destroy_each_other():
    turn = turn_of("L1 A1, T1 A2", dict.fromkeys(("K1", "M1"), "destroy"), "L1: #K1 T1\nT1: #M1 L1")
    assert turn.state.units == {}


def test_x12_explosions_set_each_other_off():
    cards = {"K1": "destroy", "M1": owned(BOMB, "T1", "T2", "T3")}
    turn = turn_of("L1 B1, T1 A2, T2 A3, T3 A4, T4 A5", cards, "@red: #K1 T1")
    assert [step.unit for step in steps_of(turn, steps.Destroyed)] == ["T1", "T2", "T3", "T4"]


def test_x12_a_death_in_battle_can_take_the_victor_along_before_it_captures():
    turn = turn_of("L1 3 A1, T1 A2", {"M1": owned(BOMB, "T1")}, "L1: A2")
    assert turn.state.units == {}
    assert turn.state.counties["A2"].holder is None


@pytest.mark.parametrize("orders", ["wait, A3", "pillage, A3", "#M1 A2, A3", "wait, A3, #M2"])
def test_x12_what_a_destroyed_unit_has_not_done_is_dropped(orders):
    cards = {"K1": "destroy", "M1": "hide, sector", "M2": "[side after] attack +1"}
    turn = turn_of("L1 A1, T1 A2", cards, f"L1: #K1 T1\nT1: {orders}")
    assert ("T1", 2, "destroyed") in skipped(turn)
    assert {cause for _head, _number, cause in skipped(turn)} == {"destroyed"}
    assert not any(turn.state.cards[serial].spent for serial in ("M1", "M2"))
    assert turn.state.counties["A2"].pillage_due == ()


def test_x12_a_destroyed_unit_fires_nothing_but_its_death():
    cards = {"K1": "destroy", "M1": owned("[when moves] D1 destroy, zone", "T1")}
    assert set(turn_of("L1 A1, T1 A3", cards, "L1: #K1 T1\nT1: A2").state.units) == {"L1"}


def test_x12_a_destroyed_units_banner_helps_nobody():
    cards = {"K1": "destroy", "M1": owned("[passive] D1 defence +2, zone", "T1")}
    turn = turn_of("L1 2 A1, T1 A3, T2 A2", cards, "@red: #K1 T1\nL1: A2")
    assert strengths(turn) == {"L1": 2, "T2": 1}


def test_x12_a_passenger_sinks_with_its_fleet_and_drops_its_item():
    items = {"P1": {"name": "Crown", "bearer": "T1"}}
    turn = turn_of("L1 A1, D1 fleet S1, T1 D1", {"K1": "destroy"}, "L1: #K1 D1", items=items)
    assert set(turn.state.units) == {"L1"}
    assert turn.state.items["P1"].at == "S1"
    assert "T1 is lost with the fleet that carried it." in report_text(turn, "blue")


def test_x12_a_destroyed_passenger_frees_its_berth():
    turn = turn_of("X1 fleet S1, L1 X1, L2 A1", {"K1": "destroy, unit, own"}, "@red: #K1 L1\nL2: embark S1")
    assert turn.state.units["L2"].aboard == "X1"


def test_x12_others_hidden_units_and_passengers_are_spared():
    cards = {"K1": "D1 destroy, zone, all", "K2": "destroy"}
    turn = turn_of("L1 A1, L2 hidden B1, T1 hidden A2, D1 fleet S3, T2 D1", cards, "@red: #K2 T2\nL1: #K1")
    assert set(turn.state.units) == {"T1", "D1", "T2"}


def test_x12_a_unit_on_a_border_is_struck_where_it_set_out_and_its_enemy_stays_stopped():
    turn = turn_of("L1 A2, L2 B3, T1 3 A3", {"K1": "destroy, sector"}, "L1: A3, A3\nT1: A2\nL2: #K1 A3")
    assert unit_places(turn) == {"L1": "A2", "L2": "B3"}
    assert steps_of(turn, steps.Battle) == []


def test_x12_a_mine_destroys_the_enemy_that_enters_its_zone():
    turn = turn_of("L1 A3, T1 A1", {"K1": owned("[when enters] D1 destroy, unit", "L1")}, "T1: A2, A3")
    assert set(turn.state.units) == {"L1"}


def test_x12_the_master_can_void_an_explosion():
    game = game_with_cards("L1 A1", {"K1": owned(KEG, "L1")})
    assert (
        "L1" in play(game, "L1: A2, A1", [VoidAction(box=Box("L1", 0), written=Play("K1"), reason="damp")]).state.units
    )


def test_x13_the_loss_counts_in_this_turns_battle_and_stays():
    turn = turn_of("L1 A1, T1 3 A2", {"K1": "weaken -1"}, "L1: #K1 T1, A2")
    assert strengths(turn)["T1"] == 2
    assert play(turn.after).state.units["T1"].strength == 2


def test_x13_losses_add_up_and_a_unit_with_nothing_left_is_destroyed():
    cards = {"K1": "weaken -1", "K2": "[1-3] weaken -1x", "M1": owned("[when turn] strength +5", "T1")}
    turn = turn_of("L1 A1, T1 3 A2", cards, "@red: #K1 T1, #K2=2 T1")
    assert steps_of(turn, steps.Destroyed) == [steps.Destroyed("abilities.X13", "T1", "A2", "weakness", ("K1", "K2"))]


@pytest.mark.parametrize("kind", ["bluff", "engine", "scouts", "army"])
def test_x13_a_bluff_fares_as_the_weakest_army_does(kind):
    assert "T1" not in turn_of(f"L1 A1, T1 {kind} A2", {"K1": "weaken -1"}, "L1: #K1 T1").state.units


def test_x13_a_monster_falls_below_its_kinds_least_and_is_exported_so(tmp_path):
    turn = turn_of("L1 A1, T1 ogre A2", {"K1": "weaken -2"}, "L1: #K1 T1", kinds=OGRES)
    write_scenario(turn.after, MapGeometry(), tmp_path / "later.toml")
    assert read_scenario(tmp_path / "later.toml").game.state.units["T1"].strength == 3


def test_x13_a_repeat_weakens_nobody_twice():
    turn = turn_of("L1 A1, L2 A3, T1 3 A2", {"K1": "[multi] D1 weaken -1, zone"}, "L1: #K1\nL2: #K1")
    assert turn.state.units["T1"].strength == 2


def test_the_victim_is_told_what_happened_but_not_by_whose_card():
    turn = turn_of("L1 A1, T1 3 A2, T2 A2", {"K1": "weaken -1, sector"}, "L1: #K1 A2")
    text = report_text(turn, "blue")
    assert "A card weakens T1 for good: its strength falls from 3 to 2." in text
    assert "A card leaves T2 no strength" in text
    assert "in battle" not in text
    assert "K1" not in text
    assert "Rule X13" in as_text(dispute_slip(turn_report(turn, "blue"), "T2"))


def test_the_player_does_not_learn_what_strength_is_left():
    turns = [turn_of(f"L1 A1, T1 {strength} A2", {"K1": "weaken -1"}, "L1: #K1 T1") for strength in (2, 3)]
    assert report_text(turns[0], "red") == report_text(turns[1], "red")


def test_a_report_does_not_foretell_a_death_at_dawn():
    curse = {"K1": owned("[when dies] D1 actions -1, zone, all", "L1")}
    games = [
        game_with_cards("L1 A1, L2 B1, T1 hidden A2", curse | {"M1": owned(f"[passive] D{reach} destroy, zone", "T1")})
        for reach in (0, 1)
    ]
    assert opening_report(games[0], "red").spells == opening_report(games[1], "red").spells


def test_a_person_learns_only_of_their_own_units_and_cards():
    units = {
        "L1": {"faction": "red", "at": "A1", "owner": "Ann"},
        "L2": {"faction": "red", "at": "A1", "owner": "Bob", "strength": 3},
        "L3": {"faction": "red", "at": "A2", "owner": "Bob"},
    }
    cards = {"K1": ("D1 weaken -1, zone, all", {"owner": "Bob"})}
    game = game_of_people(units, cards)
    turn = play(game, "L2: #K1")
    ann = game.roll.owner("red", Name("Ann"))
    report = person_report(turn.after, turn_report(turn, "red"), ann, turn)
    assert report.events == (steps.Destroyed("abilities.X13", "L1", "A1", "weakness", serials=()),)


def game_of_people(units, cards):
    scenario = scenario_of(**scenario_with_cards(cards, settings={"secrets": "owner"}))
    return scenario_from_file(scenario | {"units": units}).game


def test_why_follows_a_chain_of_explosions_back_to_its_start():
    cards = {"K1": owned(KEG, "L1"), "M1": owned(BOMB, "T1")}
    turn = turn_of("L1 A1, T1 B1, T2 B2", cards, "L1: A2, A1")
    chain = explainer_of(turn).explain_unit("T2")
    assert [reason.text.split(" (")[0] for reason in chain[2:]] == [
        "L1 moves from A2 to A1.",
        "L1: #K1",
        "A card",
        "T1: #M1",
        "A card",
    ]
    assert [reason.decisive for reason in chain].index(True) == len(chain) - 1


def test_why_names_the_card_that_sank_a_passengers_fleet():
    turn = turn_of("L1 A1, D1 fleet S1, T1 D1", {"K1": "destroy"}, "L1: #K1 D1")
    assert any("L1 plays #K1 D1" in reason.text for reason in explainer_of(turn).explain_unit("T1"))


def test_the_russian_words_make_the_same_card():
    russian = read_card(Name(), "[усл движение назад] К1\nуничтожить, зона, все\nослабить -1, сам\nходить")
    assert russian == read_card(Name(), "[when returns] K1\ndestroy, zone, all\nweaken -1, self\ntravel, self")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("weaken +1", "with a minus"),
        ("weaken", "with a minus"),
        ("destroy -1", "has no amount"),
        ("destroy, 2 turns", "cannot last"),
        ("[when moves back] destroy, zone", "has no zone"),
        ("[passive] travel", "has no zone"),
    ],
)
def test_a_card_that_could_not_work_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_card(Name(), text)
