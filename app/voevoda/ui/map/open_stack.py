"""A sector's stacks, opened on a plate over the map so that each token in them can be seen and clicked."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from voevoda.painting.inks import faded, pen
from voevoda.painting.map.content import Token
from voevoda.painting.map.placement import Placement
from voevoda.painting.map.scene import Scene
from voevoda.painting.map.tokens import TOKEN_HEIGHT, stamp_token, token_width

_PADDING = 4
_GAP = 2
_FEWEST_ROWS = 6  # that a column fills before another is begun


class OpenStack(NamedTuple):
    plate: QRectF
    boxes: dict[str, QRectF]  # of its tokens


def stacked_sector_of(placement: Placement, codes: Collection[str]) -> str:
    """Return the sector whose stacks hold some of these tokens. With no such sector, or several, return none."""
    sectors = {placement.stacks[code].sector for code in codes if code in placement.stacks}
    return sectors.pop() if len(sectors) == 1 else ""


def open_stacks_in(sector: str, placement: Placement, tokens: Mapping[str, Token], frame: QRectF) -> OpenStack | None:
    """Return the plate for all of a sector's stacks, which lies over them and inside the frame."""
    codes = [code for code, stack in placement.stacks.items() if stack.sector == sector]
    if not codes:
        return None
    column_width = max(token_width(tokens[code].look) for code in codes) + _GAP
    row_height = TOKEN_HEIGHT + _GAP
    square_rows = round((len(codes) * column_width / row_height) ** 0.5)
    rows = min(len(codes), max(_FEWEST_ROWS, square_rows))
    columns = -(-len(codes) // rows)

    stack = placement.stacks[codes[0]].box
    plate = QRectF(0, 0, columns * column_width - _GAP + 2 * _PADDING, rows * row_height - _GAP + 2 * _PADDING)
    left = min(stack.center().x() - plate.width() / 2, frame.right() - plate.width())
    top = min(stack.top() - _PADDING, frame.bottom() - plate.height())
    plate.translate(max(left, frame.left()), max(top, frame.top()))

    boxes = {}
    for number, code in enumerate(codes):
        column, row = divmod(number, rows)
        box = QRectF(column * column_width, row * row_height, token_width(tokens[code].look), TOKEN_HEIGHT)
        boxes[code] = box.translated(plate.left() + _PADDING, plate.top() + _PADDING)
    return OpenStack(plate, boxes)


def paint_open_stack(painter: QPainter, scene: Scene, opened: OpenStack, pixel_ratio: float) -> None:
    """Paint the plate with its tokens."""
    painter.setPen(pen(scene.inks.text, 1))
    painter.setBrush(faded(scene.inks.land, 0.96))
    painter.drawRoundedRect(opened.plate, 4, 4)
    for code, box in opened.boxes.items():
        token = scene.content.tokens[code]
        stamp_token(painter, scene, box, token.look, token.faction, pixel_ratio)
