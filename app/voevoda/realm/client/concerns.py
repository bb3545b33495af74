"""The lines of the list of what needs attention."""

from typing import Literal, NamedTuple

Urgency = Literal["error", "warning", "text"]  # from the most urgent; each is the name of a colour


class Remedy(NamedTuple):
    """A command with some of its slots filled, to open the form of."""

    text: str
    verb: str
    values: dict[str, str]
    at_once: bool = False  # it is whole, and needs no form
    further: tuple["Remedy", ...] = ()  # whole commands that are given with it


class Concern(NamedTuple):
    """One line of the list."""

    urgency: Urgency
    about: str  # the code of the city or the force, if it has one
    text: str
    remedies: list[Remedy]


def all_at_once(text: str, remedies: list[Remedy]) -> Remedy:
    """Return one remedy that gives all of these whole commands."""
    first, *further = remedies
    return first._replace(text=text, further=tuple(further))
