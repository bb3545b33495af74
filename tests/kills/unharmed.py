"""Runs a script with no kill, and notes all that a killed one may leave."""

import os
import secrets
import shutil
import traceback
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock, patch

from tests.kills.contents import backed_up_in, stored_in
from tests.kills.ways import GAME
from voevoda.base import wall_clock
from voevoda.shell.rulesets import open_campaign
from voevoda.storage import backups, log
from voevoda.storage.store import Store

NOW = datetime(2030, 7, 10, 14, tzinfo=UTC)


class Stage(NamedTuple):
    """How things stand between two ways."""

    copy: Path  # of the whole folder
    stored: dict
    backed_up: set
    on_the_way: list  # what was stored after each transaction of the way that led here


@contextmanager
def repeatable(folder):
    """Stop the clocks and fix the secrets, so that every run of a script stores the very same rows."""
    with (
        patch.dict(os.environ, VOEVODA_HOME=str(folder / "home")),
        patch.object(wall_clock, "now", lambda: NOW),
        patch.object(log, "datetime", Mock(now=lambda _zone: NOW)),
        patch.object(secrets, "token_hex", lambda length: "5a" * length),
        patch.object(backups, "KEPT", 2),  # so that a short script drops old backups too
    ):
        yield


@contextmanager
def watching_writes(before, after=lambda: None):
    """Call these round every transaction, and round the writing of every whole file."""
    transaction = Store._transaction

    @contextmanager
    def watched_transaction(store):
        before()
        with transaction(store):
            yield
        after()

    def watched(function):
        def call(*arguments):
            before()
            function(*arguments)
            after()

        return call

    with ExitStack() as patches:
        patches.enter_context(patch.object(Store, "_transaction", watched_transaction))
        patches.enter_context(patch.object(Store, "create", watched(Store.create)))
        patches.enter_context(patch.object(backups, "write_whole", watched(backups.write_whole)))
        yield


class UnharmedRun:
    """A script that has been run to its end. Way number N leads from stage N to the next."""

    def __init__(self, script, root):
        self.script = script
        self.folder = root / "work"  # every run uses this one, since backups are found by the campaign's path
        self.stages = []
        self.writers = set()  # the file and the name of each function that was running as a write began
        self._on_the_way = []
        self.folder.mkdir(parents=True)
        with repeatable(self.folder):
            script.make(self.folder / GAME)
            self._add_stage()
            with open_campaign(self.folder / GAME) as campaign, watching_writes(self._note_writers, self._note_stored):
                for way in script.ways:
                    way.work(campaign)
                    self._add_stage()
                    self._check_last_way(way)

    def _note_writers(self):
        frames = traceback.walk_stack(None)
        self.writers |= {(Path(frame.f_code.co_filename), frame.f_code.co_name) for frame, _line in frames}

    def _note_stored(self):
        stored = stored_in(self.folder)
        if stored not in (self.stages[-1].stored, *self._on_the_way):
            self._on_the_way.append(stored)

    def _add_stage(self):
        copy = shutil.copytree(self.folder, self.folder.with_name(str(len(self.stages))))
        self.stages.append(Stage(copy, stored_in(self.folder), backed_up_in(self.folder), self._on_the_way))
        self._on_the_way = []

    def _check_last_way(self, way):
        before, after = self.stages[-2:]
        assert (before.stored, before.backed_up) != (after.stored, after.backed_up), f"{way.name}: it stores nothing"
        parts = len(after.on_the_way)
        assert parts <= way.parts, f"{way.name}: it is stored in {parts} parts, so a kill could leave half of it"

    def go_back_to(self, stage):
        """Make the folder as it was at a stage."""
        shutil.rmtree(self.folder)
        shutil.copytree(self.stages[stage].copy, self.folder)
