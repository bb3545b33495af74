"""The public Python API. It is described in docs/python.md, and only ever grows."""

import operator
import warnings
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec

from voevoda.base.errors import RefusalError
from voevoda.war.campaign import Campaign as _Campaign
from voevoda.war.campaign import CardEntered as _CardEntered
from voevoda.war.campaign.demo import make_demo
from voevoda.war.campaign.json_output import game_json, turn_json
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario

__all__ = ["Campaign", "RefusalError"]


class Campaign:
    """An open campaign file. Each call first catches up with what other programs have done to it."""

    def __init__(self, path: str | PathLike[str], /) -> None:
        self._file = _Campaign(Path(path).expanduser())

    @classmethod
    def create(cls, path: str | PathLike[str], /, scenario: str | PathLike[str]) -> Self:
        _Campaign.create(Path(path).expanduser(), *read_scenario(Path(scenario).expanduser())).close()
        return cls(path)

    @classmethod
    def demo(cls, path: str | PathLike[str], /) -> Self:
        make_demo(Path(path).expanduser()).close()
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def _now(self) -> _Campaign:
        self._file.refresh()
        return self._file

    @property
    def turn(self) -> int:
        return self._now().turn

    def show(self, turn: int | None = None) -> dict[str, Any]:
        campaign = self._now()
        return _as_json(game_json(campaign.game_at(campaign.turn if turn is None else operator.index(turn))))

    def enter(self, cards: str, /) -> int:
        """If any line cannot be read, none is stored."""
        campaign = self._now()
        batch = read_orders(campaign.game, [Source("<cards>", cards.encode("utf-8-sig", "replace"))])
        if batch.problems:
            raise RefusalError(*batch.problems)
        campaign.record([_CardEntered(line.text, line.card, line.note) for line in batch.lines])
        return len(batch.lines)

    def resolve(self, *, commit: bool = False) -> dict[str, Any]:
        campaign = self._now()
        turn = campaign.commit() if commit else campaign.preview()
        while campaign.backup_troubles:
            warnings.warn(campaign.backup_troubles.pop(0), stacklevel=2)
        return _as_json(turn_json(turn, committed=commit))

    def undo(self) -> None:
        self._now().undo_commit()


def _as_json(value: dict[str, object]) -> dict[str, Any]:
    """Just what the command prints, with lists for tuples, and sharing nothing with the campaign."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
