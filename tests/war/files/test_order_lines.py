"""Lines of cards are read as they were meant when they come from a chat, a word processor or a Russian keyboard."""

import pytest

from tests.war.games import game_of, scenario_from_file, scenario_of
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names

GAME = read_scenario(SCENARIO).game


def read(text, game=GAME):
    return read_orders(game, [Source("o", text.encode())])


def cards(text, game=GAME):
    batch = read(text, game)
    assert batch.problems == []
    return [write_card(line.card) for line in batch.lines]


def warnings(text):
    lines = read(text).warnings({}, [], Names(master_view(GAME)))
    return " ".join(warning for _line, warnings in lines for warning in warnings)


@pytest.mark.parametrize(
    "before",
    [
        "[25.12.2026 14:03] Иван: ",
        "[14:03, 25.12.2026] Иван Петров: ",
        "\u200e[25.12.2026, 14:03:11] +7 900 123-45-67: ",
        "[12/25/26, 2:03:11\u202fPM] Ivan: ",
        "[ 25 декабря 2026 г. 14:03 ] Иван: ",
        "25.12.2026, 14:03 - Иван: ",
        "12/25/26, 2:03 PM - Ivan: ",
        "14:03 ivan_99: ",
        "[14:03] <Ivan> ",
        "[14:03] ",
        "Иван (14:03): ",
        "Иван, [25.12.2026 14:03]\n",
        "Иван Петров, [25 дек. 2026 г., 14:03:11]:\n",
        "> Иван:\n",
        "Иван Петров 14:03\n",
        "Иван Петров, сегодня в 14:03\n",
        "25 декабря\nИван Петров\n14:03\n",
        "Ivan — Today at 2:03 PM\n",
        "[25.12.2026 14:03] Иван:\n",
        "[25.12.2026 14:03] Иван: 1) ",
        "1. ",
        "12)",
        "(3) ",
        "1.2.\t",
        "1\t",
        "№1 ",
        "б) ",
        "iv. ",
        "• ",
        "\uf0b7\t",
        "o\t",
        "* ",
        "- ",
        "— ",
        "- [x] ",
        "✅ ",
        "1\ufe0f\u20e3 ",
    ],
)
def test_a_stamp_a_sender_or_a_lists_mark_is_no_part_of_the_card(before):
    assert cards(f"{before}L1: A6, E2\n{before}@blue: #VU14 A6") == ["L1: A6, E2", "@blue: #VU14 A6"]


def test_a_sender_with_no_stamp_is_warned_of():
    assert "“Иван” is taken for the sender" in warnings("Иван: L1: A6")


def test_captions_are_counted_in_a_remark():
    assert read("Иван, [25.12.2026 14:03]\nL1: A6").remarks == [
        "o: 1 line says only who wrote or when, and is passed over."
    ]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("[14:03] Иван: L1: Q9", "column 19: “Q9” is not a sector"),
        ("[14:03] L9: D1 B4", "There is no unit “L9”"),
        ("[14:03] Иван: привет всем", "There is no unit “привет”"),
        ("L1 A6 14:03", "column 7"),
        ("Rowan Guard pillage 14:03", "column 21"),
        ("> L1: A6", "A card begins with a unit"),
    ],
)
def test_what_only_looks_like_a_stamp_hides_no_card(line, problem):
    batch = read(line)
    assert batch.lines == []
    assert problem in batch.problems[0]


def test_a_number_that_is_a_units_code_is_no_lists_mark():
    game = scenario_from_file(scenario_of() | {"units": {"7": {"faction": "red", "at": "A1"}}}).game
    assert cards("7. A2", game) == ["7: A2"]


def test_a_line_that_reads_both_with_and_without_its_start_is_refused():
    units = {"7": {"faction": "red", "at": "A1"}, "A2": {"faction": "red", "at": "A1"}}
    game = scenario_from_file(scenario_of() | {"units": units}).game
    assert "more than one reading: 7: A2, A3; A2: A3" in read("7. A2 A3", game).problems[0]


def test_a_look_alike_is_in_doubt_on_a_line_that_was_struck_in_the_wrong_layout():
    game = game_of("L1 A1", map={"land": ["A1", "A2", "F2"]})
    assert read("Д1: А2", game).lines[0].reading.warnings == (
        "“А2” is read as A2 by its look, but is F2 by the keys struck.",
    )


@pytest.mark.parametrize("line_end", ["\v", "\u2028", "\x85"])
def test_a_word_processors_line_break_ends_a_card(line_end):
    assert cards(f"L1 A6{line_end}L2 E2") == ["L1: A6", "L2: E2"]


@pytest.mark.parametrize("arrow", ["-->", "—>", "=>", "==>", ">>", "⇒", "⟶", "➔", "➡\ufe0f", "\uf0e0"])
def test_every_arrow_leads_to_the_next_action(arrow):
    assert cards(f"L1: A6 {arrow} E2 {arrow} погром") == ["L1: A6, E2, pillage"]


@pytest.mark.parametrize("dash", [" - ", " – ", " — ", " − ", "- ", " -", " ─ ", " - > "])
def test_a_dash_between_actions_is_a_wait_with_a_warning(dash):
    assert cards(f"X1: S12{dash}S13") == ["X1: S12, wait, S13"]
    assert "The dash between two actions is read as a wait" in warnings(f"X1: S12{dash}S13")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Rowan Guard − A6", "The dash after the unit"),
        ("unit;phase 1\nX1;S12 - S13", "The dash between two actions"),
        ("X1: S12 -- S13", "Two dashes begin a comment"),
        ("X1: --, S12", "Two dashes begin a comment"),
        ("L1: С1", "“С1” is read as C1 by its look, but is S1 by its sound"),
    ],
)
def test_a_doubtful_reading_is_warned_of(text, warning):
    assert warning in warnings(text)


@pytest.mark.parametrize("line", ["X1: S12, -, S13", "X1: - S12", "L1: А6, Е2", "L1: A6 -- сдал Иван"])
def test_what_is_plain_is_not_warned_of(line):
    assert warnings(line) == ""


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("Д2: A2", "“Д2” is L2 by the keys struck, and D2 by its sound"),
        ("д 2: A2", "“д 2” is L2 by the keys struck, and D2 by its sound"),
        ("unit,phase 1\nД2,A2", "is L2 by the keys struck, and D2 by its sound"),
        ("L2: Ф1", "“Ф1” is A1 by the keys struck, and F1 by its sound"),
        ("L2: #Л1", "“Л1” is #K1 by the keys struck, and #L1 by its sound"),
    ],
)
def test_a_code_that_is_one_thing_by_key_and_another_by_sound_is_refused(text, both):
    land = {"land": ["A1", "A2", "F1"], "links": ["A1-A2"]}
    game = game_of("L2 A1, D2 army A2", "K1 red attack, L1 red attack", map=land)
    batch = read(text, game)
    assert batch.lines == []
    assert both in batch.problems[0]


def test_a_line_whose_punctuation_shows_the_layout_is_read_by_key():
    assert cards("Д2Ж У2") == ["L2: E2"]
