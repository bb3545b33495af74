"""A battle on its line of 16 cells, as it stands after any bout."""

from collections import Counter
from textwrap import wrap

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import faded, pen, text_colour_on
from voevoda.painting.symbols import paint_emblem, polygon_in
from voevoda.realm.painting.planet_marks import ground_colour
from voevoda.realm.rules.combat.battle import LINE_CELLS, statuses_after
from voevoda.realm.rules.model.steps import Battle, Bout
from voevoda.realm.text.battles import battle_title, describe_battlefield, describe_bout, describe_winner, fighter_name
from voevoda.realm.text.names import Names, format_number
from voevoda.ui.scale import DrawnWidget, scaled, unscaled
from voevoda.ui.theme import Theme

# These are in pixels.
_MARGIN = 10  # between this widget and its parent's edges
_PADDING = 6  # at either end of the line
_HEADER_HEIGHT = 62
_FOOTER_HEIGHT = 40
_TEXT_LINE_HEIGHT = 18
_CHARACTER_WIDTH = 8  # roughly
_TALLEST_ROW = 40
_LOWEST_CARD_WITH_NAME = 28
_LOWEST_CARD_WITH_FIGURE = 10

_MOST_SHARE_OF_PARENT = 0.8
_MOST_AFTERMATH_LINES = 8
# The top edge of a wall, in shares of its box.
_BATTLEMENTS = (
    (0, 0), (0.2, 0), (0.2, 0.5), (0.4, 0.5), (0.4, 0), (0.6, 0), (0.6, 0.5), (0.8, 0.5), (0.8, 0), (1, 0),
)  # fmt: skip


class BattleView(DrawnWidget):
    """Lies over the bottom of the map. Each fighter is a card in a row of its own, which moves along the line."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self.hide()

    def show_battle(self, battle: Battle, bouts_done: int, names: Names, aftermath: list[str]) -> int:
        """Show a battle, and return the height that it covers. The aftermath is told once the last bout is past."""
        parent = self.parentWidget()
        assert parent is not None
        room = unscaled(parent.rect())
        self.battle = battle
        self._bouts_done = bouts_done
        self._names = names
        self.standings = statuses_after(battle, bouts_done, names.rules)
        lines = _wrapped(aftermath, int(room.width()))
        self.aftermath = lines if bouts_done > len(battle.bouts) else []

        # Room is left for the aftermath from the start, so that the rows keep their height.
        room_for_rows = _MOST_SHARE_OF_PARENT * room.height() - _HEADER_HEIGHT - _FOOTER_HEIGHT
        self._row_count = max(Counter(fighter.defends for fighter in battle.fighters).values())
        self._row_height = min(_TALLEST_ROW, (room_for_rows - _TEXT_LINE_HEIGHT * len(lines)) / self._row_count)
        rows_height = self._row_count * self._row_height
        height = int(_HEADER_HEIGHT + rows_height + _FOOTER_HEIGHT + _TEXT_LINE_HEIGHT * len(self.aftermath))
        top = room.height() - height - _MARGIN
        self.setGeometry(scaled(_MARGIN), scaled(top), scaled(room.width() - 2 * _MARGIN), scaled(height))
        self.show()
        self.update()
        return height + _MARGIN

    @property
    def _cell_width(self) -> float:
        return (self.area.width() - 2 * _PADDING) / (LINE_CELLS + 2)  # those who have fled stand off the line's ends

    @property
    def _bout(self) -> Bout | None:
        """The bout that has just been fought. There is none as the lines form, or at the outcome."""
        bouts = self.battle.bouts
        return bouts[self._bouts_done - 1] if 0 < self._bouts_done <= len(bouts) else None

    def _card_box(self, index: int) -> QRectF:
        fighters = self.battle.fighters
        row = sum(earlier.defends == fighters[index].defends for earlier in fighters[:index])
        left = _PADDING + (self.standings[index].cell + 1) * self._cell_width + 1
        top = _HEADER_HEIGHT + row * self._row_height + 2
        return QRectF(left, top, self._cell_width - 2, self._row_height - 3)

    def paintEvent(self, _event: QPaintEvent) -> None:
        bout = self._bout
        width = self._cell_width
        line = QRectF(_PADDING + width, _HEADER_HEIGHT, LINE_CELLS * width, self._row_count * self._row_height + 1)
        with self.painter() as painter:
            self._paint_frame(painter)
            self._paint_ground(painter, line)
            if self.battle.walls:
                self._paint_wall(painter, line)
            self._write_side(painter, line, defends=False)
            self._write_side(painter, line, defends=True)
            fallen_first = sorted(range(len(self.standings)), key=lambda index: self.standings[index].strength > 0)
            for index in fallen_first:
                self._paint_card(painter, index, is_active=bout is not None and index == bout.fighter)
            if bout and bout.target >= 0:
                self._paint_blow(painter, bout)
            for index, text in enumerate(self.aftermath):
                self._write_line(painter, line.bottom() + 36 + _TEXT_LINE_HEIGHT * index, text)

    def _paint_frame(self, painter: QPainter) -> None:
        """Paint the background, with the battle's title and what has just happened."""
        battle = self.battle
        painter.setPen(pen(self._theme.line, 1))
        painter.setBrush(QColor(self._theme.base))
        painter.drawRoundedRect(self.area.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        title = f"{battle_title(battle, self._names)} · {describe_battlefield(battle, self._names)}"
        self._write_line(painter, 16, title, bold=True)
        self._write_line(painter, 36, self._describe_moment())

    def _describe_moment(self) -> str:
        if bout := self._bout:
            return describe_bout(self.battle, bout)
        return describe_winner(self.battle.winner) if self._bouts_done else _("The lines form.")

    def _write_line(self, painter: QPainter, middle: float, text: str, *, bold: bool = False) -> None:
        typeface = font(13, bold=bold)
        write(painter, 12, middle, elided(text, typeface, self.area.width() - 24), typeface, self._theme.text)

    def _paint_ground(self, painter: QPainter, line: QRectF) -> None:
        painter.fillRect(line, ground_colour(self.battle.terrain, self._theme.inks))
        painter.setPen(pen(faded(self._theme.text, 0.25), 1))
        edges = [line.left() + index * self._cell_width for index in range(LINE_CELLS + 1)]
        painter.drawLines([QLineF(x, line.top(), x, line.bottom()) for x in edges])

    def _paint_wall(self, painter: QPainter, line: QRectF) -> None:
        wall = QRectF(line.right() - self._cell_width - 2, _HEADER_HEIGHT - 12, self._cell_width + 4, 12)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._theme.faint))
        painter.drawPolygon(polygon_in(wall, *_BATTLEMENTS, (1, 1), (0, 1)))
        painter.drawRect(QRectF(wall.left(), _HEADER_HEIGHT, 4, line.height()))
        defence = format_number(self.battle.walls)
        write(painter, wall.right() + 3, _HEADER_HEIGHT - 6, defence, font(11, bold=True), self._theme.text)

    def _write_side(self, painter: QPainter, line: QRectF, *, defends: bool) -> None:
        """Write under one end of the line whose side it is, and how many of them are still on the line."""
        owners: dict[str, None] = {}
        strength = 0
        for fighter, standing in zip(self.battle.fighters, self.standings, strict=True):
            if fighter.defends == defends:
                owners[self._names.state(fighter.owner)] = None
                if 0 <= standing.cell < LINE_CELLS:
                    strength += standing.strength
        role = _("defends") if defends else _("attacks")
        typeface = font(12, bold=True)
        text = elided(f"{', '.join(owners)} {role}, {_('on the line')} {strength}", typeface, line.width() / 2)
        left = line.right() - width_of(text, typeface) if defends else line.left()
        write(painter, left, line.bottom() + 14, text, typeface, self._theme.text)

    def _paint_card(self, painter: QPainter, index: int, *, is_active: bool) -> None:
        """Paint a fighter, with as much of its name, weapon, strength and morale as its row has room for."""
        fighter = self.battle.fighters[index]
        standing = self.standings[index]
        box = self._card_box(index)
        colour = self._names.view.world.states[fighter.owner].colour
        ink = text_colour_on(colour)
        is_fighting = standing.strength and 0 <= standing.cell < LINE_CELLS
        is_militia = not fighter.code
        painter.setOpacity(1 if is_fighting else 0.4)
        if is_active:
            painter.setPen(pen(self._theme.inks.highlight, 3))
        else:
            painter.setPen(pen(self._theme.text, 1, (2, 2) if is_militia else ()))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(box, 3, 3)
        if box.height() >= _LOWEST_CARD_WITH_NAME:
            self._write_name_inside(painter, index, box, ink)
            self._paint_strength(painter, index, box, ink, name_height=12)
        elif box.height() >= _LOWEST_CARD_WITH_FIGURE:
            self._write_name_beside(painter, index, box)
            self._paint_strength(painter, index, box, ink, name_height=0)
        _paint_morale(painter, box, float(standing.morale), ink)
        painter.setOpacity(1)

    def _write_name_inside(self, painter: QPainter, index: int, box: QRectF, ink: str) -> None:
        name = self.battle.fighters[index].code
        if not name:
            name = _("mil. {number}", number=fighter_name(self.battle, index).split()[-1])
        write_centred(painter, QRectF(box.left(), box.top() + 1, box.width(), 12), name, font(10), ink)

    def _write_name_beside(self, painter: QPainter, index: int, box: QRectF) -> None:
        """Write a fighter's name next to its card, on the side away from the enemy."""
        away = 1 if self.battle.fighters[index].defends else -1
        name = elided(fighter_name(self.battle, index), font(10), box.width() + 4)
        write_centred(painter, box.translated(away * (box.width() + 2), 0), name, font(10), self._theme.text)

    def _paint_strength(self, painter: QPainter, index: int, box: QRectF, ink: str, name_height: int) -> None:
        """Paint a fighter's weapon or hull, and beside it the strength that is left."""
        fighter = self.battle.fighters[index]
        strength = self.standings[index].strength
        room = QRectF(box.left() + 12, box.top() + name_height, box.width() - 12, box.height() - name_height - 4)
        picture = self._names.rules.items[fighter.hull or fighter.weapon].picture
        paint_emblem(painter, QPointF(box.left() + 8, room.center().y()), 11, picture, ink)
        typeface = font(12 if strength < 1000 else 10, bold=True)
        write_centred(painter, room, str(strength) if strength else "×", typeface, ink)

    def _paint_blow(self, painter: QPainter, bout: Bout) -> None:
        """Paint an arc from the fighter to its target, dashed for a shot, with the hits at its end."""
        colour = self._theme.error
        start = _top_middle(self._card_box(bout.fighter))
        end = _top_middle(self._card_box(bout.target))
        arc = QPainterPath(start)
        arc.quadTo(QPointF((start.x() + end.x()) / 2, min(start.y(), end.y()) - 26), end)
        painter.strokePath(arc, pen(colour, 2.2, (2, 2) if bout.act == "shoot" else ()))
        badge = QRectF(-16, -9, 32, 16).translated(end).translated(0, -6)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(badge, 8, 8)
        hits = f"−{bout.hits}" if bout.hits else "0"
        write_centred(painter, badge, hits, font(11, bold=True), text_colour_on(colour))


def _wrapped(sentences: list[str], width: int) -> list[str]:
    characters = max(width // _CHARACTER_WIDTH, 30)
    lines = []
    for sentence in sentences:
        lines += wrap(sentence, characters, subsequent_indent="    ")
    return lines[:_MOST_AFTERMATH_LINES]


def _paint_morale(painter: QPainter, box: QRectF, morale: float, ink: str) -> None:
    """Paint a bar along the bottom of a card. It is full at a morale of 100."""
    width = (box.width() - 4) * max(morale, 0) / 100
    if box.height() >= _LOWEST_CARD_WITH_NAME:
        bar = QRectF(box.left() + 2, box.bottom() - 5, width, 3)
    else:
        bar = QRectF(box.left() + 2, box.bottom() - 2, width, 1)
    painter.fillRect(bar, QColor(ink))


def _top_middle(box: QRectF) -> QPointF:
    return QPointF(box.center().x(), box.top())
