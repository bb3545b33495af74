"""When cycles end. This is arithmetic alone: it reads neither the computer's time nor the campaign.

Instants are in UTC, so a span between two is real time even across a change to summer time. Times of day are in the
computer's own zone.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

LONGEST_CYCLE = 24 * 60  # minutes
LONGEST_WARNING = 60  # minutes

_MINUTE = timedelta(minutes=1)
_DAY = timedelta(days=1)
# A time of day that is nearer than this to a commit is skipped, since the cards could not even be handed out.
_SHORTEST_NOTICE = timedelta(minutes=10)

TimeOfDay = Annotated[time, Meta(tz=False)]


class Span(NamedTuple):
    """The time between two instants."""

    start: datetime
    end: datetime


class Night(Struct, frozen=True):
    """The hours of each day in which no time runs. This record is stored in the campaign."""

    start: TimeOfDay
    end: TimeOfDay

    def __post_init__(self) -> None:
        if self.start == self.end:
            raise ValueError("a night must end at another time than it begins")

    def covers(self, moment: time) -> bool:
        """Return whether a time of day is within the night. A cycle may end just as the night begins or ends."""
        if self.start < self.end:
            return self.start < moment < self.end
        return moment > self.start or moment < self.end

    def spans_after(self, instant: datetime) -> Iterator[Span]:
        """Yield every night that ends after an instant, without end."""
        for day in _days_around(instant):
            last_day = day if self.start < self.end else day + _DAY
            span = Span(_instant_of(day, self.start), _instant_of(last_day, self.end))
            if span.end > instant:
                yield span


class Schedule(Struct, frozen=True):
    """What the master has set. This record is stored in the campaign: add fields with defaults, never change one."""

    minutes: Annotated[int, Meta(ge=1, le=LONGEST_CYCLE)] = 30  # a cycle's length, unless there are times
    times: tuple[TimeOfDay, ...] = ()  # at which cycles end, every day
    night: Night | None = None
    warning: Annotated[int, Meta(ge=0, le=LONGEST_WARNING)] = 5  # minutes before a deadline
    sound: bool = True

    def first_deadline(self, now: datetime) -> datetime:
        """Return the deadline of a turn that has none before it."""
        if self.times:
            return next(instant for instant in self._times_around(now) if instant > now)
        return self.after_running(now, self.minutes * _MINUTE)

    def next_deadline(self, last: datetime, now: datetime) -> datetime:
        """Return the deadline of the turn that a commit opens now. `last` is that of the committed turn."""
        if self.times:
            return self._next_time(last, now)
        length = self.minutes * _MINUTE
        in_rhythm = self.after_running(last, length)
        if last <= now and self.time_left(now, in_rhythm) >= length / 2:
            return in_rhythm
        return self.after_running(now, length)

    def deadlines_after(self, last: datetime, now: datetime, how_many: int) -> Iterator[datetime]:
        """Yield the deadlines that will follow one, if no turn is committed late."""
        for _number in range(how_many):
            last = self.next_deadline(last, max(last, now))
            yield last

    def _next_time(self, last: datetime, now: datetime) -> datetime:
        upcoming = (instant for instant in self._times_around(max(last, now)) if instant > max(last, now))
        nearest = next(upcoming)
        # Cycles that are themselves very short must not lose every other time.
        notice = min(_SHORTEST_NOTICE, (nearest - last) / 2)
        return nearest if nearest - now >= notice else next(upcoming)

    def _times_around(self, instant: datetime) -> Iterator[datetime]:
        for day in _days_around(instant):
            yield from sorted(_instant_of(day, moment) for moment in self.times)

    def after_running(self, start: datetime, length: timedelta) -> datetime:
        """Return the first whole minute at which so much time has run since the start. None runs at night."""
        for night in self._nights_after(start):
            if start + length <= night.start:
                break
            length -= max(night.start - start, timedelta())
            start = night.end
        return whole_minute(start + length)

    def time_left(self, now: datetime, deadline: datetime) -> timedelta:
        """Return how much time will run before a deadline. If the master has put it in a night, that night runs too."""
        left = deadline - now
        for night in self._nights_after(now):
            if night.end > deadline:
                break
            left -= night.end - max(night.start, now)
        return max(left, timedelta())

    def night_at(self, instant: datetime) -> Span | None:
        """Return the night that has begun at an instant, if one has."""
        night = next(self._nights_after(instant), None)
        return night if night and night.start <= instant else None

    def _nights_after(self, instant: datetime) -> Iterator[Span]:
        return self.night.spans_after(instant) if self.night else iter(())


def whole_minute(instant: datetime) -> datetime:
    """Round an instant up to a minute, since a card shows no seconds."""
    floor = instant.replace(second=0, microsecond=0)
    return floor if floor == instant else floor + _MINUTE


def _days_around(instant: datetime) -> Iterator[date]:
    """Yield the local day before an instant, and every day from then on."""
    today = instant.astimezone().date()
    return (today + number * _DAY for number in count(-1))


def _instant_of(day: date, moment: time) -> datetime:
    return datetime.combine(day, moment).astimezone(UTC)
