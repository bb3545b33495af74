"""Finds the cities that lack a material for building, and the ways to get it that rob no other city."""

from collections.abc import Iterator
from itertools import count

from voevoda.base.language import _
from voevoda.realm.client.choices import Choices
from voevoda.realm.client.concerns import Concern, Remedy, all_at_once
from voevoda.realm.client.forecast import Forecast
from voevoda.realm.client.letter import quoted
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import City, TradeRoute
from voevoda.realm.text.names import format_cell

FEW_FREE = 50  # fewer free residents than this are not worth a line

_USUAL_SHIPMENT = 20


class SupplyAdviser:
    """Compares each city's stores with what the forecast leaves of them."""

    def __init__(self, forecast: Forecast, choices: Choices) -> None:
        self._forecast = forecast
        self._choices = choices
        self._names = choices.names
        self._survey = choices.names.survey
        self._last = Survey(forecast.turns[-1].after)
        self._reader = forecast.view.reader

    def concerns(self, city: City) -> Iterator[Concern]:
        """Yield each material that a city with free hands lacks, or that a route will leave it without."""
        survey = self._survey
        if city.free < FEW_FREE or city.code not in self._last.world.cities:
            return
        kinds = [kind for kind in survey.rules.buildings.values() if survey.knows(self._reader, kind.technology)]
        for key in survey.rules.items:
            costs = [kind.cost[key] for kind in kinds if key in kind.cost]
            if not costs or self._in_the_end(city, key) + self._on_its_way(city, key) >= min(costs):
                continue
            item = self._names.item(key)
            if drains := self._routes_that_take(key, city):
                text = _("a route carries off a material that it needs for building: {item}.", item=item)
                yield Concern(
                    "warning", city.code, text, [*self._cancellations(drains), *self._ways_to_make(key, city)]
                )
            elif city.goods.get(key, 0) < min(costs):
                remedies = [*self._ways_to_make(key, city), *self._ways_to_bring(key, city, costs)]
                yield Concern("warning", city.code, _("it lacks a material for building: {item}.", item=item), remedies)

    def _in_the_end(self, city: City, key: str) -> int:
        last = self._last.world.cities.get(city.code)
        return last.goods.get(key, 0) if last else 0

    def _on_its_way(self, city: City, key: str) -> int:
        """Return how much is in the caravans that the forecast leaves in a city, or on a route that ends there."""
        return sum(
            caravan.goods.get(key, 0)
            for force in self._last.forces_of(self._reader)
            if (force.at, *force.route)[-1] == city.at
            for caravan in self._last.caravans_in(force)
        )

    def _routes_that_take(self, key: str, city: City) -> list[TradeRoute]:
        return [
            route
            for route in self._survey.world.routes.values()
            if route.is_accepted
            and ((route.origin == city.code and key in route.gives) or (route.end == city.code and key in route.takes))
        ]

    def _cancellations(self, routes: list[TradeRoute]) -> list[Remedy]:
        return [
            Remedy(_("cancel route {route}", route=route.code), "cancel", {"route": route.code}, at_once=True)
            for route in routes
            if self._choices.reference(route)
        ]

    def _ways_to_make(self, key: str, city: City) -> list[Remedy]:
        choices = self._choices
        return [
            Remedy(
                _("make it here ({building})", building=choices.title(building)),
                "make",
                {"building": choices.reference(building), "item": str(self._survey.rules.items[key].name)},
            )
            for building in self._survey.buildings_in(city)
            if choices.reference(building) and key in choices.products_of(building)
        ]

    def _ways_to_bring(self, key: str, city: City, costs: list[int]) -> Iterator[Remedy]:
        """Yield a route for what another city makes beyond its needs, and one caravan of what another can spare."""
        givers = [other for other in self._survey.cities_of(self._reader) if self._spare(other, key, costs) > 0]
        if not givers:
            return
        item = self._names.item(key)
        maker = max(givers, key=lambda giver: self._surplus_a_turn(giver, key))
        if amount := min(self._surplus_a_turn(maker, key), _USUAL_SHIPMENT):
            values = {"city": maker.code, "end": city.code, "goods": f"{amount} {item}"}
            yield Remedy(_("bring it every turn from {city}", city=maker.name), "freight", values)
        richest = max(givers, key=lambda giver: self._spare(giver, key, costs))
        amount = min(self._spare(richest, key, costs), max(costs))
        if city.goods.get(key, 0) + amount >= min(costs) and self._choices.caravan_path(richest, city):
            name = self._name_for_caravan()
            load = Remedy(
                "", "caravan", {"city": richest.code, "goods": f"{amount} {item}", "name": name}, at_once=True
            )
            go = Remedy("", "go", {"mover": name, "goal": format_cell(city.at)}, at_once=True)
            text = _(
                "send one caravan from {city} ({goods})", city=richest.name, goods=self._names.goods({key: amount})
            )
            yield all_at_once(text, [load, go])

    def _spare(self, city: City, key: str, costs: list[int]) -> int:
        """Return how much a city can give, and still have enough to build with, both now and later."""
        return min(city.goods.get(key, 0), self._in_the_end(city, key)) - min(costs)

    def _surplus_a_turn(self, city: City, key: str) -> int:
        """Return by how much a city's store grows in a turn, as far as that is its own work."""
        outputs = self._forecast.told(steps.Produced)
        made = sum(step.amount for _turn, step in outputs if step.city == city.code and step.product == key)
        growth = self._in_the_end(city, key) - city.goods.get(key, 0)
        return max(min(made, growth), 0) // len(self._forecast.turns)

    def _name_for_caravan(self) -> str:
        """Return a name that no force has. A new caravan needs one to take orders."""
        taken = {str(mover.name) for mover in self._survey.movers(self._reader)}
        names = (_("Convoy {number}", number=number) for number in count(1))
        return quoted(next(name for name in names if name not in taken))
