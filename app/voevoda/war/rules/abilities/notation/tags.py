"""Reads and writes a card's tags: `[2][поб]`, `[1-10] [multi]`, `[when dies]` (A1-A5)."""

from typing import Any

from voevoda.base.language import _
from voevoda.war.rules.abilities.notation.scanner import DASH, NotationError, Scanner
from voevoda.war.rules.abilities.notation.words import BACK, CONDITIONS, TAGS, TIMINGS
from voevoda.war.rules.model.ability import LARGEST_ON_CARD, Condition, Tags

# The keyword arguments of a record that is being read, as far as they have been written.
Fields = dict[str, Any]


def take_tags(scanner: Scanner, fields: Fields) -> None:
    """Read the tags that the scanner has come to, and add them to the fields that are already read."""
    while opening := scanner.take(r"\["):
        field, value = _take_tag(scanner)
        if not scanner.take(r"\]"):
            raise scanner.error(_("The closing ] is missing here."))
        if field == "when" and not value:
            # The condition may follow the bracket, as in `[when] dies`.
            value = _take_condition(scanner)
            if not value:
                raise _missing_condition(scanner, opening.start())
        if field in fields:
            raise scanner.error(_("This is written twice."), opening.start())
        fields[field] = value


def _take_tag(scanner: Scanner) -> tuple[str, object]:
    """Read what is inside one pair of brackets, and return the field of `Tags` that it sets, with the value."""
    if price := _take_price(scanner):
        return "price", price
    field = TAGS.take(scanner)
    if field is None:
        raise scanner.error(_("A tag is a price, or one of: {words}.", words=TAGS))
    scanner.take("[.:]+")  # as in `[множ.]` or `[when: dies]`
    if field == "when":
        condition = _take_condition(scanner)
        if not condition and not scanner.peek(r"\]"):
            raise _missing_condition(scanner)
        return field, condition
    if field == "side":
        return field, TIMINGS.take(scanner) or "any"
    return field, True


def _take_condition(scanner: Scanner) -> Condition | None:
    condition = CONDITIONS.take(scanner)
    if condition == "moves" and BACK.take(scanner):
        return "returns"
    return condition


def _take_price(scanner: Scanner) -> tuple[int, int] | None:
    """Read a price or a range of prices, if there is one, and return the lowest and the highest."""
    digits = scanner.take("[0-9]+")
    if digits is None:
        return None
    lowest = scanner.checked_number(digits[0], 0, LARGEST_ON_CARD)
    if not scanner.take(DASH):
        return lowest, lowest
    digits = scanner.take("[0-9]+")
    if digits is None:
        raise scanner.error(_("The highest price is missing here."))
    return lowest, scanner.checked_number(digits[0], lowest, LARGEST_ON_CARD)


def _missing_condition(scanner: Scanner, start: int | None = None) -> NotationError:
    return scanner.error(_("This tag needs one of the conditions: {words}.", words=CONDITIONS), start)


def write_tags(tags: Tags) -> str:
    """Write the tags in the notation, in the language in use."""
    texts = []
    if any(tags.price):
        lowest, highest = tags.price
        texts.append(str(lowest) if lowest == highest else f"{lowest}-{highest}")
    if tags.side == "any":
        texts.append(TAGS["side"])
    elif tags.side:
        texts.append(f"{TAGS['side']} {TIMINGS[tags.side]}")
    if tags.when:
        texts.append(f"{TAGS['when']} {CONDITIONS[tags.when]}")
    flags = {"multi": tags.multi, "passive": tags.passive, "form": tags.form, "near": tags.near}
    texts += [TAGS[flag] for flag, is_set in flags.items() if is_set]
    return "".join(f"[{text}]" for text in texts)
