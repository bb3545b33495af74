"""The Replay tab: the whole war from its first turn, with secrets open."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.page import Styled, TextPage
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row
from voevoda.war.rules.model.steps import StageBegan
from voevoda.war.ui.map_view import MapDisplay, WarMapView
from voevoda.war.ui.resolve.moment_pictures import picture_at, sectors_to_watch
from voevoda.war.ui.resolve.timeline import StepFilter, Timeline
from voevoda.war.ui.session import WarSession

PACE_MS = 1300

_STORY_LINES = 14


class _LoadedTurn(NamedTuple):
    last_commit: int  # the campaign's, when this turn was read
    timeline: Timeline
    moments: list[Moment]


class ReplayTab(QWidget):
    """Steps through the committed turns on the map, by hand or by the clock. Quiet steps are left out."""

    def __init__(self, session: WarSession, map_view: WarMapView, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._map = map_view
        self._loaded: _LoadedTurn | None = None  # None while no turn is committed
        self._index = 0  # of the moment on show
        self._clock = QTimer(self)
        self._clock.timeout.connect(self.step)

        self.title = label(role="heading")
        self.turn = QSlider(Qt.Orientation.Horizontal)
        self.turn.valueChanged.connect(self._slider_moved)
        self._play_button = button(_("Play"), self._play_or_pause, "main")
        self.story = TextPage(theme)
        buttons = row(self._play_button, button(_("Next step"), self.step))
        self.setLayout(column(self.title, self.turn, buttons, self.story))

    def slow_work(self) -> Work | None:
        """Return the work of reading the slider's turn, if the campaign's history has changed since it was read."""
        campaign = self._session.campaign
        if self._loaded and self._loaded.last_commit == campaign.opening_of(campaign.turn):
            return None
        return partial(self._load_turn, min(self.turn.value() or 1, campaign.turn - 1))

    def refresh(self) -> None:
        if work := self.slow_work():
            work()
        self._show_loaded_turn()

    def _load_turn(self, number: int) -> None:
        """Go to the start of a committed turn, or with 0 to none. It touches no widget."""
        campaign = self._session.campaign
        loaded = None
        if number > 0:
            timeline = Timeline(campaign.played(number).turn)
            self._session.outlines_of(timeline.before.board)  # a past turn may have another map
            loaded = _LoadedTurn(campaign.opening_of(campaign.turn), timeline, _moments_to_replay(timeline))
        self._loaded = loaded
        self._index = 0

    def _slider_moved(self, number: int) -> None:
        def stopped() -> None:
            self._pause()
            self._show_loaded_turn()

        def refused(refusal: RefusalError) -> None:
            stopped()
            self._session.show_refusal(refusal)

        work = partial(self._load_turn, number)
        self._session.tasks.run(work, lambda _nothing: self._show_loaded_turn(), refused=refused, stopped=stopped)

    def _show_loaded_turn(self) -> None:
        with QSignalBlocker(self.turn):
            self.turn.setRange(1, max(1, self._session.campaign.turn - 1))
            self.turn.setValue(self._loaded.timeline.turn.number if self._loaded else 1)
        self._show_moment()

    def step(self) -> None:
        """Go on to the next moment, which may be the start of the next turn."""
        if self._loaded and self._index + 1 < len(self._loaded.moments):
            self._index += 1
            self._show_moment()
        elif self.turn.value() < self.turn.maximum():
            self.turn.setValue(self.turn.value() + 1)
        else:
            self._pause()

    def _play_or_pause(self) -> None:
        if self._clock.isActive():
            self._pause()
        else:
            self._clock.start(PACE_MS)
            self._play_button.setText(_("Pause"))

    def _pause(self) -> None:
        self._clock.stop()
        self._play_button.setText(_("Play"))

    def hideEvent(self, _event: QHideEvent) -> None:
        self._pause()

    def _show_moment(self) -> None:
        loaded = self._loaded
        if loaded is None:
            self.title.setText(_("No turn is committed yet."))
            self._map.show_picture(MapDisplay(self._session.view), slide=True)
            self.story.clear()
            return
        self.title.setText(_("Turn {turn}", turn=self.turn.value()))
        timeline = loaded.timeline
        moment = loaded.moments[self._index]
        picture = picture_at(timeline, moment)
        self._map.show_picture(picture, slide=True)
        self._write_story(timeline, loaded.moments[self._index :: -1])
        self._map.follow(sectors_to_watch(timeline, moment, picture))

    def _write_story(self, timeline: Timeline, latest_first: list[Moment]) -> None:
        """Write the moment on show, and under it those that led up to it."""
        latest, *earlier = latest_first[:_STORY_LINES]
        with self.story as page:
            page.line(Styled(timeline.describe(latest), "bold"), gap=6)
            for moment in earlier:
                page.line(Styled(timeline.describe(moment), "faint"), gap=6)


def _moments_to_replay(timeline: Timeline) -> list[Moment]:
    moments, _folded = timeline.moments(StepFilter())
    return [moment for moment in moments if not isinstance(timeline.step_at(moment), StageBegan)]
