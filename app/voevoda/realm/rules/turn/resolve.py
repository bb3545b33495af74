"""Plays a turn, stage by stage, in the order of R16.3."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from voevoda.base.garbage import collector_paused
from voevoda.realm.rules.combat import attack, capture
from voevoda.realm.rules.commands import guided_moves, market, routes, settling, spies, studies
from voevoda.realm.rules.economy import construction, knowledge, production, residents, upkeep
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.formulas import TICKS
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.steps import Stage, Step
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Memory, World
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.turn import movement, victory
from voevoda.realm.rules.turn.dispatch import carry_out
from voevoda.realm.rules.turn.in_progress import Order, TurnInProgress
from voevoda.realm.rules.visibility import sight

# Every stage has its list, which holds the states' orders state by state, each as they were written.
_OrdersByStage = defaultdict[Stage, list[Order]]


@collector_paused()
def resolve(
    game: Game,
    letters: Mapping[str, str],
    by_steward: Collection[str] = (),
    rulings: Iterable[Ruling] = (),
    pictures: Mapping[str, str] | None = None,
) -> Turn:
    """Play one turn. Nothing that is passed in changes.

    The letters are by state, without their headers. `by_steward` has the states whose letters a steward wrote.
    The pictures are those that came with the letters.
    """
    turn = TurnInProgress(game, rulings)
    turn.pictures = pictures or {}
    # Stances govern from the following turn, so sight is shared by the alliances that this one begins with (R11.1).
    sight_sharers = sight.allies_who_share_sight(turn)
    orders = _play_until_economy(turn, letters, by_steward)
    _play_economy(turn)
    _play_diplomacy(turn, orders["diplomacy"])

    _begin(turn, "close")
    victory.eliminate_beaten_states(turn)
    sight.look(turn, sight_sharers, closes_turn=True)
    guided_moves.find_ways_afresh(turn)
    victory.score_and_judge(turn)
    turn.update(turn.world, turn=turn.world.turn + 1)
    turn.record_step("R16.3", steps.TurnEnded())
    return Turn(game, tuple(turn.steps), turn.world)


def rehearse(view: View, letter: str) -> list[Step]:
    """Play a state's orders as if nobody else acted, and with no economy.

    The game is made from the state's view, so the steps tell it nothing that it does not know.
    """
    turn = TurnInProgress(Game(view.planet, view.rules, playable_world(view)))
    orders = _play_until_economy(turn, {view.reader: letter}, by_steward=())
    _play_diplomacy(turn, orders["diplomacy"])
    return turn.steps


def playable_world(view: View) -> World:
    """Return a view's world with a blank memory for each other state, since the engine needs one for all of them."""
    blanks = {code: Memory(code) for code in view.world.states}
    return replace(view.world, memories=blanks | view.world.memories)


def _begin(turn: TurnInProgress, stage: Stage) -> None:
    turn.tick = 0
    turn.record_step("R16.3", steps.StageBegan(stage))


def _carry_out_all(turn: TurnInProgress, orders: Iterable[Order]) -> None:
    for order in orders:
        carry_out(turn, order)


def _tick_of(order: Order) -> int:
    tick: int = order.command.values.get("tick", 1)
    return tick


def _play_until_economy(
    turn: TurnInProgress, letters: Mapping[str, str], by_steward: Collection[str]
) -> _OrdersByStage:
    """Play the first four stages, and return the orders for all of them and for those that follow."""
    _begin(turn, "admin")
    orders = _read_letters(turn, letters, by_steward)
    _carry_out_all(turn, orders["admin"])
    _play_premove(turn, orders["premove"])
    _play_move(turn, orders["move"])
    _play_aftermove(turn, orders["aftermove"])
    return orders


def _read_letters(turn: TurnInProgress, letters: Mapping[str, str], by_steward: Collection[str]) -> _OrdersByStage:
    """Return the orders that can be tried, and record those that are struck out or badly written."""
    parser = Parser(turn.rules)
    orders: _OrdersByStage = defaultdict(list)
    for code, state in turn.world.states.items():
        if code not in letters or state.is_out:
            continue
        commands = parser.read(letters[code], state.password)
        turn.record_step("R16.4", steps.OrdersRead(len(commands), by_steward=code in by_steward), code)
        for command in commands:
            order = Order(state, command)
            if ruling := turn.rulings.get((code, command.text)):
                turn.record_ruling(ruling, code)
            elif command.fault:
                turn.record_skipped(order, command.fault)
            elif not 1 <= _tick_of(order) <= TICKS:
                turn.record_skipped(order, Fault.of(Cause.NO_SUCH_TICK, TICKS))
            else:
                orders[VERBS[command.verb].stage].append(order)
    return orders


def _play_premove(turn: TurnInProgress, orders: list[Order]) -> None:
    _begin(turn, "premove")
    _carry_out_all(turn, orders)
    market.hold_market(turn)
    routes.send_shipments(turn)


def _play_move(turn: TurnInProgress, orders: list[Order]) -> None:
    _begin(turn, "move")
    orders_by_tick = defaultdict(list)
    for order in orders:
        orders_by_tick[_tick_of(order)].append(order)
    movement.begin_movement(turn)
    for tick in range(1, TICKS + 1):
        turn.tick = tick
        # States go by lot, so that no number is the better for two who found a city at once.
        due = sorted(orders_by_tick[tick], key=lambda order: turn.lot("states", turn.tick, order.owner))
        _carry_out_all(turn, due)
        movement.play_tick(turn)
    attack.assault_occupied_cities(turn)
    attack.catch_caravans(turn)
    settling.found_on_arrival(turn, list(turn.world.units.values()))
    movement.end_movement(turn)


def _play_aftermove(turn: TurnInProgress, orders: list[Order]) -> None:
    _begin(turn, "aftermove")
    missions = [order for order in orders if order.command.verb == "mission"]
    deliveries = [order for order in orders if order.command.verb == "deliver"]
    others = [order for order in orders if order.command.verb not in ("mission", "deliver")]
    capture.follow_army_orders(turn)
    _carry_out_all(turn, missions)
    spies.hunt(turn)
    spies.intrude(turn)
    routes.deliver_shipments(turn)
    # All unload first, or an ally's goods would be in time for an offer only from a state with a lower number.
    _carry_out_all(turn, deliveries)
    _carry_out_all(turn, others)


def _play_economy(turn: TurnInProgress) -> None:
    _begin(turn, "economy")
    cities = list(turn.world.cities.values())
    states = turn.world.states
    powers = {city.code: turn.powers(city.at, city.owner) for city in cities}
    finance_income = {}
    for city in cities:
        finance_income[city.code] = production.produce(turn, city, powers[city.code])
    for city in cities:
        construction.construct_buildings(turn, city)
    # One state's cities never bear on another's here, but improvements do, so they follow all production.
    construction.construct_improvements(turn)
    for state in states.values():
        studies.follow_queue(turn, state)
        production.gather_science(turn, state, powers)
        knowledge.finish_studies(turn, state)
        studies.follow_queue(turn, state)
    capitals = {code: turn.capital_of(code) for code in states}
    for city in cities:
        upkeep.collect_tax(turn, city, finance_income[city.code], has_capital=capitals[city.owner] is not None)
    for city in cities:
        upkeep.pay_upkeep(turn, city)
    for state in states.values():
        upkeep.pay_spies(turn, state)
        upkeep.embezzle(turn, state)
    for city in cities:
        residents.live_through_turn(turn, city)
    for code in states:
        upkeep.drill(turn, code)


def _play_diplomacy(turn: TurnInProgress, orders: list[Order]) -> None:
    _begin(turn, "diplomacy")
    _carry_out_all(turn, orders)
