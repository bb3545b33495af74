"""How a letter is read, checked, and shown to the master."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.realm.board import check_letter
from tests.realm.unruly import crowded
from voevoda.realm.rules.orders.letter import body_of, masked, unmasked
from voevoda.realm.rules.orders.words import KEYWORDS, VERBS, WORD_LISTS
from voevoda.realm.rules.turn.dispatch import HANDLERS
from voevoda.realm.rules.visibility.secrecy import state_view

COMMENT = "# Next turn, if the neighbours stay quiet and money runs short, I may well"


def test_a_wrapped_comment_is_neither_obeyed_nor_swallows_anything(board):
    army = board.army((5, 5)).force
    body, has_end = body_of([COMMENT, f"disband {army}", COMMENT, "end", COMMENT, "TXA C1 5", "TAX C1 7", "END", "bye"])
    board.play(body, faults=["comment", "comment", "verb"])
    assert has_end
    assert board[army]
    assert board["C1"].tax == 7


@pytest.mark.parametrize("after", ["From: Master", "Sent from my iPhone", "On Friday A <a@example.org> wrote:", ""])
def test_with_no_end_an_old_letter_below_is_not_read(after):
    assert body_of(["TAX C1 15", after, "REALM test 1 secret01 1", "TAX C1 50", "END"]) == ("TAX C1 15", False)


def test_the_check_doubts_a_doomed_route_and_reads_to_as_to(board):
    army, unit = board.army((18, 8))
    board.play()
    faults = check_letter(board.view(), f"MOVE {army} north\nИДТИ {unit} В (20,8)\nRESEARCH C1 wheel\nCOUNTRY C1234")
    for fault, part in zip(
        faults, ("Line 3 replaces", "cannot enter 20,8", "Nearest: STUDY", "like a code"), strict=True
    ):
        assert part in fault


def test_the_master_edits_a_letter_without_seeing_its_passwords():
    body = "TAX C1 5\nPASSWORD newpass1\nPASWORD newpass2\nNAME C1 secret01"
    shown = masked(body, "secret01")
    assert "newpass" not in shown
    assert "secret01" not in shown
    assert unmasked(shown.replace("TAX C1 5", "TAX C1 6"), body, "secret01") == body.replace("5", "6")


def test_every_verb_has_a_handler():
    assert HANDLERS.keys() == VERBS.keys()


LISTED_NAMES = [*KEYWORDS.values(), *(name for words in WORD_LISTS.values() for name in words.values())]
WORDS = [spelling for name in LISTED_NAMES for spelling in name.spellings]
WORDS += ["C1", "C2", "B1", "C101", "A107", "U108", "F109", "S110", "K112", "X113"]
WORDS += ["spear", "galley", "road", "farm", "5", "0"]
WORDS += ["1,5", "19,8", "999999999", "-1", "3NE", '"', '""', "«a b»", "#", "²", "٣", "1e9", "END"]
VERB_SPELLINGS = [spelling for verb in VERBS.values() for spelling in verb.word.spellings]
LINES = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERB_SPELLINGS) | st.text(max_size=8),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=7),
)
VIEW = state_view(crowded(0), "1")


@given(st.lists(LINES, max_size=25).map("\n".join))
def test_any_text_is_read_or_told_why_not(body):
    for line in check_letter(VIEW, body):
        assert line.startswith("Line ")
        assert line.replace("\N{LEFT-TO-RIGHT MARK}", "").isprintable()


def test_a_letter_past_the_limits_is_cut_short():
    faults = check_letter(VIEW, "MOVE A107 " + "N " * 2000 + "\nMOVE A107 999N\n" + "TAX C1 5\n" * 2500)
    assert [fault.split(": ")[1] for fault in faults] == [
        "The line is longer than 2000 characters.",
        "A route has up to 400 steps.",
        "Only the first 2000 commands are read.",
    ]
