"""A computer's time that a test sets by hand."""

from datetime import UTC, datetime, timedelta

from voevoda.base import wall_clock


def at(clock_time, day=10):
    """Return a local time in July 2026, whose 10th is a Friday."""
    return datetime.fromisoformat(f"2026-07-{day:02} {clock_time}").astimezone(UTC)


class SetTime:
    """Stands in for the computer's time, which begins at 14:00 and moves only when it is told to."""

    def __init__(self, monkeypatch):
        self.now = at("14:00")
        monkeypatch.setattr(wall_clock, "now", lambda: self.now)

    def go_to(self, clock_time, day=10):
        self.now = at(clock_time, day)

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
