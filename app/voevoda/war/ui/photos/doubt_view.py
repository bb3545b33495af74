"""Shows one doubtful tick card beside what it may say, and takes the master's decision with one key."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.keys import key_name
from voevoda.ui.widgets import Callback, button, column, label, row, show_message
from voevoda.war.campaign.entries import PhotoDoubted
from voevoda.war.campaign.photos import card_of_boxes, cards_handed_in, stored_picture
from voevoda.war.campaign.wording import describe_photo
from voevoda.war.rules.model.cards import Card, Move
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.ui.photos.picture_view import PictureView, image_of_webp
from voevoda.war.ui.session import WarSession

_MOST_READINGS = 6
_READINGS_ACROSS = 2


class DoubtView(QWidget):
    """Takes the map's place. It decides nothing itself, and tells what the master has chosen."""

    chosen = Signal(object)  # the Card
    typing_wanted = Signal(str)  # with the key that has been struck, if any
    left_out = Signal()
    came_in_time = Signal()  # all the cards that wait as late
    step_wanted = Signal(int)
    closed = Signal()

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self.doubt: PhotoDoubted | None = None
        self.readings: list[Card] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._heading = label(role="heading", wrap=False)
        self._source = label(role="faint")
        self._source.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._reasons = label(role="warning")
        self._earlier = label()
        self.picture = PictureView()
        self._reading_buttons = [
            _key_button("", partial(self._choose, index), "main") for index in range(_MOST_READINGS)
        ]
        self._in_time_button = _key_button("0:  " + _("This whole pile came in time"), self.came_in_time.emit, "main")
        top = row(self._heading, self._source)
        top.setStretch(1, 1)
        body = column(
            top,
            self._reasons,
            self._earlier,
            self._in_time_button,
            self.picture,
            self._grid(),
            self._other_keys(),
            margin=12,
        )
        self.setLayout(body)

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        for index, reading_button in enumerate(self._reading_buttons):
            reading_button.setMinimumWidth(1)  # or a long name would widen the window
            grid.addWidget(reading_button, *divmod(index, _READINGS_ACROSS))
        return grid

    def _other_keys(self) -> QWidget:
        self._next_button = _key_button("→ " + _("The next one"), partial(self.step_wanted.emit, 1))
        keys = QWidget()
        keys.setLayout(
            row(
                _key_button(f"{key_name('Tab')} {_('Type it')}", partial(self.typing_wanted.emit, "")),
                _key_button(f"{key_name('Del')} {_('Leave it out')}", self.left_out.emit),
                self._next_button,
                _key_button(f"{key_name('Esc')} {_('Later')}", self.closed.emit),
            )
        )
        return keys

    def show_doubt(self, doubt: PhotoDoubted, number: int, count: int, reader: Reader) -> None:
        """Show the doubt that has this number among those that wait."""
        if doubt != self.doubt:
            self.picture.show_image(self._image_of(doubt), doubt.marks, doubt.doubts)
        self.doubt = doubt
        self.readings = _readings_of(doubt, reader)
        if doubt.late:  # then even the sure cards wait
            title = _("After the deadline: card {number} of {count}", number=number, count=count)
        else:
            title = _("Doubtful card {number} of {count}", number=number, count=count)
        self._heading.setText(f"{title}: {doubt.unit}" if doubt.unit else title)
        self._source.setText(describe_photo(doubt.photo))
        lateness = [_("This card came in after the deadline.")] if doubt.late else []
        self._reasons.setText(" ".join([*lateness, *doubt.reasons]))
        self._in_time_button.setVisible(doubt.late)
        earlier = self._session.campaign.draft.cards_without_computers().get(doubt.unit)
        show_message(self._earlier, _("Already in: {card}", card=self._session.names.card(earlier)) if earlier else "")
        self._next_button.setVisible(count > 1)
        for index, reading_button in enumerate(self._reading_buttons):
            reading_button.setVisible(index < len(self.readings))
        for number, (reading_button, card) in enumerate(
            zip(self._reading_buttons, self.readings, strict=False), start=1
        ):
            key = key_name("Enter") if self._takes_enter else number
            reading_button.setText(f"{key}:  {self._describe(card)}".replace("&", "&&"))

    def forget(self) -> None:
        """Drop the picture and the words, which tell of a unit's orders."""
        self.doubt = None
        self.picture.show_image(QImage())

    def _image_of(self, doubt: PhotoDoubted) -> QImage:
        try:
            return image_of_webp(stored_picture(self._session.campaign.log.store, doubt.photo.picture))
        except RefusalError as refusal:
            self._session.notified.emit(str(refusal), "error")
            return QImage()

    def _describe(self, card: Card) -> str:
        names = self._session.names
        text = ", ".join(
            names.sector(action.to) if isinstance(action, Move) else write_action(action) for action in card.actions
        )
        return f"{text} · {_('late')}" if self.doubt and self.doubt.late else text

    @property
    def _takes_enter(self) -> bool:
        """Whether Enter alone takes the reading. It must never be a slip that replaces a card or makes one late."""
        doubt = self.doubt
        if doubt is None or len(self.readings) != 1 or doubt.needs_thought or doubt.late:
            return False
        return cards_handed_in(self._session.campaign.draft).get(doubt.unit, self.readings[0]) == self.readings[0]

    def _choose(self, index: int) -> None:
        if index < len(self.readings):
            self.chosen.emit(self.readings[index])

    def event(self, event: QEvent) -> bool:
        # Qt would take Tab for moving the focus.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab:
            self.typing_wanted.emit("")
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        text = event.text()
        if event.isAutoRepeat():  # or a held key would settle cards that nobody has seen
            return
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._takes_enter:
                self._choose(0)
        elif key == Qt.Key.Key_0 and self.doubt and self.doubt.late:
            self.came_in_time.emit()
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            self._choose(key - Qt.Key.Key_1)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.left_out.emit()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step_wanted.emit(1 if key == Qt.Key.Key_Right else -1)
        elif key == Qt.Key.Key_Escape:
            self.closed.emit()
        elif text.strip() and text.isprintable():
            self.typing_wanted.emit(text)
        else:
            super().keyPressEvent(event)


def _key_button(text: str, do: Callback, role: str = "") -> QPushButton:
    """Return a button that leaves the keyboard with the view."""
    key_button = button(text, do, role)
    key_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return key_button


def _readings_of(doubt: PhotoDoubted, reader: Reader) -> list[Card]:
    """Return the cards that the marks may stand for. Those that can no longer be played are left out."""
    if not doubt.choices:
        return []
    cards = []
    combinations: Sequence[tuple[str, ...]] = list(islice(product(*doubt.choices), _MOST_READINGS))
    for actions in combinations:
        with suppress(RefusalError):
            cards.append(card_of_boxes(reader, doubt.unit, actions))
    return list(dict.fromkeys(cards))
