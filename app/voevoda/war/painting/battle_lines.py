"""A battle as two lines that face each other, clash by clash. Any further sides stand below."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import Inks, blend, faded, pen, text_colour_on
from voevoda.painting.map.content import TokenLook
from voevoda.painting.map.tokens import TOKEN_HEIGHT, paint_token, token_width
from voevoda.painting.symbols import paint_fort, paint_shield
from voevoda.war.painting.map_content import unit_look
from voevoda.war.rules.model.kinds import USUAL_KIND
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.steps import Battle, Piece, Side
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.battles import describe_modifier
from voevoda.war.text.names import Names

_CAPTION_HEIGHT = 22.0
_TITLE_HEIGHT = 20.0  # of a clash's title, between the two lines
_GAP = 4.0
_CARD_HEIGHT = 46  # with no modifiers
_MODIFIER_HEIGHT = 13.0
_NARROWEST_CARD = 44  # inside its padding
_SHIELD_STEP = 16
_WIDEST_CAPTION = 520
_WIDEST_FURTHER_CAPTION = 230  # of a side beyond the first two
_NO_CLASH = 0


class _Column(NamedTuple):
    """The pieces of both sides that meet in one clash, or those that are in none."""

    clash: int  # counted from 1
    box: QRectF
    cards: list[tuple[Piece, QRectF]]


def _strength_lines(piece: Piece) -> list[str]:
    """Return how a piece's strength is made up, or nothing if it has only its printed strength."""
    lines = []
    for modifier in piece.modifiers:
        if modifier.cause == "passenger":
            lines.append(f"{modifier.amount:+} {piece.passenger}")
        else:
            lines.append(describe_modifier(modifier))
    if lines:
        lines[0] = f"{piece.printed} {lines[0]}"
    return lines


def _look_of(piece: Piece, rules: Rules, *, with_strength: bool = False) -> TokenLook:
    kind = rules.kinds[piece.kind if piece.unit else USUAL_KIND]
    code = f"{piece.unit}+{piece.passenger}" if piece.passenger else piece.unit or ""
    return unit_look(code, kind, piece.strength if with_strength else None)


def _total_text(side: Side, *, won: bool) -> str:
    text = " · " + _("total {total}", total=side.total)
    if won:
        text += " · " + _("wins")
    return text


def _clash_title(clash: int) -> str:
    return _("Clash {number}", number=clash)


def _card_width(piece: Piece, rules: Rules) -> float:
    head_width = token_width(_look_of(piece, rules)) if piece.unit else width_of(_("fort"), font(11, bold=True))
    return 8 + max(_NARROWEST_CARD, head_width, *(width_of(line, font(11)) for line in _strength_lines(piece)))


def _card_height(side: Side) -> float:
    return _CARD_HEIGHT + _MODIFIER_HEIGHT * max(len(_strength_lines(piece)) for piece in side.line)


def _front_width(front: Sequence[Piece], rules: Rules) -> float:
    return sum(_card_width(piece, rules) + _GAP for piece in front) + _GAP


def _token_row_width(side: Side, rules: Rules) -> float:
    return sum(token_width(_look_of(piece, rules, with_strength=True)) + 18 for piece in side.line)


class BattleLines:
    """A battle, laid out once. It can be painted as it stood at any clash."""

    def __init__(self, battle: Battle, view: View, inks: Inks) -> None:
        self._battle = battle
        self._view = view
        self._inks = inks
        self._names = Names(view)
        self._upper, self._lower, *self._further = battle.sides
        self._upper_height = _card_height(self._upper)
        self._lower_height = _card_height(self._lower)
        self._column_height = self._upper_height + self._lower_height + _TITLE_HEIGHT + 2 * _GAP
        self._lines_bottom = 2 * _CAPTION_HEIGHT + self._column_height

        self._columns: list[_Column] = []
        self._columns_width = 0.0
        self._add_columns()

        widest_further = max(map(self._caption_width, self._further), default=0)
        self._further_indent = min(_WIDEST_FURTHER_CAPTION, widest_further) + 10
        widest_caption = max(self._caption_width(self._upper), self._caption_width(self._lower))
        self.width = max(
            self._columns_width,
            min(_WIDEST_CAPTION, widest_caption),
            *(self._further_indent + _token_row_width(side, self._view.rules) for side in self._further),
        )
        self.height = self._lines_bottom
        if self._further:
            self.height += _CAPTION_HEIGHT * (len(self._further) + 1)  # they have a heading too

    def _caption_width(self, side: Side) -> float:
        caption = self._names.side(side.factions) + _total_text(side, won=side is self._upper)
        return _SHIELD_STEP * len(side.factions) + width_of(caption, font(13, bold=True)) + 8

    def _add_columns(self) -> None:
        clashes = self._battle.clashes
        for number, clash in enumerate(clashes, start=1):
            upper = [self._upper.line[place] for place in clash.first]
            lower = [self._lower.line[place] for place in clash.second]
            self._add_column(number, upper, lower)

        engaged_upper = {place for clash in clashes for place in clash.first}
        engaged_lower = {place for clash in clashes for place in clash.second}
        upper = [piece for place, piece in enumerate(self._upper.line) if place not in engaged_upper]
        lower = [piece for place, piece in enumerate(self._lower.line) if place not in engaged_lower]
        if upper or lower:
            self._add_column(_NO_CLASH, upper, lower)

    def _add_column(self, clash: int, upper: list[Piece], lower: list[Piece]) -> None:
        title_width = width_of(_clash_title(clash), font(11, bold=True)) + 10
        width = max(_front_width(upper, self._view.rules), _front_width(lower, self._view.rules), title_width)
        column = _Column(clash, QRectF(self._columns_width + 1, _CAPTION_HEIGHT, width, self._column_height), cards=[])
        _add_cards(column, upper, self._view.rules, top=column.box.top() + _GAP, height=self._upper_height)
        _add_cards(
            column,
            lower,
            self._view.rules,
            top=column.box.bottom() - _GAP - self._lower_height,
            height=self._lower_height,
        )
        self._columns.append(column)
        self._columns_width = column.box.right() + _GAP

    def box_of(self, clash: int) -> QRectF | None:
        """Return where a clash is painted, if the battle has one of this number."""
        return next((column.box for column in self._columns if column.clash == clash), None)

    def paint(self, painter: QPainter, reached: int) -> None:
        """Paint the battle. `reached` is 0 before the first clash, then its number, and one more for the outcome."""
        is_over = reached > len(self._battle.clashes)
        self._paint_caption(painter, self._upper, _CAPTION_HEIGHT / 2, won=is_over and self._battle.won)
        self._paint_caption(painter, self._lower, self._lines_bottom - _CAPTION_HEIGHT / 2)
        for column in self._columns:
            if column.clash != _NO_CLASH:
                self._paint_clash_frame(painter, column, is_current=column.clash == reached)
            is_fought = is_over or _NO_CLASH < column.clash <= reached
            for piece, box in column.cards:
                self._paint_card(painter, piece, box, has_fallen=piece.falls and is_fought)
        if self._further:
            self._paint_further_sides(painter, is_over=is_over)

    def _paint_clash_frame(self, painter: QPainter, column: _Column, *, is_current: bool) -> None:
        inks = self._inks
        box = column.box
        painter.setPen(pen(inks.text, 1.6) if is_current else pen(inks.county_line, 0.8))
        painter.setBrush(faded(inks.highlight, 0.3 if is_current else 0))
        painter.drawRoundedRect(box, 6, 6)
        title = QRectF(box.left(), box.top() + _GAP + self._upper_height, box.width(), _TITLE_HEIGHT)
        write_centred(painter, title, _clash_title(column.clash), font(11, bold=is_current), inks.text)

    def _paint_caption(
        self, painter: QPainter, side: Side, middle: float, *, won: bool = False, width: float = _WIDEST_CAPTION
    ) -> None:
        left = 2.0
        for faction in filter(None, side.factions):
            paint_shield(painter, QRectF(left, middle - 7.5, 13, 15), self._view.factions[faction])
            left += _SHIELD_STEP
        total = _total_text(side, won=won)
        typeface = font(13, bold=True)
        name = elided(self._names.side(side.factions), typeface, width - left - width_of(total, typeface))
        write(painter, left + 1, middle, name + total, typeface, self._inks.text)

    def _paint_card(self, painter: QPainter, piece: Piece, box: QRectF, *, has_fallen: bool) -> None:
        inks = self._inks
        painter.setPen(pen(inks.county_line, 1))
        painter.setBrush(blend(inks.land, inks.danger, 0.2 if has_fallen else 0))
        painter.drawRoundedRect(box, 4, 4)

        head = QRectF(box.left(), box.top() + 4, box.width(), TOKEN_HEIGHT)
        if piece.unit:
            look = _look_of(piece, self._view.rules)
            margin = (box.width() - token_width(look)) / 2
            paint_token(painter, head.adjusted(margin, 0, -margin, 0), look, self._view.factions[piece.faction], inks)
        else:
            write_centred(painter, head, _("fort"), font(11, bold=True), inks.text)

        strength = QRectF(box.left(), box.top() + 23, box.width(), 20)
        write_centred(painter, strength, str(piece.strength), font(18, bold=True), inks.text)
        for number, text in enumerate(_strength_lines(piece)):
            line = QRectF(box.left(), strength.bottom() + number * _MODIFIER_HEIGHT, box.width(), _MODIFIER_HEIGHT)
            write_centred(painter, line, text, font(11), inks.faint_text)
        if has_fallen:
            self._paint_fall(painter, box, strength.center())

    def _paint_fall(self, painter: QPainter, card: QRectF, strength: QPointF) -> None:
        """Paint a cross on a card's corner, and strike out its strength."""
        danger = self._inks.danger
        corner = card.topRight() + QPointF(-3, 3)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(danger))
        painter.drawEllipse(corner, 6.5, 6.5)
        painter.setPen(pen(text_colour_on(danger), 1.6))
        painter.drawLines([QLineF(corner - arm, corner + arm) for arm in (QPointF(2.6, 2.6), QPointF(2.6, -2.6))])
        painter.setPen(pen(danger, 1.8))
        painter.drawLine(strength + QPointF(-14, 6), strength + QPointF(14, -6))

    def _paint_further_sides(self, painter: QPainter, *, is_over: bool) -> None:
        is_decided_by_ruling = self._battle.rule == "war.T5"
        heading = _("Also in the battle:") if is_decided_by_ruling else _("Perish without striking a blow:")
        middle = self._lines_bottom + _CAPTION_HEIGHT / 2
        write(painter, 2, middle, heading, font(12, italic=True), self._inks.faint_text)
        for side in self._further:
            middle += _CAPTION_HEIGHT
            self._paint_caption(painter, side, middle, width=_WIDEST_FURTHER_CAPTION)
            self._paint_token_row(painter, side, middle, is_over=is_over)

    def _paint_token_row(self, painter: QPainter, side: Side, middle: float, *, is_over: bool) -> None:
        left = self._further_indent
        top = middle - TOKEN_HEIGHT / 2
        for piece in side.line:
            if piece.unit:
                look = _look_of(piece, self._view.rules, with_strength=True)
                box = QRectF(left, top, token_width(look), TOKEN_HEIGHT)
                paint_token(painter, box, look, self._view.factions[piece.faction], self._inks)
            else:
                box = QRectF(left, top, 22, TOKEN_HEIGHT)
                paint_fort(painter, box, piece.strength, self._inks)
            if is_over and piece.falls:
                write(painter, box.right() + 1, middle, "✗", font(13, bold=True), self._inks.danger)
            left = box.right() + _GAP + 13  # with space for that cross


def _add_cards(column: _Column, front: list[Piece], rules: Rules, *, top: float, height: float) -> None:
    """Add one side's cards to a column. In a clash they are centred."""
    left = column.box.left() + _GAP
    if column.clash != _NO_CLASH:
        left += (column.box.width() - _front_width(front, rules)) / 2
    for piece in front:
        width = _card_width(piece, rules)
        column.cards.append((piece, QRectF(left, top, width, height)))
        left += width + _GAP
