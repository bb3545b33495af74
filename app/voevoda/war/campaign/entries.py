"""What the log of a War campaign is made of. These records are the file format: add to them, never change them."""

from voevoda.storage.entries import AnyEdit, Committed, Redone, SetAside, Started, Stranded, Undone
from voevoda.tabletop.rules.acts import Act
from voevoda.war.rules.deeds.redraw import Redrawing
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.rulings import Ruling


class CardEntered(AnyEdit, frozen=True, tag="card"):
    text: str  # as typed
    card: Card  # as read
    note: str = ""
    standing: bool = False  # written by a standing order, and written afresh when its turn is replayed


class CardDoubted(AnyEdit, frozen=True, tag="card-doubted"):
    """The master could not read the card, and will come back to it."""

    head: str
    boxes: tuple[str, ...] = ()  # as far as they were typed
    note: str = ""


class CardWithdrawn(AnyEdit, frozen=True, tag="card-withdrawn"):
    head: str


class RulingMade(AnyEdit, frozen=True, tag="ruling"):
    ruling: Ruling


class RulingWithdrawn(AnyEdit, frozen=True, tag="ruling-withdrawn"):
    ruling: Ruling


class MapRedrawn(AnyEdit, frozen=True, tag="map"):
    """The whole turn is played on the new map, whenever in it the map was changed."""

    change: Redrawing


class DeedDone(AnyEdit, frozen=True, tag="deed"):
    deed: Deed


class AtTable(AnyEdit, frozen=True, tag="table"):
    """Something done at one of the turn's tables of miniatures. It changes nothing in the game."""

    table: str
    act: Act


# What the master does within a turn.
Edit = CardEntered | CardDoubted | CardWithdrawn | RulingMade | RulingWithdrawn | MapRedrawn | DeedDone | AtTable


Entry = Edit | Started | Committed | Undone | Redone | SetAside[Edit] | Stranded[Edit]
