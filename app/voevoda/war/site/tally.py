"""A helper's page of which cards are in."""

from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Faction
from voevoda.war.rules.model.cards import form_head_of
from voevoda.war.rules.visibility.view import Token
from voevoda.war.site.desks import desk_of
from voevoda.war.site.visit import Visit


class _FactionCount(NamedTuple):
    faction: Faction
    missing: list[Token]
    handed_in: list[str]  # the units' codes
    has_form: bool


def tally_page(visit: Visit) -> str:
    """Return the factions with their missing cards. Those that still owe any come first."""
    view = desk_of(visit).model.view
    cards = visit.snapshot.cards
    counts = []
    for key, faction in view.factions.items():
        tokens = [token for token in view.tokens.values() if token.faction == key]
        if tokens:
            missing = [token for token in tokens if token.code not in cards]
            handed_in = [token.code for token in tokens if token.code in cards]
            counts.append(_FactionCount(faction, missing, handed_in, form_head_of(key) in cards))
    return visit.render(
        "tally.html",
        "/tally",
        counts=sorted(counts, key=lambda count: not count.missing),
        missing=sum(len(count.missing) for count in counts),
        doubted=in_code_order(visit.snapshot.doubted),
        second_cards=in_code_order(visit.snapshot.second_cards),
    )
