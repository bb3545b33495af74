"""Every command, with its words in both languages and what follows them."""

import re
from functools import cache
from typing import Literal, NamedTuple

from voevoda.base.language import Name, by_look
from voevoda.realm.rules.model.steps import Stage

SlotKind = Literal[
    "thing",  # one of the state's own, by code or name
    "things",
    "code",  # anyone's
    "count",
    "share",  # from 0 to 100
    "number",  # it may have a fraction
    "text",
    "secret",
    "word",  # one of a list
    "technologies", "buildings", "improvements", "items",  # of the rules' catalogues
    "equipment",  # several items
    "goods",  # counts with their items
    "path",
]  # fmt: skip


class Slot(NamedTuple):
    key: str  # the handler's argument
    kind: SlotKind
    among: str = ""  # the letters of the codes that fit, or the name of a list of words
    optional: bool = False
    after: str = ""  # the keyword that it follows, in any order


class Verb(NamedTuple):
    word: Name
    stage: Stage
    slots: tuple[Slot, ...]


def _pairs(text: str) -> dict[str, Name]:
    return {pair.split(":")[0]: Name(*pair.upper().split(":")) for pair in text.split()}


HEADER, END = Name("REALM", "ДЕРЖАВА"), Name("END", "КОНЕЦ")
KEYWORDS = _pairs("as:как at:такт into:в for:за via:через")
LISTS = {
    "tactic": _pairs("advance:наступать attack:атаковать defence:обороняться"),
    "order": _pairs("none:нет pillage:грабить destroy:разрушать"),
    "mission": _pairs(
        "none:нет hide:прятаться kill:убить guard:охранять scout:разведать steal:украсть sabotage:диверсия"
    ),
    "stance": _pairs("war:война neutral:нейтралитет peace:мир alliance:союз"),
    "language": {"en": Name("EN", "АНГЛИЙСКИЙ"), "ru": Name("RU", "РУССКИЙ")},
    "way": _pairs("n:с e:в s:ю w:з ne:св se:юв sw:юз nw:сз"),
    "stock": _pairs("food:еда coins:монеты"),
}
# Other spellings that players are sure to use.
ALSO = {"defense": "defence", "coin": "coins", "money": "coins", "монет": "coins", "еды": "food"}
# What players write for a command, and the command to suggest.
MEANT = {"RESEARCH": "STUDY", "ATTACK": "MOVE", "GO": "MOVE", "PRODUCE": "MAKE", "HIRE": "RECRUIT", "SETTLE": "FOUND"}
MEANT |= {"ИССЛЕДОВАТЬ": "ИЗУЧАТЬ", "АТАКОВАТЬ": "ИДТИ", "ПРОИЗВОДИТЬ": "ДЕЛАТЬ", "НАНЯТЬ": "НАБОР"}

_CITY, _BUILDING = Slot("city", "thing", "C"), Slot("building", "thing", "B")
_NAME = Slot("name", "text", optional=True, after="as")
_TICK = Slot("tick", "count", optional=True, after="at")
_KIT = Slot("equipment", "equipment", optional=True)
_ARMS = Slot("arms", "goods", optional=True)
_VIA = Slot("path", "path", optional=True, after="via")


def _verbs(stage: Stage, **verbs: tuple[str | Slot, ...]) -> dict[str, Verb]:
    return {
        key.rstrip("_"): Verb(
            Name(key.rstrip("_").upper(), str(ru)), stage, tuple(s for s in slots if isinstance(s, Slot))
        )
        for key, (ru, *slots) in verbs.items()
    }


VERBS = {
    **_verbs(
        "admin",
        country=("СТРАНА", Slot("name", "text")),
        leader=("ПРАВИТЕЛЬ", Slot("name", "text")),
        name=("ИМЯ", Slot("thing", "thing", "CBAFX"), Slot("name", "text")),
        password=("ПАРОЛЬ", Slot("password", "secret")),
        email=("ПОЧТА", Slot("address", "text")),
        language=("ЯЗЫК", Slot("language", "word", "language")),
        resend=("ПОВТОР", Slot("turn", "count")),
    ),
    **_verbs(
        "premove",
        tax=("НАЛОГ", _CITY, Slot("rate", "share")),
        share=("ДОЛЯ", _CITY, Slot("rate", "share")),
        ration=("ПАЁК", _CITY, Slot("ration", "number")),
        grant=("ВЫДАТЬ", _CITY, Slot("coins", "count")),
        study=("ИЗУЧАТЬ", _CITY, Slot("technology", "technologies")),
        build=("СТРОИТЬ", _CITY, Slot("kind", "buildings"), Slot("people", "count"), _NAME),
        work=("РАБОТА", _BUILDING, Slot("people", "count")),
        make=("ДЕЛАТЬ", _BUILDING, Slot("item", "items", optional=True)),
        demolish=("СНЕСТИ", _BUILDING),
        recruit=("НАБОР", _CITY, Slot("people", "count"), _KIT, Slot("army", "thing", "A", True, "into"), _NAME),
        colonists=("КОЛОНИСТЫ", _CITY, Slot("people", "count"), _KIT, Slot("army", "thing", "A", True, "into"), _NAME),
        refit=("ПЕРЕСНАРЯДИТЬ", Slot("unit", "thing", "U"), Slot("people", "count"), _KIT),
        disband=("РАСПУСТИТЬ", Slot("thing", "thing", "USKAFX")),
        ship=(
            "КОРАБЛЬ",
            _CITY,
            Slot("hull", "items"),
            Slot("people", "count"),
            _ARMS,
            Slot("fleet", "thing", "F", True, "into"),
            _NAME,
        ),
        crew=("КОМАНДА", Slot("ship", "thing", "S"), Slot("people", "count")),
        arm=("ВООРУЖИТЬ", Slot("ship", "thing", "S"), _ARMS),
        repair=("РЕМОНТ", Slot("ship", "thing", "S")),
        tactic=("ТАКТИКА", Slot("force", "thing", "AF"), Slot("tactic", "word", "tactic")),
        order=("ПРИКАЗ", Slot("army", "thing", "A"), Slot("order", "word", "order")),
        spy=("ШПИОН", _CITY, _NAME),
        caravan=("КАРАВАН", _CITY, Slot("goods", "goods"), _NAME),
        buy=(
            "КУПИТЬ",
            Slot("offer", "code", "O"),
            Slot("count", "count"),
            Slot("price", "number"),
            Slot("city", "thing", "C", True),
        ),
        trade=(
            "ТОРГОВЛЯ",
            _CITY,
            Slot("end", "code", "C"),
            Slot("goods", "goods"),
            Slot("takes", "goods", after="for"),
            _VIA,
        ),
        freight=("ПЕРЕВОЗКА", _CITY, Slot("end", "thing", "C"), Slot("goods", "goods"), _VIA),
        accept=("ПРИНЯТЬ", Slot("route", "code", "T")),
        cancel=("ОТМЕНИТЬ", Slot("route", "code", "T")),
    ),
    **_verbs(
        "move",
        move=("ИДТИ", Slot("mover", "thing", "AFX"), Slot("path", "path"), _TICK),
        halt=("СТОЙ", Slot("mover", "thing", "AFX"), _TICK),
        join=("ВЛИТЬ", Slot("things", "things", "USKAF"), Slot("force", "thing", "AF", after="into"), _TICK),
        split=("ОТДЕЛИТЬ", Slot("things", "things", "USK"), _NAME, _TICK),
        load=("ПОГРУЗИТЬ", Slot("things", "things", "UKAX"), Slot("carrier", "thing", "FS", after="into"), _TICK),
        unload=("ВЫСАДИТЬ", Slot("thing", "thing", "FSUKX"), Slot("path", "path", optional=True), _NAME, _TICK),
        found=("ОСНОВАТЬ", Slot("unit", "thing", "U"), _NAME, _TICK),
        improve=("УЛУЧШИТЬ", Slot("thing", "thing", "UA"), Slot("kind", "improvements", optional=True), _TICK),
    ),
    **_verbs(
        "aftermove",
        mission=("ЗАДАНИЕ", Slot("spy", "thing", "X"), Slot("mission", "word", "mission")),
        deliver=("РАЗГРУЗИТЬ", Slot("thing", "thing", "KAF")),
        sell=(
            "ПРОДАТЬ",
            Slot("seller", "thing", "CK"),
            Slot("goods", "goods", optional=True),
            Slot("price", "number", after="for"),
        ),
        map=("КАРТА", Slot("other", "count")),
    ),
    **_verbs("diplomacy", stance=("ОТНОШЕНИЕ", Slot("other", "count"), Slot("stance", "word", "stance"))),
}


@cache
def folded(text: str) -> str:
    """Without case, look-alike letters, spaces and hyphens."""
    return re.sub(r"[\W_]", "", by_look(text))


def lookup(words: dict[str, Name]) -> dict[str, str]:
    found = {folded(text): key for key, name in words.items() for text in (key, *name.spellings)}
    return {folded(text): key for text, key in ALSO.items() if key in words} | found
