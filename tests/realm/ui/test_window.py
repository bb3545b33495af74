"""Realm through the real window."""

import io
import json
import shutil
import socket
import threading
import zipfile
from email import message_from_bytes, policy

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.realm.board import Board
from voevoda.base.language import using_language
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.demo import make_demo
from voevoda.realm.rules.model import deeds, steps
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.text.data_labels import key_labels
from voevoda.realm.text.rulebook import rule_text
from voevoda.realm.text.why import explain_step
from voevoda.realm.ui import planet_tiles
from voevoda.realm.ui.new_game import NewGameDialog
from voevoda.realm.ui.orders import letter_workspace
from voevoda.shell.menus import LEAST_ROOM
from voevoda.storage.check import find_damage

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("realm") / "demo.voevoda"
    make_demo(path).close()
    return path


@pytest.fixture
def open_demo(sit, demo_file, tmp_path):
    """Return a function that opens a copy of the demo."""
    return lambda language="en": sit(shutil.copy(demo_file, tmp_path / "crowns.voevoda"), language)


@pytest.fixture
def small(sit, tmp_path):
    """Open a small game, in which army A101 of state 1 stands at 5,5."""
    board = Board()
    board.army((5, 5))
    board["1"].email = "one@example.org"
    RealmCampaign.create(tmp_path / "test.voevoda", board.play().game).close()
    return sit(tmp_path / "test.voevoda")


@pytest.fixture
def hold_up(monkeypatch):
    """Return a function that makes a module's function wait, and returns the event that lets it go on."""
    may_go_on = threading.Event()

    def hold_up(module, name):
        function = getattr(module, name)

        def held(*arguments):
            assert may_go_on.wait(20)
            return function(*arguments)

        monkeypatch.setattr(module, name, held)
        return may_go_on

    yield hold_up
    may_go_on.set()


def click_cell(master, cell):
    master.map.bring_into_sight(cell)
    master.click(master.map, master.map.point_of(cell))


def finished_map(master, qtbot):
    """Return the map's picture inside its rulers, once every tile is painted."""
    master.map.repaint()
    qtbot.waitUntil(lambda: master.map.is_painted, timeout=20_000)
    return master.map.grab(master.map.rect().adjusted(30, 20, 0, 0)).toImage()


def wait_for_check(master, qtbot):
    qtbot.waitUntil(lambda: not master.screen.orders.is_checking, timeout=20_000)


def drop(master, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    master.window.dropEvent(
        QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    master.settle()


def open_resolve(master, qtbot):
    """Open the Resolve workspace, wait for the turn to be worked out, and return the workspace."""
    master.press("Ctrl+4")
    qtbot.waitUntil(master.screen.resolve.commit_button.isVisible, timeout=20_000)
    master.settle()
    return master.screen.resolve


def test_from_a_new_planet_to_the_drafts(sit, qtbot, answer, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    master = sit()
    master.push_under_more("New Realm game")
    dialog = master.window.findChild(NewGameDialog)
    dialog.rules_choice.setFocus()
    QTest.keyClick(dialog.rules_choice, Qt.Key.Key_Down)  # to the classic data
    dialog.seed.setText("7")
    dialog.address.setText("master@example.org")
    qtbot.waitUntil(lambda: dialog.game is not None and dialog.game.world.seed == "7", timeout=20_000)
    answer(tmp_path / "north.voevoda")
    master.click(dialog.make_button)
    master.window.activateWindow()
    assert QTest.qWaitForWindowActive(master.window)

    assert master.campaign.game.rules == classic_rules()

    master.open_tab("Paint")
    master.choose(master.screen.map_workspace.brush_radius, "7×7")
    QTest.mousePress(master.map, LEFT, pos=master.map.point_of((20, 20)))
    QTest.mouseMove(master.map, master.map.point_of((26, 20)))
    QTest.mouseRelease(master.map, LEFT, pos=master.map.point_of((26, 20)))
    master.settle()
    assert {Survey(master.campaign.game).terrain_key((x, 22)) for x in range(17, 30)} == {"plains"}
    master.open_tab("Place a state")
    form = master.screen.map_workspace.admission
    for email, name, cells in (
        ("a@example.org", "Bcc: x@example.org", [(21, 20), (18, 20)]),
        ("b@example.org", "Юг", [(24, 20), (27, 20)]),
    ):
        form.email.setText(email)
        form.name.setText(name)
        for cell in cells:
            click_cell(master, cell)
        master.push("Admit")
    survey = Survey(master.campaign.game)
    city = survey.city_at((24, 20))
    army = next(force for force in survey.forces_at((21, 20)) if survey.fighters_of(force))
    master.press("Ctrl+2")
    master.open_tab("Edits")
    edits = master.screen.states.edits
    master.choose(edits.thing, survey.units_in(army)[0].code)
    master.choose(edits.change, "people")
    edits.value.setValue(600)
    master.push("Do it")
    master.choose(edits.thing, "(1)")
    master.choose(edits.change, "stance")
    master.choose(edits.option, "WAR")
    master.push("Do it")

    inbox = tmp_path / "inbox"
    inbox.mkdir()
    for code, body in (
        ("1", f"MOVE {army.code} 3E\nORDER {army.code} pillage"),
        ("2", f"MAKE {survey.buildings_in(city)[4].code} spear"),
    ):
        head = f"From: a@example.org\n\nREALM north {code} {survey.world.states[code].password} 1"
        (inbox / f"{code}.eml").write_text(f"{head}\n{body}\nEND\n")
    drop(master, inbox)
    assert "orders in: 2 of 2" in master.text()
    open_resolve(master, qtbot)
    master.press("Ctrl+Return")

    view = open_resolve(master, qtbot).battle_view
    master.press("B")
    assert "Assault on" in master.text()
    assert view.isVisible()
    assert [standing.cell for standing in view.standings] == [0] + [15] * (len(view.standings) - 1)
    assert "" in [fighter.code for fighter in view.battle.fighters]
    while not view.aftermath:
        master.press("Right")
    assert [standing.strength for standing in view.standings] == [fighter.left for fighter in view.battle.fighters]
    assert any("losses by pillage" in text for text in view.aftermath)
    master.press("Ctrl+Return", "Return")
    assert master.campaign.turn == 3
    assert master.campaign.game.world.cities[city.code].owner == "1"

    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(tmp_path))
    master.push("Mail drafts")
    for code, address in (("1", "a@example.org"), ("2", "b@example.org")):
        draft = message_from_bytes((tmp_path / "turn-2" / f"{code}.eml").read_bytes(), policy=policy.default)
        assert draft.get_all("To") == [address]
        assert draft.get_all("Cc") is None
        assert draft.get_all("Bcc") is None
        assert not any("x@" in value or "Юг" in value for value in draft.values())
        (attachment,) = draft.iter_attachments()
        facts = json.loads(zipfile.ZipFile(io.BytesIO(attachment.get_content())).read("report.json"))
        assert facts["state"] == code
        assert facts["after_turn"] == 2
        assert facts["password"] == survey.world.states[code].password
    assert list(find_damage(master.campaign)) == []


def test_the_editor_completes_marks_and_writes_routes(small, qtbot, answer, tmp_path):
    editor = small.screen.orders.editor
    editor.setFocus()
    small.type("rat\tc1\t1.5\nTAX C1 200\n")
    small.screen.orders.check_letter()
    wait_for_check(small, qtbot)
    assert editor.toPlainText() == "RATION C1 1.5\nTAX C1 200\n"
    assert set(editor.faulty_lines) == {3}
    for cell in ((5, 5), (7, 5), (7, 6)):
        click_cell(small, cell)
    wait_for_check(small, qtbot)
    assert editor.toPlainText().split("\n")[-1] == "MOVE A101 7,5 7,6"
    assert small.map.ways == [(((5, 5), (6, 5), (7, 5), (7, 6)), True, "")]
    small.window.set_language("ru")
    small.settle()
    small.press("Ctrl+Return")
    assert small.campaign.draft.letters["1"].body.endswith("7,6")
    answer(tmp_path / "reply.eml")
    small.click(small.screen.orders.reply_button)
    reply = message_from_bytes((tmp_path / "reply.eml").read_bytes(), policy=policy.default)
    assert reply["To"] == "one@example.org"
    assert "Строка 3" in reply.get_content()
    small.screen.orders.tally.setFocus()
    small.press("Ctrl+Z")
    assert small.campaign.draft.letters == {}
    assert small.screen.orders.editor.toPlainText() == ""


def test_passwords_show_on_request_and_f9_hides_everything(small, tmp_path):
    (tmp_path / "1.txt").write_text("REALM test 1 secret01 2\nPASSWORD newpass1\nEND")
    drop(small, tmp_path / "1.txt")
    assert small.screen.orders.editor.toPlainText() == "PASSWORD ••••••••"
    small.press("Ctrl+2")
    assert "secret01" not in small.text()
    small.push("Show")
    assert "secret01" in small.text()
    small.press("F9", "Ctrl+1")
    assert "State 1" not in small.text()
    assert small.map.names is None
    small.press("Shift+F9", "Return", "Ctrl+2")
    assert "State 1" in small.text()
    assert "secret01" not in small.text()


def test_the_map_wraps_and_shows_a_states_view(small, qtbot):
    small.press("Ctrl+1")
    before = finished_map(small, qtbot)
    start = QPoint(100, 100)
    end = start + QPoint(30, 24) * small.map.cell_size  # once round the planet, both ways
    QTest.mousePress(small.map, LEFT, pos=start)
    QTest.mouseMove(small.map, end)
    QTest.mouseRelease(small.map, LEFT, pos=end)
    assert finished_map(small, qtbot) == before
    small.choose(small.screen.map_workspace.viewer, "State 2")
    assert list(small.map.names.view.world.cities) == ["C2"]
    small.press("Ctrl+G", "Return")
    assert "Town C2" in small.screen.map_workspace.page.toPlainText()


def test_the_rules_form_checks_and_applies(small):
    small.press("Ctrl+2")
    small.push("Rules data")
    form = small.screen.states.rules
    for table in range(form.table.count()):
        form.table.setCurrentIndex(table)
        form.refresh()
        assert set(form.fields) <= set(key_labels())
    small.choose(form.table, "Technologies")
    small.choose(form.entry, "Herbalism")
    for text, outcome in (("agronomy", "in a ring"), ("crafts, wheel", "The rules data is changed")):
        form.fields["after"].setFocus()
        form.fields["after"].selectAll()
        small.type(text)
        small.push("Apply")
        assert outcome in small.text()
    assert small.campaign.game.rules.technologies["herbalism"].after == ("crafts", "wheel")


def test_a_tick_in_the_rules_form_is_applied(small):
    small.press("Ctrl+2")
    small.push("Rules data")
    form = small.screen.states.rules
    small.choose(form.table, "Buildings")
    form.fields["by_water"].setFocus()
    small.press("Space")
    small.push("Apply")
    assert small.campaign.game.rules.buildings[form.entry.key].by_water


def test_a_tick_hands_a_state_to_its_steward(small):
    small.press("Ctrl+2")
    small.screen.states.details.steward.setFocus()
    small.press("Space")
    assert small.campaign.game.world.states["1"].steward


def test_a_ruling_and_a_correction(open_demo, qtbot):
    master = open_demo()
    workspace = open_resolve(master, qtbot)
    master.press("B")
    city = workspace.battle_view.battle.city
    assert workspace.battle_view.battle.walls > 0
    assert workspace.battle_view.battle.winner == "attacker"
    master.press("R")
    master.choose(workspace.ruling_form.winner, "defender")
    reason_place = workspace.ruling_form.reason.mapTo(master.window, QPoint())
    master.press("Return")
    assert "Give it some survivors" in master.text()
    assert workspace.ruling_form.reason.mapTo(master.window, QPoint()) == reason_place
    master.window.set_dark(True)  # the form outlives it
    master.settle()
    master.screen.resolve.ruling_form.survivors[-1].setValue(5)
    master.press("Return")
    assert open_resolve(master, qtbot).battle_view.battle.winner == "defender"
    master.press("Ctrl+Return", "Return")
    assert master.campaign.game.world.cities[city].owner == "2"

    master.choose(open_resolve(master, qtbot).turns, "Turn 30")
    master.open_tab("History")
    master.follow("Correct its orders")
    master.open_tab("Summary")
    master.follow("withdraw")
    master.press("Ctrl+3")
    assert "being corrected" in master.text()
    assert "PILLAGE" in master.screen.orders.editor.toPlainText()
    master.press("Ctrl+4")
    master.open_tab("History")
    assert f"{city}: Borea (2)" in master.text()
    master.push("Accept the correction")
    master.type("the ruling was wrong\n")
    assert master.campaign.turn == 31
    assert master.campaign.game.world.cities[city].owner == "1"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_tab_of_the_demo_fits_and_every_step_is_explained(open_demo, qtbot, language):
    master = open_demo(language)
    timeline = open_resolve(master, qtbot).timeline
    for key in "12345":
        master.press(f"Ctrl+{key}")
        tabs = getattr(master.screen.workspace, "tabs", None)
        for index in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(index)
            master.settle()
            master.window.grab()
            assert master.window.minimumSizeHint().boundedTo(LEAST_ROOM) == master.window.minimumSizeHint()
    with using_language(language):
        assert all(rule_text(rule) for rule in {step.rule for step in timeline.steps})
        workings_by_kind = {type(step): list(explain_step(step, timeline.names)) for step in timeline.steps}
    grew = [step for step in timeline.steps if isinstance(step, steps.Grew)][-1]
    _formula, growth_numbers = workings_by_kind[steps.Grew][0]
    assert growth_numbers.endswith(f"− 45%) = {grew.amount}")
    for kind in (steps.Produced, steps.Taxed, steps.Fared, steps.Moved, steps.Battle, steps.Scored):
        assert workings_by_kind[kind]


def test_a_war_master_sees_none_of_it(sit, demo):
    master = sit(demo.path)
    items = [action.text() for menu in master.window.menus.actions() for action in menu.menu().actions()]
    assert "Edit the map" in items
    assert "Realm" not in master.text() + "".join(items)


def test_typing_is_never_lost_and_never_hides_a_letter(small, tmp_path):
    small.screen.orders.editor.setFocus()
    small.type("# mine")
    (tmp_path / "1.txt").write_text("REALM test 1 secret01 2\nMOVE A101 6,6\nPASSWORD newpass1\nEND")
    drop(small, tmp_path / "1.txt")
    assert "has changed since you began" in small.text()
    small.push("Drop it")
    click_cell(small, (5, 5))
    assert small.screen.orders.editor.toPlainText() == "MOVE A101 6,6\nPASSWORD ••••••••\nMOVE A101"
    small.screen.orders.editor.setPlainText("# PASSWORD ••••••••")
    small.push("Store")
    assert "newpass1" not in small.campaign.draft.letters["1"].body
    small.push("The steward's")
    small.window.session.do(small.campaign.commit)
    small.settle()
    assert "Typed for State 1 (1) in turn 2" in small.text()
    assert len(small.screen.closing_questions()) == 1


def test_a_change_of_theme_keeps_what_is_chosen(small, tmp_path):
    small.press("Ctrl+1")
    small.open_tab("Place a state")
    (tmp_path / "a.txt").write_text("EMAIL new@example.org\nMODE scattered")
    (tmp_path / "b.txt").write_text("When does the game start?")
    drop(small, tmp_path / "a.txt", tmp_path / "b.txt")
    small.screen.map_workspace.admission.kit.setValue(150)
    small.open_tab("Cell")
    small.choose(small.screen.map_workspace.viewer, "State 2")
    small.window.set_dark(True)
    small.settle()
    form = small.screen.map_workspace.admission
    assert small.map.names.view.reader == "2"
    assert form.email.text() == "new@example.org"
    assert form.mode.key == "scattered"
    assert form.kit.value() == 150


def test_a_won_game_shows_its_last_turn_and_can_be_reopened(small, qtbot):
    small.window.session.do_deeds(deeds.Remove("C2"), deeds.Remove("C3"))
    small.settle()
    open_resolve(small, qtbot)
    small.press("Ctrl+Return", "Return", "Ctrl+4")
    assert small.screen.resolve.turns.currentText() == "Turn 2"
    assert not small.screen.resolve.commit_button.isEnabled()
    small.open_tab("History")
    small.follow("Undo the commit")
    small.press("Return")
    assert open_resolve(small, qtbot).commit_button.isEnabled()


def test_the_masters_map_never_stands_in_for_a_states(small, qtbot, hold_up):
    small.press("Ctrl+1")
    finished_map(small, qtbot)
    may_paint = hold_up(planet_tiles, "_paint_tiles")
    cell_size = small.map.cell_size
    small.map.fit = lambda: None  # a change of scale would drop the tiles too
    small.choose(small.screen.map_workspace.viewer, "State 2")
    assert small.map.cell_size == cell_size
    waiting = small.map.grab(small.map.rect().adjusted(30, 20, 0, 0)).toImage()
    blank = waiting.copy()
    blank.fill(waiting.pixelColor(0, 0))
    assert waiting == blank
    may_paint.set()
    assert finished_map(small, qtbot) != blank


def test_the_map_follows_a_deed_and_its_undo(small, qtbot):
    small.press("Ctrl+1")
    before = finished_map(small, qtbot)
    for deed in (deeds.Put("A101", (8, 8)), deeds.Paint(((9, 9),), terrain="desert")):
        small.window.session.do_deeds(deed)
        small.settle()
        assert finished_map(small, qtbot) != before
        small.press("Ctrl+Z")
        assert finished_map(small, qtbot) == before


def test_a_slow_check_shows_nothing_of_another_letter(small, qtbot, hold_up, tmp_path):
    (tmp_path / "1.txt").write_text("REALM test 1 secret01 2\nMOVE A101 6,6\nTAX C1 200\nEND")
    drop(small, tmp_path / "1.txt")
    wait_for_check(small, qtbot)
    orders = small.screen.orders
    assert orders.editor.faulty_lines
    assert small.map.ways
    may_check = hold_up(letter_workspace, "preview_orders")
    orders.tally.setCurrentRow(1)
    qtbot.waitUntil(lambda: orders.is_checking)
    assert not orders.editor.faulty_lines
    assert not small.map.ways
    orders.editor.setFocus()
    small.type("# typed meanwhile")
    assert orders.editor.toPlainText() == "# typed meanwhile"
    assert "No fault" not in small.text()
    may_check.set()
    qtbot.waitUntil(lambda: "No fault" in small.text(), timeout=20_000)


def test_an_announcement_is_typed_beside_the_reports(sit, tmp_path):
    RealmCampaign.create(tmp_path / "test.voevoda", Board().game).close()
    master = sit(tmp_path / "test.voevoda")
    master.press("Ctrl+5")
    master.click(master.screen.printing.announcement)
    master.type("Orders by Friday")
    master.press("Return")
    assert master.campaign.reports()["2"].view.world.announcement == "Orders by Friday"
