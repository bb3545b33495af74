"""The bytes in a tick card's QR code.

They are few, so that the code's squares are large: a mark of the campaign, the turn, a signature, and the unit.
The signature is made from the whole layout with the campaign's secret. So it names the layout without telling
anything of it, and nobody without the campaign's file can make a code for another unit.
"""

import hmac
from typing import NamedTuple

import msgspec

from voevoda.base.codes import is_code
from voevoda.war.printing.ticks.layout import TickLayout

_MARK_BYTES = 2
_SIGNATURE_BYTES = 6
_UNIT_BYTES = 5
_TURNS = 256  # the turn is one byte
_LENGTH = _MARK_BYTES + 1 + _SIGNATURE_BYTES + _UNIT_BYTES  # all that the smallest QR code holds
_PADDING = b"\xff"  # no UTF-8 text has this byte


class CardCode(NamedTuple):
    """What a code says. Only the campaign can tell whether that is true."""

    campaign: bytes
    turn: int
    signature: bytes
    unit: str  # empty if it is too long for the code

    def is_for_turn(self, turn: int) -> bool:
        return self.turn == turn % _TURNS

    def __bytes__(self) -> bytes:
        unit = self.unit.encode().ljust(_UNIT_BYTES, _PADDING)
        return self.campaign + bytes([self.turn]) + self.signature + unit


def code_of(layout: TickLayout, secret: str) -> CardCode:
    """Return the code of a card."""
    signature = _signed(b"card\0" + msgspec.json.encode(layout), secret)[:_SIGNATURE_BYTES]
    unit = layout.unit if len(layout.unit.encode()) <= _UNIT_BYTES else ""
    return CardCode(campaign_mark(secret), layout.turn % _TURNS, signature, unit)


def campaign_mark(secret: str) -> bytes:
    """Return the bytes with which every code of a campaign begins."""
    return _signed(b"campaign", secret)[:_MARK_BYTES]


def parse_code(data: bytes) -> CardCode | None:
    """Return what a QR code says, or None if it is not that of a tick card."""
    if len(data) != _LENGTH:
        return None
    unit = data[-_UNIT_BYTES:].rstrip(_PADDING).decode(errors="replace")
    signature = data[_MARK_BYTES + 1 : -_UNIT_BYTES]
    return CardCode(data[:_MARK_BYTES], data[_MARK_BYTES], signature, unit if is_code(unit) else "")


def _signed(message: bytes, secret: str) -> bytes:
    return hmac.digest(secret.encode(), b"voevoda: tick cards\0" + message, "sha256")
