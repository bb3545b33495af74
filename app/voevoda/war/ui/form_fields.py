"""The fields of a deed's form that are more than one line or one list: a person, goods, and things to tick."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QGridLayout, QLineEdit, QListWidget, QSpinBox, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER, LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.ui.fields import number_box
from voevoda.ui.message_room import Remark
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import column, label, scrolling, widget_of
from voevoda.war.entry.deed_form import Values
from voevoda.war.rules.model.goods import Goods, goods_of
from voevoda.war.rules.model.people import Person, may_be_one_person, people_in_play
from voevoda.war.rules.orders.person_names import namesakes, owner_named, people_meant, people_named

_RESOURCES_IN_A_ROW = 2
_MOST_RESOURCES_IN_SIGHT = 8
_SCROLLING_GOODS_HEIGHT = 110
_MOST_TICKS_IN_SIGHT = 5
_LEAST_TICK_LIST_HEIGHT = 60


class CompoundField(QWidget):
    """A field that is made of several widgets. It may depend on the fields above it."""

    changed = Signal()

    def value(self) -> Any:
        """Return what the field holds."""

    def show_value(self, value: Any, above: Values) -> None:
        """Show a value with no signal. `above` has the values of the form's earlier fields."""

    def check(self) -> None:
        """Raise `RefusalError` if what the field holds cannot be used."""


class PersonField(CompoundField):
    """Asks for an owner or a ruler. It completes the names of a faction's people, and says who is meant.

    Its value is a `Name`. With no faction, it offers the people of every faction.
    """

    def __init__(self, people: Mapping[str, Person], faction_of: Callable[[Values], str | None]) -> None:
        super().__init__()
        self._people = people
        self._faction_of = faction_of
        self._faction: str | None = None
        self._shown = Name()
        self.line = QLineEdit(maxLength=LONGEST_NAME)
        self._suggestions = QStringListModel(self)
        completer = QCompleter(self._suggestions, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.line.setCompleter(completer)
        self._remark = Remark()
        self.setLayout(column(self.line, self._remark, spacing=1))
        self.setFocusProxy(self.line)
        self.line.textEdited.connect(self._suggest)
        self.line.textChanged.connect(self._say_who_is_meant)
        self.line.textChanged.connect(self.changed)

    def value(self) -> Name:
        try:
            return self._meant()
        except RefusalError:
            return Name(self.line.text())

    def check(self) -> None:
        self._meant()

    def _meant(self) -> Name:
        if self.line.text() == str(self._shown):
            return self._shown  # in both languages, as it was
        return owner_named(self.line.text(), self._people, self._faction)

    def show_value(self, value: Name | str, above: Values) -> None:
        self._faction = self._faction_of(above)
        self._shown = value if isinstance(value, Name) else Name()
        with QSignalBlocker(self.line):
            self.line.setText(str(value))
        self._say_who_is_meant()

    def _suggest(self, typed: str) -> None:
        """List the names that the text may mean. One alone needs no list, which would take the next Enter."""
        keys = people_meant(typed, self._people, self._faction) if typed else []
        names = sorted(str(self._people[key].name) for key in keys)
        self._suggestions.setStringList(names if len(names) > 1 else [])

    def _say_who_is_meant(self) -> None:
        name = self.value()
        typed = " ".join(self.line.text().split())
        factions = {self._people[key].faction for key in namesakes(str(name), self._people)} if name else set()
        if not name or (factions and self._faction in (None, *factions)):
            self._remark.say(f"→ {name}" if str(name) != typed else "", "faint")
        elif factions:
            self._remark.say(self._describe_stranger(), "warning")
        else:
            self._remark.say("" if self._is_in_doubt() else _("A new person"), "faint")

    def _describe_stranger(self) -> str:
        """Return the remark on a name that only another faction has."""
        return _("A new person, though another faction has one of this name.")

    def _is_in_doubt(self) -> bool:
        try:
            self._meant()
        except RefusalError:
            return True
        return False


class RulerField(PersonField):
    """Asks for a county's ruler, who is of its holder's people, or of any faction's if it has been captured."""

    def _meant(self) -> Name:
        typed = self.line.text()
        if typed != str(self._shown) and (same := namesakes(typed, self._people)):
            return self._people[same[0]].name
        is_of_holder = typed == str(self._shown) or people_named(typed, self._people, self._faction)
        return super()._meant() if is_of_holder else owner_named(typed, self._people, None)

    def _describe_stranger(self) -> str:
        return f"→ {self.value()} · " + _("of another faction")


class NewNameField(CompoundField):
    """Asks for a new person's name, and warns if the faction that is chosen above has someone of a like name."""

    def __init__(self, people: Mapping[str, Person]) -> None:
        super().__init__()
        self._people = people
        self._faction = ""
        self.line = QLineEdit(maxLength=LONGEST_NAME)
        self._remark = Remark()
        self.setLayout(column(self.line, self._remark, spacing=1))
        self.setFocusProxy(self.line)
        self.line.textChanged.connect(self._warn_of_twins)
        self.line.textChanged.connect(self.changed)

    def value(self) -> str:
        return " ".join(self.line.text().split())

    def show_value(self, value: str, above: Values) -> None:
        self._faction = above["faction"]
        with QSignalBlocker(self.line):
            self.line.setText(value)
        self._warn_of_twins()

    def _warn_of_twins(self) -> None:
        mates = people_in_play(self._people, self._faction).values()
        alike = ", ".join(str(mate.name) for mate in mates if may_be_one_person(Name(self.value()), mate.name))
        self._remark.say(_("The faction has a like name: {names}.", names=alike) if alike else "", "warning")


class GoodsField(CompoundField):
    """Asks for so much of each resource. In a game of coins alone it is one bare number. Its value is `Goods`."""

    def __init__(self, resources: Mapping[str, Name], least: int = 0) -> None:
        super().__init__()
        self.boxes: dict[str, QSpinBox] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(scaled(4))
        for index, (key, name) in enumerate(resources.items()):
            box = number_box(least, LARGEST_NUMBER, 0)
            box.setAccessibleName(str(name))
            box.valueChanged.connect(self.changed)
            self.boxes[key] = box
            row_index, place = divmod(index, _RESOURCES_IN_A_ROW)
            if len(resources) > 1:
                grid.addWidget(label(str(name)), row_index, 2 * place, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(box, row_index, 2 * place + 1)
        self.setLayout(grid)
        self.setFocusProxy(next(iter(self.boxes.values())))

    def value(self) -> Goods:
        return goods_of({key: box.value() for key, box in self.boxes.items()})

    def show_value(self, value: Goods, above: Values) -> None:
        for key, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setValue(value.get(key, 0))


def goods_field_that_fits(resources: Mapping[str, Name]) -> GoodsField:
    """Return a field for goods. With very many resources it scrolls, so that two such fields fit the window."""
    field = GoodsField(resources)
    grid = field.layout()
    if grid and len(resources) > _MOST_RESOURCES_IN_SIGHT:
        area = scrolling(widget_of(grid))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setFixedHeight(scaled(_SCROLLING_GOODS_HEIGHT))
        field.setLayout(column(area))
    return field


class TicksField(CompoundField):
    """Asks for any number of things from a list. Its value is the ticked ones' keys."""

    def __init__(self, options_of: Callable[[Values], dict[str, str]]) -> None:
        super().__init__()
        self._options_of = options_of
        self._keys: list[str] = []
        self.list = QListWidget()
        self.list.setProperty("role", "dense")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemChanged.connect(self.changed)
        self._none = label("—", "faint")
        self.setLayout(column(self.list, self._none))
        self.setFocusProxy(self.list)

    def value(self) -> tuple[str, ...]:
        checked = Qt.CheckState.Checked
        return tuple(key for row, key in enumerate(self._keys) if self.list.item(row).checkState() == checked)

    def show_value(self, value: tuple[str, ...], above: Values) -> None:
        options = self._options_of(above)
        self._keys = list(options)
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems(list(options.values()))
            for row, key in enumerate(self._keys):
                self.list.item(row).setCheckState(Qt.CheckState.Checked if key in value else Qt.CheckState.Unchecked)
        self.list.ensurePolished()
        rows_height = min(len(options), _MOST_TICKS_IN_SIGHT) * self.list.sizeHintForRow(0)
        height = rows_height + 2 * self.list.frameWidth() + scaled(2)
        self.list.setMaximumHeight(height)
        self.list.setMinimumHeight(min(height, scaled(_LEAST_TICK_LIST_HEIGHT)))
        self.list.setVisible(bool(options))
        self._none.setVisible(not options)
