"""What holds whatever is ordered. VOEVODA_EXAMPLES makes the games more."""

import os
from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.realm.board import check_letter
from tests.realm.long_game import count_events, game_of_stewards, play_turns
from tests.realm.unruly import crowded, unruly_turns
from voevoda.base.language import Name, using_language
from voevoda.realm.campaign.json_output import report_json
from voevoda.realm.printing.packet import ReportPacket
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of, balanced, holdings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Deposit, Planet
from voevoda.realm.rules.model.replay import copy_world, replay
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Force, Spy, Unit
from voevoda.realm.rules.orders.lines import verb_of
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import master_view, state_view, turn_reports
from voevoda.realm.text.names import Names
from voevoda.realm.text.report import compose_report
from voevoda.realm.text.step_sentences import describe_step
from voevoda.realm.text.steward_orders import translate_steward_orders

SEEDS = range(int(os.environ.get("VOEVODA_EXAMPLES", "150")) // 15)
# What comes of these depends on what other states do in the same turn.
UNFORESEEABLE_VERBS = ("buy", "trade", "accept", "cancel")

# Eight turns of random orders seldom bring these about.
RARE_STEPS = {
    *(steps.Captured, steps.Sacked, steps.MilitiaLost, steps.Rehomed, steps.Wrecked, steps.Carried),
    *(steps.Enrolled, steps.FoundingFailed, steps.Improved, steps.Repaired),
    *(steps.Met, steps.Ruled, steps.Titled, steps.Eliminated, steps.Won),
}


@cache
def played():
    """Return every turn of the unruly games, with its letters."""
    return [pair for seed in SEEDS for pair in unruly_turns(seed)]


def test_the_world_changes_only_by_steps_and_nothing_goes_negative():
    for turn, letters in played():
        assert list(broken_invariants(turn.after)) == []
        assert replay(turn.before, turn.steps) == turn.state
        assert resolve(turn.before, dict(reversed(letters.items()))) == turn


def balances_in(report):
    """Yield the key, the opening and the closing balance of each account that a report's reader keeps."""
    reader = report.view.reader
    before = report.before.world
    after = report.view.world
    captured = [step.city for step in report.events if isinstance(step, steps.Captured)]
    for code, city in after.cities.items():
        if city.owner == reader and code not in captured:
            opening = holdings(before.cities[code]) if code in before.cities else {}
            yield code, opening, holdings(city)
    if not after.states[reader].is_out:
        yield TREASURY, {"coins": before.states[reader].treasury}, {"coins": after.states[reader].treasury}


def test_every_person_good_and_coin_is_accounted_for():
    causes = set()
    for turn, _letters in played():
        for reader, report in turn_reports(turn).items():
            accounts = accounts_of(report.events, reader)
            for key, opening, closing in balances_in(report):
                _opening, account = balanced(accounts.get(key, {}), opening, closing)
                causes.update(account)
    assert len(causes) >= 14
    assert "other" not in causes


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_step_and_report_can_be_told(language):
    kinds = set()
    with using_language(language):
        for turn, _letters in played()[::2]:
            names = Names(master_view(turn.after), master_view(turn.before))
            for step in turn.steps:
                assert describe_step(step, names)
                assert step.rule.startswith("realm.R")
                kinds.add(type(step))
            assert all(compose_report(report).summary for report in turn_reports(turn).values())
    assert kinds | RARE_STEPS == set(get_args(steps.Step))


def foreseeable_lines(letter):
    numbers = set()
    for number, line in enumerate(letter.split("\n"), start=2):
        verb = verb_of(line)
        if line and VERBS[verb].stage == "premove" and verb not in UNFORESEEABLE_VERBS:
            numbers.add(number)
    return numbers


def test_the_check_before_a_turn_foretells_what_is_skipped_before_moving():
    for turn, letters in played()[::3]:
        for code, letter in letters.items():
            foreseeable = foreseeable_lines(letter)
            foreseen = {step.line for step in preview_orders(state_view(turn.before, code), letter).skipped}
            skipped = {step.line for step in turn.steps if isinstance(step, steps.Skipped) and step.told == (code,)}
            assert foreseen & foreseeable == skipped & foreseeable


def with_other_secrets(game, dice):
    """Return the game with many changes that state 1, which is at peace with all, cannot see."""
    world = copy_world(game.world)
    for code, state in world.states.items():
        if code == "1":
            continue
        state.password = "another!"
        state.email = "x@example.org"
        state.points = {"herbalism": dice.randint(1, 400)}
        state.known = (*state.known, "printing")
        if Survey(game).capital_of(code):
            state.treasury += 777
        world.spies[f"X{code}"] = Spy(f"X{code}", code, at=(19, 6), xp=0)
    for city in world.cities.values():
        if city.owner != "1":
            city.people += dice.randint(1, 900)
            city.tax = dice.randint(0, 30)
            city.health = Fraction(77)
            city.goods = city.goods | {"cannon": 5, "coins": city.goods.get("coins", 0) + 999}
    for force in world.forces.values():
        if force.owner != "1":
            force.tactic = "defence"
            force.name = Name("Secret")

    unseen = (9, 12)
    assert not state_view(game, "1").planet.is_known(unseen)
    x, y = unseen
    rows = list(game.planet.rows)
    rows[y] = f"{rows[y][:x]}M{rows[y][x + 1 :]}"
    world.forces["A1"] = Force("A1", "2", unseen)
    world.units["U1"] = Unit("U1", "2", force="A1", home="C2", people=10, weapon="musket")
    deposits = (Deposit(unseen, "gold", Fraction(1)), Deposit((18, 6), "saltpetre", Fraction(1)))
    return Game(Planet(tuple(rows), deposits), game.rules, world)


def first_states_report(game, letters):
    return turn_reports(resolve(game, letters))["1"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_report_does_not_change_with_what_its_state_cannot_see(seed, qapp):
    game = crowded(seed)
    for state in game.world.states.values():
        state.stances = dict.fromkeys(state.stances, "peace" if seed % 2 else "neutral")
    game = resolve(game, {}).after  # without any ally's sight
    other_game = with_other_secrets(game, Random(seed))
    _turn, letters = next(unruly_turns(seed))
    letter = letters["1"]
    # A mission would rightly find some of it out.
    orders = "\n".join(line for line in letter.split("\n") if not line.lower().startswith("mission"))

    report = first_states_report(game, {"1": orders, "2": ""})
    other_report = first_states_report(other_game, {"1": orders, "2": "TAX C2 3\nSPY C2"})
    # Only its share of the score, and the largest, rightly hang on what the others have.
    other_report.race = replace(other_report.race, share=report.race.share, largest_share=report.race.largest_share)
    assert report == other_report
    assert check_letter(state_view(game, "1"), letter) == check_letter(state_view(other_game, "1"), letter)
    assert dict(ReportPacket(report).files()) == dict(ReportPacket(other_report).files())

    # What it can see does change its report.
    Survey(other_game).city_at((16, 8)).name = Name("Seen")
    assert report_json(first_states_report(other_game, {"1": orders})) != report_json(report)


def test_a_view_is_not_a_game_and_has_no_seed():
    game = crowded(0)
    for view in (master_view(game), state_view(game, "1")):
        assert not isinstance(view, Game)
        assert view.world.seed == ""


def test_stewards_play_a_short_game():
    game = game_of_stewards(1, rules=classic_rules())
    start = Survey(game)
    counts = Counter()
    for turn in play_turns(game, 40):
        assert list(broken_invariants(turn.after)) == []
        counts += count_events(turn.steps)
    end = Survey(turn.after)
    assert all(end.people_of(code) > 2 * start.people_of(code) for code in game.world.states)
    for event in (
        "Founded",
        "studied",
        "Built",
        "Improved",
        "Spied",
        "sales abroad",
        "Delivered",
        "land battles",
        "war",
    ):
        assert counts[event], event
    assert counts["Skipped"] < counts["commands"] / 100
    assert counts["hungry"] < counts["Ate"] / 50


def meaning_of(letter, rules):
    return [(command.verb, command.values, command.fault) for command in Parser(rules).read(letter)]


def test_a_stewards_orders_mean_the_same_in_russian():
    for turn, _letters in played()[::4]:
        rules = turn.before.rules
        orders = write_orders(state_view(turn.before, "1"))
        with using_language("ru"):
            russian = translate_steward_orders(orders, rules)
        assert "WORK" not in russian
        assert meaning_of(russian, rules) == meaning_of(orders, rules)
