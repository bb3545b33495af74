"""A whole card as text: its tags and zone, then a line for each effect and each bonus."""

import unicodedata
from typing import Any

from msgspec.structs import replace

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _, current_language
from voevoda.war.rules.abilities.notation.flaws import flaws_of
from voevoda.war.rules.abilities.notation.scanner import DASH, Scanner
from voevoda.war.rules.abilities.notation.tags import take_tags, write_tags
from voevoda.war.rules.abilities.notation.words import (
    BONUS,
    EFFECTS,
    POLICIES,
    TARGETS,
    TOUCHES,
    TURNS,
    UPGRADES,
    VERBS,
)
from voevoda.war.rules.model.ability import (
    LARGEST,
    TARGETS_OF,
    WITH_AMOUNT,
    Ability,
    Bonus,
    Effect,
    EffectKind,
    Tags,
    Touch,
)
from voevoda.war.rules.model.zone import LIKE_A_ZONE, take_zone

_QUOTED = r'"((?:[^"\n]|"")*)"|«([^»\n]*)»|[“„]([^”“\n]*)[”“]'
_QUANTITY = rf"(?P<sign>\+|{DASH})?(?=[0-9]|[xXхХ×](?![^\W\d]))(?P<digits>[0-9]*)(?P<scaled>[xXхХ×](?![^\W\d]))?"
_FILLER = "[,;:.]+"


def usual_touch(kind: EffectKind, amount: int) -> Touch:
    """Whom an effect touches if the card does not say."""
    if kind in WITH_AMOUNT:
        return "own" if amount >= 0 else "enemy"
    usual: dict[EffectKind, Touch] = {"hide": "own", "reveal": "others", "ban": "enemy", "allow": "allied"}
    return usual.get(kind, "all")


def read_card(name: Name, text: str, *, checked: bool = True) -> Ability:
    """Unchecked, it may be one that could not be played."""
    scanner = Scanner(unicodedata.normalize("NFC", text))
    tags, zone, lines = dict[str, Any](), None, list[tuple[Effect | Bonus, int]]()
    while scanner.next_line():
        start = scanner.place
        if scanner.peek(r"\["):
            take_tags(scanner, tags)
        elif BONUS.take(scanner):
            lines.append((_take_bonus(scanner), start))
        elif kind := EFFECTS.take(scanner):
            lines.append((_take_effect(scanner, kind), start))
        elif scanner.peek(LIKE_A_ZONE):
            if zone:
                raise scanner.error(_("A card has one zone."))
            zone = take_zone(scanner)
        elif not scanner.take(_FILLER):
            raise scanner.error(
                _("“{typed}” is no tag, zone or effect. The effects are: {words}.", typed=scanner.ahead, words=EFFECTS)
            )
    effects = tuple(line for line, _start in lines if isinstance(line, Effect))
    bonuses = tuple(line for line, _start in lines if isinstance(line, Bonus))
    ability = Ability(name, effects, Tags(**tags), zone, bonuses)
    for culprit, cause in flaws_of(ability) if checked else ():
        raise scanner.error(cause, next((start for line, start in lines if line is culprit), 0))
    return ability


def _take_name(scanner: Scanner) -> Name:
    """One text for both languages, or the English and then the Russian."""
    texts: list[str] = []
    while len(texts) < 2 and (quoted := scanner.take(_QUOTED)):
        text = (quoted[1] or "").replace('""', '"') or quoted[2] or quoted[3] or ""
        if len(text) > LONGEST_NAME:
            raise scanner.error(_("The text is longer than {limit} characters.", limit=LONGEST_NAME), scanner.last)
        texts.append(" ".join("".join(one if one.isprintable() else " " for one in text).split()))
    return Name(*texts)


def _take_effect(scanner: Scanner, kind: EffectKind) -> Effect:
    found: dict[str, Any] = {}
    start = scanner.place
    while not scanner.at_line_end:
        start = scanner.place
        for key, value in _take_detail(scanner, kind).items():
            if key in found:
                twice = _("Only one number on a line can grow with the price.")
                raise scanner.error(twice if key == "scales" else _("This is written twice."), start)
            found[key] = value
    touches_others = found.get("touches", "own") != "own"
    if touches_others and found.get("target") == "self":
        raise scanner.error(_("“Self” is the unit that plays. To touch others, write unit, sector or zone."), start)
    target = found.setdefault("target", next(one for one in TARGETS_OF[kind] if one != "self" or not touches_others))
    if target == "self" or "touches" not in found:
        found["touches"] = "own" if target == "self" else usual_touch(kind, found.get("amount", 0))
    if kind == "ban":
        found.setdefault("policy", "explicit")
    return Effect(kind, **found)


def _take_detail(scanner: Scanner, kind: EffectKind) -> dict[str, Any]:
    if scanner.take(_FILLER):
        return {}
    if kind == "ask" and scanner.peek(_QUOTED):
        return {"text": _take_name(scanner)}
    if quantity := scanner.take(_QUANTITY):
        number, found = scanner.number(quantity["digits"] or "1", 1, LARGEST), dict[str, Any]()
        if quantity["sign"] and kind in WITH_AMOUNT:
            key, number = "amount", number if quantity["sign"] == "+" else -number
        elif quantity["sign"]:
            raise scanner.error(_("“{effect}” has no amount.", effect=EFFECTS[kind]), quantity.start())
        elif TURNS.take(scanner):
            key = "turns"
        elif target := TARGETS.take(scanner):
            key, found["target"] = "count", target
        else:
            cause = _("A number is an amount with its sign, as in +2, or counts units, sectors or turns.")
            raise scanner.error(cause, quantity.start())
        return found | {key: number} | ({"scales": key} if quantity["scaled"] else {})
    if target := TARGETS.take(scanner):
        return {"target": target}
    if touches := TOUCHES.take(scanner):
        return {"touches": touches}
    if kind in ("ban", "allow") and (verb := VERBS.take(scanner)):
        return {"verb": verb}
    if kind == "ban" and (policy := POLICIES.take(scanner)):
        return {"policy": policy}
    known = [TARGETS, TOUCHES, *[VERBS] * (kind in ("ban", "allow")), *[POLICIES] * (kind == "ban")]
    cause = _("“{typed}” does not belong here. Known: {words}.", typed=scanner.ahead, words="; ".join(map(str, known)))
    raise scanner.error(cause)


def _take_bonus(scanner: Scanner) -> Bonus:
    if not (name := _take_name(scanner)):
        raise scanner.error(_("A bonus needs its name, in quotes."))
    found: dict[str, Any] = {}
    while not scanner.at_line_end:
        start = scanner.place
        if scanner.peek(r"\["):
            take_tags(scanner, found)
            if not found.keys().isdisjoint(("when", "passive", "form", "near")) or isinstance(
                found.get("price"), tuple
            ):
                raise scanner.error(
                    _("A bonus adds only the tags side and multi. For the price, write price -1."), start
                )
        elif key := UPGRADES.take(scanner):
            if key in found:
                raise scanner.error(_("This is written twice."), start)
            found[key] = _take_change(scanner, falls=key == "price")
        elif scanner.peek(LIKE_A_ZONE) and "zone" not in found:
            found["zone"] = take_zone(scanner)
        elif not scanner.take(_FILLER):
            raise scanner.error(_("A bonus has a zone, tags, or a change of: {words}.", words=UPGRADES))
    return Bonus(name, **found)


def _take_change(scanner: Scanner, *, falls: bool) -> int:
    if not (change := scanner.take(rf"{DASH}([0-9]+)" if falls else r"\+([0-9]+)")):
        raise scanner.error(_("A change such as {example} is needed here.", example="-1" if falls else "+1"))
    return scanner.number(change[1], 1, LARGEST) * (-1 if falls else 1)


def write_card(ability: Ability) -> str:
    """In the language in use."""
    head = f"{write_tags(ability.tags)} {ability.zone or ''}".strip()
    return "\n".join(filter(None, [head, *map(write_effect, ability.effects), *map(write_bonus, ability.bonuses)]))


def _quoted(name: Name) -> str:
    return " ".join('"' + text.replace('"', '""') + '"' for text in ((name.en, name.ru) if name.ru else (name.en,)))


def write_effect(effect: Effect) -> str:
    def number(key: str) -> str:
        value, sign = getattr(effect, key), "+" if key == "amount" else ""
        return f"{value:{sign}}" + "x" * (effect.scales == key)

    def form(key: str) -> int:
        return 5 if effect.scales == key else getattr(effect, key)

    lead = [EFFECTS[effect.kind], number("amount") * bool(effect.amount), VERBS[effect.verb] if effect.verb else ""]
    parts = [" ".join(filter(None, [*lead, _quoted(effect.text) * bool(effect.text)]))]
    parts += [POLICIES[effect.policy]] if effect.policy else []
    if effect.target in ("unit", "sector") and (effect.count > 1 or effect.scales == "count"):
        parts.append(f"{number('count')} {TARGETS.counted(effect.target, form('count'))}")
    elif (effect.kind, effect.target) != ("ask", "self"):
        parts.append(TARGETS[effect.target])
    parts += [TOUCHES[effect.touches]] * (effect.target != "self")
    if effect.turns > 1 or effect.scales == "turns":
        parts.append(f"{number('turns')} {TURNS.counted('turns', form('turns'))}")
    return ", ".join(parts)


def write_bonus(bonus: Bonus) -> str:
    parts = [f"{UPGRADES[key]} {getattr(bonus, key):+}" for key in ("price", "size", "turns") if getattr(bonus, key)]
    parts += filter(None, (str(bonus.zone or ""), write_tags(Tags(side=bonus.side, multi=bonus.multi))))
    return f"{BONUS['bonus']} {_quoted(bonus.name)}: {', '.join(parts)}"


def retitled(name: Name, text: str) -> Name:
    """A name that is in both languages changes only in the one in use."""
    return replace(name, **{current_language(): text}) if name.en and name.ru else Name(text)
