"""The records of a turn. They are data: `Position` applies them and `narration` puts them into words."""

from typing import Literal

from msgspec import Struct

from voevoda.base.factions import Pact
from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.ability import Condition
from voevoda.war.rules.model.cards import Action, Box, Play
from voevoda.war.rules.model.facts import Finding, Spell
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rules import UnitKind
from voevoda.war.rules.model.rulings import Ruling

Stage = Literal["global", "phase", "borders", "ambushes", "battles", "captures", "pillage", "income"]


# Records never form a cycle, so the garbage collector is spared them.
class _Step(Struct, frozen=True, gc=False, tag_field="step", tag=True):
    rule: str


class BoxStep(_Step, frozen=True):
    """What came of one box of a card."""

    box: Box


class StageBegan(_Step, frozen=True):
    stage: Stage
    phase: int = 0


class Overruled(_Step, frozen=True):
    ruling: Ruling


class Waited(BoxStep, frozen=True):
    pass


class Voided(BoxStep, frozen=True):
    action: Action
    fault: Fault
    at: str | None  # where the unit stood; None on a global form


class Skipped(BoxStep, frozen=True):
    action: Action
    cause: Literal["allowance", "stopped", "aboard", "landed", "displaced"]


class Moved(BoxStep, frozen=True):
    origin: str
    to: str


class MetOnBorder(BoxStep, frozen=True):
    origin: str
    towards: str


class Boarded(BoxStep, frozen=True):
    """The box is the boarding unit's."""

    fleet: str
    origin: str
    sector: str


class Loaded(BoxStep, frozen=True):
    """What came of a fleet's `load`; None if nobody answered it."""

    passenger: str | None


class Landed(BoxStep, frozen=True):
    """The box is the fleet's."""

    passenger: str
    origin: str
    county: str


class PillageBegun(BoxStep, frozen=True):
    county: str
    due: int


class HidItself(BoxStep, frozen=True):
    at: str


class Played(BoxStep, frozen=True):
    play: Play
    operation: str


class ActionsGranted(BoxStep, frozen=True):
    amount: int


class Boosted(BoxStep, frozen=True):
    effect: Literal["attack", "defence"]
    amount: int


class Breached(BoxStep, frozen=True):
    county: str


class Camouflaged(BoxStep, frozen=True):
    sector: str  # empty if none was named
    units: tuple[str, ...]


class Scouted(BoxStep, frozen=True):
    faction: str
    finding: Finding


class Sabotaged(BoxStep, frozen=True):
    county: str
    enterprise: str
    name: Name
    until: int


class FoundNothing(BoxStep, frozen=True):
    pass


class Paid(BoxStep, frozen=True):
    faction: str
    serial: str
    amount: int  # of energy


class Fired(BoxStep, frozen=True):
    serial: str
    operation: str
    condition: Condition | None  # None is a passive card
    at: str


class Cast(BoxStep, frozen=True):
    spell: Spell


class Asked(BoxStep, frozen=True):
    play: Play
    text: Name


class BanBroken(BoxStep, frozen=True):
    """For the master alone, since it says whose ban."""

    action: Action
    spell: Spell


class Lingers(_Step, frozen=True):
    spell: Spell


class Displaced(_Step, frozen=True):
    unit: str
    origin: str
    to: str
    serials: tuple[str, ...]


class Torn(_Step, frozen=True):
    """Cards send a unit, or an item, to different places."""

    unit: str | None
    item: str | None
    serials: tuple[str, ...]


class ItemMoved(_Step, frozen=True):
    item: str
    name: Name
    giver: str | None
    unit: str | None  # its new bearer
    at: str
    serials: tuple[str, ...]


class ItemDropped(_Step, frozen=True):
    """Only told: the bearer's end has already put it there."""

    item: str
    name: Name
    unit: str
    at: str


class Lapsed(_Step, frozen=True):
    faction: str
    serial: str
    operation: str


class Energised(_Step, frozen=True):
    faction: str
    amount: int


class Revealed(_Step, frozen=True):
    unit: str
    at: str
    cause: Literal["moved", "ferry", "pillage", "found", "ambush"]


class Stopped(_Step, frozen=True):
    unit: str
    at: str
    by: Literal["enemy", "fort"]


class Modifier(Struct, frozen=True, gc=False):
    cause: Literal["attack", "defence", "passenger", "breach", "engines", "ruling", "ability"]
    amount: int


class Piece(Struct, frozen=True, gc=False):
    """One place in a battle line: a fort, a unit, or a fleet with its passenger (B3)."""

    unit: str | None  # None is the fort
    faction: str
    kind: UnitKind | Literal["fort"]
    printed: int
    modifiers: tuple[Modifier, ...] = ()
    passenger: str | None = None
    falls: bool = False
    rule: str = ""  # the one that decided its fate

    @property
    def strength(self) -> int:
        return self.printed + sum(modifier.amount for modifier in self.modifiers)


class Side(Struct, frozen=True, gc=False):
    factions: tuple[str, ...]
    line: tuple[Piece, ...]

    @property
    def total(self) -> int:
        return sum(piece.strength for piece in self.line)


class Clash(Struct, frozen=True, gc=False):
    """Places, from 0, in the lines of the battle's first and second sides."""

    first: tuple[int, ...]
    second: tuple[int, ...]


class Battle(_Step, frozen=True):
    place: Place
    sides: tuple[Side, ...]  # the strongest first, or the winner that a ruling named
    clashes: tuple[Clash, ...]
    won: bool  # by the first side; otherwise by nobody

    @property
    def pieces(self) -> list[Piece]:
        return [piece for side in self.sides for piece in side.line]

    @property
    def dead(self) -> list[str]:
        return [code for piece in self.pieces if piece.falls for code in (piece.unit, piece.passenger) if code]


class Captured(_Step, frozen=True):
    county: str
    faction: str | None
    former: str | None


class Razed(_Step, frozen=True):
    county: str
    enterprises: tuple[Name, ...]


class Earned(_Step, frozen=True):
    faction: str
    amount: int


class Disbanded(_Step, frozen=True):
    unit: str
    at: str


class PactBegan(_Step, frozen=True):
    pact: Pact


class LostSight(_Step, frozen=True):
    faction: str
    holders: dict[str, str | None]


class TurnEnded(_Step, frozen=True):
    pass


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
    | Disbanded
    | PactBegan
    | LostSight
    | TurnEnded
)


def leg_of(step: Step) -> tuple[str, str, str] | None:
    """The unit that enters a sector by this step, from where, and to where."""
    match step:
        case Moved():
            return step.box.head, step.origin, step.to
        case Landed():
            return step.passenger, step.origin, step.county
        case Displaced():
            return step.unit, step.origin, step.to
    return None
