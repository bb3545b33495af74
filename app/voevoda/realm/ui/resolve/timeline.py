"""A turn's moments, and the world at each of them. It has no widgets."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import asdict, replace

from voevoda.base.language import _
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.position import apply, copy_of
from voevoda.realm.rules.model.steps import Battle, Bout, Step
from voevoda.realm.rules.model.world import World
from voevoda.realm.rules.orders.words import folded
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.battles import battle_title, tell_battle, tell_bout
from voevoda.realm.text.names import Names, cell
from voevoda.realm.text.sentences import is_news, tell
from voevoda.ui.resolver.moments import START, Moment

_BETWEEN_COPIES = 300  # steps
_CODES = ("code", "city", "force", "building", "spy", "target", "ship", "caravan", "route", "offer", "seller", "source")


class Filter(NamedTuple):
    quiet: bool = False
    state: str | None = None
    typed: str = ""  # a code, a name or a cell


def shown_bouts(battle: Battle) -> list[int]:
    """Of a run of advances, only the last."""
    acts = [one.act for one in battle.bouts]
    return [index for index, act in enumerate(acts) if act != "advance" or acts[index + 1 : index + 2] != ["advance"]]


class Timeline:
    """In a battle, moment 0 is the lines forming, then comes each bout from 1, and last the outcome."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.steps, self.end = turn, turn.steps, Moment(len(turn.steps) - 1)
        self.names = Names(master_view(turn.after), master_view(turn.before))
        self._copies: dict[int, World] = {-1: turn.before.world, self.end.step: turn.state}  # by the last step done
        self._last: tuple[int, Names] | None = None

    def step_at(self, moment: Moment) -> Step | None:
        return self.steps[moment.step] if moment.step >= 0 else None

    def bout_at(self, moment: Moment) -> Bout | None:
        step = self.step_at(moment)
        return (
            step.bouts[moment.clash - 1] if isinstance(step, Battle) and 0 < moment.clash <= len(step.bouts) else None
        )

    def names_at(self, moment: Moment) -> Names:
        """With the view just after its step, or for a battle just before."""
        done = moment.step - isinstance(self.step_at(moment), Battle)
        if self._last is None or self._last[0] != done:
            start = (kept := sorted(self._copies))[bisect_right(kept, done) - 1]
            world = copy_of(self._copies[start])
            for index in range(start + 1, done + 1):
                apply(world, self.steps[index])
                if index % _BETWEEN_COPIES == 0:
                    self._copies[index] = copy_of(world)
            self._last = done, Names(master_view(replace(self.turn.before, state=world)))
        return self._last[1]

    def codes_of(self, step: Step) -> set[str]:
        fields = asdict(step)
        fighters = (one.code for one in fields.get("fighters", ()))
        words = fields.get("text", "").upper().split()
        return {*(fields[key] for key in _CODES if key in fields), *fields.get("codes", ()), *fighters, *words} - {""}

    def cells_of(self, step: Step | None) -> list[Cell]:
        if found := [at for key in ("at", "to", "before") if (at := getattr(step, key, None))]:
            return found
        code = getattr(step, "city", "")
        city = self.turn.state.cities.get(code) or self.turn.before.world.cities.get(code)
        return [city.at] if city else []

    def _codes_called(self, typed: str) -> set[str]:
        worlds, look = (self.turn.before.world, self.turn.state), folded(typed)
        named = (
            one for world in worlds for table in (world.cities, world.forces, world.spies) for one in table.values()
        )
        return {look.upper(), *(one.code for one in named if any(look in folded(text) for text in one.name.spellings))}

    @cached_property
    def _attackers(self) -> set[str]:
        return {step.force for step in self.steps if isinstance(step, Battle) and step.bouts}

    def _is_quiet(self, step: Step) -> bool:
        if isinstance(step, steps.Moved):
            return step.code not in self._attackers
        return isinstance(step, steps.Delivered | steps.Shipped | steps.Heard) or not (
            is_news(step) or isinstance(step, steps.Skipped)
        )

    def _admits(self, wanted: Filter) -> Iterator[bool]:
        codes, spot = self._codes_called(wanted.typed) if wanted.typed else set(), wanted.typed.replace(" ", "")
        for step in self.steps:
            is_named = not codes or not codes.isdisjoint(self.codes_of(step)) or spot in map(cell, self.cells_of(step))
            yield is_named and (wanted.state is None or wanted.state in step.told)

    def moments(self, wanted: Filter) -> tuple[list[Moment], dict[Moment, int]]:
        """Those to show, and for each stage how many of its quiet steps are folded away."""
        shown, folded_away, stage = [START], {START: 0}, START
        for index, (step, is_admitted) in enumerate(zip(self.steps[:-1], self._admits(wanted), strict=False)):
            if isinstance(step, steps.StageBegan):
                shown.append(stage := Moment(index))
                folded_away[stage] = 0
            elif is_admitted and isinstance(step, Battle):
                clashes = [0, *(one + 1 for one in shown_bouts(step))] * bool(step.bouts)
                shown += [Moment(index, clash) for clash in (*clashes, (len(step.bouts) + 1) * bool(step.bouts))]
            elif is_admitted and (wanted.quiet or wanted.typed or not self._is_quiet(step)):
                shown.append(Moment(index))
            else:
                folded_away[stage] += is_admitted
        return [*shown, self.end], folded_away

    def text(self, moment: Moment) -> str:
        if (step := self.step_at(moment)) is None:
            return _("The start of the turn")
        tick = f"{_('Tick {tick}:', tick=step.tick)} " * bool(step.tick and not moment.clash)
        if isinstance(step, Battle):
            if bout := self.bout_at(moment):
                return tell_bout(step, bout)
            return tick + (
                battle_title(step, self.names) if step.bouts and not moment.clash else tell_battle(step, self.names)
            )
        whose = f"{self.names.state(step.told[0])} · " if len(step.told) == 1 else ""
        return tick + whose + tell(step, self.names)

    def aftermath(self, moment: Moment) -> list[Step]:
        """What a battle leads to at once."""
        follows = (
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
        return list(takewhile(lambda step: isinstance(step, follows), self.steps[moment.step + 1 :]))

    def counterpart(self, step: Step | None) -> Moment:
        """Of a step in this turn as it went before a ruling or an entry."""
        keys = ("tick", "force", "code", "spy", "city", "stage", "text", "told")
        alike = (
            Moment(index)
            for index, one in enumerate(self.steps)
            if type(one) is type(step) and all(getattr(one, key, None) == getattr(step, key, None) for key in keys)
        )
        return next(alike, self.end)
