"""A state's map on paper, with its key, and its report laid out around it."""

from collections.abc import Iterator
from functools import partial
from html import escape

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.language import _
from voevoda.documents.flow import Flow
from voevoda.documents.html import as_svg, web_page
from voevoda.documents.model import Document, Section
from voevoda.documents.sheet import SMALLEST, Booklet, Painting, Paper
from voevoda.painting.fonts import font, width_of, write
from voevoda.painting.inks import DAY, Inks, legible_on, pen
from voevoda.painting.symbols import paint_emblem
from voevoda.realm.painting import planet, planet_marks
from voevoda.realm.painting.planet import PlanetPainter, known_patch
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.names import Names, kind_name

_RULER = QPointF(24, 16)
_LARGEST_CELL = 34
_SWATCH = QRectF(0, 0, 18, 18)


class PlanetFigure:
    def __init__(self, view: View, inks: Inks, room: QSizeF, least: float = 0) -> None:
        """With cells of the least size it may be larger than the room."""
        self._view, self._inks, self._patch = view, inks, known_patch(view)
        columns, rows = map(len, self._patch)
        cell = min((room.width() - _RULER.x()) / columns, (room.height() - _RULER.y()) / rows, _LARGEST_CELL)
        self._painting = PlanetPainter(view, inks, cell := max(int(cell) or cell, least))
        self._frame = QRectF(
            self._patch.columns.start * cell, self._patch.rows.start * cell, columns * cell, rows * cell
        )
        self.size = self._frame.size() + QSizeF(_RULER.x() + 1, _RULER.y() + 1)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(_RULER - self._frame.topLeft())
        planet.paint_rulers(painter, self._painting, self._patch, self._frame.topLeft(), self._inks.faint_text)
        painter.setClipRect(self._frame)
        self._painting.paint(painter, self._patch)
        painter.restore()

    def hints(self) -> str:
        """SVG that tells of the cell under the mouse."""
        names, parts = Names(self._view), []
        for at in (cell for cell in self._view.planet.cells() if self._view.planet.is_known(cell)):
            title = escape(names.about(at))
            for place in self._painting.places(at, self._patch):
                box = self._painting.box(*place).translated(_RULER - self._frame.topLeft())
                corner, side = f'x="{box.x():g}" y="{box.y():g}"', f"{box.width():g}"
                parts.append(f'<rect {corner} width="{side}" height="{side}"><title>{title}</title></rect>')
        return f'<g class="cells" fill="transparent">{"".join(parts)}</g>'

    def _entries(self) -> Iterator[tuple[str, Painting]]:
        view, inks, middle, survey = self._view, self._inks, _SWATCH.center(), self._painting.survey
        for key, terrain in view.rules.terrains.items():
            yield str(terrain.name), partial(_paint_swatch, terrain=key, inks=inks)
        yield _("unknown ground"), partial(_paint_swatch, terrain="", inks=inks)
        yield _("out of sight now"), partial(_paint_swatch, terrain="plains", inks=inks, dim=True)
        found = {one.kind for one in map(survey.deposit_at, view.planet.cells()) if one}
        built = {key for plot in view.world.plots.values() for key in plot.improvements}
        shown = [one for key, one in view.rules.resources.items() if key in found]
        for one in (*shown, *(one for key, one in view.rules.improvements.items() if key in built and not one.cost)):
            yield (
                str(one.name),
                partial(planet_marks.paint_badge, centre=middle, size=18, picture=one.picture, inks=inks),
            )
        own = "#000000" if inks.mono else view.world.states[view.reader].colour
        for token, name in zip(
            planet_marks.TOKENS,
            (kind_name("A"), kind_name("F"), _("unarmed"), kind_name("K"), kind_name("X")),
            strict=True,
        ):
            yield name, partial(planet_marks.paint_mover, centre=middle, size=18, token=token, colour=own, inks=inks)
        for state in view.world.states.values():
            yield (
                f"{state.name} ({state.code})",
                partial(_paint_state, emblem=state.emblem, colour="#000000" if inks.mono else state.colour),
            )

    def key(self, width: float) -> tuple[float, Painting]:
        """Its height, and how it is painted."""
        x, y, typeface, placed = 0.0, 0.0, font(SMALLEST), []
        for text, symbol in self._entries():
            length = 34 + width_of(text, typeface)
            x, y = (0.0, y + 22) if x + length > width and x else (x, y)
            placed.append((QPointF(x + 1, y + 1), text, symbol))
            x += length

        def paint(painter: QPainter) -> None:
            for corner, text, symbol in placed:
                painter.save()
                painter.translate(corner)
                symbol(painter)
                write(painter, 22, 9, text, typeface, self._inks.text)
                painter.restore()

        return y + 22, paint


def _paint_swatch(painter: QPainter, terrain: str, inks: Inks, *, dim: bool = False) -> None:
    painter.setPen(pen(inks.county_line, 0.5))
    painter.setBrush(planet_marks.ground_colour(terrain, inks))
    painter.drawRect(_SWATCH)
    planet_marks.paint_terrain_marks(painter, [_SWATCH], terrain, inks)
    if terrain == "river":
        painter.setPen(pen(planet_marks.river_colour(inks), 2.5))
        painter.drawLine(1, 9, 17, 9)
    if dim:
        painter.fillRect(_SWATCH, planet_marks.memory_shade(inks))


def _paint_state(painter: QPainter, emblem: str, colour: str) -> None:
    painter.fillRect(_SWATCH, colour)
    paint_emblem(painter, _SWATCH.center(), 14, emblem, legible_on(colour))


def lay_out_report(document: Document[None], view: View, paper: Paper) -> Booklet:
    flow, width = Flow(paper.body, SMALLEST), paper.body.width()
    flow.lines(document.summary, 13)
    height, paint_key = PlanetFigure(view, paper.inks, paper.body).key(width)
    figure = PlanetFigure(view, paper.inks, QSizeF(width, max(flow.room - height - 16, 400)))
    flow.block(figure.size.height() + 8, figure.paint)
    flow.block(height, paint_key)
    for section in document.sections:
        flow.section(section, gap=12)
    return Booklet(document.heading, paper, flow.pages)


def report_page(document: Document[None], view: View, appendix: list[Section], template: str) -> str:
    figure = PlanetFigure(view, DAY, QSizeF(880, 1000), planet.DETAILED + 1)
    height, paint_key = figure.key(figure_width := 640)
    drawing = as_svg(figure.size, figure.paint).replace("</svg>", f"{figure.hints()}</svg>")
    pictures = {"map": drawing, "key": as_svg(QSizeF(figure_width, height), paint_key)}
    return web_page(document, pictures, appendix=appendix, template=template, map_width=round(figure.size.width()))
