"""Which turn the resolver has before it, and where a change to that turn goes."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, NamedTuple

from PySide6.QtWidgets import QComboBox

from voevoda.base.language import _
from voevoda.storage.campaign import BaseCampaign
from voevoda.storage.correction import BaseCorrection
from voevoda.storage.draft import DraftT, PlayedTurn, TurnT
from voevoda.storage.entries import EditT
from voevoda.ui.campaign.session import OpenSession
from voevoda.ui.widgets import Callback


class _TurnKey(NamedTuple):
    number: int
    head: int


class TurnSelection(Generic[EditT, DraftT, TurnT]):
    """The chosen turn is the current one, a past one that can only be read, or a past one that is being corrected."""

    def __init__(self, session: OpenSession) -> None:
        self.session = session
        self.past: int | None = None  # None is the current turn
        self.correction: BaseCorrection[EditT, DraftT, TurnT] | None = None
        self._head_when_chosen = session.campaign.head
        self._last_read: dict[_TurnKey, PlayedTurn[DraftT, TurnT]] = {}

    @property
    def _campaign(self) -> BaseCampaign[Any, EditT, DraftT, Any, TurnT]:
        campaign: BaseCampaign[Any, EditT, DraftT, Any, TurnT] = self.session.campaign
        return campaign

    def catch_up(self) -> None:
        """Follow the campaign's changes. A correction is always shown against the campaign as it is now."""
        campaign = self._campaign
        if self.past is not None and self.past >= campaign.turn:
            self.past = None
            self.correction = None
        if not self.correction and self._head_when_chosen != campaign.head:
            self.past = None  # the master has gone on with the game
        if self.correction and self.correction.head != campaign.head:
            renewed = campaign.begin_correction(self.correction.number)
            for act in self.correction.acts:
                renewed.add(act)
            renewed.reason = self.correction.reason
            self.correction = renewed

    @property
    def played(self) -> PlayedTurn[DraftT, TurnT]:
        """The chosen turn, with its entries."""
        if self.correction:
            return self.correction.corrected
        if self.past is None:
            return self._campaign.current
        key = _TurnKey(self.past, self._campaign.head)
        if key not in self._last_read:
            self._last_read = {key: self._campaign.played(self.past)}
        return self._last_read[key]

    @property
    def is_at_hand(self) -> bool:
        """Whether `catch_up` and `played` would both return at once."""
        campaign = self._campaign
        if self.correction:
            return self.correction.head == campaign.head
        if self.past is None:
            return campaign.has_preview
        return self._head_when_chosen == campaign.head and _TurnKey(self.past, campaign.head) in self._last_read

    @property
    def is_open(self) -> bool:
        """Whether the chosen turn can be changed. A past one cannot, until the master begins to correct it."""
        return self.past is None or self.correction is not None

    def look_at(self, past: int | None) -> None:
        """Choose a past turn or, with None, the current one. Any correction is dropped."""
        self.past = past
        self.correction = None
        self._head_when_chosen = self._campaign.head
        self.session.changed.emit()

    def look_back(self) -> None:
        """Choose the last committed turn, unless another past one is chosen."""
        self.past = self.past or self._campaign.turn - 1
        self._head_when_chosen = self._campaign.head

    def look_at_last(self) -> None:
        """Choose the last committed turn, whichever is chosen now. Any correction is dropped."""
        self.past = None
        self.correction = None
        self.look_back()

    def record(
        self, edits: Sequence[EditT], notice: str = "", then: Callback | None = None, otherwise: Callback | None = None
    ) -> None:
        """Add edits to the chosen turn, and call `then` or `otherwise`. In a correction that call may come later."""
        if self.correction:
            self.session.run(partial(self.correction.add, edits), notice, then, otherwise)
            return
        follow_up = then if self.session.record(edits, notice) else otherwise
        if follow_up:
            follow_up()

    def begin_correction(self, then: Callback | None = None) -> None:
        """Open the chosen past turn to changes."""

        def begin() -> None:
            self.correction = self._campaign.begin_correction(self.past or 0)

        self.session.run(begin, then=then)

    def accept(self) -> None:
        """Make the correction the campaign's history."""

        def accept() -> None:
            self.catch_up()  # cards may have come by phone meanwhile
            assert self.correction is not None
            self._campaign.accept(self.correction, " ".join(self.correction.reason.split()))
            self.correction = None
            self._head_when_chosen = self._campaign.head

        self.session.run(accept, _("Turn {turn} is corrected. The old line is kept under History.", turn=self.past))

    def undo(self) -> bool:
        """Answer Ctrl+Z in a past turn. Return False in the current one, whose edits the session undoes."""
        if self.past is None or not self.session.audience.master:
            return False
        if self.correction:
            self.session.run(self.correction.take_back)
        else:
            self.tell_read_only()
        return True

    def redo(self) -> bool:
        """Answer Ctrl+Y in a past turn. Return False in the current one."""
        if self.correction and self.correction.taken_back:
            self.session.run(self.correction.redo)
        return self.past is not None

    def may_commit(self) -> bool:
        """Return whether the current turn is the chosen one, and tell the master if it is not."""
        if self.past is not None:
            self.session.notified.emit(
                _("This turn is already committed. Choose the current one at the top."), "warning"
            )
        return self.past is None

    def commit(self, then: Callback) -> None:
        """Commit the current turn, and call `then` if that was done."""
        notice = _("Turn {turn} is committed.", turn=self._campaign.turn)
        self.session.run(self._campaign.commit, notice, then)

    def tell_read_only(self) -> None:
        self.session.notified.emit(
            _("This turn is committed. To change it, begin a correction under History."), "warning"
        )

    def list_turns(self, box: QComboBox) -> None:
        """Fill a box with the turns, the latest first. Each row's data is what `look_at` takes."""
        current = self._campaign.turn
        box.clear()
        box.addItem(_("Turn {turn}, not committed", turn=current))
        for number in range(current - 1, 0, -1):
            if self.correction and number == self.past:
                box.addItem(_("Turn {turn}, being corrected", turn=number), number)
            else:
                box.addItem(_("Turn {turn}", turn=number), number)
        box.setCurrentIndex(current - (self.past or current))
        has_changes = self.correction is not None and len(self.correction.acts) > 0
        box.setEnabled(not has_changes)
