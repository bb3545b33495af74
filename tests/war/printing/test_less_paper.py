"""Packed sheets, rolls, sheet numbers and the master's one page."""

import io
import re
from itertools import groupby

import numpy as np
import pypdfium2
import pytest
from PySide6.QtPrintSupport import QPrinter

from tests.released.recorder import run_command
from tests.war.printing.common import page_pictures, page_texts, pdf_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language
from voevoda.documents.model import Document, Heading, Line, Section
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import MM, Paper
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.ui.printer import send_to_printer
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.printing.cutouts import Cutout, card_size, lay_out_cutouts, places_of
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.print_queue import Choices, PrintQueue

HEADING = Heading("Master", "Cards", "War")
POINTS_IN_A_MM = 72 / 25.4


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    with using_language("en"), make_demo(tmp_path_factory.mktemp("large") / "g.voevoda", LARGE_DEMO) as campaign:
        yield campaign


def job(campaign, kinds, factions=None, **choices):
    """Return the items of these kinds, and their PDF."""
    choices = Choices(**choices)
    items = PrintQueue(campaign).compose_items(kinds, choices, factions=factions)
    booklets = booklets_of(items, choices, cached_outlines(campaign.geometry))
    return items, as_pdf(booklets, duplex=choices.duplex, numbered=choices.numbered)


def cut_and_stacked(data, rows):
    """Cut through a stack of A4 sheets, lay the piles on one another, and return the text of each piece."""
    height = 276 / rows
    with pypdfium2.PdfDocument(io.BytesIO(data)) as pdf:
        pages = [page.get_textpage() for page in pdf]
        pieces = []
        for row in range(rows):
            for left in (9, 105):
                top = 282.5 - row * height
                bounds = [edge * POINTS_IN_A_MM for edge in (left, top - height, left + 96, top)]
                pieces += [" ".join(page.get_text_bounded(*bounds).split()) for page in pages]
    return [piece for piece in pieces if piece]


def blank_cutouts(paper, heights):
    card = card_size(paper).height()
    return [Cutout(lambda _painter, _cell: None, card * height, number) for number, height in enumerate(heights)]


def test_one_cut_leaves_the_large_demos_cards_in_order(large):
    items, data = job(large, ["orders"])
    assert len(page_texts(data)) <= 16
    cards = [(item.content.heading.whose, face.title) for item in items for face in item.content.faces]
    for (faction, title), piece in zip(cards, cut_and_stacked(data, rows=4), strict=True):
        assert title in piece
        assert faction[:6] in piece
        assert not re.search(r"\d of \d", piece)


def test_one_cut_leaves_slips_in_order_and_each_in_its_factions_language(large):
    first = PrintQueue(large).factions(Choices())[0]
    items, data = job(large, ["people"], languages={first: "ru"})
    for item, piece in zip(items, cut_and_stacked(data, rows=3), strict=True):
        assert piece.startswith(item.content.heading.whose)
        assert ("Листок" in piece) == (item.owner == first)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sheet_to_be_cut_has_no_ink_near_its_edge(large, paper):
    _items, data = job(large, ["orders"], PrintQueue(large).factions(Choices())[:1], paper=paper)
    ink = np.asarray(page_pictures(data, scale=2)[0].convert("L")) < 250
    edge = int(6 * POINTS_IN_A_MM * 2)
    assert ink.sum() == ink[edge:-edge, edge:-edge].sum()


def test_cutouts_of_another_height_make_another_stack_and_keep_their_places():
    paper = Paper()
    booklet = lay_out_cutouts(HEADING, paper, blank_cutouts(paper, [1, 2, *[1] * 8]))
    places = list(places_of([booklet], duplex=True))
    assert [(page, label) for page, _place, label in places] == [
        *((1, label) for label in (0, 3, 5, 7, 9)),
        *((3, label) for label in (2, 4, 6, 8)),
        (5, 1),
    ]
    assert (places[0][1].width() / MM, places[0][1].height() / MM) == pytest.approx((96, 69), abs=0.1)
    assert "Stack 2 of 2, page 1 of 1" in page_texts(as_pdf([booklet]))[2]


@pytest.mark.parametrize(("roll", "width", "inked", "language"), [("roll58", 58, 48, "ru"), ("roll80", 80, 72, "en")])
def test_a_roll_has_a_page_for_each_piece_in_black_and_inside_its_margins(large, roll, width, inked, language):
    faction = PrintQueue(large).factions(Choices())[0]
    kinds = ["short", "orders", "operations", "people"]
    items, data = job(large, kinds, [faction], roll=roll, mono=False, duplex=True, languages={faction: language})
    pieces = [piece for item in items for piece in getattr(item.content, "faces", [item])]
    pictures = page_pictures(data, scale=2)
    assert len(pictures) == len(pieces)
    margin = int((width - inked) / 2 * POINTS_IN_A_MM * 2) - 2
    for picture in pictures:
        assert picture.width == pytest.approx(width * POINTS_IN_A_MM * 2, abs=2)
        assert np.ptp(np.asarray(picture), axis=2).max() == 0
        ink = np.asarray(picture.convert("L")) < 250
        assert ink.sum() == ink[8:-8, margin:-margin].sum()
    assert not re.search(r"\d (of|из) \d+$", page_texts(data)[-1])


def test_a_paper_longer_than_a_metre_goes_on_and_loses_nothing():
    document = Document(HEADING, [Line(f"w{number}") for number in range(400)], None, [])
    pages = page_texts(pdf_of(document, paper=Paper("roll58")))
    assert len(pages) == 2
    assert pages[1].startswith("Master Cards page 2 of 2")
    assert re.findall(r"w(\d+)", " ".join(pages)) == [str(number) for number in range(400)]


def test_a_print_queue_gets_a_job_for_each_length_of_page(monkeypatch):
    paper = Paper("roll58")
    jobs = []
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _printer: QPrinter.OutputFormat.NativeFormat)
    monkeypatch.setattr("voevoda.ui.printer.print_on", lambda _printer, sides: jobs.append(sides))
    send_to_printer(QPrinter(), [lay_out_cutouts(HEADING, paper, blank_cutouts(paper, [1, 1, 2, 1]))], duplex=False)
    assert [[side.page for side in sides] for sides in jobs] == [[0, 1], [2], [3]]


def test_a_poster_is_refused_on_a_roll(large):
    with pytest.raises(RefusalError, match="do not fit a roll"):
        job(large, ["poster"], roll="roll80")


def test_a_job_is_numbered_through_on_the_fronts_and_a_readers_file_is_not(demo, tmp_path):
    pdf = tmp_path / "job.pdf"
    run_command("print", demo.path, "--out", pdf, "--duplex", "--what=orders", "--what=chronicle")
    numbers = [re.findall(r"sheet (\d+ of \d+)", page) for page in page_texts(pdf.read_bytes())]
    count = len(numbers) // 2
    assert numbers == [side for sheet in range(1, count + 1) for side in ([f"{sheet} of {count}"], [])]
    run_command("report", demo.path, "--out", tmp_path / "files", "--short")
    assert not re.search(r"sheet \d", " ".join(page_texts((tmp_path / "files" / "red.pdf").read_bytes())))


def test_the_command_prints_on_a_roll(demo, tmp_path):
    run_command("print", demo.path, "--out", tmp_path / "roll.pdf", "--paper=roll80", "--what=orders", "--faction=red")
    widths = [page.width for page in page_pictures((tmp_path / "roll.pdf").read_bytes())]
    assert [width for width, _pages in groupby(widths)] == [227]


@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("ru", "letter")])
def test_the_masters_one_page_has_every_unit_of_the_large_demo(large, language, paper):
    with using_language(language):
        _items, data = job(large, ["master"], one_page=True, paper=paper)
    (page,) = page_texts(data)
    assert set(large.game.state.units) <= set(page.split())
    assert "⚠" not in page


def test_one_page_that_overflows_says_what_it_leaves_out():
    sections = [Section(title, [Line(f"{title}-{number}") for number in range(40)]) for title in ("A", "B", "C")]
    (page,) = page_texts(pdf_of(Document(HEADING, [], None, sections, is_short=True)))
    assert "No room on this page for: B (in part); C." in page
    assert "A-39" in page
