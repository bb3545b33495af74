"""What the window does when a campaign file is damaged, vanishes or is changed by another program."""

from PySide6.QtWidgets import QFileDialog

from tests.vanishing import make_vanish
from tests.war.games import hand_in_cards
from voevoda.base.paths import user_data_folder
from voevoda.shell.window import Window
from voevoda.storage import backups
from voevoda.ui.preferences import Preferences


def choose_from_menu(master, text):
    """Choose the entry of the first menu that begins with this text."""
    menu = master.window.menus.actions()[0].menu()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    master.settle()


def test_a_damaged_campaign_is_restored_from_the_first_screen(sit, demo, answer, tmp_path):
    demo.commit()
    spoiled = demo.path.read_bytes()[:5000]
    demo.path.write_bytes(spoiled)
    master = sit(demo.path)
    assert "is damaged" in master.text()
    answer(tmp_path / "again")
    master.follow("Restore the newest good backup: turn 2")
    assert master.campaign.path.name == "again.voevoda"
    assert master.campaign.turn == 2
    assert demo.path.read_bytes() == spoiled


def test_the_desk_carries_on_when_the_file_vanishes(sit, blank_demo, answer, tmp_path, monkeypatch):
    master = sit(blank_demo)
    master.type("L1 A6\n")
    make_vanish(blank_demo, monkeypatch)
    master.type("D1 B4\n")
    assert "Carry on in another file" in master.text()
    assert master.desk.form.texts[:2] == ["D1", "B4"]
    answer(tmp_path / "new")
    choose_from_menu(master, "Carry on")
    assert "goes on in" in master.text()
    master.press("Return")
    assert master.campaign.path.name == "new.voevoda"
    assert list(master.campaign.draft.cards) == ["L1", "D1"]


def test_the_window_notices_another_programs_change_by_itself(sit, demo, qtbot):
    master = sit(demo.path)
    demo.commit()
    hand_in_cards(demo, "D1: B4")
    qtbot.waitUntil(lambda: "turn 2 · 1 card in" in master.text())
    assert "Another program has changed" in master.text()


def test_a_second_window_is_told_of_the_first(sit, blank_demo):
    first = sit(blank_demo)
    assert "another window" not in first.text()
    assert "another window" in sit(blank_demo).text()


def test_the_second_folder_is_tried_at_once_and_missed_at_a_commit(sit, demo, tmp_path, monkeypatch):
    stick = tmp_path / "stick"
    stick.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(stick))
    master = sit(demo.path)
    choose_from_menu(master, "A second folder")
    assert [backup.turn for backup in backups.backups_of(demo.path) if backup.path.is_relative_to(stick)] == [1]
    stick.rename(tmp_path / "pocket")
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert "Turn 1 is committed. No backup was made" in master.text()


def test_an_unexpected_error_is_logged_and_the_window_lives_on(sit, blank_demo):
    master = sit(blank_demo)
    master.window.report_crash(KeyError, KeyError("lost key"), None)
    assert "What was stored is safe" in master.text()
    assert "lost key" in (user_data_folder() / "errors.log").read_text(encoding="utf-8")
    master.type("L1 A6\n")
    assert list(master.campaign.draft.cards) == ["L1"]


def test_a_damaged_file_that_is_double_clicked_gets_the_first_screen(qtbot, demo):
    demo.commit()
    demo.path.write_bytes(demo.path.read_bytes()[:5000])
    window = Window(Preferences(), "en")
    qtbot.addWidget(window)
    window.open_file(demo.path)
    window.tasks.finish()
    assert "Restore the newest good backup: turn 2" in window.content.problems.toPlainText()


def test_closing_after_the_file_has_vanished_leaves_a_backup_with_the_cards(
    sit, blank_demo, answer, tmp_path, monkeypatch
):
    master = sit(blank_demo)
    master.type("L1 A6\n")
    make_vanish(blank_demo, monkeypatch)
    master.press("Ctrl+W")
    blank_demo.unlink(missing_ok=True)
    master.press("Return")
    answer(tmp_path / "again")
    master.press("Return")
    assert master.campaign.path.name == "again.voevoda"
    assert list(master.campaign.draft.cards) == ["L1"]


def test_a_backup_is_restored_and_never_played_in(sit, demo, answer, tmp_path):
    demo.commit()
    master = sit(backups.newest_good(demo.path).path)
    assert "is a backup" in master.text()
    answer(tmp_path / "again")
    master.press("Return")
    assert master.campaign.path.name == "again.voevoda"
    assert master.campaign.turn == 2


def test_papers_are_saved_from_a_campaign_that_cannot_be_written(sit, demo, answer, tmp_path):
    master = sit(demo.path)
    master.press("Ctrl+5")
    master.campaign.log.store.values("PRAGMA query_only = ON")
    answer(tmp_path / "cycle.pdf")
    master.push("Save as PDF")
    assert "cycle.pdf It is not remembered as printed" in master.text()
