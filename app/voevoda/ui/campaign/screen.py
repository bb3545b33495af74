"""The window's content while a campaign is open: the rail, the stage, and the chosen workspace."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QStackedWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.storage.correction import BaseCorrection
from voevoda.ui.campaign.alert_bar import AlertBar
from voevoda.ui.campaign.privacy_switch import PrivacySwitch
from voevoda.ui.campaign.session import Audience, OpenSession, ScreenSession
from voevoda.ui.campaign.workspace import PANEL_WIDTH, BaseStage, BaseWorkspace
from voevoda.ui.icons import rail_button
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.side_panel import SidePanel
from voevoda.ui.tasks import Work
from voevoda.ui.widgets import Callback, column, label, set_role, shortcut, window_layout

if TYPE_CHECKING:
    from voevoda.ui.kept_input import KeptInput

WorkspaceT = TypeVar("WorkspaceT", bound=BaseWorkspace)


class Place(NamedTuple):
    """One workspace of a screen. For a quick start, it is loaded and built only when it is first opened."""

    title: str  # of its button on the rail; empty if it has none
    icon: str
    help_page: tuple[str, int]  # the page of the manual, and the number of its section
    workspace: Callable[[], BaseWorkspace]  # it returns the same one every time
    module: str = ""  # one that `workspace` imports, to be loaded in another thread first


class Unfinished(NamedTuple):
    """What is typed but not stored, while the window is built again or shows the map editor."""

    work: dict[str, object]  # by place
    place: str
    audience: Audience


class RailScreen(QWidget):
    """Lays out some workspaces, and refreshes the open one whenever the session changes."""

    def __init__(self, session: ScreenSession, stage: BaseStage, first_place: str) -> None:
        super().__init__()
        self.session = session
        self._stage = stage
        self.first_place = first_place
        self.place = first_place
        self._shown_place = first_place  # `place` is ahead of it while slow work is being done
        self._shown_audience = session.audience
        self._is_detached = False
        self._built: dict[str, BaseWorkspace] = {}
        self._work_to_resume: dict[str, object] = {}  # by place, until its workspace is built again
        self._input_to_restore: dict[str, KeptInput] = {}  # by place, until it is next shown
        self._has_shown = False
        self._panels = QStackedWidget()
        self.side = SidePanel(self._panels, PANEL_WIDTH, session.preferences)

    @abstractmethod
    def _heading(self) -> str:
        """Return the line at the top of the window."""

    def _is_closed(self, place: str) -> bool:
        """Return whether the present audience may not open this place."""
        return False

    def _fallback_place(self) -> str:
        """Return the place to show when the chosen one is closed."""
        return self.first_place

    def _is_switched_off(self, _place: str) -> bool:
        """Return whether this campaign's rules have no use for the place, so that it has no button."""
        return False

    def _lay_out(self, places: Mapping[str, Place], *header: QWidget) -> None:
        """Build the rail and the header. A subclass calls it once, from its `__init__`."""
        self._places = places
        self.rail: dict[str, QPushButton] = {}
        for name, place in places.items():
            if place.title:
                self._add_rail_button(name, place)
        self.title = label(role="heading", wrap=False)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notice = label()
        self.notice.setContentsMargins(scaled(10), scaled(4), scaled(10), scaled(4))
        self._alert_bar = AlertBar(self.session)
        self._stage_column = column(self._alert_bar, self._stage, spacing=0)
        self._stage_column.setStretchFactor(self._stage, 1)
        middle = column(self._stage_column, ScrollingMessage(self.notice), spacing=0)
        self.setLayout(window_layout([self.title, *header], list(self.rail.values()), middle, self.side))
        self._alert_bar.refresh()
        self.session.changed.connect(self.refresh)
        self.session.notified.connect(self._show_notice)

    def _add_after_title(self, widget: QWidget) -> None:
        """Put into the header a widget that few campaigns need, and that is built only for those."""
        header = self.title.parentWidget()
        header_row = header.layout() if header else None
        assert isinstance(header_row, QHBoxLayout)
        header_row.insertWidget(1, widget)

    def _add_above_stage(self, widget: QWidget) -> None:
        """Put a bar between the header and the stage."""
        self._stage_column.insertWidget(0, widget)

    def _add_rail_button(self, name: str, place: Place) -> None:
        key = f"Ctrl+{len(self.rail) + 1}"
        self.rail[name] = rail_button(place.icon, place.title, partial(self.open, name), key)
        shortcut(self, key, partial(self.open, name))

    def _add(self, place: str, workspace: WorkspaceT) -> WorkspaceT:
        """Take in a workspace that has just been built, and return it."""
        self._built[place] = workspace
        self._panels.addWidget(workspace)
        return workspace

    @property
    def workspace(self) -> BaseWorkspace:
        """The workspace of the chosen place, which is built if need be."""
        return self._places[self.place].workspace()

    @property
    def help_page(self) -> tuple[str, int]:
        return self._places[self.place].help_page

    def detach(self) -> None:
        """Stop answering the session. Qt deletes a replaced screen only later."""
        self._is_detached = True
        self.session.changed.disconnect(self.refresh)
        self.session.notified.disconnect(self._show_notice)

    def unfinished(self) -> Unfinished:
        """Return what is half typed in every workspace, for the screen that replaces this one."""
        work = {place: workspace.unfinished() for place, workspace in self._built.items()}
        return Unfinished(work | self._work_to_resume, self.place, self._shown_audience)

    def closing_questions(self) -> list[str]:
        """Return the questions to ask before the campaign is closed."""
        questions = [workspace.closing_question() for workspace in self._built.values()]
        return [question for question in questions if question]

    def resume(self, unfinished: Unfinished) -> None:
        """Put back what an earlier screen had half typed. If the audience is another now, the workspaces are told."""
        self._shown_audience = unfinished.audience
        self._work_to_resume = {place: work for place, work in unfinished.work.items() if work is not None}
        self.session.tasks.run_in_window(*(partial(self._resume, place) for place in self._work_to_resume))

    def _resume(self, place: str) -> None:
        if self._is_detached:
            return
        focused = self.window().focusWidget()
        self._places[place].workspace().resume(self._work_to_resume.pop(place))
        if focused and place != self.place:
            focused.setFocus()  # or the keys would go to a field that is out of sight

    def keep_input(self) -> dict[str, "KeptInput"]:
        """Return the open workspace's fields and focus, and the forms that are left open in the others."""
        from voevoda.ui.kept_input import keep_input  # the start has no need of it

        kept = {place: keep_input(built, only_forms=place != self.place) for place, built in self._built.items()}
        return kept | self._input_to_restore

    def restore_input(self, kept: dict[str, "KeptInput"]) -> None:
        """Put back what an earlier screen's `keep_input` returned, in each workspace as it is shown."""
        self._input_to_restore = dict(kept)
        if self._has_shown:
            self._restore_input_here()

    def _restore_input_here(self) -> None:
        if self.place in self._input_to_restore:
            from voevoda.ui.kept_input import restore_input

            restore_input(self.workspace, self._input_to_restore.pop(self.place), self.session.tasks)

    def open_at_start(self, open_workspace: Callback) -> None:
        """Open the first workspace of a window that is not yet on screen. A screen may put that off for a moment."""
        open_workspace()

    def open(self, place: str, then: Callback | None = None) -> None:
        """Go to a workspace. It may have slow work to do first, so whatever must follow goes in `then`."""
        if self._is_switched_off(place):
            return

        def opened() -> None:
            self.workspace.opened()
            if then:
                then()

        if then:
            self._input_to_restore.pop(place, None)  # the caller is about to show something else there
        self._before_opening(place)
        self.place = place
        self.refresh(opened)

    def _before_opening(self, _place: str) -> None:
        self.setFocus()  # or Qt would hand the focus to whichever of the panel's fields it finds first

    def undo(self) -> None:
        if not self.workspace.undo():
            self.session.undo()

    def redo(self) -> None:
        if not self.workspace.redo():
            self.session.redo()

    def zoom(self, factor: float) -> None:
        self.workspace.canvas.zoom(factor)

    def fit(self) -> None:
        self.workspace.canvas.fit()

    def refresh(self, then: Callback | None = None) -> None:
        """Show the session as it is now, once the open workspace is loaded and has done its slow work."""
        if self._is_detached:
            return
        if self._is_closed(self.place):
            self.place = self._fallback_place()
        module = self._places[self.place].module
        if self.session.tasks.is_busy:
            self._wait_for(lambda: None, partial(self.refresh, then))  # the campaign is not ours to read just now
        elif module and module not in sys.modules:
            self._wait_for(partial(import_module, module), partial(self.refresh, then))
        elif self.place not in self._built:
            self.session.tasks.run_in_window(partial(self._build_and_refresh, then))
            self._blank_for_new_audience()
        elif work := self.workspace.slow_work():
            self._wait_for(work, partial(self._show_if_still_at, self.place, then))
        else:
            self._show(then)

    def _build(self, place: str) -> None:
        """Build a workspace now, unless it is built already."""
        self._places[place].workspace()

    def _build_and_refresh(self, then: Callback | None) -> None:
        """Build the chosen workspace, and fill it in a later step. Together the two would hold the window up."""
        if not self._is_detached:
            self._build(self.place)
            self.session.tasks.run_in_window(partial(self.refresh, then))

    def _wait_for(self, work: Work, then: Callback) -> None:
        def refused(refusal: RefusalError) -> None:
            self._go_back()
            self.session.show_refusal(refusal)

        self.session.tasks.run(work, lambda _result: then(), refused=refused, stopped=self._go_back)
        self._blank_for_new_audience()

    def _blank_for_new_audience(self) -> None:
        """Cover an earlier audience's picture until the work that is under way has ended."""
        if self._shown_audience != self.session.audience:
            self.session.tasks.blank_window()

    def _go_back(self) -> None:
        """Leave a workspace whose slow work was cancelled or refused."""
        if self._shown_place != self.place and not self._is_closed(self._shown_place):
            self.open(self._shown_place)
        elif self.place != self.first_place and not self._is_closed(self.first_place):
            self.open(self.first_place)
        else:
            self._show(None)  # there is nowhere to go, and the window must not keep an earlier audience's picture

    def _show_if_still_at(self, place: str, then: Callback | None) -> None:
        """Show a place whose slow work is done. If another was opened meanwhile, its own refresh is yet to come."""
        if self.place == place:
            self._show(then)

    def _show(self, then: Callback | None) -> None:
        if self._is_detached:
            return
        is_new_audience = self._shown_audience != self.session.audience
        if is_new_audience:
            self._input_to_restore.clear()
            for workspace in self._built.values():
                workspace.audience_changed()
        self._shown_place = self.place
        self._panels.setCurrentWidget(self.workspace)
        self._refresh_rail()
        self._refresh_header()
        self._stage.setCurrentIndex(0)
        for workspace in self._built.values():
            workspace.before_refresh()
        self.workspace.refresh()
        self.side.watch_tables(self.workspace)
        if is_new_audience:
            self._shown_audience = self.session.audience
            self._stage.fit()  # where the master was looking is a hint too
            self.workspace.opened()
        self._has_shown = True
        if then:
            then()
        self._restore_input_here()

    def _refresh_rail(self) -> None:
        for place, button in self.rail.items():
            button.setChecked(place == self.place)
            button.setEnabled(not self._is_closed(place))
            button.setVisible(not self._is_switched_off(place))

    def _refresh_header(self) -> None:
        self.title.setText(self._heading())

    def _show_notice(self, text: str, tone: str) -> None:
        self.notice.setText(text)
        set_role(self.notice, tone)


class BaseScreen(RailScreen):
    """The workspaces of a campaign, whose secrets can be switched off."""

    session: OpenSession

    @abstractmethod
    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        """Return what the rule set adds to a menu."""

    def wants_file(self, _file: Path) -> bool:
        """Return whether a dropped file is for this screen, even if the window could open it by itself."""
        return False

    @abstractmethod
    def take_drop(self, files: list[Path], text: str) -> None:
        """Take files, or else text, that were dropped on the window."""

    @property
    @abstractmethod
    def correction(self) -> BaseCorrection[Any, Any, Any] | None:
        """The correction of a past turn that is under way, if there is one."""

    def _lay_out(self, places: Mapping[str, Place], *header: QWidget) -> None:
        self.privacy_switch = PrivacySwitch(self.session)
        super()._lay_out(places, *header, self.privacy_switch)

    def _refresh_header(self) -> None:
        super()._refresh_header()
        self.privacy_switch.refresh()
