"""Prints content to a PDF, and reads it back."""

import io

import pypdfium2
from pypdf import PdfReader

from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.maps.model.geometry import MapGeometry
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.printing.layout import lay_out


def pdf_of(content, chart=None, paper=None, language="en"):
    outlines_of = cached_outlines(lambda _board: chart or MapGeometry())
    return as_pdf([lay_out(content, language, paper or Paper(mono=True), outlines_of)])


def page_texts(data):
    """Return the text of each page, with single spaces between its words."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def page_pictures(data, scale=1):
    with pypdfium2.PdfDocument(io.BytesIO(data)) as pdf:
        return [page.render(scale=scale).to_pil().convert("RGB") for page in pdf]
