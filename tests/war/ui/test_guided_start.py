"""The guided start: sets of house rules, unequal kits, and counties that are painted or pasted."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.map_editor.cartographer import Cartographer
from tests.maps.small_maps import squares
from tests.war.ui.painter import choose_holder, stroke
from voevoda.base.paths import bundled_path
from voevoda.maps.formats.map_file import write_map_file
from voevoda.war.files.rules_file import read_rules_file, write_rules_file
from voevoda.war.files.starting_kit import kit_items


@pytest.fixture
def master(qtbot, answer, tmp_path):
    """A master at the guided start's first step, with two factions."""
    write_map_file(squares("S1 A1 A2 A3 B3 B2 B1 S2"), tmp_path / "map.geojson")
    master = Cartographer()
    master.window.open_file(tmp_path / "map.geojson")
    master.settle()
    master.push("Start a campaign")
    answer(tmp_path / "game")
    yield master
    master.close()


def create(master):
    master.push("4 ")
    master.push("Create")
    return master.campaign.game


def open_counties(master):
    bar = master.screen.tabs.tabBar()
    master.click(bar, bar.tabRect(1).center())


def choose_cell(master, group, key, column):
    table = master.screen.kit.table
    index = table.model().index(table.kit_items.index((group, key)), column)
    master.click(table.viewport(), table.visualRect(index).center())


def say(monkeypatch, word):
    monkeypatch.setattr(QMessageBox, "question", lambda *_args: getattr(QMessageBox.StandardButton, word))


def count_units(game, faction, kind):
    return sum((unit.faction, unit.kind) == (faction, kind) for unit in game.state.units.values())


def test_a_ready_set_brings_its_rules_and_its_kit(master):
    master.push("Next")
    master.choose(master.screen.kit.sets, "Three resources")
    assert "smithies turn it into arms" in master.text()
    master.fill_in(master.screen.kit.boxes["resources", "iron"], "7")
    master.push("Next")
    master.choose(master.screen.rules.fields["settings", "ambush"], "yes")
    game = create(master)
    assert game.state.estates["land-a"].stock == {"arms": 4, "grain": 4, "iron": 7}
    assert game.rules.upkeep_of("army") == {"grain": 1}
    assert game.rules.settings.ambush is True


def test_what_another_set_lacks_is_told_and_comes_back(master):
    master.push("Next")
    kit = master.screen.kit
    master.choose(kit.sets, "Cavalry")
    master.fill_in(kit.boxes["units", "griffin"], "1")
    master.fill_in(kit.boxes["units", "bluff"], "4")
    master.choose(kit.sets, "own rules")
    assert "Left out of the kit, since these rules do not have them: griffin." in master.text()
    assert kit.boxes["units", "bluff"].value() == 4
    master.choose(kit.sets, "Cavalry")
    assert kit.boxes["units", "griffin"].value() == 1


def test_changed_rules_are_not_lost_unasked_and_a_kit_that_they_break_is_told(master, monkeypatch):
    master.push("4 ")
    master.fill_in(master.screen.rules.fields["income", "other"], "0")
    master.fill_in(master.screen.rules.fields["settings", "units_per_barracks"], "0")
    assert "Every faction: too few places for units (barracks)" in master.text()
    master.push("Back")
    say(monkeypatch, "No")
    master.choose(master.screen.kit.sets, "Cavalry")
    assert master.screen.kit.sets.currentText() == "The game's own rules"
    assert create(master).rules.income["other"] == 0


def test_last_years_file_brings_its_ability_cards(master, answer, tmp_path):
    rules = read_rules_file(bundled_path("resources", "abilities", "scenario.toml"))
    write_rules_file(rules, answer(tmp_path / "last year.toml"))
    master.push("Next")
    master.choose(master.screen.kit.sets, "From a file")
    assert f"They bring {len(rules.abilities)} ability cards." in master.text()
    master.push("Next")
    master.choose(master.screen.rules.fields["settings", "ambush"], "yes")
    answer(tmp_path / "game")
    assert create(master).rules == replace(rules, settings=replace(rules.settings, ambush=True))


def test_a_bad_file_is_refused_by_its_line(master, answer, tmp_path):
    answer(tmp_path / "bad.toml").write_text("\nprices.army = -1\n")
    master.push("Next")
    master.choose(master.screen.kit.sets, "From a file")
    assert "bad.toml, line 2: prices.army" in master.text()
    assert master.screen.kit.sets.currentText() == "The game's own rules"


def test_a_faction_keeps_its_own_numbers_and_follows_the_common_ones(master):
    master.push("Next")
    master.push("Unequal kits")
    choose_cell(master, "units", "army", 2)
    master.type("5\n")
    assert f"{master.screen.answers.seats[1].faction.name}: too few places" in master.text()
    choose_cell(master, "units", "army", 0)
    master.type("1\n")
    choose_cell(master, "resources", "coins", 1)
    master.type("99\n")
    master.press("Delete")
    game = create(master)
    assert [count_units(game, faction, "army") for faction in ("land-a", "land-b")] == [1, 5]
    assert game.state.estates["land-a"].treasury == 12


def test_own_numbers_are_not_made_equal_unasked(master, monkeypatch):
    master.push("Next")
    master.push("Unequal kits")
    choose_cell(master, "units", "army", 1)
    master.type("1\n")
    say(monkeypatch, "No")
    master.push("The same kit")
    assert master.screen.answers.has_own_kits is True
    say(monkeypatch, "Yes")
    master.push("The same kit")
    assert master.screen.answers.has_own_kits is False


def test_twelve_factions_fit_a_small_screen(master):
    for number in range(10):
        master.push("Add a faction")
        master.type(str(number))
    master.push("Next")
    master.choose(master.screen.kit.sets, "Three resources")
    master.push("Unequal kits")
    table = master.screen.kit.table
    assert (table.rowCount(), table.columnCount()) == (len(kit_items(master.screen.answers.rules)), 13)
    assert table.horizontalScrollBar().maximum() == 0
    assert master.window.width() == 1366


def test_a_faction_with_no_province_begins_in_what_is_painted_for_it(master):
    master.push("Add a faction")
    master.type("Outlaws")
    assert "Outlaws: no land" in master.text()
    open_counties(master)
    choose_holder(master, master.screen.counties.brush, "Outlaws")
    stroke(master, master.screen.map, "A3", "B3")
    assert "Outlaws: no coast. Not placed: fleet, shipyard." in master.text()
    stroke(master, master.screen.map, "A1", "A2")
    master.press("Ctrl+Z")
    master.push("Ruler")
    master.type("Robin")
    stroke(master, master.screen.map, "B3")
    state = create(master).state
    assert [code for code, county in state.counties.items() if county.holder == "outlaws"] == ["A3", "B3"]
    assert {unit.at for unit in state.units.values() if unit.faction == "outlaws"} <= {"A3", "B3"}
    assert state.people["robin"].faction == "outlaws"


def test_a_deleted_factions_paint_does_not_pass_to_the_next_one(master):
    master.push("Add a faction")
    master.type("Outlaws")
    open_counties(master)
    choose_holder(master, master.screen.counties.brush, "Outlaws")
    stroke(master, master.screen.map, "A3")
    bar = master.screen.tabs.tabBar()
    master.click(bar, bar.tabRect(0).center())
    master.push("Delete")
    master.push("Add a faction")
    master.type("Monks")
    assert create(master).state.counties["A3"].holder == "land-a"


def test_paint_outlives_a_change_of_map_and_what_has_no_place_is_told(master):
    open_counties(master)
    master.push("Fort")
    stroke(master, master.screen.map, "A2", "A3")
    answers = master.screen.answers
    answers.use_map(squares("S1 A1 A2 B1 S2 C1"))
    game = answers.make_game()
    assert game.state.counties["A2"].fort == 3
    assert answers.warnings(game) == ["Painted, but no longer counties of the map: A3."]


def paste(master, text):
    QApplication.clipboard().setText(text)
    master.push("Paste rows")


def test_a_pasted_table_sets_holders_rulers_and_forts(master):
    open_counties(master)
    paste(master, "Графство\tВладелец\tПравитель\tУкрепление\nA3\tb\tОльга\t2\nB2\t\t\t\n")
    assert "2 changes" in master.text()
    counties = create(master).state.counties
    assert (counties["A3"].holder, str(counties["A3"].ruler), counties["A3"].fort) == ("land-b", "Ольга", 2)
    assert counties["B2"].holder is None


def test_a_table_with_wrong_rows_is_refused_whole_and_by_row(master):
    open_counties(master)
    paste(master, "County\tHolder\tFort\nA2\tb\t1\nZ9\ta\t1\nA3\tTurnips\t1\nB2\ta\tmany\nS1\ta\t0\n")
    assert [row for row in range(2, 7) if f"row {row}:" in master.text()] == [3, 4, 5, 6]
    assert master.screen.answers.strokes == []


def test_a_strange_column_and_a_like_name_are_asked_about(master):
    open_counties(master)
    paste(master, "County\tFort\tBoss\nA2\t0\tCount Umbra\nA3\t0\tUmbra\n")
    master.choose(master.screen.counties.questions.lines.boxes["Boss"], "Ruler")
    master.push("Take the rows")
    assert "Umbra (Land A)" in master.text()
    master.push("Take the rows")
    state = create(master).state
    assert str(state.counties["A3"].ruler) == "Count Umbra"
    assert len(state.people) == 1


def test_no_campaign_is_made_while_pasted_rows_wait(master):
    open_counties(master)
    paste(master, "County\tRuler\nA2\tCount Umbra\nA3\tUmbra\n")
    master.push("4 ")
    master.push("Create")
    assert master.window.session is None
    assert "These pasted rows are still waiting" in master.text()
    assert "Take the rows" in master.text()
