"""Finds work for the units that no fight has taken: raids, scouting, bluffs, and the march to the front."""

from voevoda.war.rules.computer.field import can_pillage_after
from voevoda.war.rules.computer.order_book import OrderBook, moves_along
from voevoda.war.rules.computer.situation import Situation
from voevoda.war.rules.computer.storms import siege_camp
from voevoda.war.rules.computer.ways import Distances
from voevoda.war.rules.model.cards import Hide, Pillage
from voevoda.war.rules.model.kinds import Travel

_CHANCE_THAT_THE_WILD_STIR = 0.35  # A master does not send every band out in every turn.
_CHANCE_THAT_SCOUTS_MOVE_ON = 0.3


def rest_the_wild(situation: Situation, book: OrderBook) -> None:
    """Leave most of a wild faction's units where they are in this turn, and always those in its forts."""
    for unit in book.free_units():
        county = situation.counties.get(unit.at)
        is_in_lair = county is not None and county.holder == situation.faction and county.fort > 0
        if is_in_lair or situation.dice.random() > _CHANCE_THAT_THE_WILD_STIR:
            book.give(unit)


def raid(situation: Situation, book: OrderBook) -> None:
    """Send the fighters that take no counties to pillage an enemy's, where nothing guards it."""
    if not situation.temper.pillage:
        return
    prey = {code for code in situation.targets if situation.enterprises_in(code)} - situation.stops - book.taken
    for unit in book.free_units(lambda unit: situation.is_fighter(unit) and unit.kind not in situation.captors):
        paths = situation.paths_of(unit)
        counties = [code for code in paths if code in prey and can_pillage_after(situation, unit, len(paths[code]))]
        if counties:
            county = max(counties, key=lambda code: situation.enterprises_in(code) * situation.random_factor())
            book.give(unit, [*moves_along(paths[county]), Pillage()])
            prey.remove(county)


def march_to_the_front(situation: Situation, book: OrderBook) -> None:
    """Send the fighters that are left towards the nearest open county, or else to the next siege."""
    fighters = book.free_units(lambda unit: situation.is_fighter(unit) and situation.kind_of(unit).travels != "sea")
    if not fighters:
        return
    open_land = [code for code in situation.open_land if code not in book.taken]
    camp = siege_camp(situation, book)
    goals = [*open_land, camp] if camp else open_land
    distances: dict[Travel, Distances] = {}
    for unit in fighters:
        travels = situation.kind_of(unit).travels
        if travels not in distances:
            distances[travels] = situation.ways.distances(goals, travels, avoided=situation.forts)
        book.march(unit, distances[travels], may_hasten=True)


def send_scouts(situation: Situation, book: OrderBook) -> None:
    """Send scouts into enemy land, where they hide. Now and then they move on, and so find those who hide there."""
    scouts = book.free_units(lambda unit: situation.kind_of(unit).reveals and not situation.is_fighter(unit))
    if not scouts:
        return
    posts = [code for code in situation.targets if code not in situation.stops]
    for unit in scouts:
        kind = situation.kind_of(unit)
        if unit.hidden and unit.at in posts and situation.dice.random() > _CHANCE_THAT_SCOUTS_MOVE_ON:
            continue
        can_hide = "hide" in kind.may
        paths = situation.paths_of(unit, kind.actions - 1 if can_hide else kind.actions)
        near = [code for code in posts if code in paths]
        if not near:
            book.march(unit, situation.ways.distances(posts, kind.travels, avoided=situation.stops))
            continue
        actions = moves_along(paths[situation.dice.choice(near)])
        if can_hide and (actions or not unit.hidden):
            actions.append(Hide())
        book.give(unit, actions)


def post_bluffs(situation: Situation, book: OrderBook) -> None:
    """Stand each bluff in the richest threatened county that has no guard, where it may be taken for one."""
    for unit in book.free_units(lambda unit: situation.kind_of(unit).decoy):
        exposed = [
            code
            for code in situation.own_counties
            if code in situation.threats and code not in book.taken and code not in situation.stops
        ]
        paths = situation.paths_of(unit)
        if near := [code for code in exposed if code in paths]:
            county = max(near, key=lambda code: situation.worth_of(code) * situation.random_factor())
            book.give(unit, moves_along(paths[county]))
            book.taken.add(county)
        else:
            book.march(unit, situation.ways.distances(exposed, situation.kind_of(unit).travels, situation.stops))
