"""All that there is in a game. These records are the file format: add to them, never change them.

A field's value is replaced and never changed in place, so a shallow copy of each record is a copy of the world.
"""

from fractions import Fraction
from typing import Literal, Protocol

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.realm.rules.model.planet import Cell, Deposit, Planet
from voevoda.realm.rules.model.rules import ArmyOrder, Branch, Goods, Rules, Tactic

Stance = Literal["war", "neutral", "peace", "alliance"]  # ascending
Mission = Literal["none", "hide", "kill", "guard", "scout", "steal", "sabotage"]

_ZERO = Fraction(0)


class Record(Struct, omit_defaults=True):
    code: str


class State(Record):
    """Its code is its number."""

    name: Name
    colour: str
    emblem: str
    leader: str = ""
    picture: str = ""  # the player's own emblem: a PNG in base64
    email: str = ""
    password: str = ""
    language: str = ""
    steward: bool = False
    joined: int = 1
    treasury: int = 0
    known: tuple[str, ...] = ()
    heard: tuple[str, ...] = ()  # of, and not known
    points: dict[str, int] = {}  # of science, by technology
    stances: dict[str, Stance] = {}  # its own, towards each state that it has met
    score: Fraction = _ZERO
    title: int = 0  # Duke, King, Emperor
    is_out: bool = False


class Owned(Record):
    owner: str


class City(Owned):
    at: Cell
    name: Name
    people: int = 0
    goods: Goods = {}  # the kind that was stocked last comes last
    morale: Fraction = _ZERO
    health: Fraction = _ZERO
    tax: int = 0
    last_tax: int = 0
    share: int = 0
    ration: Fraction = _ZERO
    jobs: dict[str, int] = {}  # by building, the newest last
    subjects: dict[Branch, str] = {}

    @property
    def free(self) -> int:
        return self.people - sum(self.jobs.values())


class Building(Record):
    city: str
    kind: str
    to_build: Fraction = _ZERO  # the labour still needed
    product: str = ""
    work: Fraction = _ZERO  # that is carried over
    repairs: tuple[str, ...] = ()  # ships
    name: Name = Name()
    mending: Fraction = _ZERO  # labour towards the next hit point


class Force(Owned):
    """An army or a fleet."""

    at: Cell
    is_fleet: bool = False
    route: tuple[Cell, ...] = ()
    tactic: Tactic = "advance"
    order: ArmyOrder = "none"
    name: Name = Name()
    waited: int = 0  # ticks since its last step, where clocks do not restart


class Unit(Owned):
    force: str  # its fleet, while it is aboard
    home: str
    people: int
    weapon: str = ""
    armour: str = ""
    gear: str = ""
    xp: int = 0
    goods: Goods = {}  # a colonist's
    aboard: str = ""  # a ship
    task: str = ""  # an improvement
    since: int = 0  # the turn in which it was raised
    rank: int = 0  # among those that its city raised in that turn
    spent: int = 0  # shots, where they do not refill

    @property
    def equipment(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.weapon, self.armour, self.gear)))


class Ship(Owned):
    force: str
    home: str
    people: int
    hull: str
    hits: int
    weapon: str = ""
    weapons: int = 0
    xp: int = 0
    since: int = 0
    rank: int = 0
    spent: int = 0


class Caravan(Owned):
    force: str
    goods: Goods
    aboard: str = ""
    bound_for: str = ""  # the city at the end of its trade or freight route


class Spy(Owned):
    at: Cell
    xp: int
    route: tuple[Cell, ...] = ()
    mission: Mission = "none"
    aboard: str = ""
    name: Name = Name()
    waited: int = 0


class Offer(Owned):
    seller: str  # a city, or a caravan that is sold whole
    at: Cell
    goods: Goods
    price: Fraction  # for each, or for the whole caravan


class TradeRoute(Owned):
    """A freight route has both ends in one state, and takes nothing back."""

    origin: str
    end: str
    partner: str  # the state at its end
    gives: Goods
    takes: Goods
    path: tuple[Cell, ...]
    is_accepted: bool = False


class Plot(Record):
    """A cell that has changed since the planet was made."""

    at: Cell
    terrain: str = ""
    deposit: Deposit | None = None  # by the master's hand; one of no kind takes the planet's away
    improvements: tuple[str, ...] = ()
    works: dict[str, Fraction] = {}  # the labour done on unfinished ones


class Sighting(Struct, frozen=True, omit_defaults=True):
    """A cell as a state has seen it."""

    terrain: str = ""
    deposit: Deposit | None = None
    improvements: tuple[str, ...] = ()
    city: str = ""
    owner: str = ""
    name: Name = Name()
    walls: tuple[str, ...] = ()
    turn: int = 0  # in which it was first seen so


class Memory(Record):
    """Of the state with this code. The masks are in hexadecimal."""

    known: str = "0"
    sight: str = "0"
    cells: dict[str, Sighting] = {}  # by `plot_code`; only those that are not as the planet was made


class World(Struct, omit_defaults=True):
    title: Name
    name: str  # in the first line of orders
    seed: str
    turn: int
    address: str = ""  # for orders
    winner: str = ""
    states: dict[str, State] = {}
    memories: dict[str, Memory] = {}
    cities: dict[str, City] = {}
    buildings: dict[str, Building] = {}
    forces: dict[str, Force] = {}
    units: dict[str, Unit] = {}
    ships: dict[str, Ship] = {}
    caravans: dict[str, Caravan] = {}
    spies: dict[str, Spy] = {}
    offers: dict[str, Offer] = {}
    routes: dict[str, TradeRoute] = {}
    plots: dict[str, Plot] = {}


Member = Unit | Ship | Caravan
Mover = Force | Spy

TABLES: dict[type[Record], str] = {
    State: "states", Memory: "memories", City: "cities", Building: "buildings", Force: "forces", Unit: "units",
    Ship: "ships", Caravan: "caravans", Spy: "spies", Offer: "offers", TradeRoute: "routes", Plot: "plots",
}  # fmt: skip
# By the letter that its code begins with.
KINDS: dict[str, type[Record]] = {
    "C": City, "B": Building, "A": Force, "F": Force, "U": Unit, "S": Ship, "K": Caravan, "X": Spy, "O": Offer,
    "T": TradeRoute,
}  # fmt: skip


def plot_code(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def cell_of(code: str) -> Cell:
    x, y = code.split(",")
    return int(x), int(y)


class Situation(Protocol):
    """A planet, its rules and a world on it. The whole game is one, and so is a view of it."""

    @property
    def planet(self) -> Planet: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def world(self) -> World: ...
