"""Tables are sorted by a click on a heading, and what is done to a row still reaches its own thing."""

import pytest
from PySide6.QtCore import QPoint

from voevoda.base.factions import COLOURS, EMBLEMS
from voevoda.ui.sorting import Order, sorted_rows
from voevoda.war.ui.look_form import LookForm


@pytest.mark.parametrize(
    "ascending", [["-12", "(-8)", "+2", "10"], ["L2", "l3", "L10", "T1"], ["Егор", "Ёж", "Жук", "Яга"]]
)
def test_numbers_codes_and_names_are_sorted_as_a_person_would(ascending):
    assert sorted_rows(["", *reversed(ascending)], Order("any"), str) == [*ascending, ""]


def test_a_heading_on_a_page_sorts_up_then_down_then_as_it_was(sit_at):
    master = sit_at("L1 2 A1, L2 3 A1, L3 1 A1, T1 A5")
    master.press("Ctrl+2")
    master.follow("Red March")
    orders = []
    for _click in range(3):
        master.follow("Strength")
        rows = master.table_rows(master.screen.counter.page)
        orders.append([row[:2] for row in rows if "| army |" in row])
    assert orders == [["L3", "L1", "L2"], ["L2", "L1", "L3"], ["L1", "L2", "L3"]]


@pytest.fixture
def by_strength(sit_at):
    """A master with the cursor on the strength of L3, the first row of a roster that is sorted by strength."""
    master = sit_at("L1 2 A1, L2 3 A1, L3 1 A1")
    master.press("Ctrl+6")
    master.open_tab("Tables")
    master.screen.world.reason.setText("a test")
    table = master.screen.world.rosters.table
    column = table.columns.index("strength")
    header = table.horizontalHeader()
    master.click(header.viewport(), QPoint(header.sectionViewportPosition(column) + 15, 8))
    assert table.selected_rows() == []
    master.click(table.viewport(), table.visualRect(table.model().index(0, column)).center())
    return master


def test_an_edit_in_a_sorted_roster_reaches_its_unit(by_strength):
    by_strength.type("3\n")
    assert by_strength.campaign.game.state.units["L3"].strength == 3
    assert [row["code"] for row in by_strength.screen.world.rosters.rows] == ["L1", "L2", "L3"]


@pytest.mark.parametrize("keys", [["Delete"], ["Ctrl+Z", "Delete"]])
def test_the_cursor_follows_a_row_that_an_edit_or_an_undo_has_moved(by_strength, keys):
    by_strength.type("3\n")
    by_strength.press(*keys)
    assert sorted(by_strength.campaign.game.state.units) == ["L1", "L2"]


def test_the_journal_folds_a_long_run_of_cards(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+7")
    folded = master.text()
    master.follow("Cards entered")
    assert master.text().count("\n") > folded.count("\n") + 12


def test_a_colour_and_an_emblem_are_chosen_by_their_pictures(sit_at):
    master = sit_at("L1 A1")
    master.press("Ctrl+6")
    master.push("Change a faction's look")
    look = master.window.findChild(LookForm)
    for pictures in (look.colour, look.emblem):
        master.click(pictures.viewport(), pictures.visualRect(pictures.model().index(4, 0)).center())
    assert (look.look.colour, look.look.emblem) == (COLOURS[4], EMBLEMS[4])
