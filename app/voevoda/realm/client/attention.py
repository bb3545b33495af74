"""Lists what a player would be sorry to leave as it is, each with its remedies.

It reads the forecast of the letter, so a matter leaves the list as soon as an order mends it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from voevoda.base.language import _
from voevoda.realm.client.choices import USUAL_BUILDERS, Choices
from voevoda.realm.client.forecast import Forecast
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import CITY_SIGHT
from voevoda.realm.rules.model.world import Building, City, Force, Mover
from voevoda.realm.rules.orders.lines import words_in
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.text.names import branch_name, format_cell, format_number

Urgency = Literal["error", "warning", "text"]  # from the most urgent; each is the name of a colour

_URGENCIES = ("error", "warning", "text")
_LOW_MORALE = 35
_FEW_FREE = 50  # fewer free residents than this are not worth a line


class Remedy(NamedTuple):
    """A command with some of its slots filled, to open the form of."""

    text: str
    verb: str
    values: dict[str, str]
    at_once: bool = False  # it is whole, and needs no form


class Concern(NamedTuple):
    """One line of the list."""

    urgency: Urgency
    about: str  # the code of the city or the force, if it has one
    text: str
    remedies: list[Remedy]


def concerns_in(forecast: Forecast) -> list[Concern]:
    """Return what needs attention, the most urgent first."""
    return sorted(_Adviser(forecast).concerns(), key=lambda concern: _URGENCIES.index(concern.urgency))


class _Adviser:
    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self._choices = Choices(forecast.view, forecast.ordered)
        self._names = self._choices.names
        self._survey = self._names.survey
        self._reader = forecast.view.reader

    def concerns(self) -> Iterator[Concern]:
        for city in self._survey.cities_of(self._reader):
            yield from self._hunger(city)
            yield from self._debts(city)
            yield from self._decline(city)
            yield from self._threats(city)
            yield from self._idle_schools(city)
            for building in self._survey.buildings_in(city):
                yield from self._idle_building(city, building)
            yield from self._free_residents(city)
        yield from self._idle_movers()
        yield from self._proposals()

    # Cities

    def _farm_for(self, city: City) -> Remedy:
        survey = self._survey
        farms = [
            kind
            for kind in survey.rules.buildings.values()
            if kind.sector == "farming" and not kind.by_water and survey.knows(self._reader, kind.technology)
        ]
        return Remedy(_("build a farm"), "build", {"city": city.code, "kind": str(farms[0].name) if farms else ""})

    def _hunger(self, city: City) -> Iterator[Concern]:
        for turn, meal in self._forecast.told(steps.Ate):
            if meal.city == city.code and meal.food < int(meal.people * city.ration):
                is_near = turn <= self._forecast.view.world.turn + 1
                remedies = [self._farm_for(city), Remedy(_("change the ration"), "ration", {"city": city.code})]
                text = _("the food runs out in turn {turn}.", turn=turn)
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

    def _idle_schools(self, city: City) -> Iterator[Concern]:
        survey = self._survey
        idle = [
            survey.find(step.building)
            for _turn, step in self._forecast.told(steps.Produced, turns=1)
            if step.city == city.code and step.sector == "science" and not step.product
        ]
        schools = {survey.type_of(school).branch: school for school in idle if isinstance(school, Building)}
        for branch, school in schools.items():
            remedies = [
                Remedy(str(subject.name), "study", {"city": city.code, "technology": str(subject.name)}, at_once=True)
                for key, subject in survey.rules.technologies.items()
                if subject.branch == branch and survey.may_study(self._reader, key)
            ]
            if remedies:
                text = _("a school has no subject ({branch}). Study:", branch=branch_name(branch or ""))
            else:
                text = _("{school} has nothing left to study for now.", school=self._choices.title(school))
                remedies = [self._work(_("release its workers"), school, 0)]
            yield Concern("warning", city.code, text, remedies)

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

    def _free_residents(self, city: City) -> Iterator[Concern]:
        if city.free < _FEW_FREE:
            return
        remedies = [Remedy(_("build"), "build", {"city": city.code})]
        for building in self._survey.finished_buildings_in(city):
            workers = city.jobs.get(building.code, 0)
            jobs = self._survey.type_of(building).jobs
            if workers < jobs:
                text = _("staff {building}", building=self._choices.title(building))
                remedies.append(self._work(text, building, min(jobs, workers + city.free)))
        remedies.append(Remedy(_("raise a unit"), "recruit", {"city": city.code}))
        remedies.append(Remedy(_("send colonists"), "colonists", {"city": city.code}))
        yield Concern("text", city.code, _("residents with no work: {count}.", count=city.free), remedies)

    # Forces and trade

    def _idle_movers(self) -> Iterator[Concern]:
        obeyed = [step.text for _turn, step in self._forecast.told(steps.Obeyed, turns=1)]
        mentioned = {folded(word.text) for line in obeyed for word in words_in(line)[1:2]}
        for mover in self._survey.movers(self._reader):
            reference = self._choices.reference(mover)
            journey = self._forecast.journeys.get(mover.code)
            go = Remedy(_("send it"), "go", {"mover": reference})
            if journey and journey.is_barred and reference:
                yield Concern("warning", mover.code, _("its way is barred."), [go])
            elif not journey and reference and folded(reference) not in mentioned and self._is_idle(mover):
                yield self._idle_mover(mover, go)

    def _is_idle(self, mover: Mover) -> bool:
        later = self._forecast.turns[0].state
        if isinstance(mover, Force):
            units = [later.units.get(unit.code) for unit in self._survey.units_in(mover)]
            return mover.code in later.forces and not mover.route and not any(unit and unit.task for unit in units)
        return not mover.aboard and mover.mission == "none"

    def _idle_mover(self, mover: Mover, go: Remedy) -> Concern:
        units = self._survey.units_in(mover) if isinstance(mover, Force) and not mover.is_fleet else []
        stay = Remedy(_("let it stand"), "halt", go.values, at_once=True)
        cell = format_cell(mover.at)
        if colonists := [unit for unit in units if unit.goods]:
            found = Remedy(_("found a city"), "found", {"unit": self._choices.reference(colonists[0])})
            return Concern("warning", mover.code, _("colonists wait at {cell}.", cell=cell), [found, go, stay])
        return Concern("text", mover.code, _("at {cell}, with no orders.", cell=cell), [go, stay])

    def _proposals(self) -> Iterator[Concern]:
        for route in self._survey.world.routes.values():
            if route.partner == self._reader and not route.is_accepted:
                text = _(
                    "{state} offers {gives} for {takes}, every turn.",
                    state=self._names.state(route.owner),
                    gives=self._names.goods(route.gives),
                    takes=self._names.goods(route.takes),
                )
                values = {"route": route.code}
                remedies = [
                    Remedy(_("accept"), "accept", values, at_once=True),
                    Remedy(_("decline"), "cancel", values, at_once=True),
                ]
                yield Concern("warning", route.end, text, remedies)
