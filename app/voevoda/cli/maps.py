"""What the `map` commands do. It is loaded only for them, since shapely and networkx are slow to load."""

import csv
import io
from collections import Counter
from pathlib import Path
from typing import Any

import click

from voevoda.base.bundled import bundled_maps
from voevoda.base.errors import RefusalError, already_there, make_folder, unwritable
from voevoda.base.files import harmless
from voevoda.base.language import _
from voevoda.maps.analysis.checks import count_of, find_flaws
from voevoda.maps.formats.importer import Choices, Import
from voevoda.maps.formats.map_file import read_plan, write_map_file
from voevoda.maps.generate.generator import Wishes, generate
from voevoda.maps.model.editable_map import Plan


def _read(path: Path, *, lenient: bool = False) -> Plan:
    return read_plan(path if path.exists() else bundled_maps().get(str(path), path), lenient=lenient)


def _check_target(path: Path) -> None:
    """Only an earlier map may be replaced."""
    try:
        if path.exists() and path.stat().st_size:
            read_plan(path, lenient=True)
    except RefusalError:
        raise already_there(path) from None
    except OSError as error:
        raise unwritable(path, error) from None


def _tell_kept(kept: Path | None) -> None:
    if kept:
        click.echo(_("The earlier file of that name is kept as {file}", file=kept), err=True)


def _write(plan: Plan, path: Path) -> None:
    make_folder(path.parent)
    _tell_kept(write_map_file(plan, path, keep_old=True))
    click.echo(_("Made {file}: {counts}.", file=path, counts=count_of(plan)))


def import_map(source: Path, path: Path, **choices: Any) -> None:
    _check_target(path)
    imported = Import(source).run(Choices(**choices))
    used = imported.choices
    chosen = ((_("Layer"), used.layer), (_("Names"), used.name_field), (_("Provinces"), used.province_field))
    for remark in imported.remarks:
        click.echo(remark, err=True)
    _write(imported.plan, path)
    for what, choice in chosen:
        if choice:
            click.echo(f"{what}: {choice}")


def generate_map(path: Path, **wishes: Any) -> None:
    _check_target(path)
    _write(generate(Wishes(**wishes)), path)


def links(path: Path, *, names: bool) -> None:
    board, text = _read(path).board, io.StringIO()
    called = {code: str(sector.name) for code, sector in board.sectors.items() if names and sector.name}
    times = Counter([*called.values(), *(code for code in board.sectors if called.get(code) != code)])
    called = {code: harmless(name) for code, name in called.items() if times[name] == 1}
    rows = ([called.get(code, code) for code in link] for link in board.links)
    csv.writer(text, lineterminator="\n").writerows([("a", "b"), *rows])
    click.echo(text.getvalue(), nl=False)


def check_map(path: Path) -> None:
    plan = _read(path, lenient=True)
    for flaw in find_flaws(plan):
        click.echo(flaw.text, err=True)
    click.echo(f"{path}: {count_of(plan)}.")


def export_map(path: Path, picture: Path) -> None:
    plan = _read(path)
    from voevoda.documents.map_picture import write_map_picture
    from voevoda.war.rules.model.rules import default_rules

    capital_fort = default_rules().settings.capital_fort
    _tell_kept(write_map_picture(plan, picture, capital_fort=capital_fort, keep_old=True))
    click.echo(picture)
