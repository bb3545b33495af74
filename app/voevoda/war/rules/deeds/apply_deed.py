"""Carries out any deeds. Like resolving a turn, this returns a new game and leaves the old one alone."""

from collections.abc import Sequence
from typing import NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.goods import Goods
from voevoda.war.rules.model.state import Game


class DeedOutcome(NamedTuple):
    """What a deed would lead to, and what it would take."""

    game: Game
    exceeded_limits: dict[str, str]  # the limits that it exceeds: by key, a sentence that says how
    price: Goods


def preview_deed(game: Game, deed: Deed) -> DeedOutcome:
    """Return the outcome of a deed as if every limit were overridden. An impossible deed raises `RefusalError`."""
    transaction = Transaction(game)
    _carry_out(transaction, deed)
    return DeedOutcome(transaction.finish(), transaction.exceeded_limits, transaction.price)


def apply_deed(game: Game, deed: Deed) -> Game:
    """Return the game after a deed. It is refused if it exceeds any limit that is not overridden, with a reason."""
    return apply_deeds(game, [deed])


def apply_deeds(game: Game, new_deeds: Sequence[Deed]) -> Game:
    """Return the game after several deeds, each as `apply_deed` does it. The game is copied only once."""
    transaction = Transaction(game)
    for deed in new_deeds:
        _carry_out(transaction, deed)
        _refuse_exceeded_limits(transaction, deed)
    return transaction.finish()


def redo_deeds(game: Game, accepted: Sequence[Deed]) -> Game:
    """Return the game after deeds that have been accepted before. Their limits are not judged again."""
    if not accepted:
        return game
    transaction = Transaction(game)
    for deed in accepted:
        _carry_out(transaction, deed)
    return transaction.finish()


class DeedSeries:
    """Deeds that are tried one after another. One that is refused changes nothing, and the rest go on."""

    def __init__(self, game: Game) -> None:
        self._checkpoint = game
        self._done: list[Deed] = []  # since the checkpoint
        self._transaction: Transaction | None = None

    def look(self) -> Game:
        """Return the game as it stands, but for its ledgers and messages. It is good only until the next deed."""
        return self._transaction.game_now() if self._transaction else self._checkpoint

    def do(self, deed: Deed) -> None:
        """Do a deed as `apply_deed` does, or raise `RefusalError`."""
        self._transaction = self._transaction or Transaction(self._checkpoint)
        try:
            _carry_out(self._transaction, deed)
            _refuse_exceeded_limits(self._transaction, deed)
        except RefusalError:
            # The deed may be half done. The checkpoint moves on, so no good deed is ever done more than twice.
            self._start_from(redo_deeds(self._checkpoint, self._done))
            raise
        self._done.append(deed)

    def result(self) -> Game:
        """Return the game after all the deeds that were done."""
        if self._transaction:
            self._start_from(self._transaction.finish())
        return self._checkpoint

    def _start_from(self, game: Game) -> None:
        self._checkpoint = game
        self._done = []
        self._transaction = None


def _carry_out(transaction: Transaction, deed: Deed) -> None:
    # A campaign opens without these, unless its turn has a deed.
    from voevoda.war.rules.deeds.ability_deeds import apply_ability_deed
    from voevoda.war.rules.deeds.faction_deeds import apply_faction_deed
    from voevoda.war.rules.deeds.master_deeds import apply_master_deed
    from voevoda.war.rules.deeds.person_deeds import apply_person_deed

    transaction.begin_deed()
    if isinstance(deed, deeds.BaseFactionDeed):
        apply_faction_deed(transaction, deed)
        transaction.dealings.append(deed)
    elif isinstance(deed, deeds.AbilityDeed):
        apply_ability_deed(transaction, deed)
    elif isinstance(deed, deeds.PersonDeed):
        apply_person_deed(transaction, deed)
    else:
        apply_master_deed(transaction, deed)
    transaction.end_deed()


def _refuse_exceeded_limits(transaction: Transaction, deed: Deed) -> None:
    overridden = deed.waived if deed.reason else ()
    problems = [problem for key, problem in transaction.exceeded_limits.items() if key not in overridden]
    if problems:
        raise RefusalError(*problems)
