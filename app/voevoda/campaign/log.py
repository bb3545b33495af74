"""The log: a tree of entries, each with its parent. The campaign is the line from the root to the head."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from voevoda.atlas.chart import Chart
from voevoda.campaign.entries import Committed, Entry, Started
from voevoda.campaign.store import Row, Store, encode
from voevoda.game.board import Board
from voevoda.game.refusal import RefusalError
from voevoda.language import _
from voevoda.war.resolve import Turn
from voevoda.war.rules import Rules
from voevoda.war.state import Game, State
from voevoda.war.steps import Step

RULE_SET = "war"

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
    acts: list[list[Entry]]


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


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._boards: dict[int, Board] = {}

    def start(self, game: Game, chart: Chart) -> None:
        self.add_map(game.board, chart)
        self.store.append("rules", [{"id": 1, "body": encode(game.rules)}])
        self.store.append("log", [_row(1, None, 1, game.state.turn, Started()) | {"master": ""}])
        self._add_turn(1, {"id": None, "rules": 1}, game.board, game.state, ())
        self.store.put("campaign", {"id": 1, "rule_set": RULE_SET, "secret": secrets.token_hex(16), "head": 1})

    def add_map(self, board: Board, chart: Chart) -> None:
        self.store.append("maps", [{"id": board.edition, "board": encode(board), "chart": encode(chart)}])

    def used_codes(self) -> frozenset[str]:
        """Of every sector that any of the campaign's maps has had."""
        return frozenset(code for (code,) in self.store.values("SELECT key FROM maps, json_each(board, '$.sectors')"))

    def turns_with(self, kind: str) -> list[int]:
        """Those that have such an entry, on any line of history."""
        return [turn for (turn,) in self.store.values("SELECT DISTINCT turn FROM log WHERE kind = ?", kind)]

    def check_rule_set(self) -> None:
        if self.store.row("campaign", 1)["rule_set"] != RULE_SET:
            raise RefusalError(_("{file}: its rules need a newer Voevoda. Update the program.", file=self.store.path))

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

    def append(self, turn: int, acts: Iterable[Sequence[Entry]]) -> int:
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

    def commit(self, opening: int, turn: Turn) -> int:
        previous = self.store.row("turns", opening)
        commit = self.append(previous["turn"], [[Committed()]])
        board = turn.before.board
        as_left = board.edition == previous["map"] and encode(turn.before.state) == previous["state"]
        played_from, rules = None if as_left else turn.before.state, encode(turn.before.rules)
        if rules != self.store.row("rules", previous["rules"])["body"]:
            previous["rules"], played_from = self.store.next_id("rules"), turn.before.state
            self.store.append("rules", [{"id": previous["rules"], "body": rules}])
        self._add_turn(commit, previous, board, turn.state, turn.steps, played_from)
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
        self, entry: int, previous: Row, board: Board, state: State, steps: Iterable[Step], start: State | None = None
    ) -> None:
        row = {"id": entry, "previous": previous["id"], "turn": state.turn, "map": board.edition}
        row |= {"rules": previous["rules"], "state": encode(state), "steps": encode(list(steps))}
        row["played_from"] = start and encode(start)
        self.store.append("turns", [row])

    def parent(self, entry: int) -> int:
        return int(self.store.row("log", entry)["parent"])

    def stretch(self, last: int) -> Stretch:
        """The turn's entries up to and including this one."""
        rows = list(self.store.rows("log", _BACK_TO_OPENING, last))
        if not rows or rows[0]["kind"] not in ("start", "commit"):
            raise self.store.damaged(_("table {table}, row {row}", table="log", row=last))
        acts = groupby(rows[1:], key=lambda row: row["act"])
        return Stretch(
            rows[0]["id"], [[self.store.decode("log", row, "body", Entry) for row in act] for _id, act in acts]
        )

    def openings(self, latest: int) -> dict[int, int]:
        """By turn, the commit or start that opened it."""
        return dict(self.store.values(_OPENINGS, latest))

    def game(self, opening: int) -> Game:
        row = self.store.row("turns", opening)
        if row["map"] not in self._boards:
            self._boards[row["map"]] = self._board(row["map"])
        rules = self.store.decode("rules", self.store.row("rules", row["rules"]), "body", Rules)
        return Game(self._boards[row["map"]], rules, self.store.decode("turns", row, "state", State))

    def _board(self, edition: int) -> Board:
        board: Board = self.store.decode("maps", self.store.row("maps", edition), "board", Board)
        if board.lattice is None:  # it was stored without one
            from voevoda.atlas.lattice import with_lattice

            return with_lattice(board, self.chart(edition))
        return board

    def played_from(self, commit: int) -> Game:
        """The game as this commit's turn was played: after any deed or new map, not as the turn before left it."""
        row = self.store.row("turns", commit)
        if row["played_from"] is None:
            return self.game(row["previous"])
        after = self.game(commit)
        return Game(after.board, after.rules, self.store.decode("turns", row, "played_from", State))

    def chart(self, edition: int) -> Chart:
        chart: Chart = self.store.decode("maps", self.store.row("maps", edition), "chart", Chart)
        return chart

    def steps(self, commit: int) -> tuple[Step, ...]:
        return tuple(self.store.decode("turns", self.store.row("turns", commit), "steps", list[Step]))


def _row(key: int, parent: int | None, act: int, turn: int, entry: Entry) -> Row:
    kind = entry.__struct_config__.tag
    return {"id": key, "parent": parent, "act": act, "kind": kind, "turn": turn, "time": now(), "body": encode(entry)}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
