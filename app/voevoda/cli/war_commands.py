"""The arguments of the commands that only War has. `voevoda.war.cli` carries them out."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from voevoda.base.language import _
from voevoda.cli.usage import GAME, PAPERS, PATH, ROLLS, json_option
from voevoda.maps.model.grid import WRAPS
from voevoda.war.rules.computer.styles import STYLES
from voevoda.war.rules.trials.terms import USUAL_GAMES, USUAL_SEED, USUAL_TURNS
from voevoda.war.text.paper_kinds import PAPER_KINDS

_OWN_ADDRESS = "127.0.0.1"


def add_demo(voevoda: click.Group) -> None:
    """Declare the command `voevoda demo`."""

    @voevoda.command(help=_("Make the demo campaign in a folder, play its turn and write the reports there."))
    @click.argument("folder", type=PATH, metavar="DIR")
    @click.option("--large", is_flag=True, help=_("Make the large demo, with its own troops, resources and people."))
    def demo(folder: Path, large: bool) -> None:
        from voevoda.war.cli import commands

        commands.demo(folder, large=large)


def add_sheet(voevoda: click.Group) -> None:
    """Declare the command `voevoda sheet`."""

    @voevoda.command(help=_("Write a blank sheet of cards, as xlsx, CSV or TSV, for a second master to fill in."))
    @GAME
    @click.argument("file", type=PATH)
    def sheet(game: Path, file: Path) -> None:
        from voevoda.war.cli import commands

        commands.sheet(game, file)


def add_print(voevoda: click.Group) -> None:
    """Declare the command `voevoda print`."""

    kinds = [kind for kind in PAPER_KINDS if kind != "slip"]  # a slip needs its unit, and has an option of its own

    @voevoda.command("print", help=_("Write the cycle's papers as one PDF, and remember them as printed."))
    @GAME
    @click.option("--out", "file", type=PATH, required=True, metavar="FILE", help=_("The PDF to write."))
    @click.option(
        "--what",
        "kinds",
        type=click.Choice(kinds),
        multiple=True,
        metavar="KIND",
        help=_("In place of the chosen set; it may be repeated: {kinds}.", kinds=", ".join(kinds)),
    )
    @click.option("--slip", "unit", metavar="UNIT", help=_("Only a dispute slip on this unit."))
    @click.option("--person", metavar="PERSON", help=_("Only the slip of the person with this id or name."))
    @click.option("--faction", metavar="ID", help=_("Of the papers for factions and people, only this faction's."))
    @click.option("--sent-back", is_flag=True, help=_("Only the slips for cards that a forgiving ban sends back."))
    @click.option("--corrected", is_flag=True, help=_("Only what a correction has changed since it was printed."))
    @click.option("--changes", is_flag=True, help=_("Only a note for each reader of what a correction has changed."))
    @click.option("--turn", type=int, metavar="N", help=_("By default the last one; 0 is the opening position."))
    @click.option("--paper", type=click.Choice((*PAPERS, *ROLLS)), help=_("By default as chosen in the window."))
    @click.option("--mono/--colour", default=None, help=_("By default as chosen in the window."))
    @click.option("--duplex/--simplex", default=None, help=_("By default as chosen in the window."))
    @click.option(
        "--marks", type=PATH, metavar="FILE", help=_("Also write, as JSON, where each tick card's boxes are.")
    )
    @click.option("--numbered/--unnumbered", default=None, help=_("Whether the sheets are numbered through."))
    @click.option("--one-page/--in-full", default=None, help=_("The form of the master's sheet."))
    def print_(game: Path, **options: Any) -> None:
        from voevoda.war.cli import commands

        commands.print_(game, **options)


def add_scan(voevoda: click.Group) -> None:
    """Declare the command `voevoda scan`."""

    @voevoda.command(help=_("Read tick cards from photographs or from a scanner's PDF."))
    @GAME
    @click.argument("pictures", type=PATH, nargs=-1, required=True, metavar="PICTURE...")
    @click.option("--enter", is_flag=True, help=_("Store the cards that are sure. Without it nothing is changed."))
    @json_option()
    def scan(game: Path, pictures: tuple[Path, ...], enter: bool, as_json: bool) -> None:
        from voevoda.war.cli.scan import scan_pictures

        scan_pictures(game, pictures, enter=enter, as_json=as_json)


def add_serve(voevoda: click.Group) -> None:
    """Declare the command `voevoda serve`."""

    @voevoda.command(help=_("Serve the campaign to phones, with no window, until it is stopped."))
    @GAME
    @click.option(
        "--links", type=PATH, required=True, metavar="FILE", help=_("Where to write the secret links, as JSON.")
    )
    @click.option("--host", default=_OWN_ADDRESS, metavar="ADDRESS", help=_("By default {value}.", value=_OWN_ADDRESS))
    @click.option(
        "--port", type=click.IntRange(0, 65535), metavar="N", help=_("By default as in the window; 0 is any free one.")
    )
    @click.option("--orders/--no-orders", default=None, help=_("Whether players may give orders."))
    def serve(game: Path, links: Path, host: str, port: int | None, orders: bool | None) -> None:
        from voevoda.war.cli.serve import serve_until_stopped

        serve_until_stopped(game, host, port, links, takes_orders=orders)


def add_export(voevoda: click.Group) -> None:
    """Declare the command `voevoda export`."""

    @voevoda.command(help=_("Write a position as a scenario, with its map beside it."))
    @GAME
    @click.argument("scenario", type=PATH)
    @click.option("--turn", type=int, default=1, metavar="N", help=_("By default {value}.", value=1))
    def export(game: Path, scenario: Path, turn: int) -> None:
        from voevoda.war.cli import commands

        commands.export(game, scenario, turn)


def add_simulate(voevoda: click.Group) -> None:
    """Declare the command `voevoda simulate`."""

    def number_option(name: str, metavar: str, default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
        usual = _("By default {value}.", value=default)
        return click.option(name, type=int, default=default, metavar=metavar, help=usual)

    @voevoda.command(help=_("Have the computer play a scenario or a campaign many times. Nothing is changed."))
    @click.argument("source", type=PATH)
    @number_option("--games", "N", USUAL_GAMES)
    @number_option("--turns", "N", USUAL_TURNS)
    @number_option("--seed", "S", USUAL_SEED)
    @click.option(
        "--bot",
        "bots",
        multiple=True,
        metavar="FACTION=STYLE",
        help=_("How a faction is played; it may be repeated: {styles}.", styles=", ".join(STYLES)),
    )
    @json_option()
    @click.option("--out", "file", type=PATH, metavar="FILE", help=_("Write the report, as PDF or HTML."))
    def simulate(source: Path, **options: Any) -> None:
        from voevoda.war.cli.simulate import simulate

        simulate(source, **options)


def add_zone(voevoda: click.Group) -> None:
    """Declare the command `voevoda zone`."""

    @voevoda.command(help=_("Print the cells of an ability card's zone on a board."))
    @click.argument("text", metavar="ZONE")
    @click.option("--board", type=PATH, required=True, metavar="FILE", help=_("The board, drawn as text."))
    @click.option("--wrap", type=click.Choice(list(WRAPS)), default="none", help=_("Which of its edges meet."))
    def zone(text: str, board: Path, wrap: str) -> None:
        from voevoda.war.cli import zones

        zones.show_zone(text, board, wrap)
