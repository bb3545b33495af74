"""Reads and writes a whole card as text: its tags and zone, and then a line for each effect and each bonus."""

import re
import unicodedata
from typing import Any, NamedTuple

from msgspec.structs import replace

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import Name, _, current_language
from voevoda.war.rules.abilities.notation.problems import find_problems
from voevoda.war.rules.abilities.notation.scanner import DASH, Scanner
from voevoda.war.rules.abilities.notation.tags import Fields, take_tags, write_tags
from voevoda.war.rules.abilities.notation.words import (
    BONUS,
    EFFECTS,
    POLICIES,
    TARGETS,
    TOUCHES,
    TURNS,
    UPGRADES,
    VERBS,
    Vocabulary,
)
from voevoda.war.rules.abilities.notation.zone_text import ZONE_START, take_zone
from voevoda.war.rules.model.ability import (
    KINDS_WITH_AMOUNT,
    LARGEST_ON_CARD,
    TARGETS_BY_KIND,
    Ability,
    Bonus,
    Effect,
    EffectKind,
    Tags,
    Target,
    Touch,
)

# A text in straight quotes, within which a quote is doubled, or in «Russian» or “curly” ones.
_QUOTED = r'"(?P<straight>(?:[^"\n]|"")*)"|«(?P<angled>[^»\n]*)»|[“„](?P<curly>[^”“\n]*)[”“]'
# The x that stands for the price, in Latin or Cyrillic, and not the start of a word.
_TIMES_PRICE = r"[xXхХ×](?![^\W\d])"
# A number, an x, or both, perhaps after a sign: `2`, `+1x`, `-x`.
_QUANTITY = rf"(?P<sign>\+|{DASH})?(?=[0-9]|{_TIMES_PRICE})(?P<digits>[0-9]*)(?P<scaled>{_TIMES_PRICE})?"
_PUNCTUATION = "[,;:.]+"

_USUAL_TOUCHES: dict[EffectKind, Touch] = {
    "hide": "own",
    "reveal": "others",
    "ban": "enemy",
    "allow": "allied",
    "destroy": "enemy",
    "travel": "own",
}

# A word after a number that grows with the price, as in `1x units`, takes the form that it has after this number.
_MANY = 5


class _Line(NamedTuple):
    content: Effect | Bonus
    start: int  # its place in the card's text


def usual_touch(kind: EffectKind, amount: int) -> Touch:
    """Return whom an effect touches if the card does not say."""
    if kind in KINDS_WITH_AMOUNT:
        return "own" if amount >= 0 else "enemy"
    return _USUAL_TOUCHES.get(kind, "all")


def retitled(name: Name, text: str) -> Name:
    """Return the name changed to this text. A name that is in both languages changes only in the one in use."""
    if name.en and name.ru:
        return replace(name, **{current_language(): text})
    return Name(text)


# Reading


def read_card(name: Name, text: str, *, checked: bool = True) -> Ability:
    """Read a card, or raise `NotationError`. If it is not `checked`, it may be one that could not be played."""
    scanner = Scanner(unicodedata.normalize("NFC", text))
    tags: Fields = {}
    zone = None
    lines: list[_Line] = []
    while scanner.skip_to_next():
        start = scanner.position
        if scanner.peek(r"\["):
            take_tags(scanner, tags)
        elif BONUS.take(scanner):
            lines.append(_Line(_take_bonus(scanner), start))
        elif kind := EFFECTS.take(scanner):
            lines.append(_Line(_take_effect(scanner, kind), start))
        elif scanner.peek(ZONE_START):
            if zone:
                raise scanner.error(_("A card has one zone."))
            zone = take_zone(scanner)
        elif not scanner.take(_PUNCTUATION):
            typed = scanner.next_word()
            cause = _("“{typed}” is no tag, zone or effect. The effects are: {words}.", typed=typed, words=EFFECTS)
            raise scanner.error(cause)
    effects = tuple(line.content for line in lines if isinstance(line.content, Effect))
    bonuses = tuple(line.content for line in lines if isinstance(line.content, Bonus))
    ability = Ability(name, effects, Tags(**tags), zone, bonuses)
    if checked:
        _check_playable(ability, lines, scanner)
    return ability


def _check_playable(ability: Ability, lines: list[_Line], scanner: Scanner) -> None:
    """Raise `NotationError` for the card's first problem, pointing at the line that has it."""
    if problem := next(find_problems(ability), None):
        start = next((line.start for line in lines if line.content is problem.line), 0)
        raise scanner.error(problem.sentence, start)


def _take_name(scanner: Scanner) -> Name:
    """Read one quoted text for both languages, or the English and then the Russian. It is empty if there is none."""
    english = _take_quoted(scanner)
    if english is None:
        return Name()
    russian = _take_quoted(scanner)
    return Name(english, russian or "")


def _take_quoted(scanner: Scanner) -> str | None:
    """Read a text in quotes, if there is one, and tidy its spaces."""
    quoted = scanner.take(_QUOTED)
    if quoted is None:
        return None
    text = quoted["angled"] or quoted["curly"] or ""
    if quoted["straight"]:
        text = quoted["straight"].replace('""', '"')
    if len(text) > LONGEST_NAME:
        raise scanner.error(_("The text is longer than {limit} characters.", limit=LONGEST_NAME), scanner.last_start)
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())


def _take_effect(scanner: Scanner, kind: EffectKind) -> Effect:
    """Read the rest of an effect's line, whose details may come in any order."""
    fields: Fields = {}
    detail_start = scanner.position
    while not scanner.is_at_line_end():
        detail_start = scanner.position
        for field, value in _take_detail(scanner, kind).items():
            if field not in fields:
                fields[field] = value
            elif field == "scales":
                raise scanner.error(_("Only one number on a line can grow with the price."), detail_start)
            else:
                raise scanner.error(_("This is written twice."), detail_start)

    touches_others = fields.get("touches", "own") != "own"
    if touches_others and fields.get("target") == "self":
        cause = _("“Self” is the unit that plays. To touch others, write unit, sector or zone.")
        raise scanner.error(cause, detail_start)
    fields.setdefault("target", _usual_target(kind, touches_others=touches_others))
    if fields["target"] == "self":
        fields["touches"] = "own"
    else:
        fields.setdefault("touches", usual_touch(kind, fields.get("amount", 0)))
    if kind == "ban":
        fields.setdefault("policy", "explicit")
    return Effect(kind, **fields)


def _usual_target(kind: EffectKind, *, touches_others: bool) -> Target:
    """Return an effect's target if the card does not say. It is never "self" on a line that touches others."""
    return next(target for target in TARGETS_BY_KIND[kind] if target != "self" or not touches_others)


def _take_detail(scanner: Scanner, kind: EffectKind) -> Fields:
    """Read one detail on an effect's line, and return the fields of `Effect` that it sets."""
    if scanner.take(_PUNCTUATION):
        return {}
    if kind == "ask" and scanner.peek(_QUOTED):
        return {"text": _take_name(scanner)}
    if quantity := scanner.take(_QUANTITY):
        return _take_meaning_of(quantity, scanner, kind)

    vocabularies: dict[str, Vocabulary[Any]] = {"target": TARGETS, "touches": TOUCHES}
    if kind in ("ban", "allow"):
        vocabularies["verb"] = VERBS
    if kind == "ban":
        vocabularies["policy"] = POLICIES
    for field, vocabulary in vocabularies.items():
        if key := vocabulary.take(scanner):
            return {field: key}
    known = "; ".join(map(str, vocabularies.values()))
    raise scanner.error(_("“{typed}” does not belong here. Known: {words}.", typed=scanner.next_word(), words=known))


def _take_meaning_of(quantity: re.Match[str], scanner: Scanner, kind: EffectKind) -> Fields:
    """Return the fields that the number just taken sets. It is an amount if signed, or else counts the next word."""
    number = scanner.checked_number(quantity["digits"] or "1", 1, LARGEST_ON_CARD)
    fields: Fields = {}
    if quantity["sign"]:
        if kind not in KINDS_WITH_AMOUNT:
            raise scanner.error(_("“{effect}” has no amount.", effect=EFFECTS[kind]), quantity.start())
        field = "amount"
        if quantity["sign"] != "+":
            number = -number
    elif TURNS.take(scanner):
        field = "turns"
    elif target := TARGETS.take(scanner):
        field = "count"
        fields["target"] = target
    else:
        cause = _("A number is an amount with its sign, as in +2, or counts units, sectors or turns.")
        raise scanner.error(cause, quantity.start())
    fields[field] = number
    if quantity["scaled"]:
        fields["scales"] = field
    return fields


def _take_bonus(scanner: Scanner) -> Bonus:
    """Read the rest of a bonus's line: its name, and then its upgrades in any order."""
    name = _take_name(scanner)
    if not name:
        raise scanner.error(_("A bonus needs its name, in quotes."))
    fields: Fields = {}
    while not scanner.is_at_line_end():
        start = scanner.position
        if scanner.peek(r"\["):
            take_tags(scanner, fields)
            if _has_tag_for_cards_only(fields):
                cause = _("A bonus adds only the tags side and multi. For the price, write price -1.")
                raise scanner.error(cause, start)
        elif field := UPGRADES.take(scanner):
            if field in fields:
                raise scanner.error(_("This is written twice."), start)
            fields[field] = _take_change(scanner, is_decrease=field == "price")
        elif scanner.peek(ZONE_START) and "zone" not in fields:
            fields["zone"] = take_zone(scanner)
        elif not scanner.take(_PUNCTUATION):
            raise scanner.error(_("A bonus has a zone, tags, or a change of: {words}.", words=UPGRADES))
    return Bonus(name, **fields)


def _has_tag_for_cards_only(fields: Fields) -> bool:
    # A price in brackets is read as a pair, and a bonus's change of price as one number.
    has_price_tag = isinstance(fields.get("price"), tuple)
    return has_price_tag or any(tag in fields for tag in ("when", "passive", "form", "near"))


def _take_change(scanner: Scanner, *, is_decrease: bool) -> int:
    """Read a number that must have a minus before it if it is a decrease, and a plus if not."""
    sign = DASH if is_decrease else r"\+"
    change = scanner.take(f"{sign}([0-9]+)")
    if change is None:
        example = "-1" if is_decrease else "+1"
        raise scanner.error(_("A change such as {example} is needed here.", example=example))
    number = scanner.checked_number(change[1], 1, LARGEST_ON_CARD)
    return -number if is_decrease else number


# Writing


def write_card(ability: Ability) -> str:
    """Write the card in the notation, in the language in use."""
    head = f"{write_tags(ability.tags)} {ability.zone or ''}".strip()
    lines = [head] if head else []
    lines += map(_write_effect, ability.effects)
    lines += map(_write_bonus, ability.bonuses)
    return "\n".join(lines)


def _write_name(name: Name) -> str:
    texts = [name.en, name.ru] if name.ru else [name.en]
    return " ".join('"' + text.replace('"', '""') + '"' for text in texts)


def _write_effect(effect: Effect) -> str:
    parts = [_write_what_it_does(effect)]
    if effect.policy:
        parts.append(POLICIES[effect.policy])

    if effect.target in ("unit", "sector") and effect.can_name_several:
        if effect.scales == "count":
            parts.append(f"{effect.count}x {TARGETS.after_number(effect.target, _MANY)}")
        else:
            parts.append(f"{effect.count} {TARGETS.after_number(effect.target, effect.count)}")
    elif (effect.kind, effect.target) != ("ask", "self"):
        parts.append(TARGETS[effect.target])
    if effect.target != "self":
        parts.append(TOUCHES[effect.touches])

    if effect.scales == "turns":
        parts.append(f"{effect.turns}x {TURNS.after_number('turns', _MANY)}")
    elif effect.turns > 1:
        parts.append(f"{effect.turns} {TURNS.after_number('turns', effect.turns)}")
    return ", ".join(parts)


def _write_what_it_does(effect: Effect) -> str:
    """Write the start of an effect's line, such as `strength +1x` or `ban pillage`."""
    words = [EFFECTS[effect.kind]]
    if effect.amount:
        times_price = "x" if effect.scales == "amount" else ""
        words.append(f"{effect.amount:+}{times_price}")
    if effect.verb:
        words.append(VERBS[effect.verb])
    if effect.text:
        words.append(_write_name(effect.text))
    return " ".join(words)


def _write_bonus(bonus: Bonus) -> str:
    changes = {"price": bonus.price, "size": bonus.size, "turns": bonus.turns}
    parts = [f"{UPGRADES[field]} {change:+}" for field, change in changes.items() if change]
    if bonus.zone:
        parts.append(str(bonus.zone))
    if tags := write_tags(Tags(side=bonus.side, multi=bonus.multi)):
        parts.append(tags)
    return f"{BONUS['bonus']} {_write_name(bonus.name)}: {', '.join(parts)}"
