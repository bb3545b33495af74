"""Everything without a mouse, in either layout, and in larger type."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QTabBar,
    QTableView,
)

from tests.master import IN_RUSSIAN_LAYOUT
from voevoda.shell.menus import LEAST_ROOM


def tour(master):
    """Open each tab of each workspace in turn, and yield the workspace."""
    for number in range(1, 8):
        master.press(f"Ctrl+{number}")
        bars = [bar for bar in master.screen.workspace.findChildren(QTabBar) if bar.isVisible()]
        if not bars:
            yield master.screen.workspace
            continue
        for tab in range(bars[0].count()):
            bars[0].setCurrentIndex(tab)
            master.settle()
            yield master.screen.workspace


def visible_children(workspace, kind):
    return (child for child in workspace.findChildren(kind) if child.isVisible())


def check_russian_twins(window):
    """Check that each letter shortcut works in the Russian layout too, and return the letters."""
    key_lists = [shortcut.keys() for shortcut in window.findChildren(QShortcut)]
    key_lists += [action.shortcuts() for action in window.findChildren(QAction)]
    letters = set()
    for keys in key_lists:
        for key in keys:
            modifiers, plus, last = key.toString().rpartition("+")
            if len(last) == 1 and last.isascii() and last.isalpha():
                letters.add(last)
                assert QKeySequence(modifiers + plus + last.lower().translate(IN_RUSSIAN_LAYOUT)) in keys
    return letters


def test_the_map_is_clicked_by_keys(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+G", "Space", "Return")
    assert master.desk.form.texts[0] == "L1"
    master.press("Ctrl+G", "Right", "Return", "Return")
    assert master.campaign.draft.cards["L1"].actions[0].to == "A6"


def test_the_cursor_takes_the_arrows_from_the_resolver_and_reaches_every_sector(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4", "Ctrl+G")
    cursor = master.screen.map_cursor
    reached = set()
    waiting = ["A1"]
    while waiting:
        sector = waiting.pop()
        if sector not in reached:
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
            for control in visible_children(workspace, kind):
                parent = control.parent()
                is_part = parent.inherits("QAbstractItemView") or parent.inherits("QAbstractSpinBox")
                names_function_key = kind is QAbstractButton and control.text().startswith("F")
                has_key = control is master.desk.completion_list or names_function_key
                assert is_part or has_key or control.focusPolicy() & Qt.FocusPolicy.TabFocus, control


def test_every_letter_shortcut_has_its_russian_twin(sit, demo):
    master = sit(demo.path)
    letters = set()
    screen_openers = [lambda: list(tour(master)), lambda: master.press("Ctrl+B"), master.window.edit_campaign_map]
    for open_screen in screen_openers:
        open_screen()
        letters |= check_russian_twins(master.window)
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


def test_qts_own_file_dialog_is_all_in_russian(sit):
    dialog = QFileDialog(sit(language="ru").window, options=QFileDialog.Option.DontUseNativeDialog)
    words = "".join(widget.text() for widget in dialog.findChildren(QLabel) + dialog.findChildren(QAbstractButton))
    assert "Тип файлов" in words
    assert re.findall("[a-z]+", words) == []


def test_tab_leaves_every_table(sit, demo):
    master = sit(demo.path)
    tables = 0
    for workspace in tour(master):
        for table in visible_children(workspace, QTableView):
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
    assert [
        button.toolTip() for button in master.window.map_editor.editor.tool_buttons.values() if button.isChecked()
    ] == ["Split (X)"]
    master.window.remove_mode(master.window.map_editor)
