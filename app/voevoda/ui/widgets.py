"""Small parts that every panel uses. Whatever shows text here shows it as plain text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from voevoda.base.language import _, russian_key

Do = Callable[[], object]


def set_role(widget: QWidget, role: str) -> None:
    """The style sheet picks widgets by role."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return made


def say(target: QLabel, text: str, role: str = "") -> None:
    """A label with nothing to say takes no room."""
    target.setText(text)
    set_role(target, role)
    target.setVisible(bool(text))


def button(text: str, do: Do, role: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAutoDefault(True)  # so that Enter presses it
    made.clicked.connect(lambda: do())
    return made


def frame(role: str) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def _fill(layout: QBoxLayout, parts: Sequence[QWidget | QLayout | None], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def framed(header: Sequence[QWidget], rail: Sequence[QWidget], middle: QBoxLayout, side: QWidget) -> QLayout:
    """The window's four parts. The first widget of the header and of the middle takes the spare room."""
    top, left = frame("bar"), frame("bar")
    top.setLayout(line := row(*header))
    line.setContentsMargins(13, 2, 10, 5)
    line.setStretch(0, 1)
    left.setLayout(column(*rail, None, spacing=0))
    left.setMinimumWidth(96)
    left.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    middle.setStretch(0, 1)
    whole = column(top, row(left, middle, side, spacing=0), spacing=0)
    whole.setStretch(1, 1)
    return whole


def in_both_layouts(*keys: str) -> list[QKeySequence]:
    both = (one for key in keys for one in (key, _in_russian_layout(key)))
    return [QKeySequence(key) for key in dict.fromkeys(both)]


def _in_russian_layout(key: str) -> str:
    modifiers, plus, last = key.rpartition("+")
    return modifiers + plus + russian_key(last) if len(last) == 1 else key


def shortcut(owner: QWidget, key: str, do: Do, *, only_in_focus: bool = False) -> None:
    """It works while its owner is on show."""
    made = QShortcut(owner)
    if only_in_focus:
        made.setContext(Qt.ShortcutContext.WidgetShortcut)
    made.setKeys(in_both_layouts(key))
    made.activated.connect(do)
    made.activatedAmbiguously.connect(do)  # a system may offer a key in both layouts at once


def confirm(parent: QWidget, question: str) -> bool:
    """Ask a question in a dialog whose usual answer is No, and return whether the master said Yes."""
    buttons = QMessageBox.StandardButton
    return QMessageBox.question(parent, _("Voevoda"), question, buttons.Yes | buttons.No, buttons.No) == buttons.Yes


def soon(owner: QObject, do: Do) -> None:
    """Do this once the present event has been dealt with. Unlike `QTimer.singleShot`, it waits for a blocking task."""
    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(timer.deleteLater)
    timer.timeout.connect(do)
    timer.start(0)
