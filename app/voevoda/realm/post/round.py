"""One round of the post office: it fetches, sorts and answers the new mail, and sends what is due."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.mail.connection import LoginError, MailError
from voevoda.mail.headers import origin_of
from voevoda.mail.imap import Fetched, Reader, open_reader
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.post_records import Mailbox
from voevoda.realm.campaign.post_wording import format_time
from voevoda.realm.files.mail import read_fetched
from voevoda.realm.post.dispatch import Dispatch
from voevoda.realm.post.home import Home
from voevoda.realm.post.settings import password_of
from voevoda.realm.post.sorting import Sorting, is_for_undone_turn, note_bounce


@dataclass
class RoundResult:
    """What a round has done, in words for the master."""

    news: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    has_fetched: bool = False  # all that was in the mailbox
    is_login_refused: bool = False

    def note_failure(self, error: MailError) -> None:
        self.problems += error.problems
        self.is_login_refused = self.is_login_refused or isinstance(error, LoginError)


def run_round_in_file(path: Path, *, is_patient: bool) -> RoundResult:
    """Run a round through a connection of its own to the file, so that a window goes on with its own."""
    with RealmCampaign(path) as campaign:
        return run_round(campaign, is_patient=is_patient)


def run_round(campaign: RealmCampaign, *, is_patient: bool = False) -> RoundResult:
    """Run a round. No transaction is open while a server is waited for, and whatever fails is left for the next."""
    home = Home(campaign)
    result = RoundResult()
    with ExitStack() as resources:
        if campaign.post.mailbox:
            resources.enter_context(home.locked())
        mailbox = campaign.post.mailbox  # another program's round may have just moved it on
        if mailbox is None:
            raise RefusalError(_("The game has no mailbox. Give it one with “voevoda mailbox”."))
        home.check()
        password = password_of(mailbox.account)
        reader = None
        try:
            reader = resources.enter_context(open_reader(mailbox.account, password))
            _fetch(campaign, mailbox, reader, result)
        except MailError as error:
            result.note_failure(error)
            reader = None
        if result.is_login_refused:  # a second try with the same password could lock the mailbox
            return result
        campaign.refresh()
        dispatch = Dispatch(campaign, mailbox, password, reader)
        try:
            dispatch.run(is_patient=is_patient)
        except MailError as error:
            result.note_failure(error)
        result.news += dispatch.sent
    return result


def _fetch(campaign: RealmCampaign, mailbox: Mailbox, reader: Reader, result: RoundResult) -> None:
    """Deal with each new mail. The place that is reached only saves time: it is a mail's key that says it is done."""
    validity = reader.open_folder()
    last_uid = mailbox.last_uid if validity == mailbox.uid_validity else 0
    is_any_left = False
    try:
        for uid in progress.track(reader.uids_after(last_uid, mailbox.since.date())):
            fetched = reader.fetch(uid)
            if fetched and not _deal_with(campaign, mailbox, fetched, result):
                is_any_left = True
            if not is_any_left:
                last_uid = uid
    except MailError:
        _keep_place(campaign, mailbox, validity, last_uid)
        raise
    _keep_place(campaign, mailbox, validity, last_uid)
    result.has_fetched = True


def _deal_with(campaign: RealmCampaign, mailbox: Mailbox, fetched: Fetched, result: RoundResult) -> bool:
    """Store a mail if it concerns the game. Return False if it is to be fetched again in a later round."""
    try:
        mail = read_fetched(fetched.data, fetched.arrived)
    except RefusalError:
        result.news.append(
            _("A letter of {time} cannot be read. Look at it in your mail program.", time=format_time(fetched.arrived))
        )
        return True
    campaign.refresh()
    origin = origin_of(fetched.data, mail.subject)
    if origin == "reply" or campaign.post.has_met(mail.key):
        return True
    if origin == "bounce":
        note_bounce(campaign, mail, fetched.data)
        return True
    if is_for_undone_turn(campaign, mail):
        return False
    while True:
        head = campaign.head
        try:
            result.news += Sorting(campaign, mailbox, mail, is_from_person=origin == "person").store()
        except RefusalError:
            if campaign.head == head:  # or else the master changed the game just then, and the mail is sorted afresh
                raise
        else:
            return True


def _keep_place(campaign: RealmCampaign, mailbox: Mailbox, validity: int, last_uid: int) -> None:
    if (validity, last_uid) == (mailbox.uid_validity, mailbox.last_uid):
        return
    with campaign.log.store.writing():
        stored = campaign.post.mailbox
        if stored and stored.account == mailbox.account:
            campaign.post.put_mailbox(replace(stored, uid_validity=validity, last_uid=last_uid))
