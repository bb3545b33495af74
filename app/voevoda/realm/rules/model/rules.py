"""The defaults that a master may change, as data. These records are the file format: add to them, never change them."""

import tomllib
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from voevoda.base.exact_fractions import decode_fraction
from voevoda.base.language import Name
from voevoda.base.paths import bundled_path

RULES_FILE = bundled_path("resources", "rules", "realm.toml")
CLASSIC_RULES_FILE = bundled_path("resources", "rules", "realm-classic.toml")

Branch = Literal["natural", "social", "economic", "engineering", "military", "navy"]
Yield = Literal["food", "production", "money", "science"]
Sector = Literal["palace", "industry", "science", "farming", "finance", "social", "health", "fortification"]
ItemKind = Literal["material", "weapon", "armour", "gear", "naval", "hull"]
Tactic = Literal["advance", "attack", "defence"]
ArmyOrder = Literal["none", "pillage", "destroy"]
Mode = Literal["compact", "scattered"]
Goods = dict[str, int]  # by item, with food and coins; it holds no zeros
Curve = tuple[tuple[Fraction, Fraction], ...]

FOOD = "food"
COINS = "coins"
# How each terrain is written in a planet's rows.
TERRAIN_LETTERS = {
    "plains": ".",
    "river": "=",
    "forest": "f",
    "jungle": "j",
    "hills": "h",
    "mountains": "M",
    "desert": "d",
    "sea": "~",
}

_ZERO = Fraction(0)
_ONE = Fraction(1)


class Definition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entry in one of the rules' catalogues."""

    name: Name
    picture: str = "star"
    technology: str = ""  # that it needs


class Terrain(Definition, frozen=True, kw_only=True):
    """A kind of ground, with what a cell of it yields (R1.5)."""

    food: Fraction
    production: Fraction
    money: Fraction
    science: Fraction
    cost: Fraction  # of an army's step
    defence: Fraction
    sailing: Fraction = _ZERO  # the cost of a fleet's step, if it can make one
    share: int = 0  # of a new planet's land


class Resource(Definition, frozen=True, kw_only=True):
    """A kind of deposit. Each deposit's productivity lies between `least` and `most` (R1.3, R1.4)."""

    raises: Yield
    least: Fraction
    most: Fraction
    terrains: tuple[str, ...]
    hidden: bool = False  # until its technology is known


class Technology(Definition, frozen=True, kw_only=True):
    """Something to study, for so many points of science, after its prerequisites (R2.1)."""

    branch: Branch
    cost: int
    after: tuple[str, ...] = ()


class BuildingType(Definition, frozen=True, kw_only=True):
    """A kind of building (R5, R7.2)."""

    sector: Sector
    cost: Goods
    labour: int
    jobs: int = 0
    efficiency: Fraction = _ONE
    defence: Fraction = _ZERO
    branch: Branch | None = None
    trades: tuple[str, ...] = ()
    by_water: bool = False


class Item(Definition, frozen=True, kw_only=True):
    """Something that an industry makes. Which of its numbers count depends on its kind (R7)."""

    kind: ItemKind
    trade: str
    labour: int
    cost: Goods = {}
    sources: tuple[str, ...] = ()  # terrains or resources, of which the zone needs one
    weight: Fraction = _ONE
    attack: Fraction = _ZERO
    range: int = 1
    shots: int = 0
    armour: Fraction = _ZERO
    speed: Fraction = _ZERO
    crew: int = 0
    capacity: int = 0
    hits: int = 0


class Improvement(Definition, frozen=True, kw_only=True):
    """Something that units build outside cities (R6.1)."""

    labour: int
    terrains: tuple[str, ...]
    cost: Fraction = _ZERO  # of an army's step, if it changes that
    food: Fraction = _ZERO
    production: Fraction = _ZERO
    becomes: str = ""  # a terrain


class PlanetRules(Struct, frozen=True):
    """How a new planet is made (R1)."""

    width: int
    height: int
    land: int  # per cent
    cells_a_resource: int


class ResearchRules(Struct, frozen=True):
    """What follows when a technology is learned (R2.3)."""

    surplus_lost: bool
    reveals_successors: bool


class CityRules(Struct, frozen=True):
    """How cities live and build (R3 to R5)."""

    power_divisor: int
    apart: int
    tax_yield: Fraction
    recruit_morale: Fraction
    most_ration: Fraction
    morale_curve: Curve
    health_curve: Curve
    least_residents: int
    buildings_a_sector: int
    builder_labour: Fraction
    remainders_carry: bool
    grants: bool
    treasury_falls: bool
    most_points: int
    least_founders: int = 0  # with 0, as many as `least_residents`
    sector_limits: dict[Sector, int] = {}  # a sector that is not here has `buildings_a_sector`
    hunger_curve: Curve = ()  # with no points, nobody starves
    collection_curve: Curve = ()  # with no points, all the tax is collected
    war_morale: Fraction = _ZERO


class NewCity(Struct, frozen=True):
    """The settings that a city starts with (R8.3)."""

    morale: int
    health: int
    tax: int
    ration: Fraction
    share: int


class Upkeep(Struct, frozen=True):
    """What a city pays for each turn, and in which order (R4.6)."""

    coins_a_person: Fraction
    food_a_person: Fraction
    coins_a_building: int
    items_a_coin: int
    order: tuple[Literal["service", "buildings", "stores"], ...]
    safe_coins: int = 0  # for each city
    embezzled: int = 0  # per cent


class ForceRules(Struct, frozen=True):
    """How forces move, carry and gain experience (R8, R9)."""

    speed: Fraction
    slowing: Fraction
    least_speed: Fraction
    person_weight: Fraction
    labour: Fraction
    levels: tuple[int, ...]
    factors: tuple[Fraction, ...]
    most_xp: int
    tactic: Tactic
    order: ArmyOrder
    loading_reach: int
    routes_persist: bool
    caravan_speed: Fraction
    goods_a_weight: int
    step_ticks: tuple[int, int]
    sight_cost: Fraction
    clocks_restart: bool
    improvements_a_type: int
    adjacent_battles: bool = False
    passing_is_seen: bool = False


class TradeRules(Struct, frozen=True):
    """How bids are filled and shipments sent (R15)."""

    highest_bids_first: bool
    skip_short_shipments: bool
    hulls_are_traded: bool = False


class DiplomacyRules(Struct, frozen=True):
    """What peace and alliance allow (R11.2)."""

    peace_shares_cells: bool
    alliance_opens_cities: bool
    alliance_shares_sight: bool
    shuns_fallen_states: bool = False


class SpyRules(Struct, frozen=True):
    """What spies cost, and their chances, most of which are in per cent (R12)."""

    price: int
    upkeep: int
    speed: Fraction
    xp_a_success: int
    hiding: Fraction
    spotting: int
    spotting_a_level: int
    least_spotting: int
    most_spotting: int
    success: int
    xp_a_percent: int
    detected_after_success: int
    detected_after_failure: int
    blame_divisor: int
    hunts: int


class BattleRules(Struct, frozen=True):
    """How battles and assaults are fought (R13, R14)."""

    advance_thresholds: tuple[int, int]
    other_thresholds: tuple[int, int]
    pace_divisor: Fraction
    defence_weight: Fraction
    missile_in_melee: Fraction
    morale_a_percent: Fraction
    morale_a_level: Fraction
    activations: int
    militia_xp: int
    least_militia: int
    palaces_fall: bool
    spent_ships_retreat: bool
    shots_refill: bool
    armed_at_home: int = 0  # per cent of a city's residents


class Losses(Struct, frozen=True):
    """What a city loses at one blow: morale in points, and the rest in per cent."""

    people: int
    buildings: int
    goods: int
    money: int
    morale: int


class Sack(Struct, frozen=True):
    """A city's losses when it is captured, pillaged and destroyed (R14.4)."""

    capture: Losses
    pillage: Losses
    destroy: Losses


class VictoryRules(Struct, frozen=True):
    """When a share of the world's score wins the game, or a title (R16.2)."""

    from_turn: int
    share: int
    last_turn: int
    titles: tuple[int, int, int]
    ties_by_people: bool


class Kit(Struct, frozen=True):
    """What a new state starts with. Each mode gives the least and the most distance between its cities (R16.7)."""

    compact: tuple[int, int]
    scattered: tuple[int, int]
    cities: int
    residents: int
    technologies: tuple[str, ...]
    buildings: tuple[str, ...]
    goods: Goods
    soldiers: int
    weapon: str
    colonists: int
    treasury: int
    neighbours: int = 0  # with 0, states begin wherever there is most room


class StewardRules(Struct, frozen=True):
    """How the computer plays a state."""

    ambitious: bool = False


class Rules(Struct, frozen=True, dict=True):
    """All of a game's numbers and catalogues. `resources/rules/realm.toml` has the defaults, and explains each."""

    planet: PlanetRules
    research: ResearchRules
    cities: CityRules
    new_city: NewCity
    upkeep: Upkeep
    forces: ForceRules
    diplomacy: DiplomacyRules
    trade: TradeRules
    spies: SpyRules
    battle: BattleRules
    losses: Sack
    victory: VictoryRules
    kit: Kit
    terrains: dict[str, Terrain]
    resources: dict[str, Resource]
    technologies: dict[str, Technology]
    buildings: dict[str, BuildingType]
    items: dict[str, Item]
    improvements: dict[str, Improvement]
    stewards: StewardRules = StewardRules()

    def definitions(self) -> Iterator[tuple[str, Definition]]:
        """Yield whatever a technology can unlock, with its key."""
        for catalogue in (self.buildings, self.items, self.improvements, self.resources):
            yield from catalogue.items()

    @cached_property
    def unlocks(self) -> dict[str, list[tuple[str, Definition]]]:
        """What each technology unlocks, with its key."""
        unlocks: dict[str, list[tuple[str, Definition]]] = {technology: [] for technology in self.technologies}
        for key, definition in self.definitions():
            if definition.technology in unlocks:
                unlocks[definition.technology].append((key, definition))
        return unlocks

    @cached_property
    def successors(self) -> dict[str, list[str]]:
        """The technologies that come directly after each one."""
        successors = {}
        for earlier in self.technologies:
            successors[earlier] = [key for key, later in self.technologies.items() if earlier in later.after]
        return successors

    @property
    def least_founders(self) -> int:
        """The fewest people that can found a city (R8.3)."""
        return self.cities.least_founders or self.cities.least_residents

    def sector_limit(self, sector: Sector) -> int:
        """Return how many buildings of a sector a city may have (R5.2)."""
        if sector == "palace":
            return 1
        return self.cities.sector_limits.get(sector, self.cities.buildings_a_sector)

    def level(self, xp: int) -> int:
        """Return the level, from 1, that so much experience gives (R8.6)."""
        return len([least for least in self.forces.levels if xp >= least])

    def factor(self, xp: int) -> Fraction:
        """Return the combat factor that so much experience gives (R8.6)."""
        return self.forces.factors[self.level(xp) - 1]


def default_rules() -> Rules:
    """Return the rules that a new game has, unless its master chooses others."""
    return _bundled_rules(RULES_FILE)


def classic_rules() -> Rules:
    """Return the rules that were the default in the first release."""
    return _bundled_rules(CLASSIC_RULES_FILE)


@cache
def _bundled_rules(path: Path) -> Rules:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return msgspec.convert(table, Rules, dec_hook=decode_fraction)
