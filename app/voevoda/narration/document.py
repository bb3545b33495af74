"""A document with no layout yet. Every string in it is plain text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voevoda.game.board import Place
from voevoda.game.factions import Faction
from voevoda.war.view import Route, View


class Table(NamedTuple):
    columns: tuple[str, ...]
    widths: tuple[int, ...]  # per cent
    rows: Sequence[tuple[str, ...]]  # a cell may hold several lines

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


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...] = ()
    table: Table | None = None


class Document(NamedTuple):
    faction: Faction
    when: str
    summary: tuple[str, ...]
    view: View
    routes: tuple[Route, ...]
    battles: tuple[Place, ...]
    sections: list[Section]

    @property
    def title(self) -> str:
        return str(self.faction.name)

    @property
    def subtitle(self) -> str:
        return f"{self.view.title} · {self.when}"
