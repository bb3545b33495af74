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
    """Anything in the world's tables, where it is found by its code."""

    code: str


class State(Record):
    """A player's country. Its code is its number."""

    name: Name
    colour: str
    emblem: str
    leader: str = ""
    picture: str = ""  # the player's own emblem: a PNG in base64
    email: str = ""
    password: str = ""
    language: str = ""
    steward: bool = False  # the program writes its orders when no letter comes
    joined: int = 1  # its first turn
    treasury: int = 0
    known: tuple[str, ...] = ()  # technologies
    heard: tuple[str, ...] = ()  # the technologies that it has heard of, but does not know
    points: dict[str, int] = {}  # of science, by technology
    stances: dict[str, Stance] = {}  # its own, towards each state that it has met
    score: Fraction = _ZERO
    title: int = 0  # from 1: Duke, King, Emperor
    is_out: bool = False
    queue: tuple[str, ...] = ()  # the technologies that idle schools take up, in order


class Owned(Record):
    """A record that belongs to a state."""

    owner: str


class City(Owned):
    """A city, with its residents, its stores and its settings (R4)."""

    at: Cell
    name: Name
    people: int = 0
    goods: Goods = {}  # the kind that was stocked last comes last
    morale: Fraction = _ZERO
    health: Fraction = _ZERO
    tax: int = 0  # per cent
    last_tax: int = 0  # the rate in the turn before, since a rise costs morale
    share: int = 0  # per cent of its income, for the treasury
    ration: Fraction = _ZERO
    jobs: dict[str, int] = {}  # by building, the newest last
    subjects: dict[Branch, str] = {}  # the technology that it studies in each branch

    @property
    def free(self) -> int:
        """The residents who have no job."""
        return self.people - sum(self.jobs.values())


class Building(Record):
    """A building in a city, finished or not (R5)."""

    city: str
    kind: str
    to_build: Fraction = _ZERO  # the labour still needed
    product: str = ""
    work: Fraction = _ZERO  # that is carried over to the next turn
    repairs: tuple[str, ...] = ()  # the ships that wait for it, in order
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
    finds_way: bool = False  # its route is laid afresh after each turn, as its state learns the ground


class Unit(Owned):
    """People in service on land. They are military if they have a weapon (R8.1)."""

    force: str  # its fleet, while it is aboard
    home: str  # the city that supports it
    people: int
    weapon: str = ""
    armour: str = ""
    gear: str = ""
    xp: int = 0
    goods: Goods = {}  # a colonist's
    aboard: str = ""  # a ship
    task: str = ""  # the improvement that it works on
    since: int = 0  # the turn in which it was raised
    rank: int = 0  # among those that its city raised in that turn
    spent: int = 0  # shots, where they do not refill
    site: Cell | None = None  # where it is to found a city
    site_name: Name = Name()

    @property
    def equipment(self) -> tuple[str, ...]:
        """The items that each of its people carries."""
        return tuple(filter(None, (self.weapon, self.armour, self.gear)))


class Ship(Owned):
    """A hull with its crew, and with one kind of weapon unless it is a transport (R8.7)."""

    force: str
    home: str
    people: int
    hull: str
    hits: int  # the hit points that it has left
    weapon: str = ""
    weapons: int = 0  # how many are mounted
    xp: int = 0
    since: int = 0
    rank: int = 0
    spent: int = 0


class Caravan(Owned):
    """Goods on their way, in an army or aboard a ship (R15.4)."""

    force: str
    goods: Goods
    aboard: str = ""
    bound_for: str = ""  # the city at the end of its trade or freight route


class Spy(Owned):
    """A spy, who moves alone and unseen (R12)."""

    at: Cell
    xp: int
    route: tuple[Cell, ...] = ()
    mission: Mission = "none"
    aboard: str = ""
    name: Name = Name()
    waited: int = 0
    finds_way: bool = False


class Offer(Owned):
    """Goods that are on sale for one turn (R15.1)."""

    seller: str  # a city, or a caravan that is sold whole
    at: Cell
    goods: Goods
    price: Fraction  # for each, or for the whole caravan


class TradeRoute(Owned):
    """A standing exchange (R15.3). A freight route has both ends in one state, and takes nothing back."""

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


class Passing(Struct, frozen=True, omit_defaults=True):
    """Another state's force that moved through a state's sight, with its members as they were last seen (R10.2)."""

    force: str
    owner: str
    cells: tuple[Cell, ...]  # those in sight, in the order in which it stood in them
    units: tuple[Unit, ...] = ()
    ships: tuple[Ship, ...] = ()
    caravans: int = 0


class Memory(Record):
    """What the state with this code has seen of the planet (R10.3)."""

    known: str = "0"  # the mask, in hexadecimal, of the cells that it has ever seen or been shown
    sight: str = "0"  # likewise, of those that it saw in the last turn
    cells: dict[str, Sighting] = {}  # by `plot_code`; only those that are not as the planet was made
    passed: tuple[Passing, ...] = ()  # in the last turn


class World(Struct, omit_defaults=True):
    """Everything in a game that changes from turn to turn. Each table holds its records by their codes."""

    title: Name
    name: str  # that stands in the first line of orders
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
    announcement: str = ""  # the master's, for every report


Member = Unit | Ship | Caravan  # of a force
Mover = Force | Spy
Cargo = Unit | Caravan | Spy

# The field of `World` that holds each kind of record.
TABLE_NAMES: dict[type[Record], str] = {
    State: "states",
    Memory: "memories",
    City: "cities",
    Building: "buildings",
    Force: "forces",
    Unit: "units",
    Ship: "ships",
    Caravan: "caravans",
    Spy: "spies",
    Offer: "offers",
    TradeRoute: "routes",
    Plot: "plots",
}
# The kind of record whose code begins with each letter.
KIND_BY_LETTER: dict[str, type[Record]] = {
    "C": City,
    "B": Building,
    "A": Force,
    "F": Force,
    "U": Unit,
    "S": Ship,
    "K": Caravan,
    "X": Spy,
    "O": Offer,
    "T": TradeRoute,
}


def plot_code(cell: Cell) -> str:
    """Return a cell as it is written in orders, which is also the code of its plot."""
    return f"{cell[0]},{cell[1]}"


def cell_of(code: str) -> Cell:
    """Return the cell that a plot's code stands for."""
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
