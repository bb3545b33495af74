"""What the steward knows of one city while it plans that city's turn."""

from fractions import Fraction

from voevoda.realm.rules.model.formulas import building_output
from voevoda.realm.rules.model.rules import BuildingType, Sector
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.steward.planner import Planner, range_bonus


class CityPlan:
    """One city's buildings, needs and means, which its building, recruiting and industry all go by."""

    def __init__(self, planner: Planner, city: City) -> None:
        self.planner = planner
        self.city = city
        self.rules = planner.rules
        self.buildings = planner.buildings_in(city)  # one that is to be demolished is taken out
        self.sources = planner.sources(city.at, planner.code)
        self.people_in_service = sum(member.people for member in planner.supported_by(city))
        self.food_needed = city.people + self.people_in_service * self.rules.upkeep.food_a_person  # at a ration of 1
        self._food_power = planner.powers(city.at, planner.code)["food"]

    def in_store(self, item: str) -> int:
        """Return how much of an item the city has, less what the orders so far will spend."""
        return self.planner.in_store(self.city, item)

    def buildings_of(self, sector: Sector) -> list[Building]:
        """Return the city's buildings of a sector, finished or not, the most efficient first."""
        type_of = self.planner.type_of
        in_sector = [building for building in self.buildings if type_of(building).sector == sector]
        return sorted(in_sector, key=lambda building: -type_of(building).efficiency)

    def finished_buildings_of(self, sector: Sector) -> list[Building]:
        """Return the city's finished buildings of a sector, the most efficient first."""
        return [building for building in self.buildings_of(sector) if not building.to_build]

    def harvest(self, farm: BuildingType, workers: int) -> Fraction:
        """Return the food that so many workers would grow on such a farm here."""
        return building_output("farming", farm.efficiency, workers, self.city.morale, self._food_power)

    def largest_harvest(self) -> Fraction:
        """Return the food that the city's farms could give, as far as it has the people to work them."""
        people_left = self.city.people
        total = Fraction(0)
        for farm in map(self.planner.type_of, self.finished_buildings_of("farming")):
            workers = min(people_left, farm.jobs)
            total += self.harvest(farm, workers)
            people_left -= workers
        return total

    def merit_of(self, key: str) -> Fraction:
        """Return a rough measure of a weapon, an armour or a hull, by which to choose among those of one kind."""
        item = self.rules.items[key]
        return item.attack + range_bonus(item.range) + item.armour + item.hits + item.speed

    def next_subject(self, branch: str | None) -> str:
        """Return the technology of a branch that is nearest to being learnt, or "" if none may be studied."""
        planner = self.planner
        technologies = self.rules.technologies
        subjects = (
            key
            for key in planner.state.heard
            if technologies[key].branch == branch and planner.may_study(planner.code, key)
        )
        return min(subjects, key=lambda key: technologies[key].cost - planner.state.points.get(key, 0), default="")
