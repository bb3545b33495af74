"""The Print workspace after a correction or a retirement, and with a name that will not print."""

from PySide6.QtWidgets import QFileDialog

from tests.war.games import hand_in_cards
from tests.war.printing.common import page_texts
from tests.war.printing.test_missing_letters import FACTIONS, WARNING
from tests.war.printing.test_print_queue import correct
from tests.war.ui.test_printing import click_row
from voevoda.base.language import Name
from voevoda.war.rules.model.deeds import ChangeUnit, Retire


def save_pdf(master, answer, tmp_path):
    path = answer(tmp_path / "papers.pdf")
    master.push("Save as PDF")
    return page_texts(path.read_bytes())


def test_the_changes_are_printed_alone(sit_at, answer, tmp_path):
    master = sit_at("L1 A1, T1 A4", factions={"red": {}, "blue": {}})
    hand_in_cards(master.campaign, "L1: A2")
    master.campaign.commit()
    master.press("Ctrl+5")
    assert "What has changed" not in master.text()
    click_row(master, master.screen.printing.kinds, "Short reports")
    save_pdf(master, answer, tmp_path)
    correct(master.campaign, 1, "L1: B1")
    master.press("Ctrl+4", "Ctrl+5")
    click_row(master, master.screen.printing.kinds, "What has changed")
    blues, reds = save_pdf(master, answer, tmp_path)
    assert "army, A2 army, B1" in blues
    assert "As read" not in blues
    assert "As read: B1" in reds
    assert "Corrected papers" not in master.text()
    master.press("Ctrl+7")
    assert "What has changed (" in master.text()


def test_the_changes_are_saved_as_files_beside_the_packets(sit_at, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(tmp_path))
    master = sit_at("L1 A1", factions={"red": {}})
    master.campaign.commit()
    master.press("Ctrl+5")
    master.push("Files for each")
    correct(master.campaign, 1, "L1: B1")
    master.press("Ctrl+4", "Ctrl+5")
    click_row(master, master.screen.printing.kinds, "What has changed")
    master.push("Files for each")
    assert "What has changed" in (tmp_path / "game0-1-changes/red.txt").read_text(encoding="utf-8")
    assert "Report on turn 1" in (tmp_path / "game0-1/red.txt").read_text(encoding="utf-8")


def test_a_retired_faction_is_listed_only_for_the_turns_that_it_played(sit_at):
    master = sit_at("L1 A1, T1 A4")
    master.campaign.commit()
    master.campaign.do_deeds(Retire("blue"))
    master.campaign.commit()
    master.press("Ctrl+5")
    panel = master.screen.printing
    assert "blue" not in panel.factions.ticks()
    click_row(master, panel.factions, "Green Fen", tick=True)
    master.choose(panel.turns, "After turn 1")
    assert panel.factions.ticks()["blue"]


def test_a_name_that_will_not_print_is_told_before_the_printing(sit_at):
    master = sit_at("L1 A1", factions=FACTIONS)
    master.press("Ctrl+5")
    assert WARNING in master.text()


def test_a_name_that_has_not_printed_is_told_with_the_notice(sit_at, answer, tmp_path):
    master = sit_at("L1 A1", factions=FACTIONS)
    master.press("Ctrl+5")
    notices = []
    master.window.session.notified.connect(lambda text, _tone: notices.append(text))
    save_pdf(master, answer, tmp_path)
    assert WARNING in notices[-1]


def test_the_notice_of_a_correction_lists_only_what_was_printed(sit_at):
    master = sit_at("L1 A1", factions={"red": {}})
    master.campaign.commit()
    queue = master.window.session.print_queue
    queue.remember_printed(queue.compose_items(["map"], queue.choices))
    correct(master.campaign, 1, "L1: B1")
    master.press("Ctrl+5")
    assert "A correction has changed what was printed: Public map." in master.text()


def test_the_notice_of_a_correction_names_the_factions_together(sit_at):
    people = {"miller": {"name": "Miller", "faction": "blue"}}
    master = sit_at("L1 A1, T1 A4", factions={"red": {"name": "Red"}, "blue": {"name": "Blue"}}, people=people)
    master.campaign.do_deeds(ChangeUnit("T1", owner=Name("Miller")))
    master.campaign.commit()
    queue = master.window.session.print_queue
    queue.remember_printed(queue.compose_items(["short", "people"], queue.choices))
    correct(master.campaign, 1, "T1: A5")
    master.press("Ctrl+5")
    assert "what was printed: Blue, Red, People's slips." in master.text()


def test_a_correction_that_was_never_printed_does_not_take_the_place_of_the_next_cycle(sit_at):
    master = sit_at("L1 A1", factions={"red": {}})
    master.campaign.commit()
    queue = master.window.session.print_queue
    queue.remember_printed(queue.compose_items(["short"], queue.choices))
    correct(master.campaign, 1, "L1: B1")
    master.press("Ctrl+5")
    assert "Print: corrected papers" in master.text()
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert "Print: the whole cycle" in master.text()
    assert "A correction has changed what was printed" in master.text()
