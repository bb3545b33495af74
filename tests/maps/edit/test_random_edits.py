"""Whatever is done to a map, it stays one mesh with true links, and undo restores it."""

import math
import os
from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

import pytest
import shapely

from voevoda.map_editor.document import Document
from voevoda.map_editor.unsaved import Unsaved
from voevoda.maps.edit import attributes, border_points, reshape
from voevoda.maps.formats.map_file import read_plan, write_map_file
from voevoda.maps.generate.generator import Wishes, generate
from voevoda.maps.model.board import border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.shapes import extent_of, points_of, polygons_of

SEEDS = range(int(os.environ.get("VOEVODA_EXAMPLES", "12")))


def random_edit(dice, plan):
    """A name, and a change. Strokes go anywhere, and snap as the mouse does."""
    west, south, east, north = extent_of(plan.mesh.shapes.values()) if plan.sectors else (0, 0, 300, 300)
    x, y = dice.uniform(west - 40, east + 40), dice.uniform(south - 40, north + 40)

    def near(radius, angle):
        point = x + radius * math.cos(angle), y + radius * math.sin(angle)
        return found.point if (found := border_points.snap(plan.mesh, point, 12, corners=0.3)) else point

    kinds = ["draw", "scribble", "split", "split", "merge", "delete", "move", "bend", "add", "remove", "link", "turn"]
    kind = dice.choice(kinds) if len(plan.sectors) > 2 else "draw"
    if kind in ("draw", "scribble"):
        angles = [dice.uniform(0, math.tau) for _ in range(dice.randint(3, 8))]
        outline = [near(dice.uniform(30, 130), angle) for angle in (sorted(angles) if kind == "draw" else angles)]
        return kind, partial(reshape.draw, outline=outline, sea=dice.random() < 0.3)
    if kind == "split":
        angle = dice.uniform(0, math.tau)
        return kind, partial(reshape.split, stroke=[near(140, angle), near(20, angle + 1), near(-140, angle)])
    one, other = dice.sample(sorted(plan.sectors), 2)
    other = dice.choice(sorted(plan.mesh.neighbours_of(one)) or [other]) if dice.random() < 0.7 else other
    ring = dice.choice(polygons_of(plan.mesh.shapes[one])).exterior
    corner, between = dice.choice(points_of(ring)), points_of(ring.interpolate(dice.random(), normalized=True))[0]
    to = corner[0] + dice.gauss(0, 12), corner[1] + dice.gauss(0, 12)
    return kind, {
        "merge": partial(reshape.merge, codes=[one, other]),
        "delete": partial(reshape.delete, codes=[one]),
        "move": partial(border_points.move_point, point=corner, to=to),
        "bend": partial(border_points.move_point, point=corner, to=to, reach=50),
        "add": partial(border_points.add_point, point=between),
        "remove": partial(border_points.remove_point, point=corner),
        "link": partial(attributes.toggle_link, ones=[one], others=[other]),
        "turn": partial(attributes.mark, codes=[one], sea=not plan.sectors[one].sea),
    }[kind]


def holes_in(plan):
    whole = shapely.union_all(list(plan.mesh.shapes.values()))
    sheet = shapely.box(*extent_of(plan.mesh.shapes.values())).buffer(1)
    return [hole for hole in polygons_of(sheet.difference(whole)) if not hole.intersects(sheet.boundary)]


def assert_sound(plan):
    shapes = plan.mesh.shapes
    assert shapes.keys() == plan.sectors.keys()
    assert all(shape.is_valid and shape.area for shape in shapes.values())
    assert shapely.coverage_is_valid(list(shapes.values()))
    assert not holes_in(plan)
    touching = {border(a, b) for a, b in combinations(shapes, 2) if shapes[a].relate_pattern(shapes[b], "****1****")}
    assert plan.links == (touching | plan.fords) - plan.barriers
    assert plan.barriers <= touching
    assert {code for link in plan.fords for code in link} | plan.labels.keys() | plan.capitals <= shapes.keys()


def saved(plan, path):
    write_map_file(plan, path)
    return path.read_bytes()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_keep_the_mesh_and_are_undone_exactly(seed, tmp_path, qapp):
    dice, path = Random(seed), tmp_path / "map.geojson"
    pattern = ("land", "square", "hex", None)[seed % 4]
    document = Document(generate(Wishes(seed, 2, 9, 3, pattern)) if pattern else Plan())
    files, taken = [saved(document.plan, path)], Counter()
    for _ in range(45):
        before = document.plan
        kind, change = random_edit(dice, before)
        document.edit(kind, change)
        if document.plan is not before:
            taken[kind] += 1
            assert_sound(document.plan)
            files.append(saved(document.plan, path))
    assert len(taken) >= 7, taken
    assert saved(read_plan(path), path) == files[-1]
    document.close(for_now=True)
    assert saved(Unsaved.left()[0].recover(), path) == files[-1]
    for earlier in reversed(files[:-1]):
        document.undo()
        assert saved(document.plan, path) == earlier
    assert not document.is_dirty
    for later in files[1:]:
        document.redo()
        assert saved(document.plan, path) == later
    document.close()
