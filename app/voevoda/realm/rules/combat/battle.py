"""A battle on the line of 16 cells (R13). It knows nothing of the map."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.formulas import hit_chance
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.rulings import Winner
from voevoda.realm.rules.model.steps import Battle, Bout, Fighter

CELLS = 16


@dataclass(eq=False)
class Combatant:
    shown: Fighter
    pace: Fraction  # cells in a move
    weapons: int = 0  # a ship's; on land each person has one
    spent: int = 0  # shots, before the battle and in it
    number: int = 0
    cell: int = 0
    strength: int = 0
    shots: int = 0
    morale: Fraction = Fraction(100)
    banked: Fraction = Fraction(0)

    @property
    def forward(self) -> int:
        return -1 if self.shown.defends else 1

    @property
    def is_on_line(self) -> bool:
        return self.strength > 0 and 0 <= self.cell < CELLS


def attack_of(rules: Rules, fighter: Fighter, *, in_melee: bool) -> Fraction:
    weapon = rules.items[fighter.weapon]
    attack = rules.battle.missile_in_melee if in_melee and weapon.range > 1 else weapon.attack
    return attack * rules.forces.factors[fighter.level - 1]


class Line:
    def __init__(self, rules: Rules, combatants: list[Combatant], dice: Dice) -> None:
        self._rules, self._all, self._dice = rules, combatants, dice
        self._standing = list(combatants)
        self.bouts: list[Bout] = []
        for number, one in enumerate(combatants):
            one.number, one.cell, one.strength = number, (CELLS - 1) * one.shown.defends, one.shown.strength
            one.shots = max(rules.items[one.shown.weapon].shots - one.spent, 0)

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(
            replace(c.shown, pace=c.pace, left=c.strength, fled=c.strength > 0 and not c.is_on_line) for c in self._all
        )

    def fight(self) -> Winner:
        left = self._rules.battle.activations * len(self._all)
        while len(sides := {one.shown.defends for one in self._standing}) == 2 and left:
            self._activate(self._dice.pick(self._standing))
            self._standing, left = [one for one in self._standing if one.is_on_line], left - 1
        return "nobody" if len(sides) != 1 else "defender" if True in sides else "attacker"

    def _note(self, one: Combatant, act: Any, *blows: int) -> None:
        self.bouts.append(Bout(one.number, act, one.cell, int(one.morale), *blows))

    def _foes(self, one: Combatant, within: int = CELLS) -> list[Combatant]:
        side = one.shown.defends
        return [
            c for c in self._standing if c.shown.defends != side and c.strength and abs(c.cell - one.cell) <= within
        ]

    def _activate(self, one: Combatant) -> None:
        rules, reach = self._rules.battle, self._rules.items[one.shown.weapon].range
        one.morale = min(one.morale + rules.morale_a_level * one.shown.level, Fraction(100))
        fight, resign = rules.advance_thresholds if one.shown.tactic == "advance" else rules.other_thresholds
        is_ship = bool(one.shown.hull)
        if one.morale < resign or (is_ship and not one.shots and rules.spent_ships_retreat):
            self._move(one, -CELLS, "retreat")
            return
        shoots, may_move = one.shots > 0 and (reach > 1 or is_ship), one.morale >= fight
        gap = min(abs(foe.cell - one.cell) for foe in self._foes(one))
        if shoots and gap <= reach:
            one.shots, one.spent = one.shots - 1, one.spent + 1
            self._blows(one, reach, "shoot")
            if may_move and (foes := self._foes(one, reach - 1)):
                room = CELLS - 1 - one.cell if one.shown.defends else one.cell
                self._move(one, -min(reach - min(abs(foe.cell - one.cell) for foe in foes), room), "withdraw")
        elif gap == 1 and not is_ship:
            self._blows(one, 1, "strike")
        elif may_move and one.shown.tactic != "defence":
            self._move(one, gap - (reach if shoots else 1), "advance")

    def _move(self, one: Combatant, most: int, act: str) -> None:
        """Forward, or below 0 back. Only the fraction of a cell is banked."""
        if most:
            cells, one.banked = divmod(one.banked + one.pace, 1)
            if cells := min(cells, abs(most)):
                one.cell = min(max(one.cell + cells * one.forward * (1 if most > 0 else -1), -1), CELLS)
                self._note(one, act)

    def _chance(self, one: Combatant, other: Combatant, *, in_melee: bool) -> float:
        return float(hit_chance(self._rules, attack_of(self._rules, one.shown, in_melee=in_melee), other.shown.defence))

    def _blows(self, one: Combatant, reach: int, act: str) -> None:
        """What is left of them when the target dies passes to another."""
        left, throw, in_melee = one.weapons or one.strength, self._dice.throw, act == "strike"
        while left and one.strength and (foes := self._foes(one, reach)):
            target, attempts, hits, back = self._dice.pick(foes), 0, 0, 0
            chance, counter = self._chance(one, target, in_melee=in_melee), self._chance(target, one, in_melee=True)
            while attempts < left and hits < target.strength and back < one.strength:
                attempts += 1
                if throw() < chance:
                    hits += 1
                elif in_melee and throw() < counter:
                    back += 1
            left -= attempts
            for hurt, losses in ((target, hits), (one, back)):
                hurt.strength -= losses
                hurt.morale -= _morale_lost(self._rules, hurt.shown, losses)
            self._note(one, act, target.number, attempts, hits, back)


def _morale_lost(rules: Rules, fighter: Fighter, losses: int) -> Fraction:
    return rules.battle.morale_a_percent * Fraction(100 * losses, fighter.strength)


@dataclass
class Standing:
    cell: int
    strength: int
    morale: Fraction = Fraction(100)


def standings(battle: Battle, done: int, rules: Rules) -> list[Standing]:
    """Of a battle that has been fought, after so many bouts. Past the last come the figures of any ruling."""
    found = [Standing((CELLS - 1) * one.defends, one.strength) for one in battle.fighters]
    for bout in battle.bouts[:done]:
        own = found[bout.fighter]
        own.cell, own.morale, own.strength = bout.cell, Fraction(bout.morale), own.strength - bout.counterhits
        if bout.target >= 0:
            found[bout.target].strength -= bout.hits
            found[bout.target].morale -= _morale_lost(rules, battle.fighters[bout.target], bout.hits)
    for one, fighter in zip(found, battle.fighters, strict=True) if done > len(battle.bouts) else ():
        one.strength = fighter.left
    return found


def could_end_so(fighters: Sequence[Fighter], left: Sequence[int], winner: Winner) -> bool:
    """A side with nobody left has lost."""
    sides, stands = {one.defends for one in fighters}, {one.defends for one, n in zip(fighters, left, strict=True) if n}
    return stands >= {"attacker": {False}, "defender": sides & {True}, "nobody": sides | {False}}[winner]
