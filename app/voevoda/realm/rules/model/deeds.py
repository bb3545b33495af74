"""What the master does between turns. These records are the file format: add to them, never change them."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from voevoda.base.language import Name
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import Goods, Mode, Rules
from voevoda.realm.rules.model.world import Stance

Figure = Literal["people", "morale", "health", "tax", "share", "xp", "hits", "treasury"]


class Application(Struct, frozen=True, omit_defaults=True):
    """What a player asks for on joining, and what the master adds to it (R16.6, R16.7)."""

    password: str
    mode: Mode = "compact"
    email: str = ""
    name: str = ""
    leader: str = ""
    picture: str = ""
    language: str = ""
    steward: bool = False
    # The master's part.
    sites: tuple[Cell, ...] = ()  # of its first cities; the rest are chosen
    kit: int = 100  # per cent of the people and goods
    of_the_era: bool = False  # it knows whatever half of the states do


class _Deed(Struct, frozen=True, kw_only=True, tag_field="deed", omit_defaults=True):
    reason: str = ""


class Admit(_Deed, frozen=True, tag="admit"):
    """A new state joins the game."""

    application: Application


class Describe(_Deed, frozen=True, tag="describe"):
    """A state's details change. Whatever is None stays as it is."""

    state: str
    name: str | None = None
    leader: str | None = None
    picture: str | None = None
    email: str | None = None
    password: str | None = None
    language: str | None = None
    steward: bool | None = None


class Announce(_Deed, frozen=True, tag="announce"):
    """The game gets a title, and an address for orders."""

    title: Name
    address: str


class Proclaim(_Deed, frozen=True, tag="proclaim"):
    """Every report gets this announcement, until there is another. An empty one takes it away."""

    text: str


class SetRules(_Deed, frozen=True, tag="rules"):
    """The game goes on under other rules."""

    rules: Rules


class Paint(_Deed, frozen=True, tag="paint"):
    """Cells get a terrain, or else a resource. With neither, they lose their resources."""

    cells: tuple[Cell, ...]
    terrain: str = ""
    resource: str = ""
    productivity: Fraction = Fraction(1)


class SetFigure(_Deed, frozen=True, tag="figure"):
    """One number of a state, a city, a unit, a ship or a spy is set."""

    code: str
    figure: Figure
    value: int


class Give(_Deed, frozen=True, tag="give"):
    """A city is given goods. An amount below 0 is taken away."""

    city: str
    goods: Goods


class Teach(_Deed, frozen=True, tag="teach"):
    """A state learns a technology."""

    state: str
    technology: str


class SetStance(_Deed, frozen=True, tag="stance"):
    """One state's stance towards another is set. They meet, if they have not."""

    state: str
    towards: str
    stance: Stance


class Put(_Deed, frozen=True, tag="put"):
    """Something that moves is put in another cell."""

    code: str  # an army, a fleet or a spy
    at: Cell


class Remove(_Deed, frozen=True, tag="remove"):
    """Something is taken out of the game, with all that it holds."""

    code: str


Deed = Admit | Describe | Announce | SetRules | Paint | SetFigure | Give | Teach | SetStance | Put | Remove | Proclaim
