"""Handing factions to the computer in the window, and playing the demo against it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from voevoda.base.factions import Faction
from voevoda.base.language import Name
from voevoda.ui.campaign.session import MASTER
from voevoda.war.campaign.entries import DeedDone
from voevoda.war.rules.model import deeds
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.ui.computer.seats_dialog import SeatsDialog

UNITS = "L1 3 A1, L2 A2, T1 A5, W1 B4"


def open_dialog(master):
    (item,) = [item for item in master.screen.menu_items("campaign") if item.text == "Computer players…"]
    item.do()
    master.settle()
    return master.window.findChild(SeatsDialog)


def save(master, dialog):
    master.click(dialog.save_button)
    master.window.activateWindow()
    master.settle()


def hand_over(master, faction):
    dialog = open_dialog(master)
    master.choose(dialog.boxes[faction], "cautious")
    save(master, dialog)


def begin_lesson(master, faction_name):
    master.push_under_more("Play the computer")
    menu = master.screen.lesson_button.findChild(QMenu)
    (action,) = [action for action in menu.actions() if action.text() == faction_name]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    master.settle()
    master.window.activateWindow()
    master.settle()


def test_the_computers_cards_are_marked_and_are_typed_over_with_no_question(sit_at):
    master = sit_at(UNITS)
    assert "computer" not in master.text()
    hand_over(master, "red")
    assert "The computer plays 1 faction" in master.text()
    assert "✓ computer" in master.text()
    master.press("F7")
    assert "· computer" in master.text()
    master.desk.form.field.setFocus()
    master.type("L1\tB1\tA1\n")
    assert write_card(master.campaign.draft.cards_without_computers()["L1"]) == "L1: B1, A1"


def test_after_an_undo_the_commit_warns_and_the_computer_writes_again_only_when_asked(sit_at):
    master = sit_at(UNITS)
    hand_over(master, "red")
    master.window.session.run(master.campaign.commit)
    master.settle()
    master.press("Ctrl+Z")
    assert "Undone: the computer's cards and purchases" in master.text()
    master.press("Ctrl+4", "Ctrl+Return")
    assert "it has no cards in for" in master.text()
    master.press("Esc", "Ctrl+3")
    assert not master.campaign.draft.cards
    master.follow("write again")
    assert master.campaign.draft.computer_faction("L1") == "red"


def test_a_faction_opens_to_the_computers_purchases(sit, blank_demo):
    master = sit(blank_demo)
    master.window.session.record([DeedDone(deeds.Disband("red", "L2"), computer_for="red")])
    master.follow("Rowan March")
    (line,) = [line for line in master.text().splitlines() if line.endswith("· computer")]
    assert "L2" in line


def test_all_the_wild_are_handed_over_at_once(sit_at):
    master = sit_at(UNITS)
    master.campaign.do_deeds(deeds.PutFaction(Faction("wolves", Name("Wolves"), "#333333", "claw", wild=True)))
    dialog = open_dialog(master)
    master.choose(dialog.wild_box, "bold")
    save(master, dialog)
    assert master.campaign.seats.styles == {"beasts": "bold", "wolves": "bold"}


def test_the_form_and_the_marks_go_with_the_secrets(sit_at):
    master = sit_at(UNITS)
    hand_over(master, "red")
    open_dialog(master)
    master.screen.privacy_switch.hide_secrets()
    master.settle()
    assert master.window.findChild(SeatsDialog) is None
    assert "computer" not in master.text().lower()


def test_a_learner_plays_a_turn_and_is_shown_only_their_own(sit):
    master = sit()
    begin_lesson(master, "Rowan March")
    session = master.window.session
    assert not master.campaign.draft.cards
    assert not session.may_undo
    assert {token.faction for token in session.view.tokens.values() if token.strength is not None} == {"red"}

    master.type("T1\twait\n")
    assert "T1 is not yours to order" in master.text()
    master.press("Esc")
    master.type("L1\twait\n")
    master.push("End the turn")
    played = master.campaign.draft_of(1)
    assert list(played.cards_without_computers()) == ["L1"]
    assert played.computer_faction("T1") == "teal"
    assert master.resolver.selection.past == 1
    assert not master.campaign.draft.cards

    master.press("Ctrl+3")
    master.type("L1\twait\n")
    master.press("Ctrl+Z", "Ctrl+4")
    assert not master.campaign.draft.cards
    assert "Not committed" not in master.text()
    session.show_to(MASTER)
    master.settle()
    master.push("Back to your faction")
    assert session.learner == "red"
