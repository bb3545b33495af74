"""The map editor, driven through the real window."""

import json
import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QMessageBox, QSpinBox

from tests.map_editor.cartographer import CTRL, SHIFT
from tests.maps.formats.test_import import bricks, collection, ring
from tests.maps.small_maps import areas, links, squares
from tests.war.campaign.test_redrawn_map import places, started
from voevoda.base.language import Name
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.formats.map_file import read_editable_map, write_map_file
from voevoda.maps.formats.pictures import read_backdrop
from voevoda.war.files.starting_kit import DEFAULT_KIT, default_seats, starting_game
from voevoda.war.rules.model.rules import default_rules


@pytest.fixture
def edit(master, tmp_path):
    """Give a function that opens a map of squares in the editor."""

    def edit(*rows):
        write_map_file(squares(*rows), tmp_path / "squares.geojson")
        master.window.open_file(tmp_path / "squares.geojson")
        master.settle()
        return master

    return edit


def test_a_map_is_drawn_with_the_mouse_and_a_turn_is_played_on_it(master, answer, tmp_path):
    for text in ("More", "New map", "Draw", "An empty sheet"):
        master.push(text)
    master.tap((200, 200), (600, 200), (600, 500), (200, 500), (202, 203))
    master.take("Split")
    master.drag((430, 150), (425, 350), (430, 550))
    master.tap((150, 380))
    master.tap_twice((650, 380))
    master.take("Sea")
    master.drag((500, 150), (750, 150), (750, 550), (500, 550), (500, 155))
    assert len(master.editable_map.sectors) == 5
    assert len(master.editable_map.links) == 6

    master.take("Provinces")
    master.drag((300, 300), (300, 450))
    master.tap_twice((300, 300))
    master.push("New province")
    master.type("Eastmark\n")
    master.drag((520, 300), (520, 450))
    master.push("Change these codes")
    master.open_tab("Checks")
    assert [flaw.text for flaw in master.flaws()] == ["Eastmark has no capital."]
    master.follow("Make B")
    assert master.flaws() == []
    assert len(master.document.past) == 11

    answer(tmp_path / "drawn")
    master.push("Start a campaign")
    master.push("Next")
    for kind in ("scouts", "bluff", "army"):
        master.fill_in(master.screen.kit.boxes["units", kind], "1" if kind == "army" else "0")
    master.push("Next")
    master.push("Create the campaign")
    standing = {at: code for code, at in places(master.campaign.game).items()}
    assert standing.keys() == {"A1", "B1", "S1"}
    master.press("Ctrl+3")
    master.type(f"{standing['A1']} A2 B2\n")
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    state = master.campaign.game.state
    assert state.counties["B2"].holder == state.units[standing["A1"]].faction
    assert UnsavedMap.find_abandoned() == []


def test_a_border_is_dragged_in_one_undo_step(edit):
    master = edit("A1 A2")
    before = master.pixels().copy(master.canvas.geometry().translated(100, 100))
    master.take("Borders")
    master.drag((100, 50), (120, 60), (140, 50))
    assert areas(master.editable_map) == {"A1": 12_000, "A2": 8_000}
    master.drag((140, 50), (260, 50))
    assert "would cross" in master.text()
    master.tap_twice((140, 50))
    assert areas(master.editable_map) == {"A1": 10_000, "A2": 10_000}
    master.press("Ctrl+Z", "Ctrl+Z")
    assert not master.document.is_dirty
    master.take("Select")
    after = master.pixels().copy(master.canvas.geometry().translated(100, 100))
    # Some versions of Qt smooth an edge a shade differently when only a part is painted again.
    assert max(abs(new - old) for new, old in zip(after.constBits(), before.constBits(), strict=True)) <= 3


def test_a_selection_is_marked_merged_and_deleted(edit):
    master = edit("A1 A2 B1", "A3 A4 B2")
    master.drag((110, 190), (290, 110), keys=SHIFT)
    master.fill_in(master.editor.sector_panel.form.text_fields["ruler"], "<b>Olga</b>")
    ruled = [code for code, sector in master.editable_map.sectors.items() if sector.ruler == Name("<b>Olga</b>")]
    assert ruled == ["A2", "B1"]
    master.choose(master.editor.sector_panel.form.terrain, "sea")
    master.push("Change these codes")
    assert master.document.selection == ("S1", "S2")
    master.tap("A3")
    master.tap("A4", keys=CTRL)
    master.press("Ctrl+M")
    master.tap("B2")
    master.press("Del")
    assert areas(master.editable_map) == {"A1": 10_000, "A3": 20_000, "S1": 10_000, "S2": 10_000}


def test_what_is_half_typed_is_saved_too(edit, tmp_path):
    master = edit("A1 A2")
    master.tap_twice("A2")
    master.type("Любеч")
    master.press("Ctrl+S")
    assert read_editable_map(tmp_path / "squares.geojson").sectors["A2"].name == Name("Любеч")
    master.fill_in(master.editor.sector_panel.form.text_fields["code"], "а1")
    assert "looks just like A1" in master.text()
    assert master.editor.sector_panel.form.text_fields["code"].text() == "A2"


def test_the_table_is_typed_into_pasted_into_and_shares_the_selection(edit):
    master = edit("A1 A2 N1")
    master.push("Table")
    table = master.editor.views.table
    master.click(table.viewport(), table.visualRect(table.model().index(0, 1)).center())
    assert master.document.selection == ("A1",)
    master.type("One\nTwo\n")
    QApplication.clipboard().setText("Three\tТри\tland\tLand A\r\n")
    master.press("Ctrl+V", "Return")
    assert {code: sector.name for code, sector in master.editable_map.sectors.items()} == {
        "A1": Name("One"),
        "A2": Name("Two"),
        "N1": Name("Three", "Три"),
    }
    master.tap("A2")
    assert table.currentIndex().row() == 1


def test_links_are_edited_on_the_map_and_in_the_graphs(edit):
    master = edit("A1 A2 B1", "S1 S2 B2")
    before = links(master.editable_map)
    master.take("Links")
    master.drag("A1", "A2")
    master.push("Graph")
    master.tap("A1", "B2")
    assert links(master.editable_map) ^ before == {"A1-A2", "A1-B2"}
    assert master.canvas.outlines.editable_map.drawn_as_fords == {("A1", "B2")}
    master.choose(master.editor.views.graph_part, "Provinces")
    master.drag("A", "B")
    assert links(master.editable_map) ^ before == {"A1-A2", "A2-B1"}
    master.take("Select")
    master.tap("B")
    assert master.document.selection == ("B1", "B2")


def test_routes_are_described_and_drawn(edit):
    master = edit("A1 S1 S2 B1", "A2 . . B2", "A3 A4 A5 B3")
    master.tap("A1")
    plain = master.canvas.grab().toImage()
    master.open_tab("Routes")
    assert "In 2 turns (2)\nA4, A5" in master.text()
    assert master.canvas.grab().toImage() != plain
    answers = {"route": "By ferry: A1 → S1 → S2 → B1", "Choke": "A2, A3, A4", "capitals": "7 (3)"}
    for question, expected in answers.items():
        master.tap("A1")
        master.tap("B1", keys=CTRL)
        master.choose(master.editor.routes_panel.question, question)
        assert expected in master.text()


def test_a_bare_graph_is_drawn_saved_and_opened(master, answer, tmp_path):
    for text in ("More", "New map", "Draw", "Only a graph"):
        master.push(text)
    master.tap((200, 200), (400, 200))
    master.take("Links")
    master.drag("N1", "N2")
    master.take("Labels")
    master.drag("N2", (400, 400))
    answer(tmp_path / "graph")
    master.push("Save")
    saved = read_editable_map(tmp_path / "graph.geojson")
    assert saved.is_graph is True
    assert links(saved) == {"N1-N2"}
    assert saved.labels["N2"] == pytest.approx((400, 400))


def test_a_picture_is_traced_moved_and_stored_with_the_map(master, answer, tmp_path):
    bricks(fills=True).save(answer(tmp_path / "scan.jpg"))
    for text in ("More", "New map", "Draw", "Trace over"):
        master.push(text)
    master.drag((100, 0), (300, 0), (300, 200), (100, 200), (100, 5))
    master.take("Picture")
    master.drag((900, 300), (450, 0))
    (tmp_path / "scan.jpg").unlink()
    answer(tmp_path / "traced.geojson")
    master.press("Ctrl+S")
    master.push("Close")
    master.follow("traced.geojson")
    assert master.editable_map.backdrop.extent == pytest.approx((0, -300, 450, 0))
    colour = master.canvas.grab().toImage().pixelColor(master.pixel_of((50, -50)).toPoint())
    assert colour.red() > colour.green() + 30


def test_a_picture_for_an_open_map_is_read_in_another_thread(edit, monkeypatch, tmp_path):
    threads = []

    def read_and_note_thread(*arguments):
        threads.append(threading.current_thread())
        return read_backdrop(*arguments)

    monkeypatch.setattr("voevoda.map_editor.editor_screen.read_backdrop", read_and_note_thread)
    master = edit("A1 A2")
    bricks(fills=True).save(tmp_path / "scan.png")
    master.window.open_file(tmp_path / "scan.png")
    master.settle()
    assert master.editable_map.backdrop is not None
    assert len(master.document.past) == 1
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_a_file_that_is_no_picture_leaves_the_open_map_alone(edit, tmp_path):
    master = edit("A1 A2")
    (tmp_path / "scan.png").write_text("%PDF")
    master.window.open_file(tmp_path / "scan.png")
    master.settle()
    assert "scan.png" in master.text()
    assert not master.document.is_dirty


def test_an_import_is_previewed_with_the_masters_choices(master, answer, tmp_path):
    document = collection(a=[[ring(0, 0, 100)]], b=[[ring(108, 0, 100)]])
    for number, feature in enumerate(document["features"]):
        feature["properties"]["local"] = f"<i>{number}"
    answer(tmp_path / "theirs.geojson").write_text(json.dumps(document))
    master.press("Ctrl+Shift+O")
    master.wait_for_preview()
    assert "2 counties, 0 sea sectors, 0 links" in master.text()
    master.choose(master.screen.import_form.name_field, "local")
    master.fill_in(master.screen.import_form.tolerance, "10")
    master.wait_for_preview()
    master.push("Edit this map")
    assert links(master.editable_map, names=True) == {"<i>0-<i>1"}
    assert master.document.origin.file == ""


def test_an_import_is_cancelled_or_refused_in_place(master, tmp_path):
    bricks(fills=True).resize((3000, 2000)).save(tmp_path / "large.png")
    master.window.open_file(tmp_path / "large.png")
    master.settle()
    master.push("Cancel")
    assert "Cancelled." in master.text()
    (tmp_path / "a.svg").write_text("<html>")
    master.window.open_file(tmp_path / "a.svg")
    master.settle()
    master.wait_for_preview()
    assert "but a web page" in master.text()
    assert not master.screen.edit_button.isEnabled()


@pytest.mark.parametrize("source", ["Generate", "Ready-made"])
def test_a_generated_or_bundled_map_is_edited_as_a_copy(master, source):
    master.push_under_more("New map")
    master.push(source)
    master.wait_for_preview()
    master.push("Edit this map")
    assert len(master.editable_map.sectors) > 20
    assert master.document.origin.file == ""
    assert master.flaws() == []


def test_the_round_land_steers_to_a_count_that_can_be_shared(master):
    master.push_under_more("New map")
    master.push("Generate")
    form = master.screen.generate_form
    counties = next(box for box in form.findChildren(QSpinBox) if box.value() == 42)
    master.choose(form.findChild(QComboBox), "A round land, alike for all")
    master.click(counties)
    counties.selectAll()
    master.type("17")
    master.press("Tab")
    assert counties.value() == 18
    master.wait_for_preview()
    assert [len(codes) for codes in form.editable_map.counties_of.values()] == [3] * 6


def test_closing_asks_about_unsaved_work(edit, monkeypatch, tmp_path):
    master = edit("A1 A2")
    master.tap("A2")
    master.press("Del")
    monkeypatch.setattr(QMessageBox, "exec", lambda *_args: QMessageBox.StandardButton.Cancel)
    assert not master.window.close()
    monkeypatch.setattr(QMessageBox, "exec", lambda *_args: QMessageBox.StandardButton.Save)
    master.push("Close")
    assert list(read_editable_map(tmp_path / "squares.geojson").sectors) == ["A1"]
    assert UnsavedMap.find_abandoned() == []


CRASH = """
import os, pathlib, sys
from PySide6.QtWidgets import QApplication
from tests.map_editor.cartographer import Cartographer
application = QApplication([])
master = Cartographer()
master.window.open_file(pathlib.Path(sys.argv[1]))
master.settle()
master.take("Split")
master.drag((70, -10), (70, 110))
os._exit(9)
"""


def test_unsaved_work_survives_a_crash(master, tmp_path):
    path = tmp_path / "squares.geojson"
    write_map_file(squares("A1 A2"), path)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", CRASH, path], env=environment, check=False).returncode == 9
    (journal,) = (tmp_path / "home" / "unsaved").glob("*.journal")
    journal.write_bytes(journal.read_bytes() + b'{"sectors":{"A')
    master.window.build()
    master.settle()
    master.follow("Bring it back", after="squares.geojson")
    assert UnsavedMap.find_abandoned() == []  # it is open here, and not offered to another window
    master.press("Ctrl+S")
    assert areas(read_editable_map(path)) == {"A1": 7_000, "A2": 10_000, "A3": 3_000}


def test_a_running_campaigns_map_is_edited(master, tmp_path):
    started(tmp_path).close()
    master.window.open_campaign(tmp_path / "g.voevoda")
    master.settle()
    master.type("T1 A")
    master.press("Ctrl+1")
    master.push("Edit the map")
    master.take("Split")
    master.drag((90, 170), (210, 170))
    master.push("Apply to the campaign")
    assert "L2, army" in master.text()

    master.press("F9")
    assert "Public view" in master.text()
    assert "Edit the map" not in master.text()
    master.press("Shift+F9", "Return")
    master.push("Edit the map")
    master.push("Apply to the campaign")
    unit, _enterprise, _card = master.editor.side_stack.currentWidget().destination_fields.values()
    master.choose(unit, "A3")
    master.push("Apply the map")
    assert places(master.campaign.game)["L2"] == "A3"
    master.click_sector("A3")
    master.press("Ctrl+Z")
    assert places(master.campaign.game)["L2"] == "A2"
    assert "A3" not in master.map.outlines.editable_map.sectors
    master.press("Ctrl+3")
    assert master.desk.form.texts == ["T1", "A"]


def test_the_desk_waits_for_a_unit_after_a_visit_to_the_editor(master, demo):
    master.window.open_campaign(demo.path)
    master.settle()
    master.press("Ctrl+4")
    master.window.edit_campaign_map()
    master.settle()
    master.push("Close")
    master.press("Ctrl+3")
    master.type("L1 A5")
    assert master.desk.form.texts == ["L1", "A5"]


def test_fleets_do_not_begin_in_each_others_sea():
    board = squares("A1 S1 B1", ". C1 S2").board
    units = starting_game(board, Name(), default_seats(board), DEFAULT_KIT, default_rules()).state.units.values()
    assert {unit.faction: unit.at for unit in units if unit.kind == "fleet"} == {"a": "S1", "b": "S2"}
