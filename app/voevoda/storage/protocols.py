"""All that a campaign needs to know of a rule set's games and turns."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class AnyBoard(Protocol):
    @property
    def edition(self) -> int: ...


class AnyState(Protocol):
    @property
    def turn(self) -> int: ...


class AnyGame(Protocol):
    @property
    def board(self) -> AnyBoard: ...
    @property
    def rules(self) -> object: ...
    @property
    def state(self) -> AnyState: ...


G = TypeVar("G", bound=AnyGame)
G_co = TypeVar("G_co", bound=AnyGame, covariant=True)


class AnyTurn(Protocol[G_co]):
    @property
    def before(self) -> G_co: ...
    @property
    def after(self) -> G_co: ...
    @property
    def steps(self) -> Sequence[object]: ...
    @property
    def number(self) -> int: ...
