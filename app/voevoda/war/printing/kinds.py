"""The kinds of paper."""

from typing import Literal

from voevoda.base.language import _

PaperKind = Literal[
    "short", "packet", "orders", "reusable", "blank", "forms", "operations",
    "checklist", "map", "poster", "tokens", "chronicle", "rules", "slip", "master", "card", "return",
]  # fmt: skip
FOR_A_FACTION: tuple[PaperKind, ...] = ("short", "packet", "orders", "reusable", "blank", "forms", "operations")
_FOR_EVERYONE: tuple[PaperKind, ...] = ("checklist", "map", "poster", "tokens", "chronicle", "rules")
APART: tuple[PaperKind, ...] = ("slip", "master")  # never part of a cycle
KINDS = (*FOR_A_FACTION, *_FOR_EVERYONE, *APART)  # a "card" and a "return" are printed only as they are needed
OF_THE_PAST: tuple[PaperKind, ...] = ("short", "packet", "map", "poster", "chronicle", "slip", "master")


def title_of(kind: PaperKind) -> str:
    return {
        "short": _("Short reports"),
        "packet": _("Full packets"),
        "orders": _("Order cards"),
        "reusable": _("Reusable cards"),
        "blank": _("Blank cards"),
        "forms": _("Global forms"),
        "operations": _("Operation cards"),
        "checklist": _("Wall checklist"),
        "map": _("Public map"),
        "poster": _("Poster"),
        "tokens": _("Wall tokens"),
        "chronicle": _("Chronicle"),
        "rules": _("Rules"),
        "card": _("A new card"),
        "return": _("A card is sent back"),
        "slip": _("Dispute slip"),
        "master": _("Master's sheet"),
    }[kind]
