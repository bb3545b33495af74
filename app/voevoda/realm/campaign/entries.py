"""What the log of a Realm campaign is made of. These records are the file format: add to them, never change them."""

from voevoda.realm.rules.model.deeds import Deed
from voevoda.realm.rules.model.rulings import Ruling
from voevoda.realm.rules.orders.letter import Letter
from voevoda.storage.entries import BaseEdit, Committed, Redone, SetAside, Started, Stranded, Undone


class LetterReceived(BaseEdit, frozen=True, tag="letter"):
    """A state's orders have come. Of its letters in one turn, the one that was sent last stands."""

    letter: Letter
    by_post: bool = False  # the post office has fetched it, so Ctrl+Z passes over it


class LetterWithdrawn(BaseEdit, frozen=True, tag="letter-withdrawn"):
    """A state's orders are taken out of the turn."""

    state: str


class DeedDone(BaseEdit, frozen=True, tag="deed"):
    """The master changes the game before the turn is played, for example by admitting a state."""

    deed: Deed


class RulingMade(BaseEdit, frozen=True, tag="ruling"):
    """The master rules on something in this turn. It replaces any earlier ruling on the same subject."""

    ruling: Ruling


class RulingWithdrawn(BaseEdit, frozen=True, tag="ruling-withdrawn"):
    """The master takes a ruling back."""

    ruling: Ruling


# What the master does within a turn.
Edit = LetterReceived | LetterWithdrawn | DeedDone | RulingMade | RulingWithdrawn

# Everything that the log can hold.
Entry = Edit | Started | Committed | Undone | Redone | SetAside[Edit] | Stranded[Edit]
