"""Questions about a game or a view: what stands where, what it yields, how fast it goes, and who is at war."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, get_args

from voevoda.realm.rules.model import formulas
from voevoda.realm.rules.model.planet import Cell, Deposit
from voevoda.realm.rules.model.rules import BuildingType, Goods, Sector, Terrain, Yield
from voevoda.realm.rules.model.world import (
    KINDS,
    TABLES,
    Building,
    Caravan,
    City,
    Force,
    Member,
    Mover,
    Plot,
    Record,
    Ship,
    Situation,
    Spy,
    Stance,
    Unit,
    plot_code,
)

STANCES: tuple[Stance, ...] = get_args(Stance)
POWER_OF: dict[Sector, Yield] = {"farming": "food", "industry": "production", "finance": "money", "science": "science"}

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


class Survey:
    def __init__(self, situation: Situation) -> None:
        self.planet, self.rules, self.world = situation.planet, situation.rules, situation.world
        self._index: dict[tuple[type, str, object], dict[str, Any]] = defaultdict(dict)
        for kind, fields in INDEXED.items():
            for record in self.table(kind).values():
                for field in fields:
                    self._index[kind, field, getattr(record, field)][record.code] = record

    def table(self, kind: type[Record]) -> dict[str, Any]:
        table: dict[str, Any] = getattr(self.world, TABLES[kind])
        return table

    def find(self, code: str) -> Record | None:
        return self.table(KINDS[code[0]]).get(code) if code[:1] in KINDS else None

    def _with(self, kind: type, field: str, value: object) -> list[Any]:
        found = self._index.get((kind, field, value))
        return list(found.values()) if found else []

    def city_at(self, cell: Cell) -> City | None:
        return next(iter(self._with(City, "at", cell)), None)

    def plot_at(self, cell: Cell) -> Plot | None:
        return next(iter(self._with(Plot, "at", cell)), None)

    def forces_at(self, cell: Cell) -> list[Force]:
        return self._with(Force, "at", cell)

    def spies_at(self, cell: Cell) -> list[Spy]:
        return self._with(Spy, "at", cell)

    def cities_of(self, state: str) -> list[City]:
        return self._with(City, "owner", state)

    def forces_of(self, state: str) -> list[Force]:
        return self._with(Force, "owner", state)

    def spies_of(self, state: str) -> list[Spy]:
        return self._with(Spy, "owner", state)

    def movers(self, state: str = "") -> list[Mover]:
        """Everyone's, unless a state is given."""
        if state:
            return [*self.forces_of(state), *self.spies_of(state)]
        return [*self.world.forces.values(), *self.world.spies.values()]

    def caravans_of(self, state: str) -> list[Caravan]:
        return self._with(Caravan, "owner", state)

    def service_of(self, state: str) -> list[Unit | Ship]:
        return self._with(Unit, "owner", state) + self._with(Ship, "owner", state)

    def buildings_in(self, city: City) -> list[Building]:
        return self._with(Building, "city", city.code)

    def standing_in(self, city: City) -> list[Building]:
        return [one for one in self.buildings_in(city) if not one.to_build]

    def type_of(self, building: Building) -> BuildingType:
        return self.rules.buildings[building.kind]

    def kept_by(self, city: City) -> list[Unit | Ship]:
        """The newest last."""
        return sorted(
            self._with(Unit, "home", city.code) + self._with(Ship, "home", city.code),
            key=lambda one: (one.since, one.rank),
        )

    def units_in(self, force: Force) -> list[Unit]:
        """A fleet's are its cargo."""
        return self._with(Unit, "force", force.code)

    def ships_in(self, force: Force) -> list[Ship]:
        return self._with(Ship, "force", force.code)

    def caravans_in(self, force: Force) -> list[Caravan]:
        return self._with(Caravan, "force", force.code)

    def members_of(self, force: Force) -> list[Member]:
        """Without cargo."""
        return [*self.ships_in(force)] if force.is_fleet else [*self.units_in(force), *self.caravans_in(force)]

    def cargo_of(self, ship: Ship) -> list[Unit | Caravan | Spy]:
        return [one for kind in (Unit, Caravan, Spy) for one in self._with(kind, "aboard", ship.code)]

    def fighters_of(self, force: Force) -> list[Unit | Ship]:
        return [one for one in self.members_of(force) if not isinstance(one, Caravan) and one.weapon]

    def is_caravans(self, force: Force) -> bool:
        return not force.is_fleet and not self.units_in(force)

    def place_of(self, thing: Member | Mover | City) -> Cell:
        return self.world.forces[thing.force].at if isinstance(thing, Member) else thing.at

    def capital_of(self, state: str) -> City | None:
        palaces = (
            c for c in self.cities_of(state) for one in self.standing_in(c) if self.type_of(one).sector == "palace"
        )
        return next(palaces, None)

    def people_of(self, state: str) -> int:
        return sum(one.people for one in (*self.cities_of(state), *self.service_of(state)))

    def knows(self, state: str, technology: str) -> bool:
        return not technology or technology in self.world.states[state].known

    def may_study(self, state: str, technology: str) -> bool:
        own = self.world.states[state]
        return technology in own.heard and all(one in own.known for one in self.rules.technologies[technology].after)

    def stance(self, one: str, other: str) -> Stance:
        """The one that governs (R11.1). A state is its own ally."""
        if one == other:
            return "alliance"
        states = self.world.states
        said = [
            states[a].stances.get(b, "neutral") if a in states else "neutral" for a, b in ((one, other), (other, one))
        ]
        return min(said, key=STANCES.index)

    def at_war(self, one: str, other: str) -> bool:
        return self.stance(one, other) == "war"

    def is_open_to(self, city: City, state: str) -> bool:
        is_ally = self.rules.diplomacy.alliance_opens_cities and self.stance(city.owner, state) == "alliance"
        return city.owner == state or is_ally

    def terrain_key(self, cell: Cell) -> str:
        return ((plot := self.plot_at(cell)) and plot.terrain) or self.planet.terrain(cell)

    def terrain(self, cell: Cell) -> Terrain:
        return self.rules.terrains[self.terrain_key(cell)]

    def is_land(self, cell: Cell) -> bool:
        return self.terrain_key(cell) != "sea"

    def is_by_water(self, cell: Cell) -> bool:
        return self.terrain_key(cell) == "river" or not all(map(self.is_land, self.planet.neighbours(cell)))

    def improvements_at(self, cell: Cell) -> tuple[str, ...]:
        return plot.improvements if (plot := self.plot_at(cell)) else ()

    def deposit_at(self, cell: Cell) -> Deposit | None:
        found = ((plot := self.plot_at(cell)) and plot.deposit) or self.planet.deposit_at.get(cell)
        return found if found and found.kind in self.rules.resources else None

    def usable_deposit(self, cell: Cell, state: str) -> Deposit | None:
        found = self.deposit_at(cell)
        return found if found and self.knows(state, self.rules.resources[found.kind].technology) else None

    def yields(self, cell: Cell, state: str) -> dict[Yield, Fraction]:
        terrain = self.terrain(cell)
        found: dict[Yield, Fraction] = {key: getattr(terrain, key) for key in POWER_OF.values()}
        if deposit := self.usable_deposit(cell, state):
            found[self.rules.resources[deposit.kind].raises] += deposit.productivity
        for key in self.improvements_at(cell):
            found["food"] += self.rules.improvements[key].food
            found["production"] += self.rules.improvements[key].production
        return found

    def worked_zone(self, cell: Cell, state: str) -> list[Cell]:
        """Without the cells that hold an armed enemy army (R4.1)."""
        return [
            one
            for one in self.planet.zone(cell)
            if not any(
                self.at_war(state, f.owner) and not f.is_fleet and self.fighters_of(f) for f in self.forces_at(one)
            )
        ]

    def powers(self, cell: Cell, state: str) -> dict[Yield, Fraction]:
        each = [self.yields(one, state) for one in self.worked_zone(cell, state)]
        return {
            key: Fraction(sum(one[key] for one in each), self.rules.cities.power_divisor) for key in POWER_OF.values()
        }

    def sources(self, cell: Cell, state: str) -> set[str]:
        zone = self.worked_zone(cell, state)
        return {*map(self.terrain_key, zone), *(one.kind for c in zone if (one := self.usable_deposit(c, state)))}

    def defence_of(self, city: City) -> Fraction:
        return Fraction(sum(self.type_of(one).defence for one in self.standing_in(city)))

    def cost(self, cell: Cell, state: str, *, sails: bool) -> Fraction | None:
        """Of a step into it, or None if it is impassable."""
        terrain = self.terrain(cell)
        if sails:
            is_port = (city := self.city_at(cell)) and self.is_open_to(city, state) and self.is_by_water(cell)
            return terrain.sailing or (self.rules.terrains["sea"].sailing if is_port else None)
        if not self.is_land(cell):
            return None
        return min(
            [terrain.cost, *filter(None, (self.rules.improvements[one].cost for one in self.improvements_at(cell)))]
        )

    def _load(self, goods: Goods) -> Fraction:
        return Fraction(sum(goods.values()), self.rules.forces.goods_a_weight)

    def load_of(self, unit: Unit) -> Fraction:
        """For each person."""
        return sum(self.rules.items[key].weight for key in unit.equipment) + self._load(unit.goods) / unit.people

    def weight_of(self, cargo: Unit | Caravan | Spy) -> Fraction:
        person = self.rules.forces.person_weight
        if isinstance(cargo, Unit):
            return cargo.people * (person + self.load_of(cargo))
        return self._load(cargo.goods) if isinstance(cargo, Caravan) else person

    def space_in(self, hull: str, crew: int, weapon: str, weapons: int) -> Fraction:
        """R8.7, before any cargo. Below 0 such a ship cannot be."""
        items = self.rules.items
        return (
            items[hull].capacity - crew * self.rules.forces.person_weight - (weapons and weapons * items[weapon].weight)
        )

    def room_in(self, ship: Ship) -> Fraction:
        return self.space_in(ship.hull, ship.people, ship.weapon, ship.weapons) - sum(
            map(self.weight_of, self.cargo_of(ship))
        )

    def speed_of(self, thing: Member | Mover) -> Fraction:
        forces, items = self.rules.forces, self.rules.items
        match thing:
            case Unit():
                bonus = sum(items[key].speed for key in thing.equipment)
                return max(forces.speed + bonus - forces.slowing * self.load_of(thing), forces.least_speed)
            case Ship():
                hull = items[thing.hull]
                return formulas.ship_speed(hull.speed, thing.people, hull.crew, thing.hits, hull.hits)
            case Force():
                return min(map(self.speed_of, self.members_of(thing)))
        return forces.caravan_speed if isinstance(thing, Caravan) else self.rules.spies.speed

    def new_plot(self, cell: Cell) -> Plot:
        return Plot(plot_code(cell), cell)
