"""Moves through a timeline, by key or by itself, and shows each moment on the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMarginsF, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from voevoda.console.war.map_view import MapView
from voevoda.console.war.resolver.battle_view import BattleView
from voevoda.console.war.resolver.steps_list import StepsList
from voevoda.console.war.resolver.timeline import START, Moment, Timeline
from voevoda.console.widgets import button, label, row, shortcut
from voevoda.language import _
from voevoda.war import steps
from voevoda.war.subjects import captor_after

PLAY_MS = 1100

_INSET = 10


class Player(QWidget):
    moved = Signal()

    def __init__(self, map_view: MapView, battle: BattleView, rows: StepsList) -> None:
        super().__init__()
        self._map, self._battle, self._rows = map_view, battle, rows
        self.timeline: Timeline | None = None
        self.moment = START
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
        map_view.installEventFilter(self)

    def _is_stage(self, moment: Moment) -> bool:
        step = self.timeline.step_at(moment) if self.timeline else None
        return step is None or isinstance(step, steps.StageBegan | steps.TurnEnded)

    def _is_battle(self, moment: Moment) -> bool:
        return (
            self.timeline is not None and isinstance(self.timeline.step_at(moment), steps.Battle) and not moment.clash
        )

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

    def draw(self, *, slide: bool = False) -> None:
        if (timeline := self.timeline) is None:
            return
        picture, step = timeline.picture(self.moment), timeline.step_at(self.moment)
        sectors = timeline.sectors_of(self.moment, picture)
        if isinstance(step, steps.Battle):
            self._map.follow(sectors, self._show_battle(step, timeline))
        else:
            self._battle.hide()
            self._map.follow(sectors)
        self._map.show_picture(picture, slide=slide)
        self._rows.point_at(self.moment)
        self.counter.setText(f"{sum(one <= self.moment for one in self._rows.moments)} / {len(self._rows.moments)}")

    def _show_battle(self, battle: steps.Battle, timeline: Timeline) -> QMarginsF:
        """Over the half of the map where the battle is not. Gives the part that it covers."""
        width, room = self._map.width() - 2 * _INSET, self._map.height()
        self._battle.show_battle(
            battle, self.moment.clash, timeline.before, width, captor_after(battle, timeline.steps)
        )
        height = min(self._battle.wanted_height, room - 140)
        on_top = self._map.scene.anchor(battle.place[0]).y() > room / 2
        self._battle.setGeometry(_INSET, _INSET if on_top else room - height - _INSET, width, height)
        self._battle.show()
        return QMarginsF(0, height + _INSET, 0, 0) if on_top else QMarginsF(0, 0, 0, height + _INSET)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._battle.isVisible():
            QTimer.singleShot(0, self, self.draw)
        return False
