"""Saves, as mail drafts, the answers that a game with no mailbox cannot send."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from voevoda.base.language import _, ngettext, using_language
from voevoda.base.writing import write_together
from voevoda.realm.campaign import open_mail
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.post_records import Received
from voevoda.realm.files.mail_drafts import report_mail
from voevoda.realm.printing.delivery import ReportWriter
from voevoda.realm.ui.session import RealmSession


def save_asked_reports(parent: QWidget, session: RealmSession, request: Received) -> None:
    """Ask for a folder, write a draft of each report that a state asks for, and take the request off the list."""
    campaign = session.campaign
    name = QFileDialog.getExistingDirectory(parent, _("The folder to write to."), str(campaign.path.parent))
    if not name:
        return
    folder = Path(name)

    def write() -> None:
        write_together({folder / file_name: data for file_name, data in _drafts(campaign, request)})
        open_mail.leave(campaign, [request])

    count = len(request.turns)
    session.run(
        write, ngettext("{n} file is written to {folder}", "{n} files are written to {folder}", count, folder=folder)
    )


def _drafts(campaign: RealmCampaign, request: Received) -> Iterator[tuple[str, bytes]]:
    writer = ReportWriter(campaign)
    for turn in request.turns:
        if packet := writer.packet(turn, request.state):
            with using_language(packet.language):
                draft = report_mail(packet.report, writer.make_zip(packet))
            yield f"{request.state}.turn-{turn}.eml", draft
