"""Carries out operation cards (O5, O6)."""

from collections import defaultdict
from functools import cached_property

from voevoda.game.codes import in_code_order
from voevoda.language import Name, by_key, by_look, words_of
from voevoda.war import steps
from voevoda.war.cards import Play
from voevoda.war.facts import SectorFinding, UnitFinding
from voevoda.war.faults import Fault
from voevoda.war.resolution import Order, Resolution
from voevoda.war.rules import Operation
from voevoda.war.schedule import Schedule


class Operations:
    """Cards that take effect at one moment: each is judged on the position before any of them."""

    def __init__(self, resolution: Resolution, schedule: Schedule) -> None:
        self._resolution = resolution
        self._schedule = schedule
        self._scouted: dict[str, set[str]] = defaultdict(set)  # by sector, who scouted it

    def play(self, orders: list[Order], *, hiding: bool | None = None) -> None:
        """Play the cards among these orders: those that hide, those that do not, or all."""
        for order in orders:
            if isinstance(order.action, Play):
                operation = self._resolution.game.operation_of(order.action.serial)
                if hiding is None or hiding == (operation.effect == "camouflage"):
                    self._play(order, order.action, operation)
        self._reveal_the_scouted()

    def _play(self, order: Order, play: Play, operation: Operation) -> None:
        resolution = self._resolution
        sector = play.sector or ("" if order.on_form else resolution.units[order.unit].at)
        if fault := self._schedule.fault_as_written(order, play) or self._fault_of_target(order, operation, sector):
            resolution.void(order, fault, spoils=False)
            return
        resolution.record(steps.Played("war.O1", order.box, play, resolution.game.state.cards[play.serial].operation))
        resolution.record(self._effect(order, play, operation, sector))

    def _fault_of_target(self, order: Order, operation: Operation, sector: str) -> Fault | None:
        if operation.target not in ("fort", "sector", "near-sector"):
            return None
        if order.on_form and operation.target == "near-sector":
            within_reach = sector in self._near[order.faction]
        else:
            within_reach = self._reaches(order, sector)
        return self._resolution.first_fault(
            order,
            (operation.target == "fort" and self._resolution.position.fort_faction(sector) is None, Fault.NO_FORT),
            (not within_reach, Fault.OUT_OF_REACH),
        )

    def _reaches(self, order: Order, sector: str) -> bool:
        if order.on_form:
            return True
        at = self._resolution.units[order.unit].at
        return sector == at or self._resolution.board.linked(at, sector)

    def _effect(self, order: Order, play: Play, operation: Operation, sector: str) -> steps.Step:
        match operation.effect:
            case "actions":
                self._schedule.grant(order.unit, operation.amount)
                return steps.ActionsGranted("war.O2", order.box, operation.amount)
            case "attack" | "defence":
                return steps.Boosted("war.B10", order.box, operation.effect, operation.amount)
            case "breach":
                return steps.Breached("war.O5", order.box, sector)
            case "camouflage":
                hiding = self._able_to_hide.pop((order.faction, sector), [])
                return steps.Camouflaged("war.H1", order.box, sector, tuple(in_code_order(hiding)))
            case "scout-sector":
                return self._scout_sector(order, sector)
            case "scout-unit":
                return self._scout_unit(order, play)
            case "sabotage":
                return self._sabotage(order, play, operation, sector)

    def _scout_sector(self, order: Order, sector: str) -> steps.Step:
        state = self._resolution.position.state
        self._scouted[sector].add(order.faction)
        enterprises = state.counties[sector].enterprises if sector in state.counties else ()
        finding = SectorFinding(state.turn, sector, tuple((one.name, one.kind) for one in enterprises))
        return steps.Scouted("war.I4", order.box, order.faction, finding)

    def _scout_unit(self, order: Order, play: Play) -> steps.Step:
        target = self._resolution.units.get(play.unit or "")
        if target is None or not target.in_the_open or not self._reaches(order, target.at):
            return steps.FoundNothing("war.O6", order.box)
        finding = UnitFinding(self._resolution.game.state.turn, target.code, target.kind, target.strength)
        return steps.Scouted("war.I4", order.box, order.faction, finding)

    def _sabotage(self, order: Order, play: Play, operation: Operation, sector: str) -> steps.Step:
        state = self._resolution.position.state
        if sector in state.counties and self._reaches(order, sector):
            for enterprise in state.counties[sector].enterprises:
                if is_called(enterprise.name, play.enterprise or ""):
                    until = state.turn + operation.amount
                    return steps.Sabotaged("war.O5", order.box, sector, enterprise.id, enterprise.name, until)
        return steps.FoundNothing("war.O6", order.box)

    def _reveal_the_scouted(self) -> None:
        """Last, so that no card of the same moment finds a unit that another has just revealed."""
        if not self._scouted:
            return
        resolution = self._resolution
        found = [
            unit.code
            for unit in resolution.units.values()
            if unit.hidden
            and any(
                faction != unit.faction and not resolution.stances.allied(faction, unit.faction)
                for faction in self._scouted.get(unit.at, ())
            )
        ]
        for code in in_code_order(found):
            resolution.reveal(code, "found")

    @cached_property
    def _near(self) -> dict[str, set[str]]:
        state = self._resolution.position.state
        own: dict[str, set[str]] = {faction: set() for faction in state.factions}
        for unit in state.units.values():
            own[unit.faction].add(unit.at)
        for code, county in state.counties.items():
            if county.holder:
                own[county.holder].add(code)
        return {faction: self._resolution.board.around(sectors) for faction, sectors in own.items()}

    @cached_property
    def _able_to_hide(self) -> dict[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for unit in self._resolution.units.values():
            if unit.in_the_open and unit.code not in self._resolution.position.stopped:
                found[unit.faction, unit.at].append(unit.code)
        return found


def is_called(name: Name, written: str) -> bool:
    """The whole name must be written, in either language, but punctuation and layout do not matter."""
    return any(
        fold("".join(words_of(spelling)) or spelling) == fold("".join(words_of(written)) or written)
        for spelling in name.spellings
        for fold in (by_look, by_key)
    )
