"""A report as one self-contained web page."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from voevoda.base.bundled import bundled
from voevoda.base.factions import PICTURES
from voevoda.base.language import _, current_language
from voevoda.documents.figure import DrawFigure
from voevoda.documents.model import Document, Section
from voevoda.documents.sheet import Paper

FigureT = TypeVar("FigureT")

_MAP = QSizeF(860, 800)
_KEY_WIDTH = 330  # a phone's


@cache
def templates() -> Environment:
    loader = FileSystemLoader(bundled("resources", "templates"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def as_html(document: Document[FigureT], draw: DrawFigure[FigureT]) -> str:
    pictures = {}
    if document.figure is not None:
        drawing = draw(document.figure, Paper(), _MAP)
        legend = drawing.legend(_KEY_WIDTH)
        pictures["map"] = as_svg(drawing.size, drawing.paint)
        pictures["key"] = as_svg(QSizeF(_KEY_WIDTH, legend.height), lambda painter: legend.paint(painter, QPointF()))
    return web_page(document, pictures)


def web_page(
    document: Document[object],
    pictures: dict[str, str],
    *,
    appendix: Sequence[Section] = (),
    template: str = "",
    map_width: int = 0,
) -> str:
    """The appendix is folded away, and the template is for the reader to copy."""
    words = {"map": _("Map"), "hint": _("Tap the map to enlarge it."), "template": _("A template for your orders")}
    tables = (section.table for section in (*document.sections, *appendix) if section.table)
    used = sorted({name for table in tables for name in table.pictures} & set(PICTURES))
    return (
        templates()
        .get_template("page.html")
        .render(
            document=document,
            pictures=pictures,
            symbols={name: re.sub("</?svg[^>]*>", "", picture_svg(name)) for name in used},
            appendix=appendix,
            template=template,
            map_width=map_width,
            words=words,
            language=current_language(),
        )
    )


def picture_svg(name: str) -> str:
    return bundled("resources", "emblems", f"{name}.svg").read_text(encoding="utf-8")


def as_svg(size: QSizeF, paint: Callable[[QPainter], None]) -> str:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    with QPainter(generator) as painter:
        paint(painter)
    svg = bytes(buffer.data().data()).decode()
    # Qt writes a group for every change of pen, most of them empty.
    svg = re.sub(r"<g [^>]*>\s*</g>\s*|<(title|desc)>[^<]*</\1>\s*", "", svg[svg.index("<svg") :])
    return re.sub(r"\n\s*\n", "\n", svg)
