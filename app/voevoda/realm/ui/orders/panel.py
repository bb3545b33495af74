"""Takes in mail, shows who has written, and lets the master read, mend or write a state's orders."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog, QListWidget, QListWidgetItem

from voevoda.base.errors import RefusalError
from voevoda.base.files import decode, write_keeping
from voevoda.base.language import _, current_language, ngettext, speaking
from voevoda.realm.campaign.entries import Edit, LetterReceived, LetterWithdrawn
from voevoda.realm.files.letters import Post
from voevoda.realm.files.mail import Mail, read_mails
from voevoda.realm.files.mail_drafts import reply_mail
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.orders.letter import LONGEST_LETTER, Letter, masked, unmasked
from voevoda.realm.rules.orders.parser import is_word, verb_of
from voevoda.realm.rules.orders.words import KEYWORDS, VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.order_preview import Foresight, foresee
from voevoda.realm.text.faults import advice_on, usage
from voevoda.realm.text.letters import reworded
from voevoda.realm.text.names import cell as spelt
from voevoda.realm.text.report import check_reply
from voevoda.realm.ui.admission import ask_for_mail
from voevoda.realm.ui.orders.editor import Editor
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import Stage, Workspace
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, shortcut, soon


class Typed(NamedTuple):
    """What is not stored yet."""

    text: str
    over: str  # the letter that it began from


class Orders(Workspace):
    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._typed: dict[tuple[int, str], Typed] = {}  # by turn and state
        self._is_on_line = False  # the master has put the cursor where it is
        self._shown, self._news, self._seen = (0, ""), list[str](), Foresight([], {}, [])
        self.tally, self.editor, self.page, self.hint = QListWidget(), Editor(theme), Page(theme), label(role="faint")
        self.tally.setProperty("role", "dense")
        self.tally.currentRowChanged.connect(self._choose)
        self.page.setFixedHeight(118)
        self.hint.setFixedHeight(34)
        self.editor.setPlaceholderText(
            _("Drop letters on the window, or type orders here. Click a force and then cells to write its route.")
        )
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self.check)
        self.editor.textChanged.connect(self._edited)
        self.editor.cursorPositionChanged.connect(self._cursor_moved)
        self.store_button = button(_("Store"), self._store, "main")
        self.store_button.setToolTip("Ctrl+Enter")
        self.withdraw_button, self.reply_button = button("", self._withdraw), button(_("A reply…"), self._reply)
        self.steward_button = button(_("The steward's"), self._ask_steward)
        intake = row(
            button(_("Letters…"), lambda: self.take_files(ask_for_mail(self, session, _("Letters")))),
            button(_("A folder…"), self._choose_folder),
            button(_("Paste a letter"), lambda: self.take_text(QApplication.clipboard().text())),
        )
        deeds = row(self.store_button, self.withdraw_button, self.steward_button, self.reply_button, spacing=4)
        self.setLayout(column(intake, self.tally, self.editor, self.hint, self.page, deeds, margin=10))
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            shortcut(self, key, self._store)

    def _stored(self, code: str) -> str:
        letter = self.session.draft.letters.get(code)
        return letter.body if letter else ""

    def _hidden(self, code: str) -> str:
        return masked(self._stored(code), self.session.game.world.states[code].password)

    def _body(self) -> str:
        code = self.session.state
        over = self._typed[self._shown].over if self._shown in self._typed else self._stored(code)
        return unmasked(self.editor.toPlainText(), over, self.session.game.world.states[code].password)

    def unstored(self) -> list[str]:
        """The states whose orders for this turn are typed but not stored."""
        world = self.session.game.world
        return [
            self.session.reader_name(code) for turn, code in self._typed if turn == world.turn and code in world.states
        ]

    def refresh(self) -> None:
        session, states = self.session, self.session.states()
        self._shown = session.game.world.turn, session.state
        for one in (self.editor, self.steward_button):
            one.setEnabled(bool(states) and not session.game.world.states[session.state].is_out)
        typed = self._typed.get(self._shown)
        if (
            text := typed.text if typed else self._hidden(session.state) if states else ""
        ) != self.editor.toPlainText():
            self._is_on_line = False
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(text)
        self.editor.names = session.names(session.state)
        self._list()
        self.check()

    def opened(self) -> None:
        self.tally.setFocus()

    def _status(self, code: str) -> tuple[str, str]:
        state, letter = self.session.game.world.states[code], self.session.draft.letters.get(code)
        if (self._shown[0], code) in self._typed:
            return _("typed, not stored"), self.theme.warning
        if letter:
            return (
                f"✓ {letter.sent.astimezone():%d.%m %H:%M}" if 1970 < letter.sent.year < 3000 else "✓",
                self.theme.good,
            )
        if self.session.game.world.winner:
            return _("the game is over"), self.theme.faint
        if state.is_out or state.steward:
            return _("eliminated") if state.is_out else _("steward"), self.theme.faint
        return _("no orders yet"), self.theme.error

    def _list(self) -> None:
        states = self.session.states()
        with QSignalBlocker(self.tally):
            scrolled = self.tally.verticalScrollBar().value()
            self.tally.clear()
            for code, name in states.items():
                status, colour = self._status(code)
                self.tally.addItem(item := QListWidgetItem(f"{name} · {status}"))
                item.setForeground(QColor(colour))
            self.tally.setFixedHeight(min(max(len(states), 1), 6) * max(self.tally.sizeHintForRow(0), 20) + 4)
            self.tally.verticalScrollBar().setValue(scrolled)
            self.tally.setCurrentRow(list(states).index(self.session.state) if states else -1)
        is_typed, is_in = self._shown in self._typed, self.session.state in self.session.draft.letters
        self.store_button.setEnabled(is_typed)
        self.withdraw_button.setText(_("Drop it") if is_typed else _("Withdraw"))
        self.withdraw_button.setEnabled(is_typed or is_in)
        self.reply_button.setEnabled(is_in and not is_typed)

    def _choose(self, index: int) -> None:
        self.session.state = list(self.session.states())[index]
        soon(self, self.refresh)  # which fills the list again

    def _edited(self) -> None:
        old, text = self._typed.pop(self._shown, None), self.editor.toPlainText()
        if text != self._hidden(code := self._shown[1]):
            self._typed[self._shown] = Typed(text, old.over if old else self._stored(code))
        if bool(old) != (self._shown in self._typed):
            self._list()
        self._pause.start()

    def check(self) -> None:
        code, names = self.session.state, self.editor.names
        self._seen = foresee(names.view, self._body()[:LONGEST_LETTER]) if code and names else Foresight([], {}, [])
        self.editor.mark({step.line for step in self._seen.faults})
        with self.page as page:
            self._write_warnings(page)
            for step in self._seen.faults[:100] if names else ():
                line = Link(_("Line {line}", line=step.line), partial(self.editor.go_to, step.line))
                page.line(line, ": ", Toned(advice_on(step, names or self.session.names()), "error"))
            if not code:
                page.line(Toned(_("No state has joined yet."), "faint"))
            elif self.editor.toPlainText().strip() and not self._seen.faults:
                page.line(Toned(_("No fault is found in them."), "good"))
        self._show_line()

    def _write_warnings(self, page: Page) -> None:
        if (typed := self._typed.get(self._shown)) and typed.over != self._stored(self._shown[1]):
            page.line(
                Toned(
                    _("Its letter has changed since you began to type. Store would replace it, and Drop it shows it."),
                    "error",
                )
            )
        for (turn, code), old in self._typed.items():
            if turn != self._shown[0] or code not in self.session.states():
                left = _(
                    "Typed for {state} in turn {turn}, and not stored:", state=self.session.reader_name(code), turn=turn
                )
                copy = Link(_("copy the text"), partial(QApplication.clipboard().setText, old.text))
                page.line(
                    Toned(left, "warning"),
                    " ",
                    copy,
                    " · ",
                    Link(_("Drop it").lower(), partial(self._forget, (turn, code))),
                )
        for text in self._news:
            page.line(Toned(text, "warning"))
        if self._news:
            page.line(Link(_("Hide these warnings"), partial(self._forget, None)))

    def _forget(self, typed: tuple[int, str] | None) -> None:
        self._typed.pop(typed, None) if typed else self._news.clear()
        self.check()

    def hideEvent(self, _event: object) -> None:
        self._pause.stop()
        self.editor.popup.hide()

    def _cursor_moved(self) -> None:
        self._is_on_line = True
        self._show_line()

    def _show_line(self) -> None:
        verb, line = verb_of(self.editor.textCursor().block().text()), self.editor.line
        self.hint.setText(usage(verb) if verb else _("Tab takes the offered word, and Ctrl+Space offers."))
        self.map.show_view(self.editor.names, (), [(way, number == line) for number, way in self._seen.ways.items()])

    def cell_clicked(self, cell: Cell) -> None:
        """On a line that takes a path, the cell is added to it. On any other, a force there begins a new one."""
        if not (self.editor.isEnabled() and (names := self.editor.names)):
            return
        text = self.editor.textCursor().block().text() * self._is_on_line
        if (
            verb_of(text) == "move"
            and len(text.split()) > 1
            and "#" not in text
            and not any(is_word(one, KEYWORDS["at"]) for one in text.split())
        ):
            self.editor.add_to_line(f"{' ' * (not text.endswith(' '))}{spelt(cell)}")
        elif movers := [one for one in names.survey.movers(self.session.state) if one.at == cell]:
            written = self.editor.toPlainText()
            self.editor.add_line(f"{VERBS['move'].word} {min(movers, key=lambda one: one.code in written).code}")
            self.session.told.emit(_("Now click the cells of its way. Enter ends the line."), "")
        self.check()

    def _ask_steward(self) -> None:
        view = self.session.view(self.session.state)
        self.editor.selectAll()  # so that Ctrl+Z brings back what was there
        self.editor.insertPlainText(reworded(write_orders(view), view.rules))
        self.editor.setFocus()

    def _store(self) -> None:
        code, typed = self.session.state, self._typed.get(self._shown)
        if typed is None:
            return
        if len(body := self._body()) > LONGEST_LETTER:
            self.session.told.emit(_("The text is longer than {limit} characters.", limit=LONGEST_LETTER), "error")
            return
        del self._typed[self._shown]
        edits: list[Edit] = [
            LetterWithdrawn(code),
            LetterReceived(Letter(code, body, datetime.now(UTC), _("the master"))),
        ]
        shown = self._shown

        def keep_typing() -> None:
            self._typed[shown] = typed
            self.refresh()

        self.session.bench.record(
            edits[code not in self.session.draft.letters :],
            _("Orders from {state}.", state=self.session.reader_name(code)),
            otherwise=keep_typing,
        )

    def _withdraw(self) -> None:
        if self._typed.pop(self._shown, None) is not None:
            self.refresh()
        else:
            self.session.bench.record(
                [LetterWithdrawn(code := self.session.state)],
                _("The orders from {state} are withdrawn.", state=self.session.reader_name(code)),
            )

    def _reply(self) -> None:
        session, view = self.session, self.session.view(self.session.state)
        usual = session.campaign.path.with_name(f"{session.state}.check.eml")
        if name := QFileDialog.getSaveFileName(self, _("A reply…"), str(usual), f"{_('Letters')} (*.eml)")[0]:
            with speaking(view.world.states[view.reader].language or current_language()):
                data = reply_mail(view, check_reply(view, foresee(view, self._stored(view.reader)).faults))
            path = Path(name.removesuffix(".eml") + ".eml")
            session.try_to(lambda: write_keeping(path, data), _("Saved as {file}", file=path))

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, _("Letters"), str(self.session.campaign.path.parent)):
            self.take_files([Path(name)])

    def take_files(self, files: list[Path]) -> None:
        problems: list[str] = []
        try:
            if files:
                self._take(read_mails(files, problems), problems)
        except RefusalError as refusal:
            self.session.tell_refusal(refusal)

    def take_text(self, text: str) -> None:
        self._take(
            [
                Mail(
                    _("The pasted text"),
                    _("The pasted text"),
                    decode(text.encode(errors="replace"), "", "utf-8"),
                    datetime.now(UTC),
                )
            ],
            [],
        )

    def _take(self, mails: list[Mail], problems: list[str]) -> None:
        session = self.session
        post = Post(session.game.world, session.draft.letters, mails, problems)
        self._news, session.state = (
            [*post.problems, *post.remarks][:100],
            next(iter(post.letters), session.state),
        )
        is_typed_over = any((self._shown[0], code) in self._typed for code in post.letters)
        told = ngettext("Orders are taken from {n} state.", "Orders are taken from {n} states.", len(post.letters))
        if not post.letters:
            self.refresh()
            session.told.emit(_("No orders were stored."), "warning")
            return

        def stored() -> None:
            if self._news or is_typed_over:
                session.told.emit(f"{told} {_('See the warnings on the right.')}", "warning")

        session.bench.record([LetterReceived(letter) for letter in post.letters.values()], told, then=stored)

    def at_stake(self) -> str:
        return _("Some orders are typed, but not stored. Discard them?") * bool(self._typed)

    def unfinished(self) -> object:
        return self._typed, self._news

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, tuple)
        self._typed, self._news = unfinished
