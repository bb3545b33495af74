"""The numbers and operations of a campaign, as data."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from voevoda.base.bundled import bundled
from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Ability, Verb
from voevoda.war.rules.model.shorthand import Shorthand

UnitKind = Literal["army", "scouts", "fleet", "engine", "bluff"]
EnterpriseKind = Literal["barracks", "shipyard", "headquarters", "armoury", "other"]
Fog = Literal["open", "sight"]

MOST_ACTIONS = 20
RECONNAISSANCE = "reconnaissance"
KEPT_BY: dict[UnitKind, EnterpriseKind] = {"army": "barracks", "scouts": "barracks", "fleet": "shipyard"}


class Settings(Struct, frozen=True):
    ambush: bool
    bluffs_capture: bool
    fog: Fog
    capital_fort: int
    treasuries: bool = True
    units_per_barracks: int = 1
    fleets_per_shipyard: int = 1
    cards_per_headquarters: int = 1
    abilities: bool = False
    energy_a_turn: int = 1
    most_energy: int = 10
    tabletop: bool = False
    bases_a_point: int = 4  # of strength
    table_speed: int = 4


class Kind(Struct, frozen=True):
    weakest: int
    strongest: int
    actions: int
    travels: Literal["land", "sea"]
    may: tuple[Verb, ...]


class Rules(Struct, frozen=True):
    settings: Settings
    kinds: dict[UnitKind, Kind]
    operations: dict[str, Ability] = field(default_factory=dict, name="cards")  # that headquarters make
    prices: dict[str, int] = {}
    income: dict[str, int] = {}  # by kind of enterprise
    technologies: dict[str, int] = {}  # with their prices
    abilities: dict[str, Ability] = {}  # the master's own cards, which only the master gives
    stored_short: dict[str, Shorthand] = field(default_factory=dict, name="operations")  # only in older campaigns

    def __post_init__(self) -> None:
        self.operations.update((key, short.card) for key, short in self.stored_short.items())
        self.stored_short.clear()

    def card(self, key: str) -> Ability:
        return self.operations.get(key) or self.abilities[key]

    @property
    def captors(self) -> tuple[UnitKind, ...]:
        return ("army", "bluff") if self.settings.bluffs_capture else ("army",)

    @property
    def researchable(self) -> dict[str, int]:
        """With their prices. Each operation is a technology too (E3)."""
        return self.technologies | {key: self.technologies.get(key, self.prices["research"]) for key in self.operations}


def default_rules() -> Rules:
    from voevoda.war.rules.abilities.notation.card_text import read_card  # an open campaign has no need of it

    table = msgspec.toml.decode(bundled("resources", "rules", "war.toml").read_bytes())
    operations = {key: read_card(Name(**one["name"]), one["text"]) for key, one in table.pop("operations").items()}
    return msgspec.structs.replace(msgspec.convert(table, Rules), operations=operations)
