"""The arguments of `voevoda map`. `voevoda.cli.maps` carries its commands out."""

from pathlib import Path
from typing import Any

import click

from voevoda.base.language import _
from voevoda.cli.usage import PATH, Group, Percentage

PATTERNS = ("land", "square", "hex", "round")

_MAP = click.argument("path", type=PATH, metavar="MAP")


def add_map(voevoda: click.Group) -> None:
    """Declare the command `voevoda map`."""

    group = Group("map", help=_("Import, generate, check and export maps."))
    voevoda.add_command(group)
    _add_import(group)
    _add_links(group)
    _add_generate(group)
    _add_check(group)
    _add_export(group)


def _add_import(group: click.Group) -> None:
    @group.command("import", help=_("Make a map of a picture, a drawing or another program's map."))
    @click.argument("source", type=PATH)
    @_MAP
    @click.option("--name-field", metavar="F", help=_("The field that holds the names."))
    @click.option("--province-field", metavar="F", help=_("The field that holds the provinces."))
    @click.option("--layer", metavar="L", help=_("The SVG group, TopoJSON object or file in a ZIP with the regions."))
    @click.option(
        "--tolerance",
        type=Percentage(),
        default=0,
        metavar="T",
        help=_("Also link regions that are up to T% of a usual region's size apart."),
    )
    @click.option("--seas", type=int, default=0, metavar="N", help=_("Put so many sea sectors around the land."))
    @click.option(
        "--pins", type=PATH, metavar="FILE", help=_("For a picture: a CSV with x,y,name,kind for each sector.")
    )
    def import_(source: Path, path: Path, **options: Any) -> None:
        from voevoda.cli import maps

        maps.import_map(source, path, **options)


def _add_links(group: click.Group) -> None:
    @group.command(help=_("Print a map's links as CSV."))
    @_MAP
    @click.option("--names", is_flag=True, help=_("Names in place of codes."))
    def links(path: Path, *, names: bool) -> None:
        from voevoda.cli import maps

        maps.print_links(path, names=names)


def _add_generate(group: click.Group) -> None:
    @group.command(help=_("Make a map from a seed."))
    @_MAP
    @click.option("--seed", type=int, default=1, metavar="S", help=_("The same seed gives the same map."))
    @click.option("--provinces", type=int, default=6, metavar="N", help=_("By default {value}.", value=6))
    @click.option("--counties", type=int, default=42, metavar="N", help=_("By default {value}.", value=42))
    @click.option("--seas", type=int, default=12, metavar="N", help=_("By default {value}.", value=12))
    @click.option(
        "--pattern",
        type=click.Choice(PATTERNS),
        default="land",
        help=_("A continent, a grid, or a round land that is alike for all."),
    )
    def generate(path: Path, **options: Any) -> None:
        from voevoda.cli import maps

        maps.generate_map(path, **options)


def _add_check(group: click.Group) -> None:
    @group.command(help=_("Count a map's sectors and links, and warn of its flaws."))
    @_MAP
    def check(path: Path) -> None:
        from voevoda.cli import maps

        maps.check_map(path)


def _add_export(group: click.Group) -> None:
    @group.command(help=_("Draw a map as SVG or PNG."))
    @_MAP
    @click.argument("picture", type=PATH)
    @click.option("--title", default="", help=_("A title above the map."))
    @click.option("--legend", is_flag=True, help=_("Add a legend below the map."))
    @click.option("--province-names", is_flag=True, help=_("Write the provinces' names across them."))
    @click.option(
        "--size", default="", help=_("A width in pixels, such as 3000; or 3000x2000; or a sheet, from A5 to A0.")
    )
    @click.option("--drawn", is_flag=True, help=_("Export the drawn map, and not the picture."))
    def export(path: Path, picture: Path, **options: Any) -> None:
        from voevoda.cli import maps

        maps.export_map(path, picture, **options)
