"""The window while a player's client is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.ui.client.screen import ClientScreen
from voevoda.realm.ui.client.session import ClientSession, OpenedGame
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.campaign.screen import Unfinished
from voevoda.ui.host import Host
from voevoda.ui.menu_items import SEPARATOR, MenuItem, MenuName, undo_items, zoom_items
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import confirm


class ClientMode(Mode):
    """Holds the session of one state's reports."""

    def __init__(self, host: Host, game: OpenedGame) -> None:
        self._host = host
        self.session = ClientSession(game, host)
        self._unfinished: Unfinished | None = None

    @property
    def title(self) -> str:
        return str(self.session.view.world.title)

    @property
    def help_page(self) -> tuple[str, int]:
        return self._screen.help_page

    def build(self) -> QWidget:
        self._screen = ClientScreen(self.session, self._host.theme, self._host.choose_reports)
        return self._screen

    def shown(self) -> None:
        if self._unfinished:
            self._screen.resume(self._unfinished)
        self._screen.open(self._unfinished.place if self._unfinished else self._screen.first_place)

    def put_away(self) -> None:
        self.session.save_draft()
        self._screen.detach()
        self._unfinished = self._screen.unfinished()

    def keep_input(self, widget: QWidget, tasks: BlockingTasks) -> Callable[[QWidget], None]:
        kept = self._screen.keep_input()
        return lambda _widget: self._screen.restore_input(kept)

    def refuse(self, problems: Sequence[str]) -> None:
        self.session.notified.emit("\n".join(problems), "error")

    def take_drop(self, files: list[Path], text: str) -> bool:
        if files:
            self._host.open_reports(files)
        return True

    def may_close(self) -> bool:
        question = _("The letter could not be saved. Discard its last changes?")
        return self.session.save_draft() or confirm(self._host.window(), question)

    def close(self) -> None:
        self.session.close()

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        screen = self._screen
        host = self._host
        if menu == "campaign":
            return [
                SEPARATOR,
                MenuItem(_("Add a report…"), host.choose_reports),
                MenuItem(_("Set this report aside…"), self._set_aside),
                MenuItem(_("Close"), host.close_file, ("Ctrl+W",)),
            ]
        if menu == "edit":
            return undo_items(screen.undo, screen.redo)
        if menu == "view":
            by_keys = MenuItem(_("Choose on the map by keys"), screen.stage.map.show_cursor, ("Ctrl+G",))
            return [by_keys, SEPARATOR, *zoom_items(screen.zoom, screen.fit), *screen.side.menu_items()]
        if menu == "help":
            return [MenuItem(_("A guide for players"), partial(host.show_manual, "realm-players"))]
        return []

    def _set_aside(self) -> None:
        library = self.session.library
        turn = self.session.report.turn
        question = _("Set aside the report on turn {turn}? Do this if the master has taken the turn back.", turn=turn)

        def go_on(_nothing: None) -> None:
            if library.turns():
                self._host.open_kept_game(library.folder)
            else:
                self._host.close_file()

        if confirm(self._host.window(), question):
            self._host.tasks.run(partial(library.forget, turn), go_on)
