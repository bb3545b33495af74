"""A planet on screen. It scrolls round both edges."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QToolTip

from voevoda.painting.fonts import font, width_of, write_centred
from voevoda.painting.inks import Inks, faded, pen
from voevoda.realm.painting.grid import Patch, PlanetGrid, known_patch
from voevoda.realm.painting.planet import PlanetPainter, paint_rulers
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.text.names import Names
from voevoda.realm.ui.planet_tiles import PlanetTiles
from voevoda.ui.pan_zoom import PanZoomView
from voevoda.ui.scale import scale_factor, scaled

CELL_SIZE_TO_READ = 22  # in pixels: a link to a city zooms in at least so far

# These are in pixels.
_SMALLEST_CELL = 3
_LARGEST_CELL = 64
_LARGEST_FITTED_CELL = 40
_SMALLEST_LABELLED_CELL = 16
_RULERS = QPointF(28, 17)  # the width of the left one, and the height of the top one
_SIGHT_MARGIN = 50  # a cell nearer than this to the edge counts as out of sight
_TALLEST_NOTICE = 90

_ZOOM_PER_NOTCH = 1.25
_WHEEL_UNITS_PER_NOTCH = 120
_ZOOM_REST_MS = 120
_STEPS_WITH_SHIFT = 5
_ARROW_WAYS = {Qt.Key.Key_Up: "n", Qt.Key.Key_Right: "e", Qt.Key.Key_Down: "s", Qt.Key.Key_Left: "w"}
_CLICK_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Way(NamedTuple):
    """A line of cells to show over the map, such as a route that is being typed."""

    cells: Sequence[Cell]
    is_chosen: bool
    label: str = ""  # that stands at its end


class _Snapshot(NamedTuple):
    """The picture as it was when a zoom began. It is stretched until the zoom rests, and the new tiles cover it."""

    picture: QPixmap
    corner: QPointF
    cell_size: int


class PlanetView(PanZoomView):
    """Shows one view of a planet, with marks and ways over it, and tells which cells are clicked or brushed."""

    clicked = Signal(object)  # a cell
    brushed = Signal(object)  # the cells that the brush has passed over

    drag_threshold = 4

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks = inks
        self.names: Names | None = None
        self.marks: Sequence[Cell] = ()
        self.ways: Sequence[Way] = ()
        self.brush: Callable[[Cell], Sequence[Cell]] | None = None  # it returns the cells that it covers
        self.cell_size = 16
        self._middle = QPointF()  # in cells
        self._middle_at_press: QPointF | None = None  # while a button is down, and is not the brush's
        self._stroke: dict[Cell, None] = {}  # an ordered set
        self._last_brushed: Cell = (0, 0)
        self._cursor: Cell | None = None
        self._tiles = PlanetTiles(self)
        self._tiles.changed.connect(self.update)
        self._snapshot: _Snapshot | None = None
        self._zoom_rest = QTimer(self, singleShot=True, interval=_ZOOM_REST_MS)
        self._zoom_rest.timeout.connect(self.sharpen)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(scaled(300), scaled(200))

    def show_view(self, names: Names | None, marks: Sequence[Cell] = (), ways: Sequence[Way] = ()) -> None:
        """Show the view that these names belong to, or with None nothing at all."""
        earlier = self.names
        self.names = names
        self.marks = marks
        self.ways = ways
        if names is not earlier:
            self._snapshot = None
            if names and earlier and _have_same_frame(earlier, names):
                self._tiles.mark_out_of_date()
            else:
                self._tiles.clear()  # one reader's picture must never stand in for another's
                if names:
                    self.fit()
        self.update()

    @property
    def is_painted(self) -> bool:
        """Whether what is on screen is up to date, and not a stand-in while another thread paints."""
        return not self._tiles.is_painting

    # Zooming and panning

    def _resize_cells(self, wanted_size: float) -> None:
        size = min(max(int(wanted_size), _SMALLEST_CELL), _LARGEST_CELL)
        if size != self.cell_size:
            self.cell_size = size
            self._tiles.clear()
        self.update()

    def fit(self) -> None:
        self._is_fitted = True
        self._snapshot = None
        if not self.names:
            return
        columns, rows = known_patch(self.names.view)
        widest = (self.area.width() - _RULERS.x()) / len(columns)
        tallest = (self.area.height() - _RULERS.y()) / len(rows)
        self._resize_cells(min(widest, tallest, _LARGEST_FITTED_CELL))
        middle_of_known = QPointF(columns.start + columns.stop, rows.start + rows.stop) / 2
        self._middle = middle_of_known - _RULERS / 2 / self.cell_size

    def is_worth_refitting(self, event: QResizeEvent) -> bool:
        """A notice that comes or goes below the map is no cause to paint it all again."""
        new = event.size()
        old = event.oldSize()
        return new.width() != old.width() or abs(new.height() - old.height()) > scaled(_TALLEST_NOTICE)

    def wheel_factor(self, units: int) -> float | None:
        return _ZOOM_PER_NOTCH ** (units / _WHEEL_UNITS_PER_NOTCH) if units else None

    def zoom_about(self, factor: float, point: QPointF) -> None:
        size = self.cell_size
        if self.isVisible():
            if not self._is_zooming:
                picture = self.grab()
                picture.setDevicePixelRatio(self.pixel_ratio)
                self._snapshot = _Snapshot(picture, self._corner(), size)
            self._zoom_rest.start()
        fixed_spot = self._corner() + point / size
        self._is_fitted = False
        # A cell is a whole number of pixels, so a small factor would never enlarge a small one.
        self._resize_cells(max(size * factor, size + 1) if factor > 1 else size * factor)
        self._middle = fixed_spot - (point - self._centre()) / self.cell_size

    @property
    def _is_zooming(self) -> bool:
        return self._snapshot is not None and self._zoom_rest.isActive()

    def sharpen(self) -> None:
        """End the zoom, and have the planet painted at its new scale."""
        self._zoom_rest.stop()
        self.update()

    def pan(self, grip: QPointF, to: QPointF) -> None:
        if self._middle_at_press is not None:
            self._middle = self._middle_at_press - (to - grip) / self.cell_size
            self._is_fitted = False

    def bring_into_sight(self, cell: Cell, covered: int = 0, least_cell_size: int = 0) -> None:
        """Move to a cell, unless it is in plain sight already. So many pixels at the bottom are `covered`."""
        room = self.area.adjusted(_SIGHT_MARGIN, _SIGHT_MARGIN, -_SIGHT_MARGIN, -_SIGHT_MARGIN - covered)
        if least_cell_size > self.cell_size or not room.contains(QPointF(self.point_of(cell))):
            self._resize_cells(max(least_cell_size, self.cell_size))
            x, y = cell
            self._middle = QPointF(x + 0.5, y + 0.5 + covered / 2 / self.cell_size)
            self._is_fitted = False

    # Between cells and pixels

    def _centre(self) -> QPointF:
        """Return the middle of the widget, in pixels."""
        return self.area.center()

    def _corner(self) -> QPointF:
        """Return what is at the top left corner of the widget, in cells."""
        return self._middle - self._centre() / self.cell_size

    def cell_at(self, point: QPointF) -> Cell:
        """Return the cell under a point of the widget."""
        assert self.names
        planet = self.names.view.planet
        spot = self._corner() + point / self.cell_size
        return floor(spot.x()) % planet.width, floor(spot.y()) % planet.height

    def point_of(self, cell: Cell) -> QPoint:
        """Return the middle of a cell, in whichever of its repeats is nearest to the middle of the widget."""
        assert self.names
        x = floor(self._middle.x())
        y = floor(self._middle.y())
        across, down = self.names.view.planet.offset((x, y), cell)
        spot = QPointF(x + across + 0.5, y + down + 0.5)
        return ((spot - self._corner()) * self.cell_size).toPoint()

    def _patch_in_sight(self) -> Patch:
        corner = self._corner()
        columns = range(floor(corner.x()), ceil(corner.x() + self.area.width() / self.cell_size) + 1)
        rows = range(floor(corner.y()), ceil(corner.y() + self.area.height() / self.cell_size) + 1)
        return Patch(columns, rows)

    # Painting

    def paintEvent(self, _event: QPaintEvent) -> None:
        with self.painter() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)  # or seams would show between the tiles
            painter.fillRect(self.area, QColor(self._inks.background))
            if not self.names:
                return
            if self._snapshot:
                self._paint_snapshot(painter, self._snapshot)
            if not self._is_zooming:
                self._paint_planet(painter, self.names)
                if self.is_painted:
                    self._snapshot = None

    def _paint_snapshot(self, painter: QPainter, snapshot: _Snapshot) -> None:
        scale = self.cell_size / snapshot.cell_size
        painter.save()
        painter.translate((snapshot.corner - self._corner()) * self.cell_size)
        painter.scale(scale, scale)
        painter.drawPixmap(0, 0, snapshot.picture)
        painter.restore()

    def _paint_planet(self, painter: QPainter, names: Names) -> None:
        size = self.cell_size
        corner = self._corner()
        origin = QPoint(floor(corner.x() * size + 0.25), floor(corner.y() * size + 0.25))
        patch = self._patch_in_sight()
        planet_painter = PlanetPainter(names.view, self._inks, size, names.survey)
        painter.translate(-origin)
        self._tiles.paint(painter, planet_painter, patch, self.pixel_ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cells, is_chosen, _label in self.ways:
            planet_painter.pieces.paint_way(painter, patch, cells, self._inks.danger if is_chosen else self._inks.wash)
        for box in _boxes_of(self._stroke, planet_painter, patch):
            painter.fillRect(box, faded(self._inks.wash, 0.45))
        self._paint_marks(painter, planet_painter, patch)
        self._paint_labels(painter, planet_painter, patch)
        self._paint_rulers(painter, planet_painter, patch, origin.toPointF())

    def _paint_labels(self, painter: QPainter, grid: PlanetGrid, patch: Patch) -> None:
        typeface = font(11, bold=True)
        for way in self.ways:
            has_room = way.is_chosen or self.cell_size >= _SMALLEST_LABELLED_CELL
            for box in _boxes_of(way.cells[-1:] if way.label and has_room else (), grid, patch):
                width = width_of(way.label, typeface) + 8
                plate = QRectF(box.center().x() - width / 2, box.bottom(), width, 16)
                painter.setPen(pen(self._inks.danger if way.is_chosen else self._inks.faint_text, 1))
                painter.setBrush(faded(self._inks.background, 0.8))
                painter.drawRoundedRect(plate, 3, 3)
                write_centred(painter, plate, way.label, typeface, self._inks.text)

    def _paint_marks(self, painter: QPainter, grid: PlanetGrid, patch: Patch) -> None:
        marked = list(self.marks)
        if self._cursor and self.hasFocus():
            marked.append(self._cursor)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in _boxes_of(marked, grid, patch):
            for outline in (pen("#000000", 3.2), pen(self._inks.highlight, 2)):
                painter.setPen(outline)
                painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), 3, 3)

    def _paint_rulers(self, painter: QPainter, grid: PlanetGrid, patch: Patch, origin: QPointF) -> None:
        for strip in (QRectF(0, 0, self.area.width(), _RULERS.y()), QRectF(0, 0, _RULERS.x(), self.area.height())):
            painter.fillRect(strip.translated(origin), QColor(self._inks.background))
        paint_rulers(painter, grid, patch, origin + _RULERS, self._inks.faint_text)
        painter.fillRect(QRectF(origin, origin + _RULERS), QColor(self._inks.background))

    # The mouse

    def on_press(self, event: QMouseEvent) -> None:
        self._cursor = None
        if self.brush and self.names and event.button() == Qt.MouseButton.LeftButton:
            self._last_brushed = self.cell_at(event.position())
            self._stroke = dict.fromkeys(self.brush(self._last_brushed))
            self.update()
        else:
            self._middle_at_press = self._middle

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        self.update()
        if not (self._stroke and self.brush and self.names):
            return False
        for cell in self.names.view.planet.line(self._last_brushed, self.cell_at(event.position())):
            self._stroke |= dict.fromkeys(self.brush(cell))
            self._last_brushed = cell
        return True

    def on_drop(self, event: QMouseEvent) -> None:
        self._let_go()

    def on_click(self, event: QMouseEvent) -> None:
        was_held = self._middle_at_press is not None and not self._stroke
        self._let_go()
        if was_held and self.names and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.cell_at(event.position()))

    def _let_go(self) -> None:
        """End the press, and tell of the brush's stroke if there was one."""
        stroke = tuple(self._stroke)
        self._stroke = {}
        self._middle_at_press = None
        if stroke:
            self.brushed.emit(stroke)
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.names:
            lines = self.names.describe_cell(self.cell_at(event.pos().toPointF() / scale_factor()))
            QToolTip.showText(event.globalPos(), f"<p style='white-space: pre'>{escape(lines)}</p>", self)
            return True
        return super().event(event)

    # The keyboard

    def show_cursor(self) -> None:
        """Take the focus and show a cursor. The arrows move it, and Enter or Space is a click."""
        if not self.names:
            return
        self.setFocus()
        if self._cursor is None:
            self._cursor = self.marks[0] if self.marks else self.cell_at(self._centre())
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _ARROW_WAYS.get(Qt.Key(event.key()))
        if self.names and way:
            self.show_cursor()
            steps = _STEPS_WITH_SHIFT if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            for _step in range(steps):
                self._cursor = self.names.view.planet.shifted(self._cursor or (0, 0), WAYS[way])
                self.bring_into_sight(self._cursor)
        elif self._cursor and event.key() in _CLICK_KEYS:
            if self.brush:
                self.brushed.emit(tuple(self.brush(self._cursor)))
            else:
                self.clicked.emit(self._cursor)
        else:
            super().keyPressEvent(event)


def _have_same_frame(first: Names, second: Names) -> bool:
    """Return whether two views have one reader and one size, so that the map can stay where it is."""
    return first.view.reader == second.view.reader and first.view.planet.width == second.view.planet.width


def _boxes_of(cells: Iterable[Cell], grid: PlanetGrid, patch: Patch) -> Iterator[QRectF]:
    for cell in cells:
        for at in grid.repeats_of(cell, patch):
            yield grid.box(*at)
