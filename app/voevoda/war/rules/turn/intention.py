"""Finds what a card means to do, by resolving it in a world with nobody else in it."""

from typing import NamedTuple

from msgspec.structs import replace

from voevoda.war.rules.abilities.reach import travel_zones
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Card, Embark
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.position import position_after
from voevoda.war.rules.model.state import County, Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.model.zones import Zone
from voevoda.war.rules.turn.resolve import resolve, spells_at_turn_start
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.view import Route


class Intention(NamedTuple):
    """What a card would do if nobody got in its way."""

    routes: list[Route]
    at: str  # where the unit would then be
    voided: list[steps.Voided]
    zones: list[Zone]  # by which the unit could then move (X14)


class EmptyWorld:
    """A game's map and rules without its holders, forts, items or fog, in which one card at a time is tried."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = replace(game.rules, settings=replace(game.rules.settings, fog="open"))
        self._counties = dict.fromkeys(game.state.counties, County())
        # Only the spells that change what a unit is able to do are kept.
        self._spells = tuple(spell for spell in game.state.spells if spell.effect.kind in ("actions", "allow"))
        # Another unit's passive card may let a unit move by a zone, and that other unit will not be there to lay it.
        self._spells += tuple(spell for spell in spells_at_turn_start(game) if spell.zone)
        self.passengers = {unit.aboard: unit.code for unit in game.state.units.values() if unit.aboard}  # by fleet

    def intention_of(self, card: Card) -> Intention:
        """Return what a unit's card means to do."""
        turn = resolve(self._game_of_one(card.head), [card])
        intended = [_with_berth_assumed(step) for step in turn.steps]
        spells = (step.spell for step in turn.steps if isinstance(step, steps.Cast | steps.Lingers))
        return Intention(
            routes=routes_of(turn.before, intended),
            at=_last_place_of(turn, card.head),
            voided=[step for step in intended if isinstance(step, steps.Voided)],
            zones=travel_zones(spells, card.head),
        )

    def _game_of_one(self, code: str) -> Game:
        """Return a game that has only this unit, with its passenger or the fleet that carries it."""
        state = self._game.state
        unit = state.units[code]
        units = {code: unit}
        for companion in (self.passengers.get(code), unit.aboard):
            if companion:
                units[companion] = state.units[companion]
        lone_state = replace(state, units=units, counties=self._counties, items={}, spells=self._spells)
        return Game(self._game.board, self._rules, lone_state)


def _last_place_of(turn: Turn, code: str) -> str:
    """Return where a unit ends a turn, or where it is lost in it, as it may be by its own card."""
    if unit := turn.state.units.get(code):
        return unit.at
    return position_after(turn.before, turn.steps).place_of(code)


def _with_berth_assumed(step: Step) -> Step:
    """Turn a boarding that found no fleet into one that did. Whether a fleet will be there is for warnings to say."""
    if not isinstance(step, steps.Voided) or step.fault is not Fault.NO_BERTH:
        return step
    if isinstance(step.action, Embark) and step.action.sector and step.at:
        return steps.Boarded(step.rule, step.box, fleet="", origin=step.at, sector=step.action.sector)
    return step
