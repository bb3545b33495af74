"""Shows each moment of a War turn on the map."""

from PySide6.QtCore import QEvent, QMarginsF, QObject

from voevoda.ui.resolver.moments import Moment
from voevoda.ui.resolver.player import AnyPlayer
from voevoda.ui.widgets import soon
from voevoda.war.rules.model import steps
from voevoda.war.rules.turn.subjects import captor_after
from voevoda.war.ui.map_view import MapView
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.steps_list import StepsList
from voevoda.war.ui.resolve.timeline import Timeline

_INSET = 10


class Player(AnyPlayer):
    def __init__(self, map_view: MapView, battle: BattleView, rows: StepsList) -> None:
        super().__init__(rows)
        self._map, self._battle = map_view, battle
        self.timeline: Timeline | None = None
        map_view.installEventFilter(self)

    def _is_stage(self, moment: Moment) -> bool:
        step = self.timeline.step_at(moment) if self.timeline else None
        return step is None or isinstance(step, steps.StageBegan | steps.TurnEnded)

    def _is_battle(self, moment: Moment) -> bool:
        return (
            self.timeline is not None and isinstance(self.timeline.step_at(moment), steps.Battle) and not moment.clash
        )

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
        self._point()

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
            soon(self, self.draw)
        return False
