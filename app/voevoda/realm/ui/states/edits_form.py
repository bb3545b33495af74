"""The Edits tab: the master's changes to a state and to what it owns. Each is logged with its reason."""

from typing import cast

from msgspec.structs import asdict
from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.realm.rules.deeds.apply_deed import FIGURES, LARGEST_FIGURE
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Building, City, Force, Member, Mover, Spy, Stance, State
from voevoda.realm.rules.orders.words import WORD_LISTS
from voevoda.realm.text.deeds import describe_deed, figure_name
from voevoda.realm.text.names import Names, format_cell, order_word
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.widgets import offer_preferring
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.message_room import Remark
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row

_Thing = State | City | Building | Mover | Member


class EditsForm(QWidget):
    """Makes a deed from three choices, each of which narrows the next: a thing, a change, and that change's option."""

    def __init__(self, session: RealmSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self.destination: Cell | None = None  # where the thing is to be put
        self._filled_for: tuple[str, str, object] | None = None  # a thing's code, a change, and the present figure
        self.thing = ChoiceBox(lambda _key: session.changed.emit())
        self.change = ChoiceBox(lambda _key: session.changed.emit())
        self.option = ChoiceBox(lambda _key: session.changed.emit())
        self.value = number_box(-LARGEST_FIGURE, LARGEST_FIGURE, value=0)
        self.reason = QLineEdit(maxLength=LONGEST_NAME)
        self._fields = form_layout(
            (_("Of what"), self.thing),
            (_("Change"), self.change),
            ("", self.option),
            ("", self.value),
            (_("Reason"), self.reason),
        )
        self._destination_label = Remark()
        self.do_button = button(_("Do it"), self._do_deed, "main")
        self.log = TextPage(theme)
        self.setLayout(column(self._fields, self._destination_label, row(self.do_button, None), self.log))

    @property
    def takes_cell(self) -> bool:
        """Whether a click on the map should set the destination."""
        return self.change.key == "put"

    def refresh(self, picked: str) -> list[Cell]:
        """Fill the form, with the picked thing chosen if there is one, and return the cells to mark on the map."""
        names = self._session.names()
        things = _things_of(self._session.chosen_state, names.survey)
        titles = {code: names.state(code) if code.isdigit() else names.thing(code) for code in things}
        offer_preferring(self.thing, titles, [picked])
        thing = things[self.thing.key]
        offer_preferring(self.change, _changes_of(thing))
        offer_preferring(self.option, _options_of(thing, self.change.key, names))
        self._show_fields_for(thing)
        self._show_destination()
        self.do_button.setEnabled(self._is_complete())
        self._write_log(names)
        return self._cells_of(thing, names.survey)

    def _show_fields_for(self, thing: _Thing) -> None:
        change = self.change.key
        figures = asdict(thing)  # a change of a figure has the name of that field
        figure = figures.get(change, 0)
        subject = (thing.code, change, figure)
        if subject != self._filled_for:
            self._filled_for = subject
            self.destination = None
            self.value.setValue(int(figure))
        self._fields.setRowVisible(self.option, self.option.count() > 0)
        self._fields.setRowVisible(self.value, change == "give" or change in figures)

    def _show_destination(self) -> None:
        if not self.takes_cell:
            text = ""
        elif self.destination:
            text = f"→ {format_cell(self.destination)}"
        else:
            text = _("Click its new cell on the map.")
        self._destination_label.say(text, "faint")

    def _is_complete(self) -> bool:
        if self.takes_cell:
            return self.destination is not None
        if self.change.key in ("teach", "stance"):
            return self.option.count() > 0
        return True

    def _cells_of(self, thing: _Thing, survey: Survey) -> list[Cell]:
        if isinstance(thing, State):
            return []
        place = survey.world.cities[thing.city].at if isinstance(thing, Building) else survey.place_of(thing)
        return [place, self.destination] if self.destination else [place]

    def _write_log(self, names: Names) -> None:
        """Write every deed up to the turn that is being worked on, the latest first."""
        campaign = self._session.campaign
        present = self._session.game.world.turn
        with self.log as page:
            earlier_turns = {turn for turn in campaign.log.turns_with("deed") if turn < present}
            for turn in (present, *sorted(earlier_turns, reverse=True)):
                draft = self._session.draft if turn == present else campaign.draft_of(turn)
                if draft.changes:
                    page.heading(_("Turn {turn}", turn=turn))
                for deed in reversed(draft.changes):
                    page.line(describe_deed(deed, names))
            page.line(Styled(_("Every edit is logged here. Ctrl+Z takes back this turn's last."), "faint"))

    def _typed_deed(self) -> deeds.Deed:
        code = self.thing.key
        option = self.option.key
        reason = self.reason.text().strip()
        match self.change.key:
            case "give":
                return deeds.Give(code, {option: self.value.value()}, reason=reason)
            case "teach":
                return deeds.Teach(code, option, reason=reason)
            case "stance":
                towards, stance = option.split()
                return deeds.SetStance(code, towards, cast("Stance", stance), reason=reason)
            case "put":
                return deeds.Put(code, self.destination or (0, 0), reason=reason)
            case "remove":
                return deeds.Remove(code, reason=reason)
            case figure:
                return deeds.SetFigure(code, cast("deeds.Figure", figure), self.value.value(), reason=reason)

    def _do_deed(self) -> None:
        self._session.do_deeds(self._typed_deed(), then=self.reason.clear)


def _things_of(state: str, survey: Survey) -> dict[str, _Thing]:
    """Return a state and all that it owns, by code."""
    cities = survey.cities_of(state)
    things: list[_Thing] = [survey.world.states[state], *cities]
    things += survey.movers(state)
    things += survey.units_and_ships_of(state)
    things += survey.caravans_of(state)
    for city in cities:
        things += survey.buildings_in(city)
    return {thing.code: thing for thing in things}


def _changes_of(thing: _Thing) -> dict[str, str]:
    """Return the changes that can be made to a thing, with their titles."""
    changes: dict[str, str] = {figure: figure_name(figure) for figure in FIGURES.get(type(thing), ())}
    if isinstance(thing, State):
        changes["teach"] = _("give a technology")
        changes["stance"] = _("a stance")
        return changes
    if isinstance(thing, City):
        changes["give"] = _("add or take goods")
    if isinstance(thing, Force | Spy):
        changes["put"] = _("put it on another cell")
    changes["remove"] = _("remove it")
    return changes


def _options_of(thing: _Thing, change: str, names: Names) -> dict[str, str]:
    """Return the goods, technologies or stances that a change chooses among. Other changes have no options."""
    rules = names.rules
    if change == "give" and isinstance(thing, City):
        return {key: f"{names.item(key)} ({thing.goods.get(key, 0)})" for key in (FOOD, COINS, *rules.items)}
    if change == "teach" and isinstance(thing, State):
        return {key: str(technology.name) for key, technology in rules.technologies.items() if key not in thing.known}
    if change == "stance":
        others = [code for code in names.view.world.states if code != thing.code]
        return {
            f"{other} {stance}": f"{names.state(other)}: {order_word('stance', stance)}"
            for other in others
            for stance in WORD_LISTS["stance"]
        }
    return {}
