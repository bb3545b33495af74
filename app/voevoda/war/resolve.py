"""A whole turn, in the order of T1."""

from collections.abc import Iterable

from msgspec import Struct

from voevoda.game.codes import in_code_order
from voevoda.war import aftermath, economy, muster
from voevoda.war.cards import Card, stack
from voevoda.war.fog import sight_lost
from voevoda.war.operations import Operations
from voevoda.war.phase import Phase
from voevoda.war.referee import Referee
from voevoda.war.rulings import Question, Ruling
from voevoda.war.schedule import Schedule
from voevoda.war.state import Game, State
from voevoda.war.steps import PactBegan, Step, TurnEnded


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


def resolve(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> Turn:
    """Play a turn. Nothing that is passed in changes."""
    standing = stack(cards)
    referee = Referee(game, rulings)
    _carry_out(referee, standing.values())

    referee.begin("borders")
    muster.fight_on_borders(referee)
    referee.begin("ambushes")
    muster.spring_ambushes(referee)
    referee.begin("battles")
    muster.fight_in_sectors(referee)
    referee.begin("captures")
    aftermath.capture(referee)
    referee.begin("pillage")
    aftermath.raze(referee)

    referee.begin("income")
    economy.pay_income(referee)
    economy.disband_surplus(referee)
    referee.end(PactBegan("war.F2", pact) for pact in sorted(game.state.pacts, key=lambda pact: (pact.one, pact.other)))

    state = referee.position.state
    referee.end([*sight_lost(game, Game(game.board, game.rules, state)), TurnEnded("war.T1")])
    return Turn(game, standing, tuple(referee.steps), state, tuple(referee.questions), referee.docket.unused())


def resolve_cards(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> list[Step]:
    """The same turn's steps up to its battles, which is all that the card desk needs."""
    referee = Referee(game, rulings)
    _carry_out(referee, stack(cards).values())
    return referee.steps


def _carry_out(referee: Referee, cards: Iterable[Card]) -> None:
    referee.begin("global")
    schedule = Schedule(referee, cards)
    Operations(referee, schedule).play(schedule.global_plays, hiding=False)
    Operations(referee, schedule).play(schedule.global_plays, hiding=True)

    referee.begin("phase", 1)
    Operations(referee, schedule).play(schedule.side_plays)
    schedule.fix_phases()
    for number in range(1, max(schedule.phases, default=1) + 1):
        if number > 1:
            referee.begin("phase", number)
        Phase(referee, schedule, number).play()
    for skipped in schedule.surplus():
        referee.record(skipped)
