"""The map that is being edited, with its undo steps and its choice of sectors."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.unsaved import Unsaved
from voevoda.maps.edit import attributes
from voevoda.maps.edit.journal import Origin
from voevoda.maps.edit.sector_codes import following, renamed
from voevoda.maps.edit.sector_table import Cell, with_cells
from voevoda.maps.formats.map_file import write_map_file
from voevoda.maps.model.editable_map import Plan

MOST_UNDONE = 500

_MOST_TOLD = 3  # problems

# It gives the new map, and may also give the sectors to choose, or the codes that have changed.
Change = Callable[[Plan], Plan | tuple[Plan, list[str]] | tuple[Plan, dict[str, str]]]


class Step(NamedTuple):
    plan: Plan
    chosen: tuple[str, ...]
    text: str  # the edit that leads away from it, or back to it


class Document(QObject):
    changed = Signal()  # the map, the choice or the file
    told = Signal(str, str)  # a notice, and its tone

    def __init__(self, plan: Plan, origin: Origin | None = None, *, stored: bool = True, rules: MapRules) -> None:
        """A map is stored if it could be had again with no loss."""
        super().__init__()
        self.plan = plan
        self.origin = origin or Origin()
        self.rules = rules
        self.chosen: tuple[str, ...] = ()  # in the order of choosing
        self.province: str | None = None  # the one to paint with
        self.tracing = 0.3 if plan.sectors else 0.6
        self.past: list[Step] = []
        self.future: list[Step] = []
        self._stored = plan if stored else None
        self._unsaved = Unsaved.new()
        self._keep()

    @property
    def is_dirty(self) -> bool:
        return self.plan is not self._stored

    @property
    def in_campaign(self) -> bool:
        return bool(self.origin.edition)

    @property
    def title(self) -> str:
        return Path(self.origin.file).name or _("New map")

    def choose(self, codes: Iterable[str]) -> None:
        if (chosen := tuple(dict.fromkeys(codes))) != self.chosen:
            self.chosen = chosen
            self.changed.emit()

    def edit(self, text: str, change: Change) -> bool:
        """One undo step. Says whether it was taken: a refusal becomes the notice."""
        try:
            result = change(self.plan)
        except RefusalError as refusal:
            self.refuse(refusal.problems)
            return False
        plan, codes = result if isinstance(result, tuple) else (result, {})
        if plan is not self.plan:
            self.past = [*self.past[1 - MOST_UNDONE :], Step(self.plan, self.chosen, text)]
            self.future = []
            self.told.emit("", "")
            self._become(plan, (codes.get(code, code) for code in self.chosen) if isinstance(codes, Mapping) else codes)
        return True

    def refuse(self, problems: tuple[str, ...]) -> None:
        more = [_("And {count} more.", count=len(problems) - _MOST_TOLD)] * (len(problems) > _MOST_TOLD)
        self.told.emit("\n".join([*problems[:_MOST_TOLD], *more]), "error")
        self.changed.emit()  # a field shows again what is true

    def mark(self, text: str, codes: Iterable[str], **facts: object) -> bool:
        """A suggested code follows its sector to another province or kind."""

        def change(plan: Plan) -> tuple[Plan, dict[str, str]]:
            after = attributes.mark(plan, chosen := list(codes), **facts)
            followed = following(plan, after, chosen)
            return renamed(after, followed) if followed else after, followed

        return self.edit(text, change)

    def fill(self, text: str, cells: Iterable[Cell]) -> bool:
        return self.edit(text, lambda plan: with_cells(plan, cells))

    def undo(self) -> None:
        if self.past:
            self._travel(self.past, self.future, _("Undone: {what}", what=self.past[-1].text))

    def redo(self) -> None:
        if self.future:
            self._travel(self.future, self.past, _("Redone: {what}", what=self.future[-1].text))

    def _travel(self, ahead: list[Step], behind: list[Step], notice: str) -> None:
        step = ahead.pop()
        behind.append(Step(self.plan, self.chosen, step.text))
        self.told.emit(notice, "")
        self._become(step.plan, step.chosen)

    def _become(self, plan: Plan, chosen: Iterable[str]) -> None:
        self.plan, self.chosen = plan, tuple(code for code in chosen if code in plan.sectors)
        self.province = self.province if self.province in plan.provinces else None
        self._keep()
        self.changed.emit()

    def _keep(self) -> None:
        try:
            self._unsaved.keep(self.plan, self.origin) if self.is_dirty else self._unsaved.discard()
        except RefusalError as refusal:
            self.told.emit(_("This work would not survive a crash, so save it often. {cause}", cause=refusal), "error")

    def save(self, path: Path) -> None:
        """For a campaign's map this makes a copy, and what is edited is still the campaign's."""
        write_map_file(self.plan, path)
        if not self.in_campaign:
            self.origin, self._stored = Origin(str(path.resolve())), self.plan
            self._keep()
            self.changed.emit()

    def close(self, *, for_now: bool = False) -> None:
        """Closed for now, its work is found again as it is after a crash."""
        self._unsaved.release() if for_now else self._unsaved.discard()
