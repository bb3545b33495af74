"""What the editor's tools have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from voevoda.map_editor.canvas import Canvas
from voevoda.map_editor.commands import delete_selection
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.pointer import InputHandler
from voevoda.maps.model.geometry import Point
from voevoda.painting.inks import pen
from voevoda.ui.keys import DELETE_KEYS

DASHED = (3, 3)
DOTTED = (2, 3)
MOST_DOTS = 600  # painted at once, so that the canvas keeps up with the mouse


class Tool(InputHandler, ABC):
    """Turns gestures on one canvas into edits of the document."""

    needs_shapes = False  # it is of no use on a map that is only a graph
    works_on_graph_view = False  # it can be used on the graph that is drawn from the map, too
    shows_links = False  # the map shows every link while this tool is in use
    shows_look = False  # the map looks as it will in the game
    picture_share = 1.0  # how much of the picture's chosen opacity it has meanwhile

    def __init__(self, document: MapDocument, canvas: Canvas) -> None:
        self.document = document
        self.canvas = canvas
        self.inks = canvas.scene.inks

    @abstractmethod
    def hint(self) -> str:
        """Return the sentence or two that tell the master how to use the tool."""

    def press_key(self, key: int) -> bool:
        """Clear the selection on Esc, and delete it on Delete or Backspace."""
        if key == Qt.Key.Key_Escape:
            self.document.select(())
            return True
        if key in DELETE_KEYS:
            delete_selection(self.document)
            return True
        return False

    def paint_line(self, painter: QPainter, pixels: Sequence[QPointF], dashes: tuple[float, ...] = ()) -> None:
        """Paint a line with a halo, so that it shows on any ground."""
        for stroke in (pen(self.inks.halo, 4), pen(self.inks.wash, 2, dashes)):
            painter.setPen(stroke)
            painter.drawPolyline(QPolygonF(pixels))

    def paint_dots(self, painter: QPainter, points: Iterable[Point], radius: float, *, solid: bool = False) -> None:
        """Paint a hollow or a solid dot at each of these points of the map."""
        painter.setPen(pen(self.inks.halo if solid else self.inks.wash, 1.3))
        painter.setBrush(QColor(self.inks.wash if solid else self.inks.halo))
        for point in points:
            painter.drawEllipse(self.canvas.pixel_of(point), radius, radius)

    def fill_sectors(self, painter: QPainter, codes: Iterable[str], colour: QColor) -> None:
        """Cover these sectors with a colour."""
        painter.save()
        painter.setTransform(self.canvas.camera.transform)
        for code in codes:
            painter.fillPath(self.canvas.outlines.area(code), colour)
        painter.restore()
