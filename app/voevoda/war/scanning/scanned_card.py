"""What has been read from one tick card."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.scanning.flaws import Doubt
from voevoda.war.printing.ticks.layout import TickLayout


class ScannedCard(NamedTuple):
    """One card in a picture. It is sure if there is no reason to doubt it."""

    file: str  # the picture's name
    unit: str  # empty if the card does not tell
    reasons: tuple[str, ...]  # for the master to look at it, in words
    picture: bytes  # a WebP: of the card if it has a layout, and otherwise of the whole photograph
    corners: list[list[int]]  # in the photograph's pixels
    code: bytes = b""
    layout: TickLayout | None = None  # None if it is seen but not read
    marked: tuple[int, ...] = ()  # places in the layout's list of boxes
    doubts: tuple[Doubt, ...] = ()
    is_foreign: bool = False  # it is of another turn or campaign

    @property
    def is_sure(self) -> bool:
        return not self.reasons

    @property
    def choices(self) -> list[list[str]]:
        """The actions that are marked in each phase, as they would be typed in English."""
        if self.layout is None:
            return []
        boxes = [self.layout.boxes[index] for index in self.marked]
        return [[box.action for box in boxes if box.phase == phase] for phase in range(1, self.layout.phases + 1)]

    @property
    def actions(self) -> list[str]:
        """Each phase's action. It is empty if no box is marked, or if several are."""
        return [marked[0] if len(marked) == 1 else "" for marked in self.choices]

    def doubted(self, reason: str) -> "ScannedCard":
        """Return the same card, with one more reason to look at it."""
        return self._replace(reasons=(*self.reasons, reason))


def with_repeats_doubted(cards: Sequence[ScannedCard]) -> list[ScannedCard]:
    """Return the cards, with a doubt about each of a unit that has several. Another turn's card does not count."""
    counts = Counter(card.unit for card in cards if card.unit and not card.is_foreign)
    reason = _("This unit has more than one card.")
    return [card.doubted(reason) if counts[card.unit] > 1 and not card.is_foreign else card for card in cards]
