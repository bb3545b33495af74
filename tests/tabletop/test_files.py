import json
import re
from pathlib import Path

import pytest

from tests.tabletop.common import table_of, unit
from tests.war.printing.common import page_texts
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.cli import run
from voevoda.documents.output import as_pdf
from voevoda.documents.sheet import Paper
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.painting.sheets import deployment_sheet, marker_sheet
from voevoda.tabletop.rules.acts import Deployed
from voevoda.tabletop.rules.table import Base

MANUAL = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```march\n(.*?)```", MANUAL, re.S)


@pytest.fixture
def march(tmp_path, capsys):
    """Run `voevoda march` on the manual's example with one change, and return the exit code and what it printed."""

    def march(old="", new="", *more, encoding="utf-8"):
        assert old in EXAMPLE
        path = tmp_path / "march.toml"
        path.write_text(EXAMPLE.replace(old, new, 1), encoding)
        code = run(["march", str(path), *more])
        out, err = capsys.readouterr()
        return code, out or err

    return march


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_legal_march_gives_the_new_place(march, encoding):
    code, out = march("units.horse", "units.конница", "--json", encoding=encoding)
    assert code == 0
    assert out == '{"legal": true, "rule": null, "at": [30, 22], "facing": 0}\n'


def test_a_refused_march_gives_the_rule_and_the_old_place(march):
    code, out = march("[30, 50]", "[30, 25.9]", "--json")
    why = "Marker 3: 3.9 cm from horse; 4.0 needed (rule T5)."
    assert code == 0
    assert json.loads(out) == {"legal": False, "rule": "T5", "at": [30, 10], "facing": 0, "why": why}
    _code, in_russian = march("[30, 50]", "[30, 25.9]", "--lang", "ru")
    assert "Маркер 3: до отряда horse — 3,9 см, а нужно 4,0" in in_russian


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("files = 3", "files = 7", "line 2: units.spears: A unit has up to 12 bases, and this has 14"),
        ("facing = 0", "facing = nan", "line 2: units.spears.facing: This must be a number"),
        ("speed = 3", "speed = [3, 2]", "units.spears.speed: Give one speed, or one for each of the 6"),
        ("[120, 80]", "[120]", "line 1: table: Two numbers"),
        ('unit = "spears"', 'unit = "spear"', "line 4: move.unit: There is no unit “spear”"),
        ('unit = "spears"', 'unit = "spears", charge = "spears"', "move.charge: Only an enemy"),
        ("[0, 0, 0]", '[0, "left"]', "move.turns[2]: This must be a number"),
        ("[0, 0, 0]", f"[{'0,' * 2000}]", "move.turns: A chain of more than 1000"),
        ("move =", "mvoe =", "Unknown key “mvoe”"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(march, old, new, problem):
    code, err = march(old, new, "--json")
    assert code == 1
    assert problem in err


def test_a_table_file_keeps_each_act_and_notices_another_writer(tmp_path):
    path = tmp_path / "field.table"
    first = TableFile.create(path)
    second = TableFile(path)
    first.record(Deployed("u", unit("red", (30, 10))))
    with pytest.raises(RefusalError, match="another program"):
        second.record(Deployed("e", unit("blue", (30, 50))))
    assert list(second.history.table.units) == ["u"]
    assert list(TableFile(path).history.table.units) == ["u"]
    with pytest.raises(RefusalError):
        TableFile.create(path)


def test_an_older_copy_in_a_tables_place_leaves_both_versions(tmp_path):
    path = tmp_path / "field.table"
    table = TableFile.create(path)
    older = path.read_bytes()
    table.record(Deployed("u", unit("red", (30, 10))))
    path.write_bytes(older)
    with pytest.raises(RefusalError, match="field-before-replacement"):
        table.record(Deployed("e", unit("blue", (30, 50))))
    assert path.read_bytes() == older
    assert list(TableFile(tmp_path / "field-before-replacement.table").history.table.units) == ["u"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[5]", "[]", "past its limit"),
        ('"Deployed"', '"BaseLost"', "damaged"),
        ("}]}", "", "damaged"),
        (":1,", ":2,", "newer"),
    ],
)
def test_a_damaged_table_file_is_refused(tmp_path, old, new, problem):
    path = tmp_path / "field.table"
    TableFile.create(path).record(Deployed("u", unit("red", (30, 10))))
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(RefusalError, match=problem):
        TableFile(path)


def test_the_deployment_sheet_lists_every_unit(qapp):
    table = table_of((400, 80), **{f"<u{n}>": unit("red", (5 * n + 5, 10.25)) for n in range(70)})
    text = " ".join(page_texts(as_pdf([deployment_sheet(table, "Field", Paper(mono=True))])))
    assert all(re.search(rf"<u{n}> red .*? {5 * n + 5}\.0 10\.25 0°", text) for n in range(70))


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_markers_and_the_line_to_check_them_by_are_of_true_size(qapp, size):
    import pypdfium2

    (page,) = pypdfium2.PdfDocument(as_pdf([marker_sheet(Base(4, 2), "Field", Paper(size))]))
    boxes = [shape.get_bounds() for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    sizes = [tuple(round(side * 2.54 / 72, 1) for side in (x2 - x1, y2 - y1)) for x1, y1, x2, y2 in boxes]
    assert sizes.count((4, 2)) >= 40
    assert (10, 0) in sizes


@pytest.mark.parametrize("side", ["rеd", "red.", "ｒｅｄ"])  # the first has a Cyrillic letter
def test_a_slip_in_a_sides_name_does_not_make_a_friend_an_enemy(march, side):
    friend = f'units.friend = {{ side = "{side}", files = 1, at = [90, 50], speed = 3 }}'
    code, out = march("move = { ", f'{friend}\nmove = {{ charge = "friend", ')
    assert code != 0
    assert "Only an enemy can be charged" in out


def test_a_table_takes_more_acts_after_a_name_with_invisible_characters(tmp_path):
    file = TableFile.create(tmp_path / "skirmish.table")
    file.record(Deployed("first", unit("red", (30, 10), name=Name("\ufeffHorse\u202e"))))
    file.record(Deployed("second", unit("red", (90, 50))))
    assert file.history.tables[-1].units["first"].name == Name("Horse")
