"""A document with no layout yet. Every string in it is plain text."""

from collections.abc import Sequence
from typing import NamedTuple

from voevoda.game.board import Place
from voevoda.game.factions import Faction
from voevoda.war.view import Route, View


class Table(NamedTuple):
    columns: tuple[str, ...]
    widths: tuple[int, ...]  # per cent
    rows: Sequence[tuple[str, ...]]  # a cell may hold several lines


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
