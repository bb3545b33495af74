"""One request by one guest, and the frame round every page."""

import math
from datetime import datetime
from hashlib import sha256
from http import HTTPStatus
from typing import NamedTuple

from flask import render_template

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.site.errors import RequestRefusedError
from voevoda.war.campaign.clock_face import face_of
from voevoda.war.campaign.entries import Guest, Sender
from voevoda.war.site.site import Site
from voevoda.war.site.snapshot import Snapshot

_RECEIPT_LENGTH = 20


class Clock(NamedTuple):
    """The countdown, as a page shows it and goes on with it."""

    stage: str = ""  # it is empty if the game has no clock
    figures: str = ""
    words: str = ""
    seconds: int = 0  # that are left, if they are running


class Visit(NamedTuple):
    """Who asks, and how the campaign stood when they did."""

    site: Site
    snapshot: Snapshot
    guest: Guest
    token: str
    time: datetime

    @property
    def name(self) -> str:
        return str(self.snapshot.record.name_of(self.guest, self.snapshot.game))

    @property
    def faction(self) -> Faction | None:
        """The faction of a player's link."""
        state = self.snapshot.game.state
        if self.guest.role == "person":
            return state.factions[state.people[self.guest.id].faction]
        return state.factions[self.guest.id] if self.guest.role == "faction" else None

    @property
    def is_late(self) -> bool:
        countdown = self.snapshot.countdown
        return countdown is not None and countdown.is_late(self.time)

    @property
    def clock(self) -> Clock:
        countdown = self.snapshot.countdown
        if countdown is None:
            return Clock()
        face = face_of(countdown)
        is_running = face.stage in ("running", "closing")
        seconds = math.ceil(countdown.time_left(self.time).total_seconds()) if is_running else 0
        figures = "" if face.stage == "over" else face.figures
        return Clock(face.stage, figures, " · ".join(filter(None, (face.state, face.deadline))), seconds)

    def with_latest_snapshot(self) -> "Visit":
        """Return the same visit, with the campaign as it stands now."""
        return self._replace(snapshot=self.site.holder.snapshot)

    def sender(self, turn: int, key: str) -> Sender:
        """Return who is sending. The receipt tells nothing but the link, the turn and the sending's own key."""
        receipt = sha256(f"{self.token}\0{turn}\0{key}".encode()).hexdigest().upper()[:_RECEIPT_LENGTH]
        return Sender(self.guest, self.snapshot.record.name_of(self.guest, self.snapshot.game), receipt)

    def tabs(self) -> dict[str, str]:
        """Return the titles of the guest's main pages, by their paths under the link."""
        if self.guest.role == "helper":
            return {"": _("Cards"), "/photos": _("Photo"), "/tally": _("Tally"), "/counter": _("Counter")}
        if self.faction and self.snapshot.record.takes_orders:
            return {"": _("Report"), "/orders": _("Orders")}
        return {}

    def render(self, template: str, tab: str = "", /, **values: object) -> str:
        """Return a page. Its template is given nothing of the snapshot but what is named here."""
        state = self.snapshot.game.state
        return render_template(
            template,
            link=f"/{self.token}",
            whose=self.name if self.guest.role != "public" else str(state.title),
            campaign=str(state.title),
            faction=self.faction,
            turn=state.turn,
            clock=self.clock,
            tabs=self.tabs(),
            tab=tab,
            **values,
        )


def no_such_page() -> RequestRefusedError:
    """Return the refusal of a page that this link does not have."""
    return RequestRefusedError(HTTPStatus.NOT_FOUND, _("There is no such page."))
