"""Why a command is skipped. `Fault` and the values of `Cause` are the file format: add to them, never change them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from msgspec import Struct

from voevoda.realm.rules.model.rules import Goods


class Cause(StrEnum):
    """What is wrong with a command. `voevoda.realm.text.faults` puts each cause into words."""

    # How a line is written.
    MISSING_WORD = "missing"
    NOT_A_COUNT = "count"
    NOT_A_PERCENTAGE = "share"
    NOT_A_NUMBER = "number"
    UNKNOWN_WORD = "word"
    NOT_A_STEP = "step"
    NOT_A_CELL = "cell"
    EXTRA_WORD = "extra"
    UNKNOWN_COMMAND = "verb"
    STRAY_HEADER = "header"
    LINE_TOO_LONG = "too-long"
    TOO_MANY_COMMANDS = "too-many"
    WRAPPED_COMMENT = "comment"
    PASSWORD_NEEDS_OWN_LINE = "own-line"
    NO_SUCH_TICK = "tick"
    ABOVE_LIMIT = "at-most"
    BELOW_LIMIT = "at-least"

    # What a command names.
    NO_SUCH_THING = "no-such"
    AMBIGUOUS_NAME = "ambiguous"
    WRONG_KIND = "wrong-kind"
    STATE_NOT_MET = "stranger"
    STATE_IS_OUT = "state-out"

    # Names, and a state's details.
    BAD_PASSWORD = "password"
    BAD_ADDRESS = "address"
    NO_SUCH_REPORT = "no-report"
    NAME_TOO_LONG = "long-name"
    NAME_SHOWS_PASSWORD = "secret"
    NAME_LIKE_CODE = "like-code"
    NAME_TAKEN = "taken"
    NO_PICTURE = "no-picture"

    # Letters to other states.
    MESSAGE_TOO_LONG = "long-message"
    TOO_MANY_MESSAGES = "many-messages"

    # Cities.
    LACKS_GOODS = "lacks"
    TOO_FEW_FREE_RESIDENTS = "not-free"
    NEEDS_TECHNOLOGY = "technology"
    GRANTS_FORBIDDEN = "no-grants"
    TREASURY_SHORT = "treasury"
    ALREADY_KNOWN = "known"
    NOT_HEARD_OF = "unheard"
    SECTOR_FULL = "sector-full"
    INLAND_CITY = "inland"
    WRONG_TRADE = "other-trade"
    NO_SOURCE = "no-source"

    # Raising units and ships.
    CITY_RECRUIT_LIMIT = "quarter"
    STATE_SERVICE_LIMIT = "half"
    WRONG_EQUIPMENT = "equipment"
    ARMED_COLONISTS = "armed-colonists"
    NOT_IN_CITY = "not-in-city"
    NO_SHIPYARD = "no-yard"
    WRONG_NAVAL_WEAPON = "naval"
    SHIP_OVERLOADED = "overloaded"
    NOT_A_HULL = "hull"

    # Moving and regrouping.
    OFF_MAP = "off-map"
    ROUTE_TOO_LONG = "long-route"
    NO_WAY = "no-way"
    NOT_TOGETHER = "apart"
    ABOARD_SHIP = "aboard"
    SHIPS_WITH_UNITS = "mixed"
    LAST_SHIP = "only-ship"
    JUST_LANDED = "landed"
    NO_ROOM_ABOARD = "no-room"
    NO_CARGO = "no-cargo"
    NO_SHORE = "no-shore"
    CELL_HELD = "held"
    ENEMY_NEAR = "enemy-near"

    # Founding and improving.
    CITY_TOO_CLOSE = "crowded"
    SITE_TOO_CLOSE = "crowded-site"
    TOO_FEW_FOUNDERS = "too-few"
    UNFIT_GROUND = "unfit-ground"
    ALREADY_IMPROVED = "improved"

    # Trade.
    UNTRADABLE = "untradable"
    CARAVAN_SOLD_WHOLE = "whole-caravan"
    OFFER_NOT_OF_ONE_KIND = "one-kind"
    BID_TOO_LOW = "low-bid"
    SOLD_OUT = "sold-out"
    CITY_CANNOT_PAY = "no-money"
    SAME_CITY = "same-city"
    TRADE_CLOSED = "no-trade"
    ROUTE_NOT_PROPOSED = "not-proposed"

    # Only the check of a letter gives these: the command would be obeyed, but can hardly be meant.
    ROUTE_REPLACED = "replaced"
    IMPASSABLE = "impassable"


class Fault(Struct, frozen=True, omit_defaults=True):
    """Why a command was skipped, as it is stored. Make one with `Fault.of`."""

    cause: str  # the value of a `Cause`
    about: tuple[str, ...] = ()  # what fills the blanks in the cause's sentence
    goods: Goods = {}  # that are lacking
    nearest: tuple[str, ...] = ()  # what the player may have meant

    @classmethod
    def of(cls, cause: Cause, *about: object, goods: Goods | None = None, nearest: Iterable[str] = ()) -> Self:
        """Return a fault with this cause, keeping whatever it is about as text."""
        return cls(cause.value, tuple(map(str, about)), goods or {}, tuple(nearest))


class FaultError(Exception):
    """A command cannot be carried out. It is raised before anything is changed."""

    def __init__(self, cause: Cause, *about: object, goods: Goods | None = None, nearest: Iterable[str] = ()) -> None:
        super().__init__(cause.value)
        self.fault = Fault.of(cause, *about, goods=goods, nearest=nearest)
