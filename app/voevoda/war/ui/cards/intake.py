"""The preview of cards that come from files or a paste. Nothing is stored until the master says so."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.files import ENCODINGS, encoding_of
from voevoda.base.language import _, ngettext
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, shortcut
from voevoda.war.campaign import CardEntered
from voevoda.war.files.card_batch import Batch
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.rules.orders import write_card
from voevoda.war.rules.turn.resolve import resolve_cards
from voevoda.war.ui.session import Session

_MOST_SHOWN = 500


class Intake(QWidget):
    finished = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self.sources: list[Source] = []
        self._batch = Batch()
        self.page, self.encoding = Page(theme), QComboBox()
        self.encoding.activated.connect(self.read)
        self.store_button = button("", self._store, "main")
        self.cancel_button = button(_("Cancel"), self._close)
        top = row(
            label(_("Cards from a file"), "heading", wrap=False),
            None,
            label(_("Encoding"), "faint", wrap=False),
            self.encoding,
        )
        self.setLayout(column(top, self.page, row(self.store_button, self.cancel_button, None), margin=12))
        shortcut(self, "Esc", self._close)

    def take(self, sources: list[Source]) -> None:
        self.sources = sources
        texts = [source.data for source in sources if not source.data.startswith(b"PK")]
        self.encoding.clear()
        self.encoding.addItem(
            _("as found: {encoding}", encoding=", ".join(sorted(set(map(encoding_of, texts)))) or "xlsx")
        )
        for name in ENCODINGS:
            self.encoding.addItem(name, name)
        self.encoding.setEnabled(bool(texts))

    def read(self) -> None:
        game, draft = self._session.game, self._session.campaign.draft
        try:
            batch = read_orders(game, self.sources, self.encoding.currentData())
        except RefusalError as refusal:
            batch = Batch()
            batch.problems += refusal.problems
        self._batch, count = batch, len(batch.lines)
        steps = resolve_cards(game, [*draft.cards.values(), *(line.card for line in batch.lines)], draft.rulings)
        with self.page as page:
            if batch.problems:
                page.heading(_("Cannot be read: {count}", count=len(batch.problems)))
            for problem in batch.problems[:_MOST_SHOWN]:
                page.line(Toned(problem, "error"))
            page.heading(_("Read: {count}", count=count))
            for remark in batch.remarks[:_MOST_SHOWN]:
                page.line(Toned(f"⚠ {remark}", "warning"))
            warned = sorted(batch.warnings(draft.cards, steps, self._session.names), key=lambda pair: not pair[1])
            for line, notes in warned[:_MOST_SHOWN]:
                page.line(Toned(write_card(line.card), "bold"), Toned(f" · {line.place}", "faint"), gap=1)
                for note in notes:
                    page.line(Toned(f"⚠ {note}", "warning"), indent=14)
            if max(count, len(batch.problems)) > _MOST_SHOWN:
                page.line(Toned(_("Only the first {count} of each list are shown.", count=_MOST_SHOWN), "faint"))
        if batch.problems:
            self.store_button.setText(
                ngettext("Store the {n} good card, skip the rest", "Store the {n} good cards, skip the rest", count)
            )
        else:
            self.store_button.setText(ngettext("Store {n} card", "Store {n} cards", count))
        self.store_button.setEnabled(bool(count))
        # Keeping only part of a file must be a choice, never a stray Enter.
        (self.cancel_button if batch.problems or not count else self.store_button).setFocus()

    def _store(self) -> None:
        entries = [CardEntered(line.text, line.card, line.note) for line in self._batch.lines]
        turn, sources, self.sources = self._session.campaign.turn, self.sources, []
        notice = ngettext(
            "{n} card stored for turn {turn}.", "{n} cards stored for turn {turn}.", len(entries), turn=turn
        )
        if not self._session.record(entries, notice):
            self.sources = sources
        self.finished.emit()

    def _close(self) -> None:
        self.sources = []
        self.finished.emit()
