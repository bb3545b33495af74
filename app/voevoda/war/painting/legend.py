"""The key to a map."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from typing import Self

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from voevoda.base.factions import Faction
from voevoda.base.language import Name, _
from voevoda.painting.fonts import elided, font, width_of, write
from voevoda.painting.inks import Inks, pen
from voevoda.painting.map.arrows import paint_arrow, paint_battle_mark
from voevoda.painting.map.ground import barrier_pens, ford_pens
from voevoda.painting.map.hatches import paint_hatch
from voevoda.painting.map.tokens import HEIGHT, paint_token, token_width
from voevoda.painting.symbols import paint_emblem, paint_fort, paint_item, paint_shield
from voevoda.war.rules.visibility.view import Token, View
from voevoda.war.text.names import kind_name

_ROW = 20.0
_MOST_FACTIONS = 24
_LONGEST_NAME = 165

Painting = Callable[[QPainter, QRectF], None]
Symbol = tuple[float, Painting, str]  # with its width and its caption


class Legend:
    def __init__(self, symbols: Iterable[Symbol], width: float, inks: Inks) -> None:
        self._inks = inks
        self._entries: list[tuple[QRectF, Painting, str]] = []
        x = y = 0.0
        for size, painting, caption in symbols:
            text = elided(caption, font(11), width - size - 4)
            whole = size + 4 + width_of(text, font(11))
            if x and x + whole > width:
                x, y = 0, y + _ROW
            self._entries.append((QRectF(x, y + 2, size, HEIGHT), painting, text))
            x += whole + 13
        self.height = y + _ROW

    @classmethod
    def of_symbols(cls, view: View, width: float, inks: Inks) -> Self:
        sample = Faction("", Name(), "#66707a", "star")
        return cls(
            [*_places(view, inks), _battle(inks), *_tokens(view, sample, [*view.rules.kinds, "hidden"], inks)],
            width,
            inks,
        )

    @classmethod
    def of_paper(cls, view: View, reader: str | None, more: Container[str], width: float, inks: Inks) -> Self:
        """Only of what is on this map. `more` has its arrows' styles, and "battle", "stack", "ford", "barrier"."""
        tokens = view.tokens.values()
        present = {token.faction for token in tokens} | {county.holder for county in view.counties.values()}
        shown = [key for key in view.factions if key in present][:_MOST_FACTIONS]
        symbols = [_faction(view, key, inks) for key in shown] + list(_places(view, inks))
        if shown:
            sample = view.factions[reader or shown[0]]
            kinds = {token.kind for token in tokens} | {"hidden" for token in tokens if token.hidden}
            symbols += _tokens(
                view,
                sample,
                [one for one in (*view.rules.kinds, "hidden", "stack") if one in kinds or one in more],
                inks,
            )
            symbols += _arrows(sample, more, inks)
        symbols += [_battle(inks)] * ("battle" in more)
        for kind, pens, caption in (("ford", ford_pens, _("ford")), ("barrier", barrier_pens, _("no way across"))):
            symbols += [(24, partial(_paint_line, pens(inks, 1)), caption)] * (kind in more)
        if any(county.pillage_due for county in view.counties.values()):
            symbols.append((0, lambda _painter, _box: None, "⚠ " + _("Pillage").lower()))
        if reader and any(county.seen is not None for county in view.counties.values()):
            symbols.append((0, lambda _painter, _box: None, _("?: never seen; ?3: as seen in turn 3")))
        return cls(symbols, width, inks)

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        for place, painting, text in self._entries:
            box = place.translated(corner)
            painting(painter, box)
            write(painter, box.right() + 4, box.center().y(), text, font(11), self._inks.text)


def _faction(view: View, key: str, inks: Inks) -> Symbol:
    faction = view.factions[key]
    hatched = inks.mono and any(county.holder == key for county in view.counties.values())

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_shield(painter, QRectF(box.left(), box.top(), 14, HEIGHT), faction)
        if hatched:
            (patch := QPainterPath()).addRect(box.adjusted(17, 0, 0, 0))
            paint_hatch(painter, patch, view, key, box)
            painter.strokePath(patch, pen("black", 0.7))

    return 43 if hatched else 14, paint, elided(str(faction.name), font(11), _LONGEST_NAME)


def _places(view: View, inks: Inks) -> Iterator[Symbol]:
    yield 12, lambda painter, box: paint_emblem(painter, box.center(), 11, "star", inks.text), _("capital")
    yield 14, partial(paint_fort, strength=view.rules.settings.capital_fort, inks=inks), kind_name("fort")
    if view.items:
        yield 12, lambda painter, box: paint_item(painter, box.center(), inks), _("item")


def _battle(inks: Inks) -> Symbol:
    return 20, lambda painter, box: paint_battle_mark(painter, box.center(), inks), _("battle")


def _tokens(view: View, sample: Faction, kinds: Container[str], inks: Inks) -> Iterator[Symbol]:
    samples = {str(kind): (Token("", sample.id, kind, ""), kind_name(kind)) for kind in view.rules.kinds}
    samples["hidden"] = Token(" ", sample.id, "army", "", hidden=True), _("hidden")
    samples["stack"] = Token("×3", sample.id, "army", ""), _("3 units")
    for token, caption in (one for kind, one in samples.items() if kind in kinds):
        yield token_width(token) + 6, partial(paint_token, token=token, faction=sample, inks=inks), caption


def _arrows(sample: Faction, styles: Container[str], inks: Inks) -> Iterator[Symbol]:
    def paint(style: str, painter: QPainter, box: QRectF) -> None:
        curve = [QPointF(box.left() + 2 * step, box.center().y()) for step in range(13)]
        paint_arrow(painter, curve, inks.danger if style == "void" else sample.colour, style, inks)

    for style, caption in (("move", _("your move")), ("ferry", _("boarding or landing")), ("void", _("void move"))):
        if style in styles:
            yield 28, partial(paint, style), caption


def _paint_line(pens: Iterable[QPen], painter: QPainter, box: QRectF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for stroke in pens:
        painter.setPen(stroke)
        painter.drawLine(QLineF(box.left() + 2, box.center().y(), box.right() - 2, box.center().y()))
