"""Trial games as a mode of the window, which covers a campaign, the map editor or the guided start."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.campaign.session import PUBLIC, OpenSession
from voevoda.ui.host import Host
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.menu_items import SEPARATOR, MenuItem, MenuName, zoom_items
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import call_soon
from voevoda.war.ui.trials.ground import TrialSource
from voevoda.war.ui.trials.plan import TrialPlan
from voevoda.war.ui.trials.runner import TrialRunner
from voevoda.war.ui.trials.screen import PageName, TrialScreen


class _LastPlan(QObject):
    """Keeps a window's plan and results from one visit to the next. They are never written to disk."""

    plan: TrialPlan | None = None


def _plan_for(window: QWidget, source: TrialSource) -> TrialPlan:
    board = source.ground.game.board
    keeper = window.findChild(_LastPlan) or _LastPlan(window)
    keeper.plan = keeper.plan.carried_to(board, source.subject) if keeper.plan else TrialPlan(board, source.subject)
    return keeper.plan


class TrialMode(Mode):
    """Holds the runner, so a trial goes on through a change of language. Closing the mode calls it off."""

    def __init__(self, host: Host, source: TrialSource, session: OpenSession | None, editor: Mode | None) -> None:
        """`session` is that of the campaign that is open, and `editor` the map editor if this covers it."""
        self._host = host
        self._session = session
        self._editor = editor
        self.runner = TrialRunner(host, source, _plan_for(host.window(), source))
        self._page: PageName = "terms"
        self._screen: TrialScreen | None = None

    def open(self) -> None:
        """Show the mode, with whatever still fits of the last visit's changes."""
        self.runner.apply_plan()
        self._host.tasks.run_in_window(self.prepare, partial(self._host.show_mode, self))

    @property
    def title(self) -> str:
        return _("Trial games")

    @property
    def help_page(self) -> tuple[str, int]:
        return "trials", 0

    def build(self) -> QWidget:
        if self._session and not self._session.audience.master:  # they were switched off in a mode that covered this
            blank = QWidget()
            call_soon(blank, self._leave)
            return blank
        return self._screen or self._build_screen()

    def prepare(self) -> None:
        self._build_screen().open(self._page)

    def _build_screen(self) -> TrialScreen:
        hide_secrets = self.hide_secrets if self._session else None
        self._screen = TrialScreen(self.runner, self._host, close=self._leave, hide_secrets=hide_secrets)
        return self._screen

    def shown(self) -> None:
        if self._screen:
            self._screen.open(self._page)

    def put_away(self) -> None:
        if self._screen:
            self._page = self._screen.page
            self._screen.detach()
        self._screen = None

    def refuse(self, problems: Sequence[str]) -> None:
        if self._screen:
            self._screen.tell("\n".join(problems), "error")

    def hide_secrets(self) -> None:
        """Go back to the campaign at once. The finished trials are kept for the master's next visit."""
        if self._editor:
            self._editor.hide_secrets()
        elif self._session:
            self._session.show_to(PUBLIC)
            self._leave()

    def close(self) -> None:
        self.runner.close()

    def _leave(self) -> None:
        self._host.remove_mode(self)

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        if menu == "campaign":
            return [SEPARATOR, MenuItem(_("Close the trial"), self._leave, ("Ctrl+W",))]
        if menu != "view":
            return []
        items = zoom_items(self._zoom, self._fit)
        if self._session:
            items.insert(0, MenuItem(_("Secrets off"), self.hide_secrets, (SECRETS_OFF,), master_only=False))
        return items

    def _zoom(self, factor: float) -> None:
        if self._screen and (page := self._screen.page_with_map):
            page.map.zoom(factor)

    def _fit(self) -> None:
        if self._screen and (page := self._screen.page_with_map):
            page.map.fit()
