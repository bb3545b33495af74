"""An SVG's styles and geometry as a browser resolves them, and what is offered for its lines and its ids."""

import pytest
import shapely

from tests.maps.formats.sources import SEA_ROUTES, kml, kml_polygon, names, placemark, run_import
from tests.maps.formats.test_import import ring
from tests.maps.small_maps import links
from voevoda.base.errors import RefusalError
from voevoda.maps.formats.svg_drawing import Drawing
from voevoda.maps.formats.tidy_names import tidy_name
from voevoda.maps.formats.xml_tree import read_xml

BOX = 'width="100" height="50"'
NESTED = "M0 0H30V30H0Z M10 10H20V20H10Z"  # both clockwise
STAR = "M50 0L80 90L0 35H100L20 90Z"


def page(body):
    return f'<svg viewBox="0 0 400 200">{body}</svg>'


def figure(body):
    (only,) = Drawing(read_xml(page(body).encode(), "a.svg"), "a.svg").figures
    return only


@pytest.fixture
def imported(tmp_path):
    return lambda content, **choices: run_import(tmp_path, content, **choices).editable_map


@pytest.mark.parametrize(
    ("sheet", "attributes"),
    [
        (".a{fill:red} .a,.b{stroke:black}", ""),
        (".b{fill:blue} .a{fill:red}", ""),
        ("g > rect.a{fill:red} .a{fill:blue} svg > .a.b{fill:blue}", ""),
        ("/* .a{fill:blue} */ [id=r]{fill:red} @media print{#r{fill:blue}}", 'fill="blue"'),
        ("@media screen{.a{FILL:red}} .a:unknown{fill:blue}", ""),
        (".a{fill:red !important}", 'style="fill:blue"'),
        ("#r{fill:blue}", 'style="fill:red"'),
        ("g{fill:red} .a{fill:inherit}", 'fill="blue"'),
        ("g{color:red}", 'fill="currentColor"'),
    ],
)
def test_the_fill_follows_the_cascade(sheet, attributes):
    assert figure(f'<style>{sheet}</style><g><rect id="r" class="a b" {BOX} {attributes}/></g>').fill == "red"


def _framed(aspect):
    frame = f'x="10" width="200" height="100" viewBox="0 0 10 10" preserveAspectRatio="{aspect}"'
    return f'<svg {frame}><rect width="100%" height="50%"/></svg>'


@pytest.mark.parametrize(
    ("body", "bounds"),
    [
        ('<rect x="10%" y="10%" width="50%" height="50%"/>', (40, 20, 240, 120)),
        ('<rect width="1in" height="1e1"/>', (0, 0, 96, 10)),
        (f'<defs><rect id="s" {BOX}/></defs><use href="#s" x="1e2" y="25%"/>', (100, 50, 200, 100)),
        (_framed("xMidYMid"), (60, 0, 160, 50)),
        (_framed("xMaxYMin meet"), (110, 0, 210, 50)),
        (_framed("none"), (10, 0, 210, 50)),
        (_framed("xMinYMid slice"), (10, 0, 210, 50)),
        (f'<rect {BOX} transform="rotate(180)" transform-origin="100 50"/>', (100, 50, 200, 100)),
        (f'<rect {BOX} style="transform:rotate(180deg);transform-origin:center"/>', (300, 150, 400, 200)),
        (f'<rect {BOX} transform="scale(2)" transform-origin="bottom left"/>', (0, -200, 200, -100)),
        (
            f'<g style="transform:scale(2);transform-origin:50% 50%;transform-box:fill-box"><rect {BOX}/></g>',
            (-50, -25, 150, 75),
        ),
        (f"<style>rect{{transform:translateY(10%) translate(1e1px)}}</style><rect {BOX}/>", (10, 20, 110, 70)),
        (
            f'<clipPath id="c"><rect width="20" height="99"/></clipPath>'
            f'<g transform="translate(5)" style="clip-path:url(\'#c\')"><rect {BOX}/></g>',
            (5, 0, 25, 50),
        ),
        (
            '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect x=".5" width=".5" height=".2"/></clipPath>'
            f'<rect x="100" {BOX} clip-path="url(#c)"/>',
            (150, 0, 200, 10),
        ),
        (
            '<defs><rect id="s" width="20" height="99"/></defs>'
            '<clipPath id="d"><rect width="99" height="5"/></clipPath>'
            f'<clipPath id="c" clip-path="url(#d)"><use href="#s"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
            (0, 0, 20, 5),
        ),
        (
            f'<clipPath id="c"><rect {BOX} clip-path="url(#c)"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
            (0, 0, 100, 50),
        ),
    ],
)
def test_a_shape_lies_where_a_browser_draws_it(body, bounds):
    west, south, east, north = figure(body).shape.bounds
    assert (west, -north, east, -south) == pytest.approx(bounds, abs=1e-6)


@pytest.mark.parametrize(
    ("path", "rule", "middle", "is_filled"),
    [
        (NESTED, "nonzero", (15, -15), True),
        (NESTED, "evenodd", (15, -15), False),
        ("M0 0H30V30H0Z M10 10V20H20V10Z", "nonzero", (15, -15), False),
        (STAR, "nonzero", (50, -50), True),
        (STAR, "evenodd", (50, -50), False),
    ],
)
def test_the_fill_rule_decides_what_is_a_hole(path, rule, middle, is_filled):
    assert figure(f'<g fill-rule="{rule}"><path d="{path}"/></g>').shape.contains(shapely.Point(middle)) == is_filled


def test_a_river_that_a_merged_rule_leaves_unfilled_is_no_county(imported):
    sheet = "<style>.a{fill:#c33}.r{fill:none}.a,.r{stroke:#000}</style>"
    shapes = (
        f'<rect id="A" class="a" {BOX}/><rect id="B" class="a" x="100" {BOX}/><path class="r" d="M5 5L90 9L80 45"/>'
    )
    assert names(imported(page(sheet + shapes))) == ["A", "B"]


def test_a_background_of_100_percent_is_no_county(imported):
    counties = "".join(
        f'<rect x="{200 + 600 * (n // 2)}" y="{200 + 600 * (n % 2)}" width="600" height="600"/>' for n in range(8)
    )
    world = imported(f'<svg viewBox="0 0 3000 2000"><rect width="100%" height="100%"/>{counties}</svg>')
    assert len(world.sectors) == 8
    assert len(world.links) == 10


def test_what_is_clipped_away_makes_no_link(imported):
    clip = '<clipPath id="c"><rect x="100" width="100" height="20"/></clipPath>'
    shapes = f'<rect id="A" {BOX}/><rect id="B" x="100" {BOX} clip-path="url(#c)"/><rect id="C" x="200" y="30" {BOX}/>'
    assert links(imported(page(clip + shapes)), names=True) == {"A-B"}


@pytest.mark.parametrize(
    ("more", "sectors", "link_count"),
    [
        ('<path d="M200 0V200M0 100H400"/>', 8, 12),
        ('<path d="M200 -9V209M1 100H399"/><rect width="100%" height="100%" fill="white"/>', 8, 12),
        ('<path d="M200 0V200M0 100H400"/><circle cx="50" cy="50" r="20"/>', 9, 13),
        ('<path d="M200 50V150M100 100H300"/>', 4, 4),
    ],
)
def test_the_pages_edge_closes_regions_if_lines_run_out_to_it(imported, more, sectors, link_count):
    world = imported(page(f'<g fill="none" stroke="black"><path d="M100 50H300V150H100Z"/>{more}</g>'))
    assert len(world.sectors) == sectors
    assert len(world.links) == link_count


def test_lines_alone_divide_the_page(imported):
    assert len(imported(page('<path d="M200 0V200"/><path d="M0 100H400"/>')).sectors) == 4


def test_borders_in_a_layer_of_their_own_divide_the_coasts(imported):
    coasts = f'<g id="coasts"><rect x="20" y="20" {BOX}/><rect x="200" y="20" {BOX}/></g>'
    borders = '<g id="borders"><path d="M70 20V70"/><path d="M250 20V70"/></g>'
    assert len(imported(page(f'<g fill="none">{coasts}{borders}</g>')).sectors) == 4


def test_a_river_does_not_divide_outlines_that_lie_side_by_side(imported):
    outlines = f'<rect x="20" y="20" {BOX}/><rect x="120" y="20" {BOX}/>'
    assert len(imported(page(f'<g fill="none">{outlines}<path d="M20 40H220"/></g>')).sectors) == 2


def test_a_style_of_endless_brackets_is_refused(imported):
    with pytest.raises(RefusalError, match="nested too deeply"):
        imported(page(f'<rect {BOX} style="fill:{"(" * 5000}"/>'))


def test_a_route_is_a_ford_only_if_that_is_chosen(imported):
    assert links(imported(SEA_ROUTES), names=True) == {"salt_coast-west_march"}
    assert "far_isle-salt_coast" in links(imported(SEA_ROUTES, routes_are_fords=True), names=True)


@pytest.mark.parametrize(
    ("line", "is_offered"),
    [
        ("M220 60Q240 20 260 60", True),  # it stops short of both shores
        ("M50 60H300", True),
        ("M50 60H150", False),  # a road
        ("M150 60H240", False),  # a river's mouth
        ("M10 10H210V110", False),  # a coast
    ],
)
def test_only_a_line_over_water_between_counties_is_a_route(tmp_path, line, is_offered):
    choices = run_import(tmp_path, SEA_ROUTES.replace("M205 60L275 60", line)).choices
    assert (choices.routes_are_fords is not None) == is_offered


def test_a_path_in_kml_gives_a_ford_for_each_leg(imported):
    isles = (placemark(name, kml_polygon(ring(30 + 2 * x, 50, 1))) for x, name in enumerate("abc"))
    path = placemark("ferry", "<LineString><coordinates>30.5,50.5 34.5,50.5</coordinates></LineString>")
    assert links(imported(kml(*isles, path), routes_are_fords=True), names=True) == {"a-b", "b-c"}


@pytest.mark.parametrize(
    ("name", "tidy"),
    [
        ("west_march", "West March"),
        ("westMarch", "West March"),
        ("isle-of-man", "Isle of Man"),
        ("белый_яр", "Белый Яр"),
        ("King_x27_s_Landing_1_", "King's Landing"),
        ("Ростов-на-Дону", "Ростов-на-Дону"),
        ("McKean", "McKean"),
        ("Пермский край", "Пермский край"),
        ("c01", "c01"),
    ],
)
def test_an_id_is_tidied_and_a_written_name_is_not(name, tidy):
    assert tidy_name(name) == tidy


def test_a_number_of_thousands_of_digits_among_points_does_not_hang_the_import():
    endless = "3" * 50_000
    triangle = figure(f'<polygon points="0,0 90,0 0,60.{endless} {endless}"/>')
    assert triangle.shape.bounds == pytest.approx((0, -60 - 1 / 3, 90, 0))
