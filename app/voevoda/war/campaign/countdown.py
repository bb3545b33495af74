"""One turn's deadline, and how it stands at any instant. It holds no secret, and never changes."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from voevoda.war.campaign.schedule import Schedule

Stage = Literal["running", "closing", "night", "paused", "over"]  # it is closing once the warning is due


class Countdown(NamedTuple):
    """All that is needed to show the clock, so that a tick never reads the campaign."""

    schedule: Schedule
    turn: int
    deadline: datetime
    paused_at: datetime | None = None

    @property
    def is_held(self) -> bool:
        """Whether the clock was paused with time still left, so that nobody knows when the deadline will be."""
        return self.paused_at is not None and self.paused_at < self.deadline

    def is_late(self, at: datetime) -> bool:
        """Return whether a card that came at this instant is late."""
        return not self.is_held and at >= self.deadline

    def time_left(self, now: datetime) -> timedelta:
        """Return how much time is still to run."""
        return self.schedule.time_left(self.paused_at or now, self.deadline)

    def stage(self, now: datetime) -> Stage:
        """Return what the clock is doing."""
        if self.paused_at:
            return "paused"
        if self.is_late(now):
            return "over"
        night = self.schedule.night_at(now)
        if night and night.end <= self.deadline:
            return "night"
        return "closing" if self.time_left(now) <= timedelta(minutes=self.schedule.warning) else "running"
