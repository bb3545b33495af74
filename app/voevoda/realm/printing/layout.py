"""Lays a state's report out around its map, on paper or as a web page."""

from PySide6.QtCore import QSizeF

from voevoda.documents.html import as_svg, web_page
from voevoda.documents.model import Document, Section
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.painting.inks import DAY
from voevoda.realm.painting.grid import SMALLEST_DETAILED_CELL
from voevoda.realm.printing.figure import PlanetFigure
from voevoda.realm.printing.legend import Legend
from voevoda.realm.rules.model.view import View

_SUMMARY_TYPE_SIZE = 13
_LEAST_MAP_HEIGHT = 400
_MAP_GAP = 8
_SECTION_GAP = 12

_WEB_MAP_ROOM = QSizeF(880, 1000)
_WEB_LEGEND_WIDTH = 640


def lay_out_report(document: Document[None], view: View, paper: Paper) -> Booklet:
    """Return a report's pages. The map and its legend fill what the summary leaves of the first."""
    flow = PageFlow(paper.body, SMALLEST_TYPE)
    width = paper.body.width()
    flow.add_lines(document.summary, _SUMMARY_TYPE_SIZE)
    legend = Legend(view, paper.inks, width)
    map_height = max(flow.height_left - legend.height - 2 * _MAP_GAP, _LEAST_MAP_HEIGHT)
    figure = PlanetFigure(view, paper.inks, QSizeF(width, map_height))
    flow.add_block(figure.size.height() + _MAP_GAP, figure.paint)
    flow.add_block(legend.height, legend.paint)
    for section in document.sections:
        flow.add_section(section, gap=_SECTION_GAP)
    return Booklet(document.heading, paper, flow.pages)


def report_web_page(document: Document[None], view: View, appendix: list[Section], template: str) -> str:
    """Return a report as one HTML file. Its map is never so small that it loses its marks."""
    figure = PlanetFigure(view, DAY, _WEB_MAP_ROOM, smallest_cell=SMALLEST_DETAILED_CELL + 1)
    legend = Legend(view, DAY, _WEB_LEGEND_WIDTH)
    pictures = {
        "map": as_svg(figure.size, figure.paint).replace("</svg>", f"{figure.tooltips_svg()}</svg>"),
        "key": as_svg(QSizeF(_WEB_LEGEND_WIDTH, legend.height), legend.paint),
    }
    return web_page(document, pictures, appendix=appendix, template=template, map_width=round(figure.size.width()))
