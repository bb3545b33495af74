"""The commands that work on a campaign of any rule set."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, ngettext
from voevoda.base.output import print_lines
from voevoda.base.reading import ENCODINGS
from voevoda.cli.usage import CITY_MODES, GAME, PAPERS, PATH, Pair, json_option
from voevoda.realm.ruleset import REALM
from voevoda.ruleset import OrdersOptions, ReportOptions
from voevoda.shell.rulesets import RULE_SETS, open_campaign, rule_set_named, rule_set_of
from voevoda.storage.check import find_damage

REPORT_FORMATS = ("pdf", "html", "txt", "zip", "eml")


def add_new(voevoda: click.Group) -> None:
    """Declare the command `voevoda new`."""

    @voevoda.command(
        help=_("Make a campaign file from a scenario, or a Realm game on a new planet. It never overwrites.")
    )
    @GAME
    @click.option("--from", "scenario", type=PATH, metavar="SCENARIO", help=_("The starting position."))
    @click.option("--rules", type=click.Choice(list(RULE_SETS)), help=_("Realm needs no scenario."))
    @click.option(
        "--states", type=int, metavar="N", help=_("Realm: how many states. By default none, until they join.")
    )
    @click.option("--seed", metavar="S", help=_("Realm: keep it from the players. By default it is drawn by lot."))
    @click.option("--mode", type=click.Choice(CITY_MODES), help=_("Realm: how far apart a state's first cities stand."))
    @click.option("--stewards", is_flag=True, help=_("Realm: give every state a steward."))
    @click.option("--size", type=Pair(), metavar="WxH", help=_("Realm: the planet's size in cells."))
    @click.option("--data", type=PATH, metavar="FILE", help=_("Realm: a file of rules data, or the word “classic”."))
    @click.option("--title", metavar="TEXT", help=_("Realm: by default the file's name."))
    @click.option("--address", metavar="EMAIL", help=_("Realm: where players send their orders."))
    def new(game: Path, scenario: Path | None, rules: str | None, **planet_options: Any) -> None:
        if rules == REALM.name and not scenario:
            from voevoda.realm.cli import setup

            setup.new(game, **planet_options)
            return
        if any(value is not None and value is not False for value in planet_options.values()):
            raise click.UsageError(_("Those options go with --rules realm, and not with --from."))
        if not scenario:
            raise click.UsageError(_("{name} is missing.", name="--from"))
        from voevoda.base.toml_file import TomlFile

        file = TomlFile(scenario)
        rule_set_named(rules or file.rule_set).load_commands().new(game, file)


def add_orders(voevoda: click.Group) -> None:
    """Declare the command `voevoda orders`."""

    @voevoda.command(
        help=_("Enter cards from files; if any line cannot be read, none is stored. In Realm: take in mail.")
    )
    @GAME
    @click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
    @click.option("--skip-bad", is_flag=True, help=_("Store the lines that can be read."))
    @click.option(
        "--encoding", type=click.Choice(ENCODINGS), metavar="NAME", help=_("If the file's text comes out garbled.")
    )
    @click.option("--check", is_flag=True, help=_("Realm: check the orders, and store nothing."))
    @click.option("--replies", type=PATH, metavar="DIR", help=_("Realm: write each sender the check of their orders."))
    @click.option(
        "--anyway",
        is_flag=True,
        help=_("Take a sheet of another turn or campaign. Realm: take orders even if newer ones stand."),
    )
    @click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADING=MEANING",
        help=_("War: what a table's column is: unit, phase 1, phase 2…, note or ignore. It may be repeated."),
    )
    def orders(game: Path, files: Sequence[Path], **given: Any) -> None:
        options = OrdersOptions(**given)
        # With Realm's options the file is opened as Realm's, so that any other is refused and not half obeyed.
        rule_set = REALM if options.are_for_mail else rule_set_of(game)
        if options.columns and rule_set is REALM:
            raise click.UsageError(_("--column is only for War."))
        rule_set.load_commands().orders(game, files, options)


def add_resolve(voevoda: click.Group) -> None:
    """Declare the command `voevoda resolve`."""

    @voevoda.command(help=_("Print the turn step by step. Nothing changes without --commit."))
    @GAME
    @click.option("--commit", is_flag=True, help=_("Commit the turn, with the default answer to every question."))
    @json_option()
    def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
        rule_set_of(game).load_commands().resolve(game, commit=commit, as_json=as_json)


def add_undo(voevoda: click.Group) -> None:
    """Declare the command `voevoda undo`."""

    @voevoda.command(help=_("Take back the last commit, keeping all that was entered in that turn."))
    @GAME
    def undo(game: Path) -> None:
        with open_campaign(game) as campaign:
            had_entries = len(campaign.draft.acts) > 0
            campaign.undo_commit()
        print_lines([_("Back at turn {turn}, with all that was entered in it.", turn=campaign.turn)])
        if had_entries:
            print_lines(
                [_("What was entered for turn {turn} will return after the next commit.", turn=campaign.turn + 1)]
            )


def add_redo(voevoda: click.Group) -> None:
    """Declare the command `voevoda redo`."""

    @voevoda.command(help=_("Restore the commit that “undo” has just taken back."))
    @GAME
    def redo(game: Path) -> None:
        with open_campaign(game) as campaign:
            campaign.redo_commit()
        print_lines([_("Turn {turn} is committed.", turn=campaign.turn - 1)])


def add_show(voevoda: click.Group) -> None:
    """Declare the command `voevoda show`."""

    @voevoda.command(help=_("Print the master's view at the start of a turn."))
    @GAME
    @click.option("--turn", type=int, metavar="N", help=_("By default the current turn."))
    @json_option()
    def show(game: Path, turn: int | None, *, as_json: bool) -> None:
        rule_set_of(game).load_commands().show(game, turn, as_json=as_json)


def add_report(voevoda: click.Group) -> None:
    """Declare the command `voevoda report`."""

    @voevoda.command(help=_("Write each faction's report on a committed turn."))
    @GAME
    @click.option("--out", "folder", type=PATH, required=True, metavar="DIR", help=_("The folder to write to."))
    @click.option(
        "--format", "file_format", type=click.Choice(REPORT_FORMATS), default="pdf", help=_("By default PDF.")
    )
    @click.option("--turn", type=int, metavar="N", help=_("By default the last one; 0 is the opening position."))
    @click.option("--short", is_flag=True, help=_("The short form."))
    @click.option("--people", is_flag=True, help=_("War: write each person's slip too, in DIR/people."))
    @click.option("--mono", is_flag=True, help=_("For a mono printer."))
    @click.option("--paper", type=click.Choice(PAPERS), default="a4", help=_("By default {value}.", value="a4"))
    def report(game: Path, folder: Path, **given: Any) -> None:
        options = ReportOptions(**given)
        rule_set = rule_set_of(game)
        if options.people and rule_set is REALM:
            raise RefusalError(_("{file}: a Realm campaign has no people, so --people is only for War.", file=game))
        rule_set.load_commands().report(game, folder, options)


def add_check(voevoda: click.Group) -> None:
    """Declare the command `voevoda check`."""

    @voevoda.command(help=_("Verify the file and the game in it."))
    @GAME
    def check(game: Path) -> None:
        with open_campaign(game) as campaign:
            problems = list(find_damage(campaign))
        if problems:
            raise RefusalError(*problems)
        played = campaign.turn - 1
        print_lines(
            [ngettext("{file} is sound: {n} turn played.", "{file} is sound: {n} turns played.", played, file=game)]
        )
