"""Long work in the window: its bar, Cancel, and what the window does meanwhile."""

import threading
import time
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import voevoda
from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.storage.check import find_damage
from voevoda.storage.log import BaseLog
from voevoda.ui import blocking_tasks
from voevoda.ui.tasks import Task
from voevoda.war.campaign.campaign import Campaign


class Gate:
    """Work that has done half, and goes on reporting until the gate is opened."""

    def __init__(self):
        self.reached = threading.Event()
        self._opened = threading.Event()

    def __call__(self):
        progress.report(0.5)
        self.reached.set()
        while not self._opened.wait(0.002):
            progress.report(0.5)
        return "finished"

    def open(self):
        self._opened.set()


@pytest.fixture
def gate(sit):
    """It depends on `sit`, so that it is opened before the window is closed."""
    gate = Gate()
    yield gate
    gate.open()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)
        QApplication.processEvents()


def hold_commits_at(gate, monkeypatch):
    """Stop each turn that is being stored inside its transaction, after its rows are written."""
    store_turn = BaseLog.commit

    def store_and_wait(log, opening, turn):
        commit = store_turn(log, opening, turn)
        gate()
        return commit

    monkeypatch.setattr(BaseLog, "commit", store_and_wait)


def begin_commit(master, gate):
    master.press("Ctrl+4", "Ctrl+Return")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    wait_until(gate.reached.is_set)


def test_the_bar_shows_how_far_the_work_has_come(sit, gate):
    master = sit()
    tasks = master.window.tasks
    results = []
    tasks.run(gate, results.append)
    wait_until(lambda: tasks.bar.isVisible() and tasks.bar.value() == 50)
    assert results == []
    gate.open()
    master.settle()
    assert results == ["finished"]
    assert not tasks.bar.isVisible()


@pytest.mark.parametrize("way", ["button", "key"])
def test_a_cancelled_commit_stores_nothing(sit, demo, gate, monkeypatch, way):
    master = sit(demo.path)
    head = master.campaign.head
    hold_commits_at(gate, monkeypatch)
    begin_commit(master, gate)
    tasks = master.window.tasks
    wait_until(tasks.cancel_button.isVisible)
    if way == "button":
        QTest.mouseClick(tasks.cancel_button, Qt.MouseButton.LeftButton)
    else:
        QTest.keyClick(master.window, Qt.Key.Key_Escape)
    master.settle()
    assert "Cancelled." in master.text()
    assert master.campaign.head == head
    with Campaign(demo.path) as on_disk:
        assert on_disk.head == head
        assert list(find_damage(on_disk)) == []

    gate.open()
    master.press("Ctrl+4", "Ctrl+Return", "Return")
    assert master.campaign.turn == 2


def test_during_a_commit_keys_clicks_and_closing_do_nothing(sit, demo, gate, monkeypatch):
    master = sit(demo.path)
    hold_commits_at(gate, monkeypatch)
    begin_commit(master, gate)
    QTest.keyClick(master.window, Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
    QTest.mouseClick(master.screen.rail["journal"], Qt.MouseButton.LeftButton)
    assert not master.window.close()
    assert master.screen.place == "resolver"
    gate.open()
    master.settle()
    assert master.campaign.turn == 2
    assert master.screen.place == "printing"


def test_f9_during_a_commit_blanks_the_window_until_the_secrets_are_off(sit, demo, gate, monkeypatch):
    master = sit(demo.path)
    hold_commits_at(gate, monkeypatch)
    begin_commit(master, gate)
    QTest.keyClick(master.window, Qt.Key.Key_F9)
    assert master.window.tasks.blind.isVisible()
    gate.open()
    master.settle()
    assert not master.window.session.audience.master
    assert "Public view" in master.text()
    assert not master.window.tasks.blind.isVisible()


def test_a_timer_of_the_window_waits_for_the_work_to_end(sit, gate):
    master = sit()
    tasks = master.window.tasks
    was_busy = []
    timer = QTimer(master.screen, singleShot=True)
    timer.timeout.connect(lambda: was_busy.append(tasks.is_busy))
    timer.start(0)
    tasks.run(gate)
    wait_until(tasks.bar.isVisible)
    assert was_busy == []
    gate.open()
    master.settle()
    assert was_busy == [False]


def test_a_refusal_is_shown_and_the_next_work_still_runs(sit):
    def refuse():
        raise RefusalError("Not this file.")

    master = sit()
    results = []
    master.window.tasks.run(refuse, results.append)
    master.window.tasks.run(lambda: "second", results.append)
    master.settle()
    assert results == ["second"]
    assert "Not this file." in master.text()


def test_a_crash_in_the_work_gives_the_window_back(sit, qtbot):
    master = sit()
    with qtbot.captureExceptions() as crashes:
        master.window.tasks.run(lambda: 1 / 0)
        master.settle()
    assert [kind for kind, _error, _trace in crashes] == [ZeroDivisionError]
    master.push("Try the demo")
    assert master.campaign.turn == 1


def test_quick_work_is_answered_before_the_call_returns(sit, monkeypatch):
    master = sit()
    monkeypatch.setattr(blocking_tasks, "SHORT_WAIT_SECONDS", 30)
    results = []
    master.window.tasks.run(lambda: "quick", results.append)
    assert results == ["quick"]


def test_nothing_in_the_program_pumps_events():
    sources = Path(voevoda.__file__).parent.rglob("*.py")
    pumping = [path.name for path in sources if "processEvents" in path.read_text(encoding="utf-8")]
    assert pumping == []


def test_garbage_is_collected_in_the_windows_thread_and_never_in_a_tasks(sit):
    master = sit()
    collected_in = set()

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            collected_in.add(threading.current_thread())

    def make_garbage():
        for _ in range(50_000):
            Cycle()

    master.window.tasks.run(make_garbage)
    master.settle()
    assert collected_in == {threading.main_thread()}


def test_closing_the_window_waits_for_background_work_to_stop(sit):
    master = sit()
    gate = Gate()
    has_stopped = threading.Event()

    def work():
        try:
            gate()
        finally:
            time.sleep(0.05)
            has_stopped.set()

    Task(master.screen).start(work)
    assert gate.reached.wait(30)
    master.window.close()
    assert has_stopped.is_set()


def test_the_event_loop_turns_after_a_slow_step_in_the_window(sit, monkeypatch):
    master = sit()
    monkeypatch.setattr(blocking_tasks, "SHORT_WAIT_SECONDS", 0)  # so every step counts as slow
    done = []
    master.window.tasks.run_in_window(lambda: done.append("first"), lambda: done.append("second"))
    assert done == []
    master.settle()
    assert done == ["first", "second"]


def test_a_half_typed_card_outlives_two_rebuilds_that_overlap(sit, blank_demo, monkeypatch):
    master = sit(blank_demo)
    master.type("L1 A6")
    monkeypatch.setattr(blocking_tasks, "SHORT_WAIT_SECONDS", 0)
    master.window.build()
    master.window.build()
    master.settle()
    assert master.desk.form.texts[:2] == ["L1", "A6"]
