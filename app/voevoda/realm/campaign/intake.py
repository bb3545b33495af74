"""Takes mail into a campaign, whether it comes from files or from the mailbox."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from voevoda.base import wall_clock
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import LetterReceived
from voevoda.realm.campaign.post_records import Outgoing, Received
from voevoda.realm.campaign.post_wording import describe_received
from voevoda.realm.files.inbox import Inbox, Refused, Request
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.own_words import find_orders
from voevoda.realm.rules.orders.letter import Letter


def read_inbox(
    campaign: RealmCampaign, mails: Sequence[Mail], problems: Iterable[str] = (), *, anyway: bool = False
) -> Inbox:
    """Sort mail from files for the current turn. Unless `anyway` is true, what was taken before is left out."""
    new_mails = mails if anyway else list(_not_yet_taken(campaign, mails))
    inbox = Inbox(
        campaign.game.world,
        campaign.draft.letters,
        new_mails,
        problems,
        anyway=anyway,
        deadline=campaign.deadline,
        known={} if anyway else campaign.post.turns_by_key(),
    )
    if len(new_mails) < len(mails):
        inbox.has_orders = True
    return inbox


def _not_yet_taken(campaign: RealmCampaign, mails: Iterable[Mail]) -> Iterator[Mail]:
    """Yield all but the letters that were stored once, and a past turn's that are older than one that was.

    The same words with a later date are new: a player may have sent the last turn's orders again by mistake.
    """
    letters_of_turn = cache(lambda turn: campaign.draft_of(turn).all_letters())
    for mail in mails:
        found = find_orders(mail)
        header = found.header
        if header and header.is_for(campaign.game.world) and 1 <= header.turn <= campaign.turn:
            stored = [letter for letter in letters_of_turn(header.turn) if letter.state == header.state]
            was_stored = any(letter.sent == mail.sent and letter.body == found.body for letter in stored)
            was_replaced = header.turn < campaign.turn and any(letter.sent > mail.sent for letter in stored)
            if was_stored or was_replaced:
                continue
        yield mail


def store_inbox(campaign: RealmCampaign, inbox: Inbox) -> None:
    """Store the letters from files as one act, with a note of all that is late, refused or asked for."""
    items = [item for item in received_items(campaign, inbox) if not campaign.post.has_met(item.key)]
    copies = [
        copy for request in inbox.requests if is_answered_by_post(campaign, request) for copy in copies_for(request)
    ]

    def note() -> None:
        for item in items:
            campaign.post.put_received(item)
        for copy in copies:
            campaign.post.put_outgoing(copy)

    edits = [LetterReceived(letter) for letter in inbox.letters.values()]
    campaign.record(edits, note if items or copies else None)


def describe_set_apart(campaign: RealmCampaign, inbox: Inbox) -> list[str]:
    """Return a remark on each late letter in an inbox, and on each request that the master must answer."""
    items = [item for item in received_items(campaign, inbox) if item.kind in ("late", "request")]
    return [describe_received(item, campaign.game.world) for item in items]


def is_answered_by_post(campaign: RealmCampaign, request: Request) -> bool:
    """Return whether the reports that a state asks for can be mailed to it."""
    return bool(campaign.post.mailbox and campaign.game.world.states[request.state].email)


def copies_for(request: Request) -> list[Outgoing]:
    """Return the messages that answer a request for past reports."""
    mail = request.mail
    return [
        Outgoing("copy", wall_clock.now(), request.state, turn, cause=mail.key, in_reply_to=mail.message_id)
        for turn in request.turns
    ]


def received_items(campaign: RealmCampaign, inbox: Inbox) -> Iterator[Received]:
    """Yield what is to be kept of each mail in an inbox."""
    turn = campaign.turn
    for letter, mail in inbox.in_time:
        yield Received(mail.key, "read", turn, mail.sent, state=letter.state)
    for letter, mail in inbox.late:
        sent = mail.arrived or mail.sent
        yield Received(mail.key, "late", turn, sent, mail.source, letter.state, letter=letter)
    for request in inbox.requests:
        mail = request.mail
        if is_answered_by_post(campaign, request):
            yield Received(mail.key, "read", turn, mail.sent, state=request.state)
        else:
            yield Received(mail.key, "request", turn, mail.sent, mail.source, request.state, turns=request.turns)
    standing = campaign.draft.letters | inbox.letters
    for refused in inbox.refused:
        yield refusal_item(refused, turn, standing.get(refused.state))


def refusal_item(refused: Refused, turn: int, standing: Letter | None) -> Received:
    """Return what is kept of a refused mail. A date counts only seconds, so the letter that it follows is noted."""
    mail = refused.mail
    follows_standing = standing is not None and standing.sent.replace(microsecond=0) <= mail.sent
    came_after = standing.sent if standing and follows_standing else None
    return Received(
        mail.key, "refused", turn, mail.sent, mail.source, refused.state, refused.cause, came_after=came_after
    )
