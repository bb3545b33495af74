"""A mode is what fills the window: the first screen, a campaign, a table of miniatures, or the map editor."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.menu_items import MenuItem, MenuName


class Mode:
    """Holds what is open, and builds the widget that shows it.

    A mode outlives its widget, which is built again after a change of language, theme or scale, and when another
    mode that has covered it closes.
    """

    def prepare(self) -> None:
        """Do some of the next `build` beforehand, so that one long pause becomes two short ones."""

    @abstractmethod
    def build(self) -> QWidget:
        """Make the widget afresh, in the present language and theme."""

    @abstractmethod
    def refuse(self, problems: Sequence[str]) -> None:
        """Tell the master why something could not be done."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What the window's title says before the program's name."""

    @property
    @abstractmethod
    def help_page(self) -> tuple[str, int]:
        """The page of the manual that F1 opens, and the number of its section."""

    def shown(self) -> None:
        """Take the focus, now that the widget is in the window."""

    def put_away(self) -> None:
        """Remember what is half typed and stop updating the widget, which is about to be deleted."""

    def keep_input(self, widget: QWidget, tasks: BlockingTasks) -> Callable[[QWidget], None]:
        """Note the widget's open forms, fields and focus. Return what puts them into the next widget."""
        from voevoda.ui.kept_input import keep_input, restore_input  # the start has no need of it

        return partial(restore_input, kept=keep_input(widget), tasks=tasks)

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        """Return what this mode adds to a menu."""
        return []

    def hide_secrets(self) -> None:
        """Answer F9, when it was pressed where the menus could not hear it."""

    def wants_file(self, _file: Path) -> bool:
        """Return whether a dropped file is for this mode, even if the window could open it by itself."""
        return False

    def take_drop(self, files: list[Path], text: str) -> bool:
        """Take files or text that were dropped on the window. Return False to have the first file opened."""
        return False

    def may_close(self) -> bool:
        """Ask the master about any work that closing would lose, and return whether to go on."""
        return True

    def close(self) -> None:
        """Let go of whatever is open."""
