import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from msgspec.structs import replace
from pypdf import PdfReader

from tests.games import game_of, play, read, scenario_of
from tests.worlds import random_cards, random_game, seeds
from voevoda.atlas.plan import Plan
from voevoda.drawing.outlines import Outlines
from voevoda.language import Name, speaking
from voevoda.narration.report import compose
from voevoda.paper import write_reports
from voevoda.paper.packets import render
from voevoda.paper.text import as_text
from voevoda.war.resolve import resolve
from voevoda.war.secrecy import opening_report, turn_report
from voevoda.war.state import Game, Unit

pytestmark = pytest.mark.usefixtures("qapp")


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split())


def text_of(turn, faction):
    return as_text(compose(turn_report(turn, faction)))


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["Rowan March", "Iron Company", "is not adjacent to A6", "Battle in E2", "is being pillaged", "Oxmoor"]),
        ("ru", ["Рябиновая марка", "Железная рота", "не граничит с A6", "Бой в E2", "идёт погром", "Волово"]),
    ],
)
def test_every_format_tells_the_factions_turn(demo, language, phrases):
    with speaking(language):
        document = compose(turn_report(demo.preview(), "red"))
        pdf, html, text = (
            render(document, Outlines(Plan.of(demo.game.board, demo.chart())), form) for form in ("pdf", "html", "txt")
        )
    for told in (pdf_text(pdf), html.decode(), text.decode()):
        assert [phrase for phrase in phrases if phrase not in told] == []
        assert [secret for secret in ("T3", "D4", "VU14", "Forge", "Кузница") if secret in told] == []


def test_the_demo_turn_shows_what_it_promises(demo):
    told = "\n".join(text_of(demo.preview(), faction) for faction in demo.game.state.factions)
    for scene in ("X3 lands T2", "Battle on the border", "Sea battle", "D5 was hidden in A5 (Flint), and is found"):
        assert scene in told
    battles = {step.place[0]: step for step in demo.preview().steps if hasattr(step, "clashes")}
    assert len(battles["E2"].sides) == 3
    assert [piece.kind for piece in battles["E7"].pieces if piece.falls] == ["bluff"]
    assert (demo.preview().state.counties["E1"].holder, demo.preview().state.counties["M2"].holder) == (
        "bandits",
        "gold",
    )


def test_a_battle_tells_no_strength_line_or_passenger():
    weak = play(game_of("X1 fleet 1 S1, D2 fleet 2 S2, D1 fleet 2 S2"), "X1: S2")
    strong = play(game_of("X1 fleet 1 S1, D2 fleet 3 S2, D1 fleet 1 S2, T1 D1"), "X1: S2")
    assert "Sea battle in S2" in text_of(weak, "red")
    assert turn_report(weak, "red") == turn_report(strong, "red")


def test_an_ally_learns_whom_it_carries_and_no_more():
    def report(kind, card):
        game = game_of(f"X1 fleet S2, G1 {kind} X1, T1 B2", alliances=[["red", "green"]])
        return turn_report(play(game, f"X1: unload\nG1: {card}"), "red")

    assert report("engine", "B2") == report("engine", "wait")
    assert report("scouts", "A1") == report("3", "wait")
    assert report("3", "wait").view.tokens["G1"].aboard == "X1"


@given(seeds)
def test_another_factions_secrets_leave_a_report_unchanged(dice):
    game = random_game(dice)
    cards = random_cards(dice, game)
    state, lurker = game.state, Unit("Z1", "blue", "bluff", 0, dice.choice(game.board.counties), hidden=True)
    renamed = {code: replace(unit, name=Name("Secret")) for code, unit in state.units.items() if unit.faction == "blue"}
    estates = state.estates | {"blue": replace(state.estates["blue"], treasury=99, technologies=("flight",))}
    other = Game(game.board, game.rules, replace(state, units=state.units | renamed | {"Z1": lurker}, estates=estates))
    plain, secret = resolve(game, cards), resolve(other, cards)
    shares_sight = game.rules.settings.fog == "sight" and game.stances.allied("red", "blue")
    uses_it = any(card.head == "@blue" for card in cards)
    if "Z1" in secret.state.units and secret.state.units["Z1"].hidden and not shares_sight and not uses_it:
        assert turn_report(plain, "red") == turn_report(secret, "red")
    assert turn_report(plain, "blue") != turn_report(secret, "blue")


def test_users_text_stays_text(tmp_path):
    name = '<b onclick="x">&amp;{0}</b>'
    scenario = scenario_of(
        factions={"CON": {"name": name}}, title=name, counties={"A1": {"holder": "CON", "enterprises": {name: "other"}}}
    )
    scenario["map"] = scenario["map"] | {"names": {"A1": "<i>"}}
    game, chart = read(scenario)
    pdf, html = write_reports([opening_report(game, "CON")], chart, tmp_path, ("pdf", "html"))
    page = html.read_text(encoding="utf-8")
    assert (pdf.name, "<b " in page, "<i>" in page) == ("CON_.pdf", False, False)
    assert name in "".join(ElementTree.fromstring(page[page.index("<svg") : page.index("</svg>") + 6]).itertext())
    assert pdf_text(pdf.read_bytes()).count(name) >= 3
