"""The parts of the card form."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.factions import Faction
from voevoda.painting.fonts import elided, font, write
from voevoda.painting.inks import legible_on, smoothly
from voevoda.painting.symbols import paint_emblem
from voevoda.ui.widgets import column, label, row, say, set_role

_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Field(QLineEdit):
    stepped = Signal(int)  # Tab is 1, and Shift+Tab is -1
    chose = Signal(int)  # Down is 1, and Up is -1
    spaced = Signal()  # just before a space is typed
    focused = Signal()
    pasted_lines = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setAcceptDrops(False)  # the window takes dropped orders
        self.setFixedWidth(158)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
                self.stepped.emit(1 if event.key() == Qt.Key.Key_Tab else -1)
                return True
            # An empty field has nothing to undo, so the key is left for the campaign's undo.
            if event.type() == QEvent.Type.ShortcutOverride and not self.text() and any(map(event.matches, _UNDO_KEYS)):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasting = event.matches(QKeySequence.StandardKey.Paste)
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.chose.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Space:
            self.spaced.emit()
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Backspace and not self.text() and not event.isAutoRepeat():
            self.stepped.emit(-1)
        elif pasting and len((text := QGuiApplication.clipboard().text()).strip().splitlines()) > 1:
            self.pasted_lines.emit(text)
        else:
            super().keyPressEvent(event)


class BoxRow(QWidget):
    """One box of the card, with its reading beside it and any trouble below."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.field = label(role="faint", wrap=False), Field()
        self.reading, self.trouble = label(), label()
        self.title.setFixedWidth(62)
        self.trouble.hide()
        self.setLayout(column(top := row(self.title, self.field, self.reading), self.trouble, spacing=2))
        top.setStretch(2, 1)

    def tell(self, text: str, tone: str) -> None:
        if text != self.trouble.text():
            say(self.trouble, text, tone)
        set_role(self.field, "refused" if text and tone == "error" else "box")


class Banner(QWidget):
    """The top of the card: the faction's colour and emblem, and whose card it is."""

    def __init__(self, blank: str) -> None:
        super().__init__()
        self.setFixedHeight(48)
        self._blank = blank
        self.faction: Faction | None = None
        self.title = self.facts = ""

    def show_card(self, faction: Faction | None, title: str, facts: str) -> None:
        if (faction, title, facts) != (self.faction, self.title, self.facts):
            self.faction, self.title, self.facts = faction, title, facts
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour = self.faction.colour if self.faction else self._blank
        ink, left = legible_on(colour), 50 if self.faction else 12
        with smoothly(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0, 0, 0, 8), 6, 6)
            if self.faction:
                paint_emblem(painter, QPointF(25, 24), 30, self.faction.emblem, ink)
            for middle, text, typeface in ((15, self.title, font(16, bold=True)), (35, self.facts, font(12))):
                write(painter, left, middle, elided(text, typeface, self.width() - left - 8), typeface, ink)
