"""After the battles: captures (C1) and pillage that falls due (C2)."""

from collections import defaultdict

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import GiveCounty, WhoCaptures
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.resolution import Resolution


def capture(resolution: Resolution) -> None:
    state = resolution.position.state
    claims = _claims(resolution)
    given = {
        ruling.county: ruling
        for ruling in resolution.docket.every(GiveCounty)
        if ruling.county in state.counties and (ruling.faction is None or ruling.faction in state.factions)
    }
    for county in in_code_order({*claims, *given}):
        former = state.counties[county].holder
        if ruling := given.get(county):
            resolution.follow(ruling)
            if ruling.faction != former:
                resolution.record(steps.Captured("war.T5", county, ruling.faction, former))
            continue
        first, *others = _by_right(claims[county])
        if others:
            resolution.questions.append(WhoCaptures(county, tuple(sorted(claims[county])), first))
        resolution.record(steps.Captured("war.C1", county, first, former))


def _claims(resolution: Resolution) -> dict[str, dict[str, list[Unit]]]:
    """By county and faction, the units that could capture it."""
    state = resolution.position.state
    kinds = resolution.game.rules.captors
    claims: dict[str, dict[str, list[Unit]]] = defaultdict(lambda: defaultdict(list))
    late = resolution.late_comers
    for unit in state.units.values():
        if unit.kind in kinds and unit.in_the_open and not state.factions[unit.faction].wild and unit.code not in late:
            holder = state.counties[unit.at].holder
            if holder is None or resolution.stances.at_war(unit.faction, holder):
                claims[unit.at][unit.faction].append(unit)
    return claims


def _by_right(claimants: dict[str, list[Unit]]) -> list[str]:
    return sorted(
        claimants,
        key=lambda faction: (
            -sum(unit.strength for unit in claimants[faction] if unit.kind == "army"),
            min(code_key(unit.code) for unit in claimants[faction]),
        ),
    )


def raze(resolution: Resolution) -> None:
    state = resolution.position.state
    for code in in_code_order(code for code, county in state.counties.items() if state.turn in county.pillage_due):
        resolution.record(steps.Razed("war.C2", code, tuple(one.name for one in state.counties[code].enterprises)))
