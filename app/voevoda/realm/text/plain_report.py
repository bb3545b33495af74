"""A report as plain text, which needs no Qt."""

from voevoda.documents.model import Document
from voevoda.documents.text import as_text
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.known_spans import known_spans
from voevoda.realm.text.text_map import text_map


def plain_report(document: Document[None], view: View) -> str:
    """Return a composed report as text, with the map in letters above its sections."""
    sections = [text_map(view, *known_spans(view)), *document.sections]
    return as_text(document._replace(sections=sections))
