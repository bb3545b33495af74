"""Makes seeded random gestures in the real window, and stops at the first trouble."""

import time
import traceback
from collections import Counter, deque
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QInputDialog, QMessageBox, QPushButton

from tests.walk import hands
from tests.walk.alarms import Alarms
from tests.walk.gestures import WEIGHTS, Gestures
from tests.walk.masters import HurriedMaster, PatientMaster
from tests.walk.stored_work import StoredWork, version_on_screen
from tests.walk.surroundings import Surroundings
from voevoda.base.language import current_language
from voevoda.map_editor.editor_screen import EditorScreen
from voevoda.ui import blocking_tasks
from voevoda.ui.campaign.screen import RailScreen
from voevoda.war.ui.trials.screen import TrialScreen

PIN = "1234"

_LINES_SHOWN = 40
_WAYS_ON = (QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.Discard)


class WalkError(AssertionError):
    """Something has gone wrong in a walk. The message says what, and how to repeat it."""


class Visit(NamedTuple):
    """Where a gesture was made."""

    place: str
    language: str
    has_secrets_off: bool


class Walker:
    """Opens a window, and makes gestures in it. Each is written to `gestures.log` first, in case the process dies."""

    def __init__(self, folder, seed, language, *, is_hurried=False, how_to_repeat=""):
        self.folder = folder / "files"
        self.folder.mkdir(exist_ok=True)
        self.seed = seed
        self.language = language
        self.dice = Random(seed)
        self.visits = Counter()
        self.changes = Counter()  # by a file's name: how many gestures have stored something in it
        self._stored_work = StoredWork()
        self.alarms = Alarms(lambda refusal: self.window.refuse(*refusal.problems))
        self.surroundings = Surroundings(self)
        self.log_path = folder / "gestures.log"
        self._is_hurried = is_hurried
        self._how_to_repeat = how_to_repeat
        self._gestures = Gestures(self)
        self._times_made = Counter()
        self._last_lines = deque(maxlen=_LINES_SHOWN)
        self._is_on_errand = False
        self._master = None

    @contextmanager
    def walking(self):
        """Open the window in safe surroundings, and at the end close it and check every file that it had open."""
        dialog_watch = QTimer(interval=5)  # a question has an event loop of its own, which only a timer can enter
        dialog_watch.timeout.connect(self._answer_question)
        with (
            self.log_path.open("w", encoding="utf-8", buffering=1) as self._log,
            pytest.MonkeyPatch.context() as monkeypatch,
            self.alarms.switched_on(),
        ):
            self.surroundings.install(monkeypatch)
            if not self._is_hurried:
                monkeypatch.setattr(blocking_tasks, "SHORT_WAIT_SECONDS", 0)
            dialog_watch.start()
            try:
                self.do(f"seed {self.seed}: opens the window", self._open_window)
                yield self
                self.do("closes the window", self._close_window, reopen=False)
                self.do("checks the files", self._check_files, reopen=False)
            finally:
                self._is_on_errand = True
                self._close_window()
                dialog_watch.stop()
                self.surroundings.remove()

    def _open_window(self):
        self._master = (HurriedMaster if self._is_hurried else PatientMaster)(language=self.language)

    def _close_window(self):
        if self._master:
            self.close_popups()
            self._master.close()
            self._master = None

    def _check_files(self):
        for problem in self._stored_work.problems():
            self.alarms.note(problem)

    # What is on screen

    @property
    def window(self):
        return self._master.window

    @property
    def campaign(self):
        session = self.window.session
        return session.campaign if session else None

    @property
    def has_secrets_off(self):
        session = self.window.session
        return bool(session) and not session.audience.master

    @property
    def front(self):
        """The popup, the dialog or the window that takes input."""
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or QApplication.activeWindow()
        return front if front and front.isVisible() else self.window

    @property
    def place(self):
        """The name of what is in front: a window or a screen, and then any workspace or tool."""
        front = QApplication.activeModalWidget() or QApplication.activeWindow()
        if front and front is not self.window and front.isVisible() and front is not QApplication.activePopupWidget():
            return type(front).__name__
        screen = self.window.content
        if isinstance(screen, RailScreen):
            return f"{type(screen).__name__} {screen.place}"
        if isinstance(screen, TrialScreen):
            return f"TrialScreen {screen.page}"
        if isinstance(screen, EditorScreen):
            return f"EditorScreen {type(screen.views.tool).__name__}"
        return type(screen).__name__

    # Gestures

    def step(self):
        """Make one random gesture. Of a kind, those that have been made least are the likeliest."""
        number = self.visits.total() + 1
        place = self.place
        self.dice = Random(f"{self.seed} {number} {place}")
        self.visits[Visit(place, current_language(), self.has_secrets_off)] += 1
        front = self.front  # it is kept, or PySide would forget the widgets in a popup that Qt has made
        on_offer = self._gestures.on_offer(front)
        kinds = sorted({gesture.kind for gesture in on_offer})
        [kind] = self.dice.choices(kinds, [WEIGHTS[kind] for kind in kinds])
        gestures = [gesture for gesture in on_offer if gesture.kind == kind]
        weights = [1 / (1 + self._times_made[place, gesture.name]) for gesture in gestures]
        [gesture] = self.dice.choices(gestures, weights)
        self._times_made[place, gesture.name] += 1
        before = version_on_screen(self.window)
        self.do(f"{number}. {place}: {kind} {gesture.name!r}", gesture.do, is_errand=False)
        after = version_on_screen(self.window)
        if before and after and before.name == after.name and before.value != after.value:
            self.changes[after.name] += 1

    def do(self, description, action, *, is_errand=True, reopen=True):
        """Do something, wait for the window, and fail on any trouble. On an errand, no question stops it."""
        self._write(description)
        self._is_on_errand = is_errand
        with self.alarms.watching_for_hang(self._log):
            try:
                action()
                if reopen:
                    self._come_to_rest()
            except Exception:
                self.alarms.note(traceback.format_exc())
        if troubles := self.alarms.troubles():
            self.fail("\n".join(troubles[:3]))

    def _come_to_rest(self):
        self._master.let_time_pass()
        if self._is_hurried and self.window.tasks.is_busy and not self._is_on_errand and self.dice.random() < 0.2:
            self.press(self.dice.choice(["Esc", "Esc", "F9", "Return"]))
        self.settle()
        if not self.window.isVisible():
            self.note("the window has closed, so it is opened again")
            self._close_window()
            self._open_window()
        self._stored_work.look_at(self.window)

    def settle(self):
        """Wait for the window. With no screen, nothing makes a window active again when a popup or a dialog closes."""
        self._master.settle()
        active = QApplication.activeWindow()
        if not QApplication.activePopupWidget() and (active is None or not active.isVisible()):
            self.front.activateWindow()
            self._master.settle()

    def wait_until(self, is_done):
        while not is_done():
            time.sleep(0.003)
            self.settle()

    def press(self, *keys):
        for key in keys:
            self.note(f"presses {key}")
            hands.press(key)
            self.settle()

    def type(self, text):
        self.note(f"types {text!r}")
        for character in text:
            hands.type_character(character)
            if character in "\n\t" or self.window.tasks.is_busy:
                self.settle()

    def close_popups(self):
        """Close whatever is in front of the main window."""
        while popup := QApplication.activePopupWidget():
            popup.close()
        for window in QApplication.topLevelWidgets():
            if window.isVisible() and window is not self.window:
                window.close()
        self.window.activateWindow()
        self._master.settle()

    def _answer_question(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QInputDialog):
            dialog.setTextValue(self.dice.choice([PIN, ""]))
        elif not isinstance(dialog, QMessageBox):
            return
        buttons = [button for button in dialog.findChildren(QPushButton) if button.isVisible()]
        if self._is_on_errand:
            buttons = [button for button in buttons if dialog.standardButton(button) in _WAYS_ON]
        button = self.dice.choice(buttons)
        self.note(f"answers {button.text()!r}")
        hands.click(button)

    # The log

    def note(self, detail):
        """Add a detail of the present gesture to the log."""
        self._write(f"      {detail}")

    def _write(self, line):
        self._last_lines.append(line)
        self._log.write(f"{line}\n")

    def fail(self, trouble):
        """End the walk, and tell of the trouble, the last gestures and the seed."""
        self._log.write(f"{trouble}\n")
        lines = [trouble, "The last gestures:", *self._last_lines, f"All of them are in {self.log_path}"]
        lines.append(f"The seed is {self.seed}. {self._how_to_repeat}")
        raise WalkError("\n".join(lines))
