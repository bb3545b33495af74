"""Sections 13 and 14 of the rules."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from tests.realm.board import Board
from voevoda.realm.rules.combat.battle import BattleLine, Combatant
from voevoda.realm.rules.combat.militia import militia_of
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.model.rulings import OnBattle

RULES = classic_rules()


@pytest.fixture
def board():
    board = Board()
    board.relate("war")
    return board


class Outcome(NamedTuple):
    winner: str
    bouts: list[steps.Bout]
    fighters: tuple[steps.Fighter, ...]


def combatant(defends, strength=100, weapon="spear", tactic="advance", level=1, defence=1, pace=1, morale=100):
    fighter = steps.Fighter("U1", "1", defends, strength, weapon, level, tactic, Fraction(defence))
    return Combatant(fighter, Fraction(pace), morale=Fraction(morale))


attacker = partial(combatant, False)
defender = partial(combatant, True)


def fought(*combatants, seed=0, rules=RULES):
    line = BattleLine(rules, list(combatants), Dice(seed))
    winner = line.fight()
    return Outcome(winner, line.bouts, line.fighters)


def acts(bouts, index):
    """Return what one fighter did, in order."""
    return [bout.act for bout in bouts if bout.fighter == index]


def test_r13_1_the_mover_attacks_from_the_far_end_and_civilians_rejoin(board):
    board.ground("hills", (6, 8))
    army = board.army((5, 8), people=500).force
    civilians = board.army((5, 8), weapon="", into=army).member
    board.army((6, 8), "2", people=10, tactic="defence")
    board.play(f"MOVE {army} E")
    battle = board.one(steps.Battle)
    assert [fighter.defends for fighter in battle.fighters] == [False, True]
    assert battle.terrain == "hills"
    assert [(bout.cell, bout.morale) for bout in battle.bouts if bout.act == "advance"] == [
        (cell, 100) for cell in range(1, 15)
    ]
    assert board[civilians].people == 50
    assert board[civilians].force == army


@pytest.mark.parametrize(
    ("tactic", "morale", "first"),
    [
        *(("advance", morale, act) for morale, act in ((60, "advance"), (59, None), (40, None), (39, "retreat"))),
        *(("attack", morale, act) for morale, act in ((40, "advance"), (39, None), (20, None), (19, "retreat"))),
        ("defence", 100, None),
    ],
)
def test_r13_2_thresholds(tactic, morale, first):
    rules = replace(RULES, battle=replace(RULES.battle, morale_a_level=Fraction(0)))
    bouts = fought(attacker(tactic=tactic, morale=morale), defender(tactic="defence"), rules=rules).bouts
    assert next(iter(acts(bouts, 0)), None) == first


def test_r13_3_pace_range_and_leaving_the_line():
    bouts = fought(attacker(pace=Fraction(5, 4)), defender(tactic="defence")).bouts
    assert [bout.cell for bout in bouts if bout.act == "advance"][:12] == [1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 14]
    bouts = fought(attacker(5, "bow", pace=3), defender(900, tactic="defence")).bouts
    assert {bout.cell for bout in bouts if bout.act == "shoot"} == {11}
    assert any("withdraw" in acts(fought(attacker(5, "bow"), defender(900), seed=seed).bouts, 0) for seed in range(5))
    winner, _bouts, (coward, _defender) = fought(attacker(morale=0), defender())
    assert winner == "defender"
    assert coward.fled
    assert coward.left == 100


def test_r13_4_each_person_shoots_until_the_shots_are_spent():
    bouts = fought(attacker(30, "bow"), defender(9000, tactic="defence")).bouts
    assert [bout.attempts for bout in bouts if bout.act == "shoot"] == [30] * 5
    assert not any(bout.counterhits for bout in bouts if bout.act == "shoot")


def test_r13_5_unused_blows_pass_on():
    _winner, bouts, fighters = fought(attacker(900), *(defender(5, tactic="defence") for _ in range(3)))
    first = [bout for bout in bouts if bout.act == "strike" and bout.fighter == 0]
    assert sorted(bout.target for bout in first) == [1, 2, 3]
    assert [fighter.left for fighter in fighters[1:]] == [0, 0, 0]
    assert all(bout.fighter == 0 for bout in bouts[-3:])


def test_r13_5_and_r13_6_hits_and_counterblows_come_out_as_stated():
    sides = attacker(40_000, "sword", level=6, defence=3), defender(40_000, "bow", "defence", defence=2)
    bouts = fought(*sides).bouts
    for index, act, chance, counter in ((0, "strike", 6 / 16, 1 / 16), (1, "shoot", 2 / 17, 0)):
        blows = [bout for bout in bouts if (bout.fighter, bout.act) == (index, act)]
        attempts = sum(bout.attempts for bout in blows)
        hits = sum(bout.hits for bout in blows)
        counterhits = sum(bout.counterhits for bout in blows)
        assert hits / attempts == pytest.approx(chance, abs=0.008)
        assert counterhits / (attempts - hits) == pytest.approx(counter, abs=0.008)


def test_r13_6_defence_counts_armour_level_terrain_and_walls(board):
    board.ground("hills", (12, 2))
    board.building("C2", "wall")
    army = board.army((11, 2), armour="mail", xp=20).force
    board.army((12, 2), "2", armour="mail", xp=10)
    board.play(f"MOVE {army} E")
    fighters = board.one(steps.Battle).fighters
    assert [fighter.defence for fighter in fighters] == [2 * Fraction("1.2"), 2 * Fraction("1.1") * Fraction("1.5") * 2]


def test_r13_7_morale_falls_with_losses_and_recovers_by_level():
    bouts = fought(attacker(level=3, morale=70), defender(tactic="defence")).bouts
    assert [bout.morale for bout in bouts[:11]] == [*range(73, 101, 3), 100]
    bouts = fought(attacker(200), defender(200, tactic="defence")).bouts
    first = next(bout for bout in bouts if bout.act == "strike")
    assert 100 > first.morale == int(100 - first.counterhits / 2)


def test_r13_8_winners_enter_the_beaten_withdraw_and_civilians_perish(board):
    army = board.army((5, 8), people=300).force
    beaten = board.army((6, 8), "2", people=200).force
    board.army((6, 8), "2", people=5)
    hunter = board.army((5, 12)).force
    prey = board.army((6, 12), "2", weapon="").member
    board.play(f"MOVE {army} 3E; MOVE {hunter} E", f"MOVE {beaten} S AT 20")
    battle = board.one(steps.Battle, force=army)
    assert len(battle.fighters) == 3
    assert battle.winner == "attacker"
    assert board[army].at == (6, 8)
    assert board[army].route == ()
    assert board[prey] is None
    assert board.one(steps.Withdrew, code=beaten).to in set(board.game.planet.neighbours((6, 8))) - {(5, 8)}


def test_r13_8_with_nowhere_to_go_they_perish_and_two_who_defend_draw(board):
    board.ground("sea", *(cell for cell in board.game.planet.neighbours((6, 8)) if cell != (5, 8)))
    army = board.army((5, 8), people=300).force
    beaten = board.army((6, 8), "2", people=200).force
    shy = board.army((5, 12), tactic="defence").force
    board.army((6, 12), "2", tactic="defence")
    board.play(f"MOVE {army} E; MOVE {shy} E")
    assert board.one(steps.Battle, force=army).fighters[1].fled
    assert board[beaten] is None
    assert board.one(steps.Battle, force=shy).winner == "nobody"
    assert board[shy].at == (5, 12)


def test_r13_9_at_sea(board):
    fleet = board.fleet((22, 8), weapons=12).force
    foe, warship = board.fleet((23, 8), "2", weapons=1)
    transport = board.fleet((23, 8), "2", into=foe).member
    cargo = board.army((23, 8), "2", into=foe, aboard=transport).member
    board.play(f"MOVE {fleet} E")
    battle = board.one(steps.Battle)
    assert [fighter.strength for fighter in battle.fighters] == [30, 30]
    assert battle.winner == "attacker"
    assert "strike" not in acts(battle.bouts, 0)
    assert max(bout.attempts for bout in battle.bouts) == 12
    assert board[transport] is None
    assert board[cargo] is None
    assert board[warship] is None or board[warship].hits < 30


def test_r13_9_a_ship_with_no_shots_retreats():
    ships = [
        Combatant(
            steps.Fighter("S", "1", side, 900, "ballista", 1, "attack", Fraction(1), hull="galley"), Fraction(2), 1
        )
        for side in (False, True)
    ]
    _winner, bouts, fighters = fought(*ships)
    runner = next(index for index, fighter in enumerate(fighters) if fighter.fled)
    assert acts(bouts, runner).count("shoot") == 20
    assert acts(bouts, runner)[-1] == "retreat"


def test_r14_1_walls_add_up(board):
    for kind in ("wall", "wall", "castle"):
        board.building("C2", kind)
    board.building("C2", "wall", to_build=Fraction(1))
    board.play(f"MOVE {board.army((11, 2)).force} E")
    assert board.one(steps.Battle, city="C2").walls == 4.5


def test_r14_2_militia_and_example_14(board):
    board["C2"].people = 1200
    board.stock("C2", spear=900)
    assert [band.people for band in militia_of(board["C2"], RULES)] == [50] * 6
    board.stock("C2", spear=54, sword=57, mail=20)
    bands = [(band.people, band.weapon, band.armour) for band in militia_of(board["C2"], RULES)]
    assert bands == [(50, "sword", {"mail": 20}), (7, "sword", {}), (50, "spear", {})]
    board.play(f"MOVE {board.army((11, 2), people=60).force} E")
    battle = board.one(steps.Battle)
    left = [fighter.left for fighter in battle.fighters[1:]]
    assert battle.winner == "defender"
    assert board["C2"].people == 1200 - 107 + sum(left)
    assert board["C2"].goods["sword"] == sum(left[:2])
    assert sum(left) < 107
    board.building("C2", "farm", board["C2"].people - 30)
    assert sum(band.people for band in militia_of(board["C2"], RULES)) == 30


def test_r14_3_capture_brings_technologies_and_needs_arms(board):
    board.building("C2", "temple")
    unarmed = board.army((11, 2), weapon="").force
    army = board.army((13, 2)).force
    board.play(f"MOVE {unarmed} E")
    assert board["C2"].owner == "2"
    board.play(f"MOVE {army} W")
    assert board["C2"].owner == "1"
    assert board["1"].known == ("crafts", "worship")


@pytest.mark.parametrize("is_expelled", [False, True])
def test_r14_3_destroy_waits_and_lapses(board, is_expelled):
    army = board.army((11, 2), order="destroy").force
    relief = board.army((14, 2), "2", people=600).force
    board.play(f"MOVE {army} E", f"MOVE {relief} 2W" if is_expelled else "")
    assert (board["C2"] and board["C2"].owner) == ("2" if is_expelled else None)


def test_r14_4_losses_come_one_after_another(board):
    for _ in range(6):
        for kind in ("farm", "market"):
            board.building("C2", kind)
    board["C2"].goods = {"food": 8000, "coins": 400, "wood": 80}
    board["2"].treasury = 500
    board.play(f"MOVE {board.army((11, 2), order='pillage').force} E")
    losses = [(step.people, len(step.buildings), step.goods) for step in board.all(steps.Sacked)]
    assert losses == [
        (100, 1, {"food": 2000, "coins": 100, "wood": 20}),
        (90, 2, {"food": 3000, "coins": 300, "wood": 30}),
    ]
    assert board["C2"].morale == 60
    assert board["1"].treasury == 300
    assert board["2"].treasury == 0
    assert board["B2"] is None


def test_a_ruling_decides_a_battle_while_the_same_fighters_meet(board):
    army, unit = board.army((11, 2), people=10)
    guard = board.army((12, 2), "2", people=400).member
    ruling = OnBattle(army, (12, 2), (unit, guard), "attacker", (7, 0))
    start = board.world
    board.play(f"MOVE {army} E", rulings=[ruling])
    assert board["C2"].owner == "1"
    assert board[unit].people == 7
    assert board[guard] is None
    board.world = start
    board.army((12, 2), "2")
    board.play(f"MOVE {army} E", rulings=[ruling])
    assert board["C2"].owner == "2"
    assert board.all(steps.Ruled) == []
