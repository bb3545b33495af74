"""Facts that a faction can come to know. Both the state and the views are made of them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.goods import COINS, Amount, Goods, goods_of
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.rules.model.people import NO_NAME
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.zones import Zone


class Enterprise(Struct, frozen=True, omit_defaults=True):
    """A named building in a county (M3)."""

    id: str
    name: Name
    kind: EnterpriseKind
    idle_until: int = 0  # the last turn in which sabotage keeps it idle
    makes: tuple[str, ...] = ()  # the operations that a headquarters can make; empty for any
    made: tuple[int, int] = (0, 0)  # a turn, and how many cards it made in it
    owner: Name = NO_NAME  # a person of the county's holder (L1)
    income: Amount | None = None  # its own, in place of its kind's (E6)

    def income_under(self, rules: Rules) -> Goods:
        """Return what it yields in a turn, and below 0 what it takes (E6, E7)."""
        return goods_of(self.amount_under(rules))

    def amount_under(self, rules: Rules) -> Amount:
        """Return the same income as it is stored: the enterprise's own if it has one, or else its kind's."""
        return rules.income.get(self.kind, 0) if self.income is None else self.income

    def cards_made_in(self, turn: int) -> int:
        """Return how many cards this headquarters has made in a turn (E3)."""
        last_turn, count = self.made
        return count if last_turn == turn else 0


class SectorFinding(Struct, frozen=True, tag="sector"):
    """What scouting has told a faction of a sector's enterprises (I4)."""

    turn: int
    sector: str
    enterprises: tuple[tuple[Name, EnterpriseKind], ...]


class UnitFinding(Struct, frozen=True, tag="unit"):
    """What scouting has told a faction of a unit's true kind and strength (I4)."""

    turn: int
    unit: str
    kind: UnitKind
    strength: int


class HiddenUnitFinding(Struct, frozen=True, tag="hidden-unit"):
    """A hidden unit that a faction's scouts or card have revealed (H2, I4). Its kind and strength stay secret."""

    turn: int
    sector: str
    unit: str
    faction: str  # the unit's own


Finding = SectorFinding | UnitFinding | HiddenUnitFinding


class Sighting(Struct, frozen=True):
    """Who held a county when a faction last saw it (I5)."""

    holder: str | None
    turn: int


class LedgerLine(Struct, frozen=True, omit_defaults=True):
    """One change to one resource in a purse, or to a faction's energy."""

    turn: int
    kind: str  # a price's key, or one of `LEDGER_KINDS`
    amount: int  # the change to the purse
    about: str = ""
    at_table: int = 0  # what changed hands in real coins
    resource: str = COINS
    name: Name = NO_NAME  # of the person or the enterprise that it is about


LEDGER_KINDS = ("income", "work", "upkeep", "grant", "sent", "received", "inherited", "brought-forward")


class Purse(Struct, frozen=True):
    """What a faction or a person has, earns and spends, as whoever may know it is told."""

    goods: Goods = {}
    income: Goods = {}  # of its working enterprises, if none lacks what it takes
    upkeep: Goods = {}
    ledger: tuple[LedgerLine, ...] = ()


class Room(NamedTuple):
    """How many units a faction's enterprises of one kind keep, and can keep (E1)."""

    used: int
    places: int


class Message(Struct, frozen=True):
    """The master's own words, for a faction's report."""

    turn: int
    to: str  # a faction, or empty for all
    text: str


class StandingOrder(Struct, frozen=True):
    """An order from which a wild unit's card is written in every turn."""

    kind: Literal["hold", "patrol", "raid"]
    route: tuple[str, ...] = ()  # the stops of a patrol
    since: int = 1  # the turn in which it was given


class Spell(Struct, frozen=True, omit_defaults=True):
    """An effect under way. It is on its units wherever they go, and on whoever is in its sectors."""

    faction: str  # empty for a reader who may not know whose it is
    serial: str
    effect: Effect
    units: tuple[str, ...]
    sectors: tuple[str, ...]
    until: int  # the last turn in which it works
    zone: Zone | None = None  # by which it lets its units move (X14)


class Item(Struct, frozen=True, omit_defaults=True):
    """A thing that lies in a sector, or that a unit bears (X7)."""

    name: Name
    at: str  # In the state this is out of date while the item has a bearer. `State.place_of` is always right.
    bearer: str | None = None
