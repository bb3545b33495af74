"""Lays out what is to be cut up: cards, and tokens for the wall map."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.factions import Faction
from voevoda.documents.flow import Text
from voevoda.documents.model import Heading, Line
from voevoda.documents.sheet import SMALLEST, Booklet, Paper, paint_cut_marks
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import MONO, pen
from voevoda.painting.map.tokens import HEIGHT, paint_token, token_width
from voevoda.painting.symbols import paint_shield
from voevoda.war.painting.zone_diagram import paint_diagram
from voevoda.war.rules.visibility.view import Token
from voevoda.war.text.content import Deck, Face, WallTokens

Cell = Callable[[QPainter, QRectF], None]

_PADDING = 11
_DIAGRAM = 81
_MOST_ACROSS = 5  # boxes on a card
_SPARE = 4  # blank tokens for each faction
_ENLARGED = 2.0  # a wall token, as against one on a map


def _in_cells(heading: Heading, paper: Paper, cells: Sequence[Cell], columns: int, rows: int) -> Booklet:
    size = QSizeF(paper.body.width() / columns, (paper.body.height() - 4) / rows)

    def paint(some: Sequence[Cell], painter: QPainter) -> None:
        painter.translate(0, 4)
        paint_cut_marks(painter, size, columns, -(-len(some) // columns))
        for number, cell in enumerate(some):
            cell(painter, QRectF(QPointF(number % columns * size.width(), number // columns * size.height()), size))

    pages = [partial(paint, cells[n : n + columns * rows]) for n in range(0, len(cells) or 1, columns * rows)]
    return Booklet(heading, paper, pages, is_cut=True)


def lay_out_deck(deck: Deck, paper: Paper) -> Booklet:
    faction = deck.heading.faction and paper.worn(deck.heading.faction)
    cells = [partial(_paint_face, face, faction) for face in deck.faces]
    lines = max((-(-len(face.boxes) // _MOST_ACROSS) for face in deck.faces), default=1)
    return _in_cells(deck.heading, paper, cells, deck.columns, deck.rows if lines < 2 else 3 if lines < 4 else 2)


def _paint_face(face: Face, faction: Faction | None, painter: QPainter, cell: QRectF) -> None:
    box = cell.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    left, y = box.left() + 33, box.top()
    if faction:
        paint_shield(painter, QRectF(box.left(), y, 26, 30), faction)
        write(
            painter,
            left,
            y + 25,
            elided(str(faction.name), font(SMALLEST), box.right() - left),
            font(SMALLEST),
            "black",
        )
    title = font(
        next((n for n in (19, 15) if width_of(face.title, font(n, bold=True)) < box.right() - left), SMALLEST),
        bold=True,
    )
    write(painter, left, y + 8, face.title or "________", title, "black")
    left += width_of(face.title, title) + 8
    write(painter, left, y + 10, elided(face.name, font(13), box.right() - left), font(13), "black")
    y += 35
    if face.diagram:
        side = min(_DIAGRAM, box.width() / 3)
        paint_diagram(painter, QRectF(box.right() - side, box.top(), side, side), *face.diagram, MONO)
        box = box.adjusted(0, 0, -side - 6, 0)
    for fact in face.facts:
        text = Text(Line(fact), 12, box.width())
        text.paint(painter, box.left(), y, last=2)
        y += min(text.count, 2) * text.leading
    if face.boxes:
        y = _paint_boxes(face, painter, QRectF(box.left(), y + 4, box.width(), box.bottom() - y - 4))
    versions = [[Text(line, SMALLEST, box.width()) for line in lines] for lines in face.notes]
    fitting = (texts for texts in versions if sum(text.height for text in texts) <= box.bottom() - y)
    for text in next(fitting, versions[-1] if versions else []):
        text.paint(painter, box.left(), y + 4, last=max(0, int((box.bottom() + 6 - y) // text.leading)))
        y += text.height


def _paint_boxes(face: Face, painter: QPainter, room: QRectF) -> float:
    """Gives their bottom. Ruled rows fill the card, and a single one leaves room for the notes."""
    lines = [face.boxes[n : n + _MOST_ACROSS] for n in range(0, len(face.boxes), _MOST_ACROSS)]
    height, y = room.height() / len(lines) if face.rows > 1 else 48, room.top()
    rows = max(1, min(face.rows, int((height - 16) // 24))) if face.rows > 1 else 0
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for headings in lines:
        width = room.width() / len(lines[0])
        for number, heading in enumerate(headings):
            box = QRectF(room.left() + number * width, y, width, height)
            write(painter, box.left() + 4, y + 8, elided(heading, font(SMALLEST), width - 5), font(SMALLEST), "black")
            painter.setPen(pen("black", 1))
            painter.drawRect(box)
            painter.setPen(pen("black", 0.5))
            for row in range(rows):
                ruled = y + 16 + row * (height - 16) / rows
                painter.drawLine(QPointF(box.left(), ruled), QPointF(box.right(), ruled))
        y += height
    return y


def lay_out_tokens(tokens: WallTokens, paper: Paper) -> Booklet:
    """Each faction's units in sight, blank tokens for those to come, and shields for its counties."""
    view, cells = tokens.figure.view, list[Cell]()
    for key, faction in view.factions.items():
        own = [token for token in view.tokens.values() if token.faction == key]
        blanks = [Token("\u2007" * 3, key, "fleet" if n == _SPARE - 1 else "army", "") for n in range(_SPARE)]
        cells += [partial(_paint_wall_token, token, faction, paper) for token in (*own, *blanks)]
        held = sum(county.holder == key for county in view.counties.values())
        cells += [partial(_paint_shields, paper.worn(faction))] * (0 if faction.wild else -(-(held + _SPARE) // 3))
    return _in_cells(tokens.heading, paper, cells, 6, 21)


def _paint_wall_token(token: Token, faction: Faction, paper: Paper, painter: QPainter, cell: QRectF) -> None:
    width = token_width(token)
    scale = min(_ENLARGED, (cell.width() - 8) / width)
    painter.save()
    painter.translate(cell.center())
    if scale < 1:  # too long a code for a token's own shape
        write_centred(painter, QRectF(), token.code, font(SMALLEST, bold=True), "black")
        paint_shield(painter, QRectF(-6, -21, 12, 14), paper.worn(faction))
    else:
        painter.scale(scale, scale)
        box = QRectF(-width / 2, -HEIGHT / 2, width, HEIGHT)
        paint_token(painter, box, token, paper.worn(faction), paper.inks)
        if token.code.isspace():
            painter.fillRect(QRectF(box.right() - 25, box.top() + 2, 20, HEIGHT - 4), Qt.GlobalColor.white)
    painter.restore()


def _paint_shields(faction: Faction, painter: QPainter, cell: QRectF) -> None:
    for number in range(3):
        middle = QPointF(cell.left() + (number + 0.5) * cell.width() / 3, cell.center().y())
        paint_shield(painter, QRectF(-15, -17, 30, 34).translated(middle), faction)
