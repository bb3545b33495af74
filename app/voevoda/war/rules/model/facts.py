"""Facts that a faction can come to know. Both the state and the views are made of them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.rules import EnterpriseKind, UnitKind


class Enterprise(Struct, frozen=True, omit_defaults=True):
    id: str
    name: Name
    kind: EnterpriseKind
    idle_until: int = 0  # the last turn in which sabotage keeps it idle
    makes: tuple[str, ...] = ()  # a headquarters' operations; by default any
    made: tuple[int, int] = (0, 0)  # a turn, and how many cards it made in it

    def made_in(self, turn: int) -> int:
        return self.made[1] if self.made[0] == turn else 0


class SectorFinding(Struct, frozen=True, tag="sector"):
    turn: int
    sector: str
    enterprises: tuple[tuple[Name, EnterpriseKind], ...]


class UnitFinding(Struct, frozen=True, tag="unit"):
    turn: int
    unit: str
    kind: UnitKind
    strength: int


Finding = SectorFinding | UnitFinding


class Sighting(Struct, frozen=True):
    """Who held a county when a faction last saw it (I5)."""

    holder: str | None
    turn: int


class LedgerLine(Struct, frozen=True, omit_defaults=True):
    turn: int
    kind: str  # a price's key, or "income", "grant", "sent" or "received"
    amount: int  # the change to the treasury
    about: str = ""
    at_table: int = 0  # what changed hands in real coins


class Room(NamedTuple):
    used: int
    places: int


class Message(Struct, frozen=True):
    turn: int
    to: str  # empty for all
    text: str


class StandingOrder(Struct, frozen=True):
    """A wild unit's standing order."""

    kind: Literal["hold", "patrol", "raid"]
    route: tuple[str, ...] = ()
    since: int = 1


class Spell(Struct, frozen=True):
    """An effect under way. It is on its units wherever they go, and on whoever is in its sectors."""

    faction: str  # empty for a reader who may not know whose it is
    serial: str
    effect: Effect
    units: tuple[str, ...]
    sectors: tuple[str, ...]
    until: int  # the last turn in which it works


class Item(Struct, frozen=True, omit_defaults=True):
    name: Name
    at: str  # in the state, out of date while it has a bearer
    bearer: str | None = None
