"""Reads the times of a schedule as a master types them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.campaign.schedule import Night

# "Ж" is what the key of the colon gives in the Russian layout.
_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.Ж]?([0-5][0-9]))?")


def read_time(text: str, place: str) -> time:
    """Read a time of day, such as 9, 9:30, 9.30 or 0930. `place` names its field."""
    text = text.strip()
    match = _TIME.fullmatch(text)
    if match is None:
        raise RefusalError(
            _("{place}: “{typed}” is not a time of day. Write it as 14:30.", place=place, typed=excerpt(text))
        )
    return time(int(match[1]), int(match[2] or 0))


def read_times(text: str, night: Night | None) -> tuple[time, ...]:
    """Read the times at which cycles end, and return them in order. None may be in the night."""
    words = re.findall(r"[^\s,;]+", text)
    if not words:
        raise RefusalError(_("Write the times at which cycles end, such as 10:00, 12:30, 15:00."))
    times = sorted({read_time(word, _("Ends of cycles")) for word in words})
    if at_night := [moment for moment in times if night and night.covers(moment)]:
        raise RefusalError(_("No cycle can end at night: {times}.", times=excerpt(write_times(at_night))))
    return tuple(times)


def read_night(start: str, end: str) -> Night:
    """Read the two ends of the night."""
    first, last = (read_time(text, _("Night")) for text in (start, end))
    if first == last:
        raise RefusalError(_("The night begins and ends at the same time."))
    return Night(first, last)


def read_deadline(day: str, text: str) -> datetime:
    """Read a time of day in the computer's zone, on a day that is given in the ISO form."""
    return datetime.combine(date.fromisoformat(day), read_time(text, _("Deadline"))).astimezone(UTC)


def write_times(times: Iterable[time]) -> str:
    """Write times of day as they are read."""
    return ", ".join(f"{moment:%H:%M}" for moment in times)
