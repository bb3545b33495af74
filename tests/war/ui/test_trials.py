"""Trial games in the window: the ways in, the changes, the report and the replay."""

import multiprocessing
import os
from pathlib import Path

import pytest

from tests.map_editor.cartographer import Cartographer
from tests.maps.small_maps import squares
from tests.war.games import OWN_RULES
from tests.war.ui.short_trials import keep_trials_short
from tests.war.ui.site_master import close_dialog, meanwhile, menu_item, phone_of, turn_on
from voevoda.maps.edit.attributes import set_link
from voevoda.maps.formats.map_file import write_map_file
from voevoda.ui.scale import use_scale
from voevoda.war.rules.trials.play import play_game
from voevoda.war.ui.screen import WarScreen

UNITS = "L1 3 A1, L2 2 B1, T1 3 A4, T2 2 B4"
COUNTIES = {"A1": {"holder": "red"}, "A4": {"holder": "blue", "fort": 2}}


def open_trial(master):
    menu_item(master, "Trial games…", "Обкатка…").trigger()
    master.settle()
    return master.screen.runner


def run_trial(master):
    runner = master.screen.runner
    master.press("Ctrl+1", "Ctrl+Return")
    master.wait_until(lambda: not runner.running.is_busy)
    return runner.plan.latest


def wait_for_game(master):
    runner = master.screen.runner
    master.wait_until(lambda: not runner.replaying.is_busy)
    return master.screen.replay


def enter(master, box, number):
    box.setFocus()
    box.selectAll()
    master.type(str(number))


def open_form(master, index):
    forms = master.screen.terms.forms
    master.click(forms.tabBar(), forms.tabBar().tabRect(index).center())
    return forms.open_form


def click_sector(master, code):
    map_view = master.screen.terms.map
    master.click(map_view, map_view.scene.anchor(code).toPoint())


def change_fort(master, county, fort):
    form = open_form(master, 1)
    click_sector(master, county)
    enter(master, form.fort, fort)
    master.push("Change the fort")


@pytest.fixture
def master(sit_at, monkeypatch):
    """A master at the terms of a small campaign's trial."""
    keep_trials_short(monkeypatch)
    master = sit_at(UNITS, counties=COUNTIES, **OWN_RULES)
    open_trial(master)
    return master


@pytest.fixture
def edit_map(qtbot, tmp_path, monkeypatch):
    """A function that opens a map of squares in the editor."""
    keep_trials_short(monkeypatch)
    master = Cartographer()

    def edit_map(row):
        write_map_file(squares(row), tmp_path / "map.geojson")
        master.window.open_file(tmp_path / "map.geojson")
        master.settle()
        return master

    yield edit_map
    master.close()


def test_a_changed_position_is_tried_beside_the_first_and_the_campaign_is_untouched(master):
    stored = master.campaign.path.read_bytes()
    enter(master, master.screen.terms.seed, 7)
    master.push("Choose a style")
    master.choose(master.screen.terms.styles["red"], "bold")
    first = run_trial(master)
    assert master.screen.page == "report"
    assert first.trial.terms.seed == 7
    assert first.trial.terms.styles["red"] == "bold"

    master.press("Ctrl+1")
    enter(master, master.screen.terms.forms.price.price.boxes["coins"], 9)
    enter(master, master.screen.terms.forms.price.price.boxes["iron"], 2)
    master.push("Change the price")
    change_fort(master, "A4", 5)
    open_form(master, 2)
    click_sector(master, "A1")
    click_sector(master, "A2")
    master.push("Remove the link")
    click_sector(master, "A4")
    click_sector(master, "A1")
    master.push("Add the link")
    tried = run_trial(master).trial.game
    assert tried.rules.prices["army"] == {"coins": 9, "iron": 2}
    assert tried.state.counties["A4"].fort == 5
    assert not tried.board.are_linked("A1", "A2")
    assert tried.board.are_linked("A1", "A4")
    assert "The trial before it: no changes for the trial" in master.text()
    assert "Fort in A4: 2 → 5" in master.text()

    master.choose(master.screen.report.choice, "Only the trial before it")
    assert "Fort in A4" not in master.text()
    master.press("Ctrl+W")
    assert isinstance(master.screen, WarScreen)
    assert master.campaign.game.state.counties["A4"].fort == 2
    assert master.campaign.path.read_bytes() == stored


def test_a_price_that_is_typed_counts_even_if_it_was_not_applied(master):
    enter(master, master.screen.terms.forms.price.price.boxes["coins"], 30)
    assert run_trial(master).trial.game.rules.price_of("army")["coins"] == 30


def test_a_change_replaces_an_earlier_one_and_can_be_put_back(master):
    runner = master.screen.runner
    change_fort(master, "A4", 5)
    change_fort(master, "A4", 6)
    assert [change.fort for change in runner.plan.changes] == [6]
    master.follow("put it back")
    assert runner.plan.changes == []
    assert runner.ground.game.state.counties["A4"].fort == 2


def test_any_game_is_stepped_through_and_nothing_is_stored(master):
    home = Path(os.environ["VOEVODA_HOME"])
    files = set(home.rglob("*"))
    run = run_trial(master)
    master.screen.report.view.game_chosen.emit(2)
    replay = wait_for_game(master)
    master.press("N")
    assert "Game 2, turn 2" in master.text()
    assert replay.tabs.timeline.steps == list(play_game(run.trial, 2))[1].turn.steps
    master.press("Home", "Right")
    assert replay.tabs.currentWidget() is replay.tabs.steps
    assert "Commit" not in master.text()

    enter(master, replay.number, "1\n")
    wait_for_game(master)
    assert "Game 1, turn 1" in master.text()
    master.press("Esc")
    assert master.screen.page == "report"
    assert set(home.rglob("*")) == files


def test_the_report_is_saved_in_either_form(master, answer, tmp_path):
    run_trial(master)
    answer(tmp_path / "report")
    master.push("Save as PDF")
    master.push("Save as HTML")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert "<html" in (tmp_path / "report.html").read_text(encoding="utf-8")
    master.push("Save as PDF")
    assert "already exists" in master.text()


def test_the_place_in_a_game_outlives_a_change_of_language_theme_and_scale(master):
    change_fort(master, "A4", 5)
    run_trial(master)
    master.press("Ctrl+3")
    wait_for_game(master)
    master.press("N", "Home", "Right")
    moment = master.screen.replay.player.moment
    try:
        master.window.set_language("ru")
        master.window.set_dark(True)
        master.window.set_scale(125)
        master.settle()
        assert "Партия 1, ход 2" in master.text()
        assert master.screen.replay.player.moment == moment
        master.press("Ctrl+1")
        assert "A4: 2 → 5" in master.text()
    finally:
        use_scale(100)


def test_secrets_off_leaves_the_trial_and_its_result_waits_for_the_master(master):
    run = run_trial(master)
    master.press("F9")
    assert isinstance(master.screen, WarScreen)
    assert not master.window.session.audience.master
    assert not menu_item(master, "Trial games…").isEnabled()
    master.press("Shift+F9", "Return")
    assert open_trial(master).plan.latest is run


def test_secrets_off_in_an_editor_that_covers_the_trial_does_not_uncover_it(master):
    master.press("Ctrl+Shift+N", "F9")
    assert isinstance(master.screen, WarScreen)


def test_a_campaign_is_tried_on_its_edited_map_beside_the_earlier_trial(master):
    first = run_trial(master)
    master.push("Close the trial")
    master.window.edit_campaign_map()
    master.settle()
    document = master.window.map_editor.document
    document.edit("Link", lambda map_: set_link(map_, "A1", "A5", linked=True))
    runner = open_trial(master)
    tried = run_trial(master).trial.game
    assert tried.board.are_linked("A1", "A5")
    assert tried.state.units == master.campaign.game.state.units
    assert runner.plan.earlier is first
    master.push("Close the trial")
    assert master.window.map_editor.document is document
    open_trial(master)
    master.press("F9")
    assert isinstance(master.screen, WarScreen)


def test_a_bare_map_is_tried_under_a_ready_set_of_rules(edit_map):
    master = edit_map("S1 A1 A2 B2 B1 S2")
    open_trial(master)
    master.choose(master.screen.terms.ready_starts, "Three resources")
    assert "iron" in master.screen.terms.forms.price.price.boxes
    tried = run_trial(master).trial.game
    assert list(tried.state.factions) == ["a", "b"]
    assert "iron" in tried.rules.resources


def test_the_trial_of_quite_another_map_begins_afresh(edit_map):
    master = edit_map("A1 A2 B2 B1")
    open_trial(master)
    run_trial(master)
    edit_map("C1 C2 D2 D1")
    assert open_trial(master).plan.latest is None


def test_changes_that_were_tried_on_a_bare_map_do_not_follow_it_into_the_guided_start(edit_map):
    master = edit_map("S1 A1 A2 B2 B1 S2")
    open_trial(master)
    change_fort(master, "A2", 5)
    master.push("Close the trial")
    master.push("Start a campaign")
    master.push("Trial games")
    assert run_trial(master).changes == []


def test_a_map_with_no_provinces_is_refused(edit_map):
    master = edit_map("N1 N2")
    menu_item(master, "Trial games…").trigger()
    master.settle()
    assert "Paint the counties into provinces first" in master.text()


def test_the_guided_start_is_tried_and_is_then_as_it_was_left(edit_map):
    master = edit_map("S1 A1 A2 B2 B1 S2")
    master.push("Start a campaign")
    master.push("Next")
    master.fill_in(master.screen.kit.boxes["resources", "coins"], "77")
    master.push("Trial games")
    assert run_trial(master).trial.game.state.estates["a"].treasury == 77
    master.push("Close the trial")
    assert master.screen.kit.isVisible()
    assert master.screen.kit.boxes["resources", "coins"].value() == 77


def test_phones_are_served_during_a_trial_and_no_process_outlives_it(sit_at):
    master = sit_at(UNITS, counties=COUNTIES)
    close_dialog(master, turn_on(master))
    runner = open_trial(master)
    enter(master, master.screen.terms.games, 100_000)
    master.push("Run the trial")
    master.wait_until(multiprocessing.active_children)
    assert meanwhile(master, phone_of(master, "faction", "red").get).status == 200
    master.click(master.screen.run_bar.cancel_button)
    master.wait_until(lambda: not runner.running.is_busy)
    assert "Cancelled." in master.text()
    assert multiprocessing.active_children() == []

    master.push("Run the trial")
    master.wait_until(multiprocessing.active_children)
    master.push("Close the trial")
    master.wait_until(lambda: not multiprocessing.active_children())
    assert open_trial(master).plan.latest is None
