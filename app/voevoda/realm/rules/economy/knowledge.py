"""Hearing of technologies, and learning them (R2)."""

from collections.abc import Iterable

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.rules import Branch
from voevoda.realm.rules.model.world import State


def hear(editor: WorldEditor, state: State, technologies: Iterable[str], rule: str = "R2.2") -> None:
    """Let a state hear of those of the technologies that are new to it."""
    unfamiliar = set(technologies).difference(state.known, state.heard)
    # The rules' own order does not depend on how they were come across.
    if new := tuple(key for key in editor.rules.technologies if key in unfamiliar):
        editor.update(state, heard=state.heard + new)
        editor.record_step(rule, steps.Heard(new), state.code)


def learn(editor: WorldEditor, state: State, technology: str, rule: str, how: steps.Learning) -> None:
    """Let a state know a technology, and stop its cities' study of it."""
    points = {key: amount for key, amount in state.points.items() if key != technology}
    heard = tuple(key for key in state.heard if key != technology)
    queue = tuple(key for key in state.queue if key != technology)
    editor.update(state, known=(*state.known, technology), heard=heard, points=points, queue=queue)
    for city in editor.cities_of(state.code):
        editor.update(city, subjects={branch: key for branch, key in city.subjects.items() if key != technology})
    editor.record_step(rule, steps.Learned(technology, how), state.code)
    if editor.rules.research.reveals_successors:
        hear(editor, state, editor.rules.successors[technology], "R2.3")


def finish_studies(editor: WorldEditor, state: State) -> None:
    """Let a state learn each technology for which it has enough points (R2.3)."""
    for key, points in list(state.points.items()):
        technology = editor.rules.technologies[key]
        if points >= technology.cost:
            learn(editor, state, key, "R2.3", "studied")
            if not editor.rules.research.surplus_lost:
                _carry_surplus(editor, state, technology.branch, points - technology.cost)


def _carry_surplus(editor: WorldEditor, state: State, branch: Branch, surplus: int) -> None:
    """Put spare points towards the first technology of the same branch that the state has heard of."""
    for key in state.heard:
        if editor.rules.technologies[key].branch == branch:
            editor.update(state, points=state.points | {key: state.points.get(key, 0) + surplus})
            editor.record_step("R2.3", steps.Carried(key, surplus), state.code)
            return
