"""A trial's report in the window."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QResizeEvent

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.painting.inks import antialiased_painter
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.ui.scale import scale_factor, scaled
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task
from voevoda.ui.theme import TYPE_SIZE, Theme
from voevoda.war.painting.trials.charts import draw_chart
from voevoda.war.painting.trials.drawing import ChartDrawing, ChartInks
from voevoda.war.printing.trial_report import TrialShown, compose_report
from voevoda.war.text.trials.content import Chapter, Finding, TrialReport

_NARROWEST_CHART = 600  # in a narrower view it is drawn at this width, and made smaller
_WIDEST_CHART = 1000
_MARGINS = 22  # of the page, on both sides together
_AFTER_RESIZE_MS = 150


class _Painted(NamedTuple):
    """A report, with a picture of each of its charts."""

    report: TrialReport
    pictures: list[list[QImage]]  # by chapter


class TrialReportView(TextPage):
    """A page with a trial's findings, charts and tables. The charts are painted in another thread."""

    game_chosen = Signal(int)  # the number of a game of the trial that is shown, and never of the earlier one

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._inks = ChartInks(theme.inks, theme.base, theme.text, theme.faint, theme.line, theme.accent)
        self._trials: tuple[TrialShown, TrialShown | None] | None = None
        self._painted_width = 0
        self._task = Task(self)
        self._task.done.connect(self._write_page)
        # If it came and went, the charts would be painted again each time.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_report(self, shown: TrialShown, earlier: TrialShown | None = None) -> None:
        """Show a trial from the top. If an earlier one is given, the two stand side by side."""
        self._trials = shown, earlier
        with self:
            self.line(Styled(_("Drawing the report…"), "faint"))
        self._start_painting(AFTER_PAINTING_MS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._chart_width() != self._painted_width:
            self._start_painting(_AFTER_RESIZE_MS)

    def _chart_width(self) -> int:
        """Return the width of a chart in the widget's own pixels."""
        room = self.maximumViewportSize().width() - scaled(_MARGINS)
        return max(1, min(room, scaled(_WIDEST_CHART)))

    def _start_painting(self, after_ms: int) -> None:
        if self._trials:
            self._painted_width = self._chart_width()
            width = max(self._painted_width / scale_factor(), _NARROWEST_CHART)
            zoom = self._painted_width / width
            work = partial(_paint_report, *self._trials, self._inks, width, zoom, self.devicePixelRatioF())
            self._task.start(work, after_ms)

    def _write_page(self, painted: _Painted) -> None:
        heading = painted.report.heading
        with self:
            self.line(Styled(heading.mark, "error"), " · ", Styled(heading.subtitle, "faint"))
            for chapter, pictures in zip(painted.report.chapters, painted.pictures, strict=True):
                self._write_chapter(chapter, pictures)

    def _write_chapter(self, chapter: Chapter, pictures: list[QImage]) -> None:
        section = chapter.section
        if section.title:
            self.title(section.title)
        for line in section.lines:
            self.line(*_led_by(line.lead, line.text))
        for finding in chapter.findings:
            self._write_finding(finding)
        if section.table:
            self.table(section.table, TYPE_SIZE)
        for picture in pictures:
            self.picture(picture)

    def _write_finding(self, finding: Finding) -> None:
        parts = _led_by(finding.claim, finding.details)
        if finding.game:
            parts += [" ", Link(_("See such a game"), partial(self.game_chosen.emit, finding.game))]
        self.line(*parts, gap=5)


def _led_by(lead: str, text: str) -> list[Part]:
    return [Styled(lead, "bold"), " ", text] if lead else [text]


def _paint_report(
    shown: TrialShown, earlier: TrialShown | None, inks: ChartInks, width: float, zoom: float, pixel_ratio: float
) -> _Painted:
    report, outlines = compose_report(shown, earlier)
    pictures = []
    for chapter in progress.track(report.chapters):
        drawings = (draw_chart(chart, outlines, width, inks) for chart in progress.track(chapter.charts))
        pictures.append([_picture_of(drawing, inks, zoom, pixel_ratio) for drawing in drawings])
    return _Painted(report, pictures)


def _picture_of(drawing: ChartDrawing, inks: ChartInks, zoom: float, pixel_ratio: float) -> QImage:
    size = QSize(round(drawing.size.width() * zoom), math.ceil(drawing.size.height() * zoom))
    image = QImage(size * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(inks.page)
    with antialiased_painter(image) as painter:
        painter.scale(zoom, zoom)
        drawing.paint(painter)
    return image
