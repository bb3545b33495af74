"""Carries out `voevoda simulate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from voevoda.base.language import _
from voevoda.base.output import print_json, print_lines
from voevoda.storage.file_errors import is_meant_as_campaign
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.files.scenario import read_scenario
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.trials.pool import run_trial
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.rules.trials.setup import set_up_trial


def simulate(
    source: Path, games: int, turns: int, seed: int, bots: Sequence[str], *, as_json: bool, file: Path | None
) -> None:
    """Play a scenario, or a campaign from its current turn, many times over, and tell what happened."""
    styles = _styles_of(bots)
    trial = set_up_trial(_position_in(source), games, turns, seed, styles)
    result = run_trial(trial)
    if as_json:
        print_json(_trial_json(result))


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


def _position_in(source: Path) -> Game:
    if is_meant_as_campaign(source):
        with Campaign(source) as campaign:
            return campaign.game
    warnings: list[str] = []
    game = read_scenario(source, warnings.append).game
    print_lines(warnings, warning=True)
    return game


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
