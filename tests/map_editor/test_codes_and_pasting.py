"""The map editor changes no code unasked, shows a paste before it is done, and says why a link is not made."""

import pytest
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication, QLabel

from tests.maps.small_maps import links, squares
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.formats.map_file import write_map_file
from voevoda.ui.scrolling_message import ScrollingMessage

RENAMING = "Code\tProvince\nA1\tNorth\nA2\tNorth\nB1\tSouth\n"


@pytest.fixture
def master(master, tmp_path):
    write_map_file(squares("A1 A2 B1", "N1 . S1"), tmp_path / "squares.geojson")
    master.window.open_file(tmp_path / "squares.geojson")
    master.settle()
    return master


def paste(master, text):
    master.push("Table")
    QApplication.clipboard().setText(text)
    master.press("Ctrl+V")


def test_a_paste_is_shown_before_it_is_done(master):
    paste(master, RENAMING)
    assert "Land A → North" in master.text()
    assert "Every code and every capital stays." in master.text()
    assert not master.document.is_dirty


def test_enter_does_the_paste_as_one_undo_step(master):
    paste(master, RENAMING)
    master.press("Return")
    assert master.editable_map.provinces["B"].name == Name("South")
    assert len(master.document.past) == 1
    assert master.editor.views.table.hasFocus()


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_a_paste_is_dropped_and_earlier_edits_stay(master, key):
    master.tap("S1")
    master.press("Del")
    paste(master, RENAMING)
    master.press(key)
    assert "What the paste will do" not in master.text()
    assert [step.title for step in master.document.past] == ["Delete"]


def test_a_paste_that_waits_is_dropped_when_the_map_changes(master):
    paste(master, RENAMING)
    master.tap("S1")
    master.press("Del")
    assert "What the paste will do" not in master.text()


def test_one_cell_is_pasted_at_once(master):
    master.tap("A2")
    paste(master, "Mill")
    assert master.editable_map.sectors["A2"].name == Name("Mill")


def test_a_paste_that_changes_nothing_says_so(master):
    paste(master, "Code\tProvince\trulr\nA1\tLand A\tOlga")
    assert "The paste changes nothing." in master.text()
    assert "left out: rulr" in master.text()


def paint_into_a_new_province(master):
    master.take("Provinces")
    master.tap("A2")


def choose_a_province(master):
    master.tap("A2")
    master.choose(master.editor.sector_panel.form._province, "Land B")


def make_it_sea(master):
    master.tap("A2")
    master.choose(master.editor.sector_panel.form.terrain, "sea")


@pytest.mark.parametrize(
    ("edit", "suggested"), [(paint_into_a_new_province, "C1"), (choose_a_province, "B2"), (make_it_sea, "S2")]
)
def test_a_code_changes_only_when_the_master_asks(master, edit, suggested):
    codes = set(master.editable_map.sectors)
    assert "Change these codes" not in master.text()
    edit(master)
    assert set(master.editable_map.sectors) == codes
    master.push("Change these codes")
    assert set(master.editable_map.sectors) ^ codes == {"A2", suggested}
    assert "Change these codes" not in master.text()


def test_the_table_keeps_qts_rules_for_a_model_from_an_empty_map_on(master):
    master.window.map_editor.new_map()
    master.settle()
    master.push("Draw")
    master.push("An empty sheet")
    model = master.editor.views.table.model()
    # Any warning of Qt's fails the test.
    _tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)
    master.push("Table")
    master.tap((200, 200), (600, 200), (600, 400), (202, 203))
    master.take("Provinces")
    master.tap((500, 250))
    master.push("Change these codes")
    assert model.index(0, 0).data() == "A1"
    master.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert model.rowCount() == 0


@pytest.mark.parametrize(("end", "cause"), [((150, 50), "must end on a sector"), ((80, 180), "A1 cannot be linked")])
def test_the_link_tool_says_why_it_did_nothing(master, end, cause):
    master.take("Links")
    master.drag("A1", end)
    assert cause in master.text()


def test_the_link_tool_does_not_hide_a_refusal_behind_its_own_notice(master, monkeypatch):
    def refuse(*_arguments, **_options):
        raise RefusalError("Not this link.")

    monkeypatch.setattr("voevoda.maps.edit.attributes.set_link", refuse)
    master.take("Links")
    master.drag("A1", "A2")
    assert "Not this link." in master.text()
    assert "A1-A2" in links(master.editable_map)


def test_the_link_tool_does_not_hide_that_its_work_was_not_kept(master, monkeypatch):
    def refuse(*_arguments):
        raise RefusalError("The disk is full.")

    monkeypatch.setattr(UnsavedMap, "keep", refuse)
    master.take("Links")
    master.drag("A1", "A2")
    assert "The disk is full." in master.text()


def test_a_paste_that_is_refused_says_why(master):
    paste(master, "Code\tFort\nA1\tstrong")
    assert "Row 2, Fort, “strong”" in master.text()


def test_a_long_list_of_errors_leaves_room_for_its_scroll_bar(master):
    paste(master, "Code\tColour\n" + "A1\tx\n" * 30)
    (area,) = [area for area in master.editor.findChildren(ScrollingMessage) if area.isVisible()]
    (notice,) = area.findChildren(QLabel)
    assert area.verticalScrollBar().isVisible()
    assert notice.heightForWidth(notice.width()) == notice.heightForWidth(2000)  # no line is broken


def test_a_list_that_is_headed_county_is_not_pasted_a_row_too_low(master):
    paste(master, "Графство\tПровинция\nЛуг\tСевер\n")
    master.press("Return")
    assert str(master.editable_map.sectors["A1"].name) == "Луг"
