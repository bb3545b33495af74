"""Factions, and who is at war with whom (F1-F4)."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, fold_by_look

# Stands for a faction where a fort has no holder.
NOBODY = ""

# The factions' colours in the order in which they are handed out, each with the words for it.
_PALETTE = {
    "#b3382c": ("red", "красные"),
    "#2660a4": ("blue", "синие"),
    "#2f7d46": ("green", "зелёные", "зеленые"),
    "#c08a12": ("gold", "yellow", "жёлтые", "желтые", "золотые"),
    "#7340a0": ("violet", "purple", "фиолетовые"),
    "#14808a": ("teal", "cyan"),
    "#c25a1c": ("orange", "оранжевые"),
    "#b0407a": ("pink", "розовые"),
    "#5b6b1e": ("olive",),
    "#4a5a78": ("grey", "gray", "серые"),
    "#7a4a2b": ("brown",),
    "#3d3d3d": ("black", "чёрные", "черные"),
}
COLOURS = tuple(_PALETTE)
# What a faction whose id is a colour's word would be expected to wear.
NAMED_COLOURS = {word: colour for colour, words in _PALETTE.items() for word in words}

EMBLEMS = (
    "tower", "anchor", "tree", "sun", "crown", "fish", "star", "moon", "key", "sword", "mountain", "claw",
    "ring", "cross", "diamond", "triangle", "bars", "chevron", "heart", "bolt", "cup", "flag", "hourglass", "checks",
)  # fmt: skip

# Each is a file in `resources/emblems`.
PICTURES = (
    *EMBLEMS, "wheat", "drop", "coin", "temple", "ingot", "pick", "stone", "hammer", "wheel", "ship", "book", "spear",
    "bow", "shield", "cannon", "horseshoe", "road", "eye", "horse", "dragon",
)  # fmt: skip

LONGEST_OUTLINE = 6000  # characters

FactionPair = tuple[str, str]  # the ids of two factions
Stance = Literal["war", "peace", "alliance"]


class Faction(Struct, frozen=True):
    """A side in the game, and how it is shown."""

    id: str
    name: Name
    colour: str
    emblem: str  # one of `EMBLEMS`, or an outline of the master's own
    wild: bool = False  # it is at war with everyone
    language: str = ""  # of its papers; by default the master's
    retired: bool = False


class Pact(Struct, frozen=True):
    """The stance of two factions towards each other."""

    one: str
    other: str
    stance: Stance


class Stances:
    """Says who is at war with whom. Two factions are at war unless they have made peace or an alliance."""

    def __init__(
        self, factions: Mapping[str, Faction], peace: Iterable[FactionPair], alliances: Iterable[FactionPair]
    ) -> None:
        self._allied = _binding_pairs(alliances, factions)
        self._not_at_war = _binding_pairs(peace, factions) | self._allied

    def at_war(self, first: str, second: str) -> bool:
        return first != second and (first, second) not in self._not_at_war

    def allied(self, first: str, second: str) -> bool:
        return (first, second) in self._allied

    def between(self, first: str, second: str) -> Stance:
        """Return the stance of two factions. A faction is at peace with itself."""
        if self.allied(first, second):
            return "alliance"
        if self.at_war(first, second):
            return "war"
        return "peace"

    def at_war_with_any(self, faction: str, others: Iterable[str]) -> bool:
        """Return whether the faction is at war with any of the others."""
        return any(self.at_war(faction, other) for other in others)


def _binding_pairs(pairs: Iterable[FactionPair], factions: Mapping[str, Faction]) -> set[FactionPair]:
    """Return each pair both ways round, leaving out those with a wild faction, which keeps no pact."""
    binding = set()
    for first, second in pairs:
        if not factions[first].wild and not factions[second].wild:
            binding.add((first, second))
            binding.add((second, first))
    return binding


def is_faction_id(text: str) -> bool:
    """Return whether the text is a letter or digit, and then up to 39 letters, digits, hyphens and underscores."""
    return re.fullmatch(r"[^\W_][\w-]{0,39}", text) is not None


def is_outline(emblem: str) -> bool:
    """Return whether an emblem is the master's own: an SVG path of straight lines, in a square of 100."""
    return len(emblem) <= LONGEST_OUTLINE and re.fullmatch(r"M[MLZ0-9 .]+", emblem) is not None


def check_faction_name(faction: Faction, among: Iterable[Faction]) -> None:
    """Refuse a name that looks like another faction's, because cards and tables may call a faction by its name."""
    spellings = set(map(fold_by_look, faction.name.spellings))
    for other in among:
        if other.id != faction.id and not spellings.isdisjoint(map(fold_by_look, other.name.spellings)):
            raise RefusalError(_("Another faction is already called “{name}”.", name=faction.name))


def active_faction_names(factions: Mapping[str, Faction]) -> dict[str, str]:
    """Return the names of the factions that have not retired, by id, with the wild ones last."""
    wild_last = sorted(factions.values(), key=lambda faction: faction.wild)
    return {faction.id: str(faction.name) for faction in wild_last if not faction.retired}
