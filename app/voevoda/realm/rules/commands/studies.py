"""A state's queue of studies, which keeps its schools from standing idle (R2.3)."""

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, FaultError
from voevoda.realm.rules.model.rules import Branch
from voevoda.realm.rules.model.world import City, State
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress


def set_queue(turn: TurnInProgress, order: Order, technologies: tuple[str, ...] = ()) -> None:
    """Replace the state's queue. It may name what is yet to be heard of, and what is known is left out (QUEUE)."""
    queue = tuple(key for key in dict.fromkeys(technologies) if key not in order.state.known)
    if technologies and not queue:
        raise FaultError(Cause.ALREADY_KNOWN, technologies[0])
    turn.update(order.state, queue=queue)
    turn.record_obeyed("R2.3", order)


def follow_queue(turn: TurnInProgress, state: State) -> None:
    """Give each school that has no subject the first technology in the queue that it may study."""
    for key in state.queue:
        if not turn.may_study(state.code, key):
            continue
        branch = turn.rules.technologies[key].branch
        cities = [city for city in turn.cities_of(state.code) if _has_idle_school(turn, city, branch)]
        for city in cities:
            turn.update(city, subjects=city.subjects | {branch: key})
        if cities:
            turn.record_step("R2.3", steps.Enrolled(tuple(city.code for city in cities), key), state.code)


def _has_idle_school(turn: TurnInProgress, city: City, branch: Branch) -> bool:
    if branch in city.subjects:
        return False
    return any(turn.type_of(building).branch == branch for building in turn.finished_buildings_in(city))
