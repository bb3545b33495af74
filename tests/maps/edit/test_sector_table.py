import pytest

from tests.maps.small_maps import squares
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, using_language
from voevoda.maps.edit.sector_table.clipboard import pasted_cells, rows_as_text
from voevoda.maps.edit.sector_table.columns import COLUMNS, table_heading, text_in_column
from voevoda.maps.edit.sector_table.filling import apply_cells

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


def test_one_cell_fills_the_choice_and_codes_follow_their_province():
    world = paste("Northland\n", (1, 4), (3, 4))
    assert world.provinces["C"].name == Name("Northland")
    assert world.counties_of["C"] == ["C1", "C2"]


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
