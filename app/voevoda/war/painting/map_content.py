"""Says how War's views look on a map, in the map painter's own types."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import cycle
from typing import get_args

from voevoda.painting.map import content
from voevoda.painting.map.content import Arrow, ArrowStyle, County, MapContent, TokenLook, TokenShape
from voevoda.war.rules.model.kinds import EnterpriseKind, Kind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.visibility.view import KnownCounty, Route, View

_SHAPES: dict[str, TokenShape] = {shape: shape for shape in get_args(TokenShape)}
_ENTERPRISE_PICTURES = {
    "barracks": "spear", "shipyard": "ship", "headquarters": "flag", "armoury": "shield", "other": "coin",
}  # fmt: skip
_SPARE_PICTURES = ("diamond", "triangle", "ring", "cross", "chevron", "bars", "hourglass", "checks", "heart", "bolt")
ARROW_STYLES: dict[str, ArrowStyle] = {"move": "solid", "ferry": "dotted", "border": "short", "void": "crossed"}


def unit_look(code: str, kind: Kind, strength: int | None = None, hidden: bool = False) -> TokenLook:
    """Return how a unit's token looks. A decoy is hollow, and a hidden unit is also dashed and in brackets."""
    return _look(code, kind.token, strength, is_hollow=hidden or kind.decoy, hidden=hidden)


@lru_cache(maxsize=1 << 14)
def _look(code: str, token: str, strength: int | None, *, is_hollow: bool, hidden: bool) -> TokenLook:
    return TokenLook(
        caption=f"({code})" if hidden else code,
        shape=_SHAPES.get(token, "plain"),
        badge=str(strength) if strength else "",
        is_hollow=is_hollow,
        is_dashed=hidden,
        symbol="" if token in _SHAPES else token,
    )


def arrows_of(routes: Iterable[Route]) -> tuple[Arrow, ...]:
    """Return an arrow for each leg of the units' ways."""
    return tuple([Arrow(route.faction, route.origin, route.to, ARROW_STYLES[route.style]) for route in routes])


def content_of(view: View) -> MapContent:
    """Return what a view puts on the map."""
    return MapContent(view.board, view.factions, _counties(view), _tokens(view), _items(view))


def updated_content(old_content: MapContent, old_view: View, view: View) -> MapContent:
    """Return what a view puts on the map, and share with the old content the parts that have not changed.

    A large campaign has thousands of counties and tokens, and the map is shown anew at every key.
    """
    has_same_rules = view.rules is old_view.rules or view.rules == old_view.rules
    has_same_counties = view.counties is old_view.counties or view.counties == old_view.counties
    counties = old_content.counties if has_same_rules and has_same_counties else _counties(view)
    has_same_tokens = view.tokens is old_view.tokens or view.tokens == old_view.tokens
    tokens = old_content.tokens if has_same_tokens and has_same_rules else _tokens(view)
    return MapContent(view.board, view.factions, counties, tokens, _items(view))


def _tokens(view: View) -> Mapping[str, content.Token]:
    return {
        code: content.Token(
            code,
            token.faction,
            token.at,
            unit_look(code, view.rules.kinds[token.kind], token.strength, token.hidden),
            token.towards,
            token.aboard,
        )
        for code, token in view.tokens.items()
    }


def _counties(view: View) -> Mapping[str, County]:
    # A view that has seen nothing is the bare map, and needs no question marks.
    in_fog = view.rules.settings.fog != "open" and any(county.seen != 0 for county in view.counties.values())
    pictures = enterprise_pictures(view.rules)
    return {
        code: County(
            holder=county.holder,
            fort=county.fort,
            note=_doubt(county) if in_fog else "",
            has_warning=bool(county.pillage_due),
            works=tuple([pictures[enterprise.kind] for enterprise in county.enterprises]),
            source=county,
        )
        for code, county in view.counties.items()
    }


def enterprise_pictures(rules: Rules) -> dict[EnterpriseKind, str]:
    """Return a picture for each kind of enterprise. The master's own kinds get the spare ones, in their order."""
    spare = cycle(_SPARE_PICTURES)
    return {kind: _ENTERPRISE_PICTURES.get(kind) or next(spare) for kind in rules.enterprises}


def _doubt(county: KnownCounty) -> str:
    """Return a question mark for a county that is out of sight, with the turn in which it was last seen, if ever."""
    return "" if county.seen is None else f"?{county.seen or ''}"


def _items(view: View) -> Mapping[str, tuple[str, ...]]:
    by_sector: dict[str, tuple[str, ...]] = {}
    for code, item in view.items.items():
        by_sector[item.at] = (*by_sector.get(item.at, ()), code)
    return by_sector
