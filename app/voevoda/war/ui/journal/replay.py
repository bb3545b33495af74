"""The whole war from its first turn, with secrets open."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from voevoda.base.language import _
from voevoda.ui.page import Page, Toned
from voevoda.ui.resolver.moments import START, Moment
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row
from voevoda.war.rules.model.steps import StageBegan
from voevoda.war.ui.map_view import MapView, Picture
from voevoda.war.ui.resolve.timeline import Filter, Timeline
from voevoda.war.ui.session import Session

PACE_MS = 1300


class Replay(QWidget):
    def __init__(self, session: Session, view: MapView, theme: Theme) -> None:
        super().__init__()
        self._session, self._map = session, view
        self._timeline: Timeline | None = None
        self._moments: list[Moment] = []
        self._index, self._commit = 0, 0
        self.turn = QSlider(Qt.Orientation.Horizontal)
        self.turn.valueChanged.connect(self._load)
        self.title, self.story = label(role="heading"), Page(theme)
        self._clock = QTimer(self)
        self._clock.timeout.connect(self.step)
        self.play = button(_("Play"), self._toggle, "main")
        self.setLayout(column(self.title, self.turn, row(self.play, button(_("Next step"), self.step)), self.story))

    def refresh(self) -> None:
        campaign = self._session.campaign
        if self._commit != (commit := campaign.opening_of(campaign.turn)):
            self._commit = commit
            self.turn.setRange(1, max(1, campaign.turn - 1))
            self._load()
        self._show()

    def _load(self) -> None:
        campaign, self._index = self._session.campaign, 0
        timeline = self._timeline = Timeline(campaign.played(self.turn.value()).turn) if campaign.turn > 1 else None
        shown = timeline.moments(Filter())[0] if timeline else []
        self._moments = [one for one in shown if timeline and not isinstance(timeline.step_at(one), StageBegan)]
        self._show()

    def step(self) -> None:
        if self._index + 1 < len(self._moments):
            self._index += 1
            self._show()
        elif self.turn.value() < self.turn.maximum():
            self.turn.setValue(self.turn.value() + 1)
        else:
            self._stop()

    def _toggle(self) -> None:
        if self._clock.isActive():
            self._stop()
        else:
            self._clock.start(PACE_MS)
            self.play.setText(_("Pause"))

    def _stop(self) -> None:
        self._clock.stop()
        self.play.setText(_("Play"))

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop()

    def _show(self) -> None:
        timeline = self._timeline
        self.title.setText(_("Turn {turn}", turn=self.turn.value()) if timeline else _("No turn is committed yet."))
        moment = self._moments[self._index] if timeline else START
        picture = timeline.picture(moment) if timeline else Picture(self._session.view)
        self._map.show_picture(picture, slide=True)
        with self.story as page:
            for age, told in enumerate(self._moments[self._index :: -1][:14] if timeline else ()):
                page.line(Toned(timeline.text(told) if timeline else "", "faint" if age else "bold"), gap=6)
        if timeline:
            self._map.follow(timeline.sectors_of(moment, picture))
