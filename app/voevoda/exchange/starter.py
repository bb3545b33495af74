"""A first campaign on a map that has no scenario: a faction for each chosen province."""

from collections.abc import Sequence
from itertools import count, cycle

from voevoda.game.board import Board
from voevoda.game.codes import in_code_order
from voevoda.game.factions import COLOURS, EMBLEMS, Faction
from voevoda.game.refusal import RefusalError
from voevoda.language import Name, _, by_look
from voevoda.war.rules import UnitKind, default_rules
from voevoda.war.state import County, Estate, Game, State, Unit


def starter_game(board: Board, title: Name, provinces: Sequence[str]) -> Game:
    """A faction holds its province, with an army in the capital and a fleet in a free sea off its coast."""
    if not provinces:
        raise RefusalError(_("Tick at least one province."))
    rules, taken = default_rules(), {by_look(code) for code in board.sectors}
    factions, units = {}, {}
    holders: dict[str | None, str] = {}

    def raise_unit(letter: str, faction: str, kind: UnitKind, at: str) -> None:
        code = next(code for number in count(1) if by_look(code := f"{letter}{number}") not in taken)
        taken.add(by_look(code))
        units[code] = Unit(code, faction, kind, rules.kinds[kind].weakest, at)

    # Twelve colours and emblems, in ever new pairs.
    emblems = (EMBLEMS[(number + number // len(COLOURS)) % len(EMBLEMS)] for number in count())
    for number, (key, colour, emblem) in enumerate(zip(provinces, cycle(COLOURS), emblems), start=1):
        province = board.provinces[key]
        faction = holders[key] = key.lower() if key.isascii() and key.isalpha() and key.isupper() else f"f{number}"
        factions[faction] = Faction(faction, province.name or Name(key), colour, emblem)
        own = [code for code in board.counties if board.sectors[code].province == key]
        capital = province.capital or own[0]
        raise_unit("U", faction, "army", capital)
        waters = (other for code in (capital, *own) for other in in_code_order(board.neighbours[code]))
        sailed = {unit.at for unit in units.values()}
        if sea := next((code for code in waters if board.is_sea(code) and code not in sailed), None):
            raise_unit("F", faction, "fleet", sea)
    counties = {}
    for code in board.counties:
        sector = board.sectors[code]
        usual_fort = rules.settings.capital_fort if code in board.capitals else 0
        counties[code] = County(
            holders.get(sector.province), usual_fort if sector.fort is None else sector.fort, sector.ruler
        )
    return Game(board, rules, State(title, 1, factions, dict.fromkeys(factions, Estate()), units, counties, {}))
