"""The steward's spies."""

from voevoda.realm.rules.model.world import City, Mission, Spy
from voevoda.realm.rules.steward.planner import Planner

_MISSIONS_AT_HOME: tuple[Mission, ...] = ("guard", "kill")
_MISSIONS_ABROAD: tuple[Mission, ...] = ("steal", "scout", "steal", "sabotage")  # taken in turn
_TURNS_A_MISSION = 3  # a spy acts in the first of them, and hides in the rest
_MOST_SPIES = 1 + len(_MISSIONS_AT_HOME)


def command_spies(planner: Planner) -> None:
    """Hire up to three spies. The first goes abroad, the second guards the capital, and the third hunts near it."""
    spies = planner.spies_of(planner.code)
    if len(spies) < _MOST_SPIES:
        _hire_spy(planner, len(spies))
    if spies:
        _work_abroad(planner, spies[0])
    for spy, mission in zip(spies[1:], _MISSIONS_AT_HOME, strict=False):
        if spy.mission != mission:
            planner.order("MISSION", spy.code, mission.upper())


def _hire_spy(planner: Planner, spies_in_service: int) -> None:
    """Hire a spy if there is anyone to spy on, and the treasury holds twice the price of all the state's spies."""
    capital = planner.capital_of(planner.code)
    price = planner.rules.spies.price
    if capital and planner.foreign_cities and planner.treasury >= 2 * (spies_in_service + 1) * price:
        planner.treasury -= price
        planner.order("SPY", capital.code)


def _work_abroad(planner: Planner, spy: Spy) -> None:
    targets = {
        city.at: city
        for city in planner.foreign_cities
        if planner.stance(planner.code, city.owner) in ("war", "neutral")
    }
    if spy.at in targets:
        planner.order("MISSION", spy.code, _mission_in(planner, targets[spy.at]).upper())
    elif not spy.route:
        planner.send(spy.code, planner.way_to(spy.at, targets))


def _mission_in(planner: Planner, city: City) -> Mission:
    number, turns_since = divmod(planner.turn, _TURNS_A_MISSION)
    mission = _MISSIONS_ABROAD[number % len(_MISSIONS_ABROAD)]
    if turns_since or (mission == "sabotage" and city.owner not in planner.enemies):
        return "hide"
    return mission
