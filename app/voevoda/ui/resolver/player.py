"""Moves through a turn's moments, by key or by itself."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.icons import IconButton
from voevoda.ui.keys import key_name
from voevoda.ui.resolver.moments import START, Moment, MomentsList
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, label, row, shortcut

PLAY_MS = 1100

_BUTTON_WIDTH = 40

_StopTest = Callable[[Moment], bool]


def _any_moment(_moment: Moment) -> bool:
    return True


class BaseTurnPlayer(QWidget):
    """The row of buttons under the resolver. A rule set's subclass shows each moment on its map."""

    moved = Signal()

    def __init__(self, rows: MomentsList) -> None:
        super().__init__()
        self._rows = rows
        self.moment = START
        self._clock = QTimer(self, interval=PLAY_MS)
        self._clock.timeout.connect(self._tick)
        self.play_button = self._make_button("P", "play", _("Play"), self.play)
        self.counter = label(role="faint", wrap=False)

        buttons = [
            self._make_button("PgUp", "skip-back", _("The phase before"), partial(self._go_back, self._is_stage)),
            self._make_button("Left", "chevron-left", _("A step back"), self._go_back),
            self.play_button,
            self._make_button("Right", "chevron-right", _("A step forward"), self._go_forward),
            self._make_button("PgDown", "skip-forward", _("The next phase"), partial(self._go_forward, self._is_stage)),
            self._make_battle_button(),
        ]
        shortcut(self, "Home", partial(self._go_back, lambda moment: moment == START))
        shortcut(self, "End", partial(self._go_forward, lambda moment: moment == self._rows.moments[-1]))
        self.setLayout(row(*buttons, None, self.counter, spacing=4))

    def _make_button(self, key: str, icon: str, name: str, do: Callback) -> IconButton:
        shortcut(self, key, do)
        button = IconButton(icon, "", do, "small")
        button.describe(name, key)
        button.setFixedWidth(scaled(_BUTTON_WIDTH))
        return button

    def _make_battle_button(self) -> IconButton:
        next_battle = partial(self._go_forward, self._is_battle)
        shortcut(self, "B", next_battle)
        shortcut(self, "Shift+B", partial(self._go_back, self._is_battle))
        button = IconButton("swords", _("Next battle"), next_battle, "small")
        button.describe(_("Next battle"), "B")
        button.setToolTip(button.toolTip() + "\n" + _("{key} goes back", key=key_name("Shift+B")))
        return button

    @abstractmethod
    def _is_stage(self, moment: Moment) -> bool:
        """Return whether a phase or a stage begins at this moment."""

    @abstractmethod
    def _is_battle(self, moment: Moment) -> bool:
        """Return whether a battle begins at this moment."""

    @abstractmethod
    def draw(self, *, slide: bool = False) -> None:
        """Show the present moment on the map, and then mark it in the list."""

    def _point(self) -> None:
        """Mark the present moment in the list and in the counter."""
        moments = self._rows.moments
        self._rows.point_at(self.moment)
        self.counter.setText(f"{bisect_right(moments, self.moment)} / {len(moments)}")

    def _next_moment(self, stops_at: _StopTest = _any_moment) -> Moment | None:
        later = (moment for moment in self._rows.moments if moment > self.moment)
        return next(filter(stops_at, later), None)

    def _previous_moment(self, stops_at: _StopTest = _any_moment) -> Moment | None:
        earlier = (moment for moment in reversed(self._rows.moments) if moment < self.moment)
        return next(filter(stops_at, earlier), None)

    def _go_forward(self, stops_at: _StopTest = _any_moment) -> None:
        self.pause()
        if self._next_moment() is None and not self._rows.isVisible():
            self.moment = START  # from the summary, a step forward begins the turn
        self.go_to(self._next_moment(stops_at) or self.moment)

    def _go_back(self, stops_at: _StopTest = _any_moment) -> None:
        self.pause()
        self.go_to(self._previous_moment(stops_at) or self.moment)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def play(self) -> None:
        """Start stepping through the turn by the clock, or pause if that is going on."""
        if self.is_playing:
            self.pause()
            return
        self.go_to(self._next_moment() or START)
        self._clock.start()
        self.play_button.show_icon("pause")
        self.play_button.describe(_("Pause"), "P")

    def pause(self) -> None:
        self._clock.stop()
        self.play_button.show_icon("play")
        self.play_button.describe(_("Play"), "P")

    def hideEvent(self, _event: object) -> None:
        self.pause()

    def _tick(self) -> None:
        self.go_to(self._next_moment() or self.moment)
        if self._next_moment() is None:
            self.pause()

    def go_to(self, moment: Moment) -> None:
        self.moment = moment
        self.draw(slide=True)
        self.moved.emit()
