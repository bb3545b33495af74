"""What a campaign stores of its mail. These records are the file format: add to them, never change them."""

from typing import Literal

from msgspec import Struct

from voevoda.mail.account import Account
from voevoda.realm.campaign.deadline import Instant
from voevoda.realm.rules.model.deeds import Application
from voevoda.realm.rules.orders.letter import Letter

# "read" needs nothing of the master. "note" is a player's mail that is no orders.
ReceivedKind = Literal["read", "late", "refused", "request", "application", "note"]
# A "copy" is a past report that was asked for. A "check" goes to a state, and an "answer" to whoever has written.
OutgoingKind = Literal["report", "copy", "check", "answer"]
Status = Literal["waiting", "sending", "sent", "unknown", "returned", "dropped"]


class Mailbox(Struct, frozen=True, omit_defaults=True):
    """The game's mailbox, and how far it has been read. Its password is never here."""

    account: Account
    language: str  # the master's, for the states that have chosen none
    since: Instant  # older mail is not looked at
    set_up: Instant
    uid_validity: int = 0
    last_uid: int = 0
    taken_over: Instant | None = None  # from another copy, which may have answered whatever came before


class Received(Struct, frozen=True, omit_defaults=True):
    """A mail that concerns the game. Of any other mail nothing is kept."""

    key: str
    kind: ReceivedKind
    turn: int  # in which it was met
    sent: Instant
    sender: str = ""  # its address, or else its file's name
    state: str = ""  # that it is from, or that it has been admitted as
    text: str = ""  # why it is refused, or an application's prose
    letter: Letter | None = None  # if it is late
    application: Application | None = None
    turns: tuple[int, ...] = ()  # whose reports it asks for
    came_after: Instant | None = None  # when the letter that stood at its coming was sent, unless that was later
    language: str = ""  # in which it may be answered; empty if it may not
    message_id: str = ""
    is_left: bool = False  # the master wants no more of it
    id: int = 0


class Outgoing(Struct, frozen=True, omit_defaults=True):
    """A message in the outbox. A report is made only as it leaves, and goes to the address that its state has then."""

    kind: OutgoingKind
    queued: Instant
    state: str = ""
    turn: int = 0
    address: str = ""
    subject: str = ""
    text: str = ""
    cause: str = ""  # the key of the mail that it answers
    in_reply_to: str = ""
    status: Status = "waiting"
    message_id: str = ""
    digest: str = ""  # of a report, to tell whether a later one differs
    attempts: int = 0
    retry_at: Instant | None = None
    problem: str = ""
    id: int = 0
