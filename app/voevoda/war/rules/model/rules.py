"""The numbers and operations by which a campaign is played, as data."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from voevoda.base.language import Name
from voevoda.base.paths import bundled_path
from voevoda.war.rules.model.ability import Ability, Verb
from voevoda.war.rules.model.settings import Settings, default_settings
from voevoda.war.rules.model.shorthand import Shorthand

UnitKind = Literal["army", "scouts", "fleet", "engine", "bluff"]
EnterpriseKind = Literal["barracks", "shipyard", "headquarters", "armoury", "other"]

MOST_ACTIONS = 20  # that a unit may have in a turn, or an operation may add
RECONNAISSANCE = "reconnaissance"  # the technology that allows scouts
# The enterprise in which each kind of unit needs a place (E1). The other kinds need none.
KEPT_BY: dict[UnitKind, EnterpriseKind] = {"army": "barracks", "scouts": "barracks", "fleet": "shipyard"}


class Kind(Struct, frozen=True):
    """The limits and abilities of one kind of unit."""

    weakest: int  # the strength at which it is raised
    strongest: int  # the strength up to which it can be upgraded
    actions: int  # in a turn
    travels: Literal["land", "sea"]
    may: tuple[Verb, ...]  # what it can do besides waiting and moving


class Rules(Struct, frozen=True):
    """A campaign's own copy of the rules' data, with its house rules in it."""

    settings: Settings
    kinds: dict[UnitKind, Kind]
    operations: dict[str, Ability] = field(default_factory=dict, name="cards")  # the cards that headquarters make
    prices: dict[str, int] = {}
    income: dict[str, int] = {}  # by kind of enterprise
    technologies: dict[str, int] = {}  # the price of each
    abilities: dict[str, Ability] = {}  # the master's own cards, which only the master gives
    # Older campaigns store their operations in the short form. It is emptied as soon as it has been read.
    stored_short: dict[str, Shorthand] = field(default_factory=dict, name="operations")

    def __post_init__(self) -> None:
        for key, shorthand in self.stored_short.items():
            self.operations[key] = shorthand.card
        self.stored_short.clear()

    def card(self, key: str) -> Ability:
        """Return the operation or the ability card that has this key."""
        return self.operations.get(key) or self.abilities[key]

    @property
    def captors(self) -> tuple[UnitKind, ...]:
        """The kinds of unit that can capture a county (C1)."""
        return ("army", "bluff") if self.settings.bluffs_capture else ("army",)

    @property
    def researchable(self) -> dict[str, int]:
        """The price of every technology. Each operation is a technology too (E3)."""
        of_operations = {key: self.technologies.get(key, self.prices["research"]) for key in self.operations}
        return self.technologies | of_operations


def default_rules() -> Rules:
    """Return the rules of a campaign that has no house rules."""
    # An open campaign has no need of the notation's reader, so it is loaded only here.
    from voevoda.war.rules.abilities.notation.card_text import read_card

    table = msgspec.toml.decode(bundled_path("resources", "rules", "war.toml").read_bytes())
    written_operations = table.pop("operations")
    operations = {key: read_card(Name(**card["name"]), card["text"]) for key, card in written_operations.items()}
    table["settings"] = default_settings()
    return msgspec.structs.replace(msgspec.convert(table, Rules), operations=operations)
