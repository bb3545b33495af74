"""Makes a first position on a map that has no scenario: each faction holds some land, and gets a starting kit."""

import colorsys
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count, cycle, islice
from random import Random
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, Faction, check_faction_name
from voevoda.base.language import Name, _, fold_by_look
from voevoda.maps.model.board import Board
from voevoda.war.files.scenario_state import county_as_drawn
from voevoda.war.rules.model.deeds import ChangeCounty, changes_in
from voevoda.war.rules.model.enrolment import everyone_named
from voevoda.war.rules.model.enterprise_names import default_enterprise_name
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.model.kinds import USUAL_KIND
from voevoda.war.rules.model.new_codes import unit_code
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import County, Estate, Game, State, Unit

KitGroup = Literal["units", "enterprises", "resources"]


class KitItem(NamedTuple):
    """One line of a starting kit: a kind of unit, a kind of enterprise, or a resource."""

    group: KitGroup
    key: str


Kit = Mapping[KitItem, int]  # how many of each a faction starts with; of what is not listed, none

DEFAULT_KIT: Kit = {
    KitItem("units", "army"): 2,
    KitItem("units", "scouts"): 1,
    KitItem("units", "fleet"): 1,
    KitItem("units", "bluff"): 1,
    KitItem("enterprises", "barracks"): 3,
    KitItem("enterprises", "shipyard"): 1,
    KitItem("enterprises", "headquarters"): 1,
    KitItem("enterprises", "other"): 2,
    KitItem("resources", COINS): 12,
}


class Seat(NamedTuple):
    """A faction of the new campaign, where it starts, and what with."""

    faction: Faction
    home: str = ""  # the id of its province; with none, it holds only what is painted for it
    own_kit: Kit = MappingProxyType({})  # the lines in which its kit is not the common one

    def whole_kit(self, common_kit: Kit) -> Kit:
        """Return all that the faction starts with."""
        return {**common_kit, **self.own_kit}


def kit_items(rules: Rules) -> dict[KitItem, Name]:
    """Return all that a kit can have under these rules, with the name of each."""
    return {
        **{KitItem("units", key): kind.name for key, kind in rules.kinds.items()},
        **{KitItem("enterprises", key): name for key, name in rules.enterprises.items()},
        **{KitItem("resources", key): name for key, name in rules.resources.items()},
    }


def technologies_for(rules: Rules, kit: Kit) -> tuple[str, ...]:
    """Return the technologies that a kit's kinds of unit need, and those that must be known before them."""
    waiting = [kind.needs for key, kind in rules.kinds.items() if kind.needs and kit.get(KitItem("units", key))]
    known = set()
    while waiting:
        technology = waiting.pop()
        if technology not in known:
            known.add(technology)
            waiting += rules.prerequisites.get(technology, ())
    return tuple(sorted(known))


def new_faction(others: Sequence[Faction], name: Name, key: str = "") -> Faction:
    """Return a new faction with an id, a colour and an emblem that the others do not have, while any are left.

    `key` becomes its id if that is free, and is a word of Latin letters. The id serves only while the faction is
    being named: `with_id_from_name` gives the one that is stored.
    """
    colours = [other.colour for other in others]
    emblems = [other.emblem for other in others]
    return Faction(
        id=_free_id(key, others),
        name=name,
        colour=min(COLOURS, key=colours.count),
        emblem=min(EMBLEMS, key=emblems.count),
    )


def _free_id(wished: str, others: Sequence[Faction]) -> str:
    taken = {fold_by_look(other.id) for other in others}
    if wished.isascii() and wished.isalpha() and fold_by_look(wished.lower()) not in taken:
        return wished.lower()
    numbered_ids = (f"f{number}" for number in count(1))
    return next(key for key in numbered_ids if fold_by_look(key) not in taken)


def default_seats(board: Board, most: int = 12) -> list[Seat]:
    """Return a faction for each province that has land, named after it and in the free colour nearest to its own."""
    ids_in_use = {sector.province for sector in board.sectors.values()}
    provinces = [province for province in board.provinces.values() if province.id in ids_in_use]
    seats: list[Seat] = []
    for province in provinces[:most]:
        others = [seat.faction for seat in seats]
        faction = new_faction(others, province.name or Name(province.id), province.id)
        taken_colours = {other.colour for other in others}
        free_colours = [colour for colour in COLOURS if colour not in taken_colours]
        colour = min(free_colours or COLOURS, key=partial(_hue_distance, province.colour))
        seats.append(Seat(replace(faction, colour=colour), province.id))
    return seats


def _hue_distance(first_colour: str, second_colour: str) -> float:
    """Return the shorter way between two hues, as a share of the colour wheel."""
    first = _hue_of(first_colour)
    second = _hue_of(second_colour)
    return min((first - second) % 1, (second - first) % 1)


def _hue_of(colour: str) -> float:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    hue, _lightness, _saturation = colorsys.rgb_to_hls(red, green, blue)
    return hue


def starting_game(
    board: Board,
    title: Name,
    seats: Sequence[Seat],
    kit: Kit,
    rules: Rules,
    secret: str = "",
    *,
    painted: Iterable[ChangeCounty] = (),
) -> Game:
    """Return the game at turn 1, with each faction's kit set out in the land that it holds.

    The secret scatters the codes and the places, so that a faction's own kit tells it little of another's.
    """
    _check_seats(board, seats)
    secret = secret or secrets.token_hex(16)
    counties = _starting_counties(board, seats, rules, painted)
    factions = dict(sorted((seat.faction.id, seat.faction) for seat in seats))
    kits = {seat.faction.id: seat.whole_kit(kit) for seat in seats}
    estates = {faction: _starting_estate(rules, kits[faction]) for faction in factions}
    state = State(title=title, turn=1, factions=factions, estates=estates, units={}, counties=counties, cards={})
    state.people = everyone_named(state, {}, rulers_of=counties)
    game = Game(board, rules, state)
    seas = _seas_by_holder(game)
    landed_seats = [seat for seat in seats if seat.faction.id in seas]
    # A faction with few seas chooses first, since no sea takes the fleets of two.
    for seat in sorted(landed_seats, key=lambda seat: len(seas[seat.faction.id])):
        _set_out_kit(game, seat, kits[seat.faction.id], secret)
    return game


def _seas_by_holder(game: Game) -> dict[str, set[str]]:
    """Return the seas beside the land of each faction that holds any."""
    seas: dict[str, set[str]] = {}
    for code, county in game.state.counties.items():
        if county.holder:
            seas.setdefault(county.holder, set()).update(filter(game.board.is_sea, game.board.neighbours[code]))
    return seas


def _starting_counties(
    board: Board, seats: Sequence[Seat], rules: Rules, painted: Iterable[ChangeCounty]
) -> dict[str, County]:
    """Return the counties as the map has them, each held by its province's faction, and then as they are painted."""
    holder_by_province: dict[str | None, str] = {seat.home: seat.faction.id for seat in seats if seat.home}
    counties = {}
    for code in board.counties:
        holder = holder_by_province.get(board.sectors[code].province)
        counties[code] = replace(county_as_drawn(board, rules, code), holder=holder)
    for change in painted:
        counties[change.code] = replace(counties[change.code], **changes_in(change))
    return counties


def _starting_estate(rules: Rules, kit: Kit) -> Estate:
    goods = {key: kit.get(KitItem("resources", key), 0) for key in rules.resources}
    return Estate(technologies=technologies_for(rules, kit)).plus(goods)


def _check_seats(board: Board, seats: Sequence[Seat]) -> None:
    if not seats:
        raise RefusalError(_("A campaign needs at least one faction."))
    for home, seat_count in Counter(seat.home for seat in seats if seat.home).items():
        if seat_count > 1:
            province = board.provinces[home].name
            raise RefusalError(_("Two factions have the same province: {province}.", province=province))
    factions = [seat.faction for seat in seats]
    for faction in factions:
        check_faction_name(faction, factions)


class _Homeland(NamedTuple):
    """Where a faction's kit can go."""

    capital: str
    counties: list[str]  # shuffled, so that the place of an enterprise does not tell its kind
    ports: list[str]  # the counties by the sea, first those by a sea that has no fleet
    free_seas: list[str]  # beside the ports, with no fleet in them


def _set_out_kit(game: Game, seat: Seat, kit: Kit, secret: str) -> None:
    """Place a faction's units and enterprises. One token stands in the capital, and any that looks like an army may."""
    # The id is no part of the seed, since the guided start changes it after the master has seen the position.
    first_county = next(code for code, county in game.state.counties.items() if county.holder == seat.faction.id)
    dice = Random(secret + (seat.home or first_county))
    homeland = _survey_homeland(game, seat, dice)
    _build_enterprises(game, homeland, kit)
    kinds = [kind for kind in game.rules.kinds for _unit in range(kit.get(KitItem("units", kind), 0))]
    # After this shuffle neither a token's place nor its code depends on what it really is (I2).
    dice.shuffle(kinds)
    is_capital_manned = False
    for kind in kinds:
        limits = game.rules.kinds[kind]
        if limits.travels == "sea":
            if not homeland.free_seas:
                continue
            place = homeland.free_seas[0]
        elif game.rules.shown_kind(kind) == USUAL_KIND and not is_capital_manned:
            place = homeland.capital
            is_capital_manned = True
        else:
            place = dice.choice(homeland.counties)
        code = unit_code(secret, game.board, game.state.units)
        game.state.units[code] = Unit(code, seat.faction.id, kind, limits.weakest, place)


def _survey_homeland(game: Game, seat: Seat, dice: Random) -> _Homeland:
    board = game.board
    counties = [code for code, county in game.state.counties.items() if county.holder == seat.faction.id]
    capital = board.provinces[seat.home].capital if seat.home else None
    if capital is None or capital not in counties:
        capital = max(counties, key=lambda code: game.state.counties[code].fort)
    dice.shuffle(counties)
    seas_by_port = {}
    for code in counties:
        if seas := [neighbour for neighbour in in_code_order(board.neighbours[code]) if board.is_sea(neighbour)]:
            seas_by_port[code] = seas
    # Two factions' fleets in one sea would fight before any card is written.
    occupied = {unit.at for unit in game.state.units.values()}
    ports = sorted(seas_by_port, key=lambda port: occupied.issuperset(seas_by_port[port]))
    free_seas = [sea for port in ports for sea in seas_by_port[port] if sea not in occupied]
    return _Homeland(capital, counties, ports, free_seas)


def _build_enterprises(game: Game, homeland: _Homeland, kit: Kit) -> None:
    """Deal the enterprises out to the counties in turn, and the shipyards to the ports."""
    state = game.state
    rules = game.rules
    docks = {kind.raised_at for kind in rules.kinds.values() if kind.travels == "sea"}
    if not homeland.ports:  # what raises other units too is still of use inland
        docks -= {kind.raised_at for kind in rules.kinds.values() if kind.travels != "sea"}
    next_counties = cycle(homeland.counties)
    for kind in rules.enterprises:
        sites = cycle(homeland.ports) if kind in docks else next_counties
        for code in islice(sites, kit.get(KitItem("enterprises", kind), 0)):
            others = state.counties[code].enterprises
            enterprise = Enterprise(f"{code}/{len(others) + 1}", default_enterprise_name(rules, kind, others), kind)
            state.counties[code] = replace(state.counties[code], enterprises=(*others, enterprise))
