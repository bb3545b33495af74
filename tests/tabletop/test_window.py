import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.tabletop.common import unit
from tests.war.printing.common import page_texts
from voevoda.base.language import Name
from voevoda.storage.check import find_damage
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed

ON = {"settings": {"tabletop": True}}
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def click(master, view, point, button=LEFT, modifier=NONE):
    QTest.mouseClick(view, button, modifier, view.spot(point).toPoint())
    view.setFocus()
    master.settle()


def drag(master, view, start, end):
    for kind, point, held in (
        ("MouseButtonPress", start, LEFT),
        ("MouseMove", end, LEFT),
        ("MouseButtonRelease", end, None),
    ):
        button = Qt.MouseButton.NoButton if kind == "MouseMove" else LEFT
        spot = view.spot(point)
        QApplication.sendEvent(
            view, QMouseEvent(QEvent.Type[kind], spot, spot, button, held or Qt.MouseButton.NoButton, NONE)
        )
    master.settle()


def wait(qtbot, bench):
    qtbot.waitUntil(lambda: not (bench.march.judging.is_busy or bench.march.searching.is_busy), timeout=20_000)


@pytest.fixture
def field(sit, tmp_path):
    """Spears, with Horse 10 cm ahead of them."""
    file = TableFile.create(tmp_path / "field.table")
    file.record(Deployed("s", unit("red", (30, 10), files=3, ranks=2, name=Name("Spears"))))
    file.record(Deployed("h", unit("blue", (30, 21.9), 180, 2, name=Name("Horse"))))
    (master := sit()).window.open_file(file.path)
    master.settle()
    return master, master.window.content.bench


def test_a_battle_goes_to_the_table_and_back_to_a_commit(sit_at, sit, qtbot):
    master = sit_at("L1 3 A1, T1 1 A2", **ON)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    bench = master.screen.tabletop.bench
    assert {key: len(one.speeds) for key, one in bench.sitting.table.units.items()} == {"L1": 12, "T1": 4}
    master.press("N")
    for _march in range(2):
        master.choose(bench.units, "L1")
        master.press("Up", "Up", "Up", "Up", "Return")
    master.choose(bench.units, "T1")
    master.press("C")
    wait(qtbot, bench)
    master.press("Return")
    wait(qtbot, bench)
    assert bench.sitting.table.melees == (("T1", "L1"),)
    master.choose(bench.units, "L1")
    for _base in range(12):
        master.push("Lose a base")
    table, path = bench.sitting.table, master.campaign.path

    master.window.close_file()
    master.settle()
    master.window.open_file(path)
    master.settle()
    master.press("Ctrl+9")
    assert master.screen.tabletop.bench.sitting.table == table
    master.push("Send the survivors back")
    master.press("Return")
    assert "Fought on the table" in master.text()
    master.press("Ctrl+Return", "Return")
    assert (master.campaign.turn, list(master.campaign.game.state.units)) == (2, ["T1"])
    assert list(find_damage(master.campaign)) == []

    master.press("Ctrl+9")
    master.choose(master.screen.tabletop.turns, "Turn 1")
    bench = master.screen.tabletop.bench
    assert "3. T1 charges L1" in master.text()
    bench.view.setFocus()
    master.press(*["Up"] * 20, "Ctrl+Z")
    assert (bench.view.sight.table, "can only be replayed" in master.text()) == (bench.sitting.tables[0], True)


def test_switched_off_or_with_secrets_off_nothing_shows(sit_at):
    master = sit_at("L1 3 A1, T1 1 A2")
    master.type("L1 A2\n")
    master.press("Ctrl+9", "Ctrl+4")
    assert "table" not in master.text().lower()
    master = sit_at("L1 3 A1, T1 1 A2", **ON)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.press("F9")
    assert not master.screen.tabletop.bench.view.isVisible()


def test_a_battle_that_changes_is_noticed_and_laid_afresh(sit_at):
    master = sit_at("L1 3 A1, L2 A1, T1 1 A2", **ON)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.press("Ctrl+3")
    master.type("L2 A2\n")
    master.press("Ctrl+9")
    assert "Other units now fight" in master.text()
    master.push("Lay it afresh")
    assert sorted(master.screen.tabletop.bench.sitting.table.units) == ["L1", "L2", "T1"]


def test_an_illegal_marker_is_marked_at_once_and_taken_back(field):
    master, bench = field
    before, clean = bench.sitting.table, master.pixels()
    click(master, bench.view, (30, 8))
    click(master, bench.view, (30, 16))
    assert bench.view.sight.breach.marker == 2  # the one that is only aimed
    click(master, bench.view, (30, 19))
    assert "Marker 2: 3.9 cm from Horse; 4.0 needed (§T5)" in master.text()
    master.press("Return")
    assert bench.sitting.table == before
    click(master, bench.view, (50, 50), Qt.MouseButton.RightButton)
    assert master.pixels() != clean
    master.press("Return")
    assert bench.sitting.table.units["s"].at == pytest.approx((30, 14))
    master.press("Ctrl+Z")
    assert TableFile(master.window.content.file.path).sitting.table == before
    master.press("Ctrl+Y")
    assert bench.sitting.table != before


def test_keys_turn_in_steps_or_freely_and_a_half_laid_move_outlasts_a_change_of_language(field):
    master, _bench = field
    master.press("N", "S", "Right", "Up", "F", "Left", "Left", "Up", "Shift+Right", "Up")
    master.window.set_language("ru")
    master.settle()
    assert "3 маркера с правого фланга: 15° −2° 15°" in master.text()


def test_a_detour_is_refused_even_if_enter_is_struck_at_once(field, qtbot):
    master, bench = field
    click(master, bench.view, (30, 8))
    click(master, bench.view, (30, 23), modifier=Qt.KeyboardModifier.ShiftModifier)
    master.press("Right", "Right", "Up", *["Left"] * 4, "Up", "Right", "Right", "Up", "Right", "Up", "Return")
    wait(qtbot, bench)
    assert ("there is a shorter way to Horse" in master.text(), bench.sitting.table.melees) == (True, ())


def test_the_referees_two_questions_are_answered(field, qtbot):
    master, bench = field
    master.press("N", "G")
    wait(qtbot, bench)
    assert bench.view.sight.wash
    master.press("Esc")
    master.choose(bench.units, "Horse")
    bench.tabs.setCurrentWidget(bench.deploy)
    drag(master, bench.view, (30, 23), (100, 70))
    bench.tabs.setCurrentWidget(bench.march)
    master.choose(bench.units, "Spears")
    master.press("C")
    wait(qtbot, bench)
    assert "No: no legal chain" in master.text()


def test_a_table_is_made_deployed_measured_and_printed_with_no_campaign(sit, answer, tmp_path):
    master = sit()
    answer(tmp_path / "skirmish")
    master.push("A table for miniatures")
    bench = master.window.content.bench
    master.push("Add as a new unit")
    master.choose(bench.deploy.side, "Blue")
    master.push("Add as a new unit")
    red, blue = bench.sitting.table.units.values()
    assert (red.facing, blue.facing, red.side != blue.side) == (0, 180, True)
    drag(master, bench.view, (blue.at[0], blue.at[1] + 1), (red.at[0], red.at[1] - 2))
    assert "Unit 2 cannot stand there: it overlaps Unit 1" in master.text()
    drag(master, bench.view, (blue.at[0], blue.at[1] + 1), (20, 41))
    bench.view.setFocus()
    master.press("Shift+Right", "E")
    assert (list(bench.sitting.table.units.values())[1].at, bench.deploy.facing.value()) == ((20.1, 40), 195)
    master.press("R")
    drag(master, bench.view, (10, 10), (16, 18))
    assert bench.view.tape == (pytest.approx((10, 10)), pytest.approx((16, 18)))
    path = answer(tmp_path / "sheets.pdf")
    master.push("PDF")
    deployment, markers = page_texts(path.read_bytes())
    assert ("20.1 40.0 195°" in deployment, "must measure 10 cm" in markers) == (True, True)


@pytest.mark.parametrize("shaken", ["L1", ""])
def test_a_side_that_has_not_won_takes_no_county_and_an_unreturned_table_is_warned_of(sit_at, shaken):
    master = sit_at("L1 3 A1, T1 1 A2", counties={"A2": {"holder": "blue"}}, **ON)
    master.type("L1 A2\n")
    master.press("Ctrl+4")
    master.follow("send to the table")
    master.choose(master.screen.tabletop.bench.units, shaken or "T1")
    master.push("Demoralise" if shaken else "Lose a base")
    master.press("Ctrl+4")
    assert "is not sent back" in master.text()
    master.press("Ctrl+9")
    master.push("Send the survivors back")
    master.press("Return")
    state = master.campaign.preview().state
    assert ("is not sent back" in master.text(), state.counties["A2"].holder, len(state.units)) == (False, "blue", 2)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_place_is_typed_with_a_point_or_a_comma(field, language):
    (master := field[0]).window.set_language(language)
    bench = master.window.content.bench
    bench.tabs.setCurrentWidget(bench.deploy)
    master.settle()
    for box, text in zip(bench.deploy.at, ("45,5", "60.5"), strict=True):
        box.setFocus()
        box.selectAll()
        master.type(text + "\t")
    assert [box.value() for box in bench.deploy.at] == [45.5, 60.5]
