"""The rosters of people and of counties, and the owners and own incomes in the others."""

import pytest

from tests.war.games import OWN_RULES, game_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_deeds import CodeMakers, changes_from_rows
from voevoda.war.files.roster_names import NEW_PERSON, NOBODY, NamesError
from voevoda.war.files.roster_rows import COLUMNS, shown_columns
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.rules.deeds.apply_deed import apply_deeds
from voevoda.war.rules.model import deeds

UMBRANOX = Name("Count Umbranox", "граф Умбранокс")
SMITHY = {"kind": "smithy", "owner": "umbranox", "income": {"iron": -2, "arms": 1}}
# The keys of a scenario, in place of those that `scenario_of` makes.
PEOPLED = OWN_RULES | {
    "settings": {"purses": True},
    "people": {
        "umbranox": {"name": {"en": UMBRANOX.en, "ru": UMBRANOX.ru}, "faction": "red", "treasury": 5},
        "joanna": {"name": "Joanna", "faction": "red", "leader": True, "stock": {"iron": 2}},
        "olga": {"name": "Olga", "faction": "blue"},
    },
    "counties": {
        "A1": {"holder": "red", "ruler": "umbranox", "fort": 2, "enterprises": {"Forge": SMITHY}},
        "A2": {"holder": "red"},
        "A5": {"holder": "blue"},
    },
    "held": {"K1": {"faction": "red", "operation": "attack", "owner": "umbranox"}},
}
FRESH = CodeMakers(lambda taken: f"N{len(taken)}", lambda taken: f"Z{len(taken)}", lambda _county, number: f"e{number}")


@pytest.fixture(scope="module")
def game():
    return apply_deeds(game_of("L1 A1, L2 A1", **PEOPLED), [deeds.ChangeUnit("L1", owner=UMBRANOX)])


def changes(game, roster, source, answers=None):
    source = Source("Paste", source.encode()) if isinstance(source, str) else source
    rows = read_roster(roster, source, resources=game.rules.resources).rows
    return changes_from_rows(game, roster, rows, FRESH, "", answers)


def after(game, roster, text, answers=None):
    return apply_deeds(game, changes(game, roster, text, answers).deeds).state


def question_about(game, roster, text):
    with pytest.raises(NamesError) as doubt:
        changes(game, roster, text)
    (question,) = doubt.value.questions
    return question


@pytest.mark.parametrize("roster", COLUMNS)
@pytest.mark.parametrize(("written_in", "read_in"), [("ru", "en"), ("en", "ru")])
def test_an_exported_table_changes_nothing(game, roster, written_in, read_in, tmp_path):
    with using_language(written_in):
        write_roster(game, roster, tmp_path / "table.csv")
    with using_language(read_in):
        assert changes(game, roster, Source.read(tmp_path / "table.csv")).deeds == []


def test_a_game_without_people_or_resources_has_no_columns_for_them():
    plain = game_of("L1 A1")
    assert list(shown_columns(plain, "enterprises")) == ["county", "name", "kind", "makes"]
    assert "owner" not in shown_columns(plain, "cards")
    assert list(shown_columns(plain, "people")) == ["person", "faction", "leader"]


def test_pasted_people_are_added_or_changed_with_their_purses(game):
    pasted = changes(game, "people", "Имя;Фракция;Глава;Деньги;Железо\nPetr;blue;да;3;\nГРАФ УМБРАНОКС;;;1;4")
    assert pasted.deeds == [
        deeds.PutPerson("petr", Name("Petr"), "blue", leader=True),
        deeds.Grant("blue", 3, "coins", "petr"),
        deeds.Grant("red", -4, "coins", "umbranox"),
        deeds.Grant("red", 4, "iron", "umbranox"),
    ]
    assert pasted.about_people == ["Taken for known people (1): Count Umbranox.", "New people (1): Petr."]


def test_like_names_in_one_list_of_people_are_different_people(game):
    assert len(changes(game, "people", "Name;Faction\nIvan;red\nIvan the Younger;red").deeds) == 2


@pytest.mark.parametrize(
    ("roster", "text"),
    [
        ("units", "Code;Owner\nL2;Умбранокс"),
        ("cards", "Faction;Operation;Owner\nred;attack;Умбранокс"),
        ("enterprises", "County;Name;Owner\nA2;Mill;Умбранокс"),
        ("counties", "County;Ruler\nA2;Умбранокс"),
        ("people", "Name;Iron\nУмбранокс;1"),
    ],
)
def test_a_name_without_its_title_is_asked_about_and_then_told(game, roster, text):
    question = question_about(game, roster, text)
    assert question.likely == "umbranox"
    answered = changes(game, roster, text, {question.key: "umbranox"})
    assert answered.about_people == ["Taken for known people (1): Умбранокс → Count Umbranox."]
    assert apply_deeds(game, answered.deeds).state.people == game.state.people


def test_a_name_that_only_begins_as_anothers_is_not_offered_as_the_same(game):
    text = "Code;Owner\nL1;Joan\nL2;joan"
    question = question_about(game, "units", text)
    assert question.likely == ""
    assert changes(game, "units", text, {question.key: NEW_PERSON}).about_people == ["New people (1): Joan."]


def test_two_spellings_of_a_new_owner_are_asked_about(game):
    assert question_about(game, "units", "Code;Owner\nL1;Jarl Hakon\nL2;Hakon").likely == "jarl-hakon"


def test_a_unit_that_changes_faction_leaves_its_owner_behind(game):
    moved = changes(game, "units", "Code;Faction\nL1;blue")
    assert moved.deeds == [deeds.ChangeUnit("L1", faction="blue", owner=Name())]
    assert moved.warnings == ["These change faction, and so lose their owners: L1 (Count Umbranox)."]


def test_an_owner_of_another_faction_is_asked_about(game):
    text = "Code;Faction;Owner\nL1;blue;Count Umbranox"
    question = question_about(game, "units", text)
    assert after(game, "units", text, {question.key: NOBODY}).units["L1"].owner == Name()


def test_a_county_takes_a_holder_a_fort_and_a_ruler_of_any_faction(game):
    assert changes(game, "counties", "Графство;Фракция;Правитель;Крепость\nA3;red;Olga;1\nA1;;;").deeds == [
        deeds.ChangeCounty("A3", holder="red", fort=1, ruler=Name("Olga")),
        deeds.ChangeCounty("A1", holder=None, fort=0, ruler=Name()),
    ]


def test_the_owners_that_a_new_holder_costs_are_told(game):
    assert "Forge (Count Umbranox)" in changes(game, "counties", "County;Holder\nA1;blue").warnings[0]


@pytest.mark.parametrize(
    ("text", "income"),
    [
        ("5", 5),
        ("0", 0),
        ("-3", -3),
        ("", None),
        ("iron -1, arms 3", {"iron": -1, "arms": 3}),
        ("−1 железо; +2", {"iron": -1, "coins": 2}),
        ("монеты: 4", 4),
    ],
)
def test_an_own_income_is_read_in_either_language(game, text, income):
    state = after(game, "enterprises", f"County\tName\tIncome\nA1\tForge\t{text}")
    assert state.counties["A1"].enterprises[0].income == income


def test_an_enterprise_that_is_moved_keeps_its_owner_and_income(game):
    (forge,) = game.state.counties["A1"].enterprises
    row = {"id": forge.id, "county": "A2", "name": "Forge"}
    moved = changes_from_rows(game, "enterprises", [("", row)], FRESH, "")
    assert apply_deeds(game, moved.deeds).state.counties["A2"].enterprises == (forge,)


@pytest.mark.parametrize(
    ("roster", "text", "cause"),
    [
        ("enterprises", "County;Name;Income\nA1;Forge;gold 1", "“gold” names no one thing"),
        ("enterprises", "County;Name;Income\nA1;Forge;much", "Write it like this: -2 iron, 1 arms"),
        ("enterprises", "County;Name;Income\nA1;Forge;iron 1, iron 2", "given twice"),
        ("enterprises", "County;Name;Income\nA1;Forge;iron 2,5", "names no one thing"),
        ("enterprises", "County;Name;Owner\nA4;Mill;Olga", "only in a county that a faction holds"),
        ("counties", "County;Fort\nS1;1", "no county “S1”"),
        ("counties", "County;Fort\nA1;1\nA1;2", "row 3: A1 is in an earlier row"),
        ("people", "Name;Faction\nPetr;red\npetr;red", "row 3: Petr is in an earlier row"),
        ("people", "Name;Faction\nPetr;", "Faction is missing"),
        ("people", "Name;Iron\nOlga;-1", "Iron: This must be a whole number"),
    ],
)
def test_a_bad_cell_is_refused(game, roster, text, cause):
    with pytest.raises(RefusalError, match=cause):
        changes(game, roster, text)
