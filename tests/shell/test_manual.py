"""The manual inside the window: opening, following links, searching and printing."""

import pytest
from PySide6.QtGui import QPageSize
from PySide6.QtTest import QTest

from tests.maps.small_maps import squares
from tests.war.printing.common import page_texts
from voevoda.base.language import using_language
from voevoda.documents.manual import SINGLE_SHEET_PAGES, page_file, print_page, read_page, title_of
from voevoda.documents.output import pdf_of
from voevoda.maps.formats.map_file import write_map_file


def open_manual(master):
    master.press("F1")
    assert QTest.qWaitForWindowActive(master.window.manual)
    return master.window.manual


def top_line(manual):
    return manual.text.textCursor().block().text()


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("en", ["Maps", "The counter", "The card desk", "The resolver", "Paper", "The world", "The journal"]),
        ("ru", ["Карты", "Приём игроков", "Ввод карточек", "Разбор хода", "Печать", "Мир", "Журнал"]),
    ],
)
def test_f1_opens_the_page_of_the_workspace(sit, demo, language, headings):
    master = sit(demo.path, language)
    top_lines = []
    for number in range(1, 8):
        master.press(f"Ctrl+{number}")
        top_lines.append(top_line(open_manual(master)))
        master.press("Esc")
        master.window.activateWindow()
        assert QTest.qWaitForWindowActive(master.window)
    assert top_lines == headings


def test_f1_in_a_new_campaign_opens_its_steps(sit, tmp_path):
    write_map_file(squares("A1 A2 B2 B1"), tmp_path / "map.geojson")
    master = sit()
    master.window.open_file(tmp_path / "map.geojson")
    master.settle()
    master.push("Start a campaign")
    assert top_line(open_manual(master)) == "From a map to turn 1"


def test_links_search_and_the_way_back(sit):
    master = sit()
    manual = open_manual(master)
    master.follow("learn the game")
    assert manual.page.name == "campaign.md"
    assert top_line(manual) == "Computer players"
    master.press("Alt+Left")
    assert manual.page.name == "start.md"
    master.press("Ctrl+F")
    master.type("BATTLE CALCULATOR\n")
    assert manual.page.name == "resolver.md"
    assert manual.text.textCursor().selectedText() == "battle calculator"


def test_the_contents_have_the_guides_first_and_the_keys_pass_over_the_titles_of_parts(sit):
    master = sit()
    manual = open_manual(master)
    manual.contents.setFocus()
    pages = []
    for _page in range(5):
        master.press("Down")
        pages.append(manual.page.stem)
    assert pages == ["month-before", "night-before", "each-cycle", "safety", "table"]


def test_a_bar_in_a_tables_code_is_shown_without_its_backslash(qapp):
    assert "pdf|html|txt|zip" in read_page(page_file("formats")).toPlainText()


def test_f9_in_the_manual_hides_the_secrets_behind_it(sit, demo):
    master = sit(demo.path)
    open_manual(master)
    master.press("F9")
    assert not master.window.session.audience.master


def test_a_page_is_saved_as_pdf(sit, answer, tmp_path):
    master = sit()
    open_manual(master)
    answer(tmp_path / "page")
    master.push("Save as PDF")
    assert "Your first ten minutes" in page_texts((tmp_path / "page.pdf").read_bytes())[0]


@pytest.mark.parametrize("paper", [QPageSize.PageSizeId.A4, QPageSize.PageSizeId.Letter])
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", SINGLE_SHEET_PAGES)
def test_the_sheets_fit_one_page(qapp, name, language, paper):
    with using_language(language):
        page = page_file(name)
    (text,) = page_texts(pdf_of("", QPageSize(paper), lambda writer: print_page(writer, page)))
    assert title_of(page) in text


@pytest.mark.parametrize(
    ("language", "typed", "page"), [("en", "larger type enlarges", "window"), ("ru", "поврежденный", "safety")]
)
def test_search_reads_the_page_as_it_is_shown(sit, language, typed, page):
    master = sit(language=language)
    manual = open_manual(master)
    master.press("Ctrl+F")
    master.type(typed + "\n")
    assert manual.page.stem == page
    master.press("Alt+Left")
    assert manual.page.stem == "start"
