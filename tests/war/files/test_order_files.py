"""Cards are read from text, tables and workbooks, however they were saved."""

import csv
import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from tests.war.games import game_of, scenario_from_file, scenario_of
from voevoda.base.errors import RefusalError
from voevoda.base.language import using_language
from voevoda.war.campaign.demo import ORDERS, SCENARIO
from voevoda.war.files.order_sheet import write_order_sheet
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.sheet_stamp import Stamp
from voevoda.war.rules.orders.writer import write_action, write_card
from voevoda.war.rules.turn.resolve import resolve

GAME = read_scenario(SCENARIO).game
CARDS = [line.card for line in read_orders(GAME, [Source.read(ORDERS)]).lines]
STAMP = Stamp.of(1, "secret")
SMALL = game_of("L1 A1, L2 A1")


def table(language="en"):
    """Return the demo's cards as rows under a header, each with five boxes."""
    unit, phase = {"en": ("unit", "phase"), "ru": ("Отряд", "Фаза")}[language]
    rows = [[unit, *(f"{phase} {number}" for number in range(1, 6))]]
    with using_language(language):
        for card in CARDS:
            boxes = [*map(write_action, card.actions), *[""] * 5]
            rows.append([card.head, *boxes[:5]])
    return rows


def messy(rows):
    """Add a title, empty rows, another column, odd spaces, long dashes and full stops, and reverse the columns."""

    def spoil(cell):
        if not cell:
            return cell
        return "—" if cell == "ожидание" else f" {cell.replace(' ', chr(0xA0))}. "

    header, *cards = ([*reversed(row)] for row in rows)
    body = [row for card in cards for row in (['кто; сдал, "он"', *map(spoil, card)], [])]
    return [["Приказы, ход 1; вечер"], [], ["от кого", *(f" {cell.upper()} " for cell in header)], *body, [""] * 7]


def delimited(rows, separator, line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        page = book.create_sheet(f"S{number}") if number else book.active
        for row in rows:
            page.append(row)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def steps_from(data):
    batch = read_orders(GAME, [Source("orders", data)])
    assert batch.problems == []
    return resolve(GAME, [line.card for line in batch.lines]).steps


DEMO_STEPS = resolve(GAME, CARDS).steps


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_demos_cards_give_the_same_turn_in_every_text_form(encoding, line_end):
    with using_language("ru"):
        lines = [write_card(card).replace(" ", " \u00a0").replace("ожидание", "—") + "." for card in CARDS]
    texts = [line_end.join(["", *lines, ""]), *(delimited(messy(table("ru")), mark, line_end) for mark in ",;\t|")]
    for text in [*texts, delimited(table(), ",", line_end), "sep=;\n" + delimited(table(), ";", line_end)]:
        assert steps_from(text.encode(encoding)) == DEMO_STEPS


def test_the_demos_cards_give_the_same_turn_from_a_workbook():
    header, *rows = table()
    for data in (
        workbook(table()),
        workbook([["notes"]], messy(table("ru"))),
        workbook([header, *rows[:9]], [header, *rows[9:]]),
    ):
        assert steps_from(data) == DEMO_STEPS


@pytest.mark.parametrize("form", ["xlsx", "csv", "tsv"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_exported_sheet_is_filled_in_and_handed_back(tmp_path, form, language):
    path = tmp_path / f"sheet.{form}"
    with using_language(language):
        write_order_sheet(GAME, {}, path, STAMP)
    assert read_orders(GAME, [Source.read(path)]).lines == []
    csv_separator = ";" if language == "ru" else ","
    separator = "\t" if form == "tsv" else csv_separator
    if form == "xlsx":
        rows = [list(row) for row in load_workbook(path).active.values]
    else:
        rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), delimiter=separator))
    boxes = {row[0]: row[1:] for row in table(language)[1:]}
    for row in rows:
        row[1:6] = boxes.get(row[0].lstrip("'"), row[1:6])
    assert steps_from(workbook(rows) if form == "xlsx" else delimited(rows, separator).encode()) == DEMO_STEPS


def test_an_exported_cell_never_becomes_a_formula(tmp_path):
    scenario = scenario_of("L1 A1", factions={"red": {"name": "=1+1"}})
    scenario["units"]["L1"] |= {"name": "+cmd", "owner": "-2"}
    for form in ("xlsx", "csv"):
        write_order_sheet(scenario_from_file(scenario).game, {}, tmp_path / f"s.{form}", STAMP)
    cells = [cell for row in load_workbook(tmp_path / "s.xlsx").active for cell in row if cell.value]
    assert {"=1+1", "+cmd", "-2", "@red"} <= {cell.value for cell in cells}
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    texts = [
        cell for row in csv.reader(io.StringIO((tmp_path / "s.csv").read_text(encoding="utf-8-sig"))) for cell in row
    ]
    assert "'=1+1" in texts
    assert [text for text in texts if text.startswith(tuple("=+-@"))] == []


HEADER = ["unit", "phase 1", "phase 2"]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (workbook([HEADER, ["L1", "A2", 1e9]]), "cell C2: “1000000000” is a number or a date"),
        (
            workbook([HEADER, [], [datetime.datetime(2026, 3, 1), "A2"]]),
            "cell A3: “2026-03-01 00:00:00” is a number or a date",
        ),
        (workbook([HEADER, ["L1", "=A2"]]), "cell B2: “=A2” is a formula"),
        (
            workbook([HEADER, ["L1", "A2"]], [HEADER, ["L1", "B1"]]),
            "sheet “S1”, line 2, cell A2: L1 has a card on sheet “Sheet” too",
        ),
        (workbook([["L1", "A2"]]), "no header was found"),
        (b"unit;phase 1\nL1;1,00E+09", "cell B2: “1,00E+09” is a number or a date"),
        ("unit;phase 1\nL1;01.мар".encode(), "cell B2: “01.мар” is a number or a date"),
        (b"unit,phase 1\n#NAME?,A2", "cell A2: “#NAME?” is a formula or its error"),
        (b"unit,phase 1,phase 1\nL1,A2,A3", "cell C1: A second column"),
        (b"unit,phase 1,phase 3\nL1,A2,A3", "no column for phase 2"),
        (b"unit,phase 1\nL1,A2,A3", "cell C2: “A3” looks like an action"),
        (b"unit,phase 1\nL1 A2 A3,", "cell A2: Only the unit belongs here"),
        (b"unit,phase 1\n,A2", "cell A2: A card begins with a unit"),
        (b'unit,phase 1,who\nL1,A2,"me\nL2,A2,you', "line 2: a quotation mark is never closed"),
        (b"PK\x03\x04 and no more", "no xlsx file"),
        (b"\xd0\xcf\x11\xe0", "old or locked Office file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_doubtful_is_said_with_its_cell(data, problem):
    try:
        problems = read_orders(SMALL, [Source("o", data)]).problems
    except RefusalError as refusal:
        problems = refusal.problems
    assert len(problems) == 1
    assert problem in problems[0]


def test_a_number_is_a_code_only_where_it_can_be_no_other():
    game = game_of("L1 7", map={"land": ["7", "8", "100", "1E2"], "links": ["7-8"]})
    batch = read_orders(game, [Source("o", workbook([HEADER, ["L1", 8], ["L1", 100]]))])
    assert [write_card(line.card) for line in batch.lines] == ["L1: 8"]
    assert len(batch.problems) == 1


def zip_bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101_000_000))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * 20_000_001, "20 MB"),
        (lambda: b"L1: A2\n" * 100_001, "100000 cards"),
        (lambda: b"unit,phase 1\n" + b"L1,A2\n" * 100_001, "100000 cards"),
        (zip_bomb, "100 MB"),
    ],
)
def test_what_is_past_a_limit_is_refused(tmp_path, make, limit):
    (tmp_path / "o").write_bytes(make())
    with pytest.raises(RefusalError, match=limit):
        read_orders(SMALL, [Source.read(tmp_path / "o")])


@given(
    st.sampled_from([b"", b"unit,phase 1,phase 2\n", b"L1: "]),
    st.binary() | st.text('L1A2,;"\n\r\t #@-').map(str.encode),
)
def test_any_file_gives_cards_or_located_problems(start, data):
    try:
        problems = read_orders(SMALL, [Source("orders.txt", start + data)]).problems
    except RefusalError as refusal:
        problems = refusal.problems
    assert all(problem.startswith("orders.txt") for problem in problems)


@pytest.mark.parametrize(
    ("data", "remark"),
    [
        (b"unit,phase 1,phse 2,place\nL1,A2,A3,A1\nL2,A2,A3,A1", "cell C2: “A3” looks like an action"),
        (b"unit,phase 1,note\nL1,A2\nL2,,smudged", "cell A3: This row has a note but no action"),
        (b"-- nothing yet", "there is no card in it"),
    ],
)
def test_what_is_passed_over_is_remarked_on(data, remark):
    batch = read_orders(SMALL, [Source("o", data)])
    assert batch.problems == []
    assert len(batch.remarks) == 1
    assert remark in batch.remarks[0]
