"""The tally of which cards are in, and the read-back for checking them against the stack of paper."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from voevoda.base.language import _, fold_by_look
from voevoda.ui.keys import key_name
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.ui.cards.tally_table import CardCommand, TallyTable
from voevoda.war.ui.photos.links import photo_opener, photo_parts
from voevoda.war.ui.session import WarSession

_TALLY_TAB = 0
_READ_BACK_TAB = 1

_MOST_READ_BACK = 300


class TallyTabs(QTabWidget):
    """The two lists of stored cards. Only the one that is on show is written."""

    def __init__(
        self, session: WarSession, theme: Theme, *, pick: CardCommand, pick_left: CardCommand, withdraw: CardCommand
    ) -> None:
        super().__init__()
        self._session = session
        self._pick = pick
        self._withdraw = withdraw
        self.tally = TallyTable(session, theme, pick, pick_left)
        self.read_back = TextPage(theme)
        self.addTab(self.tally, _("Tally"))
        self.addTab(self.read_back, _("Read-back ({key})", key=key_name("F7")))
        self.currentChanged.connect(self.refresh)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def allow_read_back(self, is_allowed: bool) -> None:
        """Show or hide the tab of the read-back, which is for the master alone."""
        if is_allowed != self.isTabVisible(_READ_BACK_TAB):  # or Qt would lay out and paint both lists at every card
            self.setTabVisible(_READ_BACK_TAB, is_allowed)

    def switch(self) -> None:
        """Go to the other list, if the audience may see it."""
        if self._session.audience.master and self.currentIndex() == _TALLY_TAB:
            self.setCurrentIndex(_READ_BACK_TAB)
        else:
            self.setCurrentIndex(_TALLY_TAB)

    def refresh(self) -> None:
        """Write the list that is on show."""
        if self._session.audience.master and self.currentWidget() is self.read_back:
            with self.read_back:
                self._write_read_back()
            scroll_bar = self.read_back.verticalScrollBar()
            scroll_bar.setValue(scroll_bar.maximum())
            return
        self.tally.refresh()
        self.read_back.clear()

    def _write_read_back(self) -> None:
        draft = self._session.campaign.draft
        if not draft.typed:
            self.read_back.line(Styled(_("Cards are listed here in the order typed."), "faint"))
        numbered = list(enumerate(draft.typed, start=1))
        last_number_by_head = {entry.card.head: number for number, entry in numbered}
        for number, entry in numbered[-_MOST_READ_BACK:]:
            head = entry.card.head
            if head not in draft.cards:
                self._write_dropped_entry(number, entry, _("withdrawn"))
            elif entry.card.is_form or last_number_by_head[head] == number:  # a global form's entries add up
                self._write_entry(number, entry)
            else:
                self._write_dropped_entry(number, entry, _("replaced"))

    def _write_dropped_entry(self, number: int, entry: CardEntered, reason: str) -> None:
        name, boxes = self._name_and_boxes(entry)
        self.read_back.line(Styled(f"{number}. {name}{boxes} ({reason})", "faint"))

    def _name_and_boxes(self, entry: CardEntered) -> tuple[str, str]:
        """Return whose card it is, with a global form called by its faction's name, and all that follows."""
        head = entry.card.head
        return self._session.names.head(head), write_card(entry.card)[len(head) :]

    def _write_entry(self, number: int, entry: CardEntered) -> None:
        head = entry.card.head
        written = write_card(entry.card)
        name, boxes = self._name_and_boxes(entry)
        parts: list[Part] = [Styled(f"{number}. ", "faint"), Link(name, partial(self._pick, head)), boxes]
        if head in self.tally.warned:
            parts.append(Styled(" ⚠", "warning"))
        if entry.late:
            parts.append(Styled(" · " + _("late"), "warning"))
        if fold_by_look(entry.text) != fold_by_look(written):
            parts.append(Styled(" · " + _("typed: {text}", text=entry.text), "faint"))
        if entry.note:
            parts.append(Styled(" · " + _("note: {text}", text=entry.note), "warning"))
        if entry.computer_for:
            parts.append(Styled(" · " + _("computer"), "faint"))
        if entry.sender:
            from voevoda.war.campaign.wording import describe_sender  # the start does without

            parts.append(Styled(f" · {describe_sender(entry.sender)}", "faint"))
        if entry.photo:
            parts += photo_parts(entry.photo, photo_opener(self._session, self))
        self.read_back.line(*parts, " · ", Link(_("withdraw"), partial(self._withdraw, head)))
