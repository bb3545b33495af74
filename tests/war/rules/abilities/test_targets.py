"""What a card must name, what it reaches, and what it finds (O4, O6, A3, X2, X3, Z2, Z5)."""

import pytest

from tests.war.games import game_of, play, steps_of, unit_places
from tests.war.rules.abilities.common import energy, faults, game_with_cards, turn_of
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.abilities.sketch import Sketch
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Card, Play
from voevoda.war.rules.turn.resolve import resolve

ROW = {"grid": "....."}  # A1 to E1
CROWN = {"R1": {"name": "Crown", "at": "A1"}}
TOWN = {"A2": {"holder": "blue", "enterprises": {"Mill": "other", "Inn": "other"}}}


def faults_of(text, head, **targets):
    """Return the faults of a card that is played on these targets, whether or not they could be typed."""
    game = game_with_cards("L1 A1, T1 A2, T2 A2", {"K1": text}, items=CROWN)
    turn = resolve(game, [Card(head, (Play.of("K1", **targets),))])
    return [fault for _head, _number, fault in faults(turn)]


@pytest.mark.parametrize(
    ("text", "head", "targets"),
    [
        ("attack +1", "L1", {"units": ["T1"]}),
        ("attack +1", "L1", {"sectors": ["A2"]}),
        ("attack +1\nreport, unit", "@red", {"units": ["T1"]}),
        ("report, unit", "L1", {}),
        ("report, unit", "L1", {"units": ["T1", "T2"]}),
        ("report, unit", "L1", {"units": ["T1"], "sectors": ["A1", "A2"]}),
        ("report, 2 units", "L1", {"units": ["T1", "T1"]}),
        ("report, sector", "@red", {}),
        ("idle, enterprise", "L1", {"sectors": ["A2"]}),
        ("move, self", "L1", {}),
        ("carry, item", "L1", {}),
        ("carry, item", "@red", {"item": "R1"}),
    ],
)
def test_o4_a_card_with_the_wrong_sort_of_target_is_void(text, head, targets):
    assert faults_of(text, head, **targets) == ["wrong-target"]


def test_a_sector_may_be_written_beside_a_single_unit():
    assert faults_of("report, unit", "L1", units=["T1"], sectors=["A2"]) == []


def test_o4_a_breach_where_there_is_no_fort_is_void_and_spoils_no_other_action():
    turn = play(game_of("L1 A1", "K1 red breach"), "L1: #K1 A2, B1")
    assert faults(turn) == [("L1", 1, "no-fort")]
    assert unit_places(turn) == {"L1": "B1"}


def test_a_near_card_on_the_global_form_needs_its_centre_near():
    turn = turn_of("L1 A1", {"K1": "[form][near] D1\nreport, zone"}, "@red: #K1 A5")
    assert faults(turn) == [("@red", 1, "out-of-reach")]


@pytest.mark.parametrize(("written", "misses"), [("A2 Mill", 0), ("A2 Forge", 1), ("A4 Mill", 1)])
def test_o6_sabotage_finds_nothing_if_its_target_is_not_there_or_out_of_reach(written, misses):
    game = game_of("L1 A1", "K1 red sabotage", counties=TOWN | {"A4": TOWN["A2"]})
    turn = play(game, f"L1: #K1 {written}")
    assert [step.rule for step in steps_of(turn, steps.FoundNothing)] == ["war.O6"] * misses
    assert turn.state.cards["K1"].spent


def test_x8_a_card_that_idles_a_sector_does_not_tell_that_it_was_empty():
    assert steps_of(turn_of("L1 A1", {"K1": "idle, sector"}, "L1: #K1 A2"), steps.FoundNothing) == []


@pytest.mark.parametrize("text", ["[2] R* move, self", "[2] R* hide, sector, all"])
def test_x3_a_card_whose_sector_is_cut_off_by_pieces_is_paid_for_and_finds_nothing(text):
    turn = turn_of("L1 A1, T1 B1", {"K1": text}, "L1: #K1 D1", map=ROW)
    assert faults(turn) == []
    assert [step.rule for step in steps_of(turn, steps.FoundNothing)] == ["abilities.X3"]
    assert energy(turn) == 9


def test_a_card_touches_no_more_units_than_each_effect_may():
    turn = turn_of("L1 A1, T1 A2, T2 A2", {"K1": "report, 2 units\nstrength -1, unit"}, "L1: #K1 T1 T2")
    assert [step.spell.units for step in steps_of(turn, steps.Cast)] == [("T1",)]


@pytest.mark.parametrize(("second", "expected"), [("Inn", []), ("MILL", [("L1", 2, "stale-subject")])])
def test_a3_each_repeat_needs_a_fresh_enterprise(second, expected):
    turn = turn_of("L1 A1", {"K1": "[multi] idle, enterprise"}, f"L1: #K1 A2 Mill, #K1 A2 {second}", counties=TOWN)
    assert faults(turn) == expected


def test_a3_two_units_in_one_sector_may_each_repeat_a_card_on_itself():
    assert faults(turn_of("L1 A1, L2 A1", {"K1": "[multi] attack +1"}, "L1: #K1\nL2: #K1")) == []


@pytest.mark.parametrize(
    ("text", "sectors"),
    [
        pytest.param("R* move, self", {"B1", "C1"}, id="Z5 a unit cannot move itself to the centre"),
        pytest.param("R* move, unit, own", {"A1", "B1", "C1"}, id="Z2 an enemy's cell ends a path"),
        pytest.param("R* strength +1, self", {"A1", "B1", "C1"}, id="a zone that no effect uses"),
        pytest.param("R* hide, self\nreport, zone", {"A1", "B1", "C1"}, id="an effect on the zone"),
        pytest.param("attack +1", set(), id="no zone"),
    ],
)
def test_the_zone_that_is_shown_for_a_card(text, sectors):
    game = game_with_cards("L1 A1, T1 C1", {"K1": text}, map=ROW)
    assert zone_around(game, game.operation_of("K1"), "L1", "A1") == sectors


def test_z4_an_unlimited_zone_reaches_the_end_of_a_corridor():
    game = game_with_cards("L1 A1", {"K1": "D* move, self"}, map=ROW)
    assert zone_around(game, game.operation_of("K1"), "L1", "A1") == {"B1", "C1", "D1", "E1"}


@pytest.mark.parametrize(("zone", "side"), [("K1", 5), ("K3", 7), ("N1", 5), ("N2", 9), ("R*", 9), ("R7", 9)])
def test_a_cards_diagram_is_as_large_as_its_zone_within_bounds_with_the_centre_in_the_middle(zone, side):
    sketch = Sketch.large_enough_for(read_zone(zone))
    assert sketch.size == (side, side)
    assert sketch.marks[side // 2, side // 2] == "@"


def test_x2_on_the_global_form_the_first_sector_is_the_centre_and_the_next_is_the_target():
    turn = turn_of("", {"K1": "[form] D1\nreport, sector"}, "@red: #K1 A2 A3")
    assert [step.finding.sector for step in steps_of(turn, steps.Scouted)] == ["A3"]
