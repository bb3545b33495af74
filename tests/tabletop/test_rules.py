"""The examples of the rules, and each limit from both sides."""

import pytest
from msgspec.structs import replace

from tests.tabletop.common import table_of, turned, unit
from voevoda.tabletop.rules.acts import Marched, MeleeEnded, table_after
from voevoda.tabletop.rules.referee import judge
from voevoda.tabletop.rules.table import Base, Formation, Move
from voevoda.tabletop.text.sentences import describe_breach

ANGLES = (0, 90, 180, 1e-3, 15, 33.3, 45, 117.7, 271)
SPEARS = unit("red", (30, 10), files=3, ranks=2)
LONE = unit("red", (30, 10))


def broken_rule(table, move):
    breach = judge(table, move).breach
    return breach.rule if breach else None


def rule_of(table, *turns, **more):
    """Return the rule that a move of `u` breaks, or None. It must be the same however the table is turned."""
    table = replace(table, size=(600, 600))
    move = Move("u", turns, **more)
    (rule,) = {broken_rule(turned(table, angle, (300, 300)), move) for angle in ANGLES}
    return rule


def end_of(mover, *turns, **more):
    verdict = judge(table_of(u=mover), Move("u", turns, **more))
    assert verdict.breach is None
    return pytest.approx((*verdict.at, verdict.facing))


def beside(side, gap, edge=31, y=20, **more):
    """Return a unit of one base, so far to the right of the line x = edge."""
    return unit(side, (edge + gap + 2, y), **more)


def test_three_markers_advance_the_front_by_12_cm():
    assert end_of(SPEARS, 0, 0, 0) == (30, 22, 0)


def test_t1_the_base_is_the_measure():
    table = replace(table_of(u=LONE), base=Base(6, 3))
    assert judge(table, Move("u", (0, 0))).at == pytest.approx((30, 22))


def test_t2_the_slowest_base_sets_the_speed():
    table = table_of(u=Formation("red", 3, (4, 4, 2), (30, 10)))
    assert rule_of(table, 0, 0) is None
    assert rule_of(table, 0, 0, 0) == "T4"


def test_t3_of_two_scouts_the_player_chooses():
    pair = unit("red", (30, 10), files=2)
    assert end_of(pair, 0, scout="left") == (30, 14, 0)
    assert end_of(pair, 90, scout="left") == (33, 9, 90)
    assert end_of(pair, 90, scout="right") == (37, 13, 90)


@pytest.mark.parametrize(
    ("side", "end"), [("front", (30, 14, 0)), ("right", (36, 9, 90)), ("back", (30, 4, 180)), ("left", (24, 9, 270))]
)
def test_t4_a_chain_starts_from_any_side_of_the_placeholder(side, end):
    assert end_of(SPEARS if side != "back" else LONE, 0, side=side) == end


def test_t4_a_marker_is_hinged_on_the_corner_inside_its_turn():
    assert end_of(LONE, 90) == (35, 11, 90)
    assert end_of(LONE, 0, -90, -90) == (24, 10, 180)
    assert end_of(LONE, 30) == (31 - 3**0.5 / 2 + 2, 10.5 + 2 * 3**0.5, 30)


@pytest.mark.parametrize("way", [1, -1])
def test_t4_a_turn_is_of_90_degrees_at_most(way):
    assert rule_of(table_of(u=LONE), 90 * way) is None
    assert rule_of(table_of(u=LONE), 90.01 * way) == "T4"


def test_t4_with_no_markers_a_unit_stays_wherever_it_is():
    table = table_of(u=LONE, e=beside("blue", 1, 32, 10))
    assert judge(table, Move("u", side="back")) == ((30, 10), 0, None)


@pytest.mark.parametrize(("gap", "rule"), [(4, None), (3.995, None), (3.994, "T5"), (3.99, "T5"), (3.9, "T5")])
def test_t5_a_marker_keeps_1_ud_from_a_steady_enemy(gap, rule):
    assert rule_of(table_of(u=LONE, e=beside("blue", gap)), 0, 0, 0, 0, 0) == rule


def test_t5_is_measured_between_nearest_points_and_told_so():
    corner = table_of(u=LONE, Horse=unit("blue", (31 + 2.34 + 2, 14 + 3.12 + 2)))
    breach = judge(corner, Move("u", (0,))).breach
    assert describe_breach(breach, corner) == "Marker 1: 3.9 cm from Horse; 4.0 needed (rule T5)."


@pytest.mark.parametrize(("gap", "rule"), [(1, None), (0, None), (-0.01, "T5")])
def test_t5_a_marker_may_pass_a_demoralised_enemy_and_not_overlap_it(gap, rule):
    assert rule_of(table_of(u=LONE, e=beside("blue", gap, demoralised=True)), 0, 0, 0, 0, 0) == rule


def test_t8_a_unit_may_not_end_by_a_demoralised_enemy():
    assert rule_of(table_of(u=LONE, e=beside("blue", 1, demoralised=True)), 0, 0, 0) == "T8"


@pytest.mark.parametrize(("gap", "rule"), [(0.1, None), (0.01, None), (0.004, "T6"), (0, "T6"), (-1, "T6")])
def test_t6_a_marker_may_not_touch_a_friend(gap, rule):
    assert rule_of(table_of(u=LONE, f=beside("red", gap)), 0, 0, 0, 0, 0) == rule


@pytest.mark.parametrize(("gap", "rule"), [(2, "T8"), (2.004, "T8"), (2.01, None), (2.1, None)])
def test_t8_a_unit_ends_more_than_half_a_ud_from_a_friend(gap, rule):
    assert rule_of(table_of(u=SPEARS, f=beside("red", gap, 36, 22)), 0, 0, 0) == rule


@pytest.mark.parametrize(("gap", "rule"), [(4, "T8"), (4.01, None)])
def test_t8_a_unit_ends_more_than_1_ud_from_an_enemy(gap, rule):
    assert rule_of(table_of(u=SPEARS, e=beside("blue", gap, 36, 22)), 0, 0, 0) == rule


@pytest.mark.parametrize(
    ("size", "rule"), [((36, 22), None), ((36, 21.99), "T5"), ((35.99, 22), "T8"), ((30.99, 22), "T5")]
)
def test_nothing_lies_over_the_tables_edge(size, rule):
    assert broken_rule(table_of(size, u=SPEARS), Move("u", (0, 0, 0))) == rule


@pytest.mark.parametrize(("gap", "rule"), [(2, "T8"), (2.1, None)])
def test_t7_a_short_rear_rank_is_centred(gap, rule):
    seven = Formation("red", 5, (4,) * 7, (30, 10))
    assert rule_of(table_of(u=seven, f=unit("red", (34 + gap + 2, 17.9))), 0, 0, 0) == rule


def facing_them(distance, speed=5, **more):
    return table_of(u=replace(SPEARS, speeds=(speed,) * 6), e=unit("blue", (30, 10 + distance), 180, 3, 2), **more)


def test_t9_a_charge_slides_back_to_first_contact():
    verdict = judge(facing_them(10, 3), Move("u", (0, 0, 0), charge="e"))
    assert verdict.breach is None
    assert verdict.at == pytest.approx((30, 20))


@pytest.mark.parametrize(("distance", "rule"), [(12, None), (12.01, "T9")])
def test_t9_a_charge_must_touch(distance, rule):
    assert rule_of(facing_them(distance), 0, 0, 0, charge="e") == rule


def test_t9_a_detour_is_refused_and_the_shorter_way_is_given():
    move = Move("u", (90, -90, 0, -90, 45), charge="e")
    table = facing_them(10)
    breach = judge(table, move).breach
    assert breach.rule == "T9"
    assert breach.cause == "detour"
    assert len(breach.shorter.turns) < 5
    assert judge(table, breach.shorter).breach is None


def test_t9_a_chain_with_no_turns_is_always_the_shortest():
    assert rule_of(facing_them(10), 0, 0, 0, 0, charge="e") is None


def test_t9_a_way_round_an_obstacle_is_no_detour():
    table = table_of(u=LONE, f=unit("red", (30, 18)), e=unit("blue", (30, 24), 180, 5))
    assert rule_of(table, 0, 0, 0, 0, charge="e") == "T6"
    assert rule_of(table, 30, 0, -30, 0, charge="e") is None


def test_t9_the_unit_slides_back_past_the_last_markers_start_if_need_be():
    table = table_of(u=unit("red", (30, 10), files=5), e=unit("blue", (38, 13), 180, 1, 4))
    assert judge(table, Move("u", (0, 0), charge="e")).at == pytest.approx((30, 13))


def test_t9_only_the_target_may_be_neared():
    assert rule_of(facing_them(10, x=beside("blue", 3.9, y=15)), 0, 0, 0, charge="e") == "T5"


@pytest.mark.parametrize(("gap", "rule"), [(1, None), (0, None), (-0.01, "T8")])
@pytest.mark.parametrize("side", ["red", "blue"])
def test_t8_in_melee_only_overlapping_counts(side, gap, rule):
    assert rule_of(facing_them(10, x=beside(side, gap, 36, 19)), 0, 0, 0, charge="e") == rule


def test_a_unit_in_melee_stays_until_the_master_ends_it():
    move = Move("u", (0, 0, 0), charge="e")
    before = facing_them(10)
    verdict = judge(before, move)
    table = table_after(before, Marched(move, verdict.at, verdict.facing))
    away = Move("u", (0, 0), side="back")
    assert judge(table, away).breach.cause == "in-melee"
    assert judge(table_after(table, MeleeEnded("e")), away).breach.cause == "too-near"


def test_the_first_rule_broken_is_the_one_given():
    table = table_of(u=replace(LONE, speeds=(3,)), f=beside("red", 0, y=13), e=beside("blue", 3, y=23))
    assert rule_of(table, 0, 0, 0, 0) == "T4"
    assert rule_of(table, 0, 0, 0) == "T6"
