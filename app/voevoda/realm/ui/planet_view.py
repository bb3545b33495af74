"""A planet on screen. It scrolls round both edges, and is painted in tiles that are kept."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from math import ceil, floor

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from voevoda.painting.inks import Inks, faded, pen
from voevoda.realm.painting.planet import Patch, PlanetPainter, ground_of, known_patch, paint_rulers, pieces_of
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.text.names import Names
from voevoda.ui.pan_zoom import PanZoomView

_TILE = 400  # pixels a side, about
_MOST_TILES = 80
_CELLS = (3, 64)  # the smallest and the largest
_RULER = QPointF(28, 17)
_KEYS = {Qt.Key.Key_Up: "n", Qt.Key.Key_Right: "e", Qt.Key.Key_Down: "s", Qt.Key.Key_Left: "w"}


class PlanetView(PanZoomView):
    clicked = Signal(object)  # a cell
    stroked = Signal(object)  # the cells that the brush has passed over

    drag_threshold = 4

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks = inks
        self.names: Names | None = None
        self.cell_size, self._middle = 16, QPointF()  # in cells
        self.brush: Callable[[Cell], Sequence[Cell]] | None = None
        self.marks: Sequence[Cell] = ()
        self.ways: Sequence[tuple[Sequence[Cell], bool]] = ()  # each with whether it is the chosen one
        self._ground: object = None
        self._pieces: object = None
        self._grounds: dict[Cell, QPixmap] = {}
        self._tiles: dict[Cell, QPixmap] = {}
        self._middle_at_press: QPointF | None = None  # while a button is down, and is not the brush's
        self._stroke: dict[Cell, None] = {}
        self._brushed: Cell = (0, 0)
        self._cursor: Cell | None = None
        self._still: tuple[QPixmap, QPointF, float] | None = None  # stretched while a zoom goes on
        self._resting = QTimer(self, singleShot=True, interval=120)
        self._resting.timeout.connect(self._sharpen)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(300, 200)

    def show_view(
        self, names: Names | None, marks: Sequence[Cell] = (), ways: Sequence[tuple[Sequence[Cell], bool]] = ()
    ) -> None:
        """With no view it shows nothing."""
        old, self.names, self.marks, self.ways = self.names, names, marks, ways
        if names is not old:
            ground, pieces = (ground_of(names.survey, names.view), pieces_of(names.survey)) if names else (None, None)
            if ground != self._ground:
                self._ground, self._grounds, self._tiles = ground, {}, {}
            if pieces != self._pieces:
                self._pieces, self._tiles = pieces, {}
            self._still = None
            if names and (
                not old or old.view.reader != names.view.reader or old.view.planet.width != names.view.planet.width
            ):
                self.fit()
        self.update()

    def _resize_cells(self, size: float) -> None:
        if (size := min(max(int(size), _CELLS[0]), _CELLS[1])) != self.cell_size:
            self.cell_size, self._grounds, self._tiles = size, {}, {}
        self.update()

    def fit(self) -> None:
        self._is_fitted, self._still = True, None
        if self.names:
            columns, rows = known_patch(self.names.view)
            self._resize_cells(
                min((self.width() - _RULER.x()) / len(columns), (self.height() - _RULER.y()) / len(rows), 40)
            )
            self._middle = (
                QPointF(columns.start + columns.stop, rows.start + rows.stop) / 2 - _RULER / 2 / self.cell_size
            )

    def is_worth_refitting(self, event: QResizeEvent) -> bool:
        """A notice that comes or goes below it is no cause to paint it all again."""
        new = event.size()
        old = event.oldSize()
        return new.width() != old.width() or abs(new.height() - old.height()) > 90

    def wheel_factor(self, units: int) -> float | None:
        return 1.25 ** (units / 120) if units else None

    def zoom_about(self, factor: float, point: QPointF) -> None:
        size = self.cell_size
        if self.isVisible():
            self._still = self._still or (self.grab(), self._corner(), size)
            self._resting.start()
        spot, self._is_fitted = self._corner() + point / size, False
        self._resize_cells(max(size * factor, size + 1) if factor > 1 else size * factor)
        self._middle = spot - (point - QRectF(self.rect()).center()) / self.cell_size

    def _sharpen(self) -> None:
        self._still = None
        self.update()

    def bring_into_sight(self, cell: Cell, covered: int = 0, least: int = 0) -> None:
        """Above so many pixels at the bottom, with cells of the least size."""
        room = QRectF(self.rect()).adjusted(50, 50, -50, -50 - covered)
        if least > self.cell_size or not room.contains(QPointF(self.point_of(cell))):
            self._resize_cells(max(least, self.cell_size))
            self._middle, self._is_fitted = QPointF(cell[0] + 0.5, cell[1] + 0.5 + covered / 2 / self.cell_size), False

    def _corner(self) -> QPointF:
        return self._middle - QRectF(self.rect()).center() / self.cell_size

    def cell_at(self, point: QPointF) -> Cell:
        assert self.names
        spot = self._corner() + point / self.cell_size
        return self.names.view.planet.shifted((floor(spot.x()), floor(spot.y())), (0, 0))

    def point_of(self, cell: Cell) -> QPoint:
        """The middle of its repeat that is nearest to the window's."""
        assert self.names
        middle = floor(self._middle.x()), floor(self._middle.y())
        across, down = self.names.view.planet.offset(middle, cell)
        return ((QPointF(middle[0] + across + 0.5, middle[1] + down + 0.5) - self._corner()) * self.cell_size).toPoint()

    def _spans(self, seen: range, whole: int) -> Iterator[tuple[int, range]]:
        """Each tile's first cell as it is seen, and its cells on the planet."""
        step, at = ceil(_TILE / self.cell_size), seen.start
        while at < seen.stop:
            start = at % whole // step * step
            cells = range(start, min(start + step, whole))
            yield (at := at - (at % whole - start)), cells
            at += len(cells)

    def _tile(self, painting: PlanetPainter, patch: Patch) -> QPixmap:
        key, size, ratio = (patch.columns.start, patch.rows.start), self.cell_size, self.devicePixelRatioF()
        if key not in self._tiles:
            if len(self._grounds) >= _MOST_TILES:
                self._grounds, self._tiles = {}, {}
            if is_new := key not in self._grounds:
                self._grounds[key] = QPixmap(
                    ceil(len(patch.columns) * size * ratio), ceil(len(patch.rows) * size * ratio)
                )
                self._grounds[key].setDevicePixelRatio(ratio)
                self._grounds[key].fill(QColor(self._inks.table))
            for tiles, paint in ((self._grounds, painting.paint_ground), (self._tiles, painting.paint_pieces))[
                not is_new :
            ]:
                with QPainter(tiles.setdefault(key, self._grounds[key].copy())) as painter:
                    painter.translate(-key[0] * size, -key[1] * size)
                    paint(painter, patch)
        return self._tiles[key]

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._inks.table))
            if not self.names:
                return
            view, size, corner = self.names.view, self.cell_size, self._corner()
            if self._still:
                picture, was_at, was_size = self._still
                painter.translate((was_at - corner) * size)
                painter.scale(size / was_size, size / was_size)
                painter.drawPixmap(0, 0, picture)
                return
            painting, origin = (
                PlanetPainter(view, self._inks, size, self.names.survey),
                QPoint(floor(corner.x() * size + 0.25), floor(corner.y() * size + 0.25)),
            )
            columns = range(floor(corner.x()), ceil(corner.x() + self.width() / size) + 1)
            patch = Patch(columns, range(floor(corner.y()), ceil(corner.y() + self.height() / size) + 1))
            painter.translate(-origin)
            for y, rows in self._spans(patch.rows, view.planet.height):
                for x, cells in self._spans(patch.columns, view.planet.width):
                    painter.drawPixmap(x * size, y * size, self._tile(painting, Patch(cells, rows)))
            self._paint_over(painter, painting, patch)
            for strip in (QRectF(0, 0, self.width(), _RULER.y()), QRectF(0, 0, _RULER.x(), self.height())):
                painter.fillRect(strip.translated(origin), faded(self._inks.table, 0.92))
            paint_rulers(painter, painting, patch, origin.toPointF() + _RULER, self._inks.faint_text)
            painter.fillRect(QRectF(origin.toPointF(), origin.toPointF() + _RULER), QColor(self._inks.table))

    def _paint_over(self, painter: QPainter, painting: PlanetPainter, patch: Patch) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cells, is_chosen in self.ways:
            painting.paint_way(painter, patch, cells, self._inks.danger if is_chosen else self._inks.wash)
        for at in (place for cell in self._stroke for place in painting.places(cell, patch)):
            painter.fillRect(painting.box(*at), faded(self._inks.wash, 0.45))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        cursor = [self._cursor] if self._cursor and self.hasFocus() else []
        for at in (place for cell in (*self.marks, *cursor) for place in painting.places(cell, patch)):
            for stroke in (pen("#000000", 4), pen(self._inks.light, 2.4)):
                painter.setPen(stroke)
                painter.drawRoundedRect(painting.box(*at).adjusted(-3, -3, 3, 3), 3, 3)

    def on_press(self, event: QMouseEvent) -> None:
        self._cursor = None
        if self.brush and self.names and event.button() == Qt.MouseButton.LeftButton:
            self._brushed = self.cell_at(event.position())
            self._stroke = dict.fromkeys(self.brush(self._brushed))
            self.update()
        else:
            self._middle_at_press = self._middle

    def on_held_move(self, event: QMouseEvent, grip: QPointF) -> bool:
        self.update()
        if not (self._stroke and self.brush and self.names):
            return False
        for cell in self.names.view.planet.line(self._brushed, self.cell_at(event.position())):
            self._stroke |= dict.fromkeys(self.brush(cell))
            self._brushed = cell
        return True

    def pan(self, grip: QPointF, to: QPointF) -> None:
        if self._middle_at_press is not None:
            self._middle = self._middle_at_press - (to - grip) / self.cell_size
            self._is_fitted = False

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
            self.stroked.emit(stroke)
        self.update()

    def summon(self) -> None:
        """The arrows then move a cursor, and Enter or Space is a click."""
        if self.names:
            self.setFocus()
            self._cursor = self._cursor or next(iter(self.marks), self.cell_at(QRectF(self.rect()).center()))
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.names and (way := _KEYS.get(Qt.Key(event.key()))):
            self.summon()
            for _step in range(5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1):
                self._cursor = self.names.view.planet.shifted(self._cursor or (0, 0), WAYS[way])
                self.bring_into_sight(self._cursor)
        elif self._cursor and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.stroked.emit(tuple(self.brush(self._cursor))) if self.brush else self.clicked.emit(self._cursor)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.names:
            lines = self.names.about(self.cell_at(event.pos().toPointF()))
            QToolTip.showText(event.globalPos(), f"<p style='white-space: pre'>{escape(lines)}</p>", self)
            return True
        return super().event(event)
