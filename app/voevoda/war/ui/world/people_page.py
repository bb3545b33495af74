"""What stands beside the table of people: the forms for the chosen person, that person's things, and likely twins."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from voevoda.base.language import _
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column
from voevoda.war.entry.deed_form import Values
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.people import people_in_play
from voevoda.war.rules.orders.person_names import likely_twins
from voevoda.war.text.names import comma_list
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.person_forms import PersonFormBuilder, PersonForms, person_forms_by_title

OpenPersonForm = Callable[[PersonFormBuilder, Values], None]  # is given the form, and what to fill in

_BUTTONS_IN_A_ROW = 2
_MOST_TWINS = 30


class PeoplePage(QWidget):
    """Tells of the person whose row is chosen, and opens the master's forms with that person filled in."""

    def __init__(self, session: WarSession, theme: Theme, open_form: OpenPersonForm) -> None:
        super().__init__()
        self._session = session
        self._open_form = open_form
        self._person = ""
        self.page = TextPage(theme)
        buttons = QGridLayout()
        for index, (title, build_form) in enumerate(person_forms_by_title().items()):
            buttons.addWidget(button(title, partial(self._open, build_form)), *divmod(index, _BUTTONS_IN_A_ROW))
        self.setLayout(column(buttons, self.page))

    def _open(self, build_form: PersonFormBuilder) -> None:
        person = self._session.game.state.people.get(self._person)
        self._open_form(build_form, {"faction": person.faction, "person": self._person} if person else {})

    def show_person(self, key: str) -> None:
        """Write the page afresh, about the person who has this id, if any."""
        self._person = key
        with self.page as page:
            if key:
                self._write_belongings(page, key)
            self._write_twins(page)
            if not people_in_play(self._session.game.state.people):
                hint = _("People are the players' characters, who own things. Add one, or paste a list of them.")
                page.line(Styled(hint, "faint"))
            elif not key:
                page.line(Styled(_("Choose a row to see what that person owns."), "faint"))

    def _write_belongings(self, page: TextPage, key: str) -> None:
        state = self._session.game.state
        names = self._session.names
        things = belongings_of(self._session.game, key)
        page.heading(names.person(key), " · ", state.factions[state.people[key].faction])
        enterprises = [
            f"{enterprise.name} ({code})"
            for code, enterprise_id in things.enterprises
            for enterprise in state.counties[code].enterprises
            if enterprise.id == enterprise_id
        ]
        lists = {
            _("Units"): [f"{code} ({names.kind(state.units[code].kind)})" for code in things.units],
            _("Enterprises"): enterprises,
            _("Operations"): [f"#{serial}" for serial in things.cards if not state.cards[serial].spent],
            _("Counties"): [names.sector(code) for code in things.counties],
        }
        for caption, listed in lists.items():
            if listed:
                page.line(f"{caption}: {comma_list(listed)}")
        if not any(lists.values()):
            page.line(Styled(_("No units, enterprises, cards or counties."), "faint"))

    def _write_twins(self, page: TextPage) -> None:
        state = self._session.game.state
        pairs = likely_twins(state.people)
        if pairs:
            page.heading(Styled(_("These may be one person ({count})", count=len(pairs)), "warning"))
        for twins in pairs[:_MOST_TWINS]:
            person = state.people[twins.person]
            preset = {"faction": person.faction, "person": twins.person, "into": twins.into}
            merge = Link(_("merge them"), partial(self._open_form, PersonForms.merge, preset))
            both = f"{person.name} — {state.people[twins.into].name}"
            page.line(state.factions[person.faction], f": {both} · ", merge)
