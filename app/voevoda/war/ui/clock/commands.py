"""What the master can do to the clock, each with a notice of where it leaves the deadline."""

from datetime import datetime
from functools import partial

from voevoda.base.language import _
from voevoda.ui.campaign.session import MASTER, PUBLIC
from voevoda.ui.widgets import Callback
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.text.deadline import describe_deadline
from voevoda.war.ui.session import WarSession


def may_work_clock(session: WarSession) -> bool:
    """Return whether it is the master who is at the keyboard, with or without the secrets."""
    return session.audience in (MASTER, PUBLIC)


def switch_pause(session: WarSession) -> None:
    """Pause the clock, or let it go on."""
    countdown = session.clock.countdown
    clock = session.campaign.clock
    _change(session, clock.resume if countdown and countdown.paused_at else clock.pause)


def extend(session: WarSession) -> None:
    """Give the players ten more minutes."""
    _change(session, session.campaign.clock.extend)


def set_schedule(session: WarSession, schedule: Schedule, deadline: datetime | None) -> bool:
    """Store a schedule, and this turn's deadline if one is given. Return whether they were stored."""
    return _change(session, partial(session.campaign.clock.set_schedule, schedule, deadline))


def turn_off(session: WarSession) -> bool:
    """Turn the clock off, and return whether that was done."""
    return _change(session, session.campaign.clock.turn_off)


def _change(session: WarSession, command: Callback) -> bool:
    earlier = session.clock.countdown
    notice = ""
    is_paper_outdated = False

    def change() -> None:
        nonlocal notice, is_paper_outdated
        command()
        session.clock.read()
        session.recovery.take_afresh()
        notice = _describe_clock(session)
        countdown = session.clock.countdown
        if countdown and not countdown.is_held:
            # A deadline that was moved during a pause is told of when the pause ends.
            has_moved = earlier is None or earlier.is_held or earlier.deadline != countdown.deadline
            is_paper_outdated = has_moved and session.print_queue.has_printed_for_deadline()

    was_done = session.try_to(change)
    if was_done and is_paper_outdated:
        advice = _("Papers that are already printed show the old deadline, or none. Tell the players.")
        session.notified.emit(f"{notice} {advice}", "warning")
    elif was_done:
        session.notified.emit(notice, "good")
    session.changed.emit()
    return was_done


def _describe_clock(session: WarSession) -> str:
    countdown = session.clock.countdown
    if countdown is None:
        return _("The clock is off.")
    if countdown.paused_at:
        return _("The clock is paused.")
    return _(
        "Cards for turn {turn} are due {deadline}.", turn=countdown.turn, deadline=describe_deadline(countdown.deadline)
    )
