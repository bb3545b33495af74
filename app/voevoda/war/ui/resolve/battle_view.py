"""The battle view: the lines of the two sides, with what is happening to them in words."""

from typing import NamedTuple

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

from voevoda.base.language import _
from voevoda.ui.scale import DrawnWidget, scale_factor, scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import column, label
from voevoda.war.painting.battle_lines import BattleLines
from voevoda.war.rules.model.steps import Battle
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.battles import describe_aftermath, describe_clash, describe_fort
from voevoda.war.text.names import Names

_MARGIN = 10
_BORDERS = 2  # of a frame, on both sides together
_GAP_BESIDE = 14
_GAP_BELOW = 4
_SCROLL_MARGIN = 20  # kept in sight on either side of a clash

_NARROWEST_WORDS = 270  # with less room than this beside the lines, the words go below them
_TALLEST_WORDS = 240

_SMALLEST_SCALE = 0.85
_LARGEST_SCALE = 1.25
_ENLARGED_BELOW_HEIGHT = 200
_ENLARGED_FROM_WIDTH = 1100  # of the map under a snug view


class _Content(NamedTuple):
    """All that the view's layout depends on."""

    battle: Battle
    width: int
    captor: str | None


class _LinesCanvas(DrawnWidget):
    """Paints the lines as they stand at one clash."""

    lines: BattleLines | None = None
    clash = 0
    scale = 1.0

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.lines:
            with self.painter() as painter:
                painter.scale(self.scale, self.scale)
                self.lines.paint(painter, self.clash)


class BattleView(QFrame):
    """A card that shows one battle, clash by clash. Its owner sizes it by `wanted_width` and `wanted_height`."""

    def __init__(self, theme: Theme, parent: QWidget | None = None, *, is_snug: bool = False) -> None:
        """A snug view is only as wide as its battle. Any other fills the width that it is offered."""
        super().__init__(parent)
        self.setProperty("role", "card")
        self.wanted_width = 0
        self.wanted_height = 0
        self._is_snug = is_snug
        self._largest_scale = 1.0
        self._inks = theme.inks
        self._content: _Content | None = None
        self._captions: list[str] = []  # as the lines form, at each clash, and at the outcome

        self.title = label(role="heading")
        self.words = label(role="story")
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._canvas = _LinesCanvas()
        self._scroll = _transparent_scroll_area(self._canvas)
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._body.addWidget(self._scroll, 1)
        self._body.addWidget(self.words, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.title, self._body, margin=_MARGIN, spacing=_GAP_BELOW))

    def show_battle(self, battle: Battle, clash: int, view: View, width: int, captor: str | None = None) -> None:
        """Show the battle as the lines form (0), at a clash (from 1), or at its outcome (after the last clash).

        `captor` is the faction that takes the county afterwards.
        """
        content = _Content(battle, width, captor)
        if self._content != content:
            self._content = content
            self._lay_out(content, view)
        self._canvas.clash = clash
        self._canvas.update()
        self.words.setText(self._captions[clash])
        self._scroll_to(max(1, clash))

    def _scroll_to(self, clash: int) -> None:
        lines = self._canvas.lines
        box = lines.box_of(clash) if lines else None
        if box:
            centre = scaled(box.center().x() * self._canvas.scale)
            self._scroll.ensureVisible(centre, 0, scaled(box.width() / 2 + _SCROLL_MARGIN), 0)

    def _lay_out(self, content: _Content, view: View) -> None:
        names = Names(view)
        lines = BattleLines(content.battle, view, self._inks)
        frame_width = 2 * scaled(_MARGIN) + scaled(_BORDERS)
        room = content.width - frame_width
        is_enlarged = lines.height < _ENLARGED_BELOW_HEIGHT
        if self._is_snug:
            is_enlarged = is_enlarged and room >= scaled(_ENLARGED_FROM_WIDTH)
        self._largest_scale = _LARGEST_SCALE if is_enlarged else 1
        if self._is_snug:
            room = min(room, scaled(max(lines.width, _NARROWEST_WORDS) * self._largest_scale + 2 * _BORDERS))
        self.title.setText(names.battle(content.battle.place))
        if scaled(lines.width + _GAP_BESIDE + _NARROWEST_WORDS) <= room:
            self._captions = _captions_of(content, names, separator="\n")
            body_height = self._put_words_beside(lines, room)
        else:
            self._captions = _captions_of(content, names, separator=" ")
            body_height = self._put_words_below(lines, room)
        title_height = 0 if self.title.isHidden() else self.title.heightForWidth(room)
        self.wanted_width = room + frame_width
        self.wanted_height = body_height + title_height + 2 * scaled(_MARGIN + _GAP_BELOW)

    def _put_words_beside(self, lines: BattleLines, room: int) -> int:
        """Lay the body out in a row, and return its height."""
        self._fit_lines(lines, room - scaled(_BORDERS + _GAP_BESIDE + _NARROWEST_WORDS))
        self._body.setDirection(QBoxLayout.Direction.LeftToRight)
        self._body.setSpacing(scaled(_GAP_BESIDE))
        self._fit_words(room - self._canvas.width() - scaled(_GAP_BESIDE + _BORDERS))
        return max(self._height_of_lines(room), self.words.height())

    def _put_words_below(self, lines: BattleLines, room: int) -> int:
        """Lay the body out in a column, and return its height."""
        self._fit_lines(lines, room - scaled(_BORDERS))
        self._body.setDirection(QBoxLayout.Direction.TopToBottom)
        self._body.setSpacing(scaled(_GAP_BELOW))
        self._fit_words(room)
        return self._height_of_lines(room) + scaled(_GAP_BELOW) + self.words.height()

    def _fit_lines(self, lines: BattleLines, width: int) -> None:
        scale = max(_SMALLEST_SCALE, min(self._largest_scale, width / scale_factor() / lines.width))
        self._canvas.lines = lines
        self._canvas.scale = scale
        self._canvas.setFixedSize((QSizeF(lines.width, lines.height) * scale * scale_factor()).toSize())

    def _fit_words(self, width: int) -> None:
        """Make the words as tall as the longest caption needs, so that nothing jumps from clash to clash."""
        self.words.ensurePolished()
        metrics = self.words.fontMetrics()
        boxes = [metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text) for text in self._captions]
        tallest = max(box.height() for box in boxes)
        self.words.setFixedSize(width, min(scaled(_TALLEST_WORDS), tallest))

    def _height_of_lines(self, room: int) -> int:
        height = self._canvas.height()
        if self._canvas.width() > room:
            height += self._scroll.horizontalScrollBar().sizeHint().height()
        return height


def _transparent_scroll_area(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def _captions_of(content: _Content, names: Names, separator: str) -> list[str]:
    """Return what is said as the lines form, at each clash, and at the outcome."""
    battle = content.battle
    forming = [_("The lines form, the strongest first.")]
    forming += [text for text, _rule in describe_fort(battle)]
    clashes = [describe_clash(battle, number) for number in range(1, len(battle.clashes) + 1)]
    outcome = [text for text, _rule in describe_aftermath(battle, names)]
    if content.captor:
        outcome.append(_("The county passes to: {faction}.", faction=names.faction(content.captor)))
    return [separator.join(forming), *clashes, separator.join(outcome)]
