"""Pictures that are drawn, painted and photographed, with no help and with the master's."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.maps.draughtsman import TINTS, Draughtsman
from tests.maps.soundness import assert_sound
from voevoda.base.errors import RefusalError
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.steering import Pin, Steering

PICTURES = Path(__file__).with_name("pictures")
SIX_PINS = tuple(Pin((x, y), f"{x} {y}") for y in (195, 345) for x in (200, 360, 520))
SEA_PIN = Pin((30, 30), "Sea", is_sea=True)


def run(path, province_field=None, **steering):
    result = MapImporter(PICTURES / path).run(
        ImportChoices(province_field=province_field, steering=Steering(**steering))
    )
    assert result.editable_map.mesh.is_sound()
    return result


def counts(result):
    """Return how many counties, seas and links an import has."""
    world = result.editable_map
    seas = sum(sector.sea for sector in world.sectors.values())
    return len(world.sectors) - seas, seas, len(world.links)


def saved(pixels, folder, name="map.jpg"):
    Image.fromarray(pixels).save(folder / name)
    return folder / name


@cache
def twenty():
    return Draughtsman(counties=20, seed=4, width=1100)


@pytest.mark.parametrize(
    "name",
    [
        "pencil-gaps.jpg",
        "photo-on-table.jpg",
        "squared-paper.jpg",
        "dashed-borders.png",
        "jpeg-borders.jpg",
        "picture-in.svg",
        "six.webp",
        "six.pdf",
        "textured-board.jpg",
        "river.png",
    ],
)
def test_six_counties_in_a_sea_are_found_with_no_help(name):
    result = run(name)
    assert counts(result) == (6, 1, 13)
    assert result.warnings == []
    assert_sound(result.editable_map)


@pytest.mark.parametrize("name", ["textured-board.jpg", "river.png", "squared-paper.jpg", "pencil-gaps.jpg"])
def test_pins_give_one_named_sector_each(name):
    result = run(name, pins=(*SIX_PINS, SEA_PIN))
    assert counts(result) == (6, 1, 13)
    assert {str(sector.name) for sector in result.editable_map.sectors.values()} == {
        "Sea",
        *(pin.name for pin in SIX_PINS),
    }


def test_a_sea_with_no_pin_is_left_out_and_the_master_is_told():
    result = run("pencil-gaps.jpg", pins=SIX_PINS)
    assert counts(result) == (6, 0, 7)
    assert "has no pin" in result.warnings[0]


def test_a_colour_is_picked_as_sea():
    assert counts(run("inland-sea-blue-land.png")) == (6, 0, 7)
    assert counts(run("inland-sea-blue-land.png", sea_at=((50, 50),))) == (4, 2, 7)


def test_an_island_is_kept_and_a_title_box_is_struck_out():
    assert counts(run("cartouche-and-island.png")) == (8, 1, 15)
    assert counts(run("cartouche-and-island.png", struck_at=((60, 470),))) == (7, 1, 14)


def test_a_bare_coast_is_a_mainland_and_an_island_in_a_sea():
    assert counts(run("coast-only.jpg")) == (2, 1, 2)


def test_a_crop_leaves_out_what_is_beyond_it():
    assert counts(run("jpeg-borders.jpg", corners=((130, 130), (430, 130), (430, 410), (130, 410)))) == (4, 0, 4)


def test_only_lines_of_the_picked_colour_are_borders(tmp_path):
    pixels = np.full((400, 600, 3), 250, np.uint8)
    pixels[199:202] = 20
    pixels[:, 199:202] = pixels[:, 399:402] = (200, 30, 30)
    path = saved(pixels, tmp_path, "map.png")
    assert counts(run(path)) == (6, 0, 7)
    assert counts(run(path, border_at=(203, 100))) == (3, 0, 2)


def test_a_wide_gap_is_closed_when_the_master_asks(tmp_path):
    pixels = np.full((400, 600, 3), 250, np.uint8)
    pixels[:, 199:202] = 20
    pixels[np.arange(400) % 40 < 12, 399:401] = 20
    path = saved(pixels, tmp_path, "map.png")
    assert counts(run(path, gap=0))[0] == 2
    assert counts(run(path, gap=55))[0] == 3


def test_a_faint_line_counts_or_not_as_the_master_says(tmp_path):
    pixels = np.full((400, 600, 3), 250, np.uint8)
    pixels[:, 299:302] = pixels[199:202, :300] = 20
    pixels[199:202, 302:] = 215
    path = saved(pixels, tmp_path, "map.png")
    assert counts(run(path, darkness=50))[0] == 3
    assert counts(run(path, darkness=5))[0] == 4


@pytest.mark.parametrize("style", ["tinted", "dashed", "pencilled", "photographed"])
def test_winding_borders_are_followed_with_no_help(style, tmp_path):
    drawer = twenty()
    if style == "photographed":
        result = run(saved(drawer.on_a_table(drawer.pencilled(squares=True)), tmp_path))
        assert 19 <= counts(result)[0] <= 22
    else:
        tracer = MapImporter(saved(getattr(drawer, style)(), tmp_path)).tracer()
        assert drawer.share_right(tracer.sketch(Steering()).labels) > (0.92 if style == "dashed" else 0.96)


def test_a_painted_map_is_doubted_and_pins_mend_it(tmp_path):
    drawer = Draughtsman(seed=2)
    tracer = MapImporter(saved(drawer.painted(), tmp_path)).tracer()
    assert "Put a pin in each county" in tracer.sketch(Steering()).warnings[0]
    assert drawer.share_right(tracer.sketch(Steering(pins=drawer.pins())).labels) > 0.94


def test_seven_tints_are_seven_provinces(tmp_path):
    drawer = twenty()
    world = run(saved(drawer.tinted(), tmp_path), "colour", pins=drawer.pins()).editable_map
    assert len(world.provinces) == len(TINTS)


@pytest.mark.parametrize("seed", range(6))
def test_pins_work_on_anything(seed, tmp_path):
    dice = np.random.default_rng(seed)
    blots = dice.integers(0, 256, (1 + 13 * seed, 1 + 17 * seed, 3), np.uint8)
    pixels = np.asarray(Image.fromarray(blots).resize((320, 240), Image.Resampling.BICUBIC))
    pins = tuple(Pin(tuple(point), is_sea=index == 0) for index, point in enumerate(dice.random((12, 2)) * (320, 240)))
    assert counts(run(saved(pixels, tmp_path), pins=pins))[:2] == (11, 1)


def test_a_stroke_takes_a_room_for_its_pin():
    pins = (*SIX_PINS[:2], *SIX_PINS[3:], SEA_PIN)
    for owner in (1, 4):
        stroked = tuple(
            pin._replace(strokes=((pin.point, (520, 195)),)) if index == owner else pin
            for index, pin in enumerate(pins)
        )
        sketch = MapImporter(PICTURES / "river.png").tracer().sketch(Steering(pins=stroked))
        assert sketch.label_at((580, 140)) == owner + 1


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ((Pin((10, 10)), Pin((900, 10), "Far")), "The pin “Far” is outside the picture"),
        ((Pin((10, 10), "A"), Pin((10, 10), "B")), "“A” and “B” are in one place"),
    ],
)
def test_a_pin_that_cannot_be_is_named(pins, cause):
    with pytest.raises(RefusalError, match=cause):
        run("river.png", pins=pins)


def test_close_tints_with_no_lines_stay_apart_in_a_jpeg(tmp_path):
    greens = [(200, 220, 120), (200, 236, 110), (188, 222, 132)]
    tints = np.array([greens, [(120, 60, 60), (200, 120, 200), (90, 160, 90)]])
    pixels = np.kron(tints, np.ones((190, 190, 1))).astype(np.uint8)
    assert counts(run(saved(pixels, tmp_path))) == (6, 0, 7)


def test_a_narrow_margin_is_one_sea_and_a_map_of_squares_is_no_failure(tmp_path):
    pixels = np.full((816, 1016, 3), 250, np.uint8)
    for offset in (7, 8):
        pixels[offset::100, 7:-7] = pixels[7:-7, offset::100] = 20
    result = run(saved(pixels, tmp_path, "map.png"))
    assert counts(result)[:2] == (80, 1)
    assert result.warnings == []


def test_a_code_stands_clear_of_the_name_that_is_written_in_the_middle():
    world = run("pencil-gaps.jpg").editable_map
    for code, sector in world.sectors.items():
        if not sector.sea:
            _west, south, _east, north = world.mesh.shapes[code].bounds
            assert abs(world.label_place(code)[1] - (south + north) / 2) > 0.15 * (north - south)


def test_an_exercise_books_margin_is_no_county(tmp_path):
    with Image.open(PICTURES / "squared-paper.jpg") as page:
        pixels = np.array(page)
    pixels[:, 655:658] = (190, 30, 40)
    assert counts(run(saved(pixels, tmp_path))) == (6, 1, 13)
