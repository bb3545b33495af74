"""Lays out the tokens and shields that are cut out and pinned on the wall map."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from voevoda.base.factions import Faction
from voevoda.documents.sheet import SMALLEST_TYPE, Booklet, Paper
from voevoda.painting.fonts import elided, font, write_centred
from voevoda.painting.inks import Inks
from voevoda.painting.map.content import TokenLook
from voevoda.painting.map.tokens import TOKEN_HEIGHT, paint_token, token_width
from voevoda.painting.symbols import paint_shield
from voevoda.war.painting.map_content import unit_look
from voevoda.war.printing.cutouts import PaintCell, lay_out_cells
from voevoda.war.rules.model.kinds import STANDARD_KINDS, USUAL_KIND, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.visibility.view import Token, View
from voevoda.war.text.content import WallTokens

_USUAL_BLANKS = 3  # each faction's blank tokens of the usual kind
_BLANK_CODE = "\u2007" * 3  # spaces as wide as digits
_SPARE_SHIELDS = 4
_SHIELDS_IN_A_CELL = 3
_ENLARGEMENT = 2.0  # of a wall token, as against one on a printed map
_CAPTION_HEIGHT = 13


def lay_out_tokens(tokens: WallTokens, paper: Paper) -> Booklet:
    """Lay out each faction's units in sight, blank tokens for those to come, and shields for its counties."""
    view = tokens.figure.view
    factions = [key for key, faction in view.factions.items() if not faction.retired]
    cells = [cell for key in factions for cell in _faction_cells(view, key, paper)]
    return lay_out_cells(tokens.heading, paper, cells, columns=6, rows=21)


def _faction_cells(view: View, key: str, paper: Paper) -> Iterator[PaintCell]:
    faction = paper.recoloured(view.factions[key])
    units = [token for token in view.tokens.values() if token.faction == key]
    blanks = [Token(_BLANK_CODE, key, kind, at="") for kind in _blank_kinds(view.rules)]
    for token in (*units, *blanks):
        kind = view.rules.kinds[token.kind]
        look = unit_look(token.code, kind, token.strength, token.hidden)
        paint = partial(_paint_wall_token, look, faction, paper.inks)
        # Two of the master's own kinds may have one shape, and the wall has no key to them.
        yield paint if token.kind in STANDARD_KINDS else partial(_paint_with_caption, paint, str(kind.name))
    if not faction.wild:
        held = sum(1 for county in view.counties.values() if county.holder == key)
        for _cell in range(math.ceil((held + _SPARE_SHIELDS) / _SHIELDS_IN_A_CELL)):
            yield partial(_paint_shields, faction)


def _blank_kinds(rules: Rules) -> list[UnitKind]:
    """Return the kinds of a faction's blank tokens: the usual one, and one of each other that buildings raise."""
    shown = [rules.shown_kind(key) for key, kind in rules.kinds.items() if kind.for_sale and kind.raised_at]
    return [USUAL_KIND] * _USUAL_BLANKS + [key for key in dict.fromkeys(shown) if key != USUAL_KIND]


def _paint_with_caption(paint: PaintCell, caption: str, painter: QPainter, cell: QRectF) -> None:
    paint(painter, cell.adjusted(0, 4, 0, -_CAPTION_HEIGHT))
    small = font(SMALLEST_TYPE)
    foot = QRectF(cell.left(), cell.bottom() - _CAPTION_HEIGHT - 2, cell.width(), _CAPTION_HEIGHT)
    write_centred(painter, foot, elided(caption, small, cell.width() - 8), small, "black")


def _paint_wall_token(look: TokenLook, faction: Faction, inks: Inks, painter: QPainter, cell: QRectF) -> None:
    width = token_width(look)
    scale = min(_ENLARGEMENT, (cell.width() - 8) / width, (cell.height() - 6) / TOKEN_HEIGHT)
    painter.save()
    painter.translate(cell.center())
    if scale < 1:  # the code is too long for a token's own shape
        write_centred(painter, QRectF(), look.caption, font(SMALLEST_TYPE, bold=True), "black")
        paint_shield(painter, QRectF(-6, -21, 12, 14), faction)
    else:
        painter.scale(scale, scale)
        box = QRectF(-width / 2, -TOKEN_HEIGHT / 2, width, TOKEN_HEIGHT)
        paint_token(painter, box, look, faction, inks)
        if look.caption.isspace():  # a blank has a white patch to write on
            symbol_width = width - token_width(replace(look, symbol=""))
            painter.fillRect(
                QRectF(box.right() - symbol_width - 25, box.top() + 2, 20, TOKEN_HEIGHT - 4), Qt.GlobalColor.white
            )
    painter.restore()


def _paint_shields(faction: Faction, painter: QPainter, cell: QRectF) -> None:
    for number in range(_SHIELDS_IN_A_CELL):
        middle = QPointF(cell.left() + (number + 0.5) * cell.width() / _SHIELDS_IN_A_CELL, cell.center().y())
        paint_shield(painter, QRectF(-15, -17, 30, 34).translated(middle), faction)
