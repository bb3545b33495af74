"""People in the World workspace: their table, their forms, and the owners of things."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.war.files.test_people_rosters import PEOPLED, UMBRANOX
from tests.war.ui.test_campaign import field, retype
from tests.war.ui.test_tables_in import paste
from voevoda.base.language import Name
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.people import Person


@pytest.fixture
def master(sit_at):
    master = sit_at("L1 A1, L2 A1", **PEOPLED)
    master.campaign.do_deeds(deeds.ChangeUnit("L1", owner=UMBRANOX))
    master.press("Ctrl+6")
    return master


def state(master):
    return master.campaign.game.state


def open_roster(master, title):
    master.open_tab("Tables")
    rosters = master.screen.world.rosters
    master.choose(rosters.roster_box, title)
    rosters.table.setFocus()
    return rosters


def type_into(master, first_cell, column, text):
    """Type into a cell of the row that begins with this text."""
    rosters = master.screen.world.rosters
    columns = rosters.table.columns
    index = next(index for index, row in enumerate(rosters.rows) if row[columns[0]] == first_cell)
    rosters.table.setCurrentCell(index, columns.index(column))
    master.type(text)


def tick(master, key):
    ticks = field(master, key).list
    master.click(ticks.viewport(), QPoint(12, ticks.visualItemRect(ticks.item(0)).center().y()))


def test_a_plain_game_shows_nothing_of_people_until_some_are_pasted(sit_at):
    master = sit_at("L1 A1")
    master.press("Ctrl+6")
    assert "person" not in master.text()
    master.push("Add an enterprise")
    assert list(master.screen.world.slot.form.fields) == ["code", "kind", "name"]
    master.press("Esc")
    open_roster(master, "People")
    paste(master, "Name\tFaction\nPetr\tred\n")
    assert "New people (1): Petr." in master.text()
    master.open_tab("Hand")
    assert "Add a person" in master.text()


def test_a_long_list_of_new_people_is_cut_short(master):
    open_roster(master, "People")
    paste(master, "Name\tFaction\n" + "".join(f"{letter * 5}\tred\n" for letter in "BCDFGHKLMN"))
    assert "New people (10): BBBBB, CCCCC, DDDDD, FFFFF, GGGGG, HHHHH, KKKKK, LLLLL and 2 more." in master.text()


def test_people_are_edited_in_place_from_the_keyboard(master):
    open_roster(master, "People")
    type_into(master, "Count Umbranox", "purse.iron", "7\n")
    master.press("Down")
    master.type("3\n")
    assert [state(master).purses[key].stock for key in ("umbranox", "joanna")] == [{"iron": 7}, {"iron": 3}]
    type_into(master, "Count Umbranox", "person", "Zed\n")
    assert state(master).units["L1"].owner == Name("Zed")
    master.press("Delete")  # the cursor has followed the row to its new place
    assert [key for key, person in state(master).people.items() if person.gone] == ["umbranox"]


def test_the_filter_leaves_only_the_rows_that_match(master):
    rosters = open_roster(master, "People")
    retype(master, rosters.filter, "olg")
    assert [row["id"] for row in rosters.rows] == ["olga"]


def test_a_paste_waits_until_its_doubtful_names_are_explained(master):
    rosters = open_roster(master, "Units")
    paste(master, "Code\tOwner\nL2\tUmbranox\nL1\tJoan\n")
    master.push("Take the rows")
    assert state(master).units["L2"].owner == Name()
    (box,) = rosters.column_questions.boxes.values()
    master.choose(box, "A new person")
    master.push("Take the rows")
    assert [unit.owner for unit in state(master).units.values()] == [Name("Joan"), UMBRANOX]
    assert "Umbranox → Count Umbranox" in master.text()


def test_an_owners_cell_completes_the_name(master):
    open_roster(master, "Units")
    type_into(master, "L2", "owner", "umb")
    assert QApplication.activePopupWidget().model().index(0, 0).data() == "Count Umbranox"
    master.press("Return")
    assert state(master).units["L2"].owner == UMBRANOX


def test_a_name_is_chosen_from_several_or_typed_past_the_list(master):
    master.window.session.do(lambda: master.campaign.do_deeds(deeds.PutPerson("jon", Name("Jonas"), "red")))
    open_roster(master, "Units")
    type_into(master, "L2", "owner", "jo")
    master.press("Down", "Down", "Return")
    assert state(master).units["L2"].owner == Name("Jonas")
    type_into(master, "L1", "owner", "Joan")
    master.press("Esc", "Return")
    assert "Take the rows" in master.text()


def test_twins_are_pointed_out_and_merged(master):
    master.window.session.do(lambda: master.campaign.do_deeds(deeds.ChangeUnit("L2", owner=Name("Umbranox"))))
    master.settle()
    master.push("These may be one person (1)")
    master.follow("merge them")
    master.press("Return")
    assert state(master).units["L2"].owner == UMBRANOX
    assert "may be one person" not in master.text()


def test_another_faction_in_a_persons_row_asks_what_goes_over(master):
    open_roster(master, "People")
    type_into(master, "Count Umbranox", "faction", "blue\n")
    tick(master, "units")
    tick(master, "counties")
    master.press("Return")
    assert state(master).people["umbranox"].faction == "blue"
    assert state(master).units["L1"].faction == "blue"
    assert state(master).counties["A1"].holder == "blue"
    assert state(master).cards["K1"].faction == "red"


def test_a_leader_is_added_and_inherits(master):
    master.push("Add a person")
    master.choose(field(master, "faction"), "Red")
    retype(master, field(master, "name").line, "Young Umbranox the Count")
    assert "The faction has a like name: Count Umbranox." in master.text()
    master.press("Tab", "Space", "Return")
    assert Person(Name("Young Umbranox the Count"), "red", leader=True) in state(master).people.values()
    master.push("A person dies")
    master.choose(field(master, "faction"), "Red")
    master.choose(field(master, "heir"), "Young")
    master.press("Return")
    assert state(master).units["L1"].owner == Name("Young Umbranox the Count")


def test_a_person_is_fined_a_resource(master):
    master.push("Change a treasury")
    for key, text in {"faction": "Red", "person": "Joanna", "resource": "iron (now 2)"}.items():
        master.choose(field(master, key), text)
    retype(master, field(master, "amount"), "-1\n")
    assert state(master).purses["joanna"].stock == {"iron": 1}


def test_a_unit_that_changes_faction_in_its_form_leaves_its_owner_behind(master):
    master.click_unit("L1")
    master.choose(field(master, "faction"), "Blue")
    master.press("Return")
    assert state(master).units["L1"].owner == Name()
    assert len(state(master).people) == 3


def test_forms_match_an_owner_and_a_ruler(master):
    master.push("Add an enterprise")
    master.click_sector("A2")
    retype(master, field(master, "owner").line, "umb\t-1 iron, 2 coins\n")
    (built,) = state(master).counties["A2"].enterprises
    assert (built.owner, built.income) == (UMBRANOX, {"iron": -1, "coins": 2})
    master.click_sector("A2")
    retype(master, field(master, "ruler").line, "olg\n")
    assert state(master).counties["A2"].ruler == Name("Olga")
    master.press("Ctrl+1")
    master.click_sector("A2")
    assert "Count Umbranox · income: +2 coins, -1 iron" in master.text()


def test_an_enterprise_is_given_back_its_kinds_income(master):
    master.push("Change an enterprise")
    retype(master, field(master, "income"), " \n")
    (forge,) = state(master).counties["A1"].enterprises
    assert (forge.owner, forge.income) == (UMBRANOX, None)


def test_search_leads_the_master_to_a_person_and_f9_hides_the_table(master):
    master.press("Ctrl+F")
    master.type("умбр\n")
    assert "Operations: #K1" in master.screen.world.rosters.people_page.page.toPlainText()
    master.press("F9")
    assert not master.screen.world.rosters.table.isVisible()
    master.press("Ctrl+F")
    master.type("умбр")
    assert "K1" not in master.text()


def test_the_wild_dragon_is_of_the_campaigns_own_kind(sit_at):
    kinds = {"wyrm": {"like": "army", "name": "dragon", "travels": "air"}, "ogre": {"like": "army", "for_sale": False}}
    master = sit_at(kinds=kinds)
    master.press("Ctrl+6")
    master.open_tab("Wild")
    for title, sector in (("Dragon", "S2"), ("Ogre", "A3")):
        master.push(title)
        master.click_sector(sector)
    assert {unit.at: unit.kind for unit in state(master).units.values()} == {"S2": "wyrm", "A3": "ogre"}


def test_a_late_factions_id_is_made_from_its_name_and_is_no_persons(master):
    master.push("Add a faction")
    retype(master, field(master, "look").name, "Umbranox")
    master.press("Return")
    assert str(state(master).factions["umbranox-2"].name) == "Umbranox"


def test_the_journal_names_the_people_whose_slips_were_printed(master):
    master.campaign.commit()
    queue = master.window.session.print_queue
    queue.remember_printed([queue.compose_person_slip("umbranox", queue.choices)])
    master.press("Ctrl+7")
    assert "Printed: People's slips (Count Umbranox)" in master.text()
