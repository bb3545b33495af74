"""Two masters, who differ in how long they wait after a gesture."""

import time

from PySide6.QtCore import QAbstractAnimation, QEvent, QTimer, QTimerEvent, QVariantAnimation
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.master import Master
from voevoda.ui.tasks import Task

_SHORTEST_BEAT_MS = 20  # a timer that repeats more often than this fills a list or polls a task, and will stop


class PatientMaster(Master):
    """Waits until nothing at all is under way, so that the next gesture does not depend on the computer's speed.

    It does not sit through delays. A timer is made to fall due at once, and a playback moves one beat a gesture.
    """

    def settle(self):
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents()
            if not self._help_work_along():
                return

    def _help_work_along(self):
        """Bring whatever is under way nearer to its end, and return whether there was anything."""
        if self.window.tasks.is_busy:
            for playback in filter(_is_playback, self._running_timers()):
                playback.start()
            self.window.tasks.findChild(Task).wait(0.05)
            return True
        timers = self._running_timers()
        is_under_way = False
        for timer in timers:
            if not isValid(timer) or not timer.isActive():
                continue
            if _is_playback(timer):
                timer.start()  # so that it never falls due by itself
                continue
            is_under_way = True
            if isinstance(timer.parent(), Task) and not timer.isSingleShot():
                timer.parent().wait(0.05)
            else:
                _make_due(timer)
        for slide in self.window.findChildren(QVariantAnimation):
            if slide.state() == QAbstractAnimation.State.Running:
                slide.setCurrentTime(slide.totalDuration())
        return is_under_way

    def _running_timers(self):
        return [timer for timer in self.window.findChildren(QTimer) if timer.isActive()]

    def let_time_pass(self):
        """Move each playback on by one beat."""
        for playback in filter(_is_playback, self._running_timers()):
            _make_due(playback)


class HurriedMaster(Master):
    """Waits only while the window takes no input, so its gestures meet work that is going on in other threads."""

    waits_for_maps = False

    def let_time_pass(self):
        time.sleep(0.001)


def _is_playback(timer):
    return not timer.isSingleShot() and timer.interval() >= _SHORTEST_BEAT_MS


def _make_due(timer):
    QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
