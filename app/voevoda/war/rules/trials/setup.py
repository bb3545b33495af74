"""What a trial is to play."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.war.rules.computer.styles import SENSIBLE, STYLES, Style
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.trials.terms import MOST_GAMES, MOST_TURNS, USUAL_GAMES, USUAL_SEED, USUAL_TURNS, Terms


class Trial(NamedTuple):
    """A position, and the terms on which it is played."""

    game: Game
    terms: Terms


def set_up_trial(
    game: Game,
    games: int = USUAL_GAMES,
    turns: int = USUAL_TURNS,
    seed: int = USUAL_SEED,
    styles: Mapping[str, Style] | None = None,
) -> Trial:
    """Return a trial of a position, or refuse it. A faction that is given no style is played sensibly."""
    factions = [key for key, faction in game.state.factions.items() if not faction.retired]
    styles = styles or {}
    if problems := _problems(game, games, turns, factions, styles):
        raise RefusalError(*problems)

    # Players who pay at the table have an income all the same, and the rules' own is the best guess at it.
    settings = game.rules.settings
    rules = game.rules if settings.treasuries else replace(game.rules, settings=replace(settings, treasuries=True))
    all_styles = {faction: styles.get(faction, SENSIBLE) for faction in factions}
    players = [game.state.estates[faction] for faction in factions if not game.state.factions[faction].wild]
    known_to_all = frozenset(key for key in rules.researchable if all(key in player.technologies for player in players))
    treaties = (*game.state.peace, *game.state.alliances)
    terms = Terms(
        games,
        turns,
        seed,
        all_styles,
        assumes_treasuries=not settings.treasuries,
        known_to_all=known_to_all,
        treaties=treaties,
    )
    return Trial(Game(game.board, rules, game.state), terms)


def _problems(game: Game, games: int, turns: int, factions: list[str], styles: Mapping[str, Style]) -> list[str]:
    problems = []
    if not 1 <= games <= MOST_GAMES:
        problems.append(_("A trial has from 1 to {most} games.", most=MOST_GAMES))
    if not 1 <= turns <= MOST_TURNS:
        problems.append(_("A trial game has from 1 to {most} turns.", most=MOST_TURNS))
    if all(game.state.factions[faction].wild for faction in factions):
        problems.append(_("A trial needs at least one faction that is not wild."))
    for faction, style in styles.items():
        if faction not in factions:
            problem = _("There is no faction “{typed}”.", typed=excerpt(faction))
            problems.append(_with_choices(problem, factions))
        if style not in STYLES:
            problem = _("There is no style “{typed}”.", typed=excerpt(style))
            problems.append(_with_choices(problem, STYLES))
    return problems


def _with_choices(problem: str, choices: Iterable[str]) -> str:
    advice = _("Choose from: {choices}.", choices=", ".join(choices))
    return f"{problem} {advice}"
