"""Writes the guide's pages: what needs attention, a city with its forecast, and the forces. Their links give orders."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from voevoda.base.language import _
from voevoda.realm.client.choices import Choices
from voevoda.realm.client.concerns import Concern, Remedy
from voevoda.realm.client.forecast import Forecast
from voevoda.realm.client.tryout import describe_journey
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import total_of
from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.world import Building, City, Force, Mover, Record
from voevoda.realm.rules.orders.words import THING_KINDS, VERBS
from voevoda.realm.text.caravans import is_shipment
from voevoda.realm.text.economy_sentences import describe_output
from voevoda.realm.text.names import format_cell, format_number, order_word
from voevoda.ui.page import Link, Part, Styled, TextPage

_MOST_CONCERNS_SHOWN = 150
_VERBS_WITH_FIELDS = ("tax", "ration", "share")  # a city has them above its page


def _dotted(parts: Iterable[Part]) -> list[Part]:
    dotted: list[Part] = []
    for part in parts:
        dotted += [" · ", part] if dotted else [part]
    return dotted


class GuidePages:
    """Writes pages from one forecast. `apply` is given the remedy of a link, and `show` the code of a thing."""

    def __init__(self, forecast: Forecast, apply: Callable[[Remedy], object], show: Callable[[str], object]) -> None:
        self._forecast = forecast
        self.choices = Choices(forecast.view, forecast.ordered)
        self._names = self.choices.names
        self._survey = self._names.survey
        self._apply = apply
        self._show = show

    def _link(self, remedy: Remedy) -> Link:
        return Link(remedy.text, partial(self._apply, remedy))

    def _thing_link(self, thing: Record) -> Link:
        return Link(self.choices.title(thing), partial(self._show, thing.code))

    def _order_link(self, text: str, verb: str, thing: Record) -> Part:
        """Return a link to a command's form for a thing, or plain text if orders cannot name the thing yet."""
        reference = self.choices.reference(thing)
        return self._link(Remedy(text, verb, {VERBS[verb].slots[0].key: reference})) if reference else text

    def _order_links(self, thing: Record, but: Sequence[str] = ()) -> list[Part]:
        """Return a link for each command that begins with such a thing."""
        if not self.choices.reference(thing):
            return []
        return _dotted(
            self._order_link(str(verb.word).lower(), key, thing)
            for key, verb in VERBS.items()
            if verb.slots[0].kind in THING_KINDS and thing.code[0] in verb.slots[0].among and key not in but
        )

    def write_concerns(self, page: TextPage, concerns: Sequence[Concern]) -> None:
        """Write a line for each concern, with its remedies."""
        for concern in concerns[:_MOST_CONCERNS_SHOWN]:
            thing = self._survey.find(concern.about)
            lead: list[Part] = [self._thing_link(thing), ": "] if thing else []
            page.line(*lead, Styled(concern.text, concern.urgency), gap=0)
            page.line("→ " if concern.remedies else "", *_dotted(map(self._link, concern.remedies)), indent=12, gap=7)
        if not concerns:
            page.line(Styled(_("Nothing needs attention. The letter is ready to be sent."), "good"))

    # A city

    def write_city(self, page: TextPage, city: City) -> None:
        """Write a city's usual orders, how it will fare, and its buildings."""
        usual = {"build": _("Build"), "study": _("Study"), "recruit": _("Raise a unit"), "colonists": _("Colonists")}
        page.heading(*_dotted(self._order_link(text, verb, city) for verb, text in usual.items()))
        page.line(_("Free residents: {free}. In store: {goods}.", free=city.free, goods=self._names.goods(city.goods)))
        page.grid(self._forecast_rows(city))
        page.line(Styled(_("After each turn, if you give no more orders and nobody hinders."), "faint"), gap=7)
        for building in self._survey.buildings_in(city):
            page.line(*_dotted(self._building_parts(city, building)), gap=2)
        page.heading(_("Other orders"))
        page.line(*self._order_links(city, but=(*usual, *_VERBS_WITH_FIELDS)))

    def _forecast_rows(self, city: City) -> list[list[str]]:
        turns = self._forecast.turns
        stages = [self._forecast.view.world.cities[city.code], *(turn.state.cities.get(city.code) for turn in turns)]
        measures: dict[str, Callable[[City], int]] = {
            _("People"): lambda stage: stage.people,
            _("Food"): lambda stage: stage.goods.get(FOOD, 0),
            _("Coins"): lambda stage: stage.goods.get(COINS, 0),
            _("morale").capitalize(): lambda stage: round(stage.morale),
            _("health").capitalize(): lambda stage: round(stage.health),
        }
        rows = [[_("Turn"), _("now"), *(str(turn.number) for turn in turns)]]
        for title, measure in measures.items():
            rows.append([title, *(str(measure(stage)) if stage else "—" for stage in stages)])
        return rows

    def _building_parts(self, city: City, building: Building) -> list[Part]:
        kind = self._survey.type_of(building)
        workers = city.jobs.get(building.code, 0)
        parts: list[Part] = [self.choices.title(building)]
        if building.to_build:
            turn = self._forecast.turn_of_building(building.code)
            parts.append(self._order_link(_("builders: {count}", count=workers), "work", building))
            parts.append(Styled(_("ready in turn {turn}", turn=turn), "good") if turn else _("it will not be finished"))
            return parts
        if kind.jobs:
            parts.append(self._order_link(f"{workers}/{kind.jobs}", "work", building))
        if kind.branch:
            subject = self._subject_of(building) or city.subjects.get(kind.branch, "")
            parts.append(self._order_link(self._names.technology(subject) or _("nothing is studied"), "study", city))
            if turn := self._forecast.turn_of_learning(subject) if subject else None:
                parts.append(Styled(_("learned in turn {turn}", turn=turn), "good"))
            return parts
        if kind.sector == "industry":
            product = self._names.item(building.product) if building.product else _("nothing is made")
            parts.append(self._order_link(product, "make", building))
        return parts + [describe_output(step, self._names) for step in self._outputs_of(building)]

    def _outputs_of(self, building: Building) -> list[steps.Produced]:
        return [step for _turn, step in self._forecast.told(steps.Produced, turns=1) if step.building == building.code]

    def _subject_of(self, school: Building) -> str:
        """Return what a school will study in this turn, which the queue may give it."""
        return next((step.product for step in self._outputs_of(school)), "")

    # Forces

    def write_forces(self, page: TextPage, chosen: str) -> None:
        """Write the chosen force or spy with all its orders, and then a line for each of the others."""
        movers = self._survey.movers(self._forecast.view.reader)
        for mover in movers:
            if mover.code == chosen:
                self._write_chosen(page, mover)
        if not chosen:
            page.line(Styled(_("Click a force here or on the map, and then the cell to send it to."), "faint"), gap=7)
        shipments = [mover for mover in movers if isinstance(mover, Force) and is_shipment(mover, self._survey)]
        folded = {force.code for force in shipments}
        for mover in sorted(
            movers, key=lambda mover: isinstance(mover, Force) and self._survey.has_only_caravans(mover)
        ):
            if mover.code != chosen and mover.code not in folded:
                page.line(self._thing_link(mover), f" · {format_cell(mover.at)} · {self._summary_of(mover)}", gap=0)
                page.line(self._whereabouts(mover), indent=12, gap=5)
        self._write_shipments(page, shipments)
        if not movers:
            page.line(Styled(_("It has no army, fleet or spy."), "faint"))

    def _write_shipments(self, page: TextPage, shipments: list[Force]) -> None:
        """Write one line for each city that routes' caravans are bound for. They need no orders."""
        by_city: dict[str, list[Force]] = defaultdict(list)
        for force in shipments:
            by_city[self._survey.caravans_in(force)[0].bound_for].append(force)
        if by_city:
            page.heading(_("Caravans on their routes"))
        for city, forces in by_city.items():
            goods = total_of(caravan.goods for force in forces for caravan in self._survey.caravans_in(force))
            links = [
                Link(force.code, partial(self._show, force.code)) for force in forces if self.choices.reference(force)
            ]
            page.line(*_dotted([f"→ {self._names.thing(city)}: {self._names.goods(goods)}", *links]), gap=2)

    def _summary_of(self, mover: Mover) -> str:
        if not isinstance(mover, Force):
            return order_word("mission", mover.mission).lower()
        first, *others = (line.partition(": ")[2] for line in self._names.describe_members(mover))
        return f"{first} … +{len(others)}" if others else first

    def _whereabouts(self, mover: Mover) -> Part:
        if journey := self._forecast.journeys.get(mover.code):
            return Styled(describe_journey(journey), "warning" if journey.is_risky else "good")
        return Styled(_("It stays where it is."), "faint")

    def _write_chosen(self, page: TextPage, mover: Mover) -> None:
        speed = f"{_('speed')} {format_number(self._survey.speed_of(mover))}"
        page.heading(f"{self.choices.title(mover)} · {format_cell(mover.at)} · {speed}")
        if self.choices.reference(mover):
            page.line(Styled(_("Now click the cell to send it to."), "accent"))
        else:
            page.line(Styled(_("Give it a name as you raise it, and it can take orders in this turn."), "warning"))
        page.line(self._whereabouts(mover))
        page.line(*self._order_links(mover), gap=7)
        if isinstance(mover, Force):
            lines = [line for line in self._names.describe_members(mover) if not line.startswith("↳")]
            for member, line in zip(self._survey.members_of(mover), lines, strict=True):
                page.line(f"{self.choices.title(member)}: {line.partition(': ')[2]}", indent=12, gap=0)
                page.line(*self._order_links(member), indent=12, gap=5)
        page.heading(Link(_("All forces"), partial(self._show, "")))
