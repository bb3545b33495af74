"""`voevoda zone`."""

from pathlib import Path

import click

from voevoda.abilities.scanner import NotationError
from voevoda.abilities.sketch import Sketch
from voevoda.abilities.zone import read_zone
from voevoda.game.grid import WRAPS, cell_name
from voevoda.game.refusal import RefusalError, excerpt
from voevoda.language import _


def show_zone(text: str, board: Path, wrap: str) -> None:
    try:
        zone = read_zone(text)
    except NotationError as error:
        raise RefusalError(_("The zone “{typed}”, {cause}", typed=excerpt(text), cause=error)) from None
    click.echo(" ".join(map(cell_name, Sketch.read(board)._replace(wraps=WRAPS[wrap]).cells_of(zone))))
