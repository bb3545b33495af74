"""What is wrong with a map, where, and how to mend it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, by_look, ngettext
from voevoda.maps.analysis.routes import graph_of, pieces_of
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.edit.border_points import pinch
from voevoda.maps.edit.sector_codes import Coder, renamed
from voevoda.maps.model.board import Place
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Point
from voevoda.maps.model.mesh import by_owner, middle_of
from voevoda.maps.model.shapes import largest, spot_in, thickness

Kind = Literal["code", "overlap", "gap", "sliver", "short", "unreachable", "capital", "pieces"]

INDEPENDENT: tuple[Kind, ...] = ("code", "gap", "short", "unreachable", "capital")  # one's fix spoils no other's

# As shares of a usual sector's size.
SHORTEST_BORDER = 0.03
THINNEST = 0.03


class Fix(NamedTuple):
    text: str
    apply: Callable[[Plan], Plan]


class Flaw(NamedTuple):
    kind: Kind
    text: str
    sectors: tuple[str, ...]
    place: Point | None
    fixes: tuple[Fix, ...] = ()
    size: float = 0  # if it is far smaller than a sector


def find_flaws(plan: Plan) -> Iterator[Flaw]:
    """The gravest first. A fix is for this very plan, and no later one."""
    yield from code_flaws(plan)
    if not plan.is_graph:
        yield from _overlaps(plan)
        yield from _gaps(plan)
    yield from _unreachable(plan)
    yield from _provinces(plan)
    if not plan.is_graph:
        yield from _slivers(plan)
        yield from _short_borders(plan)


def fix_all(plan: Plan, flaws: Iterable[Flaw]) -> Plan:
    """Flaws of one of the `INDEPENDENT` kinds, each by its first fix."""
    for flaw in flaws:
        plan = flaw.fixes[0].apply(plan)
    return plan


def _listed(codes: list[str]) -> str:
    return ", ".join(codes[:6]) + ("…" if codes[6:] else "")


def code_flaws(plan: Plan) -> Iterator[Flaw]:
    """A code that a file repeats is read with stars after it."""
    alike = defaultdict(list)
    for code in in_code_order(plan.sectors):
        alike[by_look(code.partition("*")[0])].append(code)
    coder = Coder(plan)
    for first, *twins in alike.values():
        for twin in [first] * ("*" in first) + twins:
            new = coder.code_for(plan.sectors[twin])
            text = _("The code {code} is already in use, or looks just like {twin}.", code=twin, twin=first)
            fix = Fix(_("Call it {code}", code=new), partial(renamed, codes={twin: new}))
            yield Flaw("code", text, (twin, first), plan.place_of(twin), (fix,))


def _overlaps(plan: Plan) -> Iterator[Flaw]:
    shapes = plan.mesh.shapes
    overlapping = {link: common for link, common in plan.mesh.borders.items() if common.area}
    for link, common in overlapping.items():
        fixes = (Fix(_("Give it to {sector}", sector=code), partial(_settle, link=link, keeper=code)) for code in link)
        text = _("{one} and {other} overlap.", one=link[0], other=link[1])
        yield Flaw("overlap", text, link, spot_in(largest(common)), tuple(fixes), common.area**0.5)
    if not overlapping and not plan.mesh.is_sound():
        edges = shapely.coverage_invalid_edges(list(shapes.values()))
        for code, edge in zip(shapes, edges, strict=True):
            if edge is not None and edge.length:
                fix = Fix(_("Join them"), partial(_settle, link=(code,), keeper=code))
                text = _("{sector} and its neighbour do not share the points of their border.", sector=code)
                yield Flaw("overlap", text, (code,), middle_of(edge), (fix,))


def _settle(plan: Plan, link: Place, keeper: str) -> Plan:
    shapes = plan.mesh.shapes
    codes, faces = plan.mesh.faces(shapely.union_all([shapes[code].boundary for code in link]))
    kept = shapes[keeper]
    settled = by_owner((keeper if kept.contains(shapely.Point(spot_in(p))) else owner, p) for owner, p in faces)
    return plan.reshaped({**dict.fromkeys(codes), **settled})


def _fill(plan: Plan, place: Point, *, sea: bool) -> Plan:
    return reshape.fill(plan, place, sea=sea)[0]


def _gaps(plan: Plan) -> Iterator[Flaw]:
    for gap in sorted(plan.mesh.gaps, key=lambda gap: -gap.area):
        around, place = in_code_order(plan.mesh.near(gap, plan.mesh.size * 1e-6)), spot_in(gap)
        fixes = [Fix(_("Give it to a neighbour"), partial(reshape.give, piece=gap))]
        if thickness(gap) > THINNEST * plan.mesh.size:
            fixes.append(Fix(_("Make it a lake"), partial(_fill, place=place, sea=True)))
            fixes.append(Fix(_("Make it a county"), partial(_fill, place=place, sea=False)))
        text = _("A gap beside {sectors}.", sectors=_listed(around))
        yield Flaw("gap", text, tuple(around), place, tuple(fixes), gap.area**0.5)


def _slivers(plan: Plan) -> Iterator[Flaw]:
    for code, shape in plan.mesh.shapes.items():
        if thickness(shape) < THINNEST * plan.mesh.size:
            around = plan.mesh.neighbours_of(code)
            fix = Fix(_("Delete it"), partial(reshape.delete, codes=[code]))
            if around:
                heir = max((length, other) for other, length in around.items())[1]
                fix = Fix(_("Merge it into {sector}", sector=heir), partial(reshape.merge, codes=[heir, code]))
            text = _("{sector} is a sliver, too thin to see.", sector=code)
            yield Flaw("sliver", text, (code,), spot_in(shape), (fix,), shape.area**0.5)


def unlink(plan: Plan, link: Place) -> Plan:
    """A short border becomes a corner where it can, and is blocked where it cannot."""
    try:
        return pinch(plan, link) if link in plan.mesh.borders else plan
    except RefusalError:
        return attributes.set_link(plan, *link, linked=False)


def _short_borders(plan: Plan) -> Iterator[Flaw]:
    for link, line in plan.mesh.borders.items():
        if line.length < SHORTEST_BORDER * plan.mesh.size and link not in plan.barriers and link not in plan.fords:
            text = _("The border of {one} and {other} is too short to see, yet links them.", one=link[0], other=link[1])
            fix = Fix(_("Unlink them"), partial(unlink, link=link))
            yield Flaw("short", text, link, middle_of(line), (fix,), 4 * line.length)


def _figure(plan: Plan, code: str) -> BaseGeometry:
    return shapely.Point(plan.labels[code]) if plan.is_graph else plan.mesh.shapes[code]


def _unreachable(plan: Plan) -> Iterator[Flaw]:
    main, *cut_off = pieces_of(graph_of(plan.board)) or [[]]
    tree = shapely.STRtree([_figure(plan, code) for code in main] if cut_off else [])
    for piece in cut_off:
        (own, far), distances = tree.query_nearest([_figure(plan, code) for code in piece], return_distance=True)
        one, other = piece[own[distances.argmin()]], main[far[distances.argmin()]]
        fix = Fix(
            _("Link {one} to {other}", one=one, other=other),
            partial(attributes.set_link, one=one, other=other, linked=True),
        )
        text = _("No way leads to {sectors} from the rest of the map.", sectors=_listed(piece))
        yield Flaw("unreachable", text, tuple(piece), plan.place_of(one), (fix,))


def _provinces(plan: Plan) -> Iterator[Flaw]:
    board = plan.board
    # Islands on one sea are in one piece.
    graph = graph_of(board)
    for key, counties in plan.counties_of.items():
        province = plan.provinces[key]
        if not counties:
            fix = Fix(_("Delete it"), partial(attributes.delete_province, key=key))
            yield Flaw("capital", _("{province} has no counties.", province=province.name), (), None, (fix,))
            continue
        if not province.capital:
            best = central(plan, counties)
            fix = Fix(_("Make {sector} its capital", sector=best), partial(attributes.set_capital, code=best))
            text = _("{province} has no capital.", province=province.name)
            yield Flaw("capital", text, tuple(counties), plan.place_of(best), (fix,))
        own = set(counties)
        waters = {code for code in board.around(own) if board.is_sea(code)}
        pieces = [land for piece in pieces_of(graph.subgraph(own | waters)) if (land := [c for c in piece if c in own])]
        pieces.sort(key=lambda piece: (province.capital not in piece, -len(piece)))
        for piece in pieces[1:]:
            beside = [one for c in in_code_order(board.around(set(piece)) - own) if (one := plan.sectors[c].province)]
            fixes = [
                Fix(
                    _("Give it to {sector}", sector=plan.provinces[other].name),
                    partial(attributes.mark, codes=piece, province=other),
                )
                for other in sorted(dict.fromkeys(beside), key=beside.count, reverse=True)[:1]
            ]
            text = _(
                "{province} is in pieces. Apart from the rest: {sectors}.",
                province=province.name,
                sectors=_listed(piece),
            )
            yield Flaw("pieces", text, tuple(piece), plan.place_of(piece[0]), tuple(fixes))


def central(plan: Plan, counties: list[str]) -> str:
    """The county nearest to the middle of these."""
    places = np.array([plan.place_of(code) for code in counties])
    return counties[int(np.hypot(*(places - places.mean(axis=0)).T).argmin())]


def count_of(plan: Plan) -> str:
    seas = sum(sector.sea for sector in plan.sectors.values())
    counts = (
        ngettext("{n} province", "{n} provinces", len(plan.provinces)),
        ngettext("{n} county", "{n} counties", len(plan.sectors) - seas),
        ngettext("{n} sea sector", "{n} sea sectors", seas),
        ngettext("{n} link", "{n} links", len(plan.links)),
    )
    return ", ".join(counts)
