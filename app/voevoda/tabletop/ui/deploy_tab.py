"""Setting units out by the master's hand, and the sizes of the table and of a base."""

import re
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.factions import COLOURS, EMBLEMS, NAMED_COLOURS
from voevoda.base.language import Name, _, current_language
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.deployment import misplaced, with_room
from voevoda.tabletop.rules.table import (
    BASE_SIDES,
    LONGEST_TABLE,
    MOST_BASES,
    MOST_SPEED,
    MOST_UNITS,
    STEP,
    Army,
    Base,
    Formation,
    Point,
    Table,
)
from voevoda.tabletop.text.sentences import tell_cause
from voevoda.tabletop.ui.tab import Tab
from voevoda.tabletop.ui.view import Sight
from voevoda.ui.fields import form, number
from voevoda.ui.widgets import button, column, label, row

_Key = Qt.Key
_NUDGES: dict[int, Point] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}


class _Length(QDoubleSpinBox):
    """It takes a point or a comma, and shows the language's own."""

    def __init__(self, least: float, most: float, prefix: str = "", suffix: str = "") -> None:
        super().__init__(minimum=least, maximum=most, decimals=2, prefix=prefix, suffix=suffix)
        (locale := QLocale(current_language())).setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
        self.setLocale(locale)

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        return super().validate(re.sub("[.,]", self.locale().decimalPoint(), text), place)


class DeployTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self._table, self._picked = Table(), ""
        self._shown: object = None
        self._place_shown = [0.0, 0.0]
        self.name, self.speeds = QLineEdit(maxLength=LONGEST_NAME), QLineEdit("4", maxLength=60)
        self.speeds.setToolTip(_("One speed for all, or one for each base, rank by rank: 4 4 2"))
        self.side = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=8)
        self.side.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.bases, self.files = number(1, MOST_BASES, 6), number(1, MOST_BASES, 3)
        self.at = [_Length(0, LONGEST_TABLE, f"{axis} ") for axis in "xy"]
        self.facing = _Length(-360, 360, suffix="°")
        self.sizes = [_Length(1, LONGEST_TABLE) for _axis in "xy"]
        self.base_sizes = [_Length(*BASE_SIDES) for _axis in "xy"]
        self._change = button(_("Change it"), self._apply)
        self._remove = button(_("Remove it"), lambda: self.acted.emit(acts.Removed(self._picked)))
        bases = row(
            self.bases, label(_("in front"), wrap=False), self.files, label(_("speed"), wrap=False), self.speeds
        )
        keys = _(
            "Drag a unit to move it. Arrows move it by 1 cm, and Q and E turn it by 15°; with Shift, by 1 mm and 1°."
        )
        self.setLayout(
            column(
                form(
                    (_("Name"), self.name),
                    (_("Side"), self.side),
                    (_("Bases"), bases),
                    (_("Place"), row(*self.at, self.facing)),
                ),
                row(button(_("Add as a new unit"), self._add, "main"), self._change, self._remove),
                label(keys, "faint"),
                form((_("Table, cm"), row(*self.sizes)), (_("Base, cm"), row(*self.base_sizes))),
                row(button(_("Change the sizes"), self._resize), None),
                None,
            )
        )

    def show_sitting(self, sitting: acts.Sitting, picked: str) -> None:
        table = self._table = sitting.table
        self._picked = picked
        for one in (self._change, self._remove):
            one.setEnabled(bool(picked))
        if self._shown == (table, picked):
            return  # what is half typed stays
        self._shown, typed = (table, picked), self.side.currentText()
        with QSignalBlocker(self.side):
            self.side.clear()
            sides = [str(army.name) for army in table.armies.values()]
            self.side.addItems(
                sides + [one for one in (_("Red"), _("Blue")) if one not in sides][: max(0, 2 - len(sides))]
            )
            self.side.setCurrentText(typed)
        self.side.setCurrentText(typed or self.side.itemText(0))
        for box, value in zip(
            (*self.sizes, *self.base_sizes), (*table.size, table.base.front, table.base.depth), strict=True
        ):
            box.setValue(value)
        if unit := table.units.get(picked):
            self.name.setText(table.name_of(picked))
            self.side.setCurrentText(str(table.army_of(unit).name))
            self.bases.setValue(len(unit.speeds))
            self.files.setValue(unit.files)
            self.speeds.setText(" ".join(map(str, unit.speeds if len(set(unit.speeds)) > 1 else unit.speeds[:1])))
            for box, value in zip((*self.at, self.facing), (*unit.at, unit.facing % 360), strict=True):
                box.setValue(value)
        self._place_shown = [one.value() for one in self.at]

    def sight(self) -> Sight:
        return Sight(self._table, self._picked)

    def _typed(self) -> tuple[Formation, Army | None]:
        """With its side's look, if that side is new."""
        words, bases = re.split(r"[\s,;]+", self.speeds.text().strip(" ,;")), self.bases.value()
        if not all(re.fullmatch("[0-9]{1,2}", word) and int(word) <= MOST_SPEED for word in words):
            raise RefusalError(_("A speed is a whole number from 0 to {limit}.", limit=MOST_SPEED))
        if len(words) not in (1, bases):
            raise RefusalError(_("Give one speed, or one for each of the {count} bases.", count=bases))
        if not (side := " ".join(self.side.currentText().split())[:LONGEST_NAME]):
            raise RefusalError(_("Give the side a name."))
        armies = self._table.armies
        known = [key for key, one in armies.items() if side.casefold() in map(str.casefold, one.name.spellings)]
        fresh = next(key for n in count(1) if (key := f"side {n}") not in armies)
        taken = {one.colour for one in armies.values()}
        colours = (NAMED_COLOURS.get(side.casefold()), *COLOURS)
        colour = next((one for one in colours if one and one not in taken), COLOURS[-1])
        speeds = tuple(map(int, words)) * (bases if len(words) == 1 else 1)
        name, at = Name(" ".join(self.name.text().split())), (self.at[0].value(), self.at[1].value())
        made = Formation(
            known[0] if known else fresh, self.files.value(), speeds, at, self.facing.value() % 360, name=name
        )
        return made, None if known else Army(Name(side), colour, EMBLEMS[len(armies) % len(EMBLEMS)])

    def _add(self) -> None:
        table = self._table
        try:
            if len(table.units) >= MOST_UNITS:
                raise RefusalError(_("A table holds up to {limit} units.", limit=MOST_UNITS))
            unit, army = self._typed()
        except RefusalError as refusal:
            self.told.emit(str(refusal), "error")
            return
        key = next(key for n in count(1) if (key := f"unit {n}") not in table.units)
        stem, names = str(unit.name).rstrip(" 0123456789") or _("Unit"), set(map(table.name_of, table.units))
        if not unit.name or str(unit.name) in names:
            unit = replace(
                unit, name=Name(next(one for n in count(1 + bool(unit.name)) if (one := f"{stem} {n}") not in names))
            )
        if [one.value() for one in self.at] == self._place_shown:  # no place was typed
            unit = with_room(table, key, unit)
        self._put(key, unit, army)

    def _apply(self) -> None:
        try:
            unit, army = self._typed()
        except RefusalError as refusal:
            self.told.emit(str(refusal), "error")
            return
        old, name = self._table.units[self._picked], self._table.name_of(self._picked)
        # The boxes round what they show, and a unit in contact must not be moved by that.
        shown = (*(round(one, 2) for one in old.at), round(old.facing % 360, 2))
        if all(abs(one - other) < 0.006 for one, other in zip(shown, (*unit.at, unit.facing), strict=True)):
            unit = replace(unit, at=old.at, facing=old.facing)
        keeps_name = str(unit.name) in (name, "")
        self._put(
            self._picked, replace(unit, demoralised=old.demoralised, name=old.name if keeps_name else unit.name), army
        )

    def _put(self, key: str, unit: Formation, army: Army | None = None) -> None:
        act = acts.Deployed(key, unit, army)
        if breach := misplaced(table := acts.after(self._table, act), key):
            cause = _("{unit} cannot stand there: {cause}.", unit=table.name_of(key), cause=tell_cause(breach, table))
            self.told.emit(cause, "error")
        elif table != self._table:
            self.acted.emit(act)
            self.chose.emit(key)

    def _resize(self) -> None:
        act = acts.Resized(
            (self.sizes[0].value(), self.sizes[1].value()), Base(*(one.value() for one in self.base_sizes))
        )
        table = acts.after(self._table, act)
        for key in table.units:
            if breach := misplaced(table, key):
                cause = _("First move {unit}: {cause}.", unit=table.name_of(key), cause=tell_cause(breach, table))
                self.told.emit(cause, "error")
                return
        if table != self._table:
            self.acted.emit(act)

    def drop(self, key: str, at: Point) -> None:
        self._put(key, replace(self._table.units[key], at=at))

    def turn_by(self, steps: int, *, finely: bool) -> None:
        if unit := self._table.units.get(self._picked):
            self._put(self._picked, replace(unit, facing=(unit.facing + steps * (1 if finely else STEP)) % 360))

    def struck(self, key: int, shifted: bool) -> None:
        if (unit := self._table.units.get(self._picked)) and (way := _NUDGES.get(key)):
            x, y = (round(one + step * (0.1 if shifted else 1), 6) for one, step in zip(unit.at, way, strict=True))
            self.drop(self._picked, (x, y))
        elif unit and key == _Key.Key_Delete:
            self.acted.emit(acts.Removed(self._picked))
        elif key == _Key.Key_Escape:
            self.chose.emit("")
