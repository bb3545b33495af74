"""Which turn the resolver has before it, and where a change to that turn goes."""

from collections.abc import Sequence

from voevoda.campaign.war.correction import Correction, PlayedTurn
from voevoda.campaign.war.entries import Edit
from voevoda.console.war.session import Session
from voevoda.language import _


class Bench:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.past: int | None = None  # None is the current turn
        self.correction: Correction | None = None
        self._head = session.campaign.head  # when the past turn was chosen
        self._stored: tuple[int, int, PlayedTurn] | None = None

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
    def played(self) -> PlayedTurn:
        campaign = self.session.campaign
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

    def record(self, edits: Sequence[Edit]) -> bool:
        if correction := self.correction:
            return self.session.do(lambda: correction.add(edits))
        return self.session.record(edits)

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
