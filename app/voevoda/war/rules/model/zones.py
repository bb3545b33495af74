"""The zone of an ability card, such as `Ф2`, `Q'2`, `Л*` or `К1+0` (Z3-Z6)."""

from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name

Shape = Literal["rook", "bishop", "queen", "knight", "king", "diamond"]

LONGEST_RANGE = 1_000_000
SHAPE_LETTERS: dict[Shape, Name] = {
    "rook": Name("R", "Л"),
    "bishop": Name("B", "С"),
    "queen": Name("Q", "Ф"),
    "knight": Name("N", "к"),
    "king": Name("K", "К"),
    "diamond": Name("D", "Р"),
}

_CENTRE_MARKS = {None: "", True: "+0", False: "-0"}


class Zone(Struct, frozen=True, omit_defaults=True):
    """The area around a centre that a card reaches. `str` writes it in the notation, in the language in use."""

    shape: Shape
    range: int | None  # in steps; None is unlimited (Z4)
    prime: bool = False  # whether it ignores all obstacles (Z3)
    centre: bool | None = None  # whether the centre is in it; None is unmarked (Z5)

    @property
    def turns_freely(self) -> bool:
        """Whether its paths may bend at each step, instead of keeping to one direction."""
        return self.shape in ("king", "diamond")

    def __str__(self) -> str:
        prime = "'" if self.prime else ""
        steps = "*" if self.range is None else self.range
        return f"{SHAPE_LETTERS[self.shape]}{prime}{steps}{_CENTRE_MARKS[self.centre]}"
