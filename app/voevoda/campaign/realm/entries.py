"""What the log of a Realm campaign is made of. These records are the file format: add to them, never change them."""

from voevoda.campaign.core.entries import AnyEdit, Committed, Redone, SetAside, Started, Stranded, Undone
from voevoda.realm.deeds import Deed
from voevoda.realm.orders.letter import Letter
from voevoda.realm.rulings import Ruling


class LetterReceived(AnyEdit, frozen=True, tag="letter"):
    letter: Letter


class LetterWithdrawn(AnyEdit, frozen=True, tag="letter-withdrawn"):
    state: str


class DeedDone(AnyEdit, frozen=True, tag="deed"):
    deed: Deed


class RulingMade(AnyEdit, frozen=True, tag="ruling"):
    ruling: Ruling


class RulingWithdrawn(AnyEdit, frozen=True, tag="ruling-withdrawn"):
    ruling: Ruling


Edit = LetterReceived | LetterWithdrawn | DeedDone | RulingMade | RulingWithdrawn
Entry = Edit | Started | Committed | Undone | Redone | SetAside[Edit] | Stranded[Edit]
