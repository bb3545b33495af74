"""The steward in one city: food first, then building, arms, science and money."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from voevoda.realm.rules.model.formulas import PROVISIONS, STEADY_HEALTH, added, counted, output
from voevoda.realm.rules.model.rules import COINS, FOOD, BuildingType, ItemKind, Sector
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.rules.steward.court import is_arming
from voevoda.realm.rules.steward.desk import Desk

_MOST_CITIES = 9
_SETTLERS = 200
_FERRIED = 60  # as many as the first ships can carry


def _within(value: Fraction, least: int, most: int) -> Fraction:
    return min(max(value, Fraction(least)), Fraction(most))


class Town:
    def __init__(self, desk: Desk, city: City) -> None:
        self._desk, self._city, self._rules = desk, city, desk.rules
        self._buildings, self._powers = desk.buildings_in(city), desk.powers(city.at, desk.code)
        self._sources = desk.sources(city.at, desk.code)
        self._served = sum(one.people for one in desk.kept_by(city))
        self._need = city.people + self._served * self._rules.upkeep.food_a_person
        self._people = city.people  # that stay
        self._raising: list[tuple[object, ...]] = []

    def manage(self) -> None:
        """Jobs are emptied before anyone is raised or hired, and filled after."""
        desk, city = self._desk, self._city
        self._set_rates()
        self._raise()
        begun = self._begin()
        jobs = self._jobs(
            self._people - (builders := min(self._people // 3, 200) * bool(begun)), self._choose_products()
        )
        changes = {code: count for code, count in jobs.items() if count != city.jobs.get(code, 0)}
        for code in (code for code, count in changes.items() if count < city.jobs.get(code, 0)):
            desk.say("WORK", code, changes[code])
        for words in self._raising:
            desk.say(*words)
        if begun:
            desk.say("BUILD", city.code, begun, builders)
        for code in (code for code, count in changes.items() if count > city.jobs.get(code, 0)):
            desk.say("WORK", code, changes[code])
        self._study()

    def _of(self, *sectors: Sector, standing: bool = True) -> list[Building]:
        """The best first."""
        found = (
            one
            for one in self._buildings
            if self._desk.type_of(one).sector in sectors and not (standing and one.to_build)
        )
        return sorted(found, key=lambda one: -self._desk.type_of(one).efficiency)

    def _harvest(self, kind: BuildingType, workers: int) -> Fraction:
        return output("farming", kind.efficiency, workers, self._city.morale, self._powers["food"])

    @property
    def _capacity(self) -> Fraction:
        """What its farms could give, as far as it has the hands."""
        left, total = self._city.people, Fraction(0)
        for kind in map(self._desk.type_of, self._of("farming")):
            total, left = total + self._harvest(kind, min(left, kind.jobs)), left - min(left, kind.jobs)
        return total

    def _set_rates(self) -> None:
        """The ration steers health: up while the farms have room, and down to no growth before they are outgrown."""
        city, desk = self._city, self._desk
        room = self._capacity / self._need - 1 if self._need else Fraction(0)
        target = STEADY_HEALTH + _within(80 * (room - Fraction(1, 8)), -4, 35)
        change = _within(target - city.health, -8, 3) if self._of("farming") else Fraction(0)
        curve = self._rules.cities.health_curve
        spans = ((x1, y1, x2, y2) for (x1, y1), (x2, y2) in pairwise(curve) if y1 <= change <= y2 and y1 < y2)
        ration = next((x1 + (x2 - x1) * (change - y1) / (y2 - y1) for x1, y1, x2, y2 in spans), Fraction(1))
        spare = self._capacity + desk.has(city, FOOD) // 4 - self._need
        ration = min(ration, max(1 + spare / city.people, Fraction(1)), self._rules.cities.most_ration)
        self._ration = Fraction(round(20 * ration), 20)
        if self._ration != city.ration:
            desk.say("RATION", city.code, f"{float(self._ration):g}")
        is_solvent = desk.has(city, COINS) > 3 * (5 * len(self._buildings) + self._served // 5)
        tax = 10 if city.morale < 65 and is_solvent else 20 if city.morale > 92 or not is_solvent else city.tax
        if tax != city.tax:
            desk.say("TAX", city.code, tax)

    def _enlist(self, people: int, goods: dict[str, int], *words: object) -> bool:
        desk, city = self._desk, self._city
        if city.people - self._people + people > city.people // 4 or people > desk.room or not desk.spend(city, goods):
            return False
        self._people, desk.room = self._people - people, desk.room - people
        self._raising.append(words)
        return True

    def _best_in_store(self, kind: ItemKind, least: int) -> str:
        items = self._rules.items
        stored = (key for key, count in self._desk.stores[self._city.code].items() if key in items and count >= least)
        return max((key for key in stored if items[key].kind == kind), key=self._merit, default="")

    def _merit(self, key: str) -> Fraction:
        item = self._rules.items[key]
        return item.attack + item.range // 3 + item.armour + item.hits + item.speed

    def _raise(self) -> None:
        desk, city = self._desk, self._city
        if city.morale < 60 or city.people < 500:
            return
        if not desk.settlers and len(desk.cities) < _MOST_CITIES and city.people >= 1100 and not desk.enemies:
            has_site = desk.way(city.at, desk.worth, most=10)
            has_ferry = any(one.is_fleet and not desk.fighters_of(one) for one in desk.forces_at(city.at))
            people = _SETTLERS if has_site else _FERRIED * has_ferry
            desk.settlers += people and self._enlist(
                people, added({}, PROVISIONS, people), "COLONISTS", city.code, people
            )
        wanted = min(city.people // (6 if is_arming(desk) else 30), int(self._capacity - city.people)) - self._served
        if wanted >= 50 and (weapon := self._best_in_store("weapon", 50)):
            people = min(wanted, desk.has(city, weapon), city.people // 12)
            kit = [weapon, *filter(None, [self._best_in_store("armour", people)])]
            self._enlist(people, counted(kit, people), "RECRUIT", city.code, people, *kit)
        if hull := self._best_in_store("hull", 1):
            self._launch(hull)

    def _launch(self, hull: str) -> None:
        """A state's second ship is a ferry, and the rest are armed."""
        desk, city, made = self._desk, self._city, self._rules.items[hull]
        ships = [one for one in desk.world.ships.values() if one.owner == desk.code]
        if len(ships) == 1 and ships[0].weapon:
            self._enlist(made.crew, {hull: 1}, "SHIP", city.code, hull, made.crew)
        elif weapon := self._best_in_store("naval", 5):
            count = min(
                desk.has(city, weapon),
                desk.space_in(hull, made.crew, "", 0) // max(self._rules.items[weapon].weight, Fraction(1)),
            )
            if count > 0:
                self._enlist(made.crew, {hull: 1, weapon: count}, "SHIP", city.code, hull, made.crew, count, weapon)

    def _types(self, sector: Sector) -> list[str]:
        """That it could begin, the best first."""
        desk, kinds = self._desk, self._rules.buildings
        known = (key for key, one in kinds.items() if one.sector == sector and desk.knows(desk.code, one.technology))
        fitting = (key for key in known if not kinds[key].by_water or desk.is_by_water(self._city.at))
        return sorted(fitting, key=lambda key: (-kinds[key].efficiency, -kinds[key].defence))

    def _wishes(self) -> Iterator[str]:
        desk, city, kinds = self._desk, self._city, self._rules.buildings
        types = [desk.type_of(one) for one in self._buildings]
        counts = {
            sector: sum(one.sector == sector for one in types) for sector in {one.sector for one in kinds.values()}
        }
        farms = sum(self._harvest(one, one.jobs) for one in types if one.sector == "farming")
        if (
            farms < Fraction(7, 4) * self._need
            and sum(one.jobs for one in types if one.sector == "farming") < city.people
        ):
            yield from self._types("farming")
        if not desk.capital_of(desk.code) and city is max(desk.cities, key=lambda one: one.people):
            yield from self._types("palace")
        if city.people < sum(one.jobs for one in types) - counts["farming"] * 60:
            return
        trades = {trade for one in types for trade in one.trades}
        seaside = not all(map(desk.is_land, desk.planet.neighbours(city.at))) and city.people > 1200
        for key in self._types("industry"):
            is_new = not trades.issuperset(kinds[key].trades) and (seaside or not kinds[key].by_water)
            yield from [key] * (is_new or (len(kinds[key].trades) > 1 and counts["industry"] < city.people // 1200))
        lacks = [("social", counts["social"] < 1), ("fortification", is_arming(desk) and counts["fortification"] < 1)]
        schools = [desk.type_of(one).branch for own in desk.cities for one in desk.buildings_in(own)]
        for sector, is_wanted in lacks:
            yield from self._types(sector) if is_wanted else ()  # type: ignore[arg-type]
        if counts["finance"] < counts["science"] // 2:
            yield from self._types("finance")
        open_to = (key for key in self._types("science") if self._subject(kinds[key].branch))
        yield from sorted(open_to, key=lambda key: schools.count(kinds[key].branch))
        yield from self._types("finance")

    def _begin(self) -> str:
        """Where a sector is full, its worst building makes way for a much better."""
        desk, city, most = self._desk, self._city, self._rules.cities.buildings_a_sector
        if sum(bool(one.to_build) for one in self._buildings) > city.people // 2500:
            return ""
        for key in self._wishes():
            kind = self._rules.buildings[key]
            same = self._of(kind.sector, standing=False)
            is_full = len(same) >= (1 if kind.sector == "palace" else most)
            if (
                is_full
                and kind.efficiency * kind.jobs
                < Fraction(6, 5) * (old := desk.type_of(same[-1])).efficiency * old.jobs + 1
            ):
                continue
            if is_full and kind.sector == "farming" and desk.has(city, FOOD) < self._need:
                continue
            if desk.spend(city, kind.cost):
                if is_full:
                    desk.say("DEMOLISH", same[-1].code)
                    self._buildings.remove(same[-1])
                return key
        return ""

    def _makeable(self, building: Building, kind: ItemKind) -> list[str]:
        desk, trades = self._desk, self._desk.type_of(building).trades
        return [
            key
            for key, one in self._rules.items.items()
            if one.kind == kind and one.trade in trades and desk.knows(desk.code, one.technology)
            if not one.sources or not self._sources.isdisjoint(one.sources)
            if all(
                desk.has(self._city, need) >= count * (1 if kind == "hull" else 15) for need, count in one.cost.items()
            )
        ]

    def _products(self, building: Building) -> Iterator[str]:
        desk, city = self._desk, self._city
        materials, ships = (
            self._makeable(building, "material"),
            [one for one in desk.kept_by(city) if one.code[0] == "S"],
        )
        yield from sorted((key for key in materials if desk.has(city, key) < 120), key=lambda key: desk.has(city, key))
        has_yard = any(desk.type_of(one).by_water for one in self._of("industry"))
        wants_ships = has_yard and len(ships) < 2 + bool(desk.enemies)
        stocks: dict[ItemKind, int] = {
            "hull": wants_ships,
            "naval": 12 * wants_ships,
            "weapon": city.people // 8,
            "armour": city.people // 12,
        }
        for kind, stock in stocks.items():
            if (best := max(self._makeable(building, kind), key=self._merit, default="")) and desk.has(
                city, best
            ) < stock:
                yield best
        yield from (key for key in materials if desk.has(city, key) < 400)

    def _choose_products(self) -> set[str]:
        """Gives the buildings that have work. A hull that is begun is finished."""
        working, taken = set(), set()
        for building in self._of("industry"):
            products = [key for key in self._products(building) if key not in taken]
            is_on_stocks = building.work and building.product in self._makeable(building, "hull") and products
            if product := building.product if is_on_stocks else next(iter(products), ""):
                taken.add(product)
                if product != building.product:
                    self._desk.say("MAKE", building.code, product)
            working |= {building.code} if product or building.repairs else set()
        return working

    def _subject(self, branch: str | None) -> str:
        desk, technologies = self._desk, self._rules.technologies
        open_to = (
            key for key in desk.state.heard if technologies[key].branch == branch and desk.may_study(desk.code, key)
        )
        return min(open_to, key=lambda key: technologies[key].cost - desk.state.points.get(key, 0), default="")

    def _study(self) -> None:
        for branch in dict.fromkeys(self._desk.type_of(one).branch for one in self._of("science", standing=False)):
            if branch and branch not in self._city.subjects and (subject := self._subject(branch)):
                self._desk.say("STUDY", self._city.code, subject)

    def _jobs(self, hands: int, working: set[str]) -> dict[str, int]:
        desk, city, jobs = self._desk, self._city, dict.fromkeys((one.code for one in self._buildings), 0)
        eaten = self._need + city.people * (self._ration - 1)
        hunger = eaten + min(max((2 * self._need - desk.has(city, FOOD)) / 4, -eaten / 4), eaten / 4)
        for farm in self._of("farming"):
            if (each := self._harvest(desk.type_of(farm), 1)) and hunger > 0:
                jobs[farm.code] = min(desk.type_of(farm).jobs, hands, 10 * (hunger // (10 * each) + 1))
                hunger, hands = hunger - each * jobs[farm.code], hands - jobs[farm.code]
        rest = [
            *(one for one in self._buildings if one.to_build),
            *(one for one in self._of("industry") if one.code in working),
            *(self._of("social") if city.morale < 97 else ()),
            *(self._of("finance") if desk.has(city, COINS) < 200 else ()),
            *(one for one in self._of("science") if self._subject(desk.type_of(one).branch)),
            *self._of("finance"),
        ]
        for building in (one for one in rest if not jobs[one.code]):
            jobs[building.code] = min(
                hands, -(-building.to_build // 1) if building.to_build else desk.type_of(building).jobs
            )
            hands -= jobs[building.code]
        return jobs
