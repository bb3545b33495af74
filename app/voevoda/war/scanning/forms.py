"""Knows a campaign's tick cards by their codes, and describes each to the reader as a blank form."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from voevoda.base.language import using_language
from voevoda.documents.output import ensure_qt_application
from voevoda.painting.inks import antialiased_painter
from voevoda.scanning.form import PIXELS_PER_MM, SURROUND, Form
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.printing.print_queue import PrintItem, PrintQueue
from voevoda.war.printing.ticks.code import parse_code
from voevoda.war.printing.ticks.deck import make_tick_card
from voevoda.war.printing.ticks.design import STOCKS
from voevoda.war.printing.ticks.layout import TickLayout
from voevoda.war.printing.ticks.painting import paint_tick_card
from voevoda.war.printing.ticks.register import printed_since
from voevoda.war.text.content import TickDeck

_BLANKS_KEPT = 32


class KnownCards:
    """The cards of this turn and of the last. Once it is made, it does not use the campaign's file."""

    def __init__(self, campaign: Campaign) -> None:
        ensure_qt_application()
        self._layouts = printed_since(campaign.log.store, campaign.turn - 1)
        self._decks: list[PrintItem] = []
        # A backup is made before the next turn's cards are printed. So a restored campaign makes them again.
        if not any(layout.turn == campaign.turn for layout in self._layouts.values()):
            queue = PrintQueue(campaign)
            self._decks = queue.compose_items(["ticks"], queue.choices, factions=queue.factions_in_play())

    def layout_of(self, code: bytes) -> TickLayout | None:
        """Return the layout of the card with this code, if the campaign has printed it."""
        if code not in self._layouts and (parsed := parse_code(code)):
            self._make_again(parsed.unit)
        return self._layouts.get(code)

    def form_of(self, code: bytes) -> Form | None:
        """Return the blank form of the card with this code, if the campaign has printed it."""
        layout = self.layout_of(code)
        return _blank_form(layout, code) if layout else None

    def _make_again(self, unit: str) -> None:
        for item in self._decks:
            deck = item.content
            assert isinstance(deck, TickDeck)
            with using_language(item.language):
                faces = [face for face in deck.faces if face.title == unit or not unit]
                cards = [make_tick_card(deck, face, paper) for face in faces for paper in STOCKS]
            self._layouts.update((card.code, card.layout) for card in cards)
        if not unit:  # its code is too long to be named, so every card has now been made
            self._decks = []


@lru_cache(maxsize=_BLANKS_KEPT)
def _blank_form(layout: TickLayout, code: bytes) -> Form:
    # The reader makes small copies of it, so its sides are whole millimetres.
    width, height = (math.ceil(length + 2 * SURROUND) * PIXELS_PER_MM for length in layout.size)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with antialiased_painter(image) as painter:
        painter.scale(PIXELS_PER_MM, PIXELS_PER_MM)
        painter.translate(SURROUND, SURROUND)
        paint_tick_card(painter, layout, code, faction=None)
    blank = np.frombuffer(image.constBits(), np.uint8).reshape(height, width, 4)[..., 1].copy()
    boxes = [box.rect for box in layout.boxes]
    phases = [box.phase for box in layout.boxes]
    return Form(
        blank,
        layout.size,
        layout.frame,
        layout.code,
        boxes,
        phases,
        layout.write_in,
        layout.lines,
        pictures=[layout.shield],
    )
