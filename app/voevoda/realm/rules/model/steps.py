"""What happens in a turn. These records are the file format: add to them, never change them.

A step says what its states may know. What it does to the world is in its changes, which only the master's side reads.
"""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.realm.rules.model.faults import Fault
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods, Sector, Tactic
from voevoda.realm.rules.model.rulings import Ruling, Winner
from voevoda.realm.rules.model.world import Mission, Stance

Stage = Literal["admin", "premove", "move", "aftermove", "economy", "diplomacy", "close"]
Terms = tuple[Fraction, ...]


class Change(Struct, frozen=True, array_like=True, gc=False):
    table: str  # none for the world's own fields
    code: str
    fields: dict[str, Any] | None  # all of a new record's; None drops the record


class _Step(Struct, kw_only=True, tag_field="step", tag=True, omit_defaults=True):
    rule: str = ""  # such as "realm.R4.5"
    told: tuple[str, ...] = ()  # the states that learn of it
    tick: int = 0
    changes: tuple[Change, ...] = ()


class StageBegan(_Step):
    stage: Stage


class OrdersRead(_Step):
    commands: int
    by_steward: bool = False


class Obeyed(_Step):
    """A command that does just what it says."""

    line: int
    text: str


class Skipped(_Step):
    line: int
    text: str
    fault: Fault


class ReportAsked(_Step):
    turn: int


class Begun(_Step):
    city: str
    building: str
    kind: str
    goods: Goods  # that it cost
    terms: Terms  # its listed labour, and the cell's defence


class Raised(_Step):
    """A unit, a ship, a caravan or a spy."""

    city: str
    code: str
    force: str
    people: int
    goods: Goods  # taken from the city


class Refitted(_Step):
    city: str
    code: str
    people: int  # that it now has
    goods: Goods  # taken from the city, or below 0 given back
    taken: int = 0  # people, likewise


class Granted(_Step):
    city: str
    amount: int


class Lost(_Step):
    """Something is gone, with all that it held."""

    code: str
    at: Cell
    cause: Literal["disbanded", "unpaid", "crewless", "perished", "sunk", "quit", "demolished", "deserted", "razed"]
    kind: str = ""  # a building's


class Rehomed(_Step):
    codes: tuple[str, ...]
    city: str


class TreasuryLost(_Step):
    amount: int


class Moved(_Step):
    code: str
    origin: Cell
    to: Cell
    terms: Terms  # the cost, and the speed


class Halted(_Step):
    code: str
    before: Cell
    cause: Literal["impassable", "neutral", "enemy", "time"]


class Regrouped(_Step):
    codes: tuple[str, ...]
    force: str
    at: Cell
    how: Literal["joined", "split", "loaded", "landed"]


class Founded(_Step):
    city: str
    name: Name
    at: Cell
    people: int
    goods: Goods


class Fighter(Struct, frozen=True, omit_defaults=True):
    code: str  # none for militia
    owner: str
    defends: bool
    strength: int  # people, or a ship's hit points
    weapon: str
    level: int
    tactic: Tactic | None  # a report has only its own
    defence: Fraction
    armour: str = ""
    hull: str = ""
    left: int = 0
    fled: bool = False
    pace: Fraction = Fraction(0)  # cells in a move


class Bout(Struct, frozen=True, array_like=True, gc=False):
    """One activation in which something happened. Fighters are counted from 0, and so are the line's cells."""

    fighter: int
    act: Literal["advance", "withdraw", "shoot", "strike", "retreat"]
    cell: int
    morale: int
    target: int = -1
    attempts: int = 0
    hits: int = 0
    counterhits: int = 0


class Battle(_Step):
    at: Cell
    force: str  # that attacks
    terrain: str
    fighters: tuple[Fighter, ...]
    bouts: tuple[Bout, ...]
    winner: Winner
    at_sea: bool = False
    city: str = ""
    walls: Fraction = Fraction(0)


class MilitiaLost(_Step):
    city: str
    people: int
    goods: Goods


class Ruled(_Step):
    """What follows is the master's word. A battle's sides are told of it, and so is a spy's or a command's owner."""

    ruling: Ruling


class Advanced(_Step):
    """A winner enters the cell."""

    code: str
    to: Cell


class Withdrew(_Step):
    code: str
    to: Cell


class Seized(_Step):
    caravan: str
    at: Cell
    former: str
    owner: str
    goods: Goods


class Captured(_Step):
    city: str
    name: Name
    at: Cell
    former: str
    owner: str


class Sacked(_Step):
    city: str
    event: Literal["capture", "pillage", "destroy"]
    people: int
    buildings: tuple[str, ...]  # their kinds
    goods: Goods
    booty: int = 0  # coins, for the treasury


class Wrecked(_Step):
    force: str
    at: Cell
    improvement: str


class CityFacts(Struct, frozen=True):
    people: int
    morale: Fraction
    health: Fraction
    tax: int
    goods: Goods
    buildings: tuple[str, ...]


class Spied(_Step):
    """For the spy's owner."""

    spy: str
    city: str
    mission: Mission
    success: bool
    detected: bool
    chance: Fraction  # of success, if no guard sees it
    gain: str = ""  # the technology, or the kind of building
    facts: CityFacts | None = None


class SpiedOn(_Step):
    """For the victim, who cannot tell a false charge from a true one."""

    city: str
    mission: Mission  # none, unless something was stolen or destroyed
    culprit: str
    loss: str = ""


class Hunted(_Step):
    spy: str
    owner: str
    target: str
    target_owner: str
    at: Cell
    killed: bool


class Posted(_Step):
    offer: str
    seller: str
    goods: Goods
    price: Fraction


class OfferClosed(_Step):
    offer: str
    goods: Goods  # that found no buyer


class Sold(_Step):
    offer: str
    seller: str  # a state, and so is the buyer
    buyer: str
    goods: Goods
    paid: int
    city: str  # where the payment appears
    source: str  # the city or caravan that sold
    by_treasury: bool = False


class RouteChanged(_Step):
    route: str
    origin: str
    end: str
    how: Literal["proposed", "opened", "closed"]


class Shipped(_Step):
    route: str
    city: str
    goods: Goods
    force: str  # none if the city could not afford it


class Delivered(_Step):
    city: str
    goods: Goods


class MapShared(_Step):
    giver: str
    taker: str


class Produced(_Step):
    city: str
    building: str
    sector: Sector
    terms: Terms
    product: str  # an item, food, coins, or a technology
    amount: int
    goods: Goods = {}  # that it used
    short_of: str = ""  # an input, "source" or "technology"


class Repaired(_Step):
    city: str
    ship: str
    hits: int


class Built(_Step):
    city: str
    building: str
    kind: str
    labour: Fraction
    left: Fraction


class Improved(_Step):
    at: Cell
    improvement: str
    labour: Fraction
    left: Fraction


class Learned(_Step):
    technology: str
    how: Literal["studied", "captured", "stolen"]


class Heard(_Step):
    technologies: tuple[str, ...]


class Carried(_Step):
    """A surplus of science."""

    technology: str
    points: int


class Taxed(_Step):
    city: str
    people: int
    rate: int
    amount: int
    to_treasury: int  # of the tax and of finance
    finance: int = 0


class Kept(_Step):
    """One class of upkeep."""

    city: str  # none for spies
    what: Literal["service", "buildings", "stores", "spies"]
    count: int
    goods: Goods  # that were paid
    unpaid: int = 0
    spoiled: Goods = {}


class Ate(_Step):
    city: str
    people: int
    food: int


class Grew(_Step):
    city: str
    people: int  # last turn's, and so is the health
    health: Fraction
    amount: int


class Fared(_Step):
    city: str
    what: Literal["health", "morale"]
    terms: Terms  # the old value, the curve's, the buildings', and for morale the rise in tax
    value: Fraction


class Drilled(_Step):
    count: int  # of units and ships


class StanceChanged(_Step):
    state: str
    towards: str
    stance: Stance
    governs: Stance


class Met(_Step):
    states: tuple[str, str]


class Saw(_Step):
    new_cells: int


class Scored(_Step):
    people: int
    money: int
    technologies: int
    score: Fraction


class Titled(_Step):
    title: int


class Eliminated(_Step):
    state: str


class Won(_Step):
    state: str
    name: Name
    how: Literal["survival", "share", "lead"]


class TurnEnded(_Step):
    pass


Step = (
    StageBegan | OrdersRead | Obeyed | Skipped | ReportAsked | Begun | Raised | Refitted | Granted | Lost | Rehomed
    | TreasuryLost | Moved | Halted | Regrouped | Founded | Battle | Advanced | Withdrew | Seized | Captured | Sacked
    | Wrecked | Spied | SpiedOn | Hunted | Posted | Sold | RouteChanged | Shipped | Delivered | MapShared | Produced
    | Repaired | Built | Improved | Learned | Heard | Taxed | Kept | Ate | Grew | Fared | Drilled | StanceChanged | Met
    | Saw | Scored | Titled | Eliminated | Won | TurnEnded | MilitiaLost | Ruled | OfferClosed | Carried
)  # fmt: skip
