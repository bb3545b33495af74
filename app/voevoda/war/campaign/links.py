"""The local site's secret links, and how the master has set the site up. They stand outside the log."""

import hmac
import secrets
from base64 import b32encode
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.storage.store import Store, encode
from voevoda.war.campaign.entries import Guest
from voevoda.war.rules.model.state import Game

USUAL_PORT = 8642
PUBLIC = Guest("public")
MOST_HELPERS = 30

_ROW = 3  # of the table `choices`
_TOKEN_BYTES = 15  # 120 bits, which make 24 letters and digits


class SiteRecord(Struct, frozen=True):
    """What is stored of the site. Add fields with defaults, and never change one.

    A link is worked out from the seed, so a person who joins the game has one with nothing stored.
    """

    seed: str
    host: str = ""  # the address that was last served from the window
    port: int = USUAL_PORT
    takes_orders: bool = False  # whether factions and people may give orders
    links_on_slips: bool = False
    helpers: dict[str, str] = {}  # names, by id
    renewals: dict[str, int] = {}  # how many times each link has been renewed
    withdrawn: tuple[str, ...] = ()

    def is_withdrawn(self, guest: Guest) -> bool:
        return _key_of(guest) in self.withdrawn

    def token_of(self, guest: Guest) -> str | None:
        """Return the secret part of a guest's link, or None if it is withdrawn."""
        if self.is_withdrawn(guest):
            return None
        key = _key_of(guest)
        message = f"{key}\0{self.renewals.get(key, 0)}"
        signature = hmac.digest(self.seed.encode(), message.encode(), "sha256")
        return b32encode(signature[:_TOKEN_BYTES]).decode().lower()

    def link_of(self, guest: Guest) -> str | None:
        """Return a guest's whole link, or None if it is withdrawn."""
        token = self.token_of(guest)
        return token and f"http://{self.host}:{self.port}/{token}"

    def guests(self, game: Game) -> Iterator[Guest]:
        """Yield everyone who can have a link."""
        state = game.state
        yield PUBLIC
        yield from (Guest("helper", key) for key in self.helpers)
        yield from (Guest("faction", key) for key, faction in state.factions.items() if not faction.retired)
        for key, person in state.people.items():
            if not person.gone and not state.factions[person.faction].retired:
                yield Guest("person", key)

    def name_of(self, guest: Guest, game: Game) -> Name:
        """Return what a guest is called."""
        match guest.role:
            case "helper":
                return Name(self.helpers[guest.id])
            case "faction":
                return game.state.factions[guest.id].name
            case "person":
                return game.state.people[guest.id].name
        return Name(_("The public page"))

    def with_link_withdrawn(self, guest: Guest) -> "SiteRecord":
        """Return the record with no link for this guest."""
        return replace(self, withdrawn=tuple(sorted({*self.withdrawn, _key_of(guest)})))

    def with_link_renewed(self, guest: Guest) -> "SiteRecord":
        """Return the record with a new link for this guest, in place of any other."""
        key = _key_of(guest)
        renewals = self.renewals | {key: self.renewals.get(key, 0) + 1}
        return replace(self, renewals=renewals, withdrawn=tuple(other for other in self.withdrawn if other != key))

    def with_all_links_renewed(self) -> "SiteRecord":
        """Return the record with a new link for everyone who has one."""
        return replace(self, seed=new_site().seed)

    def with_helper(self, typed_name: str) -> "SiteRecord":
        """Return the record with one more helper, who is the last of them."""
        name = " ".join(typed_name.split())[:LONGEST_NAME]
        if not name:
            raise RefusalError(_("A helper needs a name, which the journal will show."))
        if name.casefold() in map(str.casefold, self.helpers.values()):
            raise RefusalError(_("There is a helper called “{name}” already.", name=excerpt(name)))
        if len(self.helpers) >= MOST_HELPERS:
            raise RefusalError(_("There can be at most {limit} helpers.", limit=MOST_HELPERS))
        return replace(self, helpers=self.helpers | {str(len(self.helpers) + 1): name})


def new_site() -> SiteRecord:
    """Return the record of a site that has never been turned on."""
    return SiteRecord(secrets.token_hex(32))


def _key_of(guest: Guest) -> str:
    return f"{guest.role}:{guest.id}"


def stored_site(store: Store) -> SiteRecord | None:
    """Return what is stored of the site, if it has ever been turned on."""
    for row in store.rows("choices", "id = ?", _ROW):
        record: SiteRecord = store.decode("choices", row, "body", SiteRecord)
        return record
    return None


def store_site(store: Store, record: SiteRecord) -> None:
    """Store the site's record in place of any other."""
    with store.writing():
        store.put("choices", {"id": _ROW, "body": encode(record)})
