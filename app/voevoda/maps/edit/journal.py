"""Keeps a map's unsaved work on disk, so that it outlives a crash.

The file is lines of JSON. The first says what is being edited, the second holds the whole map, and each later one
holds only what one edit changed.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import compress
from operator import is_not
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import shapely
from msgspec import Struct

from voevoda.base.disk import sync_file
from voevoda.base.errors import RefusalError, make_folder, unwritable
from voevoda.base.language import _
from voevoda.base.writing import write_whole
from voevoda.maps.model.board import Place, Province, Sector
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import BackgroundPicture, Point
from voevoda.maps.model.mesh import Mesh

V = TypeVar("V")

_LONGEST_FIRST_LINE = 10_000  # bytes


class MapOrigin(Struct, frozen=True):
    """Where the map that is being edited came from."""

    file: str = ""  # empty for a map that has never been saved
    edition: int = 0  # if the file is a campaign, that of its map


class _Change(Struct, omit_defaults=True):
    """What one edit changed."""

    # In these three, None removes an entry.
    sectors: dict[str, Sector | None] = {}
    shapes: dict[str, bytes | None] = {}  # as WKB
    labels: dict[str, Point | None] = {}
    # These four are given whole, or are None if they are as they were.
    provinces: dict[str, Province] | None = None
    fords: frozenset[Place] | None = None
    barriers: frozenset[Place] | None = None
    backdrop: list[BackgroundPicture] | None = None  # a list of one, or an empty list if the picture was removed
    is_graph: bool = False


def changed_entries(old: Mapping[str, V], new: Mapping[str, V]) -> dict[str, V | None]:
    """Return the entries that were added or replaced, and None for each that was removed.

    They are compared by identity, which is quick: an edit keeps the very objects that it does not change.
    """
    if old is new:
        return {}
    changes: dict[str, V | None] = dict.fromkeys(old.keys() - new.keys())
    changes.update(compress(new.items(), map(is_not, map(old.get, new), new.values())))
    return changes


def _encode_change(old: EditableMap, new: EditableMap) -> bytes:
    shapes = changed_entries(old.mesh.shapes, new.mesh.shapes)
    change = _Change(
        sectors=changed_entries(old.sectors, new.sectors),
        shapes=dict(zip(shapes, shapely.to_wkb(np.array(list(shapes.values()), dtype=object)), strict=True)),
        labels=changed_entries(old.labels, new.labels),
        is_graph=new.is_graph,
    )
    if old.provinces is not new.provinces:
        change.provinces = new.provinces
    if old.fords != new.fords:
        change.fords = new.fords
    if old.barriers != new.barriers:
        change.barriers = new.barriers
    if old.backdrop is not new.backdrop:
        change.backdrop = [new.backdrop] if new.backdrop else []
    return msgspec.json.encode(change) + b"\n"


def _replay(changes: Iterable[_Change]) -> EditableMap:
    """Return the map that these changes make of an empty one."""
    total = _Change()
    for change in changes:
        total.sectors |= change.sectors
        total.shapes |= change.shapes
        total.labels |= change.labels
        if change.provinces is not None:
            total.provinces = change.provinces
        if change.fords is not None:
            total.fords = change.fords
        if change.barriers is not None:
            total.barriers = change.barriers
        if change.backdrop is not None:
            total.backdrop = change.backdrop
        total.is_graph = change.is_graph
    return EditableMap(
        sectors=_without_removed(total.sectors),
        provinces=total.provinces or {},
        mesh=Mesh({code: shapely.from_wkb(shape) for code, shape in total.shapes.items() if shape}),
        labels=_without_removed(total.labels),
        fords=total.fords or frozenset(),
        barriers=total.barriers or frozenset(),
        backdrop=total.backdrop[0] if total.backdrop else None,
        is_graph=total.is_graph,
    )


def _without_removed(entries: Mapping[str, V | None]) -> dict[str, V]:
    return {key: value for key, value in entries.items() if value is not None}


class EditJournal:
    """The file that holds one map's unsaved work."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_written: EditableMap | None = None

    def begin(self, world: EditableMap, origin: MapOrigin) -> None:
        """Write the file afresh, with the whole map."""
        make_folder(self.path.parent)
        write_whole(self.path, msgspec.json.encode(origin) + b"\n" + _encode_change(EditableMap(), world))
        self._last_written = world

    def record(self, world: EditableMap, origin: MapOrigin) -> None:
        """Add a line with what has changed since the last one, or begin the file if there was none."""
        previous = self._last_written
        self._last_written = None  # so that after a failed write, the file is begun again
        if previous is None:
            self.begin(world, origin)
            return
        try:
            with self.path.open("ab") as file:
                file.write(_encode_change(previous, world))
                file.flush()
                sync_file(file.fileno())
        except OSError as error:
            raise unwritable(self.path, error) from None
        self._last_written = world

    def discard(self) -> None:
        """Delete the file, if it can be deleted."""
        self._last_written = None
        with suppress(OSError):
            self.path.unlink()

    def read_origin(self) -> MapOrigin | None:
        """Read what was being edited, or return None if that cannot be read."""
        with suppress(OSError, msgspec.MsgspecError), self.path.open("rb") as file:
            return msgspec.json.decode(file.readline(_LONGEST_FIRST_LINE), type=MapOrigin)
        return None

    def recover(self) -> EditableMap:
        """Return the map as of the last whole line, since a crash may have cut one short."""
        changes = []
        with suppress(OSError, msgspec.MsgspecError):
            for line in self.path.read_bytes().splitlines()[1:]:
                changes.append(msgspec.json.decode(line, type=_Change))
        if not changes:
            raise RefusalError(_("{file}: the unsaved work in it cannot be read.", file=self.path))
        return _replay(changes)
