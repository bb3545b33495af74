"""The public Python API. It is described in docs/python.md, and only ever grows."""

import operator
import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from voevoda.base.errors import RefusalError
from voevoda.war.campaign.campaign import Campaign as _Campaign
from voevoda.war.campaign.demo import make_demo
from voevoda.war.campaign.entries import CardEntered as _CardEntered
from voevoda.war.campaign.json_output import game_json, turn_json
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.files.sheet_stamp import Stamp

__all__ = ["Campaign", "RefusalError"]


class Campaign:
    """An open campaign file. Each call first catches up with what other programs have done to it."""

    def __init__(self, path: str | PathLike[str], /) -> None:
        """Open a War campaign's file."""
        self._campaign = _Campaign(Path(path).expanduser())

    @classmethod
    def create(cls, path: str | PathLike[str], /, scenario: str | PathLike[str]) -> Self:
        """Make a new campaign file from a scenario, and open it. A file that exists is never overwritten."""
        campaign_path = Path(path).expanduser()
        doubts: list[str] = []
        game, chart = read_scenario(Path(scenario).expanduser(), doubts.append)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        _Campaign.create(campaign_path, game, chart).close()
        return cls(path)

    @classmethod
    def demo(cls, path: str | PathLike[str], /) -> Self:
        """Make the demo campaign in a new file, with its first turn's cards entered, and open it."""
        make_demo(Path(path).expanduser()).close()
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file. Nothing needs saving, since each change is on disk when its call returns."""
        self._campaign.close()

    @property
    def turn(self) -> int:
        """The number of the turn that is being entered."""
        return self._refreshed().turn

    def show(self, turn: int | None = None) -> dict[str, Any]:
        """Return the position before a turn is played, by default the current one, as `voevoda show --json` does."""
        campaign = self._refreshed()
        number = campaign.turn if turn is None else operator.index(turn)
        return _as_json(game_json(campaign.game_at(number)))

    def enter(self, cards: str, /, *, anyway: bool = False, columns: Mapping[str, str] | None = None) -> int:
        """Store the cards in this text, and return how many there were. If any line cannot be read, none is stored.

        A sheet that is stamped for another turn or campaign is refused, unless `anyway` is true. `columns` says what a
        table's columns are, by their headings. A doubt about how the text was read is told with `warnings.warn`.
        """
        campaign = self._refreshed()
        source = Source("<cards>", cards.encode("utf-8-sig", "replace"))
        stamp = None if anyway else Stamp.of(campaign.turn, campaign.log.secret)
        batch = read_orders(campaign.game, [source], meanings=columns, stamp=stamp)
        if batch.wrong_sheets or batch.problems:
            raise RefusalError(*batch.wrong_sheets, *batch.problems)
        # These come first, so that nothing is stored by a script that makes warnings into errors.
        doubts = list(batch.remarks) if batch.unknown_columns else []
        doubts += [f"{line.place}: {warning}" for line in batch.lines for warning in line.reading.warnings]
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        campaign.record([_CardEntered(line.text, line.card, line.note) for line in batch.lines])
        return len(batch.lines)

    def resolve(self, *, commit: bool = False) -> dict[str, Any]:
        """Play the current turn, and return it as `voevoda resolve --json` does. It is kept only if `commit` is true.

        A backup that fails does not undo the commit, and is told with `warnings.warn`.
        """
        campaign = self._refreshed()
        turn = campaign.commit() if commit else campaign.preview()
        while campaign.backup_warnings:
            warnings.warn(campaign.backup_warnings.pop(0), stacklevel=2)
        return _as_json(turn_json(turn, committed=commit))

    def undo(self) -> None:
        """Take the last commit back, and return to that turn with its cards and rulings."""
        self._refreshed().undo_commit()

    def _refreshed(self) -> _Campaign:
        self._campaign.refresh()
        return self._campaign


def _as_json(value: dict[str, object]) -> dict[str, Any]:
    """Return just what the command prints: it has lists for tuples, and shares nothing with the campaign."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
