from tests.maps.small_maps import links, squares
from voevoda.maps.analysis import routes


def test_reach_routes_chokepoints_and_distances():
    board = squares("A1 S1 S2 B1", "A2 . . B2", "A3 A4 A5 B3").board
    assert routes.turns_to_reach(board, "A1", moves=2) == {
        "A1": 0,
        "A2": 1,
        "A3": 1,
        "A4": 2,
        "A5": 2,
        "B3": 3,
        "B2": 3,
    }
    assert routes.turns_to_reach(board, "S1", moves=3) == {"S1": 0, "S2": 1}
    route = routes.shortest_route(board, "A2", "B1")
    assert route.sectors == ["A2", "A1", "S1", "S2", "B1"]
    assert route.ferries == [["A1", "S1", "S2", "B1"]]
    assert routes.shortest_route(board, "A2", "B2").ferries == []
    assert routes.find_chokepoints(board).sectors == ["A2", "A3", "A4", "A5", "B2", "B3"]
    assert routes.capital_distances(board, ["A1"], ["A1", "B1"]) == {("A1", "B1"): (7, 3)}


def test_the_four_graphs():
    world = squares("S1 S2 .", "A1 A2 B1")
    assert links(routes.part_as_graph(world, "counties")) == {"A1-A2", "A2-B1"}
    assert links(routes.part_as_graph(world, "seas")) == {"S1-S2", "A1-S1", "A2-S2"}
    assert links(routes.part_as_graph(world, "everything")) == links(world)
    assert links(routes.part_as_graph(world, "provinces")) == {"A-B"}
