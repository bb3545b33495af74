"""Pays the income of the enterprises at the end of a turn, and gives energy (E4, E7, A1)."""

from collections import defaultdict
from typing import NamedTuple

from voevoda.base.language import Name
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import COINS, Amount, Goods, goods_of, shortfall, taken_by, takes_something, total_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import State
from voevoda.war.rules.turn.economy import has_economy, order_of_work
from voevoda.war.rules.turn.resolution import Resolution


class _Workshop(NamedTuple):
    """An enterprise that takes something."""

    county: str
    enterprise: Enterprise
    account: Account
    income: Goods


def pay_income(resolution: Resolution) -> None:
    """Let the enterprises that take nothing yield, and then have the others work one by one (E4, E7)."""
    game = resolution.game
    # Sabotage stops an enterprise from the next turn on, so one that was struck in this turn still yields.
    idle = _idle_enterprise_ids(game.state)
    earning = {faction for faction in game.state.factions if has_economy(game, faction)}
    yields: dict[tuple[str, Name], list[Amount]] = defaultdict(list)  # by holder and owner
    workshops = []
    for code, county in resolution.position.state.counties.items():
        if not county.enterprises or not county.holder or county.holder not in earning:
            continue
        for enterprise in county.enterprises:
            amount = enterprise.amount_under(game.rules)
            if not amount or enterprise.id in idle:
                continue
            if takes_something(amount):
                account = game.account_of(county.holder, enterprise.owner)
                workshops.append(_Workshop(code, enterprise, account, goods_of(amount)))
            else:
                yields[county.holder, enterprise.owner].append(amount)

    yields_by_account: dict[Account, list[Amount]] = defaultdict(list)
    for (holder, owner), amounts in yields.items():
        yields_by_account[game.account_of(holder, owner)] += amounts
    for account in sorted(yields_by_account):
        if total := total_of(yields_by_account[account]):
            coins = total.pop(COINS, 0)
            stock = dict(sorted(total.items()))
            resolution.record(steps.Earned("war.E4", account.faction, coins, stock, account.person))
    for workshop in sorted(workshops, key=lambda workshop: order_of_work(workshop.county, workshop.enterprise)):
        _work(resolution, workshop)


def _work(resolution: Resolution, workshop: _Workshop) -> None:
    """Have an enterprise work whole, if what it takes is there at this moment, or else not at all."""
    county, enterprise, account, income = workshop
    takes = taken_by(income)
    if shortfall(resolution.position.state.purse(account).goods, takes):
        resolution.record(steps.StoodIdle("war.E7", *account, county, enterprise.id, enterprise.name, takes))
    else:
        resolution.record(steps.Worked("war.E7", *account, county, enterprise.id, enterprise.name, income))


def _idle_enterprise_ids(state: State) -> set[str]:
    return {
        enterprise.id
        for county in state.counties.values()
        for enterprise in county.enterprises
        if enterprise.idle_until >= state.turn
    }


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
