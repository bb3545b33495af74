"""Facts that a faction can come to know. Both the state and the views are made of them."""

from msgspec import Struct

from voevoda.language import Name
from voevoda.war.rules import EnterpriseKind, UnitKind


class Enterprise(Struct, frozen=True, omit_defaults=True):
    id: str
    name: Name
    kind: EnterpriseKind
    idle_until: int = 0  # the last turn in which sabotage keeps it idle


class SectorFinding(Struct, frozen=True, tag="sector"):
    turn: int
    sector: str
    enterprises: tuple[tuple[Name, EnterpriseKind], ...]


class UnitFinding(Struct, frozen=True, tag="unit"):
    turn: int
    unit: str
    kind: UnitKind
    strength: int


Finding = SectorFinding | UnitFinding


class Sighting(Struct, frozen=True):
    """Who held a county when a faction last saw it (I5)."""

    holder: str | None
    turn: int
