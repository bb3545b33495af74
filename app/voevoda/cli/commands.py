"""The `voevoda` command itself, and the order in which its help lists the others.

Commands are declared inside functions, because their help must be in the language that `--lang` asks for. Each
imports the code that it runs only when it is run, so that no command waits for another's libraries.
"""

from pathlib import Path

import click

from voevoda import __version__
from voevoda.base.language import _
from voevoda.cli import (
    campaign_commands,
    map_commands,
    realm_commands,
    restore_command,
    tabletop_commands,
    war_commands,
)
from voevoda.cli.usage import GAME, Group, explain_usage_error
from voevoda.cli.window import run_window


def parse_and_run(arguments: list[str], language: str | None) -> int:
    """Run the command that these arguments name, and return its exit code."""
    try:
        return int(command_line(language).main(arguments, "voevoda", standalone_mode=False) or 0)
    except click.UsageError as error:
        click.echo(explain_usage_error(error), err=True)
        return 2
    except click.Abort:
        raise KeyboardInterrupt from None


def command_line(language: str | None = None) -> click.Group:
    """Declare every command, in the language in use. `language` is the one that the user asked for, if any."""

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
        return run_window(None, language, demo=demo)

    @voevoda.command("open", help=_("Open a campaign or a map in the window. The word “open” may be left out."))
    @GAME
    def open_(game: Path) -> int:
        return run_window(game, language)

    war_commands.add_demo(voevoda)
    campaign_commands.add_new(voevoda)
    campaign_commands.add_orders(voevoda)
    war_commands.add_scan(voevoda)
    war_commands.add_sheet(voevoda)
    campaign_commands.add_resolve(voevoda)
    campaign_commands.add_undo(voevoda)
    campaign_commands.add_redo(voevoda)
    campaign_commands.add_show(voevoda)
    campaign_commands.add_report(voevoda)
    war_commands.add_print(voevoda)
    war_commands.add_serve(voevoda)
    war_commands.add_export(voevoda)
    war_commands.add_simulate(voevoda)
    campaign_commands.add_check(voevoda)
    restore_command.add_restore(voevoda)
    realm_commands.add_join(voevoda)
    realm_commands.add_state(voevoda)
    realm_commands.add_data(voevoda)
    realm_commands.add_announce(voevoda)
    war_commands.add_zone(voevoda)
    tabletop_commands.add_march(voevoda)
    map_commands.add_map(voevoda)
    return voevoda
