"""Reads a zone as it is written: `Ф2`, `Q'2`, `Л*`, `К1+0` (Z3-Z6). `str(zone)` writes one."""

from voevoda.base.language import _
from voevoda.war.rules.abilities.notation.scanner import DASH, Scanner
from voevoda.war.rules.model.zones import LONGEST_RANGE, SHAPE_LETTERS, Shape, Zone

# A pattern for a letter with no other after it, which can only be the start of a zone.
ZONE_START = r"[^\W\d](?![^\W\d])"

_PRIME = "['’′\"‘”″]"

_SHAPE_BY_LETTER: dict[str, Shape] = {
    letter: shape for shape, name in SHAPE_LETTERS.items() for letter in name.spellings
}
# These Latin letters are read as the Russian ones that they look like (Z6).
_SHAPE_BY_LETTER |= {"C": "bishop", "P": "diamond", "k": "knight"}


def read_zone(text: str) -> Zone:
    """Read a text that holds a zone and nothing else, or raise `NotationError`."""
    scanner = Scanner(text)
    scanner.skip_to_next()
    zone = take_zone(scanner)
    scanner.expect_end()
    return zone


def take_zone(scanner: Scanner) -> Zone:
    """Read the zone that the scanner has come to, or raise `NotationError`."""
    shape = _take_shape(scanner)
    has_prime = bool(scanner.take(_PRIME))
    steps = _take_range(scanner)
    if scanner.peek(_PRIME):
        raise scanner.error(_("The prime goes before the range, as in Q'2."))
    return Zone(shape, range=steps, prime=has_prime, centre=_take_centre_mark(scanner))


def _take_shape(scanner: Scanner) -> Shape:
    letter = scanner.take(".")
    if letter is None or letter[0] not in _SHAPE_BY_LETTER:
        cause = _("A zone begins with one of the letters Л С Ф к К Р, or R B Q N K D. Letter case matters.")
        raise scanner.error(cause, letter.start() if letter else None)
    return _SHAPE_BY_LETTER[letter[0]]


def _take_range(scanner: Scanner) -> int | None:
    """Read a number of steps, or return None for a star (Z4)."""
    if digits := scanner.take("[0-9]+"):
        return scanner.checked_number(digits[0], 0, LONGEST_RANGE)
    if scanner.take("[*∗]"):
        return None
    raise scanner.error(_("The range is needed here: a number, or * for no limit."))


def _take_centre_mark(scanner: Scanner) -> bool | None:
    """Return True for `+0`, False for `-0`, and None if there is no mark (Z5)."""
    sign = scanner.take(rf"\+|{DASH}")
    if sign is None:
        return None
    if not scanner.take("0(?![0-9])"):
        raise scanner.error(_("The mark of the centre is +0 or -0."))
    return sign[0] == "+"
