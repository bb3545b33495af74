"""Keeps the outlines of a campaign's maps on disk, in the program's own folder.

Loading shapely and working the outlines out is a third of the program's start. With what was drawn last time read
from here, the map is on screen before shapely is loaded. These files are only a cache, and may be deleted at any time.
"""

import hashlib
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QByteArray, QDataStream, QIODevice, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from voevoda import __version__
from voevoda.base import progress
from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.paths import user_data_folder
from voevoda.base.writing import write_whole
from voevoda.maps.model.board import Board, Place, Province, Sector
from voevoda.maps.model.geometry import Extent, MapGeometry, Point
from voevoda.painting.map.outlines import Edge, EdgeKind, Outlines

if TYPE_CHECKING:
    from voevoda.maps.model.editable_map import EditableMap
    from voevoda.painting.map.mesh_outlines import MeshOutlines

# Raise it whenever `MeshOutlines` comes to draw anything differently, so that older files are passed over.
_REVISION = 1
_MOST_FILES = 20
_MOST_BANDS = 64


class _Saved(msgspec.Struct):
    """The contents of one file. The tables hold only what has been asked for."""

    factor: float  # from the map's own units
    county_size: float
    bounds: tuple[float, float, float, float]  # left, top, width and height
    extents: dict[str, Extent]  # of each sector, in the map's own units
    bridges: list[Place]
    points: dict[str, Point] = {}
    paths: dict[str, list[bytes]] = {}
    edge_kinds: dict[str, list[EdgeKind]] = {}


class SavedOutlines:
    """The outlines of a map that is no longer edited. Whatever is not in the file is worked out, and added to it."""

    def __init__(self, board: Board, geometry: MapGeometry) -> None:
        self._board = board
        self._geometry = geometry
        self._file = _file_for(board, geometry)
        saved = _read(self._file)
        self._has_news = saved is None
        self._saved = saved or _summary_of(self._worked_out)
        self._paths: dict[str, Sequence[QPainterPath]] = {}  # those that are in use in this run
        self._edges: dict[str, list[Edge]] = {}

        self.is_graph = not geometry.shapes
        self.factor = self._saved.factor
        self.backdrop = None if self.is_graph else geometry.backdrop
        self.county_size = self._saved.county_size
        self.sectors: Mapping[str, Sector] = board.sectors
        self.provinces: Mapping[str, Province] = board.provinces
        self.capitals = board.capitals
        self.bridges = self._saved.bridges
        self.bounds = QRectF(*self._saved.bounds)
        self.changed: set[str] = set()
        self.damage: QRectF | None = None

    @cached_property
    def _worked_out(self) -> "MeshOutlines":
        from voevoda.maps.model.editable_map import EditableMap
        from voevoda.painting.map.mesh_outlines import MeshOutlines

        return MeshOutlines(EditableMap.from_board(self._board, self._geometry))

    def load_mesh(self) -> None:
        """Get ready for questions that the file cannot answer. It is slow, and may be called in another thread."""
        self._worked_out.sector_at(QPointF())

    def work_out_sectors(self) -> None:
        """Do the slow part of the first painting ahead of it, if there was no file. It is for another thread."""
        if self._saved.paths:
            return
        for code, sector in progress.track(self.sectors.items()):
            self.area(code)
            self.edges(code)
            self.anchor(code)
            if not sector.sea:
                self.shallows(code)

    def save(self) -> None:
        """Write the file, if anything has been added. A failure is of no account."""
        if not self._has_news:
            return
        paths = self._saved.paths
        bands = [key for key in paths if key.startswith("band ")]
        for key in bands[:-_MOST_BANDS]:
            del paths[key]
        with suppress(RefusalError, OSError):
            make_folder(self._file.parent)
            write_whole(self._file, zlib.compress(msgspec.msgpack.encode(self._saved), level=1))
            _drop_old_files(self._file.parent)

    def _point(self, key: str, work_out: Callable[[], QPointF]) -> QPointF:
        if key not in self._saved.points:
            spot = work_out()
            self._saved.points[key] = (spot.x(), spot.y())
            self._has_news = True
        return QPointF(*self._saved.points[key])

    def _path_list(self, key: str, work_out: Callable[[], Sequence[QPainterPath]]) -> Sequence[QPainterPath]:
        if key in self._paths:
            return self._paths[key]
        if key in self._saved.paths:
            self._paths[key] = [_path_from(data) for data in self._saved.paths[key]]
        else:
            self._paths[key] = work_out()
            self._saved.paths[key] = [_bytes_of(path) for path in self._paths[key]]
            self._has_news = True
        return self._paths[key]

    def anchor(self, code: str) -> QPointF:
        return self._point(f"anchor {code}", lambda: self._worked_out.anchor(code))

    def crossing(self, origin: str, to: str) -> QPointF:
        return self._point(f"crossing {origin} {to}", lambda: self._worked_out.crossing(origin, to))

    def sea_way(self, origin: str, to: str) -> QPainterPath:
        return self._path_list(f"way {origin} {to}", lambda: [self._worked_out.sea_way(origin, to)])[0]

    def area(self, code: str) -> QPainterPath:
        return self._path_list(f"area {code}", lambda: [self._worked_out.area(code)])[0]

    def shallows(self, code: str) -> Sequence[QPainterPath]:
        return self._path_list(f"shallows {code}", lambda: self._worked_out.shallows(code))

    def bridge(self, link: Place) -> QPainterPath:
        return self._path_list(f"bridge {' '.join(link)}", lambda: [self._worked_out.bridge(link)])[0]

    def band(self, counties: frozenset[str]) -> QPainterPath:
        return self._path_list(f"band {' '.join(sorted(counties))}", lambda: [self._worked_out.band(counties)])[0]

    def edges(self, code: str) -> Sequence[Edge]:
        if code not in self._edges:
            lines = self._path_list(f"edges {code}", lambda: [edge.line for edge in self._worked_out.edges(code)])
            if code not in self._saved.edge_kinds:
                self._saved.edge_kinds[code] = [edge.kind for edge in self._worked_out.edges(code)]
            self._edges[code] = list(map(Edge, self._saved.edge_kinds[code], lines))
        return self._edges[code]

    def sectors_in(self, window: QRectF) -> list[str]:
        factor = self._saved.factor
        west_limit = window.left() / factor
        east_limit = window.right() / factor
        south_limit = -window.bottom() / factor
        north_limit = -window.top() / factor
        return [
            code
            for code, (west, south, east, north) in self._saved.extents.items()
            if west <= east_limit and east >= west_limit and south <= north_limit and north >= south_limit
        ]

    def sector_at(self, spot: QPointF) -> str | None:
        return self._worked_out.sector_at(spot)

    @property
    def editable_map(self) -> "EditableMap":
        return self._worked_out.editable_map

    def is_same_map(self, other: Outlines) -> bool:
        return other is self

    def is_small_edit_of(self, other: Outlines) -> bool:
        return False


class OutlineCache:
    """Gives the outlines of any of a campaign's maps, since a past turn is shown on the map that it was played on."""

    def __init__(self, geometry_of: Callable[[Board], MapGeometry]) -> None:
        self._geometry_of = geometry_of
        self._by_edition: dict[int, SavedOutlines] = {}

    def __call__(self, board: Board) -> SavedOutlines:
        if board.edition not in self._by_edition:
            self._by_edition[board.edition] = SavedOutlines(board, self._geometry_of(board))
        return self._by_edition[board.edition]

    def save(self) -> None:
        """Write all that has been worked out in this run to disk."""
        for outlines in self._by_edition.values():
            outlines.save()


def _file_for(board: Board, geometry: MapGeometry) -> Path:
    identity = msgspec.msgpack.encode((__version__, _REVISION, board, geometry))
    return user_data_folder() / "outlines" / hashlib.sha256(identity).hexdigest()


def _read(file: Path) -> _Saved | None:
    """Return a file's contents, or None if it is missing or spoilt. zlib has a checksum of its own."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(file.read_bytes()), type=_Saved)
    except (OSError, zlib.error, msgspec.MsgspecError):
        return None


def _drop_old_files(folder: Path) -> None:
    newest_first = sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime, reverse=True)
    for file in newest_first[_MOST_FILES:]:
        file.unlink()


def _summary_of(outlines: "MeshOutlines") -> _Saved:
    bounds = outlines.bounds
    return _Saved(
        factor=outlines.factor,
        county_size=outlines.county_size,
        bounds=(bounds.left(), bounds.top(), bounds.width(), bounds.height()),
        extents={code: shape.bounds for code, shape in outlines.mesh.shapes.items()},
        bridges=list(outlines.bridges),
    )


def _bytes_of(path: QPainterPath) -> bytes:
    data = QByteArray()
    stream = QDataStream(data, QIODevice.OpenModeFlag.WriteOnly)
    stream << path
    return bytes(data.data())


def _path_from(data: bytes) -> QPainterPath:
    path = QPainterPath()
    stream = QDataStream(QByteArray(data))
    stream >> path
    return path
