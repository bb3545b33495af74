"""Factions, and who is at war with whom (F1-F4)."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _, by_look

# Stands for a faction where a fort has no holder.
NOBODY = ""

COLOURS = (
    "#b3382c", "#2660a4", "#2f7d46", "#c08a12", "#7340a0", "#14808a",
    "#c25a1c", "#b0407a", "#5b6b1e", "#4a5a78", "#7a4a2b", "#3d3d3d",
)  # fmt: skip
# What a faction whose id is a colour's word would be expected to wear.
NAMED_COLOURS = {
    word: COLOURS[place]
    for place, words in enumerate(
        (
            "red красные", "blue синие", "green зелёные зеленые", "gold yellow жёлтые желтые золотые",
            "violet purple фиолетовые", "teal cyan", "orange оранжевые", "pink розовые", "olive", "grey gray серые",
            "brown", "black чёрные черные",
        )
    )
    for word in words.split()
}  # fmt: skip
EMBLEMS = (
    "tower", "anchor", "tree", "sun", "crown", "fish", "star", "moon", "key", "sword", "mountain", "claw",
    "ring", "cross", "diamond", "triangle", "bars", "chevron", "heart", "bolt", "cup", "flag", "hourglass", "checks",
)  # fmt: skip

# Each is a file in `resources/emblems`.
PICTURES = (
    *EMBLEMS, "wheat", "drop", "coin", "temple", "ingot", "pick", "stone", "hammer", "wheel", "ship", "book", "spear",
    "bow", "shield", "cannon", "horseshoe", "road", "eye",
)  # fmt: skip

LONGEST_OUTLINE = 6000

Pair = tuple[str, str]
Stance = Literal["war", "peace", "alliance"]


class Faction(Struct, frozen=True):
    id: str
    name: Name
    colour: str
    emblem: str
    wild: bool = False
    language: str = ""  # of its papers; by default the master's
    retired: bool = False


class Pact(Struct, frozen=True):
    one: str
    other: str
    stance: Stance


def is_faction_id(text: str) -> bool:
    return re.fullmatch(r"[^\W_][\w-]{0,39}", text) is not None


def is_outline(emblem: str) -> bool:
    """The master's own emblem is an SVG path of straight lines, in a square of 100."""
    return len(emblem) <= LONGEST_OUTLINE and re.fullmatch(r"M[MLZ0-9 .]+", emblem) is not None


class Stances:
    def __init__(self, factions: Mapping[str, Faction], peace: Iterable[Pair], alliances: Iterable[Pair]) -> None:
        def both_ways(pairs: Iterable[Pair]) -> set[Pair]:
            tame = [(a, b) for a, b in pairs if not factions[a].wild and not factions[b].wild]
            return {*tame, *((b, a) for a, b in tame)}

        self._allied = both_ways(alliances)
        self._calm = both_ways(peace) | self._allied

    def at_war(self, one: str, other: str) -> bool:
        return one != other and (one, other) not in self._calm

    def allied(self, one: str, other: str) -> bool:
        return (one, other) in self._allied

    def between(self, one: str, other: str) -> Stance:
        return "alliance" if self.allied(one, other) else "war" if self.at_war(one, other) else "peace"

    def any_enemy(self, faction: str, others: Iterable[str]) -> bool:
        return any(self.at_war(faction, other) for other in others)


def check_name(faction: Faction, among: Iterable[Faction]) -> None:
    """Cards and tables may call a faction by its name."""
    own = set(map(by_look, faction.name.spellings))
    if any(other.id != faction.id and not own.isdisjoint(map(by_look, other.name.spellings)) for other in among):
        raise RefusalError(_("Another faction is already called “{name}”.", name=faction.name))


def in_play(factions: Mapping[str, Faction]) -> dict[str, str]:
    """Their names by id, the wild last."""
    return {one.id: str(one.name) for one in sorted(factions.values(), key=lambda one: one.wild) if not one.retired}
