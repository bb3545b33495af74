"""All that a campaign needs to know of a rule set's games and turns."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class BoardLike(Protocol):
    """A map, or a planet."""

    @property
    def edition(self) -> int:
        """Its number among the campaign's maps."""


class StateLike(Protocol):
    """Whatever a turn can change."""

    @property
    def turn(self) -> int:
        """The number of the turn that is to be played next."""


class GameLike(Protocol):
    """A game between two turns. Its three parts are stored apart, since the first two seldom change."""

    @property
    def board(self) -> BoardLike: ...
    @property
    def rules(self) -> object: ...
    @property
    def state(self) -> StateLike: ...


GameT = TypeVar("GameT", bound=GameLike)
GameT_co = TypeVar("GameT_co", bound=GameLike, covariant=True)


class TurnLike(Protocol[GameT_co]):
    """A resolved turn: the steps that lead from one game to the next."""

    @property
    def before(self) -> GameT_co: ...
    @property
    def after(self) -> GameT_co: ...
    @property
    def steps(self) -> Sequence[object]: ...
    @property
    def number(self) -> int: ...
