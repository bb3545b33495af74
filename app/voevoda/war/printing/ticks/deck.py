"""Turns a faction's tick cards into pieces to be printed and cut."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from voevoda.base.factions import Faction
from voevoda.documents.sheet import MM, Paper
from voevoda.painting.inks import state_restored
from voevoda.war.printing.cutouts import Cutout, card_size
from voevoda.war.printing.ticks.code import code_of
from voevoda.war.printing.ticks.design import STOCKS, USUAL_HEIGHT, design_card
from voevoda.war.printing.ticks.layout import Rect
from voevoda.war.printing.ticks.painting import paint_tick_card
from voevoda.war.printing.ticks.register import TickCard
from voevoda.war.text.content import TickDeck, TickFace


def tick_cutouts(deck: TickDeck, paper: Paper) -> Iterator[Cutout]:
    """Yield a deck's cards, each labelled with its `TickCard`."""
    assert deck.heading.faction
    faction = paper._replace(mono=True).recoloured(deck.heading.faction)
    for face in deck.faces:
        card = make_tick_card(deck, face, paper.size)
        _width, height = card.layout.size
        dots = height * MM if paper.is_roll else round(height / USUAL_HEIGHT) * card_size(paper).height()
        yield Cutout(partial(_paint_in_cell, card, faction), dots, label=card)


def make_tick_card(deck: TickDeck, face: TickFace, paper_size: str) -> TickCard:
    """Lay one of a deck's cards out, and sign it."""
    assert deck.heading.faction
    assert deck.secret
    layout = design_card(face, deck.heading.faction.id, STOCKS[paper_size])
    return TickCard(layout, bytes(code_of(layout, deck.secret)), STOCKS[paper_size].is_roll)


def place_in_cell(card: TickCard, rect: Rect, cell: QRectF) -> QRectF:
    """Return where a part of a card is, once the card is fitted to its cell. On Letter it is a little smaller."""
    width, height = card.layout.size
    scale = min(cell.width() / width, cell.height() / height)
    left = cell.center().x() - width * scale / 2
    top = cell.center().y() - height * scale / 2
    return QRectF(left + rect[0] * scale, top + rect[1] * scale, rect[2] * scale, rect[3] * scale)


def _paint_in_cell(card: TickCard, faction: Faction, painter: QPainter, cell: QRectF) -> None:
    millimetre = place_in_cell(card, (0, 0, 1, 1), cell)
    with state_restored(painter):
        painter.translate(millimetre.topLeft())
        painter.scale(millimetre.width(), millimetre.height())
        paint_tick_card(painter, card.layout, card.code, faction)
