"""Keeps one state's reports and letters in the program's own folder. Each file is written whole or not at all."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec

from voevoda.base import progress
from voevoda.base.errors import RefusalError, make_folder, unwritable
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.base.writing import back_up_file, write_whole, write_with_backup
from voevoda.realm.client.archive import LARGEST_REPORT, ReceivedReport, read_archive
from voevoda.realm.client.kept_games import LABEL_FILE, GameLabel, games_folder
from voevoda.realm.client.letter import whole_letter, without_requests_for
from voevoda.realm.client.soundness import checked_report
from voevoda.realm.rules.model.planet import UNKNOWN_LETTER, Planet
from voevoda.realm.rules.model.view import Report

_REPORT_FILE = re.compile(r"report-(0|[1-9][0-9]{0,3})\.json")
_KEY_DIGITS = 12


class Library:
    """The reports that one state has been sent in one game, and the draft of its letter for each turn."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    # Reports

    def turns(self) -> list[int]:
        """Return the turns whose reports are kept, in order. The report before the first turn is 0."""
        matches = (_REPORT_FILE.fullmatch(path.name) for path in self.folder.glob("report-*.json"))
        return sorted(int(match[1]) for match in matches if match)

    def report(self, turn: int) -> Report:
        """Return the report on a turn, or refuse its file."""
        path = self._report_path(turn)
        return checked_report(read_bytes(path, LARGEST_REPORT), path)

    def latest(self) -> Report:
        """Return the newest report. If its file is damaged, the one before it stands in."""
        problems: list[str] = []
        for turn in reversed(self.turns()):
            try:
                return self.report(turn)
            except RefusalError as refusal:
                problems += refusal.problems
        raise RefusalError(*problems or [_("{file}: no report is kept here.", file=self.folder)])

    def missing_turns(self, latest: Report) -> list[int]:
        """Return the turns before this report's on which the state was sent a report that is not kept."""
        state = latest.view.world.states[latest.view.reader]
        kept = set(self.turns())
        return [turn for turn in range(max(state.joined - 1, 0), latest.turn) if turn not in kept]

    def keep(self, received: Iterable[ReceivedReport]) -> None:
        """Store reports. One that a correction has replaced stays beside the new one, as a backup.

        The letter that is being written no longer asks for them.
        """
        make_folder(self.folder)
        turns = []
        for report, data in received:
            write_with_backup(self._report_path(report.turn), data)
            turns.append(report.turn)
        self._write_label()
        coming_turn = self.turns()[-1] + 1
        draft = self.draft(coming_turn)
        shortened = without_requests_for(draft, turns)
        if shortened != draft:
            self.save_draft(coming_turn, shortened)

    def forget(self, turn: int) -> None:
        """Set a report aside as a backup, as when the master has taken its turn back."""
        path = self._report_path(turn)
        back_up_file(path, b"")
        try:
            path.unlink(missing_ok=True)
            if not self.turns():
                (self.folder / LABEL_FILE).unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(path, error) from None
        if self.turns():
            self._write_label()

    def _write_label(self) -> None:
        view = self.latest().view
        label = GameLabel(view.world.title, view.world.states[view.reader].name, view.world.turn)
        write_whole(self.folder / LABEL_FILE, msgspec.json.encode(label))

    def _report_path(self, turn: int) -> Path:
        return self.folder / f"report-{turn}.json"

    # Letters

    def draft(self, turn: int) -> str:
        """Return the orders that are written for a turn, without their first line and END."""
        path = self._draft_path(turn)
        return read_bytes(path).decode(errors="replace") if path.exists() else ""

    def save_draft(self, turn: int, body: str) -> None:
        """Store the orders for a turn. They are on the disk when this returns."""
        write_whole(self._draft_path(turn), body.encode(errors="replace"))

    def letter(self) -> str:
        """Return the letter that answers the newest report, ready to be sent."""
        view = self.latest().view
        return whole_letter(view, self.draft(view.world.turn))

    def _draft_path(self, turn: int) -> Path:
        return self.folder / f"orders-{turn}.txt"


def take_archives(paths: Iterable[Path]) -> tuple[Library, int]:
    """Keep the reports in some ZIPs, and return the last one's library, with the newest turn that came for it.

    If any ZIP is refused, nothing is kept.
    """
    archives = [read_archive(path) for path in progress.track(list(paths))]
    newest_turns: dict[Path, int] = {}
    for received in archives:
        report = received[-1].report
        library = _library_for(report)
        library.keep(received)
        newest_turns[library.folder] = max(report.turn, newest_turns.get(library.folder, 0))
    return library, newest_turns[library.folder]


def _library_for(report: Report) -> Library:
    """Return the library of a report's game and state. Two games of one name are told apart by their planets."""
    return next(library for library in _libraries_named_as(report) if _may_hold(library, report))


def _libraries_named_as(report: Report) -> Iterator[Library]:
    # The game's name comes from outside, so it does not stand in a path.
    key = sha256(report.view.world.name.encode(errors="replace")).hexdigest()[:_KEY_DIGITS]
    return (Library(games_folder() / f"{key}-{report.view.reader}-{number}") for number in count(1))


def _may_hold(library: Library, report: Report) -> bool:
    with suppress(RefusalError):  # it has no report that can be read, so it is free
        return _is_one_planet(library.latest().view.planet, report.view.planet)
    return True


def _is_one_planet(first: Planet, second: Planet) -> bool:
    """Return whether two maps overlap, and agree where they do. The planet as it was made never changes."""
    if (first.width, first.height) != (second.width, second.height):
        return False
    pairs = set(zip("".join(first.rows), "".join(second.rows), strict=True))
    shared = [(left, right) for left, right in pairs if UNKNOWN_LETTER not in (left, right)]
    return bool(shared) and all(left == right for left, right in shared)
