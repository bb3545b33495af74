"""The History tab: undo and redo of a commit, the correction of a past turn, and old lines."""

from datetime import datetime
from functools import partial
from typing import Generic

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.storage.correction import AnyCorrection, AnyReplay
from voevoda.storage.draft import D, T
from voevoda.storage.entries import E
from voevoda.storage.log import Branch
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.question_bar import Answer, Ask
from voevoda.ui.resolver.turn_selection import AnyBench
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, holding, row

MOST_LINES = 150


class AnyHistory(QWidget, Generic[E, D, T]):
    def __init__(self, bench: AnyBench[E, D, T], theme: Theme, typing: QWidget) -> None:
        """`typing` stands above the page during a correction."""
        super().__init__()
        self._bench, self._session, self._typing = bench, bench.session, typing
        self.page, self.ask = Page(theme), Ask()
        self.accept_button = button(_("Accept the correction"), bench.accept, "main")
        self._deciding = holding(row(self.accept_button, button(_("Discard it"), lambda: bench.look_at(bench.past))))
        self.setLayout(column(typing, self.page, self.ask, self._deciding))

    def _invitation(self) -> str:
        """To begin a correction."""
        raise NotImplementedError

    def _tell_edit(self, edit: E) -> str:
        raise NotImplementedError

    def _differences(self, replay: AnyReplay[D, T]) -> list[str]:
        """Between the two ends of a turn."""
        raise NotImplementedError

    def _lapsed(self, replay: AnyReplay[D, T]) -> list[str]:
        """What was entered in it, and no longer applies."""
        raise NotImplementedError

    def _reader_name(self, reader: str) -> str:
        return self._session.reader_name(reader)

    def _write_correction(self, page: Page, correction: AnyCorrection[E, D, T]) -> None:
        """How the turn may be changed."""
        raise NotImplementedError

    def refresh(self) -> None:
        correction = self._bench.correction
        self.ask.hide()
        self._typing.setVisible(correction is not None)
        self._deciding.setVisible(correction is not None)
        self.accept_button.setEnabled(bool(correction and correction.acts))
        with self.page as page:
            if correction:
                self._write_changes(page, correction)
                self._write_correction(page, correction)
            else:
                self._write_history(page)

    def _confirm(self, question: str, answer: str, command: Do, notice: str) -> None:
        def go_on() -> None:
            self._bench.past = None
            self._session.run(command, notice)

        self.ask.ask(question, Answer(f"{answer} (Enter)", go_on), Answer(_("Cancel") + " (Esc)", self.page.setFocus))

    def _write_history(self, page: Page) -> None:
        campaign, past = self._session.campaign, self._bench.past
        last = campaign.turn - 1
        if past:
            page.heading(_("Turn {turn} is committed.", turn=past))
            page.line(Link(self._invitation(), self._begin))
            page.line(Toned(_("Later turns are played again, and you see what changes before you accept."), "faint"))
        elif last:
            page.line(Toned(_("To correct an earlier turn, choose it above."), "faint"))
        else:
            page.line(Toned(_("No turn has been committed yet."), "faint"))
        if last:
            question = _(
                "Go back to turn {turn}? All that was entered in it stays, "
                "and what has been entered since returns after the next commit.",
                turn=last,
            )
            notice = _("Back at turn {turn}, with all that was entered in it.", turn=last)
            page.heading(
                Link(
                    _("Undo the commit of turn {turn}…", turn=last),
                    partial(self._confirm, question, _("Undo"), campaign.undo_commit, notice),
                )
            )
        if campaign.redoable():
            redo = partial(self._session.run, campaign.redo_commit, _("Turn {turn} is committed.", turn=campaign.turn))
            page.heading(Link(_("Redo the commit of turn {turn}", turn=campaign.turn), redo))
        for turn, acts in sorted(campaign.draft.set_aside.items()):
            if acts:
                page.line(_("What was entered for turn {turn} is kept, and returns in that turn.", turn=turn))
        if lines := campaign.old_lines():
            page.heading(_("Old lines of history"))
        for branch in lines:
            question = _("Return to that line? The present one is kept, and can be restored in its turn.")
            restore = partial(
                self._confirm, question, _("Restore"), partial(campaign.restore, branch), _("The line is restored.")
            )
            page.line(_tell_branch(branch), " ", Link(_("restore"), restore))

    def _begin(self) -> None:
        self._bench.begin_correction()

    def _write_changes(self, page: Page, correction: AnyCorrection[E, D, T]) -> None:
        if not correction.acts:
            return
        page.heading(_("Your changes to turn {turn}", turn=correction.number))
        for edit in (edit for act in correction.acts for edit in act):
            page.line(self._tell_edit(edit))
        page.line(Link(_("take back the last"), partial(self._session.run, correction.take_back)))
        first, *_between, last = correction.replays
        for one in correction.replays:
            self._write_consequences(page, one, is_first=one is first, is_last=one is last)

    def _write_consequences(self, page: Page, replay: AnyReplay[D, T], *, is_first: bool, is_last: bool) -> None:
        """The last turn is the current one, which has no result yet."""
        changes, reports = ([], []) if is_last else (self._differences(replay), replay.changed_reports())
        lapsed = self._lapsed(replay)
        if changes or reports or lapsed or is_first:
            page.heading(_("In turn {turn}", turn=replay.now.turn.number))
            for text in changes[:MOST_LINES]:
                page.line(text, gap=1)
            for text in lapsed:
                page.line(Toned(text, "warning"))
            if not is_last:
                readers = ", ".join(map(self._reader_name, reports)) or _("none")
                page.line(Toned(_("Reports that differ: {factions}.", factions=readers), "bold"))


def _tell_branch(branch: Branch) -> str:
    time = datetime.fromisoformat(branch.time).astimezone().strftime("%d.%m %H:%M")
    if branch.cause == "correction":
        return _("As it was before turn {turn} was corrected, at {time}.", turn=branch.turn, time=time)
    return _("As it was before another line was restored, at {time}.", time=time)
