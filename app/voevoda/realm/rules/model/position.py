"""A private copy of a world. Every change to it is noted, and goes into the next step that is told."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from voevoda.base.exact_fractions import read_exact, write_exact
from voevoda.realm.rules.model.dice import Dice, lot
from voevoda.realm.rules.model.formulas import added
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.steps import Change, Step
from voevoda.realm.rules.model.survey import INDEXED, Survey
from voevoda.realm.rules.model.world import TABLES, City, Force, Plot, Record, World

R = TypeVar("R", bound=Record)

_KINDS = {table: kind for kind, table in TABLES.items()}

_WRITER = msgspec.json.Encoder(enc_hook=write_exact)


def copy_of(world: World) -> World:
    tables = {table: {code: copy(one) for code, one in getattr(world, table).items()} for table in _KINDS}
    return msgspec.structs.replace(world, **tables)


class Position(Survey):
    def __init__(self, game: Game) -> None:
        super().__init__(Game(game.planet, game.rules, copy_of(game.world)))
        self.before = game.world
        self.steps: list[Step] = []
        self.tick = 0
        self._changes: list[Change] = []
        self._born: Counter[tuple[str, str]] = Counter()
        self._issued: set[str] = set()

    @property
    def game(self) -> Game:
        return Game(self.planet, self.rules, self.world)

    def tell(self, rule: str, step: Step, *states: str) -> None:
        step.rule, step.told, step.tick = f"realm.{rule}", tuple(sorted(set(states))), self.tick
        step.changes, self._changes = tuple(self._changes), []
        self.steps.append(step)

    def dice(self, *matter: object) -> Dice:
        return Dice(self.world.seed, self.world.turn, *matter)

    def lot(self, *matter: object) -> int:
        return lot(self.world.seed, self.world.turn, *matter)

    def fresh(self, letter: str, parent: str) -> str:
        """By lot, since a running number would tell others how many there are."""
        self._born[letter, parent] += 1
        for attempt in range(100):
            least = 10 ** (3 + attempt // 3)
            code = f"{letter}{least + self.lot(letter, parent, self._born[letter, parent], attempt) % (9 * least)}"
            if code not in self._issued and self.find(code) is None:
                break
        self._issued.add(code)
        return code

    def add(self, record: R) -> R:
        kind = type(record)
        self.table(kind)[record.code] = record
        for field in INDEXED.get(kind, ()):
            self._index[kind, field, getattr(record, field)][record.code] = record
        self._changes.append(Change(TABLES[kind], record.code, msgspec.structs.asdict(record)))
        return record

    def set(self, record: Record | World, **fields: Any) -> None:
        kind = type(record)
        # Two dicts in another order differ, since "the newest" is the last.
        fields = {
            k: v for k, v in fields.items() if (old := getattr(record, k)) != v or (type(v) is dict and [*old] != [*v])
        }
        for field, value in fields.items():
            if isinstance(record, Record) and field in INDEXED.get(type(record), ()):
                del self._index[kind, field, getattr(record, field)][record.code]
                self._index[kind, field, value][record.code] = record
            setattr(record, field, value)
        if fields:
            place = (TABLES[type(record)], record.code) if isinstance(record, Record) else ("", "")
            self._changes.append(Change(*place, fields))

    def drop(self, record: Record) -> None:
        kind = type(record)
        del self.table(kind)[record.code]
        for field in INDEXED.get(kind, ()):
            del self._index[kind, field, getattr(record, field)][record.code]
        self._issued.add(record.code)
        self._changes.append(Change(TABLES[kind], record.code, None))

    def exists(self, record: Record) -> bool:
        return record.code in self.table(type(record))

    def stock(self, city: City, goods: Goods, times: int = 1) -> None:
        self.set(city, goods=added(city.goods, goods, times))

    def settle(self, city: City, people: int) -> None:
        """Changes its residents by so many. A shortage empties the newest jobs first (R5.2)."""
        jobs, short = dict(city.jobs), -city.free - people
        for code in reversed(city.jobs) if short > 0 else ():
            taken = min(short, jobs[code])
            jobs[code], short = jobs[code] - taken, short - taken
        self.set(city, people=city.people + people, jobs={code: count for code, count in jobs.items() if count})

    def new_force(self, owner: str, at: Cell, parent: str, **fields: Any) -> Force:
        usual, letter = self.rules.forces, "F" if fields.get("is_fleet") else "A"
        fields = {"tactic": usual.tactic, "order": usual.order, **fields}
        return self.add(Force(self.fresh(letter, parent), owner, at, **fields))

    def plot(self, cell: Cell) -> Plot:
        return self.plot_at(cell) or self.add(self.new_plot(cell))


@cache
def _reader_of(kind: type, field: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(get_type_hints(kind)[field], dec_hook=read_exact)


def apply(world: World, step: Step) -> None:
    """A stored step's values are plain JSON, and a fresh one's are typed: both are read alike."""
    for change in step.changes:
        table = getattr(world, change.table) if change.table else {"": world}
        if change.fields is None:
            del table[change.code]
            continue
        kind = _KINDS.get(change.table, World)
        fields = {key: _reader_of(kind, key).decode(_WRITER.encode(one)) for key, one in change.fields.items()}
        table[change.code] = table[change.code] if change.code in table else kind(**fields)
        for key, value in fields.items():
            setattr(table[change.code], key, value)


def replay(game: Game, steps: Iterable[Step]) -> World:
    world = copy_of(game.world)
    for step in steps:
        apply(world, step)
    return world
