"""A small form for one deed. It says what the deed costs, or why it cannot be done, while it is filled in."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.ui.fields import Choice, form, number
from voevoda.ui.widgets import button, column, label, row, say, shortcut
from voevoda.war.rules.deeds.apply_deed import attempt
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.text.deeds import tell_deed
from voevoda.war.ui.look_form import LookForm
from voevoda.war.ui.session import Session

Values = dict[str, Any]


class Blank(NamedTuple):
    """Its default's type tells the widget. Options and a callable default follow the choices above it."""

    key: str
    title: str
    default: object = ""
    options: Callable[[Values], dict[str, str]] | None = None
    least: int = 0
    longest: int = 200
    tip: str = ""


class Errand(NamedTuple):
    title: str
    blanks: Sequence[Blank]
    make: Callable[[Values], Deed]
    priced: bool = False
    by_hand: bool = False  # it needs a reason
    hint: str = ""


def usual_reason(session: Session) -> str:
    return _("setting up") if session.campaign.turn == 1 else ""


class ErrandForm(QFrame):
    done = Signal(object)  # the deed
    closed = Signal()

    def __init__(self, session: Session, errand: Errand, given: Values | None = None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session, self._errand = session, errand
        self.fields: dict[str, QWidget] = {}
        lines = form()
        for index, blank in enumerate(errand.blanks):
            field = self.fields[blank.key] = self._widget(blank, index)
            self._fill(blank, (given or {}).get(blank.key, self._default(blank)))
            field.setToolTip(f"<p>{escape(blank.tip)}</p>" * bool(blank.tip))
            title = label("" if isinstance(field, QCheckBox) else blank.title, wrap=False)
            lines.addRow(title, field) if blank.title else lines.addRow(field)
        if errand.hint:
            lines.addRow(label(errand.hint, "faint"))
        self.at_table, self.verdict = QCheckBox(_("Paid at the table")), label()
        self.at_table.toggled.connect(self._weigh)
        self.reason = QLineEdit(usual_reason(session) * errand.by_hand, maxLength=500)
        self.reason.setPlaceholderText(_("Reason") if errand.by_hand else _("To override, give a reason"))
        buttons = row(button(_("Do it (Enter)"), self._do, "main"), button(_("Cancel"), self.closed.emit), None)
        self.setLayout(
            column(label(errand.title, "heading"), lines, self.at_table, self.verdict, self.reason, buttons, margin=9)
        )
        self.at_table.setVisible(errand.priced and session.game.rules.settings.treasuries)
        for key, do in (("Return", self._do), ("Enter", self._do), ("Esc", self.closed.emit)):
            shortcut(self, key, do)
        self.setFocusProxy(next(iter(self.fields.values())))
        self._weigh()

    @property
    def values(self) -> Values:
        return {key: _value(field) for key, field in self.fields.items()}

    def _default(self, blank: Blank) -> Any:
        return blank.default(self.values) if callable(blank.default) else blank.default

    def _widget(self, blank: Blank, index: int) -> QWidget:
        if blank.options:
            return Choice(lambda _key: self._follow(index))
        default = self._default(blank)
        if isinstance(default, Faction):
            (look := LookForm(default)).changed.connect(self._weigh)
            return look
        if isinstance(default, bool):
            (box := QCheckBox(blank.title.replace("&", "&&"))).toggled.connect(self._weigh)
            return box
        if isinstance(default, int):
            (spin := number(blank.least, LARGEST_NUMBER, 0)).valueChanged.connect(self._weigh)
            return spin
        (line := QLineEdit(maxLength=blank.longest)).textEdited.connect(self._weigh)
        return line

    def _fill(self, blank: Blank, value: Any) -> None:
        with QSignalBlocker(field := self.fields[blank.key]):
            if isinstance(field, Choice) and blank.options:
                options = blank.options(self.values)
                field.offer(options, value if value in options else next(iter(options), None))
            elif isinstance(field, LookForm):
                field.show_look(value)
            else:
                field.metaObject().userProperty().write(field, value)

    def _follow(self, index: int) -> None:
        for blank in self._errand.blanks[index + 1 :]:
            if callable(blank.default) or blank.options:
                self._fill(blank, self._default(blank) if callable(blank.default) else self.values[blank.key])
        self._weigh()

    def put(self, key: str, value: object) -> None:
        self._fill(next(blank for blank in self._errand.blanks if blank.key == key), value)
        self._weigh()

    def point_at(self, *codes: str) -> None:
        """A click on the map fills the first choice that has what was clicked."""
        for index, blank in enumerate(self._errand.blanks):
            if code := next((one for one in codes if one and blank.options and one in blank.options(self.values)), ""):
                self._fill(blank, code)
                self._follow(index)
                return

    def _weigh(self) -> Deed | None:
        """Gives the deed, with the limits that it passes, unless it cannot be done at all."""
        try:
            for blank in self._errand.blanks:
                if isinstance(field := self.fields[blank.key], Choice) and not field.count():
                    raise RefusalError(_("{what}: there is none to choose.", what=blank.title))
            deed = replace(self._errand.make(self.values), at_table=self.at_table.isChecked())
            outcome = attempt(self._session.game, deed)
        except RefusalError as refusal:
            say(self.verdict, str(refusal), "error")
            self.reason.setVisible(self._errand.by_hand)
            return None
        price = _("Price: {price}.", price=outcome.price) if outcome.price and "money" not in outcome.limits else ""
        say(self.verdict, " ".join([*outcome.limits.values(), price]).strip(), "warning" if outcome.limits else "")
        self.reason.setVisible(self._errand.by_hand or bool(outcome.limits))
        return replace(deed, waived=tuple(outcome.limits))

    def _do(self) -> None:
        deed, session = self._weigh(), self._session
        if deed is None:
            return
        reason = " ".join(self.reason.text().split()) if self.reason.isVisible() else ""
        if self.reason.isVisible() and not reason:
            self.reason.setFocus()
            session.told.emit(_("Give a reason, or cancel."), "warning")
            return
        notice = tell_deed(deed, session.names)
        if session.try_to(partial(session.campaign.do, replace(deed, reason=reason)), notice):
            self.done.emit(deed)
        session.changed.emit()


def _value(field: QWidget) -> Any:
    if isinstance(field, Choice):
        return field.key
    if isinstance(field, LookForm):
        return field.look
    value = field.metaObject().userProperty().read(field)
    return " ".join(value.split()) if isinstance(value, str) else value


class ErrandSlot(QWidget):
    """Holds one form at a time."""

    opening = Signal()  # so that room is made first, or the window would grow
    done = Signal(object)
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form: ErrandForm | None = None
        self.setLayout(column())
        self.hide()

    def open(self, errand: Errand, given: Values | None = None) -> None:
        self.shut()
        self.form = ErrandForm(self._session, errand, given)
        self.opening.emit()
        self.form.done.connect(self.done)
        for signal in (self.form.done, self.form.closed):
            signal.connect(self._finished)
        if layout := self.layout():
            layout.addWidget(self.form)
        self.show()
        self.form.show()
        self.form.setFocus()

    def _finished(self) -> None:
        self.shut()
        self.closed.emit()

    def shut(self) -> None:
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self.form = None
        self.hide()
