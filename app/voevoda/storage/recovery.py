"""Carries an open campaign over to another file, even if its own can no longer be read."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from voevoda.base.errors import RefusalError
from voevoda.storage import backups
from voevoda.storage.backups import write_verified
from voevoda.storage.campaign import SomeCampaign
from voevoda.storage.entries import AnyEntry, SetAside, Stranded
from voevoda.storage.store import Store

C = TypeVar("C", bound=SomeCampaign)


class Lifeline(Generic[C]):
    """Holds the file as it was when this turn, or its map, began. The turn's entries are in the campaign's draft."""

    def __init__(self, campaign: C) -> None:
        self._campaign = campaign
        self._held, self._data = (0, 0), b""

    def keep_up(self) -> None:
        if self._held != self._campaign.footing:
            with suppress(RefusalError):
                self._held, self._data = self._campaign.footing, self._campaign.log.store.snapshot()

    def back_up(self) -> None:
        """With this turn's entries, whatever has become of the file."""
        campaign = self._campaign
        with suppress(RefusalError, OSError), TemporaryDirectory() as folder:
            self.carry_to(copy := Path(folder, "copy.voevoda")).close()
            if not backups.back_up(campaign.log.store.place, copy.read_bytes(), f"turn-{campaign.turn}"):
                campaign.backed_up = campaign.head

    def carry_to(self, path: Path) -> C:
        campaign = self._campaign
        with suppress(RefusalError):
            write_verified(path, campaign.log.store.snapshot())
            return type(campaign)(path)
        write_verified(path, self._data)
        if self._held == campaign.footing:
            log, draft = type(campaign.log)(Store.open(path)), campaign.draft
            try:
                with log.store.writing():
                    log.move_head(self._held[0])
                    apart: list[AnyEntry] = [*map(Stranded, draft.stranded), SetAside(draft.set_aside)]
                    log.append(campaign.turn, [apart, *draft.acts])
            finally:
                log.store.close()
        return type(campaign)(path)
