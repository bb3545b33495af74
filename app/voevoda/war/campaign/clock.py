"""A campaign's schedule and its turns' deadlines. They stand outside the log, so no undo or correction moves them."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.storage.store import Store, encode
from voevoda.war.campaign.countdown import Countdown
from voevoda.war.campaign.schedule import Schedule, whole_minute

EXTENSION = timedelta(minutes=10)

_ROW = 2  # of the table `choices`

Instant = Annotated[datetime, Meta(tz=True)]


class ClockRecord(Struct, frozen=True):
    """What is stored of the clock. Add fields with defaults, and never change one."""

    schedule: Schedule | None = None
    deadlines: dict[int, Instant] = {}  # by turn
    paused_at: Instant | None = None


class Clock:
    """Keeps each turn's deadline as an instant, which a restart or a sleep cannot move. It never commits a turn."""

    def __init__(self, store: Store, current_turn: Callable[[], int]) -> None:
        self._store = store
        self._current_turn = current_turn

    def countdown(self) -> Countdown | None:
        """Return the current turn's countdown. There is none without a schedule, or for a turn from before it."""
        return self._countdown_in(self._read())

    def schedule(self) -> Schedule | None:
        """Return what the master has set, if the clock is on."""
        return self._read().schedule

    def deadline(self) -> datetime | None:
        """Return the current turn's deadline in the computer's zone. While a pause holds it off, there is none."""
        countdown = self.countdown()
        return countdown.deadline.astimezone() if countdown and not countdown.is_held else None

    def is_late(self, at: datetime | None = None) -> bool:
        """Return whether a card that came at this instant, by default now, is late for the current turn."""
        countdown = self.countdown()
        return countdown is not None and countdown.is_late((at or wall_clock.now()).astimezone(UTC))

    def set_schedule(self, schedule: Schedule, deadline: datetime | None = None) -> None:
        """Store a schedule. Unless a deadline is given, the current turn keeps the one that it has."""
        turn = self._current_turn()
        now = wall_clock.now()
        with self._store.writing():
            record = self._read()
            deadlines = dict(record.deadlines)
            if deadline:
                # Later turns have deadlines only if their commits were taken back. Those now follow from this one.
                deadlines = {number: instant for number, instant in deadlines.items() if number < turn}
                deadlines[turn] = deadline.astimezone(UTC)
            deadlines.setdefault(turn, schedule.first_deadline(record.paused_at or now))
            self._put(ClockRecord(schedule, deadlines, None if deadline else record.paused_at))

    def turn_off(self) -> None:
        """Forget the schedule and every deadline. The cards that are marked as late stay so."""
        with self._store.writing():
            self._put(ClockRecord())

    def pause(self) -> None:
        """Stop the time from running."""
        with self._store.writing():
            record = self._read()
            if record.schedule and not record.paused_at:
                self._put(replace(record, paused_at=wall_clock.now()))

    def resume(self) -> None:
        """Let the time run again. What was left at the pause is left now, rounded up to a whole minute."""
        now = wall_clock.now()
        with self._store.writing():
            record = self._read()
            if record.schedule and record.paused_at:
                deadlines = {
                    turn: _after_pause(record.schedule, deadline, record.paused_at, now)
                    for turn, deadline in record.deadlines.items()
                    if turn >= self._current_turn()
                }
                self._put(ClockRecord(record.schedule, record.deadlines | deadlines))

    def extend(self) -> None:
        """Give the current turn ten more minutes: from its deadline, or from now if that has passed."""
        with self._store.writing():
            record = self._read()
            if countdown := self._countdown_in(record):
                start = max(countdown.deadline, record.paused_at or wall_clock.now())
                deadlines = record.deadlines | {countdown.turn: whole_minute(start + EXTENSION)}
                self._put(replace(record, deadlines=deadlines))

    def open_turn(self, turn: int) -> None:
        """Give a turn its deadline, within the transaction of the commit that opens it.

        A turn that has been opened before keeps the one that it had, since its cards may have been printed.
        """
        record = self._read()
        if record.schedule is None or turn in record.deadlines:
            return
        now = record.paused_at or wall_clock.now()
        if last := record.deadlines.get(turn - 1):
            deadline = record.schedule.next_deadline(last, now)
        else:
            deadline = record.schedule.first_deadline(now)
        self._put(replace(record, deadlines=record.deadlines | {turn: deadline}))

    def _countdown_in(self, record: ClockRecord) -> Countdown | None:
        turn = self._current_turn()
        if record.schedule is None or turn not in record.deadlines:
            return None
        return Countdown(record.schedule, turn, record.deadlines[turn], record.paused_at)

    def _read(self) -> ClockRecord:
        rows = list(self._store.rows("choices", "id = ?", _ROW))
        if not rows:
            return ClockRecord()
        record: ClockRecord = self._store.decode("choices", rows[0], "body", ClockRecord)
        return record

    def _put(self, record: ClockRecord) -> None:
        self._store.put("choices", {"id": _ROW, "body": encode(record)})


def _after_pause(schedule: Schedule, deadline: datetime, paused_at: datetime, now: datetime) -> datetime:
    """Return where a pause that ends now leaves a deadline."""
    if deadline <= paused_at:
        return deadline
    left = schedule.time_left(paused_at, deadline)
    if left == schedule.time_left(now, deadline):  # no time would have run anyway
        return deadline
    night = schedule.night_at(deadline)
    if night and night.start < deadline and now < night.end:  # the master has chosen to play on into this night
        return whole_minute(now + left)
    return schedule.after_running(now, left)
