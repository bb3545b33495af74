"""The entries of any campaign's log. These records are the file format: add to them, never change them."""

from typing import Generic, TypeVar

from msgspec import Struct

EditT = TypeVar("EditT", bound="BaseEdit")


class BaseEntry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    """One row of the log."""


class BaseEdit(BaseEntry, frozen=True):
    """Something that the master does within a turn, such as entering a card. Each rule set has its own edits."""


class Started(BaseEntry, frozen=True, tag="start"):
    """The first entry of every log."""


class Committed(BaseEntry, frozen=True, tag="commit"):
    """The end of one turn, and the opening of the next."""


class Undone(BaseEntry, frozen=True, tag="undo"):
    """It takes back the turn's latest act that still stands, or an earlier one."""

    skips: int = 0  # how many later acts are left standing


class Redone(BaseEntry, frozen=True, tag="redo"):
    """It restores the act that was last taken back."""


class SetAside(BaseEntry, Generic[EditT], frozen=True, tag="set-aside"):
    """What had been entered in later turns when a commit was taken back."""

    turns: dict[int, list[list[EditT]]]  # the acts of each turn


class Stranded(BaseEntry, Generic[EditT], frozen=True, tag="stranded"):
    """An edit that was to be replayed in this turn, and no longer applies."""

    edit: EditT
