"""The window while nothing is open."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from voevoda.shell.shell_host import ShellHost
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import Callback


class StartMode(Mode):
    """Shows the first screen."""

    def __init__(self, host: ShellHost) -> None:
        self._host = host

    @property
    def title(self) -> str:
        return ""

    @property
    def help_page(self) -> tuple[str, int]:
        return "start", 0

    def build(self) -> QWidget:
        from voevoda.shell.start_screen import StartScreen  # a start that opens a campaign does without it

        self._screen = StartScreen(self._host)
        return self._screen

    def shown(self) -> None:
        self._screen.lead_button.setFocus()

    def refuse(self, problems: Sequence[str]) -> None:
        self._screen.refuse(problems)

    def offer(self, text: str, do: Callback) -> None:
        """Offer a way on after a refusal, such as a backup to restore."""
        self._screen.offer(text, do)
