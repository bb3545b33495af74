import pytest
from shapely import affinity

from voevoda.base.errors import RefusalError
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.generate.generator import GeneratorOptions, generate


def turned_by_a_province(world):
    """Return for each sector the one on which it falls when the map is turned."""
    shapes = world.mesh.shapes
    images = {}
    for code, shape in shapes.items():
        turned = affinity.rotate(shape, 360 / len(world.provinces), origin=(0, 0))
        images[code] = max(world.mesh.sectors_near(turned), key=lambda other: shapes[other].intersection(turned).area)
        assert shapes[images[code]].symmetric_difference(turned).area < 0.001 * shape.area
    return images


def check_symmetry(world):
    images = turned_by_a_province(world)
    links = {frozenset(link) for link in world.links}
    assert {frozenset(map(images.get, link)) for link in links} == links
    seas = {code for code, sector in world.sectors.items() if sector.sea}
    assert set(map(images.get, seas)) == seas
    capitals = {province.capital for province in world.provinces.values()}
    assert set(map(images.get, capitals)) == capitals
    provinces = {frozenset(counties) for counties in world.counties_of.values()}
    assert {frozenset(map(images.get, counties)) for counties in provinces} == provinces


@pytest.mark.parametrize(
    ("provinces", "counties", "seas"),
    [(2, 2, 2), (2, 15, 6), (3, 18, 0), (5, 26, 5), (6, 42, 12), (7, 8, 7), (12, 60, 24), (20, 61, 20)],
)
def test_a_round_land_turned_by_one_province_falls_on_itself(provinces, counties, seas):
    world = generate(GeneratorOptions(provinces, provinces, counties, seas, "round"))
    check_symmetry(world)
    assert [len(codes) for codes in world.counties_of.values()] == [counties // provinces] * provinces
    assert [flaw.text for flaw in find_flaws(world)] == []


def test_a_county_left_over_lies_in_the_middle_and_in_no_province():
    world = generate(GeneratorOptions(1, 4, 13, 4, "round"))
    (middle,) = [code for code, sector in world.sectors.items() if not sector.sea and not sector.province]
    assert world.mesh.shapes[middle].centroid.coords[0] == pytest.approx((0, 0), abs=0.1)


@pytest.mark.parametrize(("provinces", "counties", "nearest"), [(6, 40, "37, 42"), (7, 3999, "3998")])
def test_a_count_that_cannot_be_shared_is_refused_with_the_nearest_that_can(provinces, counties, nearest):
    with pytest.raises(RefusalError, match=f"suit: {nearest}\\."):
        generate(GeneratorOptions(1, provinces, counties, 0, "round"))
