"""The campaign's record of the tick cards that have been printed, from which each is read as it was printed."""

from collections.abc import Iterable
from typing import NamedTuple

from voevoda.storage.store import Store, encode
from voevoda.war.printing.ticks.layout import TickLayout


class TickCard(NamedTuple):
    """A card that is ready to be printed."""

    layout: TickLayout
    code: bytes
    is_on_roll: bool = False


def remember_tick_cards(store: Store, cards: Iterable[TickCard]) -> None:
    """Store the layouts of those cards that the campaign does not have yet."""
    by_code = {card.code.hex(): card.layout for card in cards}
    if not by_code:
        return
    with store.writing():
        first_turn = min(layout.turn for layout in by_code.values())
        stored = {code for (code,) in store.values("SELECT code FROM tick_cards WHERE turn >= ?", first_turn)}
        new_cards = [(code, layout) for code, layout in by_code.items() if code not in stored]
        rows = (
            {"id": row_id, "code": code, "turn": layout.turn, "unit": layout.unit, "layout": encode(layout)}
            for row_id, (code, layout) in enumerate(new_cards, start=store.next_id("tick_cards"))
        )
        store.append("tick_cards", rows)


def printed_since(store: Store, turn: int) -> dict[bytes, TickLayout]:
    """Return the layouts of the cards for this turn and for any later one, by their codes."""
    rows = store.attachments("tick_cards", "turn >= ?", turn)
    return {bytes.fromhex(row["code"]): store.decode("tick_cards", row, "layout", TickLayout) for row in rows}
