"""Keeps the units at the end of a turn: their upkeep (E8), and their places in barracks and shipyards (E1)."""

from collections import defaultdict

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.goods import Goods, negated, shortfall, total_of
from voevoda.war.rules.model.kinds import EnterpriseKind
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.rulings import DisbandUnits, WhichToDisband
from voevoda.war.rules.model.state import State
from voevoda.war.rules.turn.economy import has_economy, room_in, units_kept_by
from voevoda.war.rules.turn.resolution import Resolution


def pay_upkeep(resolution: Resolution) -> None:
    """Pay each unit's upkeep, in code order, whole or not at all. The house rules say if the unpaid go (E8)."""
    game = resolution.game
    if not game.rules.upkeep:
        return
    state = resolution.position.state
    left: dict[Account, Goods] = {}  # what each purse still holds
    paid: dict[Account, dict[str, Goods]] = defaultdict(dict)  # each unit's upkeep, by the purse that pays it
    for code in in_code_order(state.units):
        unit = state.units.get(code)  # it may be gone already, with the fleet that carried it
        if unit is None or not has_economy(game, unit.faction):
            continue
        upkeep = game.rules.upkeep_of(unit.kind)
        if not upkeep:
            continue
        account = game.account_of(unit.faction, unit.owner)
        held = left[account] if account in left else state.purse(account).goods
        if not shortfall(held, upkeep):
            left[account] = total_of([held, negated(upkeep)])
            paid[account][code] = upkeep
            continue
        resolution.record(steps.Unpaid("war.E8", *account, code, unit.at, upkeep))
        if game.rules.settings.unpaid == "disbanded":
            # The passenger may be an ally's, which must not learn of the fleet's purse.
            _disband(resolution, code, rule="war.E8", passenger_rule="war.S1")

    # One step a purse keeps a large game's turn and its ledgers short.
    for account, upkeeps in sorted(paid.items()):
        resolution.record(steps.PaidUpkeep("war.E8", *account, tuple(upkeeps), total_of(upkeeps.values())))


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
                _disband(resolution, code, rule="war.E1", passenger_rule="war.E1")


def _disband(resolution: Resolution, code: str, *, rule: str, passenger_rule: str) -> None:
    """Disband a unit. A fleet's passenger is lost with it."""
    if passenger := resolution.position.passengers.get(code):
        resolution.record_deaths(steps.Disbanded(passenger_rule, passenger, resolution.units[passenger].at))
    resolution.record_deaths(steps.Disbanded(rule, code, resolution.units[code].at))


def _questions_about_surplus(resolution: Resolution) -> list[WhichToDisband]:
    """Return a question for each faction and kind of building of which it has lost some, and now has too few."""
    rules = resolution.game.rules
    state = resolution.position.state
    lost_buildings = _lost_buildings(resolution.game.state, state)
    raising_enterprises = rules.raising_enterprises
    questions = []
    for faction, kind in sorted(lost_buildings):
        if kind not in raising_enterprises or state.factions[faction].wild:
            continue
        room = room_in(state, rules, faction, kind)
        if room.used > room.places:
            units = tuple(units_kept_by(state, rules, faction, kind))
            questions.append(WhichToDisband(faction, kind, units, surplus=room.used - room.places))
    return questions


def _lost_buildings(before: State, after: State) -> list[tuple[str, EnterpriseKind]]:
    """Return each faction and kind of enterprise of which it has fewer than it had."""
    losses: dict[tuple[str, EnterpriseKind], int] = defaultdict(int)
    for code, old in before.counties.items():
        new = after.counties[code]
        if new is old:
            continue
        for county, change in ((old, 1), (new, -1)):
            if county.holder:
                for enterprise in county.enterprises:
                    losses[county.holder, enterprise.kind] += change
    return [key for key, loss in losses.items() if loss > 0]
