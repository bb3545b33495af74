"""What a countdown shows at one instant, in the header and in the hall alike."""

import math
from datetime import timedelta
from typing import NamedTuple

from voevoda.base import wall_clock
from voevoda.base.language import _
from voevoda.war.campaign.countdown import Countdown, Stage
from voevoda.war.text.deadline import describe_deadline, describe_instant


class Face(NamedTuple):
    """A countdown in words."""

    stage: Stage
    figures: str  # the time that is left
    state: str  # why no time is running, if none is
    deadline: str  # empty unless it is known and still to come


def face_of(countdown: Countdown) -> Face:
    """Return what a countdown shows now."""
    now = wall_clock.now()
    stage = countdown.stage(now)
    states = {"night": _("Night"), "paused": _("On pause"), "over": _("Time is up")}
    deadline = ""
    if stage == "night":  # "by" would be read as the night's end
        deadline = _("deadline {time}", time=describe_instant(countdown.deadline))
    elif stage in ("running", "closing"):
        deadline = describe_deadline(countdown.deadline)
    return Face(stage, _write_span(countdown.time_left(now)), states.get(stage, ""), deadline)


def _write_span(span: timedelta) -> str:
    """Write a span as minutes and seconds, after the hours if it has any. It is rounded up, so zero means the end."""
    minutes, seconds = divmod(math.ceil(span.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"
