"""What holds in any game with a master's own kinds, resources and people."""

import ast
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
from hypothesis import given
from msgspec.structs import replace

import voevoda.war
from tests.war.games import steps_of
from tests.war.random_deeds import tried
from tests.war.random_own_games import random_own_deed, random_own_game
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.base.checked_fields import Field
from voevoda.base.language import using_language
from voevoda.documents.text import as_text
from voevoda.war.files.house_rules import read_rules
from voevoda.war.rules.model import deeds, steps
from voevoda.war.rules.model.goods import negated, total_of
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.kinds import STANDARD_KINDS
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.position import replay
from voevoda.war.rules.model.state import Game, State
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import faction_view, master_view, turn_report
from voevoda.war.text.deeds import describe_deed
from voevoda.war.text.names import Names
from voevoda.war.text.report import compose_report
from voevoda.war.text.step_sentences import describe_step

NEW_NAMES = {key: f"new-{number}" for number, key in enumerate(STANDARD_KINDS)}


def with_old_names(record):
    text = msgspec.json.encode(record).decode()
    for old, new in NEW_NAMES.items():
        text = text.replace(f'"{new}"', f'"{old}"')
    return text


def renamed(game):
    """Return the game with every unit of a new kind, which a scenario has made `like` its old one."""
    scenario = Field({"kinds": {new: {"like": old} for old, new in NEW_NAMES.items()}})
    rules = replace(read_rules(scenario), settings=game.rules.settings)
    assert scenario.problems == []
    units = {code: replace(unit, kind=NEW_NAMES[unit.kind]) for code, unit in game.state.units.items()}
    return Game(game.board, rules, replace(game.state, units=units))


@given(seeds)
def test_k1_a_new_name_for_every_kind_changes_no_result(dice):
    game = random_game(dice)
    twin = renamed(game)
    for _turn in range(2):
        cards = random_cards(dice, game)
        turn = resolve(game, cards)
        twin_turn = resolve(twin, cards)
        assert with_old_names(twin_turn.steps) == with_old_names(turn.steps)
        assert with_old_names(twin_turn.state) == with_old_names(turn.state)
        assert twin_turn.questions == turn.questions
        game = turn.after
        twin = twin_turn.after
        for faction in game.state.factions:
            seen = faction_view(game, faction).tokens
            assert with_old_names(faction_view(twin, faction).tokens) == with_old_names(seen)


def test_no_code_asks_for_a_kind_of_unit_by_its_name():
    package = Path(voevoda.war.__file__).parent
    asking = set()
    for path in package.rglob("*.py"):
        constants = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant)]
        if any(node.value in ("army", "scouts", "engine", "bluff") for node in constants):
            asking.add(path.relative_to(package).as_posix())
    # "fleet" is left out, since it is also the name of a field of steps.
    assert asking == {"rules/model/kinds.py", "files/starting_kit.py"}


def random_own_turns(dice, count=3):
    game = random_own_game(dice)
    for _turn in range(count):
        turn = resolve(game, random_cards(dice, game))
        yield turn
        game = turn.after


def accounts_in(state):
    people = [Account(person.faction, key) for key, person in state.people.items()]
    return [*map(Account, state.factions), *people]


def all_goods(state):
    return total_of(state.purse(account).goods for account in accounts_in(state))


@given(seeds)
def test_a_turn_changes_each_resource_by_just_what_the_enterprises_yield_and_the_units_eat(dice):
    for turn in random_own_turns(dice):
        rules = turn.before.rules
        idle = {step.enterprise for step in steps_of(turn, steps.StoodIdle)}
        for county in turn.before.state.counties.values():
            idle |= {enterprise.id for enterprise in county.enterprises if enterprise.idle_until >= turn.number}
        changes = [
            enterprise.income_under(rules)
            for county in turn.state.counties.values()
            if county.holder not in (None, "beasts")
            for enterprise in county.enterprises
            if enterprise.id not in idle
        ]
        for step in steps_of(turn, steps.PaidUpkeep):
            changes += [negated(rules.upkeep_of(turn.before.state.units[code].kind)) for code in step.units]
        assert all_goods(turn.state) == total_of([all_goods(turn.before.state), *changes])
        assert list(broken_invariants(turn.after)) == []
        assert all(estate.treasury >= 0 for estate in turn.state.estates.values())


@given(seeds)
def test_e8_every_unit_that_lives_is_either_paid_for_or_said_to_be_unpaid(dice):
    for turn in random_own_turns(dice):
        told = Counter(code for step in steps_of(turn, steps.PaidUpkeep) for code in step.units)
        told.update(step.unit for step in steps_of(turn, steps.Unpaid))
        for code, unit in turn.state.units.items():
            costs_anything = unit.faction != "beasts" and bool(turn.before.rules.upkeep_of(unit.kind))
            assert told[code] == int(costs_anything)


@given(seeds)
def test_each_purse_changes_by_just_what_its_ledger_says(dice):
    opening = random_own_game(dice)
    game = opening
    for _deed in range(25):
        game = tried(game, random_own_deed(dice, game))
    after = resolve(game, random_cards(dice, game)).state
    for account in accounts_in(after):
        purse = after.purse(account)
        written = total_of({line.resource: line.amount} for line in purse.ledger)
        assert purse.goods == total_of([opening.state.purse(account).goods, written])


@given(seeds)
def test_trade_inheritance_and_going_over_conserve_every_resource(dice):
    game = random_own_game(dice)
    for _deed in range(40):
        deed = random_own_deed(dice, game)
        after = tried(game, deed)
        if isinstance(deed, deeds.Trade | deeds.Pay | deeds.PersonDeed):
            assert all_goods(after.state) == all_goods(game.state)
        assert list(broken_invariants(after)) == []
        game = after


@given(seeds)
def test_l1_every_owner_is_a_person_of_the_things_faction(dice):
    game = random_own_game(dice)
    for _deed in range(40):
        game = tried(game, random_own_deed(dice, game))
    game = resolve(game, random_cards(dice, game)).after
    state = game.state
    owned = [(unit.faction, unit.owner) for unit in state.units.values()]
    owned += [(card.faction, card.owner) for card in state.cards.values() if not card.spent]
    owned += [(county.holder, works.owner) for county in state.counties.values() for works in county.enterprises]
    assert [(faction, owner) for faction, owner in owned if owner and not game.roll.owner(faction, owner)] == []


def shuffled(dice, table):
    return dict(dice.sample(list(table.items()), len(table)))


@given(seeds)
def test_t4_the_order_of_entry_never_matters(dice):
    game = random_own_game(dice)
    cards = random_cards(dice, game)
    state = game.state
    counties = {
        code: replace(county, enterprises=tuple(dice.sample(county.enterprises, len(county.enterprises))))
        for code, county in shuffled(dice, state.counties).items()
    }
    tables = {name: shuffled(dice, getattr(state, name)) for name in ("units", "people", "purses", "estates", "cards")}
    rules = replace(game.rules, kinds=shuffled(dice, game.rules.kinds), upkeep=shuffled(dice, game.rules.upkeep))
    twin = Game(game.board, rules, replace(state, counties=counties, **tables))

    turn = resolve(game, cards)
    twin_turn = resolve(twin, dice.sample(cards, len(cards)))
    assert without_enterprise_lists(twin_turn.steps) == without_enterprise_lists(turn.steps)
    assert twin_turn.state.purses == turn.state.purses
    assert twin_turn.state.units == turn.state.units
    for faction, estate in turn.state.estates.items():
        assert twin_turn.state.estates[faction].goods == estate.goods
        assert twin_turn.state.estates[faction].ledger == estate.ledger


def without_enterprise_lists(done):
    """Leave out the steps that list a county's enterprises as they stand in it, which decides nothing."""
    return [step for step in done if not isinstance(step, steps.Scouted | steps.Razed)]


@given(seeds)
def test_a_turn_is_stored_and_replayed_whole(dice):
    for turn in random_own_turns(dice, count=2):
        stored_steps = msgspec.json.decode(msgspec.json.encode(turn.steps), type=list[steps.Step])
        assert replay(turn.before, stored_steps) == turn.state
        assert msgspec.json.decode(msgspec.json.encode(turn.state), type=State) == turn.state


@given(seeds)
def test_every_step_deed_and_report_has_its_words(dice):
    game = random_own_game(dice)
    names = Names(master_view(game))
    done = [random_own_deed(dice, game) for _deed in range(10)]
    for deed in done:
        game = tried(game, deed)
    turn = resolve(game, random_cards(dice, game))
    with using_language(dice.choice(["en", "ru"])):
        texts = [describe_deed(deed, names) for deed in done]
        texts += [describe_step(step, names) for step in turn.steps]
        texts += [as_text(compose_report(turn_report(turn, faction))) for faction in turn.state.factions]
    assert [text for text in texts if "{" in text or "None" in text or "Name(" in text] == []


def test_the_random_games_reach_every_step_of_the_economy_and_every_deed_about_people():
    reached = set()
    for seed in range(40):
        dice = Random(seed)
        for turn in random_own_turns(dice):
            reached.update(type(step) for step in turn.steps)
        game = random_own_game(dice)
        for _deed in range(20):
            deed = random_own_deed(dice, game)
            if tried(game, deed) is not game:
                reached.add(type(deed))
    assert reached >= {steps.Earned, steps.Worked, steps.StoodIdle, steps.PaidUpkeep, steps.Unpaid, steps.Disbanded}
    assert reached >= {deeds.Trade, deeds.PutPerson, deeds.GoOver, deeds.Bequeath, deeds.MergePeople}
