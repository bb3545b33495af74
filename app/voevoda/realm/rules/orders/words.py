"""Every command, with its word in both languages and the slots that follow it."""

import re
from functools import cache
from typing import Literal, NamedTuple

from voevoda.base.language import Name, fold_by_look
from voevoda.realm.rules.model.steps import Stage

SlotKind = Literal[
    "thing",  # one of the state's own, by code or name
    "things",  # several of those
    "code",  # a thing that may be another state's
    "count",
    "share",  # from 0 to 100
    "number",  # it may have a fraction
    "text",  # the rest of the line
    "message",  # the rest of the line, just as it was typed
    "secret",  # a password
    "word",  # from one of `WORD_LISTS`
    "technologies",  # this and the next three are one entry of the rules' catalogue of that name
    "buildings",
    "improvements",
    "items",
    "subjects",  # several technologies
    "equipment",  # several items
    "goods",  # counts with their items
    "path",
    "cell",
]
# The kinds of slot that name something in the world.
THING_KINDS = ("thing", "things", "code")


class Slot(NamedTuple):
    """One argument of a command."""

    key: str  # the name of the handler's parameter; a stored fault may hold it too
    kind: SlotKind
    among: str = ""  # the letters of the codes that fit, or the key of a list of words
    optional: bool = False
    after: str = ""  # the keyword that it follows; such slots may come in any order
    takes_all: bool = False  # whether `ALL` may stand for each of the state's cities


class Verb(NamedTuple):
    """How a command is written, and in which stage of a turn it is carried out."""

    word: Name
    stage: Stage
    slots: tuple[Slot, ...]


def _words(text: str) -> dict[str, Name]:
    """Read pairs that are written as english:russian. The English word is also the key."""
    words = {}
    for pair in text.split():
        english, russian = pair.split(":")
        words[english] = Name(english.upper(), russian.upper())
    return words


HEADER = Name("REALM", "ДЕРЖАВА")
END = Name("END", "КОНЕЦ")
ALL = Name("ALL", "ВСЕ")
KEYWORDS = _words("as:как at:такт into:в for:за via:через")
WORD_LISTS = {
    "tactic": _words("advance:наступать attack:атаковать defence:обороняться"),
    "order": _words("none:нет pillage:грабить destroy:разрушать"),
    "mission": _words(
        "none:нет hide:прятаться kill:убить guard:охранять scout:разведать steal:украсть sabotage:диверсия"
    ),
    "stance": _words("war:война neutral:нейтралитет peace:мир alliance:союз"),
    "emblem": _words("none:нет"),
    "language": _words("en:английский ru:русский"),
    "way": _words("n:с e:в s:ю w:з ne:св se:юв sw:юз nw:сз"),
    "stock": _words("food:еда coins:монеты"),
}
# Other spellings that players are sure to use, and the key of each.
_OTHER_SPELLINGS = {"defense": "defence", "coin": "coins", "money": "coins", "монет": "coins", "еды": "food"}
# What players write in place of a command, and the command to suggest.
SUGGESTED_FOR = {
    "RESEARCH": "STUDY",
    "ATTACK": "MOVE",
    "WRITE": "LETTER",
    "MESSAGE": "LETTER",
    "PRODUCE": "MAKE",
    "HIRE": "RECRUIT",
    "SETTLE": "FOUND",
    "ИССЛЕДОВАТЬ": "ИЗУЧАТЬ",
    "АТАКОВАТЬ": "ИДТИ",
    "ПРОИЗВОДИТЬ": "ДЕЛАТЬ",
    "НАПИСАТЬ": "ПИСЬМО",
    "НАНЯТЬ": "НАБОР",
}

_CITY = Slot("city", "thing", "C")
_CITY_OR_ALL = _CITY._replace(takes_all=True)
_BUILDING = Slot("building", "thing", "B")
_SHIP = Slot("ship", "thing", "S")
_MOVER = Slot("mover", "thing", "AFX")
_ROUTE = Slot("route", "code", "T")
_OTHER_STATE = Slot("other", "count")
_PEOPLE = Slot("people", "count")
_GOODS = Slot("goods", "goods")
_EQUIPMENT = Slot("equipment", "equipment", optional=True)
_ARMS = Slot("arms", "goods", optional=True)
_AS_NAME = Slot("name", "text", optional=True, after="as")
_AT_TICK = Slot("tick", "count", optional=True, after="at")
_VIA_PATH = Slot("path", "path", optional=True, after="via")
_INTO_ARMY = Slot("army", "thing", "A", optional=True, after="into")
_INTO_FLEET = Slot("fleet", "thing", "F", optional=True, after="into")


def _verb(stage: Stage, english: str, russian: str, *slots: Slot) -> Verb:
    return Verb(Name(english, russian), stage, slots)


_ALL_VERBS = (
    _verb("admin", "COUNTRY", "СТРАНА", Slot("name", "text")),
    _verb("admin", "LEADER", "ПРАВИТЕЛЬ", Slot("name", "text")),
    _verb("admin", "EMBLEM", "ГЕРБ", Slot("choice", "word", "emblem", optional=True)),
    _verb("admin", "NAME", "ИМЯ", Slot("thing", "thing", "CBAFX"), Slot("name", "text")),
    _verb("admin", "PASSWORD", "ПАРОЛЬ", Slot("password", "secret")),
    _verb("admin", "EMAIL", "ПОЧТА", Slot("address", "text")),
    _verb("admin", "LANGUAGE", "ЯЗЫК", Slot("language", "word", "language")),
    _verb("admin", "RESEND", "ПОВТОР", Slot("turn", "count")),
    _verb("premove", "TAX", "НАЛОГ", _CITY_OR_ALL, Slot("rate", "share")),
    _verb("premove", "SHARE", "ДОЛЯ", _CITY_OR_ALL, Slot("rate", "share")),
    _verb("premove", "RATION", "ПАЁК", _CITY_OR_ALL, Slot("ration", "number")),
    _verb("premove", "GRANT", "ВЫДАТЬ", _CITY_OR_ALL, Slot("coins", "count")),
    _verb("premove", "STUDY", "ИЗУЧАТЬ", _CITY_OR_ALL, Slot("technology", "technologies")),
    _verb("premove", "QUEUE", "ОЧЕРЕДЬ", Slot("technologies", "subjects", optional=True)),
    _verb("premove", "BUILD", "СТРОИТЬ", _CITY_OR_ALL, Slot("kind", "buildings"), _PEOPLE, _AS_NAME),
    _verb("premove", "WORK", "РАБОТА", _BUILDING, _PEOPLE),
    _verb("premove", "MAKE", "ДЕЛАТЬ", _BUILDING, Slot("item", "items", optional=True)),
    _verb("premove", "DEMOLISH", "СНЕСТИ", _BUILDING),
    _verb("premove", "RECRUIT", "НАБОР", _CITY_OR_ALL, _PEOPLE, _EQUIPMENT, _INTO_ARMY, _AS_NAME),
    _verb("premove", "COLONISTS", "КОЛОНИСТЫ", _CITY_OR_ALL, _PEOPLE, _EQUIPMENT, _INTO_ARMY, _AS_NAME),
    _verb("premove", "REFIT", "ПЕРЕСНАРЯДИТЬ", Slot("unit", "thing", "U"), _PEOPLE, _EQUIPMENT),
    _verb("premove", "DISBAND", "РАСПУСТИТЬ", Slot("thing", "thing", "USKAFX")),
    _verb("premove", "SHIP", "КОРАБЛЬ", _CITY, Slot("hull", "items"), _PEOPLE, _ARMS, _INTO_FLEET, _AS_NAME),
    _verb("premove", "CREW", "КОМАНДА", _SHIP, _PEOPLE),
    _verb("premove", "ARM", "ВООРУЖИТЬ", _SHIP, _ARMS),
    _verb("premove", "REPAIR", "РЕМОНТ", _SHIP),
    _verb("premove", "TACTIC", "ТАКТИКА", Slot("force", "thing", "AF"), Slot("tactic", "word", "tactic")),
    _verb("premove", "ORDER", "ПРИКАЗ", Slot("army", "thing", "A"), Slot("order", "word", "order")),
    _verb("premove", "SPY", "ШПИОН", _CITY, _AS_NAME),
    _verb("premove", "CARAVAN", "КАРАВАН", _CITY, _GOODS, _AS_NAME),
    _verb(
        "premove",
        "BUY",
        "КУПИТЬ",
        Slot("offer", "code", "O"),
        Slot("count", "count"),
        Slot("price", "number"),
        Slot("city", "thing", "C", optional=True),
    ),
    _verb(
        "premove",
        "TRADE",
        "ТОРГОВЛЯ",
        _CITY,
        Slot("end", "code", "C"),
        _GOODS,
        Slot("takes", "goods", after="for"),
        _VIA_PATH,
    ),
    _verb("premove", "FREIGHT", "ПЕРЕВОЗКА", _CITY, Slot("end", "thing", "C"), _GOODS, _VIA_PATH),
    _verb("premove", "ACCEPT", "ПРИНЯТЬ", _ROUTE),
    _verb("premove", "CANCEL", "ОТМЕНИТЬ", _ROUTE),
    _verb("move", "MOVE", "ИДТИ", _MOVER, Slot("path", "path"), _AT_TICK),
    _verb("move", "GO", "ДОЙТИ", _MOVER, Slot("goal", "cell"), _AT_TICK),
    _verb("move", "HALT", "СТОЙ", _MOVER, _AT_TICK),
    _verb(
        "move", "JOIN", "ВЛИТЬ", Slot("things", "things", "USKAF"), Slot("force", "thing", "AF", after="into"), _AT_TICK
    ),
    _verb("move", "SPLIT", "ОТДЕЛИТЬ", Slot("things", "things", "USK"), _AS_NAME, _AT_TICK),
    _verb(
        "move",
        "LOAD",
        "ПОГРУЗИТЬ",
        Slot("things", "things", "UKAX"),
        Slot("carrier", "thing", "FS", after="into"),
        _AT_TICK,
    ),
    _verb(
        "move",
        "UNLOAD",
        "ВЫСАДИТЬ",
        Slot("thing", "thing", "FSUKX"),
        Slot("path", "path", optional=True),
        _AS_NAME,
        _AT_TICK,
    ),
    _verb(
        "move", "FOUND", "ОСНОВАТЬ", Slot("unit", "thing", "U"), Slot("site", "cell", optional=True), _AS_NAME, _AT_TICK
    ),
    _verb(
        "move",
        "IMPROVE",
        "УЛУЧШИТЬ",
        Slot("thing", "thing", "UA"),
        Slot("kind", "improvements", optional=True),
        _AT_TICK,
    ),
    _verb("aftermove", "MISSION", "ЗАДАНИЕ", Slot("spy", "thing", "X"), Slot("mission", "word", "mission")),
    _verb("aftermove", "DELIVER", "РАЗГРУЗИТЬ", Slot("thing", "thing", "KAF")),
    _verb(
        "aftermove",
        "SELL",
        "ПРОДАТЬ",
        Slot("seller", "thing", "CK"),
        Slot("goods", "goods", optional=True),
        Slot("price", "number", after="for"),
    ),
    _verb("aftermove", "MAP", "КАРТА", _OTHER_STATE),
    _verb("diplomacy", "STANCE", "ОТНОШЕНИЕ", _OTHER_STATE, Slot("stance", "word", "stance")),
    _verb("diplomacy", "LETTER", "ПИСЬМО", _OTHER_STATE, Slot("text", "message")),
)
# A verb's key is its English word in small letters. `turn.dispatch` has the handler for each key.
VERBS = {verb.word.en.lower(): verb for verb in _ALL_VERBS}


@cache
def folded(text: str) -> str:
    """Return text without its case, look-alike letters, spaces and hyphens, so that spellings can be compared."""
    return re.sub(r"[\W_]", "", fold_by_look(text))


def means_all(word: str) -> bool:
    """Return whether a word is ALL, in either language and in any of its usual Russian forms."""
    return folded(word) in map(folded, (*ALL.spellings, "ВСЕМ", "ВСЕХ", "ВЕЗДЕ"))


def keys_by_spelling(words: dict[str, Name]) -> dict[str, str]:
    """Return the key of each folded spelling of these words. A key is a spelling of its own word."""
    keys = {folded(text): key for text, key in _OTHER_SPELLINGS.items() if key in words}
    for key, name in words.items():
        for text in (key, *name.spellings):
            keys[folded(text)] = key
    return keys
