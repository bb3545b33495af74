"""The one place where deadlines read the computer's time. Call it as `wall_clock.now()`, so that tests can set it."""

from datetime import UTC, datetime


def now() -> datetime:
    """Return the present instant, in UTC."""
    return datetime.now(UTC)
