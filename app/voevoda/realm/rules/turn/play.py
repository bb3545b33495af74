"""Plays a turn in which stewards write the missing letters."""

from collections.abc import Iterable, Mapping

from voevoda.base import progress
from voevoda.base.garbage import collector_paused
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import ViewBuilder


@collector_paused()
def play_turn(
    game: Game, letters: Mapping[str, str], rulings: Iterable[Ruling] = (), pictures: Mapping[str, str] | None = None
) -> Turn:
    """Resolve a turn. A state that has a steward and has sent no letter gets one written from its own view."""
    states = game.world.states.values()
    absent = [state.code for state in states if state.steward and not state.is_out and state.code not in letters]
    views = ViewBuilder(game)
    stewards_letters = {code: write_orders(views.view(code)) for code in progress.track(absent)}
    return resolve(
        game, {**letters, **stewards_letters}, by_steward=stewards_letters, rulings=rulings, pictures=pictures
    )
