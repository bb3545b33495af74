"""What the panels on the rail have in common."""

from typing import Protocol

from PySide6.QtWidgets import QStackedWidget, QWidget

PANEL_WIDTH = 456


class Canvas(Protocol):
    def zoom(self, factor: float) -> None: ...
    def fit(self) -> None: ...


class AnyStage(QStackedWidget):
    """The middle of the window: the map, which is its first widget, or what a panel shows in its place."""

    def fit(self) -> None:
        """Shows the whole map."""
        raise NotImplementedError

    def put(self, widget: QWidget) -> None:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)


class AnyWorkspace(QWidget):
    @property
    def canvas(self) -> Canvas:
        """What the View menu zooms."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the session as it is now, to its audience. Called while this is the open panel."""
        raise NotImplementedError

    def opened(self) -> None:
        """Called after `refresh` when the master comes to this panel."""

    def before_refresh(self) -> None:
        """The window is about to be refreshed, perhaps with another panel."""

    def audience_changed(self) -> None:
        """Put away what the new audience must not see. Called whether or not this panel is open."""

    def undo(self) -> bool:
        """Says whether the panel has dealt with the key itself, so that the campaign is left alone."""
        return False

    def redo(self) -> bool:
        return False

    def unfinished(self) -> object:
        """What is typed but not yet stored, to be handed to `resume` when the window is built again."""
        return None

    def at_stake(self) -> str:
        """A question to be asked before the campaign is closed, if that would lose work."""
        return ""

    def resume(self, unfinished: object) -> None:
        pass
