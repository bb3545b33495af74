"""Everything that is true between two turns, secrets included."""

from functools import cached_property

from msgspec import Struct

from voevoda.game.board import Board
from voevoda.game.factions import Faction, Pact, Pair, Stances
from voevoda.language import Name
from voevoda.war.cards import faction_of_form, is_form
from voevoda.war.facts import Enterprise, Finding, LedgerLine, Message, Sighting, StandingOrder
from voevoda.war.rules import Kind, Operation, Rules, UnitKind


class Unit(Struct, frozen=True, gc=False, omit_defaults=True):
    code: str
    faction: str
    kind: UnitKind
    strength: int
    at: str  # for a passenger, its fleet's sector
    hidden: bool = False
    aboard: str | None = None
    name: Name = Name()
    owner: Name = Name()

    @property
    def in_the_open(self) -> bool:
        return not self.hidden and self.aboard is None


class County(Struct, frozen=True, omit_defaults=True):
    holder: str | None = None
    fort: int = 0  # 0 is no fort
    ruler: Name = Name()
    enterprises: tuple[Enterprise, ...] = ()
    pillage_due: tuple[int, ...] = ()  # turns at whose end the enterprises are destroyed


class OperationCard(Struct, frozen=True):
    faction: str
    operation: str
    spent: bool = False


class Estate(Struct, frozen=True, omit_defaults=True):
    """What a faction has and knows, besides its units, counties and cards."""

    treasury: int = 0
    technologies: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    last_seen: dict[str, Sighting] = {}
    ledger: tuple[LedgerLine, ...] = ()  # of this turn and the last, or each stored turn would hold all the others


class State(Struct):
    title: Name
    turn: int
    factions: dict[str, Faction]
    estates: dict[str, Estate]
    units: dict[str, Unit]
    counties: dict[str, County]
    cards: dict[str, OperationCard]
    peace: tuple[Pair, ...] = ()
    alliances: tuple[Pair, ...] = ()
    fallen: dict[str, int] = {}  # a code is never reused; the value is the turn of its loss
    pacts: tuple[Pact, ...] = ()  # that begin with the next turn
    standing: dict[str, StandingOrder] = {}
    messages: tuple[Message, ...] = ()  # of this turn and the last


class Game(Struct, dict=True):
    """A state with the board and the rules that it is played by."""

    board: Board
    rules: Rules
    state: State

    @cached_property
    def stances(self) -> Stances:
        return Stances(self.state.factions, self.state.peace, self.state.alliances)

    def kind_of(self, unit: Unit) -> Kind:
        return self.rules.kinds[unit.kind]

    def operation_of(self, serial: str) -> Operation:
        return self.rules.operations[self.state.cards[serial].operation]

    def faction_of(self, head: str) -> str:
        """Whose card this is: a unit's code, or `@` and a faction."""
        return faction_of_form(head) if is_form(head) else self.state.units[head].faction
