"""What a faction and its people have: their enterprises, their room for units, and their income and upkeep."""

from operator import itemgetter
from typing import NamedTuple

from voevoda.base.codes import code_key, in_code_order
from voevoda.war.rules.model.facts import Enterprise, Purse, Room
from voevoda.war.rules.model.goods import Amount, Goods, goods_of, shortfall, taken_by, takes_something, total_of
from voevoda.war.rules.model.kinds import EnterpriseKind
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game, State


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
    """Return how many units a faction's enterprises of one kind keep, and can keep (E1)."""
    units = units_kept_by(state, rules, faction, kind)
    buildings = enterprises_of(state, faction, kind)
    return Room(used=len(units), places=rules.places_in_one(kind) * len(buildings))


def units_kept_by(state: State, rules: Rules, faction: str, kind: EnterpriseKind) -> list[str]:
    """Return a faction's units that need a building of this kind, in code order."""
    return in_code_order(
        code
        for code, unit in state.units.items()
        if unit.faction == faction and rules.kinds[unit.kind].raised_at == kind
    )


def has_economy(game: Game, faction: str) -> bool:
    """Return whether a faction has income and upkeep. A wild one has neither, nor has any without treasuries."""
    return game.rules.settings.treasuries and not game.state.factions[faction].wild


def income_of(game: Game, faction: str) -> Goods:
    """Return what all the working enterprises in a faction's counties yield in a turn, whoever owns them (E4)."""
    return total_of(_incomes(game, faction).values())


def purses_of(game: Game, faction: str) -> dict[str, Purse]:
    """Return a faction's own purse under an empty key and, if they have purses, its people's by their ids (L2)."""
    state = game.state
    people = [""]
    if game.rules.settings.has_purses:
        people += [key for key, person in state.people.items() if person.faction == faction and not person.gone]
    incomes = _incomes(game, faction)
    upkeeps = _upkeeps(game, faction)
    purses = {}
    for person in people:
        estate = state.purse(Account(faction, person))
        purses[person] = Purse(estate.goods, incomes.get(person, {}), upkeeps.get(person, {}), estate.ledger)
    return purses


def order_of_work(county: str, enterprise: Enterprise) -> tuple[object, ...]:
    """Sort by county and then by name (E7). An English name counts if there is one, so the language changes nothing."""
    name = enterprise.name
    return code_key(county), code_key((name.en or name.ru).casefold())


def _incomes(game: Game, faction: str) -> dict[str, Goods]:
    """Return what a faction's enterprises would yield if the turn ended now, by whose purse it goes to."""
    if not has_economy(game, faction):
        return {}
    yields: dict[str, list[Amount]] = {}
    workshops = []
    for county, enterprise in enterprises_of(game.state, faction, working=True):
        person = game.account_of(faction, enterprise.owner).person
        amount = enterprise.amount_under(game.rules)
        if takes_something(amount):
            workshops.append((order_of_work(county, enterprise), person, goods_of(amount)))
        else:
            yields.setdefault(person, []).append(amount)
    incomes = {person: total_of(amounts) for person, amounts in yields.items()}
    for _order, person, income in sorted(workshops, key=itemgetter(0)):
        so_far = incomes.get(person, {})
        at_hand = total_of([game.state.purse(Account(faction, person)).goods, so_far])
        if not shortfall(at_hand, taken_by(income)):
            incomes[person] = total_of([so_far, income])
    return incomes


def _upkeeps(game: Game, faction: str) -> dict[str, Goods]:
    """Return what a faction's units cost in a turn, by whose purse it comes from."""
    parts: dict[str, list[Goods]] = {}
    if game.rules.upkeep and has_economy(game, faction):
        for unit in game.state.units.values():
            if unit.faction == faction:
                person = game.account_of(faction, unit.owner).person
                parts.setdefault(person, []).append(game.rules.upkeep_of(unit.kind))
    return {person: total_of(upkeeps) for person, upkeeps in parts.items()}
