"""The History tab: undo and redo of a commit, the correction of a past turn, and old lines."""

from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.campaign.core.log import Branch
from voevoda.campaign.war.correction import Correction, Replay
from voevoda.campaign.war.entries import CardEntered, CardWithdrawn
from voevoda.campaign.war.wording import differences, no_longer_applying, tell_edit
from voevoda.console.ask import Answer, Ask
from voevoda.console.page import Link, Page, Toned
from voevoda.console.theme import Theme
from voevoda.console.war.resolver.bench import Bench
from voevoda.console.widgets import Do, button, column, holding, label, row, say
from voevoda.exchange.war.batch import tell_retyped
from voevoda.game.codes import in_code_order
from voevoda.game.pace import paced
from voevoda.language import _
from voevoda.narration.war.names import Names, listed
from voevoda.war.grammar import Reader, UnreadableError, write_card

_MOST = 150


class History(QWidget):
    def __init__(self, bench: Bench, theme: Theme) -> None:
        super().__init__()
        self._bench, self._session = bench, bench.session
        self.page, self.ask = Page(theme), Ask()
        self.card, self.trouble = QLineEdit(), label()
        self.card.setPlaceholderText(_("The right card, or a late one, as in L4: H1, H2"))
        self.card.returnPressed.connect(self._enter_card)
        self.accept_button = button(_("Accept the correction"), bench.accept, "main")
        discard = button(_("Discard it"), lambda: bench.look_at(bench.past))
        self._typing, self._deciding = (
            holding(column(self.card, self.trouble)),
            holding(row(self.accept_button, discard)),
        )
        self.setLayout(column(self._typing, self.page, self.ask, self._deciding))
        say(self.trouble, "")

    def refresh(self, names: Names) -> None:
        correction = self._bench.correction
        self.ask.hide()
        self._typing.setVisible(correction is not None)
        self._deciding.setVisible(correction is not None)
        self.accept_button.setEnabled(bool(correction and correction.acts))
        with self.page as page:
            if correction:
                self._write_correction(page, correction, names)
            else:
                self._write_history(page)

    def _confirm(self, question: str, answer: str, command: Do, notice: str) -> None:
        def go_on() -> None:
            self._bench.past = None
            self._session.do(command, notice)

        self.ask.ask(question, Answer(f"{answer} (Enter)", go_on), Answer(_("Cancel") + " (Esc)", self.page.setFocus))

    def _write_history(self, page: Page) -> None:
        campaign, past = self._session.campaign, self._bench.past
        last = campaign.turn - 1
        if past:
            page.heading(_("Turn {turn} is committed.", turn=past))
            page.line(Link(_("Correct a card or a ruling in it…"), self._begin))
            page.line(Toned(_("Later turns are played again, and you see what changes before you accept."), "faint"))
        elif last:
            page.line(Toned(_("To correct a card in an earlier turn, choose that turn above."), "faint"))
        else:
            page.line(Toned(_("No turn has been committed yet."), "faint"))
        if last:
            question = _(
                "Go back to turn {turn}? Its cards and rulings stay, "
                "and what has been entered since returns after the next commit.",
                turn=last,
            )
            notice = _("Back at turn {turn}, with its cards and rulings.", turn=last)
            page.heading(
                Link(
                    _("Undo the commit of turn {turn}…", turn=last),
                    partial(self._confirm, question, _("Undo"), campaign.undo_commit, notice),
                )
            )
        if campaign.redoable():
            redo = partial(self._session.do, campaign.redo_commit, _("Turn {turn} is committed.", turn=campaign.turn))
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
        self.card.setFocus()

    def _write_correction(self, page: Page, correction: Correction, names: Names) -> None:
        turn = correction.corrected.turn
        if correction.acts:
            page.heading(_("Your changes to turn {turn}", turn=correction.number))
            for edit in (edit for act in correction.acts for edit in act):
                page.line(tell_edit(edit, names))
            page.line(Link(_("take back the last"), partial(self._session.do, correction.take_back)))
            first, *_between, last = correction.replays
            with paced(correction.replays) as replays:
                for one in replays:
                    self._write_consequences(page, one, names, is_first=one is first, is_last=one is last)
        else:
            page.line(Toned(_("Type a card above, or overrule a step. Nothing changes until you accept."), "faint"))
        page.heading(_("The cards of turn {turn}", turn=correction.number))
        for head in in_code_order(turn.cards)[:_MOST]:
            text = write_card(turn.cards[head])
            withdraw = Link(_("withdraw"), partial(self._bench.record, [CardWithdrawn(head)]))
            page.line(Link(head, partial(self._edit, text)), text[len(head) :], " · ", withdraw, gap=1)

    def _write_consequences(self, page: Page, replay: Replay, names: Names, *, is_first: bool, is_last: bool) -> None:
        """The last turn is the current one, which has no result yet."""
        changes = [] if is_last else list(differences(replay.was.turn.state, replay.now.turn.state, names))
        reports = [] if is_last else replay.changed_reports()
        lapsed = no_longer_applying(replay, names)
        if changes or reports or lapsed or is_first:
            page.heading(_("In turn {turn}", turn=replay.now.turn.number))
            for text in changes[:_MOST]:
                page.line(text, gap=1)
            for text in lapsed:
                page.line(Toned(text, "warning"))
            if not is_last:
                factions = listed(map(names.faction, reports)) or _("none")
                page.line(Toned(_("Reports that differ: {factions}.", factions=factions), "bold"))

    def _edit(self, text: str) -> None:
        self.card.setText(text)
        self.card.setFocus()

    def _enter_card(self) -> None:
        text = self.card.text().strip()
        try:
            reader = Reader(self._bench.played.turn.before, keys_first=bool(self._session.preferences.now.keys_first))
            reading = reader.line(text)
        except UnreadableError as error:
            say(self.trouble, error.cause, "error")
            return
        if reading and self._bench.record([CardEntered(text, reading.card)]):
            say(self.trouble, " ".join(tell_retyped(*pair) for pair in reading.retyped), "warning")
            self.card.clear()


def _tell_branch(branch: Branch) -> str:
    time = datetime.fromisoformat(branch.time).astimezone().strftime("%d.%m %H:%M")
    if branch.cause == "correction":
        return _("As it was before turn {turn} was corrected, at {time}.", turn=branch.turn, time=time)
    return _("As it was before another line was restored, at {time}.", time=time)
