"""The faults that make an action void, and the rule behind each.

Every fault is one that the card's faction may know (T3).
"""

from enum import Enum


class Fault(Enum):
    """Why an action is void. The values are stored in files."""

    SPOILED = "spoiled"  # An earlier action of the unit was void.
    NONSENSE = "nonsense"
    BY_RULING = "by-ruling"
    NOT_FOR_ITS_KIND = "not-for-its-kind"
    NOT_LINKED = "not-linked"
    WRONG_TERRAIN = "wrong-terrain"
    ALREADY_THERE = "already-there"
    NO_ESCORT = "no-escort"  # A siege engine would attack alone.
    NO_SEA_NAMED = "no-sea-named"
    SEA_NOT_LINKED = "sea-not-linked"
    NO_BERTH = "no-berth"  # No fleet takes the unit aboard.
    NO_PASSENGER = "no-passenger"
    JUST_BOARDED = "just-boarded"
    NO_SHORE = "no-shore"  # There is no county to land in.
    SHORE_NOT_LINKED = "shore-not-linked"
    GUEST_STAYS = "guest-stays"  # Another faction's passenger could not or would not land.
    NOT_AN_ENEMY = "not-an-enemy"  # The county to be pillaged is a friend's.
    NOT_A_COUNTY = "not-a-county"  # A flying unit would pillage the sea.
    FOREIGN_CARD = "foreign-card"  # The card is another faction's.
    SPENT_CARD = "spent-card"
    WRITTEN_TWICE = "written-twice"
    CANNOT_PLAY = "cannot-play"  # The unit cannot play cards.
    SECOND_CARD = "second-card"
    WRONG_TARGET = "wrong-target"
    NO_FORT = "no-fort"
    OUT_OF_REACH = "out-of-reach"
    NO_GRID = "no-grid"  # The card's zone needs a map of squares.
    NO_ENERGY = "no-energy"
    WRONG_PRICE = "wrong-price"
    INTERRUPTED = "interrupted"  # Another action stands between two plays of one card.
    STALE_SUBJECT = "stale-subject"  # A repeated card names a target a second time.
    AUTOMATIC = "automatic"  # The card works by itself, and is never played.
    NOT_OWNER = "not-owner"
    ONLY_ON_FORM = "only-on-form"
    NOT_ON_FORM = "not-on-form"
    BANNED = "banned"  # The action breaks an explicit ban.
    SENT_BACK = "sent-back"  # The action breaks a forgiving ban.
    FORFEIT = "forfeit"  # The action breaks an unforgiving ban.
    DISCARDED = "discarded"  # Another action on the card breaks an unforgiving ban.
    OUT_OF_ZONE = "out-of-zone"  # Neither a link nor the zone by which the unit may move leads there.


_FAULTS_BY_RULE = {
    "war.T3": (Fault.SPOILED, Fault.NONSENSE, Fault.NOT_FOR_ITS_KIND),
    "war.T5": (Fault.BY_RULING,),
    "war.P1": (Fault.NOT_LINKED, Fault.WRONG_TERRAIN, Fault.ALREADY_THERE),
    "war.B9": (Fault.NO_ESCORT,),
    "war.S2": (Fault.NO_SEA_NAMED, Fault.SEA_NOT_LINKED, Fault.NO_BERTH),
    "war.S4": (Fault.NO_PASSENGER, Fault.JUST_BOARDED, Fault.NO_SHORE, Fault.SHORE_NOT_LINKED, Fault.GUEST_STAYS),
    "war.C2": (Fault.NOT_AN_ENEMY, Fault.NOT_A_COUNTY),
    "war.O3": (Fault.SECOND_CARD,),
    "war.O4": (
        Fault.FOREIGN_CARD,
        Fault.SPENT_CARD,
        Fault.WRITTEN_TWICE,
        Fault.CANNOT_PLAY,
        Fault.WRONG_TARGET,
        Fault.NO_FORT,
    ),
    "war.O5": (Fault.OUT_OF_REACH,),
    "abilities.Z7": (Fault.NO_GRID,),
    "abilities.A1": (Fault.NO_ENERGY, Fault.WRONG_PRICE),
    "abilities.A3": (Fault.INTERRUPTED, Fault.STALE_SUBJECT),
    "abilities.A4": (Fault.AUTOMATIC,),
    "abilities.G2": (Fault.NOT_OWNER,),
    "abilities.N2": (Fault.BANNED, Fault.SENT_BACK, Fault.FORFEIT, Fault.DISCARDED),
    "abilities.X2": (Fault.ONLY_ON_FORM, Fault.NOT_ON_FORM),
    "abilities.X15": (Fault.OUT_OF_ZONE,),
}
RULE_OF_FAULT = {fault: rule for rule, faults in _FAULTS_BY_RULE.items() for fault in faults}

# A ruling can allow an action in spite of these faults. The rest would leave the game in an impossible state.
FORGIVABLE = frozenset(
    {
        Fault.SPOILED,
        Fault.NOT_LINKED,
        Fault.OUT_OF_ZONE,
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
