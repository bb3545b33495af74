"""The log: a tree of entries, each with its parent. The campaign is the line from the root to the head."""

import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from types import GenericAlias
from typing import Any, ClassVar, Generic, NamedTuple

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.storage.entries import AnyEntry, Committed, Started
from voevoda.storage.protocols import AnyBoard, AnyState, AnyTurn, G
from voevoda.storage.store import Row, Store, encode

RULE_SETS = {"war": "War", "realm": "Realm"}

_LARGEST_RECORD = 500_000_000  # bytes, unpacked

# From an entry back to the commit, or the start, that opened its turn.
_BACK_TO_OPENING = """id IN (
    WITH RECURSIVE line(id) AS (
        SELECT ? UNION SELECT parent FROM log JOIN line USING (id) WHERE kind NOT IN ('start', 'commit'))
    SELECT id FROM line)"""
_OPENINGS = """
    WITH RECURSIVE line(id) AS (SELECT ? UNION SELECT previous FROM turns JOIN line USING (id))
    SELECT turn, id FROM turns JOIN line USING (id) ORDER BY id"""


class Stretch(NamedTuple):
    """The entries of one turn."""

    opening: int  # the commit or start that it follows
    acts: list[list[AnyEntry]]


class Branch(NamedTuple):
    id: int
    tip: int  # where the head was
    head: int  # where it went
    cause: str  # "undo", "redo", "correction" or "restore"
    turn: int  # the first in which the two lines differ
    time: str
    master: str


class Note(NamedTuple):
    turn: int
    master: str
    text: str


class OtherRulesError(RefusalError):
    """The file is sound, but of another rule set."""


class Forms(NamedTuple):
    """A rule set's name in the file, and the types of its records."""

    name: str
    entry: Any
    game: Any  # made of a board, rules and a state
    board: Any
    rules: Any
    state: Any
    step: Any
    chart: Any = None  # how its board is drawn, if that is stored
    packed: bool = False  # its states and steps are so large that they are stored compressed


class AnyLog(Generic[G]):
    forms: ClassVar[Forms]

    def __init__(self, store: Store) -> None:
        self.store = store
        self._boards: dict[int, AnyBoard] = {}

    def start(self, game: G, chart: object) -> None:
        self.add_map(game.board, chart)
        self.store.append("rules", [{"id": 1, "body": encode(game.rules)}])
        self.store.append("log", [_row(1, None, 1, game.state.turn, Started()) | {"master": ""}])
        self._add_turn(1, {"id": None, "rules": 1}, game.board, game.state, ())
        self.store.put("campaign", {"id": 1, "rule_set": self.forms.name, "secret": secrets.token_hex(16), "head": 1})

    def add_map(self, board: AnyBoard, chart: object) -> None:
        self.store.append("maps", [{"id": board.edition, "board": encode(board), "chart": encode(chart)}])

    def turns_with(self, kind: str) -> list[int]:
        """Those that have such an entry, on any line of history."""
        return [turn for (turn,) in self.store.values("SELECT DISTINCT turn FROM log WHERE kind = ?", kind)]

    def check_rule_set(self) -> None:
        if (found := self.store.row("campaign", 1)["rule_set"]) not in RULE_SETS:
            raise RefusalError(_("{file}: its rules need a newer Voevoda. Update the program.", file=self.store.path))
        if found != self.forms.name:
            raise OtherRulesError(
                _(
                    "{file}: this is a {found} campaign, and that is only for {wanted}.",
                    file=self.store.path,
                    found=RULE_SETS[found],
                    wanted=RULE_SETS[self.forms.name],
                )
            )

    @property
    def head(self) -> int:
        return int(self.store.row("campaign", 1)["head"])

    @property
    def secret(self) -> str:
        return str(self.store.row("campaign", 1)["secret"])

    @property
    def master(self) -> str:
        """Who is on duty: the one who wrote the last note."""
        return str(
            next((row["master"] for row in list(self.store.rows("notes", "id = (SELECT max(id) FROM notes)"))), "")
        )

    def notes(self) -> list[Note]:
        return [Note(row["turn"], row["master"], row["text"]) for row in self.store.rows("notes") if row["text"]]

    def note(self, turn: int, text: str, master: str | None = None) -> None:
        """Notes stand outside the history, so no undo takes one away. A new name begins a shift."""
        with self.store.writing():
            row = {"id": self.store.next_id("notes"), "time": now(), "turn": turn, "text": text}
            self.store.append("notes", [row | {"master": self.master if master is None else master}])

    def append(self, turn: int, acts: Iterable[Sequence[AnyEntry]]) -> int:
        """Add entries after the head, and give the new head."""
        head, key, rows, master = self.head, self.store.next_id("log"), [], self.master
        for act in acts:
            first = key
            for entry in act:
                rows.append(_row(key, head, first, turn, entry) | {"master": master})
                head, key = key, key + 1
        if rows:
            self.store.append("log", rows)
            self.move_head(head)
        return head

    def commit(self, opening: int, turn: AnyTurn[G]) -> int:
        previous = self.store.row("turns", opening)
        commit = self.append(previous["turn"], [[Committed()]])
        board = turn.before.board
        as_left = (
            board.edition == previous["map"] and encode(turn.before.state) == self._unpacked(previous, "state")["state"]
        )
        played_from, rules = None if as_left else turn.before.state, encode(turn.before.rules)
        if rules != self.store.row("rules", previous["rules"])["body"]:
            previous["rules"], played_from = self.store.next_id("rules"), turn.before.state
            self.store.append("rules", [{"id": previous["rules"], "body": rules}])
        self._add_turn(commit, previous, board, turn.after.state, turn.steps, played_from)
        return commit

    @contextmanager
    def branching(self, cause: str, turn: int) -> Iterator[None]:
        """The line that the head leaves stays in the file, and its tip is noted."""
        tip = self.head
        yield
        branch = Branch(self.store.next_id("branches"), tip, self.head, cause, turn, now(), self.master)
        self.store.append("branches", [branch._asdict()])

    def branches(self) -> list[Branch]:
        return [Branch(**row) for row in self.store.rows("branches")]

    def move_head(self, head: int) -> None:
        self.store.put("campaign", self.store.row("campaign", 1) | {"head": head})

    def _add_turn(
        self,
        entry: int,
        previous: Row,
        board: AnyBoard,
        state: AnyState,
        steps: Iterable[object],
        start: AnyState | None = None,
    ) -> None:
        row = {"id": entry, "previous": previous["id"], "turn": state.turn, "map": board.edition}
        row |= {"rules": previous["rules"], "state": self._packed(state), "steps": self._packed(list(steps))}
        row["played_from"] = start and self._packed(start)
        self.store.append("turns", [row])

    def _packed(self, value: object) -> str:
        """It is a list of one record, so that the file's SQL views pass over it."""
        return encode([{"zlib": zlib.compress(encode(value).encode())}]) if self.forms.packed else encode(value)

    def _unpacked(self, row: Row, column: str) -> Row:
        if not self.forms.packed:
            return row
        try:
            (packed,) = self.store.decode("turns", row, column, list[dict[str, bytes]])
            return row | {column: zlib.decompressobj().decompress(packed["zlib"], _LARGEST_RECORD).decode()}
        except (ValueError, KeyError, zlib.error):
            raise self.store.damaged_row("turns", row["id"]) from None

    def _of_turn(self, row: Row, column: str, kind: Any) -> Any:
        return self.store.decode("turns", self._unpacked(row, column), column, kind)

    def parent(self, entry: int) -> int:
        return int(self.store.row("log", entry)["parent"])

    def stretch(self, last: int) -> Stretch:
        """The turn's entries up to and including this one."""
        rows = list(self.store.rows("log", _BACK_TO_OPENING, last))
        if not rows or rows[0]["kind"] not in ("start", "commit"):
            raise self.store.damaged(_("table {table}, row {row}", table="log", row=last))
        acts = groupby(rows[1:], key=lambda row: row["act"])
        return Stretch(
            rows[0]["id"],
            [[self.store.decode("log", row, "body", self.forms.entry) for row in act] for _id, act in acts],
        )

    def openings(self, latest: int) -> dict[int, int]:
        """By turn, the commit or start that opened it."""
        return dict(self.store.values(_OPENINGS, latest))

    def game(self, opening: int) -> G:
        row = self.store.row("turns", opening)
        if row["map"] not in self._boards:
            self._boards[row["map"]] = self._board(row["map"])
        return self._game(self._boards[row["map"]], self._rules(row), row, "state")

    def _rules(self, row: Row) -> Any:
        return self.store.decode("rules", self.store.row("rules", row["rules"]), "body", self.forms.rules)

    def rules_at(self, opening: int) -> Any:
        return self._rules(self.store.row("turns", opening))

    def _game(self, board: AnyBoard, rules: object, row: Row, column: str) -> G:
        game: G = self.forms.game(board, rules, self._of_turn(row, column, self.forms.state))
        return game

    def _board(self, edition: int) -> Any:
        return self.store.decode("maps", self.store.row("maps", edition), "board", self.forms.board)

    def played_from(self, commit: int) -> G:
        """The game as this commit's turn was played: after any deed or new map, not as the turn before left it."""
        row = self.store.row("turns", commit)
        if row["played_from"] is None:
            return self.game(row["previous"])
        after = self.game(commit)
        return self._game(after.board, after.rules, row, "played_from")

    def steps(self, commit: int) -> tuple[Any, ...]:
        return tuple(self._of_turn(self.store.row("turns", commit), "steps", GenericAlias(list, self.forms.step)))


def _row(key: int, parent: int | None, act: int, turn: int, entry: AnyEntry) -> Row:
    kind = entry.__struct_config__.tag
    return {"id": key, "parent": parent, "act": act, "kind": kind, "turn": turn, "time": now(), "body": encode(entry)}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
