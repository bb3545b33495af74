"""The records of what one reader may know. Whatever is drawn or printed is given these, and never the state."""

from msgspec import Struct

from voevoda.base.factions import Faction, FactionPair, Pact, Stance
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, Place
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.cards import Card, CardChange
from voevoda.war.rules.model.facts import Enterprise, Finding, Item, LedgerLine, Purse, Room, Spell, StandingOrder
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.rules.model.people import Person
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.rulings import DisbandUnits, RulingOnBox
from voevoda.war.rules.model.steps import Captured, Step
from voevoda.war.rules.visibility.changes import Change, Changes, SitedEnterprise, WorldChanges


class Token(Struct, frozen=True):
    """A unit as one reader sees it. What the reader may not know is left at its default."""

    code: str
    faction: str
    kind: UnitKind  # as shown to the reader (I1, K3)
    at: str
    towards: str | None = None  # the far side of the border on which it is stopped
    strength: int | None = None
    hidden: bool = False
    aboard: str | None = None
    name: Name = Name()
    owner: Name = Name()


class KnownCounty(Struct, frozen=True):
    """A county as one reader sees it. What the reader may not know is left at its default."""

    holder: str | None
    fort: int
    seen: int | None = None  # under fog, the turn in which the holder was last seen; 0 is never
    pillage_due: int | None = None
    enterprises: tuple[Enterprise, ...] = ()
    ruler: Name = Name()


class View(Struct):
    """The map at one moment, as one reader sees it."""

    title: Name
    turn: int
    board: Board
    rules: Rules
    factions: dict[str, Faction]
    counties: dict[str, KnownCounty]
    tokens: dict[str, Token]  # in code order
    items: dict[str, Item] = {}
    people: dict[str, Person] = {}  # by id; who is who is no secret


class Route(Struct, frozen=True):
    """One leg of a unit's way, drawn as an arrow."""

    unit: str
    faction: str
    origin: str
    to: str
    style: str = "move"  # or "ferry", "border" or "void"


class BattleNews(Struct, frozen=True):
    """All that a faction learns of a battle (I3). Each list is in code order."""

    place: Place
    fought: tuple[tuple[str, str], ...]  # a unit and its faction
    fell: tuple[str, ...]
    winners: tuple[str, ...]
    fort: str | None  # for whom a fort fought


class Verdict(Struct, frozen=True):
    """A ruling on a battle or a county whose reason the master has shared. What was ruled is not told."""

    place: Place
    reason: str
    on_battle: bool


class HeldAbility(Struct, frozen=True):
    """An ability card in a faction's hand."""

    ability: Ability  # with its bonuses
    owners: tuple[str, ...]
    bonuses: tuple[str, ...]
    is_tied: bool  # whether it is tied to owners, so that playing does not spend it


class Report(Struct):
    """One faction's news of one turn, or what one of its people may know of that (L4)."""

    faction: str
    turn: int | None  # None for the opening position
    view: View  # after the turn
    routes: tuple[Route, ...] = ()
    cards: tuple[Card, ...] = ()
    without_cards: tuple[str, ...] = ()  # its units for which no card was handed in
    events: tuple[Step, ...] = ()  # the steps of its own units and cards
    battles: tuple[BattleNews, ...] = ()
    captures: tuple[Captured, ...] = ()
    lost: tuple[Token, ...] = ()  # its lost units, as they stood when the turn began
    rulings: tuple[RulingOnBox | DisbandUnits, ...] = ()  # on its own cards and units, with only the shared reasons
    verdicts: tuple[Verdict, ...] = ()
    findings: tuple[Finding, ...] = ()
    # The faction's own under an empty key, and its people's by their ids. One that the reader may not know is missing.
    purses: dict[str, Purse] = {}
    technologies: tuple[str, ...] = ()
    operation_cards: dict[str, str] = {}  # the operations of its unspent cards, by serial
    card_owners: dict[str, Name] = {}  # by serial, of its unspent cards that have one
    rooms: dict[EnterpriseKind, Room] = {}  # in each kind of enterprise that keeps units
    stances: dict[str, Stance] = {}  # with each faction that it is not at war with
    pacts: tuple[Pact, ...] = ()  # its own, that begin with the next turn
    messages: tuple[str, ...] = ()
    energy: int = 0
    energy_ledger: tuple[LedgerLine, ...] = ()
    abilities: dict[str, HeldAbility] = {}  # by serial
    spells: tuple[Spell, ...] = ()  # those in force in the turn to come, as far as it may know
    felt: tuple[Spell, ...] = ()  # what others' cards did to it in this turn
    changes: Changes = Changes()  # those that were made before the turn was played
    card_changes: tuple[CardChange, ...] = ()  # of the cards that it wrote
    person: str = ""  # the reader, if that is one of the faction's people
    lost_enterprises: tuple[SitedEnterprise, ...] = ()  # in a person's own report, those that the turn took (L3, C2)

    @property
    def purse(self) -> Purse:
        """The faction's own purse. It is empty if the reader may not know it."""
        return self.purses.get("", Purse())


class Bulletin(Struct):
    """Everyone's news of one turn. It is made of public views, so it cannot tell a fallen unit from a hidden one."""

    turn: int | None  # None for the opening position
    before: View
    view: View  # after the turn
    opening: View  # as the turn before left it
    changes: WorldChanges = WorldChanges()  # the master's, from `opening` to `before`
    gifts: tuple[Change[str | None], ...] = ()  # the counties that factions handed over in that time


class Wall(Struct, frozen=True):
    """What stands on the wall map, where everyone can see it."""

    edition: int = 0  # of the map
    tokens: dict[str, Token] = {}
    holders: dict[str, str] = {}
    forts: dict[str, int] = {}

    @classmethod
    def of(cls, public: View) -> "Wall":
        """Return the wall map that shows a public view."""
        holders = {code: county.holder for code, county in public.counties.items() if county.holder}
        forts = {code: county.fort for code, county in public.counties.items() if county.fort}
        return cls(public.board.edition, public.tokens, holders, forts)


class Dossier(Struct):
    """The whole game with all its secrets, for the master alone."""

    turn: int | None  # the last that was played
    view: View
    reports: list[Report]
    peace: tuple[FactionPair, ...]
    alliances: tuple[FactionPair, ...]
    steps: tuple[Step, ...]  # of that turn
    played_on: View  # the map as that turn began
    cards: tuple[Card, ...]  # those handed in for the next turn
    spent: tuple[str, ...]  # the serials of spent cards
    standing: dict[str, StandingOrder]
    pillage: dict[str, tuple[int, ...]]  # every mark, where a view has only the first
    spells: tuple[Spell, ...] = ()
