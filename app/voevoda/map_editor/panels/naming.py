"""The field in which sectors are named one after another, and the offer to name many at once."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from voevoda.base.language import _
from voevoda.map_editor.commands import set_sector_fields
from voevoda.map_editor.document import MapDocument
from voevoda.maps.generate import naming
from voevoda.ui.fields import TextField
from voevoda.ui.widgets import button, column, label, row

_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class NameField(TextField):
    """A sector's name. It tells of the keys that lead to another sector, and of a pasted list."""

    next_asked = Signal()
    previous_asked = Signal()
    escaped = Signal()
    list_pasted = Signal()
    focus_changed = Signal()

    def __init__(self, store: Callable[[str], bool]) -> None:
        super().__init__(self._store_and_note)
        self._store_name = store
        self._was_refused = False
        self.is_in_use = False  # it has the focus, or will have it again when the window is back in front

    def _store_and_note(self, text: str) -> None:
        self._was_refused = not self._store_name(text)

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Ctrl+Z is for the last name, and not for this field's own history.
        is_untouched = event.type() == QEvent.Type.ShortcutOverride and not self.isModified()
        if is_untouched and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS)):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS:
            self._was_refused = False
            self.editingFinished.emit()
            if not self._was_refused:
                is_backwards = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                (self.previous_asked if is_backwards else self.next_asked).emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.escaped.emit()
        elif event.matches(QKeySequence.StandardKey.Paste) and "\n" in QApplication.clipboard().text().strip():
            self.setModified(False)
            self.list_pasted.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.is_in_use = True
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.is_in_use = False
            self.focus_changed.emit()


class NamingBox(QWidget):
    """Says how many sectors have no name, and leads the name field through them."""

    sector_reached = Signal(str)
    paste_asked = Signal(object)  # work that returns the paste's plan

    def __init__(self, document: MapDocument, field: NameField) -> None:
        super().__init__()
        self._document = document
        self._field = field
        self._dice = Random(0)
        self._count = label(role="heading")
        self._keys = label(_("Enter goes on to the next of them, and Shift+Enter goes back."), "faint")
        self._begin_button = button(_("Type them"), self._begin, "small")
        self._suggest_one_button = button(_("Suggest a name"), self._suggest_one, "small")
        self._suggest_all_button = button(_("Make them up"), self._suggest_all, "small")
        paste_button = button(_("Paste a list"), self._paste, "small")
        buttons = [self._begin_button, self._suggest_one_button, self._suggest_all_button, paste_button]
        self.setLayout(column(self._count, self._keys, row(*buttons, None, spacing=4), spacing=4))
        field.next_asked.connect(self._go_on)
        field.previous_asked.connect(self._go_back)
        field.list_pasted.connect(self._paste)

    def refresh(self) -> None:
        """Show the document as it now is."""
        sectors = self._document.editable_map.sectors
        selection = self._document.selection
        is_single = len(selection) == 1
        counted = selection if len(selection) > 1 else sectors
        count = len([code for code in counted if not sectors[code].name])
        self._count.setText(_("Without a name: {count}", count=count))
        self._count.setVisible(count > 0)
        self._keys.setVisible(is_single and count > 0)
        self._begin_button.setVisible(not is_single and count > 0)
        self._suggest_one_button.setVisible(is_single)
        self._suggest_all_button.setVisible(not is_single and count > 0)
        self.setVisible(count > 0 or bool(selection))

    def go_to(self, code: str) -> None:
        """Select a sector, and make its name ready to be typed over."""
        self._document.select([code])
        self._field.setFocus()
        self._field.selectAll()
        self.sector_reached.emit(code)

    def _begin(self) -> None:
        map_ = self._document.editable_map
        wanted = set(self._document.selection or map_.sectors)
        self.go_to(next(code for code in naming.unnamed_sectors(map_) if code in wanted))

    def _go_on(self) -> None:
        document = self._document
        if len(document.selection) != 1:
            return
        code = document.selection[0]
        if unnamed := naming.unnamed_sectors(document.editable_map, after=code):
            self.go_to(unnamed[0])
        elif document.editable_map.sectors[code].name:
            document.notified.emit(_("Every sector has a name."), "good")
            self._field.escaped.emit()

    def _go_back(self) -> None:
        if len(self._document.selection) == 1:
            order = naming.naming_order(self._document.editable_map)
            self.go_to(order[order.index(self._document.selection[0]) - 1])

    def _suggest_one(self) -> None:
        code = self._document.selection[0]
        name = naming.suggested_name(self._document.editable_map, code, self._dice)
        set_sector_fields(self._document, _("Name"), [code], name=name)
        self.go_to(code)

    def _suggest_all(self) -> None:
        codes = self._document.selection or self._document.editable_map.sectors
        self._document.edit(_("Made-up names"), partial(naming.with_suggested_names, codes=codes, dice=self._dice))

    def _paste(self) -> None:
        document = self._document
        text = QApplication.clipboard().text()
        self.paste_asked.emit(partial(naming.plan_names, document.editable_map, text, document.selection))
