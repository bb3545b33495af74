"""The battle view: the lines, with what is happening to them in words."""

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

from voevoda.base.language import _
from voevoda.painting.inks import smoothly
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label
from voevoda.war.painting.battle_lines import BattleLines
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.battles import tell_clash, tell_fort, tell_outcome
from voevoda.war.text.names import Names

_MARGIN, _GAP = 10, 14
_NARROWEST_WORDS = 270  # with less room than this beside the lines, the words go below them
_SMALLEST, _LARGEST = 0.85, 1.25


class _Canvas(QWidget):
    lines: BattleLines | None = None
    reached = 0
    scale = 1.0

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.lines:
            with smoothly(self) as painter:
                painter.scale(self.scale, self.scale)
                self.lines.paint(painter, self.reached)


class BattleView(QFrame):
    def __init__(self, theme: Theme, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", "card")
        self._inks = theme.inks
        self.title, self.words, self._canvas = label(role="heading"), label(role="story"), _Canvas()
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = QScrollArea()
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setWidget(self._canvas)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.setAutoFillBackground(False)
        self._scroll.viewport().setAutoFillBackground(False)
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._body.addWidget(self._scroll, 1)
        self._body.addWidget(self.words, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.title, self._body, margin=_MARGIN, spacing=4))
        self._shown: tuple[Battle, int, str | None] | None = None
        self._sayings: list[str] = []
        self.wanted_height = 0

    def show_battle(self, battle: Battle, reached: int, view: View, width: int, captor: str | None = None) -> None:
        """`captor` is the faction that takes the county afterwards."""
        if self._shown != (battle, width, captor):
            self._shown = (battle, width, captor)
            self._lay_out(battle, view, width - 2 * _MARGIN - 2, captor)
        canvas = self._canvas
        canvas.reached = reached
        canvas.update()
        self.words.setText(self._sayings[reached])
        if canvas.lines and (box := canvas.lines.box_of(max(1, reached))):
            self._scroll.ensureVisible(round(box.center().x() * canvas.scale), 0, round(box.width() / 2) + 20, 0)

    def _lay_out(self, battle: Battle, view: View, room: int, captor: str | None) -> None:
        names, canvas = Names(view), self._canvas
        lines = canvas.lines = BattleLines(battle, view, self._inks)
        beside = lines.width + _GAP + _NARROWEST_WORDS <= room
        largest = _LARGEST if lines.height < 200 else 1
        canvas.scale = max(_SMALLEST, min(largest, (room - 2 - beside * (_GAP + _NARROWEST_WORDS)) / lines.width))
        canvas.setFixedSize((QSizeF(lines.width, lines.height) * canvas.scale).toSize())
        self._body.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
        self._body.setSpacing(_GAP if beside else 4)
        self.title.setText(names.battle(battle.place))

        between = "\n" if beside else " "
        forming = [_("The lines form, the strongest first."), *(text for text, _rule in tell_fort(battle))]
        clashes = (tell_clash(battle, number) for number in range(1, len(battle.clashes) + 1))
        outcome = [text for text, _rule in tell_outcome(battle, names)]
        if captor:
            outcome.append(_("The county passes to: {faction}.", faction=names.faction(captor)))
        self._sayings = [between.join(forming), *clashes, between.join(outcome)]
        # As tall as its longest saying needs, so that nothing jumps from clash to clash.
        width = room - beside * (canvas.width() + _GAP + 2)
        self.words.ensurePolished()
        metrics, wrap = self.words.fontMetrics(), Qt.TextFlag.TextWordWrap
        tallest = min(240, max(metrics.boundingRect(0, 0, width, 0, wrap, text).height() for text in self._sayings))
        self.words.setFixedSize(width, tallest)
        drawn = canvas.height() + self._scroll.horizontalScrollBar().sizeHint().height() * (canvas.width() > room)
        body = max(drawn, tallest) if beside else drawn + tallest + 4
        self.wanted_height = body + self.title.heightForWidth(room) * (not self.title.isHidden()) + 2 * _MARGIN + 8
