"""The part of the planet that a state's map shows, in letters or in paint."""

from collections.abc import Iterable
from itertools import pairwise

from voevoda.realm.rules.model.view import View


def known_spans(view: View) -> tuple[range, range]:
    """Return the fewest columns and rows that hold all that the view knows, with a cell to spare."""
    planet = view.planet
    known_columns, known_rows = planet.known_columns_and_rows
    homes = (city.at for city in view.world.cities.values() if city.owner == view.reader)
    home_x, home_y = next(homes, (None, None))
    columns = _known_span(known_columns or [0], planet.width, home_x)
    rows = _known_span(known_rows or [0], planet.height, home_y)
    return columns, rows


def _known_span(known: Iterable[int], length: int, home: int | None) -> range:
    """Return the known columns or rows as one run, which leaves out the widest gap between them."""
    places = sorted(known)
    gaps = (((later - earlier - 1) % length, later) for earlier, later in pairwise([places[-1], *places]))
    gap, after_gap = max(gaps)
    if gap >= 2:
        return range(after_gap - 1, after_gap + length - gap + 1)
    if home is None:
        return range(length)
    first = home - length // 2  # it is known all the way round, so the reader's first city goes in the middle
    return range(first, first + length)
