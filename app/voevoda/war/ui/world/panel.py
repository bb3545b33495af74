"""The World workspace. It ties its tabs to the map, and to the one reason that their changes are logged with."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, Signal
from PySide6.QtWidgets import QLineEdit, QTabWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.scale import scale_factor
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label, row, widget_of
from voevoda.war.entry.deed_form import Values
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.deeds import describe_deed
from voevoda.war.ui.deed_form import LONGEST_REASON, DeedFormSlot, usual_reason
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace
from voevoda.war.ui.world.deed_forms import FormBuilder, MasterForms
from voevoda.war.ui.world.hand import HandTab
from voevoda.war.ui.world.house_rules import RulesTab
from voevoda.war.ui.world.painting import PaintingTab
from voevoda.war.ui.world.person_forms import PersonFormBuilder, PersonForms
from voevoda.war.ui.world.rosters import RostersTab
from voevoda.war.ui.world.treaties import TreatiesTab
from voevoda.war.ui.world.wilds import WildsTab


class _Unfinished(NamedTuple):
    unapplied_rules: Rules | None


class WorldWorkspace(WarWorkspace):
    """Lets the master change anything in the game. While a deed's form is open, it takes the tabs' place."""

    card_wanted = Signal(str)  # of this unit

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.slot = DeedFormSlot(session)
        self.reason = QLineEdit(maxLength=LONGEST_REASON)
        self.reason.setPlaceholderText(_("Needed for a change in a table or on the map"))
        self._reason_row = widget_of(row(label(_("Reason"), wrap=False), self.reason))
        self._turn_of_reason = 0
        self._build_tabs()
        layout = column(self.tabs, self._reason_row, self.slot, None, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self.tabs.currentChanged.connect(self._tab_chosen)
        self.slot.opening.connect(self.refresh)
        self.slot.closed.connect(self._refresh_and_focus)
        self.rosters.roster_chosen.connect(self.refresh)
        self.rosters.table.row_dragged_out.connect(self._row_dropped)

    def _build_tabs(self) -> None:
        self.hand = HandTab(self.session, self._open_form, self._open_person_form, self.show_people)
        self.rosters = RostersTab(self.session, self.theme, self._require_reason, self._open_person_form)
        self.treaties = TreatiesTab(self.session, self.theme, self._negotiate)
        self.wilds = WildsTab(self.session, self.theme, open_card=self.card_wanted.emit, change_unit=self._change_unit)
        self.house_rules = RulesTab(self.session)
        self.painting = PaintingTab(self.session, self.map, self._require_reason)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.hand, _("Hand"))
        self.tabs.addTab(self.rosters, _("Tables"))
        self.tabs.addTab(self.painting, _("Brush"))
        self.tabs.addTab(self.treaties, _("Treaties"))
        self.tabs.addTab(self.wilds, _("Wild"))
        self.tabs.addTab(self.house_rules, _("Rules"))

    def opened(self) -> None:
        (self.slot.form or self.tabs).setFocus()

    def audience_changed(self) -> None:
        self.slot.clear()

    def unfinished(self) -> _Unfinished:
        return _Unfinished(self.house_rules.unapplied_rules)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        if unfinished.unapplied_rules is not None:
            self.house_rules.show_unapplied_rules(unfinished.unapplied_rules)

    def closing_question(self) -> str:
        if self.house_rules.unapplied_rules is not None:
            return _("The changes to the house rules are not applied. Discard them?")
        if self.rosters.questions.has_waiting_rows:
            return _("Some pasted rows are still waiting for your answer. Discard them?")
        return ""

    def _require_reason(self) -> str:
        """Return the reason that the master has typed. If there is none, put the cursor there and refuse."""
        reason = " ".join(self.reason.text().split())
        if not reason:
            self.reason.setFocus()
            raise RefusalError(_("Give a reason first. It goes into the journal."))
        return reason

    def _open_form(self, build_form: FormBuilder, preset: Values | None = None) -> None:
        self.slot.open(build_form(MasterForms(self.session)), preset)

    def _open_person_form(self, build_form: PersonFormBuilder, preset: Values) -> None:
        self.slot.open(build_form(PersonForms(self.session)), preset)
        if self.slot.form and self.reason.text().strip():
            self.slot.form.reason.setText(self.reason.text())

    def show_people(self, person: str = "") -> None:
        """Go to the table of people, and there to the person who has this id."""
        self.slot.clear()
        self.tabs.setCurrentWidget(self.rosters)
        self.rosters.show_people(person)

    def _change_unit(self, code: str) -> None:
        self._open_form(MasterForms.change_unit, {"code": code})

    def _negotiate(self, faction: str, other: str) -> None:
        likely_stance = "peace" if self.session.game.stances.at_war(faction, other) else "war"
        self._open_form(MasterForms.treaty, {"one": faction, "other": other, "stance": likely_stance})

    def map_clicked(self, sector: str, unit: str) -> None:
        if self.slot.form:
            self.slot.form.choose_clicked(unit, sector)
        elif self.tabs.currentWidget() is self.wilds:
            self.wilds.map_clicked(sector)
        elif self.tabs.currentWidget() is self.painting:
            self.painting.brush.paint([sector])
        elif unit:
            self._change_unit(unit)
        elif sector in self.session.view.counties:
            self._open_form(MasterForms.change_county, {"code": sector})

    @property
    def moves_tokens(self) -> bool:
        return not self.slot.form

    def token_dropped(self, unit: str, sector: str) -> None:
        """Move the unit at once if a reason is on show, and otherwise open its form."""
        session = self.session
        if sector == session.game.state.units[unit].at:
            return
        reason = self.reason.text().strip()
        if reason and self.reason.isVisible():
            notice = describe_deed(deeds.ChangeUnit(unit, at=sector), session.names)
            session.do(partial(session.campaign.do_deeds, deeds.ChangeUnit(unit, at=sector, reason=reason)), notice)
        else:
            self._open_form(MasterForms.change_unit, {"code": unit, "at": sector})

    def _row_dropped(self, row_index: int, screen_point: QPoint) -> None:
        point = self.map.mapFromGlobal(screen_point)
        sector = self.map.outlines.sector_at(self.map.camera.to_map(QPointF(point) / scale_factor()))
        if self.rosters.roster == "units" and sector and self.map.rect().contains(point):
            self.token_dropped(self.rosters.rows[row_index]["code"], sector)

    def slow_work(self) -> Work | None:
        return self.treaties.slow_work() if self.tabs.currentWidget() is self.treaties else None

    def _tab_chosen(self) -> None:
        """Show the tab once its slow work is done. If that fails or is cancelled, go to the first tab."""
        work = self.slow_work()
        if work is None:
            self.refresh()
            return
        leave_tab = partial(self.tabs.setCurrentWidget, self.hand)

        def refused(refusal: RefusalError) -> None:
            leave_tab()
            self.session.show_refusal(refusal)

        self.session.tasks.run(work, lambda _nothing: self.refresh(), refused=refused, stopped=leave_tab)

    def _refresh_and_focus(self) -> None:
        self.refresh()
        self.opened()

    def refresh(self) -> None:
        session = self.session
        if self._turn_of_reason != session.campaign.turn:
            self._turn_of_reason = session.campaign.turn
            self.reason.setText(usual_reason(session))
        tab = self.tabs.currentWidget()
        shows_tabs = self.slot.form is None
        self.tabs.setVisible(shows_tabs)
        self._reason_row.setVisible(shows_tabs and tab in (self.hand, self.rosters, self.painting))
        if isinstance(tab, RostersTab | TreatiesTab | WildsTab | RulesTab):
            tab.refresh()
        if tab is self.hand:
            self.hand.refresh()
        self.rosters.sheet.setEnabled(shows_tabs)
        self.stage.put(self.rosters.sheet if tab is self.rosters and self.rosters.is_in_sheet else self.map)
        if tab is self.painting and shows_tabs:
            self.painting.refresh()  # it shows the map in its own way
            return
        route = tuple(self.wilds.route) if tab is self.wilds else ()
        self.map.show_picture(MapDisplay(session.view, lit=route))
