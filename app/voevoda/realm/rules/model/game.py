"""The whole game, with the seed and every state's secrets.

Whatever words, paints or plays for a state works from a view, and an import contract keeps it from this module.
"""

from msgspec import Struct

from voevoda.realm.rules.model.planet import Planet
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.world import World


class Game(Struct):
    """All that is needed to play the next turn.

    `board` and `state` are what a campaign calls these fields in any rule set. In Realm a state is a player's country,
    so its own code says `planet` and `world`.
    """

    board: Planet
    rules: Rules
    state: World

    @property
    def planet(self) -> Planet:
        return self.board

    @property
    def world(self) -> World:
        return self.state
