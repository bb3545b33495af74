"""The site of an open campaign, as the window runs it."""

import socket
from datetime import timedelta
from functools import partial
from importlib import import_module

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.site.networks import has_address
from voevoda.site.server import Server, listen_at
from voevoda.ui.campaign.session import BaseSession
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Edit
from voevoda.war.campaign.links import SiteRecord, new_site, store_site, stored_site
from voevoda.war.site.site import Presence, Site
from voevoda.war.ui.site.holder import WindowHolder

_LOOK_EVERY_MS = 3000
_SHOW_ARRIVALS_MS = 150  # a crowd's orders are shown together
_CONNECTED_FOR = timedelta(minutes=1)  # an open page asks for the clock more often than this


class LocalSite(QObject):
    """Belongs to the session, so the site runs on in every workspace, and through a change of theme."""

    changed = Signal()  # it has been turned on or off, its links are others, or it is time to look at who is connected
    arrived = Signal()  # something has been stored

    def __init__(self, session: BaseSession[Campaign]) -> None:
        super().__init__(session)
        self._session = session
        self.record = stored_site(session.campaign.log.store) or new_site()
        self.last_arrival: list[Edit] = []
        self.has_lost_address = False
        self._holder: WindowHolder | None = None
        self._site: Site | None = None
        self._server: Server | None = None
        self._watch = QTimer(self, interval=_LOOK_EVERY_MS)
        self._watch.timeout.connect(self.look_round)
        self._arrivals = QTimer(self, singleShot=True, interval=_SHOW_ARRIVALS_MS)
        self._arrivals.timeout.connect(self.arrived)
        session.changed.connect(self.refresh_snapshot)

    @property
    def is_on(self) -> bool:
        return self._server is not None

    def presences(self) -> list[Presence]:
        """Return each use of a link from each device since the site was turned on, the latest first."""
        return self._site.presences() if self._site else []

    def connected(self) -> list[Presence]:
        """Return those that are recent."""
        since = wall_clock.now() - _CONNECTED_FOR
        return [presence for presence in self.presences() if presence.time > since]

    def turn_on(self, host: str, port: int) -> None:
        """Serve at this address. Whatever goes wrong is shown as a notice."""

        def prepare() -> socket.socket:
            import_module("voevoda.war.site.routes")  # it is slow to load
            listener = listen_at(host, port)
            try:
                self._store(replace(self.record, host=host, port=listener.getsockname()[1]))
            except BaseException:
                listener.close()
                raise
            return listener

        self.turn_off()
        self._session.tasks.run(prepare, self._begin_serving, refused=self._refused, cancellable=False)

    def _begin_serving(self, listener: socket.socket) -> None:
        from voevoda.war.site.routes import serve

        self._holder = WindowHolder(self._session, self.record, self)
        self._holder.stored.connect(self._note_arrival)
        self._site = Site(self._holder)
        self._server = serve(self._site, listener)
        self._watch.start()
        self.changed.emit()

    def _refused(self, refusal: RefusalError) -> None:
        self._session.show_refusal(refusal)
        self.changed.emit()

    def turn_off(self) -> None:
        """Stop serving. The links stay good for the next time."""
        if self._holder is None or self._server is None:
            return
        self._watch.stop()
        self._holder.close()
        self._server.stop()
        self._holder.deleteLater()
        self._holder = None
        self._site = None
        self._server = None
        self.last_arrival = []
        self._show_whether_address_is_lost(False)
        self.changed.emit()

    def change(self, record: SiteRecord, notice: str = "") -> bool:
        """Store other links or settings, which hold from the next request on."""
        if not self._session.try_to(partial(self._store, record), notice):
            return False
        self.refresh_snapshot()
        self.changed.emit()
        return True

    def _store(self, record: SiteRecord) -> None:
        store_site(self._session.campaign.log.store, record)
        self.record = record
        self._session.recovery.take_afresh()

    def refresh_snapshot(self) -> None:
        """Let the site know of a change to the campaign."""
        if self._holder:
            self._holder.refresh_snapshot()
            self.record = self._holder.snapshot.record

    def _note_arrival(self) -> None:
        self.last_arrival = self._session.campaign.draft.acts[-1]
        if not self._arrivals.isActive():
            self._arrivals.start()

    def look_round(self) -> None:
        """Notice a lost address, and whatever has changed with no word to the site, such as the master's language."""
        self.refresh_snapshot()
        self._show_whether_address_is_lost(not has_address(self.record.host))
        self.changed.emit()

    def _show_whether_address_is_lost(self, is_lost: bool) -> None:
        if is_lost == self.has_lost_address:
            return
        self.has_lost_address = is_lost
        alert = _(
            "The laptop no longer has the address {address}, so phones cannot reach it. See Tools → Phones.",
            address=self.record.host,
        )
        if is_lost or self._session.alert == alert:
            self._session.raise_alert(alert if is_lost else "")
