"""Notices what must fail a walk: an exception, an entry in the error log, a warning from Qt, or a hang."""

import _thread
import faulthandler
import signal
import sys
import threading
import traceback
from contextlib import contextmanager

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from voevoda.base.errors import RefusalError
from voevoda.base.paths import user_data_folder

HANG_SECONDS = 180  # it is long, since a busy computer is no hang

_HARMLESS_WITH_NO_SCREEN = "This plugin does not support"


class HangError(Exception):
    """One gesture has not come to an end."""


class Alarms:
    """Collects the troubles, as text, while it is switched on."""

    def __init__(self, show_refusal):
        self._show_refusal = show_refusal
        self._troubles = []

    @contextmanager
    def switched_on(self):
        old_hook = sys.excepthook
        sys.excepthook = self._exception_escaped
        old_message_handler = qInstallMessageHandler(self._qt_spoke)
        old_interrupt_handler = signal.signal(signal.SIGINT, self._interrupted)
        self._is_overdue = False
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, old_interrupt_handler)
            qInstallMessageHandler(old_message_handler)
            sys.excepthook = old_hook

    @contextmanager
    def watching_for_hang(self, log_file):
        """Break into a gesture that takes too long. If Python cannot, write every stack to the file and exit."""
        watchdog = threading.Timer(HANG_SECONDS, self._break_in)
        watchdog.start()
        faulthandler.dump_traceback_later(HANG_SECONDS + 60, exit=True, file=log_file)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            watchdog.cancel()

    def note(self, trouble):
        self._troubles.append(trouble)

    def troubles(self):
        """Return all that has gone wrong so far."""
        error_log = user_data_folder() / "errors.log"
        if error_log.exists():
            return [*self._troubles, f"The error log has an entry:\n{error_log.read_text(encoding='utf-8')}"]
        return self._troubles

    def _exception_escaped(self, _kind, error, _trace):
        if isinstance(error, RefusalError):
            self._show_refusal(error)  # the program leaves some refusals to its own hook, which shows them
        else:
            self.note("".join(traceback.format_exception(error)))

    def _qt_spoke(self, kind, _context, message):
        is_warning = kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        if is_warning and _HARMLESS_WITH_NO_SCREEN not in message:
            self.note(f"Qt warns: {message}\n{''.join(traceback.format_stack(limit=8)[:-1])}")

    def _break_in(self):
        self._is_overdue = True
        _thread.interrupt_main()

    def _interrupted(self, _signal, _frame):
        if not self._is_overdue:
            raise KeyboardInterrupt
        self._is_overdue = False
        raise HangError(f"The window has hung for {HANG_SECONDS} seconds.")
