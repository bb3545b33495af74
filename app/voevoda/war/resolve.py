"""A whole turn, in the order of T1."""

from collections.abc import Iterable

from msgspec import Struct

from voevoda.game.codes import in_code_order
from voevoda.game.garbage import no_search_for_garbage
from voevoda.war import aftermath, economy, muster
from voevoda.war.cards import Card, stack
from voevoda.war.fog import sight_lost
from voevoda.war.operations import Operations
from voevoda.war.phase import Phase
from voevoda.war.resolution import Resolution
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


@no_search_for_garbage()  # each search goes through the whole game, so the cost would outgrow the units
def resolve(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> Turn:
    """Play a turn. Nothing that is passed in changes."""
    standing = stack(cards)
    resolution = Resolution(game, rulings)
    _carry_out(resolution, standing.values())

    resolution.begin("borders")
    muster.fight_on_borders(resolution)
    resolution.begin("ambushes")
    muster.spring_ambushes(resolution)
    resolution.begin("battles")
    muster.fight_in_sectors(resolution)
    resolution.begin("captures")
    aftermath.capture(resolution)
    resolution.begin("pillage")
    aftermath.raze(resolution)

    resolution.begin("income")
    economy.pay_income(resolution)
    economy.disband_surplus(resolution)
    resolution.end(
        PactBegan("war.F2", pact) for pact in sorted(game.state.pacts, key=lambda pact: (pact.one, pact.other))
    )

    state = resolution.position.state
    resolution.end([*sight_lost(game, Game(game.board, game.rules, state)), TurnEnded("war.T1")])
    return Turn(game, standing, tuple(resolution.steps), state, tuple(resolution.questions), resolution.docket.unused())


def resolve_cards(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> list[Step]:
    """The same turn's steps up to its battles, which is all that the card desk needs."""
    resolution = Resolution(game, rulings)
    _carry_out(resolution, stack(cards).values())
    return resolution.steps


def _carry_out(resolution: Resolution, cards: Iterable[Card]) -> None:
    resolution.begin("global")
    schedule = Schedule(resolution, cards)
    Operations(resolution, schedule).play(schedule.global_plays, hiding=False)
    Operations(resolution, schedule).play(schedule.global_plays, hiding=True)

    resolution.begin("phase", 1)
    Operations(resolution, schedule).play(schedule.side_plays)
    schedule.fix_phases()
    for number in range(1, max(schedule.phases, default=1) + 1):
        if number > 1:
            resolution.begin("phase", number)
        Phase(resolution, schedule, number).play()
    for skipped in schedule.surplus():
        resolution.record(skipped)
