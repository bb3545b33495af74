"""Why an action is void or left undone. Each reason is one that the card's faction may know (T3)."""

from enum import Enum


class Fault(Enum):
    SPOILED = "spoiled"
    NONSENSE = "nonsense"
    BY_RULING = "by-ruling"
    NOT_FOR_ITS_KIND = "not-for-its-kind"
    NOT_LINKED = "not-linked"
    WRONG_TERRAIN = "wrong-terrain"
    ALREADY_THERE = "already-there"
    NO_ESCORT = "no-escort"
    NO_SEA_NAMED = "no-sea-named"
    SEA_NOT_LINKED = "sea-not-linked"
    NO_BERTH = "no-berth"
    NO_PASSENGER = "no-passenger"
    JUST_BOARDED = "just-boarded"
    NO_SHORE = "no-shore"
    SHORE_NOT_LINKED = "shore-not-linked"
    GUEST_STAYS = "guest-stays"
    NOT_AN_ENEMY = "not-an-enemy"
    FOREIGN_CARD = "foreign-card"
    SPENT_CARD = "spent-card"
    WRITTEN_TWICE = "written-twice"
    CANNOT_PLAY = "cannot-play"
    SECOND_CARD = "second-card"
    WRONG_TARGET = "wrong-target"
    NO_FORT = "no-fort"
    OUT_OF_REACH = "out-of-reach"
    NO_GRID = "no-grid"
    NO_ENERGY = "no-energy"
    WRONG_PRICE = "wrong-price"
    INTERRUPTED = "interrupted"
    STALE_SUBJECT = "stale-subject"
    AUTOMATIC = "automatic"
    NOT_OWNER = "not-owner"
    ONLY_ON_FORM = "only-on-form"
    NOT_ON_FORM = "not-on-form"
    BANNED = "banned"
    SENT_BACK = "sent-back"
    FORFEIT = "forfeit"
    DISCARDED = "discarded"


_RULES = {
    "T3": (Fault.SPOILED, Fault.NONSENSE, Fault.NOT_FOR_ITS_KIND),
    "T5": (Fault.BY_RULING,),
    "P1": (Fault.NOT_LINKED, Fault.WRONG_TERRAIN, Fault.ALREADY_THERE),
    "B9": (Fault.NO_ESCORT,),
    "S2": (Fault.NO_SEA_NAMED, Fault.SEA_NOT_LINKED, Fault.NO_BERTH),
    "S4": (Fault.NO_PASSENGER, Fault.JUST_BOARDED, Fault.NO_SHORE, Fault.SHORE_NOT_LINKED, Fault.GUEST_STAYS),
    "C2": (Fault.NOT_AN_ENEMY,),
    "O3": (Fault.SECOND_CARD,),
    "O4": (
        Fault.FOREIGN_CARD,
        Fault.SPENT_CARD,
        Fault.WRITTEN_TWICE,
        Fault.CANNOT_PLAY,
        Fault.WRONG_TARGET,
        Fault.NO_FORT,
    ),
    "O5": (Fault.OUT_OF_REACH,),
}
_ABILITY_RULES = {
    "Z7": (Fault.NO_GRID,),
    "A1": (Fault.NO_ENERGY, Fault.WRONG_PRICE),
    "A3": (Fault.INTERRUPTED, Fault.STALE_SUBJECT),
    "A4": (Fault.AUTOMATIC,),
    "G2": (Fault.NOT_OWNER,),
    "N2": (Fault.BANNED, Fault.SENT_BACK, Fault.FORFEIT, Fault.DISCARDED),
    "X2": (Fault.ONLY_ON_FORM, Fault.NOT_ON_FORM),
}
RULE_OF = {fault: f"war.{rule}" for rule, faults in _RULES.items() for fault in faults}
RULE_OF |= {fault: f"abilities.{rule}" for rule, faults in _ABILITY_RULES.items() for fault in faults}

# What a master's ruling can allow. The rest would leave the game in a state that cannot be.
FORGIVABLE = frozenset(
    {
        Fault.SPOILED,
        Fault.NOT_LINKED,
        Fault.NO_ESCORT,
        Fault.SEA_NOT_LINKED,
        Fault.JUST_BOARDED,
        Fault.SHORE_NOT_LINKED,
        Fault.NOT_AN_ENEMY,
        Fault.FOREIGN_CARD,
        Fault.SPENT_CARD,
        Fault.WRITTEN_TWICE,
        Fault.CANNOT_PLAY,
        Fault.SECOND_CARD,
        Fault.OUT_OF_REACH,
        Fault.NO_ENERGY,
        Fault.INTERRUPTED,
        Fault.STALE_SUBJECT,
        Fault.NOT_OWNER,
        Fault.BANNED,
        Fault.SENT_BACK,
        Fault.FORFEIT,
    }
)
