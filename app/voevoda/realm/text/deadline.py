"""A deadline in words."""

from datetime import datetime

from voevoda.base.language import _


def format_deadline(deadline: datetime) -> str:
    """Return a deadline with its time zone, since a game's players may live anywhere."""
    offset = f"{deadline:%z}"
    return f"{deadline:%d.%m.%Y %H:%M} (UTC{offset[:3]}:{offset[3:5]})"


def describe_due(turn: int, deadline: datetime) -> str:
    """Return a sentence with a turn's deadline."""
    return _("Orders for turn {turn} are due by {deadline}.", turn=turn, deadline=format_deadline(deadline))


def describe_lateness(deadline: datetime) -> str:
    """Return what a player is told of orders that have missed this deadline."""
    return _(
        "Your orders came after the deadline, {deadline}. The master will decide whether to take them.",
        deadline=format_deadline(deadline),
    )
