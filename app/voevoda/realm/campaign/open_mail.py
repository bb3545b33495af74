"""The mail that waits for the master, and what the master can do with it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, using_language
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import DeedDone, Edit, LetterReceived, LetterWithdrawn
from voevoda.realm.campaign.post_records import Outgoing, Received
from voevoda.realm.files.applications import addresses_in_use
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.model.deeds import Admit
from voevoda.realm.text import answers


def waiting_mail(campaign: RealmCampaign) -> list[Received]:
    """Return what has come and needs the master. It follows from the game, so an undo brings an item back."""
    items = campaign.post.received_since(campaign.turn)
    return [item for item in items if not item.is_left and _is_waiting(campaign, item)]


def _is_waiting(campaign: RealmCampaign, item: Received) -> bool:
    world = campaign.game.world
    if item.application:
        return item.state not in world.states and item.application.email.lower() not in addresses_in_use(world)
    if item.turn != campaign.turn or (item.state and item.state not in world.states):
        return False
    if item.letter:
        return item.letter not in campaign.draft.all_letters()
    standing = campaign.draft.letters.get(item.state)
    if item.kind == "refused" and standing:
        return standing.sent < item.sent or standing.sent == item.came_after
    return True


def may_be_taken_unread(item: Received) -> bool:
    """Return whether an item can be taken as it is. An application in prose needs the master's reading."""
    return item.letter is not None or (item.application is not None and not item.text)


def take(campaign: RealmCampaign, items: Iterable[Received]) -> None:
    """Store late letters and admit applicants, as one act. A letter replaces its state's standing one."""
    edits: list[Edit] = []
    replies: list[Outgoing] = []
    for item in items:
        if item.letter:
            edits += [LetterWithdrawn(item.state), LetterReceived(item.letter)]
            with using_language(item.language or "en"):
                replies += _answer(campaign, item, answers.late_letter_taken(campaign.game.world))
        elif item.application:
            campaign.refuse_if_over()
            edits.append(DeedDone(Admit(item.application)))
        else:
            raise RefusalError(_("Mail {number} is neither a late letter nor an application.", number=item.id))
    campaign.record(edits, lambda: _queue(campaign, replies))


def leave(campaign: RealmCampaign, items: Iterable[Received]) -> None:
    """Take items off the list. Whoever was told to wait for the master's word is now told it."""
    world = campaign.game.world
    with campaign.log.store.writing():
        for item in items:
            campaign.post.put_received(replace(item, is_left=True))
            if item.letter or item.application:
                with using_language(item.language or "en"):
                    answer = answers.late_letter_left(world) if item.letter else answers.application_declined(world)
                _queue(campaign, _answer(campaign, item, answer))


def _answer(campaign: RealmCampaign, item: Received, answer: answers.Answer) -> Iterator[Outgoing]:
    if item.language and is_address(item.sender) and campaign.post.mailbox:
        yield Outgoing(
            "answer",
            wall_clock.now(),
            address=item.sender,
            subject=answer.subject,
            text=answer.text,
            cause=item.key,
            in_reply_to=item.message_id,
        )


def _queue(campaign: RealmCampaign, messages: Iterable[Outgoing]) -> None:
    for message in messages:
        campaign.post.put_outgoing(message)


# The outbox


def address_of(campaign: RealmCampaign, message: Outgoing) -> str:
    """Return where a message would go now. It is empty for a report that the game does not have just now."""
    if message.kind in ("check", "answer"):
        return message.address
    state = campaign.game.world.states.get(message.state)
    return state.email if state and state.joined - 1 <= message.turn < campaign.turn else ""


def unsent_mail(campaign: RealmCampaign) -> list[Outgoing]:
    """Return the messages that are due and not known to have arrived. A report on an undone turn is not due."""
    messages = campaign.post.outgoing("waiting", "sending", "unknown", "returned")
    return [message for message in messages if address_of(campaign, message)]


def send_again(campaign: RealmCampaign, numbers: Iterable[int]) -> None:
    """Have messages sent at the next round, even if they may have gone before."""
    _decide(campaign, numbers, again=True)


def do_not_send(campaign: RealmCampaign, numbers: Iterable[int]) -> None:
    """Give messages up. One whose fate was unknown counts as sent."""
    _decide(campaign, numbers, again=False)


def _decide(campaign: RealmCampaign, numbers: Iterable[int], *, again: bool) -> None:
    with campaign.log.store.writing():
        unsent = {message.id: message for message in unsent_mail(campaign)}
        for number in numbers:
            if number not in unsent:
                raise RefusalError(_("Message {number} is not in the outbox.", number=number))
            message = unsent[number]
            if again:
                campaign.post.put_outgoing(replace(message, status="waiting", retry_at=None, problem=""))
            elif message.status in ("sending", "unknown"):
                campaign.post.put_outgoing(replace(message, status="sent"))
            else:
                campaign.post.put_outgoing(replace(message, status="dropped"))


def send_last_reports(campaign: RealmCampaign) -> None:
    """Have each state sent its latest report, unless it has been sent that very one."""
    with campaign.log.store.writing():
        campaign.post.queue_reports(campaign.turn - 1, campaign.playing_states())
