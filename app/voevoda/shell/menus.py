"""The menu bar, and with it the keys that work anywhere in the window."""

from collections.abc import Iterable
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtGui import QAction, QShortcutEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QMenuBar

from voevoda import __version__
from voevoda.base.language import LANGUAGES, _, current_language
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.shell import file_dialogs
from voevoda.shell.campaign_mode import CampaignMode
from voevoda.shell.rulesets import RULE_SETS
from voevoda.shell.shell_host import ShellHost
from voevoda.ui.keys import sequences_of
from voevoda.ui.menu_items import SEPARATOR, MenuItem, MenuName
from voevoda.ui.mode import Mode
from voevoda.ui.scale import SCALES, scale_percent
from voevoda.war.ruleset import WAR

LEAST_ROOM = QSize(1080, 580)  # at 100%, every workspace fits in it

_MOST_UNSAVED_MAPS = 8


class _Action(QAction):
    """An item that answers its key even when the system offers that key in both layouts at once."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QShortcutEvent) and event.isAmbiguous():
            self.trigger()
            return True
        return super().event(event)


class Menus(QMenuBar):
    """The items that are always there, with those of the mode that is on screen among them."""

    opened = Signal()  # one of the menus, which now has the keyboard

    def __init__(self, host: ShellHost, mode: Mode) -> None:
        super().__init__()
        self._host = host
        self._mode = mode
        self._items: dict[QAction, MenuItem] = {}
        self._add_campaign_menu()
        self._add_map_menu()
        if edit_items := self._items_of_mode("edit"):
            self._add_items(self.addMenu(_("Edit")), edit_items)
        self._add_view_menu()
        self._add_tools_menu()
        self._add_help_menu()
        for menu in self.findChildren(QMenu):
            menu.aboutToShow.connect(self._menu_opened)
        if host.session:
            host.session.changed.connect(self._enable_items)
        self._enable_items()

    def _add_items(self, menu: QMenu, items: Iterable[MenuItem]) -> None:
        for item in items:
            if item is SEPARATOR:
                menu.addSeparator()
                continue
            action = _Action(item.text, menu)
            menu.addAction(action)
            action.setShortcuts(sequences_of(*item.keys))
            action.setCheckable(item.is_ticked is not None)
            action.setChecked(bool(item.is_ticked))
            action.triggered.connect(lambda _checked=False, do=item.do: do())
            self._items[action] = item

    def _items_of_mode(self, menu: MenuName) -> list[MenuItem]:
        """Return the mode's items for a menu and, where it shows no campaign, those that need none."""
        items = self._mode.menu_items(menu)
        if isinstance(self._mode, CampaignMode):
            return items
        for_any_campaign = [item for rule_set in RULE_SETS.values() for item in rule_set.menu_items(menu, self._host)]
        if menu == "campaign":
            for_any_campaign.append(MenuItem(_("A table for miniatures…"), partial(file_dialogs.new_table, self._host)))
        return for_any_campaign + items

    def _menu_opened(self) -> None:
        self.opened.emit()
        for action, item in self._items.items():
            action.setVisible(item.is_visible())

    def _enable_items(self) -> None:
        session = self._host.session
        is_master = session is None or session.audience.master
        for action, item in self._items.items():
            action.setEnabled(item.is_enabled() and (is_master or not item.master_only))
        self._scales.menuAction().setEnabled(is_master)

    def _add_campaign_menu(self) -> None:
        host = self._host
        items = [
            MenuItem(_("New campaign"), partial(WAR.set_up_campaign, host), ("Ctrl+N",)),
            MenuItem(_("New from a scenario…"), partial(file_dialogs.new_from_scenario, host)),
            MenuItem(_("Open…"), partial(file_dialogs.choose_file_to_open, host), ("Ctrl+O",)),
            MenuItem(_("Restore a backup…"), partial(file_dialogs.choose_backup, host)),
            SEPARATOR,
            *self._items_of_mode("campaign"),
            SEPARATOR,
            MenuItem(_("Quit"), host.close, ("Ctrl+Q",), master_only=False),
        ]
        self._add_items(self.addMenu(_("Campaign")), items)

    def _add_map_menu(self) -> None:
        use_editor = self._host.use_map_editor
        items = [
            MenuItem(_("New map"), partial(use_editor, lambda editor: editor.new_map()), ("Ctrl+Shift+N",)),
            MenuItem(_("Open a map…"), partial(use_editor, lambda editor: editor.choose_map()), ("Ctrl+Shift+O",)),
            *map(self._unsaved_map_item, UnsavedMap.find_abandoned()[:_MOST_UNSAVED_MAPS]),
            *self._items_of_mode("map"),
        ]
        self._add_items(self.addMenu(_("Map")), items)

    def _unsaved_map_item(self, unsaved: UnsavedMap) -> MenuItem:
        return MenuItem(
            _("An unsaved map: {title}", title=unsaved.title).replace("&", "&&"),
            partial(self._host.use_map_editor, lambda editor: editor.recover(unsaved)),
            is_visible=lambda: unsaved.exists,
        )

    def _add_view_menu(self) -> None:
        host = self._host
        menu = self.addMenu(_("View"))
        is_dark = host.preferences.values.dark
        theme = MenuItem(_("Dark theme"), partial(host.set_dark, not is_dark), master_only=False, is_ticked=is_dark)
        self._add_items(menu, [*self._items_of_mode("view"), theme])
        self._scales = menu.addMenu(_("Larger type"))
        self._add_items(self._scales, self._scale_items())
        languages = [
            MenuItem(name, partial(host.set_language, code), master_only=False, is_ticked=code == current_language())
            for code, name in LANGUAGES.items()
        ]
        self._add_items(menu, [SEPARATOR, *languages])

    def _scale_items(self) -> list[MenuItem]:
        """Return the scales at which every workspace still fits this screen, and in any case the first two."""
        present = scale_percent()
        room = self.screen().availableSize()
        fitting = 100 * min(room.width() / LEAST_ROOM.width(), room.height() / LEAST_ROOM.height())
        largest = max(fitting, present, SCALES[1])
        return [
            MenuItem(f"{scale}%", partial(self._host.set_scale, scale), is_ticked=scale == present)
            for scale in SCALES
            if scale <= largest
        ]

    def _add_tools_menu(self) -> None:
        set_pin = MenuItem(_("Set a PIN for the master's view…"), self._set_pin)
        self._add_items(self.addMenu(_("Tools")), [*self._items_of_mode("tools"), set_pin])

    def _add_help_menu(self) -> None:
        menu = self.addMenu(_("Help"))
        manual = MenuItem(_("Manual"), self._host.show_manual, ("F1",), master_only=False)
        self._add_items(menu, [manual, *self._items_of_mode("help"), SEPARATOR])
        menu.addAction(f"{_('Voevoda')} {__version__}").setEnabled(False)

    def _set_pin(self) -> None:
        prompt = _("It is asked for on the way back from a public or player's view. Leave it empty for none.")
        pin, was_given = QtWidgets.QInputDialog.getText(self, _("PIN"), prompt, QLineEdit.EchoMode.Normal)
        if was_given:
            self._host.preferences.set_pin(pin)
