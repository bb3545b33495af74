"""What players write: a card for a unit, or a global form for a faction.

A card has a *head*, which says whose it is, and a row of *boxes* with one action in each. The head of a unit's card is
the unit's code. The head of a global form is "@" and the faction's id.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from voevoda.base.codes import code_key, in_code_order


class _Action(Struct, frozen=True, tag_field="action", tag=str.lower, omit_defaults=True):
    """What one box of a card tells its unit to do."""


class Wait(_Action, frozen=True):
    """Do nothing for one phase (T2)."""


class Move(_Action, frozen=True):
    """Go to a linked sector (P1)."""

    to: str


class Embark(_Action, frozen=True):
    """Board a fleet in a linked sea sector (S2)."""

    sector: str | None = None


class Load(_Action, frozen=True):
    """Take a unit aboard: the named one, or else any (S3)."""

    unit: str | None = None


class Unload(_Action, frozen=True):
    """Land the fleet's passenger (S4)."""

    county: str | None = None


class Pillage(_Action, frozen=True):
    """Mark the army's county, so that its enterprises are destroyed (C2)."""


class Hide(_Action, frozen=True):
    """Hide where the unit stands (H1)."""


class Play(_Action, frozen=True):
    """Play the operation card or ability card that has this serial, on these targets (O2)."""

    serial: str
    sector: str | None = None
    unit: str | None = None
    enterprise: str | None = None  # The name is kept as written, since whether there is such an enterprise is a secret.
    price: int | None = None
    item: str | None = None
    more_sectors: tuple[str, ...] = ()
    more_units: tuple[str, ...] = ()

    @classmethod
    def of(cls, serial: str, sectors: Sequence[str] = (), units: Sequence[str] = (), **other_fields: Any) -> "Play":
        """Return a play on any number of sectors and units."""
        return cls(
            serial,
            sector=sectors[0] if sectors else None,
            unit=units[0] if units else None,
            more_sectors=tuple(sectors[1:]),
            more_units=tuple(units[1:]),
            **other_fields,
        )

    @property
    def sectors(self) -> tuple[str, ...]:
        """All the sectors that it names, in the order written."""
        return (self.sector, *self.more_sectors) if self.sector else ()

    @property
    def units(self) -> tuple[str, ...]:
        """All the units that it names, in the order written."""
        return (self.unit, *self.more_units) if self.unit else ()


class Nonsense(_Action, frozen=True):
    """A box that the master stored as the player wrote it. It is void (T3)."""

    text: str
    lost_its_sector: bool = False  # it was a sound action, until a change of map took away a sector that it names


Action = Wait | Move | Embark | Load | Unload | Pillage | Hide | Play | Nonsense


def form_head_of(faction: str) -> str:
    """Return the head of a faction's global form."""
    return f"@{faction}"


def is_form(head: str) -> bool:
    """Return whether this is the head of a global form, and not a unit's code."""
    return head.startswith("@")


def faction_of_form(head: str) -> str:
    """Return the faction whose global form has this head."""
    return head.removeprefix("@")


class Box(Struct, frozen=True, gc=False):
    """One action's place on a card. Boxes are numbered from 1, as written; 0 stands for a box that nobody wrote."""

    head: str
    number: int


class Card(Struct, frozen=True):
    """One unit's orders for a turn, or one faction's global form."""

    head: str
    actions: tuple[Action, ...] = ()

    @property
    def is_form(self) -> bool:
        return is_form(self.head)

    def boxes(self) -> list[tuple[Box, Action]]:
        """Return each box of the card with the action in it."""
        return [(Box(self.head, number), action) for number, action in enumerate(self.actions, start=1)]


# A change of map; a deed that took the card's unit or operation away; a correction of the card; or one of an earlier
# turn, after which the card names something that is not there.
CardChangeCause = Literal["map", "deed", "correction", "stranded"]


class CardChange(Struct, frozen=True):
    """Says that the card with this head does not stand as it was handed in."""

    head: str
    faction: str  # the one that wrote it, whose unit it may no longer be
    written: Card | None  # None if a correction has entered a card where there was none
    cause: CardChangeCause


def latest_cards(cards: Iterable[Card]) -> dict[str, Card]:
    """Return the cards that count, by head in code order, once these are handed in one after another."""
    by_head: dict[str, Card] = {}
    for card in cards:
        by_head[card.head] = merge_cards(by_head.get(card.head), card)
    return {head: by_head[head] for head in in_code_order(by_head)}


def merge_cards(earlier: Card | None, later: Card) -> Card:
    """Return the card that counts when a later card is handed in with the same head as an earlier one.

    A unit's later card replaces its earlier one. Global forms add up, and a play replaces only one of the same serial.
    """
    if not is_form(later.head):
        return later
    plays = _plays_on(later)
    if earlier:
        replaced_serials = {play.serial for play in plays}
        plays += [play for play in _plays_on(earlier) if play.serial not in replaced_serials]
    # They are sorted so that the order of entry leaves no trace (T4).
    plays.sort(key=lambda play: code_key(play.serial))
    return Card(later.head, tuple(plays))


def _plays_on(card: Card) -> list[Play]:
    return [action for action in card.actions if isinstance(action, Play)]


def serials_on(card: Card) -> list[str]:
    """Return the serials of the operation cards that a card plays."""
    return [play.serial for play in _plays_on(card)]


def without_plays(card: Card, serials: Container[str]) -> Card:
    """Return a card that does not play these operation cards. A unit that has nothing else to do waits."""
    actions = tuple(action for action in card.actions if not (isinstance(action, Play) and action.serial in serials))
    return Card(card.head, actions if actions or card.is_form else (Wait(),))


def card_from_boxes(head: str, boxes: Iterable[Sequence[Action]]) -> Card:
    """Make a card from what each box holds. On a unit's card, an empty box with a filled one after it is a wait."""
    actions: list[Action] = []
    empty_boxes = 0
    for box in boxes:
        if not box:
            empty_boxes += 1
            continue
        if not is_form(head):
            actions += [Wait()] * empty_boxes
        actions += box
        empty_boxes = 0
    return Card(head, tuple(actions))
