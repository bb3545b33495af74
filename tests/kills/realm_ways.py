"""Every way of writing to a Realm campaign. The mail servers are stand-ins, which every victim finds alike."""

from contextlib import nullcontext
from datetime import timedelta
from email.utils import format_datetime
from unittest.mock import Mock, patch

from msgspec.structs import replace

from tests.kills.ways import Script, Way
from tests.realm.post.letters import FIRST, PASSWORDS, orders
from tests.storage.undoing import undo_last_act
from voevoda.base import wall_clock
from voevoda.base.language import Name
from voevoda.mail.account import Account, Server
from voevoda.mail.imap import Fetched, Reader
from voevoda.mail.smtp import Sender
from voevoda.realm.campaign import entries, open_mail
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.intake import read_inbox, store_inbox
from voevoda.realm.files.game_setup import GameSetup
from voevoda.realm.files.mail import read_fetched
from voevoda.realm.post import dispatch, settings
from voevoda.realm.post import round as post_round
from voevoda.realm.post.home import Home
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.rulings import OnCommand
from voevoda.realm.rules.orders.letter import Letter

SERVER = Server("mail.invalid", 1)
ACCOUNT = Account("master@example.org", "master", imap=SERVER, smtp=SERVER)
RULING = OnCommand("1", "LEADER Olga")


def make_game(path):
    player = deeds.Application(PASSWORDS[1], email=FIRST, name="Upland")
    game = GameSetup(Name("Vale"), "vale", "abc", default_rules(), [player], size=(30, 24)).make_game()
    RealmCampaign.create(path, game).close()


def message(sender, text):
    return f"From: {sender}\nDate: {format_datetime(wall_clock.now())}\nSubject: vale\n\n{text}".encode()


def application(name):
    return message(f"{name}@example.org", f"GAME vale\nMODE compact\nNAME {name}\nPASSWORD {name}1234\n")


def run_round(campaign, *messages):
    """Run a round of the post office, which finds these new messages."""
    first_uid = campaign.post.mailbox.last_uid + 1
    inbox = {uid: Fetched(data, wall_clock.now()) for uid, data in enumerate(messages, start=first_uid)}
    reader = Mock(Reader, open_folder=lambda: 1, uids_after=lambda *_since: list(inbox), fetch=inbox.get, sent_ids=set)
    with (
        patch.object(post_round, "open_reader", return_value=nullcontext(reader)),
        patch.object(dispatch, "open_sender", return_value=nullcontext(Mock(Sender))),
        patch.object(post_round, "password_of"),
    ):
        assert post_round.run_round(campaign).problems == []


def set_mailbox(campaign):
    with patch.object(settings, "password_of"):
        settings.set_mailbox(campaign, ACCOUNT)


def take_mail_over(campaign):
    with patch.object(Home, "is_here", new=False):
        Home(campaign).take_over()


def fetch_bounce(campaign):
    (report,) = [sent for sent in campaign.post.outgoing("sent") if sent.kind == "report"]
    run_round(campaign, message("MAILER-DAEMON@example.org", f"Message-ID: {report.message_id}"))


def take_files(campaign):
    texts = [orders("LEADER Oleg"), orders(password="mistaken")]
    mails = [read_fetched(message(FIRST, text), wall_clock.now()) for text in texts]
    store_inbox(campaign, read_inbox(campaign, mails))


def applicants(campaign):
    return [item for item in open_mail.waiting_mail(campaign) if item.application]


def unsent(campaign):
    return [outgoing.id for outgoing in open_mail.unsent_mail(campaign)]


def change_rules(campaign):
    rules = campaign.game.rules
    law = replace(rules.technologies["law"], cost=77)
    campaign.do_deeds(deeds.SetRules(replace(rules, technologies=rules.technologies | {"law": law})))


def correct_first_turn(campaign):
    correction = campaign.begin_correction(1)
    correction.add([entries.LetterWithdrawn("1")])
    campaign.accept(correction)


def create_another(campaign):
    RealmCampaign.create(campaign.path.with_name("new.voevoda"), campaign.game_at(1)).close()


# A round shows nothing until it ends, so it may be left half done. It stores each mail, then its place in
# the mailbox, and then marks each message before and after it goes.
WAYS = (
    Way("deadline", lambda campaign: campaign.deadlines.set(1, wall_clock.now() + timedelta(days=3), 7)),
    Way("deed", lambda campaign: campaign.do_deeds(deeds.Proclaim("Welcome"))),
    Way("rules", change_rules),
    Way("typed letter", lambda campaign: campaign.receive_letters([Letter("1", "LEADER Ira", wall_clock.now())])),
    Way("withdrawn letter", lambda campaign: campaign.record([entries.LetterWithdrawn("1")])),
    Way("letters from files", take_files),
    Way("undo", undo_last_act),
    Way("mailbox", set_mailbox),
    Way("round with a letter", lambda campaign: run_round(campaign, message(FIRST, orders())), parts=4),
    Way("round with applications", lambda campaign: run_round(campaign, *map(application, ["olga", "oleg"])), parts=7),
    Way("ruling", lambda campaign: campaign.record([entries.RulingMade(RULING)])),
    Way("withdrawn ruling", lambda campaign: campaign.record([entries.RulingWithdrawn(RULING)])),
    Way("commit", RealmCampaign.commit),
    Way("round with a report", run_round, parts=2),
    Way("round with a bounce", fetch_bounce, parts=2),
    Way("sending again", lambda campaign: open_mail.send_again(campaign, unsent(campaign))),
    Way("taking the mail over", take_mail_over),
    Way("not sending", lambda campaign: open_mail.do_not_send(campaign, unsent(campaign))),
    Way("last reports", open_mail.send_last_reports),
    Way("admission", lambda campaign: open_mail.take(campaign, applicants(campaign)[:1])),
    Way("declined application", lambda campaign: open_mail.leave(campaign, applicants(campaign))),
    Way("correction", correct_first_turn),
    Way("undo of a commit", RealmCampaign.undo_commit),
    Way("redo of a commit", RealmCampaign.redo_commit),
    Way("mailbox taken away", lambda campaign: settings.remove_mailbox(campaign, forgets_password=False)),
    Way("creation", create_another),
)

REALM = Script("Realm", make_game, WAYS)
