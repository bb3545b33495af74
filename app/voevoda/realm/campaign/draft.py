"""A turn's letters, deeds and rulings as they stand, worked out from its entries."""

from collections.abc import Iterable, Sequence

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
from voevoda.realm.rules.deeds.apply_deed import do
from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.view import Report
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.turn.play import play
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import turn_reports
from voevoda.storage.draft import AnyDraft
from voevoda.storage.entries import Stranded


class RealmDraft(AnyDraft[Edit, Game, Turn]):
    def _clear(self) -> None:
        self.letters: dict[str, Letter] = {}  # by state, the newest
        self.changes: list[Deed] = []
        self.rulings: dict[object, Ruling] = {}  # by subject

    def _apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            match edit:
                case LetterReceived(letter=letter):
                    self.letters[letter.state] = max(
                        letter, self.letters.get(letter.state, letter), key=lambda one: one.age
                    )
                case LetterWithdrawn():
                    self.letters.pop(edit.state, None)
                case DeedDone():
                    self.changes.append(edit.deed)
                case RulingMade():
                    self.rulings[edit.ruling.subject] = edit.ruling
                case RulingWithdrawn():
                    self.rulings.pop(edit.ruling.subject, None)

    def prepared(self, game: Game, done: int = 0) -> Game:
        for deed in self.changes[done:]:
            game = do(game, deed)
        return game

    def resolve(self, game: Game) -> Turn:
        return play(game, {state: letter.body for state, letter in self.letters.items()}, self.rulings.values())

    def stored(self, before: Game, steps: tuple[Step, ...], after: Game) -> Turn:
        return Turn(before, steps, after.state)

    @staticmethod
    def replayed(acts: Iterable[Sequence[Edit]], game: Game) -> list[list[Entry]]:
        """A letter stays good though a correction has changed the password that it came with."""
        again: list[list[Entry]] = []
        for act in acts:
            again.append([])
            for edit in act:
                try:
                    game = do(game, edit.deed) if isinstance(edit, DeedDone) else game
                except RefusalError:
                    again[-1].append(Stranded(edit))
                else:
                    is_stray = isinstance(edit, LetterReceived) and edit.letter.state not in game.world.states
                    again[-1].append(Stranded(edit) if is_stray else edit)
        return again

    @staticmethod
    def is_over(game: Game) -> bool:
        return bool(game.world.winner)

    @staticmethod
    def reports(turn: Turn) -> dict[str, Report]:
        return turn_reports(turn)
