"""The progress of work that leaves the window free."""

from PySide6.QtWidgets import QProgressBar, QWidget

from voevoda.base.language import _
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, label, row


class TaskBar(QWidget):
    """A progress bar with Cancel, which is on show while its task is busy."""

    def __init__(self, task: Task, title: str) -> None:
        super().__init__()
        self._task = task
        self.bar = QProgressBar()
        self.bar.setValue(0)
        self.cancel_button = button(_("Cancel (Esc)"), task.cancel, "small")
        self.setLayout(row(label(title, wrap=False), self.bar, self.cancel_button, margin=8))
        task.progressed.connect(self._show_progress)
        for ending in (task.done, task.refused, task.stopped):
            ending.connect(self.refresh)
        self.setHidden(True)

    def refresh(self) -> None:
        """Show the bar, from its start, or else hide it."""
        self.bar.setValue(0)
        self.setVisible(self._task.is_busy)

    def _show_progress(self, share: float) -> None:
        self.bar.setValue(round(100 * share))
