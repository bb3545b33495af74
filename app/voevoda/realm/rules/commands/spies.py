"""Hiring spies, and their missions (R12)."""

from collections.abc import Iterator
from fractions import Fraction

from voevoda.realm.rules.combat.losses import lose_treasury_without_palace, pull_down
from voevoda.realm.rules.economy.knowledge import hear, learn
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.dice import Dice
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.formulas import kill_chance, sight_radius, spotting_chance
from voevoda.realm.rules.model.rules import COINS, Rules
from voevoda.realm.rules.model.rulings import OnMission
from voevoda.realm.rules.model.world import City, Mission, Spy
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress, checked_name
from voevoda.realm.rules.visibility.sight import meet

_REGULAR = 2  # a new spy's level, from 0


def hire_spy(turn: TurnInProgress, order: Order, city: City, name: str = "") -> None:
    """Hire a spy in a city, at the treasury's cost (SPY)."""
    price = turn.rules.spies.price
    given_name = checked_name(name)
    if price > order.state.treasury:
        raise FaultError(Cause.TREASURY_SHORT, order.state.treasury)
    turn.update(order.state, treasury=order.state.treasury - price)
    xp = turn.rules.forces.levels[_REGULAR]
    spy = turn.add(Spy(turn.new_code("X", city.code), order.owner, city.at, xp, name=given_name))
    turn.record_step("R12.1", steps.Raised(city.code, spy.code, force="", people=0, goods={COINS: price}), order.owner)


def set_mission(turn: TurnInProgress, order: Order, spy: Spy, mission: Mission) -> None:
    """Set what a spy does where it stops (MISSION)."""
    turn.update(spy, mission=mission)
    turn.record_obeyed("R12.2", order)


def _spies_at_work(turn: TurnInProgress, *missions: Mission) -> list[Spy]:
    """Return the spies with these missions that have stopped ashore, in an order drawn by lot."""
    spies = [spy for spy in turn.world.spies.values() if spy.mission in missions and not (spy.route or spy.aboard)]
    return sorted(spies, key=lambda spy: turn.lot("spies", spy.code))


def _spots(turn: TurnInProgress, watcher: Spy, target: Spy) -> bool:
    chance = spotting_chance(turn.rules, watcher.xp, target.xp, hides=target.mission == "hide")
    return turn.dice("spotting", watcher.code, target.code).succeeds(chance)


def _reward(turn: TurnInProgress, spy: Spy) -> None:
    turn.update(spy, xp=min(spy.xp + turn.rules.spies.xp_a_success, turn.rules.forces.most_xp))


def hunt(turn: TurnInProgress) -> None:
    """Let each spy with the mission KILL attack a foreign spy that it spots outside the cities (R12.6)."""
    hunters = _spies_at_work(turn, "kill")
    for _round in range(turn.rules.spies.hunts):
        for hunter in hunters:
            if turn.exists(hunter):
                _hunt_once(turn, hunter)


def _spotted_by(turn: TurnInProgress, hunter: Spy) -> Iterator[Spy]:
    radius = sight_radius(turn.rules, turn.rules.spies.speed)
    for cell in turn.planet.around(hunter.at, radius):
        if turn.city_at(cell):
            continue
        for spy in turn.spies_at(cell):
            if spy.owner != hunter.owner and not spy.aboard and _spots(turn, hunter, spy):
                yield spy


def _hunt_once(turn: TurnInProgress, hunter: Spy) -> None:
    spotted = sorted(_spotted_by(turn, hunter), key=lambda spy: spy.code)
    if not spotted:
        return
    dice = turn.dice("kill", hunter.code)
    target = dice.pick(spotted)
    killed = dice.succeeds(kill_chance(hunter.xp, target.xp))
    step = steps.Hunted(hunter.code, hunter.owner, target.code, target.owner, target.at, killed)
    if not killed:
        turn.record_step("R12.6", step, hunter.owner)
        return
    turn.drop(target)
    _reward(turn, hunter)
    turn.record_step("R12.6", step, hunter.owner, target.owner)
    meet(turn, hunter.owner, target.owner)


def intrude(turn: TurnInProgress) -> None:
    """Try each SCOUT, STEAL and SABOTAGE mission once. A spy that stops anywhere else waits for a foreign city."""
    for spy in _spies_at_work(turn, "scout", "steal", "sabotage"):
        city = turn.city_at(spy.at)
        if city and city.owner != spy.owner:
            _try_mission(turn, spy, city)


def _try_mission(turn: TurnInProgress, spy: Spy, city: City) -> None:
    # The same dice decide the outcome, then the blame, and then what is gained.
    dice = turn.dice("mission", spy.code)
    step = _decide_outcome(turn, spy, city, dice)
    culprit = _find_culprit(turn, spy, city, step, dice)
    turn.update(spy, mission="none")
    if step.success:
        _reward(turn, spy)
        _do_mission(turn, spy, city, step, dice)
    turn.record_step("R12.4", step, spy.owner)

    owner = turn.world.states[spy.owner]
    if step.facts:
        hear(turn, owner, _technologies_shown_by(turn.rules, step.facts))
    if step.gain and step.mission == "steal":
        learn(turn, owner, step.gain, "R12.2", "stolen")
    if culprit or step.gain:
        known_mission = step.mission if step.gain else "none"
        # A false charge comes under the same rule as a true one, or it could be told by the rule's number.
        turn.record_step("R12.4", steps.SpiedOn(city.code, known_mission, culprit, loss=step.gain), city.owner)
    lose_treasury_without_palace(turn, city.owner)


def _decide_outcome(turn: TurnInProgress, spy: Spy, city: City, dice: Dice) -> steps.Spied:
    """Return whether a mission succeeds and whether it is detected, by chance or by a ruling (R12.4)."""
    rules = turn.rules.spies
    guards = [
        other
        for other in turn.spies_at(city.at)
        if other.owner == city.owner and other.mission == "guard" and not other.aboard
    ]
    chance = (rules.success + Fraction(spy.xp, rules.xp_a_percent)) / 100
    success = dice.succeeds(chance) and not any(_spots(turn, guard, spy) for guard in guards)
    percent_detected = rules.detected_after_success if success else rules.detected_after_failure
    detected = dice.succeeds(Fraction(percent_detected, 100))
    ruling = turn.rulings.get(spy.code)
    if isinstance(ruling, OnMission) and ruling.city == city.code:
        turn.record_ruling(ruling, spy.owner)
        success = ruling.success
        detected = ruling.detected
    return steps.Spied(spy.code, city.code, spy.mission, success, detected, chance)


def _find_culprit(turn: TurnInProgress, spy: Spy, city: City, step: steps.Spied, dice: Dice) -> str:
    """Return the state that the victim blames, rightly or wrongly, if it blames any (R12.5)."""
    if step.detected:
        return spy.owner
    states = turn.world.states
    bystanders = [code for code, state in states.items() if code not in (spy.owner, city.owner) and not state.is_out]
    if step.success and bystanders and dice.succeeds(Fraction(spy.xp, turn.rules.spies.blame_divisor)):
        return dice.pick(bystanders)
    return ""


def _do_mission(turn: TurnInProgress, spy: Spy, city: City, step: steps.Spied, dice: Dice) -> None:
    """Do what a successful mission does, and put what it gains into its step (R12.2)."""
    buildings = sorted(turn.finished_buildings_in(city), key=lambda building: building.code)
    if step.mission == "scout":
        kinds = tuple(sorted(building.kind for building in buildings))
        step.facts = steps.CityFacts(city.people, city.morale, city.health, city.tax, city.goods, kinds)
    elif step.mission == "steal":
        states = turn.world.states
        if secrets := sorted(set(states[city.owner].known) - set(states[spy.owner].known)):
            step.gain = dice.pick(secrets)
    elif buildings:
        ruined = dice.pick(buildings)
        pull_down(turn, ruined)
        step.gain = ruined.kind


def _technologies_shown_by(rules: Rules, facts: steps.CityFacts) -> Iterator[str]:
    yield from (rules.items[key].technology for key in facts.goods if key in rules.items)
    yield from (rules.buildings[kind].technology for kind in facts.buildings)
