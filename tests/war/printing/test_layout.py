"""How War's papers are laid out on their pages."""

import io
import math
import re
from itertools import combinations
from random import Random

import numpy as np
import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSizeF

from tests.war.printing.common import page_pictures, page_texts, pdf_of
from tests.war.random_worlds import random_cards, random_units
from voevoda.base.language import Name, using_language
from voevoda.documents.model import Document, Heading, Line, Section, Table
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.figure import MapFigure
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import turn_report
from voevoda.war.text.paper_kinds import PAPER_KINDS
from voevoda.war.text.printed_cards import order_cards
from voevoda.war.text.report import compose_report

pytestmark = pytest.mark.usefixtures("qapp")


def printed(campaign, batches, factions=None, **choices):
    """Return one PDF of all these batches, each of which is a list of kinds of paper."""
    choices = Choices(**choices)
    press = PrintQueue(campaign)
    items = [item for kinds in batches for item in press.compose_items(kinds, choices, factions=factions)]
    return as_pdf(booklets_of(items, choices, cached_outlines(campaign.geometry)), duplex=choices.duplex)


def assert_legible(data):
    """Check for real text of 8 points or more, within the margins, and no picture made of pixels."""
    with pypdfium2.PdfDocument(io.BytesIO(data)) as pdf:
        for page in pdf:
            width, height = page.get_size()
            for part in page.get_objects():
                assert part.type != pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
                if part.type == pypdfium2.raw.FPDF_PAGEOBJ_TEXT:
                    matrix = part.get_matrix()
                    left, bottom, right, top = part.get_bounds()
                    assert (
                        part.get_font_size() * math.hypot(matrix.c, matrix.d) >= 8
                    )  # the height, since a name may be narrowed
                    assert 25 < left <= right < width - 25
                    assert 25 < bottom <= top < height - 17  # a sheet of cards has its heading 6.5 mm from the top


@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("ru", "letter")])
def test_every_page_is_legible_and_says_whose_it_is(demo, language, paper):
    demo.commit()
    with using_language(language):
        left_out = ["poster"] if paper == "a4" else ["poster", "ticks"]  # on Letter those are a little smaller
        data = printed(demo, [[kind] for kind in PAPER_KINDS if kind not in left_out], ["red"], paper=paper)
    assert_legible(data)
    reader = {"en": "Rowan March|For everyone|For the master only", "ru": "Рябиновая марка|Для всех|Только для мастера"}
    heading = (
        f"({reader[language]}) "
        + {
            "en": r".*?turn [12] · The Amber War (CUT APART )?(Stack \d of \d, )?[Pp]age \d of \d",
            "ru": r".*?ход[ае]? [12] · Янтарная война (РАЗРЕЗАТЬ )?(\w+ \d из \d, )?[Сс]тр\. \d из \d",
        }[language]
    )
    assert [text[:80] for text in page_texts(data) if not re.match(heading, text)] == []
    assert page_pictures(data)[0].size == pytest.approx({"a4": (595, 842), "letter": (612, 792)}[paper], abs=1)
    assert b"Date" not in data[:2000]


@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("ru", "letter")])
def test_each_short_form_of_the_demo_is_one_page_with_no_colour(demo, language, paper):
    demo.commit()
    with using_language(language):
        pages = page_pictures(printed(demo, [["short"]], paper=paper))
    assert len(pages) == 6
    assert all(np.ptp(np.asarray(page), axis=2).max() == 0 for page in pages)


def test_in_duplex_no_sheet_has_two_readers_and_cards_have_blank_backs(demo):
    demo.commit()
    pages = page_texts(printed(demo, [["short", "packet", "orders", "checklist"]], duplex=True))
    sheets = list(zip(pages[::2], pages[1::2], strict=True))
    assert all(front.partition("The Amber War")[0] == back.partition("The Amber War")[0] for front, back in sheets)
    backs = [back for front, back in sheets if "Order cards" in front]
    assert len(backs) == 4
    assert all(back.endswith("blank back") for back in backs)


def test_a_poster_covers_the_whole_map(demo):
    pages = page_texts(printed(demo, [["poster"]], across=3))
    assert "Row 2 of 2, column 3 of 3" in pages[-2]
    assert set(demo.game.board.sectors) <= {word for text in pages for word in re.findall(r"[A-Z]\d+", text)}


def test_a_wide_maps_heading_turns_with_it(start):
    grid = {"grid": "\n".join(["." * 12] * 4)}
    campaign, _press = start(map=grid)
    data = printed(campaign, [["map"]])
    assert_legible(data)
    with pypdfium2.PdfDocument(io.BytesIO(data)) as pdf:
        texts = [part for part in pdf[0].get_objects() if part.type == pypdfium2.raw.FPDF_PAGEOBJ_TEXT]
        assert {round(part.get_matrix().a, 3) for part in texts} == {0}


@pytest.fixture
def crowd(demo):
    """Red's report, with 60 units of long names, half of them in one county."""
    dice = Random(3)
    game = demo.game
    units = random_units(dice, game.board, list(game.state.factions), 40)
    name = Name("The Right Honourable Company of " + "Long" * 12)
    for number, unit in enumerate(random_units(dice, game.board, ["red"], 60).values()):
        if unit.aboard:
            at = "A1"
        elif number % 2 and unit.kind != "fleet":
            at = "E1"
        else:
            at = unit.at
        units[f"R{number}"] = replace(unit, code=f"R{number}", name=name, owner=name, at=at, aboard=None)
    factions = {key: replace(faction, name=Name(f"{key} {name}")) for key, faction in game.state.factions.items()}
    game = Game(game.board, game.rules, replace(game.state, units=units, factions=factions))
    return turn_report(resolve(game, random_cards(dice, game)[::3]), "red")


def test_sixty_units_with_long_names_are_all_there(crowd, demo):
    red_units = {code for code, token in crowd.view.tokens.items() if token.faction == "red"}
    assert len(red_units) > 40
    for content in (compose_report(crowd), compose_report(crowd, short=True), order_cards(crowd)):
        data = pdf_of(content, demo.geometry())
        assert_legible(data)
        assert red_units <= set(" ".join(page_texts(data)).split())


@pytest.mark.parametrize("mono", [True, False])
@pytest.mark.parametrize("height", [400, 690])
def test_nothing_on_a_crowded_map_covers_anything_else(crowd, demo, mono, height):
    outlines = cached_outlines(demo.geometry)(demo.game.board)
    figure = MapFigure(compose_report(crowd).figure, outlines, Paper(mono=mono), QSizeF(710, height))
    boxes = [box for label in figure.labels for box in label.boxes]
    pieces = list(figure.placement.pieces(figure.scene.content.tokens))
    boxes += [box for box, _look, _faction in pieces]
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    assert {label.code for label in figure.labels} == demo.game.board.sectors.keys()
    shown = sum(int(look.caption.partition("×")[2] or 1) for _box, look, _faction in pieces)
    assert shown == len(crowd.view.tokens)


def test_a_cell_taller_than_a_page_loses_no_word():
    words = [f"w{number}" for number in range(3000)]
    text = " ".join(words)
    sections = [
        Section("A", table=Table(("B", "C"), (20, 80), [("row", text)])),
        Section("D", [Line(text)], small=True),
    ]
    pages = page_texts(pdf_of(Document(Heading("Someone", "", ""), [], None, sections)))
    assert re.findall(r"w\d+", " ".join(pages)) == words * 2
