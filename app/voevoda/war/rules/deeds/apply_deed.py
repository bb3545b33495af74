"""Carries out any deed. Like resolving a turn, this returns a new game and leaves the old one alone."""

from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.war.rules.deeds.ability_deeds import apply_ability_deed
from voevoda.war.rules.deeds.faction_deeds import apply_faction_deed
from voevoda.war.rules.deeds.master_deeds import apply_master_deed
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.state import Game


class DeedOutcome(NamedTuple):
    """What a deed would lead to, and what it would take."""

    game: Game
    exceeded_limits: dict[str, str]  # the limits that it exceeds: by key, a sentence that says how
    price: int


def preview_deed(game: Game, deed: Deed) -> DeedOutcome:
    """Return the outcome of a deed as if every limit were overridden. An impossible deed raises `RefusalError`."""
    transaction = Transaction(game)
    if isinstance(deed, deeds.BaseFactionDeed):
        apply_faction_deed(transaction, deed)
    elif isinstance(deed, deeds.AbilityDeed):
        apply_ability_deed(transaction, deed)
    else:
        apply_master_deed(transaction, deed)
    return DeedOutcome(transaction.finish(), transaction.exceeded_limits, transaction.price)


def apply_deed(game: Game, deed: Deed) -> Game:
    """Return the game after a deed. It is refused if it exceeds any limit that is not overridden, with a reason."""
    outcome = preview_deed(game, deed)
    overridden = deed.waived if deed.reason else ()
    problems = [problem for key, problem in outcome.exceeded_limits.items() if key not in overridden]
    if problems:
        raise RefusalError(*problems)
    return outcome.game
