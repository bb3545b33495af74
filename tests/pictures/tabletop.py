"""The pictures of the tabletop."""

from tests.pictures.studio import photo
from tests.tabletop.common import unit
from tests.tabletop.test_window import click
from voevoda.base.language import Name
from voevoda.tabletop.files.table_file import TableFile
from voevoda.tabletop.rules.acts import Deployed, Resized
from voevoda.tabletop.rules.table import Army, Base

ARMIES = {
    "red": Army(Name("Red March", "Красная марка"), "#b3382c", "tower"),
    "blue": Army(Name("Northshore", "Поморье"), "#2b5fa5", "anchor"),
}
UNITS = {
    "spears": unit("red", (30, 14), files=3, ranks=2, speed=4, name=Name("Spears", "Копейщики")),
    "knights": unit("red", (58, 14), files=2, ranks=2, speed=6, name=Name("Knights", "Рыцари")),
    "bows": unit("red", (54, 23), -15, files=3, name=Name("Bows", "Лучники")),
    "horse": unit("blue", (30, 33.9), 180, files=2, name=Name("Horse", "Конница")),
    "pikes": unit("blue", (62, 34), 195, files=4, ranks=2, name=Name("Pikes", "Пикинёры")),
}


def _table_with(studio, chosen):
    """Open the table, choose a unit, and return the master and the table's editor."""
    file = TableFile.create(studio.folder / "field.table")
    file.record(Resized((75, 60), Base()))
    for key, formation in UNITS.items():
        file.record(Deployed(key, formation, ARMIES[formation.side]))
    master = studio.open(file.path)
    editor = master.screen.editor
    x, y = UNITS[chosen].at
    click(master, editor.view, (x, y - 1))
    return master, editor


def march(studio):
    master, _editor = _table_with(studio, "spears")
    master.press("Left", "Left", "Up", "Left", "Up", "Up")
    return photo(master)


def refused_march(studio):
    master, _editor = _table_with(studio, "spears")
    master.press("Up", "Up", "Up", "Up")
    return photo(master)


def charge(studio):
    master, editor = _table_with(studio, "knights")
    master.press("C")
    tab = editor.march_tab
    master.wait_until(lambda: not (tab.judging_task.is_busy or tab.search_task.is_busy))
    return photo(master)
