"""A turn with its stewards."""

from collections.abc import Iterable, Mapping

from voevoda.game.garbage import no_search_for_garbage
from voevoda.game.pace import paced
from voevoda.realm.resolve import Turn, resolve
from voevoda.realm.rulings import Ruling
from voevoda.realm.secrecy import Seer
from voevoda.realm.steward import write_orders
from voevoda.realm.world import Game


@no_search_for_garbage()
def play(game: Game, letters: Mapping[str, str], rulings: Iterable[Ruling] = ()) -> Turn:
    """A steward writes for its state if no letter has come."""
    absent = [code for code, one in game.state.states.items() if one.steward and not one.is_out and code not in letters]
    seer = Seer(game)
    with paced(absent) as each:
        written = {code: write_orders(seer.view(code)) for code in each}
    return resolve(game, {**letters, **written}, written, rulings)
