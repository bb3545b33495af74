"""What a faction's enterprises yield, and how many units they can keep (E1, E4)."""

from collections import Counter
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import Enterprise, Room
from voevoda.war.rules.model.rules import KEPT_BY, EnterpriseKind, Rules
from voevoda.war.rules.model.rulings import DisbandUnits, WhichToDisband
from voevoda.war.rules.model.state import State
from voevoda.war.rules.turn.resolution import Resolution


class HeldEnterprise(NamedTuple):
    """An enterprise, and the county that it stands in."""

    county: str
    enterprise: Enterprise


def enterprises_of(
    state: State, faction: str, kind: EnterpriseKind | None = None, *, working: bool = False
) -> list[HeldEnterprise]:
    """Return a faction's enterprises, or those of one kind. With `working`, leave out those that sabotage has idled."""
    held = []
    for code, county in state.counties.items():
        if county.holder != faction:
            continue
        for enterprise in county.enterprises:
            if kind is not None and enterprise.kind != kind:
                continue
            if working and enterprise.idle_until >= state.turn:
                continue
            held.append(HeldEnterprise(code, enterprise))
    return held


def room_in(state: State, rules: Rules, faction: str, kind: EnterpriseKind) -> Room:
    """Return how many units a faction's barracks, or its shipyards, keep and can keep (E1)."""
    units = _units_kept_by(state, faction, kind)
    buildings = enterprises_of(state, faction, kind)
    return Room(used=len(units), places=places_in_one(rules, kind) * len(buildings))


def places_in_one(rules: Rules, kind: EnterpriseKind) -> int:
    """Return how many units one barracks, or one shipyard, can keep (E1)."""
    return rules.settings.units_per_barracks if kind == "barracks" else rules.settings.fleets_per_shipyard


def income_of(state: State, rules: Rules, faction: str) -> int:
    """Return what a faction's working enterprises yield in a turn (E4)."""
    if state.factions[faction].wild or not rules.settings.treasuries:
        return 0
    return sum(rules.income.get(held.enterprise.kind, 0) for held in enterprises_of(state, faction, working=True))


def pay_income(resolution: Resolution) -> None:
    """Pay each faction for the enterprises that it holds at the end of the turn (E4)."""
    rules = resolution.game.rules
    if not rules.settings.treasuries:
        return
    # Sabotage stops an enterprise from the next turn on, so one that was struck in this turn still yields.
    idle = _idle_enterprise_ids(resolution.game.state)
    state = resolution.position.state
    incomes: Counter[str] = Counter()
    for county in state.counties.values():
        if not county.holder or state.factions[county.holder].wild:
            continue
        for enterprise in county.enterprises:
            if enterprise.id not in idle:
                incomes[county.holder] += rules.income.get(enterprise.kind, 0)
    for faction, income in sorted(incomes.items()):
        if income > 0:
            resolution.record(steps.Earned("war.E4", faction, income))


def give_energy(resolution: Resolution) -> None:
    """Give each faction its energy for the turn, up to the most that it can have (A1)."""
    settings = resolution.game.rules.settings
    if not settings.abilities:
        return
    state = resolution.position.state
    for faction in sorted(state.factions):
        amount = min(settings.energy_a_turn, settings.most_energy - state.estates[faction].energy)
        if amount > 0 and not state.factions[faction].retired:
            resolution.record(steps.Energised("abilities.A1", faction, amount))


def disband_surplus(resolution: Resolution) -> None:
    """Ask the master which units go where a lost building has left too many, and disband the ones named (E1)."""
    for question in _questions_about_surplus(resolution):
        ruling = resolution.rulings.find(DisbandUnits, (question.faction, question.building))
        if ruling is None:
            resolution.questions.append(question)
            continue
        resolution.follow_ruling(ruling)
        for code in question.units:
            # A unit may be gone already, with the fleet that carried it.
            if code in ruling.units and code in resolution.units:
                _disband(resolution, code)


def _disband(resolution: Resolution, code: str) -> None:
    """Disband a unit. A fleet's passenger is lost with it."""
    if passenger := resolution.position.passengers.get(code):
        resolution.record_deaths(steps.Disbanded("war.E1", passenger, resolution.units[passenger].at))
    resolution.record_deaths(steps.Disbanded("war.E1", code, resolution.units[code].at))


def _questions_about_surplus(resolution: Resolution) -> list[WhichToDisband]:
    """Return a question for each faction and kind of building of which it has lost some, and now has too few."""
    state = resolution.position.state
    lost_buildings = _count_buildings(resolution.game.state) - _count_buildings(state)
    questions = []
    for faction, kind in sorted(lost_buildings):
        if kind not in KEPT_BY.values() or state.factions[faction].wild:
            continue
        room = room_in(state, resolution.game.rules, faction, kind)
        if room.used > room.places:
            units = tuple(_units_kept_by(state, faction, kind))
            questions.append(WhichToDisband(faction, kind, units, surplus=room.used - room.places))
    return questions


def _units_kept_by(state: State, faction: str, kind: EnterpriseKind) -> list[str]:
    """Return a faction's units that need a building of this kind, in code order."""
    return in_code_order(
        code for code, unit in state.units.items() if unit.faction == faction and KEPT_BY.get(unit.kind) == kind
    )


def _count_buildings(state: State) -> Counter[tuple[str, EnterpriseKind]]:
    """Return how many enterprises there are, by holder and kind."""
    return Counter(
        (county.holder, enterprise.kind)
        for county in state.counties.values()
        if county.holder
        for enterprise in county.enterprises
    )


def _idle_enterprise_ids(state: State) -> set[str]:
    return {
        enterprise.id
        for county in state.counties.values()
        for enterprise in county.enterprises
        if enterprise.idle_until >= state.turn
    }
