"""An open campaign. Each change is one transaction, and is on disk when it returns."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, without_direction_controls
from voevoda.storage import backups
from voevoda.storage.correction import BaseCorrection
from voevoda.storage.draft import DraftT, PlayedTurn, TurnT
from voevoda.storage.entries import BaseEntry, EditT, Redone, SetAside, Undone
from voevoda.storage.file_errors import DamagedError
from voevoda.storage.log import BaseLog, Branch, BranchCause
from voevoda.storage.protocols import GameT
from voevoda.storage.store import Store, encode

LogT = TypeVar("LogT", bound=BaseLog[Any])


class TurnBasis(NamedTuple):
    """What the current turn's entries were written for. They make no sense on any other basis."""

    opening: int  # the commit, or the start, that opened the turn
    map_edition: int


class BaseCampaign(Generic[LogT, EditT, DraftT, GameT, TurnT]):
    """A campaign file with its current turn in memory. It gives any rule set commits, undo and corrections.

    A rule set's subclass names five types: its log, its edits, its draft, its game and its resolved turn.
    """

    log_type: type[LogT]
    draft_type: type[DraftT]
    game: GameT  # as the current turn stands, with its deeds done and on its map
    draft: DraftT
    _game_after_last_turn: GameT  # as the last turn left it

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backed_up_head = 0  # the head at the last backup
        self.backup_warnings: list[str] = []  # the master has not been told of these yet
        try:
            self.log = self.log_type(_open_store(path))
        except DamagedError as error:
            raise DamagedError(*error.problems, *backups.describe_newest_good(path)) from None
        self.log.store.before_migration = self._back_up_before_migration
        self._head = 0
        self._opening = 0
        self._changes_made: list[object] | None = None  # those of the draft that `game` already has
        self._preview: TurnT | None = None
        try:
            self.log.check_rule_set()
            self.refresh()
        except BaseException:
            self.close()
            raise

    @classmethod
    @progress.uncancellable()
    def create(cls, path: Path, game: GameT, geometry: object = None) -> Self:
        """Make a campaign file that begins with this game, and open it. An existing file is refused."""

        def fill(store: Store) -> None:
            log = cls.log_type(store)
            log.start(game, geometry)
            log.append(game.state.turn, cls.draft_type.replay_acts([], game))

        Store.create(path, fill)
        return cls(path)

    @abstractmethod
    def broken_invariants(self, game: GameT) -> Iterator[str]:
        """Yield whatever is true of this game, and could not be true of any game that was really played."""

    @abstractmethod
    def steps_give_result(self, turn: TurnT) -> bool:
        """Return whether the turn's steps, applied to its start, give its end."""

    def close(self) -> None:
        self.log.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # Backups

    def _back_up_before_migration(self, version: int) -> None:
        store = self.log.store
        earlier_backups = backups.backups_of(store.full_path)
        warnings = backups.back_up(store.full_path, store.snapshot(), f"format-{version}")
        if backups.backups_of(store.full_path) == earlier_backups:
            raise RefusalError(_("{file}: it is not updated without a backup.", file=self.path), *warnings)
        self.backup_warnings += warnings

    @progress.uncancellable()
    def back_up(self) -> None:
        """Copy the file to the backup folders. A failure becomes a warning, and does not undo what was stored."""
        store = self.log.store
        try:
            snapshot = store.snapshot()
            self.backup_warnings += backups.back_up(store.full_path, snapshot, f"turn-{self.turn}")
            self.backed_up_head = self._head
            store.check_on_disk(snapshot)
        except RefusalError as refusal:
            self.backup_warnings += refusal.problems

    # Reading

    @progress.uncancellable()
    def refresh(self) -> bool:
        """Catch up with the file, which another program may have changed. Return whether anything had changed."""
        self.log.store.check_not_replaced()
        head = self.log.head
        if head == self._head:
            return False
        entries = self.log.entries_up_to(head)
        if entries.opening != self._opening:
            game = self.log.game(entries.opening)
            if broken := next(self.broken_invariants(game), None):
                raise self.log.store.damaged(broken)
            self._game_after_last_turn = game
            self._changes_made = None
        self._head = head
        self._opening = entries.opening
        self._preview = None
        self.draft = self.draft_type(entries.acts)
        self._follow_changes()
        return True

    def _follow_changes(self) -> None:
        """Bring `game` into line with the draft. Where changes were only added, the earlier are not made again."""
        made = self._changes_made
        wanted = list(self.draft.changes)
        if made is None or wanted[: len(made)] != made:
            self.game = self.draft.apply_changes(self._game_after_last_turn)
        elif wanted != made:
            self.game = self.draft.apply_changes(self.game, len(made))
        self._changes_made = wanted

    @property
    def head(self) -> int:
        """The id of the log's latest entry. It differs whenever anything in the campaign does."""
        return self._head

    @property
    def basis(self) -> TurnBasis:
        return TurnBasis(self._opening, self.game.board.edition)

    @property
    def turn(self) -> int:
        """The number of the current turn, which is not yet committed."""
        return self.game.state.turn

    def preview(self) -> TurnT:
        """Return the current turn as it would go if it were committed now."""
        if self._preview is None:
            self._preview = self.draft.resolve(self.game)
        return self._preview

    @property
    def has_preview(self) -> bool:
        """Whether `preview` would return at once."""
        return self._preview is not None

    def take_preview(self, head: int, turn: TurnT) -> None:
        """Keep a preview that was worked out elsewhere, if the campaign is still at that head."""
        if head == self._head and self._preview is None:
            self._preview = turn

    def opening_of(self, turn: int) -> int:
        """Return the id of the commit, or the start, that opened a turn."""
        return self.log.openings(self._opening)[turn]

    def game_at(self, turn: int) -> GameT:
        """Return the game that a turn was played from, or is to be."""
        if not 1 <= turn <= self.turn:
            raise RefusalError(_("There is no turn {turn}: the campaign is at turn {now}.", turn=turn, now=self.turn))
        if turn == self.turn:
            return self.game
        game: GameT = self.log.played_from(self._commit_of(turn))
        return game

    def _check_played(self, turn: int) -> None:
        if not 1 <= turn < self.turn:
            raise RefusalError(
                _("Turn {turn} has not been played: the campaign is at turn {now}.", turn=turn, now=self.turn)
            )

    def _commit_of(self, turn: int) -> int:
        self._check_played(turn)
        return self.opening_of(turn + 1)

    def draft_of(self, turn: int) -> DraftT:
        """Return what was entered for a turn."""
        if turn == self.turn:
            return self.draft
        last_entry = self.log.parent(self._commit_of(turn))
        return self.draft_type(self.log.entries_up_to(last_entry).acts)

    def played(self, turn: int) -> PlayedTurn[DraftT, TurnT]:
        """Return a committed turn from its stored steps, so that a later fix to the rules never rewrites a game."""
        commit = self._commit_of(turn)
        draft = self.draft_of(turn)
        return PlayedTurn(draft, draft.stored_turn(self.game_at(turn), self.log.steps(commit), self.log.game(commit)))

    @property
    def current(self) -> PlayedTurn[DraftT, TurnT]:
        """The current turn's entries, and its preview."""
        return PlayedTurn(self.draft, self.preview())

    # Changing the current turn

    @contextmanager
    def _changing(self, head: int | None = None) -> Iterator[None]:
        """Open a transaction, unless another program has changed the turn's basis or, if one is given, the head."""
        basis = self.basis
        with self.log.store.writing():
            self.refresh()
            if basis != self.basis or head not in (None, self._head):
                raise RefusalError(
                    _("{file}: another program has just changed it. Look again, then repeat.", file=self.path)
                )
            yield

    @progress.uncancellable()
    def _append(
        self, act: Sequence[BaseEntry], head: int | None = None, also: Callable[[], None] | None = None
    ) -> None:
        """Add an act to the log. `also` stores whatever must be in the same transaction."""
        with self._changing(head):
            new_head = self.log.append(self.turn, [act])
            if also:
                also()
        stored_text = encode(act)
        if stored_text != without_direction_controls(stored_text):
            self.refresh()  # the act is read back without them
            return
        # `refresh` would do this too, but it would read the whole turn again after every card.
        self._head = new_head
        self._preview = None
        self.draft.add(act)
        self._follow_changes()

    def record(self, edits: Sequence[EditT]) -> None:
        """Store edits in the current turn, as one act."""
        if edits:
            self._append(edits)

    def undo_act(self, place: int) -> None:
        """Take back the act at this place among the current turn's, and leave the later ones standing."""
        self._append([Undone(skips=len(self.draft.acts) - 1 - place)], self._head)

    def redo_edit(self) -> None:
        """Restore the act that was last taken back."""
        if self.draft.undone:
            self._append([Redone()], self._head)

    # Changing history

    def commit(self, *, backed_up: bool = True) -> TurnT:
        """Store the current turn's result and open the next turn, with whatever an undo had set aside for it."""
        turn = self.preview()
        progress.report(0.5)
        later_acts = dict(self.draft.set_aside)
        next_acts = later_acts.pop(turn.number + 1, [])
        with self._changing(self._head):
            self.log.commit(self._opening, turn)
            replayed = self.draft.replay_acts(next_acts, turn.after)
            self.log.append(turn.number + 1, [*replayed, *_acts_setting_aside(later_acts)])
            self._open_turn(turn.number + 1)
        self.refresh()
        if backed_up:
            self.back_up()
        return turn

    def _open_turn(self, _turn: int) -> None:
        """Store whatever else a rule set keeps for a new turn, within the transaction of the commit."""

    def _rewrite_from(self, _turn: int) -> None:
        """Do likewise within the transaction that puts another line of history in place, from this turn on."""

    def undo_commit(self) -> None:
        """Return to the last committed turn, with its cards and rulings. What was entered since is set aside."""
        if self.turn == 1:
            raise RefusalError(_("No turn has been committed, so there is nothing to take back."))
        with self._changing(self._head), self.log.branching("undo", self.turn - 1):
            self.log.move_head(self.log.parent(self._opening))
            later_acts = self.draft.set_aside | {self.turn: self.draft.acts_to_replay()}
            self.log.append(self.turn - 1, [[SetAside(later_acts)]])
        self.refresh()

    def redoable(self) -> Branch | None:
        """Return the commit that was taken back, if nothing has been entered since."""
        for branch in self.log.branches():
            if branch.cause == "undo" and branch.head == self._head:
                return branch
        return None

    def redo_commit(self) -> None:
        """Restore the commit that has just been taken back."""
        branch = self.redoable()
        if branch is None:
            raise RefusalError(_("There is no commit to redo. If the turn has been changed since, commit it again."))
        self.restore(branch, "redo")

    def old_lines(self) -> list[Branch]:
        """Return the lines of history that were left for a correction or a restore, the latest first."""
        left_by_tip: dict[int, Branch] = {}
        for branch in self.log.branches():
            left_by_tip.pop(branch.head, None)  # the campaign has gone back to that line
            if branch.cause in ("correction", "restore"):
                left_by_tip[branch.tip] = branch
        return sorted(left_by_tip.values(), key=lambda branch: branch.id, reverse=True)

    def restore(self, branch: Branch, cause: BranchCause = "restore") -> None:
        """Go back to a line of history that was left. The present line is kept too, and can be gone back to."""
        with self._changing(self._head), self.log.branching(cause, branch.turn):
            self.log.move_head(branch.tip)
            self._rewrite_from(branch.turn)
        self.refresh()

    def begin_correction(self, turn: int) -> BaseCorrection[EditT, DraftT, TurnT]:
        """Return a correction of a committed turn. Nothing is stored until it is accepted."""
        self._check_played(turn)
        with progress.stage(0, 0.4):
            history = [self.played(number) for number in progress.track(range(turn, self.turn))]
        with progress.stage(0.4, 1):
            return BaseCorrection([*history, self.current], self._head)

    def accept(self, correction: BaseCorrection[EditT, DraftT, TurnT], reason: str = "") -> None:
        """Store a correction's turns as a new line of history, and go on from there."""
        *committed, current = correction.replays
        with self._changing(correction.head), self.log.branching("correction", correction.number, reason):
            opening = self.opening_of(correction.number)
            self.log.move_head(self.log.parent(self._commit_of(correction.number)))
            for replay in progress.track(committed):
                self.log.append(replay.now.turn.number, replay.acts)
                opening = self.log.commit(opening, replay.now.turn)
            self.log.append(self.turn, [*current.acts, *_acts_setting_aside(self.draft.set_aside)])
            self._rewrite_from(correction.number)
        self.refresh()
        self.back_up()


OpenCampaign = BaseCampaign[Any, Any, Any, Any, Any]


def _open_store(path: Path) -> Store:
    """Open a campaign's file. A backup can only be read, since whatever was played in it would be deleted with it."""
    if not backups.is_backup(path):
        return Store.open(path)
    refusal = RefusalError(
        _("{file} is a backup, so nothing is written to it. Make a campaign from it with “voevoda restore”.", file=path)
    )
    return Store.open_to_read(path, refusal)


def _acts_setting_aside(acts_by_turn: dict[int, list[list[EditT]]]) -> list[list[BaseEntry]]:
    """Return the one act that keeps these for later turns, or none if there is nothing to keep."""
    return [[SetAside(acts_by_turn)]] if acts_by_turn else []
