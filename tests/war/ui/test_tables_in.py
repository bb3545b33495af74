"""Sheets and pastes in the window: stamps, unknown columns, doubtful codes, and long lists of problems."""

import pytest
from PySide6.QtGui import QGuiApplication

from tests.war.ui.test_cards import on_disk
from voevoda.shell import file_dialogs
from voevoda.ui.scrolling_message import ScrollingMessage


def paste(master, text):
    QGuiApplication.clipboard().setText(text)
    master.press("Ctrl+V")


def open_rosters(master):
    master.screen.open("world")
    master.settle()
    master.open_tab("Tables")
    rosters = master.screen.workspace.rosters
    rosters.table.setFocus()
    return rosters


def test_last_turns_sheet_is_stored_only_by_choice(sit_at, answer, tmp_path):
    master = sit_at("L1 A1")
    sheet = answer(tmp_path / "sheet.csv")
    master.press("Ctrl+E")
    filled = sheet.read_text(encoding="utf-8-sig").replace('"L1",""', '"L1","A2"')
    master.window.session.do(master.campaign.commit)
    master.settle()
    paste(master, filled)
    assert "made for turn 1, and it is now turn 2" in master.text()
    master.press("Return")
    assert on_disk(master) == []
    paste(master, filled)
    master.push("Store 1 card anyway")
    assert on_disk(master) == ["L1: A2"]


def test_the_preview_asks_what_a_column_is(sit_at):
    master = sit_at("L1 A1")
    paste(master, "Кто\tСначала\tПотом\nL1\tA2\tA3\n")
    for name, meaning in {"Кто": "Unit", "Сначала": "Phase 1", "Потом": "Phase 2"}.items():
        master.choose(master.desk.preview.column_questions.boxes[name], meaning)
    master.push("Store 1 card")
    assert on_disk(master) == ["L1: A2, A3"]


def test_a_plain_table_is_asked_nothing(sit_at):
    master = sit_at("L1 A1")
    paste(master, "unit\tphase 1\nL1\tA2\n")
    assert not master.desk.preview.column_questions.isVisible()


def test_a_pasted_line_is_not_read_by_the_masters_keys(sit_at):
    master = sit_at("L2 A1, D2 A1")
    paste(master, "Д2: A2")
    master.press("Return")
    assert on_disk(master) == []
    assert "is L2 by the keys struck, and D2 by its sound" in master.text()


@pytest.mark.parametrize(("keys_first", "stored"), [(True, ["L2: A2"]), (False, [])])
def test_the_desk_goes_by_how_its_master_types(sit_at, keys_first, stored):
    master = sit_at("L2 A1, D2 A1")
    master.window.preferences.change(keys_first=keys_first)
    master.type("Д2 A2\n")
    assert on_disk(master) == stored


def test_a_roster_waits_until_its_columns_are_explained(sit_at):
    master = sit_at("L1 A1")
    rosters = open_rosters(master)
    paste(master, "Code\tPlace\tБойцов\nL1\tA2\t3\n")
    master.push("Take the rows")
    assert master.campaign.game.state.units["L1"].at == "A1"
    master.choose(rosters.column_questions.boxes["Бойцов"], "Strength")
    master.push("Take the rows")
    assert master.campaign.game.state.units["L1"].strength == 3
    assert "Take the rows" not in master.text()


def test_every_problem_of_a_long_list_can_be_scrolled_to(sit_at):
    master = sit_at("L1 A1")
    open_rosters(master)
    paste(master, "Faction\tPlace\n" + "nobody\tA1\n" * 60)
    notice = master.screen.notice
    area = next(area for area in master.screen.findChildren(ScrollingMessage) if area.isAncestorOf(notice))
    assert "row 61" in notice.text()
    assert notice.height() >= notice.heightForWidth(notice.width())
    assert area.verticalScrollBar().maximum() + area.viewport().height() == notice.height()
    paste(master, "Code\tPlace\nL1\tA2\n")
    assert not area.verticalScrollBar().isVisible()
    assert area.height() < 2 * notice.fontMetrics().height()


def test_a_scenarios_twins_are_told_as_its_campaign_opens(sit, tmp_path, monkeypatch, answer):
    scenario = answer(tmp_path / "twins.toml")
    scenario.write_text('map.land = ["A1"]\nfactions.a.name = "League"\nfactions.b.name = "League"')
    monkeypatch.setattr(file_dialogs, "ask_campaign_file", lambda *_args: tmp_path / "twins.voevoda")
    master = sit()
    file_dialogs.new_from_scenario(master.window)
    master.settle()
    assert "line 3: factions.b: warning" in master.text()


def test_enter_does_not_store_cards_past_a_question_about_a_column(sit_at):
    master = sit_at("L1 A1")
    paste(master, "unit\tphase 1\tthen\nL1\tA2\tA3\n")
    master.press("Return")
    assert on_disk(master) == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_question_about_a_column_can_be_seen_whole(sit, blank_demo, language):
    master = sit(blank_demo, language)
    paste(master, "Отряд\tФаза 1\tПотом\nL1\tA6\tA3\n")
    preview = master.desk.preview
    questions = preview.column_questions
    assert questions.geometry().bottom() < preview.page.geometry().top()
    assert questions.viewport().rect().contains(questions.boxes["Потом"].geometry())
