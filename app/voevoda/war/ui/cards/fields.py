"""The parts of the card form."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.factions import Faction
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import text_colour_on
from voevoda.painting.symbols import paint_emblem
from voevoda.ui.message_room import height_of_lines
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.widgets import label, row, set_role, widget_of

CAPTION_WIDTH = 62

_FIELD_WIDTH = 158
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)

_BANNER_HEIGHT = 48
_CORNER_RADIUS = 6
_EMBLEM_CENTRE = QPointF(25, 24)
_EMBLEM_SIZE = 30
_TEXT_LEFT = 12
_TEXT_LEFT_BESIDE_EMBLEM = 50
_TEXT_RIGHT_MARGIN = 8
_TITLE_MIDDLE = 15
_FACTS_MIDDLE = 35


class CardField(QLineEdit):
    """The field for a card's head or for one box. It turns the desk's own keys into signals."""

    step_wanted = Signal(int)  # Tab is 1, and Shift+Tab is -1
    arrow_pressed = Signal(int)  # Down is 1, and Up is -1
    space_pressed = Signal()  # just before the space is typed
    focused = Signal()
    lines_pasted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setAcceptDrops(False)  # the window takes dropped orders
        self.setFixedWidth(scaled(_FIELD_WIDTH))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
                self.step_wanted.emit(1 if event.key() == Qt.Key.Key_Tab else -1)
                return True
            # An empty field has nothing to undo, so the key is left for the campaign's undo.
            if event.type() == QEvent.Type.ShortcutOverride and not self.text() and any(map(event.matches, _UNDO_KEYS)):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        pasted = QGuiApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.arrow_pressed.emit(1 if key == Qt.Key.Key_Down else -1)
        elif key == Qt.Key.Key_Space:
            self.space_pressed.emit()
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Backspace and not self.text() and not event.isAutoRepeat():
            self.step_wanted.emit(-1)
        elif len(pasted.strip().splitlines()) > 1:
            self.lines_pasted.emit(pasted)
        else:
            super().keyPressEvent(event)


class FieldRow(QWidget):
    """One field of the card, with its reading beside it. Its `message_row` goes at the foot of the card."""

    def __init__(self) -> None:
        super().__init__()
        self.title = label(role="faint", wrap=False)
        self.title.setFixedWidth(scaled(CAPTION_WIDTH))
        self.field = CardField()
        self.reading = label()
        self.message = label()
        self._message_title = label(role="faint", wrap=False)
        self._message_title.setFixedWidth(scaled(CAPTION_WIDTH))
        self._message_title.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message_row = widget_of(row(self._message_title, self.message))
        self.message_row.hide()
        self.reading.setMinimumHeight(height_of_lines(2))
        layout = row(self.title, self.field, self.reading)
        layout.setStretchFactor(self.reading, 1)
        self.setLayout(layout)

    def show_message(self, text: str, tone: str) -> None:
        """Show an error or a warning, and mark the field in its colour. An empty text takes both away."""
        self._message_title.setText(self.title.text())
        self.message.setText(text)
        if text:
            set_role(self.message, tone)
        self.message_row.setVisible(bool(text))
        marked = "refused" if tone == "error" else "warned"
        set_role(self.field, marked if text else "box")


class CardBanner(DrawnWidget):
    """The top of the card: the faction's colour and emblem, and whose card it is."""

    def __init__(self, blank_colour: str) -> None:
        super().__init__()
        self.setFixedHeight(scaled(_BANNER_HEIGHT))
        self._blank_colour = blank_colour
        self.faction: Faction | None = None
        self.title = ""
        self.facts = ""

    def show_card(self, faction: Faction | None, title: str, facts: str) -> None:
        """Show these two lines, on the faction's colour if there is a faction."""
        if (faction, title, facts) != (self.faction, self.title, self.facts):
            self.faction = faction
            self.title = title
            self.facts = facts
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour = self.faction.colour if self.faction else self._blank_colour
        ink = text_colour_on(colour)
        left = _TEXT_LEFT_BESIDE_EMBLEM if self.faction else _TEXT_LEFT
        text_width = self.area.width() - left - _TEXT_RIGHT_MARGIN
        # The shape runs past the bottom edge, so that only its top corners are seen to be round.
        shape = self.area.adjusted(0, 0, 0, _CORNER_RADIUS + 2)
        title_font = font(16, bold=True)
        facts_font = font(12)
        with self.painter() as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(shape, _CORNER_RADIUS, _CORNER_RADIUS)
            if self.faction:
                paint_emblem(painter, _EMBLEM_CENTRE, _EMBLEM_SIZE, self.faction.emblem, ink)
            write(painter, left, _TITLE_MIDDLE, elided(self.title, title_font, text_width), title_font, ink)
            write(painter, left, _FACTS_MIDDLE, elided(self.facts, facts_font, text_width), facts_font, ink)
