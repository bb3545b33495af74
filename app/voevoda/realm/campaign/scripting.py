"""What `voevoda.api` does with a Realm campaign."""

import warnings
from pathlib import Path

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, current_language, using_language
from voevoda.base.writing import write_with_backup
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.intake import describe_set_apart, read_inbox, store_inbox
from voevoda.realm.campaign.json_output import JsonObject, turn_json, view_json
from voevoda.realm.campaign.post_wording import describe_missed_orders
from voevoda.realm.files.mail import pasted_mail
from voevoda.realm.files.rules_file import rules_text
from voevoda.realm.rules.orders.parser import Parser
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.visibility.secrecy import master_view, state_view
from voevoda.realm.text.order_check import describe_skipped_lines
from voevoda.realm.text.plain_report import plain_report
from voevoda.realm.text.report import compose_report

_SCRIPTS_FRAME = 3  # a warning names the script's line, above the API's own method


def show(campaign: RealmCampaign, turn: int) -> JsonObject:
    """Return the master's view before a turn is played."""
    return view_json(master_view(campaign.game_at(turn)))


def enter(campaign: RealmCampaign, text: str, *, anyway: bool) -> int:
    """Store a letter, and return how many commands it has. A late one is only listed, unless `anyway` is true."""
    campaign.refuse_if_over()
    inbox = read_inbox(campaign, [pasted_mail(text, "<letter>")], anyway=anyway)
    if inbox.problems:
        raise RefusalError(*inbox.problems)
    doubts = [*inbox.remarks, *describe_set_apart(campaign, inbox)]
    for code, letter in inbox.letters.items():
        view = state_view(campaign.game, code)
        doubts += describe_skipped_lines(view, preview_orders(view, letter.body).faults)
    # These come first, so that nothing is stored by a script that makes warnings into errors.
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=_SCRIPTS_FRAME)
    store_inbox(campaign, inbox)
    return sum(len(Parser(campaign.game.rules).read(letter.body)) for letter in inbox.letters.values())


def resolve(campaign: RealmCampaign, *, commit: bool) -> JsonObject:
    """Play the current turn, after a warning of each letter that it leaves out."""
    campaign.refuse_if_over()
    for warning in describe_missed_orders(campaign):
        warnings.warn(warning, stacklevel=_SCRIPTS_FRAME)
    return turn_json(campaign.commit() if commit else campaign.preview(), committed=commit)


def report(campaign: RealmCampaign, state: str, turn: int | None, *, short: bool, language: str | None) -> str:
    """Return a state's report as its `report.txt` has it."""
    if short:
        raise RefusalError(_("A Realm report has no short form."))
    if language is not None and language not in LANGUAGES:
        raise RefusalError(
            _("“{typed}” is not one of: {choices}.", typed=excerpt(language), choices=", ".join(LANGUAGES))
        )
    found = campaign.reports(turn).get(state)
    if found is None:
        raise RefusalError(_("There is no report for that state on that turn."))
    with using_language(language or found.view.world.states[state].language or current_language()):
        return plain_report(compose_report(found), found.view)


def export_rules(campaign: RealmCampaign, path: Path) -> None:
    """Write the game's rules data as a TOML file."""
    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: the name of a file of house rules ends in .toml.", file=path))
    write_with_backup(path, rules_text(campaign.game.rules).encode())
