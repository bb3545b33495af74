"""Tags as they are written: `[2][поб]`, `[1-10] [multi]`, `[when dies]` (A1-A5)."""

from typing import Any

from voevoda.base.language import _
from voevoda.war.rules.abilities.notation.scanner import DASH, Scanner
from voevoda.war.rules.abilities.notation.words import CONDITIONS, TAGS, TIMINGS
from voevoda.war.rules.model.ability import LARGEST, Tags


def take_tags(scanner: Scanner, found: dict[str, Any]) -> None:
    """Adds those ahead to the fields already found."""
    while opening := scanner.take(r"\["):
        key, value = _take_tag(scanner)
        if not scanner.take(r"\]"):
            raise scanner.error(_("The closing ] is missing here."))
        if key == "when" and not (value := value or CONDITIONS.take(scanner)):
            cause = _("This tag needs one of the conditions: {words}.", words=CONDITIONS)
            raise scanner.error(cause, opening.start())
        if key in found:
            raise scanner.error(_("This is written twice."), opening.start())
        found[key] = value


def _take_tag(scanner: Scanner) -> tuple[str, object]:
    if digits := scanner.take("[0-9]+"):
        least = most = scanner.number(digits[0], 0, LARGEST)
        if scanner.take(DASH):
            if not (digits := scanner.take("[0-9]+")):
                raise scanner.error(_("The highest price is missing here."))
            most = scanner.number(digits[0], least, LARGEST)
        return "price", (least, most)
    if (key := TAGS.take(scanner)) is None:
        raise scanner.error(_("A tag is a price, or one of: {words}.", words=TAGS))
    scanner.take("[.:]+")
    if key == "when":
        if not (condition := CONDITIONS.take(scanner)) and not scanner.peek(r"\]"):
            raise scanner.error(_("This tag needs one of the conditions: {words}.", words=CONDITIONS))
        return key, condition
    return key, (TIMINGS.take(scanner) or "any") if key == "side" else True


def write_price(price: tuple[int, int]) -> str:
    return str(price[0]) if price[0] == price[1] else f"{price[0]}-{price[1]}"


def write_tags(tags: Tags) -> str:
    written = [write_price(tags.price)] * any(tags.price)
    if tags.side:
        written.append(TAGS["side"] + ("" if tags.side == "any" else f" {TIMINGS[tags.side]}"))
    if tags.when:
        written.append(f"{TAGS['when']} {CONDITIONS[tags.when]}")
    written += [TAGS[key] for key in ("multi", "passive", "form", "near") if getattr(tags, key)]
    return "".join(f"[{tag}]" for tag in written)
