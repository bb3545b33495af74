import pytest
import shapely

from tests.maps.small_maps import squares
from tests.maps.soundness import assert_sound
from voevoda.base.paths import bundled_maps
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.edit import reshape
from voevoda.maps.edit.sector_codes import with_codes_changed
from voevoda.maps.formats.map_file import read_editable_map

FLAWED = {
    "gap": lambda: squares("A1 A2 A3", "A4 . A6", "A7 A8 A9"),
    "overlap": lambda: squares("A1 A2").reshaped({"A2": shapely.box(90, 0, 200, 100)}),
    "sliver": lambda: reshape.divide(
        squares("A1 A2"), {"A1": [shapely.box(1, 0, 100, 100), shapely.box(0, 0, 1, 100)]}
    )[0],
    "short": lambda: squares("A1 .", "A2 A3").reshaped(
        {
            "A1": shapely.Polygon([(0, 100), (100, 100), (101, 100), (100, 200), (0, 200)]),
            "A3": shapely.Polygon([(100, 0), (200, 0), (200, 100), (101, 100), (100, 100)]),
        }
    ),
    "unreachable": lambda: squares("A1 A2 . B1"),
    "capital": lambda: squares("A2 A3 A4"),
    "pieces": lambda: squares("A1 B1 A2"),
    "code": lambda: with_codes_changed(squares("A1 A2"), {"A2": "А1"}),
}


@pytest.mark.parametrize("kind", FLAWED)
def test_each_flaw_is_found_and_each_of_its_fixes_mends_it(kind):
    world = FLAWED[kind]()
    # A sliver has short borders too.
    (flaw,) = [flaw for flaw in find_flaws(world) if kind != "sliver" or flaw.kind != "short"]
    assert flaw.kind == kind
    assert flaw.place
    assert flaw.fixes
    for fix in flaw.fixes:
        mended = fix.apply(world)
        assert_sound(mended)
        assert list(find_flaws(mended)) == []


def test_the_three_bundled_maps_have_no_flaw():
    worlds = [read_editable_map(path) for path in bundled_maps().values()]
    assert len(worlds) == 3
    assert [flaw.text for world in worlds for flaw in find_flaws(world)] == []
