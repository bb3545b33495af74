"""Chooses the drawing for each of a trial's charts."""

from collections.abc import Sequence

from voevoda.painting.map.outlines import Outlines
from voevoda.war.painting.trials.bars import BarDrawing
from voevoda.war.painting.trials.drawing import ChartDrawing, ChartInks
from voevoda.war.painting.trials.maps import MapDrawing
from voevoda.war.painting.trials.plots import PlotDrawing
from voevoda.war.text.trials.content import BarChart, Chart, PlotRow


def draw_chart(chart: Chart, outlines: Sequence[Outlines], width: float, inks: ChartInks) -> ChartDrawing:
    """Fit a chart to a width. The outlines are those of each run's map."""
    if isinstance(chart, BarChart):
        return BarDrawing(chart, width, inks)
    if isinstance(chart, PlotRow):
        return PlotDrawing(chart, width, inks)
    return MapDrawing(chart, outlines, width, inks)
