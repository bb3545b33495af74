"""Small parts of forms."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import label


class TextField(QLineEdit):
    """A line of text that is stored on Enter, or when the focus leaves it."""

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
        """Show the stored text, and leave the cursor alone if it is there already."""
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class ChoiceBox(QComboBox):
    """A drop-down list whose choices have keys. `store` is given the key that the master picks."""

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
        """The key of the present choice, or an empty string."""
        return str(self.currentData() or "")

    def offer(self, choices: dict[str, str], current: str | None) -> None:
        """List these texts by their keys, and choose `current` if it is among them."""
        with QSignalBlocker(self):
            if list(choices.items()) != list(self.offered.items()):
                self.offered = choices
                self.clear()
                for key, text in choices.items():
                    self.addItem(text, key)
            self.setCurrentIndex(list(choices).index(current) if current in choices else -1)


class _NumberBox(QSpinBox):
    """A spin box that leaves the wheel to the form around it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # or scrolling a long form would change it


def number_box(least: int, most: int, value: int) -> QSpinBox:
    """Return a field for a whole number."""
    box = _NumberBox()
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setRange(least, most)
    box.setValue(value)
    return box


def form_layout(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Return a layout of labelled fields."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(scaled(5))
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows:
        layout.addRow(label(text, wrap=False), field)
    return layout


def swatch(colour: str) -> QIcon:
    """Return a square of one colour, which keeps that colour in a chosen row."""
    pixmap = QPixmap(scaled(16), scaled(16))
    pixmap.fill(Qt.GlobalColor.gray)  # a rim, or black would be lost in the dark theme
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect().adjusted(1, 1, -1, -1), QColor(colour))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def field_values(*fields: QWidget) -> list[object]:
    """Return the values of these fields, to be put back when the form is built again."""
    return [field.key if isinstance(field, ChoiceBox) else field.property(_value_property(field)) for field in fields]


def restore_field_values(values: list[object], *fields: QWidget) -> None:
    """Give the fields these values, without a signal from any of them."""
    for value, field in zip(values, fields, strict=True):
        with QSignalBlocker(field):
            if isinstance(field, ChoiceBox):
                key = str(value)
                field.offer(field.offered or {key: ""}, key)  # it may not be filled yet
            else:
                field.setProperty(_value_property(field), value)


def _value_property(field: QWidget) -> str:
    """Return the name of the Qt property that holds a field's value, such as "text" or "checked"."""
    return str(field.metaObject().userProperty().name())
