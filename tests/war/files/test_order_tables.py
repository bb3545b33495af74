"""A table of cards is read as its user sees it, and a column that is not understood is named."""

import io
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from tests.war.games import game_of
from voevoda.base.errors import RefusalError
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.rules.orders.writer import write_card

GAME = game_of("L1 A1, L2 A1, L3 A1")
HEADER = ["unit", "phase 1", "phase 2", "phase 3"]


def book_of(*rows, merged=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def packed(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def read(table, **options):
    data = table.encode() if isinstance(table, str) else packed(table)
    return read_orders(GAME, [Source("o", data)], **options)


def cards(table, **options):
    batch = read(table, **options)
    assert batch.problems == []
    return [write_card(line.card) for line in batch.lines]


@pytest.mark.parametrize(
    ("rows", "merged", "expected"),
    [
        ([["L1", "A2", "A3"], ["L2"], ["L3"]], ["B2:B4", "C2:C3"], ["L1: A2, A3", "L2: A2, A3", "L3: A2"]),
        ([["L1", "A2, A3"], ["L2"]], ["B2:C3"], ["L1: A2, A3", "L2: A2, A3"]),
        ([["L1", "A2, A3", None, "A4"]], ["B2:C2"], ["L1: A2, A3, A4"]),
        ([["L1", "wait", None, "A2"]], ["B2:C2"], ["L1: wait, wait, A2"]),
        ([["L1", "A2"], [], ["L2", "B1"]], ["A2:A3", "B2:B3"], ["L1: A2", "L2: B1"]),
        ([["The Reds"], ["L1", "A2"]], ["A2:D2"], ["L1: A2"]),
    ],
)
def test_a_merged_cell_is_in_each_of_its_rows_once(rows, merged, expected):
    assert cards(book_of(HEADER, *rows, merged=merged)) == expected


def test_a_header_may_take_two_rows():
    book = book_of(["Отряд", "Фаза"], [None, 1, 2], ["L1", "A2", "A3"], merged=["A1:A2", "B1:C1"])
    assert cards(book) == ["L1: A2, A3"]


def test_a_hidden_row_is_read_with_a_warning():
    book = book_of(HEADER, ["L1", "A2"], ["L2", "A2"])
    book.active.row_dimensions[3].hidden = True
    assert [line.reading.warnings for line in read(book).lines] == [
        (),
        ("This row is hidden in the sheet, and is read all the same.",),
    ]


def test_a_hidden_column_is_read_with_a_warning():
    book = book_of(HEADER, ["L1", "A2", "A3"])
    book.active.column_dimensions["C"].hidden = True
    assert "Column C is hidden" in read(book).lines[0].reading.warnings[0]


@pytest.mark.parametrize(
    ("state", "rows", "remark"),
    [
        ("hidden", [HEADER, ["L2", "A2"]], "sheet “More”: this sheet is hidden"),
        ("visible", [["L2", "A2"]], "sheet “More”: this sheet has not the table's headings"),
        ("visible", [["who", "where to"], ["L2", "A2"]], "not understood: “who”, “where to”"),
    ],
)
def test_a_sheet_that_is_not_read_is_named(state, rows, remark):
    book = book_of(HEADER, ["L1", "A2"])
    more = book.create_sheet("More")
    more.sheet_state = state
    for row in rows:
        more.append(row)
    assert cards(book) == ["L1: A2"]
    assert remark in read(book).remarks[0]


def test_a_box_that_is_struck_through_is_not_obeyed():
    book = book_of(HEADER, ["L1", "A2"])
    book.active["B2"].font = Font(strike=True)
    assert "cell B2: “A2” is struck through" in read(book).problems[0]


def test_a_card_that_was_sorted_above_the_header_is_not_lost():
    assert "cell A1: This looks like a card" in read("L1,A2\nunit,phase 1\nL2,A2").problems[0]


def test_a_line_break_may_stand_in_a_cell_or_a_heading():
    assert cards(book_of(["unit", "phase_x000D_\n1"], ["L1", "A2_x000D_\n"])) == ["L1: A2"]
    assert cards('unit,"phase\n1","phase\n2"\nL1,A2,\n') == ["L1: A2"]


def test_strict_open_xml_is_refused_by_name():
    usual = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(packed(book_of(HEADER)))) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(usual, b"http://purl.oclc.org/ooxml/spreadsheetml/main"))
    with pytest.raises(RefusalError, match=r"Strict Open XML.*Save it as a usual Excel workbook"):
        read_orders(GAME, [Source("o", strict.getvalue())])


@pytest.mark.parametrize(
    "header",
    [
        "Отряд;I фаза;II фаза",
        "Отряд;Фаза I;Фаза II",
        "№ отряда;Первая фаза;Вторая фаза",
        "Код отряда;Действие 1;Действие 2",
        "Код;1-е действие;2-е действие",
        "Отряд (код);Фаза 1 (куда);Фаза 2 (куда)",
        "Отряд;1;2",
        "Отряд;I;II",
        "Unit code;First phase;Second phase",
        "Army;Action #1;Action #2",
    ],
)
def test_the_usual_headings_are_understood(header):
    assert cards(f"{header}\nL1;A2;A3") == ["L1: A2, A3"]


def test_one_column_may_hold_the_whole_route():
    assert cards("Отряд;Приказ\nL1;A2, A3") == ["L1: A2, A3"]


def test_a_plain_heading_wins_over_one_that_could_stand_in():
    assert cards("Код;Отряд;Фаза 1;1;2\nL2;L1;A2;x;y") == ["L1: A2"]


def test_every_note_is_kept_and_composed():
    assert read("unit,phase 1,note,заметка\nL1,A2,one,Мои\u0306").lines[0].note == "one; Мой"


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("unit,phase 1,who,empty\nL1,A2,Ivan,", ["who"]),
        ("unit,phase 1,then\nL1,,A2", ["then"]),
        ("unit,phase 1\nL1,A2,Ivan", ["C"]),
        ("Кто;Сначала;Потом\nL1;A2;A3", ["Кто", "Сначала", "Потом"]),
        ("Отряд;Ход 1;Ход 2\nL1;A2;A3", ["Ход 1", "Ход 2"]),
    ],
)
def test_a_column_that_is_not_understood_is_named(table, names):
    batch = read(table)
    said = " ".join(batch.problems + batch.remarks)
    assert [column.name for column in batch.unknown_columns] == names
    assert [name for name in names if f"“{name}”" not in said] == []


@pytest.mark.parametrize(
    ("table", "meanings"),
    [
        ("Кто;Сначала;Потом\nL1;A2;A3", {"кто": "unit", "Сначала": "phase 1", "Потом": "фаза 2"}),
        ("unit,phase 1\nL1,A2,A3", {"C": "phase 2"}),
        ("unit,phase 1,phase 1\nL1,A2,A3", {"C": "phase 2"}),
        ("unit,phase 1,phase 2,then\nL1,A2,A3,A4", {"then": "ignore"}),
    ],
)
def test_the_master_says_what_a_column_is(table, meanings):
    assert cards(table, meanings=meanings) == ["L1: A2, A3"]
    assert read(table, meanings=meanings).remarks == []


def test_a_meaning_that_no_column_can_have_is_refused():
    with pytest.raises(RefusalError, match="“then” cannot be “later”"):
        read("unit,phase 1,then\nL1,A2,A3", meanings={"then": "later"})


@pytest.mark.parametrize("comment", ["-- format: unit, actions", "-- код, приказ", "--unit,1,2", "-- army: route"])
def test_a_comment_among_lines_is_no_header(comment):
    assert cards(f"L1: A2\n{comment}\nL2: A2, A3") == ["L1: A2", "L2: A2, A3"]


def test_a_header_with_plain_headings_may_begin_with_dashes():
    assert cards("-- unit,phase 2,phase 1\nL1,A3,A2") == ["L1: A2, A3"]


@pytest.mark.parametrize("row", ["L1: A2", "L1 A2 A3", "1. L1: A2", "l1,A2", "Д1,A2"])
def test_any_card_above_the_header_is_told_of(row):
    assert "cell A1: This looks like a card" in read(f"{row}\nunit,phase 1\nL2,A2").problems[0]


@pytest.mark.parametrize("row", ["Cards of turn 3", "L1", "-- L1: A2", "-- L1,A2", "sep=,"])
def test_a_title_above_the_header_is_no_card(row):
    assert cards(f"{row}\nunit,phase 1\nL2,A2") == ["L2: A2"]


def test_a_heading_with_an_aside_gives_way_to_the_plain_one():
    table = "unit (name),unit,phase 1,phase 1 (last turn)\nGuard,L1,A2,B1"
    assert cards(table) == ["L1: A2"]
    assert [column.name for column in read(table).unknown_columns] == ["unit (name)", "phase 1 (last turn)"]


def test_a_sector_beside_a_phase_is_not_dropped_in_silence():
    batch = read("Отряд;Действие;Сектор\nL1;погром;A2")
    assert "“A2” looks like an action, but its column “Сектор” is no phase" in batch.remarks[0]


@pytest.mark.parametrize(
    "rows",
    [
        'L1,A2,"fast\nL2,A2,\nL3,A2,"slow',
        'L1,A2,"fast\nL2,A2,"slow"\nL3,A2,"late',
        'L1,A2,"\nL2,A2,"\nL3,A2,',
    ],
)
def test_two_stray_quotation_marks_swallow_no_rows(rows):
    with pytest.raises(RefusalError, match="line 2: a quotation mark is never closed"):
        read(f"unit,phase 1,note\n{rows}")


def test_a_lone_quotation_mark_does_not_spoil_another_rows_note():
    assert cards('unit,phase 1,note\nL1,A2,a 5" gun\nL2,A2,"one\ntwo, three"') == ["L1: A2", "L2: A2"]


@pytest.mark.parametrize("mark", ['"', "»", '-"-', "— » —", "-//-"])
def test_a_ditto_mark_is_no_wait(mark):
    batch = read(book_of(HEADER, ["L1", "A2"], ["L2", mark]))
    assert f"cell B3: “{mark}” is a ditto mark" in batch.problems[0]


def with_cell_as_excel_saves_it(cell, shared_string="", header=HEADER):
    """Read a workbook in which this XML is the third cell of the row for L1. openpyxl cannot write such cells."""
    strings_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with zipfile.ZipFile(io.BytesIO(packed(book_of(header, ["L1", "A2", 777])))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace('<c r="C2" t="n"><v>777</v></c>', cell)
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{namespace}"><si>{shared_string}</si></sst>'
    override = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{strings_type}"/>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", f"{override}</Types>")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return read_orders(GAME, [Source("o", data.getvalue())])


def test_a_cell_that_is_partly_struck_through_is_refused():
    runs = '<r><rPr><strike/></rPr><t>B1</t></r><r><t xml:space="preserve"> A3</t></r>'
    batch = with_cell_as_excel_saves_it('<c r="C2" t="s"><v>0</v></c>', runs)
    assert "cell C2: “B1” is struck through" in batch.problems[0]


def test_a_cell_that_is_partly_bold_is_read():
    runs = '<r><rPr><b/><strike val="0"/></rPr><t>A</t></r><r><t>3</t></r>'
    batch = with_cell_as_excel_saves_it('<c r="C2" t="s"><v>0</v></c>', runs)
    assert [write_card(line.card) for line in batch.lines] == ["L1: A2, A3"]


def test_a_formula_whose_result_is_empty_is_an_empty_box():
    batch = with_cell_as_excel_saves_it('<c r="C2" t="str"><f>IF(F2="","",F2)</f><v></v></c>')
    assert [write_card(line.card) for line in batch.lines] == ["L1: A2"]


def test_a_note_that_is_partly_struck_through_is_kept_whole():
    runs = '<r><rPr><strike/></rPr><t>slow</t></r><r><t xml:space="preserve"> fast</t></r>'
    batch = with_cell_as_excel_saves_it('<c r="C2" t="s"><v>0</v></c>', runs, header=["unit", "phase 1", "note"])
    assert batch.lines[0].note == "slow fast"
