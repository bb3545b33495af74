"""An ability card as data. These records are the file format: add to them, but never change them.

docs/abilities.md explains each tag, effect and bonus.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.war.rules.model.zones import Zone

Condition = Literal["turn", "moves", "returns", "stopped", "fights", "dies", "captures", "enters"]
Timing = Literal["any", "before", "after"]
EffectKind = Literal[
    "strength", "attack", "defence", "actions", "fort", "breach", "hide", "reveal", "report",
    "move", "carry", "idle", "ban", "allow", "ask", "destroy", "weaken", "travel",
]  # fmt: skip
Target = Literal["self", "unit", "sector", "enterprise", "item", "zone"]
Touch = Literal["own", "allied", "enemy", "others", "all"]
Verb = Literal["move", "enter", "embark", "load", "unload", "pillage", "hide", "play"]
Policy = Literal["explicit", "forgiving", "unforgiving"]
Scale = Literal["amount", "count", "turns"]

# The limit on a price, an amount, a count of targets and a number of turns.
LARGEST_ON_CARD = 99
# The limit on a card's effects, and also on its bonuses.
MOST_LINES = 8

_TARGETS_WITH_UNITS: tuple[Target, ...] = ("self", "unit", "sector", "zone")
# The targets that each kind of effect may have. The first is the default.
TARGETS_BY_KIND: dict[EffectKind, tuple[Target, ...]] = {
    "strength": _TARGETS_WITH_UNITS,
    "attack": _TARGETS_WITH_UNITS,
    "defence": _TARGETS_WITH_UNITS,
    "actions": _TARGETS_WITH_UNITS,
    "fort": ("sector", "zone"),
    "breach": ("sector", "zone"),
    "hide": _TARGETS_WITH_UNITS,
    "reveal": ("sector", "zone", "unit", "self"),
    "report": ("unit", "sector", "zone"),
    "move": _TARGETS_WITH_UNITS,
    "carry": ("item", "sector", "zone"),
    "idle": ("enterprise", "sector", "zone"),
    "ban": ("unit", "sector", "zone", "self"),
    "allow": _TARGETS_WITH_UNITS,
    "ask": ("self", "unit", "sector", "enterprise", "item", "zone"),
    "destroy": ("unit", "sector", "zone", "self"),
    "weaken": ("unit", "sector", "zone", "self"),
    "travel": _TARGETS_WITH_UNITS,
}
KINDS_WITH_AMOUNT: tuple[EffectKind, ...] = ("strength", "attack", "defence", "actions", "fort", "weaken")
# These happen once, and do not last for turns.
INSTANT_KINDS: tuple[EffectKind, ...] = ("move", "carry", "destroy", "weaken")
# What some kinds of unit cannot do, and a card could let them do.
ALLOWABLE_VERBS: tuple[Verb, ...] = ("pillage", "hide", "play")


class Tags(Struct, frozen=True, omit_defaults=True):
    """What a card costs, and how and when it is played (A1-A5)."""

    price: tuple[int, int] = (0, 0)  # the lowest and the highest, in energy
    side: Timing | None = None  # if it takes no phase, when it works
    multi: bool = False  # whether it may be repeated within a turn
    when: Condition | None = None
    passive: bool = False
    form: bool = False  # it is only for the global form, which names the centre
    near: bool = False  # the global form reaches only beside the faction's counties and units

    @property
    def is_automatic(self) -> bool:
        """Whether the card works by itself, with nobody playing it."""
        return self.passive or self.when is not None


class Effect(Struct, frozen=True, omit_defaults=True):
    """One thing that a card does. It is one line in the notation."""

    kind: EffectKind
    target: Target
    touches: Touch = "all"
    amount: int = 0
    count: int = 1  # how many units or sectors may be named
    turns: int = 1
    scales: Scale | None = None  # the field that is multiplied by the price
    verb: Verb | None = None  # the action that is banned or allowed
    policy: Policy | None = None
    text: Name = Name()  # the question for the master

    def at_price(self, price: int) -> "Effect":
        """Return the effect as it works when this price is paid."""
        match self.scales:
            case None:
                return self
            case "amount":
                return replace(self, scales=None, amount=self.amount * price)
            case "count":
                return replace(self, scales=None, count=self.count * price)
            case "turns":
                return replace(self, scales=None, turns=self.turns * price)

    @property
    def touches_own(self) -> bool:
        """Whether it can touch the units of the faction that plays it."""
        return self.touches not in ("enemy", "others")

    @property
    def leads_out_of_centre(self) -> bool:
        """Whether the zone is where the unit that plays can go."""
        return self.kind in ("move", "travel") and self.target == "self"

    @property
    def applies_at_centre(self) -> bool:
        """Whether it can apply at the zone's centre, when only the unit that plays stands there (Z5)."""
        if self.leads_out_of_centre:
            return False
        return self.touches_own or self.target not in ("unit", "zone")

    @property
    def can_name_several(self) -> bool:
        """Whether more than one target may be named for it, at least at some price."""
        return self.count > 1 or self.scales == "count"

    @property
    def can_last(self) -> bool:
        """Whether it lasts more than one turn, at least at some price."""
        return self.turns > 1 or self.scales == "turns"


class Bonus(Struct, frozen=True, omit_defaults=True):
    """An upgrade to a card, which the master may grant (G1)."""

    name: Name
    price: int = 0  # added to the card's price, so a saving is negative
    size: int = 0
    turns: int = 0
    zone: Zone | None = None
    side: Timing | None = None
    multi: bool = False

    @property
    def key(self) -> str:
        """The text by which a held card lists this bonus as granted."""
        return self.name.spellings[0]

    def improve(self, effect: Effect) -> Effect:
        """Return the effect with this bonus's size and turns added."""
        if effect.kind in KINDS_WITH_AMOUNT:
            change = self.size if effect.amount >= 0 else -self.size
            effect = replace(effect, amount=effect.amount + change)
        elif effect.target in ("unit", "sector"):
            effect = replace(effect, count=effect.count + self.size)
        if effect.kind in INSTANT_KINDS:
            return effect
        return replace(effect, turns=effect.turns + self.turns)


class TargetSlots(NamedTuple):
    """What a player names after a card's serial and price, in this order."""

    centre: bool = False
    item: bool = False
    units: int = 0  # at most
    sectors: int = 0  # at most
    destination: bool = False  # the sector to which units are moved
    to_unit: bool = False  # whether a unit may be named for items to be brought to
    to_sector: bool = False  # whether a sector may be named for that
    enterprise: bool = False

    @property
    def most_units(self) -> int:
        """How many units may be named, for all purposes together."""
        return self.units + int(self.to_unit)

    @property
    def most_sectors(self) -> int:
        """How many sectors may be named, for all purposes together."""
        return int(self.centre) + self.sectors + int(self.to_sector) + int(self.destination)


class Ability(Struct, frozen=True, omit_defaults=True, dict=True):
    """The definition of a card: one that the master wrote, or one of the built-in operations."""

    name: Name
    effects: tuple[Effect, ...]
    tags: Tags = Tags()
    zone: Zone | None = None
    bonuses: tuple[Bonus, ...] = ()
    discount: int = 0  # what a bonus takes off the payment, on a card whose effect grows with the price

    @cached_property
    def kinds(self) -> frozenset[EffectKind]:
        """The kinds of its effects."""
        return frozenset(effect.kind for effect in self.effects)

    @cached_property
    def targets(self) -> frozenset[Target]:
        """The targets of its effects. A question for the master needs no unit of its own, so its "self" is left out."""
        return frozenset(effect.target for effect in self.effects if (effect.kind, effect.target) != ("ask", "self"))

    @property
    def zone_effects(self) -> list[Effect]:
        """The effects for which the zone matters."""
        return [effect for effect in self.effects if effect.target != "self" or effect.leads_out_of_centre]

    @cached_property
    def names_both_sides(self) -> bool:
        """Whether one effect needs a friend named, and another a foe."""
        touched = {effect.touches for effect in self.effects if effect.target == "unit"}
        names_friend = not touched.isdisjoint(("own", "allied"))
        names_foe = not touched.isdisjoint(("enemy", "others"))
        return names_friend and names_foe

    @cached_property
    def _slots_by_price(self) -> dict[int, TargetSlots]:
        return {}

    def target_slots(self, price: int | None = None) -> TargetSlots:
        """Return what a player names when playing the card at this price, or by default at its lowest."""
        lowest, highest = self.tags.price
        price = min(max(price or 0, lowest), highest)
        if price not in self._slots_by_price:
            self._slots_by_price[price] = self._slots_at(price)
        return self._slots_by_price[price]

    def _slots_at(self, price: int) -> TargetSlots:
        effects = [effect.at_price(price) for effect in self.effects]
        units = self._units_to_name(effects)
        sectors = max((effect.count for effect in effects if effect.target in ("sector", "enterprise")), default=0)
        moves = "move" in self.kinds
        carries = "carry" in self.kinds
        return TargetSlots(
            centre=self.tags.form and self.zone is not None,
            item="item" in self.targets,
            units=units,
            sectors=sectors,
            destination=moves,
            to_unit=carries and not units,
            to_sector=carries and not (sectors or moves),
            enterprise="enterprise" in self.targets,
        )

    def _units_to_name(self, effects: list[Effect]) -> int:
        """Return how many units may be named. Effects share them, but friends and foes are named apart."""
        on_units = [effect for effect in effects if effect.target == "unit"]
        shared = max((effect.count for effect in on_units), default=0)
        if not self.names_both_sides:
            return shared
        friends = max(effect.count for effect in on_units if effect.touches in ("own", "allied"))
        foes = max(effect.count for effect in on_units if effect.touches in ("enemy", "others"))
        return max(shared, friends + foes)

    def with_bonuses(self, keys: Collection[str]) -> "Ability":
        """Return the card with these bonuses. They count in the card's own order, so of two zones the later stands."""
        improved = self
        for bonus in self.bonuses:
            if bonus.key in keys:
                improved = improved._with_bonus(bonus)
        return improved

    def _with_bonus(self, bonus: Bonus) -> "Ability":
        lowest, highest = self.tags.price
        discount = self.discount
        if any(effect.scales for effect in self.effects):
            # Lower prices would weaken the effect, so the prices stay, and less is paid.
            discount -= bonus.price
        else:
            lowest += bonus.price
            highest += bonus.price
        tags = replace(
            self.tags,
            price=(max(0, lowest), max(0, highest)),
            side=bonus.side or self.tags.side,
            multi=bonus.multi or self.tags.multi,
        )
        return Ability(
            name=self.name,
            effects=tuple(map(bonus.improve, self.effects)),
            tags=tags,
            zone=bonus.zone or self.zone,
            bonuses=self.bonuses,
            discount=discount,
        )
