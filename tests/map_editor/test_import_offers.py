"""What the window does with the files of other programs."""

import pytest

from tests.maps.formats.sources import SEA_ROUTES, shapefile_parts, zipped
from tests.maps.formats.test_more_sources import TWO, TWO_PLACEMARKS, TWO_TERRITORIES, kml
from tests.maps.small_maps import links
from tests.walk.hands import drop


def drop_file(master, path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    drop(master.window, [path])
    master.settle()
    master.wait_for_preview()


def test_routes_and_tidy_names_are_offered_and_taken(master, tmp_path):
    drop_file(master, tmp_path / "isles.svg", SEA_ROUTES)
    assert "3 counties, 0 sea sectors, 1 link" in master.text()
    for text in ("Make fords of the route lines", "Tidy the names"):
        master.push(text)
        master.wait_for_preview()
    master.push("Edit this map")
    assert links(master.editable_map, names=True) == {"Salt Coast-West March", "Far Isle-Salt Coast"}


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.KML", kml(TWO_PLACEMARKS)), ("a.zip", zipped(shapefile_parts(TWO))), ("polygons.txt", TWO_TERRITORIES)],
    ids=["kml", "zip", "triplea"],
)
def test_a_dropped_map_is_imported_with_no_needless_offer(master, tmp_path, name, content):
    drop_file(master, tmp_path / name, content)
    assert "2 counties, 0 sea sectors, 1 link" in master.text()
    assert not any(box.isVisible() for box in master.screen.import_form.offers.boxes)


def test_a_dropped_map_that_is_not_read_gets_advice(master, tmp_path):
    drop_file(master, tmp_path / "world.wonderdraft_map", b"GCPF\0")
    assert "export it as a PNG picture" in master.text()
