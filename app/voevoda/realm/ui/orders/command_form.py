"""The form of any command. It is built from the table of commands, so a new command needs nothing here."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.realm.client.choices import Choices
from voevoda.realm.client.forecast import Forecast, Journey
from voevoda.realm.client.letter import NewLine, command_text
from voevoda.realm.client.sites import good_sites
from voevoda.realm.client.tryout import Tryout, check_command, frees_workers, try_command
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Building, City, Record, Unit
from voevoda.realm.rules.orders.words import THING_KINDS, VERBS
from voevoda.realm.text.definitions import describe_definition
from voevoda.realm.text.names import format_cell, format_number, yield_name
from voevoda.realm.text.rulebook import command_explanations
from voevoda.realm.ui.orders.slot_fields import SlotField, field_for, slot_label
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row, widget_of

_TRYOUT_DELAY_MS = 100
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Letter(NamedTuple):
    view: View
    body: str
    choices: Choices
    forecast: Forecast | None  # it may be of the letter as it was a moment ago


class CommandForm(QWidget):
    """A list of the commands and, once one is chosen, its fields, its text, and what it would do."""

    command_given = Signal(object)  # a `NewLine`
    map_changed = Signal()
    toggled = Signal()  # it has opened or closed

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._letter: _Letter | None = None
        self._subject_text = ""
        self._route_ends = ("", "")  # the cities that the path in its field leads between
        self._tryout: Tryout | None = None
        self.tryout_task = Task(self)
        self.tryout_task.done.connect(self._show_tryout)
        self._explanations = command_explanations()
        self.fields: dict[str, SlotField] = {}
        self.verb = ChoiceBox(self.open)
        self.verb.setMaxVisibleItems(20)
        self.verb.offer({"": _("Any other order…")} | self._verb_titles(), "")
        self.page = TextPage(theme)
        self.page.setMinimumHeight(scaled(60))
        self.add_button = button(_("Put it in the letter"), self._give, "main")
        self._holder = column()
        self._fields_widget = QWidget()
        self._holder.addWidget(self._fields_widget)
        buttons = row(self.add_button, button(_("Cancel"), self.close_form), None)
        self._body = widget_of(column(self._holder, buttons, self.page))
        self.setLayout(column(self.verb, self._body))
        self._body.hide()

    def _verb_titles(self) -> dict[str, str]:
        titles = {}
        for key, verb in VERBS.items():
            first_sentence = self._explanations.get(key, "").split(". ")[0].removesuffix(".")
            titles[key] = " · ".join(filter(None, (str(verb.word), first_sentence)))
        return titles

    @property
    def is_open(self) -> bool:
        return bool(self.fields)

    def follow_letter(self, view: View, body: str, forecast: Forecast | None) -> None:
        """Take the letter that the command would be added to, and what may be chosen after it."""
        if self._letter and self._letter.view is not view:
            self.close_form()
        self._letter = _Letter(view, body, Choices(view, forecast.ordered if forecast else None), forecast)
        if self.is_open:
            self._offer_choices()
            self._try_out()

    def abandon_work(self) -> None:
        self.tryout_task.abandon()

    # Opening and filling

    def open(self, verb: str, values: Mapping[str, str] | None = None) -> None:
        """Show a command's form with these slots filled, and the others as is usual. With no verb, close it."""
        self.verb.offer(self.verb.offered, verb)
        self._build_fields(verb)
        self._body.setVisible(self.is_open)
        self.tryout_task.abandon()
        self._tryout = None
        self._route_ends = ("", "")
        if self.is_open:
            self._fill({key: text for key, text in (values or {}).items() if text})
            self._try_out()
        self.toggled.emit()
        self.map_changed.emit()
        if self.is_open:
            fields = list(self.fields.values())
            next((field for field in fields if field.slot.key not in (values or {})), fields[-1]).setFocus()

    def close_form(self) -> None:
        self.open("")

    def _build_fields(self, verb: str) -> None:
        self.fields = {slot.key: field_for(slot) for slot in VERBS[verb].slots} if verb and self._letter else {}
        for field in self.fields.values():
            field.changed.connect(self._field_changed)
        fresh = widget_of(form_layout(*((slot_label(field.slot), field) for field in self.fields.values())))
        self._holder.replaceWidget(self._fields_widget, fresh)
        self._fields_widget.hide()
        self._fields_widget.deleteLater()
        self._fields_widget = fresh
        fresh.show()
        chain: list[QWidget] = [self.verb, *self.fields.values(), self.add_button]
        for earlier, later in pairwise(chain):
            self.setTabOrder(earlier, later)

    @property
    def _choices(self) -> Choices:
        assert self._letter is not None
        return self._letter.choices

    @property
    def _first_field(self) -> SlotField:
        return next(iter(self.fields.values()))

    def _subject(self) -> Record | None:
        """Return the thing that the first slot names, if it names one."""
        first = self._first_field
        return self._choices.thing_called(first.text()) if first.slot.kind in THING_KINDS else None

    def _offer_choices(self) -> None:
        self._first_field.offer(self._choices, None)
        subject = self._subject()
        for field in list(self.fields.values())[1:]:
            field.offer(self._choices, subject)

    def _fill(self, values: Mapping[str, str]) -> None:
        first = self._first_field
        first.offer(self._choices, None)
        if text := values.get(first.slot.key) or self._choices.usual_value(self.verb.key, first.slot, None):
            first.fill(text)
        self._offer_choices()
        self._subject_text = first.text()
        subject = self._subject()
        for key, field in list(self.fields.items())[1:]:
            if text := values.get(key) or self._choices.usual_value(self.verb.key, field.slot, subject):
                field.fill(text)
        if "site" not in values and (sites := self.sites()):
            self.fields["site"].fill(format_cell(sites[0]))
        self._lay_caravan_path()

    def _lay_caravan_path(self) -> None:
        """Fill a trade route's path with the way round what is known, whenever one of its ends has changed."""
        if not self.fields.keys() >= {"end", "path"}:
            return
        origin = self._subject()
        end = self._choices.thing_called(self.fields["end"].text())
        if isinstance(origin, City) and isinstance(end, City) and (origin.code, end.code) != self._route_ends:
            self._route_ends = (origin.code, end.code)
            self.fields["path"].fill(self._choices.caravan_path(origin, end))

    def _field_changed(self) -> None:
        if self._first_field.slot.kind in THING_KINDS and self._first_field.text() != self._subject_text:
            self._fill({})
        self._lay_caravan_path()
        self._try_out()

    def take_cell(self, cell: Cell) -> bool:
        """Give a click on the map to the field that wants it, and return whether there is one."""
        return any(field.take_cell(cell) for field in self.fields.values())

    # What it would do

    def _values(self) -> dict[str, str]:
        return {key: field.text() for key, field in self.fields.items()}

    def command(self) -> str:
        """Return the command as the fields now have it."""
        return command_text(self.verb.key, self._values())

    def _is_filled(self) -> bool:
        return all(field.text() or field.slot.optional for field in self.fields.values())

    def _new_line(self) -> NewLine:
        assert self._letter is not None
        return NewLine(self.command(), frees_workers(self._letter.view, self.verb.key, self._values()))

    def _try_out(self) -> None:
        self.add_button.setEnabled(self._is_filled())
        self.tryout_task.abandon()
        self._show_tryout(None)
        if self._letter and self._is_filled():
            view, body, _choices, _forecast = self._letter
            work = partial(try_command, view, body, self._new_line())
            self.tryout_task.start(work, _TRYOUT_DELAY_MS)

    def _show_tryout(self, tryout: Tryout | None) -> None:
        self._tryout = tryout
        is_skipped = tryout is not None and tryout.is_skipped
        self.add_button.setText(_("Put it in anyway") if is_skipped else _("Put it in the letter"))
        with self.page as page:
            page.line(Styled(self.command(), "bold"))
            for fault in tryout.faults if tryout else ():
                page.line(Styled(fault, "error"))
            if is_skipped:
                page.line(Styled(_("As it stands, this line will be skipped."), "error"))
            for caution in tryout.cautions if tryout else ():
                page.line(Styled(caution, "warning"))
            for outcome in tryout.outcomes if tryout else ():
                page.line(Styled(outcome, "good"))
            self._write_facts(page)
            page.line(Styled(self._explanations.get(self.verb.key, ""), "faint"))
        self.map_changed.emit()

    def _write_facts(self, page: TextPage) -> None:
        """Write what helps to fill the fields: what the chosen definition is, what the city has, where to settle."""
        names = self._choices.names
        subject = self._subject()
        for field in self.fields.values():
            if not field.text() and field.slot.kind in (*THING_KINDS, "technologies") and not field.slot.optional:
                page.line(
                    Styled(_("{field}: there is nothing to choose from.", field=slot_label(field.slot)), "warning")
                )
            for definition in self._choices.definitions(field.slot, subject).values():
                if str(definition.name) == field.text():
                    does, takes = describe_definition(definition, names)
                    page.line(Styled(str(definition.name), "bold"), f" — {does}. ", _("It takes: {what}.", what=takes))
        city = names.view.world.cities[subject.city] if isinstance(subject, Building) else subject
        if isinstance(city, City) and self.fields.keys() & {"people", "goods"}:
            page.line(_("Free residents: {free}. In store: {goods}.", free=city.free, goods=names.goods(city.goods)))
        if sites := self.sites():
            page.line(_("Good places, which are marked on the map:"))
        for site in sites:
            powers = names.survey.powers(site, names.view.reader)
            figures = ", ".join(f"{yield_name(key)} {format_number(powers[key])}" for key in ("food", "production"))
            page.line(Link(format_cell(site), partial(self.take_cell, site)), f" · {figures}", indent=12)

    def sites(self) -> list[Cell]:
        """Return the cells to suggest for a new city, if that is what the form is for."""
        subject = self._subject() if "site" in self.fields else None
        forecast = self._letter.forecast if self._letter else None
        return good_sites(forecast, subject) if forecast and isinstance(subject, Unit) else []

    @property
    def journeys(self) -> list[Journey]:
        """The journeys that the command would begin."""
        return self._tryout.journeys if self._tryout else []

    def _give(self) -> None:
        if not (self._letter and self.is_open and self._is_filled()):
            return
        line = self._new_line()
        if self._tryout is None:  # the player has been quicker than the tryout, and has seen no fault yet
            checked = check_command(self._letter.view, self._letter.body, line)
            if checked.is_skipped:
                self._show_tryout(checked)
                return
        self.close_form()
        self.command_given.emit(line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_open and event.key() in _ENTER_KEYS:
            self._give()
        elif self.is_open and event.key() == Qt.Key.Key_Escape:
            self.close_form()
        else:
            super().keyPressEvent(event)
