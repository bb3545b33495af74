"""What a trial's report holds. Where a chart has several runs, they are those of the trials that are compared."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.documents.model import Heading, Line, Section
from voevoda.war.rules.visibility.view import View


class Finding(NamedTuple):
    """Something that a master should know of a trial."""

    claim: str
    details: str = ""
    game: int | None = None  # the number of one in which it happens

    @property
    def on_paper(self) -> Line:
        example = _("Game {number} is an example.", number=self.game) if self.game else ""
        return Line(f"{self.details} {example}".strip(), lead=self.claim)


class Bar(NamedTuple):
    """A share of the games, with its likely range."""

    share: float
    low: float
    high: float
    caption: str


class BarRow(NamedTuple):
    faction: Faction
    bars: Sequence[Sequence[Bar | None]]  # by column, and then by run


class BarChart(NamedTuple):
    """Shares of the games, with a row for each faction."""

    columns: Sequence[str]
    marks: Sequence[Sequence[float]]  # the share that is ruled across each column's bars, by run; it may have none
    rows: Sequence[BarRow]
    runs: Sequence[str]  # their captions


class Point(NamedTuple):
    """A figure in one turn, with the range that it keeps to in most games."""

    turn: int  # as the campaign would number it
    low: float
    middle: float
    high: float


class Plot(NamedTuple):
    """One figure by turn. Its runs stand side by side, on one scale."""

    title: str
    top: float  # the greatest value that its scale must hold
    runs: Sequence[Sequence[Point]]
    has_columns: bool = False  # in place of a line
    unit: str = ""  # after the numbers of its scale


class PlotRow(NamedTuple):
    """Plots that stand in one row."""

    plots: Sequence[Plot]
    runs: Sequence[str]  # their captions
    faction: Faction | None = None  # whose they are
    is_tall: bool = False


class MapRun(NamedTuple):
    """How often something happens in each sector, in one trial."""

    caption: str
    view: View
    per_game: dict[str, float]
    unvisited: Sequence[str] = ()


class MapChart(NamedTuple):
    subject: Literal["battles", "captures"]
    runs: Sequence[MapRun]


Chart = BarChart | PlotRow | MapChart


class Chapter(NamedTuple):
    """A section of the report, and the findings or the charts that follow it."""

    section: Section
    charts: Sequence[Chart] = ()
    findings: Sequence[Finding] = ()

    @property
    def on_paper(self) -> Section:
        """The section, with the findings among its lines."""
        lines = [*self.section.lines, *(finding.on_paper for finding in self.findings)]
        return self.section._replace(lines=lines)


class TrialReport(NamedTuple):
    heading: Heading
    chapters: list[Chapter]
