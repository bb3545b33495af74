"""The manual's examples run, and its rules have tests."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

import pytest

from tests.realm.board import Board
from voevoda.base.language import using_language
from voevoda.base.toml_file import TomlFile
from voevoda.realm.files.applications import applicants_in
from voevoda.realm.files.inbox import Inbox
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.files.scenario import read_scenario
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.world import Caravan, Force, Offer, Ship, Spy, TradeRoute, Unit
from voevoda.realm.rules.orders.lines import verb_of
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.text.faults import command_usage
from voevoda.realm.text.rulebook import command_explanations

DOCS = Path(__file__).parents[2] / "docs"
PORT = (19, 8)
FOREIGN_CITY = (15, 8)

in_each_language = pytest.mark.parametrize("language", ["en", "ru"])


def manual_page(name, language):
    folder = DOCS if language == "en" else DOCS / language
    return (folder / name).read_text("utf-8")


def example_commands(language):
    """Return the first column of the players' guide's tables of commands."""
    return re.findall(r"^\| `(.*?)` \|", manual_page("realm-players.md", language), re.MULTILINE)


def code_block(page, kind):
    """Return the text of a page's first fenced block of this kind."""
    return re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1]


def as_mail(text):
    return Mail(place="guide", source="guide", text=text, sent=datetime.now(UTC))


def guides_board():
    """Return a board that has everything that the guide's examples name."""
    board = Board()
    add_cities(board)
    board.teach("sailing")
    # The examples are for turn 3.
    board.play()
    board.play()
    board.world.name = "north"
    state = board["1"]
    state.password = "raven724"
    state.treasury = 1000
    state.heard = ("worship",)
    add_forces(board.world)
    add_foreign_trade(board.world)
    return board


def add_cities(board):
    items = dict.fromkeys(("spear", "mail", "wood", "stone", "ballista", "galley"), 100)
    board.city(PORT, code="C1001", goods=items | {"food": 9000, "coins": 9000})
    board.city((15, 12), code="C1002")
    board.city(FOREIGN_CITY, owner="2", code="C2001", goods={"stone": 50, "food": 9000})
    board.building("C1001", "workshop", workers=100, code="B1001")
    board.building("C1001", "shipyard", workers=100)


def add_forces(world):
    places = {"A1001": PORT, "A1002": PORT, "A1003": (10, 12), "F1001": PORT, "F1002": (20, 12)}
    for code, at in places.items():
        world.forces[code] = Force(code, "1", at, is_fleet=code.startswith("F"))
    for code, force in {"U1001": "A1001", "U1002": "A1001", "U1003": "F1002", "U1004": "A1003"}.items():
        world.units[code] = Unit(code, "1", force, home="C1001", people=50, weapon="spear")
    for code, fleet in {"S1001": "F1001", "S1002": "F1002"}.items():
        world.ships[code] = Ship(code, "1", fleet, home="C1001", people=20, hull="galley", hits=20)
    world.units["U1003"].aboard = "S1002"
    world.caravans["K1001"] = Caravan("K1001", "1", "A1002", goods={"wood": 5})
    world.spies["X1001"] = Spy("X1001", "1", PORT, xp=20)


def add_foreign_trade(world):
    world.offers["O2001"] = Offer("O2001", "2", "C2001", FOREIGN_CITY, goods={"stone": 50}, price=Fraction(2))
    path = tuple((x, 8) for x in range(16, 20))
    world.routes["T2001"] = TradeRoute(
        "T2001", "2", origin="C2001", end="C1001", partner="1", gives={"stone": 5}, takes={"coins": 9}, path=path
    )


def step_types_after(orders):
    return [type(step) for step in guides_board().play(orders).steps]


@in_each_language
def test_the_guide_has_every_command(language):
    verbs = [verb_of(example) for example in example_commands(language)]
    assert sorted(verbs) == sorted(VERBS)
    with using_language("ru"):
        russian_verbs = [command_usage(verb).split()[0] for verb in verbs]
    assert russian_verbs == [example.split()[0] for example in example_commands("ru")]


@in_each_language
def test_a_commands_help_has_no_link(language):
    """A form shows the guide's row as plain text, where a link would show as its Markdown."""
    with using_language(language):
        explanations = command_explanations()
    assert [verb for verb, text in explanations.items() if "](" in text] == []


@pytest.mark.parametrize(
    ("english", "russian"),
    list(zip(example_commands("en"), example_commands("ru"), strict=True)),
    ids=[verb_of(example) for example in example_commands("en")],
)
def test_an_example_is_obeyed_alike_in_both_languages(english, russian):
    step_types = step_types_after(english)
    assert step_types != step_types_after("# nothing")
    assert step_types == step_types_after(russian)


@in_each_language
def test_the_example_application_is_read(language):
    text = code_block(manual_page("realm-players.md", language), "application")
    ((application, _prose),) = applicants_in(as_mail(text), guides_board().world, remarks=[])
    assert application.email == "olga@example.org"
    assert application.mode == "compact"
    assert application.password == "raven724"


@in_each_language
def test_the_example_letter_is_obeyed(language):
    board = guides_board()
    text = code_block(manual_page("realm-players.md", language), "orders")
    inbox = Inbox(board.world, standing={}, mails=[as_mail(text)])
    assert inbox.problems == []
    assert inbox.remarks == []
    board.play(inbox.letters["1"].body)
    assert len(board.all(steps.Begun)) == 1
    assert len(board.all(steps.Founded)) == 1
    assert len(board.all(steps.Moved)) == 2


@in_each_language
def test_every_rule_has_a_test(language):
    rules = re.findall(r"^- \*\*R(\d+)\.(\d+)\*\*", manual_page("realm-rules.md", language), re.MULTILINE)
    test_code = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    tested_rules = re.findall(r"def test_r(\d+)_(\d+)_", test_code)
    assert len(rules) == 75
    assert set(rules) == set(tested_rules)


@in_each_language
def test_the_masters_examples_load(language, tmp_path):
    page = manual_page("realm.md", language)
    for kind in ("data", "realm"):
        (tmp_path / kind).write_text(code_block(page, kind), encoding="utf-8")
    assert read_rules(tmp_path / "data").victory.last_turn == 60
    game = read_scenario(TomlFile(tmp_path / "realm")).make_game()
    assert [state.steward for state in game.world.states.values()] == [False, True]
