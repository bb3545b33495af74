"""A map's picture as its look: on paper, on phones, in files and in exports."""

import base64
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs
from PIL import Image
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from tests.painting.artist import Artist, painted_scenario
from voevoda.base.errors import RefusalError
from voevoda.documents.html import as_svg
from voevoda.documents.map_picture import write_map_picture
from voevoda.documents.map_sheet import ExportOptions
from voevoda.documents.sheet import Paper
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.map_file import read_editable_map, write_map_file
from voevoda.maps.formats.pictures import make_backdrop
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import BackgroundPicture, PictureLook
from voevoda.painting.map.mesh_outlines import MeshOutlines, cached_outlines
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import SCENARIO
from voevoda.war.printing.delivery import write_pdf
from voevoda.war.printing.figure import MapFigure
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.visibility.secrecy import faction_view
from voevoda.war.site.maps import MapPainter
from voevoda.war.text.content import Figure

pytestmark = pytest.mark.usefixtures("qapp")

GREEN = (0, 200, 0)


@pytest.fixture(scope="module")
def scenario():
    return painted_scenario(SCENARIO, 700)


@pytest.fixture(scope="module")
def drawn(scenario):
    game, geometry = scenario
    return replace(EditableMap.from_board(game.board, geometry), backdrop=None)


def green(editable_map, look=PictureLook(), kind="PNG"):  # noqa: B008
    file = io.BytesIO()
    Image.new("RGB", (60, 40), GREEN).save(file, kind)
    return replace(editable_map, backdrop=BackgroundPicture(file.getvalue(), editable_map.mesh.extent, look=look))


def green_share(picture):
    return (np.abs(np.asarray(picture.convert("RGB"), int) - GREEN).max(axis=2) < 12).mean()


@pytest.fixture
def figure_of(scenario):
    def make(editable_map, *, mono=False):
        figure = Figure(faction_view(scenario[0], None))
        return MapFigure(figure, MeshOutlines(editable_map), Paper(mono=mono), QSizeF(700, 700))

    return make


def land_of(figure):
    image = QImage(figure.size.toSize(), QImage.Format.Format_RGBX8888)
    image.fill("white")
    with QPainter(image) as painter:
        figure.paint_land(painter)
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGBX")


def test_colour_paper_has_the_picture_and_tells_holders_apart(drawn, figure_of):
    figure = figure_of(green(drawn))
    land = land_of(figure)
    counties = {county.holder: code for code, county in figure.scene.content.counties.items()}
    colours = {land.getpixel(figure.scene.anchor(code).toPoint().toTuple()) for code in counties.values()}
    assert green_share(land) > 0.2
    assert len(colours) == len(counties)


def test_a_picture_with_no_look_is_not_printed(drawn, figure_of):
    assert land_of(figure_of(green(drawn, look=None))) == land_of(figure_of(drawn))


def test_mono_paper_keeps_the_drawn_map_unless_it_is_asked_for_a_grey_picture(drawn, figure_of):
    plain = land_of(figure_of(drawn, mono=True))
    grey = land_of(figure_of(green(drawn, PictureLook(on_mono=True)), mono=True))
    assert land_of(figure_of(green(drawn), mono=True)) == plain
    assert grey != plain
    assert grey.getchannel("R") == grey.getchannel("G")


def test_names_and_borders_can_be_turned_off_but_codes_stay(drawn, figure_of):
    full = figure_of(green(drawn))
    bare = figure_of(green(drawn, PictureLook(names=False, borders=False)))
    assert any(label.name for label in full.labels)
    assert not any(label.name for label in bare.labels)
    assert len(bare.labels) == len(drawn.sectors)
    assert green_share(land_of(bare)) > green_share(land_of(full))


def test_a_picture_that_cannot_be_read_leaves_the_land_and_the_sea(drawn, figure_of):
    assert green_share(land_of(figure_of(green(drawn, kind="GIF")))) == 0


def test_a_page_in_html_has_the_picture_as_a_jpeg(drawn, figure_of):
    figure = figure_of(green(drawn))
    (data,) = re.findall(r'data:image/jpeg;base64,([^"]+)', as_svg(figure.size, figure.paint))
    picture = Image.open(io.BytesIO(base64.b64decode(data)))
    assert picture.width > 40
    assert green_share(picture) == 1


def test_a_phone_is_sent_the_picture(scenario, drawn):
    painter = MapPainter(lambda _board: green(drawn).playable.geometry)
    assert green_share(Image.open(io.BytesIO(painter.picture(Figure(faction_view(scenario[0], None)))))) > 0.1


@pytest.fixture
def campaign(scenario, tmp_path):
    campaign = Campaign.create(tmp_path / "painted.voevoda", *scenario)
    yield campaign
    campaign.close()


def test_a_stack_of_reports_holds_the_picture_once(campaign, tmp_path):
    items = PrintQueue(campaign).compose_items(["packet"], Choices(mono=False))
    write_pdf(items, Choices(mono=False), cached_outlines(campaign.geometry), tmp_path / "stack.pdf")
    assert len(items) > 2
    assert (tmp_path / "stack.pdf").read_bytes().count(b"/Subtype /Image") == 1


def test_later_editions_of_a_map_share_its_picture(campaign, scenario):
    game, geometry = scenario
    changed = structs.replace(geometry, backdrop=structs.replace(geometry.backdrop, look=PictureLook(names=False)))
    with campaign.log.store.writing():
        for edition in (2, 3):
            campaign.log.add_map(structs.replace(game.board, edition=edition), changed)
    assert campaign.path.read_bytes().count(base64.b64encode(geometry.backdrop.data)[:40]) == 1
    assert campaign.log.geometry(3) == changed
    assert campaign.log.geometry(1) == geometry


def test_a_map_file_keeps_the_look_and_the_fit(drawn, tmp_path):
    backdrop = structs.replace(green(drawn, PictureLook(False, False, True)).backdrop, matrix=(0.6, -0.8, 0.8, 0.6))
    write_map_file(replace(drawn, backdrop=backdrop), tmp_path / "m.geojson")
    assert read_editable_map(tmp_path / "m.geojson").backdrop == backdrop
    assert json.loads((tmp_path / "m.geojson").read_bytes())["voevoda"]["format"] == 2


def edited_file(editable_map, path, **picture):
    write_map_file(editable_map, path)
    document = json.loads(path.read_bytes())
    document["voevoda"]["picture"] |= picture
    path.write_text(json.dumps(document))
    return path


def test_the_picture_in_a_file_of_the_first_format_is_still_only_for_tracing(drawn, tmp_path):
    traced = green(drawn, look=None)
    path = edited_file(traced, tmp_path / "m.geojson")
    assert json.loads(path.read_bytes())["voevoda"]["format"] == 1
    assert json.loads(path.read_bytes())["voevoda"]["picture"].keys() == {"extent", "data"}
    assert read_editable_map(path).backdrop == traced.backdrop


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ({"matrix": [1, 1, 1, 1]}, "matrix: This matrix"),
        ({"matrix": [1]}, "4 numbers"),
        ({"look": {"names": 7}}, "names"),
    ],
)
def test_a_wrong_look_or_fit_is_refused(drawn, tmp_path, picture, cause):
    with pytest.raises(RefusalError, match=cause):
        read_editable_map(edited_file(green(drawn), tmp_path / "m.geojson", **picture))


def test_an_imported_picture_is_the_look_of_its_map(tmp_path):
    picture = Image.new("RGB", (200, 100), "red")
    picture.paste("yellow", (100, 0, 200, 100))
    picture.save(tmp_path / "two.png")
    assert MapImporter(tmp_path / "two.png").run(ImportChoices()).editable_map.backdrop.look == PictureLook()


def test_a_painting_is_stored_as_jpeg_and_flat_colours_as_png_at_full_size():
    painting = Artist(generate(GeneratorOptions(1, 2, 6, 0)), 400).paint().convert("L").convert("RGBA")
    flat = Image.open(io.BytesIO(make_backdrop(Image.new("RGBA", (4000, 30), "red"), (0, 0, 1, 1)).data))
    assert Image.open(io.BytesIO(make_backdrop(painting, (0, 0, 1, 1)).data)).format == "JPEG"
    assert flat.format == "PNG"
    assert flat.width == 4000


@pytest.fixture
def export(tmp_path):
    def write(editable_map, name="m.png", **options):
        write_map_picture(editable_map, tmp_path / name, ExportOptions(**options), capital_fort=3)
        if name.endswith(".svg"):
            return (tmp_path / name).read_text("utf-8")
        return Image.open(io.BytesIO((tmp_path / name).read_bytes()))

    return write


def test_an_export_has_the_picture_unless_the_drawn_map_is_asked_for(drawn, export):
    assert green_share(export(green(drawn), size="500")) > 0.4
    assert export(green(drawn), size="500", drawn=True).tobytes() == export(drawn, size="500").tobytes()


@pytest.mark.parametrize(("size", "pixels"), [("640x480", (640, 480)), ("200 х 900", (200, 900))])
def test_an_export_has_the_chosen_size(drawn, export, size, pixels):
    assert export(drawn, size=size, title="A long title " * 9, legend=True).size == pixels


def test_an_export_can_have_a_title_a_legend_and_the_provinces_names(drawn, export):
    province = str(next(iter(drawn.provinces.values())).name)
    plain = export(drawn, "m.svg")
    full = export(drawn, "m.svg", title="War & <peace>", legend=True, province_names=True, size="a2")
    for text in ("War &amp; &lt;peace&gt;", ">capital<", f">{province}<", province.upper().split()[0], 'width="594mm"'):
        assert text in full
        assert text not in plain


@pytest.mark.parametrize("size", ["big", "0", "199", "16001x300", "9000x9000", "-5", "A9"])
def test_a_size_that_cannot_be_made_is_refused(drawn, export, size):
    with pytest.raises(RefusalError, match="size"):
        export(drawn, size=size)
