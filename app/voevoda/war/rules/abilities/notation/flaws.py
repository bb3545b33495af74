"""What can be written on a card, but could not be played."""

from collections.abc import Iterator

from voevoda.base.language import _, by_look
from voevoda.war.rules.abilities.notation.words import EFFECTS, TARGETS, VERBS
from voevoda.war.rules.model.ability import ALLOWABLE, MOST_LINES, TARGETS_OF, WITH_AMOUNT, Ability, Bonus, Effect


def flaws_of(ability: Ability) -> Iterator[tuple[Effect | Bonus | None, str]]:
    """Each with what it is in. None is the tags and the zone."""
    yield from ((None, cause) for cause in _of_head(ability))
    for effect in ability.effects:
        yield from ((effect, cause) for cause in (*_of_effect(effect), *_of_effect_on(ability, effect)))
    seen = set()
    for bonus in ability.bonuses:
        if by_look(bonus.key) in seen:
            yield bonus, _("Another bonus has this name.")
        seen.add(by_look(bonus.key))
        if (better := ability.with_bonuses([bonus.key])) == ability:
            yield bonus, _("This bonus changes nothing on this card.")
        yield from ((bonus, cause) for cause in _of_head(better))
        yield from ((bonus, cause) for effect in better.effects for cause in _of_effect_on(better, effect))


def _of_head(ability: Ability) -> Iterator[str]:
    tags = ability.tags
    if not 0 < len(ability.effects) <= MOST_LINES or len(ability.bonuses) > MOST_LINES:
        yield _(
            "A card has from 1 to {limit} effects, each on its own line, and up to {limit} bonuses.", limit=MOST_LINES
        )
    if tags.when and tags.passive:
        yield _("A card is passive or has a condition, but not both.")
    if tags.automatic and (tags.side or tags.multi or tags.form or tags.near or tags.price[0] != tags.price[1]):
        yield _("Nobody plays a passive or conditional card, so its only other tag is one price.")
    if tags.when == "enters" and not ability.zone:
        yield _("The card needs a zone for an enemy to enter.")
    if tags.form and tags.side:
        yield _("The global form has no actions, so a card for it cannot be a side action.")
    if tags.near and ability.zone and not tags.form:
        yield _("A card with a zone is played by a unit, so “near” needs the tag “form” too.")


def _of_effect(effect: Effect) -> Iterator[str]:
    kind, word = effect.kind, EFFECTS[effect.kind]
    if effect.target not in TARGETS_OF[kind]:
        targets = ", ".join(TARGETS[target] for target in TARGETS_OF[kind])
        yield _("The target of “{effect}” is one of: {words}.", effect=word, words=targets)
    if kind in WITH_AMOUNT and not effect.amount:
        yield _("“{effect}” needs an amount with its sign, such as +2 or -1.", effect=word)
    if (effect.count > 1 or effect.scales == "count") and effect.target not in ("unit", "sector"):
        yield _("Only units and sectors can be counted.")
    if kind in ("move", "carry") and (effect.turns > 1 or effect.scales == "turns"):
        yield _("“{effect}” happens once, and cannot last.", effect=word)
    if kind == "ban" and not effect.verb:
        yield _("“{effect}” needs one of the actions: {words}.", effect=word, words=VERBS)
    if kind == "allow" and effect.verb not in ALLOWABLE:
        verbs = ", ".join(VERBS[verb] for verb in ALLOWABLE)
        yield _("“{effect}” needs one of the actions: {words}.", effect=word, words=verbs)
    if effect.verb == "enter" and effect.target not in ("sector", "zone"):
        yield _("Only a sector or a zone can be closed to entry.")
    if kind == "ask" and not effect.text:
        yield _("“{effect}” needs its question, in quotes.", effect=word)


def _of_effect_on(ability: Ability, effect: Effect) -> Iterator[str]:
    tags = ability.tags
    if effect.target == "zone" and not ability.zone:
        yield _("The card has no zone. Write one after the tags, such as K1.")
    if effect.scales and not tags.price[0]:
        yield _("x stands for the price, so the card needs a price of at least 1.")
    if tags.form and effect.target == "self" and effect.kind != "ask":
        yield _("A card for the global form has no unit of its own to be the target.")
    is_named = effect.target in ("enterprise", "item") or (effect.target == "unit" and tags.when != "enters")
    if tags.automatic and is_named:
        yield _("Nobody names targets for a passive or conditional card. Use self, sector or zone.")
    if tags.automatic and effect.kind == "move" and effect.target in ("self", "sector"):
        yield _("A passive or conditional card draws units to its owner, so it moves those in its zone.")
    if tags.passive and (effect.turns > 1 or effect.scales == "turns") and effect.kind != "idle":
        yield _("A passive card works anew in every turn, so its effects last one.")
