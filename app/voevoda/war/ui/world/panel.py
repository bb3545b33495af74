"""Ties the world's tabs to the map, and to the one reason that their changes are logged with."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QTabWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.settings import applicable_declarations
from voevoda.war.text.deeds import tell_deed
from voevoda.war.text.house_rules import groups_of
from voevoda.war.ui.deed_form import Errand, ErrandSlot, Values, usual_reason
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.rules_form import RulesForm
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace
from voevoda.war.ui.world.deed_forms import Hand, errands_by_title
from voevoda.war.ui.world.rosters import Rosters
from voevoda.war.ui.world.treaties import Treaties
from voevoda.war.ui.world.wilds import Wilds


def _settings_in_form(rules: Rules) -> list[str]:
    return list(applicable_declarations(rules.settings))


class World(Workspace):
    card_wanted = Signal(str)  # of this unit

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.slot, self.tabs = ErrandSlot(session), QTabWidget()
        self.reason = QLineEdit(maxLength=500, placeholderText=_("Needed for a change in a table or on the map"))
        self._reason_row = holding(row(label(_("Reason"), wrap=False), self.reason))
        self._turn = 0
        errands = QGridLayout()
        for index, (text, errand) in enumerate(errands_by_title().items()):
            errands.addWidget(button(text, partial(self._begin, errand)), index // 2, index % 2)
        hint = label(
            _(
                "Click a unit or a county on the map to change it, or drag a token to move it. "
                "Ctrl+Z undoes any change."
            ),
            "faint",
        )
        self.hand = holding(column(errands, hint, None))
        self.rosters, self.treaties = Rosters(session, self._given_reason), Treaties(session, theme, self._negotiate)
        self.wilds = Wilds(
            session, theme, self.card_wanted.emit, lambda code: self._begin(Hand.change_unit, {"code": code})
        )
        self.rules: RulesForm | None = None  # it is large, so it is made when it is first opened
        self._played_by: Rules | None = None
        self._apply = button("", self._set_rules, "main")
        self._rules_body = column(self._apply)
        self._rules_tab = holding(self._rules_body)
        titles = (_("Hand"), _("Tables"), _("Treaties"), _("Wild"), _("Rules"))
        for tab, title in zip(
            (self.hand, self.rosters, self.treaties, self.wilds, self._rules_tab), titles, strict=True
        ):
            self.tabs.addTab(tab, title)
        self.setLayout(body := column(self.tabs, self._reason_row, self.slot, None, margin=10))
        body.setStretch(0, 1)
        self.tabs.currentChanged.connect(self.refresh)
        self.slot.opening.connect(self.refresh)
        self.slot.closed.connect(self._back)
        self.rosters.table.carried_out.connect(self._row_dropped)

    def _given_reason(self) -> str:
        if not (reason := " ".join(self.reason.text().split())):
            self.reason.setFocus()
            raise RefusalError(_("Give a reason first. It goes into the journal."))
        return reason

    def _begin(self, errand: Callable[[Hand], Errand], given: Values | None = None) -> None:
        self.slot.open(errand(Hand(self.session)), given)

    def _back(self) -> None:
        self.refresh()
        self.opened()

    def opened(self) -> None:
        (self.slot.form or self.tabs).setFocus()

    def audience_changed(self) -> None:
        self.slot.shut()

    def unfinished(self) -> object:
        return self.rules.rules if self.rules and self.rules.rules != self._played_by else None

    def resume(self, unfinished: object) -> None:
        if isinstance(unfinished, Rules):
            self._refresh_rules().show_rules(unfinished)

    def _negotiate(self, one: str, other: str) -> None:
        usual = "peace" if self.session.game.stances.at_war(one, other) else "war"
        self._begin(Hand.treaty, {"one": one, "other": other, "stance": usual})

    def map_clicked(self, sector: str, unit: str) -> None:
        if self.slot.form:
            self.slot.form.point_at(unit, sector)
        elif self.tabs.currentWidget() is self.wilds:
            self.wilds.map_clicked(sector)
        elif unit or sector in self.session.view.counties:
            self._begin(Hand.change_unit if unit else Hand.change_county, {"code": unit or sector})

    @property
    def moves_tokens(self) -> bool:
        return not self.slot.form

    def token_dropped(self, unit: str, sector: str) -> None:
        session, deed = self.session, deeds.ChangeUnit(unit, at=sector)
        if sector == session.game.state.units[unit].at:
            return
        if self.reason.isVisible() and (reason := self.reason.text().strip()):
            session.do(partial(session.campaign.do, replace(deed, reason=reason)), tell_deed(deed, session.names))
        else:
            self._begin(Hand.change_unit, {"code": unit, "at": sector})

    def _row_dropped(self, number: int, where: QPoint) -> None:
        spot = self.map.mapFromGlobal(where)
        sector = self.map.outlines.sector_at(self.map.camera.on_map(QPointF(spot)))
        if self.rosters.roster == "units" and sector and self.map.rect().contains(spot):
            self.token_dropped(self.rosters.rows[number]["code"], sector)

    def _set_rules(self) -> None:
        if self.rules:
            session = self.session
            notice = _("The new rules hold from turn {turn}. Print the rules sheet again.", turn=session.campaign.turn)
            session.do(partial(session.campaign.do, deeds.SetRules(replace(self.rules.rules, abilities={}))), notice)

    def _refresh_rules(self) -> RulesForm:
        rules = self.session.game.rules
        if self.rules and self._played_by and _settings_in_form(self._played_by) != _settings_in_form(rules):
            self.rules.hide()  # it has other rows now
            self.rules.deleteLater()
            self.rules = None
        if self.rules is None:
            self.rules = RulesForm(rules, groups_of(rules))
            self.rules.changed.connect(self._refresh_rules)
            self._rules_body.insertWidget(0, self.rules)
        if self._played_by != rules:
            self._played_by = rules
            self.rules.show_rules(rules)
        self._apply.setText(_("Apply from turn {turn}", turn=self.session.campaign.turn))
        self._apply.setEnabled(self.rules.rules != rules)
        return self.rules

    def refresh(self) -> None:
        session, tab, has_form = self.session, self.tabs.currentWidget(), self.slot.form is not None
        if self._turn != session.campaign.turn:
            self._turn = session.campaign.turn
            self.reason.setText(usual_reason(session))
        self.tabs.setVisible(not has_form)
        self._reason_row.setVisible(not has_form and tab in (self.hand, self.rosters))
        if tab is self._rules_tab:
            self._refresh_rules()
        elif isinstance(tab, Rosters | Treaties | Wilds):
            tab.refresh()
        route = tuple(self.wilds.route) if tab is self.wilds else ()
        self.map.show_picture(Picture(session.view, lit=route))
