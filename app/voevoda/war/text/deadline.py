"""A deadline in words."""

from datetime import date, datetime

from voevoda.base import wall_clock
from voevoda.base.language import _

_DAYS_TOLD_BY_WEEKDAY = range(1, 7)  # from today


def describe_deadline(deadline: datetime) -> str:
    """Return very short words for a card, such as "by 14:30". They name the day unless it is today."""
    return _("by {time}", time=describe_instant(deadline))


def describe_handing_in(deadline: datetime) -> str:
    """Return what a player is to do, and by when."""
    return _("Hand in cards {deadline}", deadline=describe_deadline(deadline))


def describe_marked_late(deadline: datetime, count: int) -> str:
    """Return the warning for cards that are stored after the deadline with no question."""
    return _("The deadline was {time}. Cards marked as late: {count}.", time=describe_instant(deadline), count=count)


def describe_instant(instant: datetime) -> str:
    """Return an instant as a time of day in the computer's zone, with its day unless that is today."""
    local = instant.astimezone()
    days_ahead = (local.date() - wall_clock.now().astimezone().date()).days
    if days_ahead == 0:
        return f"{local:%H:%M}"
    day = _weekday(local) if days_ahead in _DAYS_TOLD_BY_WEEKDAY else f"{local:%d.%m}"
    return f"{local:%H:%M} ({day})"


def describe_day(day: date) -> str:
    """Return a day as a list of days shows it."""
    return _("today") if day == wall_clock.now().astimezone().date() else f"{_weekday(day)} {day:%d.%m}"


def _weekday(day: date) -> str:
    return _("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
