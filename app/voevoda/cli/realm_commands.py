"""The arguments of `new`, and of the commands that only Realm has."""

from pathlib import Path
from typing import Any

import click

from voevoda.cli.usage import PATH, Pair
from voevoda.language import LANGUAGES, _

MODES = ("compact", "scattered")


def add_new_command(voevoda: click.Group) -> None:
    @voevoda.command(
        help=_("Make a campaign file from a scenario, or a Realm game on a new planet. It never overwrites.")
    )
    @click.argument("game", type=PATH)
    @click.option("--from", "scenario", type=PATH, metavar="SCENARIO", help=_("The starting position."))
    @click.option("--rules", type=click.Choice(("war", "realm")), help=_("Realm needs no scenario."))
    @click.option(
        "--states", type=int, metavar="N", help=_("Realm: how many states. By default none, until they join.")
    )
    @click.option("--seed", metavar="S", help=_("Realm: keep it from the players. By default it is drawn by lot."))
    @click.option("--mode", type=click.Choice(MODES), help=_("Realm: how far apart a state's first cities stand."))
    @click.option("--stewards", is_flag=True, help=_("Realm: give every state a steward."))
    @click.option("--size", type=Pair(), metavar="WxH", help=_("Realm: the planet's size in cells."))
    @click.option("--data", type=PATH, metavar="FILE", help=_("Realm: the rules data."))
    @click.option("--title", metavar="TEXT", help=_("Realm: by default the file's name."))
    @click.option("--address", metavar="EMAIL", help=_("Realm: where players send their orders."))
    def new(game: Path, scenario: Path | None, rules: str | None, **choices: Any) -> None:
        from voevoda.exchange.toml_file import TomlFile

        if any(one is not None and one is not False for one in choices.values()) and (scenario or rules != "realm"):
            raise click.UsageError(_("Those options go with --rules realm, and not with --from."))
        if not scenario and rules != "realm":
            raise click.UsageError(_("{name} is missing.", name="--from"))
        file = TomlFile(scenario) if scenario else None
        if scenario and file and (rules or file.rule_set) != "realm":
            from voevoda.cli import war_actions

            war_actions.new(game, scenario)
        else:
            from voevoda.cli import realm_setup

            realm_setup.new_from(game, file) if file else realm_setup.new(game, **choices)


def add_realm_commands(voevoda: click.Group) -> None:
    game = click.argument("game", type=PATH)

    def details(command: Any) -> Any:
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

    @voevoda.command(help=_("Realm: admit a state for each application, or one that the options describe."))
    @game
    @click.argument("files", type=PATH, nargs=-1, metavar="[FILE...]")
    @details
    @click.option("--mode", type=click.Choice(MODES), help=_("How far apart its first cities stand."))
    @click.option(
        "--at", "sites", type=Pair(), multiple=True, metavar="X,Y", help=_("A city's place; it may be repeated.")
    )
    @click.option("--kit", type=int, default=100, metavar="N", help=_("Per cent of the usual people and goods."))
    @click.option("--of-the-era", is_flag=True, help=_("It knows whatever half of the states know."))
    def join(game: Path, files: tuple[Path, ...], **choices: Any) -> None:
        from voevoda.cli import realm_setup

        realm_setup.join(game, files, **choices)

    @voevoda.command(help=_("Realm: list the states, or show or change one."))
    @game
    @click.argument("number", type=int, required=False)
    @details
    @click.option("--show-password", is_flag=True, help=_("Print passwords too."))
    def state(game: Path, number: int | None, **choices: Any) -> None:
        from voevoda.cli import realm_setup

        realm_setup.state(game, number, **choices)

    @voevoda.command(help=_("Realm: print the default rules data or a game's, or change a game's."))
    @click.argument("game", type=PATH, required=False)
    @click.option("--set", "data", type=PATH, metavar="FILE", help=_("Play by this data from the current turn on."))
    @click.option("--address", metavar="EMAIL", help=_("Realm: where players send their orders."))
    def data(game: Path | None, data: Path | None, address: str | None) -> None:
        from voevoda.cli import realm_setup

        realm_setup.rules_data(game, data, address)
