"""The counter. Its page is written from one faction's report, so it can be turned towards that faction's player."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from voevoda.base.errors import RefusalError
from voevoda.base.factions import in_play
from voevoda.base.language import _, ngettext
from voevoda.ui.campaign.session import Audience
from voevoda.ui.fields import Choice
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, row, shortcut
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.text.ability_papers import energy_rows, notices, stock_lines
from voevoda.war.text.deeds import ledger_rows
from voevoda.war.text.names import describe_token, listed
from voevoda.war.text.report import Writer
from voevoda.war.ui.deed_form import ErrandSlot
from voevoda.war.ui.factions.deed_forms import Errands
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.printing.dispatch import Dispatch
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

_MOST_LISTED = 200


class Counter(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._chosen = ""
        self._bought = ("", "")  # a faction, and the title of a card that it may want printed
        self.factions, self.page, self.slot = Choice(self.choose), Page(theme), ErrandSlot(session)
        self.dispatch = Dispatch(session, self)
        self._serve = button(_("Turn to the player (F10)"), self._turn_to_player, "small")
        self._print = button("", self._print_card, "small")
        keys = QGridLayout()
        keys.setContentsMargins(0, 0, 0, 0)
        keys.setSpacing(4)
        for index, (key, (text, _errand)) in enumerate(Errands(session, "").by_key().items()):
            keys.addWidget(button(f"{key}  {text}", partial(self._begin, key), "small"), index // 3, index % 3)
            shortcut(self.page, key, partial(self._begin, key), only_in_focus=True)
        self._keys = holding(keys)
        top = row(self.factions, self._serve)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.page, self._print, self.slot, self._keys, margin=10))
        for key, do in (("F10", self._turn_to_player), ("Ctrl+P", self._print_card)):
            shortcut(self, key, do)
        for digit in range(1, 10):
            shortcut(self.page, str(digit), partial(self._choose_by_number, digit), only_in_focus=True)
        self.slot.opening.connect(self.refresh)
        self.slot.done.connect(self._note_purchase)
        self.slot.closed.connect(self._back)

    @property
    def _faction(self) -> str:
        audience = self.session.audience
        return (self._chosen if audience.master else audience.faction) or ""

    @property
    def _is_open(self) -> bool:
        return bool(self._faction) and not self.session.audience.hands_off

    def unfinished(self) -> object:
        return self._chosen

    def resume(self, unfinished: object) -> None:
        self._chosen = str(unfinished)

    def choose(self, faction: str) -> None:
        if self.session.audience.master:
            self._chosen = faction
            self.slot.shut()
            self._back()

    def _choose_by_number(self, number: int) -> None:
        if number < self.factions.count():
            self.choose(self.factions.itemData(number))

    def _back(self) -> None:
        self.refresh()
        self.opened()

    def opened(self) -> None:
        (self.slot.form or self.page).setFocus()

    def audience_changed(self) -> None:
        self.slot.shut()

    def _turn_to_player(self) -> None:
        if self.session.audience.master and self._chosen:
            self.session.show_to(Audience(faction=self._chosen, served=True))

    def _begin(self, key: str) -> None:
        if self._is_open:
            self._bought = ("", "")
            self.slot.open(Errands(self.session, self._faction).by_key()[key][1]())

    def _note_purchase(self, deed: deeds.Deed) -> None:
        if isinstance(deed, deeds.Raise | deeds.MakeCard):
            self._bought = deed.faction, deed.code if isinstance(deed, deeds.Raise) else f"#{deed.serial}"

    def _print_card(self) -> None:
        if self._print.isVisible():
            try:
                self.dispatch.print(self.session.press.card(*self._bought, self.session.press.choices))
            except RefusalError as refusal:
                self.session.tell_refusal(refusal)

    def map_clicked(self, sector: str, unit: str) -> None:
        view = self.session.view
        if self.slot.form:
            self.slot.form.point_at(unit, sector)
        else:
            county = view.counties.get(sector)
            self.choose(view.tokens[unit].faction if unit else (county and county.holder) or "")

    def refresh(self) -> None:
        session, view, state = self.session, self.session.view, self.session.game.state
        active = in_play(view.factions)
        self._chosen = self._chosen if self._chosen in active else ""
        faction = self._faction
        numbered = {key: f"{number}  {name}" for number, (key, name) in enumerate(active.items(), start=1)}
        self.factions.offer({"": _("All factions"), **numbered}, faction)
        self.factions.setEnabled(session.audience.master)
        self._serve.setVisible(session.audience.master and bool(faction))
        self._keys.setVisible(self._is_open and not self.slot.form)
        buyer, title = self._bought
        self._print.setText(_("Print the card of {unit} (Ctrl+P)", unit=title))
        self._print.setVisible(
            self._is_open and buyer == faction and (title in state.units or title[1:] in state.cards)
        )
        with self.page as page:
            self._describe(page, faction) if faction else self._list(page, list(active))
        held = tuple(code for code, county in view.counties.items() if faction and county.holder == faction)
        ringed = tuple(code for code, token in view.tokens.items() if token.faction == faction)
        self.map.show_picture(Picture(view, lit=held, ringed=ringed))

    def _list(self, page: Page, keys: list[str]) -> None:
        view, master = self.session.view, self.session.audience.master
        if master:
            page.line(Toned(_("Choose a faction to serve it: click it, or press its number."), "faint"), gap=8)
        for number, key in enumerate(keys, start=1):
            held = sum(county.holder == key for county in view.counties.values())
            units = sum(token.faction == key for token in view.tokens.values())
            page.heading(f"{number}  " * master, view.factions[key])
            counts = listed([ngettext("{n} county", "{n} counties", held), ngettext("{n} unit", "{n} units", units)])
            page.line(counts, *((" · ", Link(_("open"), partial(self.choose, key))) if master else ()))

    def _describe(self, page: Page, key: str) -> None:
        session = self.session
        report = opening_report(session.game, key)
        writer, view, names = Writer(report), report.view, session.names
        page.heading(view.factions[key], Toned(f"  @{key}", "faint"))
        if view.factions[key].wild:
            page.line(_("A wild faction: everyone's enemy, and it captures nothing."))
        for line in (*writer.stock().lines[view.factions[key].wild :], *stock_lines(report), *notices(report)):
            page.line(Toned(line.lead, "bold"), f" {line.text}")
        page.heading(_("Units"))
        for token in [token for token in view.tokens.values() if token.faction == key][:_MOST_LISTED]:
            facts = f" {describe_token(token)} · {names.sector(token.at)}"
            page.line(Toned(token.code, "bold"), facts, Toned(f" · {token.owner}" * bool(token.owner), "faint"))
        page.heading(_("Counties"))
        counties = writer.counties().table
        for county, _fort, enterprises in counties.rows[:_MOST_LISTED] if counties else ():
            page.line(Toned(county, "bold"), f" {enterprises}")
        if view.rules.settings.treasuries:
            page.heading(_("Ledger"))
            rows = ledger_rows(session.chronology.ledger(key)[-_MOST_LISTED:], report.treasury, names)
            page.grid([[_("Turn"), _("Entry"), _("Amount")], *map(list, rows)])
        if view.rules.settings.abilities:
            page.heading(_("Energy ledger"))
            page.grid(
                [[_("Turn"), _("Entry"), _("Amount")], *map(list, energy_rows(report.energy_ledger, report.energy))]
            )
