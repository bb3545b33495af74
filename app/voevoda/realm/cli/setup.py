"""The commands that only Realm has. They make a game, and change who plays in it and by what data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from voevoda.base.errors import RefusalError, already_exists, excerpt
from voevoda.base.language import Name, _, ngettext
from voevoda.base.output import print_lines
from voevoda.base.writing import write_whole
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.cli import output
from voevoda.realm.files.applications import new_password, read_applications
from voevoda.realm.files.emblem import read_emblem
from voevoda.realm.files.game_setup import GameSetup, blank_applications, new_seed
from voevoda.realm.files.rules_file import chosen_rules, rules_text
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Mode, classic_rules, default_rules

_LONGEST_TITLE = 200


def new(
    game: Path,
    *,
    states: int | None,
    seed: str | None,
    mode: Mode | None,
    stewards: bool,
    size: Cell | None,
    data: Path | None,
    title: str | None,
    address: str | None,
) -> None:
    """Make a campaign on a new planet, with no scenario."""
    applications = blank_applications(states or 0, mode or "compact", steward=stewards)
    game_setup = GameSetup(
        title=Name(excerpt(title or game.stem, _LONGEST_TITLE)),
        name=game.stem,
        seed=seed or new_seed(),
        rules=chosen_rules(data) if data else default_rules(),
        applications=applications,
        size=size,
        address=address or "",
    )
    create_campaign(game, game_setup)


def create_campaign(path: Path, game_setup: GameSetup) -> None:
    """Make a campaign in a new file, and say what it holds."""
    if path.exists():  # making a planet is slow, so this is checked first
        raise already_exists(path)
    with RealmCampaign.create(path, game_setup.make_game()) as campaign:
        planet = campaign.game.planet
        states = campaign.game.world.states
    state_count = ngettext("{n} state", "{n} states", len(states))
    lines = [_("Made {file}: {counts}.", file=path, counts=f"{state_count}, {planet.width}×{planet.height}")]
    if states:
        lines.append(_advice_on_first_reports(path))
    print_lines(lines)


def _advice_on_first_reports(path: Path) -> str:
    return _("The first reports give the passwords: voevoda report {file} --out DIR --format zip", file=path)


def _given_details(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options that were given, under the names that a state's details have. An emblem's file is read."""
    details = {key: value for key, value in options.items() if key != "emblem" and value is not None}
    if options["emblem"]:
        details["picture"] = read_emblem(options["emblem"])
    return details


def join(game: Path, files: Sequence[Path], **options: Any) -> None:
    """Admit a state for each application in the files, or with no files one that the options describe.

    All are admitted, or none. The options overrule what the applications say.
    """
    details = _given_details(options)
    with RealmCampaign(game) as campaign:
        campaign.refuse_if_over()
        world_before = campaign.game.world
        if files:
            applications, remarks = read_applications(files, world_before, **details)
            if not applications:
                raise RefusalError(*remarks)
            print_lines(remarks, warning=True)
        else:
            applications = [replace(Application(new_password()), **details)]
        campaign.do_deeds(*map(deeds.Admit, applications))
        newcomers = [code for code in campaign.game.world.states if code not in world_before.states]
        print_lines([*output.states_text(campaign, newcomers), _advice_on_first_reports(game)])


def state(game: Path, number: int | None, *, show_password: bool, **options: Any) -> None:
    """List the states, or show one, after changing whichever of its details the options give."""
    details = _given_details(options)
    if details and number is None:
        raise click.UsageError(_("{name} is missing.", name="NUMBER"))
    with RealmCampaign(game) as campaign:
        codes = list(campaign.game.world.states)
        if number is not None:
            code = str(number)
            if code not in codes:
                raise RefusalError(_("There is no {code} in the game.", code=_("state {number}", number=number)))
            if details:
                campaign.do_deeds(deeds.Describe(code, **details))
            codes = [code]
        print_lines(output.states_text(campaign, codes, with_passwords=show_password))


def show_rules_data(game: Path | None, out: Path | None, *, classic: bool) -> None:
    """Print a game's rules data or, with no game, the bundled data. With `out` it goes to that new file instead."""
    rules = classic_rules() if classic else default_rules()
    if game:
        with RealmCampaign(game) as campaign:
            rules = campaign.game.rules
    text = rules_text(rules).rstrip()
    if out is None:
        print_lines([text])
    elif out.exists():
        raise already_exists(out)
    else:
        write_whole(out, f"{text}\n".encode())
        print_lines([out])


def change_rules_data(game: Path, data: Path | None, address: str | None) -> None:
    """Change a game's rules data, its address for orders, or both."""
    with RealmCampaign(game) as campaign:
        changes: list[deeds.Deed] = []
        if data:
            changes.append(deeds.SetRules(chosen_rules(data, campaign.game.rules)))
        if address is not None:
            changes.append(deeds.Announce(campaign.game.world.title, address))
        campaign.do_deeds(*changes)
        print_lines([_("It holds from turn {turn} on.", turn=campaign.turn)])


def announce(game: Path, text: str | None) -> None:
    """Set the announcement that every report prints, or with no text print the one that stands."""
    with RealmCampaign(game) as campaign:
        if text is not None:
            campaign.do_deeds(deeds.Proclaim(text.strip()))
        standing = campaign.game.world.announcement
    print_lines([_("Announced: “{text}”", text=standing) if standing else _("There is no announcement.")])
