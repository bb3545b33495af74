"""The only way in which the rules change a world."""

from collections import Counter
from typing import Any, TypeVar

from msgspec.structs import asdict

from voevoda.realm.rules.model.dice import Dice, lot
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.goods import added, without_zeros
from voevoda.realm.rules.model.index import INDEXED
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.replay import copy_world
from voevoda.realm.rules.model.rules import Goods
from voevoda.realm.rules.model.steps import Change, Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import TABLE_NAMES, City, Force, Plot, Record, World, plot_code

R = TypeVar("R", bound=Record)

_LEAST_DIGITS = 4  # of a code
_ATTEMPTS_A_DIGIT = 3  # after so many codes that are in use, a longer one is drawn
_MOST_ATTEMPTS = 100

# The first release had no such fields. They are noted only when they are set, so that its turns give the same steps.
_LATER_FIELDS = ("queue", "finds_way", "site", "site_name", "passed")


def _fields_to_note(record: Record) -> dict[str, Any]:
    return {name: value for name, value in asdict(record).items() if value or name not in _LATER_FIELDS}


class WorldEditor(Survey):
    """A private copy of a game's world, which is changed only by `add`, `update` and `drop`.

    Each change is noted, and goes into the next step that is recorded. So the steps alone can replay a turn.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(Game(game.planet, game.rules, copy_world(game.world)))
        self.before = game.world  # as it was before any change
        self.steps: list[Step] = []
        self.tick = 0
        self._unrecorded: list[Change] = []
        self._codes_drawn: Counter[tuple[str, str]] = Counter()  # by letter and parent
        self._used_codes: set[str] = set()  # drawn or dropped, so that none stands for two things in one turn

    @property
    def game(self) -> Game:
        """The game with the world as it now stands."""
        return Game(self.planet, self.rules, self.world)

    def record_step(self, rule: str, step: Step, *readers: str) -> None:
        """Add a step, with the changes since the last one, the rule behind it, and the states that learn of it."""
        step.rule = f"realm.{rule}"
        step.told = tuple(sorted(set(readers)))
        step.tick = self.tick
        step.changes = tuple(self._unrecorded)
        self._unrecorded = []
        self.steps.append(step)

    def dice(self, *matter: object) -> Dice:
        """Return the dice for one matter of this turn."""
        return Dice(self.world.seed, self.world.turn, *matter)

    def lot(self, *matter: object) -> int:
        """Return a single large random number for one matter of this turn."""
        return lot(self.world.seed, self.world.turn, *matter)

    def new_code(self, letter: str, parent: str) -> str:
        """Return a code for something new, which comes from the parent.

        It is drawn by lot, since a running number would tell other states how many such things there are.
        """
        self._codes_drawn[letter, parent] += 1
        ordinal = self._codes_drawn[letter, parent]
        for attempt in range(_MOST_ATTEMPTS):
            digits = _LEAST_DIGITS + attempt // _ATTEMPTS_A_DIGIT
            least = 10 ** (digits - 1)
            number = least + self.lot(letter, parent, ordinal, attempt) % (9 * least)
            code = f"{letter}{number}"
            if code not in self._used_codes and self.find(code) is None:
                break
        self._used_codes.add(code)
        return code

    def add(self, record: R) -> R:
        """Put a new record into the world, and return it."""
        kind = type(record)
        self.table(kind)[record.code] = record
        for field in INDEXED.get(kind, ()):
            self._index[kind, field, getattr(record, field)][record.code] = record
        self._unrecorded.append(Change(TABLE_NAMES[kind], record.code, _fields_to_note(record)))
        return record

    def update(self, record: Record | World, **fields: Any) -> None:
        """Set fields of a record, or of the world itself. Only those that differ are noted."""
        changed = {}
        for field, new in fields.items():
            old = getattr(record, field)
            # Two dicts in another order differ, since "the newest" is the last.
            if old != new or (type(new) is dict and list(old) != list(new)):
                changed[field] = new
        if not changed:
            return
        if isinstance(record, World):
            self._unrecorded.append(Change("", "", changed))
        else:
            kind = type(record)
            for field in INDEXED.get(kind, ()):
                if field in changed:
                    del self._index[kind, field, getattr(record, field)][record.code]
                    self._index[kind, field, changed[field]][record.code] = record
            self._unrecorded.append(Change(TABLE_NAMES[kind], record.code, changed))
        for field, new in changed.items():
            setattr(record, field, new)

    def drop(self, record: Record) -> None:
        """Take a record out of the world."""
        kind = type(record)
        del self.table(kind)[record.code]
        for field in INDEXED.get(kind, ()):
            del self._index[kind, field, getattr(record, field)][record.code]
        self._used_codes.add(record.code)
        self._unrecorded.append(Change(TABLE_NAMES[kind], record.code, None))

    def exists(self, record: Record) -> bool:
        """Return whether a record is still in the world."""
        return record.code in self.table(type(record))

    def add_goods(self, city: City, goods: Goods) -> None:
        """Put goods into a city's stores. An amount below 0 is taken out."""
        self.update(city, goods=added(city.goods, goods))

    def take_goods(self, city: City, goods: Goods) -> None:
        """Take goods out of a city's stores. An amount below 0 is put back."""
        self.update(city, goods=added(city.goods, goods, -1))

    def change_residents(self, city: City, change: int) -> None:
        """Change a city's residents by so many. A shortage empties the newest jobs first (R5.2)."""
        jobs = dict(city.jobs)
        shortage = -(city.free + change)
        if shortage > 0:
            for building in reversed(city.jobs):
                emptied = min(shortage, jobs[building])
                jobs[building] -= emptied
                shortage -= emptied
        self.update(city, people=city.people + change, jobs=without_zeros(jobs))

    def new_force(self, owner: str, at: Cell, parent: str, *, is_fleet: bool = False, **fields: Any) -> Force:
        """Add an army or a fleet that has no members yet, with the usual orders unless others are given (R8.11)."""
        usual = self.rules.forces
        fields = {"tactic": usual.tactic, "order": usual.order, **fields}
        code = self.new_code("F" if is_fleet else "A", parent)
        return self.add(Force(code, owner, at, is_fleet, **fields))

    def ensure_plot(self, cell: Cell) -> Plot:
        """Return a cell's plot, adding one if the cell has never been changed."""
        return self.plot_at(cell) or self.add(Plot(plot_code(cell), cell))
