"""Stores the tick cards that have been read: the sure ones as cards, and the others as doubts for the master."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.scanning.flaws import Cause
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered, Outline, Photo, PhotoDoubted, PictureSource, Sender
from voevoda.war.campaign.photos import card_of_boxes, cards_handed_in, store_pictures, stored_picture
from voevoda.war.files.card_batch import CardBatch
from voevoda.war.printing.ticks.layout import Rect, TickLayout
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.orders.reader import Reader, Reading
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.turn.resolve import resolve_until_battles
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.scanning.scanned_card import ScannedCard
from voevoda.war.text.names import Names


class Intake(NamedTuple):
    """What has become of some scanned cards."""

    stored: list[CardEntered]
    doubted: list[ScannedCard]
    already_in: list[ScannedCard]  # they say just what is stored
    warnings: list[str]  # about the stored cards, each with its unit


class _Sorted(NamedTuple):
    sure: list[tuple[ScannedCard, Card]]
    doubted: list[ScannedCard]
    already_in: list[ScannedCard]


def take_in(
    campaign: Campaign,
    cards: Sequence[ScannedCard],
    source: PictureSource,
    *,
    late: bool,
    can_ask: bool = True,
    sender: Sender | None = None,
) -> Intake:
    """Store cards as one act.

    Late cards wait for the master too. If there is no master to ask, the doubtful ones are not stored, the late ones
    are only marked, and a sure one replaces its unit's earlier card.
    """
    earlier = campaign.draft.cards_without_computers()
    sure, doubted, already_in = _sort_out(campaign, cards, may_replace=not can_ask)
    if late and can_ask:
        doubted += [scanned for scanned, _card in sure]
        sure = []
    to_ask = doubted if can_ask else []
    kept = [*(scanned for scanned, _card in sure), *to_ask]
    if not kept:
        return Intake([], doubted, already_in, [])
    pictures = store_pictures(campaign.log.store, campaign.turn, [(card.unit, card.picture) for card in kept])
    photos = (Photo(picture, source, card.file) for picture, card in zip(pictures, kept, strict=True))
    stored = [
        CardEntered(write_card(card), card, late=late, photo=next(photos), sender=sender) for _scanned, card in sure
    ]
    doubts = [replace(_doubt_about(card, next(photos), late=late), sender=sender) for card in to_ask]
    campaign.record([*stored, *doubts])
    return Intake(stored, doubted, already_in, _warnings_about(stored, earlier, campaign))


def _sort_out(campaign: Campaign, cards: Sequence[ScannedCard], *, may_replace: bool) -> _Sorted:
    reader = Reader(campaign.game)
    draft = campaign.draft
    handed_in = cards_handed_in(draft)
    in_doubt = {doubt.unit for doubt in draft.doubted_photos.values() if doubt.choices}
    seen_before = set() if may_replace else _pictures_with_master(campaign)
    result = _Sorted([], [], [])
    for scanned in cards:
        if scanned.picture in seen_before:  # the same file has been dropped again
            result.already_in.append(scanned)
            continue
        if not scanned.is_sure:
            result.doubted.append(scanned)
            continue
        try:
            card = card_of_boxes(reader, scanned.unit, scanned.actions)
        except RefusalError as refusal:
            result.doubted.append(scanned.doubted(str(refusal)))
            continue
        if handed_in.get(card.head) == card:
            result.already_in.append(scanned)
        elif (card.head in handed_in or card.head in in_doubt) and not may_replace:
            result.doubted.append(scanned.doubted(_("This unit has more than one card.")))
        else:
            result.sure.append((scanned, card))
    return result


def _pictures_with_master(campaign: Campaign) -> set[bytes]:
    """Return the pictures of this turn's cards that wait for the master, or that the master has settled."""
    draft = campaign.draft
    settled = [entry for entry in draft.typed if draft.cards.get(entry.card.head) == entry.card]
    ids = [entry.photo.picture for entry in settled if entry.photo and entry.photo.is_settled]
    return {stored_picture(campaign.log.store, picture) for picture in (*ids, *draft.doubted_photos)}


def _doubt_about(card: ScannedCard, photo: Photo, *, late: bool) -> PhotoDoubted:
    layout = card.layout
    if layout is None:
        return PhotoDoubted(photo, "" if card.is_foreign else card.unit, card.reasons, needs_thought=True, late=late)
    places = [doubt.place for doubt in card.doubts if doubt.place]
    choices = [tuple(_choices_in(phase, card, layout, places)) for phase in range(1, layout.phases + 1)]
    is_written_on = any(doubt.cause in (Cause.WRITING, Cause.STRAY_INK) for doubt in card.doubts)
    return PhotoDoubted(
        photo,
        card.unit,
        card.reasons,
        tuple(choices),
        marks=tuple(_on_picture(layout.boxes[index].rect, layout) for index in card.marked),
        doubts=tuple(_on_picture(place, layout) for place in places),
        needs_thought=is_written_on or card.is_foreign,
        late=late,
    )


def _choices_in(phase: int, card: ScannedCard, layout: TickLayout, doubts: Sequence[Rect]) -> Iterator[str]:
    """Yield what a phase may say: first its clear marks, then its doubtful ones, and last no mark at all."""
    boxes = [layout.boxes[index] for index in card.marked if layout.boxes[index].phase == phase]
    doubted = [box for box in boxes if any(_overlap(box.rect, place) for place in doubts)]
    yield from (box.action for box in boxes if box not in doubted)
    yield from (box.action for box in doubted)
    if doubted == boxes:
        yield ""


def _overlap(first: Rect, second: Rect) -> bool:
    left, top, width, height = first
    other_left, other_top, other_width, other_height = second
    overlaps_across = left < other_left + other_width and other_left < left + width
    overlaps_down = top < other_top + other_height and other_top < top + height
    return overlaps_across and overlaps_down


def _on_picture(rect: Rect, layout: TickLayout) -> Outline:
    """Return a rectangle in shares of the card's width and height."""
    card_width, card_height = layout.size
    sides = (card_width, card_height, card_width, card_height)
    x, y, width, height = (round(float(length) / side, 4) for length, side in zip(rect, sides, strict=True))
    return x, y, width, height


def _warnings_about(stored: Sequence[CardEntered], earlier: dict[str, Card], campaign: Campaign) -> list[str]:
    batch = CardBatch()
    for entry in stored:
        batch.add(entry.card.head, entry.text, Reading(entry.card))
    steps = resolve_until_battles(campaign.game, list(campaign.draft.cards.values()), campaign.draft.rulings)
    lines = batch.warnings(earlier, steps, Names(master_view(campaign.game)))
    return [f"⚠ {line.place}: {note.removeprefix(f'{line.place}: ')}" for line, notes in lines for note in notes]
