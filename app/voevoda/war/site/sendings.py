"""Stores what a guest sends, once, and only in the turn for which it was written."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from voevoda.base.language import _
from voevoda.site.errors import RequestRefusedError
from voevoda.site.guards import no_such_link
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Edit, Sender
from voevoda.war.campaign.wording import short_receipt
from voevoda.war.site.site import laptop_is_busy
from voevoda.war.site.visit import Visit

_MOST_TRIES = 20

Store = Callable[[Campaign, Sender], object]


class Sending(Struct, kw_only=True):
    """What every request to store something has. A page that sends it again sends the same key."""

    turn: int
    key: Annotated[str, Meta(max_length=100)] = ""


class Stored(NamedTuple):
    """What has been stored for a sending, now or when it first came."""

    receipt: str
    edits: Sequence[Edit]  # it is empty if the sending changed nothing


def store_once(visit: Visit, sending: Sending, prepare: Callable[[Visit], Store], content: str = "") -> Stored:
    """Store a sending, unless it is stored already.

    `prepare` checks it against a snapshot, and returns what the holder is to do. If the game has changed by the time
    that the holder is free, it is checked again. A sending with no key gets its receipt from its content.
    """
    site = visit.site
    site.gate.count_sending(visit.token)
    sender = visit.sender(sending.turn, sending.key or content)
    receipt = short_receipt(sender.receipt)
    for _attempt in range(_MOST_TRIES):
        try:
            _check_turn(visit, sending.turn)
            store = prepare(visit)
        except RequestRefusedError:
            # It may have been stored in time, and only its answer lost.
            if sending.key and (act := site.on_campaign(lambda campaign: _earlier_act(campaign, sending, sender))):
                return Stored(receipt, act)
            raise
        edits = site.on_campaign(_storing(visit, sending, sender, store))
        if edits is not None:
            return Stored(receipt, edits)
        visit = visit.with_latest_snapshot()
        if not _has_link(visit):
            raise no_such_link()
    raise laptop_is_busy()


def describe_receipt(receipt: str) -> str:
    """Return the sentence that tells a guest that a sending is stored."""
    return _("Stored. Receipt {receipt}.", receipt=receipt)


def _has_link(visit: Visit) -> bool:
    snapshot = visit.snapshot
    return visit.guest in snapshot.guests.values() and snapshot.record.token_of(visit.guest) == visit.token


def _storing(visit: Visit, sending: Sending, sender: Sender, store: Store) -> Callable[[Campaign], list[Edit] | None]:
    """Return the holder's work. It gives the sending's edits, or None if it was prepared for an outdated game."""

    def work(campaign: Campaign) -> list[Edit] | None:
        if campaign.game is not visit.snapshot.game or visit.site.holder.snapshot.record != visit.snapshot.record:
            return None
        if sending.key and (act := _earlier_act(campaign, sending, sender)):
            return act
        head = campaign.head
        store(campaign, sender)
        return campaign.draft.acts[-1] if campaign.head != head else []

    return work


def _earlier_act(campaign: Campaign, sending: Sending, sender: Sender) -> list[Edit] | None:
    if not 1 <= sending.turn <= campaign.turn:
        return None
    return campaign.draft_of(sending.turn).act_with_receipt(sender.receipt)


def _check_turn(visit: Visit, turn: int) -> None:
    now = visit.snapshot.turn
    if 1 <= turn < now:
        problem = _("Turn {turn} is already committed. It is now turn {now}.", turn=turn, now=now)
        raise RequestRefusedError(HTTPStatus.CONFLICT, problem)
    if turn != now:
        problem = _("There is no turn {turn}: the campaign is at turn {now}.", turn=turn, now=now)
        raise RequestRefusedError(HTTPStatus.CONFLICT, problem)
