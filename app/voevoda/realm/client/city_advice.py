"""Finds what needs attention in a state's cities."""

from collections import defaultdict
from collections.abc import Iterator

from voevoda.base.language import _, ngettext
from voevoda.realm.client.choices import USUAL_BUILDERS, Choices
from voevoda.realm.client.concerns import Concern, Remedy, all_at_once
from voevoda.realm.client.forecast import Forecast
from voevoda.realm.client.supply_advice import FEW_FREE, SupplyAdviser
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import CITY_SIGHT
from voevoda.realm.rules.model.rules import Branch
from voevoda.realm.rules.model.world import Building, City
from voevoda.realm.text.names import branch_name, format_number

_LOW_MORALE = 35


class CityAdviser:
    """Reads a forecast, city by city."""

    def __init__(self, forecast: Forecast, choices: Choices) -> None:
        self._forecast = forecast
        self._choices = choices
        self._names = choices.names
        self._survey = choices.names.survey
        self._reader = forecast.view.reader

    def concerns(self) -> Iterator[Concern]:
        """Yield the concerns of every city."""
        supplies = SupplyAdviser(self._forecast, self._choices)
        yield from self._idle_schools()
        for city in self._survey.cities_of(self._reader):
            yield from self._hunger(city)
            yield from self._debts(city)
            yield from self._decline(city)
            yield from self._threats(city)
            for building in self._survey.buildings_in(city):
                yield from self._idle_building(city, building)
            yield from supplies.concerns(city)
        yield from self._free_residents()

    def _farm_for(self, city: City) -> Remedy:
        survey = self._survey
        farms = [
            kind
            for kind in survey.rules.buildings.values()
            if kind.sector == "farming" and not kind.by_water and survey.knows(self._reader, kind.technology)
        ]
        return Remedy(_("build a farm"), "build", {"city": city.code, "kind": str(farms[0].name) if farms else ""})

    def _hunger(self, city: City) -> Iterator[Concern]:
        deaths = {turn: step.amount for turn, step in self._forecast.told(steps.Starved) if step.city == city.code}
        for turn, meal in self._forecast.told(steps.Ate):
            if meal.city == city.code and (deaths.get(turn) or meal.food < int(meal.people * city.ration)):
                is_near = turn <= self._forecast.view.world.turn + 1
                remedies = [self._farm_for(city), Remedy(_("change the ration"), "ration", {"city": city.code})]
                text = _("the food runs out in turn {turn}.", turn=turn)
                if deaths.get(turn):
                    text = ngettext(
                        "in turn {turn}, {n} resident will starve to death.",
                        "in turn {turn}, {n} residents will starve to death.",
                        deaths[turn],
                        turn=turn,
                    )
                yield Concern("error" if is_near else "warning", city.code, text, remedies)
                return

    def _debts(self, city: City) -> Iterator[Concern]:
        for turn, upkeep in self._forecast.told(steps.Kept):
            if upkeep.city == city.code and upkeep.unpaid:
                remedies = [Remedy(_("change the tax"), "tax", {"city": city.code})]
                if self._survey.rules.cities.grants:
                    remedies.append(Remedy(_("grant coins"), "grant", {"city": city.code}))
                text = _("in turn {turn} it cannot pay its upkeep, and loses what is unpaid.", turn=turn)
                yield Concern("error", city.code, text, remedies)
                return

    def _decline(self, city: City) -> Iterator[Concern]:
        last = self._forecast.turns[-1]
        growths = [step.amount for _turn, step in self._forecast.told(steps.Grew) if step.city == city.code]
        if growths and growths[-1] < 0:
            remedy = Remedy(_("change the ration"), "ration", {"city": city.code})
            yield Concern("warning", city.code, _("its health is too low, and it will shrink."), [remedy])
        later = last.state.cities.get(city.code)
        if later and later.morale < _LOW_MORALE and later.morale <= city.morale:
            text = _(
                "by turn {turn} its morale is {morale}, and so it makes little.",
                turn=last.number,
                morale=format_number(round(later.morale)),
            )
            yield Concern("warning", city.code, text, [Remedy(_("change the tax"), "tax", {"city": city.code})])

    def _threats(self, city: City) -> Iterator[Concern]:
        survey = self._survey
        enemies = [
            fighter.people
            for force in survey.world.forces.values()
            if survey.at_war(self._reader, force.owner) and survey.planet.distance(force.at, city.at) <= CITY_SIGHT
            for fighter in survey.fighters_of(force)
        ]
        if enemies:
            text = _("the enemy is near. Armed people: {count}.", count=sum(enemies))
            yield Concern("error", city.code, text, [Remedy(_("raise a unit"), "recruit", {"city": city.code})])

    def _idle_schools(self) -> Iterator[Concern]:
        """Yield one concern for each branch, however many cities have an idle school of it."""
        survey = self._survey
        idle: dict[Branch, list[Building]] = defaultdict(list)
        for _turn, step in self._forecast.told(steps.Produced, turns=1):
            school = survey.world.buildings.get(step.building)
            if school and not step.product and (branch := survey.type_of(school).branch):
                idle[branch].append(school)
        for branch, schools in idle.items():
            cities = list(dict.fromkeys(school.city for school in schools))
            places = ", ".join(str(survey.world.cities[code].name) for code in cities)
            subjects = [
                str(subject.name)
                for key, subject in survey.rules.technologies.items()
                if subject.branch == branch and survey.may_study(self._reader, key)
            ]
            lead = _("Idle schools ({branch}): {cities}.", branch=branch_name(branch), cities=places)
            if subjects:
                remedies = [self._study(subject, cities) for subject in subjects]
                yield Concern("warning", "", f"{lead} {_('Choose what to study.')}", remedies)
            else:
                releases = [self._work("", school, 0) for school in schools if self._choices.reference(school)]
                remedies = [all_at_once(_("release the workers"), releases)] if releases else []
                yield Concern("text", "", f"{lead} {_('That branch has nothing to study for now.')}", remedies)

    def _study(self, subject: str, cities: list[str]) -> Remedy:
        studies = [Remedy("", "study", {"city": code, "technology": subject}, at_once=True) for code in cities]
        return all_at_once(subject, studies)

    def _work(self, text: str, building: Building, people: int) -> Remedy:
        return Remedy(
            text, "work", {"building": self._choices.reference(building), "people": str(people)}, at_once=True
        )

    def _idle_building(self, city: City, building: Building) -> Iterator[Concern]:
        reference = self._choices.reference(building)
        title = self._choices.title(building)
        workers = city.jobs.get(building.code, 0)
        make = Remedy(_("choose a product"), "make", {"building": reference})
        if building.to_build and not workers:
            remedies = [self._work(_("give it builders"), building, min(city.free, USUAL_BUILDERS))]
            text = _("{building} has no builders.", building=title)
            yield Concern("warning", city.code, text, remedies if reference and city.free else [])
        elif building.to_build or not workers or self._survey.type_of(building).sector != "industry":
            return
        elif not building.product and not building.repairs:
            yield Concern("warning", city.code, _("{building} makes nothing.", building=title), [make])
        elif any(
            step.building == building.code and step.short_of and not step.amount
            for _turn, step in self._forecast.told(steps.Produced, turns=1)
        ):
            text = _(
                "{building} lacks what it needs for: {item}.", building=title, item=self._names.item(building.product)
            )
            yield Concern("warning", city.code, text, [make])

    def _free_residents(self) -> Iterator[Concern]:
        """Yield one concern for all the cities. Its forms open on the city with the most free residents."""
        cities = [city for city in self._survey.cities_of(self._reader) if city.free >= FEW_FREE]
        if not cities:
            return
        cities.sort(key=lambda city: city.free, reverse=True)
        values = {"city": cities[0].code}
        remedies = [
            Remedy(_("build"), "build", values),
            Remedy(_("raise a unit"), "recruit", values),
            Remedy(_("send colonists"), "colonists", values),
        ]
        if hirings := [hiring for city in cities for hiring in self._hirings(city)]:
            remedies.insert(0, all_at_once(_("fill the vacant jobs"), hirings))
        counts = ", ".join(f"{city.name} {city.free}" for city in cities)
        yield Concern("text", "", _("Residents with no work: {cities}.", cities=counts), remedies)

    def _hirings(self, city: City) -> Iterator[Remedy]:
        """Yield the commands that give free residents the vacant jobs, in farms first."""
        survey = self._survey
        free = city.free
        buildings = survey.finished_buildings_in(city)
        for building in sorted(buildings, key=lambda building: survey.type_of(building).sector != "farming"):
            workers = city.jobs.get(building.code, 0)
            hired = min(survey.type_of(building).jobs - workers, free)
            if hired > 0:
                free -= hired
                yield self._work("", building, workers + hired)
