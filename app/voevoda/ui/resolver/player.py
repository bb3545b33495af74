"""Moves through a turn's moments, by key or by itself."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.resolver.moments import START, Moment, MomentsList
from voevoda.ui.widgets import button, label, row, shortcut

PLAY_MS = 1100


class AnyPlayer(QWidget):
    moved = Signal()

    def __init__(self, rows: MomentsList) -> None:
        super().__init__()
        self._rows, self.moment = rows, START
        self._clock = QTimer(self, interval=PLAY_MS)
        self._clock.timeout.connect(self._tick)
        self.play_button, self.counter = button(_("Play"), self.play, "small"), label(role="faint", wrap=False)
        self.play_button.setToolTip("P")
        self.play_button.setMinimumWidth(62)
        shortcut(self, "P", self.play)
        self.buttons = {}
        for text, tip, key, direction, stops_at in (
            ("⇤", _("The phase before"), "PgUp", -1, self._is_stage),
            ("←", _("A step back"), "Left", -1, None),
            ("→", _("A step forward"), "Right", 1, None),
            ("⇥", _("The next phase"), "PgDown", 1, self._is_stage),
            (_("Next battle"), _("Shift+B goes back"), "B", 1, self._is_battle),
            ("", "", "Shift+B", -1, self._is_battle),
            ("", "", "Home", -1, lambda moment: moment == START),
            ("", "", "End", 1, lambda moment: moment == self._rows.moments[-1]),
        ):
            go = partial(self._go, direction, stops_at)
            shortcut(self, key, go)
            if text:
                self.buttons[key] = button(text, go, "small")
                self.buttons[key].setToolTip(f"{key}: {tip}")
                self.buttons[key].setMinimumWidth(40)
        *arrows, next_battle = self.buttons.values()
        self.setLayout(row(*arrows, next_battle, self.play_button, None, self.counter, spacing=4))

    def _is_stage(self, moment: Moment) -> bool:
        raise NotImplementedError

    def _is_battle(self, moment: Moment) -> bool:
        """Whether one begins at it."""
        raise NotImplementedError

    def draw(self, *, slide: bool = False) -> None:
        """Shows the moment, and ends with `_point`."""
        raise NotImplementedError

    def _point(self) -> None:
        self._rows.point_at(self.moment)
        self.counter.setText(f"{sum(one <= self.moment for one in self._rows.moments)} / {len(self._rows.moments)}")

    def _next(self, direction: int, stops_at: Callable[[Moment], bool] | None = None) -> Moment | None:
        moments = self._rows.moments
        ahead = (
            (m for m in moments if m > self.moment)
            if direction > 0
            else (m for m in reversed(moments) if m < self.moment)
        )
        return next(filter(stops_at, ahead), None) if stops_at else next(ahead, None)

    def _go(self, direction: int, stops_at: Callable[[Moment], bool] | None) -> None:
        self.pause()
        if direction > 0 and self._next(1) is None and not self._rows.isVisible():
            self.moment = START  # from the summary, forward begins the turn
        self.go_to(self._next(direction, stops_at) or self.moment)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def play(self) -> None:
        if self.is_playing:
            self.pause()
            return
        self.go_to(self._next(1) or START)
        self._clock.start()
        self.play_button.setText(_("Pause"))

    def pause(self) -> None:
        self._clock.stop()
        self.play_button.setText(_("Play"))

    def hideEvent(self, _event: object) -> None:
        self.pause()

    def _tick(self) -> None:
        self.go_to(self._next(1) or self.moment)
        if self._next(1) is None:
            self.pause()

    def go_to(self, moment: Moment) -> None:
        self.moment = moment
        self.draw(slide=True)
        self.moved.emit()
