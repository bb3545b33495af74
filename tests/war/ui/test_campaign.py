"""A campaign set up and run from the window alone."""

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.map_editor.cartographer import Cartographer
from tests.maps.small_maps import squares
from tests.master import IN_RUSSIAN_LAYOUT, Master
from tests.war.printing.common import page_texts
from voevoda.base.progress import CancelledError
from voevoda.documents.text import as_text
from voevoda.maps.formats.map_file import write_map_file
from voevoda.ui.fields import TextField
from voevoda.war.campaign.chronology import Chronology
from voevoda.war.text.report import compose_report
from voevoda.war.ui.world import roster_table


@pytest.fixture
def newcomer(qtbot):
    master = Cartographer()
    yield master
    master.close()


def field(master, key):
    return master.screen.workspace.slot.form.fields[key]


def retype(master, line, text):
    master.click(line)
    line.selectAll()
    master.type(text)


def commit(master):
    master.press("Ctrl+4", "Ctrl+Return", "Return")


def drag(master, widget, start, end):
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
    for spot in ((start + end) / 2, end):
        QTest.mouseMove(widget, spot)
    QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
    master.settle()


def report_of(master, faction):
    report = next(report for report in master.campaign.reports() if report.faction == faction)
    return " ".join(as_text(compose_report(report)).split())


def units_of(master, faction):
    return [code for code, unit in master.campaign.game.state.units.items() if unit.faction == faction]


def has_barracks(county):
    return any(enterprise.kind == "barracks" for enterprise in county.enterprises)


def test_a_three_faction_game_from_nothing(newcomer, answer, tmp_path):
    master = newcomer
    master.push("New campaign")
    master.choose(master.screen.form.map, "three-crowns")
    master.wait_for_preview()
    master.push("Start a campaign")
    master.screen.answers.secret = "the same places every time"
    retype(master, master.screen.look.name, "Wolves")
    picture = Image.new("RGB", (90, 90), "white")
    ImageDraw.Draw(picture).polygon([(45, 5), (85, 85), (5, 85)], "navy")
    picture.save(answer(tmp_path / "arms.png"))
    master.push("My picture")
    master.push("Next")
    boxes = {item.key: box for item, box in master.screen.kit.boxes.items()}
    for key, count in {"army": 1, "scouts": 0, "bluff": 0, "fleet": 0, "barracks": 2, "coins": 20}.items():
        master.fill_in(boxes[key], str(count))
    master.push("Next")
    master.choose(master.screen.rules.fields["settings", "ambush"], "yes")
    answer(tmp_path / "first")
    master.push("Create the campaign")
    game = master.campaign.game
    assert len(game.state.factions) == 3
    assert game.rules.settings.ambush is True
    assert str(game.state.factions["wolves"].name) == "Wolves"
    assert game.state.factions["wolves"].emblem[0] == "M"

    master.press("Ctrl+2", "3", "A")  # factions stand in the order of their ids
    retype(master, field(master, "code"), "q1\n")
    master.press("A", "Return")
    assert "Every barracks is full: 2 of 2" in master.text()
    master.press("Esc", "R")
    master.type("extra\n")
    assert "Technologies: extra action" in master.text()
    master.press("C")
    serial = field(master, "serial").text()
    master.press("Return")
    assert "Treasury: 3;" in master.text()

    state = master.campaign.game.state
    first_unit = units_of(master, "wolves")[0]
    outpost = state.units["Q1"].at
    near = min(code for code in game.board.neighbours[outpost] if code in state.counties)
    master.press("Ctrl+3")
    master.type(f"Q1 #{serial} wait wait {near}\n")
    commit(master)
    assert master.campaign.game.state.cards[serial].spent is True
    assert master.campaign.game.state.units["Q1"].at == near

    occupied = {unit.at for unit in master.campaign.game.state.units.values()}
    held = {code: county for code, county in state.counties.items() if county.holder == "wolves"}
    prey = next(code for code, county in held.items() if not county.fort and has_barracks(county))
    master.press("Ctrl+6")
    Master.open_tab(master, "Wild")
    master.push("Dragon")
    master.click_sector(prey)
    assert prey not in occupied
    master.follow("raid the nearest")
    commit(master)
    master.press("Ctrl+6")
    master.follow("hold its ground")
    master.press("Ctrl+4")
    assert "Wolves has lost a building (barracks), and has 1 too many" in master.text()
    master.follow("answer", after="has lost a building")
    units = master.resolver.form.fields[0][0]
    item = units.findItems("Q1", Qt.MatchFlag.MatchStartsWith)[0]
    master.click(units.viewport(), QPoint(12, units.visualItemRect(item).center().y()))
    master.type("\tthe king's choice\n")
    commit(master)
    master.press("Ctrl+2")
    assert units_of(master, "wolves") == [first_unit]
    assert "Barracks in use: 1 of 1" in master.text()


def test_a_map_without_capitals_is_offered_some(newcomer, answer, tmp_path):
    write_map_file(squares("A2 A3 A4", "B2 B3 B4"), tmp_path / "bare.geojson")
    newcomer.window.open_file(tmp_path / "bare.geojson")
    newcomer.settle()
    newcomer.push("Start a campaign")
    newcomer.choose(newcomer.screen.capital, "A4")
    answer(tmp_path / "game")
    for text in ("Back", "Start a campaign", "Next", "Next", "Create"):
        newcomer.push(text)
    assert [code for code, county in newcomer.campaign.game.state.counties.items() if county.fort] == ["A4", "B3"]


def test_an_override_is_logged_and_the_card_printed_at_once(sit, blank_demo, monkeypatch, tmp_path):
    master = sit(blank_demo)

    def print_to_file(printer):
        printer.setOutputFileName(str(tmp_path / "c.pdf"))
        return True

    monkeypatch.setattr(master.screen.counter.paper_sender, "ask_for_printer", print_to_file)
    master.press("Ctrl+7")
    retype(master, master.screen.workspace.master, "night shift\n")
    master.press("Ctrl+2", "4", "A")
    code = field(master, "code").text()
    master.press("Return")
    assert code not in master.campaign.game.state.units
    master.type("won at the tourney\n")
    master.press("Ctrl+P")
    assert code in page_texts((tmp_path / "c.pdf").read_bytes())[0]
    assert "tourney" not in master.text()
    master.press("Ctrl+7")
    for text in ("Turn 1 · night shift", "limits overridden", "won at the tourney", "Printed:", "No card was handed"):
        assert text in master.text()
    assert "Turn 0" not in master.text()
    master.press("Ctrl+Z")
    assert code not in master.campaign.game.state.units
    assert master.campaign.game.state.estates["red"].treasury == 12


@pytest.mark.parametrize(
    ("typed", "found", "is_secret"),
    [
        ("l4".translate(IN_RUSSIAN_LAYOUT), "L4", False),
        ("THE REEVE", "X1", False),
        ("rhtvyb", "A5 (Flint)", False),
        ("red keep", "A1", False),
        ("vu14", "#VU14", True),
        ("d5", "D5", True),
        ("forge", "K1", True),
    ],
)
def test_search_finds_only_what_its_audience_knows(sit, blank_demo, typed, found, is_secret):
    master = sit(blank_demo)
    for keys, expected in ((["Ctrl+F"], True), (["Ctrl+2", "4", "F10", "Ctrl+F"], not is_secret)):
        master.press(*keys)
        master.type(typed)
        assert (found in master.screen.workspace.page.toPlainText()) == expected


def test_a_player_at_the_counter_is_not_shown_how_the_turn_will_go(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+2", "1", "F10")
    for number in (4, 5, 6, 7):
        master.press(f"Ctrl+{number}")
        assert master.screen.workspace is master.screen.counter
    master.press("P")
    assert "Bandits" not in field(master, "to").currentText()


def test_units_are_pasted_and_dragged_onto_the_map(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+6")
    master.open_tab("Tables")
    QApplication.clipboard().setText("Code\tFaction\tPlace\nA0\tRowan March\tA3\n")
    master.push("Paste rows")
    assert master.campaign.game.state.units["A0"].at == "A3"
    table = master.screen.workspace.rosters.table.viewport()
    county_on_screen = master.map.mapToGlobal(master.map.scene.anchor("E6").toPoint())
    drag(master, table, QPoint(10, 10), table.mapFromGlobal(county_on_screen))
    assert master.campaign.game.state.units["A0"].at == "E6"
    drag(master, master.map, master.map.token_boxes()["A0"].center().toPoint(), master.map.scene.anchor("H5").toPoint())
    assert master.campaign.game.state.units["A0"].at == "H5"


def test_a_roster_longer_than_a_batch_is_shown_whole(sit, blank_demo, monkeypatch, qtbot):
    monkeypatch.setattr(roster_table, "_ROWS_IN_A_BATCH", 4)
    master = sit(blank_demo)
    master.press("Ctrl+6")
    master.open_tab("Tables")
    table = master.screen.workspace.rosters.table
    qtbot.waitUntil(lambda: table.item(table.rowCount() - 1, 0) is not None)
    codes = [table.item(index, 0).text() for index in range(table.rowCount())]
    assert len(codes) > 4
    assert sorted(codes) == sorted(master.campaign.game.state.units)


def test_cancelling_the_reading_of_past_turns_leaves_the_page_that_needed_it(sit, demo, monkeypatch):
    def cancelled(*_arguments):
        raise CancelledError

    monkeypatch.setattr(Chronology, "ledger", cancelled)
    monkeypatch.setattr(Chronology, "treaties", cancelled)
    demo.commit()
    master = sit(demo.path)
    master.press("Ctrl+2", "1")
    assert "Choose a faction to serve it" in master.text()
    master.press("Ctrl+6")
    master.open_tab("Treaties")
    assert master.screen.world.tabs.currentWidget() is master.screen.world.hand


def test_a_change_of_rules_leaves_past_turns_theirs(sit, demo):
    demo.commit()
    master = sit(demo.path)
    master.press("Ctrl+6")
    master.open_tab("Rules")
    box = master.screen.workspace.house_rules.form.fields["income", "other"]
    master.screen.workspace.house_rules.form.ensureWidgetVisible(box)
    box.setFocus()
    master.press("Up")
    QTest.wheelEvent(master.window.windowHandle(), box.mapTo(master.window, box.rect().center()), QPoint(0, 120))
    master.window.set_dark(True)
    master.settle()
    master.open_tab("Rules")
    master.push("Apply from turn 2")
    assert [master.campaign.game_at(turn).rules.income["other"] for turn in (1, 2)] == [3, 4]


def test_a_treaty_a_message_and_the_ledger_reach_the_packet(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+6")
    master.push("Send a message")
    master.choose(field(master, "to"), "Northshore")
    retype(master, field(master, "text"), "The <b>ice</b> breaks\n")
    master.open_tab("Treaties")
    grid = master.screen.workspace.treaties.grid
    master.click(grid.viewport(), grid.visualItemRect(grid.item(0, 1)).center())
    master.click(field(master, "next_turn"), QPoint(30, 9))
    master.press("Return")
    assert grid.item(1, 0).text() == "×→○"
    master.press("Ctrl+2", "1", "P")
    retype(master, field(master, "amount"), "9\n")
    commit(master)
    for text in ("The <b>ice</b> breaks", "Goldfields — peace", "paid to: Goldfields"):
        assert text in report_of(master, "blue")
        assert text not in report_of(master, "red")


def test_the_standings_and_the_replay_cover_every_turn(sit, demo):
    demo.commit()
    demo.commit()
    master = sit(demo.path)
    master.press("Ctrl+7")
    master.open_tab("Standings")
    assert [turn["counties"]["gold"] for turn in master.screen.workspace.charts.standings] == [8, 10, 10]
    master.open_tab("Replay")
    replay = master.screen.workspace.replay
    story = ""
    while replay.turn.value() == 1:
        master.push("Next step")
        story += replay.story.toPlainText()
    assert "D5" in story


def test_a_name_that_is_typed_on_duty_is_kept_when_the_campaign_closes(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+7")
    master.screen.journal.findChild(TextField).setFocus()
    master.type("Olga")
    master.press("Ctrl+W")
    master.window.open_file(demo.path)
    master.settle()
    master.press("Ctrl+7")
    assert master.screen.journal.findChild(TextField).text() == "Olga"
