"""The fields of an entry's form. Each shows one value of the rules, and says when the master has changed it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.language import LANGUAGES, Name
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.widgets import column
from voevoda.war.entry.deed_form import Values
from voevoda.war.ui.form_fields import CompoundField


def tidy_text(line: QLineEdit) -> str:
    """Return what is typed in a line as a file would keep it, with single spaces and no control characters."""
    return Field(line.text()).text()


class NameField(CompoundField):
    """Asks for a name in both languages. Where one is left empty the other is used, and is shown there faintly."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = {language: QLineEdit(maxLength=LONGEST_NAME) for language in LANGUAGES}
        for line in self.lines.values():
            line.textEdited.connect(self._show_stand_ins)
            line.textEdited.connect(self.changed)
        self.setLayout(form_layout(*((LANGUAGES[language], line) for language, line in self.lines.items())))
        self.setFocusProxy(self.lines["en"])

    def value(self) -> Name:
        return Name(en=tidy_text(self.lines["en"]), ru=tidy_text(self.lines["ru"]))

    def show_value(self, value: Name, above: Values) -> None:
        self.lines["en"].setText(value.en)
        self.lines["ru"].setText(value.ru)
        self._show_stand_ins()

    def _show_stand_ins(self) -> None:
        for line in self.lines.values():
            line.setPlaceholderText(str(self.value()))


class NumberField(CompoundField):
    """Asks for a whole number within bounds."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__()
        self.box = number_box(least, most, least)
        self.box.valueChanged.connect(self.changed)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def value(self) -> int:
        return self.box.value()

    def show_value(self, value: int, above: Values) -> None:
        with QSignalBlocker(self.box):
            self.box.setValue(value)


class ChoiceField(CompoundField):
    """Asks for one of a few things. Its value is that thing's key."""

    def __init__(self, choices: dict[str, str]) -> None:
        super().__init__()
        self._choices = choices
        self.box = ChoiceBox(lambda _key: self.changed.emit())
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def value(self) -> str | None:
        return self.box.key if self.box.count() else None

    def show_value(self, value: str, above: Values) -> None:
        self.box.offer(self._choices, value)


class FlagField(CompoundField):
    """Asks whether something is so."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.box = QCheckBox(text)
        self.box.clicked.connect(self.changed)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def value(self) -> bool:
        return self.box.isChecked()

    def show_value(self, value: Any, above: Values) -> None:
        self.box.setChecked(value)


class FlagsField(CompoundField):
    """Asks for any number of things, with all of them in sight. Its value is the ticked ones' keys.

    Only those are on show that `is_possible` allows at the time.
    """

    def __init__(self, options: dict[str, str], is_possible: Callable[[str], bool] = lambda _key: True) -> None:
        super().__init__()
        self._is_possible = is_possible
        self.boxes = {key: QCheckBox(text.replace("&", "&&")) for key, text in options.items()}
        for box in self.boxes.values():
            box.setMinimumWidth(1)  # or one long name would widen the form
            box.clicked.connect(self.changed)
        self.setLayout(column(*self.boxes.values(), spacing=4))

    def value(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.isChecked())

    def show_value(self, value: tuple[str, ...], above: Values) -> None:
        for key, box in self.boxes.items():
            box.setChecked(key in value)
            box.setVisible(self._is_possible(key))
