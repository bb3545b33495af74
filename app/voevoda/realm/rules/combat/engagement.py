"""Draws up the forces in a cell for a battle, and brings its losses back into the world (R13, R14.1, R14.2)."""

from fractions import Fraction

from msgspec.structs import replace

from voevoda.realm.rules.combat.battle import BattleLine, Combatant
from voevoda.realm.rules.combat.losses import lose, set_people
from voevoda.realm.rules.combat.militia import Band, militia_of
from voevoda.realm.rules.economy.knowledge import hear
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import added
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.rulings import OnBattle, Winner
from voevoda.realm.rules.model.world import City, Force, Ship, Unit
from voevoda.realm.rules.turn.in_progress import TurnInProgress


def fight(turn: TurnInProgress, force: Force, foes: list[Force], at: Cell, city: City | None) -> Winner:
    """Fight the battle of a force against its foes, and against the militia if it assaults a city."""
    walls = turn.defence_of(city) if city else Fraction(0)
    cover = turn.terrain(at).defence * (1 + walls)
    attackers = turn.fighters_of(force)
    defenders = [member for foe in foes for member in turn.fighters_of(foe)]
    members = attackers + defenders
    regulars = [_combatant_for(turn, member, at, cover=None) for member in attackers]
    regulars += [_combatant_for(turn, member, at, cover) for member in defenders]
    states = {force.owner, *(foe.owner for foe in foes)}
    bands: list[Band] = []
    militia: list[Combatant] = []
    if city:
        states.add(city.owner)
        bands = militia_of(city, turn.rules)
        militia = [_combatant_for_band(turn, city, band, cover) for band in bands]

    # Where neighbours fight, a force may have several battles in one tick, and each needs its own dice.
    place = (at,) if turn.rules.forces.adjacent_battles else ()
    line = BattleLine(turn.rules, regulars + militia, turn.dice("battle", turn.tick, force.code, *place))
    winner = line.fight()
    battle = steps.Battle(
        at,
        force.code,
        turn.terrain_key(at),
        line.fighters,
        tuple(line.bouts),
        winner,
        at_sea=force.is_fleet,
        city=city.code if city else "",
        walls=walls,
    )
    _follow_ruling(turn, battle, states)
    _take_losses(turn, battle, members, regulars)
    turn.record_step(_rule_for(battle), battle, *states)
    _hear_of_arms(turn, battle, states)
    if city and bands:
        _stand_militia_down(turn, city, battle, bands)
    _remove_the_fallen(turn, battle, members)
    return battle.winner


def _combatant_for(turn: TurnInProgress, member: Unit | Ship, at: Cell, cover: Fraction | None) -> Combatant:
    """Return a unit or a ship as it enters a battle. Only a defender has cover, and it does nothing for a ship."""
    rules = turn.rules
    terrain = turn.terrain(at)
    fighter = steps.Fighter(
        member.code,
        member.owner,
        defends=cover is not None,
        strength=member.hits if isinstance(member, Ship) else member.people,
        weapon=member.weapon,
        level=rules.level(member.xp),
        tactic=turn.world.forces[member.force].tactic,
        defence=rules.factor(member.xp),
    )
    if isinstance(member, Ship):
        pace = _pace_of(turn, member, terrain.sailing or 1)
        return Combatant(replace(fighter, hull=member.hull), pace, member.weapons, member.spent)
    armour = sum(rules.items[key].armour for key in member.equipment)
    defence = (1 + armour) * fighter.defence * (cover or 1)
    pace = _pace_of(turn, member, terrain.cost)
    return Combatant(replace(fighter, defence=defence, armour=member.armour), pace, spent=member.spent)


def _combatant_for_band(turn: TurnInProgress, city: City, band: Band, cover: Fraction) -> Combatant:
    rules = turn.rules
    best_armour = next(iter(band.armour), "")
    fighter = steps.Fighter(
        "",
        city.owner,
        defends=True,
        strength=band.people,
        weapon=band.weapon,
        level=rules.level(rules.battle.militia_xp),
        tactic="defence",
        defence=(1 + band.average_armour(rules)) * rules.factor(rules.battle.militia_xp) * cover,
        armour=best_armour,
    )
    # It goes as fast as a unit with the same arms would.
    like_unit = Unit("", city.owner, force="", home="", people=band.people, weapon=band.weapon, armour=best_armour)
    return Combatant(fighter, _pace_of(turn, like_unit, turn.terrain(city.at).cost))


def _pace_of(turn: TurnInProgress, member: Unit | Ship, terrain_cost: Fraction | int) -> Fraction:
    """Return the cells of the line that one move covers (R13.3)."""
    return turn.speed_of(member) / (turn.rules.battle.pace_divisor * terrain_cost)


def _follow_ruling(turn: TurnInProgress, battle: steps.Battle, states: set[str]) -> None:
    """Put the master's outcome in place of the dice's, if there is a ruling on a battle of just these fighters."""
    ruling = turn.rulings.get((battle.force, battle.at))
    if not isinstance(ruling, OnBattle) or ruling.fighters != tuple(fighter.code for fighter in battle.fighters):
        return
    turn.record_ruling(ruling, *states)
    battle.fighters = tuple(
        replace(fighter, left=min(max(left, 0), fighter.strength), fled=False)
        for fighter, left in zip(battle.fighters, ruling.left, strict=True)
    )
    has_attackers_left = any(fighter.left for fighter in battle.fighters if not fighter.defends)
    battle.winner = ruling.winner if has_attackers_left else "defender"


def _take_losses(
    turn: TurnInProgress, battle: steps.Battle, members: list[Unit | Ship], regulars: list[Combatant]
) -> None:
    """Leave the survivors with their strength and their shots. The fighters past the members are militia."""
    for member, combatant, fighter in zip(members, regulars, battle.fighters, strict=False):
        turn.update(member, spent=0 if turn.rules.battle.shots_refill else combatant.spent)
        if battle.bouts:
            turn.fought.add(member.code)
        if not fighter.left:
            continue
        if isinstance(member, Ship):
            turn.update(member, hits=fighter.left)
        else:
            set_people(turn, member, fighter.left)


def _rule_for(battle: steps.Battle) -> str:
    if battle.city:
        return "R14.1"
    return "R13.9" if battle.at_sea else "R13.1"


def _hear_of_arms(turn: TurnInProgress, battle: steps.Battle, states: set[str]) -> None:
    """Let each side hear of the technologies behind all that was used in the battle (R2.2)."""
    items = [key for fighter in battle.fighters for key in (fighter.hull, fighter.weapon, fighter.armour) if key]
    technologies = [turn.rules.items[key].technology for key in items]
    for state in sorted(states):
        hear(turn, turn.world.states[state], technologies)


def _stand_militia_down(turn: TurnInProgress, city: City, battle: steps.Battle, bands: list[Band]) -> None:
    """Take the fallen militia and their arms from a city. If it has fallen, all of them are lost."""
    people = 0
    arms: Goods = {}
    for band, fighter in zip(bands, battle.fighters[-len(bands) :], strict=True):
        survivors = 0 if battle.winner == "attacker" else fighter.left
        people += band.people - survivors
        arms = added(arms, band.arms_lost(survivors))
    turn.change_residents(city, -people)
    turn.take_goods(city, arms)
    turn.record_step("R14.2", steps.MilitiaLost(city.code, people, arms), city.owner)


def _remove_the_fallen(turn: TurnInProgress, battle: steps.Battle, members: list[Unit | Ship]) -> None:
    for member, fighter in zip(members, battle.fighters, strict=False):
        if fighter.left:
            continue
        if battle.at_sea:
            lose(turn, member, "R13.9", "sunk")
        else:
            lose(turn, member, "R13.5", "perished")
