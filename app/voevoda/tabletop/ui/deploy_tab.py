"""The tab for setting units out by the master's hand, and for the sizes of the table and of a base."""

import re

from msgspec.structs import replace
from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLayout, QLineEdit

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, current_language
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.deployment import moved_to_free_place, placement_breach
from voevoda.tabletop.rules.table import (
    BASE_SIZE_LIMITS,
    LONGEST_TABLE,
    MOST_BASES,
    MOST_UNITS,
    TURN_STEP,
    Army,
    Base,
    Formation,
    Point,
    Table,
)
from voevoda.tabletop.text.sentences import describe_cause
from voevoda.tabletop.ui.scene import TableScene
from voevoda.tabletop.ui.tab import TableTab
from voevoda.tabletop.ui.typed_units import describe_speeds, new_unit_key, read_side, read_speeds, unique_unit_name
from voevoda.ui.fields import form_layout, number_box
from voevoda.ui.keys import DELETE_KEYS
from voevoda.ui.widgets import button, column, label, row

_Key = Qt.Key
_DIRECTIONS_BY_KEY: dict[int, Point] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}
_NUDGE_CM = 1
_FINE_NUDGE_CM = 0.1
_NUDGED_DECIMALS = 6  # so that many fine nudges add up to a round number

_SHOWN_DECIMALS = 2
_ROUNDING_ERROR = 0.006  # a little over half of the last decimal that is shown
_SIDES_IN_A_BATTLE = 2


class _DecimalBox(QDoubleSpinBox):
    """Takes a decimal point or a comma, and shows whichever the language uses."""

    def __init__(self, least: float, most: float, prefix: str = "", suffix: str = "") -> None:
        super().__init__(minimum=least, maximum=most, decimals=_SHOWN_DECIMALS, prefix=prefix, suffix=suffix)
        locale = QLocale(current_language())
        locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
        self.setLocale(locale)

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        return super().validate(re.sub("[.,]", self.locale().decimalPoint(), text), place)


class DeployTab(TableTab):
    """Adds, changes, moves and removes units. They may be put anywhere that they have room to stand."""

    def __init__(self) -> None:
        super().__init__()
        self._table = Table()
        self._selected_unit = ""
        self._fields_filled_from: tuple[Table, str] | None = None  # the table and the selected unit
        self._untouched_place: Point = (0.0, 0.0)  # what the place's boxes show until the master types in them

        add_button = button(_("Add as a new unit"), self._add_unit, "main")
        self._change_button = button(_("Change it"), self._change_unit)
        self._remove_button = button(_("Remove it"), self._remove_unit)
        instructions = _(
            "Drag a unit to move it. Arrows move it by 1 cm, and Q and E turn it by 15°; with Shift, by 1 mm and 1°."
        )
        self.setLayout(
            column(
                self._build_unit_fields(),
                row(add_button, self._change_button, self._remove_button),
                label(instructions, "faint"),
                self._build_size_fields(),
                row(button(_("Change the sizes"), self._change_sizes), None),
                None,
            )
        )

    def _build_unit_fields(self) -> QLayout:
        self._name = QLineEdit(maxLength=LONGEST_NAME)
        self.side = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=8)
        self.side.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._bases = number_box(1, MOST_BASES, 6)
        self._files = number_box(1, MOST_BASES, 3)
        self._speeds = QLineEdit("4", maxLength=60)
        self._speeds.setToolTip(_("One speed for all, or one for each base, rank by rank: 4 4 2"))
        self.place_x = _DecimalBox(0, LONGEST_TABLE, prefix="x ")
        self.place_y = _DecimalBox(0, LONGEST_TABLE, prefix="y ")
        self.facing = _DecimalBox(-360, 360, suffix="°")
        bases_row = row(
            self._bases, label(_("in front"), wrap=False), self._files, label(_("speed"), wrap=False), self._speeds
        )
        return form_layout(
            (_("Name"), self._name),
            (_("Side"), self.side),
            (_("Bases"), bases_row),
            (_("Place"), row(self.place_x, self.place_y, self.facing)),
        )

    def _build_size_fields(self) -> QLayout:
        self._table_length = _DecimalBox(1, LONGEST_TABLE)
        self._table_breadth = _DecimalBox(1, LONGEST_TABLE)
        self._base_front = _DecimalBox(*BASE_SIZE_LIMITS)
        self._base_depth = _DecimalBox(*BASE_SIZE_LIMITS)
        return form_layout(
            (_("Table, cm"), row(self._table_length, self._table_breadth)),
            (_("Base, cm"), row(self._base_front, self._base_depth)),
        )

    # Filling the fields

    def show_history(self, history: acts.TableHistory, selected_unit: str) -> None:
        table = history.table
        self._table = table
        self._selected_unit = selected_unit
        self._change_button.setEnabled(bool(selected_unit))
        self._remove_button.setEnabled(bool(selected_unit))
        if self._fields_filled_from == (table, selected_unit):
            return  # what is half typed stays
        self._fields_filled_from = (table, selected_unit)
        self._offer_sides()
        self._show_sizes()
        if unit := table.units.get(selected_unit):
            self._show_unit(unit)
        self._untouched_place = self._typed_place()

    def _offer_sides(self) -> None:
        """Offer the table's sides, made up to two with Red and Blue, and keep the side that is typed."""
        sides = [str(army.name) for army in self._table.armies.values()]
        for suggestion in (_("Red"), _("Blue")):
            if len(sides) < _SIDES_IN_A_BATTLE and suggestion not in sides:
                sides.append(suggestion)
        typed_side = self.side.currentText()
        with QSignalBlocker(self.side):
            self.side.clear()
            self.side.addItems(sides)
            self.side.setCurrentText(typed_side)
        self.side.setCurrentText(typed_side or self.side.itemText(0))

    def _show_sizes(self) -> None:
        length, breadth = self._table.size
        self._table_length.setValue(length)
        self._table_breadth.setValue(breadth)
        self._base_front.setValue(self._table.base.front)
        self._base_depth.setValue(self._table.base.depth)

    def _show_unit(self, unit: Formation) -> None:
        self._name.setText(self._table.name_of(self._selected_unit))
        self.side.setCurrentText(str(self._table.army_of(unit).name))
        self._bases.setValue(len(unit.speeds))
        self._files.setValue(unit.files)
        self._speeds.setText(describe_speeds(unit.speeds))
        x, y = unit.at
        self.place_x.setValue(x)
        self.place_y.setValue(y)
        self.facing.setValue(unit.facing % 360)

    def scene(self) -> TableScene:
        return TableScene(self._table, self._selected_unit)

    # Reading the fields

    def _typed_place(self) -> Point:
        return self.place_x.value(), self.place_y.value()

    def _typed_unit(self) -> tuple[Formation, Army | None]:
        """Return the unit that the fields describe and, if its side is new, how to show that side."""
        speeds = read_speeds(self._speeds.text(), self._bases.value())
        side, new_army = read_side(self.side.currentText(), self._table)
        unit = Formation(
            side=side,
            files=self._files.value(),
            speeds=speeds,
            at=self._typed_place(),
            facing=self.facing.value() % 360,
            name=Name(" ".join(self._name.text().split())),
        )
        return unit, new_army

    # Acts

    def _add_unit(self) -> None:
        table = self._table
        if len(table.units) >= MOST_UNITS:
            self.notified.emit(_("A table holds up to {limit} units.", limit=MOST_UNITS), "error")
            return
        try:
            unit, new_army = self._typed_unit()
        except RefusalError as refusal:
            self.notified.emit(str(refusal), "error")
            return
        key = new_unit_key(table)
        unit = replace(unit, name=unique_unit_name(unit.name, table))
        if self._typed_place() == self._untouched_place:
            unit = moved_to_free_place(table, key, unit)
        self._deploy(key, unit, new_army)

    def _change_unit(self) -> None:
        try:
            unit, new_army = self._typed_unit()
        except RefusalError as refusal:
            self.notified.emit(str(refusal), "error")
            return
        key = self._selected_unit
        old_unit = self._table.units[key]
        unit = replace(unit, demoralised=old_unit.demoralised)
        # The boxes round what they show, and a unit in contact must not be moved by that.
        if _stands_as_shown(unit, old_unit):
            unit = replace(unit, at=old_unit.at, facing=old_unit.facing)
        if str(unit.name) in (self._table.name_of(key), ""):
            unit = replace(unit, name=old_unit.name)
        self._deploy(key, unit, new_army)

    def _remove_unit(self) -> None:
        self.act_requested.emit(acts.Removed(self._selected_unit))

    def _deploy(self, key: str, unit: Formation, new_army: Army | None = None) -> None:
        """Ask for a unit to be put on the table and selected, unless it has no room there or nothing would change."""
        act = acts.Deployed(key, unit, new_army)
        table = acts.table_after(self._table, act)
        if breach := placement_breach(table, key):
            problem = _(
                "{unit} cannot stand there: {cause}.", unit=table.name_of(key), cause=describe_cause(breach, table)
            )
            self.notified.emit(problem, "error")
        elif table != self._table:
            self.act_requested.emit(act)
            self.selection_requested.emit(key)

    def _change_sizes(self) -> None:
        size = (self._table_length.value(), self._table_breadth.value())
        base = Base(front=self._base_front.value(), depth=self._base_depth.value())
        act = acts.Resized(size, base)
        table = acts.table_after(self._table, act)
        for key in table.units:
            if breach := placement_breach(table, key):
                problem = _("First move {unit}: {cause}.", unit=table.name_of(key), cause=describe_cause(breach, table))
                self.notified.emit(problem, "error")
                return
        if table != self._table:
            self.act_requested.emit(act)

    def move_unit(self, key: str, place: Point) -> None:
        """Put the middle of a unit's front edge at this place."""
        self._deploy(key, replace(self._table.units[key], at=place))

    def turn_selected_unit(self, steps: int, *, finely: bool) -> None:
        """Turn the selected unit clockwise, by steps of 15° or, finely, of 1°."""
        if unit := self._table.units.get(self._selected_unit):
            angle = steps * (1 if finely else TURN_STEP)
            self._deploy(self._selected_unit, replace(unit, facing=(unit.facing + angle) % 360))

    def handle_key(self, key: int, with_shift: bool) -> None:
        unit = self._table.units.get(self._selected_unit)
        if unit and key in _DIRECTIONS_BY_KEY:
            self._nudge(unit, _DIRECTIONS_BY_KEY[key], _FINE_NUDGE_CM if with_shift else _NUDGE_CM)
        elif unit and key in DELETE_KEYS:
            self._remove_unit()
        elif key == _Key.Key_Escape:
            self.selection_requested.emit("")

    def _nudge(self, unit: Formation, direction: Point, distance: float) -> None:
        x = round(unit.at[0] + direction[0] * distance, _NUDGED_DECIMALS)
        y = round(unit.at[1] + direction[1] * distance, _NUDGED_DECIMALS)
        self.move_unit(self._selected_unit, (x, y))


def _stands_as_shown(typed_unit: Formation, old_unit: Formation) -> bool:
    """Return whether the place and the facing in the boxes are still the old unit's, as the boxes have rounded them."""
    old_values = (*old_unit.at, old_unit.facing % 360)
    typed_values = (*typed_unit.at, typed_unit.facing)
    return all(
        abs(round(old, _SHOWN_DECIMALS) - typed) < _ROUNDING_ERROR
        for old, typed in zip(old_values, typed_values, strict=True)
    )
