"""What the window does for whatever fills it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from voevoda.storage.campaign import OpenCampaign
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.mode import Mode
from voevoda.ui.preferences import Preferences
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback


class Host(Protocol):
    """The main window, as the packages below the shell see it."""

    preferences: Preferences
    tasks: BlockingTasks

    @property
    def theme(self) -> Theme: ...

    def window(self) -> QWidget:
        """Return the window itself, as a parent for dialogs."""

    def refuse(self, *problems: str) -> None:
        """Tell the master why something could not be done."""

    def hide_secrets(self) -> None:
        """Answer F9, when it was pressed in another window."""

    def usual_folder(self) -> str:
        """Return the folder in which file dialogs begin."""

    def ask_campaign_file(self, stem: str) -> Path | None:
        """Ask where a new campaign is to be saved. Return None if the master cancels."""

    def open_campaign(self, path: Path, then: Callback | None = None) -> None:
        """Open a campaign file. `then` is called once it is on screen, or has been refused."""

    def open_campaign_with(self, opener: Callable[[], OpenCampaign]) -> None:
        """Show the campaign that this function opens or makes. It is called in another thread."""

    def open_reports(self, paths: Sequence[Path]) -> None:
        """Keep the Realm reports in these ZIPs, and show them in the player's client."""

    def choose_reports(self) -> None:
        """Ask for such ZIPs, and open them."""

    def open_kept_game(self, folder: Path) -> None:
        """Show a game that the player's client keeps."""

    def close_file(self) -> None:
        """Close the open campaign or table, and go back to the first screen."""

    def show_manual(self, page: str = "") -> None:
        """Open the manual at this page, or else at the one for what is on screen."""

    def choose_map_for_campaign(self) -> None:
        """Offer the ready maps, as the first step of a new campaign."""

    def edit_campaign_map(self) -> None:
        """Open the map of the open campaign in the map editor."""

    def show_mode(self, mode: Mode) -> None:
        """Build this mode's widget and show it, over whichever mode is on screen."""

    def may_close_mode(self, mode: Mode) -> bool:
        """Ask the master about the work in this mode and any above it, and return whether they may be closed."""

    def remove_mode(self, mode: Mode) -> None:
        """Close this mode and any above it, and show the one below."""
