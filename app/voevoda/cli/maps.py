"""What the `map` commands do. It is loaded only for them, since shapely and networkx are slow to load."""

import csv
import io
from collections import Counter
from pathlib import Path
from typing import Any

import click

from voevoda.base.errors import RefusalError, already_exists, make_folder, unwritable
from voevoda.base.language import _
from voevoda.base.paths import bundled_maps
from voevoda.base.spreadsheets import escape_formula
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.analysis.counts import describe_counts
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter
from voevoda.maps.formats.map_file import read_editable_map, write_map_file
from voevoda.maps.formats.pin_file import read_pins
from voevoda.maps.formats.steering import Steering
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.board import Board
from voevoda.maps.model.editable_map import EditableMap


def import_map(source: Path, path: Path, pins: Path | None = None, **options: Any) -> None:
    """Make a map file of another program's file, and print the layer and the fields that were used."""
    _check_replaceable(path)
    steering = Steering(pins=read_pins(pins) if pins else ())
    imported = MapImporter(source).run(ImportChoices(steering=steering, **options))
    for warning in imported.warnings:
        click.echo(_("warning: {text}", text=warning), err=True)
    _write_map(imported.editable_map, path)
    used = imported.choices
    for label, choice in (
        (_("Layer"), used.layer),
        (_("Names"), None if pins else used.name_field),
        (_("Provinces"), used.province_field),
    ):
        if choice:
            click.echo(f"{label}: {choice}")


def generate_map(path: Path, **options: Any) -> None:
    """Make a map file from a seed."""
    _check_replaceable(path)
    _write_map(generate(GeneratorOptions(**options)), path)


def print_links(path: Path, *, names: bool) -> None:
    """Print a map's links as CSV, by code or by name."""
    board = _read_map(path).board
    name_of = _unambiguous_names(board) if names else {}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("a", "b"))
    for link in board.links:
        writer.writerow([name_of.get(code, code) for code in link])
    click.echo(text.getvalue(), nl=False)


def check_map(path: Path) -> None:
    """Warn of a map's flaws, and print its counts."""
    world = _read_map(path, lenient=True)
    for flaw in find_flaws(world):
        click.echo(flaw.text, err=True)
    click.echo(f"{path}: {describe_counts(world)}.")


def export_map(path: Path, picture: Path, **options: Any) -> None:
    """Save a map as a PNG or SVG picture."""
    world = _read_map(path)
    # Qt and War's rules are slow to load, and no other map command needs them.
    from voevoda.documents.map_picture import write_map_picture
    from voevoda.documents.map_sheet import ExportOptions
    from voevoda.war.rules.model.rules import default_rules

    capital_fort = default_rules().settings.capital_fort
    _mention_backup(
        write_map_picture(world, picture, ExportOptions(**options), capital_fort=capital_fort, keep_old=True)
    )
    click.echo(picture)


def _unambiguous_names(board: Board) -> dict[str, str]:
    """Return the name, made safe for a spreadsheet, of each sector whose name is no other sector's name or code."""
    names = {code: str(sector.name) for code, sector in board.sectors.items() if sector.name}
    uses = Counter(names.values())
    uses.update(code for code in board.sectors if names.get(code) != code)
    return {code: escape_formula(name) for code, name in names.items() if uses[name] == 1}


def _read_map(path: Path, *, lenient: bool = False) -> EditableMap:
    """Read a map file or, if there is no such file, the bundled map of that name."""
    if not path.exists():
        path = bundled_maps().get(str(path), path)
    return read_editable_map(path, lenient=lenient)


def _check_replaceable(path: Path) -> None:
    """Refuse to replace a file, unless it is empty or is an earlier map."""
    try:
        if path.exists() and path.stat().st_size:
            read_editable_map(path, lenient=True)
    except RefusalError:
        raise already_exists(path) from None
    except OSError as error:
        raise unwritable(path, error) from None


def _write_map(world: EditableMap, path: Path) -> None:
    make_folder(path.parent)
    _mention_backup(write_map_file(world, path, keep_old=True))
    click.echo(_("Made {file}: {counts}.", file=path, counts=describe_counts(world)))


def _mention_backup(backup: Path | None) -> None:
    if backup:
        click.echo(_("The earlier file of that name is kept as {file}", file=backup), err=True)
