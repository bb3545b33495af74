"""The arguments of the commands that only Realm has. `voevoda.realm.cli` carries them out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from voevoda.base.language import LANGUAGES, _
from voevoda.cli.usage import CITY_MODES, GAME, PATH, Pair


def _with_state_details(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that describe a state."""
    options = (
        click.option("--email", metavar="EMAIL", help=_("The player's address.")),
        click.option("--name", metavar="TEXT", help=_("The state's name.")),
        click.option("--leader", metavar="TEXT", help=_("Its leader's name.")),
        click.option("--password", metavar="TEXT", help=_("8 characters.")),
        click.option("--emblem", type=PATH, metavar="FILE", help=_("Any usual picture.")),
        click.option("--language", type=click.Choice(list(LANGUAGES)), help=_("Of its reports.")),
        click.option("--steward/--no-steward", default=None, help=_("A steward writes its orders when none come.")),
    )
    for option in reversed(options):
        command = option(command)
    return command


def add_join(voevoda: click.Group) -> None:
    """Declare the command `voevoda join`."""

    @voevoda.command(help=_("Realm: admit a state for each application, or one that the options describe."))
    @GAME
    @click.argument("files", type=PATH, nargs=-1, metavar="[FILE...]")
    @_with_state_details
    @click.option("--mode", type=click.Choice(CITY_MODES), help=_("How far apart its first cities stand."))
    @click.option(
        "--at", "sites", type=Pair(), multiple=True, metavar="X,Y", help=_("A city's place; it may be repeated.")
    )
    @click.option("--kit", type=int, default=100, metavar="N", help=_("Per cent of the usual people and goods."))
    @click.option("--of-the-era", is_flag=True, help=_("It knows whatever half of the states know."))
    def join(game: Path, files: Sequence[Path], **options: Any) -> None:
        from voevoda.realm.cli import setup

        setup.join(game, files, **options)


def add_state(voevoda: click.Group) -> None:
    """Declare the command `voevoda state`."""

    @voevoda.command(help=_("Realm: list the states, or show or change one."))
    @GAME
    @click.argument("number", type=int, required=False)
    @_with_state_details
    @click.option("--show-password", is_flag=True, help=_("Print passwords too."))
    def state(game: Path, number: int | None, **options: Any) -> None:
        from voevoda.realm.cli import setup

        setup.state(game, number, **options)


def add_data(voevoda: click.Group) -> None:
    """Declare the command `voevoda data`."""

    @voevoda.command(help=_("Realm: print the default rules data or a game's, or change a game's."))
    @click.argument("game", type=PATH, required=False)
    @click.option("--set", "data", type=PATH, metavar="FILE", help=_("Play by this data from the current turn on."))
    @click.option("--address", metavar="EMAIL", help=_("Realm: where players send their orders."))
    @click.option("--out", type=PATH, metavar="FILE", help=_("Write the data to this new file, and do not print it."))
    @click.option("--classic", is_flag=True, help=_("Print the classic data, which the first release played by."))
    def data(game: Path | None, data: Path | None, address: str | None, out: Path | None, *, classic: bool) -> None:
        from voevoda.realm.cli import setup

        if classic and game:
            raise click.UsageError(_("--classic does not go with a game. To change a game's data, use --set classic."))
        if data is None and address is None:
            setup.show_rules_data(game, out, classic=classic)
        elif game is None:
            raise click.UsageError(_("{name} is missing.", name="GAME"))
        elif out:
            raise click.UsageError(_("--out does not go with --set or --address."))
        else:
            setup.change_rules_data(game, data, address)


def add_announce(voevoda: click.Group) -> None:
    """Declare the command `voevoda announce`."""

    @voevoda.command(help=_("Realm: print or set the announcement that every report has."))
    @GAME
    @click.argument("text", required=False)
    @click.option("--clear", is_flag=True, help=_("Take the announcement away."))
    def announce(game: Path, text: str | None, *, clear: bool) -> None:
        from voevoda.realm.cli import setup

        if clear and text:
            raise click.UsageError(_("--clear does not go with a text."))
        setup.announce(game, "" if clear else text)
