"""The numbers and operations of a campaign, as data."""

from typing import Literal

import msgspec
from msgspec import Struct

from voevoda.bundled import bundled
from voevoda.language import Name

UnitKind = Literal["army", "scouts", "fleet", "engine", "bluff"]
EnterpriseKind = Literal["barracks", "shipyard", "headquarters", "armoury", "other"]
Ability = Literal["embark", "load", "unload", "pillage", "hide", "play"]
Effect = Literal["actions", "attack", "defence", "breach", "camouflage", "scout-sector", "scout-unit", "sabotage"]
# A near-sector is one that a global form can name only beside the faction's own counties or units.
Target = Literal["self", "fort", "sector", "near-sector", "unit", "enterprise"]
Fog = Literal["open", "sight"]

MOST_ACTIONS = 20
RECONNAISSANCE = "reconnaissance"
KEPT_BY: dict[UnitKind, EnterpriseKind] = {"army": "barracks", "scouts": "barracks", "fleet": "shipyard"}
TARGETS_OF: dict[Effect, tuple[Target, ...]] = {
    "actions": ("self",),
    "attack": ("self",),
    "defence": ("self",),
    "breach": ("fort",),
    "camouflage": ("sector", "near-sector"),
    "scout-sector": ("sector", "near-sector"),
    "scout-unit": ("unit",),
    "sabotage": ("enterprise",),
}


class Settings(Struct, frozen=True):
    ambush: bool
    bluffs_capture: bool
    fog: Fog
    capital_fort: int
    treasuries: bool = True
    units_per_barracks: int = 1
    fleets_per_shipyard: int = 1
    cards_per_headquarters: int = 1


class Kind(Struct, frozen=True):
    weakest: int
    strongest: int
    actions: int
    travels: Literal["land", "sea"]
    may: tuple[Ability, ...]


class Operation(Struct, frozen=True):
    name: Name
    effect: Effect
    target: Target
    amount: int = 0
    side: bool = False


class Rules(Struct, frozen=True):
    settings: Settings
    kinds: dict[UnitKind, Kind]
    operations: dict[str, Operation]
    prices: dict[str, int] = {}
    income: dict[str, int] = {}  # by kind of enterprise
    technologies: dict[str, int] = {}  # with their prices

    @property
    def researchable(self) -> dict[str, int]:
        """With their prices. Each operation is a technology too (E3)."""
        return self.technologies | {key: self.technologies.get(key, self.prices["research"]) for key in self.operations}


def default_rules() -> Rules:
    return msgspec.toml.decode(bundled("resources", "rules", "war.toml").read_bytes(), type=Rules)
