"""The pages of a PDF are finished by a call that lets other threads run."""

import io

import pytest
from pypdf import PdfReader

from tests.war.printing.common import page_pictures, page_texts
from voevoda.documents import pdf_pages
from voevoda.documents.job import sides_of
from voevoda.documents.model import Heading
from voevoda.documents.output import as_pdf, pdf_of, print_on
from voevoda.documents.sheet import Booklet, Paper

pytestmark = pytest.mark.usefixtures("qapp")


def booklet_of(page_count):
    pages = [lambda painter: painter.drawEllipse(0, 0, 200, 100)] * page_count
    return Booklet(Heading("Someone", "", ""), Paper(), pages)


def test_this_qt_offers_its_function():
    assert pdf_pages.native_new_page() is not None


def test_a_qt_without_that_function_gives_the_same_file(monkeypatch):
    usual = as_pdf([booklet_of(3)])
    monkeypatch.setattr(pdf_pages, "native_new_page", lambda: None)
    assert as_pdf([booklet_of(3)]) == usual


@pytest.mark.parametrize("page_count", [1, 9, 10])
def test_the_spare_page_leaves_no_trace(page_count):
    booklets = [booklet_of(page_count)]
    plain = pdf_of("", Paper().page_size, lambda writer: print_on(writer, sides_of(booklets)))
    pdf = as_pdf(booklets)
    assert PdfReader(io.BytesIO(pdf), strict=True).root_object["/Pages"]["/Count"] == page_count
    assert pdf.count(b"/Type /Page\n") == page_count
    assert page_texts(pdf) == page_texts(plain)
    assert page_pictures(pdf) == page_pictures(plain)
