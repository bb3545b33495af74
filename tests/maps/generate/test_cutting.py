"""Cutting sectors into many."""

import os
from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.maps.small_maps import areas, squares
from tests.maps.soundness import assert_sound
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.generate.cutting import cut_up
from voevoda.maps.model.board import Sector
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.mesh import Mesh
from voevoda.maps.model.shapes import polygons_of

SEEDS = range(max(12, int(os.environ.get("VOEVODA_EXAMPLES", "0")) // 10))


def in_a_sea(land):
    """Return a map of one county, N1, with the sea S1 around it and in its lakes."""
    sea = land.envelope.buffer(land.area**0.5 / 4, join_style="mitre").difference(land)
    return EditableMap({"N1": Sector("N1"), "S1": Sector("S1", sea=True)}, mesh=Mesh({"N1": land, "S1": sea}))


def random_land(dice):
    """Return a ragged land with capes, bays and a lake, of any size."""
    angles = np.linspace(0, 2 * np.pi, 240, endpoint=False)
    waves = sum(np.sin(rate * angles + dice.uniform(0, 7)) / rate for rate in dice.integers(2, 14, 5))
    radii = np.exp(0.6 * waves)
    land = shapely.Polygon(np.stack([radii * np.cos(angles) * dice.uniform(1, 3), radii * np.sin(angles)], axis=1))
    land = land.difference(shapely.Point(0, 0).buffer(0.6 * radii.min()))
    size = 10 ** dice.uniform(-2, 5)
    return shapely.transform(land, lambda points: points * size)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_land_or_sea_falls_into_whole_parts_of_like_areas(seed):
    dice = np.random.default_rng(seed)
    world = in_a_sea(random_land(dice))
    code = "N1" if seed % 3 else "S1"
    count = int(dice.integers(2, 25))
    whole = world.mesh.shapes[code]

    after, parts = cut_up(world, [code], count, seed)

    assert_sound(after)
    shapes = [after.mesh.shapes[part] for part in parts]
    assert len(set(parts)) == count
    assert {after.sectors[part].sea for part in parts} == {code == "S1"}
    assert shapely.union_all(shapes).symmetric_difference(whole).area < 0.002 * whole.area
    assert sum(len(polygons_of(shape)) for shape in shapes) < count + len(polygons_of(whole))
    assert max(shape.area for shape in shapes) < 1.6 * whole.area / count
    assert min(shape.area for shape in shapes) > 0.33 * whole.area / count
    assert not [flaw.text for flaw in find_flaws(after) if flaw.kind in ("sliver", "overlap", "gap", "code")]


def test_a_seed_repeats_its_cut_and_another_gives_another():
    world = squares("N1")
    first, again, other = (areas(cut_up(world, ["N1"], 5, seed)[0]) for seed in (1, 1, 2))
    assert first == again
    assert first != other


def test_borders_wind_and_none_is_too_short_to_see():
    after, _parts = cut_up(squares("N2 N3 N4", "N5 N1 N6"), ["N1"], 12, seed=1)
    assert max(shapely.get_num_coordinates(line) for line in after.mesh.borders.values()) > 15
    assert not list(find_flaws(after))


def test_a_large_island_gets_its_own_parts_and_an_islet_joins_the_nearest():
    islet = shapely.box(520, 0, 525, 5)
    island = shapely.box(400, 0, 500, 100)
    after, parts = cut_up(in_a_sea(shapely.MultiPolygon([shapely.box(0, 0, 300, 100), island, islet])), ["N1"], 8, 1)
    on_island = [part for part in parts if after.mesh.shapes[part].intersects(island)]
    assert len(on_island) == 2
    assert after.mesh.sector_at((522, 2)) in on_island


def test_an_archipelago_falls_into_groups_of_islands():
    islands = shapely.MultiPolygon([shapely.box(3 * number, 0, 3 * number + 1, 1) for number in range(20)])
    after, parts = cut_up(in_a_sea(islands), ["N1"], 4, seed=1)
    assert min(areas(after)[part] for part in parts) >= 3


def test_several_sectors_share_the_parts_by_area_and_become_provinces():
    world = reshape.merge(squares("N1 N2 N3 S1"), ["N1", "N2"])
    world = attributes.set_sector_fields(world, ["N1"], name=Name("Aragon"))
    after, _parts = cut_up(world, ["N1", "N3"], 6, seed=1, as_provinces=True)
    assert after.counties_of == {"A": ["A1", "A2", "A3", "A4"], "B": ["B1", "B2"]}
    assert after.capitals == {"A1", "B1"}
    assert after.provinces["A"].name == Name("Aragon")
    assert not after.sectors["A1"].name


def test_a_campaign_s_county_keeps_its_code_and_name_where_its_label_stood():
    world = attributes.set_sector_fields(squares("A1 A2"), ["A2"], name=Name("Ash"))
    world = replace(attributes.place_label(world, "A2", (195, 5)), fixed_codes=frozenset({"A1", "A2", "B1"}))
    after, parts = cut_up(world, ["A2"], 4, seed=1, as_provinces=True)
    assert after.mesh.sector_at((195, 5)) == "A2"
    assert after.sectors["A2"].name == Name("Ash")
    assert "B1" not in parts


def test_mountains_and_fords_outlive_a_cut():
    world = attributes.set_link(squares("A1 A2 . A3"), "A1", "A2", linked=False)
    world = attributes.set_link(world, "A2", "A3", linked=True)
    after, _parts = cut_up(world, ["A2"], 6, seed=1)
    assert not after.board.neighbours["A1"]
    assert len(after.board.neighbours["A3"]) == 1


def test_too_few_parts_are_refused():
    with pytest.raises(RefusalError, match="Ask for 3 to 500 parts"):
        cut_up(squares("N1 N2"), ["N1", "N2"], 2, seed=1)
