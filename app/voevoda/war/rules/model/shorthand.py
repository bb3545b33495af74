"""The short form of an operation: one effect and one number. Scenarios use it, and older campaigns are stored in it."""

from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability, Effect, Tags

ShortEffect = Literal["actions", "attack", "defence", "breach", "camouflage", "scout-sector", "scout-unit", "sabotage"]
# A near-sector is one that a global form can name only beside the faction's own counties or units.
ShortTarget = Literal["self", "fort", "sector", "near-sector", "unit", "enterprise"]

# What an operation with each effect may be played on. The first is the default.
TARGETS_BY_EFFECT: dict[ShortEffect, tuple[ShortTarget, ...]] = {
    "actions": ("self",),
    "attack": ("self",),
    "defence": ("self",),
    "breach": ("fort",),
    "camouflage": ("sector", "near-sector"),
    "scout-sector": ("sector", "near-sector"),
    "scout-unit": ("unit",),
    "sabotage": ("enterprise",),
}


class Shorthand(Struct, frozen=True):
    """An operation in its short form."""

    name: Name
    effect: ShortEffect
    target: ShortTarget
    amount: int = 0  # the actions or the strength that it adds, or the turns that a sabotage lasts

    @property
    def card(self) -> Ability:
        """The same operation as an ability card."""
        tags = Tags(side="any" if self.effect == "actions" else None, near=self.target == "near-sector")
        return Ability(self.name, self._effects(), tags)

    def _effects(self) -> tuple[Effect, ...]:
        match self.effect:
            case "actions" | "attack" | "defence":
                return (Effect(self.effect, "self", "own", self.amount),)
            case "breach":
                return (Effect("breach", "sector"),)
            case "camouflage":
                return (Effect("hide", "sector", "own"),)
            case "scout-sector":
                return Effect("report", "sector"), Effect("reveal", "sector", "others")
            case "scout-unit":
                return (Effect("report", "unit"),)
            case "sabotage":
                return (Effect("idle", "enterprise", turns=self.amount),)


def shorthand_of(operation: Ability) -> Shorthand:
    """Return the short form of one of the rules' operations, each of which has one."""
    first_effect = operation.effects[0]
    amount = first_effect.turns if first_effect.kind == "idle" else first_effect.amount
    candidates = (
        Shorthand(operation.name, effect, target, amount)
        for effect, targets in TARGETS_BY_EFFECT.items()
        for target in targets
    )
    return next(candidate for candidate in candidates if candidate.card == operation)
