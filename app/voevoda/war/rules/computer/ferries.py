"""Carries armies over the sea: fetches them, sails, and lands them (section S)."""

from voevoda.war.rules.computer.order_book import OrderBook, moves_along
from voevoda.war.rules.computer.situation import Situation, strength_of
from voevoda.war.rules.computer.ways import Distances, Path
from voevoda.war.rules.model.cards import Embark, Load, Move, Unload
from voevoda.war.rules.visibility.view import Token

_TURNS_OF_MARCH = 2  # An army with no open county so near is better off at sea.
_FEWEST_ARMIES_TO_SPARE_ONE = 3
_WORTH_OF_NEW_SHORE = 1  # of a landing where no army could walk


def land_passengers(situation: Situation, book: OrderBook) -> None:
    """Have each fleet that carries one of the faction's units land it, or sail to where it can."""
    for passenger in situation.units.values():
        fleet = situation.units.get(passenger.aboard or "")
        if fleet and book.is_free(fleet):
            _land(situation, book, fleet, passenger)


def _land(situation: Situation, book: OrderBook, fleet: Token, passenger: Token) -> None:
    beaches = _beaches_for(situation, book, passenger)
    paths = situation.paths_of(fleet, situation.kind_of(fleet).actions - 1)
    if "unload" in situation.kind_of(fleet).may:
        landings = [
            (sea, beach)
            for sea in paths
            if sea not in situation.stops
            for beach in situation.ways.counties_by(sea)
            if beach in beaches
        ]
        if landings:
            sea, beach = max(landings, key=lambda landing: beaches[landing[1]] * situation.random_factor())
            book.give(fleet, [*moves_along(paths[sea]), Unload(beach)])
            book.taken.add(beach)
            return
    book.march(fleet, _distances_by_sea(situation, list(beaches)))


def _beaches_for(situation: Situation, book: OrderBook, unit: Token) -> dict[str, float]:
    """Return the worth of each county in which a unit could well land: one that it can take, or else one of its own."""
    beaches: dict[str, float] = {}
    if unit.kind in situation.captors or situation.is_wild:
        overseas = set(situation.overseas_targets)
        for code in situation.targets:
            is_weak = code not in situation.stops or situation.defence_of(code) < strength_of(unit)
            if is_weak and code not in book.taken and situation.ways.seas_by(code):
                beaches[code] = situation.worth_of(code) + (_WORTH_OF_NEW_SHORE if code in overseas else 0)
    if beaches:
        return beaches
    return {code: 1 for code in situation.own_counties if situation.ways.seas_by(code) and code not in situation.stops}


def _distances_by_sea(situation: Situation, counties: list[str]) -> Distances:
    seas = [sea for county in counties for sea in situation.ways.seas_by(county)]
    return situation.ways.distances(seas, "sea")


def fetch_armies(situation: Situation, book: OrderBook) -> None:
    """Have each empty fleet fetch an army that has no work on land, or that can be spared for a county overseas."""
    fleets = book.empty_fleets()
    if not fleets:
        return
    to_open_land = situation.ways.distances(situation.open_land, "land", avoided=situation.forts)
    overseas = [code for code in situation.overseas_targets if code not in situation.forts]
    is_anyone_afloat = any(unit.aboard for unit in situation.units.values())

    def is_stranded(army: Token) -> bool:
        return army.at not in to_open_land or to_open_land[army.at] > _TURNS_OF_MARCH * situation.kind_of(army).actions

    for fleet in fleets:
        waters = situation.ways.distances([fleet.at], "sea")
        coasts = {county for sea in waters for county in situation.ways.counties_by(sea)}
        armies = book.free_units(
            lambda unit: unit.kind in situation.captors and "embark" in situation.kind_of(unit).may
        )
        can_spare_one = not is_anyone_afloat and len(armies) >= _FEWEST_ARMIES_TO_SPARE_ONE
        if not can_spare_one or coasts.isdisjoint(overseas):
            armies = list(filter(is_stranded, armies))
        if armies and not coasts.isdisjoint(situation.open_land):
            is_anyone_afloat |= _fetch(situation, book, fleet, armies)


def _fetch(situation: Situation, book: OrderBook, fleet: Token, armies: list[Token]) -> bool:
    """Take the nearest army aboard, or else bring it and the fleet nearer. Return whether any army could be reached."""
    waters = situation.ways.distances([fleet.at], "sea", avoided=situation.stops)
    # By port, the sea beside it that the fleet can reach soonest.
    berths: dict[str, str] = {}
    for sea in waters:
        if sea not in situation.stops:
            for port in situation.ways.counties_by(sea):
                berths.setdefault(port, sea)
    meetings = []
    for army in armies:
        roads = situation.ways.distances([army.at], "land", avoided=situation.stops)
        for port in roads:
            if port in berths and port not in situation.stops:
                phases = max(roads[port], waters[berths[port]])
                meetings.append((phases + situation.dice.random(), army, port))
    if not meetings:
        return False
    _phases, army, port = min(meetings, key=lambda meeting: meeting[0])
    sea = berths[port]

    phases_to_meet = min(situation.kind_of(army).actions, situation.kind_of(fleet).actions) - 1
    road = situation.paths_of(army, phases_to_meet).get(port)
    course = situation.paths_of(fleet, phases_to_meet).get(sea)
    if road is None or course is None:
        book.march(army, situation.ways.distances([port], "land", avoided=situation.stops))
        book.march(fleet, situation.ways.distances([sea], "sea", avoided=situation.stops))
        return True
    phase = max(len(road), len(course))
    book.give(army, [*moves_along(road, arriving_in=phase), Embark(sea)])
    onward = _course_onward(situation, book, army, sea, moves=situation.kind_of(fleet).actions - phase - 1)
    book.give(fleet, [*moves_along(course, arriving_in=phase), Load(army.code), *map(Move, onward)])
    return True


def _course_onward(situation: Situation, book: OrderBook, army: Token, sea: str, moves: int) -> Path:
    """Return the way on which a fleet that has just loaded sets out towards its landing."""
    distances = _distances_by_sea(situation, situation.overseas_targets or list(_beaches_for(situation, book, army)))
    paths = situation.ways.paths(sea, "sea", moves, stops=situation.stops)
    ends = [code for code in paths if code in distances and code not in situation.stops]
    return paths[min(ends, key=distances.__getitem__, default=sea)]
