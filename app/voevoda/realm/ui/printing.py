"""The Print workspace: the states' reports on paper, as ZIPs and as mail drafts, and the standings."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Table
from voevoda.documents.sheet import Booklet, Paper
from voevoda.realm.campaign.standings import Standing
from voevoda.realm.printing.delivery import ReportWriter, describe_unaddressed, letter_warnings
from voevoda.realm.printing.packet import ReportPacket
from voevoda.realm.rules.model.deeds import Announce, Proclaim
from voevoda.realm.rules.model.names import LONGEST_MESSAGE
from voevoda.realm.rules.model.world import State
from voevoda.realm.text.names import as_faction, format_number, format_percent, title_name
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.campaign.charts import StandingsCharts
from voevoda.ui.campaign.print_preview import PrintPreview
from voevoda.ui.fields import ChoiceBox, TextField, form_layout
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.printer import ask_print_job
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, shortcut, show_message, widget_of

_MOST_STATES_CHARTED = 12


class _Request(NamedTuple):
    """Which reports the master has chosen."""

    head: int  # of the campaign
    paper: Paper
    turn: int
    state: str  # empty for all of them


class _Reports(NamedTuple):
    packets: list[ReportPacket]
    preview: list[Booklet]  # of the first packet
    problem: str = ""  # why there are no packets


class PrintWorkspace(RealmWorkspace):
    """Shows the first of the chosen reports on the stage, and sends them all to files or to a printer."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        # Each of these three keeps only its latest item.
        self._deliveries: dict[tuple[int, Paper], ReportWriter] = {}  # by the campaign's head and the paper
        self._reports: dict[_Request, _Reports] = {}
        self._standings: dict[int, list[Standing]] = {}  # by the campaign's head
        self._previewed: _Request | None = None
        self._last_turn_offered = -1
        self.preview = PrintPreview()
        self.scores_page = TextPage(theme)
        titles = {"score": _("Score"), "people": _("People"), "money": _("Coins"), "technologies": _("Technologies")}
        self.charts = StandingsCharts(theme, titles)
        self.tabs = self._make_tabs((self._build_reports_tab(), _("Reports")), (self.scores_page, _("Scores")))
        self.setLayout(column(self.tabs, margin=10))
        shortcut(self, "Ctrl+P", self._print)

    def _build_reports_tab(self) -> QWidget:
        self.turn = ChoiceBox(lambda _key: self._ask_for_refresh())
        self.state = ChoiceBox(lambda _key: self._ask_for_refresh())
        self.paper = ChoiceBox(lambda _key: self._ask_for_refresh())
        self.mono = QCheckBox(_("For a mono printer.").rstrip("."))
        self.mono.clicked.connect(self._ask_for_refresh)
        self.address = TextField(self._store_address)
        self.announcement = TextField(self._store_announcement)
        self.announcement.setMaxLength(LONGEST_MESSAGE)
        self.remark = label()
        fields = form_layout(
            (_("Turn"), self.turn),
            (_("For"), self.state),
            (_("Paper"), self.paper),
            ("", self.mono),
            (_("Address for orders"), self.address),
            (_("Announcement"), self.announcement),
        )
        hint = _(
            "A draft is an .eml file to one player, with that state's ZIP attached. "
            "Open it in your mail program, and send it."
        )
        main_button = button(_("Mail drafts…"), partial(self._write_files, "eml"), "main")
        other_buttons = [
            button(_("ZIP files…"), partial(self._write_files, "zip")),
            button(_("PDF files…"), partial(self._write_files, "pdf")),
            button(_("Print…"), self._print),
        ]
        self._buttons = [main_button, *other_buttons]
        return widget_of(column(fields, self.remark, None, label(hint, "faint"), main_button, row(*other_buttons)))

    def _request(self) -> _Request:
        paper = Paper(self.paper.key, self.mono.isChecked())
        return _Request(self.session.campaign.head, paper, int(self.turn.key), self.state.key)

    def slow_work(self) -> Work | None:
        if self.tabs.currentWidget() is self.scores_page:
            return None if self.session.campaign.head in self._standings else self._standings_by_turn
        self._offer_choices()
        request = self._request()
        return None if request in self._reports else partial(self._reports_for, request)

    # These four may be slow, and touch no widget.

    def _delivery_for(self, request: _Request) -> ReportWriter:
        """Return the maker of reports. It keeps those that it has made, until the campaign or the paper changes."""
        key = (request.head, request.paper)
        if key not in self._deliveries:
            self._deliveries = {key: ReportWriter(self.session.campaign, request.paper)}
        return self._deliveries[key]

    def _packets_for(self, request: _Request) -> list[ReportPacket]:
        return self._delivery_for(request).packets(request.turn, [request.state] if request.state else [])

    def _reports_for(self, request: _Request) -> _Reports:
        if request not in self._reports:
            try:
                with progress.stage(0, 0.8):
                    packets = self._packets_for(request)
            except RefusalError as refusal:
                reports = _Reports([], [], problem=str(refusal))
            else:
                with progress.stage(0.8, 1):
                    reports = _Reports(packets, [packet.booklet(shows_password=False) for packet in packets[:1]])
            self._reports = {request: reports}
        return self._reports[request]

    def _standings_by_turn(self) -> list[Standing]:
        head = self.session.campaign.head
        if head not in self._standings:
            self._standings = {head: self.session.standings.by_turn()}
        return self._standings[head]

    def refresh(self) -> None:
        if self.tabs.currentWidget() is self.scores_page:
            self._show_standings()
        else:
            self._offer_choices()
            self._show_reports()

    def _offer_choices(self) -> None:
        campaign = self.session.campaign
        last_turn = campaign.turn - 1
        turns = {str(turn): _("after turn {turn}", turn=turn) for turn in range(last_turn, 0, -1)}
        turns["0"] = _("before turn 1")
        self.turn.offer(turns, self.turn.key if last_turn == self._last_turn_offered else str(last_turn))
        self._last_turn_offered = last_turn
        readers = {"": _("All states")} | self.session.state_names()
        self.state.offer(readers, self.state.key if self.state.key in readers else "")
        self.paper.offer({"a4": "A4", "letter": "Letter"}, self.paper.key or "a4")
        self.address.show_text(campaign.game.world.address)
        self.announcement.show_text(campaign.game.world.announcement, _("for every report"))

    def _show_reports(self) -> None:
        request = self._request()
        reports = self._reports_for(request)
        if reports.problem:
            show_message(self.remark, reports.problem, "faint")
        else:
            show_message(self.remark, " ".join(self._warnings(reports.packets)), "warning")
        for output_button in self._buttons:
            output_button.setEnabled(bool(reports.packets))
        if request != self._previewed:
            self._previewed = request
            self.preview.show_booklets(reports.preview)
        self.stage.put(self.preview)

    def _warnings(self, packets: list[ReportPacket]) -> list[str]:
        warnings = []
        if self.session.selection.correction:
            warnings.append(_("The correction is not accepted yet, so these reports are without it."))
        return warnings + describe_unaddressed(packets)

    def _show_standings(self) -> None:
        states = self.session.campaign.game.world.states
        ranked = sorted(states.values(), key=lambda state: -state.score)
        leaders = {state.code for state in ranked[:_MOST_STATES_CHARTED]}
        by_turn = [_narrowed(standing, leaders) for standing in self._standings_by_turn()]
        self.charts.show_standings(by_turn, {code: as_faction(state) for code, state in states.items()})
        self.stage.put(self.charts)
        with self.scores_page as page:
            page.table(_scores_table(ranked))
            page.line(
                Styled(
                    _("Only you see these until the game ends: a report names no other state's score."),
                    "faint",
                )
            )

    def _store_address(self, address: str) -> None:
        campaign = self.session.campaign
        self.session.do(lambda: campaign.do_deeds(Announce(campaign.game.world.title, address.strip())))

    def _store_announcement(self, text: str) -> None:
        campaign = self.session.campaign
        self.session.do(lambda: campaign.do_deeds(Proclaim(text.strip())))

    def _write_files(self, extension: str) -> None:
        session = self.session
        name = QFileDialog.getExistingDirectory(self, _("The folder to write to."), str(session.campaign.path.parent))
        if not name:
            return
        folder = Path(name, f"turn-{self.turn.key}")
        request = self._request()
        files: list[Path] = []
        warnings: list[str] = []

        def write() -> None:
            files.extend(self._delivery_for(request).write(self._packets_for(request), folder, extension))
            with progress.uncancellable():  # the files are written, so it is too late to cancel
                if extension == "eml":
                    warnings.extend(describe_unaddressed(self._packets_for(request)))
                elif extension == "pdf":
                    warnings.extend(letter_warnings(self._packets_for(request)))

        def written() -> None:
            notice = ngettext(
                "{n} file is written to {folder}", "{n} files are written to {folder}", len(files), folder=folder
            )
            if warnings:
                session.notified.emit(f"{notice}. {' '.join(warnings)}", "warning")
            else:
                session.notified.emit(notice, "good")

        session.run(write, then=written)

    def _print(self) -> None:
        request = self._request()
        warnings: list[str] = []

        def lay_out(paper: Paper) -> list[Booklet]:
            packets = [ReportPacket(packet.report, paper) for packet in self._packets_for(request)]
            booklets = [packet.booklet() for packet in progress.track(packets)]
            warnings.extend(letter_warnings(packets))
            return booklets

        def show_warnings() -> None:
            if warnings:
                self.session.notified.emit(" ".join(warnings), "warning")

        try:
            job = ask_print_job(lay_out, request.paper, self)
        except RefusalError as refusal:
            self.session.show_refusal(refusal)
            return
        if job:
            self.session.run(job, then=show_warnings)


def _narrowed(standing: Standing, states: set[str]) -> Standing:
    """Return a turn's standing with the figures of these states only."""
    return {
        measure: {code: figure for code, figure in figures.items() if code in states}
        for measure, figures in standing.items()
    }


def _scores_table(states: list[State]) -> Table:
    total = sum(state.score for state in states) or 1
    rows = [
        (
            f"{state.name} ({state.code})",
            format_number(state.score),
            format_percent(state.score / total),
            _("eliminated") if state.is_out else title_name(state.title),
        )
        for state in states
    ]
    return Table((_("State"), _("Score"), _("Share"), _("Title held")), (42, 18, 16, 24), rows)
