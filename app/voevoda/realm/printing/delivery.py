"""Writes the states' reports to a folder, as files to send or as drafts of mail."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt, make_folder
from voevoda.base.language import _, using_language
from voevoda.base.writing import write_together
from voevoda.documents.files import zip_files
from voevoda.documents.missing_letters import describe_missing_letters
from voevoda.documents.sheet import Paper
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.mail_drafts import report_mail
from voevoda.realm.printing.packet import ReportPacket
from voevoda.realm.rules.model.steps import ReportAsked

_LONGEST_LIST_OF_STATES = 200  # in characters


class ReportWriter:
    """Makes and writes a campaign's reports. It remembers those that it has made, so it must not outlive a change."""

    def __init__(self, campaign: RealmCampaign, paper: Paper | None = None) -> None:
        self._reports_of_turn = cache(campaign.reports)
        self._paper = paper

    def packets(self, turn: int | None = None, states: Collection[str] = ()) -> list[ReportPacket]:
        """Return the packets of a turn, by default the last committed. They are everyone's, unless states are given."""
        reports = self._reports_of_turn(turn)
        if not reports or any(code not in reports for code in states):
            raise RefusalError(_("There is no report for that state on that turn."))
        return [ReportPacket(report, self._paper) for code, report in reports.items() if not states or code in states]

    def packet(self, turn: int, state: str) -> ReportPacket | None:
        """Return one state's packet of a turn, or None if it has no report on that turn."""
        report = self._reports_of_turn(turn).get(state)
        return ReportPacket(report, self._paper) if report else None

    def write(self, packets: list[ReportPacket], folder: Path, file_format: str) -> list[Path]:
        """Write a file for each packet, and return the files. A state with no address gets no draft of mail.

        Nothing is written until every file has been made, so a Cancel leaves the folder as it was.
        """
        if file_format == "eml":
            packets = [packet for packet in packets if packet.state.email]
        if not packets:
            raise RefusalError(_("No state has an email address."))
        files = {}
        for packet in progress.track(packets):
            files[folder / f"{packet.state.code}.{file_format}"] = self._make_file(packet, file_format)
        make_folder(folder)
        write_together(files)
        return list(files)

    def _make_file(self, packet: ReportPacket, file_format: str) -> bytes:
        if file_format == "zip":
            return self.make_zip(packet)
        if file_format == "eml":
            with using_language(packet.language):
                return report_mail(packet.report, self.make_zip(packet))
        return packet.as_file(file_format)

    def make_zip(self, packet: ReportPacket) -> bytes:
        """Pack a report's files, with a folder for each past report that RESEND has asked for."""
        files = dict(packet.files())
        past_turns = sorted({step.turn for step in packet.report.events if isinstance(step, ReportAsked)})
        for turn in progress.track(past_turns):
            past_packet = ReportPacket(self._reports_of_turn(turn)[packet.state.code])
            files |= {f"turn-{turn}/{name}": data for name, data in past_packet.files()}
        return zip_files(files)


def letter_warnings(packets: list[ReportPacket]) -> list[str]:
    """Return a warning for each name in these reports that has letters which no font has."""
    texts = [packet.printed_texts() for packet in packets]
    return describe_missing_letters(texts, names=[packet.report.view for packet in packets])


def describe_unaddressed(packets: list[ReportPacket]) -> list[str]:
    """Return a warning that names the states with no email address, or nothing if each has one."""
    states = [f"{packet.state.name} ({packet.state.code})" for packet in packets if not packet.state.email]
    if not states:
        return []
    return [_("No address, and so no draft: {states}.", states=excerpt(", ".join(states), _LONGEST_LIST_OF_STATES))]
