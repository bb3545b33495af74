"""The fields of a command's form. There is a kind of field for each kind of slot, and each gives the words to write."""

from abc import abstractmethod

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from voevoda.base.language import _
from voevoda.realm.client.choices import Choices, Options
from voevoda.realm.client.letter import quoted
from voevoda.realm.rules.model.formulas import TICKS
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.world import Record
from voevoda.realm.rules.orders.words import Slot
from voevoda.realm.text.faults import slot_name
from voevoda.realm.text.names import format_cell
from voevoda.realm.ui.widgets import offer_preferring
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import column, row, widget_of

_NOTHING = {"": "—"}
_LARGEST_COUNT = 999_999_999
_MOST_KINDS_OF_GOODS = 4
_CHOSEN_KINDS = ("thing", "code", "word", "technologies", "buildings", "improvements", "items")


class SlotField(QWidget):
    """The field for one slot."""

    changed = Signal()

    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self.slot = slot

    @abstractmethod
    def text(self) -> str:
        """Return the words for the slot, or nothing if it is not filled."""

    def fill(self, text: str) -> None:
        """Show what these words stand for, if the field can."""

    def offer(self, choices: Choices, subject: Record | None) -> None:
        """List what may be chosen. What is chosen already stays, if it is still there."""

    def take_cell(self, cell: Cell) -> bool:
        """Take a click on the map, and return whether the field had any use for it."""
        return False


class _OneChoice(SlotField):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.box = ChoiceBox(lambda _key: self.changed.emit())
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def text(self) -> str:
        return self.box.key

    def fill(self, text: str) -> None:
        offer_preferring(self.box, self.box.offered, [text])

    def offer(self, choices: Choices, subject: Record | None) -> None:
        options = choices.options(self.slot, subject)
        offer_preferring(self.box, _NOTHING | options if self.slot.optional else options)


class _SeveralChoices(SlotField):
    """A list with a tick for each choice. They are written in the order in which they were ticked."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._options: Options = {}
        self._ticked: list[str] = []
        self.list = QListWidget()
        self.list.setProperty("role", "dense")
        self.list.setFixedHeight(scaled(90))
        self.list.itemChanged.connect(self._item_ticked)
        self.setLayout(row(self.list))
        self.setFocusProxy(self.list)

    def _item_ticked(self, item: QListWidgetItem) -> None:
        words = list(self._options)[self.list.row(item)]
        self._ticked = [other for other in self._ticked if other != words]
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked.append(words)
        self.changed.emit()

    def text(self) -> str:
        return ", ".join(words for words in self._ticked if words in self._options)

    def fill(self, text: str) -> None:
        self._ticked = text.split(", ")
        self._list_options()

    def offer(self, choices: Choices, subject: Record | None) -> None:
        options = choices.options(self.slot, subject)
        if options != self._options:
            self._options = options
            self._list_options()

    def _list_options(self) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for words, shown in self._options.items():
                item = QListWidgetItem(shown)
                item.setCheckState(Qt.CheckState.Checked if words in self._ticked else Qt.CheckState.Unchecked)
                self.list.addItem(item)


class _Count(SlotField):
    """A whole number. If it may be left out, 0 stands for that."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        most = 100 if slot.kind == "share" else TICKS if slot.key == "tick" else _LARGEST_COUNT
        self.box = number_box(0, most, value=0)
        if slot.optional:
            self.box.setSpecialValueText(_NOTHING[""])
        self.box.valueChanged.connect(lambda: self.changed.emit())
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def text(self) -> str:
        return "" if self.slot.optional and not self.box.value() else str(self.box.value())

    def fill(self, text: str) -> None:
        with QSignalBlocker(self.box):
            self.box.setValue(min(int(text or 0), _LARGEST_COUNT))


class _Typed(SlotField):
    """A line of text. It serves for any kind of slot that has no better field."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.line = QLineEdit()
        if slot.kind in ("cell", "path"):
            self.line.setPlaceholderText(_("click on the map"))
        self.line.textChanged.connect(lambda: self.changed.emit())
        self.setLayout(row(self.line))
        self.setFocusProxy(self.line)

    def text(self) -> str:
        typed = self.line.text()
        # A comma would be dropped from a name, and a # would end any line.
        if self.slot.kind == "text" or (self.slot.kind == "message" and "#" in typed):
            return quoted(typed)
        return " ".join(typed.split())

    def fill(self, text: str) -> None:
        with QSignalBlocker(self.line):
            self.line.setText(text)

    def take_cell(self, cell: Cell) -> bool:
        if self.slot.kind not in ("cell", "path"):
            return False
        earlier = self.text() if self.slot.kind == "path" else ""
        self.line.setText(f"{earlier} {format_cell(cell)}".strip())
        return True


class _Equipment(SlotField):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._blanks = {"weapon": _("no weapon"), "armour": _("no armour"), "gear": _("no gear")}
        self.boxes = {kind: ChoiceBox(lambda _key: self.changed.emit()) for kind in self._blanks}
        self.setLayout(column(*self.boxes.values(), spacing=2))
        self.setFocusProxy(self.boxes["weapon"])

    def text(self) -> str:
        return ", ".join(box.key for box in self.boxes.values() if box.key)

    def fill(self, text: str) -> None:
        for box in self.boxes.values():
            offer_preferring(box, box.offered, [*text.split(", "), ""])

    def offer(self, choices: Choices, subject: Record | None) -> None:
        for kind, box in self.boxes.items():
            options = choices.equipment(kind, subject)
            offer_preferring(box, {"": self._blanks[kind]} | options)
            box.setVisible(bool(options) or kind == "weapon")


class _Goods(SlotField):
    """Rows of a count and an item. Another row comes when the last one is filled."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.counts = [number_box(0, _LARGEST_COUNT, value=0) for _row in range(_MOST_KINDS_OF_GOODS)]
        self.items = [ChoiceBox(lambda _key: self.changed.emit()) for _count in self.counts]
        self._rows = [widget_of(row(*pair)) for pair in zip(self.counts, self.items, strict=True)]
        self.setLayout(column(*self._rows, spacing=2))
        self.setFocusProxy(self.counts[0])
        for count in self.counts:
            count.valueChanged.connect(lambda: self._count_changed())
        self._show_rows()

    def _count_changed(self) -> None:
        self._show_rows()
        self.changed.emit()

    def _show_rows(self) -> None:
        last_filled = max((index for index, count in enumerate(self.counts) if count.value()), default=-1)
        for index, pair in enumerate(self._rows[1:], start=1):
            pair.setVisible(index <= last_filled + 1)

    def text(self) -> str:
        pairs = zip(self.counts, self.items, strict=True)
        return " ".join(f"{count.value()} {item.key}" for count, item in pairs if count.value() and item.key)

    def fill(self, text: str) -> None:
        """Show one count with its item."""
        count, _space, item = text.partition(" ")
        offer_preferring(self.items[0], self.items[0].offered, [item])
        with QSignalBlocker(self):
            self.counts[0].setValue(min(int(count), _LARGEST_COUNT))

    def offer(self, choices: Choices, subject: Record | None) -> None:
        for box in self.items:
            offer_preferring(box, choices.options(self.slot, subject))


def field_for(slot: Slot) -> SlotField:
    """Return a new field for a slot."""
    if slot.kind in _CHOSEN_KINDS or slot.key == "other":
        return _OneChoice(slot)
    by_kind: dict[str, type[SlotField]] = {
        "things": _SeveralChoices,
        "subjects": _SeveralChoices,
        "count": _Count,
        "share": _Count,
        "equipment": _Equipment,
        "goods": _Goods,
    }
    return by_kind.get(slot.kind, _Typed)(slot)


def slot_label(slot: Slot) -> str:
    """Return the label of a slot's field."""
    by_key = {
        "thing": _("What"),
        "things": _("What"),
        "mover": _("Who goes"),
        "rate": _("Per cent"),
        "ration": _("Food for each"),
        "people": _("People"),
        "tick": _("At tick"),
        "other": _("State"),
        "goal": _("To the cell"),
        "site": _("In the cell"),
        "end": _("To the city"),
        "goods": _("Goods"),
        "takes": _("In return"),
        "arms": _("Weapons"),
        "equipment": _("Equipment"),
        "technologies": _("In this order"),
        "seller": _("Seller"),
    }
    if slot.after == "into":
        return _("Into")
    if slot.kind == "word":
        return _("Choice")
    return by_key.get(slot.key) or slot_name(slot._replace(takes_all=False)).replace("|", ", ").capitalize()
