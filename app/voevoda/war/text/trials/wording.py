"""Words for a trial's numbers and things."""

from collections.abc import Sequence

from voevoda.base.language import _
from voevoda.war.rules.computer.wares import Ware
from voevoda.war.rules.trials.result import Spread, likely_range
from voevoda.war.text.names import RuleNames

# A figure's band leaves out a tenth of the games on either side.
BAND_BOTTOM = 0.1
MEDIAN = 0.5
BAND_TOP = 0.9


def per_cent(share: float) -> str:
    """Return a share in whole per cent. Only never is 0%, and only always is 100%."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def range_text(share: float, games: int) -> str:
    """Return the likely range of a share, such as "22–41%"."""
    low, high = likely_range(share, games)
    return f"{100 * low:.0f}–{high:.0%}"


def share_with_range(share: float, games: int) -> str:
    return f"{per_cent(share)} ({range_text(share, games)})"


def decimal(number: float, places: int = 1) -> str:
    """Return a number with no more than so many places after the language's own decimal mark."""
    whole, _point, fraction = f"{number:.{places}f}".partition(".")
    fraction = fraction.rstrip("0")
    return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def median_with_band(spread: Spread) -> str:
    """Return a figure in a usual game, followed by its band unless that is the same."""
    low = spread.quantile(BAND_BOTTOM)
    high = spread.quantile(BAND_TOP)
    median = spread.quantile(MEDIAN)
    return str(median) if low == high else f"{median} ({low}–{high})"


def short_list(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """Return the first few items, and a count of the rest."""
    if len(items) <= most + 1:
        return separator.join(items)
    return _("{items} and {count} more", items=separator.join(items[:most]), count=len(items) - most)


def ware_name(ware: Ware, names: RuleNames) -> str:
    """Return what a thing on sale is called."""
    match ware.sort:
        case "technology":
            return _("technology “{name}”", name=names.technology(ware.key))
        case "card":
            return _("operation “{name}”", name=names.operation(ware.key))
        case "unit":
            return names.kind(ware.key)
    return names.purchase(ware.key or ware.sort)
