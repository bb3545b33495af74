"""Small parts that every panel uses. Whatever shows text here shows it as plain text."""

from collections.abc import Callable, Sequence

from PySide6 import QtWidgets
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from voevoda.base.language import _
from voevoda.ui.keys import sequences_of
from voevoda.ui.scale import scaled

Callback = Callable[[], object]

_RAIL_WIDTH = 96  # at least


def set_role(widget: QWidget, role: str) -> None:
    """Change a widget's look. The style sheet picks widgets by their role."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        # Qt styles a new widget by itself as it is shown, and PySide6 is slow to set up the type of a style.
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Return a label of plain text. A bare `QLabel` would read a user's text as HTML."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if wrap:
        widget.setMinimumWidth(1)  # or one long word would widen the window
    return widget


def show_message(target: QLabel, text: str, role: str = "") -> None:
    """Show a message in a label. With an empty message the label is hidden, and takes no room."""
    target.setText(text)
    set_role(target, role)
    target.setVisible(bool(text))


def button(text: str, do: Callback, role: str = "") -> QPushButton:
    """Return a button that calls `do`."""
    widget = QPushButton(text.replace("&", "&&"))
    widget.setProperty("role", role)
    widget.setAutoDefault(True)  # so that Enter presses it
    widget.clicked.connect(lambda: do())
    return widget


def frame(role: str) -> QFrame:
    """Return an empty frame with this role's look."""
    widget = QFrame()
    widget.setProperty("role", role)
    return widget


def _fill(layout: QBoxLayout, parts: Sequence[QWidget | QLayout | None], margin: int, spacing: int) -> None:
    edge = scaled(margin)
    layout.setContentsMargins(edge, edge, edge, edge)
    layout.setSpacing(scaled(spacing))
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """Lay the parts out from left to right. None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    """Lay the parts out from top to bottom. None is a stretch."""
    layout = QVBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def widget_of(layout: QLayout) -> QWidget:
    """Return a bare widget with this layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    """Return a frameless area in which the widget scrolls."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(widget)
    return area


def window_layout(header: Sequence[QWidget], rail: Sequence[QWidget], middle: QBoxLayout, side: QWidget) -> QLayout:
    """Lay out the window's four parts. The first widget of the header, and of the middle, takes the spare room."""
    header_row = row(*header)
    header_row.setContentsMargins(scaled(13), scaled(2), scaled(10), scaled(5))
    header_row.setStretch(0, 1)
    header_bar = frame("bar")
    header_bar.setLayout(header_row)

    rail_bar = frame("bar")
    rail_bar.setLayout(column(*rail, None, spacing=0))
    rail_bar.setMinimumWidth(scaled(_RAIL_WIDTH))
    rail_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    middle.setStretch(0, 1)
    body = row(rail_bar, middle, side, spacing=0)
    body.setStretch(1, 1)
    whole = column(header_bar, body, spacing=0)
    whole.setStretch(1, 1)
    return whole


def shortcut(owner: QWidget, key: str, do: Callback, *, only_in_focus: bool = False) -> None:
    """Bind a key and its second key, in either keyboard layout, for as long as its owner is on show."""
    binding = QShortcut(owner)
    if only_in_focus:
        binding.setContext(Qt.ShortcutContext.WidgetShortcut)
    binding.setKeys(sequences_of(key))
    binding.activated.connect(do)
    binding.activatedAmbiguously.connect(do)  # a system may offer a key in both layouts at once


def confirm(parent: QWidget, question: str) -> bool:
    """Ask a question in a dialog whose usual answer is No, and return whether the master said Yes."""
    buttons = QtWidgets.QMessageBox.StandardButton
    return (
        QtWidgets.QMessageBox.question(parent, _("Voevoda"), question, buttons.Yes | buttons.No, buttons.No)
        == buttons.Yes
    )


def call_soon(owner: QObject, do: Callback) -> None:
    """Do this once the present event has been dealt with. Unlike `QTimer.singleShot`, it waits for a blocking task."""
    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(timer.deleteLater)
    timer.timeout.connect(do)
    timer.start(0)
