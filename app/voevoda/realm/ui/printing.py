"""The Print workspace: the states' reports on paper, as ZIPs and as mail drafts, and the standings."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Table
from voevoda.documents.sheet import Booklet, Paper
from voevoda.realm.printing.delivery import Delivery, Packet, unaddressed
from voevoda.realm.rules.model.deeds import Announce
from voevoda.realm.text.names import number, percent, title_name
from voevoda.realm.text.report import faction_of
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import Stage, Workspace
from voevoda.ui.campaign.charts import Charts
from voevoda.ui.campaign.print_preview import Preview
from voevoda.ui.fields import Choice, Line, form
from voevoda.ui.page import Page, Toned
from voevoda.ui.printer import print_booklets
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row, say, shortcut

_MOST_CHARTED = 12


class PrintPanel(Workspace):
    def __init__(self, session: RealmSession, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.turn, self.state, self.paper = (Choice(lambda _key: self.refresh()) for _field in range(3))
        self.mono, self.address, self.remark = (
            QCheckBox(_("For a mono printer.").rstrip(".")),
            Line(self._set_address),
            label(),
        )
        self.mono.clicked.connect(self.refresh)
        self.preview, self.page = Preview(), Page(theme)
        titles = {"score": _("Score"), "people": _("People"), "money": _("Coins"), "technologies": _("Technologies")}
        self.charts = Charts(theme, titles)
        self._made: tuple[object, Delivery] | None = None
        self._shown: object = None
        self._last_turn = -1
        self.buttons = [
            button(_("Mail drafts…"), partial(self._write, "eml"), "main"),
            button(_("ZIP files…"), partial(self._write, "zip")),
            button(_("PDF files…"), partial(self._write, "pdf")),
            button(_("Print…"), self._print),
        ]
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
        self._reports = holding(
            column(fields, self.remark, None, label(hint, "faint"), self.buttons[0], row(*self.buttons[1:]))
        )
        self.tabs = self._tabs((self._reports, _("Reports")), (self.page, _("Scores")))
        self.setLayout(column(self.tabs, margin=10))
        shortcut(self, "Ctrl+P", self._print)

    def _paper(self) -> Paper:
        return Paper(self.paper.key, self.mono.isChecked())

    def _delivery(self) -> Delivery:
        if not self._made or self._made[0] != (self.session.campaign.head, self._paper()):
            self._made = (self.session.campaign.head, self._paper()), Delivery(self.session.campaign, self._paper())
        return self._made[1]

    def _packets(self) -> list[Packet]:
        return self._delivery().packets(int(self.turn.key), [self.state.key] * bool(self.state.key))

    def refresh(self) -> None:
        campaign, last = self.session.campaign, self.session.campaign.turn - 1
        if self.tabs.currentWidget() is self.page:
            self._show_standings()
            return
        turns = {
            str(turn): _("after turn {turn}", turn=turn) if turn else _("before turn 1") for turn in range(last, -1, -1)
        }
        self.turn.offer(turns, self.turn.key if last == self._last_turn else str(last))
        self._last_turn, readers = last, {"": _("All states")} | self.session.states()
        self.state.offer(readers, self.state.key if self.state.key in readers else "")
        self.paper.offer({"a4": "A4", "letter": "Letter"}, self.paper.key or "a4")
        self.address.show_text(campaign.game.world.address)
        try:
            packets = self._packets()
            uncorrected = [_("The correction is not accepted yet, so these reports are without it.")] * bool(
                self.session.bench.correction
            )
            say(self.remark, " ".join([*uncorrected, *unaddressed(packets)]), "warning")
        except RefusalError as refusal:
            packets = []
            say(self.remark, str(refusal), "faint")
        for one in self.buttons:
            one.setEnabled(bool(packets))
        if self._shown != (shown := (self._delivery(), self.turn.key, self.state.key)):
            self._shown = shown
            self.preview.show_booklets([one.booklet(shows_password=False) for one in packets[:1]])
        self.stage.put(self.preview)

    def _show_standings(self) -> None:
        states = self.session.campaign.game.world.states
        leaders = set(sorted(states, key=lambda code: -states[code].score)[:_MOST_CHARTED])
        by_turn = [
            {
                measure: {code: n for code, n in values.items() if code in leaders}
                for measure, values in standing.items()
            }
            for standing in self.session.standings.by_turn()
        ]
        self.charts.show_standings(by_turn, {code: faction_of(one) for code, one in states.items()})
        self.stage.put(self.charts)
        total = sum(one.score for one in states.values()) or 1
        rows = [
            (
                f"{one.name} ({one.code})",
                number(one.score),
                percent(one.score / total),
                _("eliminated") if one.is_out else title_name(one.title),
            )
            for one in sorted(states.values(), key=lambda one: -one.score)
        ]
        with self.page as page:
            page.table(Table((_("State"), _("Score"), _("Share"), _("Title held")), (42, 18, 16, 24), rows))
            page.line(Toned(_("Only you see these: a report gives its own state's score."), "faint"))

    def _set_address(self, address: str) -> None:
        self.session.do(
            lambda: self.session.campaign.do(Announce(self.session.campaign.game.world.title, address.strip()))
        )

    def _write(self, form: str) -> None:
        session = self.session
        if name := QFileDialog.getExistingDirectory(
            self, _("The folder to write to."), str(session.campaign.path.parent)
        ):
            folder, files = Path(name, f"turn-{self.turn.key}"), list[Path]()
            if session.try_to(lambda: files.extend(self._delivery().write(self._packets(), folder, form))):
                told = ngettext(
                    "{n} file is written to {folder}", "{n} files are written to {folder}", len(files), folder=folder
                )
                missed = unaddressed(self._packets()) * (form == "eml")
                session.told.emit(". ".join([told, *missed]), "warning" if missed else "good")

    def _print(self) -> None:
        def booklets(paper: Paper) -> list[Booklet]:
            return [Packet(one.report, paper).booklet() for one in self._packets()]

        self.session.try_to(lambda: print_booklets(booklets, self._paper(), self))
