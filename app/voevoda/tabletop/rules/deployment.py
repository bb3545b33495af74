"""Setting units out on a table."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.shapes import blocks_of, pose_of
from voevoda.tabletop.rules.table import Army, Base, Formation, Table
from voevoda.tabletop.rules.verdict import Breach

_MARGIN = 1.0  # UD, from the table's edge
_GAP = 0.75  # UD, between friends: enough for either to end a march there (T8)


def misplaced(table: Table, unit: str) -> Breach | None:
    """The master's hand keeps no distances, but bases cannot lie on one another or off the table."""
    ground = Ground(table, unit, "")
    return ground.breach_by_unit(pose_of(ground.unit))


def _depth(unit: Formation, base: Base) -> float:
    return -blocks_of(unit, base)[-1].back


def _in_rows(
    hosts: Sequence[Mapping[str, Formation]], length: float, base: Base
) -> Iterator[dict[str, tuple[float, Formation]]]:
    """Each unit with the middle of its place along the row. Two sides are set well apart."""
    row, end = dict[str, tuple[float, Formation]](), 0.0
    for host in hosts:
        for number, (key, unit) in enumerate(host.items()):
            width, gap = unit.width * base.front, base.front * (_GAP if number else 4 * _GAP)
            if row and end + gap + width > length:
                yield row
                row = {}
            end = end + gap + width if row else width
            row[key] = end - width / 2, unit
    if row:
        yield row


def drawn_up(hosts: Mapping[str, Mapping[str, Formation]], armies: dict[str, Army]) -> Table:
    """The sides take the two long edges in turn, facing each other. The table grows if they need the room."""
    base, sides = Base(), list(hosts.values())
    length = next(n for n in count(120.0, 60) if n * n > 500 * sum(map(len, sides)))
    edges = [list(_in_rows(sides[edge::2], length - 2 * _MARGIN * base.front, base)) for edge in (0, 1)]
    pitch = max((_depth(unit, base) for host in sides for unit in host.values()), default=0) + 2 * _GAP * base.front
    breadth, units = max(80.0, sum(map(len, edges)) * pitch + 10 * base.front), {}
    for edge, rows in enumerate(edges):
        for number, row in enumerate(rows):
            spare = length - max(middle + unit.width * base.front / 2 for middle, unit in row.values())
            for key, (middle, unit) in row.items():
                x, y = spare / 2 + middle, _MARGIN * base.front + (len(rows) - number) * pitch
                units[key] = replace(unit, at=(x, breadth - y if edge else y), facing=180.0 * edge)
    return Table((length, breadth), base, units, armies=armies)


def with_room(table: Table, key: str, unit: Formation) -> Formation:
    """The unit in a free place, if there is one: on its friends' half, or else on the emptier."""
    (length, breadth), step = table.size, table.base.front
    friends = [one for one in table.units.values() if one.side == unit.side]
    is_far = (
        friends[0].at[1] > breadth / 2 if friends else sum(one.at[1] - breadth / 2 for one in table.units.values()) < 0
    )
    xs = sorted((n * step for n in range(1, int(length / step))), key=lambda x: abs(x - length / 2))[:60]
    ys = [breadth * share for share in (0.2, 0.35, 0.1, 0.5)]
    places = [replace(unit, at=(x, breadth - y if is_far else y), facing=180.0 * is_far) for y in ys for x in xs]
    ground = Ground(replace(table, units=table.units | {key: unit}), key)
    return next((one for one in places if ground.may_stand(pose_of(one))[0]), places[0] if places else unit)
