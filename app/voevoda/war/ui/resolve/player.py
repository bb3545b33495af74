"""Shows each moment of a War turn on the map."""

from PySide6.QtCore import QEvent, QMarginsF, QObject

from voevoda.ui.resolver.moments import Moment
from voevoda.ui.resolver.player import BaseTurnPlayer
from voevoda.ui.scale import scale_factor, scaled
from voevoda.ui.widgets import call_soon
from voevoda.war.rules.model import steps
from voevoda.war.rules.turn.subjects import captor_after
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.moment_pictures import picture_at, sectors_to_watch
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.timeline import Timeline

_INSET = 10  # of the battle view from the map's edges
_LEAST_MAP_HEIGHT = 140  # that the battle view leaves uncovered


class TurnPlayer(BaseTurnPlayer):
    """The buttons that step through a timeline. A battle is shown in a view that lies over the map."""

    def __init__(self, map_view: WarMapView, battle_view: BattleView, steps_tab: StepsTab) -> None:
        super().__init__(steps_tab)
        self._map = map_view
        self._battle_view = battle_view
        self.timeline: Timeline | None = None
        map_view.installEventFilter(self)

    def _step_at(self, moment: Moment) -> steps.Step | None:
        return self.timeline.step_at(moment) if self.timeline else None

    def _is_stage(self, moment: Moment) -> bool:
        step = self._step_at(moment)
        return step is None or isinstance(step, steps.StageBegan | steps.TurnEnded)

    def _is_battle(self, moment: Moment) -> bool:
        return isinstance(self._step_at(moment), steps.Battle) and moment.clash == 0

    def draw(self, *, slide: bool = False) -> None:
        timeline = self.timeline
        if timeline is None:
            return
        picture = picture_at(timeline, self.moment)
        sectors = sectors_to_watch(timeline, self.moment, picture)
        step = timeline.step_at(self.moment)
        if isinstance(step, steps.Battle):
            covered = self._show_battle(step, timeline)
            self._map.follow(sectors, covered)
        else:
            self._battle_view.hide()
            self._map.follow(sectors)
        self._map.show_picture(picture, slide=slide)
        self._point()

    def _show_battle(self, battle: steps.Battle, timeline: Timeline) -> QMarginsF:
        """Put the battle view over the half of the map where the battle is not, and return the part that it covers."""
        view = self._battle_view
        map_height = self._map.area.height()
        width = self._map.width() - 2 * scaled(_INSET)
        view.show_battle(battle, self.moment.clash, timeline.before, width, captor_after(battle, timeline.steps))
        height = min(view.wanted_height / scale_factor(), map_height - _LEAST_MAP_HEIGHT)
        battle_is_low = self._map.scene.anchor(battle.place[0]).y() > map_height / 2
        if battle_is_low:
            top: float = _INSET
            covered = QMarginsF(0, height + _INSET, 0, 0)
        else:
            top = map_height - height - _INSET
            covered = QMarginsF(0, 0, 0, height + _INSET)
        view.setGeometry(scaled(_INSET), scaled(top), width, scaled(height))
        view.show()
        return covered

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Place the battle view afresh when the map is resized."""
        if event.type() == QEvent.Type.Resize and self._battle_view.isVisible():
            call_soon(self, self.draw)
        return False
