"""A state's figures, turn by turn, from the reports that its client keeps."""

from contextlib import suppress
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.realm.client.library import Library
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.turn.victory import score_of


class Figures(NamedTuple):
    """How a state stood after a turn."""

    score: int
    people: int
    money: int
    technologies: int
    cities: int


def add_to_history(history: dict[int, Figures], library: Library) -> None:
    """Add the figures of each kept report that the history lacks, by its turn. A damaged one leaves a gap."""
    for turn in progress.track([turn for turn in library.turns() if turn not in history]):
        with suppress(RefusalError):
            history[turn] = _figures_in(library.report(turn).view)


def _figures_in(view: View) -> Figures:
    survey = Survey(view)
    scored = score_of(survey, view.reader)
    cities = len(survey.cities_of(view.reader))
    return Figures(int(scored.score), scored.people, scored.money, scored.technologies, cities)
