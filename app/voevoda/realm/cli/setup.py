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
from voevoda.realm.campaign.entries import DeedDone, Edit, LetterWithdrawn
from voevoda.realm.campaign.post_wording import (
    describe_shared_addresses,
    describe_standing_letter,
    states_changing_hands,
)
from voevoda.realm.cli import output
from voevoda.realm.files.applications import Applicant, new_password, read_applications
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
        print_lines(describe_shared_addresses(campaign.game.world), warning=True)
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
            applicants, remarks = read_applications(files, world_before, **details)
            # What is guessed from prose is admitted only once the master has read it, and has given the mode.
            unread = [applicant for applicant in applicants if applicant.prose and "mode" not in details]
            remarks += map(_describe_prose, unread)
            applications = [applicant.application for applicant in applicants if applicant not in unread]
            if not applications:
                raise RefusalError(*remarks)
            print_lines(remarks, warning=True)
        else:
            applications = [replace(Application(new_password()), **details)]
        campaign.do_deeds(*map(deeds.Admit, applications))
        newcomers = [code for code in campaign.game.world.states if code not in world_before.states]
        print_lines([*output.states_text(campaign, newcomers), _advice_on_first_reports(game)])
        print_lines(describe_shared_addresses(campaign.game.world), warning=True)


def _describe_prose(applicant: Applicant) -> str:
    """Return a letter in prose, with the options that would admit its writer."""
    application = applicant.application
    guesses = {
        "mode": application.mode,
        "name": application.name,
        "leader": application.leader,
        "email": application.email,
    }
    options = " ".join(f'--{option} "{value}"' for option, value in guesses.items() if value)
    quoted = [f"> {excerpt(line, _LONGEST_TITLE)}" for line in applicant.prose.splitlines()]
    return "\n".join(
        [*quoted, _("This application is in prose. To admit it, give its file with: {options}", options=options)]
    )


def state(game: Path, number: int | None, *, show_password: bool, withdraw: bool, **options: Any) -> None:
    """List the states, or show one, after changing whichever of its details the options give."""
    details = _given_details(options)
    if (details or withdraw) and number is None:
        raise click.UsageError(_("{name} is missing.", name="NUMBER"))
    with RealmCampaign(game) as campaign:
        codes = list(campaign.game.world.states)
        if number is not None:
            code = str(number)
            if code not in codes:
                raise RefusalError(_("There is no {code} in the game.", code=_("state {number}", number=number)))
            _change_state(campaign, code, details, withdraw=withdraw)
            codes = [code]
        print_lines(output.states_text(campaign, codes, with_passwords=show_password))
        print_lines(describe_shared_addresses(campaign.game.world), warning=True)


def _change_state(campaign: RealmCampaign, code: str, details: dict[str, Any], *, withdraw: bool) -> None:
    changes = [deeds.Describe(code, **details)] if details else []
    edits: list[Edit] = [DeedDone(change) for change in changes]
    if withdraw:
        if code not in campaign.draft.letters:
            raise RefusalError(_("State {state} has no letter for this turn.", state=code))
        edits.append(LetterWithdrawn(code))
    campaign.record(edits)
    if states_changing_hands(changes, campaign.draft):
        advice = _("To withdraw it: voevoda state {file} {state} --withdraw", file=campaign.path, state=code)
        print_lines([describe_standing_letter(code, campaign.game.world), advice], warning=True)
    if campaign.post.mailbox and details.keys() & {"password", "email"}:
        advice = _(
            "The player has not been told. To send the report again: voevoda mail {file} --reports", file=campaign.path
        )
        print_lines([advice], warning=True)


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
