"""Picks out the steps of a turn that a faction is told of as its own."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, form_head_of
from voevoda.war.rules.model.facts import HiddenUnitFinding, SectorFinding
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.ability_visibility import ability_step_as_told, own_step_as_told

# A faction is told of these steps when they come of its own cards. Each says only what that faction may know.
_OWN_CARD_STEPS = (
    steps.Waited, steps.Voided, steps.Skipped, steps.Moved, steps.MetOnBorder, steps.Boarded, steps.Loaded,
    steps.Landed, steps.PillageBegun, steps.HidItself, steps.Played, steps.ActionsGranted, steps.Boosted,
    steps.Breached, steps.Camouflaged, steps.Scouted, steps.Sabotaged, steps.FoundNothing,
    steps.Paid, steps.Fired, steps.Cast, steps.Asked,
)  # fmt: skip

_UNTOLD_BOX = 0  # as the number of a box on another faction's card


def own_events(turn: Turn, faction: str, own_units: set[str]) -> tuple[Step, ...]:
    """Return a faction's own steps, in the order in which they are told."""
    return tuple(_finds_before_enterprises(_own_steps(turn, faction, own_units)))


def _own_steps(turn: Turn, faction: str, own_units: set[str]) -> Iterator[Step]:
    """Yield the steps of a faction's own cards, units and counties, without what they would tell of others."""
    own_heads = {*own_units, form_head_of(faction)}
    own_counties = {code for code, county in turn.state.counties.items() if county.holder == faction}
    for step in turn.steps:
        if isinstance(step, _OWN_CARD_STEPS) and step.box.head in own_heads:
            if event := own_step_as_told(turn.before, step, own_units):
                yield event
        elif isinstance(step, steps.Boarded) and step.fleet in own_units:
            # Of an ally's card not even the box is told, nor where the unit came from.
            box = Box(step.box.head, _UNTOLD_BOX)
            yield steps.Boarded("war.S2", box, step.fleet, origin=step.sector, sector=step.sector)
        elif isinstance(step, steps.Landed) and step.passenger in own_units:
            yield replace(step, rule="war.S4", box=Box(step.box.head, _UNTOLD_BOX))
        elif isinstance(step, steps.Revealed):
            if step.unit in own_units:
                yield replace(step, finders=())  # it is not told by whom it was found (H2)
            else:
                yield from _own_finds(turn.before, step, faction)
        elif isinstance(step, steps.Stopped | steps.Disbanded):
            if step.unit in own_units:
                yield step
        elif isinstance(step, steps.StoodIdle | steps.Unpaid):
            if step.faction == faction:
                yield step
        elif isinstance(step, steps.Razed):
            if step.county in own_counties:
                yield step
        elif event := ability_step_as_told(turn.before, step, faction, own_units):
            yield event


def _own_finds(before: Game, step: steps.Revealed, faction: str) -> Iterator[steps.Scouted]:
    """Yield the revealing of another's unit, once for each of a faction's cards or scouts that found it (I4)."""
    finding = HiddenUnitFinding(before.state.turn, step.at, step.unit, before.faction_of(step.unit))
    for finder in step.finders:
        if finder.faction == faction:
            yield steps.Scouted("war.H2", finder.box, faction, finding)


def _finds_before_enterprises(events: Iterable[Step]) -> list[Step]:
    """Return the events with whom a card found in a sector just before its enterprises, as the game tells them."""
    groups: list[list[Step]] = []
    group_by_search: dict[tuple[Box, str], list[Step]] = {}
    for event in events:
        match event:
            case steps.Scouted(finding=HiddenUnitFinding(sector=sector)) if (event.box, sector) in group_by_search:
                group_by_search[event.box, sector].insert(-1, event)
            case steps.Scouted(finding=SectorFinding(sector=sector)):
                groups.append([event])
                group_by_search[event.box, sector] = groups[-1]
            case _:
                groups.append([event])
    return [event for group in groups for event in group]
