import pytest

from tests.war.games import play, steps_of, unit_places
from tests.war.rules.abilities.common import energy, faults, game_with_cards, owned, report_text, strengths, turn_of
from voevoda.base.errors import RefusalError
from voevoda.war.rules.deeds.apply_deed import apply_deed
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.rulings import VoidAction


def test_a1_the_player_picks_a_price_and_the_effect_scales():
    for written, strength, left in (("=4", 5, 7), ("", 2, 10)):
        turn = turn_of("L1 A1, T1 A1", {"K1": "[1-10] strength +1x"}, f"L1: #K1{written}")
        assert strengths(turn)["L1"] == strength
        assert energy(turn) == left
    assert faults(turn_of("L1 A1", {"K1": "[2-3] hide"}, "L1: #K1=4")) == [("L1", 1, "wrong-price")]


def test_a1_energy_grows_by_one_up_to_ten_and_is_in_the_packet():
    assert [energy(turn_of("L1 A1", {}, "", start)) for start in (0, 9, 10)] == [1, 10, 10]
    text = report_text(turn_of("L1 A1", {"K1": "[3] hide"}, "L1: #K1", 5), "red")
    assert "Energy: 3 of 10" in text
    assert text.index("ENERGY LEDGER") < text.index("amount: -3") < text.index("amount: +1")


def test_a1_it_is_paid_phase_by_phase_in_code_order_and_too_little_costs_nothing():
    cards = {"K1": "[2] strength +1", "K2": "[2] hide", "K3": "[2] strength +1", "K4": "[1] strength +1"}
    turn = turn_of("L1 A1, L2 A1, L10 A1, L11 A1", cards, "L1: wait, #K1\nL2: #K2\nL10: #K3\nL11: #K4", 3)
    assert faults(turn) == [("L10", 1, "no-energy"), ("L1", 2, "no-energy")]
    assert [serial for serial, card in turn.state.cards.items() if card.spent] == ["K2", "K4"]
    assert energy(turn) == 1


def test_a2_an_ability_takes_an_action_unless_it_is_a_side_one():
    assert unit_places(turn_of("L1 A1", {"K1": "strength +1"}, "L1: #K1, A2, A3"))["L1"] == "A2"
    assert unit_places(turn_of("L1 A1", {"K1": "[side] strength +1"}, "L1: #K1, A2, A3"))["L1"] == "A3"


@pytest.mark.parametrize(
    ("tag", "card", "where"),
    [
        ("side", "#K1, A2, A3", "A1"),
        ("side", "A2, #K1, A3", "A2"),
        ("side", "A2, A3, A4, #K1", "A3"),
        ("side before", "A2, A3, #K1", "A1"),
        ("side after", "#K1, A2, A3", "A3"),
    ],
)
def test_a2_a_side_action_comes_where_it_is_written_unless_the_card_fixes_it(tag, card, where):
    turn = turn_of("L1 A1", {"K1": f"[{tag}] report sector"}, f"L1: {card}")
    assert steps_of(turn, steps.Scouted)[0].finding.sector == where


RALLY = {"K1": "[1][side][multi] strength +1, 2 units", "K2": "[side] actions +1"}
HOST = "L1 A1, L2 A1, L3 A1, L4 A1, T1 A1"


def test_a3_each_repeat_is_paid_for_and_needs_fresh_subjects():
    turn = turn_of(HOST, RALLY, "L1: #K1 L1 L2, #K1 L3 L4", 5)
    assert strengths(turn) == {"L1": 2, "L2": 2, "L3": 2, "L4": 2, "T1": 1}
    assert energy(turn) == 4
    turn = turn_of(HOST, RALLY, "L1: #K1 L1 L2, #K1 L2 L3", 5)
    assert faults(turn) == [("L1", 2, "stale-subject")]
    assert strengths(turn)["L3"] == 1
    assert energy(turn) == 5


def test_a3_nothing_comes_between_repeats():
    assert faults(turn_of(HOST, RALLY, "L1: #K1 L1, wait, #K1 L2")) == [("L1", 3, "interrupted")]
    assert faults(turn_of(HOST, RALLY, "L1: #K1 L1, #K2, #K1 L2")) == [
        ("L1", 2, "second-card"),
        ("L1", 3, "second-card"),
    ]
    assert len(faults(turn_of(HOST, {"K1": "strength +1 unit"}, "L1: #K1 L1, #K1 L2"))) == 2


def test_a3_a_zone_repeated_touches_no_unit_twice():
    turn = turn_of("L1 A1, L2 A2, T1 A2", {"K1": "[multi] K1 strength +1 zone"}, "L1: #K1\nL2: #K1")
    assert faults(turn) == []
    assert strengths(turn)["L2"] == 2


def test_a3_a_relic_cannot_be_relayed_but_two_can_each_be_moved():
    items = {"P1": {"name": "Relic", "bearer": "L1"}, "P2": {"name": "Cup", "bearer": "L2"}}
    game = game_with_cards("L1 A1, L2 A2, L3 A3", {"K1": "[multi] carry item"}, items=items)
    for second, bearers in (("P1", ["L2", "L2"]), ("P2", ["L2", "L3"])):
        turn = play(game, f"L1: #K1 P1 L2\nL2: wait, #K1 {second} L3")
        assert [item.bearer for item in turn.state.items.values()] == bearers


@pytest.mark.parametrize(
    ("condition", "fires", "does_not"),
    [
        ("moves", "L1: A1", "T1: A4"),
        ("returns", "L1: A1, A2", "L1: A1, B1"),
        ("stopped", "L1: A3", "L1: A1"),
        ("stopped", "L1: A3\nT1: A2", "T1: A4"),
        ("fights", "T1: A2", ""),
        ("dies", "T1: A2", "T2: A2"),
        ("captures", "L1: A1", "T1: A2"),
        ("enters", "T2: B2", "T1: A2"),
    ],
)
def test_a4_each_condition(condition, fires, does_not):
    sector_of_t2 = {"enters": "B1", "dies": "A1"}.get(condition, "B4")
    units = f"L1 2 A2, T1 3 A3, T2 {sector_of_t2}"
    game = game_with_cards(units, {"K1": owned(f'[when {condition}] D1 ask "?"', "L1")})
    assert [step.condition for step in steps_of(play(game, fires), steps.Fired)] == [condition]
    assert steps_of(play(game, does_not), steps.Fired) == []


def test_a4_it_fires_once_a_turn_for_each_owner_and_remembers_the_last_turns_way():
    game = game_with_cards(
        "L1 A1, L2 A1",
        {"K1": owned("[1][when moves] strength +1", "L1", "L2"), "K2": owned("[when returns] hide", "L1")},
        5,
    )
    first = play(game, "L1: A2, A3\nL2: A2, A3")
    assert [step.box.head for step in steps_of(first, steps.Fired)] == ["L1", "L2"]
    assert energy(first) == 4
    assert play(first.after, "L1: A2").state.units["L1"].hidden
    assert len(steps_of(play(game_with_cards("L1 A1", {"K1": owned("[when turn] hide", "L1")})), steps.Fired)) == 1


def test_a4_fights_comes_in_time_for_the_battle_and_the_master_can_void_it():
    game = game_with_cards("L1 A1, T1 2 A1", {"K1": owned("[when fights] strength +2", "L1")})
    assert list(play(game).state.units) == ["L1"]
    assert list(play(game, "", [VoidAction(Box("L1", 0), Play("K1"), reason="no")]).state.units) == ["T1"]
    assert faults(play(game, "L1: #K1")) == [("L1", 1, "automatic")]


def test_a5_a_passive_needs_no_playing_and_its_zone_goes_with_its_owner():
    game = game_with_cards("L1 A1, L2 A4, T1 A4", {"K1": owned("[passive] D1 strength +1 zone", "L1")}, 0)
    assert [strengths(play(game, orders))["L2"] for orders in ("L1: A2", "L1: A2, A3")] == [1, 2]
    priced = {"K1": owned("[2][passive] strength +1", "L1")}
    assert [strengths(turn_of("L1 A1, T1 A1", priced, "", start))["L1"] for start in (1, 2)] == [1, 2]


BONUSES = '[3] D0 strength -1 unit\nbonus "Far": D2\nbonus "Big": size +1, turns +1\nbonus "Easy": price -2, [side]'


def test_g1_bonuses_at_the_start_and_as_a_reward():
    game = game_with_cards("L1 A1, L2 A3, T1 3 A3", {"K1": (BONUSES, {"bonuses": ["far"]})}, 5)
    turn = play(game, "L1: #K1 T1, B1, B2")
    assert strengths(turn)["T1"] == 2
    assert energy(turn) == 3
    assert unit_places(turn)["L1"] == "B1"
    assert turn.state.spells == ()
    turn = play(
        apply_deed(game, deeds.GiveAbility("K1", "red", "cK1", bonuses=("Far", "Big", "Easy"))), "L1: #K1 T1, B1, B2"
    )
    assert strengths(turn)["T1"] == 1
    assert energy(turn) == 5
    assert unit_places(turn)["L1"] == "B2"
    assert turn.state.spells[0].until == 2
    with pytest.raises(RefusalError, match="no bonus “Huge”"):
        apply_deed(game, deeds.GiveAbility("K1", "red", "cK1", bonuses=("Huge",)))


def test_g2_an_owned_card_is_not_spent_and_lasts_while_an_owner_lives():
    game = game_with_cards("L1 A1, L2 B1, L3 B1, T1 3 A2", {"K1": owned("strength -1, unit, 3 turns", "L1", "L2")})
    assert faults(play(game, "L3: #K1 T1\n")) == [("L3", 1, "not-owner")]
    first = play(game, "L1: #K1 T1\nT1: A1")
    assert "L1" not in first.state.units
    assert first.state.cards["K1"].spent is False
    second = play(first.after, "L2: A1")
    assert second.state.cards["K1"].spent is True
    assert len(second.state.spells) == 1
    assert "#K1 (Card K1) is lost with its last owner" in report_text(second, "red")


def test_g2_a_card_may_outlive_its_owners():
    for outlives in (True, False):
        game = apply_deed(
            game_with_cards("L1 A1, L2 B1", {"K1": owned("hide", "L1", outlives=outlives)}), deeds.RemoveUnit("L1")
        )
        assert play(game, "L2: #K1").state.units["L2"].hidden == outlives


def test_g1_a_cheaper_card_that_scales_keeps_its_range():
    card = '[1-3] strength +1x\nbonus "Cheap": price -1', {"bonuses": ["Cheap"]}
    turn = turn_of("L1 A1, T1 A1", {"K1": card}, "L1: #K1=3", 2)
    assert strengths(turn)["L1"] == 4
    assert energy(turn) == 1


def test_a3_repeats_do_not_pile_up_on_a_fort_or_on_the_unit_itself():
    counties = {"A2": {"holder": "red", "fort": 1}}
    turn = turn_of("L1 A1, L2 A3, T1 A2", {"K1": "[multi] D1 fort +1 zone"}, "L1: #K1\nL2: #K1", counties=counties)
    assert strengths(turn)[None] == 2
    turn = turn_of("L1 A1, T1 A1", {"K1": "[multi] defence +1\nreport sector"}, "L1: #K1 A2, #K1 B1")
    assert strengths(turn)["L1"] == 2
