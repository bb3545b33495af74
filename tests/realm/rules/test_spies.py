"""Section 12 of the rules. Chances are counted over many spies, with fixed seeds."""

from fractions import Fraction as F  # noqa: N817

from pytest import approx  # noqa: PT013

from tests.realm.board import Board
from voevoda.realm.rules.commands import spies
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.turn.run import Run

TRIES = 3000


def tried(b, act, tries=TRIES):
    """The steps of one matter, under many seeds."""
    game, told = b.game, []
    for seed in range(tries):
        game.world.seed = str(seed)
        act(run := Run(game))
        told += run.steps
    b.steps = told
    return b


def share(some, of=TRIES):
    return approx(len(some) / of, abs=0.025)


def test_r12_1_a_spy_costs_only_treasury_money_and_passes_through_anything(b):
    b["1"].treasury = 215
    b.army((3, 2), "2")
    spy = b.play("SPY C1 AS Fox; SPY C1; MOVE Fox 3E", faults=["treasury"]).one(steps.Raised).code
    assert (b[spy].at, b.rules.level(b[spy].xp), b["1"].treasury, b["C1"].people) == ((5, 2), 3, 5, 1000)
    assert not b.view("2").world.spies
    assert (b.play()[spy], b.one(steps.Lost).cause) == (None, "quit")


def test_r12_2_scout_steal_and_sabotage():
    b = Board(spies={"success": 100})
    b.teach("wheel", state="2")
    scout, *_others = (b.spy((12, 2), mission=one) for one in ("scout", "steal", "sabotage"))
    b.spy((11, 2), mission="steal")
    b.play()
    assert (b.one(steps.Spied, spy=scout).facts.people, b["1"].known, b["B2"]) == (1000, ("crafts", "wheel"), None)
    assert (len(b.all(steps.Spied)), b[scout].xp) == (3, 24)


def test_r12_2_hiding_halves_the_chance_of_being_spotted(b):
    b.spy((6, 8), mission="kill")
    b.spy((7, 8), "2", mission="hide")
    assert share(tried(b, spies.hunt).all(steps.Hunted)) == 0.225


def test_r12_3_spotting(b):
    chances = [formulas.spotting(b.rules, *xp) for xp in ((20, 100), (20, 20), (0, 100), (100, 0))]
    assert chances == [F(n, 100) for n in (15, 45, 5, 95)]
    b.spy((6, 8), mission="kill")
    b.spy((7, 8), "2", xp=100)
    assert share(tried(b, spies.hunt).all(steps.Hunted)) == 0.15


def test_r12_4_success_and_detection(b):
    b.spy((12, 2), xp=40, mission="sabotage")
    won, lost = (tried(b, spies.intrude).all(steps.Spied, success=True), b.all(steps.Spied, success=False))
    assert share(won) == 0.6
    assert share([one for one in won if one.detected], len(won)) == 0.2
    assert share([one for one in lost if one.detected], len(lost)) == 0.6
    assert len(b.all(steps.SpiedOn)) == len(won) + sum(one.detected for one in lost)
    assert len(b.all(steps.SpiedOn, culprit="1")) == len(b.all(steps.Spied, detected=True))


def test_r12_4_each_guard_has_a_try(b):
    b.spy((12, 2), xp=20, mission="scout")
    for _ in range(2):
        b.spy((12, 2), "2", mission="guard")
    assert share(tried(b, spies.intrude).all(steps.Spied, success=True)) == 0.55**3


def test_r12_5_a_third_state_is_blamed(b):
    b.spy((12, 2), xp=100, mission="sabotage")
    unseen = tried(b, spies.intrude).all(steps.Spied, success=True, detected=False)
    assert share(b.all(steps.SpiedOn, culprit="3"), len(unseen)) == 0.25


def test_r12_6_a_kill_and_example_13(b):
    assert formulas.kill_chance(60, 20) == F(3, 4)
    b.spy((9, 2), xp=60, mission="kill")
    target, _in_a_city, _too_far = b.spy((6, 2), "2"), b.spy((12, 2), "2"), b.spy((5, 2), "2")
    hunts, kills = tried(b, spies.hunt).all(steps.Hunted), b.all(steps.Hunted, killed=True)
    assert (share(hunts), share(kills, len(hunts))) == (0.55, 0.75)
    assert {(one.target, one.told) for one in kills} == {(target, ("1", "2"))}
