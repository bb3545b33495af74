"""Writes the text of the State, Cities, Forces and Knowledge tabs."""

from voevoda.base.language import _
from voevoda.realm.rules.economy.accounts import accounts_of, holdings
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.world import City, State
from voevoda.realm.rules.visibility.known_rules import known_definitions
from voevoda.realm.text import tables
from voevoda.realm.text.cities import account_table, buildings_table, city_lines
from voevoda.realm.text.definitions import describe_definition
from voevoda.realm.text.names import Names, as_faction, format_number, title_name
from voevoda.ui.page import Styled, TextPage


def write_city(page: TextPage, city: City, forecast: Turn | None, names: Names) -> None:
    """Write how a city stands, and what the turn will do to it. The forecast is None while it is being made."""
    for line in city_lines(city, names):
        lead = f"{line.lead} " if line.lead else ""
        page.line(Styled(lead, "bold"), line.text)
    page.heading(_("The forecast for this turn, with the orders that are in"))
    if forecast is None:
        events = []
        page.line(Styled(_("Working…"), "faint"))
    else:
        events = [step for step in forecast.steps if city.owner in step.told]
        _write_forecast(page, city, forecast.state.cities.get(city.code), events, names)
    page.heading(_("Jobs"))
    page.table(buildings_table(city, events, names, _("Will make")))


def _write_forecast(page: TextPage, before: City, after: City | None, events: list[Step], names: Names) -> None:
    if after is None or after.owner != before.owner:
        page.line(Styled(_("It will be lost."), "error"))
        return
    morale = f"{_('morale')} {format_number(before.morale)} → {format_number(after.morale)}"
    health = f"{_('health')} {format_number(before.health)} → {format_number(after.health)}"
    page.line(f"{morale}, {health}".capitalize())
    account = accounts_of(events, before.owner).get(before.code, {})
    page.table(account_table(account, holdings(before), holdings(after), names, _("At the end")))


def write_forces(page: TextPage, state: str, picked: str, names: Names) -> None:
    """Write a state's forces, spies and routes. The picked force comes first, and caravans last."""
    survey = names.survey
    forces = sorted(survey.forces_of(state), key=lambda force: (force.code != picked, survey.has_only_caravans(force)))
    page.table(tables.forces_table(forces, names))
    page.table(tables.spies_table(survey.spies_of(state), names))
    if any(state in (route.owner, route.partner) for route in survey.world.routes.values()):
        page.heading(_("Trade and freight routes"))
        page.table(tables.routes_table(state, names))
    if not survey.movers(state):
        page.line(Styled(_("It has no army, fleet or spy."), "faint"))


def write_knowledge(page: TextPage, state: str, chosen_technology: str, names: Names) -> None:
    """Write what the chosen technology is and unlocks, and how a state's research stands."""
    rules = names.rules
    if technology := rules.technologies.get(chosen_technology):
        unlocked = [definition for _key, definition in rules.unlocks[chosen_technology]]
        known = [entry.definition for entry in known_definitions(names.view)] if names.view.reader else []
        for definition in (technology, *unlocked):
            page.heading(str(definition.name))
            if names.view.reader and definition not in known:
                page.line(Styled(_("Only its name is known yet."), "faint"))
                continue
            effect, cost = describe_definition(definition, names)
            page.line(effect, gap=0)
            page.line(Styled(cost, "faint"))
    else:
        page.line(Styled(_("Click a technology to see what it unlocks."), "faint"))
    page.heading(_("Heard of"))
    page.table(tables.research_table(state, names))


def write_overview(page: TextPage, state: State, names: Names) -> None:
    """Write a state's score and its stances."""
    title = f" · {title_name(state.title)}" if state.title else ""
    fate = f" · {_('eliminated')}" if state.is_out else ""
    page.heading(as_faction(state), title, fate)
    score = _(
        "{score}. People {people}, cities {cities}, technologies {known}.",
        score=format_number(state.score),
        people=names.survey.people_of(state.code),
        cities=len(names.survey.cities_of(state.code)),
        known=len(state.known),
    )
    page.line(f"{_('Score:')} {score} {_('Treasury:')} {state.treasury}.")
    page.table(tables.stances_table(state.code, names))
    if not state.stances:
        page.line(Styled(_("It has met nobody yet."), "faint"))
