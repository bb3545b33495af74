"""A turn's letters, deeds and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.realm.campaign.entries import (
    DeedDone,
    Edit,
    Entry,
    LetterReceived,
    LetterWithdrawn,
    RulingMade,
    RulingWithdrawn,
)
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.turn.play import play_turn
from voevoda.realm.rules.visibility.secrecy import turn_reports
from voevoda.storage.draft import BaseDraft
from voevoda.storage.entries import Stranded


class _Tryout(NamedTuple):
    before: Game
    deeds: list[Deed]
    after: Game


class RealmDraft(BaseDraft[Edit, Game, Turn]):
    """What has been entered for one turn of Realm."""

    _last_tryout: _Tryout | None = None

    def _clear(self) -> None:
        self.letters: dict[str, Letter] = {}  # each state's newest
        self.changes: list[Deed] = []
        self.rulings: dict[object, Ruling] = {}  # by subject

    def _apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            match edit:
                case LetterReceived(letter=letter):
                    standing = self.letters.get(letter.state)
                    if standing is None or letter.precedence >= standing.precedence:
                        self.letters[letter.state] = letter
                case LetterWithdrawn():
                    self.letters.pop(edit.state, None)
                case DeedDone():
                    self.changes.append(edit.deed)
                case RulingMade():
                    self.rulings[edit.ruling.subject] = edit.ruling
                case RulingWithdrawn():
                    self.rulings.pop(edit.ruling.subject, None)

    def all_letters(self) -> list[Letter]:
        """Return every letter that the turn has stored, even if it has been replaced or withdrawn since."""
        return [edit.letter for act in self.acts for edit in act if isinstance(edit, LetterReceived)]

    @staticmethod
    def is_from_outside(act: Sequence[Edit]) -> bool:
        """Return whether the post office has stored this act."""
        return any(isinstance(edit, LetterReceived) and edit.by_post for edit in act)

    def _keeps_redo(self, act: Sequence[Edit]) -> bool:
        return self.is_from_outside(act)

    def try_deeds(self, game: Game, deeds: list[Deed]) -> Game:
        """Return the game after these deeds, or refuse them. It is kept, since on a large planet they are slow."""
        after = game
        for deed in progress.track(deeds):
            after = apply_deed(after, deed)
        self._last_tryout = _Tryout(game, deeds, after)
        return after

    def apply_changes(self, game: Game, done: int = 0) -> Game:
        """Return the game with the turn's deeds done to it. The first `done` of them are in it already."""
        deeds = self.changes[done:]
        tryout = self._last_tryout
        if tryout and tryout.before is game and tryout.deeds == deeds:
            return tryout.after
        for deed in deeds:
            game = apply_deed(game, deed)
        return game

    def resolve(self, game: Game) -> Turn:
        """Play the turn's letters and rulings on a game that has had the turn's deeds done to it."""
        orders = {state: letter.body for state, letter in self.letters.items()}
        pictures = {state: letter.picture for state, letter in self.letters.items()}
        return play_turn(game, orders, self.rulings.values(), pictures)

    def stored_turn(self, before: Game, steps: tuple[Step, ...], after: Game) -> Turn:
        """Return this turn as it was committed, from its stored steps."""
        return Turn(before, steps, after.state)

    @staticmethod
    def replay_acts(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
        """Return the same acts for a turn that now begins with this game.

        A deed that cannot be done is stranded, and so is a letter from a state that is not there. A letter stays good
        though a correction has changed the password that it came with.
        """
        new_acts = []
        for act in acts:
            entries: list[Entry] = []
            for edit in act:
                still_applies = True
                if isinstance(edit, DeedDone):
                    try:
                        game = apply_deed(game, edit.deed)
                    except RefusalError:
                        still_applies = False
                elif isinstance(edit, LetterReceived):
                    still_applies = edit.letter.state in game.world.states
                entries.append(edit if still_applies else Stranded(edit))
            new_acts.append(entries)
        return new_acts

    @staticmethod
    def is_over(game: Game) -> bool:
        """Return whether a state has won."""
        return bool(game.world.winner)

    @staticmethod
    def reports(turn: Turn) -> dict[str, Report]:
        """Return each state's report of a turn, by the state's number."""
        return turn_reports(turn)
