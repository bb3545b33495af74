"""A map's shapes, as the painter asks for them. Here y grows downwards, and a usual county has the usual size."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from voevoda.maps.model.board import Board, Place, Province, Sector
from voevoda.maps.model.geometry import BackgroundPicture

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.maps.model.editable_map import EditableMap

EdgeKind = Literal["sea", "province", "coast", "barrier"]


class Edge(NamedTuple):
    """A line along part of a sector's border."""

    kind: EdgeKind
    line: QPainterPath


class Outlines(Protocol):
    """`MeshOutlines` works these out from a map's mesh, and `SavedOutlines` remembers them between runs."""

    is_graph: bool
    factor: float  # from the map's own units
    backdrop: BackgroundPicture | None
    county_size: float  # across a usual county
    sectors: Mapping[str, Sector]
    provinces: Mapping[str, Province]
    changed: set[str]  # the sectors that the last edit has touched
    damage: QRectF | None  # where these differ from the outlines before that edit; None is everywhere

    @property
    def editable_map(self) -> "EditableMap":
        """The map itself. Asking for it may load shapely."""

    @property
    def capitals(self) -> Collection[str]: ...

    @property
    def bridges(self) -> Sequence[Place]:
        """The links that no border shows, in order. They are the fords or, in a graph, all the links."""

    @property
    def bounds(self) -> QRectF:
        """The bounds of all the sectors."""

    def is_same_map(self, other: "Outlines") -> bool:
        """Return whether both are of one map, however much it has been edited between them."""

    def is_small_edit_of(self, other: "Outlines") -> bool:
        """Return whether these are the very next edit of the others, and differ from them only in their `damage`."""

    def anchor(self, code: str) -> QPointF:
        """Return the spot around which a sector's label and tokens stand."""

    def area(self, code: str) -> QPainterPath:
        """Return a sector's area."""

    def edges(self, code: str) -> Sequence[Edge]:
        """Return the lines that are drawn for a sector, beyond its plain outline. A border belongs to one sector."""

    def shallows(self, code: str) -> Sequence[QPainterPath]:
        """Return the paler waters off a county's coast, the wider first. An inland county has none."""

    def bridge(self, link: Place) -> QPainterPath:
        """Return the line of a link that has no border to show it."""

    def band(self, counties: frozenset[str]) -> QPainterPath:
        """Return a strip along the inside of these counties' common frontier."""

    def crossing(self, origin: str, to: str) -> QPointF:
        """Return the spot where a way from one sector to another crosses their border."""

    def sea_way(self, origin: str, to: str) -> QPainterPath:
        """Return a line from one sea sector's anchor to another's, which keeps to the water."""

    def sector_at(self, spot: QPointF) -> str | None:
        """Return the sector that a spot is in."""

    def sectors_in(self, window: QRectF) -> list[str]:
        """Return the sectors whose bounds meet the window."""


OutlinesOf = Callable[[Board], Outlines]
