"""The map that is being edited, with its undo steps and its selected sectors."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.game_overlay import GameOverlay
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.edit.journal import MapOrigin
from voevoda.maps.model.editable_map import EditableMap

_MOST_UNDO_STEPS = 500
_PICTURE_OPACITY_WITH_SECTORS = 0.3
_PICTURE_OPACITY_ALONE = 0.6

# An edit makes a new map from the old one. With the map it may return a list of the sectors to select, or a
# dictionary of the codes that it has changed, from old to new, so that the selection can follow them.
Edit = Callable[[EditableMap], EditableMap | tuple[EditableMap, list[str]] | tuple[EditableMap, dict[str, str]]]


class UndoStep(NamedTuple):
    """A state of the document to which Undo or Redo can return."""

    editable_map: EditableMap
    selection: tuple[str, ...]
    title: str  # of the edit that leads away from this state, or back to it


class MapDocument(QObject):
    """Holds what the editor's views, panels and tools share. It outlives them when the window is built afresh.

    A map never changes, so an edit replaces it, and an undo step only has to keep the earlier one.
    """

    changed = Signal()  # the map, the selection or the file has changed
    notified = Signal(str, str)  # a notice for the master, and its tone

    def __init__(
        self, editable_map: EditableMap, origin: MapOrigin | None = None, *, stored: bool = True, rules: MapRules
    ) -> None:
        """Open a map. `stored` says that it could be had again with no loss, so that closing it need not ask."""
        super().__init__()
        self.editable_map = editable_map
        self.origin = origin or MapOrigin()
        self.rules = rules
        self.game: GameOverlay | None = None  # what stands on a campaign's map
        self.shows_game = True
        self.selection: tuple[str, ...] = ()  # sectors' codes, in the order in which they were selected
        self.active_province: str | None = None  # the one that painted and new counties join
        self.picture_opacity = _PICTURE_OPACITY_WITH_SECTORS if editable_map.sectors else _PICTURE_OPACITY_ALONE
        self.past: list[UndoStep] = []
        self.future: list[UndoStep] = []
        self._stored_map = editable_map if stored else None
        self._unsaved = UnsavedMap.new()
        self._update_unsaved_work()

    @property
    def is_dirty(self) -> bool:
        """Whether closing the document would lose work."""
        return self.editable_map is not self._stored_map

    @property
    def in_campaign(self) -> bool:
        """Whether this is the map of a running campaign, rather than a file of its own."""
        return bool(self.origin.edition)

    @property
    def title(self) -> str:
        return Path(self.origin.file).name or _("New map")

    def select(self, codes: Iterable[str]) -> None:
        """Select these sectors and no others."""
        selection = tuple(dict.fromkeys(codes))
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()

    def activate_province(self, key: str | None) -> None:
        """Make this the province to paint with."""
        self.active_province = key
        self.changed.emit()

    def edit(self, title: str, edit: Edit, notice: str = "") -> bool:
        """Make an edit as one undo step, and show its notice. If it is refused, say why and return False."""
        try:
            result = edit(self.editable_map)
        except RefusalError as refusal:
            self.refuse(refusal.problems)
            return False
        edited_map, codes = result if isinstance(result, tuple) else (result, {})
        if edited_map is self.editable_map:
            return True
        self.past.append(UndoStep(self.editable_map, self.selection, title))
        del self.past[:-_MOST_UNDO_STEPS]
        self.future = []
        self.notified.emit(
            notice, "good" if notice else ""
        )  # now, so that a failure to keep the work has the last word
        selection = [codes.get(code, code) for code in self.selection] if isinstance(codes, dict) else codes
        self._replace_map(edited_map, selection)
        return True

    def refuse(self, problems: Sequence[str]) -> None:
        """Tell the master why something could not be done."""
        self.notified.emit("\n".join(problems), "error")
        self.changed.emit()  # so that a field whose text was refused shows the map's own text again

    def undo(self) -> None:
        if self.past:
            step = self.past.pop()
            self.future.append(UndoStep(self.editable_map, self.selection, step.title))
            self._return_to(step, _("Undone: {what}", what=step.title))

    def redo(self) -> None:
        if self.future:
            step = self.future.pop()
            self.past.append(UndoStep(self.editable_map, self.selection, step.title))
            self._return_to(step, _("Redone: {what}", what=step.title))

    def _return_to(self, step: UndoStep, notice: str) -> None:
        self.notified.emit(notice, "")
        self._replace_map(step.editable_map, step.selection)

    def _replace_map(self, editable_map: EditableMap, selection: Iterable[str]) -> None:
        self.editable_map = editable_map
        self.selection = tuple(code for code in selection if code in editable_map.sectors)
        if self.active_province not in editable_map.provinces:
            self.active_province = None
        self._update_unsaved_work()
        self.changed.emit()

    def _update_unsaved_work(self) -> None:
        """Keep on disk whatever a crash would lose."""
        try:
            if self.is_dirty:
                self._unsaved.keep(self.editable_map, self.origin)
            else:
                self._unsaved.discard()
        except RefusalError as refusal:
            notice = _("This work would not survive a crash, so save it often. {cause}", cause=refusal)
            self.notified.emit(notice, "error")

    def note_saved(self, path: Path) -> None:
        """Take note that the map is in this file. For a campaign's map that is a copy, so nothing changes here."""
        if not self.in_campaign:
            self.origin = MapOrigin(str(path.resolve()))
            self._stored_map = self.editable_map
            self._update_unsaved_work()
            self.changed.emit()

    def close(self, *, for_now: bool = False) -> None:
        """Discard the unsaved work or, with `for_now`, leave it to be found again as it is after a crash."""
        if for_now:
            self._unsaved.unlock()
        else:
            self._unsaved.discard()
