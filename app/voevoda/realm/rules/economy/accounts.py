"""Accounts for a city's people, goods and money over a turn, from the steps that its state is told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import added, multiplied, subtracted
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.world import City

PEOPLE = "people"  # an account counts them among the goods
TREASURY = ""  # its account stands among the cities'

AccountCause = Literal[
    "made", "used", "tax", "share", "grant", "building", "raising", "trade", "service", "buildings", "stores", "spies",
    "embezzled", "eaten", "hunger", "growth", "war", "founding", "other",
]  # fmt: skip
Account = dict[AccountCause, Goods]  # what came in for each cause, or below 0 went out


class _Entry(NamedTuple):
    holder: str  # a city, or `TREASURY`
    cause: AccountCause
    change: Goods


def holdings(city: City) -> Goods:
    """Return all that a city's account counts: its people and its goods."""
    return {PEOPLE: city.people} | city.goods


def accounts_of(events: Iterable[Step], reader: str) -> dict[str, Account]:
    """Return the account of each city, and of the treasury. A cause that moved nothing is left out."""
    accounts: dict[str, Account] = defaultdict(dict)
    for step in events:
        for holder, cause, change in (*_entries_from_life(step), *_entries_from_orders(step, reader)):
            if any(change.values()):
                account = accounts[holder]
                account[cause] = added(account.get(cause, {}), change)
    return accounts


def balanced(account: Account, opening: Goods | None, closing: Goods) -> tuple[Goods, Account]:
    """Return the opening balance, and the account with whatever no step explains under "other".

    A captured city's new owner does not know its opening balance, so that is worked back from the closing one.
    """
    worked_back = closing
    for change in account.values():
        worked_back = subtracted(worked_back, change)
    if opening is None:
        return worked_back, dict(account)
    if unexplained := subtracted(worked_back, opening):
        return opening, account | {"other": unexplained}
    return opening, dict(account)


def _spent(goods: Goods, people: int = 0) -> Goods:
    return multiplied({PEOPLE: people} | goods, -1)


def _entries_from_life(step: Step) -> Iterator[_Entry]:
    """Yield the entries for what a city makes, pays, eats and suffers."""
    match step:
        case steps.Produced() if step.sector != "science":
            yield _Entry(step.city, "made", {step.product: step.amount})
            yield _Entry(step.city, "used", _spent(step.goods))
        case steps.Taxed():
            yield _Entry(step.city, "tax", {COINS: step.amount})
            yield _Entry(step.city, "share", {COINS: -step.to_treasury})
            yield _Entry(TREASURY, "share", {COINS: step.to_treasury})
        case steps.Kept():
            yield _Entry(step.city, step.what, _spent(added(step.goods, step.spoiled)))
        case steps.Embezzled():
            for holder, coins in step.losses.items():
                yield _Entry(holder, "embezzled", {COINS: -coins})
        case steps.Ate():
            yield _Entry(step.city, "eaten", {FOOD: -step.food})
        case steps.Starved():
            yield _Entry(step.city, "hunger", {PEOPLE: -step.amount})
        case steps.Grew():
            yield _Entry(step.city, "growth", {PEOPLE: step.amount})
        case steps.Sacked():
            yield _Entry(step.city, "war", _spent(step.goods, step.people))
            yield _Entry(TREASURY, "war", {COINS: step.booty})
        case steps.MilitiaLost():
            yield _Entry(step.city, "war", _spent(step.goods, step.people))
        case steps.TreasuryLost():
            yield _Entry(TREASURY, "war", {COINS: -step.amount})
        case steps.Founded():
            yield _Entry(step.city, "founding", {PEOPLE: step.people} | step.goods)


def _entries_from_orders(step: Step, reader: str) -> Iterator[_Entry]:
    """Yield the entries for what a state has ordered to be built, raised, granted and traded."""
    match step:
        case steps.Begun():
            yield _Entry(step.city, "building", _spent(step.goods))
        case steps.Raised() if step.code.startswith("X"):
            yield _Entry(TREASURY, "spies", _spent(step.goods))
        case steps.Raised():
            cause: AccountCause = "raising" if step.people else "trade"  # only a caravan has no people
            yield _Entry(step.city, cause, _spent(step.goods, step.people))
        case steps.Refitted():
            yield _Entry(step.city, "raising", _spent(step.goods, step.taken))
        case steps.Granted():
            yield _Entry(step.city, "grant", {COINS: step.amount})
            yield _Entry(TREASURY, "grant", {COINS: -step.amount})
        case steps.Sold():
            if step.seller == reader:
                yield _Entry(step.source, "trade", _spent(step.goods))
            if step.buyer == reader:
                yield _Entry(TREASURY if step.by_treasury else step.city, "trade", {COINS: -step.paid})
        case steps.Shipped() if step.force:
            yield _Entry(step.city, "trade", _spent(step.goods))
        case steps.Delivered():
            yield _Entry(step.city, "trade", step.goods)
