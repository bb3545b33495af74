"""The pictures of tick cards that a campaign keeps, and the cards that their boxes stand for."""

from collections.abc import Sequence

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _, using_language
from voevoda.storage.store import Store
from voevoda.war.campaign.card_sources import is_by_a_person
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, PhotoDoubted
from voevoda.war.rules.model.cards import Action, Card, Wait, card_from_boxes
from voevoda.war.rules.orders.reader import Reader
from voevoda.war.rules.orders.tokens import UnreadableError
from voevoda.war.rules.orders.writer import write_action, write_card


def store_pictures(store: Store, turn: int, pictures: Sequence[tuple[str, bytes]]) -> range:
    """Store pictures, each of which comes with its unit, and return their ids."""
    with store.writing():
        first_id = store.next_id("pictures")
        rows = (
            {"id": row_id, "turn": turn, "unit": unit, "webp": webp}
            for row_id, (unit, webp) in enumerate(pictures, start=first_id)
        )
        store.append("pictures", rows)
    return range(first_id, first_id + len(pictures))


def stored_picture(store: Store, picture: int) -> bytes:
    """Return a picture as the bytes of a WebP file."""
    return bytes(store.row("pictures", picture)["webp"])


def card_of_boxes(reader: Reader, unit: str, actions: Sequence[str]) -> Card:
    """Read the ticked box of each phase by the grammar of typed cards. With no tick at all, the unit waits."""
    if unit not in reader.game.state.units:
        raise RefusalError(_("The unit is no longer in play."))
    card = card_from_boxes(unit, [_read_box(reader, unit, text) for text in actions])
    return card if card.actions else Card(unit, (Wait(),))


def edits_for_punctual_pile(draft: Draft, reader: Reader) -> list[CardEntered | PhotoDoubted]:
    """Return what to store if the photographed cards that wait as late came in time after all.

    Those with nothing else against them become cards, unless their units have been given others meanwhile.
    """
    handed_in = cards_handed_in(draft)
    edits: list[CardEntered | PhotoDoubted] = []
    for doubt in draft.doubted_photos.values():
        if not doubt.late:
            continue
        if doubt.reasons:
            edits.append(replace(doubt, late=False, sender=None))
            continue
        try:
            card = card_of_boxes(reader, doubt.unit, [choices[0] for choices in doubt.choices])
            if handed_in.get(card.head, card) != card:
                raise RefusalError(_("This unit has more than one card."))
        except RefusalError as refusal:
            edits.append(replace(doubt, reasons=refusal.problems, late=False, sender=None))
        else:
            edits.append(CardEntered(write_card(card), card, photo=doubt.photo))
    return edits


def cards_handed_in(draft: Draft) -> dict[str, Card]:
    """Return the turn's cards by head, without those of standing orders or the computer, which are nobody's word."""
    last_entries = {entry.card.head: entry for entry in draft.typed}
    return {head: card for head, card in draft.cards.items() if is_by_a_person(last_entries[head])}


def _read_box(reader: Reader, unit: str, text: str) -> tuple[Action, ...]:
    if not text:
        return ()
    is_move = text in reader.game.board.sectors
    try:
        actions = reader.read_box(unit, f">{text}" if is_move else text).card.actions
    except UnreadableError:
        actions = ()
    # After a change of map the grammar could take a lost code for some other, and a tick must never be guessed at.
    with using_language("en"):
        is_as_printed = list(map(write_action, actions)) == [text]
    if not is_as_printed:
        raise RefusalError(
            _("“{action}” is ticked, but the game has changed, and it can no longer be done.", action=text)
        )
    return actions
