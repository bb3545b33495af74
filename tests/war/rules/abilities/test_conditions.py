"""Cards that work by themselves, and effects that last (A4, A5, G2, N2, X1, X4)."""

import pytest

from tests.war.games import play, steps_of, unit_places
from tests.war.rules.abilities.common import faults, game_with_cards, owned, strengths, turn_of
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box
from voevoda.war.rules.model.facts import SectorFinding, UnitFinding
from voevoda.war.rules.model.rulings import SentBack


def fired_for(turn):
    """Return the owners for which a card fired."""
    return [step.box.head for step in steps_of(turn, steps.Fired)]


def test_a4_captures_fires_only_for_the_army_that_has_captured():
    card = owned("[when captures] strength +1", "L1", "L2", "L3")
    turn = turn_of("L1 A1, L2 scouts A1, L3 A5", {"K1": card}, "", counties={"A5": {"holder": "red"}})
    assert fired_for(turn) == ["L1"]


def test_a4_enters_fires_for_an_enemy_from_outside_whoever_else_moves():
    card = owned("[when enters] D1\nreport, unit", "T1")
    units = "T1 A3, G1 A5, G2 A2, G3 B1, T2 B4, Y1 A1"
    turn = turn_of(units, {"M1": card}, "G1: A4\nG2: A3\nG3: B2\nT2: B3\nY1: A2")
    assert [step.finding.unit for step in steps_of(turn, steps.Scouted)] == ["G1", "Y1"]


def test_a_passive_card_fires_by_a5_and_a_conditional_one_by_a4():
    cards = {"K1": owned("[passive] attack +1", "L1"), "K2": owned("[when turn] attack +1", "L1")}
    assert [step.rule for step in steps_of(turn_of("L1 A1", cards, ""), steps.Fired)] == [
        "abilities.A5",
        "abilities.A4",
    ]


def test_a_spent_card_does_not_fire():
    assert fired_for(turn_of("L1 A1", {"K1": owned("[passive] attack +1", "L1", spent=True)}, "")) == []


def test_o4_a_card_that_cannot_be_paid_for_spoils_no_action_of_its_owner():
    turn = turn_of("L1 A1", {"K1": owned("[2][when turn] attack +1", "L1")}, "L1: A2", energy=1)
    assert fired_for(turn) == []
    assert unit_places(turn) == {"L1": "A2"}


def test_a1_a_card_that_fires_needs_only_its_price_less_any_bonus():
    card = owned('[2][when turn] attack +1x\nbonus "Thrift": price -1', "L1", bonuses=["Thrift"])
    assert fired_for(turn_of("L1 A1", {"K1": card}, "", energy=1)) == ["L1"]


def test_n2_a_card_that_breaks_a_forgiving_ban_is_sent_back():
    turn = turn_of("L1 A1", {"M1": "ban move, forgiving, unit"}, "@blue: #M1 L1\nL1: A2")
    assert turn.questions == (SentBack(Box("L1", 1)),)


@pytest.mark.parametrize("effect", ["attack +2", "attack +2, 2 turns"])
def test_x5_a_change_of_strength_counts_once(effect):
    assert strengths(turn_of("L1 A1, T1 A2", {"K1": effect}, "L1: #K1, A2"))["L1"] == 3


def test_x4_an_attack_that_lasts_counts_in_the_next_turn_too():
    first = turn_of("L1 A1, T1 A2", {"K1": "attack +2, 2 turns"}, "L1: #K1")
    assert strengths(play(first.after, "L1: A2"))["L1"] == 3


def test_o2_an_extra_action_is_one_action():
    turn = turn_of("L1 A1", {"K1": "[side] actions +1"}, "L1: #K1, A2, A3, A4, A5")
    assert unit_places(turn) == {"L1": "A4"}


def test_x4_what_is_over_at_once_is_not_listed_as_an_effect_under_way():
    assert steps_of(turn_of("L1 A1", {"K1": "hide"}, "L1: #K1"), steps.Cast) == []


def test_a_breach_for_enemies_spares_the_players_own_fort():
    counties = {"A1": {"holder": "red", "fort": 3}}
    turn = turn_of("T1 A1", {"K1": "breach, sector, enemy"}, "@red: #K1 A1", counties=counties)
    assert strengths(turn)[None] == 3


def test_h1_a_passenger_cannot_be_hidden():
    turn = turn_of("X1 fleet S1, L1 X1", {"K1": "hide, self"}, "L1: #K1")
    assert not turn.state.units["L1"].hidden


def test_h1_camouflage_tells_its_player_the_sector():
    (step,) = steps_of(turn_of("L1 A1", {"K1": "hide, sector"}, "L1: #K1"), steps.Camouflaged)
    assert step.sector == "A1"


def test_x3_an_effect_on_a_sea_sector_does_not_touch_a_passenger():
    turn = turn_of("X1 2 fleet S1, L1 2 X1, D1 fleet S1", {"M1": "strength -1, sector"}, "@blue: #M1 S1")
    assert strengths(turn)["X1"] == 3


@pytest.mark.parametrize(
    ("unit", "allowed", "order", "expected"),
    [
        ("L1 scouts A1", "pillage", "pillage", []),
        ("X1 fleet S1", "hide", "hide", []),
        ("X1 fleet S1", "pillage", "pillage", ["not-for-its-kind"]),
        ("L1 engine A1", "hide", "pillage", ["not-for-its-kind"]),
    ],
)
def test_a_permission_allows_only_what_it_names_and_no_pillage_at_sea(unit, allowed, order, expected):
    code = unit.split()[0]
    turn = turn_of(unit, {"K1": f"allow {allowed}, unit"}, f"@red: #K1 {code}\n{code}: {order}")
    assert [fault for _head, _number, fault in faults(turn)] == expected


@pytest.mark.parametrize(
    ("whom", "sectors", "units"), [("all", ["A2"], ["T1"]), ("enemy", ["A2"], ["T1"]), ("own", ["A1"], ["L1"])]
)
def test_a_report_on_a_zone_tells_of_the_enterprises_and_units_that_it_touches(whom, sectors, units):
    mill = {"Mill": "other"}
    counties = {"A1": {"holder": "red", "enterprises": mill}, "A2": {"holder": "blue", "enterprises": mill}}
    game = game_with_cards("L1 A1, T1 A2, T2 hidden B1", {"K1": f"D1\nreport, zone, {whom}"}, counties=counties)
    findings = play(game, "L1: #K1").state.estates["red"].findings
    assert [finding.sector for finding in findings if isinstance(finding, SectorFinding)] == sectors
    assert [finding.unit for finding in findings if isinstance(finding, UnitFinding)] == units


def test_a_sea_sector_can_be_scouted():
    assert len(steps_of(turn_of("L1 A1", {"K1": "report, sector"}, "L1: #K1 S1"), steps.Scouted)) == 1


def test_a4_a_landing_is_a_move():
    turn = turn_of("X1 fleet S2, L1 X1", {"K1": owned("[when moves] attack +1", "L1")}, "X1: unload")
    assert fired_for(turn) == ["L1"]


def test_x1_as_a_turn_begins_hiding_is_renewed_last():
    cards = {"K1": "hide, sector, 2 turns", "K2": "report, sector, 2 turns"}
    second = play(turn_of("L1 A1", cards, "@red: #K1 A1, #K2 A2").after)
    assert [step.spell.effect.kind for step in steps_of(second, steps.Lingers)] == ["report", "hide"]


def test_a_plain_breach_is_told_as_a_breach_and_not_as_an_effect_under_way():
    turn = turn_of("", {"K1": "breach, sector, all"}, "@red: #K1 A1", counties={"A1": {"fort": 3}})
    assert [step.county for step in steps_of(turn, steps.Breached)] == ["A1"]
    assert steps_of(turn, steps.Cast) == []
