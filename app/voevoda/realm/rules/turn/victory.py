"""Score, titles, elimination and victory (R3.2, R16.1, R16.2)."""

from typing import Any

from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.rules import COINS
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import State, Unit


def scored(survey: Survey, code: str) -> steps.Scored:
    state, units = survey.world.states[code], [one for one in survey.service_of(code) if isinstance(one, Unit)]
    purses = [one.goods for one in survey.cities_of(code)] + [one.goods for one in survey.caravans_of(code)]
    money = state.treasury + sum(goods.get(COINS, 0) for goods in (*purses, *(one.goods for one in units)))
    facts = survey.people_of(code), money, len(state.known)
    return steps.Scored(*facts, formulas.score(*facts))


def _eliminate(position: Position, state: State) -> None:
    """Its ships, caravans and spies go with it."""
    for one in (*position.service_of(state.code), *position.caravans_of(state.code), *position.movers(state.code)):
        position.drop(one)
    position.set(state, is_out=True, treasury=0, score=formulas.score(0, 0, 0))
    position.tell("R3.2", steps.Eliminated(state.code), state.code, *state.stances)


def strike_off(position: Position) -> None:
    for state in position.world.states.values():
        if not (
            state.is_out
            or position.cities_of(state.code)
            or any(isinstance(one, Unit) for one in position.service_of(state.code))
        ):
            _eliminate(position, state)


def reckon(position: Position) -> None:
    rules, world = position.rules.victory, position.world
    living = [one for one in world.states.values() if not one.is_out]
    for state in living:
        position.set(state, score=(step := scored(position, state.code)).score)
        position.tell("R16.1", step, state.code)
    total, is_late = sum(one.score for one in living), world.turn >= rules.from_turn
    for state in living if is_late else ():
        if (title := sum(100 * state.score >= share * total for share in rules.titles)) > state.title:
            position.set(state, title=title)
            position.tell("R16.2", steps.Titled(title), state.code)
    if not living:
        return
    leader = max(
        living,
        key=lambda one: (
            one.score,
            position.people_of(one.code) * rules.ties_by_people,
            position.lot("lead", one.code),
        ),
    )
    ways: dict[Any, bool] = {
        "survival": len(living) == 1 < len(world.states),
        "share": is_late and 100 * leader.score >= rules.share * total,
        "lead": world.turn >= rules.last_turn,
    }
    if how := next((way for way, is_met in ways.items() if is_met), None):
        position.set(world, winner=leader.code)
        position.tell("R16.2", steps.Won(leader.code, leader.name, how), *world.states)
