"""All that a campaign needs to know of a rule set's games and turns."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class AnyBoard(Protocol):
    """A map, or a planet."""

    @property
    def edition(self) -> int:
        """Its number among the campaign's maps."""


class AnyState(Protocol):
    """Whatever a turn can change."""

    @property
    def turn(self) -> int:
        """The number of the turn that is to be played next."""


class AnyGame(Protocol):
    """A game between two turns. Its three parts are stored apart, since the first two seldom change."""

    @property
    def board(self) -> AnyBoard: ...
    @property
    def rules(self) -> object: ...
    @property
    def state(self) -> AnyState: ...


G = TypeVar("G", bound=AnyGame)
G_co = TypeVar("G_co", bound=AnyGame, covariant=True)


class AnyTurn(Protocol[G_co]):
    """A resolved turn: the steps that lead from one game to the next."""

    @property
    def before(self) -> G_co: ...
    @property
    def after(self) -> G_co: ...
    @property
    def steps(self) -> Sequence[object]: ...
    @property
    def number(self) -> int: ...
