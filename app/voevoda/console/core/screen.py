"""The window's content while a campaign is open: the rail, the stage, and the chosen workspace."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from voevoda.campaign.core.correction import AnyCorrection
from voevoda.console.core.curtain import Curtain
from voevoda.console.core.session import SomeSession
from voevoda.console.core.workspace import PANEL_WIDTH, AnyStage, AnyWorkspace
from voevoda.console.widgets import Do, button, column, framed, label, set_role, shortcut

W = TypeVar("W", bound=AnyWorkspace)
Menu = Literal["campaign", "map", "view", "tools", "help"]


class Item(NamedTuple):
    """Of a menu."""

    text: str
    do: Do
    keys: tuple[str, ...] = ()
    for_master: bool = True


class Unfinished(NamedTuple):
    """What is typed but not stored, while the window is built again or shows the map editor."""

    work: dict[str, object]
    place: str


class AnyScreen(QWidget):
    """A workspace is the attribute that its place names. For a quick start, most are built when needed."""

    first_place = "desk"
    help: Mapping[str, tuple[str, int]]  # by place: the page of the manual, and the number of its section

    def __init__(self, session: SomeSession, stage: AnyStage) -> None:
        super().__init__()
        self.session, self._stage, self._audience = session, stage, session.audience
        self.place = self.first_place
        self._built: dict[str, AnyWorkspace] = {}
        self._panels = QStackedWidget()
        self._panels.setFixedWidth(PANEL_WIDTH)

    def _lay_out(self, titles: Mapping[str, str], *header: QWidget) -> None:
        self.rail = {place: button(title, partial(self.open, place), "rail") for place, title in titles.items()}
        for number, (place, one) in enumerate(self.rail.items(), start=1):
            one.setCheckable(True)
            one.setToolTip(f"Ctrl+{number}")
            shortcut(self, f"Ctrl+{number}", partial(self.open, place))
        self.title, self.notice, self.curtain = label(role="heading", wrap=False), label(), Curtain(self.session)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice.setContentsMargins(10, 4, 10, 4)
        self.notice.setMaximumHeight(80)
        middle = column(self._stage, self.notice, spacing=0)
        self.setLayout(framed([self.title, *header, self.curtain], list(self.rail.values()), middle, self._panels))
        self.session.changed.connect(self._refresh)
        self.session.told.connect(self._tell)

    def items(self, menu: Menu) -> Sequence[Item]:
        """What its rule set adds to the menu."""
        raise NotImplementedError

    def take_drop(self, files: list[Path], text: str) -> None:
        raise NotImplementedError

    @property
    def correction(self) -> AnyCorrection[Any, Any, Any] | None:
        raise NotImplementedError

    def _heading(self) -> str:
        raise NotImplementedError

    def _is_closed(self, place: str) -> bool:
        """To the present audience."""
        raise NotImplementedError

    def _refuge(self) -> str:
        """The place to show when the chosen one is closed."""
        raise NotImplementedError

    def _is_switched_off(self, _place: str) -> bool:
        return False

    def _add(self, place: str, workspace: W) -> W:
        self._built[place] = workspace
        self._panels.addWidget(workspace)
        return workspace

    def detach(self) -> None:
        """Qt deletes a replaced screen only later, and until then it must not answer the session."""
        self.session.changed.disconnect(self._refresh)
        self.session.told.disconnect(self._tell)

    def unfinished(self) -> Unfinished:
        return Unfinished({place: one.unfinished() for place, one in self._built.items()}, self.place)

    def at_stake(self) -> list[str]:
        return [question for one in self._built.values() if (question := one.at_stake())]

    def resume(self, unfinished: Unfinished | None) -> None:
        for place, work in unfinished.work.items() if unfinished else ():
            getattr(self, place).resume(work)

    @property
    def workspace(self) -> AnyWorkspace:
        workspace: AnyWorkspace = getattr(self, self.place)
        return workspace

    def open(self, place: str) -> None:
        if not self._is_switched_off(place):
            self._before_opening(place)
            self.place = place
            self._refresh()
            self.workspace.opened()

    def _before_opening(self, _place: str) -> None:
        self.setFocus()  # or Qt would hand the focus to whichever of the panel's fields it finds first

    def undo(self) -> None:
        if not self.workspace.undo():
            self.session.undo()

    def redo(self) -> None:
        if not self.workspace.redo():
            self.session.redo()

    def _refresh(self) -> None:
        session = self.session
        if self._audience != session.audience:
            for workspace in self._built.values():
                workspace.audience_changed()
        if self._is_closed(self.place):
            self.place = self._refuge()
        self._panels.setCurrentWidget(self.workspace)
        for place, one in self.rail.items():
            one.setChecked(place == self.place)
            one.setEnabled(not self._is_closed(place))
            one.setVisible(not self._is_switched_off(place))
        self.title.setText(self._heading())
        self.curtain.refresh()
        self._stage.setCurrentIndex(0)
        for workspace in self._built.values():
            workspace.before_refresh()
        self.workspace.refresh()
        if self._audience != session.audience:
            self._audience = session.audience
            self._stage.fit()  # where the master was looking is a hint too
            self.workspace.opened()

    def _tell(self, text: str, tone: str) -> None:
        self.notice.setText(text)
        set_role(self.notice, tone)
