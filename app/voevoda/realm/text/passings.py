"""Tells of the other states' forces that passed through a state's sight, and are no longer in it (R10.2)."""

from collections import defaultdict

from voevoda.base.language import _
from voevoda.documents.model import Section, Table
from voevoda.realm.rules.model.world import Passing
from voevoda.realm.text.caravans import owners_caravans_line
from voevoda.realm.text.names import Names, format_cell, kind_name


def passings_section(names: Names) -> Section:
    """Return a row for each such force, and a line for each state's caravans."""
    rows = []
    caravan_ways: dict[str, list[str]] = defaultdict(list)  # by owner
    for passing in names.view.gone_by:
        if passing.units or passing.ships:
            way = " → ".join(map(format_cell, passing.cells))
            rows.append((names.thing(passing.force), names.state(passing.owner), way, _members(passing, names)))
        else:
            ends = dict.fromkeys((passing.cells[0], passing.cells[-1]))
            caravan_ways[passing.owner].append(" → ".join(map(format_cell, ends)))
    lines = [owners_caravans_line(owner, ways, names) for owner, ways in caravan_ways.items()]
    table = Table((_("Force"), _("State"), _("Seen at"), _("Members")), widths=(17, 22, 22, 39), rows=rows)
    return Section(_("Seen during the turn, and gone"), lines, table)


def _members(passing: Passing, names: Names) -> str:
    lines = [*map(names.describe_member, passing.units), *map(names.describe_member, passing.ships)]
    if passing.caravans:
        lines.append(f"{kind_name('K')} ×{passing.caravans}")
    return "\n".join(lines)
