"""Larger type, and the bundled font."""

import ast
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMessageBox, QPushButton, QToolTip, QWidget

import voevoda
from tests.shell.test_keyboard import tour
from tests.tabletop.common import unit
from tests.war.ui.site_master import menu_item
from voevoda.documents.output import as_pdf
from voevoda.realm.campaign.demo import make_demo as make_realm_demo
from voevoda.shell.menus import LEAST_ROOM
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed
from voevoda.ui.preferences import Preferences
from voevoda.ui.scale import SCALES

SOURCE = Path(voevoda.__file__).parent
FAMILY = "Inter Voevoda"
CLASSES_WITH_SYSTEM_FONTS = (
    *("QMenuBar", "QMenu", "QMenuItem", "QMessageBox", "QTipLabel", "QLabel", "QPushButton", "QCheckBox"),
    *("QAbstractItemView", "QListView", "QHeaderView", "QComboMenuItem", "QComboLineEdit", "QTabBar"),
)
SETTERS_OF_LENGTHS = (
    *("setFixed", "setMinimumW", "setMinimumH", "setMinimumSize", "setMaximumW", "setMaximumH", "setMaximumSize"),
    *("setSpacing", "addSpacing", "setContentsMargins", "setColumnWidth", "setDefaultSectionSize", "setIconSize"),
    *("setFont", "setGeometry", "resize"),
)


def enlarge(master, scale):
    """Change the scale, in a window of the least size that it is offered for."""
    master.window.set_scale(scale)
    master.settle()
    master.window.resize(LEAST_ROOM * (scale / 100))
    master.settle()


def click_drawn(master, view, point, scale):
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=(QPointF(point) * scale / 100).toPoint())
    master.settle()


def visible_widgets(window):
    return [widget for widget in window.findChildren(QWidget) if widget.isVisible()]


def clipped_texts(window):
    """Return the texts of the buttons and one-line labels that are narrower than they need to be."""
    clipped = []
    for widget in visible_widgets(window):
        is_one_line = isinstance(widget, QPushButton) or (isinstance(widget, QLabel) and not widget.wordWrap())
        if is_one_line and widget.fontMetrics().size(0, widget.text()).width() > widget.width():
            clipped.append(widget.text())
    return clipped


def test_the_menu_changes_the_scale_at_once_and_keeps_what_is_typed(sit, blank_demo):
    master = sit(blank_demo)
    master.type("L1 A")
    next(action for action in master.window.findChildren(QAction) if action.text() == "115%").trigger()
    master.settle()
    assert master.window.menus.font().pixelSize() == 15
    assert Preferences().values.scale == 115
    master.type("6\n\n")
    assert master.campaign.draft.cards["L1"].actions[0].to == "A6"


@pytest.mark.parametrize(("stored", "size"), [(150, 20), (0, 13), (9000, 13)])
def test_the_window_opens_at_the_stored_scale_if_that_is_on_offer(sit, stored, size):
    Preferences().change(scale=stored)
    assert sit().screen.font().pixelSize() == size


def test_going_back_gives_the_same_window(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+2")
    before = master.pixels()
    enlarge(master, 200)
    enlarge(master, 100)
    master.window.resize(before.size())
    master.settle()
    assert master.pixels() == before


def test_all_type_is_larger_in_every_workspace(sit, demo):
    master = sit(demo.path)
    enlarge(master, 200)
    for _workspace in tour(master):
        assert min(widget.font().pixelSize() for widget in visible_widgets(master.window)) >= 24


@pytest.mark.parametrize("scale", SCALES[1:])
def test_every_workspace_fits_with_nothing_clipped(sit, demo, scale):
    demo.commit()
    master = sit(demo.path, "ru")
    enlarge(master, scale)
    for workspace in tour(master):
        assert workspace.minimumSizeHint().width() <= workspace.width()
        assert master.window.size() == LEAST_ROOM * (scale / 100)
        assert clipped_texts(master.window) == []


def test_the_other_windows_follow(sit, demo):
    master = sit(demo.path)
    master.window.session.show_public_window(master.window)
    menu_item(master, "Battle calculator").trigger()
    calculator = master.window.findChild(QDialog)
    calculator.sides[0].strengths.setText("7 7")
    master.window.edit_campaign_map()
    master.settle()
    enlarge(master, 200)
    master.window.show_manual("window")
    assert master.window.manual.text.document().defaultFont().pixelSize() == 30
    assert master.window.session.public_window.map.minimumWidth() == 600
    assert calculator.sides[0].strengths.text() == "7 7"
    assert calculator.sides[0].strengths.font().pixelSize() == 26
    assert calculator.battle_view.width() == 1720


def test_the_manual_stays_open_at_its_place(sit):
    master = sit()
    master.window.show_manual("window")
    page = master.window.manual.page
    master.window.manual.search.setText("secr")
    master.window.manual.text.verticalScrollBar().setValue(400)
    enlarge(master, 150)
    manual = master.window.manual
    assert manual.isVisible()
    assert manual.page == page
    assert manual.search.text() == "secr"
    assert manual.text.verticalScrollBar().value() > 400
    assert manual.text.document().defaultFont().pixelSize() > 20


def test_a_closed_manual_stays_closed(sit):
    master = sit()
    master.window.show_manual("window")
    master.window.manual.close()
    enlarge(master, 150)
    assert master.window.manual is None


def test_a_letter_is_typed_on_where_it_was_left(sit, tmp_path):
    make_realm_demo(tmp_path / "realm.voevoda").close()
    master = sit(tmp_path / "realm.voevoda")
    master.press("Ctrl+3")
    master.screen.workspace.editor.setFocus()
    master.press("Ctrl+End", "Return")
    master.type("zz")
    enlarge(master, 115)
    master.type("top")
    assert master.screen.workspace.editor.toPlainText().endswith("zztop")


def test_paper_does_not_change(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+5")
    before = as_pdf(master.screen.printing.proofs.booklets)
    enlarge(master, 175)
    assert as_pdf(master.screen.printing.proofs.booklets) == before


def test_a_token_is_clicked_where_it_is_shown(sit, blank_demo):
    master = sit(blank_demo)
    enlarge(master, 175)
    master.point_at_unit("L1")
    click_drawn(master, master.map, master.map.token_boxes()["L1"].center(), 175)
    assert master.desk.form.texts[0] == "L1"


def test_a_change_on_the_map_is_painted_where_it_is_shown(sit, blank_demo):
    master = sit(blank_demo)
    enlarge(master, 200)
    master.type("M")
    master.press("Backspace")
    master.type("V1 ")
    shown = master.window.screen().grabWindow(master.window.winId()).toImage()
    box = master.map.geometry().translated(master.map.parentWidget().mapTo(master.window, QPoint()))
    fresh = master.pixels().convertToFormat(shown.format())
    assert shown.copy(box) == fresh.copy(box)


def test_a_cell_of_the_planet_is_clicked_where_it_is_shown(sit, tmp_path):
    make_realm_demo(tmp_path / "realm.voevoda").close()
    master = sit(tmp_path / "realm.voevoda")
    enlarge(master, 150)
    master.press("Ctrl+1")
    clicked = []
    master.map.clicked.connect(clicked.append)
    click_drawn(master, master.map, master.map.point_of((35, 22)), 150)
    assert clicked == [(35, 22)]


def test_a_unit_on_the_table_is_clicked_where_it_is_shown(sit, tmp_path):
    file = TableFile.create(tmp_path / "field.table")
    file.record(Deployed("spears", unit("red", (90, 20), files=3, ranks=2)))
    master = sit()
    master.window.open_file(file.path)
    master.settle()
    enlarge(master, 150)
    view = master.screen.editor.view
    click_drawn(master, view, view.pixel_of((90, 19)), 150)
    assert view.scene.selected_unit == "spears"


def window_sources():
    for path in SOURCE.rglob("*.py"):
        if {"ui", "shell", "map_editor"} & set(path.relative_to(SOURCE).parts):
            yield path, ast.parse(path.read_text(encoding="utf-8"))


def has_bare_length(node):
    """Return whether an expression has a number above 2, or a constant, that goes through no scaling."""
    text = ast.unparse(node)
    if text.startswith("scaled(") or "scale_factor()" in text:
        return False
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int) and node.value > 2
    if isinstance(node, ast.Name):
        return node.id.isupper()
    return any(map(has_bare_length, ast.iter_child_nodes(node)))


def test_no_length_is_given_to_a_widget_without_scaling():
    bare = []
    for path, tree in window_sources():
        for node in ast.walk(tree):
            is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
            if is_method and node.func.attr.startswith(SETTERS_OF_LENGTHS) and any(map(has_bare_length, node.args)):
                bare.append(f"{path.name}: {ast.unparse(node)}")
    assert bare == []


def test_a_widget_that_paints_itself_is_a_drawn_widget():
    bare = [path.name for path, tree in window_sources() if "ainter(self)" in ast.unparse(tree)]
    # The letter's line numbers follow Qt's own lines. Icons, remarks and the panel's grip scale their few lengths.
    assert sorted(bare) == ["editor.py", "icons.py", "message_room.py", "scale.py", "side_panel.py"]


def plant_system_fonts():
    for name in CLASSES_WITH_SYSTEM_FONTS:
        QApplication.setFont(QFont("Courier", 7, italic=True), name)


def foreign_fonts(window):
    box = QMessageBox(QMessageBox.Icon.Question, "", "?", QMessageBox.StandardButton.Yes, window)
    widgets = window.findChildren(QWidget)
    for widget in (box, *widgets):
        widget.ensurePolished()
    fonts = [(type(widget).__name__, widget.font()) for widget in widgets]
    fonts += [("tooltip", QToolTip.font()), *((name, QApplication.font(name)) for name in CLASSES_WITH_SYSTEM_FONTS)]
    return {name for name, font in fonts if font.family() != FAMILY or font.italic()}


def test_the_systems_fonts_are_not_used(sit, demo):
    plant_system_fonts()
    assert foreign_fonts(sit(demo.path).window) == set()


def test_nor_are_those_that_come_back_with_a_new_style(sit, demo, monkeypatch):
    set_style_sheet = QApplication.setStyleSheet

    def set_as_on_windows(application, text):
        set_style_sheet(application, text)
        plant_system_fonts()

    monkeypatch.setattr(QApplication, "setStyleSheet", set_as_on_windows)
    QApplication.instance().setStyleSheet("")
    assert foreign_fonts(sit(demo.path).window) == set()
