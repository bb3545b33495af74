"""Questions about a game or a view: what a cell yields, how fast something goes, and who is at war."""

from collections.abc import Iterable
from fractions import Fraction
from typing import get_args

from voevoda.realm.rules.model import formulas
from voevoda.realm.rules.model.index import WorldIndex
from voevoda.realm.rules.model.planet import Cell, Deposit
from voevoda.realm.rules.model.rules import BuildingType, Goods, Sector, Terrain, Yield
from voevoda.realm.rules.model.world import (
    Building,
    Caravan,
    Cargo,
    City,
    Force,
    Member,
    Mover,
    Ship,
    Situation,
    Stance,
    Unit,
)

STANCES: tuple[Stance, ...] = get_args(Stance)  # from the most hostile
# The yield of a city's zone that each sector's output depends on (R5.3).
POWER_OF: dict[Sector, Yield] = {"farming": "food", "industry": "production", "finance": "money", "science": "science"}


class Survey(WorldIndex):
    """Answers questions that need the rules or the planet, and changes nothing.

    The engine asks them of the whole game. The steward and the reports ask the same ones of a view.
    """

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation.world)
        self.planet = situation.planet
        self.rules = situation.rules
        self._unladen_speeds: dict[tuple[str, str, str], Fraction] = {}

    # Cities and buildings

    def type_of(self, building: Building) -> BuildingType:
        return self.rules.buildings[building.kind]

    def capital_of(self, state: str) -> City | None:
        """Return the city with a state's finished Palace (R3.1)."""
        for city in self.cities_of(state):
            for building in self.finished_buildings_in(city):
                if self.type_of(building).sector == "palace":
                    return city
        return None

    def defence_of(self, city: City) -> Fraction:
        """Return the sum of a city's fortifications (R14.1)."""
        return Fraction(sum(self.type_of(building).defence for building in self.finished_buildings_in(city)))

    # Knowledge

    def knows(self, state: str, technology: str) -> bool:
        """Return whether a state knows a technology. An empty one, for what needs none, is known to all."""
        return not technology or technology in self.world.states[state].known

    def may_study(self, state: str, technology: str) -> bool:
        """Return whether a state has heard of a technology, and knows all that it comes after (R2.2)."""
        student = self.world.states[state]
        if technology not in student.heard:
            return False
        return all(earlier in student.known for earlier in self.rules.technologies[technology].after)

    # Relations

    def stance(self, state: str, other: str) -> Stance:
        """Return the lower of two states' stances, which governs (R11.1). A state is its own ally."""
        if state == other:
            return "alliance"
        return min(self._stance_towards(state, other), self._stance_towards(other, state), key=STANCES.index)

    def _stance_towards(self, state: str, other: str) -> Stance:
        record = self.world.states.get(state)  # a view may lack it
        return record.stances.get(other, "neutral") if record else "neutral"

    def at_war(self, state: str, other: str) -> bool:
        return self.stance(state, other) == "war"

    def war_weariness(self, state: str) -> Fraction:
        """Return the morale that each of a state's cities loses in a turn because it has chosen war (R4.3)."""
        stances = self.world.states[state].stances
        wages_war = any(stance == "war" and not self.world.states[other].is_out for other, stance in stances.items())
        return self.rules.cities.war_morale if wages_war else Fraction(0)

    def is_open_to(self, city: City, state: str) -> bool:
        """Return whether a state's forces may enter a city: its own, or an ally's (R11.2)."""
        if city.owner == state:
            return True
        return self.rules.diplomacy.alliance_opens_cities and self.stance(city.owner, state) == "alliance"

    def are_trading_partners(self, state: str, other: str) -> bool:
        """Return whether a state may trade with another: with itself, or with one met and not at war (R11.2)."""
        return state == other or (other in self.world.states[state].stances and not self.at_war(state, other))

    # The ground

    def terrain_key(self, cell: Cell) -> str:
        """Return the key of a cell's terrain as it now is."""
        plot = self.plot_at(cell)
        return plot.terrain if plot and plot.terrain else self.planet.terrain(cell)

    def terrain(self, cell: Cell) -> Terrain:
        return self.rules.terrains[self.terrain_key(cell)]

    def is_land(self, cell: Cell) -> bool:
        return self.terrain_key(cell) != "sea"

    def is_by_water(self, cell: Cell) -> bool:
        """Return whether a cell is on a river or a coast."""
        return self.terrain_key(cell) == "river" or not all(map(self.is_land, self.planet.neighbours(cell)))

    def improvements_at(self, cell: Cell) -> tuple[str, ...]:
        plot = self.plot_at(cell)
        return plot.improvements if plot else ()

    def deposit_at(self, cell: Cell) -> Deposit | None:
        """Return a cell's deposit as it now is, if it is of a resource that the rules have."""
        plot = self.plot_at(cell)
        deposit = plot.deposit if plot and plot.deposit else self.planet.deposit_at.get(cell)
        return deposit if deposit and deposit.kind in self.rules.resources else None

    def usable_deposit(self, cell: Cell, state: str) -> Deposit | None:
        """Return a cell's deposit, if the state has the technology for it (R1.3, R1.4)."""
        deposit = self.deposit_at(cell)
        return deposit if deposit and self.knows(state, self.rules.resources[deposit.kind].technology) else None

    def yields(self, cell: Cell, state: str) -> dict[Yield, Fraction]:
        """Return what a cell gives a state, with its deposit and its improvements (R1.5, R6.1)."""
        terrain = self.terrain(cell)
        yields: dict[Yield, Fraction] = {
            "food": terrain.food,
            "production": terrain.production,
            "money": terrain.money,
            "science": terrain.science,
        }
        if deposit := self.usable_deposit(cell, state):
            yields[self.rules.resources[deposit.kind].raises] += deposit.productivity
        for key in self.improvements_at(cell):
            improvement = self.rules.improvements[key]
            yields["food"] += improvement.food
            yields["production"] += improvement.production
        return yields

    def worked_zone(self, centre: Cell, state: str) -> list[Cell]:
        """Return a city's zone without the cells that hold an armed enemy army (R4.1)."""
        return [cell for cell in self.planet.zone(centre) if not self._holds_armed_enemy(cell, state)]

    def _holds_armed_enemy(self, cell: Cell, state: str) -> bool:
        for force in self.forces_at(cell):
            if self.at_war(state, force.owner) and not force.is_fleet and self.fighters_of(force):
                return True
        return False

    def powers(self, centre: Cell, state: str) -> dict[Yield, Fraction]:
        """Return the power of each yield for a state's city in this cell (R4.1)."""
        by_cell = [self.yields(cell, state) for cell in self.worked_zone(centre, state)]
        divisor = self.rules.cities.power_divisor
        return {key: Fraction(sum(yields[key] for yields in by_cell), divisor) for key in POWER_OF.values()}

    def sources(self, centre: Cell, state: str) -> set[str]:
        """Return the terrains and resources that a state's city in this cell can make materials from (R7.1)."""
        return self.sources_in(self.worked_zone(centre, state), state)

    def sources_in(self, cells: Iterable[Cell], state: str) -> set[str]:
        """Return the terrains of these cells, and the resources there that a state can use."""
        sources = set()
        for cell in cells:
            sources.add(self.terrain_key(cell))
            if deposit := self.usable_deposit(cell, state):
                sources.add(deposit.kind)
        return sources

    # Movement and loads

    def step_cost(self, cell: Cell, state: str, *, sails: bool) -> Fraction | None:
        """Return the cost of a step into a cell, or None if it is impassable (R1.5)."""
        terrain = self.terrain(cell)
        if sails:
            if terrain.sailing:
                return terrain.sailing
            city = self.city_at(cell)
            is_port = city is not None and self.is_open_to(city, state) and self.is_by_water(cell)
            return self.rules.terrains["sea"].sailing if is_port else None
        if not self.is_land(cell):
            return None
        cost = terrain.cost
        for key in self.improvements_at(cell):
            if improved_cost := self.rules.improvements[key].cost:
                cost = min(cost, improved_cost)
        return cost

    def _weight_of_goods(self, goods: Goods) -> Fraction:
        return Fraction(sum(goods.values()), self.rules.forces.goods_a_weight)

    def load_of(self, unit: Unit) -> Fraction:
        """Return the weight that each person of a unit carries."""
        equipment = sum(self.rules.items[key].weight for key in unit.equipment)
        return equipment + self._weight_of_goods(unit.goods) / unit.people

    def weight_of(self, cargo: Cargo) -> Fraction:
        """Return the room that something takes aboard a ship."""
        person = self.rules.forces.person_weight
        if isinstance(cargo, Unit):
            return cargo.people * (person + self.load_of(cargo))
        if isinstance(cargo, Caravan):
            return self._weight_of_goods(cargo.goods)
        return person

    def cargo_space_of(self, hull: str, crew: int, weapon: str, weapons: int) -> Fraction:
        """Return the cargo space of such a ship when it is empty. Below 0, there can be no such ship (R8.7)."""
        items = self.rules.items
        space = items[hull].capacity - crew * self.rules.forces.person_weight
        if weapons:
            space -= weapons * items[weapon].weight
        return space

    def room_left_in(self, ship: Ship) -> Fraction:
        """Return the cargo space that a ship has left."""
        space = self.cargo_space_of(ship.hull, ship.people, ship.weapon, ship.weapons)
        return space - sum(map(self.weight_of, self.cargo_of(ship)))

    def _speed_of_unit(self, unit: Unit) -> Fraction:
        # A large army has many units with the same equipment, and its speed is asked at every tick.
        kind = (unit.weapon, unit.armour, unit.gear)
        if not unit.goods and kind in self._unladen_speeds:
            return self._unladen_speeds[kind]
        forces = self.rules.forces
        bonus = sum(self.rules.items[key].speed for key in unit.equipment)
        speed = max(forces.speed + bonus - forces.slowing * self.load_of(unit), forces.least_speed)
        if not unit.goods:
            self._unladen_speeds[kind] = speed
        return speed

    def speed_of(self, thing: Member | Mover) -> Fraction:
        """Return something's speed. A force goes as fast as its slowest member (R8.1, R8.8, R8.10)."""
        forces = self.rules.forces
        items = self.rules.items
        match thing:
            case Unit():
                return self._speed_of_unit(thing)
            case Ship():
                hull = items[thing.hull]
                return formulas.ship_speed(hull.speed, thing.people, hull.crew, thing.hits, hull.hits)
            case Force():
                return min(map(self.speed_of, self.members_of(thing)))
            case Caravan():
                return forces.caravan_speed
            case _:
                return self.rules.spies.speed
