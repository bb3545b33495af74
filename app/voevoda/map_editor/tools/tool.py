"""What the editor's tools have in common."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from voevoda.base.language import _
from voevoda.map_editor.canvas import Canvas, Hand
from voevoda.map_editor.document import Document
from voevoda.maps.edit import reshape
from voevoda.maps.model.geometry import Point
from voevoda.painting.inks import pen


class Tool(Hand):
    needs_shapes = False
    works_on_graphs = False  # on those that are made from the map
    shows_links = False

    def __init__(self, document: Document, canvas: Canvas) -> None:
        self.document = document
        self.canvas = canvas
        self.inks = canvas.scene.inks
        self.reset()

    def hint(self) -> str:
        raise NotImplementedError

    def key(self, key: int) -> bool:
        document = self.document
        if key == Qt.Key.Key_Escape:
            document.choose(())
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            delete_chosen(document)
        else:
            return False
        return True

    def paint_line(self, painter: QPainter, pixels: Sequence[QPointF], dashes: tuple[float, ...] = ()) -> None:
        for stroke in (pen(self.inks.halo, 4), pen(self.inks.wash, 2, dashes)):
            painter.setPen(stroke)
            painter.drawPolyline(QPolygonF(pixels))

    def paint_dots(self, painter: QPainter, points: Iterable[Point], radius: float, *, solid: bool = False) -> None:
        painter.setPen(pen(self.inks.halo if solid else self.inks.wash, 1.3))
        painter.setBrush(QColor(self.inks.wash if solid else self.inks.halo))
        for point in points:
            painter.drawEllipse(self.canvas.pixel_of(point), radius, radius)

    def paint_over(self, painter: QPainter, codes: Iterable[str], colour: QColor) -> None:
        painter.save()
        painter.setTransform(self.canvas.camera.transform)
        for code in codes:
            painter.fillPath(self.canvas.outlines.fill(code), colour)
        painter.restore()


def delete_chosen(document: Document) -> None:
    if document.chosen:
        document.edit(_("Delete"), lambda plan: reshape.delete(plan, document.chosen))


def merge_chosen(document: Document) -> None:
    if document.chosen:
        document.edit(_("Merge"), lambda plan: reshape.merge(plan, document.chosen))
