"""msgspec's hooks for exact fractions in stored records, which are written as "7/2".

`NotImplementedError` is how a hook tells msgspec that it does not know a type.
"""

from fractions import Fraction

_LONGEST_FRACTION = 200  # characters


def encode_fraction(value: object) -> str:
    """Return a fraction as text."""
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


def decode_fraction(kind: type, value: object) -> Fraction:
    """Return the fraction that a text or a number spells. A float is taken as it is spelt, so 0.1 is a tenth."""
    if kind is not Fraction:
        raise NotImplementedError(kind)
    # An exponent is spoilt so that it is refused: "1e999999999" would take minutes to work out.
    spelling = str(value)[:_LONGEST_FRACTION].replace("e", "?")
    try:
        return Fraction(spelling)
    except ZeroDivisionError as error:
        raise ValueError(value) from error
