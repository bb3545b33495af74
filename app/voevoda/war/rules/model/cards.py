"""What players write: a card for a unit, or a global form for a faction."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from voevoda.base.codes import code_key


class _Action(Struct, frozen=True, tag_field="action", tag=str.lower, omit_defaults=True):
    pass


class Wait(_Action, frozen=True):
    pass


class Move(_Action, frozen=True):
    to: str


class Embark(_Action, frozen=True):
    sector: str | None = None


class Load(_Action, frozen=True):
    unit: str | None = None


class Unload(_Action, frozen=True):
    county: str | None = None


class Pillage(_Action, frozen=True):
    pass


class Hide(_Action, frozen=True):
    pass


class Play(_Action, frozen=True):
    serial: str
    sector: str | None = None
    unit: str | None = None
    enterprise: str | None = None  # as written: whether there is one is a secret
    price: int | None = None
    item: str | None = None
    more_sectors: tuple[str, ...] = ()
    more_units: tuple[str, ...] = ()

    @classmethod
    def of(cls, serial: str, sectors: Sequence[str] = (), units: Sequence[str] = (), **more: Any) -> "Play":
        sector, unit = (next(iter(some), None) for some in (sectors, units))
        return cls(serial, sector, unit, more_sectors=tuple(sectors[1:]), more_units=tuple(units[1:]), **more)

    @property
    def sectors(self) -> tuple[str, ...]:
        return (self.sector, *self.more_sectors) if self.sector else ()

    @property
    def units(self) -> tuple[str, ...]:
        return (self.unit, *self.more_units) if self.unit else ()


class Nonsense(_Action, frozen=True):
    """A box that the master stored as the player wrote it. It is void (T3)."""

    text: str


Action = Wait | Move | Embark | Load | Unload | Pillage | Hide | Play | Nonsense


def form_of(faction: str) -> str:
    """The head of its global form."""
    return f"@{faction}"


def is_form(head: str) -> bool:
    return head.startswith("@")


def faction_of_form(head: str) -> str:
    return head.removeprefix("@")


class Box(Struct, frozen=True, gc=False):
    """One action's place on a card. Boxes are numbered from 1, as written; 0 is a card that nobody wrote."""

    head: str
    number: int


class Card(Struct, frozen=True):
    head: str  # a unit's code, or "@" and a faction's id
    actions: tuple[Action, ...] = ()

    @property
    def is_form(self) -> bool:
        return is_form(self.head)

    def boxes(self) -> list[tuple[Box, Action]]:
        return [(Box(self.head, number), action) for number, action in enumerate(self.actions, start=1)]


def stack(cards: Iterable[Card]) -> dict[str, Card]:
    """The cards that stand, by head in code order, once these are handed in one after another."""
    standing: dict[str, Card] = {}
    for card in cards:
        standing[card.head] = on_top_of(standing.get(card.head), card)
    return dict(sorted(standing.items(), key=lambda item: code_key(item[0])))


def on_top_of(earlier: Card | None, later: Card) -> Card:
    """A unit's later card replaces its earlier one. Global forms add up, and only a serial replaces."""
    if not later.is_form:
        return later
    plays = [action for action in later.actions if isinstance(action, Play)]
    serials = {play.serial for play in plays}
    if earlier:
        plays += [action for action in earlier.actions if isinstance(action, Play) and action.serial not in serials]
    # Sorted, so that the order of entry leaves no trace (T4).
    return Card(later.head, tuple(sorted(plays, key=lambda play: code_key(play.serial))))


def card_from_boxes(head: str, boxes: Iterable[Sequence[Action]]) -> Card:
    """On a unit's card, an empty box with a filled one after it is a wait."""
    actions: list[Action] = []
    empty = 0
    for box in boxes:
        if box:
            actions += [Wait()] * (0 if is_form(head) else empty) + list(box)
        empty = 0 if box else empty + 1
    return Card(head, tuple(actions))
