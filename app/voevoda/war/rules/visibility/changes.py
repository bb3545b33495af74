"""The records of what one reader may know of the changes that were made before a turn was played (I6)."""

from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from voevoda.base.factions import Faction, Pact, Stance
from voevoda.base.language import Name
from voevoda.maps.model.board import Place
from voevoda.war.rules.model.facts import Enterprise, Item, Spell
from voevoda.war.rules.model.goods import Goods
from voevoda.war.rules.model.kinds import UnitKind
from voevoda.war.rules.model.rules import Rules

ValueT = TypeVar("ValueT")


class Change(NamedTuple, Generic[ValueT]):
    """What something was, and what it is now."""

    subject: str  # its code or its id
    was: ValueT
    now: ValueT


class MapChange(Struct, frozen=True):
    """How an edited map differs from the old one. If only outlines have moved, all its fields are empty."""

    gone: tuple[str, ...]
    added: tuple[str, ...]
    now_sea: tuple[str, ...]
    now_land: tuple[str, ...]
    renamed: tuple[str, ...]
    links_added: tuple[Place, ...]
    links_removed: tuple[Place, ...]  # between sectors that are still there
    provinces_differ: bool


class Look(NamedTuple):
    """How another faction's unit is shown. It has no place, since others see that only at the end of a turn (I1)."""

    faction: str
    kind: UnitKind


class WorldChanges(Struct, frozen=True):
    """What the master has changed in a reader's sight, of things that are not the reader's own."""

    map: MapChange | None = None
    holders: tuple[Change[str | None], ...] = ()
    forts: tuple[Change[int], ...] = ()  # the reader's own too
    units: tuple[Change[Look | None], ...] = ()  # those that have appeared, vanished, or look different
    moved_units: tuple[str, ...] = ()
    items: tuple[Change[Item | None], ...] = ()  # with their names alone
    factions: tuple[Change[Faction | None], ...] = ()
    rules: Change[Rules] | None = None  # without the deck of ability cards, which is a secret
    turncoats: tuple[Change[str], ...] = ()  # by person, the old faction and the new one (L5)


class UnitFacts(NamedTuple):
    """All that a faction knows of a unit of its own."""

    kind: UnitKind
    strength: int | None
    at: str
    hidden: bool
    aboard: str | None
    name: Name
    owner: Name


class SitedEnterprise(NamedTuple):
    """An enterprise, and the county that it stands in."""

    county: str
    enterprise: Enterprise


class OwnChanges(Struct, frozen=True):
    """What the master has changed of a faction's own."""

    counties_gained: tuple[str, ...] = ()
    counties_lost: tuple[str, ...] = ()
    units: tuple[Change[UnitFacts | None], ...] = ()
    enterprises: tuple[Change[SitedEnterprise | None], ...] = ()  # but for those that came or went with a county
    pillage: tuple[Change[int | None], ...] = ()  # by county, the turn in which it falls due
    granted: Goods = {}  # to the faction's own purse; a fine is below 0
    energy: int = 0
    technologies_gained: tuple[str, ...] = ()
    technologies_lost: tuple[str, ...] = ()
    cards: tuple[Change[Name | None], ...] = ()  # by serial; one whose terms alone differ has the same name twice
    spells_ended: tuple[Spell, ...] = ()


class Changes(Struct, frozen=True):
    """All that a faction is told of what was done before a turn was played, besides its own purchases."""

    world: WorldChanges = WorldChanges()
    own: OwnChanges = OwnChanges()
    counties_received: tuple[str, ...] = ()  # as gifts from other factions
    counties_given: tuple[str, ...] = ()
    stances: tuple[Change[Stance], ...] = ()  # by the other faction
    pacts: tuple[Pact, ...] = ()  # the treaties that were to begin with the next turn

    @property
    def touch_borders(self) -> bool:
        """Whether the faction's borders may not be what they were."""
        counties = self.own.counties_gained + self.own.counties_lost + self.counties_received + self.counties_given
        return bool(counties) or self.world.map is not None
