"""Carries an open campaign over to another file, even if its own can no longer be read."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.writing import name_for_own_version
from voevoda.storage import backups
from voevoda.storage.campaign import OpenCampaign, TurnBasis
from voevoda.storage.entries import BaseEntry, SetAside, Stranded
from voevoda.storage.store import Store

CampaignT = TypeVar("CampaignT", bound=OpenCampaign)


class RecoverySnapshot(Generic[CampaignT]):
    """Holds in memory the file as it was at some moment of this turn, on this map.

    The turn's entries are in the campaign's draft, so between them the two have the whole game.
    """

    def __init__(self, campaign: CampaignT) -> None:
        self._campaign = campaign
        self._basis: TurnBasis | None = None
        self._notes_and_prints: object = None
        self._snapshot = b""
        self._own_version: Path | None = None

    def keep_up(self) -> None:
        """Take a new snapshot if, since the last one, the file has gained anything but the turn's entries."""
        store = self._campaign.log.store
        basis = self._campaign.basis
        with suppress(RefusalError):
            notes_and_prints = (store.next_id("notes"), store.next_id("prints"))
            if basis != self._basis or notes_and_prints != self._notes_and_prints:
                self._snapshot = store.snapshot()
                self._basis = basis
                self._notes_and_prints = notes_and_prints

    def take_afresh(self) -> None:
        """Take a new snapshot after a change that `keep_up` does not look for."""
        self._notes_and_prints = None
        self.keep_up()

    @property
    def has_kept_own_version(self) -> bool:
        return self._own_version is not None

    def keep_own_version(self) -> Path:
        """Write the campaign beside its file, which has had another copy put in its place, and return where."""
        if self._own_version is None:
            path = name_for_own_version(self._campaign.log.store.full_path)
            self.carry_to(path).close()
            self._own_version = path
        return self._own_version

    def back_up(self) -> None:
        """Make a backup with this turn's entries in it, whatever has become of the file."""
        campaign = self._campaign
        with suppress(RefusalError, OSError), TemporaryDirectory() as folder:
            copy = Path(folder, "copy.voevoda")
            self.carry_to(copy).close()
            warnings = backups.back_up(campaign.log.store.full_path, copy.read_bytes(), f"turn-{campaign.turn}")
            if not warnings:
                campaign.backed_up_head = campaign.head

    @progress.uncancellable()
    def carry_to(self, path: Path) -> CampaignT:
        """Write the campaign to a new file, and open that. The snapshot is used only if the old file fails."""
        campaign = self._campaign
        open_campaign = type(campaign)
        with suppress(RefusalError):
            backups.write_verified(path, campaign.log.store.snapshot())
            return open_campaign(path)
        backups.write_verified(path, self._snapshot)
        if self._basis == campaign.basis:
            self._enter_turn_again(path)
        return open_campaign(path)

    def _enter_turn_again(self, path: Path) -> None:
        """Replace the current turn's entries in a copy of the snapshot with those of the draft."""
        campaign = self._campaign
        draft = campaign.draft
        carried_over: list[BaseEntry] = [*map(Stranded, draft.stranded), SetAside(draft.set_aside)]
        with closing(Store.open(path)) as store, store.writing():
            log = campaign.log_type(store)
            log.move_head(campaign.basis.opening)
            log.append(campaign.turn, [carried_over, *draft.acts])
