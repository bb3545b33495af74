"""Which turn the resolver has before it, and where a change to that turn goes."""

from collections.abc import Sequence
from typing import Any, Generic

from PySide6.QtWidgets import QComboBox

from voevoda.campaign.core.campaign import AnyCampaign
from voevoda.campaign.core.correction import AnyCorrection
from voevoda.campaign.core.draft import AnyPlayedTurn, D, T
from voevoda.campaign.core.entries import E
from voevoda.console.core.session import SomeSession
from voevoda.language import _


class AnyBench(Generic[E, D, T]):
    def __init__(self, session: SomeSession) -> None:
        self.session = session
        self.past: int | None = None  # None is the current turn
        self.correction: AnyCorrection[E, D, T] | None = None
        self._head = session.campaign.head  # when the past turn was chosen
        self._stored: tuple[int, int, AnyPlayedTurn[D, T]] | None = None

    def catch_up(self) -> None:
        """A correction is always shown against the campaign as it is now."""
        campaign = self.session.campaign
        if self.past is not None and self.past >= campaign.turn:
            self.past = self.correction = None
        if not self.correction and self._head != campaign.head:
            self.past = None  # the master has gone on with the game
        if (stale := self.correction) and stale.head != campaign.head:
            self.correction = campaign.begin_correction(stale.number)
            for act in stale.acts:
                self.correction.add(act)

    @property
    def played(self) -> AnyPlayedTurn[D, T]:
        campaign: AnyCampaign[Any, E, D, Any, T] = self.session.campaign
        if self.correction:
            return self.correction.corrected
        if self.past is None:
            return campaign.current
        if self._stored is None or self._stored[:2] != (self.past, campaign.head):
            self._stored = (self.past, campaign.head, campaign.played(self.past))
        return self._stored[2]

    @property
    def is_open(self) -> bool:
        """A past turn is read-only until the master begins to correct it."""
        return self.past is None or self.correction is not None

    def look_at(self, past: int | None) -> None:
        self.past, self.correction, self._head = past, None, self.session.campaign.head
        self.session.changed.emit()

    def look_back(self) -> None:
        """At the last committed turn, unless another past one is chosen."""
        self.past, self._head = self.past or self.session.campaign.turn - 1, self.session.campaign.head

    def record(self, edits: Sequence[E], notice: str = "") -> bool:
        if correction := self.correction:
            return self.session.do(lambda: correction.add(edits), notice)
        return self.session.record(edits, notice)

    def begin_correction(self) -> None:
        def begin() -> None:
            self.correction = self.session.campaign.begin_correction(self.past or 0)

        self.session.do(begin)

    def accept(self) -> None:
        def accept() -> None:
            assert self.correction is not None
            self.session.campaign.accept(self.correction)
            self.correction, self._head = None, self.session.campaign.head

        self.session.do(accept, _("Turn {turn} is corrected. The old line is kept under History.", turn=self.past))

    def undo(self) -> bool:
        """Says whether the key was for a past turn, so that the campaign is left alone."""
        if self.past is None or not self.session.audience.master:
            return False
        if correction := self.correction:
            self.session.do(correction.take_back)
        else:
            self.tell_read_only()
        return True

    def redo(self) -> bool:
        if (correction := self.correction) and correction.taken_back:
            self.session.do(correction.redo)
        return self.past is not None

    def may_commit(self) -> bool:
        """If not, it says why."""
        if self.past is not None:
            self.session.told.emit(_("This turn is already committed. Choose the current one at the top."), "warning")
        return self.past is None

    def commit(self) -> bool:
        campaign = self.session.campaign
        return self.session.do(campaign.commit, _("Turn {turn} is committed.", turn=campaign.turn))

    def tell_read_only(self) -> None:
        self.session.told.emit(_("This turn is committed. To change it, begin a correction under History."), "warning")

    def list_turns(self, box: QComboBox) -> None:
        """Each row's data is for `look_at`."""
        now = self.session.campaign.turn
        box.clear()
        box.addItem(_("Turn {turn}, not committed", turn=now))
        for number in range(now - 1, 0, -1):
            correcting = self.correction and number == self.past
            box.addItem(
                _("Turn {turn}, being corrected", turn=number) if correcting else _("Turn {turn}", turn=number), number
            )
        box.setCurrentIndex(now - (self.past or now))
        box.setEnabled(not (self.correction and self.correction.acts))
