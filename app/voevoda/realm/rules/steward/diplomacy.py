"""The steward's stances: when it goes to war, and when it makes peace."""

from voevoda.realm.rules.model.world import Stance
from voevoda.realm.rules.steward.planner import OUT_OF_REACH, Planner

# The steward remembers nothing, so its wars follow a cycle of turns. It may declare one on the cycle's first turn.
_CYCLE = 28
_WAR_LENGTH = 17
_TURNS_OF_ARMING = 4  # before it may declare war
_CYCLE_SHIFT = 11  # between one state and the next, so that they do not all go to war at once

_FURTHEST_PREY = 14  # cells


def is_arming(planner: Planner) -> bool:
    """Return whether the state is at war, or may soon declare one."""
    if planner.enemies:
        return True
    is_in_season = planner.temper.is_ambitious or _turn_in_cycle(planner) >= _CYCLE - _TURNS_OF_ARMING
    return is_in_season and is_time_to_arm(planner)


def is_time_to_arm(planner: Planner) -> bool:
    """Return whether the first turn on which the steward may declare a war is near, or past."""
    return planner.turn >= planner.temper.first_turn_of_war - _TURNS_OF_ARMING


def set_stances(planner: Planner) -> None:
    """Answer peace with peace, end a war that has run its time, and attack only a neighbour who has offered none."""
    prey = _choose_prey(planner)
    for other, stance in planner.state.stances.items():
        wanted = "war" if other == prey else _next_stance(planner, other, stance)
        if wanted != stance:
            planner.order("STANCE", other, wanted.upper())


def _next_stance(planner: Planner, other: str, stance: Stance) -> Stance:
    their_stance = planner.world.states[other].stances.get(planner.code, "neutral")
    if stance == "war" and _turn_in_cycle(planner) == _WAR_LENGTH:
        return "neutral"
    if stance == "neutral" and their_stance == "peace":
        return "peace"
    if stance in ("neutral", "peace") and their_stance == "alliance":
        return "alliance"
    return stance


def _choose_prey(planner: Planner) -> str | None:
    """Return the state to declare war on, if it is time: the nearest that is neutral both ways, if it is near."""
    if planner.enemies or planner.turn < planner.temper.first_turn_of_war or _turn_in_cycle(planner) != 0:
        return None
    distances = {
        other: _distance_to_state(planner, other)
        for other, stance in planner.state.stances.items()
        if stance == "neutral" and planner.world.states[other].stances.get(planner.code) == "neutral"
    }
    in_range = [other for other, distance in distances.items() if distance <= _FURTHEST_PREY]
    return min(in_range, key=lambda other: distances[other], default=None)


def _distance_to_state(planner: Planner, other: str) -> int:
    distances = (planner.distance_to_nearest(city.at, planner.home_cells) for city in planner.cities_of(other))
    return min(distances, default=OUT_OF_REACH)


def _turn_in_cycle(planner: Planner) -> int:
    return (planner.turn + _CYCLE_SHIFT * int(planner.code)) % _CYCLE
