"""What each command does with a War campaign. Qt is loaded only by those that need it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, already_there
from voevoda.base.language import _, ngettext
from voevoda.base.output import say, say_json
from voevoda.base.toml_file import TomlFile
from voevoda.ruleset import OrdersOptions, ReportOptions
from voevoda.war.campaign import Campaign, CardEntered
from voevoda.war.campaign.demo import make_demo
from voevoda.war.campaign.json_output import game_json, turn_json
from voevoda.war.campaign.wording import tell_stranded
from voevoda.war.cli import output
from voevoda.war.files.order_sheet import write_order_sheet
from voevoda.war.files.orders import Source, read_orders
from voevoda.war.files.scenario import read_scenario
from voevoda.war.printing.print_queue import Choices, Press
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names
from voevoda.war.text.paper_kinds import PaperKind


def demo(folder: Path) -> None:
    with make_demo(folder / "demo.voevoda") as campaign:
        campaign.commit()
        files = _write_reports(campaign, folder, ("pdf", "html", "txt"))
    say([_("The demo's turn is played. The campaign: {file}", file=campaign.path.resolve())])
    say([_("The reports are in {folder}", folder=folder.resolve()), *(f"  {file.name}" for file in files)])


def new(game: Path, scenario: TomlFile) -> None:
    with Campaign.create(game, *read_scenario(scenario.path)) as campaign:
        state = campaign.game.state
    counts = (
        ngettext("{n} faction", "{n} factions", len(state.factions)),
        ngettext("{n} county", "{n} counties", len(state.counties)),
        ngettext("{n} unit", "{n} units", len(state.units)),
    )
    say([_("Made {file}: {counts}.", file=game, counts=", ".join(counts))])


def orders(game: Path, files: Sequence[Path], options: OrdersOptions) -> None:
    with Campaign(game) as campaign:
        batch = read_orders(campaign.game, map(Source.of, files), options.encoding)
        if batch.problems and not options.skip_bad:
            advice = _(
                "No card was stored. Mend these lines, start any that is no card with --, "
                "or add --skip-bad to store the rest."
            )
            raise RefusalError(*batch.problems, advice)
        earlier, turn = dict(campaign.draft.cards), campaign.turn
        campaign.record([CardEntered(line.text, line.card, line.note) for line in batch.lines])
        warned = batch.warnings(earlier, campaign.preview().steps, Names(master_view(campaign.game)))
    warnings = (_("{place}: warning: {note}", place=line.place, note=note) for line, notes in warned for note in notes)
    say([*batch.problems, *batch.remarks, *warnings], warning=True)
    say(
        [ngettext("{n} card stored for turn {turn}.", "{n} cards stored for turn {turn}.", len(batch.lines), turn=turn)]
    )


def sheet(game: Path, file: Path) -> None:
    with Campaign(game) as campaign:
        if file.exists():
            raise already_there(file)
        write_order_sheet(campaign.game, campaign.draft.cards, file)
    say([file])


def resolve(game: Path, *, commit: bool, as_json: bool) -> None:
    with Campaign(game) as campaign:
        turn = campaign.commit() if commit else campaign.preview()
        say([*tell_stranded(campaign.draft, campaign.game), *campaign.backup_troubles], warning=True)
    if as_json:
        say_json(turn_json(turn, committed=commit))
    else:
        say(output.turn_text(turn, committed=commit))


def show(game: Path, turn: int | None, *, as_json: bool) -> None:
    with Campaign(game) as campaign:
        shown = campaign.game if turn is None else campaign.game_at(turn)
    if as_json:
        say_json(game_json(shown))
    else:
        say(output.game_text(shown))


def _write_reports(
    campaign: Campaign,
    folder: Path,
    forms: Sequence[str],
    turn: int | None = None,
    kind: PaperKind = "packet",
    **look: Any,
) -> list[Path]:
    """Of the console's choices only the factions' languages count here, so that a script always gets the same."""
    from voevoda.painting.map.outlines import outlines_from
    from voevoda.war.printing.delivery import write_packets

    press = Press(campaign)
    choices = replace(Choices(mono=False, languages=press.choices.languages), **look)
    packets = press.items([kind], choices, turn, list(campaign.game.state.factions))
    return write_packets(press, packets, choices, outlines_from(campaign.chart), folder, forms)


def report(game: Path, folder: Path, options: ReportOptions) -> None:
    if options.file_format == "eml":
        raise RefusalError(
            _(
                "{file}: this is a {found} campaign, and that is only for {wanted}.",
                file=game,
                found="War",
                wanted="Realm",
            )
        )
    with Campaign(game) as campaign:
        kind: PaperKind = "short" if options.short else "packet"
        say(
            _write_reports(
                campaign, folder, (options.file_format,), options.turn, kind, mono=options.mono, paper=options.paper
            )
        )


def print_(
    game: Path,
    file: Path,
    kinds: Sequence[PaperKind],
    turn: int | None,
    unit: str | None,
    *,
    corrected: bool,
    sent_back: bool,
    **look: Any,
) -> None:
    from voevoda.painting.map.outlines import outlines_from
    from voevoda.war.printing.delivery import write_pdf

    if bool(kinds) + bool(unit) + corrected + sent_back > 1:
        raise click.UsageError(_("Give only one of --what, --slip, --sent-back and --corrected."))
    with Campaign(game) as campaign:
        press = Press(campaign)
        choices = replace(press.choices, **{key: value for key, value in look.items() if value is not None})
        if corrected:
            items = press.corrected(choices)
        elif sent_back:
            items = press.sent_back(choices)
        else:
            items = [press.slip(unit, choices, turn)] if unit else press.items(kinds or choices.cycle, choices, turn)
        if corrected and not items:
            say([_("Nothing that was printed has changed.")])
            return
        write_pdf(items, choices, outlines_from(campaign.chart), file)
        say(press.note(items), warning=True)
    say([file])


def export(game: Path, scenario: Path, turn: int) -> None:
    from voevoda.war.files.scenario_writer import write_scenario

    with Campaign(game) as campaign:
        position = campaign.game_at(turn)
        say(write_scenario(position, campaign.chart(position.board), scenario))
