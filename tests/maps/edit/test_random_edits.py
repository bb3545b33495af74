"""Whatever is done to a map, it stays one mesh with true links, and undo restores it."""

import math
import os
from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.maps.soundness import assert_sound
from voevoda.map_editor.campaign_link import MapRules
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.unsaved import UnsavedMap
from voevoda.maps.edit import attributes, border_points, reshape
from voevoda.maps.formats.map_file import read_editable_map, write_map_file
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.shapes import extent_of, points_of, polygons_of

SEEDS = range(int(os.environ.get("VOEVODA_EXAMPLES", "12")))


def random_edit(dice, world):
    """Return a kind of edit, and a function that makes it. Strokes go anywhere, and snap as the mouse does."""
    west, south, east, north = extent_of(world.mesh.shapes.values()) if world.sectors else (0, 0, 300, 300)
    x = dice.uniform(west - 40, east + 40)
    y = dice.uniform(south - 40, north + 40)

    def near(radius, angle):
        point = x + radius * math.cos(angle), y + radius * math.sin(angle)
        snapped = border_points.snap_to_border(world.mesh, point, 12, corners=0.3)
        return snapped.point if snapped else point

    kinds = ["draw", "scribble", "split", "split", "merge", "delete", "move", "bend", "add", "remove", "link", "turn"]
    kind = dice.choice(kinds) if len(world.sectors) > 2 else "draw"
    if kind in ("draw", "scribble"):
        angles = [dice.uniform(0, math.tau) for _ in range(dice.randint(3, 8))]
        if kind == "draw":
            angles.sort()  # so that the outline does not cross itself
        outline = [near(dice.uniform(30, 130), angle) for angle in angles]
        return kind, partial(reshape.draw_sector, outline=outline, sea=dice.random() < 0.3)
    if kind == "split":
        angle = dice.uniform(0, math.tau)
        return kind, partial(reshape.split, stroke=[near(140, angle), near(20, angle + 1), near(-140, angle)])
    return kind, random_edit_of_a_sector(dice, world, kind)


def random_edit_of_a_sector(dice, world, kind):
    code, other = dice.sample(sorted(world.sectors), 2)
    if dice.random() < 0.7:
        neighbours = sorted(world.mesh.border_lengths(code))
        other = dice.choice(neighbours or [other])
    ring = dice.choice(polygons_of(world.mesh.shapes[code])).exterior
    corner = dice.choice(points_of(ring))
    between_corners = points_of(ring.interpolate(dice.random(), normalized=True))[0]
    to = corner[0] + dice.gauss(0, 12), corner[1] + dice.gauss(0, 12)
    return {
        "merge": partial(reshape.merge, codes=[code, other]),
        "delete": partial(reshape.delete, codes=[code]),
        "move": partial(border_points.move_point, point=corner, to=to),
        "bend": partial(border_points.move_point, point=corner, to=to, reach=50),
        "add": partial(border_points.add_point, point=between_corners),
        "remove": partial(border_points.remove_point, point=corner),
        "link": partial(attributes.toggle_link, ones=[code], others=[other]),
        "turn": partial(attributes.set_sector_fields, codes=[code], sea=not world.sectors[code].sea),
    }[kind]


def saved(world, path):
    write_map_file(world, path)
    return path.read_bytes()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_keep_the_mesh_and_are_undone_exactly(seed, tmp_path, qapp):
    dice = Random(seed)
    path = tmp_path / "map.geojson"
    pattern = ("land", "square", "hex", None)[seed % 4]
    world = (
        generate(GeneratorOptions(seed, provinces=2, counties=9, seas=3, pattern=pattern)) if pattern else EditableMap()
    )
    document = MapDocument(world, rules=MapRules(capital_fort=0, travellers=()))
    files = [saved(document.editable_map, path)]
    taken = Counter()
    for _ in range(45):
        before = document.editable_map
        kind, change = random_edit(dice, before)
        document.edit(kind, change)
        if document.editable_map is not before:
            taken[kind] += 1
            assert_sound(document.editable_map)
            files.append(saved(document.editable_map, path))
    assert len(taken) >= 7, taken
    assert saved(read_editable_map(path), path) == files[-1]
    document.close(for_now=True)
    assert saved(UnsavedMap.find_abandoned()[0].recover(), path) == files[-1]
    for earlier in reversed(files[:-1]):
        document.undo()
        assert saved(document.editable_map, path) == earlier
    assert not document.is_dirty
    for later in files[1:]:
        document.redo()
        assert saved(document.editable_map, path) == later
    document.close()
