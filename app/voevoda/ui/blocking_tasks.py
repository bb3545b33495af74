"""Long work that the window must wait for, such as opening, committing or printing a campaign."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget
from shiboken6 import isValid

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.keys import SECRETS_BACK, SECRETS_OFF, is_press_of
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import AFTER_PAINTING_MS, Task, Work
from voevoda.ui.widgets import Callback, button, frame, row

T = TypeVar("T")

# Work that ends within this time is answered at once, so nothing flickers and no key is lost.
SHORT_WAIT_SECONDS = 0.02
BAR_DELAY_MS = 120

_BAR_WIDTH = 460
_BAR_ABOVE_BOTTOM = 100

_Type = QEvent.Type
_MOUSE_EVENTS = frozenset(
    (_Type.MouseButtonPress, _Type.MouseButtonRelease, _Type.MouseButtonDblClick, _Type.MouseMove)
)
_OTHER_INPUT_EVENTS = frozenset(
    (
        _Type.Shortcut,
        _Type.ShortcutOverride,
        _Type.InputMethod,
        _Type.Wheel,
        _Type.ContextMenu,
        _Type.DragEnter,
        _Type.DragMove,
        _Type.Drop,
        _Type.Close,
    )
)


class _Request(NamedTuple):
    work: Work
    then: Callable[[Any], object] | None
    refused: Callable[[RefusalError], object] | None
    stopped: Callback | None
    cancellable: bool


def _step_in_window(step: Callback) -> _Request:
    """Return a request with no work of its own, whose answer is the step."""
    return _Request(lambda: None, lambda _nothing: step(), refused=None, stopped=None, cancellable=False)


class BlockingTasks(QObject):
    """Does work in another thread, one piece after another, behind a progress bar with Cancel.

    The work has the open campaign to itself. Meanwhile the window is painted, but it takes no input and its timers
    are held, so none of its code can meet a change that is half made. Only Esc, which cancels, and F9, which blanks
    the window, are heeded.
    """

    refused = Signal(object)  # a RefusalError, from work whose caller does not deal with refusals
    hide_secrets = Signal()  # F9 was pressed during the work

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._queue: deque[_Request] = deque()
        self._running: _Request | None = None
        self._held_timers: list[QTimer] = []
        self._f9_was_pressed = False
        self._same_event = QTimer(self, singleShot=True)  # it runs until the event loop next turns
        self._wait_ends = 0.0

        self._task = Task(self)
        self._task.progressed.connect(self._show_progress)
        self._task.done.connect(self._work_done)
        self._task.refused.connect(self._work_refused)
        self._task.stopped.connect(self._work_stopped)

        self._bar_delay = QTimer(self, singleShot=True)
        self._bar_delay.timeout.connect(self._show_bar)
        self.bar = QProgressBar()
        self.cancel_button = button("", self.cancel)
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar_frame = frame("bar")
        bar_frame.setLayout(row(self.bar, self.cancel_button, margin=8))
        # Qt must know that the panel is opaque, or each move of the bar would repaint the map under it.
        self._panel = QWidget(window, autoFillBackground=True)
        self._panel.setLayout(row(bar_frame))
        self._panel.hide()
        self.blind = QWidget(window, autoFillBackground=True)
        self.blind.hide()

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def run(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        *,
        refused: Callable[[RefusalError], object] | None = None,
        stopped: Callback | None = None,
        cancellable: bool = True,
    ) -> None:
        """Do the work, and then call one of three functions in the window's thread.

        `then` is given the result, and `refused` the refusal. `stopped` follows a Cancel or a crash. The call may
        come before this method returns or after it, so whatever must follow the work belongs in those functions.
        """
        self._queue.append(_Request(work, then, refused, stopped, cancellable))
        self._begin_next()

    def run_in_window(self, *steps: Callback) -> None:
        """Do work that only the window's thread can do, such as building widgets, one step after another.

        Quick steps follow each other at once. After a slow one, the window is painted before the next begins.
        """
        for step in steps:
            self._queue.append(_step_in_window(step))
        self._begin_next()

    def cancel(self) -> None:
        """Ask the running work to stop, if it can be stopped."""
        if self._running and self._running.cancellable:
            self._task.cancel()

    def finish(self) -> None:
        """Wait here until all the work is done. The window is not painted meanwhile."""
        while self._running:
            self._task.wait(None)

    def blank_window(self) -> None:
        """Cover the window until the work ends, because what it shows must no longer be seen."""
        if self._running:
            self.blind.setGeometry(self._window.rect())
            self.blind.show()
            self.blind.raise_()
            self._panel.raise_()

    def _begin_next(self) -> None:
        if self._running or not self._queue:
            return
        self._running = self._queue.popleft()
        _application().installEventFilter(self)
        self.bar.setValue(0)
        self._bar_delay.start(BAR_DELAY_MS)
        self._task.start(self._running.work, AFTER_PAINTING_MS)
        self._wait_briefly()

    def _wait_briefly(self) -> None:
        """Wait for quick work."""
        self._start_short_wait()
        time_left = self._wait_ends - time.monotonic()
        if time_left > 0:
            self._task.wait(time_left)

    def _start_short_wait(self) -> None:
        """Start the clock of the short wait. All the work and all the answers of one event share one."""
        if not self._same_event.isActive():
            self._same_event.start(0)
            self._wait_ends = time.monotonic() + SHORT_WAIT_SECONDS

    def _work_done(self, result: object) -> None:
        self._answer(self._release_window().then, result)

    def _work_refused(self, refusal: RefusalError) -> None:
        self._answer(self._release_window().refused or self.refused.emit, refusal)

    def _work_stopped(self) -> None:
        self._answer(self._release_window().stopped)

    def _release_window(self) -> _Request:
        """Give the window its input and its timers back, and return the request whose work has ended."""
        request = self._running
        assert request is not None
        self._running = None
        _application().removeEventFilter(self)
        self._bar_delay.stop()
        self._panel.hide()
        for timer in filter(isValid, self._held_timers):
            timer.start()
        self._held_timers.clear()
        return request

    def _answer(self, callback: Callable[..., object] | None, *outcome: object) -> None:
        self._start_short_wait()
        try:
            if callback:
                callback(*outcome)
        finally:
            self._begin_next()
            if self._f9_was_pressed and not self._running:
                self._f9_was_pressed = False
                self.hide_secrets.emit()
            if not self._running:
                self.blind.hide()

    def _show_bar(self) -> None:
        if not self._running:
            return
        self.bar.setFormat(_("Working…"))
        self.cancel_button.setText(_("Cancel"))
        self.cancel_button.setVisible(self._running.cancellable)
        room = self._window.rect()
        width = scaled(_BAR_WIDTH)
        left = room.center().x() - width // 2
        top = room.bottom() - scaled(_BAR_ABOVE_BOTTOM)
        self._panel.setGeometry(left, top, width, self._panel.sizeHint().height())
        self._panel.show()
        self._panel.raise_()

    def _show_progress(self, share: float) -> None:
        self.bar.setValue(round(100 * share))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep input and timers from the window. It is installed only while work is running."""
        kind = event.type()
        if kind == _Type.Timer:
            return self._hold_timer(watched)
        if kind == _Type.KeyPress and isinstance(event, QKeyEvent):
            self._key_pressed(event)
            return True
        if kind in _MOUSE_EVENTS:
            # Qt gives a mouse event to the system's window first, and from there to the widget under the pointer.
            return not isinstance(watched, QWindow) and watched is not self.cancel_button
        if kind in _OTHER_INPUT_EVENTS:
            event.setAccepted(kind == _Type.ShortcutOverride)  # so that a shortcut's key comes as a plain key
            return True
        return False

    def _hold_timer(self, timer: QObject) -> bool:
        """Stop a timer of the window's that has fallen due, to start it again after the work."""
        if not isinstance(timer, QTimer):
            return False
        owner = timer.parent()
        while owner is not None and owner is not self and owner is not self._window:
            owner = owner.parent()
        if owner is not self._window:
            return False
        timer.stop()
        self._held_timers.append(timer)
        return True

    def _key_pressed(self, event: QKeyEvent) -> None:
        if is_press_of(event, SECRETS_OFF, SECRETS_BACK):
            self._f9_was_pressed = True
            self.blank_window()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.text():
            QApplication.beep()


def blocking_tasks_of(widget: QWidget) -> BlockingTasks:
    """Return the runner of the main window that a widget is in, for a small form that is given no host or session."""
    runner = widget.window().findChild(BlockingTasks)
    assert runner is not None
    return runner


def _application() -> QObject:
    application = QApplication.instance()
    assert application is not None
    return application
