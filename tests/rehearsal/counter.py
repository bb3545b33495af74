"""The queue of people who come to the counter in every cycle, to make up for their losses."""

from itertools import cycle

from tests.rehearsal.lists import CAVALRY, MILITIA
from voevoda.war.entry.counter_actions import keys_of_kinds
from voevoda.war.rules.visibility.secrecy import opening_report

UNITS_WANTED = 104  # in the whole game
SHORTEST_QUEUE = 5
LONGEST_QUEUE = 15
LETTERS_OF_A_NAME = 4


def serve_queue(master):
    """Sell each person in the queue a unit. The last has its card printed, and the others write on blank cards."""
    game = master.campaign.game
    keys = {str(game.rules.kinds[kind].name): key for kind, key in keys_of_kinds(game.rules).items()}
    missing = UNITS_WANTED - len(game.state.units)
    length = min(max(missing, SHORTEST_QUEUE), LONGEST_QUEUE)
    master.press("Ctrl+2")
    for _place, kind in zip(range(length), cycle(("армия", MILITIA, CAVALRY))):
        _sell(master, _next_customer(master.campaign.game), kind, keys[kind])
    master.sees("Напечатать карточку", "counter")
    master.print_as(f"for-turn-{game.state.turn}-new-unit")


def _next_customer(game):
    """Return the richest person of those whose factions have room for another unit."""
    state = game.state
    factions = {faction for faction in state.factions if _has_room(game, faction)}
    people = [key for key, person in state.people.items() if person.faction in factions]
    return state.people[max(people, key=lambda key: state.purses[key].treasury)]


def _has_room(game, faction):
    room = opening_report(game, faction).rooms["barracks"]
    return room.used < room.places


def _sell(master, person, kind, key):
    before = set(master.campaign.game.state.units)
    master.type(str(person.name)[:LETTERS_OF_A_NAME].lower() + "\n")
    master.type_codes(key)
    master.press("Return")
    game = master.campaign.game
    bought = [unit for code, unit in game.state.units.items() if code not in before]
    assert [(unit.owner, str(game.kind_of(unit).name)) for unit in bought] == [(person.name, kind)], master.text()
