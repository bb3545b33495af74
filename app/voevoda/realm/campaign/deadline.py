"""The turns' deadlines. They stand outside the log, so no undo or correction moves them."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.storage.store import Store, encode

USUAL_DAYS = 7
MOST_DAYS = 365

_ROW = 1  # of the table `choices`
_WAYS_TO_WRITE = ("%d.%m.%Y %H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M%z", "%Y-%m-%dT%H:%M%z")
_CREDIBLE_YEARS = range(2000, 3000)

Instant = Annotated[datetime, Meta(tz=True)]


class DeadlineRecord(Struct, frozen=True):
    """What is stored of the deadlines. Add fields with defaults, and never change one."""

    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)] = USUAL_DAYS  # from one to the next
    by_turn: dict[int, Instant] = {}  # each has the offset of the master's time zone


def read_deadline(text: str) -> datetime:
    """Return the instant that the master has written, in the computer's time zone unless it has an offset."""
    for way in _WAYS_TO_WRITE:
        with suppress(ValueError):
            written = datetime.strptime(" ".join(text.split()), way)
            if written.year in _CREDIBLE_YEARS:
                return written if written.tzinfo else written.astimezone()
    raise RefusalError(_("“{typed}” is not a date and a time. Write it as 31.12.2030 21:00.", typed=excerpt(text)))


class Deadlines:
    """Keeps a deadline for each turn, from the one in which the master sets it. It never commits a turn."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def days(self) -> int:
        """The number of days by which a commit moves the deadline on."""
        return self._read().days

    def of(self, turn: int) -> datetime | None:
        """Return a turn's deadline, if it has one."""
        return self._read().by_turn.get(turn)

    def set(self, turn: int, deadline: datetime | None, days: int) -> None:
        """Give the current turn a deadline, or none. Those of later turns, which were taken back, are forgotten."""
        if not 1 <= days <= MOST_DAYS:
            raise RefusalError(_("A turn lasts from 1 to {limit} days.", limit=MOST_DAYS))
        with self._store.writing():
            by_turn = {number: instant for number, instant in self._read().by_turn.items() if number < turn}
            if deadline:
                by_turn[turn] = deadline
            self._put(DeadlineRecord(days, by_turn))

    def open_turn(self, turn: int) -> None:
        """Give a new turn its deadline, within the commit. One that would leave the players no time is passed over."""
        record = self._read()
        last = record.by_turn.get(turn - 1)
        if last is None:
            return
        step = timedelta(days=record.days)
        earliest = wall_clock.now() + min(step / 2, timedelta(days=1))
        deadline = _later_by(last, step)
        while deadline < earliest:
            deadline = _later_by(deadline, step)
        known = record.by_turn.get(turn)  # if this commit was taken back once, the players have been told of it
        if known is None or known < wall_clock.now():
            self._put(DeadlineRecord(record.days, record.by_turn | {turn: deadline}))

    def _read(self) -> DeadlineRecord:
        for row in self._store.rows("choices", "id = ?", _ROW):
            record: DeadlineRecord = self._store.decode("choices", row, "body", DeadlineRecord)
            return record
        return DeadlineRecord()

    def _put(self, record: DeadlineRecord) -> None:
        self._store.put("choices", {"id": _ROW, "body": encode(record)})


def _later_by(deadline: datetime, step: timedelta) -> datetime:
    """Return the same hour so many days later. In the computer's own zone, it keeps the hour when the clocks change."""
    if deadline.utcoffset() == deadline.astimezone().utcoffset():
        return (deadline.replace(tzinfo=None) + step).astimezone()
    return deadline + step
