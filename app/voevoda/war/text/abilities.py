"""An ability card, and an effect under way, in plain words."""

from collections.abc import Iterator

from voevoda.base.language import _, ngettext
from voevoda.war.rules.model.ability import Ability, Bonus, Condition, Effect, Policy, Tags, Target, Touch, Verb
from voevoda.war.rules.model.facts import Spell
from voevoda.war.rules.model.zones import Shape, Zone
from voevoda.war.text.names import listed


def shape_names() -> dict[Shape, str]:
    return {
        "rook": _("straight lines"),
        "bishop": _("diagonals"),
        "queen": _("straight lines and diagonals"),
        "knight": _("a knight's jumps"),
        "king": _("all around, corners too"),
        "diamond": _("all around, by borders"),
    }


def condition_names() -> dict[Condition, str]:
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
    return {
        "explicit": _("the ban is announced"),
        "forgiving": _("the ban is secret, and a card that breaks it goes back to its player"),
        "unforgiving": _("the ban is secret, and a unit that breaks it loses its turn"),
    }


def _whose(touch: Touch) -> str:
    return {
        "own": _("Your"),
        "allied": _("Your and allied"),
        "enemy": _("Enemy"),
        "others": _("Non-allied"),
        "all": _("Any"),
    }[touch]


def tell_zone(zone: Zone) -> str:
    reach = _("any distance") if zone.range is None else ngettext("up to {n} step", "up to {n} steps", zone.range)
    centre = {None: "", True: _("with the centre"), False: _("without the centre")}[zone.centre]
    return listed(filter(None, (shape_names()[zone.shape], reach, _("past any obstacle") * zone.prime, centre)))


def _number(effect: Effect, key: str) -> str:
    value = getattr(effect, key)
    shown = f"{value:+}".replace("-", "−") if key == "amount" else str(value)
    return _("{number} × price", number=shown) if effect.scales == key else shown


def _things(effect: Effect) -> str:
    if effect.kind == "report" and effect.target != "unit":
        return _("enterprises") if effect.target == "sector" else _("units and enterprises")
    return {"fort": _("forts"), "breach": _("forts"), "idle": _("enterprises")}.get(effect.kind) or _("units")


def _whom(effect: Effect, tags: Tags) -> str:
    if effect.target == "self":
        return _("Its owner") if tags.automatic else _("The unit itself")
    is_one, count = effect.count == 1 and effect.scales != "count", _number(effect, "count")
    where: dict[Target, str] = {
        "unit": _("of your choice (one)") if is_one else _("of your choice (up to {count})", count=count),
        "sector": _("in a sector of your choice")
        if is_one
        else _("in sectors of your choice (up to {count})", count=count),
        "zone": _("in the zone"),
    }
    if tags.automatic:
        where |= {"unit": _("that have entered"), "sector": _("in its owner's sector")}
    place, whose = where.get(effect.target) or _("of your choice (one)"), _whose(effect.touches)
    if effect.kind == "carry":
        return _("Items {where} that lie, or that {whose} units carry", where=place, whose=whose.lower())
    return f"{whose} {_things(effect)} {place}"


def _what(effect: Effect) -> str:
    amount, verb = _number(effect, "amount"), verb_names().get(effect.verb or "move")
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
    }[effect.kind]


def tell_effect(effect: Effect, tags: Tags) -> str:
    what = _what(effect)
    if effect.kind == "ask":
        told = what[0].upper() + what[1:]
    elif effect.verb == "enter":
        is_one, count = effect.count == 1 and effect.scales != "count", _number(effect, "count")
        named = _("a sector of your choice") if is_one else _("sectors of your choice (up to {count})", count=count)
        place = _("the zone") if effect.target == "zone" else _("its owner's sector") if tags.automatic else named
        told = f"{_whose(effect.touches)} {_things(effect)}: " + _("forbidden to enter {sectors}", sectors=place)
    elif tags.automatic and effect.kind in ("move", "carry"):
        told = f"{_whom(effect, tags)}: {_('drawn to its owner')}"
    else:
        told = f"{_whom(effect, tags)}: {what}"
    if effect.scales == "turns":
        told += ", " + _("for {number} turns", number=_number(effect, "turns"))
    elif effect.turns > 1 or effect.kind == "idle":
        told += ", " + ngettext("for {n} turn", "for {n} turns", effect.turns)
    return told + (f"; {policy_names()[effect.policy]}." if effect.policy else ".")


def tell_tags(tags: Tags) -> Iterator[str]:
    least, most = tags.price
    if least < most:
        yield _("Energy: from {least} to {most}, as you choose.", least=least, most=most)
    elif most:
        yield _("Energy: {price}.", price=most)
    if tags.passive:
        yield _("It works by itself in every turn.")
    if tags.when:
        yield _("It fires by itself, once a turn, when {condition}.", condition=condition_names()[tags.when])
    if tags.side:
        yield {
            "any": _("It takes no phase, and works where it is written."),
            "before": _("It takes no phase, and works before the unit's actions."),
            "after": _("It takes no phase, and works after the unit's actions."),
        }[tags.side]
    if tags.multi:
        yield _("It may be repeated in a turn, on fresh targets.")
    if tags.form:
        yield _("It is played on the global form.")
    if tags.near:
        yield _("From the global form it reaches only in or next to your counties and units.")


def tell_ability(ability: Ability) -> list[str]:
    zone = [_("Zone: {zone}.", zone=tell_zone(ability.zone))] if ability.zone else []
    told, wants = [tell_effect(effect, ability.tags) for effect in ability.effects], ability.wants()
    if not ability.tags.automatic and (wants.to_unit or wants.to_sector):
        where = {
            (True, True): _("Or name a unit or a sector to bring them to."),
            (True, False): _("Or name a unit to bring them to."),
            (False, True): _("Or name a sector to bring them to."),
        }
        told.append(where[wants.to_unit, wants.to_sector])
    discount = [_("You pay {amount} less than the price.", amount=ability.discount)] * bool(ability.discount)
    return [*told, *zone, *tell_tags(ability.tags), *discount]


def tell_bonus(bonus: Bonus) -> str:
    parts = [
        _("cheaper by {amount}", amount=-bonus.price) * bool(bonus.price),
        _("greater by {amount}", amount=bonus.size) * bool(bonus.size),
        ngettext("lasts {n} turn longer", "lasts {n} turns longer", bonus.turns) * bool(bonus.turns),
        _("the zone is {zone}", zone=bonus.zone) * bool(bonus.zone),
        _("takes no phase") * bool(bonus.side),
        _("may be repeated") * bonus.multi,
    ]
    return _("Bonus “{name}”: {what}.", name=bonus.name, what=listed(filter(None, parts)))


def how_written(serial: str, ability: Ability) -> str:
    """Empty for one that nobody writes."""
    wants, (least, most) = ability.wants(ability.tags.price[1]), ability.tags.price
    words = [
        _("centre") * wants.centre,
        _("item") * wants.item,
        _("unit") * bool(wants.units) + "…" * (wants.units > 1),
        _("sector") * bool(wants.sectors) + "…" * (wants.sectors > 1),
        (
            _("to whom or where")
            if wants.to_unit == wants.to_sector
            else _("to whom")
            if wants.to_unit
            else _("where to")
        )
        * (wants.to_unit or wants.to_sector),
        _("where to") * wants.destination,
        _("enterprise") * wants.enterprise,
    ]
    head = f"#{serial}" + f"=‹{_('price')}›" * (least < most)
    return "" if ability.tags.automatic else " ".join([head, *(f"‹{word}›" for word in words if word)])


def tell_spell(spell: Spell) -> str:
    effect, sectors = spell.effect, listed(spell.sectors[:12]) + "…" * (len(spell.sectors) > 12)
    whom, what = f"{_whose(effect.touches)} {_things(effect)}", _what(effect)
    if spell.units:
        whom = listed(spell.units)
    elif effect.verb == "enter":
        what = _("forbidden to enter {sectors}", sectors=sectors or _("the zone"))
    elif sectors:
        whom = _("{whom} in {sectors}", whom=whom, sectors=sectors)
    else:
        whom = _("{whom} that it has touched", whom=whom)
    return _("{whom}: {what}, through turn {turn}.", whom=whom, what=what, turn=spell.until)
