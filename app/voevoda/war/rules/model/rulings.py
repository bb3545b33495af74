"""The master's rulings (T5), and the questions that the rules leave to the master.

A ruling's `subject` is what it is about: a box, a battle, a county. It never names a step, so a ruling outlives the
correction of other cards.
"""

from collections.abc import Hashable
from itertools import chain

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.cards import Action, Box, is_form
from voevoda.war.rules.model.kinds import EnterpriseKind


class _Ruling(Struct, frozen=True, kw_only=True, tag_field="ruling", tag=True):
    """A decision by which the master overrules the turn, or answers one of its questions."""

    reason: str
    shared: bool = False  # whether the players concerned may read the reason


def box_subject(box: Box, written: Action) -> Hashable:
    """Return the subject of any ruling on this box, for as long as the box holds this action."""
    if is_form(box.head):
        # The number is left out, because a global form's boxes are renumbered as cards are added to it.
        return box.head, written
    return box, written


class BoxRuling(_Ruling, frozen=True):
    """A ruling on one box of a card."""

    box: Box
    written: Action  # Once the box says something else, the ruling no longer applies.

    @property
    def subject(self) -> Hashable:
        return box_subject(self.box, self.written)


class ChangeAction(BoxRuling, frozen=True):
    """Carry out another action in place of the written one."""

    action: Action


class VoidAction(BoxRuling, frozen=True):
    """Make the action void."""


class AllowAction(BoxRuling, frozen=True):
    """Carry the action out in spite of any fault that can be forgiven."""


class ChooseShore(BoxRuling, frozen=True):
    """Name the county in which a fleet's `unload` lands its passenger (S4)."""

    county: str


class Reply(BoxRuling, frozen=True):
    """Answer a card that asks the master. The card's player reads the answer."""

    answer: str


class SetStrength(_Ruling, frozen=True):
    """Give a unit or a fort another strength, for the battle at this place only."""

    place: Place
    unit: str | None  # None for the fort
    strength: int

    @property
    def subject(self) -> Hashable:
        return self.place, self.unit


class SetOutcome(_Ruling, frozen=True):
    """Decide the battle at this place in which this faction fights."""

    place: Place
    faction: str
    winner: str | None
    dead: tuple[str, ...]
    units: tuple[str, ...] = ()  # If these are given, the ruling applies only while exactly these units fight.

    @property
    def subject(self) -> Hashable:
        return self.place, self.faction


class SetSides(_Ruling, frozen=True):
    """Say who stands with whom in the battle of exactly these factions (B2)."""

    place: Place
    sides: tuple[tuple[str, ...], ...]

    @property
    def subject(self) -> Hashable:
        factions = sorted(faction for side in self.sides for faction in side)
        return self.place, tuple(factions)


class GiveCounty(_Ruling, frozen=True):
    """Give a county to a faction, or to nobody, whoever would have captured it (C1)."""

    county: str
    faction: str | None

    @property
    def subject(self) -> Hashable:
        return self.county


class DisbandUnits(_Ruling, frozen=True):
    """Name the units that a faction disbands after it has lost a building (E1)."""

    faction: str
    building: EnterpriseKind
    units: tuple[str, ...]

    @property
    def subject(self) -> Hashable:
        return self.faction, self.building


RulingOnBox = ChangeAction | VoidAction | AllowAction | ChooseShore | Reply
Ruling = RulingOnBox | SetStrength | SetOutcome | SetSides | GiveCounty | DisbandUnits


def supersedes(new: Ruling, old: Ruling) -> bool:
    """Return whether a new ruling shows a change of mind, so that the old ruling should be withdrawn."""
    if isinstance(new, SetOutcome) and isinstance(old, SetOutcome):
        if new.place != old.place:
            return False
        # A battle may be named by any of its factions, so two rulings that kill the same unit are on one battle too.
        return new.faction == old.faction or not set(new.dead).isdisjoint(old.dead)
    if new.subject != old.subject:
        return False
    return type(new) is type(old) or isinstance(old, VoidAction)


class _Question(Struct, frozen=True, kw_only=True, tag_field="question", tag=True):
    """A point that the rules leave to the master. Until a ruling answers it, the turn takes a default."""


class WhichSides(_Question, frozen=True):
    """Who stands with whom, where peace chains two enemies together (B2)?"""

    place: Place
    default: tuple[tuple[str, ...], ...]
    rule: str = "war.B2"


class WhoCaptures(_Question, frozen=True):
    """Which of several factions captures a county (C1)?"""

    county: str
    claimants: tuple[str, ...]
    default: str
    rule: str = "war.C1"


class WhichShore(_Question, frozen=True):
    """In which of several counties does a passenger land (S4)? By default it does not land."""

    box: Box
    passenger: str
    shores: tuple[str, ...]
    rule: str = "war.S4"


class WhichToDisband(_Question, frozen=True):
    """Which units go, now that a faction has too few buildings for them (E1)? By default all are kept."""

    faction: str
    building: EnterpriseKind
    units: tuple[str, ...]
    surplus: int
    rule: str = "war.E1"


class AskMaster(_Question, frozen=True):
    """A question that an ability card puts (X9). By default nothing comes of it."""

    box: Box
    written: Action
    text: Name
    rule: str = "abilities.X9"


class SentBack(_Question, frozen=True):
    """The box breaks a forgiving ban (N2). If the card is not rewritten, the action is void."""

    box: Box
    rule: str = "abilities.N2"


Question = WhichSides | WhoCaptures | WhichShore | WhichToDisband | AskMaster | SentBack


def answers(ruling: Ruling, question: Question) -> bool:
    """Return whether a ruling only gives one of the answers that a question asks for, and so overrules nothing."""
    match ruling, question:
        case (ChooseShore(box), WhichShore(asked)) | (Reply(box), AskMaster(asked)):
            return box == asked
        case ChangeAction(box), SentBack(asked):  # the player has rewritten the box
            return box == asked
        case GiveCounty(county, faction), WhoCaptures(asked_county, claimants):
            return county == asked_county and faction in claimants
        case SetSides(place, sides), WhichSides(asked_place, default):
            return place == asked_place and set(chain(*sides)) == set(chain(*default))
        case DisbandUnits(faction, building), WhichToDisband(asked_faction, lost_building):
            return faction == asked_faction and building == lost_building
    return False
