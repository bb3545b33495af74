"""What the log of a campaign is made of. These records are the file format: add to them, never change them."""

from msgspec import Struct

from voevoda.war.cards import Card
from voevoda.war.rulings import Ruling


class _Entry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Started(_Entry, frozen=True, tag="start"):
    pass


class CardEntered(_Entry, frozen=True, tag="card"):
    text: str  # as typed
    card: Card  # as read


class CardWithdrawn(_Entry, frozen=True, tag="card-withdrawn"):
    head: str


class RulingMade(_Entry, frozen=True, tag="ruling"):
    ruling: Ruling


class RulingWithdrawn(_Entry, frozen=True, tag="ruling-withdrawn"):
    ruling: Ruling


class Committed(_Entry, frozen=True, tag="commit"):
    pass


Entry = Started | CardEntered | CardWithdrawn | RulingMade | RulingWithdrawn | Committed
