"""What stands on a map, as the painter sees it. A rule set turns its own records into these."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from voevoda.base.factions import Faction
from voevoda.maps.model.board import Board

TokenShape = Literal["plain", "hull", "pointed", "wheeled", "swallowtail", "winged"]
# A short arrow stops at the border, and a crossed one ends in a cross in place of a head.
ArrowStyle = Literal["solid", "dotted", "short", "crossed"]


class TokenLook(Struct, frozen=True, cache_hash=True):
    """All that decides how a token is painted, apart from its faction."""

    caption: str
    shape: TokenShape = "plain"
    badge: str = ""  # on a plate after the caption
    is_hollow: bool = False
    is_dashed: bool = False  # of a hollow token's outline
    symbol: str = ""  # one of the emblems' pictures, after the caption
    is_stack: bool = False  # it stands for several, and others seem to lie under it


class Token(Struct, frozen=True, gc=False, cache_hash=True):
    code: str
    faction: str
    at: str
    look: TokenLook
    towards: str | None = None  # the far side of the border at which it stands
    carrier: str | None = None  # the token on top of which it rides


class County(Struct, frozen=True):
    """What the label of a land sector shows."""

    holder: str | None
    fort: int  # its strength; 0 is no fort
    note: str = ""  # in small type after the code
    has_warning: bool = False
    works: tuple[str, ...] = ()  # a picture for each of its enterprises
    source: object = None  # the rule set's own record; the county is painted again whenever that changes


class Arrow(Struct, frozen=True, gc=False):
    """A faction's step from a sector to its neighbour."""

    faction: str
    origin: str
    to: str
    style: ArrowStyle = "solid"


class Treaty(Struct, frozen=True):
    """Peace or an alliance between two factions."""

    one: str
    other: str
    is_alliance: bool


class MapStyle(Struct, frozen=True):
    """How the land is coloured, and which layers lie over it."""

    fills_by_holder: bool = False  # otherwise by province
    letters_provinces: bool = False
    shows_works: bool = False
    treaties: tuple[Treaty, ...] = ()
    conquests: tuple[tuple[str, str | None], ...] = ()  # a county, and its former holder
    colours_picture: bool = False  # the provinces' colours lie even over an artist's picture


POLITICAL = MapStyle(fills_by_holder=True)


class MapContent(NamedTuple):
    """All that stands on a map at one moment. Nothing in it may be changed once it has been shown."""

    board: Board
    factions: Mapping[str, Faction]
    counties: Mapping[str, County]
    tokens: Mapping[str, Token]  # in the order in which they stand
    items: Mapping[str, tuple[str, ...]]  # the codes of those that lie in each sector
