"""The first screen, and the hints that lead a new master through the demo."""

import pytest

from tests.war.ui.site_master import menu_item
from voevoda.war.campaign.demo import make_demo


@pytest.fixture
def master(sit):
    """A newcomer who has just opened the demo."""
    master = sit()
    master.press("Return")
    return master


def test_the_first_screen_keeps_all_but_the_usual_ways_under_more(sit):
    master = sit()
    assert "New campaign" in master.text()
    assert "Realm" not in master.text()
    assert "Recent" not in master.text()
    master.push("More")
    assert "New Realm game…" in master.text()
    master.push("More")
    assert "Realm" not in master.text()


def test_the_first_screen_leads_with_the_last_campaign(sit, tmp_path):
    path = tmp_path / "Ours & <b>theirs.voevoda"
    make_demo(path).close()
    master = sit(path)
    master.press("Ctrl+W")
    assert master.screen.lead_button.accessibleName() == "Continue: Ours & <b>theirs"
    assert "Try the demo" in master.text()
    master.press("Return")
    assert master.campaign.path == path


def test_doing_what_the_hints_say_plays_a_whole_cycle(master, answer, tmp_path):
    assert "Type L1 A6 E2" in master.text()
    master.type("L1 A6 E2\n")
    assert "Step 2 of 4" in master.text()
    master.push("Open Resolve")
    assert "Step 3 of 4" in master.text()
    master.push("Next battle")
    master.push("Commit turn 1")
    master.press("Return")
    assert "Step 4 of 4" in master.text()
    pdf = answer(tmp_path / "cycle.pdf")
    master.push("Save as PDF")
    assert pdf.exists()
    assert "That was a whole cycle" in master.text()
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert master.campaign.turn == 3
    assert "Hide the hints" not in master.text()


def test_the_hints_lead_back_a_master_who_strays_or_undoes(master):
    master.type("L1 A6 E2\n")
    master.press("Ctrl+Z", "Ctrl+6")
    assert "Step 1 of 4" in master.text()
    master.push("Open Cards")
    master.type("L1 A6 E2\n")
    assert "L1" in master.campaign.draft.cards


def test_undo_leaves_the_demos_ready_cards_alone(master):
    master.press("Ctrl+Z")
    assert len(master.campaign.draft.cards) == 34
    assert "These cards came with the demo" in master.text()
    master.press("Ctrl+W")
    assert master.screen.lead_button.text() == "Continue the demo"


def test_the_first_screen_leads_to_the_backup_of_a_campaign_that_is_gone(sit, tmp_path):
    path = tmp_path / "summer.voevoda"
    make_demo(path).close()
    master = sit(path)
    master.type("L1 A6\n")
    master.press("Ctrl+W")
    path.unlink()
    master = sit()
    master.push("Look for a backup: summer")
    assert "Restore the newest good backup" in master.text()


def test_players_who_look_on_see_no_hint(master):
    master.press("F9")
    assert "Step 1 of 4" not in master.text()


def test_hidden_hints_stay_hidden_until_the_help_menu_brings_them_back(master, sit):
    master.push("Hide the hints")
    assert "Step 1 of 4" not in master.text()
    master.type("D1 B4\n")
    assert "D1" in master.campaign.draft.cards

    again = sit()
    again.push("Try the demo")
    assert "Step 1 of 4" not in again.text()
    menu_item(again, "Show the demo's hints").trigger()
    assert "Step 1 of 4" in again.text()


def test_a_masters_own_campaign_has_no_hints_whatever_its_name(sit, tmp_path):
    path = tmp_path / "demo-1.voevoda"
    make_demo(path).close()
    assert "Hide the hints" not in sit(path).text()
