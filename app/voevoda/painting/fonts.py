"""The bundled font. With no system font Qt would silently print boxes."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter

from voevoda.base.bundled import bundled

FAMILY = "Inter Voevoda"


@cache
def load_fonts() -> None:
    for path in sorted(bundled("resources", "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


@cache
def font(size: int, *, bold: bool = False, italic: bool = False) -> QFont:
    load_fonts()
    made = QFont(FAMILY)
    made.setPixelSize(size)
    made.setBold(bold)
    made.setItalic(italic)
    # Unhinted, so that text has one width on every device.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Its contextual forms of brackets and colons cannot be found or copied in a PDF.
    made.setFeature(QFont.Tag("calt"), 0)
    return made


@lru_cache(maxsize=1 << 14)
def width_of(text: str, typeface: QFont) -> float:
    return QFontMetricsF(typeface).horizontalAdvance(text)


def elided(text: str, typeface: QFont, width: float) -> str:
    return QFontMetricsF(typeface).elidedText(text, Qt.TextElideMode.ElideRight, width)


def write(painter: QPainter, left: float, middle: float, text: str, typeface: QFont, colour: QColor | str) -> None:
    """One line of text, with its capitals centred on `middle`."""
    painter.setFont(typeface)
    painter.setPen(QColor(colour))
    painter.drawText(QPointF(left, middle + 0.364 * typeface.pixelSize()), text)


def write_centred(painter: QPainter, box: QRectF, text: str, typeface: QFont, colour: QColor | str) -> None:
    write(painter, box.center().x() - width_of(text, typeface) / 2, box.center().y(), text, typeface, colour)
