"""What one reader may know of a game and of a turn. Only `visibility.secrecy` makes these records."""

from fractions import Fraction

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.realm.rules.model.planet import Planet
from voevoda.realm.rules.model.rules import Rules
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.world import Passing, World


class View(Struct):
    """The planet and the world as a state, or the master, knows them.

    Another state's records have only the fields that can be seen, and the rest are blank. No view has the seed.
    """

    planet: Planet
    rules: Rules
    world: World
    reader: str = ""  # a state, or none for the master
    sight: int = -1  # the mask of the cells in sight; the master's has every bit set

    @property
    def passed(self) -> tuple[Passing, ...]:
        """The other states' forces that moved through the reader's sight in the last turn. The master has none."""
        memory = self.world.memories.get(self.reader)
        return memory.passed if memory else ()

    @property
    def gone_by(self) -> list[Passing]:
        """Those of them that are no longer to be seen."""
        return [passing for passing in self.passed if passing.force not in self.world.forces]


class Place(Struct, frozen=True):
    """How a state has ended the game."""

    state: str
    name: Name
    leader: str
    score: Fraction
    share: int  # of the world's score, in whole per cent
    title: int
    is_out: bool


class Race(Struct, frozen=True):
    """What a state is told of the race to win. Shares are cut to whole per cent, and the leader is not named."""

    share: int
    largest_share: int
    standings: tuple[Place, ...] = ()  # the winner first; there are none until the game is over


class Report(Struct):
    """What a state learns of one turn."""

    turn: int  # that was played; one less than the state's first for its opening position
    view: View
    before: View | None = None
    events: tuple[Step, ...] = ()
    opening: View | None = None  # as the last turn left it, if the master changed the game before this one
    race: Race | None = None
