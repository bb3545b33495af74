"""Describes an ability card, and an effect that is under way, in plain words."""

from collections.abc import Iterator

from voevoda.base.language import _, ngettext
from voevoda.war.rules.model.ability import Ability, Bonus, Condition, Effect, Policy, Tags, TargetSlots, Touch, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.zones import Shape, Zone
from voevoda.war.text.names import capitalised, comma_list

_MOST_SECTORS_LISTED = 12  # in the sentence on a spell


def shape_names() -> dict[Shape, str]:
    """Return the words for each shape of zone."""
    return {
        "rook": _("straight lines"),
        "bishop": _("diagonals"),
        "queen": _("straight lines and diagonals"),
        "knight": _("a knight's jumps"),
        "king": _("all around, corners too"),
        "diamond": _("all around, by borders"),
    }


def condition_names() -> dict[Condition, str]:
    """Return the words for each condition on which a card can fire."""
    return {
        "turn": _("a turn begins"),
        "moves": _("its owner moves"),
        "returns": _("its owner moves back the way it came"),
        "stopped": _("its owner is stopped"),
        "fights": _("its owner is about to fight"),
        "dies": _("its owner dies"),
        "captures": _("its owner captures a county"),
        "enters": _("an enemy enters its zone"),
    }


def verb_names() -> dict[Verb, str]:
    """Return the words for each action that can be banned or allowed."""
    return {
        "move": _("to move"),
        "enter": _("to enter"),
        "embark": _("to embark"),
        "load": _("to load"),
        "unload": _("to unload"),
        "pillage": _("to pillage"),
        "hide": _("to hide"),
        "play": _("to play cards"),
    }


def policy_names() -> dict[Policy, str]:
    """Return the words for what each policy of a ban means (N2)."""
    return {
        "explicit": _("the ban is announced"),
        "forgiving": _("the ban is secret, and a card that breaks it goes back to its player"),
        "unforgiving": _("the ban is secret, and a unit that breaks it loses its turn"),
    }


# A whole card


def describe_ability(ability: Ability) -> list[str]:
    """Return the sentences that say what a card does, where it reaches, and how it is played."""
    sentences = [_describe_effect(effect, ability.tags) for effect in ability.effects]
    slots = ability.target_slots()
    if not ability.tags.is_automatic and (slots.to_unit or slots.to_sector):
        sentences.append(_describe_recipient_of_items(slots))
    if ability.zone:
        sentences.append(_("Zone: {zone}.", zone=_describe_zone(ability.zone)))
    sentences += _describe_tags(ability.tags)
    if ability.discount:
        sentences.append(_("You pay {amount} less than the price.", amount=ability.discount))
    return sentences


def _describe_recipient_of_items(slots: TargetSlots) -> str:
    if slots.to_unit and slots.to_sector:
        return _("Or name a unit or a sector to bring them to.")
    if slots.to_unit:
        return _("Or name a unit to bring them to.")
    return _("Or name a sector to bring them to.")


def _describe_zone(zone: Zone) -> str:
    parts = [shape_names()[zone.shape]]
    if zone.range is None:
        parts.append(_("any distance"))
    else:
        parts.append(ngettext("up to {n} step", "up to {n} steps", zone.range))
    if zone.prime:
        parts.append(_("past any obstacle"))
    if zone.centre is not None:
        parts.append(_("with the centre") if zone.centre else _("without the centre"))
    return comma_list(parts)


def _describe_tags(tags: Tags) -> Iterator[str]:
    lowest, highest = tags.price
    if lowest < highest:
        yield _("Energy: from {least} to {most}, as you choose.", least=lowest, most=highest)
    elif highest:
        yield _("Energy: {price}.", price=highest)
    if tags.passive:
        yield _("It works by itself in every turn.")
    if tags.when:
        yield _("It fires by itself, once a turn, when {condition}.", condition=condition_names()[tags.when])
    match tags.side:
        case "any":
            yield _("It takes no phase, and works where it is written.")
        case "before":
            yield _("It takes no phase, and works before the unit's actions.")
        case "after":
            yield _("It takes no phase, and works after the unit's actions.")
    if tags.multi:
        yield _("It may be repeated in a turn, on fresh targets.")
    if tags.form:
        yield _("It is played on the global form.")
    if tags.near:
        yield _("From the global form it reaches only in or next to your counties and units.")


def describe_bonus(bonus: Bonus) -> str:
    """Return a sentence on what a bonus would change."""
    changes = []
    if bonus.price:
        changes.append(_("cheaper by {amount}", amount=-bonus.price))
    if bonus.size:
        changes.append(_("greater by {amount}", amount=bonus.size))
    if bonus.turns:
        changes.append(ngettext("lasts {n} turn longer", "lasts {n} turns longer", bonus.turns))
    if bonus.zone:
        changes.append(_("the zone is {zone}", zone=bonus.zone))
    if bonus.side:
        changes.append(_("takes no phase"))
    if bonus.multi:
        changes.append(_("may be repeated"))
    return _("Bonus “{name}”: {what}.", name=bonus.name, what=comma_list(changes))


def writing_pattern(serial: str, ability: Ability) -> str:
    """Return the pattern in which a player writes the card, such as `#K1=‹price› ‹unit›`.

    It is empty for a card that works by itself.
    """
    if ability.tags.is_automatic:
        return ""
    lowest, highest = ability.tags.price
    head = f"#{serial}"
    if lowest < highest:
        head += f"=‹{_('price')}›"
    blanks = [f"‹{name}›" for name in _slot_names(ability.target_slots(highest))]
    return " ".join([head, *blanks])


def _slot_names(slots: TargetSlots) -> Iterator[str]:
    if slots.centre:
        yield _("centre")
    if slots.item:
        yield _("item")
    if slots.units:
        yield _("unit") + ("…" if slots.units > 1 else "")
    if slots.sectors:
        yield _("sector") + ("…" if slots.sectors > 1 else "")
    if slots.to_unit and slots.to_sector:
        yield _("to whom or where")
    elif slots.to_unit:
        yield _("to whom")
    elif slots.to_sector:
        yield _("where to")
    if slots.destination:
        yield _("where to")
    if slots.enterprise:
        yield _("enterprise")


# One effect, on a card or under way


def describe_spell(spell: Spell) -> str:
    """Return a sentence on an effect that is under way: whom it touches, what it does, and until when."""
    effect = spell.effect
    sectors = comma_list(spell.sectors[:_MOST_SECTORS_LISTED])
    if len(spell.sectors) > _MOST_SECTORS_LISTED:
        sectors += "…"
    whom = _whose_things(effect)
    what = _what_it_does(effect)
    if spell.zone:
        what = _("may move by the zone {zone} ({shape})", zone=spell.zone, shape=_describe_zone(spell.zone))
    if spell.units:
        whom = comma_list(spell.units)
    elif effect.verb == "enter":
        what = _("forbidden to enter {sectors}", sectors=sectors or _("the zone"))
    elif sectors:
        whom = _("{whom} in {sectors}", whom=whom, sectors=sectors)
    else:
        whom = _("{whom} that it has touched", whom=whom)
    return _("{whom}: {what}, through turn {turn}.", whom=whom, what=what, turn=spell.until)


def _describe_effect(effect: Effect, tags: Tags) -> str:
    if effect.kind == "ask":
        text = capitalised(_what_it_does(effect))
    elif effect.verb == "enter":
        text = f"{_whose_things(effect)}: " + _("forbidden to enter {sectors}", sectors=_closed_place(effect, tags))
    elif tags.is_automatic and effect.kind in ("move", "carry"):
        text = f"{_describe_targets(effect, tags)}: {_('drawn to its owner')}"
    else:
        text = f"{_describe_targets(effect, tags)}: {_what_it_does(effect)}"

    if effect.scales == "turns":
        text += ", " + _("for {number} turns", number=_times_price(effect.turns))
    elif effect.turns > 1 or effect.kind == "idle":
        text += ", " + ngettext("for {n} turn", "for {n} turns", effect.turns)
    if effect.policy:
        text += f"; {policy_names()[effect.policy]}"
    return f"{text}."


def _what_it_does(effect: Effect) -> str:
    amount = f"{effect.amount:+}".replace("-", "−")
    if effect.scales == "amount":
        amount = _times_price(amount)
    verb = verb_names()[effect.verb or "move"]
    return {
        "strength": _("strength {amount}", amount=amount),
        "attack": _("strength {amount} in attack", amount=amount),
        "defence": _("strength {amount} in defence", amount=amount),
        "actions": _("actions {amount}", amount=amount),
        "fort": _("the fort's strength {amount}", amount=amount),
        "breach": _("the fort counts as 0"),
        "hide": _("hidden from others"),
        "reveal": _("revealed to all"),
        "report": _("reported to you"),
        "move": _("moved to a sector of your choice"),
        "carry": _("brought to you"),
        "idle": _("idle from the next turn"),
        "ban": _("forbidden {action}", action=verb),
        "allow": _("allowed {action}", action=verb),
        "ask": _("the master answers: “{text}”", text=effect.text),
        "destroy": _("destroyed at once"),
        "weaken": _("strength {amount} for good; destruction if none is left", amount=amount),
        "travel": _("a move may go to any sector of the zone, counted from the unit that moves"),
    }[effect.kind]


def _describe_targets(effect: Effect, tags: Tags) -> str:
    """Return the start of an effect's sentence, such as "Enemy units in the zone"."""
    if effect.target == "self":
        return _("Its owner") if tags.is_automatic else _("The unit itself")
    where = _which_targets(effect, tags)
    if effect.kind == "carry":
        whose = _whose(effect.touches).lower()
        return _("Items {where} that lie, or that {whose} units carry", where=where, whose=whose)
    return f"{_whose_things(effect)} {where}"


def _which_targets(effect: Effect, tags: Tags) -> str:
    match effect.target:
        case "zone":
            return _("in the zone")
        case "unit" if tags.is_automatic:
            return _("that have entered")
        case "unit" if effect.can_name_several:
            return _("of your choice (up to {count})", count=_most_targets(effect))
        case "sector" if tags.is_automatic:
            return _("in its owner's sector")
        case "sector" if effect.can_name_several:
            return _("in sectors of your choice (up to {count})", count=_most_targets(effect))
        case "sector":
            return _("in a sector of your choice")
    return _("of your choice (one)")


def _closed_place(effect: Effect, tags: Tags) -> str:
    """Return what a ban on entering closes."""
    if effect.target == "zone":
        return _("the zone")
    if tags.is_automatic:
        return _("its owner's sector")
    if effect.can_name_several:
        return _("sectors of your choice (up to {count})", count=_most_targets(effect))
    return _("a sector of your choice")


def _whose_things(effect: Effect) -> str:
    """Return what an effect touches, such as "Enemy forts"."""
    return f"{_whose(effect.touches)} {_things(effect)}"


def _whose(touch: Touch) -> str:
    return {
        "own": _("Your"),
        "allied": _("Your and allied"),
        "enemy": _("Enemy"),
        "others": _("Non-allied"),
        "all": _("Any"),
    }[touch]


def _things(effect: Effect) -> str:
    match effect.kind:
        case "fort" | "breach":
            return _("forts")
        case "idle":
            return _("enterprises")
        case "report" if effect.target == "sector":
            return _("enterprises")
        case "report" if effect.target != "unit":
            return _("units and enterprises")
    return _("units")


def _most_targets(effect: Effect) -> str:
    return _times_price(effect.count) if effect.scales == "count" else str(effect.count)


def _times_price(number: int | str) -> str:
    return _("{number} × price", number=number)
