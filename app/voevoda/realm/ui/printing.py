"""The Print workspace: the states' reports on paper, as ZIPs and as mail drafts, and the standings."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Table
from voevoda.documents.sheet import Booklet, Paper
from voevoda.realm.campaign.standings import Standing
from voevoda.realm.printing.delivery import Delivery, Packet, unaddressed
from voevoda.realm.rules.model.deeds import Announce
from voevoda.realm.rules.model.world import State
from voevoda.realm.text.names import number, percent, title_name
from voevoda.realm.text.report import faction_of
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.campaign.charts import Charts
from voevoda.ui.campaign.print_preview import Preview
from voevoda.ui.fields import Choice, Line, form
from voevoda.ui.page import Page, Toned
from voevoda.ui.printer import print_booklets
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row, say, shortcut

_MOST_STATES_CHARTED = 12


class PrintWorkspace(RealmWorkspace):
    """Shows the first of the chosen reports on the stage, and sends them all to files or to a printer."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._deliveries: dict[tuple[int, Paper], Delivery] = {}  # only the latest, by the head and the paper
        self._previewed: tuple[Delivery, str, str] | None = None  # with the keys of the turn and the state
        self._last_turn_offered = -1
        self.preview = Preview()
        self.scores_page = Page(theme)
        titles = {"score": _("Score"), "people": _("People"), "money": _("Coins"), "technologies": _("Technologies")}
        self.charts = Charts(theme, titles)
        self.tabs = self._make_tabs((self._build_reports_tab(), _("Reports")), (self.scores_page, _("Scores")))
        self.setLayout(column(self.tabs, margin=10))
        shortcut(self, "Ctrl+P", self._print)

    def _build_reports_tab(self) -> QWidget:
        self.turn = Choice(lambda _key: self.refresh())
        self.state = Choice(lambda _key: self.refresh())
        self.paper = Choice(lambda _key: self.refresh())
        self.mono = QCheckBox(_("For a mono printer.").rstrip("."))
        self.mono.clicked.connect(self.refresh)
        self.address = Line(self._store_address)
        self.remark = label()
        fields = form(
            (_("Turn"), self.turn),
            (_("For"), self.state),
            (_("Paper"), self.paper),
            ("", self.mono),
            (_("Address for orders"), self.address),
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
        return holding(column(fields, self.remark, None, label(hint, "faint"), main_button, row(*other_buttons)))

    def _chosen_paper(self) -> Paper:
        return Paper(self.paper.key, self.mono.isChecked())

    def _delivery(self) -> Delivery:
        """Return the maker of reports. It keeps those that it has made, until the campaign or the paper changes."""
        campaign = self.session.campaign
        paper = self._chosen_paper()
        key = (campaign.head, paper)
        if key not in self._deliveries:
            self._deliveries = {key: Delivery(campaign, paper)}
        return self._deliveries[key]

    def _chosen_packets(self) -> list[Packet]:
        states = [self.state.key] if self.state.key else []
        return self._delivery().packets(int(self.turn.key), states)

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

    def _show_reports(self) -> None:
        try:
            packets = self._chosen_packets()
        except RefusalError as refusal:
            packets = []
            say(self.remark, str(refusal), "faint")
        else:
            say(self.remark, " ".join(self._warnings(packets)), "warning")
        for output_button in self._buttons:
            output_button.setEnabled(bool(packets))
        wanted = (self._delivery(), self.turn.key, self.state.key)
        if wanted != self._previewed:
            self._previewed = wanted
            self.preview.show_booklets([packet.booklet(shows_password=False) for packet in packets[:1]])
        self.stage.put(self.preview)

    def _warnings(self, packets: list[Packet]) -> list[str]:
        warnings = []
        if self.session.selection.correction:
            warnings.append(_("The correction is not accepted yet, so these reports are without it."))
        return warnings + unaddressed(packets)

    def _show_standings(self) -> None:
        states = self.session.campaign.game.world.states
        ranked = sorted(states.values(), key=lambda state: -state.score)
        leaders = {state.code for state in ranked[:_MOST_STATES_CHARTED]}
        by_turn = [_narrowed(standing, leaders) for standing in self.session.standings.by_turn()]
        self.charts.show_standings(by_turn, {code: faction_of(state) for code, state in states.items()})
        self.stage.put(self.charts)
        with self.scores_page as page:
            page.table(_scores_table(ranked))
            page.line(Toned(_("Only you see these: a report gives its own state's score."), "faint"))

    def _store_address(self, address: str) -> None:
        campaign = self.session.campaign
        self.session.do(lambda: campaign.do(Announce(campaign.game.world.title, address.strip())))

    def _write_files(self, extension: str) -> None:
        session = self.session
        name = QFileDialog.getExistingDirectory(self, _("The folder to write to."), str(session.campaign.path.parent))
        if not name:
            return
        folder = Path(name, f"turn-{self.turn.key}")
        files: list[Path] = []
        if session.try_to(lambda: files.extend(self._delivery().write(self._chosen_packets(), folder, extension))):
            notice = ngettext(
                "{n} file is written to {folder}", "{n} files are written to {folder}", len(files), folder=folder
            )
            warnings = unaddressed(self._chosen_packets()) if extension == "eml" else []
            session.told.emit(". ".join([notice, *warnings]), "warning" if warnings else "good")

    def _print(self) -> None:
        def lay_out(paper: Paper) -> list[Booklet]:
            return [Packet(packet.report, paper).booklet() for packet in self._chosen_packets()]

        self.session.try_to(lambda: print_booklets(lay_out, self._chosen_paper(), self))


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
            number(state.score),
            percent(state.score / total),
            _("eliminated") if state.is_out else title_name(state.title),
        )
        for state in states
    ]
    return Table((_("State"), _("Score"), _("Share"), _("Title held")), (42, 18, 16, 24), rows)
