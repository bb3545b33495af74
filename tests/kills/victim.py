"""A forked process that works on a campaign until it is killed, and says how far it has come."""

import os
import signal
import traceback

from tests.kills.unharmed import watching_writes
from tests.kills.ways import GAME
from voevoda.shell.rulesets import open_campaign

WRITING = b"w"  # a transaction or a file is begun
STORED = b"s"  # a way has returned, and so would be shown as stored


class Victim:
    """It goes through these ways at once. Being forked, it has nothing to import."""

    def __init__(self, folder, ways):
        self.acknowledged = 0  # the ways that it has said are stored
        self._pipe, its_end = os.pipe()
        self._process = os.fork()
        if not self._process:
            _work_and_exit(folder, ways, its_end)
        os.close(its_end)

    def _hear(self):
        word = os.read(self._pipe, 1)
        if word == STORED:
            self.acknowledged += 1
        return word

    def wait_for(self, wanted):
        """Wait until it next says this word."""
        while (word := self._hear()) != wanted:
            assert word, "the victim has failed by itself"

    def kill(self):
        """Kill it, and hear whatever it had still said."""
        os.kill(self._process, signal.SIGKILL)
        _process, status = os.waitpid(self._process, 0)
        while self._hear():
            pass
        os.close(self._pipe)
        assert os.waitstatus_to_exitcode(status) in (0, -signal.SIGKILL), "the victim has failed by itself"


def _work_and_exit(folder, ways, pipe):
    try:
        with open_campaign(folder / GAME) as campaign, watching_writes(lambda: os.write(pipe, WRITING)):
            for way in ways:
                way.work(campaign)
                os.write(pipe, STORED)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
