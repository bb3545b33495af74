"""A page with tables whose cells hold shields and links, and which are sorted by a click on a heading."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, Self

from voevoda.base.factions import Faction
from voevoda.ui.page import Part, Shield, Styled, Switch, TextPage
from voevoda.ui.scale import scaled, scaled_css
from voevoda.ui.sorting import Order, marked_heading, next_order, sorted_rows
from voevoda.ui.theme import Theme

Cell = Part | list[Part]

_MOST_ROWS = 200  # a longer table is slow to lay out


class Column(NamedTuple):
    """A table's column. Words may wrap, a code is kept on one line, and a number stands to the right."""

    heading: str
    holds: Literal["words", "code", "number"] = "words"
    share: int = 0  # of the width, per cent; without one it takes what its cells need


class Row(NamedTuple):
    """A table's row. A balance is shaded, and a detail belongs to the row above it."""

    cells: Sequence[Cell]
    look: Literal["plain", "balance", "detail"] = "plain"


class _Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]
    sorted_as: str
    opening: Sequence[Row]
    closing: Sequence[Row]


def _parts_of(cell: Cell) -> tuple[Part, ...]:
    return tuple(cell) if isinstance(cell, list) else (cell,)


def _text_of(part: Part) -> str:
    match part:
        case str():
            return part
        case Faction():
            return str(part.name)
        case Shield():
            return ""
    return part.text


def _text_in(column_index: int, row: Row) -> str:
    return "".join(map(_text_of, _parts_of(row.cells[column_index])))


class TablePage(TextPage):
    """A `TextPage` with tables. It remembers how each is sorted, however often it is written afresh."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._tables: dict[int, _Table] = {}  # by the number of the block
        self._orders: dict[str, Order | None] = {}
        self._links_outside_tables = 0

    def __enter__(self) -> Self:
        self._tables = {}
        return super().__enter__()

    def __exit__(self, *_error: object) -> None:
        self._links_outside_tables = len(self.links)
        self._show_tables()

    def rows(
        self,
        columns: Sequence[Column],
        rows: Sequence[Row],
        *,
        sorted_as: str = "",
        opening: Sequence[Row] = (),
        closing: Sequence[Row] = (),
    ) -> None:
        """Add a table. With a name to be `sorted_as`, its headings sort the rows between `opening` and `closing`."""
        self._tables[len(self._blocks)] = _Table(columns, rows, sorted_as, opening, closing)
        self._blocks.append("")

    def _show_tables(self) -> None:
        del self.links[self._links_outside_tables :]
        for block, table in self._tables.items():
            self._blocks[block] = self._html_of_table(table)
        self._show_blocks()

    def _sort(self, name: str, heading: str) -> None:
        self._orders[name] = next_order(self._orders.get(name), heading)
        self._show_tables()

    def _in_order(self, table: _Table) -> Sequence[Row]:
        order = self._orders.get(table.sorted_as)
        headings = [column.heading for column in table.columns]
        if order is None or order.column not in headings:
            return table.rows
        return sorted_rows(table.rows, order, partial(_text_in, headings.index(order.column)))

    def _html_of_table(self, table: _Table) -> str:
        rows = list(self._in_order(table))
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS:] = [Row([Styled(f"… +{len(rows) - _MOST_ROWS}", "faint")])]
        html_rows = [self._html_of_headings(table)]
        html_rows += [self._html_of_row(table.columns, row) for row in (*table.opening, *rows, *table.closing)]
        style = scaled_css("border-collapse: collapse; font-size: 12px; margin-bottom: 4px")
        return f'<table width="99%" cellpadding={scaled(2)} style="{style}">{"".join(html_rows)}</table>'

    def _html_of_headings(self, table: _Table) -> str:
        cells = []
        for column in table.columns:
            heading: Part = Styled(column.heading, "faint")
            if table.sorted_as and column.heading:
                text = marked_heading(column.heading, column.heading, self._orders.get(table.sorted_as))
                tone = "faint" if text == column.heading else "accent"
                heading = Switch(text, partial(self._sort, table.sorted_as, column.heading), tone)
            cells.append(self._html_of_cell(column, heading, "font-size: 11px; white-space: nowrap"))
        return f"<tr>{''.join(cells)}</tr>"

    def _html_of_row(self, columns: Sequence[Column], row: Row) -> str:
        style = "" if row.look == "detail" else f"border-top: 1px solid {self._theme.line}"
        shade = f' bgcolor="{self._theme.window}"' if row.look != "plain" else ""
        cells = [self._html_of_cell(column, cell, style) for column, cell in zip(columns, row.cells, strict=False)]
        return f"<tr{shade}>{''.join(cells)}</tr>"

    def _html_of_cell(self, column: Column, cell: Cell, style: str) -> str:
        wrapping = "normal" if column.holds == "words" else "nowrap"
        style = scaled_css(f"padding-right: 6px; white-space: {wrapping}; {style}")
        side = "right" if column.holds == "number" else "left"
        width = f' width="{column.share}%"' if column.share else ""
        return f'<td align={side}{width} style="{style}">{self._html_of_all(_parts_of(cell))}</td>'
