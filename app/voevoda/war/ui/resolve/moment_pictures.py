"""What the map shows at each moment of a turn."""

from collections.abc import Collection

from msgspec.structs import replace

from voevoda.painting.map.marks import zone_marks
from voevoda.ui.resolver.moments import Moment
from voevoda.war.rules.abilities.targeting import zone_around
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import is_form
from voevoda.war.rules.model.position import Position, position_after
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.routes import routes_of
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.rules.visibility.view import View
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.resolve.timeline import Timeline


def picture_at(timeline: Timeline, moment: Moment) -> MapDisplay:
    """Return the position at a moment, with that moment's step marked on it."""
    step = timeline.step_at(moment)
    if step is None:
        return MapDisplay(timeline.before)
    if moment == timeline.end:
        return _picture_of_whole_turn(timeline)
    if isinstance(step, steps.Battle):
        return _picture_of_battle(timeline, moment, step)
    return _picture_of_step(timeline, moment, step)


def sectors_to_watch(timeline: Timeline, moment: Moment, picture: MapDisplay) -> list[str]:
    """Return the sectors that the map should keep in sight at a moment."""
    if timeline.step_at(moment) is None:
        return []
    subjects = timeline.subjects[moment.step]
    if subjects.sectors:
        return list(subjects.sectors)
    tokens = picture.view.tokens
    return [tokens[code].at for code in subjects.units if code in tokens]


def _picture_of_whole_turn(timeline: Timeline) -> MapDisplay:
    routes = routes_of(timeline.turn.before, timeline.steps)
    battlefields = tuple(battle.place for battle in timeline.battles.values())
    return MapDisplay(timeline.after, faint_routes=tuple(routes), battles=battlefields)


def _picture_of_battle(timeline: Timeline, moment: Moment, battle: steps.Battle) -> MapDisplay:
    game = timeline.turn.before
    earlier_steps = timeline.steps[: moment.step]
    # The fallen stay on the map until their battle's outcome.
    is_decided = moment.clash > len(battle.clashes)
    position = position_after(game, (*earlier_steps, battle) if is_decided else earlier_steps)
    fighters = timeline.subjects[moment.step].units
    routes = tuple(route for route in routes_of(game, earlier_steps) if route.unit in fighters)
    return MapDisplay(_view_of(game, position), routes, lit=battle.place, battles=(battle.place,))


def _picture_of_step(timeline: Timeline, moment: Moment, step: steps.Step) -> MapDisplay:
    game = timeline.turn.before
    position = position_after(game, timeline.steps[: moment.step + 1])
    subjects = timeline.subjects[moment.step]
    zone = _zone_of(step, game, position)
    return MapDisplay(
        _view_of(game, position),
        routes=tuple(routes_of(game, [step])),
        lit=() if zone else subjects.sectors[-1:],
        ringed=subjects.units,
        marks=zone_marks(zone),
    )


def _view_of(game: Game, position: Position) -> View:
    return master_view(Game(game.board, game.rules, position.state), position.on_border)


def _zone_of(step: steps.Step, game: Game, position: Position) -> Collection[str]:
    """Return the sectors that the step's card reaches, if it is the step of a card."""
    match step:
        case steps.Cast() | steps.Lingers():
            return step.spell.sectors
        case steps.Fired():
            serial = step.serial
            centre: str | None = step.at
        case steps.Played():
            serial = step.play.serial
            centre = step.play.sector if is_form(step.box.head) else position.place_of(step.box.head)
        case _:
            return ()
    if not centre:
        return ()
    owner = step.box.head
    units = dict(position.units)
    if owner in game.state.units:
        units[owner] = game.state.units[owner]  # it may have died since
    game_now = Game(game.board, game.rules, replace(position.state, units=units))
    return zone_around(game_now, game.operation_of(serial), owner, centre)
