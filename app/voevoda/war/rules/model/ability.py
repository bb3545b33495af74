"""A card as data. These records are the file format: add to them, never change them."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from voevoda.base.language import Name
from voevoda.war.rules.model.zone import Zone

Condition = Literal["turn", "moves", "returns", "stopped", "fights", "dies", "captures", "enters"]
Timing = Literal["any", "before", "after"]
EffectKind = Literal[
    "strength", "attack", "defence", "actions", "fort", "breach", "hide", "reveal", "report",
    "move", "carry", "idle", "ban", "allow", "ask",
]  # fmt: skip
Target = Literal["self", "unit", "sector", "enterprise", "item", "zone"]
Touch = Literal["own", "allied", "enemy", "others", "all"]
Verb = Literal["move", "enter", "embark", "load", "unload", "pillage", "hide", "play"]
Policy = Literal["explicit", "forgiving", "unforgiving"]
Scale = Literal["amount", "count", "turns"]

LARGEST = 99  # of a price, an amount, a count of targets, or turns
MOST_LINES = 8  # of effects on a card, and of bonuses

_ON_UNITS: tuple[Target, ...] = ("self", "unit", "sector", "zone")
TARGETS_OF: dict[EffectKind, tuple[Target, ...]] = {
    "strength": _ON_UNITS,
    "attack": _ON_UNITS,
    "defence": _ON_UNITS,
    "actions": _ON_UNITS,
    "fort": ("sector", "zone"),
    "breach": ("sector", "zone"),
    "hide": _ON_UNITS,
    "reveal": ("sector", "zone", "unit", "self"),
    "report": ("unit", "sector", "zone"),
    "move": _ON_UNITS,
    "carry": ("item", "sector", "zone"),
    "idle": ("enterprise", "sector", "zone"),
    "ban": ("unit", "sector", "zone", "self"),
    "allow": _ON_UNITS,
    "ask": ("self", "unit", "sector", "enterprise", "item", "zone"),
}
WITH_AMOUNT: tuple[EffectKind, ...] = ("strength", "attack", "defence", "actions", "fort")
ALLOWABLE: tuple[Verb, ...] = ("pillage", "hide", "play")  # what some kinds of unit cannot do, and could


class Tags(Struct, frozen=True, omit_defaults=True):
    price: tuple[int, int] = (0, 0)  # the least and the most
    side: Timing | None = None
    multi: bool = False
    when: Condition | None = None
    passive: bool = False
    form: bool = False  # only for the global form, which names the centre
    near: bool = False  # the global form reaches only beside the faction's counties and units

    @property
    def automatic(self) -> bool:
        return self.passive or self.when is not None


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: EffectKind
    target: Target
    touches: Touch = "all"
    amount: int = 0
    count: int = 1  # how many units or sectors may be named
    turns: int = 1
    scales: Scale | None = None  # what is multiplied by the price
    verb: Verb | None = None  # that is banned or allowed
    policy: Policy | None = None
    text: Name = Name()  # the question for the master

    def at_price(self, price: int) -> "Effect":
        return replace(self, scales=None, **{self.scales: getattr(self, self.scales) * price}) if self.scales else self

    @property
    def touches_own(self) -> bool:
        return self.touches not in ("enemy", "others")

    @property
    def applies_at_centre(self) -> bool:
        """Z5, where only its player stands there."""
        if self.kind == "move" and self.target == "self":
            return False
        return self.touches_own or self.target not in ("unit", "zone")


class Bonus(Struct, frozen=True, omit_defaults=True):
    name: Name
    price: int = 0  # added to it
    size: int = 0
    turns: int = 0
    zone: Zone | None = None
    side: Timing | None = None
    multi: bool = False

    @property
    def key(self) -> str:
        return self.name.spellings[0]

    def improved(self, effect: Effect) -> Effect:
        if effect.kind in WITH_AMOUNT:
            effect = replace(effect, amount=effect.amount + (self.size if effect.amount >= 0 else -self.size))
        elif effect.target in ("unit", "sector"):
            effect = replace(effect, count=effect.count + self.size)
        return effect if effect.kind in ("move", "carry") else replace(effect, turns=effect.turns + self.turns)


class Wants(NamedTuple):
    """What a player names after the serial and the price, in this order."""

    centre: bool = False
    item: bool = False
    units: int = 0  # at most
    sectors: int = 0
    destination: bool = False
    to_unit: bool = False  # whether a unit, or a sector, may be named for items to be brought to
    to_sector: bool = False
    enterprise: bool = False

    @property
    def most_units(self) -> int:
        return self.units + self.to_unit

    @property
    def most_sectors(self) -> int:
        return self.centre + self.sectors + self.to_sector + self.destination


class Ability(Struct, frozen=True, omit_defaults=True, dict=True):
    name: Name
    effects: tuple[Effect, ...]
    tags: Tags = Tags()
    zone: Zone | None = None
    bonuses: tuple[Bonus, ...] = ()
    discount: int = 0  # by a bonus, on a card whose effect grows with the price

    @cached_property
    def kinds(self) -> frozenset[EffectKind]:
        return frozenset(effect.kind for effect in self.effects)

    @cached_property
    def targets(self) -> frozenset[Target]:
        """A question for the master needs no unit of its own."""
        return frozenset(one.target for one in self.effects if (one.kind, one.target) != ("ask", "self"))

    @property
    def zone_effects(self) -> list[Effect]:
        """Those for which the zone matters."""
        return [one for one in self.effects if one.target != "self" or one.kind == "move"]

    @cached_property
    def names_both_sides(self) -> bool:
        """Whether one effect needs a friend named, and another a foe."""
        touched = {one.touches for one in self.effects if one.target == "unit"}
        return not touched.isdisjoint(("own", "allied")) and not touched.isdisjoint(("enemy", "others"))

    @cached_property
    def _wants(self) -> dict[int, Wants]:
        return {}

    def wants(self, price: int | None = None) -> Wants:
        """By default at the least price."""
        price = min(max(price or 0, self.tags.price[0]), self.tags.price[1])
        if price not in self._wants:
            effects = [effect.at_price(price) for effect in self.effects]
            units = max((one.count for one in effects if one.target == "unit"), default=0)
            if self.names_both_sides:
                sided = [one for one in effects if one.target == "unit" and one.touches != "all"]
                both = (max(one.count for one in sided if one.touches_own == own) for own in (True, False))
                units = max(units, sum(both))
            sectors = max((one.count for one in effects if one.target in ("sector", "enterprise")), default=0)
            moves, carries = "move" in self.kinds, "carry" in self.kinds
            self._wants[price] = Wants(
                self.tags.form and self.zone is not None,
                "item" in self.targets,
                units,
                sectors,
                moves,
                carries and not units,
                carries and not (sectors or moves),
                "enterprise" in self.targets,
            )
        return self._wants[price]

    def with_bonuses(self, keys: Collection[str]) -> "Ability":
        """They count in the card's own order, so of two zones the later stands."""
        made = self
        for bonus in (one for one in self.bonuses if one.key in keys):
            discount = -bonus.price if any(effect.scales for effect in made.effects) else 0
            least, most = (max(0, price + bonus.price + discount) for price in made.tags.price)
            side, multi = bonus.side or made.tags.side, bonus.multi or made.tags.multi
            made = Ability(
                made.name,
                tuple(map(bonus.improved, made.effects)),
                replace(made.tags, price=(least, most), side=side, multi=multi),
                bonus.zone or made.zone,
                made.bonuses,
                made.discount + discount,
            )
        return made
