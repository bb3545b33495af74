"""The Replay tab: the whole war from its first turn, with secrets open."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from voevoda.base.language import _
from voevoda.ui.page import Page, Toned
from voevoda.ui.resolver.moments import Moment
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row
from voevoda.war.rules.model.steps import StageBegan
from voevoda.war.ui.map_view import MapView, Picture
from voevoda.war.ui.resolve.moment_pictures import picture_at, sectors_to_watch
from voevoda.war.ui.resolve.timeline import StepFilter, Timeline
from voevoda.war.ui.session import Session

PACE_MS = 1300

_STORY_LINES = 14


class ReplayTab(QWidget):
    """Steps through the committed turns on the map, by hand or by the clock. Quiet steps are left out."""

    def __init__(self, session: Session, map_view: MapView, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._map = map_view
        self._last_commit = 0  # when the turn was loaded
        self._timeline: Timeline | None = None  # None while no turn is committed
        self._moments: list[Moment] = []
        self._index = 0  # of the moment on show
        self._clock = QTimer(self)
        self._clock.timeout.connect(self.step)

        self.title = label(role="heading")
        self.turn = QSlider(Qt.Orientation.Horizontal)
        self.turn.valueChanged.connect(self._load_turn)
        self._play_button = button(_("Play"), self._play_or_pause, "main")
        self.story = Page(theme)
        buttons = row(self._play_button, button(_("Next step"), self.step))
        self.setLayout(column(self.title, self.turn, buttons, self.story))

    def refresh(self) -> None:
        campaign = self._session.campaign
        last_commit = campaign.opening_of(campaign.turn)
        if last_commit != self._last_commit:
            self._last_commit = last_commit
            self.turn.setRange(1, max(1, campaign.turn - 1))
            self._load_turn()
        self._show_moment()

    def _load_turn(self) -> None:
        """Go to the start of the turn that the slider is at."""
        campaign = self._session.campaign
        self._index = 0
        if campaign.turn > 1:
            self._timeline = Timeline(campaign.played(self.turn.value()).turn)
            self._moments = _moments_to_replay(self._timeline)
        else:
            self._timeline = None
            self._moments = []
        self._show_moment()

    def step(self) -> None:
        """Go on to the next moment, which may be the start of the next turn."""
        if self._index + 1 < len(self._moments):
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
        timeline = self._timeline
        if timeline is None:
            self.title.setText(_("No turn is committed yet."))
            self._map.show_picture(Picture(self._session.view), slide=True)
            self.story.clear()
            return
        self.title.setText(_("Turn {turn}", turn=self.turn.value()))
        moment = self._moments[self._index]
        picture = picture_at(timeline, moment)
        self._map.show_picture(picture, slide=True)
        self._write_story(timeline)
        self._map.follow(sectors_to_watch(timeline, moment, picture))

    def _write_story(self, timeline: Timeline) -> None:
        """Write the moment on show, and under it those that led up to it."""
        latest, *earlier = self._moments[self._index :: -1][:_STORY_LINES]
        with self.story as page:
            page.line(Toned(timeline.describe(latest), "bold"), gap=6)
            for moment in earlier:
                page.line(Toned(timeline.describe(moment), "faint"), gap=6)


def _moments_to_replay(timeline: Timeline) -> list[Moment]:
    moments, _folded = timeline.moments(StepFilter())
    return [moment for moment in moments if not isinstance(timeline.step_at(moment), StageBegan)]
