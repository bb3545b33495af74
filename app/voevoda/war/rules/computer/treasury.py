"""What a computer player can spend, and what its resources are worth to it."""

from voevoda.war.rules.model.deeds import Trade
from voevoda.war.rules.model.goods import Goods, above_zero, goods_of, negated, shortfall, taken_by, total_of
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.visibility.view import Report

_TURNS_OF_SUPPLY = 3  # how far ahead income is counted, when a resource is judged scarce or plentiful
# A resource is at its usual worth while the supply pays for the dearest thing, or for an upgraded army, so many times.
_PURCHASES_OF_DEMAND = 3
_LEAST_SCARCITY = 0.15
_MOST_SCARCITY = 2.0


class Treasury:
    """A faction's own purse together with its people's. Each purse keeps back what its units' upkeep will need."""

    def __init__(self, report: Report) -> None:
        self._faction = report.faction
        rules = report.view.rules
        # By the purse's key. It is below 0 in a purse that cannot pay its upkeep.
        self._spare: dict[str, Goods] = {
            person: total_of([purse.goods, negated(shortfall(purse.income, purse.upkeep))])
            for person, purse in report.purses.items()
        }
        self.spare = total_of(self._spare.values())
        incomes = [purse.income for purse in report.purses.values()]
        upkeeps = [negated(purse.upkeep) for purse in report.purses.values()]
        self.surplus = total_of([*incomes, *upkeeps])  # of a turn
        army_price = _price_of_cheapest_army(rules)
        self._yardstick = max(1, sum(army_price.values()))
        self._dearest = _dearest_needs(rules, army_price)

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
        """Return the gifts by which the other purses bring each purse up to what it must keep back."""
        gifts = []
        for needy in self._spare:
            for giver, spare in self._spare.items():
                lacking = above_zero(negated(self._spare[needy]))
                if not lacking:
                    break
                if gift := above_zero({key: min(count, spare.get(key, 0)) for key, count in lacking.items()}):
                    gifts.append(Trade(self._faction, self._faction, to_person=needy, gives=gift, person=giver))
                    self._spare[giver] = total_of([spare, negated(gift)])
                    self._spare[needy] = total_of([self._spare[needy], gift])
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


def _dearest_needs(rules: Rules, army_price: Goods) -> Goods:
    """Return the most of each resource that anything costs, eats in a few turns, or takes for its work."""
    needs = [goods_of(price) for price in rules.prices.values()]
    needs.append(total_of([army_price, rules.price_of("upgrade")]))
    running_costs = [goods_of(upkeep) for upkeep in rules.upkeep.values()]
    running_costs += [taken_by(goods_of(income)) for income in rules.income.values()]
    for cost in running_costs:
        needs.append({resource: _TURNS_OF_SUPPLY * count for resource, count in cost.items()})
    dearest: Goods = {}
    for need in needs:
        for resource, count in need.items():
            dearest[resource] = max(count, dearest.get(resource, 0))
    return dearest


def _price_of_cheapest_army(rules: Rules) -> Goods:
    prices = [rules.price_of(key) for key, kind in rules.kinds.items() if kind.captures and kind.for_sale]
    return min(prices, key=lambda price: sum(price.values()), default={})
