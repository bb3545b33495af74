"""What a rule set must provide for a document's figure to be laid out."""

from typing import Protocol, TypeVar

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.sheet import Paper

FigureT_contra = TypeVar("FigureT_contra", contravariant=True)


class DrawnLegend(Protocol):
    """The key to a figure, broken to a width."""

    @property
    def height(self) -> float: ...

    def paint(self, painter: QPainter, corner: QPointF, /) -> None: ...


class Drawing(Protocol):
    """A figure that has been fitted to its space. It is painted with its corner at the origin."""

    @property
    def size(self) -> QSizeF: ...

    def paint(self, painter: QPainter, /) -> None: ...

    def legend(self, width: float, /) -> DrawnLegend: ...


class DrawFigure(Protocol[FigureT_contra]):
    """A function that fits a figure to a space. A brief drawing is for a one-page document, and may say less."""

    def __call__(self, figure: FigureT_contra, paper: Paper, space: QSizeF, /, *, brief: bool = False) -> Drawing: ...
