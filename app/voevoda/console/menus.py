"""The menu bar, and the keys that work anywhere in the window."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QLineEdit, QMenu, QMenuBar

from voevoda import __version__
from voevoda.campaign.backups import second_folder
from voevoda.console.core.host import Host
from voevoda.console.core.screen import AnyScreen, Menu
from voevoda.console.file_dialogs import FileDialogs
from voevoda.console.preferences import SCALES
from voevoda.console.safety import Safety
from voevoda.console.unsaved import Unsaved
from voevoda.console.war.errands import usual_items
from voevoda.console.widgets import Do, in_both_layouts
from voevoda.language import LANGUAGES, _, current_language

if TYPE_CHECKING:
    from voevoda.console.war.editor.editor import Editor
    from voevoda.console.war.editor.studio import Studio
    from voevoda.console.war.table.alone import TableAlone

LEAST_ROOM = QSize(1080, 580)  # in which every workspace fits


class MenusHost(Host, Protocol):
    safety: Safety
    files: FileDialogs
    table: "TableAlone | None"

    @property
    def studio(self) -> "Studio": ...
    def open_demo(self) -> None: ...
    def close_campaign(self) -> None: ...
    def close(self) -> bool: ...
    def speak(self, language: str) -> None: ...
    def set_dark(self, dark: bool) -> None: ...
    def set_scale(self, scale: int) -> None: ...


class Menus(QMenuBar):
    def __init__(self, host: MenusHost, screen: AnyScreen | None, studio: "Studio | None") -> None:
        """The studio is given while it fills the window."""
        super().__init__()
        self._host = host
        self._screen = screen
        self._studio = studio
        self._for_master: list[QAction] = []
        self._add_file_menu()
        self._add_map_menu()
        if studio and studio.editor:
            self._add_editor_menu(studio.editor)
        if screen:
            self._add_edit_menu(screen.undo, screen.redo)
            screen.session.changed.connect(self._refresh)
        if host.table:
            self._add_edit_menu(host.table.bench.undo, host.table.bench.redo)
        self._add_view_menu()
        self._add_tools_menu()
        self._add_help_menu()
        for menu in self.findChildren(QMenu) if screen else ():
            menu.aboutToShow.connect(self._menu_opened)
        self._refresh()

    def _menu_opened(self) -> None:
        if self._screen:
            self._screen.curtain.listen(everywhere=True)

    def _item(self, menu: QMenu, text: str, do: Do, *keys: str, ticked: bool | None = None) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(in_both_layouts(*keys))
        action.setCheckable(ticked is not None)
        action.setChecked(bool(ticked))
        action.triggered.connect(lambda: do())
        return action

    def _add_own(self, menu: QMenu, name: Menu) -> None:
        for item in self._screen.items(name) if self._screen else usual_items(name, self._host):
            action = self._item(menu, item.text, item.do, *item.keys)
            self._for_master += [action] * item.for_master

    def _add_file_menu(self) -> None:
        menu, host = self.addMenu(_("Campaign")), self._host
        self._for_master += [
            self._item(menu, _("New campaign"), lambda: host.studio.new_campaign(), "Ctrl+N"),
            self._item(menu, _("New from a scenario…"), host.files.new_from_scenario),
            self._item(menu, _("Open…"), host.files.choose_campaign, "Ctrl+O"),
            self._item(menu, _("Try the demo"), host.open_demo),
            self._item(menu, _("Restore a backup…"), host.safety.choose_backup),
        ]
        if self._screen:
            menu.addSeparator()
            self._for_master += [
                self._item(menu, _("Carry on in another file…"), host.safety.carry_on_elsewhere),
                self._item(menu, _("A second folder for backups…"), host.safety.choose_second_folder),
                forget := self._item(menu, _("Stop using the second folder"), host.safety.forget_second_folder),
            ]
            self._add_own(menu, "campaign")
            self._for_master.append(self._item(menu, _("Close"), host.close_campaign, "Ctrl+W"))
            menu.aboutToShow.connect(lambda: forget.setVisible(second_folder() is not None))
        else:
            self._item(menu, _("A table for miniatures…"), host.files.new_table)
        if host.table:
            self._item(menu, _("Close"), host.close_campaign, "Ctrl+W")
        menu.addSeparator()
        self._item(menu, _("Quit"), host.close, "Ctrl+Q")

    def _add_map_menu(self) -> None:
        menu, host = self.addMenu(_("Map")), self._host
        self._for_master += [
            self._item(menu, _("New map"), lambda: host.studio.new_map(), "Ctrl+Shift+N"),
            self._item(menu, _("Open a map…"), lambda: host.studio.choose_map(), "Ctrl+Shift+O"),
        ]
        self._add_own(menu, "map")
        for work in Unsaved.left()[:8]:
            text = _("An unsaved map: {title}", title=work.title).replace("&", "&&")
            self._for_master.append(action := self._item(menu, text, partial(self._recover, work)))
            menu.aboutToShow.connect(lambda action=action, work=work: action.setVisible(work.exists))
        if studio := self._studio:
            menu.addSeparator()
            if studio.document:
                if not studio.document.in_campaign:
                    self._item(menu, _("Save"), studio.save, "Ctrl+S")
                self._item(menu, _("Save as…"), partial(studio.save, ask=True), "Ctrl+Shift+S")
                self._item(menu, _("Export a picture…"), studio.export, "Ctrl+E")
            self._item(menu, _("Close"), studio.close, "Ctrl+W")

    def _recover(self, work: Unsaved) -> None:
        self._host.studio.recover(work)

    def _add_editor_menu(self, editor: "Editor") -> None:
        menu = self.addMenu(_("Edit"))
        self._item(menu, _("Undo the last edit"), editor.undo, "Ctrl+Z")
        self._item(menu, _("Redo it"), editor.document.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._item(menu, _("Select all"), editor.choose_all, "Ctrl+A")
        self._item(menu, _("Merge"), editor.merge, "Ctrl+M")
        self._item(menu, _("Paste into the table"), editor.views.paste, "Ctrl+V")

    def _add_zoom(self, menu: QMenu, zoom: Callable[[float], object], fit: Do) -> None:
        self._item(menu, _("Closer"), partial(zoom, 1.4), "Ctrl+=", "Ctrl++")
        self._item(menu, _("Further"), partial(zoom, 1 / 1.4), "Ctrl+-")
        self._item(menu, _("Whole map"), fit, "Ctrl+0")
        menu.addSeparator()

    def _add_edit_menu(self, undo: Do, redo: Do) -> None:
        menu = self.addMenu(_("Edit"))
        self._undo = self._item(menu, _("Undo the last entry"), undo, "Ctrl+Z")
        self._redo = self._item(menu, _("Redo it"), redo, "Ctrl+Shift+Z", "Ctrl+Y")

    def _add_view_menu(self) -> None:
        menu, host = self.addMenu(_("View")), self._host
        if screen := self._screen:
            self._item(menu, _("Secrets off"), screen.curtain.draw, "F9")
            self._item(menu, _("Back to the master's view…"), screen.curtain.ask_to_leave, "Shift+F9")
            self._add_own(menu, "view")
            menu.addSeparator()
            self._add_zoom(
                menu, lambda factor: screen.workspace.canvas.zoom(factor), lambda: screen.workspace.canvas.fit()
            )
        if host.table:
            self._add_zoom(menu, host.table.bench.view.zoom, host.table.bench.view.fit)
        if self._studio and host.session:
            self._item(menu, _("Secrets off"), self._studio.hide_secrets, "F9")
        if self._studio and (editor := self._studio.editor):
            self._add_zoom(menu, editor.views.zoom, editor.views.fit)
        dark = host.preferences.now.dark
        self._item(menu, _("Dark theme"), partial(host.set_dark, not dark), ticked=dark)
        self._add_scales(menu.addMenu(_("Larger type")))
        menu.addSeparator()
        for code, name in LANGUAGES.items():
            self._item(menu, name, partial(host.speak, code), ticked=code == current_language())

    def _add_scales(self, menu: QMenu) -> None:
        now, room = self._host.preferences.now.scale, self.screen().availableSize()
        largest = now * min(room.width() / LEAST_ROOM.width(), room.height() / LEAST_ROOM.height())
        self._for_master.append(menu.menuAction())
        menu.addAction(_("The window will close and open again")).setEnabled(False)
        for scale in (one for one in SCALES if one <= max(largest, now, SCALES[1])):
            self._item(menu, f"{scale}%", partial(self._host.set_scale, scale), ticked=scale == now)

    def _add_help_menu(self) -> None:
        menu, show = self.addMenu(_("Help")), self._host.show_manual
        self._item(menu, _("Manual"), show, "F1")
        self._add_own(menu, "help")
        menu.addSeparator()
        menu.addAction(f"{_('Voevoda')} {__version__}").setEnabled(False)

    def _add_tools_menu(self) -> None:
        menu = self.addMenu(_("Tools"))
        self._add_own(menu, "tools")
        self._for_master.append(self._item(menu, _("Set a PIN for the master's view…"), self._set_pin))

    def _refresh(self) -> None:
        if self._screen is None:
            return
        session = self._screen.session
        for action in self._for_master:
            action.setEnabled(session.audience.master)
        self._undo.setEnabled(session.may_undo)
        self._redo.setEnabled(session.audience.master)

    def _set_pin(self) -> None:
        prompt = _("It is asked for on the way back from a public or player's view. Leave it empty for none.")
        pin, given = QInputDialog.getText(self, _("PIN"), prompt, QLineEdit.EchoMode.Normal)
        if given:
            self._host.preferences.set_pin(pin)
