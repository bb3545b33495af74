import re

import pytest
from hypothesis import given, settings
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.war.games import game_of, hand_in_cards, play
from tests.war.random_worlds import random_cards, random_game, seeds
from voevoda.base.language import using_language
from voevoda.storage.check import find_damage
from voevoda.ui.resolver import player
from voevoda.ui.resolver.moments import START
from voevoda.war.rules.model.rulings import SetOutcome
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.text.rulebook import rule_text
from voevoda.war.ui.resolve.calculator import BattleCalculatorDialog
from voevoda.war.ui.resolve.moment_pictures import picture_at
from voevoda.war.ui.resolve.timeline import StepFilter, Timeline

CAPITAL = {"A2": {"holder": "blue", "fort": 3}}


@pytest.fixture
def watch(sit_at):
    """Return a function that sets up a game, enters its cards, and opens Resolve."""

    def watch(units, orders, *args, **more):
        master = sit_at(units, *args, **more)
        if orders:
            hand_in_cards(master.campaign, orders)
        master.press("Ctrl+4")
        return master

    return watch


def story(master):
    """Return what the battle view says, key by key, to the end of the battle."""
    captions = []
    while master.resolver.battle_view.isVisible():
        captions.append(master.resolver.battle_view.words.text().replace("\n", " "))
        master.press("Right")
    return captions


def places_of_units(view):
    return {token.code: token.at for token in view.tokens.values()}


def survivors(master):
    return sorted(master.map.picture.view.tokens)


def test_the_storm_in_the_rules_reads_as_it_is_told_there(watch):
    master = watch("L1 3 A1, L2 A1, L3 A1, T1 2 A2, T2 A2", "L1: A2\nL2: A2\nL3: A2", counties=CAPITAL)
    master.press("B")
    assert story(master) == [
        "The lines form, the strongest first. "
        "The fort stands first in line, and counts as 3: no breach, and no army with an engine.",
        "Clash 1: the fort (3) against L1 (3). The fort is taken. Destroyed: L1.",
        "Clash 2: T1 (2) against L2 (1), L3 (1). Destroyed: T1, L2, L3.",
        "Winner: Blue Coast. Left standing: T2. The storm fails, and the defenders keep the county: Blue Coast. "
        "The fort will have its full strength in the next battle.",
    ]


def test_a_siege_tells_of_the_engine_the_garrison_and_the_new_holder(watch):
    master = watch("L1 2 A1, L2 engine A1, T1 A2", "L1: A2\nL2: A2", counties=CAPITAL)
    master.press("B")
    text = " ".join(story(master))
    for part in (
        "counts as 0: the attackers have an army with an engine",
        "L1 (2) against T1 (1)",
        "engine L2 survives",
    ):
        assert part in text
    assert "The county passes to: Red March." in text
    master.press("Right")
    assert master.map.picture.view.counties["A2"].holder == "red"


def test_why_did_my_army_die(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4")
    master.follow("D2")
    chain = master.resolver.why_tab.page.toPlainText()
    assert re.search(
        r"(?s)card reads “E2”.*moves from B5.*stops.*Clash 1.*its side had 2 against 3.* Rule B4 \(the game's rule",
        chain,
    )
    assert master.resolver.battle_view.title.text() == "Battle in E2 (Crossroads)"
    master.follow("Rule B4")
    assert "The side with the greatest total wins" in master.text()
    master.press("End")
    master.click_sector("A4")
    assert re.search(r"(?s)W4 pillages.*does not change hands", master.text())


def test_each_link_is_marked_as_the_games_ours_or_the_houses():
    turn = play(game_of("L1 A1, T1 2 hidden A2", settings={"ambush": True}), "L1: A2, A5")
    origins = {reason.rule: reason.origin for reason in Timeline(turn).why.explain_sector("A2")}
    assert origins["war.P1"] == "game"
    assert origins["war.H3"] == "house"
    assert Timeline(play(game_of("L1 A1"), "L1: A5, A2")).why.explain_unit("L1")[3].origin == "ruling"


def test_quiet_steps_fold_and_the_filter_narrows(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4", "PgDown", "PgDown")
    assert master.resolver.steps_tab.list.currentItem().text().startswith("Phase 1 · ")
    assert "T1 waits" not in master.text()
    quiet_box = master.resolver.steps_tab.quiet
    master.click(quiet_box, quiet_box.rect().topLeft() + quiet_box.rect().center() / 4)
    assert "T1 waits" in master.text()
    master.choose(master.resolver.steps_tab.faction, "Skerry")
    assert "T1 waits" in master.text()
    assert "W1 waits" not in master.text()
    master.resolver.steps_tab.code.setFocus()
    master.type("m5")
    assert "T1 waits" not in master.text()
    assert "X3 lands T2" in master.text()


def test_play_runs_to_the_end_and_tokens_slide(watch, qtbot, monkeypatch):
    monkeypatch.setattr(player, "PLAY_MS", 5)
    master = watch("L1 2 A1, T1 A2", "L1: A2")
    master.press("Home", "Right")
    start = master.map.token_boxes()["L1"]
    master.press("Right")
    assert master.map.picture.view.tokens["L1"].at == "A2"
    qtbot.waitUntil(lambda: master.map.token_boxes()["L1"] != start)
    master.press("P")
    qtbot.waitUntil(lambda: not master.resolver.player.is_playing)
    assert survivors(master) == ["L1"]


def test_a_ruling_needs_a_reason_outlives_other_cards_and_is_never_dropped_silently(watch):
    master = watch("L1 1 A1, T1 2 A2, G1 B4", "L1: A2")
    master.press("B", "R")
    form = master.resolver.form
    master.choose(form.fields[0][0], "Red March")
    master.push("Rule so")
    assert "A ruling needs a reason" in master.text()
    master.type("fought in the field\n")
    assert master.campaign.preview().state.counties["A2"].holder == "red"

    master.press("Ctrl+3")
    master.type("G1 B3\n")
    assert "T1" not in master.campaign.preview().state.units
    master.type("L1 B1\n\n")
    master.press("Ctrl+4")
    master.open_tab("Summary")
    assert re.search("No longer applies. Ruling: Battle in A2.*fought in the field", master.text())
    master.follow("withdraw")
    assert master.campaign.draft.rulings == []


@pytest.mark.parametrize(
    ("orders", "keys", "kind", "typed", "expected"),
    [
        ("L1: A5", ["Home", "Right", "Right"], "Allow", "", {"L1": "A5", "T1": "A2"}),
        ("L1: A2", ["Home", "Right", "Right"], "Make it void", "", {"L1": "A1", "T1": "A2"}),
        ("L1: A2", ["Home", "Right", "Right"], "Change the action", "\tB1", {"L1": "B1", "T1": "A2"}),
        ("L1: A2", ["B"], "Change a strength", "\t\t0", {"L1": "A2"}),
    ],
)
def test_each_kind_of_ruling_is_made_in_the_form(watch, orders, keys, kind, typed, expected):
    master = watch("L1 1 A1, T1 2 A2", orders)
    master.press(*keys, "R")
    master.choose(master.resolver.form.kind, kind)
    master.type(typed[:1])
    master.press("Ctrl+A")
    master.type(typed[1:])
    master.resolver.form.reason.setFocus()
    master.type("so it was\n")
    assert {code: unit.at for code, unit in master.campaign.preview().state.units.items()} == expected


def test_questions_are_listed_answered_and_never_block(watch):
    master = watch("L1 2 A1, G1 A1, X1 fleet S3, L2 X1", "X1: unload", peace=[["red", "green"]])
    assert "Who captures A1: Green Fen, Red March? By default: Red March." in master.text()
    master.follow("answer", after="Who captures")
    master.choose(master.resolver.form.fields[0][0], "Green")
    master.type("\tby treaty\n")
    master.press("Ctrl+Return")
    assert "1 question gets its default answer" in master.text()
    master.press("Return")
    assert master.campaign.turn == 2
    assert master.campaign.game.state.counties["A1"].holder == "green"


def test_a_players_view_is_left_only_with_the_pin(sit, demo):
    master = sit(demo.path)
    master.window.preferences.set_pin("1234")
    master.press("Ctrl+4", "B")
    master.choose(master.resolver.audiences, "Rowan")
    assert "L2 moves from A7 to E2" in master.text()
    for key in ("Right", "W", "Ctrl+Z", "Ctrl+W", "Ctrl+Return", "Esc", *(f"Ctrl+{number}" for number in range(1, 6))):
        master.press(key)
        assert [secret for secret in ("T3", "D4", "Clash", "Bear Host", "VU14") if secret in master.text()] == []
        assert {token.faction for token in master.map.picture.view.tokens.values() if token.strength} == {"red"}
    assert master.campaign.turn == 1
    assert len(master.campaign.draft.cards) == 34

    master.press("F9")
    master.press("Ctrl+3", "Ctrl+Z")
    assert "Iron Company" not in master.text()
    assert not master.desk.isVisible()
    assert len(master.campaign.draft.cards) == 34
    assert "Public view" in sit(demo.path).text()
    master = sit(demo.path)
    master.press("Shift+F9")
    master.type("1111\n")
    assert "That is not the PIN" in master.text()
    master.press("Shift+F9")
    master.type("1234\n")
    assert "Secrets are showing" in master.text()


def test_a_commit_is_undone_and_redone_across_a_restart(watch, sit):
    master = watch("L1 A1", "L1: A2")
    master.press("Ctrl+Return", "Ctrl+3")
    master.type("L1 A3\n")
    master.press("Ctrl+4")
    master.open_tab("History")
    master.follow("Undo the commit of turn 1")
    master.press("Return")
    assert "turn 1 · 1 card in" in master.text()

    again = sit(master.campaign.path)
    again.press("Ctrl+4")
    again.open_tab("History")
    again.follow("Redo the commit of turn 1")
    assert again.campaign.turn == 2
    assert again.campaign.preview().state.units["L1"].at == "A3"


def test_a_card_is_corrected_three_turns_back(watch):
    master = watch("L1 1 A1, T1 2 A3, G1 B4", "")
    for orders in ("L1: B1", "T1: A2\nL1: wait", "L1: B2\nG1: A4"):
        hand_in_cards(master.campaign, orders)
        master.campaign.commit()
    hand_in_cards(master.campaign, "G1: A5")
    master.press("Ctrl+4")
    master.choose(master.resolver.turns, "Turn 1")
    master.press("Ctrl+Z")
    assert not master.resolver.overrule_button.isEnabled()
    assert len(master.campaign.draft.cards) == 1
    master.open_tab("History")
    master.follow("Correct a card")
    master.type("L1: A2\n")
    preview = master.text()
    assert re.search(r"(?s)In turn 1\nL1: in A2 \(was: in B1\).*In turn 2\nL1: destroyed.*In turn 3", preview)
    assert "The card “L1: B2” no longer applies: L1 is not in play." in preview
    assert "Reports that differ: Beasts, Blue Coast" in preview
    assert "L1" in master.campaign.game.state.units

    master.push("Accept the correction")
    master.type("misread\n")
    assert master.campaign.turn == 4
    assert sorted(master.campaign.game.state.units) == ["G1", "T1"]
    assert list(find_damage(master.campaign)) == []
    master.follow("restore")
    master.press("Return")
    assert master.campaign.game.state.units["L1"].at == "B2"


def test_the_calculator_finds_the_least_that_would_win(sit):
    master = sit()
    master.press("Ctrl+B")
    calculator = master.window.findChild(BattleCalculatorDialog)
    defender, attacker = calculator.sides
    assert defender.least_to_win.text() == "wins as it is"
    assert attacker.least_to_win.text() == "2 more strength, or just an engine"
    master.click(calculator.breached, calculator.breached.rect().center() / 2)
    assert calculator.battle_view.words.text().startswith("Winner: B.")
    defender.cards.setValue(2)
    assert attacker.least_to_win.text() == "3 more strength"
    attacker.strengths.setText("3 x")
    assert "“x” is no strength" in calculator.message.text()


@settings(max_examples=40)
@given(seeds)
def test_going_back_and_forward_gives_the_same_picture(dice):
    game = random_game(dice)
    timeline = Timeline(resolve(game, random_cards(dice, game)))
    moments, _folded = timeline.moments(StepFilter(shows_quiet_steps=True))
    forward = [picture_at(timeline, moment) for moment in moments]
    assert [picture_at(timeline, moment) for moment in reversed(moments)] == forward[::-1]
    assert moments[0] == START
    assert forward[0].view == timeline.before
    assert forward[-1].view == timeline.after
    after_last_step = forward[-2].view
    assert places_of_units(after_last_step) == places_of_units(timeline.after)
    assert after_last_step.counties == timeline.after.counties


def test_the_window_shows_the_same_pixels_on_the_way_back(sit, demo):
    master = sit(demo.path)
    master.press("Ctrl+4", "Home")

    def look():
        master.map.fit()
        master.resolver.player.draw()
        return master.map.grab().toImage()

    way_there = []
    for _ in range(9):
        master.press("B" if len(way_there) > 3 else "PgDown")
        way_there.append((master.resolver.player.moment, look()))
    for moment, pixels in reversed(way_there):
        while master.resolver.player.moment > moment:
            master.press("Left")
        assert look() == pixels


@settings(max_examples=40)
@given(seeds)
def test_every_why_has_a_chain_and_every_link_a_rule_in_both_languages(dice):
    game = random_game(dice)
    timeline = Timeline(resolve(game, random_cards(dice, game)))
    why = timeline.why
    chains = [*map(why.explain_unit, game.state.units), *map(why.explain_sector, game.board.sectors)]
    moments, _folded = timeline.moments(StepFilter(shows_quiet_steps=True))
    chains += [why.explain_step(moment.step) for moment in moments[1:-1]]
    assert all(chains)
    for code in game.state.units.keys() - timeline.after.tokens.keys():
        assert any(reason.decisive and re.search("destroyed|breaks", reason.text) for reason in why.explain_unit(code))
    for language in ("en", "ru"):
        with using_language(language):
            assert all(rule_text(reason.rule) for chain in chains for reason in chain if reason.rule)


def test_a_correction_lists_later_cards_that_become_void_and_is_not_lost_by_closing(watch, monkeypatch):
    master = watch("L1 A1", "L1: A2")
    master.campaign.commit()
    hand_in_cards(master.campaign, "L1: A3")
    master.resolver.selection.look_at(1)
    master.settle()
    master.open_tab("History")
    master.follow("Correct a card")
    master.type("L1: B1\n")
    assert "In turn 2\nL1: “A3” is void: that sector is not adjacent to B1." in master.text()
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.No)
    master.press("Ctrl+W")
    master.push("Discard it")
    assert master.campaign.game.state.units["L1"].at == "A2"


def test_resolve_comes_back_to_the_current_turn_once_the_game_goes_on(watch):
    master = watch("L1 A1", "L1: A2")
    master.campaign.commit()
    master.resolver.selection.look_at(1)
    master.settle()
    master.window.set_dark(True)
    master.settle()
    master.press("Ctrl+5", "Ctrl+4", "Ctrl+Return")
    assert "already committed" in master.text()
    master.press("Ctrl+3")
    master.type("L1 A3\n")
    master.press("Ctrl+4", "Ctrl+Return")
    assert master.campaign.turn == 3


def test_a_click_and_r_overrule_what_was_clicked(watch):
    master = watch("L1 A1, L2 B4, T1 2 A2", "L1: A2\nL2: B3")
    master.press("B")
    master.map.fit()
    master.resolver.battle_view.hide()
    master.click_unit("L2")
    master.press("R")
    assert "L2: B3" in master.text()
    master.press("Esc")
    master.click_sector("A5")
    master.press("R")
    master.choose(master.resolver.form.fields[0][0], "Gold")
    master.type("\ta gift\n")
    assert master.campaign.preview().state.counties["A5"].holder == "gold"


def test_why_tells_a_battles_ruling_and_the_ruling_lapses_when_others_join():
    game = game_of("L1 1 A1, L2 A1, T1 2 A2")
    ruling = SetOutcome(("A2",), "red", "red", ("T1",), ("L1", "T1"), reason="a duel")
    assert any("a duel" in reason.text for reason in Timeline(play(game, "L1: A2", [ruling])).why.explain_unit("T1"))
    assert play(game, "L1: A2\nL2: A2", [ruling]).unused_rulings == (ruling,)


def test_the_public_view_comes_even_over_an_open_list_and_undoes_only_its_own(watch):
    master = watch("L1 A1, L2 A1", "L1: A2")
    master.resolver.turns.showPopup()
    master.settle()
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_F9)
    assert "Public view" in master.text()
    assert QApplication.activePopupWidget() is None
    master.window.activateWindow()
    master.press("Ctrl+3")
    master.type("L2 B1\n")
    master.press("Ctrl+Z", "Ctrl+Z")
    assert list(master.campaign.draft.cards) == ["L1"]


def test_the_filter_keeps_a_units_capture():
    timeline = Timeline(play(game_of("L1 A1, L2 B1"), "L1: A2"))
    moments, _folded = timeline.moments(StepFilter(codes=frozenset({"L1"})))
    texts = [timeline.describe(moment) for moment in moments]
    assert [text[:2] for text in texts if "changes hands" in text] == ["A2"]


def test_the_summary_comes_first_again_once_most_of_the_cards_are_new(watch):
    master = watch("L1 A1, L2 A1, L3 A1, L4 A1, L5 A1", "L1: A2")
    master.click_sector("A4")
    tabs = master.resolver.tabs
    master.press("Ctrl+3")
    master.type("L2 A2\n")
    master.press("Ctrl+4")
    assert tabs.currentWidget() is tabs.why
    master.press("Ctrl+3")
    master.type("L3 A2\nL4 A2\nL5 A2\n")
    master.press("Ctrl+4")
    assert tabs.currentWidget() is tabs.summary
