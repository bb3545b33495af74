"""Spies' missions (R12)."""

from fractions import Fraction

from voevoda.realm.rules.combat.losses import check_treasury, pull_down
from voevoda.realm.rules.economy.knowledge import hear, learn
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import kill_chance, sight_of, spotting
from voevoda.realm.rules.model.rulings import OnMission
from voevoda.realm.rules.model.world import City, Mission, Spy
from voevoda.realm.rules.turn.run import Order, Run
from voevoda.realm.rules.visibility.sight import meet

_IN_CITIES = ("scout", "steal", "sabotage")


def mission(run: Run, order: Order, spy: Spy, mission: Mission) -> None:
    run.set(spy, mission=mission)
    run.obeyed("R12.2", order)


def _at_work(run: Run, *missions: str) -> list[Spy]:
    """Those that have stopped, in an order drawn by lot."""
    found = (one for one in run.world.spies.values() if one.mission in missions and not (one.route or one.aboard))
    return sorted(found, key=lambda one: run.lot("spies", one.code))


def _spots(run: Run, watcher: Spy, target: Spy) -> bool:
    chance = spotting(run.rules, watcher.xp, target.xp, hides=target.mission == "hide")
    return run.dice("spotting", watcher.code, target.code).chance(chance)


def _reward(run: Run, spy: Spy) -> None:
    run.set(spy, xp=min(spy.xp + run.rules.spies.xp_a_success, run.rules.forces.most_xp))


def hunt(run: Run) -> None:
    radius = sight_of(run.rules, run.rules.spies.speed)
    for spy in filter(run.exists, _at_work(run, "kill") * run.rules.spies.hunts):
        near = (
            one for cell in run.planet.around(spy.at, radius) if not run.city_at(cell) for one in run.spies_at(cell)
        )
        spotted = [one for one in near if one.owner != spy.owner and not one.aboard and _spots(run, spy, one)]
        if not spotted:
            continue
        target = (dice := run.dice("kill", spy.code)).pick(sorted(spotted, key=lambda one: one.code))
        if killed := dice.chance(kill_chance(spy.xp, target.xp)):
            run.drop(target)
            _reward(run, spy)
        step = steps.Hunted(spy.code, spy.owner, target.code, target.owner, target.at, killed)
        run.tell("R12.6", step, spy.owner, *[target.owner] * killed)
        if killed:
            meet(run, spy.owner, target.owner)


def intrude(run: Run) -> None:
    """Each of these missions is tried once. One that is given anywhere else waits for a foreign city."""
    for spy in _at_work(run, *_IN_CITIES):
        if (city := run.city_at(spy.at)) and city.owner != spy.owner:
            _intrude(run, spy, city)


def _intrude(run: Run, spy: Spy, city: City) -> None:
    rules, dice, task = run.rules.spies, run.dice("mission", spy.code), spy.mission
    guards = [one for one in run.spies_at(city.at) if (one.owner, one.mission, one.aboard) == (city.owner, "guard", "")]
    chance = (rules.success + Fraction(spy.xp, rules.xp_a_percent)) / 100
    success = dice.chance(chance) and not any(_spots(run, guard, spy) for guard in guards)
    detected = dice.chance(Fraction(rules.detected_after_success if success else rules.detected_after_failure, 100))
    if isinstance(ruling := run.rulings.get(spy.code), OnMission) and ruling.city == city.code:
        run.follow(ruling, spy.owner)
        success, detected = ruling.success, ruling.detected
    culprit = spy.owner * detected
    thirds = [key for key, one in run.world.states.items() if key not in (spy.owner, city.owner) and not one.is_out]
    if success and not detected and thirds and dice.chance(Fraction(spy.xp, rules.blame_divisor)):
        culprit = dice.pick(thirds)
    step, thief = steps.Spied(spy.code, city.code, task, success, detected, chance), run.world.states[spy.owner]
    run.set(spy, mission="none")
    if success:
        _reward(run, spy)
        buildings = sorted(run.standing_in(city), key=lambda one: one.code)
        if task == "scout":
            kinds = tuple(sorted(one.kind for one in buildings))
            step.facts = steps.CityFacts(city.people, city.morale, city.health, city.tax, city.goods, kinds)
        elif task == "steal" and (unowned := sorted(set(run.world.states[city.owner].known).difference(thief.known))):
            step.gain = dice.pick(unowned)
        elif task == "sabotage" and buildings:
            pull_down(run, ruined := dice.pick(buildings))
            step.gain = ruined.kind
    run.tell("R12.4", step, spy.owner)
    if step.facts:
        goods = (run.rules.items[key] for key in step.facts.goods if key in run.rules.items)
        hear(
            run,
            thief,
            (one.technology for one in (*goods, *map(run.rules.buildings.__getitem__, step.facts.buildings))),
        )
    if step.gain and task == "steal":
        learn(run, thief, step.gain, "R12.2", "stolen")
    if culprit or step.gain:
        # Under the one rule, or a false charge could be told by its number.
        run.tell("R12.4", steps.SpiedOn(city.code, task if step.gain else "none", culprit, step.gain), city.owner)
    check_treasury(run, city.owner)
