"""A turn's moments, and the world at each of them. It has no widgets."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import asdict, replace

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.replay import apply_step, copy_world
from voevoda.realm.rules.model.steps import Battle, Bout, Step
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.battles import battle_title, describe_battle, describe_bout
from voevoda.realm.text.names import Names, format_cell
from voevoda.realm.text.step_sentences import describe_step, is_news
from voevoda.ui.resolver.moments import START, Moment

# Copies of the world are kept along the turn, so that no moment is far from one.
_FEWEST_STEPS_BETWEEN_COPIES = 300
_MOST_COPIES = 12

# Each of these is a field of some kinds of step.
_CODE_FIELDS = (
    "code", "city", "force", "building", "spy", "target", "ship", "caravan", "route", "offer", "seller", "source",
)  # fmt: skip
_CELL_FIELDS = ("at", "to", "before")
_IDENTIFYING_FIELDS = ("tick", "force", "code", "spy", "city", "stage", "text", "told")

_ALWAYS_QUIET = (steps.Delivered, steps.Shipped, steps.Heard)
_AFTERMATH_OF_BATTLE = (
    steps.MilitiaLost,
    steps.Lost,
    steps.Seized,
    steps.Withdrew,
    steps.Advanced,
    steps.Captured,
    steps.Learned,
    steps.Heard,
    steps.Sacked,
    steps.TreasuryLost,
)


class StepFilter(NamedTuple):
    """Which steps the master wants listed."""

    with_quiet: bool = False
    state: str | None = None
    typed: str = ""  # a code, a name or a cell


class _SearchTerms(NamedTuple):
    """What a step can be found by."""

    codes: set[str]
    cells: list[str]


def outcome_clash(battle: Battle) -> int:
    """Return which of a battle's moments tells its outcome. A battle with no bouts has only the one."""
    return len(battle.bouts) + 1 if battle.bouts else 0


def _listed_clashes(battle: Battle) -> list[int]:
    """Return which of a battle's moments are listed. Of a run of advances, only the last is."""
    if not battle.bouts:
        return [0]
    acts = [bout.act for bout in battle.bouts]
    clashes = [0]
    for index, act in enumerate(acts):
        next_act = acts[index + 1] if index + 1 < len(acts) else None
        if act != "advance" or next_act != "advance":
            clashes.append(index + 1)
    return [*clashes, outcome_clash(battle)]


def _codes_in(step: Step) -> set[str]:
    """Return the codes of all that a step speaks of. Any word of a command may be a code."""
    fields = asdict(step)
    codes = {fields[name] for name in _CODE_FIELDS if name in fields}
    codes.update(fields.get("codes", ()))
    codes.update(fighter.code for fighter in fields.get("fighters", ()))
    codes.update(fields.get("text", "").upper().split())
    return codes - {""}


def _is_quiet(step: Step, attackers: set[str]) -> bool:
    """Return whether a step is routine. The moves of a force that goes on to attack are not."""
    if isinstance(step, steps.Moved):
        return step.code not in attackers
    if isinstance(step, _ALWAYS_QUIET):
        return True
    return not is_news(step) and not isinstance(step, steps.Skipped)


def _identity_of(step: Step) -> list[object]:
    """Return what tells a step from others of its kind, whatever its outcome."""
    fields = asdict(step)
    return [fields.get(name) for name in _IDENTIFYING_FIELDS]


class Timeline:
    """A turn as moments to stop at. In a battle, clash 0 is the lines forming, then come the bouts and the outcome.

    Making one is slow work, after which every question is quick.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.steps = turn.steps
        self.end = Moment(len(turn.steps) - 1)
        self.names = Names(master_view(turn.after), master_view(turn.before))
        # Both are by the index of the last step done.
        self._worlds: dict[int, World] = {START.step: turn.before.world, self.end.step: turn.state}
        self._latest_names: dict[int, Names] = {}
        with progress.stage(0.1, 0.9):
            self._keep_copies_of_world()
        attackers = {step.force for step in self.steps if isinstance(step, Battle) and step.bouts}
        self._is_quiet = [_is_quiet(step, attackers) for step in self.steps]
        self._search_terms = [
            _SearchTerms(_codes_in(step), [*map(format_cell, self.cells_of(step))]) for step in self.steps
        ]
        self._indexes_by_kind: dict[type[Step], list[int]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            self._indexes_by_kind[type(step)].append(index)

    def indexes_of(self, kinds: Iterable[type[Step]]) -> list[int]:
        """Return where the steps of these kinds are, in order."""
        return sorted(index for kind in kinds for index in self._indexes_by_kind[kind])

    def _keep_copies_of_world(self) -> None:
        spacing = max(_FEWEST_STEPS_BETWEEN_COPIES, len(self.steps) // _MOST_COPIES)
        for last_done in progress.track(range(spacing, self.end.step, spacing)):
            self._worlds[last_done] = self._world_after(last_done)

    def step_at(self, moment: Moment) -> Step | None:
        """Return a moment's step, or None at the start of the turn."""
        return self.steps[moment.step] if moment.step >= 0 else None

    def bout_at(self, moment: Moment) -> Bout | None:
        """Return a moment's bout, if it is in the midst of a battle."""
        step = self.step_at(moment)
        if isinstance(step, Battle) and 0 < moment.clash <= len(step.bouts):
            return step.bouts[moment.clash - 1]
        return None

    def names_at(self, moment: Moment) -> Names:
        """Return the names in the master's view just after a moment's step, or for a battle just before it."""
        last_done = moment.step - 1 if isinstance(self.step_at(moment), Battle) else moment.step
        if last_done not in self._latest_names:
            game = replace(self.turn.before, state=self._world_after(last_done))
            self._latest_names = {last_done: Names(master_view(game))}
        return self._latest_names[last_done]

    def _world_after(self, last_done: int) -> World:
        """Return the world after a step, by replaying from the nearest copy. It must not be changed."""
        nearest = max(index for index in self._worlds if index <= last_done)
        if nearest == last_done:
            return self._worlds[nearest]
        world = copy_world(self._worlds[nearest])
        for step in self.steps[nearest + 1 : last_done + 1]:
            apply_step(world, step)
        return world

    def cells_of(self, step: Step | None) -> list[Cell]:
        """Return where a step happens: the cells that it names, or else its city's."""
        if step is None:
            return []
        fields = asdict(step)
        if cells := [fields[name] for name in _CELL_FIELDS if fields.get(name)]:
            return cells
        code = fields.get("city", "")
        city = self.turn.state.cities.get(code) or self.turn.before.world.cities.get(code)
        return [city.at] if city else []

    def _codes_meant_by(self, typed: str) -> set[str]:
        """Return the text as a code, and the codes of the cities, forces and spies whose names have it in them."""
        sought = folded(typed)
        codes = {sought.upper()}
        for world in (self.turn.before.world, self.turn.state):
            for table in (world.cities, world.forces, world.spies):
                for thing in table.values():
                    if any(sought in folded(spelling) for spelling in thing.name.spellings):
                        codes.add(thing.code)
        return codes

    def _matches(self, index: int, wanted: StepFilter, wanted_codes: set[str]) -> bool:
        if wanted.state is not None and wanted.state not in self.steps[index].told:
            return False
        terms = self._search_terms[index]
        if not wanted.typed or not wanted_codes.isdisjoint(terms.codes):
            return True
        return wanted.typed.replace(" ", "") in terms.cells

    def moments(self, wanted: StepFilter) -> tuple[list[Moment], dict[Moment, int]]:
        """Return the moments to list, and for each stage how many of its quiet steps are folded away."""
        wanted_codes = self._codes_meant_by(wanted.typed) if wanted.typed else set()
        stage = START
        listed = [START]
        folded_counts = {START: 0}
        for index, step in enumerate(self.steps[:-1]):
            if isinstance(step, steps.StageBegan):
                stage = Moment(index)
                listed.append(stage)
                folded_counts[stage] = 0
            elif not self._matches(index, wanted, wanted_codes):
                continue
            elif isinstance(step, Battle):
                listed += [Moment(index, clash) for clash in _listed_clashes(step)]
            elif wanted.with_quiet or wanted.typed or not self._is_quiet[index]:
                listed.append(Moment(index))
            else:
                folded_counts[stage] += 1
        return [*listed, self.end], folded_counts

    def describe(self, moment: Moment) -> str:
        """Put a moment into words."""
        step = self.step_at(moment)
        if step is None:
            return _("The start of the turn")
        if not isinstance(step, Battle):
            whose = f"{self.names.state(step.told[0])} · " if len(step.told) == 1 else ""
            text = whose + describe_step(step, self.names)
        elif bout := self.bout_at(moment):
            text = describe_bout(step, bout)
        elif step.bouts and not moment.clash:
            text = battle_title(step, self.names)
        else:
            text = describe_battle(step, self.names)
        if step.tick and not moment.clash:
            return f"{_('Tick {tick}:', tick=step.tick)} {text}"
        return text

    def aftermath(self, moment: Moment) -> list[Step]:
        """Return the steps that a moment's battle leads to at once."""
        later_steps = self.steps[moment.step + 1 :]
        return list(takewhile(lambda step: isinstance(step, _AFTERMATH_OF_BATTLE), later_steps))

    def counterpart(self, old_step: Step | None) -> Moment:
        """Return the moment for a step of this turn as it went before a ruling or an entry, or else the end."""
        if old_step is None:
            return self.end
        identity = _identity_of(old_step)
        for index, step in enumerate(self.steps):
            if type(step) is type(old_step) and _identity_of(step) == identity:
                return Moment(index)
        return self.end
