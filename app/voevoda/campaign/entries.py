"""What the log of a campaign is made of. These records are the file format: add to them, never change them."""

from msgspec import Struct

from voevoda.tabletop.acts import Act
from voevoda.war.cards import Card
from voevoda.war.deeds import Deed
from voevoda.war.redraw import Redrawing
from voevoda.war.rulings import Ruling


class _Entry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class CardEntered(_Entry, frozen=True, tag="card"):
    text: str  # as typed
    card: Card  # as read
    note: str = ""
    standing: bool = False  # written by a standing order, and written afresh when its turn is replayed


class CardDoubted(_Entry, frozen=True, tag="card-doubted"):
    """The master could not read the card, and will come back to it."""

    head: str
    boxes: tuple[str, ...] = ()  # as far as they were typed
    note: str = ""


class CardWithdrawn(_Entry, frozen=True, tag="card-withdrawn"):
    head: str


class RulingMade(_Entry, frozen=True, tag="ruling"):
    ruling: Ruling


class RulingWithdrawn(_Entry, frozen=True, tag="ruling-withdrawn"):
    ruling: Ruling


class MapRedrawn(_Entry, frozen=True, tag="map"):
    """The whole turn is played on the new map, whenever in it the map was changed."""

    change: Redrawing


class DeedDone(_Entry, frozen=True, tag="deed"):
    deed: Deed


class AtTable(_Entry, frozen=True, tag="table"):
    """Something done at one of the turn's tables of miniatures. It changes nothing in the game."""

    table: str
    act: Act


# What the master does within a turn.
Edit = CardEntered | CardDoubted | CardWithdrawn | RulingMade | RulingWithdrawn | MapRedrawn | DeedDone | AtTable


class Started(_Entry, frozen=True, tag="start"):
    pass


class Committed(_Entry, frozen=True, tag="commit"):
    pass


class Undone(_Entry, frozen=True, tag="undo"):
    """Takes back the turn's latest act that still stands."""


class Redone(_Entry, frozen=True, tag="redo"):
    pass


class SetAside(_Entry, frozen=True, tag="set-aside"):
    """What had been entered in later turns when a commit was taken back: by turn, a list of acts."""

    turns: dict[int, list[list[Edit]]]


class Stranded(_Entry, frozen=True, tag="stranded"):
    """An edit that was to be replayed in this turn, and no longer applies."""

    edit: Edit


Entry = Edit | Started | Committed | Undone | Redone | SetAside | Stranded
