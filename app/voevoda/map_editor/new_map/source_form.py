"""What the forms that make a map have in common."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.analysis.counts import describe_counts
from voevoda.maps.formats.importer import ImportResult
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, row, widget_of

TYPING_PAUSE_MS = 300  # how long a form waits for a number's next digit

_MAKING_SHARE = 0.85  # of the progress bar; the rest is for the outlines

MakeMap = Callable[[], EditableMap | ImportResult]


class _Preview(NamedTuple):
    result: EditableMap | ImportResult
    outlines: MeshOutlines


def _make_preview(make_map: MakeMap) -> _Preview:
    """Make the map, and its outlines too, or the first painting of a large map would stop the window."""
    with progress.stage(0, _MAKING_SHARE):
        result = make_map()
    editable_map = result if isinstance(result, EditableMap) else result.editable_map
    outlines = MeshOutlines(editable_map)
    for done, code in enumerate(editable_map.sectors):
        outlines.area(code)
        outlines.edges(code)
        outlines.anchor(code)
        progress.report(_MAKING_SHARE + (1 - _MAKING_SHARE) * done / len(editable_map.sectors))
    return _Preview(result, outlines)


class SourceForm(QWidget):
    """Makes a map in another thread whenever its fields change, and says what came of it.

    A subclass lays out its own fields, and puts `progress_row` and `page` below them.
    """

    changed = Signal()  # the preview must be shown afresh
    shows_links = False  # the preview shows every link
    is_repeatable = False  # the same map could be had again in a moment

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.editable_map: EditableMap | None = None  # the map that was made last
        self.outlines = MeshOutlines(EditableMap())
        self.page = TextPage(theme)
        self._progress_bar = QProgressBar(maximum=100)
        self.progress_row = widget_of(row(self._progress_bar, button(_("Cancel"), self._cancel)))
        self.progress_row.hide()
        self.task = Task(self)
        self.task.progressed.connect(lambda share: self._progress_bar.setValue(round(100 * share)))
        self.task.refused.connect(lambda refusal: self.refuse(refusal.problems))
        self.task.stopped.connect(lambda: self.refuse(()))
        self.task.done.connect(self._preview_made)

    def opened(self) -> None:
        """Do whatever is needed when the master turns to this form."""

    def start_making(self, make_map: MakeMap, after_ms: int = 0) -> None:
        """Begin to make a map, in place of any that is under way."""
        self.task.start(partial(_make_preview, make_map), after_ms)
        self._progress_bar.setValue(0)
        self.progress_row.show()
        self.changed.emit()

    def _preview_made(self, preview: _Preview) -> None:
        self.outlines = preview.outlines
        self.map_made(preview.result)

    def map_made(self, result: EditableMap | ImportResult) -> None:
        """Show what the work has returned."""
        self.show_result(self.outlines.editable_map)

    def _cancel(self) -> None:
        self.task.abandon()
        self.show_result(None, _("Cancelled."))

    def refuse(self, problems: tuple[str, ...]) -> None:
        """Tell the master why there is no map."""
        self.show_result(None, *(Styled(problem, "error") for problem in problems))

    def show_result(self, editable_map: EditableMap | None, *remarks: str | Styled) -> None:
        """Offer this map, or none, with some remarks on it."""
        self.editable_map = editable_map
        self.progress_row.hide()
        with self.page as page:
            if editable_map:
                page.heading(describe_counts(editable_map))
            for remark in remarks:
                page.line(remark, gap=6)
        self.changed.emit()
