"""The log: a tree of entries, each with its parent. The campaign is the line from the root to the head."""

import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from types import GenericAlias
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, without_direction_controls
from voevoda.storage.entries import BaseEntry, Committed, Started
from voevoda.storage.protocols import BoardLike, GameT, StateLike, TurnLike
from voevoda.storage.store import Row, Store, encode

# The rule sets that a file of this format may name, with their titles.
RULE_SET_TITLES = {"war": "War", "realm": "Realm"}

_LARGEST_RECORD = 500_000_000  # bytes, unpacked

# It selects the rows from an entry back to the commit, or the start, that opened its turn.
_BACK_TO_OPENING = """id IN (
    WITH RECURSIVE line(id) AS (
        SELECT ? UNION SELECT parent FROM log JOIN line USING (id) WHERE kind NOT IN ('start', 'commit'))
    SELECT id FROM line)"""
_OPENINGS = """
    WITH RECURSIVE line(id) AS (SELECT ? UNION SELECT previous FROM turns JOIN line USING (id))
    SELECT turn, id FROM turns JOIN line USING (id) ORDER BY id"""

BranchCause = Literal["undo", "redo", "correction", "restore"]


class TurnEntries(NamedTuple):
    opening: int  # the commit or start that they follow
    acts: list[list[BaseEntry]]


class Branch(NamedTuple):
    """A move of the head to another line of history."""

    id: int
    tip: int  # where the head was
    head: int  # where it went
    cause: BranchCause
    turn: int  # the first in which the two lines differ
    time: str
    master: str
    reason: str | None = None  # the master's, for a correction


class Note(NamedTuple):
    turn: int
    master: str
    text: str


class OtherRulesError(RefusalError):
    """The file is sound, but of another rule set."""


class RecordTypes(NamedTuple):
    """A rule set's name in the file, and the types that its records are read as."""

    name: str
    entry: Any
    game: Any  # it is made of a board, rules and a state
    board: Any
    rules: Any
    state: Any
    step: Any
    geometry: Any = None  # how its board is drawn, if that is stored
    packed: bool = False  # its states and steps are so large that they are stored compressed


class BaseLog(Generic[GameT]):
    """Reads and appends a campaign's rows. Its caller opens the transactions."""

    types: ClassVar[RecordTypes]

    def __init__(self, store: Store) -> None:
        self.store = store
        self._boards: dict[int, BoardLike] = {}  # by edition

    def start(self, game: GameT, geometry: object) -> None:
        """Fill a new file with its opening position."""
        self.add_map(game.board, geometry)
        self.store.append("rules", [{"id": 1, "body": encode(game.rules)}])
        first_row = _log_row(Started(), row_id=1, parent=None, act=1, turn=game.state.turn, master="")
        self.store.append("log", [first_row])
        self._add_turn(1, game.state, (), previous=None, edition=game.board.edition, rules_id=1)
        self.store.put("campaign", {"id": 1, "rule_set": self.types.name, "secret": secrets.token_hex(16), "head": 1})

    def check_rule_set(self) -> None:
        """Refuse a file that is not of this log's rule set."""
        name = self.store.row("campaign", 1)["rule_set"]
        if name not in RULE_SET_TITLES:
            raise RefusalError(_("{file}: its rules need a newer Voevoda. Update the program.", file=self.store.path))
        if name != self.types.name:
            raise OtherRulesError(
                _(
                    "{file}: this is a {found} campaign, and that is only for {wanted}.",
                    file=self.store.path,
                    found=RULE_SET_TITLES[name],
                    wanted=RULE_SET_TITLES[self.types.name],
                )
            )

    @property
    def secret(self) -> str:
        """The campaign's own random string, from which new codes are drawn."""
        return str(self.store.row("campaign", 1)["secret"])

    # Notes

    @property
    def master(self) -> str:
        """The master on duty, who is the one that wrote the last note."""
        last_notes = list(self.store.rows("notes", "id = (SELECT max(id) FROM notes)"))
        return str(last_notes[0]["master"]) if last_notes else ""

    def notes(self) -> list[Note]:
        return [Note(row["turn"], row["master"], row["text"]) for row in self.store.rows("notes") if row["text"]]

    def add_note(self, turn: int, text: str, master: str | None = None) -> None:
        """Store a note. Notes stand outside the history, so no undo takes one away. A new name begins a shift."""
        with self.store.writing():
            if master is None:
                master = self.master
            row = {"id": self.store.next_id("notes"), "time": timestamp(), "turn": turn, "text": text, "master": master}
            self.store.append("notes", [row])

    # Entries

    @property
    def head(self) -> int:
        """The id of the entry that the campaign has reached."""
        return int(self.store.row("campaign", 1)["head"])

    def move_head(self, head: int) -> None:
        self.store.put("campaign", self.store.row("campaign", 1) | {"head": head})

    def append(self, turn: int, acts: Iterable[Sequence[BaseEntry]]) -> int:
        """Add acts after the head, and return the new head."""
        head = self.head
        row_id = self.store.next_id("log")
        master = self.master
        rows = []
        for act in acts:
            act_id = row_id  # an act is known by its first row
            for entry in act:
                rows.append(_log_row(entry, row_id=row_id, parent=head, act=act_id, turn=turn, master=master))
                head = row_id
                row_id += 1
        if rows:
            self.store.append("log", rows)
            self.move_head(head)
        return head

    def parent(self, entry: int) -> int:
        return int(self.store.row("log", entry)["parent"])

    def entries_up_to(self, last: int) -> TurnEntries:
        """Return a turn's entries, up to and including this one."""
        rows = list(self.store.rows("log", _BACK_TO_OPENING, last))
        if not rows or rows[0]["kind"] not in ("start", "commit"):
            raise self.store.damaged_row("log", last)
        acts = [
            [self.store.decode("log", row, "body", self.types.entry) for row in act_rows]
            for _act_id, act_rows in groupby(rows[1:], key=lambda row: row["act"])
        ]
        return TurnEntries(rows[0]["id"], acts)

    def has_committed(self, turn: int) -> bool:
        """Return whether a turn has been committed on any line of history."""
        return bool(self.store.values("SELECT 1 FROM turns WHERE turn > ? LIMIT 1", turn))

    def turns_with(self, kind: str) -> list[int]:
        """Return the turns that have an entry of this kind, on any line of history."""
        return [turn for (turn,) in self.store.values("SELECT DISTINCT turn FROM log WHERE kind = ?", kind)]

    @contextmanager
    def branching(self, cause: BranchCause, turn: int, reason: str = "") -> Iterator[None]:
        """Note the line of history that the head leaves during the block. That line stays in the file."""
        tip = self.head
        yield
        branch_id = self.store.next_id("branches")
        branch = Branch(branch_id, tip, self.head, cause, turn, timestamp(), self.master, reason or None)
        self.store.append("branches", [branch._asdict()])

    def branches(self) -> list[Branch]:
        return [Branch(**row) for row in self.store.rows("branches")]

    # Storing turns

    def add_map(self, board: BoardLike, geometry: object) -> None:
        self.store.append("maps", [{"id": board.edition, "board": encode(board), "chart": encode(geometry)}])

    def commit(self, opening: int, turn: TurnLike[GameT]) -> int:
        """Store the steps and the result of the turn that `opening` opened, and return the commit's id.

        The state that the turn was played from is stored too, unless it is just what the turn before left.
        """
        previous = self.store.row("turns", opening)
        commit = self.append(previous["turn"], [[Committed()]])
        before = turn.before
        rules_id = self._store_rules_if_changed(before.rules, previous["rules"])
        is_as_left = (
            before.board.edition == previous["map"]
            and rules_id == previous["rules"]
            and encode(before.state) == self._unpacked(previous, "state")["state"]
        )
        self._add_turn(
            commit,
            turn.after.state,
            turn.steps,
            previous=opening,
            edition=before.board.edition,
            rules_id=rules_id,
            played_from=None if is_as_left else before.state,
        )
        return commit

    def _store_rules_if_changed(self, rules: object, last_id: int) -> int:
        body = encode(rules)
        if body == self.store.row("rules", last_id)["body"]:
            return last_id
        new_id = self.store.next_id("rules")
        self.store.append("rules", [{"id": new_id, "body": body}])
        return new_id

    def _add_turn(
        self,
        entry: int,
        state: StateLike,
        steps: Iterable[object],
        *,
        previous: int | None,
        edition: int,
        rules_id: int,
        played_from: StateLike | None = None,
    ) -> None:
        row = {
            "id": entry,
            "previous": previous,
            "turn": state.turn,
            "map": edition,
            "rules": rules_id,
            "state": self._packed(state),
            "steps": self._packed(list(steps)),
            "played_from": self._packed(played_from) if played_from else None,
        }
        self.store.append("turns", [row])

    def _packed(self, value: object) -> str:
        if not self.types.packed:
            return encode(value)
        # It is a list of one record, so that the file's SQL views pass over it.
        return encode([{"zlib": zlib.compress(encode(value).encode())}])

    # Reading turns

    def _unpacked(self, row: Row, column: str) -> Row:
        """Return a row of `turns` with this column as plain JSON."""
        if not self.types.packed:
            return row
        try:
            (packed,) = self.store.decode("turns", row, column, list[dict[str, bytes]])
            text = zlib.decompressobj().decompress(packed["zlib"], _LARGEST_RECORD).decode()
            return row | {column: without_direction_controls(text)}
        except (ValueError, KeyError, zlib.error):
            raise self.store.damaged_row("turns", row["id"]) from None

    def _decode_turn_column(self, row: Row, column: str, record_type: Any) -> Any:
        return self.store.decode("turns", self._unpacked(row, column), column, record_type)

    def openings(self, latest: int) -> dict[int, int]:
        """Return, for each turn up to the one that `latest` opened, the commit or start that opened it."""
        return dict(self.store.values(_OPENINGS, latest))

    def game(self, opening: int) -> GameT:
        """Return the game as this commit, or the start, left it."""
        row = self.store.row("turns", opening)
        return self._game(row, "state")

    def played_from(self, commit: int) -> GameT:
        """Return the game that this commit's turn was played from, which is after any deed or new map."""
        row = self.store.row("turns", commit)
        if row["played_from"] is None:
            return self.game(row["previous"])
        return self._game(row, "played_from")

    def _game(self, row: Row, state_column: str) -> GameT:
        edition = row["map"]
        if edition not in self._boards:
            self._boards[edition] = self._board(edition)
        rules = self._rules(row)
        state = self._decode_turn_column(row, state_column, self.types.state)
        game: GameT = self.types.game(self._boards[edition], rules, state)
        return game

    def _board(self, edition: int) -> Any:
        return self.store.decode("maps", self.store.row("maps", edition), "board", self.types.board)

    def _rules(self, row: Row) -> Any:
        return self.store.decode("rules", self.store.row("rules", row["rules"]), "body", self.types.rules)

    def rules_at(self, opening: int) -> Any:
        """Return the rules as this commit, or the start, left them."""
        return self._rules(self.store.row("turns", opening))

    def steps(self, commit: int) -> tuple[Any, ...]:
        """Return the steps of the turn that this commit ended."""
        list_of_steps = GenericAlias(list, self.types.step)
        return tuple(self._decode_turn_column(self.store.row("turns", commit), "steps", list_of_steps))


def _log_row(entry: BaseEntry, *, row_id: int, parent: int | None, act: int, turn: int, master: str) -> Row:
    return {
        "id": row_id,
        "parent": parent,
        "act": act,
        "kind": entry.__struct_config__.tag,
        "turn": turn,
        "time": timestamp(),
        "body": encode(entry),
        "master": master,
    }


def timestamp() -> str:
    """Return the time, as the file stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")
