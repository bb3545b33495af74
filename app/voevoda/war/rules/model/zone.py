"""A zone as it is written: `Ф2`, `Q'2`, `Л*`, `К1+0` (Z3-Z6)."""

from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name, _
from voevoda.war.rules.abilities.notation.scanner import DASH, Scanner

Shape = Literal["rook", "bishop", "queen", "knight", "king", "diamond"]

LONGEST_RANGE = 1_000_000
LETTERS: dict[Shape, Name] = {
    "rook": Name("R", "Л"),
    "bishop": Name("B", "С"),
    "queen": Name("Q", "Ф"),
    "knight": Name("N", "к"),
    "king": Name("K", "К"),
    "diamond": Name("D", "Р"),
}

_SHAPES: dict[str, Shape] = {letter: shape for shape, name in LETTERS.items() for letter in name.spellings}
_SHAPES |= {"C": "bishop", "P": "diamond", "k": "knight"}  # Latin, for the Russian letters that they look like
_PRIME = "['’′\"‘”″]"
LIKE_A_ZONE = r"[^\W\d](?![^\W\d])"


class Zone(Struct, frozen=True, omit_defaults=True):
    shape: Shape
    range: int | None  # None is unlimited
    prime: bool = False
    centre: bool | None = None  # None is unmarked

    @property
    def turns_freely(self) -> bool:
        return self.shape in ("king", "diamond")

    def __str__(self) -> str:
        prime, mark = "'" * self.prime, {None: "", True: "+0", False: "-0"}[self.centre]
        return f"{LETTERS[self.shape]}{prime}{'*' if self.range is None else self.range}{mark}"


def take_zone(scanner: Scanner) -> Zone:
    letter = scanner.take(".")
    if letter is None or letter[0] not in _SHAPES:
        cause = _(
            "A zone begins with one of the letters Л С Ф к К Р, or R B Q N K D. Letter case matters.",
        )
        raise scanner.error(cause, letter.start() if letter else None)
    prime = bool(scanner.take(_PRIME))
    if not (steps := scanner.take(r"[0-9]+|[*∗]")):
        raise scanner.error(_("The range is needed here: a number, or * for no limit."))
    zone = Zone(_SHAPES[letter[0]], scanner.number(steps[0], 0, LONGEST_RANGE) if steps[0].isdigit() else None, prime)
    if scanner.peek(_PRIME):
        raise scanner.error(_("The prime goes before the range, as in Q'2."))
    if sign := scanner.take(rf"\+|{DASH}"):
        if not scanner.take("0(?![0-9])"):
            raise scanner.error(_("The mark of the centre is +0 or -0."))
        return Zone(zone.shape, zone.range, prime, sign[0] == "+")
    return zone


def read_zone(text: str) -> Zone:
    (scanner := Scanner(text)).next_line()
    zone = take_zone(scanner)
    if scanner.next_line():
        raise scanner.stray()
    return zone
