import unicodedata
from random import Random

import pytest

from tests.maps.small_maps import squares
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.base.paths import bundled_path
from voevoda.maps.edit.sector_table.clipboard import pasted_cells, rows_as_text
from voevoda.maps.edit.sector_table.columns import COLUMNS, table_heading, text_in_column
from voevoda.maps.edit.sector_table.filling import apply_cells
from voevoda.maps.edit.sector_table.paste_plan import plan_paste
from voevoda.maps.formats.map_file import read_editable_map

ORDER = ["A1", "A2", "B1", "N1", "S1"]


def paste(text, *selection):
    world = squares("A1 A2 B1 N1 S1")
    return apply_cells(world, pasted_cells(world, text, ORDER, selection))[0]


@pytest.mark.parametrize(
    "text",
    [
        "Code\tName\tFort\nA2\tOld Mill\t2\nB1\tЛюбеч\t\n",
        "укрепление\tкод\tplayers\tназвание\r\n\tв1\t9\tЛюбеч\r\n2,0\tа2\t7\t Old\u00a0Mill \r\n\r\n",
        '\ufeff"code";"name";"fort"\n"A2";"Old Mill";"2"\n"B1";"Любеч";""',
    ],
)
def test_under_headings_rows_are_matched_by_code(text):
    sectors = paste(text).sectors
    assert sectors["A2"].name == Name("Old Mill")
    assert sectors["A2"].fort == 2
    assert sectors["B1"].name == Name("Любеч")


def test_bare_cells_go_where_they_are_put():
    sectors = paste('Mill\tМельня\n"The" Keep\t\n', (1, 1)).sectors
    assert [sectors[code].name for code in ORDER[:3]] == [Name(), Name("Mill", "Мельня"), Name('"The" Keep')]


def test_one_cell_fills_the_choice_and_no_code_changes():
    world = paste("Northland\n", (1, 4), (3, 4))
    assert world.provinces["C"].name == Name("Northland")
    assert world.counties_of["C"] == ["A2", "N1"]


def test_every_problem_is_named_and_nothing_is_taken():
    with pytest.raises(RefusalError) as refusal:
        paste("code\tfort\tterrain\nA1\tstrong\t\nA2\t\tswamp\nS1\t1\t")
    assert sorted(problem.partition(":")[0] for problem in refusal.value.problems) == [
        "Row 2, Fort, “strong”",
        "Row 3, Terrain, “swamp”",
        "Row 4, Fort, “1”",
    ]
    with pytest.raises(RefusalError, match="Row 2: There is no sector “Z9”"):
        paste("code\tname\nZ9\tNowhere")
    with pytest.raises(RefusalError, match="past the table's edge"):
        paste("a\nb\nc", (3, 1))
    with pytest.raises(RefusalError, match="Choose the cell"):
        paste("One\nTwo")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_copied_table_comes_back_the_same_and_holds_no_formula(language):
    with using_language(language):
        world = paste("code\tname\tname_ru\truler\tlabel\tcolour\tcapital\nA2\t\t=1+1\t@me\t-5 7,5\tfc0\tда")
        headings = [table_heading(column) for column in COLUMNS]
        rows = [[text_in_column(world, code, column) for column in COLUMNS] for code in ORDER]
        text = rows_as_text([headings, *rows])
        assert "\t'=1+1\t" in text
        again = paste(text)
    assert again.sectors == world.sectors
    assert again.provinces == world.provinces
    assert again.labels == world.labels
    assert world.labels == {"A2": (-5, 7.5)}
    assert world.provinces["A"].colour == "#ffcc00"
    assert world.capitals == {"A2", "B1"}


def pasted_on(world, text, *selection):
    return apply_cells(world, pasted_cells(world, text, list(world.board.sectors), selection))[0]


def provinces_of(world):
    """Return each province's name, capital and counties, by its id."""
    return {key: (str(one.name), one.capital, *world.counties_of[key]) for key, one in world.provinces.items()}


def test_a_county_list_with_new_province_names_renames_the_provinces():
    before = read_editable_map(bundled_path("maps", "amber-sea.geojson"))
    rows = [f"{code}\tКрай {sector.province}" for code, sector in before.sectors.items() if sector.province]
    Random(1).shuffle(rows)
    after = pasted_on(before, "\n".join(["Код\tПровинция", *rows]))
    assert after.sectors == before.sectors
    assert after.capitals == before.capitals
    assert [province.name for province in after.provinces.values()] == [Name(f"Край {key}") for key in before.provinces]
    assert [one.colour for one in after.provinces.values()] == [one.colour for one in before.provinces.values()]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("X X X Y Y", {"A": ("X", "A1", "A1", "A2", "A3"), "B": ("Y", "B1", "B1", "B2")}),
        ("X X Y Y Y", {"A": ("X", "A1", "A1", "A2"), "B": ("Y", "B1", "A3", "B1", "B2")}),
        ("X X Z Y Y", {"A": ("X", "A1", "A1", "A2"), "B": ("Y", "B1", "B1", "B2"), "C": ("Z", None, "A3")}),
        ("X X X X X", {"A": ("X", "A1", "A1", "A2", "A3", "B1", "B2"), "B": ("Land B", None)}),
        ("A A X B B", {"A": ("Land A", "A1", "A1", "A2"), "B": ("Land B", "B1", "B1", "B2"), "C": ("X", None, "A3")}),
        ("B B B B B", {"A": ("Land A", None), "B": ("Land B", "B1", "A1", "A2", "A3", "B1", "B2")}),
        (
            "Land_B Land_B Land_B Land_A Land_A",
            {"A": ("Land B", "A1", "A1", "A2", "A3"), "B": ("Land A", "B1", "B1", "B2")},
        ),
        (
            "Land_B Land_B Land_B Land_B Land_B",
            {"A": ("Land A", None), "B": ("Land B", "B1", "A1", "A2", "A3", "B1", "B2")},
        ),
    ],
)
def test_a_province_is_renamed_only_if_it_would_be_left_empty_and_the_name_is_free(column, expected):
    text = column.replace(" ", "\n").replace("_", " ")
    assert provinces_of(pasted_on(squares("A1 A2 A3 B1 B2"), text, (0, 4))) == expected


def test_a_county_that_becomes_sea_keeps_its_code():
    assert paste("sea", (1, 3)).sectors["A2"].sea


def test_a_bare_list_in_another_order_changes_no_code():
    world = paste("B1\tFord\nA1\tMill", (0, 0))
    assert world.sectors["B1"].name == Name("Ford")
    assert world.sectors["B1"].province == "B"


def test_a_list_with_no_codes_is_matched_by_name():
    world = pasted_on(paste("Mill\nFord", (0, 1)), "Name\tFort\nFord\t1\nMill\t2")
    assert [(str(world.sectors[code].name), world.sectors[code].fort) for code in ("A1", "A2")] == [
        ("Mill", 2),
        ("Ford", 1),
    ]


@pytest.mark.parametrize("above", ["Counties,,\n,,\n", "sep=,\n", "# Exported: today\n", "Details,,Values\n"])
def test_a_title_above_the_headings_is_left_out(above):
    sectors = paste(above + "Code,Name,Fort\nA2,Mill,2\n", (0, 1)).sectors
    assert [sectors[code].name for code in ("A1", "A2")] == [Name(), Name("Mill")]


def test_a_county_whose_cells_look_like_headings_is_not_taken_for_them():
    world = paste("Mill\t\tland\tLand A\t\t\nFort\t\tland\tLand A\t\tcapital", (0, 1))
    assert world.sectors["A1"].name == Name("Mill")


def test_in_russian_name_beside_name_ru_is_the_english_one():
    with using_language("ru"):
        assert paste("code\tname\tname_ru\nA1\tMill\tМельня").sectors["A1"].name == Name("Mill", "Мельня")


def test_accents_that_a_mac_saves_apart_are_joined():
    assert paste(unicodedata.normalize("NFD", "Майский"), (0, 1)).sectors["A1"].name == Name("Майский")


def test_a_county_that_moves_does_not_bring_its_old_colour_along():
    before = paste("#112233", (2, 5))
    after = pasted_on(before, "code\tprovince\tcolour\nA1\tLand A\t#ecc9b8\nB1\tLand A\t#112233")
    assert after.provinces["A"].colour == "#ecc9b8"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("code\tname\nA1\tMill\nA1\tFord", "Row 3: A1 is in an earlier row too"),
        ("code\tfort\tfort\nA1\t1\t2", "Two columns are headed “Fort”"),
        ("code\tcapital\nA1\tyes\nA2\tyes", "Row 3, Capital, “yes”: A province has one capital, and A1"),
        ("Title\n\ncode\tfort\nA1\tstrong", "Row 4, Fort"),
    ],
)
def test_a_paste_that_contradicts_itself_is_refused_with_its_row(text, cause):
    with pytest.raises(RefusalError, match=cause):
        paste(text, (0, 1))


def plan_of(text, *selection):
    return plan_paste(squares("A1 A2 B1 N1 S1"), text, ORDER, selection)


def test_a_plan_tells_every_kind_of_change():
    plan = plan_of(
        "code\tname\tprovince\tcapital\tfort\tlabel\n"
        "A1\tMill\tNorth\t\t\t\nA2\t\tNorth\tyes\t2\t5 5\nB1\t\t\t\t\t\nN1\t\tSouth\tyes\t\t"
    )
    assert {part.title: part.lines for part in plan.parts} == {
        "Capitals that are lost or moved": ["North: A1 → A2", "Land B: B1 → —"],
        "Renamed provinces": ["Land A → North"],
        "New provinces": ["South"],
        "Provinces left with no counties": ["Land B"],
        "New capitals": ["South: N1"],
        "Counties that change province": ["B1: Land B → —", "N1: — → South"],
        "Name": ["A1: — → Mill"],
        "Fort": ["A2: — → 2"],
        "Label at": ["A2: — → 5 5"],
    }


def test_a_plan_warns_of_names_that_would_land_on_the_codes():
    (part,) = plan_of("Mill\nFord", (0, 0)).parts
    assert part == ("Codes that change", ["A1 → Mill", "A2 → Ford"], True)


def test_a_plan_names_what_is_not_read():
    assert plan_of("Our counties\ncode\tname\trulr\nA1\tMill\tOlga").remarks == [
        "What stands above the headings is left out: “Our counties”",
        "These columns are not understood, and are left out: rulr",
        "Rows are matched by code.",
    ]
