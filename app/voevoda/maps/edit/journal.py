"""Keeps unsaved work on disk: a line for each edit, holding only what it changed."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import shapely
from msgspec import Struct

from voevoda.base.errors import RefusalError, make_folder, unwritable
from voevoda.base.files import write_whole
from voevoda.base.language import _
from voevoda.maps.model.board import Place, Province, Sector
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Backdrop, Point
from voevoda.maps.model.mesh import Mesh

V = TypeVar("V")


class Origin(Struct, frozen=True):
    """What is being edited."""

    file: str = ""  # empty for a map that has never been saved
    edition: int = 0  # if the file is a campaign, that of its map


class _Change(Struct, omit_defaults=True):
    sectors: dict[str, Sector | None] = {}
    shapes: dict[str, bytes | None] = {}
    labels: dict[str, Point | None] = {}
    provinces: dict[str, Province] | None = None
    fords: frozenset[Place] | None = None
    barriers: frozenset[Place] | None = None
    backdrop: list[Backdrop] | None = None  # of one, or of none
    is_graph: bool = False


def differing(old: Mapping[str, V], new: Mapping[str, V]) -> dict[str, V | None]:
    """By identity, which is quick: an edit keeps the very objects that it does not change."""
    if old is new:
        return {}
    return {
        **dict.fromkeys(old.keys() - new.keys()),
        **{key: one for key, one in new.items() if old.get(key) is not one},
    }


def _change(old: Plan, new: Plan) -> bytes:
    change = _Change(
        differing(old.sectors, new.sectors),
        {code: None if one is None else one.wkb for code, one in differing(old.mesh.shapes, new.mesh.shapes).items()},
        differing(old.labels, new.labels),
        None if old.provinces is new.provinces else new.provinces,
        None if old.fords == new.fords else new.fords,
        None if old.barriers == new.barriers else new.barriers,
        None if old.backdrop is new.backdrop else [new.backdrop] if new.backdrop else [],
        new.is_graph,
    )
    return msgspec.json.encode(change) + b"\n"


def _standing(table: Mapping[str, V | None]) -> dict[str, V]:
    return {key: one for key, one in table.items() if one is not None}


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._kept: Plan | None = None

    def begin(self, plan: Plan, origin: Origin) -> None:
        make_folder(self.path.parent)
        write_whole(self.path, msgspec.json.encode(origin) + b"\n" + _change(Plan(), plan))
        self._kept = plan

    def keep(self, plan: Plan, origin: Origin) -> None:
        kept, self._kept = self._kept, None  # after a failed write, the file is begun again
        if kept is None:
            self.begin(plan, origin)
            return
        try:
            with self.path.open("ab") as file:
                file.write(_change(kept, plan))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise unwritable(self.path, error) from None
        self._kept = plan

    def discard(self) -> None:
        self._kept = None
        with suppress(OSError):
            self.path.unlink()

    def origin(self) -> Origin | None:
        with suppress(OSError, msgspec.MsgspecError), self.path.open("rb") as file:
            return msgspec.json.decode(file.readline(10_000), type=Origin)
        return None

    def recover(self) -> Plan:
        """Up to the last whole line: a crash may have cut one short."""
        changes = []
        with suppress(OSError, msgspec.MsgspecError):
            for line in self.path.read_bytes().splitlines()[1:]:
                changes.append(msgspec.json.decode(line, type=_Change))
        if not changes:
            raise RefusalError(_("{file}: the unsaved work in it cannot be read.", file=self.path))
        whole = _Change()
        for change in changes:
            whole.sectors |= change.sectors
            whole.shapes |= change.shapes
            whole.labels |= change.labels
            for field in ("provinces", "fords", "barriers", "backdrop", "is_graph"):
                if (value := getattr(change, field)) is not None:
                    setattr(whole, field, value)
        return Plan(
            _standing(whole.sectors),
            whole.provinces or {},
            Mesh({code: shapely.from_wkb(shape) for code, shape in whole.shapes.items() if shape}),
            _standing(whole.labels),
            whole.fords or frozenset(),
            whole.barriers or frozenset(),
            next(iter(whole.backdrop or ()), None),
            whole.is_graph,
        )
