"""The preview of cards that come from files or a paste. Nothing is stored until the master says so."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from voevoda.base.language import _, ngettext
from voevoda.base.reading import ENCODINGS
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.question_bar import QuestionBar
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, shortcut
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import Names
from voevoda.war.ui.clock.late_cards import Settled, settle_lateness
from voevoda.war.ui.column_questions import ColumnQuestions
from voevoda.war.ui.session import WarSession

if TYPE_CHECKING:
    from voevoda.war.files.headings import UnknownColumn
    from voevoda.war.ui.cards.batch_reading import BatchInput, CheckedBatch

_MOST_SHOWN = 500
_MOST_PHASES = 8  # that a column can be said to be


class _Preview(NamedTuple):
    """A batch as it was read, and the turn that it was checked against."""

    given: "BatchInput"
    checked: "CheckedBatch"
    game: Game
    stored_cards: dict[str, Card]
    rulings: list[Ruling]


class BatchPreview(QWidget):
    """Takes the map's place to show what was read, what was not, and every warning. All its reading is in tasks."""

    changed = Signal()  # it has a new batch to show
    closed = Signal()

    def __init__(self, session: WarSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._preview: _Preview | None = None
        self.page = TextPage(theme)
        self.encoding_box = QComboBox()
        self.encoding_box.activated.connect(self._change_encoding)
        self.column_questions = ColumnQuestions()
        self.column_questions.answered.connect(self._explain_column)
        self.question_bar = QuestionBar()
        self.store_button = button("", self._store, "main")
        self.cancel_button = button(_("Cancel"), self._discard)
        heading = label(_("Cards from a file"), "heading", wrap=False)
        top = row(heading, None, label(_("Encoding"), "faint", wrap=False), self.encoding_box)
        buttons = row(self.store_button, self.cancel_button, None)
        self.setLayout(column(top, self.column_questions, self.page, self.question_bar, buttons, margin=12))
        shortcut(self, "Esc", self._go_back)

    @property
    def has_batch(self) -> bool:
        """Whether there is a batch that is neither stored nor discarded."""
        return self._preview is not None

    def take_files(self, paths: Sequence[Path]) -> None:
        """Read files of cards, and say `changed` once they are ready to be shown."""

        def read_files() -> "BatchInput":
            from voevoda.war.ui.cards.batch_reading import input_from_files

            return input_from_files(paths)

        self._session.notified.emit("", "good")  # an earlier file's refusal must not stand under this one
        self._take(read_files)

    def take_text(self, text: str) -> None:
        """Read pasted lines of cards, and say `changed` once they are ready to be shown."""

        def read_text() -> "BatchInput":
            from voevoda.war.ui.cards.batch_reading import input_from_text

            return input_from_text(text)

        self._take(read_text)

    def _take(self, get_input: Callable[[], "BatchInput"]) -> None:
        def show(preview: _Preview) -> None:
            self._preview = preview
            self._list_encodings(preview.given.encodings)
            self.changed.emit()

        self._session.tasks.run(lambda: self._read(get_input()), show, refused=self._session.show_refusal)

    def _list_encodings(self, found_encodings: list[str]) -> None:
        self.encoding_box.clear()
        self.encoding_box.addItem(_("as found: {encoding}", encoding=", ".join(found_encodings) or "xlsx"))
        for name in ENCODINGS:
            self.encoding_box.addItem(name, name)
        self.encoding_box.setEnabled(bool(found_encodings))

    def _change_encoding(self) -> None:
        if self._preview:
            self._read_again(self._preview.given._replace(encoding=self.encoding_box.currentData()))

    def _explain_column(self, name: str, meaning: str) -> None:
        if preview := self._preview:
            meanings = {**preview.given.meanings, name: meaning}
            self._read_again(preview.given._replace(meanings=meanings, explained=tuple(_columns_to_ask(preview))))

    def _read_again(self, given: "BatchInput") -> None:
        def show(preview: _Preview) -> None:
            self._preview = preview
            self.refresh()

        self._session.tasks.run(partial(self._read, given), show, stopped=self.refresh)

    def _read(self, given: "BatchInput") -> _Preview:
        """Read and check a batch. It runs in a task's thread."""
        from voevoda.war.files.sheet_stamp import Stamp
        from voevoda.war.ui.cards.batch_reading import read_batch

        campaign = self._session.campaign
        game = self._session.game
        stored_cards = dict(campaign.draft.cards)
        rulings = list(campaign.draft.rulings)
        stamp = Stamp.of(campaign.turn, campaign.log.secret)
        checked = read_batch(given, stamp, game, campaign.draft, self._session.names)
        return _Preview(given, checked, game, stored_cards, rulings)

    def _is_out_of_date(self, preview: _Preview) -> bool:
        draft = self._session.campaign.draft
        return (
            preview.game is not self._session.game
            or preview.stored_cards != draft.cards
            or preview.rulings != list(draft.rulings)
        )

    def slow_work(self) -> Work | None:
        """Return the work of reading the batch again, if the turn has changed under it."""
        preview = self._preview
        if preview is None or not self._is_out_of_date(preview):
            return None

        def read_again() -> None:
            self._preview = self._read(preview.given)

        return read_again

    def drop_if_out_of_date(self) -> None:
        """Discard a batch whose second reading was cancelled, since its cards may no longer fit the game."""
        if self._preview and self._is_out_of_date(self._preview):
            self._preview = None

    def refresh(self) -> None:
        """Show the batch, and give the focus to what the master should deal with next."""
        assert self._preview is not None
        self.question_bar.hide()
        given = self._preview.given
        checked = self._preview.checked
        self.encoding_box.setCurrentIndex(max(0, self.encoding_box.findData(given.encoding)))
        self.column_questions.ask(_columns_to_ask(self._preview), _meaning_choices(), given.meanings)
        problems = checked.batch.problems
        count = len(checked.batch.lines)
        with self.page as page:
            _write_batch(page, checked, self._session.names)
        if checked.batch.wrong_sheets:
            text = ngettext("Store {n} card anyway", "Store {n} cards anyway", count)
        elif problems:
            text = ngettext("Store the {n} good card, skip the rest", "Store the {n} good cards, skip the rest", count)
        else:
            text = ngettext("Store {n} card", "Store {n} cards", count)
        self.store_button.setText(text)
        self.store_button.setEnabled(count > 0)
        # Keeping only part of a file, or another turn's, must be a choice, never a stray Enter.
        if problems or checked.batch.wrong_sheets or not count:
            self.cancel_button.setFocus()
        elif unanswered := [box for box in self.column_questions.boxes.values() if not box.key]:
            unanswered[0].setFocus()
        else:
            self.store_button.setFocus()

    def _store(self) -> None:
        if self._preview:
            entries = [CardEntered(line.text, line.card, line.note) for line in self._preview.checked.batch.lines]
            settle_lateness(self._session, self.question_bar, entries, self._record, cancel=self.refresh)

    def _record(self, settled: Settled) -> None:
        campaign = self._session.campaign
        count = len(settled.edits)
        notice = ngettext(
            "{n} card stored for turn {turn}.", "{n} cards stored for turn {turn}.", count, turn=campaign.turn
        )

        def record() -> None:
            campaign.record(settled.edits)
            self._preview = None  # if the cards are refused, the preview stays

        self._session.run(record, settled.notice(notice), then=self.closed.emit)

    def _go_back(self) -> None:
        """Leave the question about lateness, if it is being asked, or else the whole batch."""
        if self.question_bar.isVisible():
            self.refresh()
        else:
            self._discard()

    def _discard(self) -> None:
        self._preview = None
        self.closed.emit()


def _columns_to_ask(preview: _Preview) -> list["UnknownColumn"]:
    from voevoda.war.files.headings import without_repeats

    return without_repeats([*preview.given.explained, *preview.checked.batch.unknown_columns])


def _meaning_choices() -> dict[str, str]:
    phases = {f"phase {number}": _("Phase {number}", number=number) for number in range(1, _MOST_PHASES + 1)}
    return {"ignore": _("Ignore it"), "unit": _("Unit"), **phases, "note": _("Note")}


def _write_batch(page: TextPage, checked: "CheckedBatch", names: Names) -> None:
    batch = checked.batch
    for wrong_sheet in batch.wrong_sheets:
        page.heading(Styled(wrong_sheet, "error"))
    if batch.problems:
        page.heading(_("Cannot be read: {count}", count=len(batch.problems)))
    for problem in batch.problems[:_MOST_SHOWN]:
        page.line(Styled(problem, "error"))
    page.heading(_("Read: {count}", count=len(batch.lines)))
    for remark in batch.remarks[:_MOST_SHOWN]:
        page.line(Styled(f"⚠ {remark}", "warning"))
    for line, warnings in checked.warnings[:_MOST_SHOWN]:
        page.line(Styled(names.card(line.card), "bold"), Styled(f" · {line.place}", "faint"), gap=1)
        for warning in warnings:
            page.line(Styled(f"⚠ {warning}", "warning"), indent=14)
    if max(len(batch.lines), len(batch.problems)) > _MOST_SHOWN:
        page.line(Styled(_("Only the first {count} of each list are shown.", count=_MOST_SHOWN), "faint"))
