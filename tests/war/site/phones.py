"""A real site on loopback, and phones that speak HTTP to it."""

import json
import re
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from voevoda.site.server import listen_at
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import Guest
from voevoda.war.campaign.links import SiteRecord, store_site, stored_site
from voevoda.war.cli.serve import LockedHolder
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.site.routes import _application, serve
from voevoda.war.site.site import Site

LOOPBACK = "127.0.0.1"
USUAL_RECORD = SiteRecord(seed="the same", takes_orders=True, helpers={"1": "Ira", "2": "Oleg"})


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        """What can be read on the page, but for its map."""
        return words_in(self.body.decode())


def words_in(html):
    html = re.sub(r"<figure>.*?</figure>", " ", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Phone:
    """Asks for things under one link."""

    def __init__(self, link, device=LOOPBACK):
        self.link = link
        self._address = urlsplit(link)
        self._device = device

    def ask(self, method, path="", body=None, headers=()):
        address = self._address
        connection = HTTPConnection(address.hostname, address.port, timeout=60, source_address=(self._device, 0))
        with closing(connection):
            connection.request(method, address.path + path, body, dict(headers))
            response = connection.getresponse()
            return Answer(response.status, dict(response.getheaders()), response.read())

    def get(self, path=""):
        return self.ask("GET", path)

    def post(self, path, **fields):
        return self.ask("POST", path, json.dumps(fields), {"Content-Type": "application/json"})

    def send(self, cards, turn=1, **more):
        return self.post("/cards", turn=turn, cards=cards, **more)

    def offers(self, line):
        """Return the lines that the taps on offer would leave."""
        reading = self.post("/check", line=line).json["reading"]
        offers = reading.partition('class="offers"')[2]
        return [unescape(found) for found in re.findall(r'data-line="([^"]*)"', offers)]

    def reading(self, line):
        return words_in(self.post("/check", line=line).json["reading"])


def client_of(campaign):
    """Return Flask's own client for a campaign's site, which needs no socket or thread, and each guest's path."""
    record = stored_site(campaign.log.store)
    links = {(guest.role, guest.id): f"/{record.token_of(guest)}" for guest in record.guests(campaign.game)}
    return _application(Site(LockedHolder(campaign))).test_client(), links


class ServedCampaign:
    """A campaign that is served as `voevoda serve` does it. `campaign` is the master's own connection to the file."""

    def __init__(self, path, record=USUAL_RECORD):
        self.campaign = Campaign(path)
        store_site(self.campaign.log.store, record)
        self._served = Campaign(path)
        listener = listen_at(LOOPBACK, 0)
        self.port = listener.getsockname()[1]
        self.holder = LockedHolder(self._served, host=LOOPBACK, port=self.port)
        self.troubles = []
        self.holder.report = self.troubles.append
        self._server = serve(Site(self.holder), listener)

    def phone(self, role, key="", device=LOOPBACK):
        token = stored_site(self.campaign.log.store).token_of(Guest(role, key))
        return Phone(f"http://{LOOPBACK}:{self.port}/{token}", device)

    def change(self, how):
        """Store what a function makes of the site's record."""
        store = self.campaign.log.store
        store_site(store, how(stored_site(store)))

    @property
    def draft(self):
        self.campaign.refresh()
        return self.campaign.draft

    @property
    def cards(self):
        return [write_card(card) for card in self.draft.cards.values()]

    def commit(self):
        self.campaign.refresh()
        self.campaign.commit(backed_up=False)

    def close(self):
        self.holder.close()
        self._server.stop()
        self._served.close()
        self.campaign.close()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()
