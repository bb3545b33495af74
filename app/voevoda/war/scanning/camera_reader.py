"""Reads cards that are shown to a camera one after another, and gives each once."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import cv2

from voevoda.base.language import _
from voevoda.scanning.camera import Camera
from voevoda.scanning.finding import find_codes
from voevoda.scanning.flaws import Cause
from voevoda.scanning.form import Pixels
from voevoda.scanning.pictures import Picture
from voevoda.war.scanning.card_reader import CardReader
from voevoda.war.scanning.scanned_card import ScannedCard

# In frames.
_AGREEING = 2  # that give a card the same reading, before it is believed
_PATIENCE = 10  # for a card that is moving or partly covered to come to rest
_AWAY = 4  # without a card, before it counts as another when it is seen again

_PREVIEW_WIDTH = 960
_OF_THE_PICTURE = (Cause.BLURRED, Cause.CUT, Cause.GLARE)  # the next frame may be free of these


class Frame(NamedTuple):
    """What has come of one frame."""

    preview: Pixels  # in RGB
    cards: list[ScannedCard]  # those whose reading has just become final
    has_unread_card: bool


@dataclass
class _Showing:
    """One card's time in front of the camera."""

    readings: list[ScannedCard] = field(default_factory=list)
    frames_away: int = 0
    is_done: bool = False

    def verdict(self) -> ScannedCard | None:
        """Return the card's final reading, or None if more frames are needed."""
        clear = [card for card in self.readings if not _is_poorly_seen(card)]
        latest = clear[-_AGREEING:]
        if len(latest) == _AGREEING and len({(card.marked, card.reasons) for card in latest}) == 1:
            # A softer frame can lose a faint mark, so a doubt that two frames have shown is not forgotten.
            doubtful = [card for card in clear if not card.is_sure]
            return doubtful[-1] if len(doubtful) >= _AGREEING else latest[-1]
        if len(self.readings) < _PATIENCE:
            return None
        best = min(reversed(clear or self.readings), key=lambda card: len(card.reasons))
        return best.doubted(_("The camera did not see the same thing twice.")) if best.is_sure else best


def _is_poorly_seen(card: ScannedCard) -> bool:
    return any(doubt.cause in _OF_THE_PICTURE for doubt in card.doubts)


class CameraReader:
    """Follows each card from frame to frame. It must be used by one thread at a time."""

    def __init__(self, source: int | Path, reader: CardReader) -> None:
        self.turn = reader.turn
        self._camera = Camera(source)
        self._reader = reader
        self._showings: dict[bytes, _Showing] = {}  # by code

    def read_frame(self) -> Frame:
        """Take the next frame, and read whichever of its cards are not yet done."""
        pixels = self._camera.next_frame()
        codes = {code.data for code in find_codes(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))}
        done = {code for code, showing in self._showings.items() if showing.is_done}
        cards = [] if codes and codes <= done else self._reader.read(Picture("", pixels))
        has_unread_card = any(not card.code for card in cards)
        self._forget_all_but(codes | {card.code for card in cards})
        scale = min(1, _PREVIEW_WIDTH / pixels.shape[1])
        preview = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return Frame(preview, [verdict for card in cards if (verdict := self._follow(card))], has_unread_card)

    def _forget_all_but(self, codes: set[bytes]) -> None:
        for code, showing in list(self._showings.items()):
            showing.frames_away = 0 if code in codes else showing.frames_away + 1
            if showing.frames_away >= _AWAY:
                del self._showings[code]

    def _follow(self, card: ScannedCard) -> ScannedCard | None:
        if not card.code:
            return None
        showing = self._showings.setdefault(card.code, _Showing())
        if showing.is_done:
            return None
        showing.readings.append(card)
        verdict = showing.verdict()
        showing.is_done = verdict is not None
        return verdict

    def close(self) -> None:
        self._camera.close()
