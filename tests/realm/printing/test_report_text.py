"""What a report says of the race, of letters and announcements, of caravans, and of what passed in sight."""

import json

import pytest

from tests.realm.board import Board, check_letter
from voevoda.base.errors import RefusalError
from voevoda.realm.printing.packet import ReportPacket
from voevoda.realm.rules.deeds.apply_deed import apply_deed
from voevoda.realm.rules.model.deeds import Proclaim
from voevoda.realm.rules.visibility.secrecy import turn_reports
from voevoda.realm.text.orders_template import orders_template

pytestmark = pytest.mark.usefixtures("qapp")


def report_of(board, file_format="txt", state="1"):
    return ReportPacket(turn_reports(board.turn)[state]).as_file(file_format).decode()


def test_a_report_gives_shares_and_names_no_leader(board):
    board.stock("C3", coins=101_300)
    board.play()
    assert "yours is 25%, and the largest is 49%. To win takes 60% from turn 30" in report_of(board)
    assert "State 3" not in report_of(board, "html")
    assert json.loads(report_of(board, "json"))["race"] == {"share": 25, "largest_share": 49, "standings": []}


def test_the_last_report_gives_every_states_place():
    board = Board(victory={"last_turn": 1})
    board.stock("C3", coins=90_000)
    board["C2"].people = 5
    text = report_of(board.play())
    assert (
        text.index("1. State 3 (3)") < text.index("2. State 1 (1)") < text.index("3. State 2 (2) — score: eliminated")
    )


def test_letters_and_announcements_stay_text(board):
    board.relate("neutral")
    board.world = apply_deed(board.game, Proclaim("<i>Friday</i>\nat noon")).world
    page = report_of(board.play("", "LETTER 1 <img src=x>"), "html")
    assert "&lt;i&gt;Friday&lt;/i&gt; at noon" in page
    assert "&lt;img src=x&gt;" in page
    assert "img src=x" not in report_of(board, state="3")
    assert "Friday" in report_of(board, state="3")


def test_a_long_announcement_is_refused(board):
    with pytest.raises(RefusalError, match="1000"):
        apply_deed(board.game, Proclaim("a" * 1001))


def test_more_caravans_make_no_more_lines_but_their_routes():
    lengths = []
    for routes in (5, 9):
        board = Board()
        city = board.city((2, 8))
        board.play(f"FREIGHT C1 {city} 10 food;" * routes).play().play()
        lengths.append(len(report_of(board).splitlines()) - routes)
    assert lengths[0] == lengths[1]
    assert f"Caravans have brought: Town {city} {city} — food 90." in report_of(board)
    assert all(code in report_of(board, "html") for code in board.world.caravans)


def test_caravans_that_are_taken_together_are_told_together(board):
    board.relate("war")
    army = board.army((5, 10)).force
    convoy = board.caravan((6, 10), "2").force
    for _caravan in range(3):
        board.caravan((6, 10), "2", into=convoy)
    text = report_of(board.play(f"MOVE {army} E"))
    assert text.count("is taken") == 1
    assert "caravan ×4: wood 40" in text


def test_a_force_that_went_by_is_in_the_text_and_on_the_map():
    board = Board(forces={"passing_is_seen": True})
    army = board.army((7, 5), "3").force
    board.play(third=f"MOVE {army} SW SE")
    assert f"SEEN DURING THE TURN, AND GONE\n• army {army}" in report_of(board)
    assert f"Passed here: army {army}" in report_of(board, "html")


def test_every_line_of_the_template_can_be_used(board):
    board.relate("neutral")
    board["1"].heard = ("worship",)
    board.army((8, 10), weapon="", goods={"food": 300}, site=(8, 14))
    view = board.play().view()
    commands = [line[2:] for line in orders_template(view).splitlines()[2:] if line.startswith("# ")]
    assert {"QUEUE", "LETTER", "GO", "FOUND"} <= {command.split()[0] for command in commands}
    assert [fault for command in commands for fault in check_letter(view, command)] == []
