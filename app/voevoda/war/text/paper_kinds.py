"""The kinds of paper that can be printed, and their titles.

The command line imports this module at every start, so it must import nothing that is slow to load.
"""

from typing import Literal

from voevoda.base.language import _

PaperKind = Literal[
    "short", "packet", "orders", "reusable", "blank", "forms", "operations",
    "checklist", "map", "poster", "tokens", "chronicle", "rules", "slip", "master", "card", "return", "changes",
    "people", "ticks",
]  # fmt: skip

# The two forms of a faction's news of a turn.
REPORTS: tuple[PaperKind, ...] = ("short", "packet")
# Each faction gets its own copy of these.
FOR_A_FACTION: tuple[PaperKind, ...] = (*REPORTS, "orders", "ticks", "reusable", "blank", "forms", "operations")
# Each person gets one of these. A "slip" is another paper, which settles a dispute.
FOR_A_PERSON: PaperKind = "people"
_FOR_EVERYONE: tuple[PaperKind, ...] = ("checklist", "map", "poster", "tokens", "chronicle", "rules")
# These are never part of a turn's cycle of printing.
NEVER_IN_CYCLE: tuple[PaperKind, ...] = ("slip", "master")
# All that the master can choose from. A "card", a "return" and "changes" are printed only as they are needed.
PAPER_KINDS = (*FOR_A_FACTION, FOR_A_PERSON, *_FOR_EVERYONE, *NEVER_IN_CYCLE)
# The window lists these only when it is asked to, or once they are in the cycle.
SELDOM_NEEDED: tuple[PaperKind, ...] = (
    "packet", "reusable", "blank", "forms", "operations", "map", "poster", "tokens", "chronicle", "rules",
)  # fmt: skip
# These print the deadline of the turn to come.
WITH_DEADLINE: tuple[PaperKind, ...] = (*REPORTS, "orders", "ticks", "card", FOR_A_PERSON)
# These can be printed for any past turn. The rest are only for the turn to come.
FOR_PAST_TURNS: tuple[PaperKind, ...] = ("short", "packet", "people", "map", "poster", "chronicle", "slip", "master")


def paper_title(kind: PaperKind) -> str:
    """Return the title of a kind of paper, in the language in use."""
    titles = {
        "short": _("Short reports"),
        "packet": _("Full packets"),
        "orders": _("Order cards"),
        "ticks": _("Tick cards"),
        "reusable": _("Reusable cards"),
        "blank": _("Blank cards"),
        "forms": _("Global forms"),
        "operations": _("Operation cards"),
        "people": _("People's slips"),
        "checklist": _("Wall checklist"),
        "map": _("Public map"),
        "poster": _("Poster"),
        "tokens": _("Wall tokens"),
        "chronicle": _("Chronicle"),
        "rules": _("Rules"),
        "card": _("A new card"),
        "return": _("A card is sent back"),
        "changes": _("What has changed"),
        "slip": _("Dispute slip"),
        "master": _("Master's sheet"),
    }
    return titles[kind]
