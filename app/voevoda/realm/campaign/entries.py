"""What the log of a Realm campaign is made of. These records are the file format: add to them, never change them."""

from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.orders.letter import Letter
from voevoda.storage.entries import AnyEdit, Committed, Redone, SetAside, Started, Stranded, Undone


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
