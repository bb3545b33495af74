"""Everything without a mouse, in either layout, and in larger type."""

import re

import pytest
from PySide6.QtCore import QProcess, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QTabBar,
    QTableView,
)

from tests.master import IN_RUSSIAN_LAYOUT
from voevoda.shell.menus import LEAST_ROOM
from voevoda.ui.preferences import Preferences


def tour(master):
    """Stops at each tab of each workspace."""
    for number in range(1, 8):
        master.press(f"Ctrl+{number}")
        bars = [bar for bar in master.screen.workspace.findChildren(QTabBar) if bar.isVisible()]
        for tab in range(bars[0].count() if bars else 1):
            if bars:
                bars[0].setCurrentIndex(tab)
                master.settle()
            yield master.screen.workspace


def test_the_map_is_clicked_by_keys(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+G", "Space", "Return")
    assert master.desk.form.texts[0] == "L1"
    master.press("Ctrl+G", "Right", "Return", "Return")
    assert master.campaign.draft.cards["L1"].actions[0].to == "A6"


def test_the_cursor_takes_the_arrows_from_the_resolver_and_reaches_every_sector(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4", "Ctrl+G")
    cursor, reached, waiting = master.screen.map_cursor, set(), ["A1"]
    while waiting:
        if (sector := waiting.pop()) not in reached:
            reached.add(sector)
            for key in ("Left", "Right", "Up", "Down"):
                cursor.sector = sector
                master.press(key)
                waiting.append(cursor.sector)
    assert reached == set(master.campaign.game.board.sectors)
    master.press("F9")
    assert not cursor.isVisible()


def test_every_control_takes_tab_or_names_its_key(sit, demo):
    demo.commit()
    master = sit(demo.path)
    for workspace in tour(master):
        for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTabBar):
            for one in (one for one in workspace.findChildren(kind) if one.isVisible()):
                is_part = one.parent().inherits("QAbstractItemView") or one.parent().inherits("QAbstractSpinBox")
                has_key = one is master.desk.completion_list or (kind is QAbstractButton and one.text()[:1] == "F")
                assert is_part or has_key or one.focusPolicy() & Qt.FocusPolicy.TabFocus, one


def test_every_letter_shortcut_has_its_russian_twin(sit, demo):
    master, letters = sit(demo.path), set()
    screens = [lambda: list(tour(master)), lambda: master.press("Ctrl+B"), master.window.edit_campaign_map]
    for go in screens:
        go()
        held = [one.keys() for one in master.window.findChildren(QShortcut)]
        for keys in held + [one.shortcuts() for one in master.window.findChildren(QAction)]:
            for modifiers, plus, last in (key.toString().rpartition("+") for key in keys):
                if len(last) == 1 and last.isascii() and last.isalpha():
                    letters.add(last)
                    assert QKeySequence(modifiers + plus + last.lower().translate(IN_RUSSIAN_LAYOUT)) in keys
        master.window.activateWindow()
    assert len(letters) > 15
    master.window.remove_mode(master.window.map_editor)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_workspace_fits_the_room_that_larger_type_leaves(sit, demo, language):
    demo.commit()
    master = sit(demo.path, language)
    for workspace in tour(master):
        assert workspace.minimumSizeHint().width() <= workspace.width()
        assert master.window.minimumSizeHint().boundedTo(LEAST_ROOM) == master.window.minimumSizeHint()


def test_larger_type_is_remembered_and_the_campaign_opened_again(sit, demo, monkeypatch):
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda _program, words: started.append(words))
    master = sit(demo.path)
    next(one for one in master.window.findChildren(QAction) if one.text() == "115%").trigger()
    QApplication.processEvents()
    assert (Preferences().values.scale, started[0][-1], master.window.isVisible()) == (115, str(demo.path), False)


def test_qts_own_file_dialog_is_all_in_russian(sit):
    dialog = QFileDialog(sit(language="ru").window, options=QFileDialog.Option.DontUseNativeDialog)
    words = "".join(one.text() for one in dialog.findChildren(QLabel) + dialog.findChildren(QAbstractButton))
    assert ("Тип файлов" in words, re.findall("[a-z]+", words)) == (True, [])


def test_tab_leaves_every_table(sit, demo):
    master, tables = sit(demo.path), 0
    for workspace in tour(master):
        for table in (one for one in workspace.findChildren(QTableView) if one.isVisible()):
            table.setFocus()
            master.press("Tab")
            assert not table.hasFocus()
            tables += 1
    assert tables == 2


def test_the_editors_tools_answer_their_keys_at_once(sit, demo):
    master = sit(demo.path)
    master.window.edit_campaign_map()
    master.settle()
    master.press("X")
    assert [one.toolTip() for one in master.window.map_editor.editor.tool_buttons.values() if one.isChecked()] == ["X"]
    master.window.remove_mode(master.window.map_editor)
