from dataclasses import replace

import pytest

from tests.maps.small_maps import areas, links, squares
from tests.maps.soundness import assert_sound
from voevoda.base.errors import RefusalError
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.edit import attributes, border_points, reshape
from voevoda.maps.edit.seas import add_sea
from voevoda.maps.edit.sector_codes import CodeAllocator, change_codes, with_codes_changed
from voevoda.maps.model.board import Sector


def test_a_corner_makes_no_link():
    assert links(squares("A1 A2", "A3 A4")) == {"A1-A2", "A1-A3", "A2-A4", "A3-A4"}


def test_a_new_county_takes_only_the_empty_space_and_the_sea():
    world, new_codes = reshape.draw_sector(
        squares("A1 S1"), [(50, 20), (150, 20), (150, 80), (50, 80)], sea=False, province="A"
    )
    assert new_codes == ["A2"]
    assert areas(world) == {"A1": 10_000, "A2": 3_000, "S1": 7_000}


def test_a_new_sea_leaves_the_land_alone():
    world, new_codes = reshape.draw_sector(squares("A1"), [(-50, -50), (150, -50), (150, 150), (-50, 150)], sea=True)
    assert areas(world) == {"A1": 10_000, new_codes[0]: 30_000}


def test_the_larger_part_of_a_split_keeps_the_code_and_the_capital():
    world, new_codes = reshape.split(squares("A1 A2"), [(70, -10), (70, 110)])
    assert new_codes == ["A3"]
    assert areas(world) == {"A1": 7_000, "A2": 10_000, "A3": 3_000}
    assert links(world) == {"A1-A3", "A2-A3"}
    assert world.capitals == {"A1"}


def test_fords_and_barriers_survive_later_edits():
    world = attributes.set_link(squares("A1 A2 . B1"), "A2", "B1", linked=True)
    world = attributes.set_link(world, "A1", "A2", linked=False)
    world = reshape.split(world, [(-10, 70), (110, 70)])[0]
    assert links(world) == {"A1-A3", "A2-B1"}
    world = reshape.split(world, [(170, -10), (170, 110)])[0]
    assert links(world) == {"A1-A3", "A2-A4", "A4-B1"}
    world = reshape.merge(change_codes(world, {"B1": "Q7"}), ["A2", "A4"])
    assert links(border_points.move_point(world, (100, 0), (110, -10))) == {"A1-A3", "A2-Q7"}


def test_a_deleted_sector_leaves_no_gap():
    world = reshape.delete(squares("A1 A2 A3", "A4 A5 A6", "A7 A8 A9"), ["A5"])
    assert sum(areas(world).values()) == 90_000
    assert sum(areas(reshape.delete(world, ["A1"])).values()) == 80_000


def test_both_neighbours_follow_a_point():
    world = border_points.move_point(border_points.add_point(squares("A1 A2"), (100, 50)), (100, 50), (140, 50))
    assert areas(world) == {"A1": 12_000, "A2": 8_000}
    assert areas(border_points.remove_point(world, (140, 50))) == {"A1": 10_000, "A2": 10_000}
    with pytest.raises(RefusalError, match="would cross"):
        border_points.move_point(world, (140, 50), (260, 50))


def test_the_sea_has_no_province_and_no_capital():
    world = attributes.set_sector_fields(squares("A1 A2"), ["A1"], sea=True)
    assert world.sectors["A1"] == Sector("A1", sea=True)
    assert not world.capitals


def test_no_two_codes_look_alike():
    world = with_codes_changed(squares("A1 A2"), {"A2": "А2"})  # Cyrillic
    assert CodeAllocator(world).code_for(world.sectors["A1"]) == "A3"
    with pytest.raises(RefusalError, match="looks just like А2"):
        change_codes(world, {"A1": "a2"})
    assert CodeAllocator(replace(world, fixed_codes=frozenset({"A3"}))).code_for(world.sectors["A1"]) == "A4"


def test_a_sea_goes_all_around_the_land():
    world, new_codes = add_sea(squares("A1 A2 . B1"), 5)
    assert len(new_codes) == 5
    assert_sound(world)
    assert list(find_flaws(world)) == []
    assert all(world.mesh.outer_edge(code) is None for code in ("A1", "A2", "B1"))


def test_a_single_sea_around_the_land_is_cut_into_sectors():
    whole = add_sea(squares("A1 A2"), 1)[0]
    world = add_sea(whole, 4)[0]
    assert sorted(world.sectors) == ["A1", "A2", "S1", "S2", "S3", "S4"]
    assert world.mesh.extent == whole.mesh.extent
    assert_sound(world)
