"""An open campaign. Each change is one transaction, and is on disk when it returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from voevoda.atlas.chart import Chart
from voevoda.campaign.draft import Draft
from voevoda.campaign.entries import Entry
from voevoda.campaign.log import Log
from voevoda.campaign.store import Store
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.war.cards import stack
from voevoda.war.invariants import broken_invariants
from voevoda.war.resolve import Turn, resolve
from voevoda.war.secrecy import opening_report, turn_report
from voevoda.war.state import Game
from voevoda.war.view import Report


class Campaign:
    game: Game  # as the current turn begins
    draft: Draft

    def __init__(self, path: Path) -> None:
        self.path = path
        self.log = Log(Store.open(path))
        self._head = self._opening = 0
        self._preview: Turn | None = None
        try:
            self.refresh()
        except RefusalError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: Game, chart: Chart) -> Self:
        Store.create(path, lambda store: Log(store).start(game, chart))
        return cls(path)

    def close(self) -> None:
        self.log.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def refresh(self) -> bool:
        """Catch up with the file, which another program may have changed. Says whether anything had."""
        head = self.log.head
        if head == self._head:
            return False
        stretch = self.log.stretch(head)
        if stretch.opening != self._opening:
            game = self.log.game(stretch.opening)
            if broken := next(broken_invariants(game), None):
                raise self.log.store.damaged(broken)
            self.game = game
        self._head, self._opening, self._preview = head, stretch.opening, None
        self.draft = Draft(stretch.entries.values())
        return True

    @property
    def turn(self) -> int:
        return self.game.state.turn

    def chart(self) -> Chart:
        return self.log.chart(self._opening)

    def preview(self) -> Turn:
        """The current turn, as it would be if it were committed now."""
        if self._preview is None:
            self._preview = resolve(self.game, self.draft.cards.values(), self.draft.rulings)
        return self._preview

    def openings(self) -> dict[int, int]:
        return self.log.openings(self._opening)

    def game_at(self, turn: int) -> Game:
        if turn == self.turn:
            return self.game
        if not 1 <= turn < self.turn:
            raise RefusalError(_("There is no turn {turn}: the campaign is at turn {now}.", turn=turn, now=self.turn))
        return self.log.game(self.openings()[turn])

    def played(self, turn: int) -> Turn:
        """A committed turn, from its stored steps: a later fix to the rules never rewrites a game."""
        if not 1 <= turn < self.turn:
            raise RefusalError(
                _("Turn {turn} has not been played: the campaign is at turn {now}.", turn=turn, now=self.turn)
            )
        commit = self.openings()[turn + 1]
        stretch = self.log.stretch(self.log.parent(commit))
        cards = stack(Draft(stretch.entries.values()).cards.values())
        return Turn(self.log.game(stretch.opening), cards, self.log.steps(commit), self.log.game(commit).state)

    def reports(self, turn: int | None = None) -> list[Report]:
        """By default the last committed turn's. Turn 0 is the opening position."""
        turn = self.turn - 1 if turn is None else turn
        if turn == 0:
            game = self.game_at(1)
            return [opening_report(game, faction) for faction in game.state.factions]
        played = self.played(turn)
        return [turn_report(played, faction) for faction in played.state.factions]

    @contextmanager
    def _changing(self, *, exact: bool = False) -> Iterator[None]:
        """Refuse a change that was prepared for another turn or, if `exact`, for other cards."""
        opening = self._opening
        with self.log.store.writing():
            if self.refresh() and (exact or opening != self._opening):
                raise RefusalError(
                    _("{file}: another program has just changed it. Look again, then repeat.", file=self.path)
                )
            yield
        self.refresh()

    def record(self, entries: Sequence[Entry]) -> None:
        if entries:
            with self._changing():
                self.log.append(self.turn, entries)

    def commit(self) -> Turn:
        turn = self.preview()
        with self._changing(exact=True):
            self.log.commit(self._opening, turn.state, turn.steps)
        return turn

    def undo_commit(self) -> None:
        """Return to the last committed turn, with its cards and rulings."""
        if self.turn == 1:
            raise RefusalError(_("No turn has been committed, so there is nothing to take back."))
        with self._changing(exact=True):
            self.log.branch(self.log.parent(self._opening), "undo")
