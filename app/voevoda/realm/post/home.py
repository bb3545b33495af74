"""Tells the file that runs a game's mail from its copies and its backups, which must not send the same mail again."""

import hashlib
from contextlib import AbstractContextManager

import msgspec
from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError, make_folder
from voevoda.base.language import _
from voevoda.base.paths import user_data_folder
from voevoda.base.process_lock import locked
from voevoda.base.writing import write_whole
from voevoda.realm.campaign.campaign import RealmCampaign


class NotHomeError(RefusalError):
    """This is not the file that last ran the game's mail on this computer."""


class _Mark(msgspec.Struct):
    path: str  # as a URI
    departures: int


class Home:
    """This computer's note of which file runs a game's mail, and of how much that file has sent."""

    def __init__(self, campaign: RealmCampaign) -> None:
        self._campaign = campaign
        name = hashlib.sha256(campaign.log.secret.encode()).hexdigest()[:16]
        self._file = user_data_folder() / "post" / f"{name}.json"
        self._path = campaign.log.store.full_path.as_uri()

    def locked(self) -> AbstractContextManager[None]:
        """Keep every other program from running this game's mail, for the length of a block."""
        refusal = RefusalError(_("Another program is running this game's mail just now. Try again in a minute."))
        return locked(self._file.with_suffix(".lock"), refusal)

    def _mark(self) -> _Mark | None:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=_Mark)
        except (OSError, msgspec.MsgspecError):
            return None

    @property
    def is_known(self) -> bool:
        """Whether any file has run this game's mail on this computer."""
        return self._mark() is not None

    @property
    def is_here(self) -> bool:
        mark = self._mark()
        return mark is not None and mark.path == self._path and mark.departures <= self._campaign.post.departures

    def check(self) -> None:
        """Refuse a copy, a restored backup, or a file that has been moved or brought from elsewhere."""
        if not self.is_here:
            raise NotHomeError(
                _(
                    "This file is a copy or a backup, or has been moved, so its mail is stopped. "
                    "If it is now the game's only file, take the mail over."
                )
            )

    def note_as_running(self) -> None:
        """Note that this file runs the mail, and how far it has come."""
        make_folder(self._file.parent)
        write_whole(self._file, msgspec.json.encode(_Mark(self._path, self._campaign.post.departures)))

    def take_over(self) -> None:
        """Make this the file that runs the mail. Whatever it has yet to send, another may have sent already."""
        post = self._campaign.post
        if self.is_here:
            return
        with self._campaign.log.store.writing():
            if mailbox := post.mailbox:
                post.put_mailbox(replace(mailbox, taken_over=wall_clock.now()))
            for message in post.outgoing("waiting"):
                post.put_outgoing(replace(message, status="unknown"))
        self.note_as_running()
