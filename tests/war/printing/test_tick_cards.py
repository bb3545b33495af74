"""What a tick card offers, where its boxes stand, and what its code says."""

import json
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from shapely import box as rectangle

from tests.war.games import cards_of, game_of
from tests.war.random_worlds import random_cards, random_game
from voevoda.cli import run
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.printing.ticks.code import code_of, parse_code
from voevoda.war.printing.ticks.design import SHEET, STOCKS, design_card
from voevoda.war.printing.ticks.words import width_of_words
from voevoda.war.rules.model import steps
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.rules.visibility.secrecy import opening_report
from voevoda.war.text.content import Tick, TickPhase
from voevoda.war.text.tick_cards import tick_cards


def face_of(game, unit, **options):
    deck = tick_cards(opening_report(game, game.faction_of(unit)), **options)
    return next(face for face in deck.faces if face.title == unit)


def actions_of(face):
    return [[tick.action for tick in phase.ticks] for phase in face.phases]


def test_each_phase_offers_what_can_be_done_from_wherever_the_unit_may_be_by_then():
    assert actions_of(face_of(game_of("L1 A2"), "L1")) == [
        ["wait", "A1", "A3", "B2", "pillage"],
        ["wait", "A1", "A2", "A3", "A4", "B1", "B2", "B3", "embark S1", "embark S2", "pillage"],
    ]


def test_a_fleet_unloads_only_a_passenger_that_it_has_and_the_passenger_chooses_a_shore():
    assert actions_of(face_of(game_of("X1 fleet S1"), "X1"))[0] == ["wait", "S2", "load"]
    game = game_of("X1 fleet S1, L1 X1")
    assert actions_of(face_of(game, "X1"))[0] == ["wait", "S2", "unload A1", "unload B1"]
    assert actions_of(face_of(game, "L1")) == [["wait", "A1", "B1", "B2", "B3", "B4"]]


def test_with_strengths_off_a_bluffs_card_is_an_armys():
    assert face_of(game_of("L1 bluff A2"), "L1", strength=False) == face_of(game_of("L1 3 A2"), "L1", strength=False)


def test_every_move_that_the_engine_makes_has_a_box_and_every_box_can_be_typed():
    moves = 0
    for seed in range(25):
        dice = Random(seed)
        game = random_game(dice, 10)
        offered = {unit: actions_of(face_of(game, unit)) for unit in game.state.units}
        for step in resolve(game, random_cards(dice, game)).steps:
            if isinstance(step, steps.Moved) and step.box.number <= len(offered[step.box.head]):
                assert step.to in offered[step.box.head][step.box.number - 1]
                moves += 1
        for unit, phases in offered.items():
            assert len(cards_of(game, "\n".join(f"{unit}: {action}" for action in phases[-1]))) == len(phases[-1])
    assert moves > 50


def _crowded_face(phases, boxes):
    ticks = [Tick(f"Q{number}", f"Q{number}", "Верхний Северный Кряж", is_move=True) for number in range(boxes)]
    face = face_of(game_of("L1 A2"), "L1")
    return face._replace(name="Очень " * 20, phases=[TickPhase(("Phase",), ticks)] * phases)


@pytest.mark.parametrize("paper", ["a4", "roll58", "roll80"])
@pytest.mark.parametrize(("phases", "boxes"), [(1, 1), (2, 9), (2, 25), (5, 6), (20, 60), (1, 900)])
def test_nothing_overlaps_or_leaves_the_frame_however_many_boxes_there_are(paper, phases, boxes):
    layout = design_card(_crowded_face(phases, boxes), "red", STOCKS[paper])
    rects = [box.rect for box in layout.boxes] + [layout.code, layout.shield, layout.write_in]
    rects += [(words.left, words.middle - 1.1, width_of_words(words) - 0.2, 2.2) for words in layout.words]
    shapes = [rectangle(x, y, x + width, y + height) for x, y, width, height in rects]
    x, y, width, height = layout.frame
    assert all(map(rectangle(x, y, x + width, y + height).contains, shapes))
    assert not any(one.intersects(other) for one, other in combinations(shapes, 2))
    has_every_box = len(layout.boxes) == phases * boxes
    assert has_every_box != ("What has no box:" in [words.text for words in layout.words])


def test_a_code_depends_on_the_secret_and_on_all_of_the_layout_and_tells_only_the_turn_and_the_unit():
    layout = design_card(face_of(game_of("L1 A2"), "L1"), "red", SHEET)
    code = code_of(layout, "secret")
    assert parse_code(bytes(code)) == code
    assert (code.turn, code.unit) == (1, "L1")
    others = [replace(layout, unit="T1"), replace(layout, turn=2), replace(layout, boxes=layout.boxes[1:])]
    signatures = {code.signature, code_of(layout, "another").signature}
    assert len(signatures | {code_of(other, "secret").signature for other in others}) == 5


def test_a_unit_code_too_long_for_the_qr_code_does_not_lengthen_it():
    layout = design_card(face_of(game_of("L1 A2"), "L1"), "red", SHEET)
    assert len(bytes(code_of(replace(layout, unit="Дружина12"), "secret"))) == len(bytes(code_of(layout, "secret")))


def test_a_new_units_card_is_a_tick_card_if_those_are_in_the_cycle(start):
    _campaign, queue = start("L1 A2, L2 A3")
    (item,) = queue.compose_new_card("red", "L2", replace(queue.choices, cycle=("ticks",)))
    assert [actions_of(face)[0][1] for face in item.content.faces] == ["A2"]


def test_the_large_demos_tick_cards_take_sixteen_sheets_and_name_their_places(tmp_path):
    with make_demo(tmp_path / "large.voevoda", LARGE_DEMO) as campaign:
        game = campaign.game
    files = ["--out", str(tmp_path / "ticks.pdf"), "--marks", str(tmp_path / "ticks.json")]
    assert run(["print", str(tmp_path / "large.voevoda"), "--what", "ticks", *files]) == 0
    pages = PdfReader(tmp_path / "ticks.pdf").pages
    cards = json.loads((tmp_path / "ticks.json").read_bytes())["cards"]
    assert len(pages) <= 16
    assert sorted(card["unit"] for card in cards) == sorted(game.state.units)
    assert sum(card["page"] == 1 for card in cards) == 8
    move = cards[0]["boxes"][1]["action"]
    name = game.board.sectors[move].name
    assert name.en in pages[cards[0]["page"] - 1].extract_text()


@pytest.mark.parametrize(("what", "name", "cause"), [("ticks", "g0.voevoda", ".json"), ("orders", "m.json", "--what")])
def test_a_file_of_marks_that_makes_no_sense_is_refused_before_anything_is_printed(start, capsys, what, name, cause):
    game = start("L1 A2")[0].path
    files = ["--out", str(game.with_name("a.pdf")), "--marks", str(game.with_name(name))]
    assert run(["print", str(game), "--what", what, *files]) == 1
    assert cause in capsys.readouterr().err
    assert not game.with_name("a.pdf").exists()
