"""Finds what can be written on a card, but could not be played."""

from collections.abc import Iterator
from typing import NamedTuple

from voevoda.base.language import _, fold_by_look
from voevoda.war.rules.abilities.notation.words import EFFECTS, TARGETS, VERBS
from voevoda.war.rules.model.ability import (
    ALLOWABLE_VERBS,
    INSTANT_KINDS,
    KINDS_WITH_AMOUNT,
    MOST_LINES,
    TARGETS_BY_KIND,
    Ability,
    Bonus,
    Effect,
)


class CardProblem(NamedTuple):
    line: Effect | Bonus | None  # where the problem is; None is the head of the card, with its tags and zone
    sentence: str


def find_problems(ability: Ability) -> Iterator[CardProblem]:
    """Yield every reason why the card could not be played, by itself or with any one of its bonuses."""
    for sentence in _head_problems(ability):
        yield CardProblem(None, sentence)
    for effect in ability.effects:
        for sentence in (*_effect_problems(effect), *_clashes_with_head(ability, effect)):
            yield CardProblem(effect, sentence)
    bonus_names = set()
    for bonus in ability.bonuses:
        name = fold_by_look(bonus.key)
        if name in bonus_names:
            yield CardProblem(bonus, _("Another bonus has this name."))
        bonus_names.add(name)
        for sentence in _bonus_problems(ability, bonus):
            yield CardProblem(bonus, sentence)


def _head_problems(ability: Ability) -> Iterator[str]:
    """Yield the problems with the tags, the zone, and the number of lines."""
    tags = ability.tags
    if not 0 < len(ability.effects) <= MOST_LINES or len(ability.bonuses) > MOST_LINES:
        yield _(
            "A card has from 1 to {limit} effects, each on its own line, and up to {limit} bonuses.", limit=MOST_LINES
        )
    if tags.when and tags.passive:
        yield _("A card is passive or has a condition, but not both.")
    lowest_price, highest_price = tags.price
    has_tags_for_playing = tags.side or tags.multi or tags.form or tags.near or lowest_price != highest_price
    if tags.is_automatic and has_tags_for_playing:
        yield _("Nobody plays a passive or conditional card, so its only other tag is one price.")
    if tags.when == "enters" and not ability.zone:
        yield _("The card needs a zone for an enemy to enter.")
    if tags.form and tags.side:
        yield _("The global form has no actions, so a card for it cannot be a side action.")
    if tags.near and ability.zone and not tags.form:
        yield _("A card with a zone is played by a unit, so “near” needs the tag “form” too.")


def _effect_problems(effect: Effect) -> Iterator[str]:
    """Yield the problems that the effect would have on any card."""
    kind = effect.kind
    word = EFFECTS[kind]
    if effect.target not in TARGETS_BY_KIND[kind]:
        targets = ", ".join(TARGETS[target] for target in TARGETS_BY_KIND[kind])
        yield _("The target of “{effect}” is one of: {words}.", effect=word, words=targets)
    if kind == "weaken" and effect.amount >= 0:
        yield _("“{effect}” needs the loss of strength, with a minus, such as -1.", effect=word)
    elif kind in KINDS_WITH_AMOUNT and not effect.amount:
        yield _("“{effect}” needs an amount with its sign, such as +2 or -1.", effect=word)
    if effect.can_name_several and effect.target not in ("unit", "sector"):
        yield _("Only units and sectors can be counted.")
    if kind in INSTANT_KINDS and effect.can_last:
        yield _("“{effect}” happens once, and cannot last.", effect=word)
    if kind == "ban" and not effect.verb:
        yield _("“{effect}” needs one of the actions: {words}.", effect=word, words=VERBS)
    if kind == "allow" and effect.verb not in ALLOWABLE_VERBS:
        verbs = ", ".join(VERBS[verb] for verb in ALLOWABLE_VERBS)
        yield _("“{effect}” needs one of the actions: {words}.", effect=word, words=verbs)
    if effect.verb == "enter" and effect.target not in ("sector", "zone"):
        yield _("Only a sector or a zone can be closed to entry.")
    if kind == "ask" and not effect.text:
        yield _("“{effect}” needs its question, in quotes.", effect=word)


def _clashes_with_head(ability: Ability, effect: Effect) -> Iterator[str]:
    """Yield the ways in which the effect does not suit this card's tags and zone."""
    tags = ability.tags
    needs_zone = effect.target == "zone" or effect.kind == "travel"
    if needs_zone and not ability.zone:
        yield _("The card has no zone. Write one after the tags, such as K1.")
    if effect.scales and not tags.price[0]:
        yield _("x stands for the price, so the card needs a price of at least 1.")
    if tags.form and effect.target == "self" and effect.kind != "ask":
        yield _("A card for the global form has no unit of its own to be the target.")
    # A card that fires when enemies enter its zone takes them as its units.
    needs_naming = effect.target in ("enterprise", "item") or (effect.target == "unit" and tags.when != "enters")
    if tags.is_automatic and needs_naming:
        yield _("Nobody names targets for a passive or conditional card. Use self, sector or zone.")
    if tags.is_automatic and effect.kind == "move" and effect.target in ("self", "sector"):
        yield _("A passive or conditional card draws units to its owner, so it moves those in its zone.")
    if tags.passive and effect.can_last and effect.kind != "idle":
        yield _("A passive card works anew in every turn, so its effects last one.")


def _bonus_problems(ability: Ability, bonus: Bonus) -> Iterator[str]:
    """Yield the problems that the card would have once this bonus is granted."""
    improved = ability.with_bonuses([bonus.key])
    if improved == ability:
        yield _("This bonus changes nothing on this card.")
    yield from _head_problems(improved)
    for effect in improved.effects:
        yield from _clashes_with_head(improved, effect)
