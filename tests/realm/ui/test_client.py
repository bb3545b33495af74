"""A player's client through the real window."""

from datetime import datetime, timedelta, timezone

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.realm.client.archives import unruly_reports, write_archive
from tests.realm.long_game import game_of_stewards, play_turns
from tests.realm.ui.test_window import click_cell
from voevoda.base.language import using_language
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.client.kept_games import kept_games
from voevoda.realm.client.library import Library
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.visibility.secrecy import opening_report, turn_reports
from voevoda.realm.text.rulebook import command_explanations
from voevoda.realm.ui.orders.command_form import CommandForm
from voevoda.shell.menus import LEAST_ROOM
from voevoda.ui.theme import LIGHT


@pytest.fixture(scope="module")
def game():
    return game_of_stewards(1, states=2)


@pytest.fixture(scope="module")
def reports(game):
    return [opening_report(game, "1"), *(turn_reports(turn)["1"] for turn in play_turns(game, 2))]


def drop(master, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.KeyboardModifier.NoModifier
    master.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, keys))
    master.settle()


def guide_at_rest(master, qtbot):
    guide = master.screen.orders.guide
    qtbot.waitUntil(lambda: not guide.is_forecasting and not guide.form.tryout_task.is_busy, timeout=20_000)
    return guide


@pytest.fixture
def player(sit, tmp_path, reports, qtbot):
    """Return a window on the Orders of a first turn."""
    master = sit()
    drop(master, write_archive(tmp_path / "0.zip", reports[0]))
    master.push("Write the orders for turn 1")
    guide_at_rest(master, qtbot)
    return master


def letter_of(master):
    return master.screen.orders.editor.toPlainText()


def test_a_turn_is_ordered_by_clicks_and_copied(player, qtbot, reports):
    world = reports[0].view.world
    city = next(iter(world.cities.values()))
    click_cell(player, city.at)
    guide = guide_at_rest(player, qtbot)
    forecast = guide.city_page.toPlainText()
    guide.settings.tax.setFocus()
    player.press("Up", "Up")
    guide_at_rest(player, qtbot)
    assert guide.city_page.toPlainText() != forecast

    player.follow("Build")
    guide_at_rest(player, qtbot)
    assert "It will be built in turn" in player.text()
    player.press("Return")
    guide_at_rest(player, qtbot)

    click_cell(player, city.at)
    army = guide.chosen_mover
    x, y = next(other.at for other in world.cities.values() if other is not city)
    click_cell(player, (x, y))
    guide_at_rest(player, qtbot)
    assert f"It comes to {x},{y} in turn" in player.text()
    assert ["tick" in way.label for way in player.map.ways] == [True]

    player.push("Copy the letter")
    orders = [f"TAX {city.code} {city.tax + 2}", f"BUILD {city.code} Farm 200", f"GO {army} {x},{y}"]
    assert QApplication.clipboard().text().splitlines() == ["REALM test 1 secret00 1", *orders, "END"]
    player.press("Ctrl+Z")
    assert letter_of(player).splitlines() == orders[:2]


def test_the_draft_is_on_disk_at_once_and_the_first_screen_leads_back_to_it(player, qtbot):
    player.follow("let it stand")
    letter = letter_of(player)
    assert letter.startswith("HALT")
    assert Library(kept_games()[0].folder).draft(1) == letter
    player.press("Ctrl+W")
    player.follow("Test · ")
    player.press("Ctrl+4")
    assert letter_of(player) == letter


def test_a_missing_report_is_asked_for_and_an_earlier_one_can_be_read(player, qtbot, tmp_path, reports):
    drop(player, write_archive(tmp_path / "2.zip", reports[2]))
    assert "Reports are missing for these turns: 1" in player.text()
    player.open_tab("History")
    assert [row.split(" | ")[0] for row in player.table_rows(player.screen.reports.history)] == ["Turn", "2", "0"]
    player.press("Ctrl+4")
    guide_at_rest(player, qtbot)
    player.follow("ask for turn 1")
    assert letter_of(player) == "RESEND 1\n"
    player.choose(player.screen.turn, "before turn 1")
    assert "This turn has been played." in player.text()
    assert not player.screen.orders.copy_button.isEnabled()
    drop(player, write_archive(tmp_path / "1.zip", reports[1]))
    assert Library(kept_games()[0].folder).draft(3) == ""


def test_a_broken_zip_is_refused_and_the_letter_stays_open(player, tmp_path):
    path = tmp_path / "0.zip"
    path.write_bytes(path.read_bytes()[:500])
    drop(player, path)
    assert "0.zip: the report is damaged" in player.text()
    assert player.screen.orders.isVisible()


def test_the_deadline_stands_over_the_letter(player, tmp_path, reports):
    deadline = datetime(2030, 5, 1, 21, tzinfo=timezone(timedelta(hours=3)))
    drop(player, write_archive(tmp_path / "1.zip", replace(reports[1], deadline=deadline)))
    player.press("Ctrl+4")
    assert "due by 01.05.2030 21:00 (UTC+03:00)" in player.text()


def test_a_draft_of_mail_is_saved(player, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_arguments: (str(tmp_path / "letter"), ""))
    player.push("Save as mail")
    assert b"REALM test 1 secret00 1\r\nEND" in (tmp_path / "letter.eml").read_bytes()


def test_every_page_of_a_crowded_report_fits_a_small_screen(sit, tmp_path, qtbot):
    master = sit(language="ru")
    drop(master, write_archive(tmp_path / "crowded.zip", unruly_reports()[0][0]))
    for place in master.screen.rail:
        master.click(master.screen.rail[place])
        workspace = guide_at_rest(master, qtbot) if place == "orders" else master.screen.workspace
        for tab in range(workspace.tabs.count() if place != "map" else 0):
            workspace.tabs.setCurrentIndex(tab)
            master.settle()
            assert master.window.minimumSizeHint().expandedTo(LEAST_ROOM) == LEAST_ROOM


def fill_somehow(field):
    if field.slot.kind in ("things", "subjects"):
        field.list.item(0).setCheckState(Qt.CheckState.Checked)
    elif field.slot.kind == "goods":
        field.counts[0].setValue(2)
    elif not field.take_cell((18, 6)) and not field.text():
        by_kind = {"text": "At, as # into", "message": "Peace, #1?", "secret": "raven724"}
        field.fill(by_kind.get(field.slot.kind, "3"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_command_has_a_form_that_writes_it_rightly(board, qtbot, language):
    board.relate("peace")
    board.stock(galley=1, spear=9, ballista=9, wood=99)
    board.building("C1", "workshop")
    other = board.city((5, 5))
    for make in (board.army, board.caravan, board.spy):
        make((5, 5))
    board.fleet((20, 5))
    board.play(f"SELL C1 5 wood FOR 1\nFREIGHT C1 {other} 1 wood")
    view = board.view()
    with using_language(language):
        form = CommandForm(LIGHT)
        qtbot.addWidget(form)
        form.follow_letter(view, "", None)
        assert command_explanations().keys() >= VERBS.keys()
        for verb in VERBS:
            form.open(verb)
            for field in form.fields.values():
                fill_somehow(field)
            (command,) = Parser(view.rules).read(form.command())
            assert (command.verb, command.fault) == (verb, None)
            assert command.values.get("name", "At, as # into") == "At, as # into"
        form.close_form()


def test_the_form_of_a_freight_route_leads_it_round_the_sea(board, qtbot):
    board.city((5, 5), code="C8")
    board.city((9, 5), code="C9")
    board.ground("sea", (7, 4), (7, 5), (7, 6))
    form = CommandForm(LIGHT)
    qtbot.addWidget(form)
    form.follow_letter(board.play().view(), "", None)
    form.open("freight", {"city": "C8", "end": "C9", "goods": "5 food"})
    (route,) = board.play(form.command()).world.routes.values()
    assert all(map(board.survey.is_land, route.path))


def test_the_master_has_the_forms_too(sit, tmp_path, qtbot, game):
    RealmCampaign.create(tmp_path / "test.voevoda", game).close()
    master = sit(tmp_path / "test.voevoda")
    master.push("Forms")
    guide_at_rest(master, qtbot)
    master.follow("let it stand")
    master.push("Store")
    assert master.campaign.draft.letters["1"].body.startswith("HALT")
