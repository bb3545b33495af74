"""Carries out `voevoda zone`, which tries the zone of an ability card on a board that is drawn as text."""

from pathlib import Path

import click

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.maps.model.grid import WRAPS, cell_name
from voevoda.war.rules.abilities.notation.scanner import NotationError
from voevoda.war.rules.abilities.notation.zone_text import read_zone
from voevoda.war.rules.abilities.sketch import Sketch


def show_zone(text: str, board: Path, wrap: str) -> None:
    """Print the cells that a zone covers. `wrap` says which of the board's edges meet."""
    try:
        zone = read_zone(text)
    except NotationError as error:
        raise RefusalError(_("The zone “{typed}”, {cause}", typed=excerpt(text), cause=error)) from None
    sketch = Sketch.read(board)._replace(wraps=WRAPS[wrap])
    click.echo(" ".join(cell_name(cell) for cell in sketch.cells_of(zone)))
