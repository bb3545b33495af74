"""Looks up the master's rulings while a turn is resolved."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from voevoda.war.rules.model.rulings import Ruling

R = TypeVar("R", bound=Ruling)


class TurnRulings:
    """A turn's rulings by their subjects, and which of them the turn has used.

    Of two rulings of one kind on one subject, the later stands.
    """

    def __init__(self, rulings: Iterable[Ruling]) -> None:
        self._all = list(rulings)
        self._by_kind_and_subject: dict[tuple[type, Hashable], Ruling] = {
            (type(ruling), ruling.subject): ruling for ruling in self._all
        }
        self._used: set[Ruling] = set()

    def __bool__(self) -> bool:
        return bool(self._all)

    def find(self, kind: type[R], subject: Hashable) -> R | None:
        """Return the ruling of this kind on this subject, if there is one."""
        if not self._all:
            return None  # Most turns have no rulings, and hashing a subject takes time.
        ruling = self._by_kind_and_subject.get((kind, subject))
        return ruling if isinstance(ruling, kind) else None

    def of_kind(self, kind: type[R]) -> list[R]:
        """Return all the rulings of this kind that stand."""
        return [ruling for ruling in self._by_kind_and_subject.values() if isinstance(ruling, kind)]

    def is_used(self, ruling: Ruling) -> bool:
        return ruling in self._used

    def mark_used(self, ruling: Ruling) -> None:
        self._used.add(ruling)

    def unused(self) -> tuple[Ruling, ...]:
        """Return the rulings that the turn has had no occasion to follow."""
        return tuple(ruling for ruling in self._all if ruling not in self._used)
