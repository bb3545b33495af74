"""What must hold of every turn, tried on random worlds."""

from random import Random
from typing import get_args

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.war.games import steps_of
from tests.war.random_decks import with_abilities
from tests.war.random_worlds import random_cards, random_deeds, random_game, seeds
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.position import Position, factions_in_the_open, replay
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import master_view, turn_report
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose_report
from voevoda.war.text.turn_text import describe_turn
from voevoda.war.text.why import TurnExplainer


def game_perhaps_with_abilities(dice):
    if dice.random() < 0.5:
        return with_abilities(dice, random_game(dice))
    return random_game(dice)


def random_turns(dice, count=3):
    """Yield a few turns of one random game, with random deeds before each."""
    game = game_perhaps_with_abilities(dice)
    for _ in range(count):
        deeds_done = list(random_deeds(dice, game, 12))
        if deeds_done:
            _deed, _before, game = deeds_done[-1]
        turn = resolve(game, random_cards(dice, game))
        yield turn
        game = turn.after


def shuffled(dice, items):
    return dice.sample(list(items), len(items))


def shuffled_table(dice, table):
    return dict(shuffled(dice, table.items()))


@given(seeds)
def test_the_order_of_entry_never_matters(dice):
    for turn in random_turns(dice):
        game = turn.before
        state = replace(
            game.state,
            factions=shuffled_table(dice, game.state.factions),
            units=shuffled_table(dice, game.state.units),
            counties=shuffled_table(dice, game.state.counties),
            cards=shuffled_table(dice, game.state.cards),
            estates=shuffled_table(dice, game.state.estates),
            items=shuffled_table(dice, game.state.items),
        )
        board = replace(game.board, links=tuple(shuffled(dice, game.board.links)))
        again = resolve(Game(board, game.rules, state), shuffled(dice, turn.cards.values()))
        assert again.steps == turn.steps
        assert again.state == turn.state
        assert again.questions == turn.questions


@given(seeds)
def test_replaying_the_stored_steps_gives_the_next_state(dice):
    for turn in random_turns(dice):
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
    for turn in random_turns(dice):
        position = Position(turn.before)
        dead = []
        for step in turn.steps:
            before = dict(position.units)
            position.apply(step)
            falling = step.dead if isinstance(step, steps.Battle) else []
            if isinstance(step, steps.Destroyed):
                falling = [step.unit]
            assert position.units.keys() == before.keys() - set(falling)
            dead += falling
            for code, unit in position.units.items():
                if unit.at != before[code].at:
                    assert isinstance(step, steps.Moved | steps.Boarded | steps.Landed | steps.Displaced)
                    is_by_a_card = step.rule in ("abilities.X6", "abilities.X14")
                    assert is_by_a_card or turn.before.board.are_linked(before[code].at, unit.at)
                if unit.strength != before[code].strength:
                    assert isinstance(step, steps.Weakened)
                    assert 0 < unit.strength < before[code].strength
        assert sorted([*turn.state.units, *dead]) == sorted(turn.before.state.units)


@given(seeds)
def test_every_box_is_accounted_for(dice):
    for turn in random_turns(dice):
        written = {box for card in turn.cards.values() for box, _action in card.boxes()}
        accounted_for = {step.box for step in steps_of(turn, steps.BoxStep) if step.box.number}
        assert accounted_for == written


@given(seeds)
def test_no_enemies_are_left_together_in_the_open(dice):
    for turn in random_turns(dice):
        if steps_of(turn, steps.Fired):
            continue  # A card may fire after the battles, and bring enemies together.
        for factions in factions_in_the_open(turn.state.units.values()).values():
            # A war that begins with the next turn has had no battle yet.
            assert not any(turn.before.stances.at_war_with_any(faction, factions) for faction in factions)


@given(seeds)
def test_the_clashes_add_up_to_the_outcome(dice):
    for turn in random_turns(dice):
        for battle in steps_of(turn, steps.Battle):
            check_clashes(battle)


def check_clashes(battle):
    first, second = battle.sides[:2]
    first_engaged = []
    second_engaged = []
    for number, clash in enumerate(battle.clashes, start=1):
        first_pieces = [first.line[index] for index in clash.first]
        second_pieces = [second.line[index] for index in clash.second]
        first_engaged += first_pieces
        second_engaged += second_pieces

        paid = sum(piece.strength for piece in first_pieces if piece.falls)
        owed = sum(piece.strength for piece in second_pieces)
        assert all(piece.falls for piece in second_pieces)
        if all(piece.falls for piece in first_pieces):
            assert paid == owed
        else:
            # Only in the last clash can a piece be too strong for what is left to pay.
            assert number == len(battle.clashes)
            assert paid < owed < paid + first_pieces[-1].strength

    assert sum(piece.strength for piece in second_engaged) == second.total
    assert fallen_with_strength(first_engaged) == fallen_with_strength(first.line)


def fallen_with_strength(pieces):
    return {piece for piece in pieces if piece.falls and piece.strength}


@given(seeds, st.data())
def test_no_readable_card_can_crash_a_turn_or_its_telling(dice, data):
    game = game_perhaps_with_abilities(dice)
    turn = resolve(game, cards_of_jumbled_words(dice, game))
    assert list(broken_invariants(turn.after)) == []
    with using_language(data.draw(st.sampled_from(["ru", "en"]))):
        assert not any("{" in line for line in describe_turn(turn.steps, Names(master_view(game))))
        assert all(compose_report(turn_report(turn, faction)).summary for faction in game.state.factions)


def cards_of_jumbled_words(dice, game):
    """Write a few lines of random words for each unit and faction, and return the cards of those that can be read."""
    state = game.state
    words = [*game.board.sectors, *state.units, *(f"#{serial}" for serial in state.cards), *state.cards]
    words += [*state.items, "=1", "=2"]
    words += ["wait", "embark", "load", "unload", "pillage", "hide", "погрузка", "-", "Old Mill"] * 3
    words += [","] * 12
    heads = [*state.units, *(f"@{faction}" for faction in state.factions)]
    reader = Reader(game)
    cards = []
    for head in heads * 4:
        boxes = " ".join(dice.choices(words, k=dice.randint(0, 6)))
        try:
            cards.append(reader.read_line(f"{head}: {boxes}").card)
        except UnreadableError:
            continue
    return cards


@given(seeds, st.sampled_from(["ru", "en"]))
def test_every_turn_can_be_told_and_explained(dice, language):
    for turn in random_turns(dice):
        why = TurnExplainer(master_view(turn.before), master_view(turn.after), turn.cards, turn.steps)
        with using_language(language):
            texts = [link.text for link in why.explain_step(dice.randrange(len(turn.steps)))]
            texts += describe_turn(turn.steps, Names(master_view(turn.before)))
            texts += [as_text(compose_report(turn_report(turn, faction))) for faction in turn.state.factions]
        assert not any("{" in text or "None" in text for text in texts)


@given(seeds)
def test_energy_keeps_within_its_bounds_and_no_card_fires_twice_for_an_owner(dice):
    for turn in random_turns(dice):
        assert all(0 <= estate.energy <= 10 for estate in turn.state.estates.values())
        fired = [(step.box.head, step.serial) for step in steps_of(turn, steps.Fired)]
        assert len(fired) == len(set(fired))


def test_the_random_worlds_reach_every_kind_of_step():
    reached = set()
    rules_cited = set()
    for seed in range(400):
        for turn in random_turns(Random(seed)):
            reached.update(type(step) for step in turn.steps)
            rules_cited.update(step.rule for step in turn.steps)
    assert rules_cited >= {"abilities.X12", "abilities.X13", "abilities.X14", "abilities.X15"}
    only_after_rulings = {steps.Overruled, steps.Disbanded}
    only_under_own_rules = {steps.Worked, steps.StoodIdle, steps.PaidUpkeep, steps.Unpaid}
    assert set(get_args(steps.Step)) - reached == only_after_rulings | only_under_own_rules
