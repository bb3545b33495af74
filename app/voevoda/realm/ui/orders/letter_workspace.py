"""What the Orders workspace is to both a master and a player: a letter, its faults, and the forms that write it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLayout, QWidget

from voevoda.base.language import _
from voevoda.realm.client.letter import NewLine, with_line
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.orders.letter import LONGEST_LETTER
from voevoda.realm.rules.orders.lines import FIRST_BODY_LINE, verb_of
from voevoda.realm.rules.turn.order_preview import OrderPreview, preview_orders
from voevoda.realm.text.faults import advice_on, command_usage
from voevoda.realm.text.names import Names
from voevoda.realm.ui.orders.editor import LetterEditor
from voevoda.realm.ui.orders.guide import OrderGuide
from voevoda.realm.ui.orders.map_clicks import new_move_line, path_addition, takes_path
from voevoda.realm.ui.planet_view import CELL_SIZE_TO_READ, Way
from voevoda.realm.ui.workspace import RealmStage, ViewSession, ViewWorkspace
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, row

_TYPING_PAUSE_MS = 200
_CHECK_WAIT_SECONDS = 0.03  # a check that ends within this time is shown at once, so that nothing flickers
_MOST_FAULTS_SHOWN = 100
_NO_LETTER = OrderPreview([], {}, [])
_WIDTH_WITH_FORMS = 770
_GUIDE_SHARE = 11  # of that width, against the letter's
_LETTER_SHARE = 8


class LetterWorkspace(ViewWorkspace):
    """Shows one state's letter, with its faults below it, its routes on the map, and the guide's forms beside it."""

    def __init__(self, session: ViewSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._checked = _NO_LETTER
        self._check_task = Task(self)
        self._check_task.done.connect(self._show_check)
        self._is_cursor_placed = False  # the writer has put the editor's cursor where it is
        self._typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_pause.timeout.connect(self.check_letter)

        self.editor = LetterEditor(theme)
        self.editor.textChanged.connect(self._text_edited)
        self.editor.cursorPositionChanged.connect(self._cursor_moved)
        self.hint = label(role="faint")
        self.hint.setFixedHeight(scaled(34))
        self.page = TextPage(theme)
        self.page.setFixedHeight(scaled(118))
        self.guide = OrderGuide(theme)
        self.guide.commands_given.connect(self._put_lines)
        self.guide.map_changed.connect(self._show_current_line)
        self.guide.cell_wanted.connect(partial(self.map.bring_into_sight, least_cell_size=CELL_SIZE_TO_READ))

    def _lay_out(self, above: Sequence[QWidget | QLayout], below: QLayout) -> None:
        """Put the letter between a subclass's own parts, with the guide at their left."""
        letter = column(*above, self.editor, self.hint, self.page, below)
        whole = row(self.guide, letter, margin=10, spacing=10)
        whole.setStretch(0, _GUIDE_SHARE)
        whole.setStretch(1, _LETTER_SHARE)
        self.setLayout(whole)

    def wanted_width(self) -> int:
        return 0 if self.guide.isHidden() else _WIDTH_WITH_FORMS

    # The letter in the editor

    def _edited_body(self) -> str:
        """Return the orders that the editor's text stands for."""
        return self.editor.toPlainText()

    def before_refresh(self) -> None:
        super().before_refresh()
        self._check_task.abandon()  # or its routes could be put on another workspace's map
        self.guide.abandon_work()

    def hideEvent(self, _event: object) -> None:
        self._typing_pause.stop()
        self.editor.popup.hide()

    def _show_letter(self, names: Names, text: str, *, may_write: bool) -> None:
        """Show and check the letter of the state whose view these names belong to."""
        self.editor.setEnabled(may_write)
        self.guide.setEnabled(may_write)
        self.editor.names = names
        if text != self.editor.toPlainText():
            self._is_cursor_placed = False
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(text)
        self.check_letter()
        if self.is_checking:
            self._show_check(_NO_LETTER)  # what is on show may be of another letter

    def _text_edited(self) -> None:
        self._typing_pause.start()

    def _cursor_moved(self) -> None:
        self._is_cursor_placed = True
        self._show_current_line()

    def _show_current_line(self) -> None:
        """Show how the command under the cursor is written, and pick out its route on the map."""
        verb = verb_of(self.editor.line_text)
        usual_hint = _("Tab takes the offered word, and {key} offers.", key=key_name("Ctrl+Space"))
        self.hint.setText(command_usage(verb) if verb else usual_hint)
        current = self.editor.line_number
        if self.guide.isHidden():
            ways = [Way(cells, is_chosen=line == current) for line, cells in self._checked.ways.items()]
            self.map.show_view(self.editor.names, ways=ways)
        else:
            self.map.show_view(self.editor.names, self.guide.marks(), self.guide.ways())

    # Faults and warnings

    @property
    def is_checking(self) -> bool:
        """Whether the letter's check has yet to be shown."""
        return self._check_task.is_busy

    def check_letter(self) -> None:
        """Rehearse what is in the editor on the state's own view, in another thread so that typing can go on."""
        self._typing_pause.stop()
        names = self.editor.names
        if not (names and self.session.chosen_state):
            self._show_check(_NO_LETTER)
            return
        body = self._edited_body()[:LONGEST_LETTER]
        self._check_task.start(partial(preview_orders, names.view, body))
        self._check_task.wait(_CHECK_WAIT_SECONDS)
        if not self.guide.isHidden():
            self.guide.follow_letter(names.view, body)

    def _show_check(self, checked: OrderPreview) -> None:
        self._checked = checked
        self.editor.mark_faulty({step.line for step in self._checked.faults})
        with self.page as page:
            self._write_warnings(page)
            self._write_faults(page)
        self._show_current_line()

    def _write_warnings(self, page: TextPage) -> None:
        """Write whatever is to stand above the faults."""

    def _write_faults(self, page: TextPage) -> None:
        faults = self._checked.faults
        if names := self.editor.names:
            for step in faults[:_MOST_FAULTS_SHOWN]:
                link = Link(_("Line {line}", line=step.line), partial(self.editor.go_to, step.line))
                page.line(link, ": ", Styled(advice_on(step, names), "error"))
        if self.editor.toPlainText().strip() and not faults and not self.is_checking:
            page.line(Styled(_("No fault is found in the orders."), "good"))

    # Writing orders

    def cell_clicked(self, cell: Cell) -> None:
        """Pass a click to the guide. With no guide, add the cell to a line's path, or begin a line for a force."""
        names = self.editor.names
        if not self.editor.isEnabled() or names is None:
            return
        if not self.guide.isHidden():
            self.guide.cell_clicked(cell)
            return
        line = self.editor.line_text if self._is_cursor_placed else ""
        if takes_path(line):
            self.editor.add_to_line(path_addition(line, cell))
        elif move := new_move_line(names, self.session.chosen_state, cell, self.editor.toPlainText()):
            self.editor.add_line(move)
            self.session.notified.emit(_("Now click the cells of its way. Enter ends the line."), "")
        self.check_letter()

    def _put_lines(self, lines: list[NewLine]) -> None:
        text = self.editor.toPlainText()
        for line in lines:
            text, index = with_line(text, line)
        self._rewrite(text)
        self.editor.put_cursor_on(index + FIRST_BODY_LINE)
        self.check_letter()

    def _replace_text(self, text: str) -> None:
        self._rewrite(text)
        self.editor.setFocus()

    def _rewrite(self, text: str) -> None:
        """Replace all the text in one step, which Ctrl+Z takes back."""
        cursor = self.editor.textCursor()
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.endEditBlock()
