"""A small board on which pieces and walls are placed, to see what they do to a card's zone."""

from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLayout, QWidget

from voevoda.base.language import _, ngettext
from voevoda.maps.model.grid import Cell
from voevoda.painting.inks import Inks
from voevoda.ui.scale import DrawnWidget
from voevoda.ui.widgets import button, column, label, row
from voevoda.war.painting.zone_diagram import paint_diagram, square_of
from voevoda.war.rules.abilities.sketch import CENTRE, ENEMY, FREE, HOLE, OWN, WALL, Sketch
from voevoda.war.rules.model.ability import Ability

_SQUARES_A_SIDE = 9


class SquaresView(DrawnWidget):
    """Paints a sketch with a zone lit on it, and tells which square is clicked."""

    clicked = Signal(object)  # the cell

    def __init__(self, sketch: Sketch, inks: Inks) -> None:
        super().__init__()
        self._sketch = sketch
        self._zone: set[Cell] = set()
        self._inks = inks

    def show_sketch(self, sketch: Sketch, zone: set[Cell]) -> None:
        """Show a sketch, with these cells lit."""
        self._sketch = sketch
        self._zone = zone
        self.update()

    def square(self, cell: Cell) -> QRectF:
        """Return where a cell is drawn."""
        return square_of(self._sketch, self._area, cell)

    @property
    def _area(self) -> QRectF:
        return self.area.adjusted(1, 1, -1, -1)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with self.painter() as painter:
            paint_diagram(painter, self._area, self._sketch, self._zone, self._inks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell in self._sketch.marks:
            if self.square(cell).contains(event.position()):
                self.clicked.emit(cell)
                return


class SketchView(QWidget):
    """The board, with a button for each kind of mark that a click can place on it."""

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._sketch = Sketch.empty(_SQUARES_A_SIDE)
        self._card: Ability | None = None
        self._chosen_mark = ENEMY
        self.squares = SquaresView(self._sketch, inks)
        self.squares.clicked.connect(self._place_mark)
        self._wraps_box = QCheckBox(_("Edges meet"))
        self._wraps_box.toggled.connect(self._refresh)
        self._count_label = label(role="faint")
        clear_button = button(_("Clear"), self._clear, "small")
        side = column(self._build_mark_buttons(), self._wraps_box, clear_button, self._count_label, None)
        layout = row(self.squares, side)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _build_mark_buttons(self) -> QLayout:
        titles = {ENEMY: _("✕ Enemy"), OWN: _("○ Own"), WALL: _("■ Wall"), HOLE: _("□ Hole"), CENTRE: _("★ Centre")}
        layout = column(spacing=3)
        group = QButtonGroup(self)
        for mark, title in titles.items():
            mark_button = button(title, partial(self._choose_mark, mark), "small")
            mark_button.setCheckable(True)
            mark_button.setChecked(mark == self._chosen_mark)
            layout.addWidget(mark_button)
            group.addButton(mark_button)
        return layout

    def show_card(self, card: Ability | None) -> None:
        """Light this card's zone."""
        self._card = card
        self._refresh()

    def _choose_mark(self, mark: str) -> None:
        self._chosen_mark = mark

    def _place_mark(self, cell: Cell) -> None:
        """Put the chosen mark on a cell, or take it away if it is there. The centre can only be moved."""
        marks = self._sketch.marks
        if marks[cell] == CENTRE:
            return
        if self._chosen_mark == CENTRE:
            marks.update({other: FREE for other, mark in marks.items() if mark == CENTRE})
        marks[cell] = FREE if marks[cell] == self._chosen_mark else self._chosen_mark
        self._refresh()

    def _clear(self) -> None:
        self._sketch = Sketch.empty(_SQUARES_A_SIDE)
        self._refresh()

    def _refresh(self) -> None:
        card = self._card
        if card is None or card.zone is None:
            self._count_label.setText(_("No zone"))
            self.squares.show_sketch(self._sketch, set())
            return
        wraps = self._wraps_box.isChecked()
        cells = self._sketch._replace(wraps=(wraps, wraps)).cells_of(
            card.zone,
            touches_own=any(effect.touches_own for effect in card.zone_effects),
            applies_at_centre=any(effect.applies_at_centre for effect in card.zone_effects),
        )
        zone = set(cells)
        self._count_label.setText(ngettext("{n} cell", "{n} cells", len(zone)))
        self.squares.show_sketch(self._sketch, zone)
