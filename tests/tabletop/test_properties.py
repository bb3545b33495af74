import math
from itertools import product
from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from shapely import affinity

from tests.tabletop.common import random_move, random_table, turned
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.chains import Chains
from voevoda.tabletop.rules.deployment import draw_up_hosts, placement_breach
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.referee import Referee, judge
from voevoda.tabletop.rules.search import charges_in_reach, places_in_reach, shortest_charge
from voevoda.tabletop.rules.table import Formation, Move, Table

dice = st.integers(0, 2**32).map(Random)
few = settings(max_examples=max(20, settings().max_examples // 5))


def in_the_open(table, angle=0, shift=(0, 0)):
    """Turn and shift a table's units. Its edge does not turn with them, so it is put out of reach."""
    return turned(replace(table, size=(900, 900)), angle, (450 + shift[0], 450 + shift[1]))


def gist_of(breach):
    return (breach.rule, breach.cause, breach.marker) if breach else None


@given(dice)
def test_turning_or_shifting_the_table_changes_no_verdict(dice):
    table = random_table(dice, 6, (36, 30))
    move = random_move(dice, dice.choice([None, "u1"]))
    angle = dice.choice([90, 45, dice.uniform(0, 360)])
    shift = (dice.uniform(-99, 99), dice.uniform(-99, 99))
    plain = judge(in_the_open(table), move)
    moved = judge(in_the_open(table, angle, shift), move)
    assert gist_of(moved.breach) == gist_of(plain.breach)
    ended = replace(table.units["u0"], at=(plain.at[0] - 450, plain.at[1] - 450), facing=plain.facing)
    expected = in_the_open(Table(units={"u0": ended}), angle, shift).units["u0"]
    assert moved.at == pytest.approx(expected.at, abs=1e-6)
    assert math.cos(math.radians(moved.facing - expected.facing)) == pytest.approx(1)


def outline_of(unit):
    """Build a unit's outline base by base, by other means than the referee's."""
    bases = []
    for number in range(len(unit.speeds)):
        rank, file = divmod(number, unit.width)
        left = 4 * file - 2 * min(unit.width, len(unit.speeds) - rank * unit.width)
        bases.append(shapely.box(left, -2 * rank - 2, left + 4, -2 * rank))
    return affinity.translate(affinity.rotate(shapely.union_all(bases), -unit.facing, (0, 0)), *unit.at)


@given(dice)
def test_a_legal_march_ends_clear_of_everyone(dice):
    table = random_table(dice, 5)
    for _ in range(6):
        move = random_move(dice)
        verdict = judge(table, move)
        if not move.turns or verdict.breach:
            continue
        ended = outline_of(replace(table.units["u0"], at=verdict.at, facing=verdict.facing))
        assert shapely.box(0, 0, *table.size).buffer(0.01).contains(ended)
        for key, other in table.units.items():
            if key != "u0":
                assert ended.distance(outline_of(other)) > (2 if other.side == "red" else 4)


@given(dice)
def test_taking_back_restores_the_position_exactly(dice):
    done = [acts.Laid(random_table(dice, 5))]
    positions = [acts.TableHistory(done).table]
    for _ in range(6):
        table = positions[-1]
        key = dice.choice(list(table.units))
        move = replace(random_move(dice), unit=key)
        verdict = judge(table, move)
        choices = [acts.MoraleSet(key, demoralised=True), acts.Marched(move, verdict.at, verdict.facing)]
        if len(table.units) > 1:
            choices.append(acts.BaseLost(key))
        done.append(dice.choice(choices))
        positions.append(acts.TableHistory(done).table)
    for position in reversed(positions[:-1]):
        done.append(acts.TakenBack())
        assert acts.TableHistory(done).table == position


@few
@given(dice)
def test_every_charge_that_the_search_offers_is_accepted_and_ends_in_contact(dice):
    table = random_table(dice, 6, (40, 36))
    for move in charges_in_reach(table, "u0", target=None):
        verdict = judge(table, move)
        assert verdict.breach is None
        ended = outline_of(replace(table.units["u0"], at=verdict.at, facing=verdict.facing))
        target = outline_of(table.units[move.charge])
        assert ended.distance(target) < 0.01
        assert not ended.buffer(-0.01).intersects(target)


@few
@given(dice)
def test_the_search_finds_whatever_trying_every_chain_finds(dice):
    ground = Ground(random_table(dice, 6, (34, 28), 3), "u0", "u1")
    chains = Chains.empty(ground)
    fewest = None
    for length in (1, 2, 3):
        chains = chains.extended(ground)
        chains = chains.selected(ground.may_lie(chains.ends))
        touches, slid = ground.find_contact(chains.fronts(ground), straight_length=4)
        if not fewest and ground.may_stand(slid.selected(touches)).any():
            fewest = length
    charge = shortest_charge(ground, "u0", 3)
    markers = len(charge.turns) if charge else None
    assert markers in (fewest, 0)


def test_the_search_agrees_with_the_referee_on_every_chain_of_one_marker():
    answers = []
    for seed in range(25):
        table = random_table(Random(seed), 4, (24, 20), 1)
        referee = Referee(table, "u0", "u1")
        ways = product(range(-90, 91, 15), ("front", "back", "left", "right"), ("left", "right"))
        moves = (Move("u0", (turn,), side, scout, "u1") for turn, side, scout in ways)
        can_charge = any(referee.judge(move, shortest=False).breach is None for move in moves)
        charge = shortest_charge(referee.ground, "u0", 1)
        assert can_charge == bool(charge) or not charge.turns
        answers.append(can_charge)
    assert set(answers) == {True, False}


def test_the_places_in_reach_are_legal_and_include_the_furthest():
    table = random_table(Random(3), 2, (200, 200), 4)
    mover = table.units["u0"]
    ground = Ground(table, "u0")
    fronts = places_in_reach(ground, "u0")
    assert ground.may_stand(fronts).all()
    straight = judge(table, Move("u0", (0, 0, 0, 0))).at
    assert min(math.dist(straight, point) for point in fronts.points) < 1
    assert max(math.dist(mover.at, point) for point in fronts.points) < 26


@few
@given(dice)
def test_any_hosts_are_drawn_up_with_room(dice):
    hosts = {
        side: {
            f"{side}{n}": Formation(side, dice.randint(1, 4), (4,) * dice.randint(1, 12), (0, 0))
            for n in range(dice.randint(1, 14))
        }
        for side in "abcd"[: dice.randint(2, 4)]
    }
    table = draw_up_hosts(hosts, {})
    assert [key for key in table.units if placement_breach(table, key)] == []
    assert len(table.units) == sum(map(len, hosts.values()))
