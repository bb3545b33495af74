"""The readers of War's files and typed fields, and of its tick cards."""

from functools import cache
from random import Random

import numpy as np
import tomli_w

from tests.fuzz.parser import Parser, files, lines, typed
from tests.tabletop.test_files import EXAMPLE as MARCH
from tests.war.clocks import at
from tests.war.files.test_people_rosters import FRESH, PEOPLED
from tests.war.games import campaign_of, game_of, play, scenario_from_file, scenario_of
from tests.war.random_worlds import random_cards
from tests.war.scanning.paper_cards import print_cards, save_photograph
from voevoda.base.paths import bundled_path
from voevoda.storage.store import encode
from voevoda.tabletop.files.march_file import read_march
from voevoda.tabletop.rules.referee import judge
from voevoda.war.campaign import typed_times
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import ORDERS, SCENARIO
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.files.decks import read_deck
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.roster_cells import read_income
from voevoda.war.files.roster_deeds import changes_from_rows
from voevoda.war.files.roster_rows import COLUMNS
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.files.rules_file import deeds_to_adopt, read_rules_file
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.sheet_writer import write_sheet
from voevoda.war.printing.ticks.code import CardCode, parse_code
from voevoda.war.rules.abilities.notation.card_text import write_card
from voevoda.war.rules.deeds.apply_deed import apply_deeds
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import master_view, turn_report
from voevoda.war.scanning.card_reader import CardReader
from voevoda.war.text.report import compose_report
from voevoda.war.text.rules_sheet import rules_sheet

OWN_SCENARIO = scenario_of("L1 2 A1, L2 cavalry A2, X1 fleet S1, L3 X1, T1 hidden scouts A4", **PEOPLED)
ORDER_TABLE = [["unit", "phase 1", "phase 2", "note"], ["L1", "A2", "A3", "in haste"], ["T1", "A3", "", ""]]


@cache
def own_game():
    """Return a game with kinds, resources and people of its own."""
    return scenario_from_file(OWN_SCENARIO).game


@cache
def demo_game():
    return read_scenario(SCENARIO).game


def play_a_turn(game):
    assert list(broken_invariants(game)) == []
    assert encode(game)
    assert rules_sheet(master_view(game))
    turn = resolve(game, random_cards(Random(1), game)) if game.state.cards and game.state.units else play(game)
    assert list(broken_invariants(turn.after)) == []
    for faction in turn.state.factions:
        assert compose_report(turn_report(turn, faction))


def scenario_samples(_folder):
    with_abilities = bundled_path("resources", "abilities", "scenario.toml").read_bytes()
    return {"own.toml": tomli_w.dumps(OWN_SCENARIO), "abilities.toml": with_abilities}


def adopt_rules(path):
    game = plain_game()
    return apply_deeds(game, deeds_to_adopt(read_rules_file(path), game))


@cache
def plain_game():
    return game_of("L1 A1, T1 A2", "K1 red attack")


def order_tables(folder):
    paths = [folder / name for name in ("cards.csv", "cards.tsv", "cards.xlsx")]
    for path in paths:
        write_sheet(ORDER_TABLE, path)
    return {path.name: path.read_bytes() for path in paths}


def reading_cards(game):
    """Return the `read` of a file of cards, which gives the game and the batch."""
    return lambda path: (game(), read_orders(game(), [Source.read(path)]))


def play_batch(result):
    game, batch = result
    assert all("cards." in problem or "orders." in problem for problem in batch.problems)
    assert list(broken_invariants(resolve(game, [line.card for line in batch.lines]).after)) == []


def roster_samples(folder):
    paths = [folder / f"{roster}.{suffix}" for roster in COLUMNS for suffix in ("tsv", "csv")]
    paths.append(folder / "people.xlsx")
    for path in paths:
        write_roster(own_game(), path.stem, path)
    return {path.name: path.read_bytes() for path in paths} | {"people.txt": "Name\tFaction\nIra\tred\nOleg\tblue\n"}


def take_roster(path):
    game = own_game()
    rows = read_roster(path.stem, Source.read(path), resources=game.rules.resources).rows
    return apply_deeds(game, changes_from_rows(game, path.stem, rows, FRESH, "").deeds)


def read_schedule(text):
    """Read the schedule's fields, which the sample parts with bars."""
    times, start, end, deadline, *_more = (*text.split("|"), "", "", "")
    night = typed_times.read_night(start, end)
    typed_times.read_deadline("2030-07-10", deadline)
    return Schedule(times=typed_times.read_times(times, night), night=night)


def find_deadlines(schedule):
    now = at("14:00")
    first = schedule.first_deadline(now)
    assert now < first < schedule.next_deadline(first, first)


def photograph_sample(folder):
    game = folder / "game.voevoda"
    campaign_of(game, "L1 A1").close()
    photograph = save_photograph(folder / "card.jpg", print_cards(game).values(), np.random.default_rng(1), (800, 600))
    return {photograph.name: photograph.read_bytes()}


def read_photograph(path):
    with Campaign(path.with_name("game.voevoda")) as campaign:
        return CardReader(campaign).read_upload(path.read_bytes(), path.name)


def check_nothing_is_ticked(cards):
    assert [card.actions for card in cards if card.is_sure and any(card.actions)] == []


PARSERS = (
    Parser("scenario of War", scenario_samples, lambda path: read_scenario(path).game, play_a_turn),
    Parser("demo's scenario", files(SCENARIO), lambda path: read_scenario(path).game, play_a_turn, is_slow=True),
    Parser(
        "rules of War",
        files(
            *(bundled_path("resources", "rules", f"{name}.toml") for name in ("grain-and-iron", "riders-and-monsters"))
        ),
        adopt_rules,
        play_a_turn,
    ),
    Parser(
        "deck",
        files(bundled_path("resources", "abilities", "deck.toml")),
        read_deck,
        lambda deck: list(map(write_card, deck.values())),
    ),
    Parser("file of cards", files(ORDERS), reading_cards(demo_game), play_batch),
    Parser("table of cards", order_tables, reading_cards(own_game), play_batch),
    Parser("rosters and people", roster_samples, take_roster, play_a_turn),
    Parser(
        "goods",
        lines("iron -2, arms 1", "5", "+3 arms; 2"),
        typed(lambda text: read_income(text, own_game().rules)),
        encode,
    ),
    Parser("schedule", lines("9, 12:30 15.45; 1800|23:00|7|14:20"), typed(read_schedule), find_deadlines),
    Parser(
        "tick card's code",
        lambda _folder: {"code.bin": bytes(CardCode(b"ab", 3, b"signed", "L1"))},
        lambda path: parse_code(path.read_bytes()),
        lambda code: code and bytes(code),
    ),
    Parser("photograph of a card", photograph_sample, read_photograph, check_nothing_is_ticked, is_slow=True),
    Parser("march", lambda _folder: {"march.toml": MARCH}, read_march, lambda march: judge(*march)),
)
