"""What the master is told when a table's sheets are printed."""

from tests.tabletop.common import unit
from tests.war.printing.test_missing_letters import NAME, WARNING
from voevoda.base.language import Name
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed


def test_a_name_with_letters_that_no_font_has_is_warned_of(sit, answer, tmp_path):
    file = TableFile.create(tmp_path / "field.table")
    file.record(Deployed("s", unit("red", (30, 10), name=Name(NAME))))
    master = sit()
    master.window.open_file(file.path)
    master.settle()
    answer(tmp_path / "sheets.pdf")
    master.push("PDF")
    assert WARNING in master.text()
