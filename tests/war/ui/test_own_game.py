"""A master's own game from end to end, and the large demo, which is one."""

from tests.war.printing.common import page_texts
from tests.war.ui.test_people_in_world import open_roster
from tests.war.ui.test_rules_tab import add, at_rules, retype, tab_of
from tests.war.ui.test_tables_in import paste
from voevoda.cli import run


def test_cavalry_iron_and_a_merchant_go_from_the_window_to_the_merchants_slip(sit_at, tmp_path):
    master = sit_at("", counties={"A1": {"holder": "red", "enterprises": {"Camp": "barracks"}}})
    at_rules(master)
    master.choose(tab_of(master).form.fields["settings", "purses"], "yes")
    add(master, "resources", "iron")
    cavalry = add(master, "kinds", "cavalry", model="army").form.fields
    retype(master, cavalry["prices", "cavalry"].boxes["coins"], "8")
    retype(master, cavalry["prices", "cavalry"].boxes["iron"], "2")
    master.push("Apply")

    open_roster(master, "People")
    paste(master, "Person\tFaction\tCoins\tIron\nSadko the Merchant\tred\t20\t5\n")

    master.press("Ctrl+2")
    master.type("sad\nv\n")
    (code,) = master.campaign.game.state.units

    master.press("Ctrl+3")
    master.type(f"{code} A2\n")
    master.press("Ctrl+4", "End", "Ctrl+Return", "Return")
    assert master.campaign.turn == 2

    pdf = tmp_path / "slip.pdf"
    run(["print", str(master.campaign.path), "--person", "Sadko the Merchant", "--out", str(pdf), "--lang", "en"])
    (slip,) = page_texts(pdf.read_bytes())
    assert "Sadko the Merchant" in slip
    assert f"{code} cavalry 1" in slip
    assert "A2 A2 Done." in slip  # its place, its card, and what came of that
    assert "12 coins, 3 iron" in slip


def test_the_large_demo_is_a_game_of_real_size_with_cards_waiting(sit):
    master = sit()
    master.push_under_more("The large demo")
    game = master.campaign.game
    assert game.state.turn == 4
    assert sum(not faction.wild for faction in game.state.factions.values()) == 8
    assert len(game.state.people) == 40
    assert 90 <= len(game.state.units) <= 110
    assert set(game.rules.resources) == {"coins", "iron", "timber", "arms"}
    assert {"cavalry", "dragon"} <= {unit.kind for unit in game.state.units.values()}
    assert len(master.campaign.draft.cards) > 70
    assert all(person.name.en and person.name.ru for person in game.state.people.values())


def test_search_finds_units_by_the_kind_that_the_reader_sees(sit_at):
    master = sit_at("L1 A1, L2 bluff A1")
    master.press("Ctrl+F")
    master.type("bluff")
    assert [result.title for result in master.screen.search.results] == ["L2"]
    master.press("F9", "Ctrl+F")
    master.type("bluff")
    assert master.screen.search.results == []
