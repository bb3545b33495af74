"""The large demo over a painting of 12 megapixels, in the campaign and in the editor."""

from tests.benchmarks.common import timed
from tests.benchmarks.moving_maps import pan_and_zoom, rest
from tests.map_editor.cartographer import Cartographer
from tests.painting.artist import painted_scenario
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO

WIDTH = 3720  # and 3,239 high


def measure(folder):
    path = folder / "painted.voevoda"
    Campaign.create(path, *painted_scenario(LARGE_DEMO.scenario, WIDTH)).close()
    master = Cartographer()
    yield "12 megapixels: the campaign opens, to the painted map", [timed(_open, master, path)]
    master.waits_for_maps = False  # the picture is decoded in another thread, and the window goes on meanwhile
    yield from pan_and_zoom(master, master.map, "12 megapixels, in the campaign")
    master.push("Map")
    master.push("Edit the map")
    master.flaws()
    rest(master, 0.5)
    yield from pan_and_zoom(master, master.canvas, "12 megapixels, in the editor")
    master.close()


def _open(master, path):
    master.window.open_file(path)
    master.settle()
