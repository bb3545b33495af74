"""The short form of an operation: one effect and one number. Scenarios use it, and older campaigns are stored in it."""

from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability, Effect, Tags

Gist = Literal["actions", "attack", "defence", "breach", "camouflage", "scout-sector", "scout-unit", "sabotage"]
# A near-sector is one that a global form can name only beside the faction's own counties or units.
PlayedOn = Literal["self", "fort", "sector", "near-sector", "unit", "enterprise"]

PLAYED_ON: dict[Gist, tuple[PlayedOn, ...]] = {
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
    name: Name
    effect: Gist
    target: PlayedOn
    amount: int = 0

    @property
    def card(self) -> Ability:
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
    """Every card among the rules' operations has one."""
    first = operation.effects[0]
    amount = first.turns if first.kind == "idle" else first.amount
    forms = (Shorthand(operation.name, gist, on, amount) for gist, targets in PLAYED_ON.items() for on in targets)
    return next(form for form in forms if form.card == operation)
