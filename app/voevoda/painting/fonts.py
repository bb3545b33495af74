"""The bundled font, and writing with it. On a system with no fonts of its own, Qt would silently print boxes."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter

from voevoda.base.paths import bundled_path

_FAMILY = "Inter Voevoda"
_ICON_FAMILY = "Lucide Voevoda"
_HALF_CAPITAL = 0.364  # half a capital letter's height, as a share of the type's size
_NARROW_WIDTH = 82  # per cent of the usual


@cache
def _load_fonts() -> None:
    # They are all added at once, since each addition makes Qt forget the fonts that it has prepared.
    text_fonts = sorted(bundled_path("resources", "fonts").glob("*.otf"))
    for path in (*text_fonts, bundled_path("resources", "icons", "icons.ttf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


@cache
def font(size: int, *, bold: bool = False, italic: bool = False, narrow: bool = False) -> QFont:
    """Return the bundled font at a size in pixels. It is shared, so it must not be changed."""
    _load_fonts()
    typeface = QFont(_FAMILY)
    typeface.setPixelSize(size)
    typeface.setBold(bold)
    typeface.setItalic(italic)
    if narrow:
        typeface.setStretch(_NARROW_WIDTH)
    # With no hinting, a text has the same width on every device.
    typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Its contextual forms of brackets and colons cannot be found or copied in a PDF.
    typeface.setFeature(QFont.Tag("calt"), 0)
    return typeface


@cache
def icon_font(size: int) -> QFont:
    """Return the font of the window's icons at a size in pixels. It is shared, so it must not be changed."""
    _load_fonts()
    typeface = QFont(_ICON_FAMILY)
    typeface.setPixelSize(size)
    typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Thin strokes would get coloured fringes, and a search for other fonts to fall back on is slow.
    typeface.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias | QFont.StyleStrategy.NoFontMerging)
    return typeface


@lru_cache(maxsize=1 << 14)
def width_of(text: str, typeface: QFont) -> float:
    """Return the width of one line of text."""
    return QFontMetricsF(typeface).horizontalAdvance(text)


def elided(text: str, typeface: QFont, width: float) -> str:
    """Return a text, cut short with an ellipsis if it is wider than this."""
    return QFontMetricsF(typeface).elidedText(text, Qt.TextElideMode.ElideRight, width)


def write(painter: QPainter, left: float, middle: float, text: str, typeface: QFont, colour: QColor | str) -> None:
    """Write one line of text, with its capitals centred on the height `middle`."""
    painter.setFont(typeface)
    painter.setPen(QColor(colour))
    painter.drawText(QPointF(left, middle + _HALF_CAPITAL * typeface.pixelSize()), text)


def write_centred(painter: QPainter, box: QRectF, text: str, typeface: QFont, colour: QColor | str) -> None:
    """Write one line of text in the middle of a box. It may be wider than the box."""
    centre = box.center()
    write(painter, centre.x() - width_of(text, typeface) / 2, centre.y(), text, typeface, colour)
