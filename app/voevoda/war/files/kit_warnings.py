"""Compares a first position with the kits that it was made from, and says what a master should know of it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from voevoda.base.language import _
from voevoda.war.files.starting_kit import Kit, KitItem, Seat, kit_items
from voevoda.war.rules.model.goods import shortfall
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.economy import enterprises_of, purses_of, room_in
from voevoda.war.text.names import comma_list


def kit_warnings(game: Game, seats: Sequence[Seat], kit: Kit) -> list[str]:
    """Return what could not be placed, and what cannot be kept. Each warning begins with the factions that it is of."""
    factions_by_warning: dict[str, list[str]] = {}
    for seat in seats:
        faction = seat.faction.id
        warnings = (*_unplaced(game, faction, seat.whole_kit(kit)), *_crowded(game, faction), *_unfed(game, faction))
        for warning in warnings:
            factions_by_warning.setdefault(warning, []).append(str(seat.faction.name))
    return [
        f"{_('Every faction') if 1 < len(names) == len(seats) else comma_list(names)}: {warning}"
        for warning, names in factions_by_warning.items()
    ]


def _unplaced(game: Game, faction: str, kit: Kit) -> Iterator[str]:
    state = game.state
    placed = Counter(KitItem("units", unit.kind) for unit in state.units.values() if unit.faction == faction)
    placed.update(KitItem("enterprises", held.enterprise.kind) for held in enterprises_of(state, faction))
    missing = comma_list(
        str(name)
        for item, name in kit_items(game.rules).items()
        if item.group != "resources" and placed[item] < kit.get(item, 0)
    )
    if not missing:
        return
    counties = [code for code, county in state.counties.items() if county.holder == faction]
    if not counties:
        yield _("no land, so no units or enterprises are placed.")
    elif any(game.board.is_sea(sector) for code in counties for sector in game.board.neighbours[code]):
        yield _("other factions' fleets fill every nearby sea. Not placed: {things}.", things=missing)
    else:
        yield _("no coast. Not placed: {things}.", things=missing)


def _crowded(game: Game, faction: str) -> Iterator[str]:
    for kind in game.rules.raising_enterprises:
        room = room_in(game.state, game.rules, faction, kind)
        if room.used > room.places:
            yield _(
                "too few places for units ({building}): {used} needed, and room for {places}.",
                building=game.rules.enterprises[kind],
                used=room.used,
                places=room.places,
            )


def _unfed(game: Game, faction: str) -> Iterator[str]:
    purse = purses_of(game, faction)[""]
    # An income below 0 is what the faction's enterprises take and do not make (E7).
    spending = {key: purse.upkeep.get(key, 0) - purse.income.get(key, 0) for key in game.rules.resources}
    if deficit := shortfall({}, spending):
        yield _("the income falls short in every turn by {goods}.", goods=game.rules.describe_goods(deficit))
