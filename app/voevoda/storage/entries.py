"""The entries of any campaign's log. These records are the file format: add to them, never change them."""

from typing import Generic, TypeVar

from msgspec import Struct

E = TypeVar("E", bound="AnyEdit")


class AnyEntry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class AnyEdit(AnyEntry, frozen=True):
    """What the master does within a turn. Each rule set has its own."""


class Started(AnyEntry, frozen=True, tag="start"):
    pass


class Committed(AnyEntry, frozen=True, tag="commit"):
    pass


class Undone(AnyEntry, frozen=True, tag="undo"):
    """Takes back the turn's latest act that still stands."""


class Redone(AnyEntry, frozen=True, tag="redo"):
    pass


class SetAside(AnyEntry, Generic[E], frozen=True, tag="set-aside"):
    """What had been entered in later turns when a commit was taken back: by turn, a list of acts."""

    turns: dict[int, list[list[E]]]


class Stranded(AnyEntry, Generic[E], frozen=True, tag="stranded"):
    """An edit that was to be replayed in this turn, and no longer applies."""

    edit: E
