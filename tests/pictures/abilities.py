"""The pictures of ability cards."""

from PIL import ImageQt
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from tests.pictures.papers import pages
from tests.pictures.studio import photo
from voevoda import api
from voevoda.base.language import _
from voevoda.base.paths import bundled_path
from voevoda.painting.fonts import font, write
from voevoda.painting.inks import DAY, antialiased_painter
from voevoda.war.painting.zone_diagram import paint_diagram
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.abilities.sketch import ENEMY, OWN, WALL, Sketch

OBSTACLES = {(2, 4): WALL, (3, 4): WALL, (4, 4): WALL, (2, 3): OWN, (4, 2): ENEMY}
DIAGRAM_WIDTH = 200
DIAGRAM_HEIGHT = 220


def _sample_game(studio):
    path = studio.folder / "vale.voevoda"
    api.Campaign.create(path, bundled_path("resources", "abilities", "scenario.toml")).close()
    return path


def editor(studio):
    master = studio.open(_sample_game(studio))
    master.press("Ctrl+8")
    master.follow(_("edit"), after=studio.say("Dragon's breath", "Дыхание дракона"))
    return photo(master)


def printed_cards(studio):
    page = pages(studio, _sample_game(studio), "--what=operations", scale=1.6)[0]
    return page.crop((0, 0, page.width, round(0.51 * page.height)))


def zones(studio):
    names = studio.say("R3 B3 Q2 N1 K2 D2 K2 K'2", "Л3 С3 Ф2 к1 К2 Р2 К2 К'2").split()
    image = QImage(4 * DIAGRAM_WIDTH, 2 * DIAGRAM_HEIGHT, QImage.Format.Format_RGB32)
    image.fill("white")
    with antialiased_painter(image) as painter:
        for number, name in enumerate(names):
            sketch = Sketch.empty(7)
            if number >= len(names) - 2:
                sketch.marks.update(OBSTACLES)
            row, column = divmod(number, 4)
            left = column * DIAGRAM_WIDTH + 12
            top = row * DIAGRAM_HEIGHT
            write(painter, left, top + 18, name, font(18, bold=True), DAY.text)
            paint_diagram(painter, QRectF(left, top + 34, 176, 176), sketch, sketch.cells_of(read_zone(name)), DAY)
    return ImageQt.fromqimage(image).convert("RGB")
