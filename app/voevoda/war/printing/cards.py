"""Lays out cards that are to be cut apart."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from voevoda.base.factions import Faction
from voevoda.documents.model import Line
from voevoda.documents.sheet import SMALLEST_TYPE, Paper
from voevoda.documents.wrapped_text import WrappedText
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import MONO
from voevoda.painting.symbols import paint_shield
from voevoda.war.painting.zone_diagram import paint_diagram
from voevoda.war.printing.card_boxes import paint_boxes
from voevoda.war.printing.card_ways import paint_ways
from voevoda.war.printing.cutouts import CARDS_DOWN, Cutout, card_size
from voevoda.war.printing.roll_cards import roll_card
from voevoda.war.text.content import MOST_BOXES_ACROSS, CardFace, Deck

_PADDING = 11
_TITLE_INDENT = 33  # the shield stands before it
_TITLE_SIZES = (19, 15)  # the first that fits is used, or else the smallest type
_HEAD_HEIGHT = 35
_LARGEST_DIAGRAM = 81
_MOST_FACT_LINES = 2
_NARROWEST_FACTION_NAME = 60


def deck_cutouts(deck: Deck, paper: Paper) -> list[Cutout]:
    """Return a deck's cards. On sheets they all have one height, so that they stay in one stack."""
    if paper.is_roll:
        return [roll_card(face, deck.heading, paper) for face in deck.faces]
    faction = paper.recoloured(deck.heading.faction) if deck.heading.faction else None
    height = card_size(paper).height() * CARDS_DOWN / _rows_on_a_page(deck)
    return [Cutout(partial(_paint_card, face, faction), height) for face in deck.faces]


def _rows_on_a_page(deck: Deck) -> int:
    """Make the cards taller if their boxes need several tiers."""
    tiers = max((math.ceil(len(face.boxes) / MOST_BOXES_ACROSS) for face in deck.faces), default=1)
    if tiers < 2:
        return deck.rows
    return 3 if tiers < 4 else 2


def _paint_card(face: CardFace, faction: Faction | None, painter: QPainter, cell: QRectF) -> None:
    body = cell.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    facts = list(face.facts)
    # An order card's turn and place stand in its head, which leaves a line more for its moves.
    corner = facts.pop() if face.ways and _fits_in_head(facts[-1], body) else ""
    _paint_head(painter, face, faction, body, corner)
    if face.diagram:
        side = min(_LARGEST_DIAGRAM, body.width() / 3)
        square = QRectF(body.right() - side, body.top(), side, side)
        paint_diagram(painter, square, face.diagram.sketch, face.diagram.lit, MONO)
        body = body.adjusted(0, 0, -side - 6, 0)
    y = body.top() + _HEAD_HEIGHT
    for fact in facts:
        text = WrappedText(Line(fact), 12, body.width())
        text.paint(painter, body.left(), y, last=_MOST_FACT_LINES)
        y += min(text.line_count, _MOST_FACT_LINES) * text.leading
    if face.boxes:
        y = paint_boxes(painter, face, QRectF(body.left(), y + 4, body.width(), body.bottom() - y - 4))
    notes = _notes_that_fit(face.notes, body.width(), body.bottom() - y)
    if face.ways:
        # The notes stand at the foot, so that they are in the same place on every card.
        notes_top = body.bottom() - sum(text.height for text in notes)
        ways_bottom = paint_ways(painter, face.ways, QRectF(body.left(), y + 3, body.width(), notes_top - y))
        y = max(notes_top, ways_bottom - 4)
    for text in notes:
        lines_left = max(0, int((body.bottom() + 6 - y) // text.leading))
        text.paint(painter, body.left(), y + 4, last=lines_left)
        y += text.height


def _fits_in_head(fact: str, body: QRectF) -> bool:
    return width_of(fact, font(SMALLEST_TYPE, bold=True)) <= body.width() - _TITLE_INDENT - _NARROWEST_FACTION_NAME


def _paint_head(painter: QPainter, face: CardFace, faction: Faction | None, body: QRectF, corner: str) -> None:
    """Paint the faction's shield and name, the card's title and name, and some words in the corner below those."""
    left = body.left() + _TITLE_INDENT
    top = body.top()
    corner_font = font(SMALLEST_TYPE, bold=True)
    corner_left = body.right() - width_of(corner, corner_font)
    write(painter, corner_left, top + 25, corner, corner_font, "black")
    if faction:
        paint_shield(painter, QRectF(body.left(), top, 26, 30), faction)
        small = font(SMALLEST_TYPE)
        write(painter, left, top + 25, elided(str(faction.name), small, corner_left - left - 6), small, "black")
    title_font = _title_font(face.title, body.right() - left)
    write(painter, left, top + 8, face.title or "________", title_font, "black")
    left += width_of(face.title, title_font) + 8
    write(painter, left, top + 10, elided(face.name, font(13), body.right() - left), font(13), "black")


def _title_font(title: str, width: float) -> QFont:
    for size in _TITLE_SIZES:
        if width_of(title, font(size, bold=True)) < width:
            return font(size, bold=True)
    return font(SMALLEST_TYPE, bold=True)


def _notes_that_fit(versions: Sequence[Sequence[Line]], width: float, height: float) -> list[WrappedText]:
    """Return the first version of the notes that fits, or else the last."""
    texts: list[WrappedText] = []
    for lines in versions:
        texts = [WrappedText(line, SMALLEST_TYPE, width) for line in lines]
        if sum(text.height for text in texts) <= height:
            break
    return texts
