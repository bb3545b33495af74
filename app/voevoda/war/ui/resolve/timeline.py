"""A resolved turn as a row of moments at which the master can stop. It knows no widgets."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.maps.model.board import Place
from voevoda.ui.resolver.moments import START, Moment
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import Question, WhichSides, WhichToDisband, WhoCaptures
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.subjects import Subjects, subjects_of
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.battles import clash_number_of, describe_clash, describe_outcome
from voevoda.war.text.names import Names
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.why import TurnExplainer

# A quiet step is routine, and is folded away unless the master asks for it.
_ALWAYS_QUIET = (
    steps.Waited,
    steps.Stopped,
    steps.Skipped,
    steps.Loaded,
    steps.ActionsGranted,
    steps.Boosted,
    steps.Earned,
    steps.Energised,
    steps.Paid,
)
_STEPS_IN_A_COUNTY = (steps.Landed, steps.PillageBegun, steps.Breached, steps.Sabotaged, steps.Captured, steps.Razed)


class StepFilter(NamedTuple):
    """Which steps the master wants to see."""

    shows_quiet_steps: bool = False
    faction: str | None = None  # None is every faction
    codes: frozenset[str] = frozenset()  # of units and sectors; none is all of them

    def admits(self, subjects: Subjects) -> bool:
        """Return whether a step about these is of the wanted faction, and of one of the wanted units or sectors."""
        if self.codes and self.codes.isdisjoint((*subjects.units, *subjects.sectors)):
            return False
        return self.faction is None or self.faction in subjects.factions


class Timeline:
    """One turn's steps as the master sees them, with ways to find, filter and word their moments."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.steps = turn.steps
        self.before = master_view(turn.before)
        self.after = master_view(turn.after)
        self.names = Names(self.before)
        self.subjects = [subjects_of(step, self.before) for step in self.steps]
        self.end = Moment(len(self.steps) - 1)
        # By the index of the step.
        self.battles = {index: step for index, step in enumerate(self.steps) if isinstance(step, steps.Battle)}

    @cached_property
    def why(self) -> TurnExplainer:
        return TurnExplainer(self.before, self.after, self.turn.cards, self.steps)

    def prepare(self) -> None:
        """Work out now what the filter and “Why?” would otherwise work out when they are first needed."""
        self.moments(StepFilter())
        _kept_for_later = self.why

    def step_at(self, moment: Moment) -> steps.Step | None:
        """Return a moment's step, or None at the start of the turn."""
        return self.steps[moment.step] if moment.step >= 0 else None

    def describe(self, moment: Moment) -> str:
        """Put what happens at a moment into words."""
        step = self.step_at(moment)
        if step is None:
            return _("Start of the turn")
        if moment == self.end:
            return _("End of the turn")
        if isinstance(step, steps.Battle) and moment.clash > len(step.clashes):
            return " ".join(sentence.text for sentence in describe_outcome(step, self.names))
        if isinstance(step, steps.Battle) and moment.clash > 0:
            return describe_clash(step, moment.clash)
        return describe_step(step, self.names)

    # Filtering

    def moments(self, step_filter: StepFilter) -> tuple[list[Moment], dict[Moment, int]]:
        """Return the moments to show and, for each stage, how many of its quiet steps are folded away."""
        folds_quiet_steps = not step_filter.shows_quiet_steps and not step_filter.codes
        shown = [START]
        folded = {START: 0}
        stage = START
        for index, step in enumerate(self.steps[:-1]):
            if isinstance(step, steps.StageBegan):
                stage = Moment(index)
                shown.append(stage)
                folded[stage] = 0
            elif isinstance(step, steps.LostSight) or not step_filter.admits(self._subjects_with_captors(index)):
                continue
            elif isinstance(step, steps.Battle):
                shown += [Moment(index, clash) for clash in range(_outcome_clash(step) + 1)]
            elif folds_quiet_steps and self._is_quiet(step):
                folded[stage] += 1
            else:
                shown.append(Moment(index))
        return [*shown, self.end], folded

    def _subjects_with_captors(self, index: int) -> Subjects:
        """Return what a step is about. A capture is about the units that end the turn in the county too."""
        step = self.steps[index]
        if isinstance(step, steps.Captured):
            return self.subjects[index]._replace(units=tuple(self._captors(step)))
        return self.subjects[index]

    def _is_quiet(self, step: steps.Step) -> bool:
        if isinstance(step, steps.Moved):
            return step.box.head not in self._units_that_fight_or_capture
        return isinstance(step, _ALWAYS_QUIET)

    @cached_property
    def _units_that_fight_or_capture(self) -> set[str]:
        units: set[str] = set()
        for step, subjects in zip(self.steps, self.subjects, strict=True):
            if isinstance(step, steps.Captured):
                units.update(self._captors(step))
            elif isinstance(step, steps.Battle):
                units.update(subjects.units)
        return units

    def _captors(self, capture: steps.Captured) -> list[str]:
        return self._units_at_end[capture.county, capture.faction]

    @cached_property
    def _units_at_end(self) -> dict[tuple[str, str | None], list[str]]:
        """By sector and faction, the units that are there as the turn ends."""
        units: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for code, token in self.after.tokens.items():
            units[token.at, token.faction].append(code)
        return units

    # Finding a moment

    def end_of(self, unit: str) -> Moment | None:
        """Return when a card destroyed a unit, else the clash or the battle that decided its fate, else None."""
        for index, step in enumerate(self.steps):
            if isinstance(step, steps.Destroyed) and step.unit == unit:
                return Moment(index)
        for index, battle in reversed(self.battles.items()):
            for piece in battle.pieces:
                if unit in (piece.unit, piece.passenger):
                    return Moment(index, clash_number_of(battle, piece) or _outcome_clash(battle))
        return None

    def counterpart(self, old_step: steps.Step | None, old_moment: Moment) -> Moment:
        """Return where a moment of this turn is now, after a ruling or a card has changed the turn's steps."""
        if old_step is None:
            return START
        for index, step in enumerate(self.steps):
            if (
                isinstance(step, steps.Battle)
                and isinstance(old_step, steps.Battle)
                and _is_same_battle(step, old_step)
            ):
                return Moment(index, _outcome_clash(step))
            if isinstance(step, steps.BoxStep) and isinstance(old_step, steps.BoxStep) and step.box == old_step.box:
                return Moment(index)
            if step == old_step:
                return Moment(index)
        return Moment(min(old_moment.step, self.end.step))

    def moment_of(self, question: Question) -> Moment:
        """Return the moment that a question for the master is about."""
        match question:
            case WhichSides():
                factions = {faction for side in question.default for faction in side}
                indexes = [index for index, battle in self.battles.items() if _is_of(battle, question.place, factions)]
                return Moment(min(indexes, default=0))
            case WhichToDisband():
                return self.end
            case WhoCaptures():
                return Moment(
                    max(
                        index
                        for index, step in enumerate(self.steps)
                        if isinstance(step, _STEPS_IN_A_COUNTY) and step.county == question.county
                    )
                )
        return Moment(
            max(
                index
                for index, step in enumerate(self.steps)
                if isinstance(step, steps.BoxStep) and step.box == question.box
            )
        )


def _is_of(battle: steps.Battle, place: Place, factions: set[str]) -> bool:
    """Return whether any of these factions fights this battle at this place, where there may be several (B2)."""
    return battle.place == place and any(piece.faction in factions for piece in battle.pieces)


def _is_same_battle(battle: steps.Battle, other: steps.Battle) -> bool:
    return _is_of(battle, other.place, {piece.faction for piece in other.pieces})


def _outcome_clash(battle: steps.Battle) -> int:
    """Return the `Moment.clash` of a battle's outcome, which follows its last clash."""
    return len(battle.clashes) + 1
