"""The History tab: undo and redo of a commit, the correction of a past turn, and old lines of history."""

from abc import abstractmethod
from datetime import datetime
from functools import partial
from typing import Generic, NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.storage.correction import BaseCorrection, Drift, ReplayedTurn
from voevoda.storage.draft import DraftT, TurnT
from voevoda.storage.entries import EditT
from voevoda.storage.log import Branch
from voevoda.storage.stored_correction import read_correction
from voevoda.ui.message_room import Remark
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.question_bar import Answer, QuestionBar
from voevoda.ui.resolver.turn_selection import TurnSelection
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, row, widget_of

MOST_LINES = 150
_LONGEST_REASON = 500
_MOST_EDITS_OF_OLD_LINE = 5


class _Consequences(NamedTuple):
    """What a correction changes in one turn, in words."""

    turn: int
    differences: list[str]
    lapsed: list[str]
    drifted: list[str]  # what would differ even with nothing corrected
    changed_readers: list[str] | None  # None for the current turn, which has no reports yet


class BaseHistoryTab(QWidget, Generic[EditT, DraftT, TurnT]):
    """The tab itself. A rule set's subclass words its own edits and differences."""

    def __init__(self, selection: TurnSelection[EditT, DraftT, TurnT], theme: Theme, typing: QWidget) -> None:
        """`typing` is shown above the page during a correction."""
        super().__init__()
        self._selection = selection
        self._session = selection.session
        self._typing = typing
        self._compared_replays: list[ReplayedTurn[DraftT, TurnT]] | None = None
        self._consequences: list[_Consequences] = []
        self._drift: Drift | None = None
        self.page = TextPage(theme)
        self.ask = QuestionBar()
        self.reason = QLineEdit(maxLength=_LONGEST_REASON)
        self.reason.setPlaceholderText(_("The reason for the correction. No player sees it"))
        self.reason.textEdited.connect(self._keep_reason)
        self.reason.returnPressed.connect(self._accept)
        self._reason_message = Remark()
        self.accept_button = button(_("Accept the correction"), self._accept, "main")
        discard_button = button(_("Discard it"), lambda: selection.look_at(selection.past))
        self._decision = widget_of(column(self.reason, self._reason_message, row(self.accept_button, discard_button)))
        self.setLayout(column(typing, self.page, self.ask, self._decision))

    @abstractmethod
    def _invitation(self) -> str:
        """Return the text of the link that begins a correction."""

    @abstractmethod
    def _tell_edit(self, edit: EditT) -> str:
        """Put one of the correction's edits into words."""

    @abstractmethod
    def _differences(self, replay: ReplayedTurn[DraftT, TurnT]) -> list[str]:
        """Return how the turn's old and new results differ. It may be called in another thread."""

    @abstractmethod
    def _lapsed(self, replay: ReplayedTurn[DraftT, TurnT]) -> list[str]:
        """Return what was entered in the turn, and no longer applies. It may be called in another thread."""

    @abstractmethod
    def _write_correction(self, page: TextPage, correction: BaseCorrection[EditT, DraftT, TurnT]) -> None:
        """Write how the turn may be changed."""

    def _reader_name(self, reader: str) -> str:
        return self._session.reader_name(reader)

    @property
    def is_prepared(self) -> bool:
        """Whether `refresh` would have nothing slow to do."""
        correction = self._selection.correction
        return not correction or not correction.acts or correction.replays is self._compared_replays

    def prepare(self) -> None:
        """Compare every replayed turn with what it was. This is slow work, and touches no widget."""
        correction = self._selection.correction
        if correction is None or self.is_prepared:
            return
        replays = correction.replays
        self._drift = correction.drift()
        pairs = list(zip(replays, correction.unchanged_replays, strict=True))
        self._consequences = [
            self._compare(replay, unchanged, is_committed=replay is not replays[-1])
            for replay, unchanged in progress.track(pairs)
        ]
        self._compared_replays = replays

    def _compare(
        self, replay: ReplayedTurn[DraftT, TurnT], unchanged: ReplayedTurn[DraftT, TurnT], *, is_committed: bool
    ) -> _Consequences:
        """Compare a turn with how it goes today if nothing is corrected, and that with how it was stored."""
        number = replay.now.turn.number
        own = replay._replace(was=unchanged.now)
        lapsed = self._lapsed(own)
        drifted = []
        if self._drift:
            drifted = self._drifted(unchanged, is_committed=is_committed)
            drifted = [text for text in drifted if text not in lapsed]
        if not is_committed:
            return _Consequences(number, [], lapsed, drifted, None)
        return _Consequences(number, self._differences(own), lapsed, drifted, replay.changed_reports())

    def _drifted(self, unchanged: ReplayedTurn[DraftT, TurnT], *, is_committed: bool) -> list[str]:
        if unchanged.goes_the_same:
            return []
        if not is_committed:
            return self._lapsed(unchanged)
        texts = [*self._differences(unchanged), *self._lapsed(unchanged)]
        if readers := ", ".join(map(self._reader_name, unchanged.changed_reports())):
            texts.append(_("Reports that differ: {factions}.", factions=readers))
        return texts or [_("Some of its steps differ, but no report does.")]

    def refresh(self) -> None:
        correction = self._selection.correction
        self.ask.hide()
        self._typing.setVisible(correction is not None)
        self._decision.setVisible(correction is not None)
        self.accept_button.setEnabled(bool(correction and correction.acts))
        self.reason.setText(correction.reason if correction else "")
        self._reason_message.say("", "")
        with self.page as page:
            if correction:
                self._write_changes(page, correction)
                self._write_correction(page, correction)
            else:
                self._write_invitation(page)
                self._write_undo_and_redo(page)
                self._write_old_lines(page)

    def _keep_reason(self, text: str) -> None:
        if correction := self._selection.correction:
            correction.reason = text

    def _accept(self) -> None:
        correction = self._selection.correction
        if not correction or not correction.acts:
            return
        if correction.reason.strip():
            self._selection.accept()
        else:
            self._reason_message.say(_("A correction needs a reason."), "error")
            self.reason.setFocus()

    def _confirm(self, question: str, answer: str, command: Callback, notice: str) -> None:
        def go_on() -> None:
            self._selection.past = None
            self._session.run(command, notice)

        self.ask.ask(question, Answer(f"{answer} (Enter)", go_on), Answer(_("Cancel") + " (Esc)", self.page.setFocus))

    def _write_invitation(self, page: TextPage) -> None:
        if past := self._selection.past:
            page.heading(_("Turn {turn} is committed.", turn=past))
            page.line(Link(self._invitation(), self._begin))
            page.line(Styled(_("Later turns are played again, and you see what changes before you accept."), "faint"))
        elif self._session.campaign.turn > 1:
            page.line(Styled(_("To correct an earlier turn, choose it above."), "faint"))
        else:
            page.line(Styled(_("No turn has been committed yet."), "faint"))

    def _write_undo_and_redo(self, page: TextPage) -> None:
        campaign = self._session.campaign
        last = campaign.turn - 1
        if last:
            question = _(
                "Go back to turn {turn}? All that was entered in it stays, "
                "and what has been entered since returns after the next commit.",
                turn=last,
            )
            notice = _("Back at turn {turn}, with all that was entered in it.", turn=last)
            undo = partial(self._confirm, question, _("Undo"), campaign.undo_commit, notice)
            page.heading(Link(_("Undo the commit of turn {turn}…", turn=last), undo))
        if campaign.redoable():
            redo = partial(self._session.run, campaign.redo_commit, _("Turn {turn} is committed.", turn=campaign.turn))
            page.heading(Link(_("Redo the commit of turn {turn}", turn=campaign.turn), redo))
        for turn, acts in sorted(campaign.draft.set_aside.items()):
            if acts:
                page.line(_("What was entered for turn {turn} is kept, and returns in that turn.", turn=turn))

    def _write_old_lines(self, page: TextPage) -> None:
        campaign = self._session.campaign
        branches = campaign.old_lines()
        if branches:
            page.heading(_("Old lines of history"))
        question = _("Return to that line? The present one is kept, and can be restored in its turn.")
        for branch in branches:
            command = partial(campaign.restore, branch)
            restore = partial(self._confirm, question, _("Restore"), command, _("The line is restored."))
            page.line(_describe_branch(branch), " ", Link(_("restore"), restore))
            if branch.cause == "correction":
                self._write_stored_correction(page, branch)

    def _write_stored_correction(self, page: TextPage, branch: Branch) -> None:
        edits = read_correction(self._session.campaign.log, branch).edits
        texts = [self._tell_edit(edit) for edit in edits[:_MOST_EDITS_OF_OLD_LINE]]
        if len(edits) > len(texts):
            texts.append(f"… +{len(edits) - len(texts)}")
        if branch.reason:
            texts.append(_("Reason: {reason}", reason=branch.reason))
        for text in texts:
            page.line(Styled(text, "faint"), indent=12, gap=1)

    def _begin(self) -> None:
        self._selection.begin_correction()

    def _write_changes(self, page: TextPage, correction: BaseCorrection[EditT, DraftT, TurnT]) -> None:
        if not correction.acts:
            return
        page.heading(_("Your changes to turn {turn}", turn=correction.number))
        for act in correction.acts:
            for edit in act:
                page.line(self._tell_edit(edit))
        page.line(Link(_("take back the last"), partial(self._session.run, correction.take_back)))
        self.prepare()
        if self._drift:
            page.line(Styled(_explain_drift(self._drift), "warning"))
        for consequences in self._consequences:
            has_own_news = consequences.differences or consequences.lapsed or consequences.changed_readers
            if has_own_news or consequences.drifted or consequences.turn == correction.number:
                self._write_consequences(page, consequences)

    def _write_consequences(self, page: TextPage, consequences: _Consequences) -> None:
        page.heading(_("In turn {turn}", turn=consequences.turn))
        for text in consequences.differences[:MOST_LINES]:
            page.line(text, gap=1)
        for text in consequences.lapsed:
            page.line(Styled(text, "warning"))
        if consequences.changed_readers is not None:
            readers = ", ".join(map(self._reader_name, consequences.changed_readers)) or _("none")
            page.line(Styled(_("Reports that differ: {factions}.", factions=readers), "bold"))
        if consequences.drifted:
            page.line(Styled(_("Even without your changes:"), "warning"), gap=1)
        for text in consequences.drifted[:MOST_LINES]:
            page.line(text, indent=12, gap=1)


def _explain_drift(drift: Drift) -> str:
    if drift == "newer engine":
        cause = _("This version of Voevoda plays these turns otherwise than the one that committed them.")
    else:
        cause = _("When turns are played again, standing orders write once more the cards that you took back.")
    return f"{cause} " + _("What comes of that is listed apart, and is accepted with your changes.")


def _describe_branch(branch: Branch) -> str:
    time = datetime.fromisoformat(branch.time).astimezone().strftime("%d.%m %H:%M")
    if branch.cause == "correction":
        return _("As it was before turn {turn} was corrected, at {time}.", turn=branch.turn, time=time)
    return _("As it was before another line was restored, at {time}.", time=time)
