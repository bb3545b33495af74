"""A document as one self-contained web page."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.base.factions import PICTURES
from voevoda.base.language import _, current_language
from voevoda.base.paths import bundled_path
from voevoda.documents.figure import DrawFigure
from voevoda.documents.model import Document, Section
from voevoda.documents.sheet import Painting, Paper
from voevoda.painting.svg_canvas import SvgCanvas

FigureT = TypeVar("FigureT")

_MAP_SPACE = QSizeF(860, 800)
_LEGEND_WIDTH = 330  # that of a phone

_EMPTY_GROUP = r"<g [^>]*>\s*</g>\s*"  # Qt writes a group for every change of pen, and most have nothing in them
_TITLE_OR_DESCRIPTION = r"<(title|desc)>[^<]*</\1>\s*"


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(bundled_path("resources", "templates"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def as_html(document: Document[FigureT], draw: DrawFigure[FigureT]) -> str:
    """Return a document's page, with its figure drawn in it."""
    pictures = {}
    if document.figure is not None:
        drawing = draw(document.figure, Paper(), _MAP_SPACE)
        legend = drawing.legend(_LEGEND_WIDTH)
        pictures["map"] = as_svg(drawing.size, drawing.paint)
        pictures["key"] = as_svg(QSizeF(_LEGEND_WIDTH, legend.height), lambda painter: legend.paint(painter, QPointF()))
    return web_page(document, pictures)


def web_page(
    document: Document[object],
    pictures: dict[str, str],
    *,
    appendix: Sequence[Section] = (),
    template: str = "",
    map_width: int = 0,
    charts: Sequence[Sequence[str]] = (),
) -> str:
    """Return a document's page. The pictures are the SVG of its "map" and of its "key", or else there are none.

    The appendix is folded away, and the template is a text for the reader to copy. The charts are the SVG of
    whatever follows each section.
    """
    words = {"map": _("Map"), "hint": _("Tap the map to enlarge it."), "template": _("A template for your orders")}
    page = _templates().get_template("page.html")
    return page.render(
        document=document,
        pictures=pictures,
        symbols=_symbols_in([*document.sections, *appendix]),
        appendix=appendix,
        template=template,
        map_width=map_width,
        charts=charts,
        words=words,
        language=current_language(),
    )


def _symbols_in(sections: Iterable[Section]) -> dict[str, str]:
    """Return the shapes of the emblems that these sections' tables use, by name."""
    used = {name for section in sections if section.table for name in section.table.pictures}
    return {name: re.sub("</?svg[^>]*>", "", picture_svg(name)) for name in sorted(used.intersection(PICTURES))}


def picture_svg(name: str) -> str:
    """Return the SVG of one of the bundled emblems."""
    return bundled_path("resources", "emblems", f"{name}.svg").read_text(encoding="utf-8")


def as_svg(size: QSizeF, paint: Painting) -> str:
    """Return whatever a function paints, as an SVG element that can stand in a page."""
    buffer = QBuffer()
    generator = SvgCanvas()
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    with QPainter(generator) as painter:
        paint(painter)
    whole_file = bytes(buffer.data().data()).decode()
    svg = whole_file[whole_file.index("<svg") :]
    svg = re.sub(f"{_EMPTY_GROUP}|{_TITLE_OR_DESCRIPTION}", "", svg)
    return generator.with_jpegs(re.sub(r"\n\s*\n", "\n", svg))
