"""Turns states' reports into files. It is the one part of this package that loads Qt."""

import json
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt, make_folder
from voevoda.base.factions import PICTURES
from voevoda.base.files import write_together
from voevoda.base.language import _, current_language, speaking
from voevoda.documents.files import packed
from voevoda.documents.html import picture_svg
from voevoda.documents.model import Document
from voevoda.documents.output import as_pdf, need_qt
from voevoda.documents.sheet import Booklet, Paper
from voevoda.documents.text import as_text
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.json_output import report_json
from voevoda.realm.files.mail_drafts import report_mail
from voevoda.realm.painting.planet import known_patch
from voevoda.realm.printing.planet import lay_out_report, report_page
from voevoda.realm.rules.model.steps import ReportAsked
from voevoda.realm.rules.model.view import Report
from voevoda.realm.text.definitions import newly_known
from voevoda.realm.text.report import appendix, orders_template, report_document, text_map


class Packet:
    """One state's report on one turn, in each of its forms."""

    def __init__(self, report: Report, paper: Paper | None = None) -> None:
        self.report, self.state, self._paper = report, report.view.world.states[report.view.reader], paper or Paper()
        self.language = self.state.language or current_language()
        need_qt()

    @cached_property
    def _document(self) -> Document[None]:
        return report_document(self.report)

    def booklet(self, *, shows_password: bool = True) -> Booklet:
        if not shows_password:
            world = replace(
                self.report.view.world,
                states=self.report.view.world.states | {self.state.code: replace(self.state, password="•" * 8)},
            )
            return Packet(replace(self.report, view=replace(self.report.view, world=world)), self._paper).booklet()
        with speaking(self.language):
            return lay_out_report(self._document, self.report.view, self._paper)

    def form(self, form: str) -> bytes:
        """Any but the ZIP."""
        view = self.report.view
        with speaking(self.language):
            if form == "pdf":
                return as_pdf([self.booklet()])
            if form == "html":
                return report_page(self._document, view, appendix(self.report), orders_template(view)).encode()
            if form == "txt":
                sections = [text_map(view, *known_patch(view)), *self._document.sections]
                return as_text(self._document._replace(sections=sections)).encode()
            if form == "json":
                return json.dumps(report_json(self.report), ensure_ascii=False, indent=1).encode()
            return orders_template(view).encode()

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield from ((f"report.{form}", self.form(form)) for form in ("html", "txt", "json"))
        yield "orders.txt", self.form("orders")
        for picture in sorted({one.picture for _catalogue, _key, one in newly_known(self.report)} & set(PICTURES)):
            yield f"pictures/{picture}.svg", picture_svg(picture).encode()


class Delivery:
    def __init__(self, campaign: RealmCampaign, paper: Paper | None = None) -> None:
        self._reports, self._paper = cache(campaign.reports), paper

    def packets(self, turn: int | None = None, states: Collection[str] = ()) -> list[Packet]:
        reports = self._reports(turn)
        if not reports or not reports.keys() >= set(states):
            raise RefusalError(_("There is no report for that state on that turn."))
        return [Packet(report, self._paper) for code, report in reports.items() if not states or code in states]

    def zip_of(self, packet: Packet) -> bytes:
        """With the past reports that RESEND has asked for, each in a folder."""
        files = dict(packet.files())
        for turn in sorted({step.turn for step in packet.report.events if isinstance(step, ReportAsked)}):
            past = Packet(self._reports(turn)[packet.state.code])
            files |= {f"turn-{turn}/{name}": data for name, data in past.files()}
        return packed(files)

    def _file_of(self, packet: Packet, form: str) -> bytes:
        if form != "eml":
            return self.zip_of(packet) if form == "zip" else packet.form(form)
        with speaking(packet.language):
            return report_mail(packet.report.view, packet.report.turn, self.zip_of(packet))

    def write(self, packets: list[Packet], folder: Path, form: str) -> list[Path]:
        """A state with no address gets no draft."""
        if not (packets := [one for one in packets if form != "eml" or one.state.email]):
            raise RefusalError(_("No state has an email address."))
        files = {folder / f"{one.state.code}.{form}": self._file_of(one, form) for one in progress.track(packets)}
        make_folder(folder)
        write_together(files)
        return list(files)


def unaddressed(packets: list[Packet]) -> list[str]:
    states = ", ".join(f"{one.state.name} ({one.state.code})" for one in packets if not one.state.email)
    return [_("No address, and so no draft: {states}.", states=excerpt(states, 200))] * bool(states)
