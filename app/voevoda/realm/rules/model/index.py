"""Finds a world's records by where they are, whose they are, and what they are part of."""

from collections import defaultdict
from typing import Any

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import (
    KIND_BY_LETTER,
    TABLE_NAMES,
    Building,
    Caravan,
    Cargo,
    City,
    Force,
    Member,
    Mover,
    Plot,
    Record,
    Ship,
    Spy,
    Unit,
    World,
)

# The fields that records are looked up by.
INDEXED: dict[type[Record], tuple[str, ...]] = {
    City: ("at", "owner"),
    Building: ("city",),
    Force: ("at", "owner"),
    Unit: ("force", "home", "aboard", "owner"),
    Ship: ("force", "home", "owner"),
    Caravan: ("force", "aboard", "owner"),
    Spy: ("aboard", "owner", "at"),
    Plot: ("at",),
}


class WorldIndex:
    """Look-ups in a world that need no rules. Each returns a new list, so the world may change while it is walked."""

    def __init__(self, world: World) -> None:
        self.world = world
        # The records by their codes, for each kind of record, field and value of that field.
        self._index: dict[tuple[type, str, object], dict[str, Any]] = defaultdict(dict)
        for kind, fields in INDEXED.items():
            for record in self.table(kind).values():
                for field in fields:
                    self._index[kind, field, getattr(record, field)][record.code] = record

    def table(self, kind: type[Record]) -> dict[str, Any]:
        """Return all the records of one kind, by their codes."""
        table: dict[str, Any] = getattr(self.world, TABLE_NAMES[kind])
        return table

    def find(self, code: str) -> Record | None:
        """Return the record with a code that begins with a letter, if there is one."""
        return self.table(KIND_BY_LETTER[code[0]]).get(code) if code[:1] in KIND_BY_LETTER else None

    def _where(self, kind: type, field: str, value: object) -> list[Any]:
        records = self._index.get((kind, field, value))
        return list(records.values()) if records else []

    def city_at(self, cell: Cell) -> City | None:
        cities: list[City] = self._where(City, "at", cell)
        return cities[0] if cities else None

    def plot_at(self, cell: Cell) -> Plot | None:
        plots: list[Plot] = self._where(Plot, "at", cell)
        return plots[0] if plots else None

    def forces_at(self, cell: Cell) -> list[Force]:
        return self._where(Force, "at", cell)

    def spies_at(self, cell: Cell) -> list[Spy]:
        return self._where(Spy, "at", cell)

    def cities_of(self, state: str) -> list[City]:
        return self._where(City, "owner", state)

    def forces_of(self, state: str) -> list[Force]:
        return self._where(Force, "owner", state)

    def spies_of(self, state: str) -> list[Spy]:
        return self._where(Spy, "owner", state)

    def caravans_of(self, state: str) -> list[Caravan]:
        return self._where(Caravan, "owner", state)

    def movers(self, state: str = "") -> list[Mover]:
        """Return the armies, fleets and spies of a state, or everyone's if none is given."""
        if state:
            return [*self.forces_of(state), *self.spies_of(state)]
        return [*self.world.forces.values(), *self.world.spies.values()]

    def units_and_ships_of(self, state: str) -> list[Unit | Ship]:
        """Return a state's units and ships, which hold its people in service."""
        return self._where(Unit, "owner", state) + self._where(Ship, "owner", state)

    def people_of(self, state: str) -> int:
        """Return a state's population, with those in service (R8.2)."""
        return sum(holder.people for holder in (*self.cities_of(state), *self.units_and_ships_of(state)))

    def buildings_in(self, city: City) -> list[Building]:
        """Return a city's buildings, finished or not."""
        return self._where(Building, "city", city.code)

    def finished_buildings_in(self, city: City) -> list[Building]:
        """Return a city's finished buildings."""
        return [building for building in self.buildings_in(city) if not building.to_build]

    def supported_by(self, city: City) -> list[Unit | Ship]:
        """Return the units and ships that a city supports, the newest last (R8.5)."""
        members = self._where(Unit, "home", city.code) + self._where(Ship, "home", city.code)
        return sorted(members, key=lambda member: (member.since, member.rank))

    def units_in(self, force: Force) -> list[Unit]:
        """Return an army's units, or those that a fleet carries."""
        return self._where(Unit, "force", force.code)

    def ships_in(self, force: Force) -> list[Ship]:
        return self._where(Ship, "force", force.code)

    def caravans_in(self, force: Force) -> list[Caravan]:
        """Return an army's caravans, or those that a fleet carries."""
        return self._where(Caravan, "force", force.code)

    def members_of(self, force: Force) -> list[Member]:
        """Return an army's units and caravans, or a fleet's ships without their cargo."""
        if force.is_fleet:
            return [*self.ships_in(force)]
        return [*self.units_in(force), *self.caravans_in(force)]

    def cargo_of(self, ship: Ship) -> list[Cargo]:
        return [cargo for kind in (Unit, Caravan, Spy) for cargo in self._where(kind, "aboard", ship.code)]

    def fighters_of(self, force: Force) -> list[Unit | Ship]:
        """Return the members of a force that are armed."""
        return [member for member in self.members_of(force) if not isinstance(member, Caravan) and member.weapon]

    def has_only_caravans(self, force: Force) -> bool:
        """Return whether a force is an army of nothing but caravans (R15.4)."""
        return not force.is_fleet and not self.units_in(force)

    def place_of(self, thing: Member | Mover | City) -> Cell:
        """Return the cell that something is in. A member is where its force is."""
        return self.world.forces[thing.force].at if isinstance(thing, Member) else thing.at
