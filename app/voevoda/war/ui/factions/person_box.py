"""The field in which the master types a few letters of a customer's name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QSizePolicy, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.ui.keys import is_press_of, key_name
from voevoda.ui.widgets import Callback, call_soon, column, label, show_message
from voevoda.war.entry.counter_actions import CounterAction
from voevoda.war.rules.orders.person_names import people_meant
from voevoda.war.ui.session import WarSession

_MOST_ROWS_IN_SIGHT = 6
_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class _Offer(NamedTuple):
    text: str
    take: Callback


class PersonBox(QWidget):
    """Lists the people whom the typed letters may mean. Only Enter takes one, so a misspelt name buys nothing.

    `actions` returns what a customer can ask for, by key.
    """

    chosen = Signal(str)  # a person's id
    action_wanted = Signal(object)  # for the customer who is already at the counter
    number_pressed = Signal(int)  # a faction's
    left = Signal()  # with nobody new chosen

    def __init__(self, session: WarSession, actions: Callable[[], Mapping[str, CounterAction]]) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self._customer_name = ""
        self._first_action: CounterAction | None = None  # the one whose key was the first letter
        self._offers: list[_Offer] = []
        self.line = QLineEdit(maxLength=LONGEST_NAME)
        self.matches = QListWidget()
        self.matches.setProperty("role", "dense")
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._remark = label()
        self.setLayout(column(self.line, self.matches, self._remark, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusProxy(self.line)
        self.line.installEventFilter(self)
        self.line.textChanged.connect(self._list_offers)
        self.matches.clicked.connect(lambda: call_soon(self, self._take_offer))
        self._list_offers()

    @property
    def typed(self) -> str:
        """The letters that have been typed, and not yet taken for anyone."""
        return self.line.text().strip()

    @property
    def only_match(self) -> str:
        """The id of the person whom the letters mean, if there is just one."""
        keys = self._people_meant()
        return keys[0] if len(keys) == 1 else ""

    def _people_meant(self) -> list[str]:
        """Return the ids of those whom the letters may mean. While a player looks on, nobody else can be chosen."""
        if not self.typed or not self._session.audience.master:
            return []
        return people_meant(self.typed, self._session.view.people)

    def clear(self) -> None:
        """Forget what was typed."""
        self.line.clear()

    def begin(self, first_letter: str) -> None:
        """Take the focus for a new name, which begins so."""
        self._first_action = None
        self.show()
        self.line.setFocus()
        self.line.setText(first_letter.strip())

    def refresh(self, customer_name: str) -> None:
        """Follow a change of the game, or of who is at the counter. The name is empty if nobody is."""
        self._customer_name = customer_name
        self._list_offers()
        self._show_prompt(has_focus=self.line.hasFocus())

    def _show_prompt(self, *, has_focus: bool) -> None:
        if not has_focus:
            prompt = _("A person: {key}, then three letters of the name", key=key_name("Space"))
        elif self._customer_name:
            prompt = _("The next person's name. Enter goes on with this customer")
        else:
            prompt = _("Three letters of a person's name")
        self.line.setPlaceholderText(prompt)

    def _list_offers(self) -> None:
        people = self._session.view.people
        names = self._session.names
        keys = self._people_meant()
        offers = [
            _Offer(names.account(people[key].faction, key), partial(self.chosen.emit, key))
            for key in sorted(keys, key=lambda key: names.person(key).casefold())
        ]
        # A master who presses A and Enter for one more army must not find another customer at the counter.
        if len(self.typed) == 1 and self._first_action and self._customer_name:
            text = f"{self._first_action.title}: {self._customer_name}"
            offers.insert(0, _Offer(text, partial(self.action_wanted.emit, self._first_action)))
        self._offers = offers
        self.matches.clear()
        self.matches.addItems([offer.text for offer in offers])
        self.matches.setCurrentRow(0)
        if offers:
            rows_height = self.matches.sizeHintForRow(0) * min(len(offers), _MOST_ROWS_IN_SIGHT)
            self.matches.setFixedHeight(rows_height + 2 * self.matches.frameWidth())
        self.matches.setVisible(bool(offers))
        show_message(self._remark, self._why_nobody() if self.typed and not offers else "", "warning")

    def _why_nobody(self) -> str:
        if self._session.audience.master:
            return _("Nobody has such a name.")
        return _("To serve another person, first return to your own view.")

    def _take_offer(self) -> None:
        if self._offers:
            self._offers[self.matches.currentRow()].take()

    def eventFilter(self, _line: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._show_prompt(has_focus=event.type() == QEvent.Type.FocusIn)
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # An empty line has nothing to undo, so Ctrl+Z is left to take back the purchase.
            return not self.line.text() and bool(event.modifiers() & _COMMAND_MODIFIERS)
        return event.type() == QEvent.Type.KeyPress and self._answer_key(event)

    def _answer_key(self, event: QKeyEvent) -> bool:
        """Do what a key means here, and return False if it is simply to be typed."""
        key = event.key()
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if key == Qt.Key.Key_Escape or (is_enter and not self.typed):
            self.left.emit()
        elif is_enter:
            self._take_offer()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._offers:
            step = 1 if key == Qt.Key.Key_Down else -1
            self.matches.setCurrentRow((self.matches.currentRow() + step) % len(self._offers))
        elif not self.typed and Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            self.number_pressed.emit(key - Qt.Key.Key_0)
        elif not self.typed:
            self._first_action = self._action_of(event)
            return key == Qt.Key.Key_Space
        else:
            return False
        return True

    def _action_of(self, event: QKeyEvent) -> CounterAction | None:
        return next((action for key, action in self._actions().items() if is_press_of(event, key)), None)
