from random import Random
from typing import get_args

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.war.games import steps_of
from tests.war.random_decks import with_abilities
from tests.war.random_worlds import random_cards, random_deeds, random_game, seeds
from voevoda.base.language import speaking
from voevoda.documents.text import as_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.position import Position, replay
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders import Reader, UnreadableError
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import master_view, turn_report
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose
from voevoda.war.text.turn_text import account
from voevoda.war.text.why import Why


def turns(dice, count=3):
    game = with_abilities(dice, random_game(dice)) if dice.random() < 0.5 else random_game(dice)
    for _ in range(count):
        game = [game, *(after for _deed, _before, after in random_deeds(dice, game, 12))][-1]
        turn = resolve(game, random_cards(dice, game))
        yield turn
        game = turn.after


def shuffled(dice, items):
    return dice.sample(list(items), len(items))


@given(seeds)
def test_the_order_of_entry_never_matters(dice):
    for turn in turns(dice):
        game, state = turn.before, turn.before.state
        tables = ("factions", "units", "counties", "cards", "estates", "items")
        mixed = replace(state, **{name: dict(shuffled(dice, getattr(state, name).items())) for name in tables})
        board = replace(game.board, links=tuple(shuffled(dice, game.board.links)))
        again = resolve(Game(board, game.rules, mixed), shuffled(dice, turn.cards.values()))
        assert (again.steps, again.state, again.questions) == (turn.steps, turn.state, turn.questions)


@given(seeds)
def test_replaying_the_stored_steps_gives_the_next_state(dice):
    for turn in turns(dice):
        stored = msgspec.json.decode(msgspec.json.encode(turn.steps), type=list[steps.Step])
        assert replay(turn.before, stored) == turn.state
        assert list(broken_invariants(turn.after)) == []


@given(seeds)
def test_resolving_leaves_what_it_was_given_alone(dice):
    game = with_abilities(dice, random_game(dice))
    cards = random_cards(dice, game)
    before = msgspec.json.encode((game, cards))
    resolve(game, cards)
    assert msgspec.json.encode((game, cards)) == before


@given(seeds)
def test_no_unit_appears_vanishes_or_jumps_without_a_step(dice):
    for turn in turns(dice):
        position, dead = Position(turn.before), []
        for step in turn.steps:
            before = dict(position.units)
            position.apply(step)
            falling = step.dead if isinstance(step, steps.Battle) else []
            assert position.units.keys() == before.keys() - set(falling)
            dead += falling
            for code, unit in position.units.items():
                if unit.at != before[code].at:
                    assert isinstance(step, steps.Moved | steps.Boarded | steps.Landed | steps.Displaced)
                    assert isinstance(step, steps.Displaced) or turn.before.board.linked(before[code].at, unit.at)
        assert sorted([*turn.state.units, *dead]) == sorted(turn.before.state.units)


@given(seeds)
def test_every_box_is_accounted_for(dice):
    for turn in turns(dice):
        written = {box for card in turn.cards.values() for box, _ in card.boxes()}
        assert {step.box for step in steps_of(turn, steps.BoxStep) if step.box.number} == written


@given(seeds)
def test_no_enemies_are_left_together_in_the_open(dice):
    for turn in (turn for turn in turns(dice) if not steps_of(turn, steps.Fired)):  # a card may fire after the battles
        for factions in Position(turn.after).factions_in_the_open().values():
            # A war that begins with the next turn has had no battle yet.
            assert not any(turn.before.stances.any_enemy(faction, factions) for faction in factions)


@given(seeds)
def test_the_clashes_add_up_to_the_outcome(dice):
    for battle in (battle for turn in turns(dice) for battle in steps_of(turn, steps.Battle)):
        first, second = battle.sides[:2]
        met = [
            ([first.line[n] for n in clash.first], [second.line[n] for n in clash.second]) for clash in battle.clashes
        ]
        for number, (ours, theirs) in enumerate(met, start=1):
            paid, owed = sum(p.strength for p in ours if p.falls), sum(p.strength for p in theirs)
            assert all(piece.falls for piece in theirs)
            if all(piece.falls for piece in ours):
                assert paid == owed
            else:
                assert number == len(met)
                assert paid < owed < paid + ours[-1].strength
        assert sum(piece.strength for _, theirs in met for piece in theirs) == second.total
        assert {p for ours, _ in met for p in ours if p.falls and p.strength} == {
            p for p in first.line if p.falls and p.strength
        }


@given(seeds, st.data())
def test_no_readable_card_can_crash_a_turn_or_its_telling(dice, data):
    game = with_abilities(dice, random_game(dice)) if dice.random() < 0.5 else random_game(dice)
    state, reader, cards = game.state, Reader(game), []
    words = [*game.board.sectors, *state.units, *(f"#{serial}" for serial in state.cards), *state.cards]
    words += [*state.items, "=1", "=2"]
    words += ["wait", "embark", "load", "unload", "pillage", "hide", "погрузка", "-", "Old Mill"] * 3 + [","] * 12
    for head in [*state.units, *(f"@{key}" for key in state.factions)] * 4:
        try:
            cards.append(reader.line(f"{head}: {' '.join(dice.choices(words, k=dice.randint(0, 6)))}").card)
        except UnreadableError:
            continue
    turn = resolve(game, cards)
    assert list(broken_invariants(turn.after)) == []
    with speaking(data.draw(st.sampled_from(["ru", "en"]))):
        assert not any("{" in line for line in account(turn.steps, Names(master_view(game))))
        assert all(compose(turn_report(turn, faction)).summary for faction in state.factions)


@given(seeds, st.sampled_from(["ru", "en"]))
def test_every_turn_can_be_told_and_explained(dice, language):
    for turn in turns(dice):
        why = Why(master_view(turn.before), master_view(turn.after), turn.cards, turn.steps)
        with speaking(language):
            told = [link.text for index in dice.sample(range(len(turn.steps)), 1) for link in why.step(index)]
            told += account(turn.steps, Names(master_view(turn.before)))
            told += [as_text(compose(turn_report(turn, faction))) for faction in turn.state.factions]
        assert not any("{" in text or "None" in text for text in told)


@given(seeds)
def test_energy_keeps_within_its_bounds_and_no_card_fires_twice_for_an_owner(dice):
    for turn in turns(dice):
        assert all(0 <= estate.energy <= 10 for estate in turn.state.estates.values())
        fired = [(step.box.head, step.serial) for step in steps_of(turn, steps.Fired)]
        assert len(fired) == len(set(fired))


def test_the_random_worlds_reach_every_kind_of_step():
    seen = {type(step) for seed in range(400) for turn in turns(Random(seed)) for step in turn.steps}
    assert set(get_args(steps.Step)) - seen == {steps.Overruled, steps.Disbanded}  # these follow a ruling
