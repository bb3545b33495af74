"""What a faction's enterprises yield, and how many units they can keep (E1, E4)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import Enterprise, Room
from voevoda.war.rules.model.rules import KEPT_BY, EnterpriseKind, Rules
from voevoda.war.rules.model.rulings import DisbandUnits, WhichToDisband
from voevoda.war.rules.model.state import State
from voevoda.war.rules.turn.resolution import Resolution


class Works(NamedTuple):
    county: str
    enterprise: Enterprise


def works_of(state: State, faction: str, kind: EnterpriseKind | None = None, *, working: bool = False) -> list[Works]:
    return [
        Works(code, one)
        for code, county in state.counties.items()
        if county.holder == faction
        for one in county.enterprises
        if kind in (None, one.kind) and not (working and one.idle_until >= state.turn)
    ]


def kept_by(state: State, faction: str, kind: EnterpriseKind) -> list[str]:
    return in_code_order(
        c for c, unit in state.units.items() if unit.faction == faction and KEPT_BY.get(unit.kind) == kind
    )


def room_in(state: State, rules: Rules, faction: str, kind: EnterpriseKind) -> Room:
    each = rules.settings.units_per_barracks if kind == "barracks" else rules.settings.fleets_per_shipyard
    return Room(len(kept_by(state, faction, kind)), each * len(works_of(state, faction, kind)))


def income_of(state: State, rules: Rules, faction: str) -> int:
    if state.factions[faction].wild or not rules.settings.treasuries:
        return 0
    return sum(rules.income.get(one.kind, 0) for _county, one in works_of(state, faction, working=True))


def pay_income(resolution: Resolution) -> None:
    """Sabotage stops an enterprise from the next turn on, so one struck in this turn still yields."""
    start, state, rules = resolution.game.state, resolution.position.state, resolution.game.rules
    idle = {one.id for county in start.counties.values() for one in county.enterprises if one.idle_until >= start.turn}
    earned: Counter[str] = Counter()
    for county in state.counties.values() if rules.settings.treasuries else ():
        if county.holder and not state.factions[county.holder].wild:
            earned[county.holder] += sum(
                rules.income.get(one.kind, 0) for one in county.enterprises if one.id not in idle
            )
    for faction in sorted(+earned):
        resolution.record(steps.Earned("war.E4", faction, earned[faction]))


def give_energy(resolution: Resolution) -> None:
    state, settings = resolution.position.state, resolution.game.rules.settings
    for key in sorted(state.factions) if settings.abilities else ():
        amount = min(settings.energy_a_turn, settings.most_energy - state.estates[key].energy)
        if amount > 0 and not state.factions[key].retired:
            resolution.record(steps.Energised("abilities.A1", key, amount))


def _buildings(state: State) -> Counter[tuple[str, EnterpriseKind]]:
    counties = (county for county in state.counties.values() if county.enterprises)
    return Counter((county.holder, one.kind) for county in counties for one in county.enterprises if county.holder)


def _too_many(resolution: Resolution) -> Iterator[WhichToDisband]:
    state, rules = resolution.position.state, resolution.game.rules
    for faction, kind in sorted(_buildings(resolution.game.state) - _buildings(state)):
        if kind in KEPT_BY.values() and not state.factions[faction].wild:
            used, room = room_in(state, rules, faction, kind)
            if used > room:
                yield WhichToDisband(faction, kind, tuple(kept_by(state, faction, kind)), used - room)


def disband_surplus(resolution: Resolution) -> None:
    for question in list(_too_many(resolution)):
        if (ruling := resolution.docket.find(DisbandUnits, (question.faction, question.building))) is None:
            resolution.questions.append(question)
            continue
        resolution.follow(ruling)
        for code in (code for code in question.units if code in ruling.units and code in resolution.units):
            for unit in filter(None, (resolution.position.passengers.get(code), code)):
                resolution.record_deaths(steps.Disbanded("war.E1", unit, resolution.units[unit].at))
