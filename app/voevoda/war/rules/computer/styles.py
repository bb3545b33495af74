"""The ways in which the computer can play a faction."""

from typing import NamedTuple

from voevoda.base.language import _

Style = str  # one of `STYLES`


class Temper(NamedTuple):
    """How much a computer player cares for each thing. Each number is 1 for the sensible one."""

    margin: float = 1  # by which its guess of an enemy's strength is multiplied before it attacks
    caution: float = 1  # how much it fears for its units, and for its counties
    trade: float = 1  # how far ahead it counts an enterprise's income
    arms: float = 1  # how large an army it wants
    pillage: float = 1  # how readily it burns what it cannot keep


SENSIBLE = "sensible"
RANDOM = "random"
IDLE = "idle"

TEMPERS: dict[Style, Temper] = {
    SENSIBLE: Temper(),
    "cautious": Temper(margin=1.15, caution=1.4, arms=1.1, pillage=0.3),
    "bold": Temper(margin=0.8, caution=0.4, trade=0.6, arms=1.3, pillage=2),
    "trading": Temper(caution=1.1, trade=1.8, arms=0.8, pillage=0),
}
STYLES = (*TEMPERS, RANDOM, IDLE)


def style_names() -> dict[Style, str]:
    """Return the name of each style, in the language in use."""
    return {
        SENSIBLE: _("sensible"),
        "cautious": _("cautious"),
        "bold": _("bold"),
        "trading": _("trading"),
        RANDOM: _("at random"),
        IDLE: _("does nothing"),
    }
