"""A report as plain text, for a messenger."""

from voevoda.documents.model import Document


def as_text(document: Document[object]) -> str:
    heading = document.heading
    lines = [*filter(None, (heading.mark, heading.whose, heading.subtitle)), "", *map(str, document.summary)]
    for section in document.sections:
        lines += ["", *filter(None, [section.title.upper()]), *map(str, section.lines)]
        if section.table:
            for title, short, details in section.table.entries():
                lines += [f"• {title} — {short}" if short else f"• {title}", *(f"  {line}" for line in details)]
    return "\n".join(lines) + "\n"
