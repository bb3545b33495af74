"""Shows who has written, and lets the master read, mend or write a state's orders."""

from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QApplication, QLayout

from voevoda.base.language import _
from voevoda.realm.campaign.entries import Edit, LetterReceived, LetterWithdrawn
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter
from voevoda.realm.rules.orders.lines import verb_of
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.order_preview import OrderPreview, preview_orders
from voevoda.realm.text.faults import advice_on, command_usage
from voevoda.realm.text.steward_orders import translate_steward_orders
from voevoda.realm.ui.orders.editor import LetterEditor
from voevoda.realm.ui.orders.mail_intake import MailIntake
from voevoda.realm.ui.orders.map_clicks import new_move_line, path_addition, takes_path
from voevoda.realm.ui.orders.reply import save_reply
from voevoda.realm.ui.orders.tally import TallyList
from voevoda.realm.ui.orders.typed_orders import LetterKey, TypedLetter, TypedOrders
from voevoda.realm.ui.planet_view import Way
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task, Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, call_soon, column, label, row, shortcut

_TYPING_PAUSE_MS = 200
_CHECK_WAIT_SECONDS = 0.03  # a check that ends within this time is shown at once, so that nothing flickers
_MOST_FAULTS_SHOWN = 100
_NO_LETTER = OrderPreview([], {}, [])


class _Unfinished(NamedTuple):
    typed: dict[LetterKey, TypedLetter]
    mail_warnings: list[str]
    cursors: dict[LetterKey, int]  # where the master was typing, if anywhere


class OrdersWorkspace(RealmWorkspace):
    """Shows the chosen state's letter, with its faults below it and its routes on that state's map."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._shown = LetterKey(0, "")
        self._typed = TypedOrders(session)
        self._checked = _NO_LETTER
        self._check_task = Task(self)
        self._check_task.done.connect(self._show_check)
        self._is_cursor_placed = False  # the master has put the editor's cursor where it is
        self._cursors_to_resume: dict[LetterKey, int] = {}
        self._typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_pause.timeout.connect(self.check_letter)

        self.mail = MailIntake(session, self._typed)
        self.mail.found_no_orders.connect(self.refresh)
        self.tally = TallyList(session, theme)
        self.tally.currentRowChanged.connect(self._choose_state)
        self.editor = self._build_editor()
        self.hint = label(role="faint")
        self.hint.setFixedHeight(scaled(34))
        self.page = TextPage(theme)
        self.page.setFixedHeight(scaled(118))
        letter_buttons = self._build_letter_buttons()
        self.setLayout(column(self.mail, self.tally, self.editor, self.hint, self.page, letter_buttons, margin=10))
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            shortcut(self, key, self._store)

    def _build_editor(self) -> LetterEditor:
        editor = LetterEditor(self.theme)
        editor.setPlaceholderText(
            _("Drop letters on the window, or type orders here. Click a force and then cells to write its route.")
        )
        editor.textChanged.connect(self._text_edited)
        editor.cursorPositionChanged.connect(self._cursor_moved)
        return editor

    def _build_letter_buttons(self) -> QLayout:
        self.store_button = button(_("Store"), self._store, "main")
        self.store_button.setToolTip(key_name("Ctrl+Enter"))
        self.withdraw_button = button("", self._withdraw)
        self.steward_button = button(_("The steward's"), self._ask_steward)
        self.reply_button = button(_("A reply…"), self._save_reply)
        return row(self.store_button, self.withdraw_button, self.steward_button, self.reply_button, spacing=4)

    # The letter in the editor

    @property
    def _is_typed(self) -> bool:
        return self._shown in self._typed.letters

    def _edited_body(self) -> str:
        """Return what is in the editor, with the passwords put back."""
        return self._typed.with_passwords(self._shown, self.editor.toPlainText())

    def unstored_states(self) -> list[str]:
        """Return the names of the states whose orders for this turn are typed, but not stored."""
        world = self.session.game.world
        codes = [code for code in self._typed.states_in_turn(world.turn) if code in world.states]
        return [self.session.reader_name(code) for code in codes]

    def slow_work(self) -> Work | None:
        self.session.settle_chosen_state()
        return self.session.work_for_names(self.session.chosen_state)

    def before_refresh(self) -> None:
        super().before_refresh()
        self._check_task.abandon()  # or its routes could be put on another workspace's map

    def refresh(self) -> None:
        session = self.session
        has_states = bool(session.state_names())
        state = session.chosen_state
        self._shown = LetterKey(session.game.world.turn, state)
        may_write = has_states and not session.game.world.states[state].is_out
        self.editor.setEnabled(may_write)
        self.steward_button.setEnabled(may_write)
        self._show_text(self._typed.text_to_edit(self._shown) if has_states else "")
        self.editor.names = session.names(state)
        self._show_tally_and_buttons()
        self.check_letter()
        if self.is_checking:
            self._show_check(_NO_LETTER)  # what is on show may be of another letter

    def _show_text(self, text: str) -> None:
        if text != self.editor.toPlainText():
            self._is_cursor_placed = False
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(text)

    def _show_tally_and_buttons(self) -> None:
        self.tally.refresh(unstored=self._typed.states_in_turn(self._shown.turn))
        is_typed = self._is_typed
        is_stored = self.session.chosen_state in self.session.draft.letters
        self.store_button.setEnabled(is_typed)
        self.withdraw_button.setText(_("Drop it") if is_typed else _("Withdraw"))
        self.withdraw_button.setEnabled(is_typed or is_stored)
        self.reply_button.setEnabled(is_stored and not is_typed)

    def opened(self) -> None:
        position = self._cursors_to_resume.get(self._shown)
        self._cursors_to_resume = {}
        if position is None:
            self.tally.setFocus()
            return
        cursor = self.editor.textCursor()
        cursor.setPosition(min(position, self.editor.document().characterCount() - 1))
        self.editor.setTextCursor(cursor)
        self.editor.setFocus()

    def hideEvent(self, _event: object) -> None:
        self._typing_pause.stop()
        self.editor.popup.hide()

    def _choose_state(self, index: int) -> None:
        self.session.chosen_state = list(self.session.state_names())[index]
        call_soon(self, self._ask_for_refresh)  # it fills the list again, which must not happen under the click

    def _text_edited(self) -> None:
        was_typed = self._is_typed
        self._typed.note_edit(self._shown, self.editor.toPlainText())
        if self._is_typed != was_typed:
            self._show_tally_and_buttons()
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
        ways = [Way(cells, is_chosen=line == current) for line, cells in self._checked.ways.items()]
        self.map.show_view(self.editor.names, ways=ways)

    # Faults and warnings

    @property
    def is_checking(self) -> bool:
        """Whether the letter's check has yet to be shown."""
        return self._check_task.is_busy

    def check_letter(self) -> None:
        """Rehearse what is in the editor on the state's own view, in another thread so that typing can go on."""
        names = self.editor.names
        if names and self.session.chosen_state:
            self._check_task.start(partial(preview_orders, names.view, self._edited_body()[:LONGEST_LETTER]))
            self._check_task.wait(_CHECK_WAIT_SECONDS)
        else:
            self._show_check(_NO_LETTER)

    def _show_check(self, checked: OrderPreview) -> None:
        self._checked = checked
        self.editor.mark_faulty({step.line for step in self._checked.faults})
        with self.page as page:
            self._write_warnings(page)
            self._write_faults(page)
        self._show_current_line()

    def _write_faults(self, page: TextPage) -> None:
        faults = self._checked.faults
        if names := self.editor.names:
            for step in faults[:_MOST_FAULTS_SHOWN]:
                link = Link(_("Line {line}", line=step.line), partial(self.editor.go_to, step.line))
                page.line(link, ": ", Styled(advice_on(step, names), "error"))
        if not self.session.chosen_state:
            page.line(Styled(_("No state has joined yet."), "faint"))
        elif self.editor.toPlainText().strip() and not faults and not self.is_checking:
            page.line(Styled(_("No fault is found in them."), "good"))

    def _write_warnings(self, page: TextPage) -> None:
        if self._typed.is_overtaken(self._shown):
            text = _("Its letter has changed since you began to type. Store would replace it, and Drop it shows it.")
            page.line(Styled(text, "error"))
        for key in self._typed.stranded(self._shown.turn):
            self._write_stranded_typing(page, key)
        for warning in self.mail.warnings:
            page.line(Styled(warning, "warning"))
        if self.mail.warnings:
            page.line(Link(_("Hide these warnings"), self._hide_mail_warnings))

    def _write_stranded_typing(self, page: TextPage, key: LetterKey) -> None:
        """Tell of typing that the editor cannot show, because its turn or its state is gone."""
        state = self.session.reader_name(key.state)
        warning = _("Typed for {state} in turn {turn}, and not stored:", state=state, turn=key.turn)
        copy = Link(_("copy the text"), partial(QApplication.clipboard().setText, self._typed.letters[key].text))
        drop = Link(_("Drop it").lower(), partial(self._drop_typing, key))
        page.line(Styled(warning, "warning"), " ", copy, " · ", drop)

    def _drop_typing(self, key: LetterKey) -> None:
        self._typed.drop(key)
        self.check_letter()

    def _hide_mail_warnings(self) -> None:
        self.mail.warnings.clear()
        self.check_letter()

    # Writing orders

    def cell_clicked(self, cell: Cell) -> None:
        """On a line that takes a path, add the cell to it. On any other, begin a new one for a force in the cell."""
        names = self.editor.names
        if not self.editor.isEnabled() or names is None:
            return
        line = self.editor.line_text if self._is_cursor_placed else ""
        if takes_path(line):
            self.editor.add_to_line(path_addition(line, cell))
        elif move := new_move_line(names, self.session.chosen_state, cell, self.editor.toPlainText()):
            self.editor.add_line(move)
            self.session.notified.emit(_("Now click the cells of its way. Enter ends the line."), "")
        self.check_letter()

    def _ask_steward(self) -> None:
        view = self.session.view(self.session.chosen_state)
        self.session.tasks.run(lambda: translate_steward_orders(write_orders(view), view.rules), self._replace_text)

    def _replace_text(self, text: str) -> None:
        self.editor.selectAll()  # so that Ctrl+Z brings back what was there
        self.editor.insertPlainText(text)
        self.editor.setFocus()

    def _store(self) -> None:
        session = self.session
        key = self._shown
        if not self._is_typed:
            return
        body = self._edited_body()
        if len(body) > LONGEST_LETTER:
            session.notified.emit(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER), "error")
            return
        typed = self._typed.letters.pop(key)

        def keep_typing() -> None:
            self._typed.letters[key] = typed
            self.refresh()

        state = session.chosen_state
        edits: list[Edit] = []
        picture = ""
        if state in session.draft.letters:
            picture = session.draft.letters[state].picture
            edits.append(LetterWithdrawn(state))  # or it would stand, if its date were the later
        edits.append(LetterReceived(Letter(state, body, datetime.now(UTC), _("the master"), picture)))
        notice = _("Orders from {state}.", state=session.reader_name(state))
        session.store(edits, notice, otherwise=keep_typing)

    def _withdraw(self) -> None:
        """Drop what is typed or, if nothing is, withdraw the stored letter."""
        if self._is_typed:
            self._typed.drop(self._shown)
            self.refresh()
            return
        state = self.session.chosen_state
        notice = _("The orders from {state} are withdrawn.", state=self.session.reader_name(state))
        self.session.store([LetterWithdrawn(state)], notice)

    def _save_reply(self) -> None:
        state = self.session.chosen_state
        save_reply(self, self.session, state, self._typed.stored_body(state))

    # Typing that outlives this widget

    def closing_question(self) -> str:
        return _("Some orders are typed, but not stored. Discard them?") if self._typed.letters else ""

    def unfinished(self) -> _Unfinished:
        is_typing = self._is_typed and self._is_cursor_placed
        cursors = {self._shown: self.editor.textCursor().position()} if is_typing else {}
        return _Unfinished(self._typed.letters, self.mail.warnings, cursors)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._typed.letters = unfinished.typed
        self.mail.warnings = unfinished.mail_warnings
        self._cursors_to_resume = unfinished.cursors
