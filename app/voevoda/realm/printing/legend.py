"""The key to the symbols of a state's map."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.sheet import SMALLEST_TYPE, Painting
from voevoda.painting.fonts import font, width_of, write
from voevoda.painting.inks import Inks, pen, text_colour_on
from voevoda.painting.symbols import paint_emblem
from voevoda.realm.painting import planet_marks
from voevoda.realm.rules.model.rules import Definition
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import State
from voevoda.realm.text.names import kind_name

_SYMBOL_SIDE = 18
_SYMBOL_BOX = QRectF(0, 0, _SYMBOL_SIDE, _SYMBOL_SIDE)
_SYMBOL_MIDDLE = _SYMBOL_SIDE // 2
_EMBLEM_SIDE = 14
_LABEL_LEFT = 22  # from the symbol's left edge
_GAP_AFTER_LABEL = 12
_ROW_HEIGHT = 22


class _Entry(NamedTuple):
    label: str
    paint_symbol: Painting


class Legend:
    """A symbol and a label for each thing on a state's map, set in rows of a given width."""

    def __init__(self, view: View, inks: Inks, width: float) -> None:
        self._inks = inks
        self._font = font(SMALLEST_TYPE)
        self._placed_entries: list[tuple[QPointF, _Entry]] = []
        x = 0.0
        y = 0.0
        for entry in _entries(view, inks):
            entry_width = _LABEL_LEFT + _GAP_AFTER_LABEL + width_of(entry.label, self._font)
            if x > 0 and x + entry_width > width:
                x = 0.0
                y += _ROW_HEIGHT
            self._placed_entries.append((QPointF(x + 1, y + 1), entry))
            x += entry_width
        self.height = y + _ROW_HEIGHT

    def paint(self, painter: QPainter) -> None:
        for corner, entry in self._placed_entries:
            painter.save()
            painter.translate(corner)
            entry.paint_symbol(painter)
            write(painter, _LABEL_LEFT, _SYMBOL_MIDDLE, entry.label, self._font, self._inks.text)
            painter.restore()


def _entries(view: View, inks: Inks) -> Iterator[_Entry]:
    yield from _ground_entries(view, inks)
    yield from _badge_entries(view, inks)
    yield from _token_entries(view, inks)
    for state in view.world.states.values():
        paint_state = partial(_paint_state, emblem=state.emblem, colour=_colour_of(state, inks))
        yield _Entry(f"{state.name} ({state.code})", paint_state)


def _ground_entries(view: View, inks: Inks) -> Iterator[_Entry]:
    for key, terrain in view.rules.terrains.items():
        yield _Entry(str(terrain.name), partial(_paint_ground, terrain=key, inks=inks))
    yield _Entry(_("unknown ground"), partial(_paint_ground, terrain="", inks=inks))
    yield _Entry(_("out of sight now"), partial(_paint_ground, terrain="plains", inks=inks, is_out_of_sight=True))


def _badge_entries(view: View, inks: Inks) -> Iterator[_Entry]:
    """Yield the resources and the improvements that are on this map."""
    deposits = filter(None, map(Survey(view).deposit_at, view.planet.cells()))
    resources_on_map = {deposit.kind for deposit in deposits}
    improvements_on_map = {key for plot in view.world.plots.values() for key in plot.improvements}
    definitions: list[Definition] = [
        resource for key, resource in view.rules.resources.items() if key in resources_on_map
    ]
    for key, improvement in view.rules.improvements.items():
        is_road = bool(improvement.cost)  # the map draws it as a line, and not as a badge
        if key in improvements_on_map and not is_road:
            definitions.append(improvement)
    paint_badge = partial(planet_marks.paint_badge, centre=_SYMBOL_BOX.center(), size=_SYMBOL_SIDE, inks=inks)
    for definition in definitions:
        yield _Entry(str(definition.name), partial(paint_badge, picture=definition.picture))


def _token_entries(view: View, inks: Inks) -> Iterator[_Entry]:
    """Yield each kind of thing that moves, in the reader's own colour."""
    colour = _colour_of(view.world.states[view.reader], inks)
    paint_token = partial(planet_marks.paint_mover, centre=_SYMBOL_BOX.center(), size=_SYMBOL_SIDE, inks=inks)
    labels = (kind_name("A"), kind_name("F"), _("unarmed"), kind_name("K"), kind_name("X"))
    for token, label in zip(planet_marks.TOKEN_PICTURES, labels, strict=True):
        yield _Entry(label, partial(paint_token, token=token, colour=colour))
    if any(len(passing.cells) > 1 for passing in view.passed):
        yield _Entry(_("the way that others took"), partial(_paint_trail, inks=inks))
    if view.gone_by:
        paint_gone = partial(planet_marks.paint_last_seen, centre=_SYMBOL_BOX.center(), size=_SYMBOL_SIDE, inks=inks)
        yield _Entry(_("last seen here"), partial(paint_gone, token="sword", colour=inks.text))


def _colour_of(state: State, inks: Inks) -> str:
    return "#000000" if inks.mono else state.colour


def _paint_ground(painter: QPainter, terrain: str, inks: Inks, *, is_out_of_sight: bool = False) -> None:
    painter.setPen(pen(inks.county_line, 0.5))
    painter.setBrush(planet_marks.ground_colour(terrain, inks))
    painter.drawRect(_SYMBOL_BOX)
    planet_marks.paint_terrain_marks(painter, [_SYMBOL_BOX], terrain, inks)
    if terrain == "river":
        painter.setPen(pen(planet_marks.river_colour(inks), 2.5))
        painter.drawLine(1, _SYMBOL_MIDDLE, _SYMBOL_SIDE - 1, _SYMBOL_MIDDLE)
    if is_out_of_sight:
        painter.fillRect(_SYMBOL_BOX, planet_marks.memory_shade(inks))


def _paint_trail(painter: QPainter, inks: Inks) -> None:
    painter.setPen(pen(inks.text, 1.3, planet_marks.TRAIL_DASHES))
    painter.drawLine(1, _SYMBOL_MIDDLE, _SYMBOL_SIDE - 1, _SYMBOL_MIDDLE)


def _paint_state(painter: QPainter, emblem: str, colour: str) -> None:
    painter.fillRect(_SYMBOL_BOX, colour)
    paint_emblem(painter, _SYMBOL_BOX.center(), _EMBLEM_SIDE, emblem, text_colour_on(colour))
