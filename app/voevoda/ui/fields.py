"""Small parts of forms."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.ui.widgets import label


class Line(QLineEdit):
    """What is typed is stored on Enter, or on leaving."""

    def __init__(self, store: Callable[[str], object]) -> None:
        super().__init__()
        self._store = store
        self.setMaxLength(LONGEST_NAME)
        self.editingFinished.connect(self._finished)

    def _finished(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._store(self.text())

    def show_text(self, text: str, placeholder: str = "") -> None:
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class Choice(QComboBox):
    def __init__(self, store: Callable[[str], object] | None = None) -> None:
        super().__init__()
        self.offered: dict[str, str] = {}
        # Or one long name would widen the window.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        if store:
            self.activated.connect(lambda: store(self.key))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # or scrolling a long form would change it

    @property
    def key(self) -> str:
        return str(self.currentData() or "")

    def offer(self, choices: dict[str, str], current: str | None) -> None:
        """None shows no choice."""
        with QSignalBlocker(self):
            if list(choices.items()) != list(self.offered.items()):
                self.offered = choices
                self.clear()
                for key, text in choices.items():
                    self.addItem(text, key)
            self.setCurrentIndex(list(choices).index(current) if current in choices else -1)


class _Number(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # or scrolling a long form would change it


def number(least: int, most: int, value: int) -> QSpinBox:
    made = _Number()
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.setRange(least, most)
    made.setValue(value)
    return made


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(5)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows:
        layout.addRow(label(text, wrap=False), field)
    return layout


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(16, 16)
    pixmap.fill(QColor(colour))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def held_by(*fields: QWidget) -> list[object]:
    """For `put_back`, when the form is built again."""
    return [
        one.key if isinstance(one, Choice) else one.property(str(one.metaObject().userProperty().name()))
        for one in fields
    ]


def put_back(values: list[object], *fields: QWidget) -> None:
    for value, one in zip(values, fields, strict=True):
        with QSignalBlocker(one):
            if isinstance(one, Choice):  # which may not be filled yet
                one.offer(one.offered or {str(value): ""}, str(value))
            else:
                one.setProperty(str(one.metaObject().userProperty().name()), value)
