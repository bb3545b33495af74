"""A turn with its stewards."""

from collections.abc import Iterable, Mapping

from voevoda.base import progress
from voevoda.base.garbage import collector_paused
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.resolve import Turn, resolve
from voevoda.realm.rules.visibility.secrecy import Seer


@collector_paused()
def play(game: Game, letters: Mapping[str, str], rulings: Iterable[Ruling] = ()) -> Turn:
    """A steward writes for its state if no letter has come."""
    absent = [code for code, one in game.world.states.items() if one.steward and not one.is_out and code not in letters]
    seer = Seer(game)
    written = {code: write_orders(seer.view(code)) for code in progress.track(absent)}
    return resolve(game, {**letters, **written}, written, rulings)
