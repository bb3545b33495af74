"""The Factions workspace, which is the counter at which the master serves factions and their people."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from voevoda.base.errors import RefusalError
from voevoda.base.factions import active_faction_names
from voevoda.base.language import _
from voevoda.ui.campaign.session import Audience
from voevoda.ui.fields import ChoiceBox
from voevoda.ui.keys import key_name
from voevoda.ui.table_page import TablePage
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, row, shortcut
from voevoda.war.entry.counter_actions import ALL_KEYS, CounterAction
from voevoda.war.entry.customer import Customer
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.visibility.view import View
from voevoda.war.ui.deed_form import DeedFormSlot
from voevoda.war.ui.factions.action_buttons import ActionButtons
from voevoda.war.ui.factions.pages import shows_people, write_faction_list, write_faction_page
from voevoda.war.ui.factions.person_box import PersonBox
from voevoda.war.ui.factions.person_page import write_person_page
from voevoda.war.ui.factions.print_button import PrintButton
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.printing.paper_sender import PaperSender
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_NOBODY = Account("")


class _Shown(NamedTuple):
    """What the page was last written from."""

    view: View
    customer: Account


class FactionsWorkspace(WarWorkspace):
    """Shows a customer's page, with a button for each thing that can be asked for, or else lists all the factions.

    While the page has the focus, a letter is a button's key. The focus goes to the box for a name when nobody is
    chosen and on Space. In a game with people it also goes there after a purchase, and when the workspace opens.
    """

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._chosen = _NOBODY
        self._expects_name = False  # once the form that is just closing has gone
        self._shown: _Shown | None = None
        self._last_commit_read: int | None = None
        self.paper_sender = PaperSender(session, self)

        self.factions = ChoiceBox(self.choose_faction)
        self.buttons = ActionButtons(self._press_button)
        self.person_box = PersonBox(session, lambda: self.buttons.by_key)
        self.page = TablePage(theme)
        self.slot = DeedFormSlot(session)
        self._serve_button = button(_("Turn to the player ({key})", key=key_name("F10")), self._turn_to_player, "small")
        self._print_button = PrintButton(session, self.paper_sender)
        top = row(self.factions, self._serve_button)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.person_box, self.page, self._print_button, self.slot, self.buttons, margin=10))

        self._bind_keys()
        self._connect_parts()

    def _bind_keys(self) -> None:
        shortcut(self, "F10", self._turn_to_player)
        shortcut(self, "Ctrl+P", self._print_button.print_card)
        for digit in range(1, 10):
            shortcut(self.page, str(digit), partial(self._choose_by_number, digit), only_in_focus=True)
        for key in ALL_KEYS:
            shortcut(self.page, key, partial(self._press_key, key), only_in_focus=True)
        self.page.installEventFilter(self)

    def _connect_parts(self) -> None:
        self.slot.opening.connect(self.refresh)
        self.slot.done.connect(self._note_deed)
        self.slot.closed.connect(self._form_closed)
        self.person_box.chosen.connect(self.choose_person)
        self.person_box.action_wanted.connect(self._open_form)
        self.person_box.number_pressed.connect(self._choose_by_number)
        self.person_box.left.connect(self._leave_person_box)

    @property
    def customer(self) -> Account:
        """Whose page is shown. For the list of all, its faction is empty."""
        if self.session.audience.master:
            return self._chosen
        return self.session.player or _NOBODY

    @property
    def _takes_requests(self) -> bool:
        return self.customer != _NOBODY and not self.session.audience.hands_off

    def unfinished(self) -> Account:
        return self._chosen

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, Account)
        self._chosen = unfinished

    def opened(self) -> None:
        self._take_focus()
        # The last customer may have left long ago, and the letters of the next one's name must not press buttons.
        if self._always_has_person_box and not self.slot.form:
            self.person_box.setFocus()

    def _take_focus(self) -> None:
        if self.slot.form:
            self.slot.form.setFocus()
        elif self.person_box.isVisible() and (self.customer == _NOBODY or self.person_box.typed):
            self.person_box.setFocus()
        else:
            self.page.setFocus()

    def audience_changed(self) -> None:
        self.slot.clear()
        self.person_box.clear()

    # Choosing a customer. Only the master can.

    def choose_faction(self, faction: str) -> None:
        """Show a faction's page or, given an empty string, the list of all."""
        self.choose(Account(faction))

    def choose_person(self, person: str, then: Callback | None = None) -> None:
        """Show a person's page. It may take slow work, so whatever must follow goes in `then`."""
        self.choose(Account(self.session.view.people[person].faction, person), then)

    def choose(self, customer: Account, then: Callback | None = None) -> None:
        """Show a customer's page. It may take slow work, so whatever must follow goes in `then`."""
        if not self.session.audience.master:
            return
        self._chosen = customer
        self.slot.clear()
        self.person_box.clear()

        def show(_nothing: object = None) -> None:
            self.page.setFocus()
            self.refresh()
            self._take_focus()
            if then:
                then()

        def refused(refusal: RefusalError) -> None:
            self._show_list()
            self.session.show_refusal(refusal)

        if work := self.slow_work():
            self.session.tasks.run(work, show, refused=refused, stopped=self._show_list)
        else:
            show()

    def _show_list(self) -> None:
        self._chosen = _NOBODY
        self.refresh()
        self._take_focus()

    def slow_work(self) -> Work | None:
        """Return the reading of the committed turns' ledgers, if a page needs them and they are not remembered."""
        campaign = self.session.campaign
        faction = self.customer.faction
        # Where names are typed they are read beforehand, since a blocking task would turn away the keys after a name.
        needs_ledger = faction in campaign.game.state.estates or self._always_has_person_box
        if not needs_ledger or not campaign.game.rules.settings.treasuries or campaign.turn == 1:
            return None
        last_commit = campaign.opening_of(campaign.turn)
        if last_commit == self._last_commit_read:
            return None

        def read_ledgers() -> None:
            self.session.chronology.ledger(next(iter(campaign.game.state.estates)))  # it remembers the others too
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

    @property
    def _always_has_person_box(self) -> bool:
        return self.session.audience.master and shows_people(self.session.view)

    def eventFilter(self, _page: QObject, event: QEvent) -> bool:
        """Begin a name when Space is pressed on the page or, with nobody chosen, any letter."""
        if not isinstance(event, QKeyEvent) or not self._begins_name(event):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.person_box.begin(event.text())
        event.accept()  # so that it is no button's key
        return True

    def _begins_name(self, event: QKeyEvent) -> bool:
        # A name that is typed in a player's view must go into the box too, or its letters would press buttons.
        if not (self.session.audience.master or self._takes_requests) or not self.session.view.people:
            return False
        if event.modifiers() not in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
            return False
        is_letter = event.text().isprintable() and bool(event.text()) and not event.text().isdigit()
        return event.key() == Qt.Key.Key_Space or (is_letter and self.customer == _NOBODY)

    def _leave_person_box(self) -> None:
        self.person_box.clear()
        (self.slot.form or self.page).setFocus()
        self.refresh()

    def _for_whoever_is_named(self, do: Callback) -> None:
        """Do something for the customer. A name that is typed but not yet taken must not be passed over."""
        if not self.person_box.typed:
            do()
        elif person := self.person_box.only_match:
            self.choose_person(person, do)
        else:
            self.person_box.setFocus()
            self.session.notified.emit(_("Choose the person first, or press Esc."), "warning")

    def _turn_to_player(self) -> None:
        def turn() -> None:
            if self.session.audience.master and self._chosen != _NOBODY:
                self.session.show_to(Audience(faction=self._chosen.faction, served=True, person=self._chosen.person))

        self._for_whoever_is_named(turn)

    # Serving.

    def _press_key(self, key: str) -> None:
        if action := self.buttons.by_key.get(key):
            self._press_button(action)

    def _press_button(self, action: CounterAction) -> None:
        self._for_whoever_is_named(partial(self._open_form, action))

    def _open_form(self, action: CounterAction) -> None:
        if self._takes_requests:
            self._print_button.forget()
            self.person_box.clear()
            session = self.session
            customer = Customer(session.campaign, self.customer, session.view, is_before_master=session.audience.master)
            self.slot.open(action.build_form(customer))

    def _note_deed(self, deed: deeds.FactionDeed) -> None:
        self._expects_name = self.session.audience.master and (bool(deed.person) or self._always_has_person_box)
        self._print_button.note(deed)

    def _form_closed(self) -> None:
        self.refresh()
        self._take_focus()
        if self._expects_name and self.person_box.isVisible():
            self.person_box.setFocus()  # the next in the queue is most likely another person
        self._expects_name = False

    # Showing.

    def refresh(self) -> None:
        faction_names = active_faction_names(self.session.view.factions)
        self._follow_chosen(faction_names)
        self._refresh_controls(faction_names)
        self._print_button.show_for(self.customer if self._takes_requests else None)
        self._refresh_page()
        self._refresh_map()

    def _follow_chosen(self, faction_names: dict[str, str]) -> None:
        """Keep up with a customer who has left the game, or a person who has gone over to another faction."""
        chosen = self._chosen
        if chosen.person:
            person = self.session.view.people.get(chosen.person)
            chosen = Account(person.faction, chosen.person) if person and not person.gone else Account(chosen.faction)
        if chosen.faction not in faction_names:
            chosen = _NOBODY
        if chosen != self._chosen and self.session.audience.master:
            self._chosen = chosen
            self.slot.clear()

    def _refresh_page(self) -> None:
        view = self.session.view  # it is a new one after any change to the game, or to the audience
        customer = self.customer
        if self._shown and self._shown.view is view and self._shown.customer == customer:
            return  # a long ledger is slow to lay out
        if self._shown is None or self._shown.customer != customer:
            self.page.verticalScrollBar().setValue(0)
        self._shown = None
        with self.page as page:
            if customer.person:
                write_person_page(page, self.session, customer.person, self.choose)
            elif customer.faction:
                write_faction_page(page, self.session, customer.faction, self.choose)
            else:
                write_faction_list(page, self.session, self.choose)
        self._shown = _Shown(view, customer)

    def _refresh_controls(self, faction_names: dict[str, str]) -> None:
        is_for_master = self.session.audience.master
        faction, person = self.customer
        options = {"": _("All factions")}
        for number, (key, name) in enumerate(faction_names.items(), start=1):
            options[key] = f"{number}  {name}"
        self.factions.offer(options, faction)
        self.factions.setEnabled(is_for_master)
        self._serve_button.setVisible(is_for_master and bool(faction))
        self.buttons.follow(self.session.game.rules)
        self.buttons.setVisible(self._takes_requests and not self.slot.form)
        is_box_in_use = self.person_box.line.hasFocus() or (is_for_master and bool(person))
        self.person_box.setVisible(self._always_has_person_box or is_box_in_use)
        self.person_box.refresh(self.session.names.account(faction, person) if faction else "")

    def _refresh_map(self) -> None:
        view = self.session.view
        faction, person = self.customer
        if person:
            own = belongings_of(self.session.game, person)
            counties, units = own.counties, own.units
        else:
            counties = [code for code, county in view.counties.items() if faction and county.holder == faction]
            units = [code for code, token in view.tokens.items() if token.faction == faction]
        self.map.show_picture(MapDisplay(view, lit=tuple(counties), ringed=tuple(units)))
