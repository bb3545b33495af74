"""Shows who has written, and lets the master read, mend or write a state's orders."""

from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QLayout

from voevoda.base.language import _
from voevoda.realm.campaign.entries import Edit, LetterReceived, LetterWithdrawn
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.text.steward_orders import translate_steward_orders
from voevoda.realm.ui.orders.letter_workspace import LetterWorkspace
from voevoda.realm.ui.orders.mail_intake import MailIntake
from voevoda.realm.ui.orders.reply import save_reply
from voevoda.realm.ui.orders.tally import TallyList
from voevoda.realm.ui.orders.typed_orders import LetterKey, TypedLetter, TypedOrders
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, call_soon, row, shortcut


class _Unfinished(NamedTuple):
    typed: dict[LetterKey, TypedLetter]
    mail_warnings: list[str]
    cursors: dict[LetterKey, int]  # where the master was typing, if anywhere
    has_forms: bool


class OrdersWorkspace(LetterWorkspace):
    """Shows the chosen state's letter, with its faults below it and its routes on that state's map."""

    session: RealmSession

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._shown = LetterKey(0, "")
        self._typed = TypedOrders(session)
        self._cursors_to_resume: dict[LetterKey, int] = {}

        self.mail = MailIntake(session, self._typed)
        self.mail.found_no_orders.connect(self.refresh)
        self.tally = TallyList(session, theme)
        self.tally.currentRowChanged.connect(self._choose_state)
        self.editor.setPlaceholderText(
            _("Drop letters on the window, or type orders here. Click a force and then cells to write its route.")
        )
        self.forms_button = button(_("Forms"), self._toggle_forms)
        self.forms_button.setCheckable(True)
        self.forms_button.setToolTip(_("Give orders by forms and clicks, with a forecast."))
        top = row(self.forms_button, self.mail)
        top.setStretch(1, 1)
        self._lay_out(above=[top, self.tally], below=self._build_letter_buttons())
        self.guide.hide()
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            shortcut(self, key, self._store)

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

    def refresh(self) -> None:
        session = self.session
        has_states = bool(session.state_names())
        state = session.chosen_state
        self._shown = LetterKey(session.game.world.turn, state)
        may_write = has_states and not session.game.world.states[state].is_out
        self.steward_button.setEnabled(may_write)
        self.forms_button.setEnabled(has_states)
        self._show_tally_and_buttons()
        text = self._typed.text_to_edit(self._shown) if has_states else ""
        self._show_letter(session.names(state), text, may_write=may_write)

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

    def _toggle_forms(self) -> None:
        self.guide.setVisible(self.forms_button.isChecked())
        self._ask_for_refresh()

    def _choose_state(self, index: int) -> None:
        self.session.chosen_state = list(self.session.state_names())[index]
        call_soon(self, self._ask_for_refresh)  # it fills the list again, which must not happen under the click

    def _text_edited(self) -> None:
        was_typed = self._is_typed
        self._typed.note_edit(self._shown, self.editor.toPlainText())
        if self._is_typed != was_typed:
            self._show_tally_and_buttons()
        super()._text_edited()

    # Warnings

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
        if not self.session.chosen_state:
            page.line(Styled(_("No state has joined yet."), "faint"))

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

    def _ask_steward(self) -> None:
        view = self.session.view(self.session.chosen_state)
        self.session.tasks.run(lambda: translate_steward_orders(write_orders(view), view.rules), self._replace_text)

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
        return _Unfinished(self._typed.letters, self.mail.warnings, cursors, self.forms_button.isChecked())

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._typed.letters = unfinished.typed
        self.mail.warnings = unfinished.mail_warnings
        self._cursors_to_resume = unfinished.cursors
        self.forms_button.setChecked(unfinished.has_forms)
        self.guide.setVisible(unfinished.has_forms)
