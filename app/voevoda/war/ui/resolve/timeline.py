"""A turn as a row of moments, each with its picture. It knows no widgets."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.painting.map.marks import zone_marks
from voevoda.ui.resolver.moments import START, Moment
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Action, Box, Play, is_form
from voevoda.war.rules.model.position import Position, position_after
from voevoda.war.rules.model.rulings import (
    BoxRuling,
    GiveCounty,
    Question,
    SetOutcome,
    SetSides,
    SetStrength,
    WhichSides,
    WhichToDisband,
    WhoCaptures,
)
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolve import Turn
from voevoda.war.rules.turn.subjects import Subjects, subjects_of
from voevoda.war.rules.visibility.secrecy import master_view, routes_of
from voevoda.war.text.battles import clash_of, tell_clash, tell_verdict
from voevoda.war.text.names import Names
from voevoda.war.text.sentences import tell
from voevoda.war.text.why import Why
from voevoda.war.ui.map_view import Picture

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


class Filter(NamedTuple):
    quiet: bool = False  # whether quiet steps are shown
    faction: str | None = None
    codes: frozenset[str] = frozenset()  # of units and sectors

    def admits(self, about: Subjects) -> bool:
        named = not self.codes or not self.codes.isdisjoint((*about.units, *about.sectors))
        return named and self.faction in (None, *about.factions)


class Unwritten(NamedTuple):
    """A card that fires by itself, as if it had a box."""

    box: Box
    action: Action


Overruling = Box | Unwritten | steps.Battle | str


class Timeline:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.steps = turn.steps
        self.before, self.after = master_view(turn.before), master_view(turn.after)
        self.names = Names(self.before)
        self.subjects = [subjects_of(step, self.before) for step in self.steps]
        self.end = Moment(len(self.steps) - 1)
        self.battles = [(index, step) for index, step in enumerate(self.steps) if isinstance(step, steps.Battle)]

    @cached_property
    def why(self) -> Why:
        return Why(self.before, self.after, self.turn.cards, self.steps)

    @cached_property
    def _eventful(self) -> set[str]:
        """The units whose moves lead to something."""
        taken = {(step.county, step.faction) for step in self.steps if isinstance(step, steps.Captured)}
        captors = {code for claim in taken for code in self._standing[claim]}
        return captors | {code for index, _battle in self.battles for code in self.subjects[index].units}

    @cached_property
    def _standing(self) -> dict[tuple[str, str | None], list[str]]:
        """By sector and faction, the units there as the turn ends."""
        found: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for code, token in self.after.tokens.items():
            found[token.at, token.faction].append(code)
        return found

    def _with_captors(self, step: steps.Step, about: Subjects) -> Subjects:
        if isinstance(step, steps.Captured):
            return about._replace(units=tuple(self._standing[step.county, step.faction]))
        return about

    def step_at(self, moment: Moment) -> steps.Step | None:
        return self.steps[moment.step] if moment.step >= 0 else None

    def _is_quiet(self, step: steps.Step) -> bool:
        return isinstance(step, _ALWAYS_QUIET) or (
            isinstance(step, steps.Moved) and step.box.head not in self._eventful
        )

    def moments(self, wanted: Filter) -> tuple[list[Moment], dict[Moment, int]]:
        """Those to show, and for each stage how many of its quiet steps are folded away."""
        shown, folded, stage = [START], {START: 0}, START
        for index, (step, about) in enumerate(zip(self.steps[:-1], self.subjects, strict=False)):
            if isinstance(step, steps.StageBegan):
                shown.append(stage := Moment(index))
                folded[stage] = 0
            elif isinstance(step, steps.LostSight) or not wanted.admits(self._with_captors(step, about)):
                continue
            elif isinstance(step, steps.Battle):
                shown += [Moment(index, clash) for clash in range(len(step.clashes) + 2)]
            elif wanted.quiet or wanted.codes or not self._is_quiet(step):
                shown.append(Moment(index))
            else:
                folded[stage] += 1
        return [*shown, self.end], folded

    def text(self, moment: Moment) -> str:
        step = self.step_at(moment)
        if step is None or moment == self.end:
            return _("End of the turn") if step else _("Start of the turn")
        if isinstance(step, steps.Battle) and moment.clash:
            return (
                tell_verdict(step, self.names) if moment.clash > len(step.clashes) else tell_clash(step, moment.clash)
            )
        return tell(step, self.names)

    def last_fight_of(self, unit: str) -> Moment | None:
        """The clash that decided a unit's fate, or else its battle's outcome."""
        for index, battle in reversed(self.battles):
            for piece in battle.pieces:
                if unit in (piece.unit, piece.passenger):
                    return Moment(index, clash_of(battle, piece) or len(battle.clashes) + 1)
        return None

    def counterpart(self, step: steps.Step | None, moment: Moment) -> Moment:
        """Where a moment of this turn is now, after a ruling or a card has changed its steps."""
        for index, own in enumerate(self.steps):
            if isinstance(own, steps.Battle) and isinstance(step, steps.Battle) and own.place == step.place:
                return Moment(index, len(own.clashes) + 1)
            if own == step or (
                isinstance(own, steps.BoxStep) and isinstance(step, steps.BoxStep) and own.box == step.box
            ):
                return Moment(index)
        return START if step is None else Moment(min(moment.step, self.end.step))

    def _battle_at(self, place: tuple[str, ...], start: int = 0) -> int | None:
        return next((index for index, battle in self.battles if battle.place == place and index >= start), None)

    def moment_of(self, question: Question) -> Moment:
        if isinstance(question, WhichSides):
            return Moment(self._battle_at(question.place) or 0)
        if isinstance(question, WhichToDisband):
            return self.end
        field, value = ("box", question.box) if not isinstance(question, WhoCaptures) else ("county", question.county)
        return Moment(max(n for n, step in enumerate(self.steps) if getattr(step, field, None) == value))

    def to_overrule(self, moment: Moment, asked_about: tuple[str, str] | None) -> Overruling | None:
        """What the master is looking at: what "Why?" was asked about, or else the step. A string is a county."""
        step, (kind, code) = self.step_at(moment), asked_about or ("", "")
        if kind == "sector":
            return code if code in self.before.counties else None
        if kind == "unit" and (step is None or code not in self.subjects[moment.step].units):
            return Box(code, 1) if code in self.turn.cards and self.turn.cards[code].actions else None
        match step:
            case steps.Overruled(ruling=BoxRuling(Box(_, 0)) as ruling):
                return Unwritten(ruling.box, ruling.written)
            case steps.Overruled(ruling=BoxRuling() as ruling):
                return ruling.box
            case steps.Overruled(ruling=GiveCounty(county)) | steps.Captured(county=county):
                return county
            case steps.Overruled(ruling=SetStrength(place) | SetOutcome(place) | SetSides(place)):
                return dict(self.battles).get(self._battle_at(place, moment.step) or 0)
            case steps.BoxStep() if step.box.number:
                return step.box
        return step if isinstance(step, steps.Battle) else self._cause_of(moment)

    def _cause_of(self, moment: Moment) -> Box | Unwritten | None:
        """The use of a card from which a step follows."""
        step = self.step_at(moment)
        box, serials = getattr(step, "box", None), getattr(step, "serials", ())
        if isinstance(step, steps.Voided):
            return Unwritten(step.box, step.action)
        if isinstance(step, steps.Cast):
            serials, box = (step.spell.serial,), None
        for cause in self.steps[moment.step :: -1]:
            if isinstance(cause, steps.Played) and cause.play.serial in serials:
                return cause.box
            if isinstance(cause, steps.Fired) and (cause.serial in serials or cause.box == box):
                return Unwritten(cause.box, Play(cause.serial))
        return None

    def picture(self, moment: Moment) -> Picture:
        game, step = self.turn.before, self.step_at(moment)
        if step is None:
            return Picture(self.before)
        if moment == self.end:
            places = tuple(battle.place for _index, battle in self.battles)
            return Picture(self.after, faint_routes=tuple(routes_of(game, self.steps)), battles=places)
        # The fallen stay on the map until their battle's outcome.
        undecided = isinstance(step, steps.Battle) and moment.clash <= len(step.clashes)
        position = position_after(game, self.steps[: moment.step + (not undecided)])
        view = master_view(Game(game.board, game.rules, position.state), position.on_border)
        about = self.subjects[moment.step]
        if isinstance(step, steps.Battle):
            roads = (route for route in routes_of(game, self.steps[: moment.step]) if route.unit in about.units)
            return Picture(view, tuple(roads), lit=step.place, battles=(step.place,))
        zone = self._zone_of(step, position)
        lit = () if zone else about.sectors[-1:]
        return Picture(view, tuple(routes_of(game, [step])), lit=lit, ringed=about.units, marks=zone_marks(zone))

    def _zone_of(self, step: steps.Step, position: Position) -> Collection[str]:
        game = self.turn.before
        match step:
            case steps.Cast() | steps.Lingers():
                return step.spell.sectors
            case steps.Fired(box=box, serial=serial, at=at):
                pass
            case steps.Played(box=box, play=Play(serial, sector)):
                at = (sector or "") if is_form(box.head) else position.place_of(box.head)
            case _:
                return ()
        fallen = {code: unit for code, unit in game.state.units.items() if code == box.head}  # an owner may have died
        now = Game(game.board, game.rules, replace(position.state, units=position.units | fallen))
        return zone_around(now, game.operation_of(serial), box.head, at) if at else ()

    def sectors_of(self, moment: Moment, picture: Picture) -> list[str]:
        """Where to look."""
        if moment.step < 0:
            return []
        about = self.subjects[moment.step]
        return list(about.sectors) or [
            picture.view.tokens[code].at for code in about.units if code in picture.view.tokens
        ]
