"""The main window's frame. It keeps the open modes, and shows the top one in the chosen language, theme and size."""

from abc import abstractmethod
from functools import partial
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QWidget

from voevoda.base import garbage
from voevoda.base.language import LANGUAGES, _, set_language
from voevoda.shell.garbage_collection import GarbageCollection
from voevoda.shell.menus import Menus
from voevoda.shell.qt_translations import QtTranslations, language_of_desktop
from voevoda.ui import qt_types
from voevoda.ui.blocking_tasks import BlockingTasks
from voevoda.ui.keys import let_tab_reach_buttons
from voevoda.ui.mode import Mode
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import OutlastsScale, scale_factor, scaled, use_scale
from voevoda.ui.theme import DARK, LIGHT, Theme, apply_theme
from voevoda.ui.widgets import Callback

if TYPE_CHECKING:
    from voevoda.shell.manual import Manual

_USUAL_WIDTH = 1600
_USUAL_HEIGHT = 960


class ModeWindow(QMainWindow):
    """The modes form a stack. At its bottom is the first screen, a campaign or a table; the map editor covers those."""

    def __init__(self, preferences: Preferences, language: str | None) -> None:
        super().__init__()
        self.preferences = preferences
        use_scale(preferences.values.scale)
        apply_theme(self.theme)  # a widget that is made before this would keep the system's font
        self.content: QWidget | None = None
        self.manual: Manual | None = None
        self._modes: list[Mode] = [self._first_screen()]
        self._shown_mode: Mode | None = None
        self._garbage_collection = GarbageCollection(self)
        let_tab_reach_buttons()

        self._qt_translations = QtTranslations(self)
        remembered = preferences.values.language if preferences.values.language in LANGUAGES else None
        self._use_language(language or remembered or language_of_desktop())

        self.tasks = BlockingTasks(self)
        self.tasks.refused.connect(lambda refusal: self.refuse(*refusal.problems))
        self.tasks.hide_secrets.connect(self.hide_secrets)

    @abstractmethod
    def _first_screen(self) -> Mode:
        """Return the mode that is shown while nothing is open."""

    @abstractmethod
    def _make_menus(self, mode: Mode) -> Menus:
        """Return the menu bar for a mode."""

    @property
    def theme(self) -> Theme:
        return DARK if self.preferences.values.dark else LIGHT

    @property
    def mode(self) -> Mode:
        """The mode that is on screen."""
        return self._modes[-1]

    def setVisible(self, visible: bool) -> None:
        # The first screen is built only now, since a start that opens a campaign never shows it.
        if visible and not self.content:
            self.build()
        super().setVisible(visible)
        if visible:
            qt_types.set_up_gradually(self)

    def show_sized(self) -> None:
        """Show the window, at the whole size of a small screen."""
        room = self.screen().availableGeometry()
        self.resize(min(room.width(), scaled(_USUAL_WIDTH)), min(room.height(), scaled(_USUAL_HEIGHT)))
        if room.width() <= scaled(_USUAL_WIDTH):
            self.showMaximized()
        else:
            self.show()

    # Modes

    def build(self) -> None:
        """Build the top mode's widget and the menus afresh."""
        apply_theme(self.theme)
        if self.manual:
            self.manual.deleteLater()
            self.manual = None
        self._put_away_shown_mode()
        mode = self._shown_mode = self.mode
        self.content = mode.build()
        self.menus = self._make_menus(mode)
        self.setMenuBar(self.menus)
        self.setCentralWidget(self.content)
        self.content.show()
        self.setWindowTitle(f"{mode.title} — {_('Voevoda')}" if mode.title else _("Voevoda"))
        mode.shown()
        garbage.exempt_living_objects()  # the new widgets will last, so the collector need not search them

    def _put_away_shown_mode(self) -> None:
        if self._shown_mode:
            self._shown_mode.put_away()
            self._shown_mode = None

    def show_mode(self, mode: Mode) -> None:
        if mode in self._modes:
            self._close_modes_from(self._modes.index(mode) + 1)
        else:
            self._modes.append(mode)
        self.build()

    def remove_mode(self, mode: Mode) -> None:
        if mode in self._modes:
            self._close_modes_from(self._modes.index(mode))
            self.build()

    def _finish_typing(self) -> None:
        """Have a field store its text. Otherwise it would do so as it is destroyed, when its file is already closed."""
        field = self.focusWidget()
        if isinstance(field, QLineEdit) and field.isModified():
            field.editingFinished.emit()

    def _close_modes_from(self, depth: int) -> None:
        self._finish_typing()
        self._put_away_shown_mode()
        while len(self._modes) > depth:
            self._modes.pop().close()

    def _replace_modes(self, mode: Mode) -> None:
        self._close_modes_from(0)
        self._modes.append(mode)
        self.build()

    def _leave_for_first_screen(self) -> None:
        # The first screen goes in first, since F9 can be answered while a campaign is closing.
        self._modes.insert(0, self._first_screen())
        self._close_modes_from(1)

    def close_file(self) -> None:
        """Go to the first screen. That takes several steps, since together they would hold the window up."""

        def close() -> None:
            self._leave_for_first_screen()
            self.tasks.run_in_window(self.build)  # after the campaign's last backup

        if self._may_close_modes():
            self._finish_typing()
            self.tasks.run_in_window(self._delete_content, close)

    def may_close_mode(self, mode: Mode) -> bool:
        if mode not in self._modes:
            return True
        closing = self._modes[self._modes.index(mode) :]
        return all(upper.may_close() for upper in reversed(closing))

    def _may_close_modes(self) -> bool:
        return self.may_close_mode(self._modes[0])

    def refuse(self, *problems: str) -> None:
        if not self.content:
            self.build()
        self.mode.refuse(problems)

    def hide_secrets(self) -> None:
        self.mode.hide_secrets()

    def _made_manual(self) -> "Manual":
        from voevoda.shell.manual import Manual

        if not self.manual:
            self.manual = Manual(self, self.theme, self.hide_secrets)
        return self.manual

    def show_manual(self, page: str = "") -> None:
        if page:
            self._made_manual().open(page)
        else:
            self._made_manual().open(*self.mode.help_page)

    # Language, theme and size

    def _use_language(self, language: str) -> None:
        set_language(language)
        self._qt_translations.follow_language()

    def set_language(self, language: str) -> None:
        self.preferences.change(language=language)
        self._use_language(language)
        self.tasks.run_in_window(self._delete_content, self._prepare_mode, self.build)

    def set_dark(self, dark: bool) -> None:
        self.preferences.change(dark=dark)
        self._rebuild_after(partial(apply_theme, self.theme))

    def _rebuild_after(self, change: Callback) -> None:
        """Change the window's look, and build it again with the same forms open and the same things typed."""
        restore = self.mode.keep_input(self.content, self.tasks) if self.content else None

        def build() -> None:
            self._build_with_manual()
            if restore and self.content:
                restore(self.content)

        self.tasks.run_in_window(self._delete_content, change, self._prepare_mode, build)

    def _delete_content(self) -> None:
        """Delete the mode's widgets in a step of their own. Qt would also be slow to give each of them a new theme."""
        self._put_away_shown_mode()
        self.content = None
        if widget := self.takeCentralWidget():
            shiboken6.delete(widget)

    def _prepare_mode(self) -> None:
        self.mode.prepare()

    def set_scale(self, scale: int) -> None:
        self.preferences.change(scale=scale)
        self._rebuild_after(self._take_scale)

    def _build_with_manual(self) -> None:
        """Build the window afresh, and the manual too if it is open."""
        bookmark = self.manual.bookmark() if self.manual and self.manual.isVisible() else None
        self.build()
        if bookmark:
            self._made_manual().open_at(bookmark)

    def _take_scale(self) -> None:
        """Use the chosen scale, in this window and in the others that are open."""
        old_factor = scale_factor()
        use_scale(self.preferences.values.scale)
        apply_theme(self.theme)
        for other in QApplication.topLevelWidgets():
            if isinstance(other, OutlastsScale):
                other.take_scale()
        self._resize_by(scale_factor() / old_factor)

    def _resize_by(self, factor: float) -> None:
        """Grow or shrink, as far as the screen allows."""
        if self.isMaximized() or self.isFullScreen():
            return
        room = self.screen().availableGeometry()
        borders = self.frameSize() - self.size()
        layout = self.layout()
        assert layout is not None
        layout.activate()  # or the widgets that have just gone would still set the least size
        self.resize((self.size() * factor).boundedTo(room.size() - borders))
        beyond = self.frameGeometry().bottomRight() - room.bottomRight()
        self.move(self.x() - max(0, beyond.x()), self.y() - max(0, beyond.y()))
