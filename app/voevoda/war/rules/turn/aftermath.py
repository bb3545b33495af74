"""What follows the battles: captures (C1), and the pillage that falls due (C2)."""

from collections import defaultdict

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import GiveCounty, WhoCaptures
from voevoda.war.rules.model.state import Game, Unit
from voevoda.war.rules.turn.resolution import Resolution

# The units that could capture one county, by faction.
_Claims = dict[str, list[Unit]]


def capture_counties(resolution: Resolution) -> None:
    """Give each county to the faction that has captured it, or to the one that the master has named (C1)."""
    counties = resolution.position.state.counties
    claims = _claims_by_county(resolution)
    rulings = _rulings_by_county(resolution)
    for county in in_code_order({*claims, *rulings}):
        former_holder = counties[county].holder
        if ruling := rulings.get(county):
            resolution.follow_ruling(ruling)
            if ruling.faction != former_holder:
                resolution.record(steps.Captured("war.T5", county, ruling.faction, former_holder))
            continue
        claimants = claims[county]
        if len(claimants) == 1:
            (captor,) = claimants
        else:
            captor = _strongest_claimant(resolution.game, claimants)
            resolution.questions.append(WhoCaptures(county, tuple(sorted(claimants)), default=captor))
        resolution.record(steps.Captured("war.C1", county, captor, former_holder))


def raze_pillaged_counties(resolution: Resolution) -> None:
    """Destroy the enterprises of the counties in which pillage falls due in this turn (C2)."""
    state = resolution.position.state
    due = [code for code, county in state.counties.items() if state.turn in county.pillage_due]
    for code in in_code_order(due):
        names = tuple(enterprise.name for enterprise in state.counties[code].enterprises)
        resolution.record(steps.Razed("war.C2", code, names))


def _claims_by_county(resolution: Resolution) -> dict[str, _Claims]:
    """Return the claims on each county. A unit can claim one that is held by its enemy, or by nobody."""
    state = resolution.position.state
    capturing_kinds = resolution.game.rules.captors
    claims: dict[str, _Claims] = defaultdict(lambda: defaultdict(list))
    for unit in state.units.values():
        if unit.kind not in capturing_kinds or not unit.in_the_open or unit.at not in state.counties:
            continue
        if state.factions[unit.faction].wild or unit.code in resolution.moved_after_battles:
            continue
        holder = state.counties[unit.at].holder
        if holder is None or resolution.stances.at_war(unit.faction, holder):
            claims[unit.at][unit.faction].append(unit)
    return claims


def _rulings_by_county(resolution: Resolution) -> dict[str, GiveCounty]:
    """Return the rulings that give a county away, except those whose county or faction is not in the game."""
    state = resolution.position.state
    return {
        ruling.county: ruling
        for ruling in resolution.rulings.of_kind(GiveCounty)
        if ruling.county in state.counties and (ruling.faction is None or ruling.faction in state.factions)
    }


def _strongest_claimant(game: Game, claims: _Claims) -> str:
    """Return the faction with the greatest printed strength, decoys aside. Of equals, the first in code order wins."""
    ranks = {}
    for faction, units in claims.items():
        strength = sum(unit.strength for unit in units if game.kind_of(unit).captures)
        first_code = min(code_key(unit.code) for unit in units)
        ranks[faction] = (-strength, first_code)
    return min(ranks, key=lambda faction: ranks[faction])
