"""Storms enemy forts, and gathers strength and engines before the one that is to be stormed next."""

from voevoda.war.rules.computer.order_book import OrderBook, moves_along
from voevoda.war.rules.computer.situation import Situation, strength_of
from voevoda.war.rules.visibility.view import Token

_FEWEST_FIGHTERS_FOR_A_SIEGE = 3
_SHARE_SPARED_FOR_A_SIEGE = 0.6  # of the fighters, while there is open land to take
_TURNS_TO_GATHER = 2


def storm_forts(situation: Situation, book: OrderBook) -> None:
    """Storm each fort that the units within reach of it are likely to take."""
    for fort in sorted(situation.forts, key=situation.worth_of, reverse=True):
        if fort not in situation.off_limits:
            _storm(situation, book, fort)


def _storm(situation: Situation, book: OrderBook, fort: str) -> None:
    near = book.free_units(lambda unit: fort in situation.paths_of(unit))
    fighters = [unit for unit in near if situation.is_fighter(unit)]
    if not any(unit.kind in situation.captors for unit in fighters):
        return
    opener = next((unit for unit in near if situation.kind_of(unit).storms), None)
    if not any(situation.kind_of(unit).escorts for unit in fighters):
        opener = None
    is_breached = opener is None and book.can_reach_from_form("breach", fort)
    defence = situation.defence_of(fort, fort_counts=opener is None and not is_breached)
    party = _party_stronger_than(situation, defence, fighters)
    if not party:
        return
    escorts = [unit for unit in party if situation.kind_of(unit).escorts]
    if opener and not escorts:
        return

    for unit in party:
        book.give(unit, moves_along(situation.paths_of(unit)[fort]))
    if opener and book.is_free(opener):
        # An engine may not arrive before its escort (B9).
        first_arrival = min(len(situation.paths_of(unit)[fort]) for unit in escorts)
        if first_arrival <= situation.kind_of(opener).actions:
            book.give(opener, moves_along(situation.paths_of(opener)[fort], arriving_in=first_arrival))
    if is_breached:
        book.play_on_form("breach", fort)
    book.taken.add(fort)


def _party_stronger_than(situation: Situation, defence: float, fighters: list[Token]) -> list[Token]:
    """Return the fewest fighters that beat a defence and keep a unit that captures, or none if all of them do not."""
    party: list[Token] = []
    for unit in sorted(fighters, key=lambda unit: (unit.kind in situation.captors, strength_of(unit)), reverse=True):
        party.append(unit)
        if sum(map(strength_of, party)) > defence:
            return party
    return []


def gather_for_siege(situation: Situation, book: OrderBook) -> None:
    """Send enough of the nearest fighters to a camp beside the fort that is to be stormed next."""
    camp = siege_camp(situation, book)
    fort = situation.fort_to_besiege
    if camp is None or fort is None:
        return
    distances = situation.ways.distances([camp], "land", avoided=situation.forts)

    def is_near(unit: Token) -> bool:
        return unit.at in distances and distances[unit.at] <= _TURNS_TO_GATHER * situation.kind_of(unit).actions

    fighters = book.free_units(lambda unit: situation.is_fighter(unit) and unit.at in distances)
    has_open_land = any(code in distances for code in situation.open_land)
    if has_open_land:
        if len(fighters) < _FEWEST_FIGHTERS_FOR_A_SIEGE:
            return
        spared = int(len(fighters) * _SHARE_SPARED_FOR_A_SIEGE)
        fighters = sorted(filter(is_near, fighters), key=lambda unit: distances[unit.at] - strength_of(unit))[:spared]

    openers = book.free_units(lambda unit: situation.kind_of(unit).storms and is_near(unit))
    is_opened = bool(openers or book.unplayed("breach"))
    party = _party_stronger_than(situation, situation.defence_of(fort, fort_counts=not is_opened), fighters)
    for unit in party:
        book.march(unit, distances)


def bring_up_engines(situation: Situation, book: OrderBook) -> None:
    """Send the engines and the other units that open forts towards the camp of the next siege."""
    openers = book.free_units(lambda unit: situation.kind_of(unit).storms)
    camp = siege_camp(situation, book) if openers else None
    if camp is None:
        return
    for unit in openers:
        book.march(unit, situation.ways.distances([camp], situation.kind_of(unit).travels, avoided=situation.forts))


def siege_camp(situation: Situation, book: OrderBook) -> str | None:
    """Return the county beside the next fort in which its besiegers meet: the faction's own, if one is."""
    fort = situation.fort_to_besiege
    if fort is None or fort in book.taken:
        return None
    from_home = situation.ways.distances(situation.own_counties, "land", avoided=situation.forts)
    sites = [code for code in situation.ways.counties_by(fort) if code in from_home and code not in situation.stops]
    return min(sites, key=lambda code: (from_home[code], situation.threats.get(code, 0)), default=None)
