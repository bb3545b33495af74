"""A report as plain text, for a messenger."""

from collections.abc import Iterator

from voevoda.narration.document import Document, Table


def as_text(document: Document) -> str:
    lines = [document.title, document.subtitle, "", *document.summary]
    for section in document.sections:
        lines += ["", section.title.upper(), *section.lines]
        if section.table:
            lines += _rows(section.table)
    return "\n".join(lines) + "\n"


def _rows(table: Table) -> Iterator[str]:
    """Columns would not line up in a proportional font, so each row becomes an entry."""
    for first, *cells in table.rows:
        filled = [(column, cell) for column, cell in zip(table.columns[1:], cells, strict=True) if cell]
        short = "; ".join(f"{column.lower()}: {cell}" for column, cell in filled)
        if len(short) < 110 and "\n" not in short:
            yield f"• {first} — {short}" if short else f"• {first}"
            continue
        yield f"• {first}"
        for column, cell in filled:
            if "\n" in cell:
                yield f"  {column}:"
                yield from (f"    {line}" for line in cell.split("\n"))
            else:
                yield f"  {column}: {cell}"
