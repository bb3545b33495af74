"""A trial's report as a PDF or as a web page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import write_whole
from voevoda.documents.html import as_svg, web_page
from voevoda.documents.model import Document
from voevoda.documents.output import as_pdf, ensure_qt_application
from voevoda.documents.page_flow import PageFlow
from voevoda.documents.sheet import Booklet, Paper
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.outlines import Outlines
from voevoda.war.painting.trials.charts import draw_chart
from voevoda.war.painting.trials.drawing import PAPER_CHARTS, ChartDrawing
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.text.trials.content import Chart, TrialReport
from voevoda.war.text.trials.report import trial_report

_WEB_SUFFIXES = (".html", ".htm")
_TEXT_SIZE = 12
_SECTION_GAP = 12
_OPENING_HEIGHT = 36  # of a section's gap and title
_NOTE_HEIGHT = 34  # of a paragraph before a chart
_WEB_WIDTH = 760  # a page enlarges its charts a little, to match its larger type


class TrialShown(NamedTuple):
    """A finished trial, with the shapes of the map that it was played on."""

    result: TrialResult
    geometry: MapGeometry


def compose_report(shown: TrialShown, earlier: TrialShown | None) -> tuple[TrialReport, list[Outlines]]:
    """Return a trial's report, and the outlines of each map that it shows."""
    trials = [earlier, shown] if earlier else [shown]
    maps = [EditableMap.from_board(trial.result.view.board, trial.geometry) for trial in trials]
    report = trial_report(shown.result, earlier.result if earlier else None)
    return report, [MeshOutlines(editable_map) for editable_map in maps]


def check_report_name(path: Path) -> None:
    """Refuse a file whose name tells of no format that a report can have."""
    if path.suffix.lower() not in (".pdf", *_WEB_SUFFIXES):
        raise RefusalError(_("{file}: a report's name ends in .pdf or .html.", file=path))


def write_trial_report(
    path: Path, shown: TrialShown, earlier: TrialShown | None = None, paper: Paper | None = None
) -> None:
    """Write a report in the format that the file's name tells. With an earlier trial, the two stand side by side."""
    check_report_name(path)
    ensure_qt_application()
    report, outlines = compose_report(shown, earlier)
    if path.suffix.lower() in _WEB_SUFFIXES:
        write_whole(path, _web_page(report, outlines).encode())
    else:
        write_whole(path, as_pdf([_booklet(report, outlines, paper or Paper())]))


def _drawer(outlines: Sequence[Outlines], width: float) -> Callable[[Chart], ChartDrawing]:
    return partial(draw_chart, outlines=outlines, width=width, inks=PAPER_CHARTS)


def _booklet(report: TrialReport, outlines: Sequence[Outlines], paper: Paper) -> Booklet:
    draw = _drawer(outlines, paper.body.width())
    flow = PageFlow(paper.body, _TEXT_SIZE)
    for chapter in report.chapters:
        section = chapter.on_paper
        drawings = [draw(chart) for chart in chapter.charts]
        if drawings:
            flow.make_room(_OPENING_HEIGHT + _NOTE_HEIGHT * len(section.lines) + drawings[0].size.height())
        flow.add_section(section, _SECTION_GAP)
        for drawing in drawings:
            flow.add_block(drawing.size.height(), drawing.paint)
    return Booklet(report.heading, paper, flow.pages)


def _web_page(report: TrialReport, outlines: Sequence[Outlines]) -> str:
    draw = _drawer(outlines, _WEB_WIDTH)
    charts = [
        [as_svg(drawing.size, drawing.paint) for drawing in map(draw, chapter.charts)] for chapter in report.chapters
    ]
    sections = [chapter.on_paper for chapter in report.chapters]
    return web_page(Document(report.heading, [], None, sections), {}, charts=charts)
