"""Writes a whole map as an SVG drawing or a PNG picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.writing import back_up_file, write_whole
from voevoda.documents.html import as_svg
from voevoda.documents.map_sheet import ExportOptions, MapSheet
from voevoda.documents.output import ensure_qt_application
from voevoda.maps.model.editable_map import EditableMap


def write_map_picture(
    editable_map: EditableMap, path: Path, options: ExportOptions, *, capital_fort: int, keep_old: bool = False
) -> Path | None:
    """Write a map in the format that the file's name tells, and return where an earlier picture is kept, if it is."""
    suffix = path.suffix.lower()
    if suffix not in (".svg", ".png"):
        raise RefusalError(_("{file}: a picture's name ends in .svg or .png.", file=path))
    ensure_qt_application()
    sheet = MapSheet(editable_map, options, capital_fort, is_vector=suffix == ".svg")
    data = _svg(sheet, is_sized=bool(options.size.strip())) if suffix == ".svg" else _png(sheet)
    kept = back_up_file(path, data) if keep_old else None
    write_whole(path, data)
    return kept


def _svg(sheet: MapSheet, *, is_sized: bool) -> bytes:
    svg = as_svg(sheet.size, sheet.paint)
    if is_sized:
        size = (sheet.millimetres or sheet.size * sheet.pixel_ratio).toSize()
        unit = "mm" if sheet.millimetres else ""
        svg = svg.replace("<svg", f'<svg width="{size.width()}{unit}" height="{size.height()}{unit}"', 1)
    return svg.encode()


def image_of(sheet: MapSheet, pixel_ratio: float) -> QImage:
    """Return a sheet painted with so many pixels for each of its units."""
    image = QImage((sheet.size * pixel_ratio).toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.scale(pixel_ratio, pixel_ratio)
        sheet.paint(painter)
    return image


def _png(sheet: MapSheet) -> bytes:
    image = image_of(sheet, sheet.pixel_ratio)
    if sheet.millimetres:  # so that it is printed at that size
        dots_per_metre = round(1000 * image.width() / sheet.millimetres.width())
        image.setDotsPerMeterX(dots_per_metre)
        image.setDotsPerMeterY(dots_per_metre)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
