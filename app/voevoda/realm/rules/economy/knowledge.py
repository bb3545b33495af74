"""Learning and hearing of technologies (R2)."""

from collections.abc import Iterable
from typing import Any

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.position import Position
from voevoda.realm.rules.model.world import State


def hear(position: Position, state: State, technologies: Iterable[str], rule: str = "R2.2") -> None:
    wanted = set(technologies).difference(state.known, state.heard)
    if new := tuple(key for key in position.rules.technologies if key in wanted):
        position.set(state, heard=state.heard + new)
        position.tell(rule, steps.Heard(new), state.code)


def learn(position: Position, state: State, technology: str, rule: str, how: Any) -> None:
    points = {key: amount for key, amount in state.points.items() if key != technology}
    heard = tuple(key for key in state.heard if key != technology)
    position.set(state, known=(*state.known, technology), heard=heard, points=points)
    for city in position.cities_of(state.code):
        position.set(city, subjects={branch: key for branch, key in city.subjects.items() if key != technology})
    position.tell(rule, steps.Learned(technology, how), state.code)
    if position.rules.research.reveals_successors:
        hear(position, state, position.rules.successors[technology], "R2.3")
