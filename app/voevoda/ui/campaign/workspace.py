"""What the panels on the rail have in common."""

from abc import abstractmethod
from typing import Protocol

from PySide6.QtWidgets import QStackedWidget, QWidget

from voevoda.ui.tasks import Work

PANEL_WIDTH = 456


class Zoomable(Protocol):
    """Whatever the View menu can zoom."""

    def zoom(self, factor: float) -> None: ...
    def fit(self) -> None: ...


class BaseStage(QStackedWidget):
    """The middle of the window: the map, which is its first widget, or what a panel shows in its place."""

    @abstractmethod
    def fit(self) -> None:
        """Show the whole map."""

    def put(self, widget: QWidget) -> None:
        """Show this widget until the next refresh."""
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)


class BaseWorkspace(QWidget):
    """The panel that a button of the rail opens. It holds no game data, and shows the session's afresh when told."""

    @property
    @abstractmethod
    def canvas(self) -> Zoomable:
        """What the View menu zooms."""

    @abstractmethod
    def refresh(self) -> None:
        """Show the session as it is now, to its audience. It is called while this is the open panel."""

    def slow_work(self) -> Work | None:
        """Return whatever `refresh` would otherwise hold the window up for, or None if there is nothing of the kind.

        The screen does that work in another thread, just before `refresh`. So the work may read the campaign and
        keep its results for `refresh` to find, but it must not touch a widget.
        """
        return None

    def opened(self) -> None:
        """Take the focus. It is called after `refresh`, when the master comes to this panel."""

    def before_refresh(self) -> None:
        """Clear the stage of this panel's things, since the window is about to be refreshed, perhaps with another."""

    def audience_changed(self) -> None:
        """Put away what the new audience must not see. It is called whether or not this panel is open."""

    def undo(self) -> bool:
        """Answer Ctrl+Z, and return True if the campaign is to be left alone."""
        return False

    def redo(self) -> bool:
        """Answer Ctrl+Y, and return True if the campaign is to be left alone."""
        return False

    def unfinished(self) -> object:
        """Return what is typed but not yet stored, for `resume` to have when the window is built again."""
        return None

    def resume(self, unfinished: object) -> None:
        """Put back what `unfinished` returned."""

    def closing_question(self) -> str:
        """Return a question to ask before the campaign is closed, if closing would lose work."""
        return ""
