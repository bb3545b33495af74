"""The map's stacks and layers, in the window of the large demo."""

import shutil

import pytest

from voevoda.ui.campaign.session import PUBLIC, Audience
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo

CROWD = "T1"  # nine units stand there


@pytest.fixture(scope="module")
def large_demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "large.voevoda"
    make_demo(path, LARGE_DEMO).close()
    return path


@pytest.fixture
def master(sit, large_demo, tmp_path):
    master = sit(shutil.copy(large_demo, tmp_path / "large.voevoda"))
    master.press("Ctrl+1")
    return master


def crowd_of(master):
    return [code for code, unit in master.campaign.game.state.units.items() if unit.at == CROWD]


def places_of(master, codes):
    boxes = master.map.token_boxes()
    return {boxes[code].getRect() for code in codes}


def test_a_stack_opens_under_the_mouse_and_closes_after_it(master):
    crowd = crowd_of(master)
    closed = master.map.grab().toImage()
    assert len(places_of(master, crowd)) == 1
    master.point_at_unit(crowd[0])
    assert len(places_of(master, crowd)) == len(crowd)
    assert master.map.grab().toImage() != closed
    master.point_at_unit("R39")
    assert master.map.grab().toImage() == closed


def test_a_click_opens_a_stack_and_the_next_chooses_a_unit_in_it(master):
    crowd = crowd_of(master)
    clicks = []
    master.map.clicked.connect(lambda sector, unit: clicks.append((sector, unit)))
    master.click(master.map, master.map.token_boxes()[crowd[3]].center().toPoint())
    master.click(master.map, master.map.token_boxes()[crowd[3]].center().toPoint())
    assert clicks == [(CROWD, ""), (CROWD, crowd[3])]


def test_a_search_opens_the_stack_that_holds_the_unit(master):
    crowd = crowd_of(master)
    master.press("Ctrl+F")
    master.type(crowd[2])
    assert len(places_of(master, crowd)) == len(crowd)


def test_zooming_in_opens_a_stack(master):
    crowd = crowd_of(master)
    master.map.zoom(6, master.map.scene.anchor(CROWD))
    master.settle()
    assert len(places_of(master, crowd)) == len(crowd)


def switch_on(master, title):
    layers = master.screen.stage.layers
    master.push("Layers")
    action = next(action for action in layers.menu.actions() if action.text().startswith(title))
    master.click(layers.menu, layers.menu.actionGeometry(action).center())


@pytest.mark.parametrize("title", ["Colour by province", "Enterprises", "Treaties", "Last turn's conquests", "Legend"])
def test_each_layer_changes_the_map_and_goes_again(master, title):
    plain = master.map.grab().toImage()
    switch_on(master, title)
    assert master.map.grab().toImage() != plain
    switch_on(master, title)
    assert master.map.grab().toImage() == plain


def test_the_layer_of_treaties_shows_each_audience_only_its_own(master):
    switch_on(master, "Treaties")

    def shown():
        master.settle()
        return [(treaty.one, treaty.other, treaty.is_alliance) for treaty in master.map.scene.style.treaties]

    assert len(shown()) == 4
    master.window.session.show_to(Audience(faction="raven", served=True))
    assert shown() == [("isles", "raven", True)]
    master.window.session.show_to(PUBLIC)
    assert shown() == []
