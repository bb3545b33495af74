"""A first position on a map that has no scenario: each faction holds a province, with a starting kit."""

import colorsys
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count, cycle
from random import Random
from typing import NamedTuple, get_args

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, Faction, check_name
from voevoda.base.language import LANGUAGES, Name, _, by_look, speaking
from voevoda.maps.model.board import Board
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.new_codes import unit_code
from voevoda.war.rules.model.rules import RECONNAISSANCE, EnterpriseKind, Rules
from voevoda.war.rules.model.state import County, Estate, Game, State, Unit
from voevoda.war.text.names import priced_name

USUAL_KIT = {
    "army": 2, "scouts": 1, "fleet": 1, "engine": 0, "bluff": 1,
    "barracks": 3, "shipyard": 1, "headquarters": 1, "armoury": 0, "other": 2, "treasury": 12,
}  # fmt: skip


class Seat(NamedTuple):
    look: Faction
    home: str = ""  # a province


def new_look(others: Sequence[Faction], name: Name, key: str = "") -> Faction:
    """With an id, a colour and an emblem that the others do not have, while any are left."""
    taken = {by_look(one.id) for one in others}
    wished = [key.lower()] * (key.isascii() and key.isalpha())
    key = next(one for some in (wished, (f"f{n}" for n in count(1))) for one in some if by_look(one) not in taken)
    colours, emblems = [one.colour for one in others], [one.emblem for one in others]
    return Faction(key, name, min(COLOURS, key=colours.count), min(EMBLEMS, key=emblems.count))


def _hues_apart(one: str, other: str) -> float:
    first, second = (colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(text[1:])))[0] for text in (one, other))
    return min((first - second) % 1, (second - first) % 1)


def usual_seats(board: Board, most: int = 12) -> list[Seat]:
    seats: list[Seat] = []
    peopled = {sector.province for sector in board.sectors.values()}
    for province in [one for one in board.provinces.values() if one.id in peopled][:most]:
        look = new_look([seat.look for seat in seats], province.name or Name(province.id), province.id)
        free = [one for one in COLOURS if all(one != seat.look.colour for seat in seats)] or COLOURS
        seats.append(Seat(replace(look, colour=min(free, key=partial(_hues_apart, province.colour))), province.id))
    return seats


def usual_name(kind: EnterpriseKind, taken: Sequence[Enterprise]) -> Name:
    """In both languages, and unlike those of the county's other enterprises."""
    spelt = {}
    for language in LANGUAGES:
        with speaking(language):
            spelt[language] = (_("market") if kind == "other" else priced_name(kind)).capitalize()
    names = (Name(**{key: f"{text} {n}".removesuffix(" 1") for key, text in spelt.items()}) for n in count(1))
    return next(name for name in names if all(set(name.spellings).isdisjoint(one.name.spellings) for one in taken))


def starter_game(
    board: Board, title: Name, seats: Sequence[Seat], kit: Mapping[str, int], rules: Rules, secret: str = ""
) -> Game:
    """The secret scatters the codes and the places, so that one's own kit tells little of another's."""
    if not seats:
        raise RefusalError(_("A campaign needs at least one faction."))
    if twice := [key for key, times in Counter(seat.home for seat in seats if seat.home).items() if times > 1]:
        raise RefusalError(
            _("Two factions have the same province: {province}.", province=board.provinces[twice[0]].name)
        )
    for seat in seats:
        check_name(seat.look, [one.look for one in seats])
    secret = secret or secrets.token_hex(16)
    holders: dict[str | None, str] = {seat.home: seat.look.id for seat in seats if seat.home}
    counties = {}
    for code in board.counties:
        sector, usual_fort = board.sectors[code], rules.settings.capital_fort * (code in board.capitals)
        counties[code] = County(
            holders.get(sector.province), usual_fort if sector.fort is None else sector.fort, sector.ruler
        )
    factions = dict(sorted((seat.look.id, seat.look) for seat in seats))
    estate = Estate(kit["treasury"], (RECONNAISSANCE,) * bool(kit["scouts"]))
    game = Game(board, rules, State(title, 1, factions, dict.fromkeys(factions, estate), {}, counties, {}))
    for seat in (seat for seat in seats if seat.home):
        _equip(game, seat, kit, secret)
    return game


def _equip(game: Game, seat: Seat, kit: Mapping[str, int], secret: str) -> None:
    board, state, faction, dice = game.board, game.state, seat.look.id, Random(secret + seat.home)
    own = [code for code, county in state.counties.items() if county.holder == faction]
    capital = board.provinces[seat.home].capital or own[0]
    own.sort(key=lambda code: (code != capital, dice.random()))
    # Two factions' fleets in one sea would fight before any card is written.
    sailed = {unit.at for unit in state.units.values()}
    seas = {code: [one for one in in_code_order(board.neighbours[code]) if board.is_sea(one)] for code in own}
    ports = sorted((code for code in own if seas[code]), key=lambda code: sailed.issuperset(seas[code]))
    free = [sea for code in ports for sea in seas[code] if sea not in sailed]
    sites = cycle(own)
    for building in get_args(EnterpriseKind):
        for _number, code in zip(range(kit[building]), cycle(ports) if building == "shipyard" else sites, strict=False):
            there = state.counties[code].enterprises
            made = Enterprise(f"{code}/{len(there) + 1}", usual_name(building, there), building)
            state.counties[code] = replace(state.counties[code], enterprises=(*there, made))
    for kind, limits in game.rules.kinds.items():
        for number in range(kit[kind] if free or limits.travels == "land" else 0):
            at = free[0] if limits.travels == "sea" else capital if (kind, number) == ("army", 0) else dice.choice(own)
            code = unit_code(secret, board, state.units)
            state.units[code] = Unit(code, faction, kind, limits.weakest, at)
