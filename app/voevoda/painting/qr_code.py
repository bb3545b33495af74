"""Paints QR codes."""

from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.painting.inks import state_restored


def paint_qr_code(painter: QPainter, code: bytes | str, square: QRectF) -> None:
    """Paint a code so that it fills a square. The white margin that it needs is left to the caller."""
    import zxingcpp  # few games need it

    barcode = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.QRCode, ec_level="M", eci=0)
    image = memoryview(barcode.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    rows: list[list[int]] = image.tolist()  # type: ignore[assignment]
    # One path is filled at once, or thin white seams would show between the squares.
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for y, row in enumerate(rows):
        x = 0
        for brightness, run in groupby(row):
            length = len(list(run))
            if not brightness:
                path.addRect(x, y, length, 1)
            x += length
    with state_restored(painter):
        painter.translate(square.topLeft())
        painter.scale(square.width() / len(rows), square.height() / len(rows))
        painter.fillPath(path, Qt.GlobalColor.black)
