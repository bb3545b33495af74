"""Everything that is true between two turns, secrets included."""

from functools import cached_property

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Faction, Pact, Pair, Stances
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.facts import Enterprise, Finding, Item, LedgerLine, Message, Sighting, Spell, StandingOrder
from voevoda.war.rules.model.rules import Kind, Rules, UnitKind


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


class OperationCard(Struct, frozen=True, omit_defaults=True):
    faction: str
    operation: str
    spent: bool = False
    owners: tuple[str, ...] = ()  # units (G2)
    bonuses: tuple[str, ...] = ()
    outlives: bool = False  # its owners

    @property
    def is_lasting(self) -> bool:
        return bool(self.owners) or self.outlives


class Shelf(Struct, frozen=True):
    """What is put away while ability cards are switched off."""

    cards: dict[str, OperationCard]
    items: dict[str, Item]
    spells: tuple[Spell, ...]


class Estate(Struct, frozen=True, omit_defaults=True):
    """What a faction has and knows, besides its units, counties and cards."""

    treasury: int = 0
    technologies: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    last_seen: dict[str, Sighting] = {}
    ledger: tuple[LedgerLine, ...] = ()  # of this turn and the last, or each stored turn would hold all the others
    energy: int = 0
    energy_ledger: tuple[LedgerLine, ...] = ()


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
    items: dict[str, Item] = {}
    spells: tuple[Spell, ...] = ()
    came_from: dict[str, str] = {}  # by unit, while ability cards are on
    shelf: Shelf | None = None

    def place_of(self, item: Item) -> str:
        return self.units[item.bearer].at if item.bearer else item.at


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

    def operation_of(self, serial: str) -> Ability:
        """With its bonuses."""
        card = self.state.cards[serial]
        ability = self.rules.card(card.operation)
        return ability.with_bonuses(card.bonuses) if card.bonuses else ability

    def owners_of(self, serial: str) -> tuple[str, ...]:
        """Those that live, and are still its faction's."""
        card, units = self.state.cards[serial], self.state.units
        return card.owners and tuple(one for one in card.owners if one in units and units[one].faction == card.faction)

    def lapsed(self) -> list[str]:
        """The cards that have just lost their last owner (G2)."""
        tied = (
            serial for serial, card in self.state.cards.items() if card.owners and not (card.spent or card.outlives)
        )
        return in_code_order(serial for serial in tied if not self.owners_of(serial))

    def faction_of(self, head: str) -> str:
        """Whose card this is: a unit's code, or `@` and a faction."""
        return faction_of_form(head) if is_form(head) else self.state.units[head].faction
