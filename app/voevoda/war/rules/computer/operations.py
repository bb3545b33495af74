"""Tells what an operation is good for from its effects, so that a master's own is played as the usual ones are."""

from typing import Literal

from voevoda.war.rules.model.ability import Ability, Effect

Use = Literal["attack", "defence", "haste", "breach", "camouflage", "scout a sector", "scout a unit", "sabotage"]


def use_of(operation: Ability) -> Use | None:
    """Return what an operation is for, or None if the computer does not know how to play it."""
    tags = operation.tags
    is_plain = not (operation.zone or any(tags.price) or tags.is_automatic or len(operation.targets) != 1)
    if not is_plain or operation.kinds & {"move", "carry", "ask"}:
        return None
    effect = operation.effects[0]
    if effect.target == "self":
        return None if tags.form or effect.amount <= 0 else _use_on_itself(effect, is_side=bool(tags.side))
    return _USES_ON_THE_FORM.get((effect.kind, effect.target))


def _use_on_itself(effect: Effect, *, is_side: bool) -> Use | None:
    if effect.kind in ("attack", "strength"):
        return "attack"
    if effect.kind == "defence":
        return "defence"
    if effect.kind == "actions" and is_side:
        return "haste"
    return None


# By the kind and the target of the first effect.
_USES_ON_THE_FORM: dict[tuple[str, str], Use] = {
    ("breach", "sector"): "breach",
    ("hide", "sector"): "camouflage",
    ("report", "sector"): "scout a sector",
    ("report", "unit"): "scout a unit",
    ("idle", "enterprise"): "sabotage",
}
