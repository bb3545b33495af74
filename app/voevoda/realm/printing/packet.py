"""One state's report on one turn, in each of its formats."""

import json
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from voevoda.base.factions import PICTURES
from voevoda.base.language import current_language, using_language
from voevoda.documents.html import picture_svg
from voevoda.documents.model import Document
from voevoda.documents.output import as_pdf, ensure_qt_application
from voevoda.documents.sheet import Booklet, Paper
from voevoda.documents.text import texts_in
from voevoda.realm.campaign.json_output import report_json
from voevoda.realm.files.client_file import CLIENT_FILE, encode_report
from voevoda.realm.printing.layout import lay_out_report, report_web_page
from voevoda.realm.rules.commands.admin import HIDDEN_PASSWORD
from voevoda.realm.rules.model.view import Report
from voevoda.realm.text.definitions import new_definitions
from voevoda.realm.text.orders_template import orders_template
from voevoda.realm.text.plain_report import plain_report
from voevoda.realm.text.report import compose_appendix, compose_report


class ReportPacket:
    """Makes pages and files of one state's report, in that state's language."""

    def __init__(self, report: Report, paper: Paper | None = None) -> None:
        self.report = report
        self.state = report.view.world.states[report.view.reader]
        self.language = self.state.language or current_language()
        self._paper = paper or Paper()
        ensure_qt_application()

    @cached_property
    def _document(self) -> Document[None]:
        with using_language(self.language):
            return compose_report(self.report)

    def printed_texts(self) -> list[str]:
        """Return all the words that the report has on paper, with the names in its map's legend."""
        with using_language(self.language):
            state_names = [str(state.name) for state in self.report.view.world.states.values()]
        return [*texts_in(self._document), *state_names]

    def booklet(self, *, shows_password: bool = True) -> Booklet:
        """Return the report laid out as pages."""
        if not shows_password:
            return ReportPacket(self._report_without_password(), self._paper).booklet()
        with using_language(self.language):
            return lay_out_report(self._document, self.report.view, self._paper)

    def _report_without_password(self) -> Report:
        view = self.report.view
        state = replace(self.state, password=HIDDEN_PASSWORD)
        world = replace(view.world, states=view.world.states | {state.code: state})
        return replace(self.report, view=replace(view, world=world))

    def as_file(self, file_format: str) -> bytes:
        """Return the report as "pdf", "html", "txt" or "json"."""
        makers = {"pdf": self._as_pdf, "html": self._as_html, "txt": self._as_text, "json": self._as_json}
        with using_language(self.language):
            return makers[file_format]()

    def _as_pdf(self) -> bytes:
        return as_pdf([self.booklet()])

    def _as_html(self) -> bytes:
        view = self.report.view
        return report_web_page(self._document, view, compose_appendix(self.report), orders_template(view)).encode()

    def _as_text(self) -> bytes:
        return plain_report(self._document, self.report.view).encode()

    def _as_json(self) -> bytes:
        return json.dumps(report_json(self.report), ensure_ascii=False, indent=1).encode()

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and the content of each file of the state's ZIP (R16.5)."""
        for file_format in ("html", "txt", "json"):
            yield f"report.{file_format}", self.as_file(file_format)
        with using_language(self.language):
            template = orders_template(self.report.view)
        yield "orders.txt", template.encode()
        yield CLIENT_FILE, encode_report(self.report)
        pictures = {entry.definition.picture for entry in new_definitions(self.report)}
        for picture in sorted(pictures.intersection(PICTURES)):
            yield f"pictures/{picture}.svg", picture_svg(picture).encode()
