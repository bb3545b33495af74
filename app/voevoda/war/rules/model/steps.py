"""The steps of a turn: one record for each thing that can happen in it.

Steps are plain data. `Position` applies them to a game, and `voevoda.war.text` puts them into words. They are stored
under their class names, so these records are the file format: add to them, never change them.
"""

from typing import Literal

from msgspec import Struct

from voevoda.base.factions import Pact
from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.ability import Condition
from voevoda.war.rules.model.cards import Action, Box, Play
from voevoda.war.rules.model.facts import Finding, Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.goods import Goods
from voevoda.war.rules.model.rulings import Ruling

Stage = Literal["global", "phase", "borders", "ambushes", "battles", "captures", "pillage", "income"]
RevealCause = Literal["moved", "ferry", "pillage", "found", "ambush"]


# Steps never form a cycle, so the garbage collector need not look at them.
class _Step(Struct, frozen=True, gc=False, tag_field="step", tag=True):
    """One thing that happened in a turn."""

    rule: str  # the id of the rule that made it happen, such as "war.P1"


class BoxStep(_Step, frozen=True):
    """A step that says what came of one box of a card. On a unit's card, the head of the box is that unit."""

    box: Box


class StageBegan(_Step, frozen=True):
    """The steps that follow belong to this stage of the turn (T1)."""

    stage: Stage
    phase: int = 0


class Overruled(_Step, frozen=True):
    """The turn followed one of the master's rulings (T5)."""

    ruling: Ruling


class Waited(BoxStep, frozen=True):
    """The unit waited, as its card said (T2)."""


class Voided(BoxStep, frozen=True):
    """The action could not be done (T3)."""

    action: Action
    fault: Fault
    at: str | None  # where the unit stood; None on a global form


class Skipped(BoxStep, frozen=True):
    """The action was passed over, though nothing was wrong with it."""

    action: Action
    cause: Literal["allowance", "stopped", "aboard", "landed", "displaced", "destroyed"]


class Moved(BoxStep, frozen=True):
    """The unit entered another sector, along a link (P1) or by a zone (X14)."""

    origin: str
    to: str


class MetOnBorder(BoxStep, frozen=True):
    """The unit met an enemy on its way, and stopped on the border (P2)."""

    origin: str
    towards: str


class Boarded(BoxStep, frozen=True):
    """A unit boarded a fleet (S2). The box is the boarding unit's."""

    fleet: str
    origin: str
    sector: str


class Loaded(BoxStep, frozen=True):
    """A fleet carried out its `load` (S3). There is no passenger if nobody answered it."""

    passenger: str | None


class Landed(BoxStep, frozen=True):
    """A passenger landed (S4). The box is the fleet's."""

    passenger: str
    origin: str
    county: str


class PillageBegun(BoxStep, frozen=True):
    """An army marked a county, whose enterprises are destroyed at the end of the turn that is due (C2)."""

    county: str
    due: int


class HidItself(BoxStep, frozen=True):
    """The unit hid by its own action (H1)."""

    at: str


class Played(BoxStep, frozen=True):
    """A valid card was played (O1). The steps that follow say what it did."""

    play: Play
    operation: str


class ActionsGranted(BoxStep, frozen=True):
    """The unit has more actions in this turn (O2)."""

    amount: int


class Boosted(BoxStep, frozen=True):
    """The unit is stronger in this turn, while it attacks or while it defends (B10)."""

    effect: Literal["attack", "defence"]
    amount: int


class Breached(BoxStep, frozen=True):
    """The county's fort counts as 0 in this turn."""

    county: str


class Camouflaged(BoxStep, frozen=True):
    """A card hid these units (H1)."""

    sector: str  # empty if none was named
    units: tuple[str, ...]


class Scouted(BoxStep, frozen=True):
    """A card told its player one of another faction's secrets (I4)."""

    faction: str
    finding: Finding


class Sabotaged(BoxStep, frozen=True):
    """A card made an enterprise idle, up to and including the turn `until`."""

    county: str
    enterprise: str
    name: Name
    until: int


class FoundNothing(BoxStep, frozen=True):
    """A card did not find its target, and its player is not told why (O6)."""


class Paid(BoxStep, frozen=True):
    """A faction paid the price of an ability card (A1)."""

    faction: str
    serial: str
    amount: int  # of energy


class Fired(BoxStep, frozen=True):
    """A passive or conditional card worked by itself (A4, A5)."""

    serial: str
    operation: str
    condition: Condition | None  # None for a passive card
    at: str


class Cast(BoxStep, frozen=True):
    """An effect that lasts was laid on some units or sectors (X4)."""

    spell: Spell


class Asked(BoxStep, frozen=True):
    """A card put a question to the master (X9)."""

    play: Play
    text: Name


class BanBroken(BoxStep, frozen=True):
    """The action broke a ban (N2). Only the master sees this step, since it says whose ban that was."""

    action: Action
    spell: Spell


class Lingers(_Step, frozen=True):
    """An effect from an earlier turn is still under way (X4)."""

    spell: Spell


class Displaced(_Step, frozen=True):
    """The cards with these serials moved a unit (X6)."""

    unit: str
    origin: str
    to: str
    serials: tuple[str, ...]


class Weakened(_Step, frozen=True):
    """The cards with these serials lowered a unit's printed strength for good (X13)."""

    unit: str
    at: str
    was: int
    strength: int
    serials: tuple[str, ...]


class Destroyed(_Step, frozen=True):
    """The cards with these serials destroyed a unit, or left it no strength, or it sank with its fleet (X12, X13)."""

    unit: str
    at: str
    cause: Literal["card", "weakness", "fleet"]
    serials: tuple[str, ...]


class Torn(_Step, frozen=True):
    """Cards sent a unit, or an item, to different places, so it stayed where it was (X6, X7)."""

    unit: str | None
    item: str | None
    serials: tuple[str, ...]


class ItemMoved(_Step, frozen=True):
    """The cards with these serials moved an item (X7)."""

    item: str
    name: Name
    giver: str | None  # its former bearer
    unit: str | None  # its new bearer
    at: str
    serials: tuple[str, ...]


class ItemDropped(_Step, frozen=True):
    """An item's bearer was lost (X7). The step only tells of it: the loss itself has put the item down."""

    item: str
    name: Name
    unit: str
    at: str


class Lapsed(_Step, frozen=True):
    """An ability card was spent because it lost its last owner (G2)."""

    faction: str
    serial: str
    operation: str


class Energised(_Step, frozen=True):
    """A faction received its energy for the turn (A1)."""

    faction: str
    amount: int


class Finder(Struct, frozen=True, gc=False):
    """A faction that has found a hidden unit, and the card or the scouts by which it did."""

    faction: str
    box: Box  # for scouts that only entered, a box that nobody wrote


class Revealed(_Step, frozen=True, omit_defaults=True):
    """A unit is no longer hidden (H2, H3)."""

    unit: str
    at: str
    cause: RevealCause
    finders: tuple[Finder, ...] = ()


class Stopped(_Step, frozen=True):
    """A unit shares a sector with an enemy, and does nothing more in this turn (P5)."""

    unit: str
    at: str
    by: Literal["enemy", "fort"]


class Modifier(Struct, frozen=True, gc=False):
    """An addition to a piece's printed strength in one battle. It may be less than 0."""

    cause: Literal["attack", "defence", "passenger", "breach", "engines", "ruling", "ability"]
    amount: int


class Piece(Struct, frozen=True, gc=False):
    """One place in a battle line: a fort, a unit, or a fleet with its passenger (B3)."""

    unit: str | None  # None for the fort
    faction: str
    kind: str  # the unit's, or "fort"
    printed: int  # its strength before the modifiers
    modifiers: tuple[Modifier, ...] = ()
    passenger: str | None = None
    falls: bool = False
    rule: str = ""  # the rule that decided whether it falls

    @property
    def strength(self) -> int:
        """The strength with which it fights, its modifiers included."""
        if not self.modifiers:
            return self.printed
        return self.printed + sum(modifier.amount for modifier in self.modifiers)


class Side(Struct, frozen=True, gc=False):
    """The factions that fight together in a battle, and their pieces from front to back (B2, B3)."""

    factions: tuple[str, ...]
    line: tuple[Piece, ...]

    @property
    def total(self) -> int:
        """The strength of the whole line."""
        return sum([piece.strength for piece in self.line])


class Clash(Struct, frozen=True, gc=False):
    """The pieces that meet in one clash, by their places, from 0, in the lines of the first and second sides."""

    first: tuple[int, ...]
    second: tuple[int, ...]


class Battle(_Step, frozen=True):
    """A battle was fought, in a sector or on a border (section B)."""

    place: Place
    sides: tuple[Side, ...]  # the strongest first, or the winner that a ruling named
    clashes: tuple[Clash, ...]
    won: bool  # whether the first side won; if not, nobody did

    @property
    def pieces(self) -> list[Piece]:
        """The pieces of all the sides."""
        return [piece for side in self.sides for piece in side.line]

    @property
    def dead(self) -> list[str]:
        """The codes of the units that fell, passengers included."""
        codes = []
        for piece in self.pieces:
            if piece.falls and piece.unit:
                codes.append(piece.unit)
            if piece.falls and piece.passenger:
                codes.append(piece.passenger)
        return codes


class Captured(_Step, frozen=True):
    """A county passed from its former holder to this faction (C1)."""

    county: str
    faction: str | None
    former: str | None


class Razed(_Step, frozen=True):
    """Pillage fell due, and destroyed the county's enterprises (C2)."""

    county: str
    enterprises: tuple[Name, ...]


class Earned(_Step, frozen=True, omit_defaults=True):
    """A faction, or one of its people, received the income of the enterprises that take nothing (E4, E7)."""

    faction: str
    amount: int  # of coins
    stock: Goods = {}  # the other resources
    person: str = ""


class Worked(_Step, frozen=True):
    """An enterprise took what it needs from a faction's purse or a person's, and yielded to it (E7)."""

    faction: str
    person: str
    county: str
    enterprise: str
    name: Name
    income: Goods  # what it took is below 0


class StoodIdle(_Step, frozen=True):
    """An enterprise did not work, because what it takes was not there (E7)."""

    faction: str
    person: str
    county: str
    enterprise: str
    name: Name
    takes: Goods


class PaidUpkeep(_Step, frozen=True):
    """A faction, or one of its people, paid the upkeep of these units (E8)."""

    faction: str
    person: str
    units: tuple[str, ...]
    upkeep: Goods  # of them all


class Unpaid(_Step, frozen=True):
    """A unit's upkeep could not be paid (E8). If the unit is disbanded for that, a step follows."""

    faction: str
    person: str
    unit: str
    at: str
    upkeep: Goods


class Disbanded(_Step, frozen=True):
    """A unit was disbanded: its faction had lost a building (E1), it was unpaid (E8), or its fleet was (S1)."""

    unit: str
    at: str


class PactBegan(_Step, frozen=True):
    """A treaty came into force (F2)."""

    pact: Pact


class LostSight(_Step, frozen=True):
    """These counties passed out of sight, and the faction will remember these holders (I5)."""

    faction: str
    holders: dict[str, str | None]


class TurnEnded(_Step, frozen=True):
    """The turn is over. This is always its last step."""


Step = (
    StageBegan
    | Overruled
    | Waited
    | Voided
    | Skipped
    | Moved
    | MetOnBorder
    | Boarded
    | Loaded
    | Landed
    | PillageBegun
    | HidItself
    | Played
    | ActionsGranted
    | Boosted
    | Breached
    | Camouflaged
    | Scouted
    | Sabotaged
    | FoundNothing
    | Paid
    | Fired
    | Cast
    | Asked
    | BanBroken
    | Lingers
    | Displaced
    | Weakened
    | Destroyed
    | Torn
    | ItemMoved
    | ItemDropped
    | Lapsed
    | Energised
    | Revealed
    | Stopped
    | Battle
    | Captured
    | Razed
    | Earned
    | Worked
    | StoodIdle
    | PaidUpkeep
    | Unpaid
    | Disbanded
    | PactBegan
    | LostSight
    | TurnEnded
)


# A unit, the sector that it leaves, and the sector that it enters.
Leg = tuple[str, str, str]


def leg_of(step: Step) -> Leg | None:
    """Return the passage by which a unit enters a sector in this step, or None if no unit does."""
    match step:
        case Moved():
            return step.box.head, step.origin, step.to
        case Landed():
            return step.passenger, step.origin, step.county
        case Displaced():
            return step.unit, step.origin, step.to
    return None
