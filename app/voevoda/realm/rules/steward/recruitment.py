"""Whom the steward raises in a city: colonists, soldiers and ships' crews."""

from fractions import Fraction

from voevoda.realm.rules.model.formulas import PROVISIONS
from voevoda.realm.rules.model.goods import added, counted
from voevoda.realm.rules.model.rules import COINS, Goods, ItemKind
from voevoda.realm.rules.steward.city_plan import CityPlan
from voevoda.realm.rules.steward.conquest import is_threatened
from voevoda.realm.rules.steward.diplomacy import is_arming, is_time_to_arm

_LEAST_PEOPLE = 500  # a smaller city raises nobody
_PEOPLE_FOR_EACH_TAKEN = 4  # in one turn

_COLONISTS_BY_SEA = 60  # as many as the first ships can carry

_TURNS_OF_PAY = 3  # that an ambitious steward must have in store for a city's soldiers
_PEOPLE_FOR_A_RECRUIT = 12  # in one turn
_FEWEST_RECRUITS = 50
_FEWEST_NAVAL_WEAPONS = 5


class Recruitment:
    """Chooses whom one city raises this turn. The orders are held back, since jobs must be emptied before them."""

    def __init__(self, plan: CityPlan) -> None:
        self._plan = plan
        self._planner = plan.planner
        self._city = plan.city
        self.orders: list[tuple[object, ...]] = []  # the words of each
        self.people_taken = 0

    def choose(self) -> None:
        """Choose colonists, then soldiers, then a ship, and set their people and goods aside."""
        if self._city.morale < self._planner.temper.least_morale_to_recruit or self._city.people < _LEAST_PEOPLE:
            return
        self._raise_colonists()
        self._raise_soldiers()
        self._launch_ship()

    def _raise_colonists(self) -> None:
        """Raise a party of colonists, if they have somewhere to go. A mild steward raises none in war."""
        planner = self._planner
        city = self._city
        temper = planner.temper
        if planner.parties_of_colonists >= temper.parties_of_colonists or (planner.enemies and not temper.is_ambitious):
            return
        if is_threatened(planner, city):
            return
        cities_to_be = len(planner.cities) + planner.parties_of_colonists
        if cities_to_be >= temper.most_cities or city.people < temper.least_people_to_colonise:
            return
        if planner.has_site_in_walking_range(city.at):
            people = temper.colonists_on_foot
        elif any(force.is_fleet and not planner.fighters_of(force) for force in planner.forces_at(city.at)):
            people = _COLONISTS_BY_SEA
        else:
            return
        provisions = added({}, PROVISIONS, people)
        if self._enlist(people, provisions, order=("COLONISTS", city.code, people)):
            planner.parties_of_colonists += 1

    def _raise_soldiers(self) -> None:
        """Raise a unit with the best arms in store, if the city should keep more soldiers and can feed them."""
        plan = self._plan
        city = self._city
        spare_food = int(plan.largest_harvest() - city.people)
        wanted = min(city.people // self._people_for_a_soldier(), spare_food) - plan.people_in_service
        pay = plan.rules.upkeep.coins_a_person
        if self._planner.temper.is_ambitious and pay:
            wanted = min(wanted, plan.in_store(COINS) // (_TURNS_OF_PAY * pay) - plan.people_in_service)
        if wanted < _FEWEST_RECRUITS:
            return
        weapon = self._best_in_store("weapon", least=_FEWEST_RECRUITS)
        if not weapon:
            return
        people = min(wanted, plan.in_store(weapon), city.people // _PEOPLE_FOR_A_RECRUIT)
        equipment = [weapon]
        if armour := self._best_in_store("armour", least=people):
            equipment.append(armour)
        self._enlist(people, counted(equipment, people), order=("RECRUIT", city.code, people, *equipment))

    def _people_for_a_soldier(self) -> int:
        """Return how many residents keep one soldier."""
        planner = self._planner
        temper = planner.temper
        if not is_arming(planner):
            return temper.people_for_a_soldier_in_peace
        if not is_time_to_arm(planner):
            return temper.people_for_a_defender
        return temper.people_for_a_soldier_in_war

    def _launch_ship(self) -> None:
        """Launch the best hull in store. A state's second ship is a ferry, and the rest are armed."""
        hull = self._best_in_store("hull", least=1)
        if not hull:
            return
        planner = self._planner
        crew = planner.rules.items[hull].crew
        unarmed_order = ("SHIP", self._city.code, hull, crew)
        ships = [ship for ship in planner.world.ships.values() if ship.owner == planner.code]
        if len(ships) == 1 and ships[0].weapon:
            self._enlist(crew, {hull: 1}, order=unarmed_order)
        elif weapon := self._best_in_store("naval", least=_FEWEST_NAVAL_WEAPONS):
            weight = max(planner.rules.items[weapon].weight, Fraction(1))
            most_that_fit = planner.cargo_space_of(hull, crew, "", 0) // weight
            count = min(self._plan.in_store(weapon), most_that_fit)
            if count > 0:
                self._enlist(crew, {hull: 1, weapon: count}, order=(*unarmed_order, count, weapon))

    def _enlist(self, people: int, goods: Goods, order: tuple[object, ...]) -> bool:
        """Take people and goods for an order if the city and the state can spare them, and return whether they can."""
        planner = self._planner
        if self.people_taken + people > self._city.people // _PEOPLE_FOR_EACH_TAKEN:
            return False
        if people > planner.room_in_service or not planner.spend(self._city, goods):
            return False
        self.people_taken += people
        planner.room_in_service -= people
        self.orders.append(order)
        return True

    def _best_in_store(self, kind: ItemKind, least: int) -> str:
        """Return the best item of a kind of which the city has at least so many, or "" if there is none."""
        items = self._plan.rules.items
        store = self._planner.stores[self._city.code]
        candidates = [
            key for key, count in store.items() if key in items and items[key].kind == kind and count >= least
        ]
        return max(candidates, key=self._plan.merit_of, default="")
