import pytest
from PySide6.QtCore import QTimer, QTimerEvent
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.war.clocks import SetTime, at
from tests.war.games import campaign_of
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.journal import journal_lines
from voevoda.war.campaign.schedule import Schedule
from voevoda.war.printing.print_queue import Choices
from voevoda.war.ui.clock.schedule_dialog import ScheduleDialog
from voevoda.war.ui.clock.ticker import Ticker

UNITS = "L1 A1, L2 A1, L3 A1"
QUESTION = "The deadline was 14:30."


@pytest.fixture
def computer(monkeypatch):
    return SetTime(monkeypatch)


@pytest.fixture
def master(sit, tmp_path, computer):
    """A master whose first turn's cards are due at 14:30."""
    with campaign_of(tmp_path / "game.voevoda", UNITS) as campaign:
        campaign.clock.set_schedule(Schedule(minutes=30))
    return sit(campaign.path)


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(QApplication, "beep", lambda: heard.append("beep"))
    return heard


def running_tickers(window):
    timers = [ticker.findChild(QTimer) for ticker in window.findChildren(Ticker)]
    return [timer for timer in timers if timer.isActive()]


def let_run(window, computer, clock_time, seconds=1):
    """Set the computer's time, and let some seconds pass from then."""
    computer.go_to(clock_time)
    for _second in range(seconds):
        for timer in running_tickers(window):
            QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
        computer.wait(1)


def open_dialog(master):
    next(action for action in master.window.findChildren(QAction) if action.text() == "Clock and deadlines…").trigger()
    master.settle()
    return master.screen.findChild(ScheduleDialog)


def retype(master, field, text):
    field.window().activateWindow()
    master.settle()
    master.click(field)
    master.press("Ctrl+A")
    master.type(text)


def journal(master):
    return [line.text for line in journal_lines(master.campaign, master.window.session.names, 10)]


def test_a_schedule_is_set_and_turned_off_and_only_then_is_there_a_timer(sit_at, computer):
    master = sit_at(UNITS)
    assert master.screen.header_clock is None
    assert running_tickers(master.window) == []
    dialog = open_dialog(master)
    master.click(dialog.by_times)
    retype(master, dialog.times, "15, 16:70")
    assert "“16:70” is not a time of day" in dialog.message.text()
    assert not dialog.save_button.isEnabled()
    retype(master, dialog.times, "15, 16:30")
    assert dialog.message.text().startswith("The deadlines after it: 16:30, 15:00 (Sat)")
    master.press("Return")
    assert master.screen.header_clock.dial.accessibleName() == "1:00:00 by 15:00"
    master.click(open_dialog(master).off_button)
    assert not master.screen.header_clock.isVisible()
    assert running_tickers(master.window) == []


def test_a_deadline_is_typed_by_hand(master):
    dialog = open_dialog(master)
    retype(master, dialog.deadline_time, "14:45\n")
    assert master.campaign.clock.deadline() == at("14:45")


def test_the_header_counts_down_pauses_and_gives_ten_more_minutes(master, computer):
    clock = master.screen.header_clock
    width = clock.width()
    let_run(master.window, computer, "14:18:49")
    assert clock.dial.face.figures == "11:11"
    assert clock.width() == width
    master.click(clock.pause_button)
    assert running_tickers(master.window) == []
    computer.go_to("15:00")
    master.click(clock.pause_button)
    assert "due by 15:12." in master.text()
    assert "already printed" not in master.text()
    queue = master.window.session.print_queue
    queue.remember_printed(queue.compose_items(["orders"], Choices()))
    master.click(clock.extend_button)
    assert "due by 15:22. Papers that are already printed show the old deadline" in master.text()


def test_the_warning_and_the_deadline_sound_once_and_nothing_is_committed(master, computer, beeps):
    let_run(master.window, computer, "14:24:58", seconds=8)
    assert len(beeps) == 1
    let_run(master.window, computer, "14:29:58", seconds=8)
    assert len(beeps) == 4
    assert master.screen.header_clock.dial.face.state == "Time is up"
    assert master.campaign.turn == 1


def test_sounds_that_were_slept_through_are_not_made(master, computer, beeps):
    let_run(master.window, computer, "14:28", seconds=3)
    let_run(master.window, computer, "14:50", seconds=3)
    assert beeps == []


def test_another_program_turns_the_sound_off_and_moves_the_deadline(master, computer, beeps):
    with Campaign(master.campaign.path) as other:
        other.clock.set_schedule(Schedule(sound=False), at("14:10"))
    master.window.session.catch_up()
    let_run(master.window, computer, "14:09:58", seconds=5)
    assert master.screen.header_clock.dial.face.stage == "over"
    assert beeps == []


def test_the_hall_counts_down_and_follows_a_commit(master, computer):
    session = master.window.session
    session.show_public_window(master.window)
    hall = session.public_window
    let_run(hall, computer, "14:26")
    assert hall.dial.face[:2] == ("closing", "04:00")
    computer.go_to("14:35")
    session.run(master.campaign.commit)
    master.settle()
    assert hall.dial.face.deadline == "by 15:00"
    hall.hide()
    assert running_tickers(hall) == []


def test_a_punctual_pile_costs_one_key_until_it_is_ended(master, computer):
    computer.go_to("14:31")
    master.type("L1 A2\n")
    assert QUESTION in master.text()
    master.type("\nL2 A2\n")
    assert list(master.campaign.draft.cards) == ["L1", "L2"]
    master.press("Ctrl+Shift+E")
    master.type("L3 A2\n")
    master.press("Right")
    assert master.campaign.draft.late == {"L3"}
    assert "Taken late: L3" in master.text()
    assert journal(master)[0] == "L3: A2 · late"


def test_a_pile_ends_with_its_turn(master, computer):
    computer.go_to("14:31")
    master.type("L1 A2\n\n")
    master.window.session.do(master.campaign.commit)
    computer.go_to("15:01")
    master.type("L2 A2\n")
    assert "The deadline was 15:00." in master.text()


def test_a_card_that_is_left_out_is_kept_and_can_be_taken_after_all(master, computer):
    computer.go_to("14:31")
    master.type("L1 A2\n")
    master.press("Left")
    assert master.campaign.draft.cards == {}
    assert journal(master)[0] == "L1: A2 · late, left out"
    master.follow("L1", after="Late, and left out:")
    master.press("Return", "Right")
    assert master.campaign.draft.late == {"L1"}
    assert master.campaign.draft.left == {}


def test_ten_more_minutes_in_the_middle_of_the_question_give_the_form_back(master, computer):
    computer.go_to("14:31")
    master.type("L1 A2\n")
    master.click(master.screen.header_clock.extend_button)
    master.press("Return")
    assert list(master.campaign.draft.cards) == ["L1"]
    assert master.campaign.draft.late == set()


def test_a_paste_is_asked_about_once(master, computer):
    master.type("L1 A2\n")
    computer.go_to("14:31")
    QGuiApplication.clipboard().setText("L1: A2\nL2: A2\nL3: A2")
    master.press("Ctrl+V", "Return")
    assert "Are the new cards late? New: 2." in master.text()
    master.press("Esc", "Return", "Right")
    assert master.campaign.draft.late == {"L2", "L3"}


def test_secrets_off_tells_neither_who_was_late_nor_that_a_card_is_the_same(master, computer):
    computer.go_to("14:31")
    master.type("L1 A2\n")
    master.press("Right", "F9")
    assert "Taken late" not in master.text()
    master.type("L1 A2\n\n")
    assert QUESTION in master.text()
