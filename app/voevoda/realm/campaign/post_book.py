"""The campaign's mailbox, the mail that it has received, and its outbox. No undo changes what they say."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.realm.campaign.post_records import Mailbox, Outgoing, Received, Status
from voevoda.realm.rules.model.deeds import Application
from voevoda.storage.store import Store, encode

_MAILBOX_ROW = 2  # of the table `choices`
_DEPARTURES_ROW = 3

# A message with one of these has reached the player, or may have.
MAYBE_GONE: tuple[Status, ...] = ("sending", "sent", "unknown")


class PostBook:
    """Reads and writes the rows about mail. Its caller opens the transactions."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def mailbox(self) -> Mailbox | None:
        for row in self._store.rows("choices", "id = ?", _MAILBOX_ROW):
            mailbox: Mailbox | None = self._store.decode("choices", row, "body", Mailbox | None)
            return mailbox
        return None

    def put_mailbox(self, mailbox: Mailbox | None) -> None:
        self._store.put("choices", {"id": _MAILBOX_ROW, "body": encode(mailbox)})

    @property
    def departures(self) -> int:
        """How many times this file has begun to send a message. A copy from an earlier time has fewer."""
        for row in self._store.rows("choices", "id = ?", _DEPARTURES_ROW):
            return int(self._store.decode("choices", row, "body", int))
        return 0

    def count_departure(self) -> None:
        self._store.put("choices", {"id": _DEPARTURES_ROW, "body": encode(self.departures + 1)})

    # What has come

    def turns_by_key(self) -> dict[str, int]:
        """Return the turn in which each mail was first met."""
        return {row["key"]: row["turn"] for row in reversed(list(self._store.attachments("mail_in")))}

    def has_met(self, key: str) -> bool:
        return bool(self._received("key = ?", key))

    def received_since(self, turn: int) -> list[Received]:
        """Return every application, and whatever else has come in this turn or later and may need the master."""
        return self._received("kind = 'application' OR (kind != 'read' AND turn >= ?)", turn)

    def _received(self, condition: str, *parameters: object) -> list[Received]:
        rows = self._store.attachments("mail_in", condition, *parameters)
        return [self._store.decode("mail_in", row, "body", Received) for row in rows]

    def put_received(self, item: Received) -> None:
        """Add an item, or replace the one with its id."""
        item = replace(item, id=item.id or self._store.next_id("mail_in"))
        row = {"id": item.id, "key": item.key, "kind": item.kind, "turn": item.turn, "body": encode(item)}
        self._store.put("mail_in", row)

    def note_admission(self, application: Application, state: str) -> None:
        """Mark the application that a new state has come from. The master's form never changes its password."""
        for item in self._received("kind = 'application'"):
            written = item.application
            if (
                written
                and written.password == application.password
                and (item.text or written.email == application.email)
            ):
                self.put_received(replace(item, state=state))

    # What is to go

    def outgoing(self, *statuses: Status) -> list[Outgoing]:
        """Return the messages that have any of these statuses, the oldest first."""
        blanks = ", ".join("?" for _status in statuses)
        return self._outgoing(f"status IN ({blanks})", *statuses)

    def message(self, number: int) -> Outgoing | None:
        return next(iter(self._outgoing("id = ?", number)), None)

    def queued_since(self, time: datetime) -> list[Outgoing]:
        return self._outgoing("time >= ?", _as_stored(time))

    def reports_since(self, turn: int) -> list[Outgoing]:
        """Return the reports on this turn and later ones, whatever has become of them."""
        return self._outgoing("kind = 'report' AND turn >= ?", turn)

    def _outgoing(self, condition: str, *parameters: object) -> list[Outgoing]:
        rows = self._store.attachments("mail_out", condition, *parameters)
        return [self._store.decode("mail_out", row, "body", Outgoing) for row in rows]

    def put_outgoing(self, message: Outgoing) -> None:
        """Add a message, or replace the one with its id."""
        message = replace(message, id=message.id or self._store.next_id("mail_out"))
        facts = {
            "status": message.status,
            "kind": message.kind,
            "turn": message.turn,
            "time": _as_stored(message.queued),
        }
        self._store.put("mail_out", {"id": message.id, **facts, "body": encode(message)})

    def queue_reports(self, turn: int, states: Iterable[str]) -> None:
        """Have these states sent their reports on a turn, if the game has a mailbox."""
        if self.mailbox is None:
            return
        waiting = {
            report.state for report in self.reports_since(turn) if report.turn == turn and report.status == "waiting"
        }
        for state in states:
            if state not in waiting:
                self.put_outgoing(Outgoing("report", wall_clock.now(), state, turn))


def _as_stored(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="seconds")
