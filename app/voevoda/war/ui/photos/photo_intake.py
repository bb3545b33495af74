"""Reads pictures of tick cards for a session, from files and from a watched folder, and stores what is on them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.ui.campaign.session import BaseSession
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import Callback, call_soon
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import PictureSource
from voevoda.war.ui.clock.watch import ClockWatch
from voevoda.war.ui.photos.folder_watch import FolderWatch

if TYPE_CHECKING:
    from voevoda.war.scanning.card_reader import CardReader, Scan
    from voevoda.war.scanning.intake import Intake
    from voevoda.war.scanning.scanned_card import ScannedCard

_LONGEST_NOTICE = 400  # in characters


class PhotoIntake(QObject):
    """Belongs to the session, so a folder stays watched in every workspace, and through a change of theme."""

    watch_changed = Signal()

    def __init__(self, session: BaseSession[Campaign], clock: ClockWatch) -> None:
        super().__init__(session)
        self._session = session
        self._clock = clock
        self.watch: FolderWatch | None = None
        self._waiting: list[Path] = []  # of the folder's files
        self._being_read: list[Path] = []
        self._task = Task(self)
        self._task.done.connect(self._folder_files_read)
        session.audience_changed.connect(self._read_waiting_files)

    @property
    def is_late(self) -> bool:
        """Whether a card that is read now is late, as far as the master has said."""
        return self._clock.is_past_deadline and not self._clock.has_pile

    def new_reader(self) -> "CardReader":
        """Return a reader for the current turn. The first takes a while, and so is made in a blocking task."""
        from voevoda.war.scanning.card_reader import CardReader

        return CardReader(self._session.campaign)

    def take_files(self, paths: Sequence[Path], then: Callback) -> None:
        """Read pictures behind a progress bar, and store their cards as one act."""

        def store(scan: "Scan") -> None:
            self.store(scan.cards, "file", troubles=[*scan.problems, *scan.warnings])
            then()

        self._session.tasks.run(lambda: self.new_reader().read_files(paths), store, refused=self._session.show_refusal)

    def store(
        self, cards: Sequence["ScannedCard"], source: PictureSource, troubles: Sequence[str] = ()
    ) -> "Intake | None":
        """Store cards that have been read, and tell what became of them. Return None if they are refused."""
        from voevoda.war.scanning.intake import take_in

        session = self._session
        taken: list[Intake] = []
        if not session.do(lambda: taken.append(take_in(session.campaign, cards, source, late=self.is_late))):
            return None
        (intake,) = taken
        notice = " ".join([*_describe_counts(intake), *troubles, *intake.warnings])
        tone = "warning" if troubles or intake.warnings or intake.doubted else "good"
        session.notified.emit(excerpt(notice, _LONGEST_NOTICE), tone if cards else "error")
        return intake

    # The watched folder

    def start_watching(self, folder: Path) -> None:
        """Read every picture that appears in a folder from now on."""

        def begin(_nothing: None) -> None:
            self.stop_watching()
            try:
                self.watch = FolderWatch(folder, self)
            except RefusalError as refusal:
                self._session.show_refusal(refusal)
                return
            self.watch.arrived.connect(self._files_arrived)
            self.watch.lost.connect(self._folder_lost)
            self.watch_changed.emit()
            self._session.notified.emit(_describe_watch(self.watch), "good")

        def load_libraries() -> None:
            with progress.uncancellable():
                self.new_reader()

        self._session.tasks.run(load_libraries, begin, refused=self._session.show_refusal)

    def stop_watching(self) -> None:
        """Stop looking at the folder. Pictures that have already arrived are still read."""
        if self.watch:
            self.watch.timer.stop()
            self.watch.deleteLater()
            self.watch = None
            self.watch_changed.emit()

    def close(self) -> None:
        """Stop all work, since the campaign is about to be closed."""
        self.stop_watching()
        self._task.abandon()

    def _folder_lost(self, refusal: RefusalError) -> None:
        self.stop_watching()
        self._session.raise_alert(_("The folder is no longer watched. {cause}", cause=refusal))

    def _files_arrived(self, paths: list[Path]) -> None:
        self._waiting += paths
        self._read_waiting_files()

    def _read_waiting_files(self) -> None:
        """Read in the background, since a blocking task would turn away the keys of a card that is being typed."""
        # With secrets off, a player at the keyboard could undo the cards.
        if self._task.is_busy or not self._waiting or not self._session.audience.master:
            return
        if self._session.tasks.is_busy:  # it has the campaign to itself
            call_soon(self, self._read_waiting_files)
            return
        try:
            reader = self.new_reader()
        except RefusalError as refusal:
            self._folder_lost(refusal)
            return
        self._being_read = self._waiting
        self._waiting = []
        self._task.start(partial(_read_for_turn, reader, self._being_read))

    def _folder_files_read(self, result: tuple[int, "Scan"]) -> None:
        turn, scan = result
        # If the turn was committed meanwhile, these cards are another turn's now.
        if turn != self._session.campaign.turn or not self._session.audience.master:
            self._waiting[:0] = self._being_read
        else:
            self.store(scan.cards, "folder", troubles=[*scan.problems, *scan.warnings])
        self._read_waiting_files()


def _read_for_turn(reader: "CardReader", paths: Sequence[Path]) -> tuple[int, "Scan"]:
    return reader.turn, reader.read_files(paths)


def _describe_counts(intake: "Intake") -> list[str]:
    sentences = []
    if count := len(intake.stored):
        sentences.append(ngettext("{n} tick card is stored.", "{n} tick cards are stored.", count))
    if count := sum(card.is_sure for card in intake.doubted):
        sentences.append(_("After the deadline: {count}.", count=count))
    if count := sum(not card.is_sure for card in intake.doubted):
        sentences.append(_("Doubtful: {count}.", count=count))
    if count := len(intake.already_in):
        sentences.append(_("Already in: {count}.", count=count))
    return sentences


def _describe_watch(watch: FolderWatch) -> str:
    notice = _("New pictures in {folder} will be read as they come.", folder=watch.folder)
    if watch.count_at_start:
        notice += " " + _("Those already there are not: drop on the desk any that you need.")
    return notice
