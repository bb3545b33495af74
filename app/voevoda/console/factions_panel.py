"""The Factions workspace: what each faction has."""

from functools import partial

from voevoda.console.map_layers import Picture
from voevoda.console.page import Link, Page, Toned
from voevoda.console.session import Session
from voevoda.console.theme import Theme
from voevoda.console.widgets import column
from voevoda.console.workspace import Stage, Workspace
from voevoda.game.factions import Faction
from voevoda.language import _, ngettext
from voevoda.narration.names import describe_token, listed
from voevoda.war.secrecy import opening_report


class FactionsPanel(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._chosen: str | None = None
        self.page = Page(theme)
        self.setLayout(column(self.page, margin=10))

    def _choose(self, faction: str | None) -> None:
        self._chosen = faction
        self.refresh()

    def map_clicked(self, sector: str, unit: str) -> None:
        view = self.session.view
        county = view.counties.get(sector)
        self._choose(view.tokens[unit].faction if unit else county.holder if county else None)

    def refresh(self) -> None:
        view, lit = self.session.view, []
        with self.page as page:
            for key, faction in view.factions.items():
                held = [code for code, county in view.counties.items() if county.holder == key]
                units = sum(token.faction == key for token in view.tokens.values())
                is_open = key == self._chosen
                page.heading(faction)
                page.line(
                    listed(
                        [ngettext("{n} county", "{n} counties", len(held)), ngettext("{n} unit", "{n} units", units)]
                    ),
                    " · ",
                    Link(_("less") if is_open else _("more"), partial(self._choose, None if is_open else key)),
                )
                if is_open:
                    lit = held
                    self._describe(page, faction, held)
        ringed = tuple(code for code, token in view.tokens.items() if token.faction == self._chosen)
        self.map.show_picture(Picture(view, lit=tuple(lit), ringed=ringed))

    def _describe(self, page: Page, faction: Faction, held: list[str]) -> None:
        session = self.session
        view, names, stances = session.view, session.names, session.game.stances
        page.line(_("Counties: {counties}", counties=listed(held) or "—"))
        for token in [token for token in view.tokens.values() if token.faction == faction.id][:200]:
            page.line(Toned(token.code, "bold"), f" {describe_token(token)} · {names.sector(token.at)}", indent=12)
        if not (session.audience.master or session.audience.faction == faction.id):
            return
        others = [key for key in view.factions if key != faction.id and not stances.at_war(key, faction.id)]
        report = opening_report(session.game, faction.id)
        facts = (
            (_("Allies"), listed(names.faction(key) for key in others if stances.allied(key, faction.id))),
            (_("At peace with"), listed(names.faction(key) for key in others if not stances.allied(key, faction.id))),
            (
                _("Operations"),
                listed(f"#{serial} ({names.operation(key)})" for serial, key in report.operation_cards.items()),
            ),
            (_("Treasury"), report.treasury),
            (_("Technologies"), listed(report.technologies)),
            (_("Global form"), f"@{faction.id}"),
        )
        for name, value in facts:
            if value:
                page.line(f"{name}: {value}")
        if faction.wild:
            page.line(_("A wild faction: everyone's enemy, and it captures nothing."))
