"""Writes a state's orders from its view alone, as the text that a player would send. It remembers nothing."""

from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.steward import armies, court, market, navy
from voevoda.realm.rules.steward.desk import Desk
from voevoda.realm.rules.steward.town import Town


def write_orders(view: View) -> str:
    desk = Desk(view)
    court.keep_relations(desk)
    court.send_spies(desk)
    market.trade(desk)
    for city in desk.cities:
        Town(desk, city).manage()
    navy.sail(desk)
    armies.march(desk)
    return "\n".join(desk.lines)
