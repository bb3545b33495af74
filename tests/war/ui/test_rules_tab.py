"""World, Rules: a master makes a game of their own in the window, and carries it to another campaign."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox

from tests.war.games import toml_of
from voevoda.base.factions import PICTURES
from voevoda.base.language import Name
from voevoda.war.files.rules_file import read_rules_file
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.kinds import STANDARD_KINDS, TOKEN_SHAPES, Kind
from voevoda.war.rules.model.rule_entries import names_in
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.text.rule_entries import table_titles
from voevoda.war.ui.world.rules.token_pictures import TOKEN_ICON_SIZE, token_icon

CAVALRY = {"kinds": {"cavalry": {"like": "army"}}}
DECK = {"abilities": {"rage": {"name": "Rage", "text": "attack +3, self"}}}


def at_rules(master):
    master.press("Ctrl+6")
    master.open_tab("Rules")
    return master


def tab_of(master):
    return master.screen.world.house_rules


def add(master, table, name, model=None):
    """Add an entry, and return its editor, or None if it is refused."""
    master.push(table_titles()[table])
    page = tab_of(master).pages[table]
    if model:
        master.choose(page.entries.model, model)
    page.entries.name.setFocus()
    master.type(name + "\n")
    return page.editor


def edit(master, table, key):
    """Click an entry in its list, and return its editor."""
    master.push(table_titles()[table])
    page = tab_of(master).pages[table]
    click_row(master, page.entries.list, list(names_in(tab_of(master).draft.rules, table)).index(key))
    return page.editor


def click_row(master, listing, row):
    master.click(listing.viewport(), listing.visualItemRect(listing.item(row)).center())


def retype(master, widget, text):
    widget.setFocus()
    master.press("Ctrl+A", "Delete")
    master.type(text)


def tick(master, box):
    box.setFocus()
    master.press("Space")


def rules_file(tmp_path, **tables):
    path = tmp_path / "house.toml"
    path.write_text(toml_of(tables), encoding="utf-8")
    return path


def test_a_master_makes_iron_a_smithy_and_cavalry_with_no_file(sit_at):
    master = at_rules(sit_at("L1 A1"))
    add(master, "resources", "iron")
    smithy = add(master, "enterprises", "smithy").form.fields
    retype(master, smithy["income", "smithy"].boxes["iron"], "-2")
    retype(master, smithy["income", "smithy"].boxes["coins"], "5")
    assert "Takes 2 iron\nYields 5 coins" in master.text()

    editor = add(master, "kinds", "light cavalry", model="scouts")
    fields = editor.form.fields
    retype(master, fields["kinds", "light-cavalry", "name"].lines["ru"], "лёгкая конница")
    retype(master, fields["prices", "light-cavalry"].boxes["iron"], "1")
    retype(master, fields["upkeep", "light-cavalry"].boxes["coins"], "2")
    click_row(master, fields["kinds", "light-cavalry", "token"].list, 7)
    master.choose(fields["kinds", "light-cavalry", "raised_at"].box, "smithy")
    tick(master, fields["kinds", "light-cavalry", "captures"].box)
    assert editor.token.own_look.symbol == "horse"
    assert editor.token.others_look.symbol == ""  # like scouts, it is shown as an army
    assert "light-cavalry" not in master.text()
    assert master.campaign.game.rules == default_rules()

    master.push("Apply")
    rules = master.campaign.game.rules
    kind = rules.kinds["light-cavalry"]
    assert kind.name == Name("light cavalry", "лёгкая конница")
    assert (kind.like, kind.token, kind.raised_at, kind.captures) == ("scouts", "horse", "smithy", True)
    assert rules.prices["light-cavalry"] == {"coins": 4, "iron": 1}
    assert rules.upkeep == {"light-cavalry": 2}
    assert rules.income["smithy"] == {"coins": 5, "iron": -2}

    master.press("Ctrl+Z")
    assert master.campaign.game.rules == default_rules()
    assert tab_of(master).pages["kinds"].editor is None


def test_an_operation_is_added_and_needs_a_new_technology(sit_at):
    master = at_rules(sit_at("L1 A1"))
    add(master, "technologies", "powder")
    fields = add(master, "operations", "volley", model="in defence").form.fields
    retype(master, fields["operations", "volley", "amount"].box, "4")
    tick(master, fields["technologies", "volley", "needs"].boxes["powder"])
    assert "+4 this turn, while the unit defends." in master.text()
    master.push("Apply")
    assert master.campaign.game.rules.prerequisites == {"volley": ("powder",)}


def test_the_price_of_an_upgrade_can_be_goods(sit_at):
    master = at_rules(sit_at("L1 A1"))
    add(master, "resources", "iron")
    master.push("Settings")
    field = tab_of(master).form.fields["prices", "upgrade"]
    master.click(field.button)
    master.type("\t2")
    master.push("Apply")
    assert master.campaign.game.rules.prices["upgrade"] == {"coins": 5, "iron": 2}


def test_a_bad_value_is_told_beside_its_field_and_cannot_be_applied(sit_at):
    master = at_rules(sit_at("L1 A1"))
    form = edit(master, "kinds", "army").form
    retype(master, form.fields["kinds", "army", "weakest"].box, "4")
    assert "cannot be above its greatest" in form.problem_labels["kinds", "army", "strongest"].text()
    master.choose(form.fields["kinds", "army", "travels"].box, "sea")
    assert "Unit L1" in form.problem_labels["kinds", "army", "travels"].text()
    assert form.fields["kinds", "army", "may"].boxes["load"].isVisible()
    retype(master, form.fields["kinds", "army", "name"].lines["en"], "fleet")
    assert form.problem_labels["kinds", "army", "name"].text() == "Another is already called “fleet”."
    master.push("Settings")
    assert "Kinds of unit / fleet: Another is already called" in master.text()
    assert not tab_of(master).apply_button.isEnabled()
    master.push("Revert")
    assert tab_of(master).unapplied_rules is None


@pytest.mark.parametrize(("name", "cause"), [(" ", "It needs a name."), ("Coins", "Another is already called")])
def test_a_new_entry_needs_a_name_of_its_own(sit_at, name, cause):
    master = at_rules(sit_at("L1 A1"))
    assert add(master, "resources", name) is None
    assert cause in master.text()


def test_a_kind_is_deleted_only_when_no_unit_has_it(sit_at):
    master = at_rules(sit_at("L1 cavalry A1", **CAVALRY))
    edit(master, "kinds", "cavalry")
    master.push("Delete")
    assert "“cavalry” cannot be deleted while it is in use: L1." in master.text()
    master.campaign.do_deeds(deeds.ChangeUnit("L1", kind="army"))
    master.window.session.changed.emit()
    master.push("Delete")
    master.push("Apply")
    assert master.campaign.game.rules == default_rules()


def test_a_standard_kind_gets_its_defaults_back(sit_at):
    master = at_rules(sit_at("L1 A1", kinds={"army": {"name": "host", "actions": 4}}, upkeep={"army": 1}))
    edit(master, "kinds", "army")
    master.push("↺ Back to the default")
    assert tab_of(master).unapplied_rules == default_rules()


def test_a_change_of_the_deck_keeps_what_is_not_yet_applied(sit_at):
    master = at_rules(sit_at("L1 A1", settings={"abilities": True}, **DECK))
    add(master, "resources", "iron")
    master.campaign.do_deeds(deeds.RemoveAbility("rage", Name("Rage")))
    master.window.session.changed.emit()
    assert "iron" in tab_of(master).unapplied_rules.resources


def test_an_export_has_the_rules_on_show_and_the_deck(sit_at, answer, tmp_path):
    master = at_rules(sit_at("L1 A1", **DECK))
    add(master, "kinds", "cavalry")
    answer(tmp_path / "mine")
    master.push("Export")
    assert read_rules_file(tmp_path / "mine.toml") == tab_of(master).unapplied_rules


@pytest.mark.parametrize("abilities", [True, False])
def test_an_import_brings_the_deck_and_is_one_step_of_undo(sit_at, answer, tmp_path, abilities):
    master = at_rules(sit_at("L1 A1"))
    path = rules_file(tmp_path, settings={"abilities": abilities}, **CAVALRY, **DECK)
    answer(path)
    master.push("Import")
    assert master.campaign.game.rules == read_rules_file(path)
    master.press("Ctrl+Z")
    assert master.campaign.game.rules == default_rules()


def test_an_import_is_refused_if_the_game_uses_what_the_file_lacks(sit_at, answer, tmp_path):
    master = at_rules(sit_at("L1 cavalry A1", **CAVALRY))
    answer(rules_file(tmp_path, prices={"army": 1}))
    master.push("Import")
    assert "Nothing was imported" in master.text()
    assert "“cavalry” cannot be deleted while it is in use: L1." in master.text()
    assert master.campaign.game.rules.prices["army"] == 6


def test_an_import_asks_before_it_drops_what_is_not_yet_applied(sit_at, answer, tmp_path, monkeypatch):
    master = at_rules(sit_at("L1 A1"))
    add(master, "resources", "iron")
    answer(rules_file(tmp_path, **CAVALRY))
    monkeypatch.setattr(QMessageBox, "question", lambda *_asked: QMessageBox.StandardButton.No)
    master.push("Import")
    assert "iron" in tab_of(master).unapplied_rules.resources


def test_every_trait_of_a_kind_has_a_field(sit_at):
    form = edit(at_rules(sit_at("L1 A1")), "kinds", "army").form
    assert {path[2] for path in form.fields if path[0] == "kinds"} == set(Kind.__struct_fields__) - {"like"}


def test_no_two_tokens_look_alike():
    tokens = (*TOKEN_SHAPES, *PICTURES)
    icons = [token_icon(replace(STANDARD_KINDS["army"], token=token)) for token in tokens]
    images = [icon.pixmap(TOKEN_ICON_SIZE).toImage() for icon in icons]
    assert len({bytes(image.constBits()) for image in images}) == len(tokens)


@pytest.mark.parametrize("tables", [{}, DECK])
def test_a_file_with_no_house_rules_does_not_undo_the_games(sit_at, answer, tmp_path, tables):
    master = at_rules(sit_at("L1 A1", settings={"fog": "sight"}))
    answer(rules_file(tmp_path, **tables))
    master.push("Import")
    assert "there are no house rules in this file" in master.text()
    assert master.campaign.game.rules.settings.fog == "sight"


def test_an_import_tells_what_has_gone_back_to_its_default(sit_at, answer, tmp_path):
    master = at_rules(sit_at("L1 A1", settings={"capital_fort": 7}))
    answer(rules_file(tmp_path, **CAVALRY))
    master.push("Import")
    assert "7 → 3" in master.screen.notice.text()


def test_rules_that_are_not_applied_are_asked_about_on_closing(sit_at, monkeypatch):
    master = at_rules(sit_at("L1 A1"))
    add(master, "resources", "iron")
    monkeypatch.setattr(QMessageBox, "question", lambda *_asked: QMessageBox.StandardButton.No)
    master.press("Ctrl+W")
    assert "iron" in tab_of(master).unapplied_rules.resources


def test_purses_with_goods_in_them_are_not_switched_off_unasked(sit_at, monkeypatch):
    people = {"miller": {"name": "Miller", "faction": "red", "treasury": 5}}
    master = at_rules(sit_at("L1 A1", settings={"purses": True}, people=people))
    master.choose(tab_of(master).form.fields["settings", "purses"], "no")
    monkeypatch.setattr(QMessageBox, "question", lambda *_asked: QMessageBox.StandardButton.No)
    master.push("Apply")
    assert master.campaign.game.rules.settings.purses
