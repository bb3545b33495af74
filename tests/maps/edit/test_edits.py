from dataclasses import replace

import pytest
import shapely

from tests.maps.edit.test_random_edits import assert_sound
from tests.maps.small_maps import areas, links, squares
from voevoda.base.errors import RefusalError
from voevoda.base.language import by_look
from voevoda.maps.analysis import routes
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.edit import attributes, border_points, reshape
from voevoda.maps.edit.seas import add_sea
from voevoda.maps.edit.sector_codes import Coder, recode, renamed
from voevoda.maps.formats.map_file import read_plan, write_map_file
from voevoda.maps.generate.generator import Wishes, generate
from voevoda.maps.model.board import Sector
from voevoda.war.files.scenario import bundled_maps


def test_a_corner_makes_no_link():
    assert links(squares("A1 A2", "A3 A4")) == {"A1-A2", "A1-A3", "A2-A4", "A3-A4"}


def test_a_new_county_takes_only_the_empty_space_and_the_sea():
    plan, made = reshape.draw(squares("A1 S1"), [(50, 20), (150, 20), (150, 80), (50, 80)], sea=False, province="A")
    assert made == ["A2"]
    assert areas(plan) == {"A1": 10_000, "A2": 3_000, "S1": 7_000}


def test_a_new_sea_leaves_the_land_alone():
    plan, made = reshape.draw(squares("A1"), [(-50, -50), (150, -50), (150, 150), (-50, 150)], sea=True)
    assert areas(plan) == {"A1": 10_000, made[0]: 30_000}


def test_the_larger_part_of_a_split_keeps_the_code_and_the_capital():
    plan, made = reshape.split(squares("A1 A2"), [(70, -10), (70, 110)])
    assert made == ["A3"]
    assert areas(plan) == {"A1": 7_000, "A2": 10_000, "A3": 3_000}
    assert links(plan) == {"A1-A3", "A2-A3"}
    assert plan.capitals == {"A1"}


def test_fords_and_barriers_survive_later_edits():
    plan = attributes.set_link(squares("A1 A2 . B1"), "A2", "B1", linked=True)
    plan = attributes.set_link(plan, "A1", "A2", linked=False)
    plan = reshape.split(plan, [(-10, 70), (110, 70)])[0]
    assert links(plan) == {"A1-A3", "A2-B1"}
    plan = reshape.split(plan, [(170, -10), (170, 110)])[0]
    assert links(plan) == {"A1-A3", "A2-A4", "A4-B1"}
    plan = reshape.merge(recode(plan, {"B1": "Q7"}), ["A2", "A4"])
    assert links(border_points.move_point(plan, (100, 0), (110, -10))) == {"A1-A3", "A2-Q7"}


def test_a_deleted_sector_leaves_no_gap():
    plan = reshape.delete(squares("A1 A2 A3", "A4 A5 A6", "A7 A8 A9"), ["A5"])
    assert sum(areas(plan).values()) == 90_000
    assert sum(areas(reshape.delete(plan, ["A1"])).values()) == 80_000


def test_both_neighbours_follow_a_point():
    plan = border_points.move_point(border_points.add_point(squares("A1 A2"), (100, 50)), (100, 50), (140, 50))
    assert areas(plan) == {"A1": 12_000, "A2": 8_000}
    assert areas(border_points.remove_point(plan, (140, 50))) == {"A1": 10_000, "A2": 10_000}
    with pytest.raises(RefusalError, match="would cross"):
        border_points.move_point(plan, (140, 50), (260, 50))


def test_the_sea_has_no_province_and_no_capital():
    plan = attributes.mark(squares("A1 A2"), ["A1"], sea=True)
    assert plan.sectors["A1"] == Sector("A1", sea=True)
    assert not plan.capitals


def test_no_two_codes_look_alike():
    plan = renamed(squares("A1 A2"), {"A2": "А2"})  # Cyrillic
    assert Coder(plan).code_for(plan.sectors["A1"]) == "A3"
    with pytest.raises(RefusalError, match="looks just like А2"):
        recode(plan, {"A1": "a2"})
    assert Coder(replace(plan, fixed_codes=frozenset({"A3"}))).code_for(plan.sectors["A1"]) == "A4"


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
    "code": lambda: renamed(squares("A1 A2"), {"A2": "А1"}),
}


@pytest.mark.parametrize("kind", FLAWED)
def test_each_flaw_is_found_and_each_of_its_fixes_mends_it(kind):
    plan = FLAWED[kind]()
    (flaw,) = (one for one in find_flaws(plan) if kind != "sliver" or one.kind != "short")
    assert flaw.kind == kind
    assert flaw.place
    assert flaw.fixes
    for fix in flaw.fixes:
        assert_sound(mended := fix.apply(plan))
        assert list(find_flaws(mended)) == []


def test_a_sea_goes_all_around_the_land():
    plan, made = add_sea(squares("A1 A2 . B1"), 5)
    assert len(made) == 5
    assert_sound(plan)
    assert list(find_flaws(plan)) == []
    assert all(plan.mesh.rim(code) is None for code in ("A1", "A2", "B1"))


def test_a_single_sea_around_the_land_is_cut_into_sectors():
    whole = add_sea(squares("A1 A2"), 1)[0]
    plan = add_sea(whole, 4)[0]
    assert sorted(plan.sectors) == ["A1", "A2", "S1", "S2", "S3", "S4"]
    assert plan.mesh.extent == whole.mesh.extent
    assert_sound(plan)


def test_reach_routes_chokepoints_and_distances():
    board = squares("A1 S1 S2 B1", "A2 . . B2", "A3 A4 A5 B3").board
    assert routes.reach(board, "A1", moves=2) == {"A1": 0, "A2": 1, "A3": 1, "A4": 2, "A5": 2, "B3": 3, "B2": 3}
    assert routes.reach(board, "S1", moves=3) == {"S1": 0, "S2": 1}
    assert routes.shortest_way(board, "A2", "B1") == (["A2", "A1", "S1", "S2", "B1"], [["A1", "S1", "S2", "B1"]])
    assert routes.shortest_way(board, "A2", "B2").ferries == []
    assert routes.chokepoints(board).sectors == ["A2", "A3", "A4", "A5", "B2", "B3"]
    assert routes.capital_distances(board, ["A1"], ["A1", "B1"]) == {("A1", "B1"): (7, 3)}


def test_the_four_graphs():
    plan = squares("S1 S2 .", "A1 A2 B1")
    assert links(routes.part_of(plan, "counties")) == {"A1-A2", "A2-B1"}
    assert links(routes.part_of(plan, "seas")) == {"S1-S2", "A1-S1", "A2-S2"}
    assert links(routes.part_of(plan, "everything")) == links(plan)
    assert links(routes.part_of(plan, "provinces")) == {"A-B"}


@pytest.mark.parametrize(
    "wishes",
    [Wishes(), Wishes(5, 1, 1, 1), Wishes(6, 3, 12, 0), Wishes(7, 25, 150, 30), Wishes(8, 2, 16, 4, "square"),
     Wishes(9, 3, 25, 0, "hex", 5)],
)  # fmt: skip
def test_a_generated_map_has_what_was_asked_for_and_no_flaw(wishes, tmp_path):
    plan = generate(wishes)
    seas = sum(sector.sea for sector in plan.sectors.values())
    assert (len(plan.provinces), len(plan.sectors) - seas, seas) == wishes[1:4]
    assert [flaw.text for flaw in find_flaws(plan)] == []
    names = [one.name for one in (*plan.sectors.values(), *plan.provinces.values())]
    assert len({name.en for name in names}) == len({name.ru for name in names}) == len(names)
    assert len({by_look(code) for code in plan.sectors}) == len(plan.sectors)
    write_map_file(plan, tmp_path / "a")
    write_map_file(generate(wishes), tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_the_three_bundled_maps_have_no_flaw():
    plans = [read_plan(path) for path in bundled_maps().values()]
    assert len(plans) == 3
    assert [flaw.text for plan in plans for flaw in find_flaws(plan)] == []
