"""An open campaign. Each change is one transaction, and is on disk when it returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.storage import backups
from voevoda.storage.correction import AnyCorrection
from voevoda.storage.draft import AnyPlayedTurn, D, T
from voevoda.storage.entries import AnyEntry, E, Redone, SetAside, Undone
from voevoda.storage.log import AnyLog, Branch
from voevoda.storage.protocols import G
from voevoda.storage.store import DamagedError, Store

L = TypeVar("L", bound=AnyLog[Any])


class AnyCampaign(Generic[L, E, D, G, T]):
    log_kind: ClassVar[type[Any]]
    draft_kind: ClassVar[type[Any]]
    game: G  # as the current turn stands, with its deeds done and on its map
    draft: D
    _left: G  # as the last turn left it

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backed_up = 0  # the head at the last backup
        self.backup_troubles: list[str] = []  # not yet told to the master
        try:
            self.log: L = self.log_kind(Store.open(path, self._back_up_before_migration))
        except DamagedError as error:
            raise DamagedError(*error.problems, *backups.offer(path)) from None
        self._head = self._opening = 0
        self._changes: list[object] | None = None  # that `game` has been brought through
        self._preview: T | None = None
        try:
            self.log.check_rule_set()
            self.refresh()
        except RefusalError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: G, chart: object = None) -> Self:
        def fill(store: Store) -> None:
            (log := cls.log_kind(store)).start(game, chart)
            log.append(game.state.turn, cls.draft_kind.replayed([], game))

        Store.create(path, fill)
        return cls(path)

    def broken_invariants(self, game: G) -> Iterator[str]:
        raise NotImplementedError

    def leads_on(self, turn: T) -> bool:
        """Whether its steps, done to its start, give its end."""
        raise NotImplementedError

    def _back_up_before_migration(self, store: Store, version: int) -> None:
        before = backups.backups_of(self.path)
        self.backup_troubles += backups.back_up(store.place, store.snapshot(), f"format-{version}")
        if backups.backups_of(self.path) == before:
            raise RefusalError(_("{file}: it is not updated without a backup.", file=self.path), *self.backup_troubles)

    @progress.uncancellable()
    def back_up(self) -> None:
        """A failure does not undo what was stored."""
        store = self.log.store
        try:
            data = store.snapshot()
            self.backup_troubles += backups.back_up(store.place, data, f"turn-{self.turn}")
            self.backed_up = self._head
            store.check_on_disk(data)
        except RefusalError as refusal:
            self.backup_troubles += refusal.problems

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
            if broken := next(self.broken_invariants(game), None):
                raise self.log.store.damaged(broken)
            self._left, self._changes = game, None
        self._head, self._opening, self._preview = head, stretch.opening, None
        self.draft = self.draft_kind(stretch.acts)
        self._follow_changes()
        return True

    def _follow_changes(self) -> None:
        done, changes = self._changes, list[object](self.draft.changes)
        if done is None or changes[: len(done)] != done:
            self.game = self.draft.prepared(self._left)
        elif changes != done:
            self.game = self.draft.prepared(self.game, len(done))
        self._changes = changes

    @property
    def head(self) -> int:
        """Differs whenever anything in the campaign does."""
        return self._head

    @property
    def footing(self) -> tuple[int, int]:
        """The commit that opened this turn, and the edition of its map."""
        return self._opening, self.game.board.edition

    @property
    def turn(self) -> int:
        return self.game.state.turn

    def preview(self) -> T:
        """The current turn, as it would be if it were committed now."""
        if self._preview is None:
            self._preview = self.draft.resolve(self.game)
        return self._preview

    @property
    def has_preview(self) -> bool:
        return self._preview is not None

    def take_preview(self, head: int, turn: T) -> None:
        """One that was worked out elsewhere, for that head."""
        if head == self._head and self._preview is None:
            self._preview = turn

    def opening_of(self, turn: int) -> int:
        """The commit, or the start, that opened it."""
        return self.log.openings(self._opening)[turn]

    def game_at(self, turn: int) -> G:
        if not 1 <= turn <= self.turn:
            raise RefusalError(_("There is no turn {turn}: the campaign is at turn {now}.", turn=turn, now=self.turn))
        game: G = self.game if turn == self.turn else self.log.played_from(self._commit_of(turn))
        return game

    def _commit_of(self, turn: int) -> int:
        if not 1 <= turn < self.turn:
            cause = _("Turn {turn} has not been played: the campaign is at turn {now}.", turn=turn, now=self.turn)
            raise RefusalError(cause)
        return self.opening_of(turn + 1)

    def draft_of(self, turn: int) -> D:
        if turn == self.turn:
            return self.draft
        return type(self.draft)(self.log.stretch(self.log.parent(self._commit_of(turn))).acts)

    def played(self, turn: int) -> AnyPlayedTurn[D, T]:
        """A committed turn, from its stored steps: a later fix to the rules never rewrites a game."""
        commit, draft = self._commit_of(turn), self.draft_of(turn)
        return AnyPlayedTurn(draft, draft.stored(self.game_at(turn), self.log.steps(commit), self.log.game(commit)))

    @property
    def current(self) -> AnyPlayedTurn[D, T]:
        return AnyPlayedTurn(self.draft, self.preview())

    @contextmanager
    def _changing(self, head: int | None = None) -> Iterator[None]:
        """Refuse a change that was prepared for another turn or, if a head is given, for any other head."""
        footing = self.footing
        with self.log.store.writing():
            self.refresh()
            if footing != self.footing or head not in (None, self._head):
                cause = _("{file}: another program has just changed it. Look again, then repeat.", file=self.path)
                raise RefusalError(cause)
            yield

    def _append(self, act: Sequence[AnyEntry], head: int | None = None) -> None:
        with self._changing(head):
            new_head = self.log.append(self.turn, [act])
        # Not `refresh`, which would read the whole turn again after every card.
        self._head, self._preview = new_head, None
        self.draft.add(act)
        self._follow_changes()

    def record(self, edits: Sequence[E]) -> None:
        if edits:
            self._append(edits)

    def undo_edit(self) -> None:
        if self.draft.acts:
            self._append([Undone()], self._head)

    def redo_edit(self) -> None:
        if self.draft.undone:
            self._append([Redone()], self._head)

    def commit(self, *, backed_up: bool = True) -> T:
        """What an earlier undo set aside for the next turn is entered again."""
        turn = self.preview()
        later = dict(self.draft.set_aside)
        with self._changing(self._head):
            self.log.commit(self._opening, turn)
            acts = self.draft.replayed(later.pop(turn.number + 1, []), turn.after)
            self.log.append(turn.number + 1, [*acts, *_set_aside(later)])
        self.refresh()
        if backed_up:
            self.back_up()
        return turn

    def undo_commit(self) -> None:
        """Return to the last committed turn, with its cards and rulings."""
        if self.turn == 1:
            raise RefusalError(_("No turn has been committed, so there is nothing to take back."))
        with self._changing(self._head), self.log.branching("undo", self.turn - 1):
            self.log.move_head(self.log.parent(self._opening))
            self.log.append(self.turn - 1, [[SetAside(self.draft.set_aside | {self.turn: self.draft.to_replay()})]])
        self.refresh()

    def redoable(self) -> Branch | None:
        """The commit that was taken back, if nothing has been entered since."""
        return next((one for one in self.log.branches() if one.cause == "undo" and one.head == self._head), None)

    def redo_commit(self) -> None:
        branch = self.redoable()
        if branch is None:
            raise RefusalError(_("There is no commit to redo. If the turn has been changed since, commit it again."))
        self.restore(branch, "redo")

    def old_lines(self) -> list[Branch]:
        """The lines of history that were left for a correction or a restore, the latest first."""
        left: dict[int, Branch] = {}
        for branch in self.log.branches():
            left.pop(branch.head, None)
            if branch.cause in ("correction", "restore"):
                left[branch.tip] = branch
        return sorted(left.values(), key=lambda one: -one.id)

    def restore(self, branch: Branch, cause: str = "restore") -> None:
        with self._changing(self._head), self.log.branching(cause, branch.turn):
            self.log.move_head(branch.tip)
        self.refresh()

    def begin_correction(self, turn: int) -> AnyCorrection[E, D, T]:
        self._commit_of(turn)
        line = list(map(self.played, progress.track(range(turn, self.turn))))
        return AnyCorrection([*line, self.current], self._head)

    def accept(self, correction: AnyCorrection[E, D, T]) -> None:
        *committed, current = correction.replays
        with self._changing(correction.head), self.log.branching("correction", correction.number):
            opening = self.opening_of(correction.number)
            self.log.move_head(self.log.parent(self._commit_of(correction.number)))
            for replay in progress.track(committed):
                turn = replay.now.turn
                self.log.append(turn.number, replay.acts)
                opening = self.log.commit(opening, turn)
            self.log.append(self.turn, [*current.acts, *_set_aside(self.draft.set_aside)])
        self.refresh()
        self.back_up()


SomeCampaign = AnyCampaign[Any, Any, Any, Any, Any]


def _set_aside(turns: dict[int, list[list[E]]]) -> list[list[AnyEntry]]:
    return [[SetAside(turns)]] if turns else []
