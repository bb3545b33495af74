"""The master's word (T5), and the questions that the rules leave to the master.

A ruling names its subject and never a step, so it outlives the correction of other cards.
"""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.cards import Action, Box, is_form
from voevoda.war.rules.model.rules import EnterpriseKind


class _Ruling(Struct, frozen=True, kw_only=True, tag_field="ruling", tag=True):
    reason: str
    shared: bool = False  # the players concerned may read the reason


def box_subject(box: Box, written: Action) -> Hashable:
    # A global form's boxes are renumbered as cards are added to it.
    return (box.head if is_form(box.head) else box), written


class BoxRuling(_Ruling, frozen=True):
    box: Box
    written: Action  # once the box says something else, the ruling no longer applies

    @property
    def subject(self) -> Hashable:
        return box_subject(self.box, self.written)


class ChangeAction(BoxRuling, frozen=True):
    action: Action


class VoidAction(BoxRuling, frozen=True):
    pass


class AllowAction(BoxRuling, frozen=True):
    pass


class ChooseShore(BoxRuling, frozen=True):
    """Answers S4 for a fleet's `unload`."""

    county: str


class Reply(BoxRuling, frozen=True):
    """Answers a card that asks the master. Its player reads the answer."""

    answer: str


class SetStrength(_Ruling, frozen=True):
    place: Place
    unit: str | None  # None is the fort
    strength: int

    @property
    def subject(self) -> Hashable:
        return self.place, self.unit


class SetOutcome(_Ruling, frozen=True):
    """Decides the battle at this place in which this faction fights."""

    place: Place
    faction: str
    winner: str | None
    dead: tuple[str, ...]
    units: tuple[str, ...] = ()  # if given, the ruling lapses when other units fight

    @property
    def subject(self) -> Hashable:
        return self.place, self.faction


class SetSides(_Ruling, frozen=True):
    """Answers B2 for the battle of exactly these factions."""

    place: Place
    sides: tuple[tuple[str, ...], ...]

    @property
    def subject(self) -> Hashable:
        return self.place, tuple(sorted(faction for side in self.sides for faction in side))


class GiveCounty(_Ruling, frozen=True):
    """Answers C1, or overrules it."""

    county: str
    faction: str | None

    @property
    def subject(self) -> Hashable:
        return self.county


class DisbandUnits(_Ruling, frozen=True):
    """Answers E1."""

    faction: str
    building: EnterpriseKind
    units: tuple[str, ...]

    @property
    def subject(self) -> Hashable:
        return self.faction, self.building


OnBox = ChangeAction | VoidAction | AllowAction | ChooseShore | Reply
Ruling = OnBox | SetStrength | SetOutcome | SetSides | GiveCounty | DisbandUnits
R = TypeVar("R", bound=Ruling)


def displaces(new: Ruling, old: Ruling) -> bool:
    """Whether the master has changed their mind, so that the old ruling should be withdrawn."""
    if isinstance(new, SetOutcome) and isinstance(old, SetOutcome):
        return new.place == old.place and (new.faction == old.faction or not set(new.dead).isdisjoint(old.dead))
    return new.subject == old.subject and (type(new) is type(old) or isinstance(old, VoidAction))


class _Question(Struct, frozen=True, kw_only=True, tag_field="question", tag=True):
    pass


class WhichSides(_Question, frozen=True):
    place: Place
    default: tuple[tuple[str, ...], ...]
    rule: str = "war.B2"


class WhoCaptures(_Question, frozen=True):
    county: str
    claimants: tuple[str, ...]
    default: str
    rule: str = "war.C1"


class WhichShore(_Question, frozen=True):
    """By default nobody lands."""

    box: Box
    passenger: str
    shores: tuple[str, ...]
    rule: str = "war.S4"


class WhichToDisband(_Question, frozen=True):
    """By default all are kept."""

    faction: str
    building: EnterpriseKind
    units: tuple[str, ...]
    surplus: int
    rule: str = "war.E1"


class AskMaster(_Question, frozen=True):
    """By default nothing comes of it."""

    box: Box
    written: Action
    text: Name
    rule: str = "abilities.X9"


class SentBack(_Question, frozen=True):
    """The box breaks a forgiving ban. If the card is not rewritten, the action is void."""

    box: Box
    rule: str = "abilities.N2"


Question = WhichSides | WhoCaptures | WhichShore | WhichToDisband | AskMaster | SentBack


class Docket:
    """A turn's rulings by subject, and which of them were used. On one subject the latest stands."""

    def __init__(self, rulings: Iterable[Ruling]) -> None:
        self._all = list(rulings)
        self._by_subject: dict[tuple[type, Hashable], Ruling] = {
            (type(ruling), ruling.subject): ruling for ruling in self._all
        }
        self._used: set[Ruling] = set()

    def __bool__(self) -> bool:
        return bool(self._all)

    def find(self, kind: type[R], subject: Hashable) -> R | None:
        ruling = self._by_subject.get((kind, subject)) if self._all else None
        return ruling if isinstance(ruling, kind) else None

    def every(self, kind: type[R]) -> list[R]:
        return [ruling for ruling in self._by_subject.values() if isinstance(ruling, kind)]

    def use(self, ruling: Ruling) -> bool:
        """Mark it as used, and say whether this is the first time."""
        first = ruling not in self._used
        self._used.add(ruling)
        return first

    def unused(self) -> tuple[Ruling, ...]:
        return tuple(ruling for ruling in self._all if ruling not in self._used)
