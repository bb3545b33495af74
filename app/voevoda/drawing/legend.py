"""The key to a map."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from voevoda.drawing.arrows import paint_battle_mark
from voevoda.drawing.fonts import elided, font, width_of, write
from voevoda.drawing.inks import Inks
from voevoda.drawing.symbols import paint_emblem, paint_fort, paint_shield
from voevoda.drawing.tokens import HEIGHT, paint_token, token_width
from voevoda.game.factions import Faction
from voevoda.language import _
from voevoda.narration.names import kind_name
from voevoda.war.view import Token, View

_ROW = 21.0

Painting = Callable[[QPainter, QRectF], None]


class Legend:
    """With `factions` it also tells their shields."""

    def __init__(self, view: View, sample: Faction, width: float, inks: Inks, *, factions: bool = True) -> None:
        self._inks = inks
        self._entries: list[tuple[QRectF, Painting, str]] = []
        x = y = 0.0
        for size, painting, caption in self._symbols(view, sample, factions=factions):
            text = elided(caption, font(11), width - size - 4)
            whole = size + 4 + width_of(text, font(11))
            if x and x + whole > width:
                x, y = 0, y + _ROW
            self._entries.append((QRectF(x, y + 2, size, HEIGHT), painting, text))
            x += whole + 13
        self.height = y + _ROW

    def _symbols(self, view: View, sample: Faction, *, factions: bool) -> Iterator[tuple[float, Painting, str]]:
        inks = self._inks
        for faction in view.factions.values() if factions else ():
            yield 14, partial(paint_shield, faction=faction), str(faction.name)
        yield 12, lambda painter, box: paint_emblem(painter, box.center(), 11, "star", inks.text), _("capital")
        strength = view.rules.settings.capital_fort
        yield 14, partial(paint_fort, strength=strength, inks=inks), kind_name("fort")
        yield 20, lambda painter, box: paint_battle_mark(painter, box.center(), inks), _("battle")
        samples = [(Token("", sample.id, kind, ""), kind_name(kind)) for kind in view.rules.kinds]
        for token, caption in [*samples, (Token(" ", sample.id, "army", "", hidden=True), _("hidden"))]:
            yield token_width(token) + 6, partial(paint_token, token=token, faction=sample, inks=inks), caption

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        for place, painting, text in self._entries:
            box = place.translated(corner)
            painting(painter, box)
            write(painter, box.right() + 4, box.center().y(), text, font(11), self._inks.text)
