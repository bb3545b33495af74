"""The journal for a change of shift, beside the standings and the replay."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLineEdit, QTabWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.ui.campaign.charts import Charts
from voevoda.ui.fields import Line, form
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, holding
from voevoda.war.campaign.chronology import MEASURES, journal
from voevoda.war.campaign.wording import tell_stranded
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.names import listed
from voevoda.war.text.rulings import tell_question
from voevoda.war.ui.journal.replay import Replay
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

_MOST_SHOWN = 400


def _measure_names() -> dict[str, str]:
    return {"counties": _("Counties"), "provinces": _("Provinces"), "strength": _("Strength"), "income": _("Income")}


class Journal(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.master, self.note = Line(self._take_over), QLineEdit(maxLength=2000)
        self.note.setPlaceholderText(_("Only masters see it. Enter keeps it"))
        self.note.returnPressed.connect(self._keep_note)
        self.entries, self.notes, self.table = Page(theme), Page(theme), Page(theme)
        self.charts, self.replay, self.tabs = (
            Charts(theme, _measure_names()),
            Replay(session, self.map, theme),
            QTabWidget(),
        )
        self.tabs.addTab(holding(column(form((_("On duty"), self.master)), self.entries)), _("Journal"))
        self.tabs.addTab(holding(column(self.note, self.notes)), _("Notes"))
        self.tabs.addTab(self.table, _("Standings"))
        self.tabs.addTab(self.replay, _("Replay"))
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs, margin=10))

    def opened(self) -> None:
        self.tabs.setFocus()

    def _take_over(self, name: str) -> None:
        campaign, name = self.session.campaign, " ".join(name.split())
        if self.session.audience.master:
            self.session.do(partial(campaign.log.note, campaign.turn, "", name))

    def _keep_note(self) -> None:
        campaign = self.session.campaign
        if (text := self.note.text().strip()) and self.session.do(partial(campaign.log.note, campaign.turn, text)):
            self.note.clear()

    def refresh(self) -> None:
        session, tab = self.session, self.tabs.currentWidget()
        self.stage.put(self.charts if tab is self.table else self.map)
        if tab is self.replay:
            self.replay.refresh()
            return
        self.map.show_picture(Picture(session.view))
        if tab is self.table:
            self._write_standings()
        elif self.tabs.currentIndex():
            with self.notes as page:
                for note in reversed(session.campaign.log.notes()):
                    page.line(Toned(f"{_('Turn {turn}', turn=note.turn)} {note.master}", "faint"), gap=0)
                    page.line(note.text, gap=8)
        else:
            self.master.show_text(session.campaign.log.master, _("your name"))
            self._write_journal()

    def _write_standings(self) -> None:
        standings, factions = self.session.chronology.standings(), self.session.view.factions
        self.charts.show_standings(standings, factions)
        now = standings[-1]
        ranked = sorted(now["counties"], key=lambda key: [-now[measure][key] for measure in MEASURES])
        with self.table as page:
            page.heading(_("After turn {turn}", turn=len(standings) - 1) if standings[1:] else _("Opening position"))
            rows = (
                [excerpt(factions[key].name, 18), *(str(now[measure][key]) for measure in MEASURES)] for key in ranked
            )
            page.grid([["", *map(_measure_names().__getitem__, MEASURES)], *rows])
            page.line(Toned(_("A province counts for whoever holds its capital."), "faint"))

    def _still_open(self) -> Iterator[str]:
        session = self.session
        campaign, names = session.campaign, session.names
        draft, turn, last = campaign.draft, campaign.preview(), campaign.turn - 1
        if last and not session.press.has_printed_reports(last):
            yield _("The reports on turn {turn} are not printed.", turn=last)
        if session.press.corrected(session.press.choices):
            yield _("Corrected papers are waiting under Print.")
        if turn.without_cards:
            yield _("No card was handed in for: {units}.", units=excerpt(listed(turn.without_cards), 300))
        if draft.doubts:
            yield _("Still marked to come back to: {units}.", units=listed(map(names.head, draft.doubts)))
        if written := [
            one.card.head for one in draft.typed if one.standing and draft.cards.get(one.card.head) == one.card
        ]:
            yield _("Standing orders wrote these cards: {units}.", units=listed(dict.fromkeys(written)))
        yield from (tell_question(question, names) for question in turn.questions)
        yield from tell_stranded(draft, campaign.game)
        for pact in campaign.game.state.pacts:
            yield _(
                "{pact}, from the next turn", pact=f"{names.side((pact.one, pact.other))}: {stance_name(pact.stance)}"
            )

    def _write_journal(self) -> None:
        with self.entries as page:
            page.heading(_("Still open"))
            for text in list(self._still_open())[:60] or ["—"]:
                page.line(Toned(text, "warning"))
            heading = None
            for one in journal(self.session.campaign, self.session.names, _MOST_SHOWN):
                if heading != (heading := (one.turn, one.master)):
                    page.heading(" · ".join(filter(None, (_("Turn {turn}", turn=one.turn), one.master))))
                page.line(Toned(one.clock, "faint"), " ", one.text, gap=2)
