"""Reading cards from text, and writing them back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.war.games import WORLD, game_of, play, scenario_from_file, scenario_of
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.base.language import using_language
from voevoda.war.rules.model.cards import latest_cards
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_card


@pytest.fixture(scope="module")
def reader():
    names = {"A2": "Salt Marsh", "A3": "Salt Hill", "B2": {"en": "Pine-Wood", "ru": "Бобры"}, "S2": "Tern Sound"}
    scenario = scenario_of(
        "L4 A1, L5 B1, X7 fleet S1",
        "MP12 red attack, VU11 red scout-sector, VN11 red scout-unit, SB11 red sabotage, B4 red defence",
        map=WORLD["map"] | {"names": names},
    )
    scenario["units"] |= {"A2": {"faction": "red", "at": "A1"}, "F2": {"faction": "blue", "at": "A5"}}
    scenario["units"]["L4"]["name"] = "Iron Guard"
    return Reader(scenario_from_file(scenario).game)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("L4 A2 A3", "L4: A2, A3"),
        ("  l4 :a2 ,a3 .", "L4: A2, A3"),
        ("\ufeffL4:\u00a0А2,\u200bА3", "L4: A2, A3"),
        ("L 4: A 2; A3", "L4: A2, A3"),
        ("L4\tA2\tA3", "L4: A2, A3"),
        ("L4: , A2,,", "L4: wait, A2"),
        ("L4: —, A2 -- late", "L4: wait, A2"),
        ("L4: ждать, погром", "L4: wait, pillage"),
        ("L4: wai pil", "L4: wait, pillage"),
        ("L4: hide A2", "L4: hide, A2"),
        ("L4:", "L4:"),
        ("Iron Guard: salt marsh, Salt H", "L4: A2, A3"),
        ("iron pine wood бобр", "L4: B2, B2"),
        ("L5: S1", "L5: embark S1"),
        ("L5: погрузка S1", "L5: embark S1"),
        ("Х7: погрузка L5 S2 выгрузка В2", "X7: load L5, S2, unload B2"),
        ("X7: load S2 unload S3", "X7: load, S2, unload, S3"),
        ("X7: load Iron Guard", "X7: load L4"),
        ("X7: load A2", "X7: load A2"),
        ("L4: #MP12 A2", "L4: #MP12, A2"),
        ("L4 МР12 A2", "L4: #MP12, A2"),
        ("L4: №VU11 A2 hide", "L4: #VU11 A2, hide"),
        ("L4: #VN11 A2", "L4: #VN11 A2"),
        ("L4: #B4, >B4", "L4: #B4, B4"),
        ("@ red #VU11 A2 #SB11 A3 St. Olaf's Mill", "@red: #VU11 A2, #SB11 A3 St. Olaf's Mill"),
        ("@Red March: #SB11 Salt Hill Old Mill #VU11 A2", "@red: #SB11 A3 Old Mill, #VU11 A2"),
        ("L4: #SB11 Old Mill, A2", "L4: #SB11 Old Mill, A2"),
    ],
)
def test_a_line_is_read(reader, typed, meant):
    reading = reader.read_line(typed)
    assert write_card(reading.card) == meant
    assert reading.retyped == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Д4: Ф2, gjuhjv", "L4: A2, pillage"),
        ("L4: ;lfnm, j;blfybt", "L4: wait, wait"),
        ("Д4Ж Ф2б Ф3", "L4: A2, A3"),
        ('"кувЖ №МГ11 Ф2', "@red: #VU11 A2"),
    ],
)
def test_the_wrong_layout_is_read_and_never_silently(reader, typed, meant):
    reading = reader.read_line(typed)
    assert write_card(reading.card) == meant
    assert reading.retyped


def test_look_comes_before_key_unless_asked(reader):
    assert reader.read_head("А2").card.head == "A2"
    assert Reader(reader.game, keys_first=True).read_head("А2").card.head == "F2"


@pytest.mark.parametrize(
    ("typed", "culprit", "cause"),
    [
        ("L9: A2", "L9", "no unit “L9”. Nearest: L4, L5"),
        ("L4: A9", "A9", "Nearest: A1, A2, A3"),
        ("L4: F3", "F3", "not a sector"),
        ("L4: A2, pilage", "pilage", "Nearest: pillage"),
        ("L4: #MP13", "MP13", "Nearest: MP12"),
        ("L4: #MP1", "MP1", "no card"),
        ("L4: Salt", "Salt", "more than one reading: A2, A3"),
        ("L4: пог", "пог", "more than one reading"),
        ("L4: pi", "pi", "more than one reading: pillage, B2"),
        ("L4: B4", "B4", "more than one reading: >B4, #B4"),
        ("L4: A2-A3", "-", "does not belong"),
        ("L4: ???", "?", "does not belong"),
        ("L4: L5", "L5", "is a unit"),
        ("L4: #SB11 A9 Old Mill", "A9", "no sector"),
        ("L4\t\tA2", "\t\t", "empty box"),
        ("@red: A2", "A2", "only operation cards"),
        ("@grey: #VU11 A2", "grey", "no faction"),
        ("red: #VU11 A2", "red", "begins with @"),
    ],
)
def test_a_line_is_refused_with_its_place(reader, typed, culprit, cause):
    with pytest.raises(UnreadableError) as caught:
        reader.read_line(typed)
    assert typed[caught.value.start : caught.value.end] == culprit
    assert cause in caught.value.cause


def test_a_destroyed_unit_has_no_card_but_may_be_named():
    after = play(game_of("L1 3 A1, T1 A1", "K1 red scout-unit")).after
    assert Reader(after).read_line("L1: #K1 T1").card.actions[0].unit == "T1"
    with pytest.raises(UnreadableError, match="T1 was destroyed in turn 1"):
        Reader(after).read_line("T1: A2")


def test_later_cards_replace_and_forms_add_up(reader):
    lines = ["L4: A2", "@red: #VU11 A2, #VN11 F2", "L4: B1", "@red: #VU11 A3", "@red: #MP12 #MP12"]
    cards_by_head = latest_cards(reader.read_line(line).card for line in lines)
    written = [write_card(card) for card in cards_by_head.values()]
    assert written == ["@red: #MP12, #MP12, #VN11 F2, #VU11 A3", "L4: B1"]


@given(seeds, st.sampled_from(["en", "ru"]))
def test_a_printed_card_reads_back_the_same(dice, language):
    game = random_game(dice)
    reader = Reader(game)
    with using_language(language):
        for card in random_cards(dice, game):
            boxes = ", ".join(reader.write_box(card.head, action) for action in card.actions)
            reading = reader.read_line(f"{card.head}: {boxes}".rstrip())
            assert reading.card == card
            assert reading.retyped == ()


WORDS = ["L4", "X7", "@", "red", "#", "SB11", "VU11", "MP12", "A2", "Salt", "load", "unload", "по", "Д4", '!"', '"']
MARKS = [",", ":", ";", "-", "--", "—", ">", " ", " ", "\t", ".", "б", "Ж"]
fragments = st.sampled_from(WORDS + MARKS) | st.text(max_size=3)
jumbles = st.lists(fragments, max_size=10).map("".join)


@given(st.lists(jumbles, min_size=10))
def test_any_text_gives_a_card_or_a_located_error(reader, texts):
    for text in texts:
        for head in ("", "L4: ", "@red "):
            check_card_or_located_error(reader, head + text)


def check_card_or_located_error(reader, line):
    try:
        reading = reader.read_line(line)
    except UnreadableError as caught:
        error = caught
    else:
        assert reading is None or reader.game.faction_of(reading.card.head)
        return
    assert error.cause
    # Tidying a line can make it longer, by a space between two long dashes.
    assert 0 <= error.start <= error.end <= 2 * len(line)


@pytest.mark.parametrize(("typed", "offered"), [("L99: A1", "L4, L5."), ("L4: pilage", "pillage.")])
def test_the_nearest_spellings_are_only_the_near_ones(reader, typed, offered):
    with pytest.raises(UnreadableError, match=f"Nearest: {offered}"):
        reader.read_line(typed)


def test_a_look_alike_is_pointed_out_to_a_master_who_types_by_key(reader):
    by_key = Reader(reader.game, keys_first=True)
    cyrillic = "В2"
    latin = "B2"
    assert by_key.read_box("L4", cyrillic).retyped == ((cyrillic, latin),)
    assert by_key.read_box("L4", latin).retyped == ()
