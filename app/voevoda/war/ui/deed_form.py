"""A small form for one deed. While it is filled in, it says what the deed costs, or why it cannot be done."""

from functools import partial
from html import escape
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit, QSizePolicy, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, label, row, shortcut, show_message, widget_of
from voevoda.war.entry.deed_form import DeedForm, FormField, Values, nothing_to_choose
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.text.deeds import describe_deed
from voevoda.war.ui.form_fields import CompoundField, PersonField, goods_field_that_fits
from voevoda.war.ui.look_form import LookForm
from voevoda.war.ui.session import WarSession

LONGEST_REASON = 500

_REASON_HEIGHT = 30


def usual_reason(session: WarSession) -> str:
    """Return the reason that is filled in beforehand. There is one only in the first turn."""
    return _("setting up") if session.campaign.turn == 1 else ""


class DeedFormView(QFrame):
    """Shows a deed's form, checks the deed after every change, and does it on Enter."""

    done = Signal(object)  # the deed
    closed = Signal()

    def __init__(self, session: WarSession, deed_form: DeedForm, preset: Values | None = None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._form = deed_form
        self._preset = preset or {}
        self.fields: dict[str, QWidget] = {}
        self._field_rows = self._build_fields(self._preset)

        self.at_table = QCheckBox(_("Paid at the table"))
        self.at_table.toggled.connect(self._check_deed)
        self.verdict = label()
        self.reason = self._build_reason_field()
        heading = label(deed_form.title, "heading")
        buttons = row(button(_("Do it (Enter)"), self._submit, "main"), button(_("Cancel"), self.closed.emit), None)
        self.setLayout(column(heading, self._field_rows, self.at_table, self._build_foot(), buttons, margin=9))
        self.at_table.setVisible(deed_form.is_priced and session.game.rules.settings.treasuries)

        shortcut(self, "Return", self._submit)
        shortcut(self, "Enter", self._submit)
        shortcut(self, "Esc", self.closed.emit)
        self.setFocusProxy(next(iter(self.fields.values())))
        self._check_deed()

    def _build_fields(self, preset: Values) -> QFormLayout:
        rows = form_layout()
        for index, field in enumerate(self._form.fields):
            widget = self._build_widget(field, index)
            self.fields[field.key] = widget
            self._fill(field, preset.get(field.key, self._default_of(field)))
            if field.tip:
                widget.setToolTip(f"<p>{escape(field.tip)}</p>")
            if field.title:
                title = "" if isinstance(widget, QCheckBox) else field.title  # a tick box shows its own
                rows.addRow(label(title, wrap=False), widget)
            else:
                rows.addRow(widget)
        if self._form.hint:
            rows.addRow(label(self._form.hint, "faint"))
        return rows

    def _build_widget(self, field: FormField, index: int) -> QWidget:
        if compound := self._build_compound_field(field):
            compound.changed.connect(self._check_deed)
            return compound
        if field.options:
            return ChoiceBox(lambda _key: self._refill_below(index))
        match self._default_of(field):
            case Faction() as look:
                look_form = LookForm(look)
                look_form.changed.connect(self._check_deed)
                return look_form
            case bool():
                tick_box = QCheckBox(field.title.replace("&", "&&"))
                tick_box.toggled.connect(self._check_deed)
                return tick_box
            case int():
                spin_box = number_box(field.least, LARGEST_NUMBER, 0)
                spin_box.valueChanged.connect(self._check_deed)
                return spin_box
            case _:
                line = QLineEdit(maxLength=field.longest)
                line.textEdited.connect(self._check_deed)
                return line

    def _build_compound_field(self, field: FormField) -> CompoundField | None:
        if field.person_of:
            return PersonField(self._session.view.people, field.person_of)
        if field.resources:
            return goods_field_that_fits(field.resources)
        return field.make_widget() if field.make_widget else None

    def _build_reason_field(self) -> QLineEdit:
        reason = QLineEdit(maxLength=LONGEST_REASON)
        if self._form.needs_reason:
            reason.setText(usual_reason(self._session))
            reason.setPlaceholderText(_("Reason"))
        else:
            reason.setPlaceholderText(_("To override, give a reason"))
        return reason

    def _build_foot(self) -> QWidget:
        """Return a place of one height, which the verdict shares with the reason whenever that is asked for."""
        room = MessageRoom(self.verdict, lines=3 if self._form.is_priced else 2)
        room.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        foot = widget_of(column(room, self.reason, spacing=0))
        foot.setFixedHeight(room.minimumHeight() + scaled(_REASON_HEIGHT))
        return foot

    def as_it_stands(self) -> tuple[DeedForm, Values]:
        """Return the form, and a preset with what it holds. A name is left out, as a preset one is never doubted."""
        values = {key: value for key, value in self.values.items() if not isinstance(self.fields[key], PersonField)}
        return self._form, self._preset | values

    @property
    def values(self) -> Values:
        """What the fields hold now."""
        return {key: _value_of(widget) for key, widget in self.fields.items()}

    def set_value(self, key: str, value: object) -> None:
        """Put a value into one field."""
        field = next(field for field in self._form.fields if field.key == key)
        self._fill(field, value)
        self._check_deed()

    def choose_clicked(self, *codes: str) -> None:
        """Answer a click on the map: choose what was clicked in the first list that offers any of these codes."""
        for index, field in enumerate(self._form.fields):
            for code in codes:
                if code and field.options and code in field.options(self.values):
                    self._fill(field, code)
                    self._refill_below(index)
                    return

    def _default_of(self, field: FormField) -> Any:
        return field.default(self.values) if callable(field.default) else field.default

    def _fill(self, field: FormField, value: Any) -> None:
        """Show a value without a signal. A list that does not offer it shows its first option."""
        widget = self.fields[field.key]
        with QSignalBlocker(widget):
            if isinstance(widget, ChoiceBox) and field.options:
                options = field.options(self.values)
                widget.offer(options, value if value in options else next(iter(options), None))
            elif isinstance(widget, LookForm):
                widget.show_look(value)
            elif isinstance(widget, CompoundField):
                widget.show_value(value, self.values)
            else:
                widget.metaObject().userProperty().write(widget, value)

    def _refill_below(self, index: int) -> None:
        """Bring the later fields into line with the list that has just changed."""
        for field in self._form.fields[index + 1 :]:
            if callable(field.default):
                self._fill(field, self._default_of(field))
            elif field.options or isinstance(self.fields[field.key], CompoundField):
                self._fill(field, self.values[field.key])
        self._check_deed()

    def _make_deed(self) -> Deed:
        for field in self._form.fields:
            widget = self.fields[field.key]
            if isinstance(widget, ChoiceBox) and not widget.count():
                raise nothing_to_choose(field)
            if isinstance(widget, CompoundField):
                widget.check()
        return replace(self._form.make_deed(self.values), at_table=self.at_table.isChecked())

    def _check_deed(self) -> Deed | None:
        """Show how the deed would go. Return it, with the limits that it passes waived, unless it cannot be done."""
        for field in self._form.fields:
            if field.is_asked:
                self._field_rows.setRowVisible(self.fields[field.key], field.is_asked(self.values))
        try:
            deed = self._make_deed()
            outcome = self._session.preview_deed(deed)
        except RefusalError as refusal:
            show_message(self.verdict, str(refusal), "error")
            self.reason.setVisible(self._form.needs_reason)
            return None
        sentences = list(outcome.exceeded_limits.values())
        if outcome.price and "money" not in outcome.exceeded_limits:
            sentences.append(_("Price: {price}.", price=self._session.names.goods(outcome.price)))
        show_message(self.verdict, " ".join(sentences).strip(), "warning" if outcome.exceeded_limits else "")
        self.reason.setVisible(self._form.needs_reason or bool(outcome.exceeded_limits))
        return replace(deed, waived=tuple(outcome.exceeded_limits))

    def _submit(self) -> None:
        session = self._session
        deed = self._check_deed()
        if deed is None:
            return
        reason = ""
        if self.reason.isVisible():
            reason = " ".join(self.reason.text().split())
            if not reason:
                self.reason.setFocus()
                session.notified.emit(_("Give a reason, or cancel."), "warning")
                return
        notice = describe_deed(deed, session.names)
        if session.try_to(partial(session.do_deed, replace(deed, reason=reason)), notice):
            self.done.emit(deed)
        session.changed.emit()


def _value_of(widget: QWidget) -> Any:
    if isinstance(widget, ChoiceBox):
        return widget.key
    if isinstance(widget, LookForm):
        return widget.look
    if isinstance(widget, CompoundField):
        return widget.value()
    value = widget.metaObject().userProperty().read(widget)
    return " ".join(value.split()) if isinstance(value, str) else value


class DeedFormSlot(QWidget):
    """The place in a workspace where one deed's form is shown at a time. While it is empty, it is hidden."""

    keeps_form_when_left = True

    opening = Signal()  # so that room is made first, or the window would grow
    done = Signal(object)  # the deed
    closed = Signal()

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self.form: DeedFormView | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def open(self, deed_form: DeedForm, preset: Values | None = None) -> None:
        """Show a form in place of any other. The preset values take the place of the fields' defaults."""
        self.clear()
        self.form = DeedFormView(self._session, deed_form, preset)
        self.opening.emit()
        self.form.done.connect(self.done)
        self.form.done.connect(self._form_finished)
        self.form.closed.connect(self._form_finished)
        self._layout.addWidget(self.form)
        self.show()
        self.form.show()
        self.form.setFocus()

    def form_to_reopen(self) -> tuple[DeedForm, Values] | None:
        return self.form.as_it_stands() if self.form else None

    def reopen_form(self, form: tuple[DeedForm, Values]) -> None:
        self.open(*form)

    def clear(self) -> None:
        """Drop the form, if there is one, without a signal."""
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self.form = None
        self.hide()

    def _form_finished(self) -> None:
        self.clear()
        self.closed.emit()
