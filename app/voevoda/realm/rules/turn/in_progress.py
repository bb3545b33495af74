"""A turn while it is being played: its world, and what is remembered only until its end."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.faults import Cause, Fault, FaultError
from voevoda.realm.rules.model.formulas import sight_radius
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.goods import lacking
from voevoda.realm.rules.model.names import LONGEST_NAME
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.world import City, Force, Member, Mover, Spy, State
from voevoda.realm.rules.orders.parser import Command
from voevoda.realm.rules.orders.slots import Leg
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.rules.turn.ways import MOST_STEPS, WayFinder


class Order(NamedTuple):
    """A command, with the state that gives it."""

    state: State
    command: Command

    @property
    def owner(self) -> str:
        """The code of the state."""
        return self.state.code


class Bid(NamedTuple):
    """A BUY command that waits for the market."""

    order: Order
    offer: str
    amount: int
    price: Fraction
    city: City | None  # that pays; None is the treasury


class Footprint(NamedTuple):
    """A force as it was when it stood in one cell."""

    force: Force
    members: list[Member]


class TurnInProgress(WorldEditor):
    """What every rule of a turn works on. The master's deeds use one too, and leave its steps unread."""

    def __init__(self, game: Game, rulings: Iterable[Ruling] = ()) -> None:
        super().__init__(game)
        self.rulings = {ruling.subject: ruling for ruling in rulings}
        self.last_step_ticks: dict[str, int] = defaultdict(int)  # by mover; the rules call this its clock (R9.1)
        self.viewpoints: dict[str, set[tuple[Cell, int]]] = defaultdict(set)  # by state: where from, and how far
        self.footprints: dict[str, list[Footprint]] = defaultdict(list)  # by force, from the first
        self.reported_halts: set[tuple[str, Cell]] = set()  # each mover that was held up, and before which cell
        self.fought: set[str] = set()  # units and ships
        self.landed: set[str] = set()  # cargo
        self.people_recruited: dict[str, int] = defaultdict(int)  # by city
        self.captors: dict[str, str] = {}  # by city, the army that has taken it last
        self.bids: list[Bid] = []
        self.work_start_ticks: dict[str, int] = {}  # by unit, when it began its improvement
        self.pictures: Mapping[str, str] | None = None  # by state, from its letter; a rehearsal does not know them
        self.messages_sent: dict[tuple[str, str], int] = defaultdict(int)  # by sender and addressee
        self.way_finders: dict[str, WayFinder] = {}  # by state, with what it knew as the turn began
        self._members_raised: dict[str, int] = defaultdict(int)  # by city

    # Steps that many rules record

    def record_ruling(self, ruling: Ruling, *readers: str) -> None:
        """Record that the master's ruling decides what follows."""
        self.record_step("R16.3", steps.Ruled(ruling), *readers)

    def record_obeyed(self, rule: str, order: Order) -> None:
        """Record that a command has done just what it says."""
        self.record_step(rule, steps.Obeyed(order.command.line, order.command.text), order.owner)

    def record_skipped(self, order: Order, fault: Fault) -> None:
        """Record why a command was not carried out, without repeating the state's password."""
        if password := self.before.states[order.owner].password:
            fault = replace(fault, about=tuple(text.replace(password, "…") for text in fault.about))
        self.record_step("R16.4", steps.Skipped(order.command.line, order.command.text, fault), order.owner)

    # What many commands require

    def require_goods(self, city: City, goods: Goods) -> None:
        """Raise a fault unless the city has these goods."""
        if shortfall := lacking(city.goods, goods):
            raise FaultError(Cause.LACKS_GOODS, city.code, goods=shortfall)

    def require_free_residents(self, city: City, people: int) -> None:
        """Raise a fault unless the city has so many residents without a job."""
        if people > city.free:
            raise FaultError(Cause.TOO_FEW_FREE_RESIDENTS, city.code, city.free)

    def require_technology(self, order: Order, technology: str) -> None:
        """Raise a fault unless the state that gives the order knows the technology."""
        if not self.knows(order.owner, technology):
            raise FaultError(Cause.NEEDS_TECHNOLOGY, technology)

    def require_in_game(self, order: Order, other: str) -> None:
        """Raise a fault if the other state is out. Only a state that has met it can know that (R3.2)."""
        is_known_out = other in order.state.stances and self.world.states[other].is_out
        if is_known_out and self.rules.diplomacy.shuns_fallen_states:
            raise FaultError(Cause.STATE_IS_OUT, other)

    def require_on_map(self, cell: Cell) -> None:
        """Raise a fault if a cell's numbers are too large for the planet."""
        if cell[0] >= self.planet.width or cell[1] >= self.planet.height:
            raise FaultError(Cause.OFF_MAP, self.planet.width - 1, self.planet.height - 1)

    def route_along(self, start: Cell, path: tuple[Leg, ...]) -> tuple[Cell, ...]:
        """Return every cell on a path, without its start. Raise a fault if it is too long or leaves the map."""
        planet = self.planet
        cells = [start]
        for leg in path:
            if leg.steps:
                for _step in range(leg.steps):
                    cells.append(planet.shifted(cells[-1], leg.to))
            else:
                self.require_on_map(leg.to)
                cells += planet.line(cells[-1], leg.to)
            if len(cells) - 1 > MOST_STEPS:
                raise FaultError(Cause.ROUTE_TOO_LONG, MOST_STEPS)
        return tuple(cells[1:])

    # Changes that many rules make

    def next_rank_in(self, city: City) -> int:
        """Count one more unit or ship as raised by a city in this turn, and return its place among them."""
        self._members_raised[city.code] += 1
        return self._members_raised[city.code]

    def look_from(self, mover: Mover) -> None:
        """Let a mover's state see, when the turn closes, what lies round the cell where it now stands (R10.1).

        A force may be seen there in its turn, so it leaves a footprint.
        """
        radius = sight_radius(self.rules, self.speed_of(mover))
        self.viewpoints[mover.owner].add((mover.at, radius))
        if isinstance(mover, Force) and self.rules.forces.passing_is_seen:
            members = [copy(member) for member in self.members_of(mover)]
            self.footprints[mover.code].append(Footprint(copy(mover), members))

    def place_force(self, force: Force, cell: Cell) -> None:
        """Put a force in a cell. Its units leave their work, and spies aboard go with it."""
        self.update(force, at=cell)
        for unit in self.units_in(force):
            self.update(unit, task="")
        for ship in self.ships_in(force):
            for cargo in self.cargo_of(ship):
                if isinstance(cargo, Spy):
                    self.update(cargo, at=cell)


def checked_name(text: str) -> Name:
    """Return what a player typed as a name, or raise a fault if it cannot be one. An empty one is no name."""
    if len(text) > LONGEST_NAME:
        raise FaultError(Cause.NAME_TOO_LONG, LONGEST_NAME)
    if re.fullmatch(r"[a-z][0-9]{4,}", folded(text)):
        raise FaultError(Cause.NAME_LIKE_CODE)
    return Name(text)
