"""What goes on paper, with no layout yet. Every string in it is plain text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.maps.model.board import Place
from voevoda.maps.model.grid import Cell
from voevoda.war.rules.visibility.view import Route, View

if TYPE_CHECKING:
    from voevoda.war.rules.abilities.sketch import Sketch


class Heading(NamedTuple):
    """It stands on every page."""

    whose: str
    what: str  # with the turn
    campaign: str
    faction: Faction | None = None
    mark: str = ""  # a warning, in a frame
    picture: str = ""  # a PNG in base64, in place of the faction's shield

    @classmethod
    def of(cls, view: View, what: str, faction: str | None = None) -> "Heading":
        """With no faction it is everyone's."""
        own = view.factions[faction] if faction else None
        return cls(str(own.name) if own else _("For everyone"), what, str(view.title), own)

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.what, self.campaign)))


def after_turn(what: str, turn: int | None) -> str:
    return f"{what} · " + (_("after turn {turn}", turn=turn) if turn else _("before turn 1"))


def for_turn(what: str, view: View) -> str:
    return f"{what} · " + _("turn {turn}", turn=view.turn)


class Table(NamedTuple):
    columns: tuple[str, ...]
    widths: tuple[int, ...]  # per cent
    rows: Sequence[tuple[str, ...]]  # a cell may hold several lines
    pictures: Sequence[str] = ()  # one before each row

    def entries(self) -> Iterator[tuple[str, str, list[str]]]:
        """For a narrow page with no columns: each row's title, then either one short line or several."""
        for title, *cells in self.rows:
            filled = [(column, cell) for column, cell in zip(self.columns[1:], cells, strict=True) if cell]
            short = "; ".join(f"{column.lower()}: {cell}" for column, cell in filled)
            if len(short) < 110 and "\n" not in short:
                yield title, short, []
                continue
            details = []
            for column, cell in filled:
                lines = cell.split("\n")
                details += [f"{column}:", *(f"  {line}" for line in lines)] if lines[1:] else [f"{column}: {cell}"]
            yield title, "", details


class Line(NamedTuple):
    text: str
    lead: str = ""  # in bold, before it
    ticked_off: bool = False  # it has a box for a pencil

    def __str__(self) -> str:
        return " ".join(filter(None, ("☐" * self.ticked_off, self.lead, self.text)))


class Section(NamedTuple):
    title: str  # with none, it goes on from the one before
    lines: Sequence[Line] = ()
    table: Table | None = None
    small: bool = False  # fine print, in two columns


def filled(*sections: Section) -> list[Section]:
    return [section for section in sections if section.lines or (section.table and section.table.rows)]


class Figure(NamedTuple):
    view: View
    routes: tuple[Route, ...] = ()
    battles: tuple[Place, ...] = ()
    faction: str | None = None  # whose part is shown if the whole is too large


class Document(NamedTuple):
    heading: Heading
    summary: Sequence[Line]
    figure: Figure | None
    sections: list[Section]
    is_short: bool = False  # it should fit one page


class Diagram(NamedTuple):
    sketch: "Sketch"
    lit: frozenset[Cell]


class Face(NamedTuple):
    """One card. Whatever is empty is left to a pencil."""

    title: str
    name: str
    facts: Sequence[str]
    boxes: Sequence[str] = ()  # their headings
    rows: int = 1
    notes: Sequence[Sequence[Line]] = ()  # ever shorter versions, of which the first that fits is printed
    diagram: Diagram | None = None


class Deck(NamedTuple):
    heading: Heading
    faces: Sequence[Face]
    columns: int = 2
    rows: int = 4


class Poster(NamedTuple):
    heading: Heading
    figure: Figure
    across: int = 1  # pages


class WallTokens(NamedTuple):
    heading: Heading
    figure: Figure


Content = Document | Deck | Poster | WallTokens
