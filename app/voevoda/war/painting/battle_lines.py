"""A battle as two lines that face each other, clash by clash. Any further sides stand below."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, faded, legible_on, pen
from voevoda.painting.map.tokens import HEIGHT, paint_token, token_width
from voevoda.painting.symbols import paint_fort, paint_shield
from voevoda.war.rules.model.steps import Battle, Piece, Side
from voevoda.war.rules.visibility.view import Token, View
from voevoda.war.text.battles import modifier_text
from voevoda.war.text.names import Names

_CAPTION, _BETWEEN, _GAP, _LINE = 22.0, 20.0, 4.0, 13.0


class _Column(NamedTuple):
    clash: int  # from 1; 0 for the pieces that are in none
    box: QRectF
    cards: list[tuple[Piece, QRectF]]


def _working(piece: Piece) -> list[str]:
    """How its strength is made up."""
    lines = [f"{m.amount:+} {piece.passenger}" if m.cause == "passenger" else modifier_text(m) for m in piece.modifiers]
    return [f"{piece.printed} {lines[0]}", *lines[1:]] if lines else []


def _token(piece: Piece, *, strength: bool = False) -> Token:
    kind = "army" if piece.kind == "fort" else piece.kind
    code = f"{piece.unit}+{piece.passenger}" if piece.passenger else piece.unit or ""
    return Token(code, piece.faction, kind, "", strength=piece.strength * strength)


def _total(side: Side, *, won: bool) -> str:
    return " · " + _("total {total}", total=side.total) + (" · " + _("wins")) * won


def _card_width(piece: Piece) -> float:
    top = token_width(_token(piece)) if piece.unit else width_of(_("fort"), font(11, bold=True))
    return 8 + max(44, top, *(width_of(line, font(11)) for line in _working(piece)))


class BattleLines:
    def __init__(self, battle: Battle, view: View, inks: Inks) -> None:
        self._battle = battle
        self._view = view
        self._inks = inks
        self._names = Names(view)
        lines = [side.line for side in battle.sides[:2]]
        self._heights = [46 + _LINE * max(len(_working(piece)) for piece in line) for line in lines]
        groups = [(number, (clash.first, clash.second)) for number, clash in enumerate(battle.clashes, start=1)]
        engaged = [{place for _number, fronts in groups for place in fronts[side]} for side in (0, 1)]
        first, second = (tuple(n for n in range(len(lines[side])) if n not in engaged[side]) for side in (0, 1))
        self._columns: list[_Column] = []
        self.width = 0.0
        for number, fronts in [*groups, *([(0, (first, second))] if first or second else [])]:
            self._add_column(number, [[lines[side][place] for place in fronts[side]] for side in (0, 1)])
        self._lines_end = 2 * _CAPTION + sum(self._heights) + _BETWEEN + 2 * _GAP
        others = (
            sum(token_width(_token(piece, strength=True)) + 18 for piece in side.line) for side in battle.sides[2:]
        )
        captions = [self._caption_width(side) for side in battle.sides]
        self._indent = min(230, max(captions[2:], default=0)) + 10
        self.width = max(self.width, min(520, max(captions[:2])), *(self._indent + width for width in others))
        self.height = self._lines_end + _CAPTION * (len(battle.sides) - 1) * (len(battle.sides) > 2)

    def _caption_width(self, side: Side) -> float:
        caption = self._names.side(side.factions) + _total(side, won=side is self._battle.sides[0])
        return 16 * len(side.factions) + width_of(caption, font(13, bold=True)) + 8

    def _add_column(self, clash: int, fronts: list[list[Piece]]) -> None:
        spans = [sum(_card_width(piece) + _GAP for piece in front) + _GAP for front in fronts]
        title = width_of(_("Clash {number}", number=clash), font(11, bold=True)) + 10
        box = QRectF(self.width + 1, _CAPTION, max(*spans, title), sum(self._heights) + _BETWEEN + 2 * _GAP)
        tops, cards = (box.top() + _GAP, box.bottom() - _GAP - self._heights[1]), []
        for front, span, top, height in zip(fronts, spans, tops, self._heights, strict=True):
            left = box.left() + _GAP + (box.width() - span) / 2 * bool(clash)
            for piece in front:
                cards.append((piece, QRectF(left, top, _card_width(piece), height)))
                left += _card_width(piece) + _GAP
        self._columns.append(_Column(clash, box, cards))
        self.width = box.right() + _GAP

    def box_of(self, clash: int) -> QRectF | None:
        return next((column.box for column in self._columns if column.clash == clash), None)

    def paint(self, painter: QPainter, reached: int) -> None:
        """`reached` is 0 before the first clash, then its number, and one past the last for the outcome."""
        battle, inks = self._battle, self._inks
        over = reached > len(battle.clashes)
        self._paint_caption(painter, battle.sides[0], _CAPTION / 2, won=over and battle.won)
        self._paint_caption(painter, battle.sides[1], self._lines_end - _CAPTION / 2)
        for clash, box, cards in self._columns:
            if clash:
                painter.setPen(pen(inks.text, 1.6) if clash == reached else pen(inks.county_line, 0.8))
                painter.setBrush(faded(inks.light, 0.3 * (clash == reached)))
                painter.drawRoundedRect(box, 6, 6)
                middle = QRectF(box.left(), box.top() + _GAP + self._heights[0], box.width(), _BETWEEN)
                write_centred(
                    painter, middle, _("Clash {number}", number=clash), font(11, bold=clash == reached), inks.text
                )
            for piece, card in cards:
                self._paint_card(painter, piece, card, fallen=piece.falls and (over or 0 < clash <= reached))
        if len(battle.sides) > 2:
            heading = _("Also in the battle:") if battle.rule == "war.T5" else _("Perish without striking a blow:")
            write(painter, 2, self._lines_end + _CAPTION / 2, heading, font(12, italic=True), inks.faint_text)
        for number, side in enumerate(battle.sides[2:], start=1):
            self._paint_bystanders(painter, side, self._lines_end + (number + 0.5) * _CAPTION, over=over)

    def _paint_caption(
        self, painter: QPainter, side: Side, middle: float, *, won: bool = False, room: float = 520
    ) -> None:
        left = 2.0
        for faction in filter(None, side.factions):
            paint_shield(painter, QRectF(left, middle - 7.5, 13, 15), self._view.factions[faction])
            left += 16
        total = _total(side, won=won)
        typeface = font(13, bold=True)
        name = elided(self._names.side(side.factions), typeface, room - left - width_of(total, typeface))
        write(painter, left + 1, middle, name + total, typeface, self._inks.text)

    def _paint_token(self, painter: QPainter, box: QRectF, token: Token) -> None:
        paint_token(painter, box, token, self._view.factions[token.faction], self._inks)

    def _paint_card(self, painter: QPainter, piece: Piece, box: QRectF, *, fallen: bool) -> None:
        inks = self._inks
        painter.setPen(pen(inks.county_line, 1))
        painter.setBrush(blend(inks.land, inks.danger, 0.2 * fallen))
        painter.drawRoundedRect(box, 4, 4)
        top = QRectF(box.left(), box.top() + 4, box.width(), HEIGHT)
        if piece.unit:
            margin = (box.width() - token_width(_token(piece))) / 2
            self._paint_token(painter, top.adjusted(margin, 0, -margin, 0), _token(piece))
        else:
            write_centred(painter, top, _("fort"), font(11, bold=True), inks.text)
        number = QRectF(box.left(), box.top() + 23, box.width(), 20)
        write_centred(painter, number, str(piece.strength), font(18, bold=True), inks.text)
        for line, text in enumerate(_working(piece)):
            write_centred(
                painter,
                QRectF(box.left(), number.bottom() + line * _LINE, box.width(), _LINE),
                text,
                font(11),
                inks.faint_text,
            )
        if fallen:
            corner = box.topRight() + QPointF(-3, 3)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(inks.danger))
            painter.drawEllipse(corner, 6.5, 6.5)
            painter.setPen(pen(legible_on(inks.danger), 1.6))
            painter.drawLines([QLineF(corner - arm, corner + arm) for arm in (QPointF(2.6, 2.6), QPointF(2.6, -2.6))])
            painter.setPen(pen(inks.danger, 1.8))
            painter.drawLine(number.center() + QPointF(-14, 6), number.center() + QPointF(14, -6))

    def _paint_bystanders(self, painter: QPainter, side: Side, middle: float, *, over: bool) -> None:
        self._paint_caption(painter, side, middle, room=230)
        left = self._indent
        for piece in side.line:
            token = _token(piece, strength=True)
            box = QRectF(left, middle - HEIGHT / 2, token_width(token) if piece.unit else 22, HEIGHT)
            if piece.unit:
                self._paint_token(painter, box, token)
            else:
                paint_fort(painter, box, piece.strength, self._inks)
            left = box.right() + 4
            if over and piece.falls:
                write(painter, box.right() + 1, middle, "✗", font(13, bold=True), self._inks.danger)
            left += 13
