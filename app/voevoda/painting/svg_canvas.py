"""An SVG drawing that can hold JPEG pictures. Qt writes every picture as PNG, which is ten times as large and slow."""

import base64
import re

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

_QUALITY = 80
_PICTURE = re.compile(r'(<image [^>]*href="data:image/)png;base64,[^"]*')


class SvgCanvas(QSvgGenerator):
    """Qt is given a stand-in of one pixel for each picture, so all of them must be drawn with `draw_as_jpeg`."""

    def __init__(self) -> None:
        super().__init__(QSvgGenerator.SvgVersion.Svg11)
        self.jpegs: list[bytes] = []

    def with_jpegs(self, svg: str) -> str:
        """Return the finished drawing with the pictures in place of their stand-ins."""
        if not self.jpegs:
            return svg
        encoded = (base64.b64encode(jpeg).decode() for jpeg in self.jpegs)
        return _PICTURE.sub(lambda picture: f"{picture[1]}jpeg;base64,{next(encoded)}", svg)


def draw_as_jpeg(painter: QPainter, box: QRectF, image: QImage) -> None:
    """Draw an image on an `SvgCanvas`."""
    canvas = painter.device()
    assert isinstance(canvas, SvgCanvas)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_QUALITY)
    writer.write(image)
    canvas.jpegs.append(bytes(buffer.data().data()))
    painter.drawImage(box, image.copy(0, 0, 1, 1))
