"""One state's reports, open in the client. The workspaces show one of them at a time."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from voevoda.base.errors import RefusalError
from voevoda.realm.client.forecast import foresee
from voevoda.realm.client.history import Figures, add_to_history
from voevoda.realm.client.letter import orders_in, posted_movers
from voevoda.realm.client.library import Library, take_archives
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.text.names import Names
from voevoda.ui.campaign.session import ScreenSession
from voevoda.ui.host import Host
from voevoda.ui.tasks import Task, Work


class OpenedGame(NamedTuple):
    """All that must be read before the client can show a game. Making one is slow, and needs no window."""

    library: Library
    latest: Report
    report: Report  # the one to show
    draft: str  # of the letter that answers it
    posted: set[str]  # the forces that earlier letters have told to stand


def open_game(folder: Path, turn: int | None = None) -> OpenedGame:
    """Read a kept game, to show the report on this turn or else the newest."""
    library = Library(folder)
    latest = library.latest()
    report = latest if turn is None or turn == latest.turn else library.report(turn)
    posted = posted_movers(map(library.draft, range(report.view.world.turn)))
    return OpenedGame(library, latest, report, library.draft(report.view.world.turn), posted)


def open_archives(paths: list[Path]) -> OpenedGame:
    """Keep the reports in some ZIPs, and read the game that the last belongs to, to show what has come."""
    library, turn = take_archives(paths)
    return open_game(library.folder, turn)


class ClientSession(ScreenSession):
    """Gives the workspaces the view of the chosen report, and keeps the draft of the letter on the disk."""

    forecast_ready = Signal()

    def __init__(self, game: OpenedGame, host: Host) -> None:
        super().__init__(host)
        self.history: dict[int, Figures] = {}
        self._forecast_task = Task(self)
        self._forecast_task.done.connect(self._take_forecast)
        self._take(game)

    def _take(self, game: OpenedGame) -> None:
        self.library = game.library
        self.latest = game.latest
        self.report = game.report
        self.draft = game.draft
        self.posted = game.posted
        self._saved_draft = self.draft
        self.chosen_state = self.report.view.reader
        self.turns = self.library.turns()
        self.missing_turns = self.library.missing_turns(self.latest)
        self._names = Names(self.report.view)
        self._forget_forecast()

    @property
    def view(self) -> View:
        return self.report.view

    @property
    def is_latest(self) -> bool:
        """Whether the report on show is the newest."""
        return self.report.turn == self.latest.turn

    @property
    def may_write(self) -> bool:
        """Whether the report on show still awaits orders."""
        world = self.view.world
        return self.is_latest and not world.winner and not world.states[self.chosen_state].is_out

    def names(self, reader: str = "") -> Names:
        """Return the names of things in the one view that a player has."""
        return self._names

    def work_for_names(self, *readers: str) -> Work | None:
        return None

    def work_for_history(self) -> Work | None:
        """Return the work of reading the figures of every kept report, or None if they are at hand."""
        if self.history.keys() >= set(self.turns):
            return None
        return partial(add_to_history, self.history, self.library)

    def show_turn(self, turn: int) -> None:
        """Have every workspace show the report on this turn."""

        def show(game: OpenedGame) -> None:
            self._take(game)
            self.notified.emit("", "")
            self.changed.emit()

        def refused(refusal: RefusalError) -> None:
            self.changed.emit()
            self.show_refusal(refusal)

        if self.save_draft():
            self.tasks.run(partial(open_game, self.library.folder, turn), show, refused=refused)
        else:
            self.changed.emit()

    # The letter

    def change_draft(self, text: str) -> None:
        """Take the letter's text as it now is. `save_draft` puts it on the disk."""
        self.draft = text
        self._forget_forecast()

    def save_draft(self) -> bool:
        """Store the draft if it has changed, and return whether it is safe."""
        if self.draft != self._saved_draft:
            try:
                self.library.save_draft(self.view.world.turn, self.draft)
            except RefusalError as refusal:
                self.show_refusal(refusal)
                return False
            self._saved_draft = self.draft
        return True

    def forecast(self) -> Turn | None:
        """Return the turn as the draft would have it go. If that is not known yet, `forecast_ready` follows."""
        if self._forecast is None and not self._forecast_task.is_busy:
            view = self.view
            body = orders_in(self.draft)
            self._forecast_task.start(lambda: foresee(view, body, turns=1).turns[0])
        return self._forecast

    def _forget_forecast(self) -> None:
        self._forecast_task.abandon()
        self._forecast: Turn | None = None

    def _take_forecast(self, turn: Turn) -> None:
        self._forecast = turn
        self.forecast_ready.emit()

    def close(self) -> None:
        self._forecast_task.abandon()
        self.deleteLater()
