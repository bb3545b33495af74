"""Says who won a battle and who fell in it, with a sentence of its own for nobody."""

from collections.abc import Sequence

from voevoda.base.language import _
from voevoda.war.text.names import comma_list


def describe_winner(side: str) -> str:
    """Return the sentence that names the winning side. The side is empty if none has won."""
    return _("Winner: {side}.", side=side) if side else _("Nobody wins.")


def describe_losses(units: Sequence[str]) -> str:
    """Return the sentence that lists the units which were destroyed."""
    return _("Destroyed: {units}.", units=comma_list(units)) if units else _("No losses.")
