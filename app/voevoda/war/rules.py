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


def default_rules() -> Rules:
    return msgspec.toml.decode(bundled("resources", "rules", "war.toml").read_bytes(), type=Rules)
