"""Plans one faction's turn, from its report alone."""

from random import Random
from typing import NamedTuple

from voevoda.war.rules.computer import at_random, ferries, marches, storms
from voevoda.war.rules.computer.basket import Basket, NewCodes
from voevoda.war.rules.computer.field import take_the_field
from voevoda.war.rules.computer.order_book import OrderBook
from voevoda.war.rules.computer.secret_work import do_secret_work
from voevoda.war.rules.computer.shopping import go_shopping
from voevoda.war.rules.computer.situation import Situation
from voevoda.war.rules.computer.styles import IDLE, RANDOM, TEMPERS, Style, Temper
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.deeds import FactionDeed
from voevoda.war.rules.visibility.view import Report


class Plan(NamedTuple):
    """What a faction asks for at the counter, and the cards that it then hands in."""

    purchases: list[FactionDeed]
    cards: list[Card]


def plan_turn(report: Report, style: Style, seed: object, codes: NewCodes) -> Plan:
    """Return a faction's plan. The same report, style and seed always give the same one."""
    if style == IDLE:
        return Plan([], [])
    dice = Random(f"{seed} {report.faction} {report.view.turn}")
    situation = Situation(report, TEMPERS.get(style, Temper()), dice)

    purchases: list[FactionDeed] = []
    # Without treasuries all is paid at the table, and the computer has no coins to put there.
    if situation.rules.settings.treasuries and not situation.is_wild:
        basket = Basket(situation, codes)
        shop = at_random.shop_at_random if style == RANDOM else go_shopping
        shop(situation, basket)
        purchases = basket.deeds

    book = OrderBook(situation)
    write = at_random.write_at_random if style == RANDOM else _write_orders
    write(situation, book)
    return Plan(purchases, book.cards())


def _write_orders(situation: Situation, book: OrderBook) -> None:
    """Find work for every unit. What comes first here has the first choice of them."""
    if situation.is_wild:
        marches.rest_the_wild(situation, book)
    ferries.land_passengers(situation, book)
    storms.storm_forts(situation, book)
    ferries.fetch_armies(situation, book)
    storms.gather_for_siege(situation, book)
    storms.bring_up_engines(situation, book)
    take_the_field(situation, book)
    marches.raid(situation, book)
    marches.send_scouts(situation, book)
    marches.post_bluffs(situation, book)
    marches.march_to_the_front(situation, book)
    do_secret_work(situation, book)
