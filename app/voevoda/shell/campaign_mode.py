"""The window while a campaign is open, under any rule set."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.ruleset import CampaignUi
from voevoda.shell import file_dialogs
from voevoda.shell.rulesets import open_campaign, rule_set_named
from voevoda.shell.shell_host import ShellHost
from voevoda.storage import backups
from voevoda.storage.campaign import OpenCampaign
from voevoda.storage.correction import BaseCorrection
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.campaign.screen import BaseScreen, Unfinished
from voevoda.ui.campaign.session import OpenSession
from voevoda.ui.keys import SECRETS_BACK, SECRETS_OFF
from voevoda.ui.menu_items import SEPARATOR, MenuItem, MenuName, undo_items, zoom_items
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import confirm


class CampaignMode(Mode):
    """Holds a campaign's session. The rule set builds the screen."""

    def __init__(self, host: ShellHost, session: OpenSession, ui: CampaignUi[Any]) -> None:
        self._host = host
        self.session = session
        self._campaign: OpenCampaign = session.campaign
        self._ui = ui
        self._built_screen: BaseScreen | None = None
        self._has_greeted = False
        session.audience_changed.connect(self._mention_unsaved_map)
        session.replaced.connect(self._go_on_in_own_version)
        self._is_closed = False
        # These wait here while there is no screen, as when the map editor covers the campaign.
        self._unfinished: Unfinished | None = None
        self._correction: BaseCorrection[Any, Any, Any] | None = None

    @property
    def _screen(self) -> BaseScreen:
        assert self._built_screen is not None
        return self._built_screen

    @property
    def title(self) -> str:
        return self._campaign.path.name

    @property
    def help_page(self) -> tuple[str, int]:
        return self._screen.help_page

    def build(self) -> QWidget:
        if self._built_screen is None:
            self.prepare()
        return self._screen

    def prepare(self) -> None:
        self._built_screen = self._ui.make_screen(self.session, self._host)

    def shown(self) -> None:
        if self._host.window().isVisible():
            self._open_workspace()
        else:
            self._screen.open_at_start(self._open_workspace)

    def _open_workspace(self) -> None:
        place = self._screen.first_place
        if self._unfinished:
            self._screen.resume(self._unfinished)
            place = self._unfinished.place
        self._screen.open(place, then=self._greet)
        if self._unfinished:
            self.session.catch_up_soon()  # the file may have been replaced while the map editor covered this

    def _greet(self) -> None:
        if not self._has_greeted:
            self._has_greeted = True
            self.session.greet()
            self._mention_unsaved_map()

    def _mention_unsaved_map(self) -> None:
        if self.session.audience.master and UnsavedMap.find_abandoned():
            self.session.notified.emit(_("A map was left unsaved. It is in the Map menu."), "warning")

    def put_away(self) -> None:
        screen = self._screen
        screen.detach()
        self._unfinished = screen.unfinished()
        self._correction = screen.correction
        self._built_screen = None

    def keep_input(self, widget: QWidget, tasks: BlockingTasks) -> Callable[[QWidget], None]:
        kept = self._screen.keep_input()
        audience = self.session.audience

        def restore(_widget: QWidget) -> None:
            if self.session.audience == audience:
                self._screen.restore_input(kept)

        return restore

    def take_typing_from(self, other: "CampaignMode") -> None:
        """Go on with what was half typed in another copy of the same campaign, before the same audience."""
        self.session.audience = other.session.audience
        self._unfinished = other._unfinished

    def refuse(self, problems: Sequence[str]) -> None:
        self.session.notified.emit("\n".join(problems), "error")

    def hide_secrets(self) -> None:
        self._screen.privacy_switch.hide_secrets()

    def wants_file(self, file: Path) -> bool:
        return self._screen.wants_file(file)

    def take_drop(self, files: list[Path], text: str) -> bool:
        self._screen.take_drop(files, text)
        return True

    def may_close(self) -> bool:
        questions = self._built_screen.closing_questions() if self._built_screen else []
        return all(confirm(self._host.window(), question) for question in questions) and self.may_drop_correction()

    def may_drop_correction(self) -> bool:
        """Ask the master about a correction that is not yet accepted, and return whether to go on without it."""
        correction = self._built_screen.correction if self._built_screen else self._correction
        if not correction or not correction.acts:
            return True
        question = _("The correction of turn {turn} is not accepted. Discard it?", turn=correction.number)
        return confirm(self._host.window(), question)

    def close(self) -> None:
        self._is_closed = True
        self.session.close()

    def menu_items(self, menu: MenuName) -> list[MenuItem]:
        screen = self._screen
        own_items = screen.menu_items(menu)
        if menu == "campaign":
            close = MenuItem(_("Close"), self._host.close_file, ("Ctrl+W",))
            return [SEPARATOR, *self._backup_items(), SEPARATOR, *own_items, SEPARATOR, close]
        if menu == "edit":
            return [*undo_items(screen.undo, screen.redo, lambda: self.session.may_undo), *own_items]
        if menu == "view":
            return [
                MenuItem(_("Secrets off"), screen.privacy_switch.hide_secrets, (SECRETS_OFF,), master_only=False),
                MenuItem(
                    _("Back to the master's view…"),
                    screen.privacy_switch.ask_to_leave,
                    (SECRETS_BACK,),
                    master_only=False,
                ),
                SEPARATOR,
                *own_items,
                SEPARATOR,
                *zoom_items(screen.zoom, screen.fit),
                *screen.side.menu_items(),
            ]
        return own_items

    def _backup_items(self) -> list[MenuItem]:
        return [
            MenuItem(_("Carry on in another file…"), self._carry_on_elsewhere),
            MenuItem(_("A second folder for backups…"), self._choose_second_folder),
            MenuItem(
                _("Stop using the second folder"),
                self._forget_second_folder,
                is_visible=lambda: backups.second_folder() is not None,
            ),
        ]

    def _carry_on_elsewhere(self) -> None:
        path = self._host.ask_campaign_file(f"{self.session.campaign.path.stem}-2")
        if not path:
            return

        def back_up(session: OpenSession) -> None:
            session.run(session.campaign.back_up, _("The campaign goes on in {file}", file=path))

        self._host.move_campaign(partial(self.session.recovery.carry_to, path), back_up)

    def _go_on_in_own_version(self, path: Path) -> None:
        """Move to the file in which this window's version is kept, since its own file is now another copy."""
        if self._is_closed or self._built_screen is None:
            return
        notice = _(
            "Another copy was put in place of {old}, and is left as it is. "
            "Nothing is lost: this window's version goes on in {new}",
            old=self._campaign.path,
            new=path,
        )

        def tell(session: OpenSession) -> None:
            session.raise_alert(f"{notice}\n{session.alert}".strip())

        self._host.move_campaign(partial(open_campaign, path), tell)

    def _choose_second_folder(self) -> None:
        folder = file_dialogs.ask_backup_folder(self._host)
        if not folder:
            return

        def use_folder() -> None:
            backups.set_second_folder(folder)
            self.session.campaign.back_up()  # at once, so that a folder that will not do is known now

        self.session.run(use_folder, _("Backups now go to {folder} too.", folder=folder))

    def _forget_second_folder(self) -> None:
        self.session.try_to(partial(backups.set_second_folder, None), _("Backups now stay on this computer."))


def load_campaign(
    host: ShellHost,
    opener: Callable[[], OpenCampaign],
    then: Callable[[CampaignMode], object],
    refused: Callable[[RefusalError], object],
) -> None:
    """Open a campaign and read what its screen will need, both in another thread. `then` is given its mode."""

    def open_file() -> tuple[OpenCampaign, CampaignUi[Any]]:
        with progress.stage(0, 0.9):
            campaign = opener()
        return campaign, rule_set_named(campaign.log.types.name).load_ui()

    def prepare_session(opened: tuple[OpenCampaign, CampaignUi[Any]]) -> None:
        campaign, ui = opened
        session = ui.make_session(campaign, host)

        def give_up(refusal: RefusalError) -> None:
            session.discard()
            refused(refusal)

        def show(_nothing: None) -> None:
            mode = CampaignMode(host, session, ui)
            mode.prepare()
            host.tasks.run_in_window(partial(then, mode))

        host.tasks.run(session.prepare, show, refused=give_up, stopped=session.discard)

    host.tasks.run(open_file, prepare_session, refused=refused)
