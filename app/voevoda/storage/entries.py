"""The entries of any campaign's log. These records are the file format: add to them, never change them."""

from typing import Generic, TypeVar

from msgspec import Struct

E = TypeVar("E", bound="AnyEdit")


class AnyEntry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    """One row of the log."""


class AnyEdit(AnyEntry, frozen=True):
    """Something that the master does within a turn, such as entering a card. Each rule set has its own edits."""


class Started(AnyEntry, frozen=True, tag="start"):
    """The first entry of every log."""


class Committed(AnyEntry, frozen=True, tag="commit"):
    """The end of one turn, and the opening of the next."""


class Undone(AnyEntry, frozen=True, tag="undo"):
    """It takes back the turn's latest act that still stands."""


class Redone(AnyEntry, frozen=True, tag="redo"):
    """It restores the act that was last taken back."""


class SetAside(AnyEntry, Generic[E], frozen=True, tag="set-aside"):
    """What had been entered in later turns when a commit was taken back."""

    turns: dict[int, list[list[E]]]  # the acts of each turn


class Stranded(AnyEntry, Generic[E], frozen=True, tag="stranded"):
    """An edit that was to be replayed in this turn, and no longer applies."""

    edit: E
