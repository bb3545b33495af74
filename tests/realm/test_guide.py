"""The manual's examples run, and its rules have tests."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

import pytest

from tests.realm.board import Board
from voevoda.base.language import speaking
from voevoda.base.toml_file import TomlFile
from voevoda.realm.files.applications import read_application
from voevoda.realm.files.letters import Post
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.new_game import read_founding
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.world import Caravan, Force, Offer, Ship, Spy, TradeRoute, Unit
from voevoda.realm.rules.orders.parser import verb_of
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.text.faults import usage

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = [(DOCS / folder / "realm-players.md").read_text("utf-8") for folder in ("", "ru")]
EXAMPLES = [re.findall(r"^\| `(.*?)` \|", guide, re.MULTILINE) for guide in GUIDES]


def guides_world():
    b, port = Board(), (19, 8)
    goods = dict.fromkeys(("spear", "mail", "wood", "stone", "ballista", "galley"), 100) | {"food": 9000, "coins": 9000}
    b.city(port, code="C1001", goods=goods)
    b.city((15, 12), code="C1002")
    b.city((15, 8), "2", code="C2001", goods={"stone": 50, "food": 9000})
    b.building("C1001", "workshop", 100, code="B1001")
    b.building("C1001", "shipyard", 100)
    b.teach("sailing")
    world = b.play().play().world
    world.name, b["1"].password, b["1"].treasury, b["1"].heard = "north", "raven724", 1000, ("worship",)
    for code, at in (("A1001", port), ("A1002", port), ("A1003", (10, 12)), ("F1001", port), ("F1002", (20, 12))):
        world.forces[code] = Force(code, "1", at, code[0] == "F")
    for code, force in (("U1001", "A1001"), ("U1002", "A1001"), ("U1003", "F1002"), ("U1004", "A1003")):
        world.units[code] = Unit(code, "1", force, "C1001", 50, "spear", aboard="S1002" * (force == "F1002"))
    for number in "12":
        world.ships[f"S100{number}"] = Ship(f"S100{number}", "1", f"F100{number}", "C1001", 20, "galley", 20)
    world.caravans["K1001"], world.spies["X1001"] = (
        Caravan("K1001", "1", "A1002", {"wood": 5}),
        Spy("X1001", "1", port, 20),
    )
    world.offers["O2001"] = Offer("O2001", "2", "C2001", (15, 8), {"stone": 50}, Fraction(2))
    path = tuple((x, 8) for x in range(16, 20))
    world.routes["T2001"] = TradeRoute("T2001", "2", "C2001", "C1001", "1", {"stone": 5}, {"coins": 9}, path)
    return b


def block(guide, kind):
    return Mail("guide", "guide", re.search(rf"```{kind}\n(.*?)```", guide, re.S)[1], datetime.now(UTC))


@pytest.mark.parametrize("examples", EXAMPLES, ids=["en", "ru"])
def test_the_guide_has_every_command(examples):
    assert sorted(map(verb_of, examples)) == sorted(VERBS)
    with speaking("ru"):
        assert [usage(verb).split()[0] for verb in map(verb_of, examples)] == [one.split()[0] for one in EXAMPLES[1]]


@pytest.mark.parametrize(("english", "russian"), list(zip(*EXAMPLES, strict=True)), ids=map(verb_of, EXAMPLES[0]))
def test_an_example_is_obeyed_alike_in_both_languages(english, russian):
    idle, *obeyed = ([type(s) for s in guides_world().play(orders).steps] for orders in ("# nothing", english, russian))
    assert idle != obeyed[0] == obeyed[1]


@pytest.mark.parametrize("guide", GUIDES, ids=["en", "ru"])
def test_the_letter_and_the_application(guide):
    b = guides_world()
    application = read_application(block(guide, "application"), b.world)
    assert (application.email, application.mode, application.password) == ("olga@example.org", "compact", "raven724")
    post = Post(b.world, {}, [block(guide, "orders")])
    assert (post.problems, post.remarks) == ([], [])
    b.play(post.letters["1"].body)
    assert [len(b.all(kind)) for kind in (steps.Begun, steps.Founded, steps.Moved)] == [1, 1, 2]


@pytest.mark.parametrize("folder", ["", "ru"])
def test_every_rule_has_a_test(folder):
    rules = re.findall(r"^- \*\*R(\d+)\.(\d+)\*\*", (DOCS / folder / "realm-rules.md").read_text("utf-8"), re.MULTILINE)
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    assert (len(rules), set(rules)) == (75, set(re.findall(r"def test_r(\d+)_(\d+)_", tests)))


@pytest.mark.parametrize("folder", ["", "ru"])
def test_the_masters_examples_load(folder, tmp_path):
    page = (DOCS / folder / "realm.md").read_text("utf-8")
    for kind in ("data", "realm"):
        (tmp_path / kind).write_text(block(page, kind).text, encoding="utf-8")
    assert read_rules(tmp_path / "data").victory.last_turn == 60
    assert [one.steward for one in read_founding(TomlFile(tmp_path / "realm")).game().state.states.values()] == [
        False,
        True,
    ]
