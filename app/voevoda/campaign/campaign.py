"""An open campaign. Each change is one transaction, and is on disk when it returns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from voevoda.atlas.chart import Chart
from voevoda.campaign import backups
from voevoda.campaign.correction import Correction, PlayedTurn
from voevoda.campaign.draft import Draft
from voevoda.campaign.entries import Edit, Entry, Redone, SetAside, Undone
from voevoda.campaign.log import Branch, Log
from voevoda.campaign.prepared import act_of, replayed
from voevoda.campaign.store import DamagedError, Store
from voevoda.game.board import Board
from voevoda.game.pace import paced
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.war import fresh
from voevoda.war.cards import stack
from voevoda.war.deeds import Deed
from voevoda.war.invariants import broken_invariants
from voevoda.war.resolve import Turn
from voevoda.war.secrecy import bulletin, opening_report, turn_report
from voevoda.war.state import Game
from voevoda.war.view import Bulletin, Report

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.campaign.relocation import Question, Relocation


class Campaign:
    game: Game  # as the current turn stands, with its deeds done and on its map
    draft: Draft

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backed_up = 0  # the head at the last backup
        self.backup_troubles: list[str] = []  # not yet told to the master
        try:
            self.log = Log(Store.open(path, self._back_up_before_migration))
        except DamagedError as error:
            raise DamagedError(*error.problems, *backups.offer(path)) from None
        self._head = self._opening = 0
        self._changes: list[object] | None = None  # that `game` has been brought through
        self._preview: Turn | None = None
        self._bulletin: Bulletin | None = None
        try:
            self.log.check_rule_set()
            self.refresh()
        except RefusalError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: Game, chart: Chart) -> Self:
        def fill(store: Store) -> None:
            (log := Log(store)).start(game, chart)
            log.append(game.state.turn, replayed([], game))

        Store.create(path, fill)
        return cls(path)

    def _back_up_before_migration(self, store: Store, version: int) -> None:
        before = backups.backups_of(self.path)
        self.backup_troubles += backups.back_up(store.place, store.snapshot(), f"format-{version}")
        if backups.backups_of(self.path) == before:
            raise RefusalError(_("{file}: it is not updated without a backup.", file=self.path), *self.backup_troubles)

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
            if broken := next(broken_invariants(game), None):
                raise self.log.store.damaged(broken)
            self._left, self._changes, self._bulletin = game, None, None
        self._head, self._opening, self._preview = head, stretch.opening, None
        self.draft = Draft(stretch.acts)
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

    def chart(self, board: Board | None = None) -> Chart:
        """By default of the current map."""
        return self.log.chart((board or self.game.board).edition)

    def preview(self) -> Turn:
        """The current turn, as it would be if it were committed now."""
        if self._preview is None:
            self._preview = self.draft.resolve(self.game)
        return self._preview

    def opening_of(self, turn: int) -> int:
        """The commit, or the start, that opened it."""
        return self.log.openings(self._opening)[turn]

    def game_at(self, turn: int) -> Game:
        if not 1 <= turn <= self.turn:
            raise RefusalError(_("There is no turn {turn}: the campaign is at turn {now}.", turn=turn, now=self.turn))
        return self.game if turn == self.turn else self.log.played_from(self._commit_of(turn))

    def _commit_of(self, turn: int) -> int:
        if not 1 <= turn < self.turn:
            cause = _("Turn {turn} has not been played: the campaign is at turn {now}.", turn=turn, now=self.turn)
            raise RefusalError(cause)
        return self.opening_of(turn + 1)

    def draft_of(self, turn: int) -> Draft:
        return self.draft if turn == self.turn else Draft(self.log.stretch(self.log.parent(self._commit_of(turn))).acts)

    def played(self, turn: int) -> PlayedTurn:
        """A committed turn, from its stored steps: a later fix to the rules never rewrites a game."""
        commit, draft = self._commit_of(turn), self.draft_of(turn)
        cards, state = stack(draft.cards.values()), self.log.game(commit).state
        return PlayedTurn(draft, Turn(self.game_at(turn), cards, self.log.steps(commit), state))

    def bulletin(self) -> Bulletin:
        """Everyone's news of the last committed turn. Nothing entered since is in it."""
        if self._bulletin is None:
            self._bulletin = bulletin(self.game_at(self.turn - 1) if self.turn > 1 else self._left, self._left)
        return self._bulletin

    def reports(self, turn: int | None = None) -> list[Report]:
        """By default the last committed turn's. Turn 0 is the opening position."""
        turn = self.turn - 1 if turn is None else turn
        if turn == 0:
            game = self.game_at(1)
            return [opening_report(game, faction) for faction in game.state.factions]
        played = self.played(turn).turn
        return [turn_report(played, faction) for faction in played.state.factions]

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

    def _append(self, act: Sequence[Entry], head: int | None = None) -> None:
        with self._changing(head):
            new_head = self.log.append(self.turn, [act])
        # Not `refresh`, which would read the whole turn again after every card.
        self._head, self._preview = new_head, None
        self.draft.add(act)
        self._follow_changes()

    def record(self, edits: Sequence[Edit]) -> None:
        if edits:
            self._append(edits)

    def do(self, *some: Deed) -> None:
        """One act."""
        self._append(act_of(self.game, self.draft.cards.values(), some), self._head)

    def fresh_code(self, also: Collection[str] = ()) -> str:
        state = self.game.state
        return fresh.unit_code(self.log.secret, self.game.board, [*state.units, *state.fallen, *state.items, *also])

    def fresh_serial(self, also: Collection[str] = ()) -> str:
        return fresh.serial(self.log.secret, [*self.game.state.cards, *also])

    def fresh_enterprise(self, county: str, number: int = 0) -> str:
        return fresh.enterprise_id(self.log.secret, county, (self._head, number))

    def redraw(self, relocation: "Relocation", answers: Mapping["Question", str]) -> None:
        """Play this turn, and those after it, on an edited map."""
        world = relocation.plan.world
        with self._changing(self._head):
            edition = self.log.store.next_id("maps")
            self.log.add_map(replace(world.board, edition=edition), world.chart)
            self.log.append(self.turn, [relocation.edits(answers, edition)])
        self.refresh()

    def undo_edit(self) -> None:
        if self.draft.acts:
            self._append([Undone()], self._head)

    def redo_edit(self) -> None:
        if self.draft.undone:
            self._append([Redone()], self._head)

    def commit(self) -> Turn:
        """What an earlier undo set aside for the next turn is entered again."""
        turn = self.preview()
        later = dict(self.draft.set_aside)
        with self._changing(self._head):
            self.log.commit(self._opening, turn)
            acts = replayed(later.pop(turn.state.turn, []), turn.after)
            self.log.append(turn.state.turn, [*acts, *_set_aside(later)])
        self.refresh()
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

    def begin_correction(self, turn: int) -> Correction:
        self._commit_of(turn)
        with paced(range(turn, self.turn)) as turns:
            line = list(map(self.played, turns))
        return Correction([*line, PlayedTurn(self.draft, self.preview())], self._head)

    def accept(self, correction: Correction) -> None:
        *committed, current = correction.replays
        with self._changing(correction.head), self.log.branching("correction", correction.number):
            opening = self.opening_of(correction.number)
            self.log.move_head(self.log.parent(self._commit_of(correction.number)))
            with paced(committed) as each:
                for replay in each:
                    turn = replay.now.turn
                    self.log.append(turn.number, replay.acts)
                    opening = self.log.commit(opening, turn)
            self.log.append(self.turn, [*current.acts, *_set_aside(self.draft.set_aside)])
        self.refresh()
        self.back_up()


def _set_aside(turns: dict[int, list[list[Edit]]]) -> list[list[Entry]]:
    return [[SetAside(turns)]] if turns else []
