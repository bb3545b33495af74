"""Sets units out on a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import blocks_of, pose_of
from voevoda.tabletop.rules.table import Army, Base, Formation, Table
from voevoda.tabletop.rules.verdict import Breach

Host = Mapping[str, Formation]  # the units of one side, by key

# These are in UD, the unit of distance, which is the width of one base.
_MARGIN = 1.0  # from the table's edge
_GAP = 0.75  # between friends: enough for either to end a march there (T8)
_GAP_BETWEEN_HOSTS = 4 * _GAP
_GAP_BETWEEN_ROWS = 2 * _GAP
_OPEN_GROUND = 10  # the least breadth that the rows leave free

# These are in centimetres.
_LEAST_LENGTH = 120.0
_LENGTH_STEP = 60
_LEAST_BREADTH = 80.0
_AREA_FOR_A_UNIT = 500  # the table is made so long that a square on its length has this much for each unit

# Where a new unit may be put: how far in from its own edge, as shares of the breadth, the best first.
_ROWS_TRIED = (0.2, 0.35, 0.1, 0.5)
_MOST_PLACES_TRIED_IN_A_ROW = 60


class _PlaceInRow(NamedTuple):
    key: str
    unit: Formation
    middle: float  # from the start of the row


def placement_breach(table: Table, unit: str) -> Breach | None:
    """Return the breach, if a unit lies on another or off the table. The master's hand need keep no distances."""
    # Naming any target, even an empty one, judges the unit as after a charge, when only overlapping counts.
    ground = Ground(table, unit, target="")
    return ground.breach_by_unit(pose_of(ground.unit))


def draw_up_hosts(hosts: Mapping[str, Host], armies: dict[str, Army]) -> Table:
    """Return a table on which the sides take the two long edges in turn, facing each other. It grows to hold them."""
    base = Base()
    sides = list(hosts.values())
    all_units = [unit for host in sides for unit in host.values()]
    length = _LEAST_LENGTH
    while length * length <= _AREA_FOR_A_UNIT * len(all_units):
        length += _LENGTH_STEP

    row_length = length - 2 * _MARGIN * base.front
    near_rows = _arrange_in_rows(sides[0::2], row_length, base)
    far_rows = _arrange_in_rows(sides[1::2], row_length, base)
    row_depth = max((_depth_of(unit, base) for unit in all_units), default=0) + _GAP_BETWEEN_ROWS * base.front
    breadth = max(_LEAST_BREADTH, (len(near_rows) + len(far_rows)) * row_depth + _OPEN_GROUND * base.front)

    units = {}
    for rows, is_far in ((near_rows, False), (far_rows, True)):
        for number, row in enumerate(rows):  # from the foremost
            spare_length = length - max(place.middle + place.unit.width * base.front / 2 for place in row)
            from_edge = _MARGIN * base.front + (len(rows) - number) * row_depth
            for key, unit, middle in row:
                units[key] = _facing_inwards(unit, spare_length / 2 + middle, from_edge, breadth, is_far=is_far)
    return Table((length, breadth), base, units, armies=armies)


def _depth_of(unit: Formation, base: Base) -> float:
    return -blocks_of(unit, base)[-1].back


def _arrange_in_rows(hosts: Sequence[Host], row_length: float, base: Base) -> list[list[_PlaceInRow]]:
    """Put the units side by side, and begin a new row when one is full. Two hosts are set well apart."""
    rows: list[list[_PlaceInRow]] = []
    row_end = 0.0
    for host in hosts:
        for number, (key, unit) in enumerate(host.items()):
            width = unit.width * base.front
            gap = base.front * (_GAP_BETWEEN_HOSTS if number == 0 else _GAP)
            row_end = row_end + gap + width
            if not rows or row_end > row_length:
                rows.append([])
                row_end = width
            rows[-1].append(_PlaceInRow(key, unit, middle=row_end - width / 2))
    return rows


def _facing_inwards(unit: Formation, x: float, from_edge: float, breadth: float, *, is_far: bool) -> Formation:
    """Return the unit with its front so far in from the near or the far edge, and its back to that edge."""
    if is_far:
        return replace(unit, at=(x, breadth - from_edge), facing=180.0)
    return replace(unit, at=(x, from_edge), facing=0.0)


def moved_to_free_place(table: Table, key: str, unit: Formation) -> Formation:
    """Return a new unit moved to a free place on its own half, if there is one, as near the middle as may be."""
    length, breadth = table.size
    one_ud = table.base.front
    is_far = _belongs_on_far_half(table, unit)
    xs = [number * one_ud for number in range(1, int(length / one_ud))]
    xs.sort(key=lambda x: abs(x - length / 2))
    candidates = [
        _facing_inwards(unit, x, breadth * share, breadth, is_far=is_far)
        for share in _ROWS_TRIED
        for x in xs[:_MOST_PLACES_TRIED_IN_A_ROW]
    ]
    ground = Ground(replace(table, units=table.units | {key: unit}), key)
    for candidate in candidates:
        (may_stand,) = ground.may_stand(pose_of(candidate))  # it answers for many poses at once
        if may_stand:
            return candidate
    return candidates[0] if candidates else unit


def _belongs_on_far_half(table: Table, unit: Formation) -> bool:
    """Return whether a new unit's first friend is on the far half, or if it has none, whether that is the emptier."""
    _length, breadth = table.size
    for other in table.units.values():
        if other.side == unit.side:
            return other.at[1] > breadth / 2
    return sum(other.at[1] - breadth / 2 for other in table.units.values()) < 0
