"""Rosters are written as sheets, and read back as deeds."""

import datetime

import pytest

from tests.war.files.test_order_tables import book_of, packed
from tests.war.games import campaign_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.war.files.orders import Source
from voevoda.war.files.roster_deeds import CodeMakers, changes_from_rows
from voevoda.war.files.roster_rows import COLUMNS
from voevoda.war.files.roster_sheets import read_roster, write_roster
from voevoda.war.rules.model import deeds


def changes(campaign, roster, source, meanings=None):
    fresh = CodeMakers(campaign.new_unit_code, campaign.new_serial, campaign.new_enterprise_id)
    return changes_from_rows(campaign.game, roster, read_roster(roster, source, meanings).rows, fresh, "").deeds


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv"])
@pytest.mark.parametrize("roster", COLUMNS)
def test_an_exported_table_changes_nothing_in_the_other_language(campaign, roster, suffix, tmp_path):
    campaign.do_deeds(deeds.ChangeUnit("L1", name=Name("=1+1"), owner=Name("007")))
    path = tmp_path / f"table.{suffix}"
    with using_language("ru"):
        write_roster(campaign.game, roster, path)
    assert len(read_roster(roster, Source.read(path)).rows) > 5
    assert changes(campaign, roster, Source.read(path)) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_sheet_is_read_as_it_was_meant(campaign, encoding):
    text = (
        "Наши войска\r\n\r\nМесто;Сила;Код;Фракция;Род\r\nа3 ;2,0;П1;;\r\nКремни;;Q7;РЯБИНОВАЯ МАРКА;,kta\r\n;;;;\r\n"
    )
    assert changes(campaign, "units", Source("units.csv", text.encode(encoding))) == [
        deeds.ChangeUnit("G1", at="A3"),
        deeds.PlaceUnit("Q7", "red", "bluff", 0, "A5"),
    ]


def test_every_wrong_row_is_named(campaign):
    text = b"faction\tplace\tstrength\nred\tA3\t1\nredd\tA3\t1\nred\tS1\t1\nred\tA3\tmany"
    with pytest.raises(RefusalError) as refusal:
        changes(campaign, "units", Source("Paste", text))
    places = [problem.split(":")[0] for problem in refusal.value.problems]
    assert places == ["Paste, row 3", "Paste, row 4", "Paste, row 5"]


@pytest.mark.parametrize(
    ("roster", "text", "cause"),
    [
        ("units", "Faction;Knid;Place\nred;scouts;A1", "“Knid” meant to be “Kind”"),
        ("units", "Code;Faction;Place\nQ7;red;A1\nq7;red;A2", "row 3: Q7 is in an earlier row"),
        ("enterprises", "County;Name\nA1;Mill\nA1;mill", "row 3: A1 mill is in an earlier row"),
        ("enterprises", "County;Kind\nA1;market", "barracks, shipyard"),
        ("enterprises", "County;Kind;Makes\nA1;barracks;attack", "Only a headquarters"),
    ],
)
def test_a_likely_slip_is_not_passed_over(campaign, roster, text, cause):
    with pytest.raises(RefusalError, match=cause):
        changes(campaign, roster, Source("Paste", text.encode()))


def paste(text):
    return Source("Paste", text.encode())


def test_the_usual_russian_headings_are_understood(campaign):
    text = "Код;Фракция;Род войск;Численность;Место;Владелец\nQ1;red.;блеф;0;A3;Иван\nQ2;red;армия;3;A3;"
    assert changes(campaign, "units", paste(text)) == [
        deeds.PlaceUnit("Q1", "red", "bluff", 0, "A3", owner=Name("Иван")),
        deeds.PlaceUnit("Q2", "red", "army", 3, "A3"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Code;Place;Бойцов;Empty\nL1;A3;3;", "Бойцов"),
        ("Code;Place\nL1;A3;3", "C"),
        ("Code;Place;Place\nL1;A3;3", "C"),
        ('Code;Place;"Сколько\nбойцов"\nL1;A3;3', "Сколько бойцов"),
    ],
)
def test_a_column_that_is_not_understood_waits_for_the_masters_word(campaign, text, name):
    with pytest.raises(RefusalError, match=f"the column “{name}” is not understood"):
        changes(campaign, "units", paste(text))
    assert changes(campaign, "units", paste(text), {name: "strength"}) == [deeds.ChangeUnit("L1", at="A3", strength=3)]
    assert changes(campaign, "units", paste(text), {name: "ignore"}) == [deeds.ChangeUnit("L1", at="A3")]


def test_the_master_can_explain_a_header_of_which_nothing_is_understood(campaign):
    source = paste("Кто;Куда\nL1;A3")
    with pytest.raises(RefusalError) as refusal:
        changes(campaign, "units", source)
    assert [column.name for column in refusal.value.columns] == ["Кто", "Куда"]
    assert changes(campaign, "units", source, {"Кто": "code", "Куда": "at"}) == [deeds.ChangeUnit("L1", at="A3")]


def test_a_later_header_sets_the_columns_below_it(campaign):
    text = "Code;Name;Owner\nL1;Guard;Ivan\nCode;Owner;Name\nL2;Olga;Host"
    assert [deed.owner for deed in changes(campaign, "units", paste(text))] == [Name("Ivan"), Name("Olga")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Code;Place\nД2;A3", "“Д2” may stand for L2, D2"),
        ("Code;Faction;Place\nД2;red;A3", "“Д2” may stand for L2, D2"),
        ("Code;Name\nL1;#ИМЯ?", "a formula or its error"),
    ],
)
def test_a_cell_in_doubt_is_refused(campaign, text, cause):
    with pytest.raises(RefusalError, match=cause):
        changes(campaign, "units", paste(text))


def test_a_place_that_is_one_by_key_and_another_by_sound_is_refused(tmp_path):
    campaign = campaign_of(tmp_path / "g.voevoda", "L1 A2", map={"land": ["A1", "A2", "F1"]})
    with campaign, pytest.raises(RefusalError, match="“Ф1” has more than one reading: A1, F1"):
        changes(campaign, "units", paste("Code;Place\nL1;Ф1"))


def test_a_date_is_no_name(campaign):
    book = book_of(["Code", "Name"], ["L1", datetime.date(2026, 5, 9)])
    with pytest.raises(RefusalError, match="a number or a date"):
        changes(campaign, "units", Source("t", packed(book)))


def test_a_workbook_is_read_as_it_is_seen(campaign):
    book = book_of(["Code", "Owner"], ["L1", "Ivan"], ["L2"], merged=["B2:B3"])
    book.active.row_dimensions[3].hidden = True
    for title, rows in {
        "More": [["Code", "Owner"], ["L3", "Olga"]],
        "Mills": [["County", "Name", "Kind", "Makes"], ["A1", "Mill", "other"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    source = Source("t", packed(book))
    assert [str(deed.owner) for deed in changes(campaign, "units", source)] == ["Ivan", "Ivan", "Olga"]
    assert read_roster("units", source).remarks == [
        "t, sheet “Sheet”, row 3: This row is hidden in the sheet, and is read all the same.",
        "t, sheet “Mills”: this sheet has not the table's headings, so it is not read.",
    ]


def test_a_row_that_was_sorted_above_the_header_is_told_of():
    text = "Our troops\nQ1;red;A3\nCode;Faction;Place\nQ2;red;A3"
    reading = read_roster("units", Source("f", text.encode()))
    assert reading.remarks == ["f, row 2: This row is above the header, and is not read."]


def test_names_under_the_heading_unit_do_not_become_codes():
    text = "Отряд;Фракция;Место\nЧайки;red;A3"
    with pytest.raises(RefusalError, match="is the heading “Отряд” meant to be"):
        read_roster("units", Source("f", text.encode()))


def test_the_heading_unit_gives_way_to_the_heading_code(campaign):
    source = Source("f", "Отряд;Код;Фракция;Место\nСтража;Q1;red;A3".encode())
    (deed,) = changes(campaign, "units", source, {"Отряд": "name"})
    assert (deed.code, deed.name) == ("Q1", Name("Стража"))


def test_an_enterprise_that_is_named_by_its_kind_is_of_that_kind(campaign):
    source = Source("f", "Графство;Предприятие\nA5;Казарма\nA5;Каз".encode())
    assert [deed.kind for deed in changes(campaign, "enterprises", source)] == ["barracks", "other"]


def test_the_first_letter_of_the_russian_no_is_no(campaign):
    source = Source("f", "Код;Скрыт\nD5;н".encode())
    assert changes(campaign, "units", source) == [deeds.ChangeUnit("D5", hidden=False)]
