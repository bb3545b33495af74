"""Everything that is true between two turns, secrets included."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Faction, FactionPair, Pact, Stances
from voevoda.base.language import Name
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import faction_of_form, is_form
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.model.facts import Enterprise, Finding, Item, LedgerLine, Message, Sighting, Spell, StandingOrder
from voevoda.war.rules.model.goods import COINS, Goods, goods_of
from voevoda.war.rules.model.kinds import EnterpriseKind, Kind, UnitKind
from voevoda.war.rules.model.people import NO_NAME, Account, Person, Roll
from voevoda.war.rules.model.rules import Rules


class Unit(Struct, frozen=True, gc=False, omit_defaults=True):
    """A body of troops, a fleet or a creature, which takes one card a turn (section U)."""

    code: str
    faction: str
    kind: UnitKind
    strength: int
    at: str  # its sector; for a passenger, its fleet's sector
    hidden: bool = False
    aboard: str | None = None  # the fleet that carries it
    name: Name = Name()
    owner: Name = Name()  # the person who holds its card (L1)

    @property
    def in_the_open(self) -> bool:
        """Whether it is neither hidden nor aboard, so that it can be seen, stopped and fought."""
        return not self.hidden and self.aboard is None


class County(Struct, frozen=True, omit_defaults=True):
    """Who holds a land sector, and what stands in it (M3)."""

    holder: str | None = None
    fort: int = 0  # the fort's strength, or 0 if there is no fort
    ruler: Name = Name()
    enterprises: tuple[Enterprise, ...] = ()
    pillage_due: tuple[int, ...] = ()  # the turns at whose end the enterprises are destroyed


class OperationCard(Struct, frozen=True, omit_defaults=True):
    """One faction's copy of an operation or of an ability card (O1)."""

    faction: str
    operation: str  # the key of its text in the rules
    spent: bool = False
    owners: tuple[str, ...] = ()  # the units that it is tied to (G2)
    bonuses: tuple[str, ...] = ()
    outlives: bool = False  # whether it stays when its owners are gone
    owner: Name = NO_NAME  # the person who holds it (L1), which has nothing to do with `owners`

    @property
    def is_lasting(self) -> bool:
        """Whether it can be played without being spent."""
        return bool(self.owners) or self.outlives


class Shelf(Struct, frozen=True):
    """What is put away while ability cards are switched off."""

    cards: dict[str, OperationCard]
    items: dict[str, Item]
    spells: tuple[Spell, ...]


class Estate(Struct, frozen=True, omit_defaults=True):
    """What a faction has and knows, besides its units, counties and cards.

    A person's purse is an estate too, with nothing in it but a treasury, a stock and a ledger.
    """

    treasury: int = 0
    technologies: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    last_seen: dict[str, Sighting] = {}  # by county, under fog (I5)
    # The ledgers cover only this turn and the last. Otherwise each stored turn would hold all the others.
    ledger: tuple[LedgerLine, ...] = ()
    energy: int = 0
    energy_ledger: tuple[LedgerLine, ...] = ()
    stock: Goods = {}  # the resources other than coins (E5)

    @property
    def goods(self) -> Goods:
        """The coins and the stock together."""
        return goods_of({COINS: self.treasury} | self.stock)

    def plus(self, goods: Goods) -> "Estate":
        """Return the estate with these goods added, and with its ledger as it was."""
        treasury = self.treasury + goods.get(COINS, 0)
        if not self.stock and goods.keys() <= {COINS}:
            return replace(self, treasury=treasury)
        stock = dict(self.stock)
        for resource, count in goods.items():
            if resource != COINS:
                stock[resource] = stock.get(resource, 0) + count
        return replace(self, treasury=treasury, stock=goods_of(dict(sorted(stock.items()))))


_EMPTY_PURSE = Estate()


class State(Struct):
    """All that a turn or a deed can change."""

    title: Name
    turn: int  # the one that is to be played next
    factions: dict[str, Faction]  # by id
    estates: dict[str, Estate]  # by faction
    units: dict[str, Unit]  # by code
    counties: dict[str, County]  # by code
    cards: dict[str, OperationCard]  # by serial
    peace: tuple[FactionPair, ...] = ()
    alliances: tuple[FactionPair, ...] = ()
    fallen: dict[str, int] = {}  # the turn in which each lost unit fell; its code is never used again
    pacts: tuple[Pact, ...] = ()  # the treaties that begin with the next turn
    standing: dict[str, StandingOrder] = {}  # by unit
    messages: tuple[Message, ...] = ()  # of this turn and the last
    items: dict[str, Item] = {}  # by code
    spells: tuple[Spell, ...] = ()
    came_from: dict[str, str] = {}  # the sector that each unit last left; kept only while ability cards are on
    shelf: Shelf | None = None
    people: dict[str, Person] = {}  # by id
    purses: dict[str, Estate] = {}  # by person, of those who have ever had anything
    raised: dict[str, dict[EnterpriseKind, int]] = {}  # by county, how many units were raised in this turn (E9)

    def purse(self, account: Account) -> Estate:
        """Return the estate that holds a faction's resources, or a person's."""
        if account.person:
            return self.purses.get(account.person, _EMPTY_PURSE)
        return self.estates[account.faction]

    def put_purse(self, account: Account, estate: Estate) -> None:
        """Put an estate in place of the one that `purse` returns."""
        if account.person:
            self.purses[account.person] = estate
        else:
            self.estates[account.faction] = estate

    def place_of(self, item: Item) -> str:
        """Return the sector that an item is in. One that has a bearer is wherever its bearer is."""
        return self.units[item.bearer].at if item.bearer else item.at


class Prelude(Struct, frozen=True):
    """How a game came from the end of the last turn to where it is, by deeds and changes of map. It is not stored."""

    opening: "Game"  # as the last turn left it
    dealings: tuple[FactionDeed, ...] = ()  # the factions' own deeds; every other change is the master's


class Game(Struct, dict=True):
    """A state with the board and the rules that it is played by."""

    board: Board
    rules: Rules
    state: State
    prelude: Prelude | None = None  # None if nothing has been done since the last turn

    def prelude_with(self, dealings: Iterable[FactionDeed] = ()) -> Prelude:
        """Return the prelude of a game that is made from this one before the turn is played."""
        prelude = self.prelude or Prelude(self)
        return Prelude(prelude.opening, (*prelude.dealings, *dealings))

    @cached_property
    def stances(self) -> Stances:
        """Who is at war, at peace or allied with whom."""
        return Stances(self.state.factions, self.state.peace, self.state.alliances)

    @cached_property
    def roll(self) -> Roll:
        """The people, by their names."""
        return Roll(self.state.people)

    def account_of(self, faction: str, owner: Name) -> Account:
        """Return whose purse a faction's unit is kept from, or its enterprise yields to (L2)."""
        if owner and self.rules.settings.has_purses:
            return Account(faction, self.roll.owner(faction, owner))
        return Account(faction)

    def knows_only_own(self, person: str) -> bool:
        """Return whether a person is kept from the secrets of the faction and of its other people (L4)."""
        return bool(person) and self.rules.settings.secrets == "owner" and not self.state.people[person].leader

    def kind_of(self, unit: Unit) -> Kind:
        """Return what the rules say of units of this one's kind."""
        return self.rules.kinds[unit.kind]

    def operation_of(self, serial: str) -> Ability:
        """Return what the card with this serial does, with its bonuses counted in."""
        card = self.state.cards[serial]
        ability = self.rules.card(card.operation)
        return ability.with_bonuses(card.bonuses) if card.bonuses else ability

    def owners_of(self, serial: str) -> tuple[str, ...]:
        """Return those of a card's owners that are alive and still belong to its faction."""
        card = self.state.cards[serial]
        if not card.owners:
            return ()
        units = self.state.units
        return tuple(code for code in card.owners if code in units and units[code].faction == card.faction)

    def lapsed_cards(self) -> list[str]:
        """Return the serials of the cards that have lost their last owner and are not yet spent (G2)."""
        return in_code_order(filter(self.has_lapsed, self.state.cards))

    def has_lapsed(self, serial: str) -> bool:
        """Return whether a card has lost its last owner and is not yet spent (G2)."""
        card = self.state.cards[serial]
        return bool(card.owners) and not card.spent and not card.outlives and not self.owners_of(serial)

    def faction_of(self, head: str) -> str:
        """Return the faction that hands in the card with this head."""
        return faction_of_form(head) if is_form(head) else self.state.units[head].faction
