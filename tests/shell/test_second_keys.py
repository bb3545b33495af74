"""The second keys, which stand in for those that a Mac keeps for itself."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QShortcut, QShortcutEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QMenu

from tests.master import IN_RUSSIAN_LAYOUT
from tests.shell.test_keyboard import tour
from tests.shell.test_long_work import Gate, wait_until
from tests.shell.test_scale import clipped_texts
from tests.tabletop.common import unit
from voevoda.realm.campaign.demo import make_demo as make_realm_demo
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed
from voevoda.ui import keys
from voevoda.ui.keys import SECOND_KEYS

TAKEN_BY_MACOS = {
    *("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+,", "Ctrl+Alt+D"),
    *("Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+Shift+/", "Ctrl+?"),
}


@pytest.fixture(params=["en", "ru"])
def strike(request):
    """A function that presses a key's second key, as one of the two keyboard layouts sends it."""

    def strike(key):
        modifiers, _plus, letter = SECOND_KEYS[key].rpartition("+")
        if request.param == "ru":
            letter = letter.lower().translate(IN_RUSSIAN_LAYOUT)
        combination = QKeySequence(f"{modifiers}+{letter}")[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        # QTest's usual way knows only ASCII. This one too offers the key to the shortcuts first.
        QTest.sendKeyEvent(QTest.KeyAction.Click, target, combination.key(), "", combination.keyboardModifiers())

    return strike


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)


def activate(window):
    window.activateWindow()
    wait_until(lambda: QApplication.activeWindow() is window)  # QTest would take its parent for it


def is_hidden(master):
    master.settle()
    return not master.window.session.audience.master


def live_bindings(window):
    """Return the keys of each shortcut and menu item that is heeded now."""
    lists = [each.keys() for each in window.findChildren(QShortcut) if each.parent().isVisible()]
    lists += [action.shortcuts() for action in window.findChildren(QAction)]
    return [[key.toString() for key in each] for each in lists if each]


def test_the_secrets_go_and_come_back(sit, demo, strike):
    master = sit(demo.path)
    strike("F9")
    assert is_hidden(master)
    strike("Shift+F9")
    master.press("Return")
    assert not is_hidden(master)


def test_the_secrets_go_when_the_system_offers_the_key_in_both_layouts(sit, demo):
    """X11 does so where Russian is the first of two layouts."""
    master = sit(demo.path)
    action = next(action for action in master.window.findChildren(QAction) if action.text() == "Secrets off")
    QApplication.sendEvent(action, QShortcutEvent(QKeySequence("Ctrl+L"), None, True))
    assert is_hidden(master)


def test_the_secrets_go_during_long_work(sit, demo, strike):
    master = sit(demo.path)
    gate = Gate()
    master.window.tasks.run(gate)
    strike("F9")
    is_blank = master.window.tasks.blind.isVisible()
    gate.open()
    assert is_blank
    assert is_hidden(master)


@pytest.mark.parametrize("place", ["manual", "calculator", "public window", "map editor", "menu"])
def test_the_secrets_go_from_elsewhere(sit, demo, strike, place):
    master = sit(demo.path)
    window = master.window
    match place:
        case "manual":
            window.show_manual()
            activate(window.manual)
        case "calculator":
            master.press("Ctrl+B")
            activate(window.findChild(QDialog))
        case "public window":
            window.session.show_public_window(window)
            activate(window.session.public_window)
        case "map editor":
            window.edit_campaign_map()
        case "menu":
            window.menus.findChild(QMenu).popup(window.pos())
    master.settle()
    strike("F9")
    assert is_hidden(master)


@pytest.mark.parametrize("is_in_editor", [False, True])
def test_the_secrets_go_from_a_dialog(sit, demo, strike, is_in_editor):
    master = sit(demo.path)
    if is_in_editor:
        master.window.edit_campaign_map()
        master.settle()
    dialog = QInputDialog(master.window)
    dialog.open()
    activate(dialog)
    strike("F9")
    assert is_hidden(master)
    assert not dialog.isVisible()


def test_the_desk_answers_its_second_keys(sit, blank_demo, strike):
    master = sit(blank_demo)
    desk = master.desk

    def after(typed, key):
        master.type(typed)
        strike(key)
        master.settle()

    after("L1 ", "F2")
    assert "L1" in master.campaign.draft.cards
    after("L2 ZZ9", "F5")
    assert "L2" in master.campaign.draft.cards
    after("L3 A", "F3")
    assert "F3 is for a card" in master.text()
    after("", "F4")
    assert desk.form.texts[0] == ""
    after("L4 ", "F6")
    assert desk.form.note.hasFocus()
    after("", "F7")
    assert desk.tabs.read_back.isVisible()
    after("", "F8")
    assert desk.tabs.read_back.hasFocus()


def test_the_manual_opens_and_closes(sit, strike):
    master = sit()
    strike("F1")
    activate(master.window.manual)
    strike("F1")
    assert not master.window.manual.isVisible()


def test_the_window_turns_to_a_player(sit, demo, strike):
    master = sit(demo.path)
    master.press("Ctrl+2", "1")
    strike("F10")
    master.settle()
    assert master.window.session.audience.faction


def test_the_public_window_fills_the_screen(sit, demo, strike):
    window = sit(demo.path).window
    window.session.show_public_window(window)
    activate(window.session.public_window)
    strike("F11")
    assert window.session.public_window.isFullScreen()


def test_sectors_are_merged(sit, demo, strike):
    master = sit(demo.path)
    master.window.edit_campaign_map()
    master.settle()
    document = master.window.map_editor.document
    document.select(["A1", "A2"])
    strike("Ctrl+M")
    master.settle()
    is_merged = "A2" not in document.editable_map.sectors
    master.window.remove_mode(master.window.map_editor)
    assert is_merged


def test_a_letter_is_offered_words(sit, tmp_path, strike):
    make_realm_demo(tmp_path / "realm.voevoda").close()
    master = sit(tmp_path / "realm.voevoda")
    master.press("Ctrl+3")
    editor = master.screen.workspace.editor
    editor.go_to(editor.line_number)
    master.press("Return")
    strike("Ctrl+Space")
    assert editor.popup.isVisible()
    editor.popup.hide()


def test_backspace_removes_a_unit_from_the_table(sit, tmp_path):
    file = TableFile.create(tmp_path / "field.table")
    file.record(Deployed("spears", unit("red", (30, 10), files=3, ranks=2)))
    master = sit()
    master.window.open_file(file.path)
    master.settle()
    editor = master.screen.editor
    editor.tabs.setCurrentWidget(editor.deploy_tab)
    editor.view.setFocus()
    master.press("N", "Backspace")
    assert not editor.history.table.units


def test_backspace_removes_a_row_of_a_roster(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+6")
    master.open_tab("Tables")
    table = master.screen.world.rosters.table
    rows = table.rowCount()
    table.setFocus()
    table.setCurrentCell(0, 0)
    master.press("Backspace")
    assert table.rowCount() == rows - 1


@pytest.mark.usefixtures("mac")
def test_on_a_mac_no_key_is_bound_twice_or_left_to_the_system(sit, demo):
    master = sit(demo.path)

    def check():
        bindings = live_bindings(master.window)
        with_ctrl = Counter(key for each in bindings for key in each if key.startswith("Ctrl"))
        assert max(with_ctrl.values()) == 1
        assert not with_ctrl.keys() & TAKEN_BY_MACOS
        assert not [each for each in bindings if each[0].removeprefix("Shift+")[1:].isdigit()]

    for _workspace in tour(master):
        check()
    master.window.edit_campaign_map()
    master.settle()
    check()


def test_no_two_keys_have_the_same_second_key():
    assert len(set(SECOND_KEYS.values())) == len(SECOND_KEYS)


@pytest.mark.usefixtures("mac")
def test_a_mac_is_shown_the_keys_that_work_there(sit, demo):
    master = sit(demo.path, "ru")
    assert "Скрыть секреты (⌘L)" in master.text()
    assert "⇧⌘K Как есть" in master.text()
    assert ["Ctrl+L", "Ctrl+Д", "F9"] in live_bindings(master.window)
    for _workspace in tour(master):
        assert clipped_texts(master.window) == []


def test_tab_reaches_buttons_whatever_the_system_prefers(sit):
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    master = sit()
    master.press("Tab")
    assert QApplication.focusWidget().text() == "New campaign"
