"""A city's people, goods and money over a turn, from the steps that its state is told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import added
from voevoda.realm.rules.model.rules import COINS, FOOD, Goods
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.world import City

PEOPLE = "people"
TREASURY = ""  # its account stands among the cities'

Cause = Literal[
    "made", "used", "tax", "share", "grant", "building", "raising", "trade", "service", "buildings", "stores", "spies",
    "eaten", "growth", "war", "founding", "other",
]  # fmt: skip
Account = dict[Cause, Goods]


def holdings(city: City) -> Goods:
    return {PEOPLE: city.people} | city.goods


def _minus(goods: Goods, people: int = 0) -> Goods:
    return added({}, {PEOPLE: people} | goods, -1)


def _of_living(step: Step) -> Iterator[tuple[str, Cause, Goods]]:
    match step:
        case steps.Produced() if step.sector != "science":
            yield from ((step.city, "made", {step.product: step.amount}), (step.city, "used", _minus(step.goods)))
        case steps.Taxed():
            yield step.city, "tax", {COINS: step.amount}
            yield from (
                (step.city, "share", {COINS: -step.to_treasury}),
                (TREASURY, "share", {COINS: step.to_treasury}),
            )
        case steps.Kept():
            yield step.city, step.what, _minus(added(step.goods, step.spoiled))
        case steps.Ate():
            yield step.city, "eaten", {FOOD: -step.food}
        case steps.Grew():
            yield step.city, "growth", {PEOPLE: step.amount}
        case steps.Sacked():
            yield from ((step.city, "war", _minus(step.goods, step.people)), (TREASURY, "war", {COINS: step.booty}))
        case steps.MilitiaLost():
            yield step.city, "war", _minus(step.goods, step.people)
        case steps.TreasuryLost():
            yield TREASURY, "war", {COINS: -step.amount}
        case steps.Founded():
            yield step.city, "founding", {PEOPLE: step.people} | step.goods


def _of_orders(step: Step, reader: str) -> Iterator[tuple[str, Cause, Goods]]:
    match step:
        case steps.Begun():
            yield step.city, "building", _minus(step.goods)
        case steps.Raised() if step.code.startswith("X"):
            yield TREASURY, "spies", _minus(step.goods)
        case steps.Raised():
            yield step.city, "raising" if step.people else "trade", _minus(step.goods, step.people)
        case steps.Refitted():
            yield step.city, "raising", _minus(step.goods, step.taken)
        case steps.Granted():
            yield from ((step.city, "grant", {COINS: step.amount}), (TREASURY, "grant", {COINS: -step.amount}))
        case steps.Sold():
            if step.seller == reader:
                yield step.source, "trade", _minus(step.goods)
            if step.buyer == reader:
                yield TREASURY if step.by_treasury else step.city, "trade", {COINS: -step.paid}
        case steps.Shipped() if step.force:
            yield step.city, "trade", _minus(step.goods)
        case steps.Delivered():
            yield step.city, "trade", step.goods


def accounts_of(events: Iterable[Step], reader: str) -> dict[str, Account]:
    """By city. A cause that moved nothing is left out."""
    found: dict[str, Account] = defaultdict(dict)
    for step in events:
        for city, cause, goods in (*_of_living(step), *_of_orders(step, reader)):
            if any(goods.values()):
                found[city][cause] = added(found[city].get(cause, {}), goods)
    return found


def balanced(account: Account, opening: Goods | None, closing: Goods) -> tuple[Goods, Account]:
    """The opening, which a captured city's new owner works back to, and the account with what no step explains."""
    start = closing
    for goods in account.values():
        start = added(start, goods, -1)
    rest = {} if opening is None else added(start, opening, -1)
    return start if opening is None else opening, account | ({"other": rest} if rest else {})
