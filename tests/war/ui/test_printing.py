import re
import threading
import time

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from tests.war.printing.common import page_pictures, page_texts
from tests.war.printing.test_print_queue import correct
from voevoda.documents.sheet import Booklet
from voevoda.war.ui.printing import proofs


@pytest.fixture
def master(sit, demo):
    demo.commit()
    master = sit(demo.path)
    master.press("Ctrl+5")
    return master


@pytest.fixture
def printer(master, monkeypatch, tmp_path):
    """Return a function that prints to a file, in place of the system's dialog, and returns each page's heading."""

    def printer(**settings):
        def set_up(device):
            device.setOutputFileName(str(settings.get("file", tmp_path / "printed.pdf")))
            device.setDuplex(settings.get("duplex", device.duplex()))
            return True

        (tmp_path / "printed.pdf").write_bytes(b"")
        monkeypatch.setattr(master.screen.printing.paper_sender, "ask_for_printer", set_up)
        master.push("Print:")
        data = (tmp_path / "printed.pdf").read_bytes()
        if not data:
            return []
        return [re.split(r" · The Amber| · Янтарная", text)[0] for text in page_texts(data)]

    return printer


def click_row(master, rows, text, *, tick=False):
    number = next(number for number in range(rows.count()) if rows.item(number).text() == text)
    index = rows.model().index(number)
    rows.scrollTo(index)
    box = rows.visualRect(index)
    master.click(rows.viewport(), QPoint(box.left() + 12, box.center().y()) if tick else box.center())


def list_every_kind(master):
    box = master.screen.printing.all_kinds
    master.click(box, QPoint(8, box.height() // 2))


def test_papers_that_are_seldom_needed_are_listed_on_request_or_while_they_are_in_the_cycle(master):
    panel = master.screen.printing
    assert "Chronicle" not in master.text()
    list_every_kind(master)
    assert "Poster" in master.text()
    click_row(master, panel.kinds, "Chronicle", tick=True)
    click_row(master, panel.kinds, "The whole cycle")
    list_every_kind(master)
    assert "Poster" not in master.text()
    assert panel.kinds.ticks()["chronicle"]


def cancel_at(monkeypatch, master, owner, name, call=1):
    """Have the master press Cancel as a blocking task calls this function for the given time."""
    function = getattr(owner, name)
    calls = []

    def cancel_and_call(*arguments):
        if master.window.tasks.is_busy:
            calls.append(arguments)
            if len(calls) == call:
                master.window.tasks.cancel()
        return function(*arguments)

    monkeypatch.setattr(owner, name, cancel_and_call)


def wait_for_pages(master):
    master.settle()
    while master.screen.printing.preview.is_painting:
        time.sleep(0.005)
        master.settle()


def printed_rows(master):
    return list(master.campaign.log.store.rows("prints"))


def test_one_action_prints_the_cycle_that_was_chosen_once(master, printer, sit, demo):
    pages = printer()
    assert pages[0] == "Northshore Report on turn 1"
    assert pages[6:-1] == ["For the master only Order cards · turn 2"] * 4
    assert pages[-1] == "For everyone Wall checklist · after turn 1"
    panel = master.screen.printing
    click_row(master, panel.kinds, "Order cards", tick=True)
    list_every_kind(master)
    click_row(master, panel.kinds, "Chronicle", tick=True)
    click_row(master, panel.factions, "Goldfields", tick=True)
    click_row(master, panel.factions, "Northshore")
    master.choose(panel.language, "Русский")
    click_row(master, panel.kinds, "The whole cycle")
    assert printer()[:2] == ["Поморье Отчёт за ход 1", "Greenwood Report on turn 1"]
    again = sit(demo.path)
    again.press("Ctrl+5")
    assert "7 sheets" in again.text()


def test_the_cycles_sheets_are_counted_whatever_is_picked_and_numbered_on_the_printer(master, printer, tmp_path):
    click_row(master, master.screen.printing.kinds, "Order cards")
    assert "On show: 4 sheets" in master.text()
    assert "The whole cycle: 11 sheets" in master.text()
    printer()
    assert "sheet 4 of 4" in page_texts((tmp_path / "printed.pdf").read_bytes())[-1]
    master.push("Sheet numbers")
    printer()
    assert "sheet 4 of 4" not in page_texts((tmp_path / "printed.pdf").read_bytes())[-1]


def test_cards_go_to_the_roll_and_reports_to_the_printer_of_sheets(master, monkeypatch, tmp_path):
    panel = master.screen.printing
    master.choose(panel.paper_size, "58 mm roll")
    list_every_kind(master)
    click_row(master, panel.kinds, "Poster")
    assert "do not fit a roll" in master.text()
    master.click(panel.sheets_too, QPoint(8, panel.sheets_too.height() // 2))
    click_row(master, panel.kinds, "The whole cycle")
    assert re.search(r"The whole cycle: 7 sheets; \d+ slips, \d m \d+ cm of roll", master.text())
    files = [tmp_path / "sheets.pdf", tmp_path / "roll.pdf"]
    asked = iter(files)
    monkeypatch.setattr(
        panel.paper_sender, "ask_for_printer", lambda device: device.setOutputFileName(str(next(asked))) or True
    )
    master.push("Print:")
    sheets, roll = (page_pictures(file.read_bytes()) for file in files)
    assert [page.width for page in sheets] == [595] * 7
    assert {page.width for page in roll} == {164}
    assert len({page.height for page in roll}) > 1


def test_two_sided_printing_set_in_the_dialog_keeps_factions_apart(master, printer, monkeypatch):
    monkeypatch.setattr(QPrinter, "duplex", lambda _printer: QPrinter.DuplexMode.DuplexLongSide)
    pages = printer()
    assert pages[::2] == pages[1::2]


def test_a_missing_or_silent_printer_is_told_and_nothing_counts_as_printed(
    master, printer, monkeypatch, tmp_path, qtlog
):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    master.push("Print:")
    assert "No printer is set up" in master.text()
    with qtlog.disabled():
        assert printer(file=tmp_path / "none" / "x.pdf") == []
    assert "The printer does not answer" in master.text()
    assert printed_rows(master) == []


def test_a_cancelled_job_is_never_begun_on_a_printer_that_cannot_abort(master, printer, monkeypatch):
    wait_for_pages(master)
    cancel_at(monkeypatch, master, Booklet, "paint", call=3)
    assert printer() == []
    assert "Cancelled." in master.text()
    assert printed_rows(master) == []


def test_a_cancelled_job_is_aborted_on_a_printer_that_can(master, printer, monkeypatch):
    wait_for_pages(master)
    was_active_at_abort = []
    monkeypatch.setattr("voevoda.ui.printer._can_abort", lambda _printer: True)
    monkeypatch.setattr(QPrinter, "abort", lambda device: was_active_at_abort.append(device.paintingActive()))
    cancel_at(monkeypatch, master, Booklet, "paint", call=3)
    printer()
    assert was_active_at_abort == [True]
    assert printed_rows(master) == []


@pytest.mark.parametrize("button", ["Save as PDF", "Files for each"])
def test_cancelled_saving_leaves_no_file(master, monkeypatch, tmp_path, button):
    wait_for_pages(master)
    folder = tmp_path / "papers"
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_args: (str(folder / "cycle.pdf"), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(folder))
    cancel_at(monkeypatch, master, Booklet, "paint", call=3)
    master.push(button)
    assert "Cancelled." in master.text()
    assert list(folder.iterdir()) == []
    assert printed_rows(master) == []


def test_a_cancelled_choice_is_not_stored_and_the_controls_go_back(master, monkeypatch):
    panel = master.screen.printing
    choices = master.window.session.print_queue.choices
    list_every_kind(master)
    text = master.text()
    cancel_at(monkeypatch, master, proofs, "booklets_of")
    click_row(master, panel.kinds, "Chronicle", tick=True)
    assert master.window.session.print_queue.choices == choices
    assert not panel.kinds.ticks()["chronicle"]
    assert master.text() == text


def test_after_a_commit_pages_are_laid_out_and_painted_in_other_threads(sit, demo, monkeypatch):
    threads = {}

    def note_thread_of(owner, name):
        function = getattr(owner, name)

        def note_and_call(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return function(*arguments)

        monkeypatch.setattr(owner, name, note_and_call)

    note_thread_of(proofs, "booklets_of")
    note_thread_of(Booklet, "paint")
    master = sit(demo.path)
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    wait_for_pages(master)
    assert threading.main_thread() not in threads["booklets_of"]
    assert threading.main_thread() not in threads["paint"]


def test_with_secrets_off_the_print_key_has_nothing_to_print(master, qtbot):
    master.press("F9", "Ctrl+P")
    qtbot.waitUntil(lambda: "There is nothing to print" in master.text())


def test_after_a_correction_only_what_changed_is_offered(master, printer):
    printer()
    master.window.session.do(lambda: correct(master.campaign, 1, "L1: A2, A1"))
    master.settle()
    assert "A correction has changed what was printed: Rowan March." in master.text()
    assert [page.split(" page ")[0] for page in printer()] == ["Rowan March Report on turn 1"]
    assert "A correction has" not in master.text()


def test_peoples_slips_go_to_all_to_one_faction_or_to_one_person(master, printer, monkeypatch, tmp_path):
    panel = master.screen.printing
    click_row(master, panel.kinds, "People's slips")
    assert printer() == ["For the master only People's slips · after turn 1"] * 2
    click_row(master, panel.factions, "Rowan March")
    master.choose(panel.readers, "the whole faction")
    assert printer() == ["Rowan March People's slips · after turn 1"]
    master.choose(panel.readers, "the Reeve")
    assert printer() == ["the Reeve Slip · after turn 1 · Rowan March"]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(tmp_path))
    master.push("Files for each person")
    assert {path.stem for path in (tmp_path / "demo-1" / "people").iterdir()} == {"the-reeve"}
    click_row(master, panel.kinds, "People's slips", tick=True)
    assert "people" in master.window.session.print_queue.choices.cycle


def test_a_campaign_with_no_people_offers_no_slips_for_them(sit_at):
    master = sit_at("L1 A1")
    master.press("Ctrl+5")
    assert "people" not in master.screen.printing.kinds.ticks()


def test_a_slip_the_masters_sheet_and_files_are_jobs_of_their_own(master, printer, monkeypatch, tmp_path):
    panel = master.screen.printing
    click_row(master, panel.kinds, "Dispute slip")
    click_row(master, panel.factions, "Rowan March")
    master.choose(panel.unit, "L4")
    assert printer() == ["Rowan March Why L4 fared as it did in turn 1"]
    click_row(master, panel.kinds, "Master's sheet")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_args: (str(tmp_path / "mine"), ""))
    master.push("Save as PDF")
    assert all(text.startswith("For the master only") for text in page_texts((tmp_path / "mine.pdf").read_bytes()))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(tmp_path))
    master.push("Files for each")
    assert sorted(path.suffix for path in (tmp_path / "demo-1").glob("red.*")) == [".html", ".pdf", ".txt", ".zip"]
    master.press("F9")
    assert panel.preview.sides == []
    assert not panel.preview.isVisible()


def test_the_public_window_shows_only_the_last_committed_turn(sit, demo):
    master = sit(demo.path)
    next(item for item in master.screen.menu_items("view") if item.text == "Public window").do()
    master.settle()
    public = master.window.session.public_window
    opening = public.grab().toImage()
    master.window.activateWindow()
    master.settle()
    master.press("Ctrl+4", "End", "Left", "Ctrl+5", "Ctrl+4")
    assert public.grab().toImage() == opening
    master.press("Ctrl+Return", "Return")
    assert "Former holder: Duskland" in [headline.note for headline in public.headlines if "M2" in headline.sectors]
    tokens = public.map.picture.view.tokens
    units = master.campaign.game.state.units
    assert tokens.keys() == {code for code, unit in units.items() if unit.in_the_open}
    assert tokens.keys() != units.keys()
    assert {token.strength for token in tokens.values()} == {None}
    assert not any(token.kind in ("scouts", "bluff") for token in tokens.values())
    master.window.close_file()
    master.settle()
    is_deleted = not isValid(public)
    assert is_deleted or not public.isVisible()
