"""The steward: a computer player, which writes a state's orders as the text that a player would send.

It sees only the state's view, remembers nothing between turns, and draws no random numbers. Its numbers are rules of
thumb, and no part of the game's rules.
"""

from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.steward import armies, cities, conquest, diplomacy, navy, spies, trade
from voevoda.realm.rules.steward.planner import Planner
from voevoda.realm.rules.steward.temper import Temper


def write_orders(view: View, temper: Temper | None = None) -> str:
    """Return one turn's orders for the state whose view this is. What is planned first has first call on its means."""
    planner = Planner(view, temper)
    if planner.temper.is_ambitious:
        conquest.set_stances(planner)
    else:
        diplomacy.set_stances(planner)
    spies.command_spies(planner)
    trade.manage_trade(planner)
    for city in planner.cities:
        cities.manage_city(planner, city)
    navy.command_fleets(planner)
    armies.command_armies(planner)
    return "\n".join(planner.lines)
