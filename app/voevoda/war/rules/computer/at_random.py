"""A player that writes any legal card, and buys anything. It is the yardstick by which the others are measured."""

from voevoda.war.rules.computer.basket import Basket
from voevoda.war.rules.computer.order_book import OrderBook
from voevoda.war.rules.computer.shopping import buy_in_order
from voevoda.war.rules.computer.situation import Situation
from voevoda.war.rules.computer.wares import wares_for_sale
from voevoda.war.rules.model.cards import Action, Embark, Hide, Load, Move, Pillage, Unload, Wait
from voevoda.war.rules.visibility.view import Token

_TRIES_AT_THE_COUNTER = 4
_CHANCE_OF_BOARDING = 0.3


def shop_at_random(situation: Situation, basket: Basket) -> None:
    """Pick a few units, upgrades or enterprises from the price list, and buy those that can be had."""
    wares = [ware for ware in wares_for_sale(situation.rules) if ware.sort not in ("technology", "card")]
    for ware in situation.dice.choices(wares, k=_TRIES_AT_THE_COUNTER):
        needs = basket.needs_of(ware)
        if needs is not None:
            buy_in_order(basket, [*needs, ware])


def write_at_random(situation: Situation, book: OrderBook) -> None:
    """Give each unit actions that it can do, as far as its faction can tell."""
    for fleet in book.empty_fleets():
        _board_by_chance(situation, book, fleet)
    for unit in book.free_units():
        has_passenger = any(other.aboard == unit.code for other in situation.units.values())
        book.give(unit, _wander(situation, unit, has_passenger=has_passenger))


def _board_by_chance(situation: Situation, book: OrderBook, fleet: Token) -> None:
    shores = situation.ways.counties_by(fleet.at)
    waiting = book.free_units(lambda unit: unit.at in shores and "embark" in situation.kind_of(unit).may)
    if waiting and situation.dice.random() < _CHANCE_OF_BOARDING:
        passenger = situation.dice.choice(waiting)
        book.give(passenger, [Embark(fleet.at)])
        book.give(fleet, [Load(passenger.code)])


def _wander(situation: Situation, unit: Token, *, has_passenger: bool) -> list[Action]:
    kind = situation.kind_of(unit)
    at = unit.at
    actions: list[Action] = []
    for _phase in range(kind.actions):
        links = situation.ways.links[kind.travels][at]
        # An engine may not attack alone (B9).
        options: list[Action] = [Wait(), *(Move(to) for to in links if not kind.machine or to not in situation.stops)]
        if "hide" in kind.may:
            options.append(Hide())
        if "pillage" in kind.may and at in situation.targets:
            options.append(Pillage())
        if "unload" in kind.may and has_passenger:
            options += [Unload(county) for county in situation.ways.counties_by(at) if county not in situation.stops]
        action = situation.dice.choice(options)
        actions.append(action)
        if isinstance(action, Move):
            at = action.to
        elif isinstance(action, Unload):
            has_passenger = False
    return actions
