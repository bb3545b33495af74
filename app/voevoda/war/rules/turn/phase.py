"""Plays one phase, in which each unit does one action (P1-P6)."""

from voevoda.war.rules.abilities.conditions import AutomaticCards
from voevoda.war.rules.abilities.operations import PlayedCards
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Pillage
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.turn import meetings
from voevoda.war.rules.turn.judging import AcceptedOrders, Journey, judge_orders
from voevoda.war.rules.turn.resolution import Resolution
from voevoda.war.rules.turn.schedule import Schedule


def play_phase(resolution: Resolution, schedule: Schedule, conditions: AutomaticCards) -> None:
    """Play the next phase. Every order is judged on the position as the phase begins, and only then carried out."""
    orders = schedule.take_next_phase()
    accepted = judge_orders(resolution, orders, schedule.landing_choices)

    # Boardings, moves and landings count as happening at once (P2, P3).
    _board(resolution, accepted)
    moved = _move(resolution, accepted)
    landed = _land(resolution, accepted.landings)

    # An army shows itself as it sets out to pillage (H2). Then scouts look round, and cards take effect (P4).
    for order in accepted.pillages:
        resolution.reveal(order.unit, "pillage")
    meetings.let_scouts_look(resolution, entered=moved + landed)
    operations = PlayedCards(resolution, schedule, orders)
    operations.play()
    conditions.react()

    # Enemies that now share a sector stop each other (P5).
    meetings.stop_units_that_meet(resolution)
    conditions.react()

    # Pillage and hiding come last (P6).
    _pillage_and_hide(resolution, accepted)
    operations.hide()


def _board(resolution: Resolution, accepted: AcceptedOrders) -> None:
    """Put aboard the units that have a berth, void the other boardings, and answer each `load` (S2, S3)."""
    for order, unit, sector in accepted.boardings:
        if fleet := accepted.berths.get(unit.code):
            resolution.reveal(unit.code, "ferry")
            resolution.reveal(fleet, "ferry")
            resolution.record(steps.Boarded("war.S2", order.box, fleet, unit.at, sector))
        else:
            resolution.void(order, Fault.NO_BERTH)
    new_passengers = {fleet: passenger for passenger, fleet in accepted.berths.items()}
    for order, _load in accepted.loads:
        resolution.record(steps.Loaded("war.S3", order.box, new_passengers.get(order.unit)))


def _move(resolution: Resolution, accepted: AcceptedOrders) -> list[str]:
    """Carry out the moves, and return the units that got past the border (P1, P2). A move by a zone has none (X14)."""
    by_zone = accepted.moving_by_zone
    along_links = [move for move in accepted.moves if move.traveller.code not in by_zone] if by_zone else accepted.moves
    halted = meetings.crossings_halted_on_borders(resolution, along_links)
    entered = []
    for order, unit, to in accepted.moves:
        resolution.reveal(unit.code, "moved")
        if unit.code in by_zone:
            resolution.record(steps.Moved("abilities.X14", order.box, unit.at, to))
            entered.append(unit.code)
        elif (unit.faction, unit.at, to) in halted:
            resolution.record(steps.MetOnBorder("war.P2", order.box, unit.at, to))
        else:
            resolution.record(steps.Moved("war.P1", order.box, unit.at, to))
            entered.append(unit.code)
    return entered


def _land(resolution: Resolution, landings: list[Journey]) -> list[str]:
    """Carry out the landings, and return the passengers that landed (S4)."""
    for order, passenger, county in landings:
        resolution.reveal(order.unit, "ferry")
        resolution.record(steps.Landed("war.S4", order.box, passenger.code, passenger.at, county))
    return [landing.traveller.code for landing in landings]


def _pillage_and_hide(resolution: Resolution, accepted: AcceptedOrders) -> None:
    """Let the units that are not stopped pillage, and then hide (P6)."""
    next_turn = resolution.game.state.turn + 1
    for order in accepted.pillages + accepted.hides:
        if resolution.skip_if_destroyed(order):
            continue
        at = resolution.units[order.unit].at
        if order.unit in resolution.position.stopped:
            resolution.record(steps.Skipped("war.P6", order.box, order.action, "stopped"))
        elif not isinstance(order.action, Pillage):
            resolution.record(steps.HidItself("war.H1", order.box, at))
        elif at != accepted.counties_to_pillage[order.unit]:
            # A card has moved the army away since it set out.
            resolution.record(steps.Skipped("abilities.X6", order.box, order.action, "displaced"))
        else:
            resolution.record(steps.PillageBegun("war.C2", order.box, at, due=next_turn))
