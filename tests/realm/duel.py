"""A duel between a player and the steward, on a small planet."""

from typing import NamedTuple

from tests.realm.long_game import count_events
from voevoda.base.language import Name
from voevoda.realm.files.game_setup import GameSetup, blank_applications
from voevoda.realm.rules.turn.play import play_turn
from voevoda.realm.rules.visibility.secrecy import state_view

SIZE = (28, 20)
LAST_TURN = 60
SEATS = ("1", "2")


class Duel(NamedTuple):
    """How a duel ended."""

    player_won: bool
    share: float  # the player's, of the score
    turns: int
    is_won_outright: bool  # by the rules, before the duel's last turn had passed
    captures: int  # of cities, by either side


def duel(player, rules, seed, seat):
    """Play until a state wins by the rules. If none has by the last turn, the higher score wins."""
    game = GameSetup(Name("Duel"), "duel", str(seed), rules, blank_applications(2, steward=True), SIZE).make_game()
    captures = 0
    while not game.world.winner and game.world.turn <= LAST_TURN:
        turn = play_turn(game, {seat: player(state_view(game, seat))})
        captures += count_events(turn.steps)["Captured"]
        game = turn.after
    states = game.world.states
    share = states[seat].score / sum(state.score for state in states.values())
    player_won = game.world.winner == seat if game.world.winner else share > 0.5
    return Duel(player_won, float(share), game.world.turn - 1, bool(game.world.winner), captures)
