"""The commands and their arguments. They are declared when the language is known."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from voevoda import __version__
from voevoda.campaign.opening import rule_set_of
from voevoda.campaign.war.kinds import KINDS
from voevoda.cli.realm_commands import add_new_command, add_realm_commands
from voevoda.cli.usage import PATH, Group, Percentage, chosen_language
from voevoda.cli.window import open_console
from voevoda.game.grid import WRAPS
from voevoda.game.text import ENCODINGS
from voevoda.language import _

FORMATS = ("pdf", "html", "txt", "zip", "eml")
PAPERS = ("a4", "letter")
PATTERNS = ("land", "square", "hex")


def _actions_for(game: Path) -> ModuleType:
    from voevoda.cli import war_actions

    if rule_set_of(game) != "realm":
        return war_actions
    from voevoda.cli import realm_actions

    return realm_actions


def command_line() -> click.Group:
    game = click.argument("game", type=PATH)
    as_json = click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))

    @click.group(
        cls=Group,
        invoke_without_command=True,
        subcommand_metavar="[GAME | COMMAND ...]",
        context_settings={"help_option_names": ["-h", "--help"]},
        help=_("Voevoda, the game master's console. With no command it opens the window."),
    )
    @click.option("--demo", is_flag=True, help=_("Open the window on a copy of the demo."))
    @click.version_option(__version__, message="Voevoda %(version)s", help=_("Show the version."))
    @click.pass_context
    def voevoda(context: click.Context, *, demo: bool) -> int:
        if context.invoked_subcommand:
            return 0
        return open_console(None, chosen_language(sys.argv[1:]), demo=demo)

    @voevoda.command("open", help=_("Open a campaign or a map in the window. The word “open” may be left out."))
    @game
    def open_(game: Path) -> int:
        return open_console(game, chosen_language(sys.argv[1:]))

    @voevoda.command(help=_("Make the demo campaign in a folder, play its turn and write the reports there."))
    @click.argument("folder", type=PATH, metavar="DIR")
    def demo(folder: Path) -> None:
        from voevoda.cli import war_actions

        war_actions.demo(folder)

    add_new_command(voevoda)

    @voevoda.command(
        help=_("Enter cards from files; if any line cannot be read, none is stored. In Realm: take in mail.")
    )
    @game
    @click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
    @click.option("--skip-bad", is_flag=True, help=_("Store the lines that can be read."))
    @click.option(
        "--encoding", type=click.Choice(ENCODINGS), metavar="NAME", help=_("If the file's text comes out garbled.")
    )
    @click.option("--check", is_flag=True, help=_("Realm: check the orders, and store nothing."))
    @click.option("--replies", type=PATH, metavar="DIR", help=_("Realm: write each sender the check of their orders."))
    @click.option("--anyway", is_flag=True, help=_("Realm: take these orders even if newer ones stand."))
    def orders(game: Path, files: tuple[Path, ...], encoding: str | None, *, skip_bad: bool, **realm: Any) -> None:
        if rule_set_of(game) == "realm" or any(realm.values()):
            from voevoda.cli import realm_actions

            realm_actions.orders(game, files, encoding, **realm)
        else:
            _actions_for(game).orders(game, files, encoding, skip_bad=skip_bad)

    @voevoda.command(help=_("Write a blank sheet of cards, as xlsx, CSV or TSV, for a second master to fill in."))
    @game
    @click.argument("file", type=PATH)
    def sheet(game: Path, file: Path) -> None:
        from voevoda.cli import war_actions

        war_actions.sheet(game, file)

    @voevoda.command(help=_("Print the turn step by step. Nothing changes without --commit."))
    @game
    @click.option("--commit", is_flag=True, help=_("Commit the turn, with the default answer to every question."))
    @as_json
    def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
        _actions_for(game).resolve(game, commit=commit, as_json=as_json)

    @voevoda.command(help=_("Take back the last commit, keeping all that was entered in that turn."))
    @game
    def undo(game: Path) -> None:
        from voevoda.cli import keeping

        keeping.undo(game)

    @voevoda.command(help=_("Restore the commit that “undo” has just taken back."))
    @game
    def redo(game: Path) -> None:
        from voevoda.cli import keeping

        keeping.redo(game)

    @voevoda.command(help=_("Print the master's view at the start of a turn."))
    @game
    @click.option("--turn", type=int, metavar="N", help=_("By default the current turn."))
    @as_json
    def show(game: Path, turn: int | None, *, as_json: bool) -> None:
        _actions_for(game).show(game, turn, as_json=as_json)

    @voevoda.command(help=_("Write each faction's report on a committed turn."))
    @game
    @click.option("--out", "folder", type=PATH, required=True, metavar="DIR", help=_("The folder to write to."))
    @click.option("--format", "form", type=click.Choice(FORMATS), default="pdf", help=_("By default PDF."))
    @click.option("--turn", type=int, metavar="N", help=_("By default the last one; 0 is the opening position."))
    @click.option("--short", is_flag=True, help=_("The short form."))
    @click.option("--mono", is_flag=True, help=_("For a mono printer."))
    @click.option("--paper", type=click.Choice(PAPERS), default="a4", help=_("By default {value}.", value="a4"))
    def report(game: Path, folder: Path, form: str, turn: int | None, **more: Any) -> None:
        _actions_for(game).report(game, folder, form, turn, **more)

    @voevoda.command("print", help=_("Write the cycle's papers as one PDF, and remember them as printed."))
    @game
    @click.option("--out", "file", type=PATH, required=True, metavar="FILE", help=_("The PDF to write."))
    @click.option(
        "--what",
        "kinds",
        type=click.Choice([kind for kind in KINDS if kind != "slip"]),
        multiple=True,
        metavar="KIND",
        help=_(
            "In place of the chosen set; it may be repeated: {kinds}.", kinds=", ".join(k for k in KINDS if k != "slip")
        ),
    )
    @click.option("--slip", "unit", metavar="UNIT", help=_("Only a dispute slip on this unit."))
    @click.option("--sent-back", is_flag=True, help=_("Only the slips for cards that a forgiving ban sends back."))
    @click.option("--corrected", is_flag=True, help=_("Only what a correction has changed since it was printed."))
    @click.option("--turn", type=int, metavar="N", help=_("By default the last one; 0 is the opening position."))
    @click.option("--paper", type=click.Choice(PAPERS), help=_("By default as chosen in the window."))
    @click.option("--mono/--colour", default=None, help=_("By default as chosen in the window."))
    @click.option("--duplex/--simplex", default=None, help=_("By default as chosen in the window."))
    def print_(game: Path, **more: Any) -> None:
        from voevoda.cli import war_actions

        war_actions.print_(game, **more)

    @voevoda.command(help=_("Write a position as a scenario, with its map beside it."))
    @game
    @click.argument("scenario", type=PATH)
    @click.option("--turn", type=int, default=1, metavar="N", help=_("By default {value}.", value=1))
    def export(game: Path, scenario: Path, turn: int) -> None:
        from voevoda.cli import war_actions

        war_actions.export(game, scenario, turn)

    @voevoda.command(help=_("Verify the file and the game in it."))
    @game
    def check(game: Path) -> None:
        from voevoda.cli import keeping

        keeping.check(game)

    add_realm_commands(voevoda)
    _add_zone_command(voevoda)
    _add_march_command(voevoda)
    _add_map_commands(voevoda.group("map", help=_("Import, generate, check and export maps."))(lambda: None))
    return voevoda


def _add_zone_command(voevoda: click.Group) -> None:
    @voevoda.command(help=_("Print the cells of an ability card's zone on a board."))
    @click.argument("text", metavar="ZONE")
    @click.option("--board", type=PATH, required=True, metavar="FILE", help=_("The board, drawn as text."))
    @click.option("--wrap", type=click.Choice(list(WRAPS)), default="none", help=_("Which of its edges meet."))
    def zone(text: str, board: Path, wrap: str) -> None:
        from voevoda.cli import zones

        zones.show_zone(text, board, wrap)


def _add_march_command(voevoda: click.Group) -> None:
    @voevoda.command(help=_("Referee one move of miniatures."))
    @click.argument("file", type=PATH)
    @click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))
    def march(file: Path, *, as_json: bool) -> None:
        from voevoda.cli import marches

        marches.show_verdict(file, as_json=as_json)


def _add_map_commands(group: click.Group) -> None:
    map_file = click.argument("path", type=PATH, metavar="MAP")

    @group.command("import", help=_("Make a map of a GeoJSON, SVG, Azgaar, PNG, JPEG or BMP file."))
    @click.argument("source", type=PATH)
    @map_file
    @click.option("--name-field", metavar="F", help=_("The field that holds the names."))
    @click.option("--province-field", metavar="F", help=_("The field that holds the provinces."))
    @click.option("--layer", metavar="L", help=_("The id or label of the SVG group that holds the regions."))
    @click.option(
        "--tolerance",
        type=Percentage(),
        default=0,
        metavar="T",
        help=_("Also link regions that are up to T% of a usual region's size apart."),
    )
    @click.option("--seas", type=int, default=0, metavar="N", help=_("Put so many sea sectors around the land."))
    def import_(source: Path, path: Path, **choices: Any) -> None:
        from voevoda.cli import maps

        maps.import_map(source, path, **choices)

    @group.command(help=_("Print a map's links as CSV."))
    @map_file
    @click.option("--names", is_flag=True, help=_("Names in place of codes."))
    def links(path: Path, *, names: bool) -> None:
        from voevoda.cli import maps

        maps.links(path, names=names)

    @group.command(help=_("Make a map from a seed."))
    @map_file
    @click.option("--seed", type=int, default=1, metavar="S", help=_("The same seed gives the same map."))
    @click.option("--provinces", type=int, default=6, metavar="N", help=_("By default {value}.", value=6))
    @click.option("--counties", type=int, default=42, metavar="N", help=_("By default {value}.", value=42))
    @click.option("--seas", type=int, default=12, metavar="N", help=_("By default {value}.", value=12))
    @click.option("--pattern", type=click.Choice(PATTERNS), default="land", help=_("A continent, or a grid."))
    def generate(path: Path, **wishes: Any) -> None:
        from voevoda.cli import maps

        maps.generate_map(path, **wishes)

    @group.command(help=_("Count a map's sectors and links, and warn of its flaws."))
    @map_file
    def check(path: Path) -> None:
        from voevoda.cli import maps

        maps.check_map(path)

    @group.command(help=_("Draw a map as SVG or PNG."))
    @map_file
    @click.argument("picture", type=PATH)
    def export(path: Path, picture: Path) -> None:
        from voevoda.cli import maps

        maps.export_map(path, picture)
