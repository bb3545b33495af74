"""Makes a person's slip into cutouts."""

from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from voevoda.documents.narrow import ROLL_TEXT_SIZE, narrow_pieces
from voevoda.documents.roll import Piece
from voevoda.documents.sheet import SMALLEST_TYPE, Paper
from voevoda.war.printing.cutouts import CARDS_DOWN, Cutout, card_size
from voevoda.war.text.content import WarDocument

_PADDING = 10  # between a cut and the nearest ink
# Nearly every slip fits the first, so that one stack holds them all and nothing has to be sorted.
_SLIPS_DOWN = (3, 2, 1)


def slip_cutouts(slip: WarDocument, paper: Paper) -> list[Cutout]:
    """Return a slip, or the pages of a very long one. Its height depends on no other slip, and so tells of none."""
    # A slip's lines have leads that say what they are. Only the tables of a correction need their titles.
    sections = [part if slip.heading.mark and part.table else part._replace(title="") for part in slip.sections]
    slip = slip._replace(sections=sections)
    if paper.is_roll:
        pieces = narrow_pieces(slip, paper, paper.body, ROLL_TEXT_SIZE)
        return [Cutout(partial(_paint, piece, 0), piece.height) for piece in pieces]
    card = card_size(paper)
    column = card.height() * CARDS_DOWN
    pieces = narrow_pieces(slip, paper, QSizeF(card.width() - 2 * _PADDING, column - 2 * _PADDING), SMALLEST_TYPE)
    needed = pieces[0].height + 2 * _PADDING  # the pages of one slip stay together, so they have one height
    height = next((column / down for down in _SLIPS_DOWN if needed <= column / down), column)
    return [Cutout(partial(_paint, piece, _PADDING), height) for piece in pieces]


def _paint(piece: Piece, padding: float, painter: QPainter, cell: QRectF) -> None:
    painter.translate(cell.left() + padding, cell.top() + padding)
    piece.paint(painter)
