"""Shows a picture as large as there is room for, with outlines round some parts of it."""

import io
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from voevoda.painting.inks import pen
from voevoda.ui.scale import DrawnWidget
from voevoda.war.campaign.entries import Outline

# They lie on a photograph of paper, and so are the same in both themes.
_MARK_COLOUR = "#00a86b"
_DOUBT_COLOUR = "#d81b1b"
_FLASH_WIDTH = 18


class PictureView(DrawnWidget):
    """A picture of a card, or a camera's frame."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.flash = ""  # the colour of a broad border, while one is shown
        self._marks: Sequence[Outline] = ()
        self._doubts: Sequence[Outline] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage, marks: Sequence[Outline] = (), doubts: Sequence[Outline] = ()) -> None:
        """Show a picture. Marks get a solid outline, and doubts a dashed one."""
        self.image = image
        self._marks = marks
        self._doubts = doubts
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        size = QSizeF(self.image.size()).scaled(self.area.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF((self.area.width() - size.width()) / 2, 0, size.width(), size.height())
        with self.painter() as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)
            painter.setPen(pen(_MARK_COLOUR, 2))
            _draw_outlines(painter, self._marks, place, gap=6)
            painter.setPen(pen(_DOUBT_COLOUR, 2, dashes=(3, 3)))
            _draw_outlines(painter, self._doubts, place, gap=11)
            if self.flash:
                painter.setPen(pen(self.flash, _FLASH_WIDTH))
                painter.drawRect(place.adjusted(*(side * _FLASH_WIDTH / 2 for side in (1, 1, -1, -1))))


def _draw_outlines(painter: QPainter, outlines: Sequence[Outline], picture: QRectF, gap: float) -> None:
    for x, y, width, height in outlines:
        rect = QRectF(x * picture.width(), y * picture.height(), width * picture.width(), height * picture.height())
        painter.drawRoundedRect(rect.translated(picture.topLeft()).adjusted(-gap, -gap, gap, gap), 4, 4)


def image_of_webp(data: bytes) -> QImage:
    """Return a stored picture. Qt reads WebP only with a plugin, which the packages do not have."""
    from PIL import Image

    picture = Image.open(io.BytesIO(data), formats=("WEBP",)).convert("RGB")
    return image_of_rgb(picture.tobytes(), picture.width, picture.height)


def image_of_rgb(data: bytes, width: int, height: int) -> QImage:
    """Return a picture with three bytes for each pixel."""
    return QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
