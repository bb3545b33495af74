"""Lists what a player would be sorry to leave as it is, each with its remedies.

It reads the forecast of the letter, so a matter leaves the list as soon as an order mends it.
"""

from collections.abc import Container, Iterator

from voevoda.base.language import _
from voevoda.realm.client.choices import Choices
from voevoda.realm.client.city_advice import CityAdviser
from voevoda.realm.client.concerns import Concern, Remedy
from voevoda.realm.client.forecast import Forecast
from voevoda.realm.client.tryout import describe_journey
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.survey import STANCES, Survey
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.model.world import City, Force, Mover
from voevoda.realm.rules.orders.lines import words_in
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.text.names import format_cell, order_word

_URGENCIES = ("error", "warning", "text")


def concerns_in(forecast: Forecast, posted: Container[str] = (), unchanged: Container[str] = ()) -> list[Concern]:
    """Return what needs attention, the most urgent first.

    `posted` has the forces that were told to stand, and `unchanged` the states whose stances are no news.
    """
    concerns = _Adviser(forecast, posted, unchanged).concerns()
    return sorted(concerns, key=lambda concern: _URGENCIES.index(concern.urgency))


def unchanged_stances(report: Report) -> set[str]:
    """Return the states whose stance towards the reader is what it was before the report's turn."""
    reader = report.view.reader
    earlier = report.before.world.states if report.before else {}
    return {
        code
        for code, state in report.view.world.states.items()
        if code in earlier and earlier[code].stances.get(reader) == state.stances.get(reader)
    }


class _Adviser:
    """Reads a forecast for the concerns of the forces, the routes and the other states, after those of the cities."""

    def __init__(self, forecast: Forecast, posted: Container[str], unchanged: Container[str]) -> None:
        self._unchanged = unchanged
        self._posted = posted
        self._forecast = forecast
        self._choices = Choices(forecast.view, forecast.ordered)
        self._names = self._choices.names
        self._survey = self._names.survey
        self._later = Survey(forecast.turns[0].after)
        self._reader = forecast.view.reader

    def concerns(self) -> Iterator[Concern]:
        yield from CityAdviser(self._forecast, self._choices).concerns()
        yield from self._idle_movers()
        yield from self._proposals()
        yield from self._repeated_routes()
        yield from self._offered_stances()

    def _idle_movers(self) -> Iterator[Concern]:
        obeyed = [step.text for _turn, step in self._forecast.told(steps.Obeyed, turns=1)]
        mentioned = {folded(word.text) for line in obeyed for word in words_in(line)[1:2]}
        for mover in self._survey.movers(self._reader):
            reference = self._choices.reference(mover)
            journey = self._forecast.journeys.get(mover.code)
            go = Remedy(_("send it"), "go", {"mover": reference})
            if journey and journey.is_barred and reference:
                yield Concern("warning", mover.code, _("its way is barred."), [go])
            elif journey and journey.fight:
                sentence = describe_journey(journey)
                halt = Remedy(_("let it stand"), "halt", go.values, at_once=True)
                text = sentence[0].lower() + sentence[1:]
                yield Concern("warning", mover.code, text, [halt, go] if reference else [])
            elif reference and (city := self._city_to_unload_in(mover)):
                unload = Remedy(_("unload it"), "deliver", {"thing": reference}, at_once=True)
                text = _("its goods will lie unused in {city} until it is unloaded.", city=city.name)
                yield Concern("text", mover.code, text, [unload, go])
            elif not journey and reference and folded(reference) not in mentioned and self._is_idle(mover):
                yield self._idle_mover(mover, go)

    def _city_to_unload_in(self, mover: Mover) -> City | None:
        """Return the state's city in which a force of nothing but caravans ends both this turn and its route."""
        later = self._later.world.forces.get(mover.code)
        if later is None or later.route or not self._later.has_only_caravans(later) or mover.code in self._posted:
            return None
        city = self._later.city_at(later.at)
        return city if city and city.owner == self._reader else None

    def _is_idle(self, mover: Mover) -> bool:
        if mover.code in self._posted:
            return False
        later = self._forecast.turns[0].state
        if isinstance(mover, Force):
            if self._is_garrison(mover):
                return False
            units = [later.units.get(unit.code) for unit in self._survey.units_in(mover)]
            return mover.code in later.forces and not mover.route and not any(unit and unit.task for unit in units)
        return not mover.aboard and mover.mission == "none"

    def _is_garrison(self, force: Force) -> bool:
        """Return whether armed people stand in a city of their own. Until others are met, they had better scout."""
        survey = self._survey
        city = survey.city_at(force.at)
        is_at_home = city is not None and city.owner == self._reader
        return is_at_home and bool(survey.fighters_of(force) and survey.world.states[self._reader].stances)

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

    def _repeated_routes(self) -> Iterator[Concern]:
        for route in self._forecast.repeated_routes():
            text = _("the letter repeats a route or proposal that leads to {city}.", city=self._names.city(route.end))
            yield Concern("warning", route.origin, text, [])

    def _offered_stances(self) -> Iterator[Concern]:
        states = self._survey.world.states
        for code, own in self._forecast.turns[0].state.states[self._reader].stances.items():
            if code in self._unchanged:
                continue
            other = states.get(code)
            theirs = other.stances.get(self._reader, "neutral") if other and not other.is_out else "war"
            if STANCES.index(theirs) > max(STANCES.index(own), STANCES.index("neutral")):
                word = order_word("stance", theirs)
                text = _("{state} proposes: {stance}.", state=self._names.state(code), stance=word.lower())
                accept = Remedy(_("accept"), "stance", {"other": code, "stance": word}, at_once=True)
                yield Concern("text", "", text, [accept, Remedy(_("write to them"), "letter", {"other": code})])
