"""A document as plain text, for a messenger."""

from collections.abc import Iterator

from voevoda.documents.model import Document, Line, Section


def as_text(document: Document[object]) -> str:
    """Return all of a document but its figure."""
    heading = document.heading
    lines = [line for line in (heading.mark, heading.whose, heading.subtitle) if line]
    lines.append("")
    lines += map(str, document.summary)
    for section in document.sections:
        lines.append("")
        lines += _section_lines(section)
    return "\n".join(lines) + "\n"


def texts_in(document: Document[object]) -> Iterator[str]:
    """Yield each text of a document just as it is printed, without those of its figure."""
    yield document.heading.whose
    yield document.heading.subtitle
    yield from map(_without_tick_box, document.summary)
    for section in document.sections:
        yield section.title
        yield from map(_without_tick_box, section.lines)
        if table := section.table:
            yield from table.columns
            yield from (cell for row in table.rows for cell in row)


def _without_tick_box(line: Line) -> str:
    """Return a line's words. On paper its box is drawn, and is no letter of a font."""
    return str(line._replace(has_tick_box=False))


def _section_lines(section: Section) -> Iterator[str]:
    if section.title:
        yield section.title.upper()
    yield from map(str, section.lines)
    if section.table:
        for entry in section.table.entries():
            yield f"• {entry.title} — {entry.summary}" if entry.summary else f"• {entry.title}"
            for detail in entry.details:
                yield f"  {detail}"
