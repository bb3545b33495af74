"""An attack on a cell: who fights, and what comes of it on the map (R13.1, R13.8, R13.9, R14, R15.4)."""

from fractions import Fraction

from msgspec.structs import replace

from voevoda.realm.rules.combat.battle import Combatant, Line
from voevoda.realm.rules.combat.capture import capture
from voevoda.realm.rules.combat.losses import lose, thin, tidy
from voevoda.realm.rules.combat.militia import Band, militia_of
from voevoda.realm.rules.economy.knowledge import hear
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import added
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rulings import OnBattle
from voevoda.realm.rules.model.world import Caravan, City, Force, Ship, Spy, Unit
from voevoda.realm.rules.turn.passage import barrier
from voevoda.realm.rules.turn.run import Run


def place(run: Run, force: Force, to: Cell) -> None:
    """Its units leave their work, and spies aboard go with it."""
    run.set(force, at=to)
    for unit in run.units_in(force):
        run.set(unit, task="")
        run.moved.add(unit.code)
    for cargo in (one for ship in run.ships_in(force) for one in run.cargo_of(ship)):
        if isinstance(cargo, Spy):
            run.set(cargo, at=to)


def _combatant(run: Run, member: Unit | Ship, at: Cell, cover: Fraction | None) -> Combatant:
    """An attacker has no cover."""
    rules, tactic, terrain = run.rules, run.world.forces[member.force].tactic, run.terrain(at)
    facts = member.weapon, rules.level(member.xp), tactic
    whose, factor = (member.code, member.owner, cover is not None), rules.factor(member.xp)
    if isinstance(member, Ship):
        pace = run.speed_of(member) / (rules.battle.pace_divisor * (terrain.sailing or 1))
        return Combatant(
            steps.Fighter(*whose, member.hits, *facts, factor, hull=member.hull), pace, member.weapons, member.spent
        )
    defence = (1 + sum(rules.items[key].armour for key in member.equipment)) * factor * (cover or 1)
    pace = run.speed_of(member) / (rules.battle.pace_divisor * terrain.cost)
    return Combatant(steps.Fighter(*whose, member.people, *facts, defence, member.armour), pace, spent=member.spent)


def _militiaman(run: Run, city: City, band: Band, cover: Fraction) -> Combatant:
    rules, armour = run.rules, next(iter(band.armour), "")
    xp, unit = rules.battle.militia_xp, Unit("", city.owner, "", "", band.people, band.weapon, armour)
    defence = (1 + band.armour_value(rules)) * rules.factor(xp) * cover
    shown = steps.Fighter("", city.owner, True, band.people, band.weapon, rules.level(xp), "defence", defence, armour)
    return Combatant(shown, run.speed_of(unit) / (rules.battle.pace_divisor * run.terrain(city.at).cost))


def attack(run: Run, force: Force, at: Cell) -> None:
    foes = [one for one in run.forces_at(at) if one.is_fleet == force.is_fleet and run.at_war(force.owner, one.owner)]
    foes.sort(key=lambda one: one.code)
    city = run.city_at(at)
    city = city if city and not force.is_fleet and run.at_war(force.owner, city.owner) else None
    for one in (force, *foes):
        run.set(one, route=())
    winner = _fight(run, force, foes, at, city)
    if winner == "defender":
        _reckon(run, [force], foes, city.owner if city else "")
    elif winner == "attacker":
        _reckon(run, foes, [force], "")
    if winner != "attacker":
        return
    ships = [one for one in run.forces_at(at) if city and one.is_fleet and run.at_war(force.owner, one.owner)]
    for beaten in filter(run.exists, (*foes, *ships)):
        _withdraw(run, beaten, force.owner)
    place(run, force, at)
    run.look_from(force)
    run.tell("R13.8", steps.Advanced(force.code, at), force.owner)
    if city:
        capture(run, city, force)


def _fight(run: Run, force: Force, foes: list[Force], at: Cell, city: City | None) -> str:
    walls, bands = (run.defence_of(city), militia_of(city, run.rules)) if city else (Fraction(0), [])
    cover = run.terrain(at).defence * (1 + walls)
    members = (
        [(one, None) for one in run.fighters_of(force)],
        [(m, cover) for foe in foes for m in run.fighters_of(foe)],
    )
    combatants = [_combatant(run, member, at, covered) for side in members for member, covered in side]
    line = Line(
        run.rules,
        combatants + [_militiaman(run, city, band, cover) for band in bands if city],
        run.dice("battle", run.tick, force.code),
    )
    states = {one.owner for one in (force, *foes, *filter(None, [city]))}
    winner, fighters, dead = line.fight(), line.fighters, list[Unit | Ship]()
    ruling = run.rulings.get((force.code, at))
    if isinstance(ruling, OnBattle) and ruling.fighters == tuple(one.code for one in fighters):
        run.follow(ruling, *states)
        left = (min(max(count, 0), one.strength) for one, count in zip(fighters, ruling.left, strict=True))
        fighters = tuple(replace(one, left=count, fled=False) for one, count in zip(fighters, left, strict=True))
        winner = ruling.winner if any(one.left for one in fighters if not one.defends) else "defender"
    for (member, _cover), combatant, fighter in zip((*members[0], *members[1]), combatants, fighters, strict=False):
        run.set(member, spent=0 if run.rules.battle.shots_refill else combatant.spent)
        run.fought |= {member.code} if line.bouts else set()
        if not fighter.left:
            dead.append(member)
        elif isinstance(member, Ship):
            run.set(member, hits=fighter.left)
        else:
            thin(run, member, fighter.left)
    battle = steps.Battle(at, force.code, run.terrain_key(at), fighters, tuple(line.bouts), winner, force.is_fleet)
    battle.city, battle.walls = city.code if city else "", walls
    run.tell("R14.1" if city else "R13.9" if force.is_fleet else "R13.1", battle, *states)
    for state in sorted(states):
        items = (key for one in fighters for key in (one.hull, one.weapon, one.armour) if key)
        hear(run, run.world.states[state], (run.rules.items[key].technology for key in items))
    if city and bands:
        _stand_down(run, city, bands, [one.left * (winner != "attacker") for one in fighters[len(combatants) :]])
    for member in dead:
        lose(run, member, "R13.9" if force.is_fleet else "R13.5", "sunk" if force.is_fleet else "perished")
    return winner


def _stand_down(run: Run, city: City, bands: list[Band], survivors: list[int]) -> None:
    people, goods = sum(one.people for one in bands) - sum(survivors), dict[str, int]()
    for band, left in zip(bands, survivors, strict=True):
        goods = added(goods, band.lost_with(left))
    run.settle(city, -people)
    run.stock(city, goods, -1)
    run.tell("R14.2", steps.MilitiaLost(city.code, people, goods), city.owner)


def _reckon(run: Run, side: list[Force], others: list[Force], town: str) -> None:
    """The beaten side's civilians, caravans and transports. `town` is the state whose militia may have won alone."""
    side, captor = list(filter(run.exists, side)), next((one for one in others if run.exists(one)), None)
    is_escorted = any(map(run.fighters_of, side))
    for member in [one for force in side for one in run.members_of(force)]:
        if isinstance(member, Caravan):
            captor = captor or (run.new_force(town, run.place_of(member), member.code) if town else None)
            _seize(run, member, captor)
        elif isinstance(member, Ship) and not member.weapon:
            lose(run, member, "R13.9", "sunk", *(one.owner for one in others))
        elif not is_escorted:
            lose(run, member, "R13.8", "perished", *(one.owner for one in others))


def _seize(run: Run, caravan: Caravan, captor: Force | None) -> None:
    if captor is None:
        lose(run, caravan, "R15.4", "perished")
        return
    former, old = caravan.owner, run.world.forces[caravan.force]
    run.set(caravan, owner=captor.owner, force=captor.code, bound_for="")
    tidy(run, old)
    run.tell("R15.4", steps.Seized(caravan.code, old.at, former, captor.owner, caravan.goods), former, captor.owner)


def _withdraw(run: Run, force: Force, victor: str) -> None:
    ways = [
        cell
        for cell in run.planet.neighbours(force.at)
        if run.cost(cell, force.owner, sails=force.is_fleet)
        and not barrier(run, force.owner, cell, sails=force.is_fleet)
        if not any(one.owner == victor and one.is_fleet == force.is_fleet for one in run.forces_at(cell))
    ]
    if ways:
        place(run, force, to := run.dice("withdrawal", run.tick, force.code).pick(ways))
        run.set(force, route=())
        run.look_from(force)
        run.tell("R13.8", steps.Withdrew(force.code, to), force.owner)
    for member in [] if ways else run.members_of(force):
        lose(run, member, "R13.8", "sunk" if force.is_fleet else "perished", victor)


def occupy(run: Run) -> None:
    """An armed army that stands in an enemy's city, as a former ally's may, assaults it once all movement has ended."""
    for force in sorted(run.world.forces.values(), key=lambda one: one.code):
        city = run.city_at(force.at) if run.exists(force) and not force.is_fleet else None
        if city and run.at_war(force.owner, city.owner) and run.fighters_of(force):
            attack(run, force, force.at)


def catch_caravans(run: Run) -> None:
    """Those that end the movement in an enemy's city, or beside his armed army in one cell, surrender."""
    for force in sorted(filter(run.is_caravans, run.world.forces.values()), key=lambda one: one.code):
        armies = [one for one in run.forces_at(force.at) if not one.is_fleet and run.fighters_of(one)]
        holders = (one.owner for one in (*filter(None, [run.city_at(force.at)]), *armies))
        captor = next((one for one in holders if run.at_war(force.owner, one)), None)
        if captor and not any(one.owner == force.owner for one in armies):
            prize = run.new_force(captor, force.at, force.code)
            for caravan in run.caravans_in(force):
                _seize(run, caravan, prize)
