"""A board on which pieces and walls are placed, to see what they do to a zone."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from voevoda.base.language import _, ngettext
from voevoda.maps.model.grid import Cell
from voevoda.painting.inks import Inks, smoothly
from voevoda.ui.widgets import button, column, label, row
from voevoda.war.painting.zone_diagram import paint_diagram, square_of
from voevoda.war.rules.abilities.sketch import CENTRE, ENEMY, FREE, HOLE, OWN, WALL, Sketch
from voevoda.war.rules.model.ability import Ability

_SIDE = 9


class Squares(QWidget):
    def __init__(self, board: "SketchView", inks: Inks) -> None:
        super().__init__()
        self._board, self._inks = board, inks

    @property
    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 1, -1, -1)

    def square(self, cell: Cell) -> QRectF:
        return square_of(self._board.sketch, self._room, cell)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smoothly(self) as painter:
            paint_diagram(painter, self._room, self._board.sketch, self._board.lit, self._inks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell in (cell for cell in self._board.sketch.marks if self.square(cell).contains(event.position())):
            self._board.place(cell)
            return


class SketchView(QWidget):
    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self.sketch, self.lit = Sketch.empty(_SIDE), set[Cell]()
        self._card: Ability | None = None
        self._mark = ENEMY
        self.squares, self._count, self.wraps = Squares(self, inks), label(role="faint"), QCheckBox(_("Edges meet"))
        self.wraps.toggled.connect(self._light)
        titles = {ENEMY: _("✕ Enemy"), OWN: _("○ Own"), WALL: _("■ Wall"), HOLE: _("□ Hole"), CENTRE: _("★ Centre")}
        tools, group = column(spacing=3), QButtonGroup(self)
        for mark, title in titles.items():
            tools.addWidget(tool := button(title, partial(setattr, self, "_mark", mark), "small"))
            tool.setCheckable(True)
            tool.setChecked(mark == self._mark)
            group.addButton(tool)
        side = column(tools, self.wraps, button(_("Clear"), self._clear, "small"), self._count, None)
        self.setLayout(whole := row(self.squares, side))
        whole.setStretch(0, 1)

    def show_card(self, card: Ability | None) -> None:
        self._card = card
        self._light()

    def place(self, cell: Cell) -> None:
        """A second click takes the mark away."""
        marks = self.sketch.marks
        if marks[cell] != CENTRE:
            marks |= {other: FREE for other, mark in marks.items() if mark == CENTRE == self._mark}
            marks[cell] = FREE if marks[cell] == self._mark else self._mark
            self._light()

    def _clear(self) -> None:
        self.sketch = Sketch.empty(_SIDE)
        self._light()

    def _light(self) -> None:
        card, self.lit = self._card, set()
        if card and card.zone:
            effects, wraps = card.zone_effects, self.wraps.isChecked()
            own, centre = any(one.touches_own for one in effects), any(one.applies_at_centre for one in effects)
            sketch = self.sketch._replace(wraps=(wraps, wraps))
            self.lit = set(sketch.cells_of(card.zone, touches_own=own, applies_at_centre=centre))
        self._count.setText(ngettext("{n} cell", "{n} cells", len(self.lit)) if card and card.zone else _("No zone"))
        self.squares.update()
