"""What the log of a War campaign is made of. These records are the file format: add to them, never change them."""

from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.storage.entries import BaseEdit, Committed, Redone, SetAside, Started, Stranded, Undone
from voevoda.tabletop.rules.acts import Act
from voevoda.war.rules.deeds.redraw import Redrawing
from voevoda.war.rules.model.cards import Card
from voevoda.war.rules.model.deeds import Deed
from voevoda.war.rules.model.rulings import Ruling

PictureSource = Literal["file", "folder", "camera", "phone"]
Role = Literal["public", "helper", "faction", "person"]


class Guest(Struct, frozen=True):
    """Whoever holds one of the local site's links."""

    role: Role
    id: str = ""  # of the helper, the faction or the person


class Sender(Struct, frozen=True):
    """Who sent an entry by phone."""

    guest: Guest
    name: Name  # as it was then
    receipt: str  # the same for the same sending, however often it is repeated


class Photo(Struct, frozen=True, omit_defaults=True):
    """How a tick card came in."""

    picture: int  # the id of its row in the table of pictures
    source: PictureSource
    file: str = ""  # the name of the photograph or the PDF
    is_settled: bool = False  # the reader was not sure of it, and the master decided


class CardEntered(BaseEdit, frozen=True, tag="card"):
    """A card is entered. It replaces the unit's earlier card, or adds to the faction's global form."""

    text: str  # as it was typed
    card: Card  # as it was read
    note: str = ""
    standing: bool = False  # a standing order wrote it, and writes it afresh when its turn is replayed
    is_correction: bool = False  # it was entered after its turn was committed
    late: bool = False  # it came after the deadline, and the master took it
    photo: Photo | None = None  # if it is a tick card that was read from a picture
    sender: Sender | None = None  # if it came by phone
    computer_for: str = ""  # the faction, if the computer wrote it


class CardDoubted(BaseEdit, frozen=True, tag="card-doubted"):
    """The master could not read the card, and will come back to it."""

    head: str
    boxes: tuple[str, ...] = ()  # as far as they were typed
    note: str = ""


Outline = tuple[float, float, float, float]  # x, y, width and height, as shares of a picture's sides


class PhotoDoubted(BaseEdit, frozen=True, tag="photo-doubted"):
    """A tick card waits for the master. It is settled by a card with the same picture, or else it is left out."""

    photo: Photo
    unit: str  # empty if the card does not tell
    reasons: tuple[str, ...]  # in words; a card that is only late has none
    choices: tuple[tuple[str, ...], ...] = ()  # what each phase may say, in English; an empty text is no mark
    marks: tuple[Outline, ...] = ()  # the boxes that were taken as marked
    doubts: tuple[Outline, ...] = ()  # the places to look at
    needs_thought: bool = False  # its boxes are not the whole story, so Enter alone must not take them
    late: bool = False
    sender: Sender | None = None  # if it came by phone


class PhotoLeftOut(BaseEdit, frozen=True, tag="photo-left-out"):
    """The master does not take a doubtful tick card."""

    picture: int
    unit: str


class CardLeft(BaseEdit, frozen=True, tag="card-left"):
    """A card came after the deadline, and the master did not take it. An earlier card of its unit still stands."""

    text: str  # as it was typed
    card: Card  # as it was read
    note: str = ""


class CardWithdrawn(BaseEdit, frozen=True, tag="card-withdrawn"):
    """A card is taken out of the turn, with its note and any doubt about it."""

    head: str
    is_correction: bool = False  # it was withdrawn after its turn was committed
    sender: Sender | None = None  # if it came by phone


class SecondCardSettled(BaseEdit, frozen=True, tag="second-card-settled"):
    """The master has seen that a card came from two sources, and the one that now stands is to count."""

    head: str
    serial: str = ""  # of the operation card, if the head is a global form's


class RulingMade(BaseEdit, frozen=True, tag="ruling"):
    """The master rules on something in this turn."""

    ruling: Ruling


class RulingWithdrawn(BaseEdit, frozen=True, tag="ruling-withdrawn"):
    """The master takes a ruling back."""

    ruling: Ruling


class MapRedrawn(BaseEdit, frozen=True, tag="map"):
    """The map is changed. The whole turn is played on the new map, whenever in the turn that happened."""

    change: Redrawing


class DeedDone(BaseEdit, frozen=True, tag="deed"):
    """Something changes the game before the turn is played, such as a purchase or a treaty."""

    deed: Deed
    sender: Sender | None = None  # if it came by phone
    computer_for: str = ""  # the faction, if this is the computer's purchase


class HandedOver(BaseEdit, frozen=True, tag="handed-over"):
    """Factions are handed to the computer or taken back from it, for this turn and all later ones."""

    styles: dict[str, str]  # by faction; one that is taken back has an empty text
    learner: str = ""  # the faction of whoever plays against the computer to learn the game


class ComputerCleared(BaseEdit, frozen=True, tag="computer-cleared"):
    """What the computer has entered for these factions earlier in the turn no longer counts. New entries may follow."""

    factions: tuple[str, ...]
    purchases_kept: tuple[str, ...] = ()  # those of them whose purchases stay, since a later entry depends on them


class AtTable(BaseEdit, frozen=True, tag="table"):
    """Something is done at one of the turn's tables of miniatures. It changes nothing in the game."""

    table: str  # the key of the battle that is fought there
    act: Act


# What the master does within a turn.
Edit = (
    CardEntered
    | CardDoubted
    | CardWithdrawn
    | RulingMade
    | RulingWithdrawn
    | MapRedrawn
    | DeedDone
    | AtTable
    | PhotoDoubted
    | PhotoLeftOut
    | CardLeft
    | SecondCardSettled
    | HandedOver
    | ComputerCleared
)

# Everything that the log can hold.
Entry = Edit | Started | Committed | Undone | Redone | SetAside[Edit] | Stranded[Edit]


def sender_of(edit: Edit) -> Sender | None:
    """Return who sent an edit by phone, if anyone did."""
    return edit.sender if isinstance(edit, CardEntered | CardWithdrawn | PhotoDoubted | DeedDone) else None


def computer_faction_of(edit: Edit) -> str:
    """Return the faction for which the computer made an edit, or an empty text if the edit is not the computer's."""
    return edit.computer_for if isinstance(edit, CardEntered | DeedDone) else ""
