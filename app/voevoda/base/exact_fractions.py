"""Exact fractions in stored records: they are written as "7/2"."""

from fractions import Fraction


def write_exact(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


def read_exact(kind: type, value: object) -> Fraction:
    """A float is taken as it is spelt, so 0.1 is a tenth."""
    if kind is not Fraction:
        raise NotImplementedError(kind)
    try:
        return Fraction(str(value)[:200].replace("e", "?"))
    except ZeroDivisionError as error:
        raise ValueError(value) from error
