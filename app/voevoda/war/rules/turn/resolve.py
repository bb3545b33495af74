"""A whole turn, in the order of T1."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.base.garbage import collector_paused
from voevoda.war.rules.abilities.conditions import Conditions
from voevoda.war.rules.abilities.operations import Operations
from voevoda.war.rules.battle import engagements
from voevoda.war.rules.model.cards import Card, stack
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import Question, Ruling
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.model.steps import BanBroken, Cast, Lapsed, PactBegan, Step, TurnEnded
from voevoda.war.rules.turn import aftermath, economy
from voevoda.war.rules.turn.phase import Phase
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.schedule import Schedule
from voevoda.war.rules.visibility.fog import sight_lost


class Turn(Struct):
    before: Game
    cards: dict[str, Card]
    steps: tuple[Step, ...]
    state: State  # as the next turn begins
    questions: tuple[Question, ...] = ()  # each was given its default answer
    unused_rulings: tuple[Ruling, ...] = ()

    @property
    def after(self) -> Game:
        return Game(self.before.board, self.before.rules, self.state)

    @property
    def number(self) -> int:
        return self.before.state.turn

    @property
    def without_cards(self) -> list[str]:
        return in_code_order(self.before.state.units.keys() - self.cards.keys())


@collector_paused()  # each search goes through the whole game, so the cost would outgrow the units
def resolve(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> Turn:
    """Play a turn. Nothing that is passed in changes."""
    standing = stack(cards)
    resolution, conditions = _carried_out(game, standing.values(), list(rulings))

    resolution.is_acting = False
    conditions.begin_battles()
    resolution.begin("borders")
    conditions.before_fighting(partial(engagements.fighters, resolution, on_borders=True))
    engagements.fight_on_borders(resolution)
    conditions.react()
    resolution.begin("ambushes")
    engagements.spring_ambushes(resolution)
    resolution.begin("battles")
    conditions.before_fighting(partial(engagements.fighters, resolution, on_borders=False))
    engagements.fight_in_sectors(resolution)
    resolution.is_fighting = False
    conditions.react()
    resolution.begin("captures")
    aftermath.capture(resolution)
    conditions.react()
    resolution.begin("pillage")
    aftermath.raze(resolution)

    resolution.begin("income")
    economy.pay_income(resolution)
    economy.give_energy(resolution)
    economy.disband_surplus(resolution)
    state = resolution.position.state
    for serial in Game(game.board, game.rules, state).lapsed():
        resolution.record(Lapsed("abilities.G2", state.cards[serial].faction, serial, state.cards[serial].operation))
    resolution.end(
        PactBegan("war.F2", pact) for pact in sorted(game.state.pacts, key=lambda pact: (pact.one, pact.other))
    )
    resolution.end([*sight_lost(game, Game(game.board, game.rules, state)), TurnEnded("war.T1")])
    return Turn(game, standing, tuple(resolution.steps), state, tuple(resolution.questions), resolution.docket.unused())


def resolve_cards(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> list[Step]:
    """The same turn's steps up to its battles, which is all that the card desk needs."""
    return _carried_out(game, stack(cards).values(), list(rulings))[0].steps


def spells_at_dawn(game: Game) -> tuple[Spell, ...]:
    """Those in force when the turn's first card is played: from earlier turns, and of cards that work by themselves."""
    if not game.rules.settings.abilities:
        return ()
    Conditions(resolution := Resolution(game, (), {})).begin_turn()
    return resolution.position.state.spells


def _carried_out(game: Game, cards: Collection[Card], rulings: list[Ruling]) -> tuple[Resolution, Conditions]:
    """A card that breaks an unforgiving ban is discarded whole, so the turn begins again without it (N2)."""
    forfeits: dict[str, BanBroken] = {}
    while True:
        conditions = Conditions(resolution := Resolution(game, rulings, forfeits))
        _carry_out(resolution, conditions, cards)
        if not resolution.caught:
            return resolution, conditions
        # A ban that is laid by a card now to be discarded will not be there, unless all of these are so.
        doubtful = {
            step.spell
            for step in resolution.steps
            if isinstance(step, Cast) and step.box.number and step.box.head in resolution.caught
        }
        sure = {unit: broken for unit, broken in resolution.caught.items() if broken.spell not in doubtful}
        forfeits = forfeits | (sure or resolution.caught)


def _carry_out(resolution: Resolution, conditions: Conditions, cards: Iterable[Card]) -> None:
    def play(orders: list[Order]) -> None:
        if orders:
            Operations(resolution, schedule, orders).play().hide()
            conditions.react()

    resolution.begin("global")
    schedule = Schedule(resolution, cards)
    conditions.begin_turn()
    play(schedule.global_plays)

    resolution.begin("phase", number := 1)
    for order in schedule.discarded:
        if is_cause := (broken := resolution.forfeits[order.unit]).box == order.box:
            resolution.record(broken)
        resolution.void(order, Fault.FORFEIT if is_cause else Fault.DISCARDED)
    play(schedule.sides_due(first=True))
    while not resolution.caught:
        Phase(resolution, schedule, conditions).play()
        play(schedule.sides_due())
        if schedule.is_over:
            break
        resolution.begin("phase", number := number + 1)
    for skipped in schedule.surplus():
        resolution.record(skipped)
