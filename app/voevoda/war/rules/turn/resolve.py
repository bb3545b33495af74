"""Resolves a whole turn, in the order of T1.

`resolve` takes a game, the players' cards and the master's rulings, and returns the turn's steps and the next state.
It is pure: the same arguments always give the same turn. So the console can play a turn as often as it likes, and
stores it only when the master commits it.

`AutomaticCards` appears between the stages. It fires the ability cards that work by themselves, and does nothing in
a game that has none.
"""

from collections.abc import Collection, Iterable

from voevoda.base.garbage import collector_paused
from voevoda.war.rules.abilities.conditions import AutomaticCards
from voevoda.war.rules.abilities.operations import PlayedCards
from voevoda.war.rules.battle import engagements
from voevoda.war.rules.model.cards import Card, latest_cards
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import BanBroken, Cast, Lapsed, PactBegan, Step, TurnEnded
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn import aftermath, income, upkeep
from voevoda.war.rules.turn.phase import play_phase
from voevoda.war.rules.turn.resolution import Order, Resolution
from voevoda.war.rules.turn.schedule import Schedule
from voevoda.war.rules.visibility.fog import sight_lost


# Each search for garbage goes through the whole game, so its cost would grow faster than the number of units.
@collector_paused()
def resolve(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> Turn:
    """Play a turn. Nothing that is passed in changes."""
    cards_by_head = latest_cards(cards)
    resolution, automatic_cards = _carry_out_cards(game, cards_by_head.values(), list(rulings))
    _fight_battles(resolution, automatic_cards)
    _capture_and_raze(resolution, automatic_cards)
    _settle_accounts(resolution)
    _end_turn(resolution)
    return Turn(
        before=game,
        cards=cards_by_head,
        steps=tuple(resolution.steps),
        state=resolution.position.state,
        questions=tuple(resolution.questions),
        unused_rulings=resolution.rulings.unused(),
    )


def resolve_until_battles(game: Game, cards: Iterable[Card], rulings: Iterable[Ruling] = ()) -> list[Step]:
    """Return a turn's steps up to its battles, which is all that the entry of cards needs."""
    resolution, _conditions = _carry_out_cards(game, latest_cards(cards).values(), list(rulings))
    return resolution.steps


def spells_at_turn_start(game: Game) -> tuple[Spell, ...]:
    """Return the spells that will be in force when the turn's first card is played.

    They are those that last from earlier turns, and those of cards that work by themselves. Reports tell of them
    beforehand, so what a death would set off is left out: it would give away the card that is about to kill (X12).
    """
    if not game.rules.settings.abilities:
        return ()
    resolution = Resolution(game, rulings=(), forfeits={})
    resolution.spares_units = True
    AutomaticCards(resolution).begin_turn()
    return resolution.position.state.spells


def _carry_out_cards(game: Game, cards: Collection[Card], rulings: list[Ruling]) -> tuple[Resolution, AutomaticCards]:
    """Play the turn up to its battles.

    A card that breaks an unforgiving ban is discarded whole, so the turn then begins again without it (N2).
    """
    forfeits: dict[str, BanBroken] = {}
    while True:
        resolution = Resolution(game, rulings, forfeits)
        automatic_cards = AutomaticCards(resolution)
        _play_forms_and_phases(resolution, automatic_cards, cards)
        if not resolution.new_forfeits:
            return resolution, automatic_cards
        forfeits = forfeits | _certain_forfeits(resolution)


def _certain_forfeits(resolution: Resolution) -> dict[str, BanBroken]:
    """Return those of the new forfeits that will still hold when the turn is played again.

    A ban that was laid by a card that is itself to be discarded will not be there to break. If that would leave
    no forfeit at all, as when two cards ban each other, then all of them hold.
    """
    caught = resolution.new_forfeits
    # A card that fires by itself has box number 0, and is not discarded with its owner's written card.
    written_casts = [step for step in resolution.steps if isinstance(step, Cast) and step.box.number != 0]
    doubtful_bans = {step.spell for step in written_casts if step.box.head in caught}
    certain = {unit: broken for unit, broken in caught.items() if broken.spell not in doubtful_bans}
    return certain or caught


def _play_forms_and_phases(resolution: Resolution, automatic_cards: AutomaticCards, cards: Iterable[Card]) -> None:
    """Play the global forms, and then phase after phase until no unit can act, or a card is forfeit."""
    resolution.begin_stage("global")
    schedule = Schedule(resolution, cards)
    automatic_cards.begin_turn()
    _play_operations(resolution, schedule, automatic_cards, schedule.global_plays)

    resolution.begin_stage("phase", phase=1)
    _void_discarded_orders(resolution, schedule.discarded)
    _play_operations(resolution, schedule, automatic_cards, schedule.take_side_plays(before_first_phase=True))
    while not resolution.new_forfeits:
        play_phase(resolution, schedule, automatic_cards)
        _play_operations(resolution, schedule, automatic_cards, schedule.take_side_plays())
        if schedule.is_over:
            break
        resolution.begin_stage("phase", phase=resolution.phase + 1)

    schedule.skip_what_is_left()


def _play_operations(
    resolution: Resolution, schedule: Schedule, automatic_cards: AutomaticCards, orders: list[Order]
) -> None:
    """Play cards that take no phase, all at one moment. Hiding comes last (O5)."""
    if not orders:
        return
    operations = PlayedCards(resolution, schedule, orders)
    operations.play()
    operations.hide()
    automatic_cards.react()


def _void_discarded_orders(resolution: Resolution, orders: Iterable[Order]) -> None:
    """Void every box of the cards that are forfeit, and record which box broke the ban (N2)."""
    for order in orders:
        ban_broken = resolution.forfeits[order.unit]
        if order.box == ban_broken.box:
            resolution.record(ban_broken)
            resolution.void(order, Fault.FORFEIT)
        else:
            resolution.void(order, Fault.DISCARDED)


def _fight_battles(resolution: Resolution, automatic_cards: AutomaticCards) -> None:
    """Fight the battles on borders, spring the ambushes, and fight the battles in sectors (B1, H3)."""
    resolution.is_acting = False
    automatic_cards.begin_battles()

    resolution.begin_stage("borders")
    automatic_cards.before_fighting(lambda: engagements.fighters_on_borders(resolution))
    engagements.fight_on_borders(resolution)
    automatic_cards.react()

    resolution.begin_stage("ambushes")
    engagements.spring_ambushes(resolution)

    resolution.begin_stage("battles")
    automatic_cards.before_fighting(lambda: engagements.fighters_in_sectors(resolution))
    engagements.fight_in_sectors(resolution)
    resolution.is_fighting = False
    automatic_cards.react()


def _capture_and_raze(resolution: Resolution, automatic_cards: AutomaticCards) -> None:
    """Hand over the captured counties, and carry out the pillage that falls due (C1, C2)."""
    resolution.begin_stage("captures")
    aftermath.capture_counties(resolution)
    automatic_cards.react()

    resolution.begin_stage("pillage")
    aftermath.raze_pillaged_counties(resolution)


def _settle_accounts(resolution: Resolution) -> None:
    """Pay income, energy and upkeep, and deal with the units and cards that are left without support (E1, G2)."""
    resolution.begin_stage("income")
    income.pay_income(resolution)
    income.give_energy(resolution)
    upkeep.pay_upkeep(resolution)
    upkeep.disband_surplus(resolution)

    game = resolution.game_now()
    for serial in game.lapsed_cards():
        card = game.state.cards[serial]
        resolution.record(Lapsed("abilities.G2", card.faction, serial, card.operation))


def _end_turn(resolution: Resolution) -> None:
    """Begin the treaties that waited for the next turn, and note what passes out of each faction's sight (F2, I5)."""
    resolution.end_stages()
    before = resolution.game
    for pact in sorted(before.state.pacts, key=lambda pact: (pact.one, pact.other)):
        resolution.record(PactBegan("war.F2", pact))
    for step in sight_lost(before, after=resolution.game_now()):
        resolution.record(step)
    resolution.record(TurnEnded("war.T1"))
