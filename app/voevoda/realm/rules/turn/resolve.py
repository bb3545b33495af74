"""Plays a turn, in the order of R16.3."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.garbage import collector_paused
from voevoda.realm.rules.combat import attack, capture
from voevoda.realm.rules.commands import spies, trade
from voevoda.realm.rules.economy import production, upkeep
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.faults import Cause, Fault
from voevoda.realm.rules.model.formulas import CITY_SIGHT, TICKS
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.model.steps import Stage, Step
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import Memory, World
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.turn import victory
from voevoda.realm.rules.turn.dispatch import carry_out
from voevoda.realm.rules.turn.movement import play_tick
from voevoda.realm.rules.turn.run import Order, Run
from voevoda.realm.rules.visibility import sight

Orders = dict[tuple[Stage, int], list[Order]]  # by stage and tick


class Turn(Struct):
    before: Game
    steps: tuple[Step, ...]
    state: World  # as the next turn begins

    @property
    def after(self) -> Game:
        return Game(self.before.board, self.before.rules, self.state)

    @property
    def number(self) -> int:
        return self.before.state.turn


@collector_paused()
def resolve(
    game: Game, letters: Mapping[str, str], by_steward: Collection[str] = (), rulings: Iterable[Ruling] = ()
) -> Turn:
    """The letters are by state, without their headers. Nothing that is passed in changes."""
    run = Run(game, rulings)
    allies = {
        code: [other for other in one.stances if run.stance(code, other) == "alliance"]
        for code, one in run.world.states.items()
    }
    orders = _act(run, letters, by_steward)
    _begin(run, "economy")
    _run_economy(run)
    _obey(run, orders, "diplomacy")
    _begin(run, "close")
    victory.strike_off(run)
    sight.look(run, allies if run.rules.diplomacy.alliance_shares_sight else {})
    victory.reckon(run)
    run.set(run.world, turn=run.world.turn + 1)
    run.tell("R16.3", steps.TurnEnded())
    return Turn(game, tuple(run.steps), run.world)


def rehearse(view: View, letter: str) -> list[Step]:
    """A state's orders, played as if nobody else acted, and with no economy. Made from a view, it tells nothing new."""
    memories = {code: Memory(code) for code in view.world.states} | view.world.memories
    run = Run(Game(view.planet, view.rules, replace(view.world, memories=memories)))
    _obey(run, _act(run, {view.reader: letter}), "diplomacy")
    return run.steps


def _begin(run: Run, stage: Stage) -> None:
    run.tick = 0
    run.tell("R16.3", steps.StageBegan(stage))


def _read(run: Run, letters: Mapping[str, str], by_steward: Collection[str]) -> Orders:
    parser, orders = Parser(run.rules), defaultdict[tuple[Stage, int], list[Order]](list)
    for code, state in run.world.states.items():
        if code not in letters or state.is_out:
            continue
        commands = parser.read(letters[code], state.password)
        run.tell("R16.4", steps.OrdersRead(len(commands), code in by_steward), code)
        for command in commands:
            order, tick = Order(state, command), command.values.get("tick", 1)
            if ruling := run.rulings.get((code, command.text)):
                run.follow(ruling, code)
            elif command.fault or not 1 <= tick <= TICKS:
                run.skip(order, command.fault or Fault.of(Cause.NO_SUCH_TICK, TICKS))
            else:
                stage = VERBS[command.verb].stage
                orders[stage, tick * (stage == "move")].append(order)
    return orders


def _obey(run: Run, orders: Orders, stage: Stage) -> None:
    _begin(run, stage)
    for order in orders.get((stage, 0), ()):
        carry_out(run, order)


def _act(run: Run, letters: Mapping[str, str], by_steward: Collection[str] = ()) -> Orders:
    """The first four stages."""
    _begin(run, "admin")
    orders = _read(run, letters, by_steward)
    for order in orders.get(("admin", 0), ()):
        carry_out(run, order)
    _obey(run, orders, "premove")
    trade.hold_market(run)
    trade.send_shipments(run)

    _begin(run, "move")
    for mover in run.movers():
        run.look_from(mover)
        run.clocks[mover.code] = -mover.waited
    for city in run.world.cities.values():  # one that falls has seen that much
        run.looks[city.owner].add((city.at, CITY_SIGHT))
    for run.tick in range(1, TICKS + 1):
        # States go by lot, so that no number is the better for two who found a city at once.
        for order in sorted(
            orders.get(("move", run.tick), ()), key=lambda order: run.lot("states", run.tick, order.by)
        ):
            carry_out(run, order)
        play_tick(run)
    attack.occupy(run)
    attack.catch_caravans(run)
    for mover in () if run.rules.forces.routes_persist else run.movers():
        if mover.route:
            before = mover.route[0]
            run.set(mover, route=())
            run.tell("R9.2", steps.Halted(mover.code, before, "time"), mover.owner)

    for mover in run.movers():
        carries = mover.route and not run.rules.forces.clocks_restart
        run.set(mover, waited=min(TICKS - run.clocks[mover.code], TICKS) if carries else 0)

    _begin(run, "aftermove")
    capture.follow_army_orders(run)
    later = orders.get(("aftermove", 0), [])
    for order in (one for one in later if one.command.verb == "mission"):
        carry_out(run, order)
    spies.hunt(run)
    spies.intrude(run)
    trade.deliver_shipments(run)
    # All unload first, or an ally's goods would be in time for an offer only from a state with a lower number.
    others = (one for one in later if one.command.verb != "mission")
    for order in sorted(others, key=lambda one: one.command.verb != "deliver"):
        carry_out(run, order)
    return orders


def _run_economy(run: Run) -> None:
    """One state's cities never bear on another's here, but improvements do, so they follow all production."""
    cities = list(run.world.cities.values())
    powers = {city.code: run.powers(city.at, city.owner) for city in cities}
    finance = {city.code: production.produce(run, city, powers[city.code]) for city in cities}
    for city in cities:
        production.construct(run, city)
    production.improve(run)
    for state in run.world.states:
        production.research(run, state, powers)
    capitals = {state: run.capital_of(state) for state in run.world.states}
    for city in cities:
        upkeep.collect_tax(run, city, finance[city.code], has_capital=capitals[city.owner] is not None)
    for city in cities:
        upkeep.pay_upkeep(run, city)
    for state in run.world.states:
        upkeep.pay_spies(run, state)
    for city in cities:
        upkeep.live(run, city)
    for state in run.world.states:
        upkeep.drill(run, state)
