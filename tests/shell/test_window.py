"""The whole loop, and the window around it."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFont, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from tests.war.games import WORLD, hand_in_cards
from voevoda.shell.window import Window
from voevoda.ui.preferences import Preferences
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.ruleset import WAR


def answer_dialogs(monkeypatch, **answers):
    """Make each of the named file dialogs give its answer without opening."""
    for name, answer in answers.items():
        monkeypatch.setattr(QFileDialog, name, lambda *_args, answer=answer, **_options: answer)


def test_the_demos_turn_is_played_committed_and_found_again(sit, tmp_path, monkeypatch):
    master = sit()
    master.push("Try the demo")
    master.type("L1 A6 E2\n")
    master.click_unit("D1")
    master.click_sector("B4")
    master.press("Return")
    assert "36 cards in" in master.text()

    master.push("Resolve")
    assert "Battles: 7" in master.text()
    master.press("B", "B", "B", "Right")
    assert master.resolver.battle_view.words.text().startswith(
        "Clash 1: the fort (3) against R1 (3). The fort is taken."
    )
    master.press("Right", "Right")
    assert "R1" not in master.map.token_boxes()
    master.press("Left")
    assert "R1" in master.map.token_boxes()

    master.push("Commit turn 1")
    assert "No card, so waiting: R4, V1." in master.text()
    master.press("Return")
    answer_dialogs(monkeypatch, getExistingDirectory=str(tmp_path))
    master.push("Files for each")
    assert "L1 moves from A6 to E2" in (tmp_path / "demo-1-1" / "red.txt").read_text(encoding="utf-8")

    again = sit()
    again.follow("demo-1")
    tokens = again.map.picture.view.tokens
    assert tokens["L1"].at == "E2"
    assert tokens["D1"].at == "B4"
    assert "R1" not in tokens
    assert again.map.picture.view.counties["M2"].holder == "gold"
    assert "turn 2" in again.text()


def test_a_played_demo_is_kept_and_a_fresh_one_is_made(sit):
    master = sit()
    opened = []
    for card in ("", "L1 A6\n", ""):
        master.window.open_campaign_with(WAR.open_demo)
        master.settle()
        master.type(card)
        opened.append(master.campaign.path.name)
    assert opened == ["demo-1.voevoda", "demo-1.voevoda", "demo-2.voevoda"]


def test_new_and_open_show_their_refusals_on_the_first_screen(sit, tmp_path, monkeypatch):
    master = sit()
    bad = tmp_path / "&lt;bad.toml"  # Windows allows no < in a name
    bad.write_text('map = "amber-sea"\ntitel = "x"')
    answer_dialogs(monkeypatch, getOpenFileName=(str(bad), ""), getSaveFileName=(str(tmp_path / "Война"), ""))
    master.push_under_more("New from")
    assert "&lt;bad.toml, line 2: titel: Unknown key" in master.text()
    master.push("Open")
    assert "not a Voevoda campaign" in master.text()
    answer_dialogs(monkeypatch, getOpenFileName=(str(SCENARIO), ""))
    master.push("New from")
    assert master.campaign.path == tmp_path / "Война.voevoda"


def test_the_map_pans_zooms_and_tells_what_is_clicked(sit, demo):
    master = sit(demo.path)
    master.push("Map")
    view = master.map
    whole = view.camera
    spot = view.scene.anchor("E1")
    wheel = (
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view, QWheelEvent(spot, spot, *wheel))
    assert view.camera.scale > 2 * whole.scale
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(300, 300))
    QTest.mouseMove(view, QPoint(360, 320))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(360, 320))
    assert (view.scene.anchor("E1") - spot - QPointF(60, 20)).manhattanLength() < 0.01
    master.click_sector("E1")
    assert "Royal Mint" in master.text()
    master.press("Ctrl+0")
    assert view.camera == whole


def test_language_and_theme_change_without_losing_the_card(sit, demo):
    master = sit(demo.path)
    master.type("L1 A6")
    master.window.set_language("ru")
    master.settle()
    master.window.set_dark(True)
    master.settle()
    assert "→ A6 (Волово)" in master.text()
    master.press("Return")
    assert "L1" in master.campaign.draft.cards
    assert "Пробная игра" in sit(language=None).text()


def test_a_card_typed_after_another_programs_change_keeps_both(sit, demo):
    master = sit(demo.path)
    with Campaign(demo.path) as other:
        hand_in_cards(other, "L1: A6")
    master.type("D1 B4\n")
    assert "36 cards in" in master.text()


def test_users_text_stays_text_in_every_workspace(sit_at):
    name = "<h1>&x</h1>"
    master = sit_at("L1 A1", title=name, factions={"red": {"name": name}}, map=WORLD["map"] | {"names": {"A2": name}})
    master.type("L1 A2\n")
    for number in range(1, 8):
        master.press(f"Ctrl+{number}")
        least_mentions = 2 if 1 < number < 6 else 1
        assert master.text().count(name) >= least_mentions
        labels = [label for label in master.window.findChildren(QLabel) if name in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_a_bare_graph_is_laid_out_with_no_sector_on_another(sit_at):
    hub = [f"N{number}" for number in range(60)]
    master = sit_at(map={"land": [*hub, "P1", "P2", "Q1"], "links": [*(f"N0-{code}" for code in hub[1:]), "P1-P2"]})
    outlines = master.map.outlines
    assert all(outlines.sector_at(outlines.anchor(code)) == code for code in master.campaign.game.board.sectors)


def test_a_campaign_that_is_opened_at_the_start_is_in_the_programs_font(qapp, qtbot, demo):
    qapp.setStyleSheet("")
    qapp.setFont(QFont())
    window = Window(Preferences(), "en")
    qtbot.addWidget(window)
    window.open_file(demo.path)
    window.tasks.finish()
    window.show()
    assert {button.font().family() for button in window.findChildren(QPushButton)} == {"Inter Voevoda"}
