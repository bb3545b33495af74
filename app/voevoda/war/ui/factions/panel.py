"""The Factions workspace, which is the counter at which the master serves a faction's players."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.factions import active_faction_names
from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.keys import key_name
from voevoda.ui.page import TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row, shortcut, widget_of
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.view import View
from voevoda.war.ui.deed_form import DeedFormSlot
from voevoda.war.ui.factions.deed_forms import CounterAction, CounterForms, counter_actions
from voevoda.war.ui.factions.pages import write_faction_list, write_faction_page
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.printing.paper_sender import PaperSender
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_BUTTONS_IN_A_ROW = 3


class _Purchase(NamedTuple):
    """A unit or an operation that a faction has just bought, and whose card it may want printed."""

    faction: str
    title: str  # the unit's code, or "#" and the operation's serial


_NO_PURCHASE = _Purchase("", "")


class _Shown(NamedTuple):
    """What the page was last written from."""

    view: View
    faction: str


class _Unfinished(NamedTuple):
    chosen_faction: str


class FactionsWorkspace(WarWorkspace):
    """Shows one faction's page, with a button for each thing that it can ask for, or else lists all the factions."""

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._chosen_faction = ""
        self._purchase = _NO_PURCHASE
        self._shown: _Shown | None = None
        self._last_commit_read: int | None = None
        self.paper_sender = PaperSender(session, self)

        self.factions = ChoiceBox(self.choose_faction)
        self.page = TextPage(theme)
        self.slot = DeedFormSlot(session)
        self._serve_button = button(_("Turn to the player ({key})", key=key_name("F10")), self._turn_to_player, "small")
        self._print_button = button("", self._print_card, "small")
        self._action_buttons = self._build_action_buttons()
        top = row(self.factions, self._serve_button)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.page, self._print_button, self.slot, self._action_buttons, margin=10))

        self._bind_keys()
        self.slot.opening.connect(self.refresh)
        self.slot.done.connect(self._note_purchase)
        self.slot.closed.connect(self._refresh_and_focus)

    def _build_action_buttons(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(scaled(4))
        for index, action in enumerate(counter_actions()):
            open_form = partial(self._open_form, action)
            row_index, column_index = divmod(index, _BUTTONS_IN_A_ROW)
            grid.addWidget(button(f"{action.key}  {action.title}", open_form, "small"), row_index, column_index)
            shortcut(self.page, action.key, open_form, only_in_focus=True)
        return widget_of(grid)

    def _bind_keys(self) -> None:
        shortcut(self, "F10", self._turn_to_player)
        shortcut(self, "Ctrl+P", self._print_card)
        for digit in range(1, 10):
            shortcut(self.page, str(digit), partial(self._choose_by_number, digit), only_in_focus=True)

    @property
    def _faction(self) -> str:
        """The faction whose page is shown, or an empty string for the list of all."""
        audience = self.session.audience
        if audience.master:
            return self._chosen_faction
        return audience.faction or ""

    @property
    def _takes_requests(self) -> bool:
        return bool(self._faction) and not self.session.audience.hands_off

    def unfinished(self) -> _Unfinished:
        return _Unfinished(self._chosen_faction)

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, _Unfinished)
        self._chosen_faction = unfinished.chosen_faction

    def opened(self) -> None:
        (self.slot.form or self.page).setFocus()

    def audience_changed(self) -> None:
        self.slot.clear()

    def choose_faction(self, faction: str) -> None:
        """Show a faction's page or, given an empty string, the list of all. Only the master can choose."""
        if not self.session.audience.master:
            return
        self._chosen_faction = faction
        self.slot.clear()
        work = self.slow_work()
        if work is None:
            self._refresh_and_focus()
            return
        show_list = partial(self.choose_faction, "")

        def refused(refusal: RefusalError) -> None:
            show_list()
            self.session.show_refusal(refusal)

        self.session.tasks.run(work, lambda _nothing: self._refresh_and_focus(), refused=refused, stopped=show_list)

    def slow_work(self) -> Work | None:
        """Return the reading of the committed turns' ledgers, if a page needs them and they are not remembered."""
        campaign = self.session.campaign
        faction = self._faction
        shows_ledger = faction in campaign.game.state.estates and campaign.game.rules.settings.treasuries
        if not shows_ledger or campaign.turn == 1:
            return None
        last_commit = campaign.opening_of(campaign.turn)
        if last_commit == self._last_commit_read:
            return None

        def read_ledgers() -> None:
            self.session.chronology.ledger(faction)  # it remembers the other factions' too
            self._last_commit_read = last_commit

        return read_ledgers

    def _choose_by_number(self, number: int) -> None:
        if number < self.factions.count():
            self.choose_faction(self.factions.itemData(number))

    def map_clicked(self, sector: str, unit: str) -> None:
        view = self.session.view
        if self.slot.form:
            self.slot.form.choose_clicked(unit, sector)
        elif unit:
            self.choose_faction(view.tokens[unit].faction)
        elif sector in view.counties:
            self.choose_faction(view.counties[sector].holder or "")
        else:
            self.choose_faction("")

    def _turn_to_player(self) -> None:
        if self.session.audience.master and self._chosen_faction:
            self.session.show_to(Audience(faction=self._chosen_faction, served=True))

    def _open_form(self, action: CounterAction) -> None:
        if self._takes_requests:
            self._purchase = _NO_PURCHASE
            self.slot.open(action.build_form(CounterForms(self.session, self._faction)))

    def _note_purchase(self, deed: deeds.Deed) -> None:
        if isinstance(deed, deeds.Raise):
            self._purchase = _Purchase(deed.faction, deed.code)
        elif isinstance(deed, deeds.MakeCard):
            self._purchase = _Purchase(deed.faction, f"#{deed.serial}")

    def _print_card(self) -> None:
        if not self._print_button.isVisible():
            return
        print_queue = self.session.print_queue
        try:
            self.paper_sender.print(
                print_queue.compose_new_card(self._purchase.faction, self._purchase.title, print_queue.choices)
            )
        except RefusalError as refusal:
            self.session.show_refusal(refusal)

    def _refresh_and_focus(self) -> None:
        self.refresh()
        self.opened()

    def refresh(self) -> None:
        faction_names = active_faction_names(self.session.view.factions)
        if self._chosen_faction not in faction_names:
            self._chosen_faction = ""
        self._refresh_controls(faction_names)
        self._refresh_print_button()
        self._refresh_page()
        self._refresh_map()

    def _refresh_page(self) -> None:
        view = self.session.view  # it is a new one after any change to the game, or to the audience
        faction = self._faction
        if self._shown and self._shown.view is view and self._shown.faction == faction:
            return  # a long ledger is slow to lay out
        self._shown = None
        with self.page as page:
            if faction:
                write_faction_page(page, self.session, faction)
            else:
                write_faction_list(page, self.session, self.choose_faction)
        self._shown = _Shown(view, faction)

    def _refresh_controls(self, faction_names: dict[str, str]) -> None:
        is_for_master = self.session.audience.master
        options = {"": _("All factions")}
        for number, (key, name) in enumerate(faction_names.items(), start=1):
            options[key] = f"{number}  {name}"
        self.factions.offer(options, self._faction)
        self.factions.setEnabled(is_for_master)
        self._serve_button.setVisible(is_for_master and bool(self._faction))
        self._action_buttons.setVisible(self._takes_requests and not self.slot.form)

    def _refresh_print_button(self) -> None:
        state = self.session.game.state
        buyer, title = self._purchase
        still_exists = title in state.units or title[1:] in state.cards  # the purchase may have been undone
        self._print_button.setText(_("Print the card of {unit} ({key})", key=key_name("Ctrl+P"), unit=title))
        self._print_button.setVisible(self._takes_requests and buyer == self._faction and still_exists)

    def _refresh_map(self) -> None:
        view = self.session.view
        faction = self._faction
        counties = tuple(code for code, county in view.counties.items() if faction and county.holder == faction)
        units = tuple(code for code, token in view.tokens.items() if token.faction == faction)
        self.map.show_picture(MapDisplay(view, lit=counties, ringed=units))
