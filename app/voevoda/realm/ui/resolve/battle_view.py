"""A battle on its line of 16 cells, as it stands after any bout."""

from collections import Counter
from textwrap import wrap

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.painting.fonts import elided, font, width_of, write, write_centred
from voevoda.painting.inks import faded, legible_on, pen, smoothly
from voevoda.painting.symbols import paint_emblem, polygon_in
from voevoda.realm.painting.planet_marks import ground_colour
from voevoda.realm.rules.combat.battle import CELLS, standings
from voevoda.realm.rules.model.steps import Battle
from voevoda.realm.text.battles import battle_title, fighter_name, tell_bout, tell_ground, winner_name
from voevoda.realm.text.names import Names, number
from voevoda.ui.theme import Theme

_HEAD, _CARD, _LINE = 62, 40, 18  # heights


class BattleView(QWidget):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self.hide()

    def show_battle(self, battle: Battle, done: int, names: Names, sequel: list[str]) -> int:
        """Over the bottom of its parent. Gives the height that it covers."""
        self.battle, self.done, self._names, room = battle, done, names, self.parentWidget()
        assert room is not None
        lines = [line for text in sequel for line in wrap(text, max(room.width() // 8, 30), subsequent_indent="    ")][
            :8
        ]
        self.standings, self.sequel = standings(battle, done, names.rules), lines * (done > len(battle.bouts))
        self._rows = max(Counter(one.defends for one in battle.fighters).values())
        self._card = min(_CARD, (0.8 * room.height() - _HEAD - 40 - _LINE * len(lines)) / self._rows)
        height = int(_HEAD + self._rows * self._card + 40 + _LINE * len(self.sequel))
        self.setGeometry(10, room.height() - height - 10, room.width() - 20, height)
        self.show()
        self.update()
        return height + 10

    def _box(self, index: int) -> QRectF:
        """Each fighter keeps its own row, and the fled stand off the line's ends."""
        fighters, width = self.battle.fighters, (self.width() - 12) / (CELLS + 2)
        row = sum(one.defends == fighters[index].defends for one in fighters[:index])
        return QRectF(
            6 + (self.standings[index].cell + 1) * width + 1, _HEAD + row * self._card + 2, width - 2, self._card - 3
        )

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, battle, names = self._theme, self.battle, self._names
        bout = battle.bouts[self.done - 1] if 0 < self.done <= len(battle.bouts) else None
        with smoothly(self) as painter:
            painter.setPen(pen(theme.line, 1))
            painter.setBrush(QColor(theme.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            self._write(painter, 16, f"{battle_title(battle, names)} · {tell_ground(battle, names)}", bold=True)
            story = (
                tell_bout(battle, bout) if bout else winner_name(battle.winner) if self.done else _("The lines form.")
            )
            self._write(painter, 36, story)
            bottom = self._paint_ground(painter)
            for index in sorted(range(len(battle.fighters)), key=lambda index: self.standings[index].strength > 0):
                self._paint_fighter(painter, index, is_active=bool(bout and index == bout.fighter))
            if bout and bout.target >= 0:
                self._paint_blow(
                    painter, self._box(bout.fighter), self._box(bout.target), bout.hits, is_shot=bout.act == "shoot"
                )
            for place, text in enumerate(self.sequel):
                self._write(painter, bottom + 36 + _LINE * place, text)

    def _write(self, painter: QPainter, y: float, text: str, *, bold: bool = False) -> None:
        typeface = font(13, bold=bold)
        write(painter, 12, y, elided(text, typeface, self.width() - 24), typeface, self._theme.text)

    def _paint_ground(self, painter: QPainter) -> float:
        theme, battle, width = self._theme, self.battle, (self.width() - 12) / (CELLS + 2)
        line = QRectF(6 + width, _HEAD, CELLS * width, self._rows * self._card + 1)
        painter.fillRect(line, ground_colour(battle.terrain, theme.inks))
        painter.setPen(pen(faded(theme.text, 0.25), 1))
        painter.drawLines(
            [QLineF(x := line.left() + n * width, line.top(), x, line.bottom()) for n in range(CELLS + 1)]
        )
        if battle.walls:
            wall = QRectF(line.right() - width - 2, _HEAD - 12, width + 4, 12)
            teeth = [(x / 5, y) for x in range(5) for x, y in ((x, x % 2 / 2), (x + 1, x % 2 / 2))]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.faint))
            painter.drawPolygon(polygon_in(wall, *teeth, (1, 1), (0, 1)))
            painter.drawRect(QRectF(wall.left(), _HEAD, 4, line.height()))
            write(painter, wall.right() + 3, _HEAD - 6, number(battle.walls), font(11, bold=True), theme.text)
        for defends, half in ((False, line.left()), (True, line.center().x())):
            owners = ", ".join(
                dict.fromkeys(self._names.state(one.owner) for one in battle.fighters if one.defends == defends)
            )
            left = sum(
                one.strength
                for one, f in zip(self.standings, battle.fighters, strict=True)
                if f.defends == defends and 0 <= one.cell < CELLS
            )
            text = elided(
                f"{owners} {_('defends') if defends else _('attacks')}, {_('on the line')} {left}",
                typeface := font(12, bold=True),
                line.width() / 2,
            )
            write(
                painter,
                line.right() - width_of(text, typeface) if defends else half,
                line.bottom() + 14,
                text,
                typeface,
                theme.text,
            )
        return line.bottom()

    def _paint_fighter(self, painter: QPainter, index: int, *, is_active: bool) -> None:
        fighter, now, box = self.battle.fighters[index], self.standings[index], self._box(index)
        colour = self._names.view.world.states[fighter.owner].colour
        painter.setOpacity(1 if now.strength and 0 <= now.cell < CELLS else 0.4)
        painter.setPen(
            pen(self._theme.inks.light, 3) if is_active else pen(self._theme.text, 1, () if fighter.code else (2, 2))
        )
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(box, 3, 3)
        ink, is_roomy = legible_on(colour), box.height() >= 28
        figure = QRectF(box.left() + 12, box.top() + 12 * is_roomy, box.width() - 12, box.height() - 12 * is_roomy - 4)
        if is_roomy:
            name = fighter.code or _("mil. {number}", number=fighter_name(self.battle, index).split()[-1])
            write_centred(painter, QRectF(box.left(), box.top() + 1, box.width(), 12), name, font(10), ink)
        elif box.height() >= 10:  # its code stands beside it, on the side away from the enemy
            name = fighter_name(self.battle, index)
            side = (1 if fighter.defends else -1) * (box.width() + 2)
            write_centred(
                painter, box.translated(side, 0), elided(name, font(10), box.width() + 4), font(10), self._theme.text
            )
        if box.height() >= 10:
            picture = self._names.rules.items[fighter.hull or fighter.weapon].picture
            paint_emblem(painter, QPointF(box.left() + 8, figure.center().y()), 11, picture, ink)
            write_centred(
                painter,
                figure,
                str(now.strength) if now.strength else "×",
                font(12 if now.strength < 1000 else 10, bold=True),
                ink,
            )
        painter.fillRect(
            QRectF(
                box.left() + 2,
                box.bottom() - 2 - 3 * is_roomy,
                (box.width() - 4) * max(float(now.morale), 0) / 100,
                1 + 2 * is_roomy,
            ),
            QColor(ink),
        )
        painter.setOpacity(1)

    def _paint_blow(self, painter: QPainter, one: QRectF, other: QRectF, hits: int, *, is_shot: bool) -> None:
        start, end = QPointF(one.center().x(), one.top()), QPointF(other.center().x(), other.top())
        path = QPainterPath(start)
        path.quadTo(QPointF((start.x() + end.x()) / 2, min(start.y(), end.y()) - 26), end)
        painter.strokePath(path, pen(self._theme.error, 2.2, (2, 2) if is_shot else ()))
        badge = QRectF(-16, -9, 32, 16).translated(end)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._theme.error))
        painter.drawRoundedRect(badge.translated(0, -6), 8, 8)
        write_centred(
            painter,
            badge.translated(0, -6),
            f"−{hits}" if hits else "0",
            font(11, bold=True),
            legible_on(self._theme.error),
        )
