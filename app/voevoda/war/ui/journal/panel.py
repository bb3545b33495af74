"""The Journal workspace itself: the journal for a change of shift, the masters' notes, the standings and the replay."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLineEdit, QTabWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.campaign.charts import Charts
from voevoda.ui.fields import Line, form
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, holding
from voevoda.war.campaign.chronology import MEASURES, journal
from voevoda.war.ui.journal.open_matters import describe_open_matters
from voevoda.war.ui.journal.replay_tab import ReplayTab
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

_MOST_EVENTS = 400
_MOST_OPEN_MATTERS = 60
_LONGEST_NOTE = 2000
_LONGEST_FACTION_NAME = 18  # in the table of standings


def _measure_titles() -> dict[str, str]:
    return {"counties": _("Counties"), "provinces": _("Provinces"), "strength": _("Strength"), "income": _("Income")}


class Journal(Workspace):
    """Four tabs on the campaign's past. It is for masters alone."""

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.master = Line(self._take_over_shift)
        self.entries = Page(theme)
        self._journal_tab = holding(column(form((_("On duty"), self.master)), self.entries))

        self.note = QLineEdit(maxLength=_LONGEST_NOTE)
        self.note.setPlaceholderText(_("Only masters see it. Enter keeps it"))
        self.note.returnPressed.connect(self._keep_note)
        self.notes = Page(theme)
        self._notes_tab = holding(column(self.note, self.notes))

        self._standings_tab = Page(theme)
        self.charts = Charts(theme, _measure_titles())
        self.replay = ReplayTab(session, self.map, theme)

        self.tabs = QTabWidget()
        self.tabs.addTab(self._journal_tab, _("Journal"))
        self.tabs.addTab(self._notes_tab, _("Notes"))
        self.tabs.addTab(self._standings_tab, _("Standings"))
        self.tabs.addTab(self.replay, _("Replay"))
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs, margin=10))

    def opened(self) -> None:
        self.tabs.setFocus()

    def refresh(self) -> None:
        tab = self.tabs.currentWidget()
        self.stage.put(self.charts if tab is self._standings_tab else self.map)
        if tab is self.replay:
            self.replay.refresh()
            return
        self.map.show_picture(Picture(self.session.view))
        if tab is self._standings_tab:
            self._write_standings()
        elif tab is self._notes_tab:
            self._write_notes()
        else:
            self._write_journal()

    def _take_over_shift(self, typed_name: str) -> None:
        """Sign what is entered from now on with this master's name. An empty note marks the change of shift."""
        campaign = self.session.campaign
        name = " ".join(typed_name.split())
        if self.session.audience.master:
            self.session.do(partial(campaign.log.note, campaign.turn, "", name))

    def _keep_note(self) -> None:
        campaign = self.session.campaign
        text = self.note.text().strip()
        if text and self.session.do(partial(campaign.log.note, campaign.turn, text)):
            self.note.clear()

    def _write_journal(self) -> None:
        session = self.session
        self.master.show_text(session.campaign.log.master, _("your name"))
        open_matters = list(describe_open_matters(session))
        events = journal(session.campaign, session.names, _MOST_EVENTS)
        with self.entries as page:
            page.heading(_("Still open"))
            for text in open_matters[:_MOST_OPEN_MATTERS] or ["—"]:
                page.line(Toned(text, "warning"))
            for (turn, master), events_of_shift in groupby(events, key=lambda event: (event.turn, event.master)):
                title = _("Turn {turn}", turn=turn)
                page.heading(f"{title} · {master}" if master else title)
                for event in events_of_shift:
                    page.line(Toned(event.clock, "faint"), " ", event.text, gap=2)

    def _write_notes(self) -> None:
        with self.notes as page:
            for note in reversed(self.session.campaign.log.notes()):
                title = _("Turn {turn}", turn=note.turn)
                page.line(Toned(f"{title} {note.master}", "faint"), gap=0)
                page.line(note.text, gap=8)

    def _write_standings(self) -> None:
        standings = self.session.chronology.standings()
        factions = self.session.view.factions
        self.charts.show_standings(standings, factions)

        latest = standings[-1]
        scores = {key: [latest[measure][key] for measure in MEASURES] for key in latest["counties"]}
        titles = _measure_titles()
        rows = [["", *(titles[measure] for measure in MEASURES)]]
        for key in sorted(scores, key=lambda key: scores[key], reverse=True):
            rows.append([excerpt(factions[key].name, _LONGEST_FACTION_NAME), *map(str, scores[key])])

        last_turn = len(standings) - 1
        with self._standings_tab as page:
            page.heading(_("After turn {turn}", turn=last_turn) if last_turn else _("Opening position"))
            page.grid(rows)
            page.line(Toned(_("A province counts for whoever holds its capital."), "faint"))
