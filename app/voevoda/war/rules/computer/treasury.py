"""What a computer player can spend, and what its resources are worth to it."""

from voevoda.war.rules.model.deeds import Trade
from voevoda.war.rules.model.goods import Goods, goods_of, negated, shortfall, taken_by, total_of
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.visibility.view import Report

_TURNS_OF_SUPPLY = 3  # how far ahead income is counted, when a resource is judged scarce or plentiful
_PURCHASES_OF_DEMAND = 3  # A resource is at its usual worth while the supply pays for the dearest thing so many times.
_LEAST_SCARCITY = 0.15
_MOST_SCARCITY = 2.0


class Treasury:
    """A faction's own purse together with its people's. Each purse keeps back what its units' upkeep will need."""

    def __init__(self, report: Report) -> None:
        self._faction = report.faction
        rules = report.view.rules
        # By the purse's key. The faction's own may be below 0, until `cover_upkeep` has been called.
        self._spare: dict[str, Goods] = {"": {}}
        for person, purse in report.purses.items():
            spare = total_of([purse.goods, negated(shortfall(purse.income, purse.upkeep))])
            self._spare[person] = _above_zero(spare) if person else spare
        self.spare = total_of(self._spare.values())
        incomes = [purse.income for purse in report.purses.values()]
        upkeeps = [negated(purse.upkeep) for purse in report.purses.values()]
        self.surplus = total_of([*incomes, *upkeeps])  # of a turn
        self._dearest = _dearest_prices(rules)
        self._yardstick = _yardstick(rules)

    def can_pay(self, price: Goods, within_turns: int = 0) -> bool:
        """Return whether a price can be paid now, or after saving for so many turns."""
        return all(count <= self._supply(resource, within_turns) for resource, count in price.items())

    def can_keep(self, upkeep: Goods) -> bool:
        """Return whether one more unit's upkeep can be paid for some turns to come."""
        turns = 2 * _TURNS_OF_SUPPLY
        return self.can_pay({resource: turns * count for resource, count in upkeep.items()}, within_turns=turns)

    def pay(self, price: Goods) -> list[Trade]:
        """Take a price from the faction's own purse. Return the gifts by which its people first make up any lack."""
        self._spare[""] = total_of([self._spare[""], negated(price)])
        self.spare = total_of([self.spare, negated(price)])
        return self.cover_upkeep()

    def cover_upkeep(self) -> list[Trade]:
        """Return the gifts by which the people bring the faction's own purse up to what it must keep back."""
        gifts = []
        for person, spare in self._spare.items():
            lacking = _above_zero(negated(self._spare[""]))
            if not lacking:
                break
            gift = goods_of({resource: min(count, spare.get(resource, 0)) for resource, count in lacking.items()})
            if person and gift:
                gifts.append(Trade(self._faction, self._faction, gives=gift, person=person))
                self._spare[person] = total_of([spare, negated(gift)])
                self._spare[""] = total_of([self._spare[""], gift])
        return gifts

    def expect(self, income: Goods) -> None:
        """Count in the income of a new enterprise or, below 0, the upkeep of a new unit."""
        self.surplus = total_of([self.surplus, income])

    def worth_of(self, goods: Goods) -> float:
        """Return the worth of some goods, where the cheapest army costs 1 at usual times. What is scarce is dear."""
        return sum(count * self._scarcity(resource) for resource, count in goods.items()) / self._yardstick

    def has_plenty_of(self, resource: str) -> bool:
        """Return whether more of a resource would be of no use."""
        return self._scarcity(resource) <= _LEAST_SCARCITY

    def _scarcity(self, resource: str) -> float:
        supply = self._supply(resource, _TURNS_OF_SUPPLY)
        if supply <= 0:
            return _MOST_SCARCITY if resource in self._dearest else _LEAST_SCARCITY
        scarcity = _PURCHASES_OF_DEMAND * self._dearest.get(resource, 0) / supply
        return min(max(scarcity, _LEAST_SCARCITY), _MOST_SCARCITY)

    def _supply(self, resource: str, turns: int) -> int:
        return self.spare.get(resource, 0) + turns * self.surplus.get(resource, 0)


def _above_zero(goods: Goods) -> Goods:
    return {resource: count for resource, count in goods.items() if count > 0}


def _dearest_prices(rules: Rules) -> Goods:
    """Return the most of each resource that anything costs, eats in a few turns, or takes for its work."""
    needs = [goods_of(price) for price in rules.prices.values()]
    running_costs = [goods_of(upkeep) for upkeep in rules.upkeep.values()]
    running_costs += [taken_by(goods_of(income)) for income in rules.income.values()]
    for cost in running_costs:
        needs.append({resource: _TURNS_OF_SUPPLY * count for resource, count in cost.items()})
    dearest: Goods = {}
    for need in needs:
        for resource, count in need.items():
            dearest[resource] = max(count, dearest.get(resource, 0))
    return dearest


def _yardstick(rules: Rules) -> int:
    """Return how many pieces of any resources the cheapest unit that captures costs, and at least 1."""
    armies = [key for key, kind in rules.kinds.items() if kind.captures and kind.for_sale]
    return max(1, min((sum(rules.price_of(key).values()) for key in armies), default=1))
