"""The pictures of the map editor."""

import shutil

from tests.map_editor.cartographer import Cartographer
from tests.map_editor.picture_importer import PictureImporter
from tests.painting.artist import Artist
from tests.pictures.studio import photo
from voevoda.base.language import _
from voevoda.maps.formats.map_file import read_editable_map
from voevoda.war.files.scenario import bundled_maps


def import_preview(studio):
    world = read_editable_map(bundled_maps()["three-crowns"])
    artist = Artist(world, 1600)
    path = studio.folder / "my-map.jpg"
    artist.paint().save(path, quality=92)
    master = studio.open(path, kind=PictureImporter)
    master.wait_for_picture()
    if not master.form.picture.steered.tool.puts_pins:
        master.push(_("Pin a county"))
    counties = [sector for sector in world.sectors.values() if not sector.sea]
    for county in counties[: len(counties) // 2 + 1]:
        master.tap(tuple(artist.pixels_of(world.label_place(county.code))))
        master.type(str(county.name))
    master.wait_for_picture()
    return photo(master)


def editor(studio):
    path = studio.folder / "three-crowns.geojson"
    shutil.copy(bundled_maps()["three-crowns"], path)
    master = studio.open(path, kind=Cartographer)
    master.flaws()
    master.push(_("Map and graph"))
    master.open_tab(_("Routes"))
    master.tap("A5")
    return photo(master)
