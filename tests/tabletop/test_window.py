"""The tabletop, driven through the real window."""

import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.tabletop.common import unit
from tests.war.printing.common import page_texts
from voevoda.base.language import Name
from voevoda.documents.output import print_on
from voevoda.storage.check import find_damage
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed

WITH_TABLETOP = {"settings": {"tabletop": True}}
LEFT = Qt.MouseButton.LeftButton
NO_BUTTON = Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def click(master, view, point, button=LEFT, modifier=NO_KEYS):
    QTest.mouseClick(view, button, modifier, view.pixel_of(point).toPoint())
    view.setFocus()
    master.settle()


def drag(master, view, start, end):
    def send(kind, point, *, button, held):
        pixel = view.pixel_of(point)
        QApplication.sendEvent(view, QMouseEvent(kind, pixel, pixel, button, held, NO_KEYS))

    send(QEvent.Type.MouseButtonPress, start, button=LEFT, held=LEFT)
    send(QEvent.Type.MouseMove, end, button=NO_BUTTON, held=LEFT)
    send(QEvent.Type.MouseButtonRelease, end, button=LEFT, held=NO_BUTTON)
    master.settle()


def wait_for_referee(qtbot, editor):
    tab = editor.march_tab
    qtbot.waitUntil(lambda: not (tab.judging_task.is_busy or tab.search_task.is_busy), timeout=20_000)


@pytest.fixture
def field(sit, tmp_path):
    """Open a table with Spears, and with Horse 10 cm ahead of them. Give the master and the table's editor."""
    file = TableFile.create(tmp_path / "field.table")
    file.record(Deployed("s", unit("red", (30, 10), files=3, ranks=2, name=Name("Spears"))))
    file.record(Deployed("h", unit("blue", (30, 21.9), 180, 2, name=Name("Horse"))))
    master = sit()
    master.window.open_file(file.path)
    master.settle()
    return master, master.window.content.editor


def test_a_battle_goes_to_the_table_and_back_to_a_commit(sit_at, sit, qtbot):
    master = sit_at("L1 3 A1, T1 1 A2", **WITH_TABLETOP)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    editor = master.screen.tabletop.editor
    assert {key: len(formation.speeds) for key, formation in editor.history.table.units.items()} == {"L1": 12, "T1": 4}
    master.press("N")
    for _march in range(2):
        master.choose(editor.unit_choice, "L1")
        master.press("Up", "Up", "Up", "Up", "Return")
    master.choose(editor.unit_choice, "T1")
    master.press("C")
    wait_for_referee(qtbot, editor)
    master.press("Return")
    wait_for_referee(qtbot, editor)
    assert editor.history.table.melees == (("T1", "L1"),)
    master.choose(editor.unit_choice, "L1")
    for _base in range(12):
        master.push("Lose a base")
    table = editor.history.table
    path = master.campaign.path

    master.window.close_file()
    master.settle()
    master.window.open_file(path)
    master.settle()
    master.press("Ctrl+9")
    assert master.screen.tabletop.editor.history.table == table
    master.push("Send the survivors back")
    master.press("Return")
    assert "Fought on the table" in master.text()
    master.press("Ctrl+Return", "Return")
    assert master.campaign.turn == 2
    assert list(master.campaign.game.state.units) == ["T1"]
    assert list(find_damage(master.campaign)) == []

    master.press("Ctrl+9")
    master.choose(master.screen.tabletop.turns, "Turn 1")
    editor = master.screen.tabletop.editor
    assert "3. T1 charges L1" in master.text()
    editor.view.setFocus()
    master.press(*["Up"] * 20, "Ctrl+Z")
    assert editor.view.scene.table == editor.history.tables[0]
    assert "can only be replayed" in master.text()


def test_switched_off_or_with_secrets_off_nothing_shows(sit_at):
    master = sit_at("L1 3 A1, T1 1 A2")
    master.type("L1 A2\n")
    master.press("Ctrl+9", "Ctrl+4")
    assert "table" not in master.text().lower()
    master = sit_at("L1 3 A1, T1 1 A2", **WITH_TABLETOP)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.press("F9")
    assert not master.screen.tabletop.editor.view.isVisible()


def test_a_battle_that_changes_is_noticed_and_laid_afresh(sit_at):
    master = sit_at("L1 3 A1, L2 A1, T1 1 A2", **WITH_TABLETOP)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.press("Ctrl+3")
    master.type("L2 A2\n")
    master.press("Ctrl+9")
    assert "Other units now fight" in master.text()
    master.push("Lay it afresh")
    assert sorted(master.screen.tabletop.editor.history.table.units) == ["L1", "L2", "T1"]


def test_an_illegal_marker_is_marked_at_once_and_taken_back(field):
    master, editor = field
    before = editor.history.table
    clean = master.pixels()
    click(master, editor.view, (30, 8))
    click(master, editor.view, (30, 16))
    assert editor.view.scene.breach.marker == 2  # the one that is only aimed
    click(master, editor.view, (30, 19))
    assert "Marker 2: 3.9 cm from Horse; 4.0 needed (rule T5)" in master.text()
    master.press("Return")
    assert editor.history.table == before
    click(master, editor.view, (50, 50), Qt.MouseButton.RightButton)
    assert master.pixels() != clean
    master.press("Return")
    assert editor.history.table.units["s"].at == pytest.approx((30, 14))
    master.press("Ctrl+Z")
    assert TableFile(master.window.content.file.path).history.table == before
    master.press("Ctrl+Y")
    assert editor.history.table != before


def test_keys_turn_in_steps_or_freely_and_a_half_laid_move_outlasts_a_change_of_language(field):
    master, _editor = field
    master.press("N", "S", "Right", "Up", "F", "Left", "Left", "Up", "Shift+Right", "Up")
    master.window.set_language("ru")
    master.settle()
    assert "3 маркера с правого фланга: 15° −2° 15°" in master.text()


def test_a_detour_is_refused_even_if_enter_is_struck_at_once(field, qtbot):
    master, editor = field
    click(master, editor.view, (30, 8))
    click(master, editor.view, (30, 23), modifier=Qt.KeyboardModifier.ShiftModifier)
    master.press("Right", "Right", "Up", *["Left"] * 4, "Up", "Right", "Right", "Up", "Right", "Up", "Return")
    wait_for_referee(qtbot, editor)
    assert "there is a shorter way to Horse" in master.text()
    assert editor.history.table.melees == ()


def test_the_referees_two_questions_are_answered(field, qtbot):
    master, editor = field
    master.press("N", "G")
    wait_for_referee(qtbot, editor)
    assert editor.view.scene.reach_wash
    master.press("Esc")
    master.choose(editor.unit_choice, "Horse")
    editor.tabs.setCurrentWidget(editor.deploy_tab)
    drag(master, editor.view, (30, 23), (100, 70))
    editor.tabs.setCurrentWidget(editor.march_tab)
    master.choose(editor.unit_choice, "Spears")
    master.press("C")
    wait_for_referee(qtbot, editor)
    assert "No: no legal chain" in master.text()


def test_a_table_is_made_deployed_measured_and_printed_with_no_campaign(sit, answer, tmp_path):
    master = sit()
    answer(tmp_path / "skirmish")
    master.push_under_more("A table for miniatures")
    editor = master.window.content.editor
    master.push("Add as a new unit")
    master.choose(editor.deploy_tab.side, "Blue")
    master.push("Add as a new unit")
    red, blue = editor.history.table.units.values()
    assert red.facing == 0
    assert blue.facing == 180
    assert red.side != blue.side
    drag(master, editor.view, (blue.at[0], blue.at[1] + 1), (red.at[0], red.at[1] - 2))
    assert "Unit 2 cannot stand there: it overlaps Unit 1" in master.text()
    drag(master, editor.view, (blue.at[0], blue.at[1] + 1), (20, 41))
    editor.view.setFocus()
    master.press("Shift+Right", "E")
    _red, moved_blue = editor.history.table.units.values()
    assert moved_blue.at == (20.1, 40)
    assert editor.deploy_tab.facing.value() == 195
    master.press("R")
    drag(master, editor.view, (10, 10), (16, 18))
    assert editor.view.tape == (pytest.approx((10, 10)), pytest.approx((16, 18)))
    path = answer(tmp_path / "sheets.pdf")
    master.push("PDF")
    deployment, markers = page_texts(path.read_bytes())
    assert "20.1 40.0 195°" in deployment
    assert "must measure 10 cm" in markers


def test_the_sheets_go_to_the_printer_from_another_thread(field, monkeypatch, tmp_path):
    master, _editor = field
    pdf = tmp_path / "printed.pdf"
    threads = []

    def print_to_file(printer, _parent):
        printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        printer.setOutputFileName(str(pdf))
        return True

    def print_and_note_thread(*arguments, **options):
        threads.append(threading.current_thread())
        print_on(*arguments, **options)

    monkeypatch.setattr("voevoda.ui.printer.run_print_dialog", print_to_file)
    monkeypatch.setattr("voevoda.ui.printer.print_on", print_and_note_thread)
    master.push("Print")
    assert "Sent to the printer." in master.text()
    assert len(page_texts(pdf.read_bytes())) == 2
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_a_pdf_that_cannot_be_written_is_refused(field, answer, tmp_path):
    master, _editor = field
    (tmp_path / "sheets.pdf").mkdir()
    answer(tmp_path / "sheets.pdf")
    master.push("PDF")
    assert "sheets.pdf" in master.text()
    assert "Saved as" not in master.text()


@pytest.mark.parametrize("shaken", ["L1", ""])
def test_a_side_that_has_not_won_takes_no_county_and_an_unreturned_table_is_warned_of(sit_at, shaken):
    master = sit_at("L1 3 A1, T1 1 A2", counties={"A2": {"holder": "blue"}}, **WITH_TABLETOP)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.choose(master.screen.tabletop.editor.unit_choice, shaken or "T1")
    master.push("Demoralise" if shaken else "Lose a base")
    master.press("Ctrl+4")
    assert "is not sent back" in master.text()
    master.press("Ctrl+9")
    master.push("Send the survivors back")
    master.press("Return")
    state = master.campaign.preview().state
    assert "is not sent back" not in master.text()
    assert state.counties["A2"].holder == "blue"
    assert len(state.units) == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_place_is_typed_with_a_point_or_a_comma(field, language):
    master, _editor = field
    master.window.set_language(language)
    master.settle()
    editor = master.window.content.editor
    editor.tabs.setCurrentWidget(editor.deploy_tab)
    master.settle()
    boxes = (editor.deploy_tab.place_x, editor.deploy_tab.place_y)
    for box, text in zip(boxes, ("45,5", "60.5"), strict=True):
        box.setFocus()
        box.selectAll()
        master.type(text + "\t")
    assert [box.value() for box in boxes] == [45.5, 60.5]
