"""A turn that has been played."""

from msgspec import Struct

from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.world import World


class Turn(Struct):
    """The game that a turn began with, its steps, and the world that they left."""

    before: Game
    steps: tuple[Step, ...]
    state: World  # as the next turn begins; a campaign calls it so in any rule set

    @property
    def after(self) -> Game:
        return Game(self.before.planet, self.before.rules, self.state)

    @property
    def number(self) -> int:
        return self.before.world.turn
