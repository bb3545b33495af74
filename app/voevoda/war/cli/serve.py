"""What `voevoda serve` does."""

import json
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from pathlib import Path
from threading import Lock
from typing import TypeVar

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.output import print_lines
from voevoda.base.writing import write_whole
from voevoda.documents.output import ensure_qt_application
from voevoda.site.networks import THIS_COMPUTER, networks
from voevoda.site.server import listen_at
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.links import PUBLIC, SiteRecord, new_site, store_site, stored_site
from voevoda.war.rules.model.state import Game
from voevoda.war.site.routes import serve
from voevoda.war.site.site import Site
from voevoda.war.site.snapshot import Snapshot, UnavailableError, take_snapshot

T = TypeVar("T")

_EVERY_ADDRESS = "0.0.0.0"


class LockedHolder:
    """Holds a campaign for a site that has no window. Any thread may use it, one at a time."""

    def __init__(self, campaign: Campaign, **settings: object) -> None:
        """The settings take the place of those fields of the stored record."""
        self._campaign = campaign
        self._settings = settings
        self._context = copy_context()  # it has the master's language
        self._lock = Lock()
        self._is_closed = False
        self.snapshot = self._take_snapshot(None)

    def _take_snapshot(self, earlier: Snapshot | None) -> Snapshot:
        record = replace(stored_site(self._campaign.log.store) or new_site(), **self._settings)
        return self._context.run(take_snapshot, self._campaign, record, earlier)

    def catch_up(self) -> None:
        """Read the file again. If it is failing, the pages stay as they were, and a write will say why."""
        with suppress(RefusalError, UnavailableError):
            self.call(lambda _campaign: None)

    def call(self, work: Callable[[Campaign], T]) -> T:
        with self._lock:
            if self._is_closed:
                raise UnavailableError
            self._campaign.refresh()
            self.snapshot = self._take_snapshot(self.snapshot)
            head = self._campaign.head
            result = work(self._campaign)
            if self._campaign.head != head:
                self.snapshot = self._take_snapshot(self.snapshot)
            return result

    def report(self, trouble: Exception) -> None:
        lines = trouble.problems if isinstance(trouble, RefusalError) else traceback.format_exception(trouble)
        print_lines(lines, warning=True)

    def close(self) -> None:
        """Wait for any work that is under way, and take no more."""
        with self._lock:
            self._is_closed = True


def serve_until_stopped(
    game: Path, host: str, port: int | None, links_file: Path, *, takes_orders: bool | None
) -> None:
    """Serve a campaign, write its links to a file, and wait for Ctrl+C."""
    if links_file.suffix.lower() == game.suffix.lower() or links_file.resolve() == game.resolve():
        raise RefusalError(_("{file}: the links need a file of their own, such as links.json.", file=links_file))
    ensure_qt_application()
    with Campaign(game) as campaign, ExitStack() as opened:
        record = _record_with_a_helper(campaign)
        listener = opened.enter_context(listen_at(host, record.port if port is None else port))
        host, port = listener.getsockname()
        if host == _EVERY_ADDRESS:
            host = next((network.address for network in networks()), THIS_COMPUTER)
        choices = {} if takes_orders is None else {"takes_orders": takes_orders}
        holder = LockedHolder(campaign, host=host, port=port, **choices)
        head = campaign.head
        server = serve(Site(holder), listener)
        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            links = _links_of(replace(record, host=host, port=port), campaign.game)
            write_whole(links_file, json.dumps(links, ensure_ascii=False, indent=1).encode())
            address = f"http://{host}:{port}"
            print_lines(
                [_("Serving at {address}. The links are in {file}. Ctrl+C stops it.", address=address, file=links_file)]
            )
            while True:
                time.sleep(1)
        except KeyboardInterrupt:
            pass
        finally:
            holder.close()
            server.stop()
        if campaign.head != head:
            campaign.back_up()
            print_lines(campaign.backup_warnings, warning=True)


def _record_with_a_helper(campaign: Campaign) -> SiteRecord:
    """Return the site's record. Unless the window has said otherwise, players may give orders."""
    store = campaign.log.store
    stored = stored_site(store)
    record = stored or replace(new_site(), takes_orders=True)
    if not record.helpers:
        record = record.with_helper(_("Helper"))
    if record != stored:
        store_site(store, record)
    return record


def _links_of(record: SiteRecord, game: Game) -> dict[str, object]:
    """Return every link that is not withdrawn, as the file of links has them."""
    links = {guest: link for guest in record.guests(game) if (link := record.link_of(guest))}
    helpers = {record.helpers[guest.id]: link for guest, link in links.items() if guest.role == "helper"}
    return {
        "public": links.get(PUBLIC),
        "helper": next(iter(helpers.values()), None),
        "helpers": helpers,
        "factions": {guest.id: link for guest, link in links.items() if guest.role == "faction"},
        "people": {guest.id: link for guest, link in links.items() if guest.role == "person"},
    }
