"""The time of day in the rehearsal. It runs as real time does, but jumps over the hours in which players play."""

from datetime import UTC, datetime, timedelta

from voevoda.base import wall_clock


def set_time(master, minutes_from_deadline):
    """Make it so many minutes after this turn's deadline, or before it if the number is negative."""
    wanted = master.campaign.clock.deadline() + timedelta(minutes=minutes_from_deadline)
    lead = wanted - datetime.now(UTC)
    wall_clock.now = lambda: datetime.now(UTC) + lead
