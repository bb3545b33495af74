"""The form that cuts the selected sectors into many, and shows the cut before it is made."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.document import MapDocument
from voevoda.maps.generate.cutting import MOST_PARTS, cut_up
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.fields import form_layout, number_box
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import Callback, button, column, label, row, show_message

_PARTS_OF_A_SECTOR = 6  # at first
_PAUSE_MS = 200  # after a digit, in case another follows


class CutForm(QWidget):
    """Works the cut out in another thread whenever a choice changes. Enter makes it, and Esc drops it."""

    sketched = Signal(list)  # the borders between the parts

    def __init__(self, document: MapDocument, *, close: Callback) -> None:
        super().__init__()
        self.codes = document.selection
        self.cancel = close
        self._document = document
        self._seed = 1
        self._choices: tuple[object, ...] = ()  # those that were last worked out
        self._cut: tuple[EditableMap, list[str]] | None = None
        self._is_accepted = False  # Enter came before the cut was worked out
        self.task = Task(self)
        self.task.done.connect(self._show_cut)
        self.task.refused.connect(self._show_refusal)

        counties = [document.editable_map.sectors[code] for code in self.codes]
        counties = [sector for sector in counties if not sector.sea]
        is_single = len(self.codes) == 1
        self.count = number_box(len(self.codes) + 1, MOST_PARTS, _PARTS_OF_A_SECTOR * len(self.codes))
        self.count.valueChanged.connect(lambda: self._work_out(_PAUSE_MS))
        self._as_provinces = QCheckBox(_("It becomes a province") if is_single else _("Each becomes a province"))
        self._as_provinces.setChecked(not any(county.province for county in counties))
        self._as_provinces.clicked.connect(lambda: self._work_out())
        self._message = label()
        self._cut_button = button(_("Cut (Enter)"), self._accept, "main")
        self.setLayout(
            column(
                label(_("Cut into parts"), "heading"),
                label(_("The parts have like areas. A small island joins the nearest of them."), "faint"),
                form_layout((_("Parts") if is_single else _("Parts in all"), row(self.count, None))),
                self._as_provinces,
                row(button(_("Try another way"), self._try_again), None),
                row(self._cut_button, button(_("Cancel"), close)),
                self._message,
                None,
                spacing=10,
            )
        )
        self._as_provinces.setVisible(bool(counties))
        self._work_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._accept()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def _try_again(self) -> None:
        self._seed += 1
        self._work_out()
        self.count.setFocus()  # so that Enter cuts, and does not press this button again

    def _work_out(self, after_ms: int = 0) -> None:
        choices = (self.count.value(), self._seed, self._as_provinces.isChecked())
        if choices == self._choices:  # the box of the number tells of a change at every Enter
            return
        self._choices = choices
        self._cut = None
        self._is_accepted = False
        self._cut_button.setEnabled(True)
        show_message(self._message, _("Drawing the borders…"), "faint")
        cut = partial(cut_up, self._document.editable_map, self.codes, self.count.value(), self._seed)
        self.task.start(partial(cut, as_provinces=self._as_provinces.isChecked()), after_ms)

    def _show_cut(self, cut: tuple[EditableMap, list[str]]) -> None:
        self._cut = cut
        if self._is_accepted:
            self._accept()
            return
        new_map, parts = cut
        show_message(self._message, "")
        codes = set(parts)
        self.sketched.emit([line for link, line in new_map.mesh.borders.items() if codes.issuperset(link)])

    def _show_refusal(self, refusal: RefusalError) -> None:
        self._cut_button.setEnabled(False)
        show_message(self._message, "\n".join(refusal.problems), "error")
        self.sketched.emit([])

    def _accept(self) -> None:
        self._is_accepted = True
        if cut := self._cut:
            self.cancel()
            self._document.edit(_("Cut into parts"), lambda _map: cut)
