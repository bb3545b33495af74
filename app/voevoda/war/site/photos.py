"""A helper's photographs of tick cards."""

from collections.abc import Container, Iterator
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flask import render_template, request

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.site import limits
from voevoda.site.errors import RequestRefusedError
from voevoda.site.guards import require_type
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, Edit, PhotoDoubted, Sender
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.site.sendings import Sending, Store, store_once
from voevoda.war.site.site import laptop_is_busy
from voevoda.war.site.visit import Visit

if TYPE_CHECKING:  # OpenCV is slow to load
    from voevoda.war.scanning.scanned_card import ScannedCard

_SECONDS_IN_QUEUE = 15
_LONGEST_KEY = 100


class _Outcome(NamedTuple):
    text: str
    tone: str


def photos_page(visit: Visit) -> str:
    """Return the page that opens the phone's camera."""
    return visit.render("photos.html", "/photos", is_late=visit.is_late, largest=limits.LARGEST_UPLOAD)


def store_photo(visit: Visit) -> dict[str, object]:
    """Read the picture that is the request's body. Its sure cards are stored, and the others wait on the laptop."""
    require_type("application/octet-stream")
    sending = Sending(turn=request.args.get("turn", 0, type=int), key=request.args.get("key", "")[:_LONGEST_KEY])
    is_late = visit.is_late and "in_time" not in request.args
    already_in: list[ScannedCard] = []
    warnings: list[str] = []

    def prepare(visit: Visit) -> Store:
        cards = _read(visit)

        def store(campaign: Campaign, sender: Sender) -> None:
            from voevoda.war.scanning.intake import take_in

            intake = take_in(campaign, cards, "phone", late=is_late, sender=sender)
            already_in.extend(intake.already_in)
            warnings.extend(intake.warnings)

        return store

    stored = store_once(visit, sending, prepare, content=f"photo {visit.time}")
    site = visit.site
    outcomes = [
        *_outcomes_of(list(stored.edits)),
        *(_outcome_of_repeat(card, site.holder.snapshot.doubted) for card in already_in),
        *(_Outcome(warning, "warning") for warning in warnings),
    ]
    count = len(stored.edits) + len(already_in)
    return {
        "turn": sending.turn,
        "receipt": stored.receipt,
        "message": _("Cards found: {count}. Count them against those in the picture.", count=count),
        "parts": {"outcomes": render_template("outcomes.html", outcomes=outcomes)},
    }


def _read(visit: Visit) -> list["ScannedCard"]:
    """Read the picture outside the turnstile, since it takes seconds, most of which leave Python free."""
    site = visit.site
    with site.turnstile.stepped_aside():
        if not site.reading_photo.acquire(timeout=_SECONDS_IN_QUEUE):
            raise laptop_is_busy()
        try:
            from voevoda.war.scanning.card_reader import CardReader

            name = Path(excerpt(request.args.get("name", "")).replace("\\", "/")).name or _("photo")
            return site.on_campaign(CardReader).read_upload(request.get_data(), name)
        except RefusalError as refusal:
            raise RequestRefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, *refusal.problems) from None
        finally:
            site.reading_photo.release()


def _waits_for_master(unit: str, cause: str) -> _Outcome:
    return _Outcome(_("{unit} waits for the master. {cause}", unit=unit or "?", cause=cause), "warning")


def _outcome_of_repeat(card: "ScannedCard", doubted: Container[str]) -> _Outcome:
    if card.unit in doubted or not card.unit:
        return _waits_for_master(card.unit, cause="")
    return _Outcome(_("{unit}: already in", unit=card.unit), "faint")


def _outcomes_of(edits: list[Edit]) -> Iterator[_Outcome]:
    for edit in edits:
        if isinstance(edit, PhotoDoubted):
            cause = " ".join(edit.reasons) or _("This card came in after the deadline.")
            yield _waits_for_master(edit.unit, cause)
    for edit in edits:
        if isinstance(edit, CardEntered):
            yield _Outcome(f"✓ {write_card(edit.card)}", "good")
