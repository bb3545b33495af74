"""Pictures of tick cards come to the desk by a drop, a folder and a recorded camera, and doubts are settled there."""

import shutil

import cv2
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.scanning.pens import PENS, Hand
from tests.scanning.photographs import cut_corner, photograph
from tests.war.clocks import SetTime
from tests.war.scanning.paper_cards import print_cards, save_photograph
from tests.war.ui.test_cards import drop
from voevoda.base.language import using_language
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.entries import CardWithdrawn
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.rules.orders.writer import write_action, write_card
from voevoda.war.ui.journal import journal_page
from voevoda.war.ui.photos import folder_watch
from voevoda.war.ui.photos.photo_window import PhotoWindow
from voevoda.war.ui.photos.picture_view import PictureView


@pytest.fixture
def dice():
    return np.random.default_rng(7)


@pytest.fixture
def master(sit_at):
    return sit_at("L1 A1, L2 B2, T1 A4", "K1 red attack")


@pytest.fixture
def cards(master):
    return print_cards(master.campaign.path)


def drop_files(master, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    drop(master, data)


def drop_photograph(master, cards, dice):
    drop_files(master, save_photograph(master.campaign.path.with_name("IMG_1.jpg"), cards, dice, (2000, 1500)))


def stored(master):
    return sorted(map(write_card, master.campaign.draft.cards.values()))


def with_two_marks(card, dice):
    card.tick(["A2", "A3"], dice, "cross").mark(card.boxes[1, "pillage"], "tick")
    return card


def pictures_on_show():
    views = [widget for widget in QApplication.allWidgets() if isinstance(widget, PictureView)]
    return [view for view in views if view.isVisible() and not view.image.isNull()]


def test_a_master_with_no_tick_cards_sees_nothing_of_them_at_the_desk(master):
    assert not master.desk.photos.isVisible()


@pytest.mark.parametrize("suffix", [".pdf", ".webp"])
def test_a_scan_that_could_be_a_map_is_read_as_cards_at_the_desk(master, cards, dice, suffix):
    cards["L2"].tick(["B3"], dice)
    scan = master.campaign.path.with_name("scan" + suffix)
    Image.fromarray(cards["L2"].pixels).save(scan, resolution=200)
    drop_files(master, scan)
    assert stored(master) == ["L2: B3"]


def test_sure_cards_are_stored_at_once_as_one_step_and_two_marks_are_settled_with_a_key(master, cards, dice):
    cards["L2"].tick(["B3"], dice)
    drop_photograph(master, [with_two_marks(cards["L1"], dice), cards["L2"]], dice)
    assert stored(master) == ["L2: B3"]
    assert "Phase 1 has more than one mark." in master.text()
    assert len(pictures_on_show()) == 1

    master.press("Return")
    assert stored(master) == ["L2: B3"]
    master.press("2")
    assert stored(master) == ["L1: pillage, A3", "L2: B3"]
    assert master.desk.form.field.hasFocus()

    master.press("Ctrl+Z")
    assert "Doubtful: 1" in master.text()
    master.press("Ctrl+Z")
    assert stored(master) == []
    assert "Doubtful" not in master.text()


def test_a_card_with_writing_is_typed_over_and_the_journal_has_its_picture(master, cards, dice):
    cards["L1"].tick(["A2"], dice).write(cards["L1"].write_in)
    drop_photograph(master, [cards["L1"]], dice)
    master.press("Return")
    assert stored(master) == []
    master.type("\t\t#K1\n")
    assert stored(master) == ["L1: A2, #K1"]

    master.push("Journal")
    assert "from the picture IMG_1.jpg, settled by the master" in master.text()
    master.follow("photo")
    assert len(pictures_on_show()) == 1
    photo_window = master.window.findChild(PhotoWindow)
    photo_window.activateWindow()
    assert QTest.qWaitForWindowActive(photo_window)
    QTest.keyClick(photo_window, Qt.Key.Key_F9)
    master.settle()
    assert pictures_on_show() == []


def test_a_card_that_is_seen_but_not_read_is_typed_from_its_picture(master, cards, dice):
    cards["T1"].pixels = cut_corner(cards["T1"].pixels, corner=1, length=26)
    drop_photograph(master, [cards["T1"]], dice)
    assert "its code cannot be read" in master.text()
    master.type("T1 A5\n")
    assert stored(master) == ["T1: A5"]
    assert master.campaign.draft.doubted_photos == {}


def test_a_second_card_for_a_unit_goes_to_the_master_who_may_leave_it_out(master, cards, dice):
    master.type("L1 B1\n")
    cards["L1"].tick(["A2"], dice)
    drop_photograph(master, [cards["L1"]], dice)
    assert "Already in: L1: B1" in master.text()
    master.press("Return", "Del")
    assert stored(master) == ["L1: B1"]
    assert master.campaign.draft.doubted_photos == {}


def test_a_doubt_outlasts_a_restart_hides_with_the_secrets_and_is_told_before_a_commit(sit, master, cards, dice):
    drop_photograph(master, [with_two_marks(cards["L1"], dice)], dice)
    master.press("F9")
    assert pictures_on_show() == []
    assert "Doubtful" not in master.text()
    drop_photograph(master, [cards["L2"]], dice)
    assert stored(master) == []
    master.press("F9")

    again = sit(master.campaign.path)
    again.press("Ctrl+Shift+D")
    assert "Doubtful card 1 of 1: L1" in again.text()
    again.push("Resolve")
    assert "1 doubtful tick card waits at the desk." in again.text()


def test_a_broken_picture_is_named_and_the_others_are_read(master, cards, dice, tmp_path):
    (tmp_path / "broken.heic").write_bytes(b"no picture")
    cards["L2"].tick(["B3"], dice)
    drop_files(master, tmp_path / "broken.heic", save_photograph(tmp_path / "good.jpg", [cards["L2"]], dice))
    assert "broken.heic: this is not a whole JPEG" in master.text()
    assert stored(master) == ["L2: B3"]


def test_a_watched_folders_new_pictures_are_read_without_disturbing_the_typing(
    master, cards, dice, tmp_path, monkeypatch
):
    folder = tmp_path / "scans"
    folder.mkdir()
    save_photograph(folder / "old.jpg", [cards["T1"]], dice)
    monkeypatch.setattr(folder_watch, "_LOOK_MS", 10)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_args: str(folder))
    master.desk.photos.choose_folder()
    master.settle()
    assert "Those already there are not" in master.text()

    master.type("T1 A")
    cards["L2"].tick(["B3"], dice)
    save_photograph(tmp_path / "new.jpg", [cards["L2"], with_two_marks(cards["L1"], dice)], dice, (2000, 1500))
    (tmp_path / "new.jpg").rename(folder / "new.jpg")
    master.wait_until(lambda: stored(master))
    master.type("5\n")
    assert stored(master) == ["L2: B3", "T1: A5"]
    assert "Doubtful: 1" in master.text()

    shutil.rmtree(folder)
    master.wait_until(lambda: "The folder is no longer watched." in master.text())
    assert not master.window.session.is_watching_folder


def record(path, showings, dice):
    """Write a 720p recording in which each card comes in blurred, rests, and is taken away."""
    size = (1280, 720)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, size)
    table = photograph([], dice, size)
    for card in showings:
        still = photograph([card.pixels], dice, size, roughness=0.3)
        trembling = [np.roll(still, dice.integers(-3, 4, 2), axis=(0, 1)) for _frame in range(4)]
        for frame in (cv2.blur(still, (25, 3)), *trembling, *[table] * 4):
            writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()
    return path


def test_cards_shown_to_a_camera_each_get_one_sound_and_one_flash(master, cards, dice, tmp_path, monkeypatch):
    cards["L2"].tick(["B3", "B4"], dice)
    showings = [cards["L2"], with_two_marks(cards["L1"], dice), cards["L2"]]
    view = master.desk.photos.camera_view
    flashes = []
    monkeypatch.setattr(QApplication, "beep", lambda: flashes.append(view.picture.flash))
    master.desk.photos.open_camera(record(tmp_path / "stream.avi", showings, dice))
    master.wait_until(lambda: "The camera has stopped." in master.text())
    assert stored(master) == ["L2: B3, B4"]
    assert len(flashes) == 3
    assert flashes[0] == flashes[2] != flashes[1]

    master.press("Esc", "1")
    assert stored(master) == ["L1: A2, A3", "L2: B3, B4"]
    assert {entry.photo.source for entry in master.campaign.draft.typed} == {"camera"}


@pytest.mark.parametrize("key", ["F9", "Ctrl+1", "Esc"])
def test_the_camera_goes_off_with_the_secrets_and_when_the_desk_is_left(master, cards, dice, tmp_path, key):
    master.desk.photos.open_camera(record(tmp_path / "stream.avi", [cards["L2"]] * 2, dice))
    master.wait_until(pictures_on_show)
    master.press(key)
    assert not master.desk.photos.camera_view.is_running
    assert pictures_on_show() == []


def test_a_camera_that_does_not_open_says_what_to_do(master, tmp_path):
    master.desk.photos.open_camera(tmp_path / "none.avi")
    master.settle()
    assert "The camera does not answer." in master.text()


def _ink(card, paper, dice):
    """Tick what has a box and write the rest in. Return whether anything is written."""
    with using_language("en"):
        texts = list(map(write_action, card.actions))
    boxes = [(phase, text) for phase, text in enumerate(texts, start=1) if (phase, text) in paper.boxes]
    hand = Hand(paper.pixels, dice)
    for box in boxes:
        hand.mark(paper.boxes[box])
    if len(boxes) < len(texts):
        hand.write(paper.write_in)
    return len(boxes) < len(texts)


def test_the_large_demos_turn_from_photographs_is_the_turn_that_typing_gives(sit, tmp_path, dice):
    with make_demo(tmp_path / "typed.voevoda", LARGE_DEMO) as typed:
        wanted = dict(typed.draft.cards)
        shutil.copy(typed.path, tmp_path / "ticked.voevoda")
        typed_turn = typed.commit()
    with Campaign(tmp_path / "ticked.voevoda") as campaign:
        campaign.record([CardWithdrawn(head) for head, card in wanted.items() if not card.is_form])
    papers = [paper for unit, paper in print_cards(tmp_path / "ticked.voevoda").items() if unit in wanted]
    written = {paper.unit for paper in papers if _ink(wanted[paper.unit], paper, dice)}
    # Some players change their minds.
    for paper in papers[5::20]:
        spare_box = [rect for (phase, _action), rect in paper.boxes.items() if phase == 1][-1]
        Hand(paper.pixels, dice, PENS["blue pen"]).cross_out(spare_box)
    papers.sort(key=lambda paper: len(paper.pixels))  # or one tall card would make a whole pile small
    piles = [papers[start : start + 12] for start in range(0, len(papers), 12)]
    files = [save_photograph(tmp_path / f"{index}.jpg", pile, dice, (3600, 2700)) for index, pile in enumerate(piles)]

    master = sit(tmp_path / "ticked.voevoda")
    drop_files(master, *files)
    view = master.desk.photos.doubt_view
    doubts = len(master.campaign.draft.doubted_photos)
    while master.campaign.draft.doubted_photos:
        card = wanted[view.doubt.unit]
        if card in view.readings:
            master.press(str(view.readings.index(card) + 1))
        else:
            master.type("\t" + "\t".join(map(write_action, card.actions)) + "\n")
    keys = master.strokes
    master.push("Resolve")
    master.press("Ctrl+Return")
    if master.campaign.turn == typed_turn.number:
        master.press("Return")
    assert master.campaign.played(typed_turn.number).turn.steps == typed_turn.steps
    assert len(written) + 5 <= doubts <= len(written) + 5 + 3
    assert keys < 150
    print(f"{len(papers)} cards, {doubts} doubtful, {len(written)} written on, {keys} keys")


@pytest.fixture
def late_pile(master, cards, dice, monkeypatch):
    """Three cards, one of them doubtful, that are dropped a minute after the deadline."""
    computer = SetTime(monkeypatch)
    master.campaign.clock.set_schedule(Schedule(minutes=30))
    master.window.session.clock.read()
    computer.go_to("14:31")
    cards["L2"].tick(["B3"], dice)
    cards["T1"].tick(["A5"], dice)
    drop_photograph(master, [with_two_marks(cards["L1"], dice), cards["L2"], cards["T1"]], dice)
    assert stored(master) == []


@pytest.mark.usefixtures("late_pile")
def test_one_key_says_that_a_pile_photographed_after_the_deadline_came_in_time(master):
    assert "After the deadline: card 1 of 3" in master.text()
    assert "Waiting for you: 3" in master.text()
    master.press("0")
    assert "Doubtful card 1 of 1" in master.text()
    assert stored(master) == ["L2: B3", "T1: A5"]
    master.press("1")
    assert len(stored(master)) == 3
    assert master.campaign.draft.late == set()


@pytest.mark.usefixtures("late_pile")
def test_the_journal_folds_a_late_pile_and_does_not_call_its_sure_cards_doubtful(master, monkeypatch):
    monkeypatch.setattr(journal_page, "_MOST_CARDS_UNFOLDED", 2)
    master.push("Journal")
    assert "L2: a tick card" not in master.text()
    master.follow("Tick cards set aside for the master: 3")
    assert "L1: a doubtful tick card" in master.text()
    assert "L2: a tick card that was read after the deadline" in master.text()


@pytest.mark.usefixtures("late_pile")
def test_a_late_tick_card_is_taken_as_late_or_left_out(master):
    assert "This card came in after the deadline." in master.text()
    master.press("1", "Del", "Del")
    assert stored(master) == ["L1: A2, A3"]
    assert master.campaign.draft.late == {"L1"}
    assert set(master.campaign.draft.left) == {"L2", "T1"}


def test_a_drop_leaves_a_half_typed_card_alone_and_a_second_drop_adds_nothing(master, cards, dice):
    master.type("T1 A")
    drop_photograph(master, [with_two_marks(cards["L1"], dice)], dice)
    master.press("Ctrl+Shift+D")
    assert "First store the card in the form" in master.text()
    master.type("5\n")
    assert stored(master) == ["T1: A5"]
    drop_files(master, master.campaign.path.with_name("IMG_1.jpg"))
    assert len(master.campaign.draft.doubted_photos) == 1


def test_a_doubt_that_is_being_typed_over_outlasts_a_change_of_theme(master, cards, dice):
    drop_photograph(master, [with_two_marks(cards["L1"], dice)], dice)
    master.press("Tab")
    master.window.set_dark(True)
    master.settle()
    master.press("Return")
    assert stored(master) == ["L1: A2, A3"]
    assert master.campaign.draft.doubted_photos == {}
