"""The sectors' words are kept with a board, and must not outlive it."""

from msgspec.structs import replace

from tests.war.games import game_of
from voevoda.base.language import Name
from voevoda.war.rules.model.cards import Move
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.vocabulary import Vocabulary


def with_sector_named(game, code, name):
    sectors = game.board.sectors | {code: replace(game.board.sectors[code], name=Name(name))}
    return replace(game, board=replace(game.board, sectors=sectors))


def test_games_on_one_board_share_the_lexicon_of_sectors():
    game = game_of("L1 A1")
    later = replace(game, state=replace(game.state, turn=2))
    assert Vocabulary(later).sectors is Vocabulary(game).sectors


def test_a_changed_board_is_read_by_its_own_names():
    game = with_sector_named(game_of("L1 A1"), "A2", "Oakwood")
    assert Reader(game).read_line("L1: Oakwood").card.actions == (Move("A2"),)
    changed = with_sector_named(with_sector_named(game, "A2", "Marsh"), "A3", "Oakwood")
    assert Reader(changed).read_line("L1: Oakwood").card.actions == (Move("A3"),)
