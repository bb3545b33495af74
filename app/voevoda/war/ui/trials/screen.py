"""The window's content during trials: the terms, the report and the replay, each behind a button of the rail."""

from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.host import Host
from voevoda.ui.icons import rail_button
from voevoda.ui.keys import SECRETS_OFF, key_name
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.widgets import Callback, button, column, label, shortcut, show_message, window_layout
from voevoda.war.ui.trials.replay_page import ReplayPage
from voevoda.war.ui.trials.report_page import ReportPage
from voevoda.war.ui.trials.runner import TrialRunner
from voevoda.war.ui.trials.task_bar import TaskBar
from voevoda.war.ui.trials.terms_page import TermsPage

PageName = Literal["terms", "report", "replay"]


class TrialScreen(QWidget):
    """Leads from page to page as the runner's work ends. A page is built when it is first opened."""

    def __init__(self, runner: TrialRunner, host: Host, *, close: Callback, hide_secrets: Callback | None) -> None:
        super().__init__()
        self.runner = runner
        self._host = host
        self.page: PageName = "terms"
        self._pages = QStackedWidget()
        self.rail = self._build_rail()
        self.run_bar = TaskBar(runner.running, _("The trial games are being played"))
        self.replay_bar = TaskBar(runner.replaying, _("The game is being played again"))
        self.notice = label()
        self.notice.setContentsMargins(scaled(10), scaled(4), scaled(10), scaled(4))

        heading = label(f"{_('Trial games')} · {runner.ground.game.state.title}", "heading", wrap=False)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header: list[QWidget] = [heading]
        if hide_secrets:
            header.append(label(_("Secrets are showing"), wrap=False))
            header.append(button(_("Secrets off ({key})", key=key_name(SECRETS_OFF)), hide_secrets, "small"))
        header.append(button(_("Close the trial"), close, "small"))
        middle = column(self._pages, self.run_bar, self.replay_bar, ScrollingMessage(self.notice), spacing=0)
        self.setLayout(window_layout(header, list(self.rail.values()), middle, QWidget()))
        self.tell("")

        shortcut(self, "Ctrl+Return", self.run)
        shortcut(self, "Ctrl+Enter", self.run)
        shortcut(self, "Esc", self._escape)
        self._connections = [
            (runner.ground_changed, self._clear_notice),
            (runner.run_finished, self._show_new_report),
            (runner.game_replayed, self._show_new_game),
            (runner.running.stopped, self._tell_of_cancel),
            (runner.running.refused, self._refresh),
        ]
        for signal, slot in self._connections:
            signal.connect(slot)

    def detach(self) -> None:
        """Stop answering the runner. Qt deletes a replaced screen only later."""
        for signal, slot in self._connections:
            signal.disconnect(slot)

    def _build_rail(self) -> dict[PageName, QPushButton]:
        pages: dict[PageName, tuple[str, str]] = {
            "terms": ("scale", _("Terms")),
            "report": ("file-text", _("Report")),
            "replay": ("swords", _("Replay")),
        }
        rail: dict[PageName, QPushButton] = {}
        for page, (icon, title) in pages.items():
            key = f"Ctrl+{len(rail) + 1}"
            rail[page] = rail_button(icon, title, partial(self._choose_page, page), key)
            shortcut(self, key, rail[page].click)
        return rail

    # The pages

    @cached_property
    def terms(self) -> TermsPage:
        page = TermsPage(self.runner, self._host, self.run)
        self._pages.addWidget(page)
        return page

    @cached_property
    def report(self) -> ReportPage:
        page = ReportPage(self.runner, self._host)
        page.game_chosen.connect(self._open_game)
        page.saved.connect(self._tell_of_file)
        self._pages.addWidget(page)
        return page

    @cached_property
    def replay(self) -> ReplayPage:
        assert self.runner.replayed is not None
        page = ReplayPage(self.runner.replayed, self._host, back=partial(self.open, "report"))
        page.game_chosen.connect(self._open_other_game)
        self._pages.addWidget(page)
        return page

    @property
    def page_with_map(self) -> TermsPage | ReplayPage | None:
        """The open page, if it has a map and a side panel."""
        page = self._pages.currentWidget()
        return page if isinstance(page, TermsPage | ReplayPage) else None

    def open(self, page: PageName) -> None:
        """Show a page. The report needs a trial, and the replay a game."""
        self.page = page
        if page == "terms":
            self._pages.setCurrentWidget(self.terms)
            self.terms.setFocus()
        elif page == "report":
            self._pages.setCurrentWidget(self.report)
            self.report.refresh()
            self.report.setFocus()
        elif game := self.runner.replayed:
            self._pages.setCurrentWidget(self.replay)
            self.replay.show_game(game, "" if game.run is self.runner.plan.latest else _("An earlier trial"))
        self._refresh()

    def _choose_page(self, page: PageName) -> None:
        self._clear_notice()
        game = self.runner.replayed
        if page == "replay" and (game is None or game.run is not self.runner.shown_runs[0]):
            self._open_game(game.number if game else 1)
        else:
            self.open(page)

    def _refresh(self) -> None:
        for page, page_button in self.rail.items():
            page_button.setChecked(page == self.page)
            page_button.setEnabled(page == "terms" or self.runner.plan.latest is not None)
        if self.page == "terms":
            self.terms.run_button.setEnabled(not self.runner.running.is_busy)
        self.run_bar.refresh()
        self.replay_bar.refresh()

    # The work

    def run(self) -> None:
        """Begin a trial, unless one is under way. A price or a fort that was typed, but not applied, counts too."""
        if self.runner.running.is_busy:
            return
        typed = self.terms.forms.open_form.typed_change()
        if typed and typed.would_change(self.runner.ground.game):
            self.runner.add_change(typed, then=self._begin)
        else:
            self._begin()

    def _begin(self) -> None:
        self._clear_notice()
        try:
            self.runner.run()
        except RefusalError as refusal:
            self.tell(str(refusal), "error")
        if self.page == "terms" and self.terms.run_button.hasFocus():
            self.terms.setFocus()  # the button is about to be switched off
        self._refresh()

    def _show_new_report(self) -> None:
        if self.page == "replay":
            self.tell(_("The trial has ended, and its report is ready."), "good")
            self._refresh()
        else:
            self.open("report")

    def _open_game(self, number: int) -> None:
        """Open a game of the trial that the report shows, or of the later one if it shows two."""
        run = self.runner.shown_runs[0]
        self.runner.replay(run, min(number, run.trial.terms.games))
        self._refresh()

    def _open_other_game(self, number: int) -> None:
        assert self.runner.replayed is not None
        self.runner.replay(self.runner.replayed.run, number)
        self._refresh()

    def _show_new_game(self) -> None:
        self._clear_notice()
        self.open("replay")

    def _escape(self) -> None:
        """Cancel the work that was begun last or, with none, leave the replay."""
        if self.runner.replaying.is_busy:
            self.runner.replaying.cancel()
        elif self.runner.running.is_busy:
            self.runner.running.cancel()
        elif self.page == "replay":
            self.open("report")

    # Notices

    def tell(self, text: str, tone: str = "") -> None:
        """Show a notice under the pages. An empty one takes it away."""
        show_message(self.notice, text, tone)

    def _clear_notice(self) -> None:
        self.tell("")

    def _tell_of_cancel(self) -> None:
        self.tell(_("Cancelled."))
        self._refresh()

    def _tell_of_file(self, path: Path) -> None:
        self.tell(_("Saved as {file}", file=path), "good")
