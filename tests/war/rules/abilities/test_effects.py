import pytest

from tests.war.games import play, steps_of, unit_places
from tests.war.rules.abilities.common import energy, faults, game_with_cards, owned, report_text, strengths, turn_of
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.rulings import AskMaster, Reply
from voevoda.war.rules.visibility.secrecy import faction_view, master_view
from voevoda.war.text.why import TurnExplainer

FORT_WITH_ENTERPRISES = {"A2": {"holder": "blue", "fort": 2, "enterprises": {"Mill": "other", "Mine": "other"}}}


def test_x1_cards_of_one_moment_are_judged_on_the_position_before_any():
    turn = turn_of("L1 A1, T1 A2", {"K1": "move unit", "M1": "move unit"}, "L1: #K1 T1 B1\nT1: #M1 L1 A3")
    assert unit_places(turn) == {"L1": "A3", "T1": "B1"}
    turn = turn_of("L1 A1, T1 A2", {"K1": "ban play", "M1": "ban play"}, "L1: #K1 T1\nT1: #M1 L1")
    assert faults(turn) == []
    assert len(steps_of(turn, steps.Cast)) == 2


def test_x1_a_chain_of_conditions_ends():
    pull = "[when moves] D* move zone enemy"
    turn = turn_of(
        "L1 A1, T1 A5, G1 B4", {"K1": owned(pull, "L1"), "M1": owned(pull, "T1"), "G1": owned(pull, "G1")}, "L1: A2"
    )
    assert [step.box.head for step in steps_of(turn, steps.Fired)] == ["L1", "G1", "T1"]


def test_x2_where_a_card_is_played():
    cards = {"K1": "D1 hide zone", "K2": "[form] D1 hide zone", "K3": "hide, 2 sectors"}
    game = game_with_cards("L1 A1, L2 A3, L3 A5", cards)
    assert faults(play(game, "@red: #K1\nL1: #K2 A1")) == [("@red", 1, "not-on-form"), ("L1", 1, "only-on-form")]
    for orders, hidden in (("@red: #K2 A4", ["L2", "L3"]), ("@red: #K3 A1 A5", ["L1", "L3"]), ("L1: #K1", ["L1"])):
        assert [code for code, unit in play(game, orders).state.units.items() if unit.hidden] == hidden


def test_x3_what_is_out_of_reach():
    game = game_with_cards(
        "L1 A1, T1 hidden A2, T2 A4, L2 A2", {"K1": "[1] D2 strength -1 unit", "K2": "[1] D2 report sector"}, 5
    )
    turn = play(game, "L1: #K2 A4")
    assert faults(turn) == [("L1", 1, "out-of-reach")]
    assert energy(turn) == 6
    for target in ("T1", "T2", "L2"):
        turn = play(game, f"L1: #K1 {target}")
        assert faults(turn) == []
        assert len(steps_of(turn, steps.FoundNothing)) == 1
        assert energy(turn) == 5


@pytest.mark.parametrize(
    ("touches", "units"),
    [("own", "L1"), ("allied", "G1 L1"), ("enemy", "T1"), ("others", "T1 Y1"), ("all", "G1 L1 T1 Y1")],
)
def test_whom_an_effect_touches(touches, units):
    treaties = {"alliances": [["red", "green"]], "peace": [["red", "gold"]]}
    turn = turn_of("L1 A1, G1 A2, T1 B1, Y1 A1", {"K1": f"D1 strength +1 zone {touches}"}, "L1: #K1", **treaties)
    assert " ".join(steps_of(turn, steps.Cast)[0].spell.units) == units


def test_x4_an_effect_stays_with_its_units_or_its_sector_for_its_turns():
    units = "L1 A1, T1 3 A2, T2 3 A3, L2 3 B2, L3 3 B3"
    for card, orders, weakened in (
        ("D1 strength -1 zone 2 turns", "L1: #K1", "T1"),
        ("strength -1 sector 2 turns", "L1: #K1 A2", "T2"),
    ):
        first = turn_of(units, {"K1": card}, orders)
        swap = "T1: B2, B3\nL2: B1, A1\nT2: wait, A2\nL1: wait, A2"
        second = play(first.after, swap)
        assert [code for code, strength in strengths(second).items() if strength == 2] == [weakened]
        assert 2 not in strengths(play(play(first.after).after, swap)).values()


def test_x4_what_is_done_again_and_what_comes_too_late():
    first = turn_of("L1 A1, T1 A2", {"K1": "report unit, 2 turns"}, "L1: #K1 T1")
    assert [finding.turn for finding in play(play(first.after).after).state.estates["red"].findings] == [1, 2]
    cursed = turn_of("L1 A1, T1 3 A1", {"K1": owned("[when dies] D0 actions -1 zone", "L1")}, "")
    second = play(cursed.after, "T1: A2, A3")
    assert unit_places(second) == {"T1": "A2"}
    assert unit_places(play(second.after, "T1: A3, A4")) == {"T1": "A4"}


def test_x5_strength_by_stance_and_never_below_nothing():
    cards = {"K1": "attack +1, unit, all\ndefence +2, unit, all", "K2": "strength -5 unit"}
    assert strengths(turn_of("L1 A1, L2 A1, T1 A2", cards, "L2: #K1 L1\nL1: A2")) == {"L1": 2, "T1": 1}
    assert strengths(turn_of("L1 A1, L2 A1, T1 A2", cards, "L2: #K1 T1\nL1: A2")) == {"L1": 1, "T1": 3}
    assert strengths(turn_of("L1 A1, T1 3 A2", cards, "L1: #K2 T1, A2")) == {"L1": 1, "T1": 0}
    assert strengths(turn_of("L1 A1, L2 bluff A2, T1 A2", cards, "L1: #K1 L2")) == {"L2": 0, "T1": 1}


@pytest.mark.parametrize(
    ("effect", "fort"),
    [("fort +3 sector all", 5), ("fort -9", 0), ("D1 breach zone enemy", 0), ("D1 breach zone own", 2)],
)
def test_x5_a_fort_changes_in_battle_only(effect, fort):
    orders = "L1: #K1, A2" if "zone" in effect else "L1: #K1 A2, A2"
    turn = turn_of("L1 A1", {"K1": effect}, orders, counties=FORT_WITH_ENTERPRISES)
    assert strengths(turn)[None] == fort
    assert turn.state.counties["A2"].fort == 2


def test_x5_a_change_of_actions_holds_from_the_next_phase():
    game = game_with_cards("L1 A1, L2 A1, T1 B1", {"K1": "actions +1 unit", "K2": "D2 actions -1 unit"})
    assert unit_places(play(game, "L1: #K1 L2\nL2: A2, A3, A4"))["L2"] == "A4"
    assert unit_places(play(game, "L1: #K2 T1\nT1: B2, B3"))["T1"] == "B2"


def test_hiding_and_revealing():
    turn = turn_of("L1 A1, T1 hidden A2, T2 hidden A3, L2 hidden A2", {"K1": "D1 reveal zone\nhide self"}, "L1: #K1")
    assert [code for code, unit in turn.state.units.items() if unit.hidden] == ["L1", "T2", "L2"]


def test_a_report_on_a_zone_tells_units_and_enterprises():
    text = report_text(
        turn_of("L1 A1, T1 3 B1, T2 2 A3", {"K1": "D1 report zone"}, "L1: #K1", counties=FORT_WITH_ENTERPRISES), "red"
    )
    assert "Scouted T1: army, strength 3" in text
    assert "Mill, Mine" in text
    assert "Scouted T2" not in text


def test_x6_moving_units():
    cards = {"K1": "D3 move sector", "K2": "D3 move unit"}
    game = game_with_cards("L1 A1, L2 hidden A2, X1 fleet S1, L3 X1, L4 A1, T1 A3", cards)
    turn = play(game, "L1: #K1 A2 A4\nL4: #K2 X1 S2")
    assert unit_places(turn)["L2"] == "A4"
    assert turn.state.units["L2"].hidden is False
    assert unit_places(turn)["L3"] == "S2"
    for orders in ("L1: #K1 A2 A4\nL4: #K2 L2 B1", "L4: #K2 L2 S1", "L4: #K2 L3 S2", "L4: #K2 X1 A1"):
        assert unit_places(play(game, orders)) == unit_places(play(game))


def test_x6_a_unit_that_is_moved_away_does_not_pillage():
    turn = turn_of("L1 A1, T1 A2", {"K1": "move unit"}, "L1: #K1 T1 B1\nT1: pillage")
    assert steps_of(turn, steps.PillageBegun) == []
    assert steps_of(turn, steps.Skipped)[0].cause == "displaced"


def test_x7_an_item_is_taken_carried_and_dropped():
    game = game_with_cards("L1 A1, T1 3 A3", {"K1": "carry item"}, items={"P1": {"name": "Relic", "at": "B1"}})
    first = play(game, "L1: #K1 Relic, A2")
    item = master_view(first.after).items["P1"]
    assert item.bearer == "L1"
    assert item.at == "A2"
    second = play(first.after, "L1: A3")
    assert second.state.items["P1"].bearer is None
    assert second.state.items["P1"].at == "A3"
    assert "the item P1 (Relic) is left in A3" in report_text(second, "red")


def test_x7_who_may_take_an_item_and_who_sees_it():
    items = {
        "P1": {"name": "Relic", "bearer": "T1"},
        "P2": {"name": "Cup", "bearer": "T2"},
        "P3": {"name": "Orb", "at": "A2"},
    }
    cards = {"K1": "D1 carry zone own", "K2": "D1 carry zone enemy", "M1": "carry item"}
    game = game_with_cards("L1 A1, T1 A2, T2 hidden A2", cards, items=items)
    for orders, bearers in (("L1: #K1", "T1 T2 L1"), ("L1: #K2", "L1 T2 L1"), ("L1: #K1\nT1: #M1 P3", "T1 T2 None")):
        assert " ".join(str(item.bearer) for item in play(game, orders).state.items.values()) == bearers
    assert list(faction_view(game, "red").items) == ["P1", "P3"]


def test_x8_idling_a_sector_does_not_tell_what_stood_there():
    turn = turn_of("L1 A1", {"K1": "idle sector, 2 turns"}, "L1: #K1 A2", counties=FORT_WITH_ENTERPRISES)
    assert [enterprise.idle_until for enterprise in turn.state.counties["A2"].enterprises] == [3, 3]
    assert "Mill" not in report_text(turn, "red")
    turn = turn_of("L1 A1", {"K1": "D2 idle enterprise"}, "L1: #K1 A2 mine", counties=FORT_WITH_ENTERPRISES)
    assert [enterprise.idle_until for enterprise in turn.state.counties["A2"].enterprises] == [0, 2]


def test_x9_the_master_is_asked_and_the_player_reads_the_answer():
    game = game_with_cards("L1 A1", {"K1": 'ask "Where is the gold?"'})
    (question,) = play(game, "L1: #K1").questions
    assert isinstance(question, AskMaster)
    turn = play(game, "L1: #K1", [Reply(Box("L1", 1), Play("K1"), "Under the oak", reason="a lie")])
    assert turn.questions == ()
    assert "Under the oak" in report_text(turn, "red")
    assert "a lie" not in report_text(turn, "red")


def test_why_leads_from_a_death_to_the_card_that_caused_it():
    turn = turn_of("L1 2 A1, L2 B2, T1 3 A2", {"K1": "strength -2 sector"}, "L2: #K1 A2\nL1: A2")
    chain = TurnExplainer(master_view(turn.before), master_view(turn.after), turn.cards, turn.steps).explain_unit("T1")
    assert [link.rule for link in chain if "#K1" in link.text] == ["abilities.X4"]
    assert any("T1 (3 −2 abilities = 1)" in link.text for link in chain)


def test_revealing_a_passenger_tells_nothing_of_its_fleet():
    for fleet in ("D1", "D2"):
        turn = turn_of(f"L1 A1, D1 fleet S1, D2 fleet S4, T2 {fleet}", {"K1": "reveal unit"}, "L1: #K1 T2")
        assert len(steps_of(turn, steps.FoundNothing)) == 1


def test_a_report_on_a_county_that_it_does_not_touch_finds_nothing():
    turn = turn_of(
        "L1 A1", {"K1": "report sector enemy"}, "L1: #K1 A2", counties=FORT_WITH_ENTERPRISES, peace=[["red", "blue"]]
    )
    assert turn.state.estates["red"].findings == ()
    assert len(steps_of(turn, steps.FoundNothing)) == 1


def test_x1_a_price_does_not_change_whom_a_card_hides():
    for price in ("", "[1]"):
        cards = {"K1": f"{price} D1 hide zone", "M1": "D2 move unit enemy"}
        turn = turn_of("L1 A2, L2 A1, L3 A4, T1 B3", cards, "L1: #K1\nT1: #M1 L1 A3")
        assert [code for code, unit in turn.state.units.items() if unit.hidden] == ["L1", "L2"]


def test_x4_a_hindrance_laid_late_holds_in_the_next_turn_and_hiding_stays_with_its_units():
    first = turn_of("L1 A1, T1 A2", {"K1": "[side after] actions -1 unit"}, "L1: wait, wait, #K1 T1")
    assert unit_places(play(first.after, "T1: A3, A4"))["T1"] == "A3"
    first = turn_of("L1 A1, L2 A1, L3 A3", {"K1": "D0 hide zone 2 turns"}, "L1: #K1\nL2: wait, B1\nL3: A2, A1")
    assert [code for code, unit in play(first.after).state.units.items() if unit.hidden] == ["L1", "L2"]


@pytest.mark.parametrize(("passenger", "amount", "total"), [("engine", "+2", 3), ("1", "-3", 3), ("1", "+2", 6)])
def test_x5_a_passenger_changes_only_its_own_strength(passenger, amount, total):
    turn = turn_of(
        f"X1 fleet 3 S1, L1 {passenger} X1, D1 fleet S1", {"K1": f"strength {amount} unit own"}, "X1: #K1 L1"
    )
    assert strengths(turn)["X1"] == total


def test_x6_moved_scouts_look_and_a_late_comer_captures_nothing():
    turn = turn_of("L1 scouts A1, T1 hidden scouts A2, L2 3 A2", {"K1": "move self"}, "L1: #K1 A2")
    assert "T1" not in turn.state.units
    turn = turn_of(
        "L1 A2, L2 A1, T1 3 A2", {"K1": owned("[when dies] D1 move zone own", "L1")}, "", counties=FORT_WITH_ENTERPRISES
    )
    assert unit_places(turn)["L2"] == "A2"
    assert turn.state.counties["A2"].holder == "blue"


def test_x7_two_owners_cannot_both_draw_an_item_and_a_target_is_no_recipient():
    items = {"P1": {"name": "Relic", "at": "A2"}}
    turn = turn_of("L1 A1, L2 A3", {"K1": owned("[when turn] D1 carry zone", "L1", "L2")}, "", items=items)
    assert turn.state.items["P1"].bearer is None
    turn = turn_of("L1 A1, T1 B1", {"K1": "strength -1 unit\ncarry item"}, "L1: #K1 P1 T1", items=items)
    assert turn.state.items["P1"].bearer == "L1"
