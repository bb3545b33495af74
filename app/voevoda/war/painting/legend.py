"""The key to one of War's maps."""

from collections.abc import Container, Iterator
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from voevoda.base.factions import Faction
from voevoda.base.language import Name, _
from voevoda.painting.fonts import elided, font
from voevoda.painting.inks import Inks, pen
from voevoda.painting.legend import TEXT_SIZE, BaseLegend, Symbol, across, line_symbol
from voevoda.painting.map.arrows import CURVE_SEGMENTS, paint_arrow, paint_battle_mark
from voevoda.painting.map.content import ArrowStyle, MapStyle, TokenLook
from voevoda.painting.map.hatches import paint_hatch
from voevoda.painting.map.political import paint_treaty
from voevoda.painting.map.terrain_symbols import paint_ford, paint_mountains
from voevoda.painting.map.tokens import TOKEN_HEIGHT, paint_token, stack_look, token_width
from voevoda.painting.symbols import paint_emblem, paint_fort, paint_item, paint_shield
from voevoda.war.painting.map_content import ARROW_STYLES, enterprise_pictures, unit_look
from voevoda.war.rules.model.kinds import USUAL_KIND
from voevoda.war.rules.visibility.view import View

_NARROW_KEY = 400  # such as stands beside a map on paper
_MOST_FACTIONS = 24
_WIDEST_NAME = 165
_SHIELD_WIDTH = 14
_SAMPLE_FACTION = Faction(id="", name=Name(), colour="#66707a", emblem="star")


class Legend(BaseLegend):
    """The key to a map in the window or on paper."""

    @classmethod
    def for_window(cls, view: View, width: float, inks: Inks) -> Self:
        """Return the key for the window, which has every kind of unit and no faction."""
        kinds = [*view.rules.kinds, "hidden"]
        symbols = [
            *_place_symbols(view, inks),
            _battle_symbol(inks),
            *_token_symbols(view, _SAMPLE_FACTION, kinds, inks),
        ]
        return cls(symbols, width, inks)

    @classmethod
    def for_map(cls, view: View, style: MapStyle, width: float, inks: Inks) -> Self:
        """Return the key that lies on the map in the window: the factions, the tokens in sight, and the layers."""
        symbols = [_faction_symbol(view, key, inks) for key in _factions_on_the_map(view)]
        symbols += _place_symbols(view, inks)
        symbols += _token_symbols(view, _SAMPLE_FACTION, _kinds_on_the_map(view) | {"stack"}, inks)
        symbols.append(line_symbol(paint_ford, inks, _("ford")))
        symbols.append(line_symbol(paint_mountains, inks, _("no way across")))
        symbols += _layer_symbols(view, style, inks)
        return cls(symbols, width, inks)

    @classmethod
    def for_paper(cls, view: View, reader: str | None, features: set[str], width: float, inks: Inks) -> Self:
        """Return the key to only what is on a printed map.

        The features are what the view does not tell: its routes' styles, "battle", "stack", "ford" and "barrier".
        """
        factions = _factions_on_the_map(view)
        symbols = [_faction_symbol(view, key, inks) for key in factions]
        symbols += _place_symbols(view, inks)
        if factions:
            sample = view.factions[reader or factions[0]]
            symbols += _token_symbols(view, sample, features | _kinds_on_the_map(view), inks)
            symbols += _arrow_symbols(sample, features, inks)
        if "battle" in features:
            symbols.append(_battle_symbol(inks))
        if "ford" in features:
            symbols.append(line_symbol(paint_ford, inks, _("ford")))
        if "barrier" in features:
            symbols.append(line_symbol(paint_mountains, inks, _("no way across")))
        if any(county.pillage_due for county in view.counties.values()):
            symbols.append(_note("⚠ " + _("Pillage").lower()))
        if reader and any(county.seen is not None for county in view.counties.values()):
            symbols.append(_note(_("?: never seen; ?3: as seen in turn 3")))
        return cls(symbols, width, inks, columns=2 if width < _NARROW_KEY else 8)


def _factions_on_the_map(view: View) -> list[str]:
    present = {token.faction for token in view.tokens.values()} | {county.holder for county in view.counties.values()}
    return [key for key in view.factions if key in present][:_MOST_FACTIONS]


def _kinds_on_the_map(view: View) -> set[str]:
    kinds: set[str] = {token.kind for token in view.tokens.values()}
    if any(token.hidden for token in view.tokens.values()):
        kinds.add("hidden")
    return kinds


def _faction_symbol(view: View, key: str, inks: Inks) -> Symbol:
    """Return a faction's shield. In black and white, a holder's hatch stands beside it."""
    faction = view.factions[key]
    is_hatched = inks.mono and any(county.holder == key for county in view.counties.values())

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_shield(painter, QRectF(box.left(), box.top(), _SHIELD_WIDTH, TOKEN_HEIGHT), faction)
        if is_hatched:
            patch = QPainterPath()
            patch.addRect(box.adjusted(_SHIELD_WIDTH + 3, 0, 0, 0))
            paint_hatch(painter, patch, key, view.factions, within=box)
            painter.strokePath(patch, pen("black", 0.7))

    name = elided(str(faction.name), font(TEXT_SIZE), _WIDEST_NAME)
    return Symbol(43 if is_hatched else _SHIELD_WIDTH, paint, name)


def _place_symbols(view: View, inks: Inks) -> Iterator[Symbol]:
    yield Symbol(12, lambda painter, box: paint_emblem(painter, box.center(), 11, "star", inks.text), _("capital"))
    yield Symbol(14, partial(paint_fort, strength=view.rules.settings.capital_fort, inks=inks), _("fort"))
    if view.items:
        yield Symbol(12, lambda painter, box: paint_item(painter, box.center(), inks), _("item"))


def _battle_symbol(inks: Inks) -> Symbol:
    return Symbol(20, lambda painter, box: paint_battle_mark(painter, box.center(), inks), _("battle"))


def _token_symbols(view: View, faction: Faction, kinds: Container[str], inks: Inks) -> Iterator[Symbol]:
    """Yield a token for each of these kinds of unit, among which may be "hidden" and "stack"."""

    def symbol(look: TokenLook, caption: str) -> Symbol:
        return Symbol(token_width(look) + 6, partial(paint_token, look=look, faction=faction, inks=inks), caption)

    for key, kind in view.rules.kinds.items():
        if key in kinds:
            yield symbol(unit_look("", kind), str(kind.name))
    if "hidden" in kinds:
        yield symbol(unit_look(" ", view.rules.kinds[USUAL_KIND], hidden=True), _("hidden"))
    if "stack" in kinds:
        yield symbol(stack_look(3), _("3 units"))


def _arrow_symbols(faction: Faction, route_styles: Container[str], inks: Inks) -> Iterator[Symbol]:
    def paint(style: ArrowStyle, painter: QPainter, box: QRectF) -> None:
        points = [QPointF(box.left() + 2 * step, box.center().y()) for step in range(CURVE_SEGMENTS + 1)]
        paint_arrow(painter, points, inks.danger if style == "crossed" else faction.colour, style, inks)

    captions = {"move": _("your move"), "ferry": _("boarding or landing"), "void": _("void move")}
    for route_style, caption in captions.items():
        if route_style in route_styles:
            yield Symbol(28, partial(paint, ARROW_STYLES[route_style]), caption)


def _layer_symbols(view: View, style: MapStyle, inks: Inks) -> Iterator[Symbol]:
    """Yield the symbols of the layers that are switched on."""

    def paint_picture(picture: str, painter: QPainter, box: QRectF) -> None:
        paint_emblem(painter, box.center(), 12, picture, inks.text)

    def paint_line(is_alliance: bool, painter: QPainter, box: QRectF) -> None:
        colour = _SAMPLE_FACTION.colour
        paint_treaty(painter, across(box), (colour, colour), inks.halo, is_alliance=is_alliance)

    if style.shows_works:
        for kind, picture in enterprise_pictures(view.rules).items():
            yield Symbol(14, partial(paint_picture, picture), str(view.rules.enterprises[kind]))
    if style.treaties:
        yield Symbol(28, partial(paint_line, True), _("alliance"))
        yield Symbol(28, partial(paint_line, False), _("peace"))
    if style.conquests:
        yield _note(_("striped: just conquered"))


def _note(text: str) -> Symbol:
    """Return a caption with nothing before it."""
    return Symbol(0, lambda _painter, _box: None, text)
