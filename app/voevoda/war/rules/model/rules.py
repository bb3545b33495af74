"""The kinds, numbers and operations by which a campaign is played, as data."""

from collections.abc import Callable

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from voevoda.base.language import Name, _
from voevoda.base.paths import bundled_path
from voevoda.war.rules.model.ability import Ability
from voevoda.war.rules.model.goods import COINS, Amount, Goods, goods_of
from voevoda.war.rules.model.kinds import (
    STANDARD_ENTERPRISES,
    STANDARD_KINDS,
    STANDARD_TECHNOLOGIES,
    USUAL_KIND,
    EnterpriseKind,
    Kind,
    UnitKind,
    with_standard_traits,
)
from voevoda.war.rules.model.settings import Settings, default_settings
from voevoda.war.rules.model.shorthand import Shorthand

MOST_ACTIONS = 20  # that a unit may have in a turn, or an operation may add
STANDARD_RESOURCES = {COINS: Name("coins", "монеты")}
_ONE_COIN = Name("coin", "монеты")


class Rules(Struct, frozen=True):
    """A campaign's own copy of the rules' data, with its house rules in it."""

    settings: Settings
    kinds: dict[UnitKind, Kind]
    operations: dict[str, Ability] = field(default_factory=dict, name="cards")  # the cards that headquarters make
    prices: dict[str, Amount] = {}  # by kind of unit or of enterprise, and of "upgrade", "card" and "research"
    income: dict[EnterpriseKind, Amount] = {}  # what is below 0 the enterprise takes (E7)
    technologies: dict[str, Amount] = {}  # the price of each
    abilities: dict[str, Ability] = {}  # the master's own cards, which only the master gives
    # Older campaigns store their operations in the short form. It is emptied as soon as it has been read.
    stored_short: dict[str, Shorthand] = field(default_factory=dict, name="operations")
    resources: dict[str, Name] = field(default_factory=STANDARD_RESOURCES.copy)  # the coins come first (E5)
    enterprises: dict[EnterpriseKind, Name] = field(default_factory=STANDARD_ENTERPRISES.copy)
    upkeep: dict[UnitKind, Amount] = {}  # of the kinds that have any (E8)
    technology_names: dict[str, Name] = {}  # of those that are not operations, if the master has named them
    prerequisites: dict[str, tuple[str, ...]] = {}  # by technology, those that must be known first

    def __post_init__(self) -> None:
        for key, shorthand in self.stored_short.items():
            self.operations[key] = shorthand.card
        self.stored_short.clear()
        for key, kind in self.kinds.items():
            if not kind.like and key in STANDARD_KINDS:
                self.kinds[key] = with_standard_traits(key, kind)

    def card(self, key: str) -> Ability:
        """Return the operation or the ability card that has this key."""
        return self.operations.get(key) or self.abilities[key]

    @property
    def captors(self) -> set[UnitKind]:
        """The kinds of unit that can capture a county (C1)."""
        bluffs_capture = self.settings.bluffs_capture
        return {key for key, kind in self.kinds.items() if kind.captures or (kind.decoy and bluffs_capture)}

    def shown_kind(self, kind: UnitKind) -> UnitKind:
        """Return the kind that other factions take a unit of this kind for (I1, K3)."""
        return self.kinds[kind].shown_as or kind

    def first_kind(self, fits: Callable[[Kind], bool]) -> UnitKind:
        """Return the first kind of unit that has some traits, or else the usual one."""
        return next((key for key, kind in self.kinds.items() if fits(kind)), USUAL_KIND)

    @property
    def raising_enterprises(self) -> list[EnterpriseKind]:
        """The kinds of enterprise that raise and keep some kind of unit (E1)."""
        in_use = {kind.raised_at for kind in self.kinds.values()}
        return [key for key in self.enterprises if key in in_use]

    def places_in_one(self, kind: EnterpriseKind) -> int:
        """Return how many units one enterprise can keep. A kind of the master's own keeps as a barracks does (E1)."""
        return self.settings.fleets_per_shipyard if kind == "shipyard" else self.settings.units_per_barracks

    @property
    def has_resources(self) -> bool:
        """Whether the campaign has any resource besides coins."""
        return len(self.resources) > 1

    def price_of(self, key: str) -> Goods:
        """Return the price of a kind of unit or of enterprise, of an "upgrade" or of a "card"."""
        return goods_of(self.prices[key])

    def upkeep_of(self, kind: UnitKind) -> Goods:
        """Return what a unit of this kind costs in each turn (E8)."""
        return goods_of(self.upkeep.get(kind, 0))

    def describe_goods(self, goods: Goods, *, signed: bool = False) -> str:
        """Return goods in words, such as "8 coins, 1 iron". In a game of coins alone it is a bare number.

        In Russian each name stands before its number, where it need not be declined.
        """
        number_format = "+" if signed else ""
        if not goods or (not self.has_resources and goods.keys() == {COINS}):
            return format(goods.get(COINS, 0), number_format)
        # An old ledger may speak of a resource that has been deleted since.
        keys = [key for key in self.resources if key in goods] + [key for key in goods if key not in self.resources]
        return ", ".join(
            _("{count} {resource}", count=format(goods[key], number_format), resource=self._counted(key, goods[key]))
            for key in keys
        )

    def _counted(self, resource: str, count: int) -> Name | str:
        """Return a resource's name as it stands beside a number. Only the standard coins have a known singular."""
        name = self.resources.get(resource, resource)
        return _ONE_COIN if abs(count) == 1 and name == STANDARD_RESOURCES[COINS] else name

    def name_of_technology(self, key: str) -> Name:
        """Return a technology's name. One that the master has made up and not named is called by its key."""
        if key in self.operations:
            return self.operations[key].name
        return self.technology_names.get(key) or STANDARD_TECHNOLOGIES.get(key) or Name(key)

    @property
    def researchable(self) -> dict[str, Amount]:
        """The price of every technology. Each operation is a technology too (E3)."""
        of_operations = {key: self.technologies.get(key, self.prices["research"]) for key in self.operations}
        return self.technologies | of_operations

    def with_kind_like(self, key: UnitKind, name: Name, model: UnitKind) -> "Rules":
        """Return the rules with a new kind of unit, which has the traits, price and upkeep of another (K1)."""
        upkeep = self.upkeep | {key: self.upkeep[model]} if model in self.upkeep else self.upkeep
        return replace(
            self,
            kinds=self.kinds | {key: replace(self.kinds[model], name=name)},
            prices=self.prices | {key: self.prices[model]},
            upkeep=upkeep,
        )


def default_rules() -> Rules:
    """Return the rules of a campaign that has no house rules."""
    # An open campaign has no need of the notation's reader, so it is loaded only here.
    from voevoda.war.rules.abilities.notation.card_text import read_card

    table = msgspec.toml.decode(bundled_path("resources", "rules", "war.toml").read_bytes())
    written_operations = table.pop("operations")
    operations = {key: read_card(Name(**card["name"]), card["text"]) for key, card in written_operations.items()}
    return Rules(default_settings(), dict(STANDARD_KINDS), operations, **table)
