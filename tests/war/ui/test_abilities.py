"""Ability cards, written and played from the window."""

from PySide6.QtWidgets import QMessageBox

from tests.war.printing.common import page_texts
from tests.war.rules.abilities.common import owned, scenario_with_cards
from voevoda.documents.text import as_text
from voevoda.war.files.decks import SAMPLE_DECK, read_deck
from voevoda.war.text.report import compose_report
from voevoda.war.ui.abilities.sketch_view import SketchView


def replace_text(master, field, text):
    field.setFocus()
    master.press("Ctrl+A", "Del")
    master.type(text)


def test_a_card_is_written_granted_played_and_found_in_the_report(sit_at):
    master = sit_at("L1 A1, T1 3 A2")
    master.press("Ctrl+8")
    assert "Abilit" not in master.text()
    master.press("Ctrl+6")
    master.open_tab("Rules")
    master.choose(master.screen.world.house_rules.form.fields["settings", "abilities"], "yes")
    master.push("Apply from")
    master.press("Ctrl+8")
    master.push("New card")
    panel = master.screen.abilities
    editor = panel.editor
    master.type("Hex <b>")
    replace_text(master, editor.notation, "[1-3] D1\nstrength -1x, unit")
    assert "Enemy units of your choice (one): strength −1 × price." in master.text()
    assert {code for code, _tint in panel.tryout.map.picture.marks.tints} == {"A1", "A2", "B1", "S1"}

    head = master.campaign.head
    replace_text(master, panel.tryout.written, "=3 T1, A2\n")
    assert "T1: destroyed (was: in A2)" in master.text()
    assert master.campaign.head == head

    master.press("Ctrl+S")
    master.follow("give")
    master.click_unit("L1")
    replace_text(master, panel.slot.form.fields["serial"], "hx11\n")
    master.open_tab("In play")
    master.follow("change", after="Red March")
    replace_text(master, panel.slot.form.fields["amount"], "4\n")

    master.press("Ctrl+3")
    master.type("L1 #HX11")
    assert [option.text for option in master.desk.completions] == ["#HX11=1", "#HX11=2", "#HX11=3"]
    assert len(master.map.picture.marks.tints) == 4
    master.type("=3 ")
    assert [option.text for option in master.desk.completions] == ["#HX11=3 T1"]
    master.type("T1 A2\n")
    master.press("Ctrl+4")
    master.click_unit("L1")
    assert "T1 (3 −3 abilities = 0)" in master.text()
    master.follow("Rule X4")
    assert "An effect's first turn" in master.text()
    master.press("Ctrl+Return", "Return")
    (report,) = (report for report in master.campaign.reports() if report.faction == "red")
    text = " ".join(as_text(compose_report(report)).split())
    assert "L1 plays #HX11=3 T1 (Hex <b>)" in text
    assert "Energy: 2 of 10" in text


def test_the_form_and_the_notation_follow_each_other(sit_at):
    master = sit_at("L1 A1", **scenario_with_cards({}))
    master.press("Ctrl+8")
    master.push("New card")
    editor = master.screen.abilities.editor
    master.choose(editor.form.effects[0].kind, "ban")
    master.choose(editor.form.effects[0].policy, "unforgiving")
    master.choose(editor.form.head.use, "its owner dies")
    master.push("Add an effect")
    assert editor.text == "[1][when dies] K1\nban pillage, unforgiving, zone, enemy\nstrength +1, self"
    replace_text(master, editor.notation, "[2][поб] Q'3\nfort -2, 2 sectors")
    form = editor.form
    assert form.head.use.key == "side any"
    assert form.head.range.value() == 3
    assert form.effects[0].count.value() == 2
    assert len(form.effects) == 1
    assert "a map of counties has no directions" in master.text()
    master.type(" sideways")
    assert "line 2, position 20: “sideways” does not belong here" in master.text()
    master.press("Ctrl+S")
    assert master.campaign.game.rules.abilities == {}
    master.window.set_language("ru")
    master.settle()
    assert master.screen.abilities.editor.text.endswith("sideways")


def test_pieces_and_walls_are_placed_on_the_preview_board(sit_at):
    master = sit_at("L1 A1", **scenario_with_cards({}))
    master.press("Ctrl+8")
    master.push("New card")
    replace_text(master, master.screen.abilities.editor.notation, "R*\nstrength -1 zone")
    master.screen.abilities.tryout.tabs.setCurrentIndex(1)
    master.settle()
    board = master.window.findChild(SketchView)
    assert "16 cells" in master.text()
    master.click(board.squares, board.squares.square((5, 4)).center().toPoint())
    master.push("■ Wall")
    master.click(board.squares, board.squares.square((4, 5)).center().toPoint())
    assert "9 cells" in master.text()


def test_a_deck_goes_in_and_out_and_one_undo_takes_it_back(sit_at, answer, tmp_path):
    master = sit_at("L1 A1", **scenario_with_cards({}))
    master.press("Ctrl+8")
    master.push("Add the samples")
    path = answer(tmp_path / "mine.toml")
    master.push("Export")
    master.press("Ctrl+Z")
    assert master.campaign.game.rules.abilities == {}
    master.push("Import")
    rules = master.campaign.game.rules
    assert rules.abilities == read_deck(path) == read_deck(SAMPLE_DECK)


def test_a_card_sent_back_holds_up_the_commit_and_has_its_slip(sit_at, answer, tmp_path):
    master = sit_at(
        "L1 A1, T1 A3", **scenario_with_cards({"K1": owned("[passive] D2 ban move, forgiving, zone", "L1")})
    )
    master.type("T1 A4\n")
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert master.campaign.turn == 1
    assert "First send these cards back" in master.text()
    master.press("Esc")
    path = answer(tmp_path / "slip.pdf")
    master.follow("save as PDF")
    assert "Box 1, “A4”, cannot be carried out" in page_texts(path.read_bytes())[0]
    master.press("F9", "Ctrl+3")
    master.type("T1 A4")
    assert "void" not in master.text()


def test_a_question_is_answered_and_a_card_that_fires_is_overruled(sit_at):
    master = sit_at("L1 A1", **scenario_with_cards({"K1": owned('[when turn] ask "Will it rain?"', "L1")}))
    master.press("Ctrl+4")
    master.follow("answer")
    master.resolver.form.fields[0][0].setFocus()
    master.type("It will\n\n")
    assert master.campaign.preview().questions == ()
    assert "is: It will" in master.text()
    master.follow("show", after="fire by themselves")
    master.press("R")
    master.resolver.form.reason.setFocus()
    master.type("No omens today\n")
    assert "Voided" in repr(master.campaign.preview().steps)


def test_an_item_is_placed_and_drawn(sit_at):
    master = sit_at("L1 A1", **scenario_with_cards({}))
    master.press("Ctrl+8")
    master.open_tab("In play")
    before = master.map.grab().toImage()
    master.follow("Add an item")
    master.type("Relic")
    master.click_sector("A4")
    master.push("Do it")
    assert master.campaign.game.state.items["P1"].at == "A4"
    assert master.map.grab().toImage() != before


def test_a_click_on_the_map_adds_a_target_and_never_wipes_the_card(sit_at):
    master = sit_at("L1 A1, T1 A2, T2 A4", **scenario_with_cards({"K1": "[1-3] D1\nstrength -1x, unit"}))
    master.type("L1 #K1")
    master.click_unit("T2")
    assert master.desk.form.texts[1] == "#K1"
    assert "cannot be played on that" in master.text()
    master.click_sector("A2")
    assert master.desk.form.texts[1] == "#K1=1 T1"


def test_a_card_that_is_not_kept_is_asked_about_on_closing(sit_at, monkeypatch):
    master = sit_at("L1 A1", **scenario_with_cards({}))
    asked = []
    monkeypatch.setattr(QMessageBox, "question", lambda *args: asked.append(args[2]))
    master.press("Ctrl+8")
    master.push("New card")
    master.type("Hex")
    master.window.close_file()
    master.settle()
    assert asked == ["The card in the editor is not kept. Discard it?"]
    assert master.window.session


def sit_with_a_knight(sit_at):
    cards = {"K1": owned("[passive] N1 travel", "L1"), "K2": owned("[when moves back] K1 destroy, zone, all", "L1")}
    return sit_at("L1 A1, T1 B2", **scenario_with_cards(cards, map={"grid": ".....\n" * 4}))


def test_a_knights_jumps_are_offered_and_its_explosion_is_explained(sit_at):
    master = sit_with_a_knight(sit_at)
    master.press("Ctrl+3")
    master.type("L1 ")
    assert set(master.map.picture.lit) == {"A2", "B1", "B3", "C2"}
    master.type("E4")
    assert "neither a link nor the unit's zone leads there from A1" in master.text()
    master.press("Backspace", "Backspace")
    master.type("B3 ")
    assert {code for code, _tint in master.map.picture.marks.tints} == {"A1", "C1", "D2", "D4"}
    master.type("A1\n")
    master.press("Ctrl+4")
    assert "Destroyed by cards: 2".casefold() in master.text().casefold()
    master.follow("T1", after="Losses")
    assert "L1: #K2 (Card K2) fires, because its owner moves back the way it came." in master.text()


def test_the_form_makes_a_weakening_and_the_tryout_shows_it(sit_at):
    master = sit_at("L1 3 A1", **scenario_with_cards({}))
    master.press("Ctrl+8")
    master.push("New card")
    panel = master.screen.abilities
    replace_text(master, panel.editor.notation, "strength +1, 2 turns")
    master.choose(panel.editor.form.effects[0].kind, "weaken")
    assert panel.editor.text == "weaken -1, self"
    master.push("Try it")
    assert "L1: strength 2 (was: strength 3)" in master.text()
