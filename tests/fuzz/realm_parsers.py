"""The readers of Realm's files, letters and mail, and of the report that a player's client is given."""

import shutil
from functools import cache
from pathlib import Path
from random import Random

from tests.fuzz.parser import Parser, lines, typed
from tests.kills.realm_ways import make_game, message, run_round, set_mailbox
from tests.realm.client.archives import unruly_reports, write_archive
from tests.realm.post.conftest import SCENARIO
from tests.realm.post.letters import FIRST, orders
from tests.realm.unruly import crowded, random_letter
from voevoda.base.language import Name
from voevoda.base.toml_file import TomlFile
from voevoda.mail.account import IMAP_PORT, read_server
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.deadline import read_deadline
from voevoda.realm.campaign.intake import read_inbox, store_inbox
from voevoda.realm.client.archive import read_archive
from voevoda.realm.client.attention import concerns_in
from voevoda.realm.client.choices import Choices
from voevoda.realm.client.forecast import foresee
from voevoda.realm.client.soundness import checked_report
from voevoda.realm.files.applications import read_applications
from voevoda.realm.files.client_file import encode_report
from voevoda.realm.files.game_setup import GameSetup, blank_applications
from voevoda.realm.files.mail import read_mails
from voevoda.realm.files.rules_file import read_rules, rules_text
from voevoda.realm.files.scenario import read_scenario
from voevoda.realm.post.home import Home
from voevoda.realm.rules.model.deeds import Admit
from voevoda.realm.rules.model.invariants import broken_invariants
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.orders.completion import completions
from voevoda.realm.rules.orders.words import VERBS
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.turn.play import play_turn
from voevoda.realm.rules.turn.resolve import resolve
from voevoda.realm.rules.visibility.secrecy import opening_report, state_view, turn_reports
from voevoda.realm.text.order_check import describe_skipped_lines
from voevoda.realm.text.report import compose_report
from voevoda.storage.store import encode

LETTERS = Path(__file__).parents[1] / "realm" / "files" / "letters"


@cache
def crowded_game():
    return crowded(1)


def check_turn(turn):
    assert list(broken_invariants(turn.after)) == []
    assert encode(turn.after.world)
    assert all(map(compose_report, turn_reports(turn).values()))


def play_a_turn(game):
    check_turn(play_turn(game, {}))


def game_under(path):
    applications = blank_applications(1, steward=True)
    return GameSetup(Name("Vale"), "vale", "abc", read_rules(path), applications, size=(30, 24)).make_game()


def letter_samples(_folder):
    """Return short letters, which between them have every command."""
    view = state_view(crowded_game(), "1")
    commands = [line for seed in range(12) for line in random_letter(Random(seed), view).split("\n")]
    return {f"{start}.txt": "\n".join(commands[start : start + 4]) for start in range(0, len(commands), 4)}


def play_letter(body):
    view = state_view(crowded_game(), "1")
    completions(view, body.rpartition("\n")[2])
    describe_skipped_lines(view, preview_orders(view, body).faults)
    return resolve(crowded_game(), {"1": body})


def mail_samples(folder):
    make_game(folder / "fresh.voevoda")
    with RealmCampaign(folder / "fresh.voevoda") as campaign:
        set_mailbox(campaign)
    samples = {path.name: path.read_bytes() for path in sorted(LETTERS.iterdir()) if path.suffix != ".toml"}
    return samples | {"orders.eml": message(FIRST, orders("LEADER Olga\nTAX ALL 5"))}


def fresh_campaign(path):
    return RealmCampaign(shutil.copy(path.with_name("fresh.voevoda"), path.with_name("game.voevoda")))


def take_mail_file(path):
    with fresh_campaign(path) as campaign:
        problems = []
        store_inbox(campaign, read_inbox(campaign, read_mails([path], problems), problems))


def fetch_mail(path):
    """Run a round that finds this message. It may not even be refused, or one bad letter would stop all the mail."""
    with fresh_campaign(path) as campaign:
        Home(campaign).keep_up()
        run_round(campaign, path.read_bytes())


def admit(path):
    with fresh_campaign(path) as campaign:
        applicants, _remarks = read_applications([path], campaign.game.world)
        campaign.do_deeds(*(Admit(applicant.application) for applicant in applicants))


def use_report(report):
    view = report.view
    letter = unruly_reports()[0][1]
    assert compose_report(report)
    describe_skipped_lines(view, preview_orders(view, letter).faults)
    forecast = foresee(view, letter, turns=2)
    concerns_in(forecast)
    choices = Choices(view, forecast.ordered)
    for slot in {slot for verb in VERBS.values() for slot in verb.slots}:
        choices.options(slot)


def archive_sample(folder):
    return {"report.zip": write_archive(folder / "report.zip", opening_report(crowded_game(), "1")).read_bytes()}


PARSERS = (
    Parser(
        "scenario of Realm",
        lambda _folder: {"vale.toml": SCENARIO},
        lambda path: read_scenario(TomlFile(path)).make_game(),
        play_a_turn,
    ),
    Parser(
        "rules of Realm",
        lambda _folder: {"rules.toml": rules_text(default_rules())},
        game_under,
        play_a_turn,
        is_slow=True,
    ),
    Parser("commands", letter_samples, typed(str), lambda body: check_turn(play_letter(body))),
    Parser("mail in a file", mail_samples, take_mail_file),
    Parser("fetched mail", mail_samples, Path, fetch_mail, is_slow=True),
    Parser("applications", mail_samples, admit),
    Parser(
        "client.json",
        lambda _folder: {"client.json": encode_report(unruly_reports()[0][0])},
        lambda path: checked_report(path.read_bytes(), path),
        use_report,
    ),
    Parser("client's ZIP", archive_sample, read_archive),
    Parser("deadline", lines("31.12.2030 21:00", "2030-12-31T21:00+0500"), typed(read_deadline), encode),
    Parser("server's name", lines("imap.example.org:993"), typed(lambda text: read_server(text, IMAP_PORT)), encode),
)
