"""Sections 13 and 14 of the rules."""

from fractions import Fraction as F  # noqa: N817

import pytest
from msgspec.structs import replace

from tests.realm.board import Board
from voevoda.realm.rules.combat.battle import Combatant, Line
from voevoda.realm.rules.combat.militia import militia_of
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.rulings import OnBattle

RULES = default_rules()


@pytest.fixture
def b():
    (board := Board()).relate("war")
    return board


def fighter(defends, strength=100, weapon="spear", tactic="advance", level=1, defence=1, pace=1, morale=100):
    shown = steps.Fighter("U1", "1", defends, strength, weapon, level, tactic, F(defence))
    return Combatant(shown, F(pace), morale=F(morale))


def fought(*fighters, seed=0, rules=RULES):
    line = Line(rules, list(fighters), Dice(seed))
    return line.fight(), line.bouts, line.fighters


def acts(bouts, index):
    return [one.act for one in bouts if one.fighter == index]


def test_r13_1_the_mover_attacks_from_the_far_end_and_civilians_rejoin(b):
    b.ground("hills", (6, 8))
    army, _ = b.army((5, 8), people=500)
    _, civilians = b.army((5, 8), weapon="", into=army)
    b.army((6, 8), "2", people=10, tactic="defence")
    battle = b.play(f"MOVE {army} E").one(steps.Battle)
    assert ([one.defends for one in battle.fighters], battle.terrain) == ([False, True], "hills")
    assert [(one.cell, one.morale) for one in battle.bouts if one.act == "advance"] == [(n, 100) for n in range(1, 15)]
    assert (b[civilians].people, b[civilians].force) == (50, army)


@pytest.mark.parametrize(
    ("tactic", "morale", "first"),
    [
        *(("advance", morale, act) for morale, act in ((60, "advance"), (59, None), (40, None), (39, "retreat"))),
        *(("attack", morale, act) for morale, act in ((40, "advance"), (39, None), (20, None), (19, "retreat"))),
        ("defence", 100, None),
    ],
)
def test_r13_2_thresholds(tactic, morale, first):
    rules = replace(RULES, battle=replace(RULES.battle, morale_a_level=F(0)))
    _, bouts, _ = fought(fighter(False, tactic=tactic, morale=morale), fighter(True, tactic="defence"), rules=rules)
    assert next(iter(acts(bouts, 0)), None) == first


def test_r13_3_pace_range_and_leaving_the_line():
    _, bouts, _ = fought(fighter(False, pace=F(5, 4)), fighter(True, tactic="defence"))
    assert [one.cell for one in bouts if one.act == "advance"][:12] == [1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 14]
    _, bouts, _ = fought(fighter(False, 5, "bow", pace=3), fighter(True, 900, tactic="defence"))
    assert {one.cell for one in bouts if one.act == "shoot"} == {11}
    assert any("withdraw" in acts(fought(fighter(False, 5, "bow"), fighter(True, 900), seed=s)[1], 0) for s in range(5))
    winner, _, (coward, _) = fought(fighter(False, morale=0), fighter(True))
    assert (winner, coward.fled, coward.left) == ("defender", True, 100)


def test_r13_4_each_person_shoots_until_the_shots_are_spent():
    _, bouts, _ = fought(fighter(False, 30, "bow"), fighter(True, 9000, tactic="defence"))
    assert [one.attempts for one in bouts if one.act == "shoot"] == [30] * 5
    assert not any(one.counterhits for one in bouts if one.act == "shoot")


def test_r13_5_unused_blows_pass_on():
    _, bouts, fighters = fought(fighter(False, 900), *(fighter(True, 5, tactic="defence") for _ in range(3)))
    first = [one for one in bouts if one.act == "strike" and one.fighter == 0]
    assert (sorted(one.target for one in first), [one.left for one in fighters[1:]]) == ([1, 2, 3], [0, 0, 0])
    assert all(one.fighter == 0 for one in bouts[-3:])


def test_r13_5_and_r13_6_hits_and_counterblows_come_out_as_stated():
    sides = fighter(False, 40_000, "sword", level=6, defence=3), fighter(True, 40_000, "bow", "defence", defence=2)
    _, bouts, _ = fought(*sides)
    for index, act, chance, counter in ((0, "strike", 6 / 16, 1 / 16), (1, "shoot", 2 / 17, 0)):
        some = [one for one in bouts if (one.fighter, one.act) == (index, act)]
        tries, hits, back = (sum(getattr(one, key) for one in some) for key in ("attempts", "hits", "counterhits"))
        assert (hits / tries, back / (tries - hits)) == pytest.approx((chance, counter), abs=0.008)


def test_r13_6_defence_counts_armour_level_terrain_and_walls(b):
    b.ground("hills", (12, 2))
    b.building("C2", "wall")
    army, _ = b.army((11, 2), armour="mail", xp=20)
    b.army((12, 2), "2", armour="mail", xp=10)
    fighters = b.play(f"MOVE {army} E").one(steps.Battle).fighters
    assert [one.defence for one in fighters] == [2 * F("1.2"), 2 * F("1.1") * F("1.5") * 2]


def test_r13_7_morale_falls_with_losses_and_recovers_by_level():
    _, bouts, _ = fought(fighter(False, level=3, morale=70), fighter(True, tactic="defence"))
    assert [one.morale for one in bouts[:11]] == [*range(73, 101, 3), 100]
    _, bouts, _ = fought(fighter(False, 200), fighter(True, 200, tactic="defence"))
    first = next(one for one in bouts if one.act == "strike")
    assert 100 > first.morale == int(100 - first.counterhits / 2)


def test_r13_8_winners_enter_the_beaten_withdraw_and_civilians_perish(b):
    (army, _), (beaten, _) = b.army((5, 8), people=300), b.army((6, 8), "2", people=200)
    b.army((6, 8), "2", people=5)
    (hunter, _), (_, prey) = b.army((5, 12)), b.army((6, 12), "2", weapon="")
    battle = b.play(f"MOVE {army} 3E; MOVE {hunter} E", f"MOVE {beaten} S AT 20").one(steps.Battle, force=army)
    assert (len(battle.fighters), battle.winner, b[army].at, b[army].route, b[prey]) == (
        3,
        "attacker",
        (6, 8),
        (),
        None,
    )
    assert b.one(steps.Withdrew, code=beaten).to in set(b.game.planet.neighbours((6, 8))) - {(5, 8)}


def test_r13_8_with_nowhere_to_go_they_perish_and_two_who_defend_draw(b):
    b.ground("sea", *(one for one in b.game.planet.neighbours((6, 8)) if one != (5, 8)))
    (army, _), (beaten, _) = b.army((5, 8), people=300), b.army((6, 8), "2", people=200)
    (shy, _), _other = b.army((5, 12), tactic="defence"), b.army((6, 12), "2", tactic="defence")
    b.play(f"MOVE {army} E; MOVE {shy} E")
    assert b.one(steps.Battle, force=army).fighters[1].fled
    assert (b[beaten], b.one(steps.Battle, force=shy).winner, b[shy].at) == (None, "nobody", (5, 12))


def test_r13_9_at_sea(b):
    (fleet, _), (foe, warship) = b.fleet((22, 8), weapons=12), b.fleet((23, 8), "2", weapons=1)
    _, transport = b.fleet((23, 8), "2", into=foe)
    _, cargo = b.army((23, 8), "2", into=foe, aboard=transport)
    battle = b.play(f"MOVE {fleet} E").one(steps.Battle)
    assert ([one.strength for one in battle.fighters], battle.winner) == ([30, 30], "attacker")
    assert ("strike" in acts(battle.bouts, 0), max(one.attempts for one in battle.bouts)) == (False, 12)
    assert (b[transport], b[cargo], b[warship] is None or b[warship].hits < 30) == (None, None, True)


def test_r13_9_a_ship_with_no_shots_retreats():
    ships = [
        Combatant(steps.Fighter("S", "1", side, 900, "ballista", 1, "attack", F(1), hull="galley"), F(2), 1)
        for side in (False, True)
    ]
    _, bouts, fighters = fought(*ships)
    runner = next(n for n, one in enumerate(fighters) if one.fled)
    assert (acts(bouts, runner).count("shoot"), acts(bouts, runner)[-1]) == (20, "retreat")


def test_r14_1_walls_add_up(b):
    for kind in ("wall", "wall", "castle"):
        b.building("C2", kind)
    b.building("C2", "wall", to_build=F(1))
    assert b.play(f"MOVE {b.army((11, 2))[0]} E").one(steps.Battle, city="C2").walls == 4.5


def test_r14_2_militia_and_example_14(b):
    b["C2"].people = 1200
    b.stock("C2", spear=900)
    assert [one.people for one in militia_of(b["C2"], RULES)] == [50] * 6
    b.stock("C2", spear=54, sword=57, mail=20)
    assert militia_of(b["C2"], RULES) == [(50, "sword", {"mail": 20}), (7, "sword", {}), (50, "spear", {})]
    battle = b.play(f"MOVE {b.army((11, 2), people=60)[0]} E").one(steps.Battle)
    left = [one.left for one in battle.fighters[1:]]
    assert (battle.winner, b["C2"].people, b["C2"].goods["sword"]) == (
        "defender",
        1200 - 107 + sum(left),
        sum(left[:2]),
    )
    assert sum(left) < 107
    b.building("C2", "farm", b["C2"].people - 30)
    assert sum(one.people for one in militia_of(b["C2"], RULES)) == 30


def test_r14_3_capture_brings_technologies_and_needs_arms(b):
    b.building("C2", "temple")
    (unarmed, _), (army, _) = b.army((11, 2), weapon=""), b.army((13, 2))
    assert b.play(f"MOVE {unarmed} E")["C2"].owner == "2"
    assert (b.play(f"MOVE {army} W")["C2"].owner, b["1"].known) == ("1", ("crafts", "worship"))


@pytest.mark.parametrize("is_expelled", [False, True])
def test_r14_3_destroy_waits_and_lapses(b, is_expelled):
    (army, _), (relief, _) = b.army((11, 2), order="destroy"), b.army((14, 2), "2", people=600)
    b.play(f"MOVE {army} E", f"MOVE {relief} 2W" * is_expelled)
    assert (b["C2"] and b["C2"].owner) == ("2" if is_expelled else None)


def test_r14_4_losses_come_one_after_another(b):
    for _ in range(6):
        for kind in ("farm", "market"):
            b.building("C2", kind)
    b["C2"].goods, b["2"].treasury = {"food": 8000, "coins": 400, "wood": 80}, 500
    b.play(f"MOVE {b.army((11, 2), order='pillage')[0]} E")
    losses = [(one.people, len(one.buildings), one.goods) for one in b.all(steps.Sacked)]
    assert losses == [
        (100, 1, {"food": 2000, "coins": 100, "wood": 20}),
        (90, 2, {"food": 3000, "coins": 300, "wood": 30}),
    ]
    assert (b["C2"].morale, b["1"].treasury, b["2"].treasury, b["B2"]) == (60, 300, 0, None)


def test_a_ruling_decides_a_battle_while_the_same_fighters_meet(b):
    (army, unit), (_, guard) = b.army((11, 2), people=10), b.army((12, 2), "2", people=400)
    ruling, start = OnBattle(army, (12, 2), (unit, guard), "attacker", (7, 0)), b.world
    assert (b.play(f"MOVE {army} E", rulings=[ruling])["C2"].owner, b[unit].people, b[guard]) == ("1", 7, None)
    b.world = start
    b.army((12, 2), "2")
    assert (b.play(f"MOVE {army} E", rulings=[ruling])["C2"].owner, b.all(steps.Ruled)) == ("2", [])
