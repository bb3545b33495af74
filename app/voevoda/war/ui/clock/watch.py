"""The clock of an open campaign, as the window keeps it."""

from contextlib import suppress
from datetime import timedelta

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.ui.campaign.session import BaseSession
from voevoda.ui.widgets import call_soon
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.countdown import Countdown, Stage
from voevoda.war.ui.clock.ticker import Ticker

_STALE_AFTER = timedelta(minutes=1)  # a sound that was due longer ago than this was slept through
_BEEPS_AT_THE_DEADLINE = 3


class ClockWatch(QObject):
    """Holds the current turn's countdown, so that neither a tick nor a card reads the file. It makes the sounds."""

    ticked = Signal()  # a second has passed
    changed = Signal()  # the countdown is another, or a pile has begun or ended

    def __init__(self, session: BaseSession[Campaign]) -> None:
        super().__init__(session)
        self._session = session
        self.countdown: Countdown | None = None
        self._turn = 0  # for which the countdown was read
        self._stage: Stage | None = None  # at the last tick
        self._beeps_left = 0
        self._has_pile = False
        self._ticker = Ticker(self)
        self._ticker.ticked.connect(self._tick)
        session.changed.connect(self._follow_turn)
        self.read()

    def read(self) -> bool:
        """Read the clock from the file, and return whether it has changed."""
        earlier = self.countdown
        campaign = self._session.campaign
        with suppress(RefusalError):  # a failing file is reported by whatever next writes to it
            self.countdown = campaign.clock.countdown()
            self._turn = campaign.turn
        if self.countdown == earlier:
            return False
        countdown = self.countdown
        if not (countdown and earlier and (countdown.turn, countdown.deadline) == (earlier.turn, earlier.deadline)):
            self._has_pile = False
        self._stage = countdown.stage(wall_clock.now()) if countdown else None
        self._beeps_left = 0
        self._ticker.set_running(self._stage not in (None, "paused"))
        self.changed.emit()
        return True

    def stop(self) -> None:
        """Stop for good, since the campaign is being closed."""
        self._ticker.set_running(False)
        self.countdown = None

    def _follow_turn(self) -> None:
        if self._session.tasks.is_busy:
            call_soon(self, self._follow_turn)
        elif self._turn != self._session.campaign.turn:
            self.read()

    @property
    def is_past_deadline(self) -> bool:
        """Whether a card that is handed in now is late."""
        return self.countdown is not None and self.countdown.is_late(wall_clock.now())

    @property
    def has_pile(self) -> bool:
        """Whether the master is entering a pile of cards that came in time, though the deadline has passed."""
        return self._has_pile

    def begin_pile(self) -> None:
        """Take cards as being in time, until the pile is ended or the turn or its deadline is another."""
        self._has_pile = True
        self.changed.emit()

    def end_pile(self) -> None:
        """Have the next card asked about again."""
        self._has_pile = False
        self.changed.emit()

    def _tick(self) -> None:
        if self.countdown is None:
            return
        stage = self.countdown.stage(wall_clock.now())
        if stage != self._stage:
            self._stage = stage
            self._beeps_left = _beeps_on_reaching(stage, self.countdown)
        if self._beeps_left:
            self._beeps_left -= 1
            QApplication.beep()
        self.ticked.emit()


def _beeps_on_reaching(stage: Stage, countdown: Countdown) -> int:
    """Return how many beeps tell that a countdown has just reached this stage."""
    now = wall_clock.now()
    schedule = countdown.schedule
    if not schedule.sound:
        return 0
    if stage == "closing" and timedelta(minutes=schedule.warning) - countdown.time_left(now) < _STALE_AFTER:
        return 1
    if stage == "over" and now - countdown.deadline < _STALE_AFTER:
        return _BEEPS_AT_THE_DEADLINE
    return 0
