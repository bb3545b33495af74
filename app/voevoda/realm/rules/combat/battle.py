"""A battle on the line of 16 cells (R13). It knows nothing of the map."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.formulas import hit_chance
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.rulings import Winner
from voevoda.realm.rules.model.steps import Act, Battle, Bout, Fighter

LINE_CELLS = 16  # attackers start in the first, and defenders in the last

_FULL_MORALE = Fraction(100)


@dataclass(eq=False)
class Combatant:
    """A unit, a ship or a band of militia while it fights."""

    fighter: Fighter  # as it entered the battle
    pace: Fraction  # cells in a move
    weapons: int = 0  # a ship's; on land each person has one
    spent: int = 0  # shots, before the battle and in it
    morale: Fraction = _FULL_MORALE
    banked: Fraction = Fraction(0)  # the part of a cell that is left over from its moves
    # The line sets these as the battle begins.
    number: int = 0
    cell: int = 0
    strength: int = 0
    shots: int = 0  # that are left

    @property
    def is_on_line(self) -> bool:
        """Whether it is alive and has not fled."""
        return self.strength > 0 and 0 <= self.cell < LINE_CELLS


def attack_of(rules: Rules, fighter: Fighter, *, in_melee: bool) -> Fraction:
    """Return a fighter's attack. A missile weapon is a poor one in melee (R13.6)."""
    weapon = rules.items[fighter.weapon]
    attack = rules.battle.missile_in_melee if in_melee and weapon.range > 1 else weapon.attack
    return attack * rules.forces.factors[fighter.level - 1]


def _starting_cell(fighter: Fighter) -> int:
    return LINE_CELLS - 1 if fighter.defends else 0


def _morale_lost(rules: Rules, fighter: Fighter, losses: int) -> Fraction:
    """Return the morale that losses cost, by their share of the starting strength (R13.7)."""
    return rules.battle.morale_a_percent * Fraction(100 * losses, fighter.strength)


class BattleLine:
    """Fights one battle, and keeps an account of it in `bouts`."""

    def __init__(self, rules: Rules, combatants: list[Combatant], dice: Dice) -> None:
        self._rules = rules
        self._dice = dice
        self._combatants = combatants
        self._on_line = list(combatants)
        self.bouts: list[Bout] = []
        for number, combatant in enumerate(combatants):
            fighter = combatant.fighter
            combatant.number = number
            combatant.cell = _starting_cell(fighter)
            combatant.strength = fighter.strength
            combatant.shots = max(rules.items[fighter.weapon].shots - combatant.spent, 0)

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Every fighter, with what has become of it."""
        fighters = []
        for combatant in self._combatants:
            fled = combatant.strength > 0 and not combatant.is_on_line
            fighters.append(replace(combatant.fighter, pace=combatant.pace, left=combatant.strength, fled=fled))
        return tuple(fighters)

    def fight(self) -> Winner:
        """Activate combatants at random until only one side is on the line, or the time runs out (R13.2, R13.8)."""
        activations_left = self._rules.battle.activations * len(self._combatants)
        while len(self._sides_on_line()) == 2 and activations_left:
            self._activate(self._dice.pick(self._on_line))
            self._on_line = [combatant for combatant in self._on_line if combatant.is_on_line]
            activations_left -= 1
        sides = self._sides_on_line()
        return sides.pop() if len(sides) == 1 else "nobody"

    def _sides_on_line(self) -> set[Winner]:
        return {"defender" if combatant.fighter.defends else "attacker" for combatant in self._on_line}

    def _foes(self, actor: Combatant, within: int = LINE_CELLS) -> list[Combatant]:
        defends = actor.fighter.defends
        return [
            other
            for other in self._on_line
            if other.fighter.defends != defends and other.strength and abs(other.cell - actor.cell) <= within
        ]

    def _activate(self, actor: Combatant) -> None:
        """Let a combatant regain some morale, and then retreat, shoot, strike or advance (R13.2)."""
        rules = self._rules.battle
        fighter = actor.fighter
        is_ship = bool(fighter.hull)
        actor.morale = min(actor.morale + rules.morale_a_level * fighter.level, _FULL_MORALE)
        thresholds = rules.advance_thresholds if fighter.tactic == "advance" else rules.other_thresholds
        fight_threshold, resign_threshold = thresholds
        if actor.morale < resign_threshold or (is_ship and not actor.shots and rules.spent_ships_retreat):
            self._move(actor, -LINE_CELLS, "retreat")
            return

        weapon_range = self._rules.items[fighter.weapon].range
        can_shoot = actor.shots > 0 and (weapon_range > 1 or is_ship)
        may_move = actor.morale >= fight_threshold
        gap = min(abs(foe.cell - actor.cell) for foe in self._foes(actor))
        if can_shoot and gap <= weapon_range:
            actor.shots -= 1
            actor.spent += 1
            self._attack(actor, weapon_range, "shoot")
            if may_move:
                self._keep_distance(actor, weapon_range)
        elif gap == 1 and not is_ship:
            self._attack(actor, 1, "strike")
        elif may_move and fighter.tactic != "defence":
            wanted_gap = weapon_range if can_shoot else 1
            self._move(actor, gap - wanted_gap, "advance")

    def _keep_distance(self, shooter: Combatant, weapon_range: int) -> None:
        """Step back towards the weapon's full range, but not off the line (R13.3)."""
        if too_near := self._foes(shooter, within=weapon_range - 1):
            gap = min(abs(foe.cell - shooter.cell) for foe in too_near)
            room_behind = abs(shooter.cell - _starting_cell(shooter.fighter))
            self._move(shooter, -min(weapon_range - gap, room_behind), "withdraw")

    def _move(self, actor: Combatant, most: int, act: Act) -> None:
        """Go up to so many cells forward, or below 0 back. Only the fraction of a cell is banked (R13.3)."""
        if not most:
            return
        whole_cells, actor.banked = divmod(actor.banked + actor.pace, 1)
        cells = min(whole_cells, abs(most))
        if not cells:
            return
        forward = -1 if actor.fighter.defends else 1
        direction = forward if most > 0 else -forward
        # One cell past either end is off the line.
        actor.cell = min(max(actor.cell + cells * direction, -1), LINE_CELLS)
        self.bouts.append(Bout(actor.number, act, actor.cell, int(actor.morale)))

    def _hit_chance(self, actor: Combatant, target: Combatant, *, in_melee: bool) -> float:
        attack = attack_of(self._rules, actor.fighter, in_melee=in_melee)
        return float(hit_chance(self._rules, attack, target.fighter.defence))

    def _attack(self, actor: Combatant, reach: int, act: Act) -> None:
        """Make one attempt for each weapon. Those that are left when the target dies pass to another (R13.4, R13.5)."""
        attempts_left = actor.weapons or actor.strength
        in_melee = act == "strike"
        throw = self._dice.throw
        while attempts_left and actor.strength:
            foes = self._foes(actor, within=reach)
            if not foes:
                break
            target = self._dice.pick(foes)
            chance = self._hit_chance(actor, target, in_melee=in_melee)
            counter_chance = self._hit_chance(target, actor, in_melee=True)
            attempts = 0
            hits = 0
            counterhits = 0
            while attempts < attempts_left and hits < target.strength and counterhits < actor.strength:
                attempts += 1
                if throw() < chance:
                    hits += 1
                elif in_melee and throw() < counter_chance:
                    counterhits += 1
            attempts_left -= attempts
            self._hurt(target, hits)
            self._hurt(actor, counterhits)
            bout = Bout(actor.number, act, actor.cell, int(actor.morale), target.number, attempts, hits, counterhits)
            self.bouts.append(bout)

    def _hurt(self, combatant: Combatant, losses: int) -> None:
        combatant.strength -= losses
        combatant.morale -= _morale_lost(self._rules, combatant.fighter, losses)


@dataclass
class FighterStatus:
    """How a fighter stands at some moment of a battle."""

    cell: int
    strength: int
    morale: Fraction = _FULL_MORALE


def statuses_after(battle: Battle, done: int, rules: Rules) -> list[FighterStatus]:
    """Return how each fighter of a finished battle stood after so many bouts. Past the last, any ruling counts."""
    by_fighter = [FighterStatus(_starting_cell(fighter), fighter.strength) for fighter in battle.fighters]
    for bout in battle.bouts[:done]:
        actor = by_fighter[bout.fighter]
        actor.cell = bout.cell
        actor.morale = Fraction(bout.morale)
        actor.strength -= bout.counterhits
        if bout.target >= 0:
            target = by_fighter[bout.target]
            target.strength -= bout.hits
            target.morale -= _morale_lost(rules, battle.fighters[bout.target], bout.hits)
    if done > len(battle.bouts):
        for standing, fighter in zip(by_fighter, battle.fighters, strict=True):
            standing.strength = fighter.left
    return by_fighter


def is_possible_outcome(fighters: Sequence[Fighter], left: Sequence[int], winner: Winner) -> bool:
    """Return whether a ruling's winner fits the strengths that it leaves. A side with nobody left has lost."""
    survivors = [fighter for fighter, strength in zip(fighters, left, strict=True) if strength]
    attacker_stands = any(not fighter.defends for fighter in survivors)
    was_undefended = not any(fighter.defends for fighter in fighters)
    defender_stands = was_undefended or any(fighter.defends for fighter in survivors)
    match winner:
        case "attacker":
            return attacker_stands
        case "defender":
            return defender_stands
        case "nobody":
            return attacker_stands and defender_stands
