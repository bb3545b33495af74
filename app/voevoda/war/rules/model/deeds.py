"""What is done between turns: the factions' purchases and gifts, and the master's own changes.

A deed records what was meant and not what came of it, so it can be done again after a correction. These records are
the file format: add to them, never change them.
"""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from voevoda.base.factions import Faction, Stance
from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.facts import StandingOrder
from voevoda.war.rules.model.goods import COINS, Amount, Goods
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.rules.model.people import NO_NAME, Account
from voevoda.war.rules.model.rules import Rules


class _Deed(Struct, frozen=True, kw_only=True, tag_field="deed", tag=True, omit_defaults=True):
    """One thing that is done between turns."""

    reason: str = ""  # the master's reason, which players never see
    waived: tuple[str, ...] = ()  # the limits that the master has overridden
    at_table: bool = False  # whether it was paid in real coins


class _Request(_Deed, frozen=True, kw_only=True):
    """A deed that someone asks for at the counter."""

    person: str = ""  # who asks, and pays if people have purses (L2); with none, it is the faction itself


class BaseFactionDeed(_Request, frozen=True):
    """A deed that a faction or one of its people asks for, and that the rules of the economy limit (section E)."""

    faction: str

    @property
    def account(self) -> Account:
        """Who asks for it."""
        return Account(self.faction, self.person)


class Raise(BaseFactionDeed, frozen=True):
    """Buy a new unit (E1)."""

    code: str
    kind: UnitKind
    at: str
    name: Name = Name()
    owner: Name = Name()


class Upgrade(BaseFactionDeed, frozen=True):
    """Raise the strength of a unit by 1 (E2)."""

    unit: str


class Build(BaseFactionDeed, frozen=True):
    """Buy a new enterprise in one of the faction's counties (E4). A person who buys it owns it."""

    county: str
    id: str
    kind: EnterpriseKind
    name: Name


class Research(BaseFactionDeed, frozen=True):
    """Buy a technology, or the right to make cards of an operation (E3)."""

    technology: str


class MakeCard(BaseFactionDeed, frozen=True):
    """Have a headquarters make an operation card (E3). A person who buys it owns it."""

    serial: str
    operation: str


class Disband(BaseFactionDeed, frozen=True):
    """Take one of the faction's units out of the game."""

    unit: str


class SetOwner(BaseFactionDeed, frozen=True):
    """Name the person who holds a unit's card, or with an empty name leave the unit to the faction."""

    unit: str
    owner: Name


class SetCardOwner(BaseFactionDeed, frozen=True):
    """Name the person who holds an operation card, or with an empty name leave it to the faction."""

    serial: str
    owner: Name


class SetEnterpriseOwner(BaseFactionDeed, frozen=True):
    """Name the person who owns an enterprise, or with an empty name leave it to the faction."""

    county: str
    id: str
    name: Name  # the enterprise's
    owner: Name


class Pay(BaseFactionDeed, frozen=True):
    """Give money to another faction."""

    to: str
    amount: int


class Trade(BaseFactionDeed, frozen=True):
    """Exchange goods with another purse, of any faction. Either side may give nothing (E5, L2)."""

    to: str
    to_person: str = ""
    gives: Goods = {}
    takes: Goods = {}


class PassCard(BaseFactionDeed, frozen=True):
    """Give an unspent card to another faction."""

    to: str
    serial: str
    owner: Name = NO_NAME  # in that faction


class PassUnit(BaseFactionDeed, frozen=True):
    """Give a unit to another faction."""

    to: str
    unit: str
    owner: Name | UnsetType = UNSET  # in that faction; if it is unset, the unit keeps its owner's name


class PassCounty(BaseFactionDeed, frozen=True):
    """Give a county to another faction."""

    to: str
    county: str


class PlaceUnit(_Deed, frozen=True):
    """Put a new unit on the map, free of charge."""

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
    """Change some facts about a unit. A field that is unset stays as it is."""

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
    """Take any unit out of the game."""

    code: str


class ChangeCounty(_Deed, frozen=True):
    """Change some facts about a county. A field that is unset stays as it is."""

    code: str
    holder: str | UnsetType | None = UNSET
    fort: int | UnsetType = UNSET
    ruler: Name | UnsetType = UNSET
    pillage_due: tuple[int, ...] | UnsetType = UNSET


class PutEnterprise(_Deed, frozen=True):
    """Add an enterprise to a county, or change the one that has this id."""

    county: str
    id: str
    kind: EnterpriseKind
    name: Name
    makes: tuple[str, ...] = ()
    owner: Name | UnsetType = UNSET
    income: Amount | UnsetType | None = UNSET  # None for its kind's


class RemoveEnterprise(_Deed, frozen=True):
    """Take an enterprise out of a county."""

    county: str
    id: str
    name: Name


class PutCard(_Deed, frozen=True):
    """Give out a new operation card, or change the one that has this serial."""

    serial: str
    faction: str
    operation: str
    spent: bool = False
    owner: Name | UnsetType = UNSET


class Grant(_Deed, frozen=True):
    """Give a faction or one of its people some of a resource, or fine them."""

    faction: str
    amount: int  # less than 0 for a fine
    resource: str = COINS
    person: str = ""


class SetTechnology(_Deed, frozen=True):
    """Give a faction a technology, or take it away."""

    faction: str
    technology: str
    known: bool


class PutFaction(_Deed, frozen=True):
    """Add a faction that joins late, or change the look of one that is in the game."""

    look: Faction


class Retire(_Deed, frozen=True):
    """Take a faction out of the game, with its units, counties and cards."""

    faction: str


class Treaty(_Deed, frozen=True):
    """Set two factions at war, at peace or in alliance (F2)."""

    one: str
    other: str
    stance: Stance
    next_turn: bool = False


class SetRules(_Deed, frozen=True):
    """Change the house rules."""

    rules: Rules


class SetStanding(_Deed, frozen=True):
    """Give a wild faction's unit a standing order, or take its order away."""

    unit: str
    order: StandingOrder | None


class SendMessage(_Deed, frozen=True):
    """Add the master's own words to a faction's report, or to everyone's."""

    to: str  # a faction, or empty for all
    text: str


class PutAbility(_Deed, frozen=True):
    """Add an ability card to the deck, or change the text of the one that has this key."""

    key: str
    ability: Ability


class RemoveAbility(_Deed, frozen=True):
    """Take an ability card out of the deck."""

    key: str
    name: Name


class GiveAbility(_Deed, frozen=True):
    """Give a faction a copy of an ability card, or change the owners and bonuses of the copy with this serial."""

    serial: str
    faction: str
    key: str
    owners: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()
    outlives: bool = False


class GrantEnergy(_Deed, frozen=True):
    """Give a faction energy, or take some away."""

    faction: str
    amount: int


class PutItem(_Deed, frozen=True):
    """Add an item, or change the one that has this code."""

    code: str
    name: Name
    at: str = ""
    bearer: str | None = None


class RemoveItem(_Deed, frozen=True):
    """Take an item out of the game."""

    code: str


class Dispel(_Deed, frozen=True):
    """End the effects of this card that are under way."""

    serial: str


class PutPerson(_Deed, frozen=True):
    """Add a person, or change the name or the rank of the one who has this id (L1)."""

    id: str
    name: Name
    faction: str
    leader: bool = False


class GoOver(_Deed, frozen=True):
    """Have a person go over to another faction, with the purse and with these of the person's own things (L5)."""

    person: str
    to: str
    units: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    counties: tuple[str, ...] = ()


class Bequeath(_Deed, frozen=True):
    """Take a person who dies or leaves out of the game, and hand everything to an heir or to the faction (L5)."""

    person: str
    heir: str = ""


class MergePeople(_Deed, frozen=True):
    """Make one person of two who are the same, under the name of the second."""

    person: str
    into: str


PersonDeed = PutPerson | GoOver | Bequeath | MergePeople
AbilityDeed = PutAbility | RemoveAbility | GiveAbility | GrantEnergy | PutItem | RemoveItem | Dispel
FactionDeed = (
    Raise | Upgrade | Build | Research | MakeCard | Disband | SetOwner | SetCardOwner | SetEnterpriseOwner
    | Pay | Trade | PassCard | PassUnit | PassCounty
)  # fmt: skip
MasterDeed = (
    PlaceUnit | ChangeUnit | RemoveUnit | ChangeCounty | PutEnterprise | RemoveEnterprise | PutCard | Grant
    | SetTechnology | PutFaction | Retire | Treaty | SetRules | SetStanding | SendMessage
)  # fmt: skip
Deed = FactionDeed | MasterDeed | AbilityDeed | PersonDeed


def changes_in(deed: ChangeUnit | ChangeCounty) -> dict[str, object]:
    """Return the new values that a deed gives to a unit or a county, by the name of the field."""
    not_changes = ("code", *_Deed.__struct_fields__)
    return {field: value for field, value in asdict(deed).items() if field not in not_changes and value is not UNSET}
