"""What holds whatever is ordered. VOEVODA_EXAMPLES makes the games more."""

import os
from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.realm.board import check_letter
from tests.realm.long_game import stewards, tally, turns
from tests.realm.unruly import crowded, unruly_turns
from voevoda.base.language import Name, speaking
from voevoda.realm.campaign.json_output import report_json
from voevoda.realm.printing.delivery import Packet
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of, balanced, holdings
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.planet import Deposit, Planet
from voevoda.realm.rules.model.position import copy_of, replay
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.world import Force, Spy, Unit
from voevoda.realm.rules.orders.parser import Parser, verb_of
from voevoda.realm.rules.orders.words import KEYWORDS, LISTS, VERBS
from voevoda.realm.rules.steward import write_orders
from voevoda.realm.rules.turn.order_preview import foresee
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import master_view, state_view, turn_reports
from voevoda.realm.text.letters import reworded
from voevoda.realm.text.names import Names
from voevoda.realm.text.report import report_document
from voevoda.realm.text.sentences import tell

SEEDS = range(int(os.environ.get("VOEVODA_EXAMPLES", "150")) // 15)


@cache
def played():
    return [pair for seed in SEEDS for pair in unruly_turns(seed)]


def test_the_world_changes_only_by_steps_and_nothing_goes_negative():
    for turn, letters in played():
        assert list(broken_invariants(turn.after)) == []
        assert replay(turn.before, turn.steps) == turn.state
        assert resolve(turn.before, dict(reversed(letters.items()))) == turn


def test_every_person_good_and_coin_is_accounted_for():
    causes = set()
    for report in (one for turn, _ in played() for one in turn_reports(turn).values()):
        (before, after), code = (report.before.world, report.view.world), report.view.reader
        accounts, taken = (
            accounts_of(report.events, code),
            [s.city for s in report.events if isinstance(s, steps.Captured)],
        )
        books = [
            (key, holdings(before.cities[key]) if key in before.cities else {}, holdings(city))
            for key, city in after.cities.items()
            if city.owner == code and key not in taken
        ]
        books += [(TREASURY, *({"coins": one.states[code].treasury} for one in (before, after)))] * (
            not after.states[code].is_out
        )
        for key, opening, closing in books:
            causes |= balanced(accounts.get(key, {}), opening, closing)[1].keys()
    assert (len(causes) >= 14, "other" in causes) == (True, False)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_step_and_report_can_be_told(language):
    kinds = set()
    with speaking(language):
        for turn, _ in played()[::2]:
            names = Names(master_view(turn.after), master_view(turn.before))
            kinds |= {type(step) for step in turn.steps if tell(step, names) and step.rule.startswith("realm.R")}
            assert all(report_document(one).summary for one in turn_reports(turn).values())
    assert len(kinds) >= len(get_args(steps.Step)) - 12


def test_the_check_before_a_turn_foretells_what_is_skipped_before_moving():
    for turn, letters in played()[::3]:
        for code, letter in letters.items():
            early = {
                n for n, line in enumerate(letter.split("\n"), 2) if line and VERBS[verb_of(line)].stage == "premove"
            }
            early -= {
                n
                for n, line in enumerate(letter.split("\n"), 2)
                if verb_of(line) in ("buy", "trade", "accept", "cancel")
            }
            real = {step.line for step in turn.steps if isinstance(step, steps.Skipped) and step.told == (code,)}
            assert {
                step.line for step in foresee(state_view(turn.before, code), letter).skipped
            } & early == real & early


def with_other_secrets(game, dice):
    """State 1 is at peace with all, and none of this is in its sight."""
    world, known, rows = copy_of(game.world), state_view(game, "1").planet, list(game.planet.rows)
    for state in (one for code, one in world.states.items() if code != "1"):
        state.password, state.email, state.points = "another!", "x@example.org", {"herbalism": dice.randint(1, 400)}
        state.treasury += 777 * bool(Survey(game).capital_of(state.code))
        state.known = (*state.known, "printing")
        world.spies[f"X{state.code}"] = Spy(f"X{state.code}", state.code, (19, 6), 0)
    for city in (one for one in world.cities.values() if one.owner != "1"):
        city.people, city.tax, city.health = city.people + dice.randint(1, 900), dice.randint(0, 30), Fraction(77)
        city.goods = city.goods | {"cannon": 5, "coins": city.goods.get("coins", 0) + 999}
    for force in (one for one in world.forces.values() if one.owner != "1"):
        force.tactic, force.name = "defence", Name("Secret")
    assert not known.is_known((9, 12))
    rows[12] = f"{rows[12][:9]}M{rows[12][10:]}"
    world.forces["A1"], world.units["U1"] = Force("A1", "2", (9, 12)), Unit("U1", "2", "A1", "C2", 10, "musket")
    deposits = (Deposit((9, 12), "gold", Fraction(1)), Deposit((18, 6), "saltpetre", Fraction(1)))
    return Game(Planet(tuple(rows), deposits), game.rules, world)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_report_does_not_change_with_what_its_state_cannot_see(seed, qapp):
    dice, game = Random(seed), crowded(seed)
    for state in game.world.states.values():
        state.stances = dict.fromkeys(state.stances, "peace" if seed % 2 else "neutral")
    game = resolve(game, {}).after  # without any ally's sight
    other, orders = with_other_secrets(game, dice), next(unruly_turns(seed))[1]["1"]
    # A mission or a purchase would rightly find some of it out.
    orders = "\n".join(line for line in orders.split("\n") if not line.lower().startswith(("mission", "move")))
    one, two = (
        turn_reports(resolve(g, {"1": orders, "2": secret}))["1"]
        for g, secret in ((game, ""), (other, "TAX C2 3\nSPY C2"))
    )
    assert one == two
    assert check_letter(state_view(game, "1"), orders) == check_letter(state_view(other, "1"), orders)
    assert dict(Packet(one).files()) == dict(Packet(two).files())
    next(city for city in other.state.cities.values() if city.at == (16, 8)).name = Name("Seen")
    assert report_json(turn_reports(resolve(other, {"1": orders}))["1"]) != report_json(one)


WORDS = [
    text
    for name in (*KEYWORDS.values(), *(n for one in LISTS.values() for n in one.values()))
    for text in name.spellings
]
WORDS += [
    "C1",
    "C2",
    "B1",
    "C101",
    "A107",
    "U108",
    "F109",
    "S110",
    "K112",
    "X113",
    "spear",
    "galley",
    "road",
    "farm",
    "5",
    "0",
]
WORDS += ["1,5", "19,8", "999999999", "-1", "3NE", '"', '""', "«a b»", "#", "²", "٣", "1e9", "END"]
LINES = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from([text for one in VERBS.values() for text in one.word.spellings]) | st.text(max_size=8),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=7),
)
VIEW = state_view(crowded(0), "1")


@given(st.lists(LINES, max_size=25).map("\n".join))
def test_any_text_is_read_or_told_why_not(body):
    assert all(line.startswith("Line ") and line.isprintable() for line in check_letter(VIEW, body))


def test_a_letter_past_the_limits_is_cut_short():
    faults = check_letter(VIEW, "MOVE A107 " + "N " * 2000 + "\nMOVE A107 999N\n" + "TAX C1 5\n" * 2500)
    assert [one.split(": ")[1] for one in faults] == [
        "The line is longer than 2000 characters.",
        "A route has up to 400 steps.",
        "Only the first 2000 commands are read.",
    ]


def test_stewards_play_a_short_game():
    game, counts = stewards(1), Counter()
    start = Survey(game)
    for turn in turns(game, 40):
        assert list(broken_invariants(turn.after)) == []
        counts += tally(turn.steps)
    end = Survey(turn.after)
    assert all(end.people_of(code) > 2 * start.people_of(code) for code in game.world.states)
    for what in (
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
        assert counts[what], what
    assert (counts["Skipped"] < counts["commands"] / 100, counts["hungry"] < counts["Ate"] / 50) == (True, True)


def test_a_stewards_orders_mean_the_same_in_russian():
    for turn, _ in played()[::4]:
        orders, parser = write_orders(state_view(turn.before, "1")), Parser(turn.before.rules)
        with speaking("ru"):
            russian = reworded(orders, turn.before.rules)
        assert ("WORK" in russian, [one[2:] for one in parser.read(russian)]) == (
            False,
            [one[2:] for one in parser.read(orders)],
        )
