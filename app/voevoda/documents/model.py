"""What a document says, with no layout yet. Every string in it is plain text."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from voevoda.base.factions import Faction
from voevoda.base.language import _

FigureT_co = TypeVar("FigureT_co", covariant=True)

_ONE_LINE_LENGTH = 110  # in characters: a row that is shorter than this needs no list of details


class Heading(NamedTuple):
    """What stands at the top of every page."""

    whose: str
    what: str  # the kind of paper, with the turn
    campaign: str
    faction: Faction | None = None
    mark: str = ""  # a warning, which is printed in a frame
    picture: str = ""  # a PNG in base64, which replaces the faction's shield

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.what, self.campaign)))


def title_after_turn(what: str, turn: int | None) -> str:
    """Return a paper's title, followed by the turn whose outcome it tells."""
    when = _("after turn {turn}", turn=turn) if turn else _("before turn 1")
    return f"{what} · {when}"


class Entry(NamedTuple):
    """A table's row, as a narrow page with no columns shows it. It has a summary or details, and never both."""

    title: str
    summary: str
    details: list[str]


class Table(NamedTuple):
    """Rows of text under headings. The first cell of a row is its title."""

    columns: tuple[str, ...]
    widths: tuple[int, ...]  # in per cent
    rows: Sequence[tuple[str, ...]]  # a cell may hold several lines
    pictures: Sequence[str] = ()  # the name of an emblem to stand before each row

    def entries(self) -> Iterator[Entry]:
        """Yield the rows in a form that needs no columns."""
        for title, *cells in self.rows:
            labelled = [(column, cell) for column, cell in zip(self.columns[1:], cells, strict=True) if cell]
            summary = "; ".join(f"{column.lower()}: {cell}" for column, cell in labelled)
            if len(summary) < _ONE_LINE_LENGTH and "\n" not in summary:
                yield Entry(title, summary, details=[])
            else:
                details = [line for column, cell in labelled for line in _cell_details(column, cell)]
                yield Entry(title, summary="", details=details)


def _cell_details(column: str, cell: str) -> list[str]:
    if "\n" not in cell:
        return [f"{column}: {cell}"]
    return [f"{column}:", *(f"  {line}" for line in cell.split("\n"))]


class Line(NamedTuple):
    """One paragraph of a document."""

    text: str
    lead: str = ""  # words in bold, before the text
    has_tick_box: bool = False  # whether it has a box to tick with a pencil

    def __str__(self) -> str:
        box = "☐" if self.has_tick_box else ""
        return " ".join(filter(None, (box, self.lead, self.text)))


class Section(NamedTuple):
    title: str  # a section with none goes on from the one before
    lines: Sequence[Line] = ()
    table: Table | None = None
    small: bool = False  # whether its lines are fine print, in two columns


def non_empty_sections(*sections: Section) -> list[Section]:
    """Return the sections that have something in them."""
    return [section for section in sections if section.lines or (section.table and section.table.rows)]


class Document(NamedTuple, Generic[FigureT_co]):
    """A paper that is mostly text. Only its rule set knows what its figure is, and how that is drawn."""

    heading: Heading
    summary: Sequence[Line]
    figure: FigureT_co | None
    sections: list[Section]
    is_short: bool = False  # whether it should fit one page
    link: str = ""  # for a slip's QR code; it stays last, since digests leave the last field out
