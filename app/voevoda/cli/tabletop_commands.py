"""The arguments of the tabletop's command. `voevoda.tabletop.cli` carries it out."""

from pathlib import Path

import click

from voevoda.base.language import _
from voevoda.cli.usage import PATH, json_option


def add_march(voevoda: click.Group) -> None:
    """Declare the command `voevoda march`."""

    @voevoda.command(help=_("Referee one move of miniatures."))
    @click.argument("file", type=PATH)
    @json_option()
    def march(file: Path, *, as_json: bool) -> None:
        from voevoda.tabletop import cli

        cli.show_verdict(file, as_json=as_json)
