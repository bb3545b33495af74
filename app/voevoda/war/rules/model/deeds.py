"""What is done between turns: at the counter, and by the master's hand.

A deed records what was meant and not what came of it, so it can be done again after a correction. These records are
the file format: add to them, never change them.
"""

from msgspec import UNSET, Struct, UnsetType

from voevoda.base.factions import Faction, Stance
from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.rules import EnterpriseKind, Rules, UnitKind


class _Deed(Struct, frozen=True, kw_only=True, tag_field="deed", tag=True, omit_defaults=True):
    reason: str = ""  # the master's, which players never see
    waived: tuple[str, ...] = ()  # the limits that the master has overridden
    at_table: bool = False  # paid in real coins


class Dealing(_Deed, frozen=True):
    """One that a faction asks for."""

    faction: str


class Raise(Dealing, frozen=True):
    code: str
    kind: UnitKind
    at: str
    name: Name = Name()
    owner: Name = Name()


class Upgrade(Dealing, frozen=True):
    unit: str


class Build(Dealing, frozen=True):
    county: str
    id: str
    kind: EnterpriseKind
    name: Name


class Research(Dealing, frozen=True):
    technology: str


class MakeCard(Dealing, frozen=True):
    serial: str
    operation: str


class Disband(Dealing, frozen=True):
    unit: str


class SetOwner(Dealing, frozen=True):
    unit: str
    owner: Name


class Pay(Dealing, frozen=True):
    to: str
    amount: int


class PassCard(Dealing, frozen=True):
    to: str
    serial: str


class PassUnit(Dealing, frozen=True):
    to: str
    unit: str


class PassCounty(Dealing, frozen=True):
    to: str
    county: str


class PlaceUnit(_Deed, frozen=True):
    code: str
    faction: str
    kind: UnitKind
    strength: int
    at: str
    hidden: bool = False
    name: Name = Name()
    owner: Name = Name()
    aboard: str | None = None


class ChangeUnit(_Deed, frozen=True):
    code: str
    faction: str | UnsetType = UNSET
    kind: UnitKind | UnsetType = UNSET
    strength: int | UnsetType = UNSET
    at: str | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    aboard: str | UnsetType | None = UNSET
    name: Name | UnsetType = UNSET
    owner: Name | UnsetType = UNSET


class RemoveUnit(_Deed, frozen=True):
    code: str


class ChangeCounty(_Deed, frozen=True):
    code: str
    holder: str | UnsetType | None = UNSET
    fort: int | UnsetType = UNSET
    ruler: Name | UnsetType = UNSET
    pillage_due: tuple[int, ...] | UnsetType = UNSET


class PutEnterprise(_Deed, frozen=True):
    """A new one, or a change to the one with this id."""

    county: str
    id: str
    kind: EnterpriseKind
    name: Name
    makes: tuple[str, ...] = ()


class RemoveEnterprise(_Deed, frozen=True):
    county: str
    id: str
    name: Name


class PutCard(_Deed, frozen=True):
    serial: str
    faction: str
    operation: str
    spent: bool = False


class Grant(_Deed, frozen=True):
    faction: str
    amount: int  # less than 0 for a fine


class SetTechnology(_Deed, frozen=True):
    faction: str
    technology: str
    known: bool


class PutFaction(_Deed, frozen=True):
    """A late one, or a new look for an old one."""

    look: Faction


class Retire(_Deed, frozen=True):
    faction: str


class Treaty(_Deed, frozen=True):
    one: str
    other: str
    stance: Stance
    next_turn: bool = False


class SetRules(_Deed, frozen=True):
    rules: Rules


class SetStanding(_Deed, frozen=True):
    unit: str
    order: StandingOrder | None


class SendMessage(_Deed, frozen=True):
    to: str  # empty for all
    text: str


class PutAbility(_Deed, frozen=True):
    """A new card for the deck, or a new text for the one with this key."""

    key: str
    ability: Ability


class RemoveAbility(_Deed, frozen=True):
    key: str
    name: Name


class GiveAbility(_Deed, frozen=True):
    """A new serial, or new owners and bonuses for this one."""

    serial: str
    faction: str
    key: str
    owners: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()
    outlives: bool = False


class GrantEnergy(_Deed, frozen=True):
    faction: str
    amount: int


class PutItem(_Deed, frozen=True):
    code: str
    name: Name
    at: str = ""
    bearer: str | None = None


class RemoveItem(_Deed, frozen=True):
    code: str


class Dispel(_Deed, frozen=True):
    """Ends this card's effects that are under way."""

    serial: str


WithAbilities = PutAbility | RemoveAbility | GiveAbility | GrantEnergy | PutItem | RemoveItem | Dispel
AtCounter = Raise | Upgrade | Build | Research | MakeCard | Disband | SetOwner | Pay | PassCard | PassUnit | PassCounty
ByHand = (
    PlaceUnit | ChangeUnit | RemoveUnit | ChangeCounty | PutEnterprise | RemoveEnterprise | PutCard | Grant
    | SetTechnology | PutFaction | Retire | Treaty | SetRules | SetStanding | SendMessage
)  # fmt: skip
Deed = AtCounter | ByHand | WithAbilities


def changes_in(deed: ChangeUnit | ChangeCounty) -> dict[str, object]:
    own = (field for field in deed.__struct_fields__ if field not in ("code", *_Deed.__struct_fields__))
    return {field: value for field in own if (value := getattr(deed, field)) is not UNSET}
