"""Moves the units and the items that the cards of one moment send elsewhere (X6, X7)."""

from collections.abc import Iterable
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.war.rules.abilities.casting import Casting, claim_subject
from voevoda.war.rules.abilities.spells import spells_in_sector
from voevoda.war.rules.abilities.targeting import TargetFinder, Targets
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect
from voevoda.war.rules.model.state import Unit
from voevoda.war.rules.turn.meetings import let_scouts_look
from voevoda.war.rules.turn.resolution import Resolution


class _ItemPlace(NamedTuple):
    bearer: str | None  # None if the item lies on the ground
    sector: str


class Transport:
    """Collects where the cards of one moment send units and items, and then moves them all at once.

    Whatever two cards send to different places stays where it is.
    """

    def __init__(self, resolution: Resolution, finder: TargetFinder) -> None:
        self._resolution = resolution
        self._finder = finder
        self._state = resolution.position.state
        self._earlier_spells = self._state.spells  # those laid before this moment
        # By what is sent, and then by where to, the serials of the cards that send it there.
        self._unit_moves: dict[str, dict[str, list[str]]] = {}
        self._item_moves: dict[str, dict[_ItemPlace, list[str]]] = {}

    def send_units(self, casting: Casting, effect: Effect, targets: Targets) -> bool:
        """Plan the moves of a "move" effect. Return whether it reaches its destination."""
        destination = casting.destination or ""
        if self._finder.is_cut_off(casting, effect, destination):
            return False
        for unit in self._finder.units_among(targets, effect, casting.faction):
            is_fresh = claim_subject(self._resolution, casting, effect, "unit", unit.code)
            if is_fresh and self._can_move(unit, destination):
                destinations = self._unit_moves.setdefault(unit.code, {})
                destinations.setdefault(destination, []).append(casting.play.serial)
        return True

    def _can_move(self, unit: Unit, destination: str) -> bool:
        board = self._resolution.board
        if unit.aboard or unit.at == destination:
            return False
        if not self._resolution.game.kind_of(unit).can_stand(at_sea=board.is_sea(destination)):
            return False
        if board.grid and destination in board.grid.walls:
            return False
        spells = spells_in_sector(self._resolution, destination, unit.faction)
        return not any(spell.effect.verb == "enter" and spell in self._earlier_spells for spell in spells)

    def send_items(self, casting: Casting, effect: Effect, targets: Targets) -> bool:
        """Plan the moves of a "carry" effect. Return False only if it names an item and cannot take it."""
        names_item = effect.target == "item"
        destination = self._item_destination(casting, effect)
        if destination is None:
            return not names_item
        has_taken = False
        for code, item in self._state.items.items():
            bearer = self._finder.units.get(item.bearer or "")
            if bearer and not self._can_take_from(bearer, casting, effect):
                continue
            sector = bearer.at if bearer else item.at
            is_named = names_item and code == casting.play.item and self._finder.reaches(casting, effect, sector)
            is_target = is_named or sector in targets.sectors
            if is_target and claim_subject(self._resolution, casting, effect, "item", code):
                destinations = self._item_moves.setdefault(code, {})
                destinations.setdefault(destination, []).append(casting.play.serial)
                has_taken = True
        return has_taken or not names_item

    def _can_take_from(self, bearer: Unit, casting: Casting, effect: Effect) -> bool:
        return _is_seen_by(casting.faction, bearer) and self._finder.touches(effect, casting.faction, bearer.faction)

    def _item_destination(self, casting: Casting, effect: Effect) -> _ItemPlace | None:
        """Return where items go: to the unit or sector named, or else to the centre. None is a place out of reach."""
        finder = self._finder
        play = casting.play
        slots = casting.ability.target_slots(casting.price)
        if play.units and slots.to_unit:
            unit = finder.units.get(play.units[0])
            if unit and _is_seen_by(casting.faction, unit) and finder.reaches(casting, effect, unit.at):
                return _ItemPlace(unit.code, unit.at)
            return None
        if casting.sectors and slots.to_sector:
            sector = casting.sectors[0]
            if finder.is_cut_off(casting, effect, sector):
                return None
            return _ItemPlace(None, sector)
        bearer = casting.box.head if casting.box.head in finder.units else None
        return _ItemPlace(bearer, casting.centre or play.sectors[0])

    def carry_out(self) -> None:
        """Make the planned moves: first the units', and then the items' (X1)."""
        if self._unit_moves:
            for code in in_code_order(self._unit_moves):
                self._move_unit(code, self._unit_moves[code])
            self._let_moved_scouts_look()
        for code in in_code_order(self._item_moves):
            self._move_item(code, self._item_moves[code])

    def _move_unit(self, code: str, destinations: dict[str, list[str]]) -> None:
        resolution = self._resolution
        serials = _all_serials(destinations.values())
        if len(destinations) > 1:
            resolution.record(steps.Torn("abilities.X6", unit=code, item=None, serials=serials))
            return
        (destination,) = destinations
        resolution.reveal(code, "moved")
        if not resolution.is_fighting:
            resolution.moved_after_battles.add(code)
        origin = resolution.units[code].at
        resolution.record(steps.Displaced("abilities.X6", code, origin, destination, serials))

    def _let_moved_scouts_look(self) -> None:
        """Reveal the hidden units in whose sectors enemy scouts have just been put (H2)."""
        units = self._resolution.units
        moved = [code for code in self._unit_moves if units[code].at != self._finder.units[code].at]
        let_scouts_look(self._resolution, entered=moved)

    def _move_item(self, code: str, destinations: dict[_ItemPlace, list[str]]) -> None:
        resolution = self._resolution
        serials = _all_serials(destinations.values())
        if len(destinations) > 1:
            resolution.record(steps.Torn("abilities.X7", unit=None, item=code, serials=serials))
            return
        (place,) = destinations
        item = self._state.items[code]
        is_there_already = place.bearer == item.bearer and (place.bearer is not None or place.sector == item.at)
        if is_there_already:
            return
        # The new bearer may itself have just been moved.
        sector = resolution.units[place.bearer].at if place.bearer else place.sector
        resolution.record(steps.ItemMoved("abilities.X7", code, item.name, item.bearer, place.bearer, sector, serials))


def _is_seen_by(faction: str, unit: Unit) -> bool:
    return unit.in_the_open or unit.faction == faction


def _all_serials(groups: Iterable[list[str]]) -> tuple[str, ...]:
    return tuple(in_code_order({serial for serials in groups for serial in serials}))
