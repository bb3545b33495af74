"""Shows each moment of a War turn on the map."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QObject, QRectF, QSizeF, QTimer
from PySide6.QtWidgets import QWidget

from voevoda.ui.resolver.moments import Moment
from voevoda.ui.resolver.player import BaseTurnPlayer
from voevoda.ui.scale import scale_factor, scaled, unscaled
from voevoda.ui.widgets import call_soon
from voevoda.war.rules.model import steps
from voevoda.war.rules.turn.subjects import captor_after
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.resolve.battle_view import BattleView
from voevoda.war.ui.resolve.card_place import place_card, room_left_by
from voevoda.war.ui.resolve.moment_pictures import picture_at, sectors_to_watch
from voevoda.war.ui.resolve.steps_tab import StepsTab
from voevoda.war.ui.resolve.timeline import Timeline

_PAUSE_MS = 60  # after a step; a key that is held down repeats sooner
_INSET = 6  # of the battle view from the map's edges
_LEAST_MAP_HEIGHT = 140  # that the battle view leaves uncovered


class TurnPlayer(BaseTurnPlayer):
    """The buttons that step through a timeline. A battle is shown in a view that lies over the map."""

    def __init__(self, map_view: WarMapView, battle_view: BattleView, steps_tab: StepsTab) -> None:
        super().__init__(steps_tab)
        self._map = map_view
        self._battle_view = battle_view
        self._card_box = QRectF()  # where the battle view last lay
        self.timeline: Timeline | None = None
        self._picture_at = lru_cache(maxsize=1)(picture_at)
        self._drawn_moment = self.moment
        self._is_going_back = False
        self._pause_timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause_timer.timeout.connect(self._prepare_next)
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
        picture = self._picture_at(timeline, self.moment)
        step = timeline.step_at(self.moment)
        if isinstance(step, steps.Battle):
            self._show_battle(step, timeline)
        else:
            self._battle_view.hide()
            self._map.follow(sectors_to_watch(timeline, self.moment, picture))
        self._map.show_picture(picture, slide=slide)
        self._point()
        self._is_going_back = self.moment < self._drawn_moment
        self._drawn_moment = self.moment
        self._pause_timer.start()

    def _prepare_next(self) -> None:
        """While the master reads one step, work out the picture of the next one in the same direction."""
        moment = self._previous_moment() if self._is_going_back else self._next_moment()
        if self.timeline and moment is not None and self.isVisible():
            self._map.expect_picture(self._picture_at(self.timeline, moment))

    def _show_battle(self, battle: steps.Battle, timeline: Timeline) -> None:
        """Lay the battle's card in a corner of the map. If no corner is clear of the battle, the map makes way."""
        card = self._battle_view
        room = self._map.area.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        captor = captor_after(battle, timeline.steps)
        card.show_battle(battle, self.moment.clash, timeline.before, scaled(room.width()), captor)
        wanted = QSizeF(card.wanted_width, card.wanted_height) / scale_factor()
        size = wanted.boundedTo(QSizeF(room.width(), room.height() - _LEAST_MAP_HEIGHT))

        self._map.follow(battle.place)
        battlefield = self._map.camera.transform.mapRect(self._map.bounds_of(battle.place))
        box = place_card(size, room, battlefield, self._controls_on_map(), last=self._card_box)
        if box.intersects(battlefield):
            self._map.lead_into(battle.place, room_left_by(box, room))
        self._card_box = box
        card.setGeometry(scaled(box.left()), scaled(box.top()), scaled(box.width()), scaled(box.height()))
        card.show()

    def _controls_on_map(self) -> list[QRectF]:
        widgets = (child for child in self._map.children() if isinstance(child, QWidget))
        others = (widget for widget in widgets if widget is not self._battle_view and not widget.isWindow())
        return [unscaled(widget.geometry()) for widget in others if widget.isVisible()]

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Place the battle view afresh when the map is resized."""
        if event.type() == QEvent.Type.Resize and self._battle_view.isVisible():
            call_soon(self, self.draw)
        return False
