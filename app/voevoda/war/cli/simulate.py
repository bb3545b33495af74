"""Carries out `voevoda simulate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.output import print_json, print_lines, progress_on_terminal
from voevoda.base.writing import check_writable
from voevoda.documents.text import as_text
from voevoda.storage.file_errors import is_meant_as_campaign
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.files.scenario import Scenario, read_scenario
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.trials.pool import run_trial
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.rules.trials.setup import set_up_trial
from voevoda.war.text.trials.report import trial_summary


def simulate(
    source: Path, games: int, turns: int, seed: int, bots: Sequence[str], *, as_json: bool, file: Path | None
) -> None:
    """Play a scenario, or a campaign from its current turn, many times over, and tell what happened."""
    styles = _styles_of(bots)
    game, geometry = _position_in(source)
    trial = set_up_trial(game, games, turns, seed, styles)
    if file:
        _check_report_file(file, source)
    with progress_on_terminal(_("Trial games")):
        result = run_trial(trial)

    # The figures come first, so that they are not lost if the file cannot be written.
    if as_json:
        print_json(_trial_json(result))
    else:
        click.echo(as_text(trial_summary(result)), nl=False)
    if file:
        from voevoda.war.printing.trial_report import TrialShown, write_trial_report  # It loads Qt.

        write_trial_report(file, TrialShown(result, geometry))


def _check_report_file(file: Path, source: Path) -> None:
    """Refuse a file that the report could not or must not be written to, before the long wait for the games."""
    from voevoda.war.printing.trial_report import check_report_name  # It loads Qt.

    check_report_name(file)
    check_writable(file)
    if file.exists() and file.samefile(source):
        raise RefusalError(_("{file}: it is the game that is being tried. Give the report another name.", file=file))


def _styles_of(bots: Sequence[str]) -> dict[str, Style]:
    """Read the values of --bot."""
    styles: dict[str, Style] = {}
    for text in bots:
        faction, equals_sign, style = (part.strip() for part in text.rpartition("="))
        if not equals_sign:
            raise click.UsageError(_("Write it as --bot FACTION=STYLE."))
        if styles.setdefault(faction, style) != style:
            raise click.UsageError(_("The faction “{faction}” is given two styles.", faction=faction))
    return styles


def _position_in(source: Path) -> Scenario:
    if is_meant_as_campaign(source):
        with Campaign(source) as campaign:
            return Scenario(campaign.game, campaign.geometry())
    warnings: list[str] = []
    scenario = read_scenario(source, warnings.append)
    print_lines(warnings, warning=True)
    return scenario


def _trial_json(result: TrialResult) -> dict[str, object]:
    factions = {
        faction: {
            "led": result.share_led(faction),
            "eliminated": result.share_wiped_out(faction),
            "counties": result.final_counties(faction).mean(),
        }
        for faction in result.tally.factions
    }
    return {"games": result.terms.games, "turns": result.terms.turns, "factions": factions}
