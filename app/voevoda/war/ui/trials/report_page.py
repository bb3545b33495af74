"""The page with a trial's report, alone or beside the one before it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.file_dialogs import ask_file_to_write
from voevoda.ui.host import Host
from voevoda.ui.message_room import Remark
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, row
from voevoda.war.printing.trial_report import write_trial_report
from voevoda.war.ui.trials.plan import TrialRun
from voevoda.war.ui.trials.report_view import TrialReportView
from voevoda.war.ui.trials.runner import TrialRunner

_CHOICE_WIDTH = 270


class ReportPage(QWidget):
    """The report, under the choice of what it shows and the ways to save it."""

    game_chosen = Signal(int)
    saved = Signal(object)  # the path

    def __init__(self, runner: TrialRunner, host: Host) -> None:
        super().__init__()
        self._runner = runner
        self._host = host
        self._shown_runs: list[TrialRun] = []
        self.choice = ChoiceBox(self._choose)
        self.choice.setFixedWidth(scaled(_CHOICE_WIDTH))
        self._latest_changes = Remark()
        self._earlier_changes = Remark()
        buttons = [
            button(_("Save as PDF…"), partial(self._save, "PDF", ".pdf")),
            button(_("Save as HTML…"), partial(self._save, "HTML", ".html")),
        ]
        self.view = TrialReportView(host.theme)
        self.view.game_chosen.connect(self.game_chosen)

        top = row(self.choice, column(self._earlier_changes, self._latest_changes, spacing=0), *buttons, margin=8)
        top.setStretch(1, 1)
        layout = column(top, self.view, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.view)

    def refresh(self) -> None:
        """Show the trials that the runner has chosen."""
        runner = self._runner
        plan = runner.plan
        choices = {
            "both": _("Both trials, side by side"),
            "latest": _("Only the latest trial"),
            "earlier": _("Only the trial before it"),
        }
        alone = "latest" if runner.shows_latest else "earlier"
        self.choice.offer(choices, "both" if runner.shows_latest and runner.shows_earlier else alone)
        self.choice.setVisible(plan.earlier is not None)
        self._latest_changes.say(_("The latest trial: {changes}", changes=_changes_in(plan.latest)), "faint")
        self._latest_changes.setVisible(runner.shows_latest)
        self._earlier_changes.say(_("The trial before it: {changes}", changes=_changes_in(plan.earlier)), "faint")
        self._earlier_changes.setVisible(runner.shows_earlier and plan.earlier is not None)

        runs = runner.shown_runs
        if list(map(id, runs)) != list(map(id, self._shown_runs)):  # or the master would lose the place in it
            self._shown_runs = runs
            self.view.show_report(*(run.shown for run in runs))

    def _choose(self, key: str) -> None:
        self._runner.shows_latest = key != "earlier"
        self._runner.shows_earlier = key != "latest"
        self.refresh()

    def _save(self, kind: str, suffix: str) -> None:
        host = self._host
        usual = Path(host.usual_folder(), _("trial") + suffix)
        try:
            path = ask_file_to_write(self, _("Save the report"), usual, {suffix: kind})
        except RefusalError as refusal:
            host.refuse(*refusal.problems)
            return
        if not path:
            return
        shown, *others = (run.shown for run in self._shown_runs)
        earlier = others[0] if others else None
        host.tasks.run(partial(write_trial_report, path, shown, earlier), lambda _written: self.saved.emit(path))


def _changes_in(run: TrialRun | None) -> str:
    changes = run.describe_changes() if run else []
    return "; ".join(changes) or _("no changes for the trial")
