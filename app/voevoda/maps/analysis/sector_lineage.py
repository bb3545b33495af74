"""Works out from their shapes what became of a map's sectors when it was edited."""

import shapely

from voevoda.base.codes import in_code_order
from voevoda.maps.model.editable_map import EditableMap

_LEAST_SHARE_OF_PARENT = 0.3  # a new sector with this much of its ground from an old one was cut from it
_MOST_DISTANT_HEIRS = 5


class SectorLineage:
    """Says which sectors an edit has lost or split, and which sectors can take their contents."""

    def __init__(self, old: EditableMap, new: EditableMap) -> None:
        self._old = old
        self._new = new
        # For each new sector that was cut from an old one, that old one.
        self.parents = self._find_parents()
        # The sectors that were deleted, or that changed from land to sea or from sea to land.
        self.lost = [
            code
            for code, sector in old.sectors.items()
            if code not in new.sectors or new.sectors[code].sea != sector.sea
        ]
        # For each lost or split sector, those that can take its contents, the likeliest first.
        self.heirs = {code: self._heirs_of_lost(code) for code in self.lost}
        for parent in self.parents.values():
            if parent not in self.heirs:
                self.heirs[parent] = self._heirs_of_split(parent)

    def _find_parents(self) -> dict[str, str]:
        old = self._old
        new = self._new
        parents = {}
        for code in sorted(new.mesh.shapes.keys() - old.sectors.keys()):
            shape = new.mesh.shapes[code]
            overlaps = [
                (shape.intersection(old.mesh.shapes[other]).area, other)
                for other in old.mesh.sectors_near(shape)
                if old.sectors[other].sea == new.sectors[code].sea
            ]
            area, parent = max(overlaps, default=(0, ""))
            if area >= _LEAST_SHARE_OF_PARENT * shape.area:
                parents[code] = parent
        return parents

    def _heirs_of_split(self, code: str) -> tuple[str, ...]:
        """Return the sector itself, and then those that were cut from it."""
        children = in_code_order(child for child, parent in self.parents.items() if parent == code)
        return (code, *children)

    def _heirs_of_lost(self, code: str) -> tuple[str, ...]:
        """Return sectors of its old kind: those on its ground and then its neighbours, or else the nearest few."""
        old = self._old
        new = self._new
        overlaps = dict.fromkeys(in_code_order(old.board.neighbours[code]), 0.0)
        if shape := old.mesh.shapes.get(code):
            for other in new.mesh.sectors_near(shape):
                overlaps[other] = shape.intersection(new.mesh.shapes[other]).area
        same_kind = {other for other, sector in new.sectors.items() if sector.sea == old.sectors[code].sea}
        if touching := [other for other in overlaps if other in same_kind]:
            return tuple(sorted(touching, key=lambda other: -overlaps[other]))
        place = shapely.Point(old.label_place(code))
        by_distance = sorted(
            same_kind, key=lambda other: (place.distance(shapely.Point(new.label_place(other))), other)
        )
        return tuple(by_distance[:_MOST_DISTANT_HEIRS])
