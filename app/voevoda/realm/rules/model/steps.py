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
LossCause = Literal["disbanded", "unpaid", "crewless", "perished", "sunk", "quit", "demolished", "deserted", "razed"]
HaltCause = Literal["impassable", "neutral", "enemy", "time", "danger"]
Regrouping = Literal["joined", "split", "loaded", "landed"]
Act = Literal["advance", "withdraw", "shoot", "strike", "retreat"]
SackEvent = Literal["capture", "pillage", "destroy"]
RouteEvent = Literal["proposed", "opened", "closed"]
Learning = Literal["studied", "captured", "stolen"]
Victory = Literal["survival", "share", "lead"]
Terms = tuple[Fraction, ...]  # the numbers that went into a result, so that it can be explained


class Change(Struct, frozen=True, array_like=True, gc=False):
    """One record of the world is added, changed or dropped."""

    table: str  # none for the world's own fields
    code: str
    fields: dict[str, Any] | None  # all of a new record's; None drops the record


class _Step(Struct, kw_only=True, tag_field="step", tag=True, omit_defaults=True):
    """What every step has. Its class's name is its tag in the file."""

    rule: str = ""  # such as "realm.R4.5"
    told: tuple[str, ...] = ()  # the states that learn of it
    tick: int = 0
    changes: tuple[Change, ...] = ()


class StageBegan(_Step):
    """The turn comes to its next stage (R16.3)."""

    stage: Stage


class OrdersRead(_Step):
    """A state's letter has been read, and has so many commands."""

    commands: int
    by_steward: bool = False


class Obeyed(_Step):
    """A command has done just what it says."""

    line: int
    text: str


class Skipped(_Step):
    """A command could not be carried out."""

    line: int
    text: str
    fault: Fault


class ReportAsked(_Step):
    """A state asks for a past turn's report again."""

    turn: int


class Begun(_Step):
    """A city begins a building."""

    city: str
    building: str
    kind: str
    goods: Goods  # that it cost
    terms: Terms  # its listed labour, and the cell's defence


class Raised(_Step):
    """A city raises a unit, a ship, a caravan or a spy."""

    city: str
    code: str
    force: str
    people: int
    goods: Goods  # taken from the city


class Refitted(_Step):
    """A unit or a ship changes its size or its equipment."""

    city: str
    code: str
    people: int  # that it now has
    goods: Goods  # taken from the city, or below 0 given back
    taken: int = 0  # people, likewise


class Granted(_Step):
    """The treasury gives a city coins."""

    city: str
    amount: int


class Lost(_Step):
    """Something is gone, with all that it held."""

    code: str
    at: Cell
    cause: LossCause
    kind: str = ""  # a building's


class Rehomed(_Step):
    """Units and ships get another home city, or none."""

    codes: tuple[str, ...]
    city: str


class TreasuryLost(_Step):
    """The treasury is lost with the Palace."""

    amount: int


class Moved(_Step):
    """An army, a fleet or a spy takes one step."""

    code: str
    origin: Cell
    to: Cell
    terms: Terms  # the cost, and the speed


class Halted(_Step):
    """A mover stops, or waits, before a cell."""

    code: str
    before: Cell
    cause: HaltCause


class Regrouped(_Step):
    """Members pass into another force. Spies that land have none."""

    codes: tuple[str, ...]
    force: str
    at: Cell
    how: Regrouping


class Founded(_Step):
    """A unit becomes a city."""

    city: str
    name: Name
    at: Cell
    people: int
    goods: Goods


class Fighter(Struct, frozen=True, omit_defaults=True):
    """A unit, a ship or a band of militia, as it entered a battle and as it left it."""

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
    act: Act
    cell: int
    morale: int
    target: int = -1
    attempts: int = 0
    hits: int = 0
    counterhits: int = 0


class Battle(_Step):
    """A battle is fought, bout by bout."""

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
    """A city loses the militia that fell, and their arms."""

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
    """A beaten force leaves for a neighbouring cell."""

    code: str
    to: Cell


class Seized(_Step):
    """A caravan changes hands."""

    caravan: str
    at: Cell
    former: str
    owner: str
    goods: Goods


class Captured(_Step):
    """A city changes hands."""

    city: str
    name: Name
    at: Cell
    former: str
    owner: str


class Sacked(_Step):
    """A city suffers its losses from a capture, a pillage or its destruction."""

    city: str
    event: SackEvent
    people: int
    buildings: tuple[str, ...]  # their kinds
    goods: Goods
    booty: int = 0  # coins, for the treasury


class Wrecked(_Step):
    """An army destroys an improvement."""

    force: str
    at: Cell
    improvement: str


class CityFacts(Struct, frozen=True):
    """What a scout learns of a city."""

    people: int
    morale: Fraction
    health: Fraction
    tax: int
    goods: Goods
    buildings: tuple[str, ...]


class Spied(_Step):
    """A spy tries its mission in a city. This is what its owner learns."""

    spy: str
    city: str
    mission: Mission
    success: bool
    detected: bool
    chance: Fraction  # of success, if no guard sees it
    gain: str = ""  # the technology, or the kind of building
    facts: CityFacts | None = None


class SpiedOn(_Step):
    """A city's owner learns of a spy, and cannot tell a false charge from a true one."""

    city: str
    mission: Mission  # none, unless something was stolen or destroyed
    culprit: str
    loss: str = ""


class Hunted(_Step):
    """A spy attacks another that it has spotted."""

    spy: str
    owner: str
    target: str
    target_owner: str
    at: Cell
    killed: bool


class Posted(_Step):
    """An offer is made."""

    offer: str
    seller: str
    goods: Goods
    price: Fraction


class OfferClosed(_Step):
    """An offer's turn is over."""

    offer: str
    goods: Goods  # that found no buyer


class Sold(_Step):
    """A bid is filled."""

    offer: str
    seller: str  # a state, and so is the buyer
    buyer: str
    goods: Goods
    paid: int
    city: str  # where the payment appears
    source: str  # the city or caravan that sold
    by_treasury: bool = False


class RouteChanged(_Step):
    """A trade or freight route is proposed, opened or closed."""

    route: str
    origin: str
    end: str
    how: RouteEvent


class Shipped(_Step):
    """One end of a route sends its goods, or fails to."""

    route: str
    city: str
    goods: Goods
    force: str  # none if the city could not afford it


class Delivered(_Step):
    """A caravan unloads in a city."""

    city: str
    goods: Goods


class MapShared(_Step):
    """A state gives another its map."""

    giver: str
    taker: str


class Produced(_Step):
    """A building does its turn's work."""

    city: str
    building: str
    sector: Sector
    terms: Terms
    product: str  # an item, food, coins, or a technology
    amount: int
    goods: Goods = {}  # that it used
    short_of: str = ""  # an input, "source" or "technology"


class Repaired(_Step):
    """A ship regains so many hit points."""

    city: str
    ship: str
    hits: int


class Built(_Step):
    """Builders give a building their labour."""

    city: str
    building: str
    kind: str
    labour: Fraction
    left: Fraction


class Improved(_Step):
    """Units give an improvement their labour."""

    at: Cell
    improvement: str
    labour: Fraction
    left: Fraction


class Learned(_Step):
    """A state comes to know a technology."""

    technology: str
    how: Learning


class Heard(_Step):
    """A state hears of technologies."""

    technologies: tuple[str, ...]


class Carried(_Step):
    """A surplus of science is carried over to another technology."""

    technology: str
    points: int


class Taxed(_Step):
    """A city collects its tax, and sends the treasury its share."""

    city: str
    people: int
    rate: int
    amount: int
    to_treasury: int  # of the tax and of finance
    finance: int = 0
    unpaid: int = 0  # what low morale has kept from being collected


class Kept(_Step):
    """One class of upkeep is paid, as far as it can be."""

    city: str  # none for spies
    what: Literal["service", "buildings", "stores", "spies"]
    count: int
    goods: Goods  # that were paid
    unpaid: int = 0
    spoiled: Goods = {}


class Embezzled(_Step):
    """A state loses a part of the coins that lie idle."""

    hoard: int  # all its coins
    safe: int
    losses: dict[str, int]  # by the code of the city or caravan, and for the treasury by none


class Ate(_Step):
    """A city's residents eat."""

    city: str
    people: int
    food: int


class Starved(_Step):
    """Some of a city's residents die of hunger."""

    city: str
    people: int  # that there were
    toll: Fraction  # the share of them that dies
    amount: int


class Grew(_Step):
    """A city gains residents, or below 0 loses them."""

    city: str
    people: int  # last turn's, and so is the health
    health: Fraction
    amount: int


class Fared(_Step):
    """A city's health or morale is worked out anew."""

    city: str
    what: Literal["health", "morale"]
    terms: Terms  # the old value, the curve's, the buildings', and for morale the rise in tax and any war
    value: Fraction


class Drilled(_Step):
    """A state's military units and warships gain experience."""

    count: int  # of units and ships


class StanceChanged(_Step):
    """A state changes its stance towards another."""

    state: str
    towards: str
    stance: Stance
    governs: Stance


class Met(_Step):
    """Two states open relations."""

    states: tuple[str, str]


class Saw(_Step):
    """A state sees the world as the turn leaves it."""

    new_cells: int


class Scored(_Step):
    """A state's score is worked out."""

    people: int
    money: int
    technologies: int
    score: Fraction


class Titled(_Step):
    """A state earns a title."""

    title: int


class Eliminated(_Step):
    """A state is out of the game."""

    state: str


class Won(_Step):
    """A state wins, and the game is over."""

    state: str
    name: Name
    how: Victory


class FoundingFailed(_Step):
    """A unit has come to its site, and cannot found a city there."""

    unit: str
    at: Cell
    fault: Fault


class Rerouted(_Step):
    """A mover that finds its own way takes another, now that its state knows more."""

    code: str


class Enrolled(_Step):
    """Cities with idle schools take up a technology from their state's queue."""

    cities: tuple[str, ...]
    technology: str


class Wrote(_Step):
    """A state sends another a letter."""

    sender: str
    addressee: str
    text: str


class TurnEnded(_Step):
    """The turn is over, and the next one begins."""


Step = (
    StageBegan | OrdersRead | Obeyed | Skipped | ReportAsked | Begun | Raised | Refitted | Granted | Lost | Rehomed
    | TreasuryLost | Moved | Halted | Regrouped | Founded | Battle | Advanced | Withdrew | Seized | Captured | Sacked
    | Wrecked | Spied | SpiedOn | Hunted | Posted | Sold | RouteChanged | Shipped | Delivered | MapShared | Produced
    | Repaired | Built | Improved | Learned | Heard | Taxed | Kept | Ate | Grew | Fared | Drilled | StanceChanged | Met
    | Saw | Scored | Titled | Eliminated | Won | TurnEnded | MilitiaLost | Ruled | OfferClosed | Carried
    | FoundingFailed | Rerouted | Enrolled | Wrote | Starved | Embezzled
)  # fmt: skip
