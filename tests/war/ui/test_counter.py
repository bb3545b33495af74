"""The counter, with a master's own kinds, resources and people."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton

from tests.master import IN_RUSSIAN_LAYOUT, IN_US_LAYOUT
from tests.war.games import OWN_RULES, game_of
from voevoda.base.language import Name
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.entry.counter_actions import keys_of_kinds
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.rule_problems import MOST_KINDS

TOWN = OWN_RULES | {
    "settings": {"purses": True, "raises_a_turn": 0},
    "prices": {"cavalry": {"coins": 8, "iron": 1}, "mine": {"coins": 2, "iron": 1}},
    "upkeep": {"cavalry": 2},
    "technologies": {"steel": {"price": {"iron": 2}}, "plate": {"price": 1, "needs": ["steel"]}},
    "factions": {"red": {"name": "Red", "treasury": 30}, "blue": {"name": "Blue", "treasury": 7}},
    "people": {
        "miller": {"name": "Fedot the Miller", "faction": "red", "treasury": 20, "stock": {"iron": 3}},
        "milan": {"name": "Count Milan", "faction": "red", "treasury": 9, "leader": True},
        "ulla": {"name": "Admiral Ulla", "faction": "blue", "treasury": 4, "stock": {"arms": 5}},
    },
    "counties": {
        "A1": {"holder": "red", "ruler": "miller", "enterprises": {"Camp": "barracks", "Fort": "barracks"}},
        "A2": {"holder": "red", "enterprises": {"Pit": {"kind": "mine", "owner": "miller"}}},
        "A5": {"holder": "blue", "enterprises": {"Keep": "barracks"}},
    },
    "held": {"K1": {"faction": "red", "operation": "attack", "owner": "miller"}},
}


@pytest.fixture
def town(sit_at):
    master = sit_at("L1 A1", **TOWN)
    master.press("Ctrl+2")
    return master


def field(master, key):
    return master.screen.counter.slot.form.fields[key]


def options(master, key):
    return list(field(master, key).offered.values())


def fill_goods(master, key, resource, count):
    box = field(master, key).boxes[resource]
    box.setFocus()
    box.selectAll()
    master.type(str(count))


def goods(master, *account):
    return master.campaign.game.state.purse(Account(*account)).goods


def last_deed(master):
    return master.campaign.draft.acts[-1][0].deed


def button_texts(master):
    buttons = master.screen.counter.buttons.findChildren(QPushButton)
    return [button.text() for button in buttons if button.isVisible()]


def change_rules(master, rules):
    master.window.session.do(lambda: master.campaign.do_deeds(deeds.SetRules(rules, reason="a test")))
    master.settle()


def with_most_kinds(rules):
    for number in range(MOST_KINDS - len(rules.kinds)):
        rules = rules.with_kind_like(f"k{number}", Name(f"guards of the very long name {number}"), "engine")
    return rules


def test_a_purchase_for_a_known_person_takes_six_keys(sit, tmp_path):
    make_demo(tmp_path / "large.voevoda", LARGE_DEMO).close()
    master = sit(tmp_path / "large.voevoda", "ru")
    master.press("Ctrl+2")

    def buy(keys, person, kind):
        units_before = set(master.campaign.game.state.units)
        master.strokes = 0
        master.type(keys)
        game = master.campaign.game
        (unit,) = (unit for code, unit in game.state.units.items() if code not in units_before)
        assert unit.owner == game.state.people[person].name
        assert unit.kind == kind
        assert master.strokes <= 6

    buy("иль\nф\n", "ilyas", "army")  # with nobody chosen
    buy("айг\nф\n", "aigul", "army")  # after another person
    buy("фед".translate(IN_US_LAYOUT) + "\ne\n", "fedot", "engine")  # in the wrong layout
    buy("sav".translate(IN_RUSSIAN_LAYOUT) + "\nу\n", "savva", "engine")  # in English
    master.type("2и\n")
    buy("дем\nу\n", "demyan", "engine")  # after a faction's purchase


def test_what_a_person_buys_is_theirs_and_paid_from_their_purse(town):
    town.type("fed\nv")
    assert "Price: 8 coins, 1 iron." in town.text()
    assert "Upkeep: 2 coins a turn." in town.text()
    town.type("\n\nh")
    town.choose(field(town, "kind"), "mine — 2 coins, 1 iron")
    town.press("Return")
    assert goods(town, "red", "miller") == {"coins": 10, "iron": 1}
    assert goods(town, "red") == {"coins": 30}
    page = "\n".join([town.text(), *town.table_rows(town.screen.counter.page)])
    for text in ("cavalry | 1 | A1", "A1 | Mine", "A2 | Pit (mine)", "Rules over\nA1", "#K1", "turn | -2", "-8 | -1"):
        assert text in page
    assert "L1" not in page


def test_a_name_that_is_typed_on_coming_back_to_the_counter_buys_nothing_for_the_last_customer(town):
    town.type("fed\nv\n")
    town.press("Ctrl+3", "Ctrl+2")
    town.type("adm\n")  # A is also the key of an army
    assert town.screen.counter.customer == Account("blue", "ulla")
    assert len(town.campaign.draft.deeds) == 1


def test_any_resource_can_be_paid_at_the_table(town):
    town.type("cou\nv\n")
    assert "the purse holds 9 coins, 0 iron" in town.text()
    town.click(town.screen.counter.slot.form.at_table, QPoint(8, 9))
    town.press("Return")
    assert goods(town, "red", "milan") == {"coins": 9}
    assert "paid at the table | (-8) | (-1)" in town.table_rows(town.screen.counter.page)[-2]


def test_several_matches_are_offered_in_a_list(town):
    town.type("mil")
    assert "Count Milan (Red)\nFedot the Miller (Red)" in town.text()
    town.press("F10")
    assert town.window.session.audience.master
    town.press("Down", "Return")
    assert town.screen.counter.customer == Account("red", "miller")
    town.type(" zzz\n")
    assert "Nobody has such a name." in town.text()


def test_a_name_typed_in_full_presses_no_button(town):
    town.type("admiral ulla\n")
    assert town.screen.counter.customer == Account("blue", "ulla")
    assert town.screen.counter.slot.form is None


@pytest.mark.parametrize("typed", ["feda\n", "fedoe\n", "fedh\n"])
def test_a_misspelt_name_buys_nothing(town, typed):
    town.type(typed)
    assert town.screen.counter.slot.form is None
    assert not town.campaign.draft.acts


def test_a_name_that_is_typed_in_a_players_view_buys_nothing(town):
    town.type("fed\n")
    town.press("F10")
    town.type(" admiral\n")
    assert "first return to your own view" in town.text()
    assert not town.campaign.draft.acts
    town.press("Esc")
    town.type("a\n")
    assert last_deed(town).person == "miller"


def test_the_window_turns_to_the_person_who_is_named_and_not_to_the_last_one(town):
    town.type("fed\n ull")
    town.press("F10")
    assert "Player's view: Admiral Ulla" in town.text()


def test_the_keys_go_on_working_after_a_person_has_bought(town):
    town.type("fed\na\n")
    town.press("Ctrl+Z")
    assert goods(town, "red", "miller")["coins"] == 20
    town.type("a\n\n")  # "Admiral" begins with the army's key
    assert last_deed(town).person == "miller"
    town.type("2b\n\nb\n")
    assert [act[0].deed.person for act in town.campaign.draft.acts] == ["miller", "", ""]


def test_a_factions_page_lists_its_people_with_their_purses(town):
    town.type("2")
    assert "Fedot the Miller | 20 | 3 | 0" in town.table_rows(town.screen.counter.page)
    assert "Ulla" not in town.text()
    town.follow("Count Milan")
    assert town.screen.counter.customer == Account("red", "milan")


def test_the_counter_follows_a_person_who_goes_over_and_one_who_leaves(town):
    session = town.window.session
    town.type("fed\n")
    session.do(lambda: town.campaign.do_deeds(deeds.GoOver("miller", "blue", reason="a test")))
    assert town.screen.counter.customer == Account("blue", "miller")
    town.press("F10")
    session.do(lambda: town.campaign.do_deeds(deeds.Bequeath("miller", reason="a test")))
    assert "Keep" not in town.text()
    assert session.view.counties["A5"].enterprises == ()


def test_the_buttons_follow_a_change_of_rules(town):
    town.type("2")
    assert button_texts(town)[:6] == ["A  Army", "S  Scouts", "F  Fleet", "E  Siege engine", "B  Bluff", "V  Cavalry"]
    rules = town.campaign.game.rules.with_kind_like("militia", Name("militia"), "engine")
    change_rules(town, replace(rules, kinds=rules.kinds | {"cavalry": replace(rules.kinds["cavalry"], for_sale=False)}))
    assert "V  Cavalry" not in button_texts(town)
    town.type("v")
    assert town.screen.counter.slot.form is None
    town.type("m\n".translate(IN_RUSSIAN_LAYOUT))
    assert last_deed(town).kind == "militia"


def test_every_kind_has_a_key_of_its_own_which_later_kinds_do_not_move():
    rules = game_of(**OWN_RULES).rules
    keys = keys_of_kinds(with_most_kinds(rules))
    assert len(set(keys.values())) == MOST_KINDS
    assert keys_of_kinds(rules).items() <= keys.items()
    assert set(keys.values()).isdisjoint("UHRCDOPT")


def test_very_many_kinds_and_resources_fit_and_are_reached(town):
    size = town.window.size()
    rules = with_most_kinds(town.campaign.game.rules)
    rules = replace(rules, resources=rules.resources | {f"r{number}": Name(f"ore {number}") for number in range(17)})
    town.type("2")
    change_rules(town, rules)
    for kind in ("k20", "k50"):
        town.press(keys_of_kinds(rules)[kind], "Return", "Return")  # the second goes on with this customer
        assert last_deed(town).kind == kind
    town.type("t")
    assert town.window.size() == size
    assert town.screen.counter.minimumSizeHint().height() <= town.screen.counter.height()


def test_research_shows_what_must_come_first(town):
    town.type("2r")
    assert "steel — 2 iron" in options(town, "what")
    assert options(town, "what")[-1] == "plate — 1 coin; first: steel"


def test_the_owner_form_covers_units_enterprises_and_cards(town):
    town.type("2")
    for thing in ("L1", "Pit", "#K1"):
        town.type("o")
        town.choose(field(town, "what"), thing)
        town.type("\tcou\n\n")
    state = town.campaign.game.state
    things = (state.units["L1"], state.counties["A2"].enterprises[0], state.cards["K1"])
    assert [str(thing.owner) for thing in things] == ["Count Milan"] * 3


def test_passing_a_unit_or_a_card_asks_for_its_owner_there(town):
    town.type("2")
    for thing in ("L1", "#K1"):
        town.type("p")
        town.choose(field(town, "what"), "A2")
        assert not field(town, "owner").isVisible()
        town.choose(field(town, "what"), thing)
        town.type("\tull\n\n")
    state = town.campaign.game.state
    assert [str(thing.owner) for thing in (state.units["L1"], state.cards["K1"])] == ["Admiral Ulla"] * 2


def test_a_trade_moves_goods_both_ways(town):
    town.type("fed\nt")
    assert options(town, "purse") == ["the faction's treasury", "Count Milan"]
    town.choose(field(town, "to"), "Blue")
    town.choose(field(town, "purse"), "Ulla")
    fill_goods(town, "gives", "iron", 2)
    fill_goods(town, "takes", "arms", 6)
    assert "The other side does not have that much." in town.text()
    fill_goods(town, "takes", "arms", 5)
    town.press("Return")
    assert goods(town, "red", "miller") == {"coins": 20, "iron": 1, "arms": 5}
    assert goods(town, "blue", "ulla") == {"coins": 4, "iron": 2}


def test_a_game_of_coins_alone_shows_nothing_new(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+2", "4", "T")
    assert not master.screen.counter.person_box.isVisible()
    assert "People" not in master.text()
    assert "Trade" not in master.text()
    master.press("P")
    fields = master.screen.counter.slot.form.fields
    assert [key for key, widget in fields.items() if widget.isVisible()] == ["to", "what", "amount"]


def test_its_owners_can_still_be_served_by_name(sit, blank_demo):
    master = sit(blank_demo)
    master.press("Ctrl+2")
    master.type("ree\nb\n")
    assert str(last_deed(master).owner) == "the Reeve"
    assert last_deed(master).faction == "red"
