"""The kinds of paper."""

from typing import Literal, get_args

from voevoda.language import _

Kind = Literal[
    "short", "packet", "orders", "reusable", "blank", "forms", "operations",
    "checklist", "map", "poster", "tokens", "chronicle", "rules", "slip", "master", "card",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)[:-1]  # a single card is printed only from the counter
FOR_A_FACTION, FOR_EVERYONE, APART = KINDS[:7], KINDS[7:13], KINDS[13:]  # the last are never part of a cycle
OF_THE_PAST: tuple[Kind, ...] = ("short", "packet", "map", "poster", "chronicle", "slip", "master")


def title_of(kind: Kind) -> str:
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
        "slip": _("Dispute slip"),
        "master": _("Master's sheet"),
    }[kind]
