"""Reads a letter's commands. What they name is looked for only when they are carried out."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, NamedTuple

from voevoda.base.errors import excerpt
from voevoda.base.language import Name, nearest
from voevoda.realm.rules.model.faults import Cause, Fault, FaultError
from voevoda.realm.rules.model.planet import WAYS, Cell
from voevoda.realm.rules.model.rules import Goods, Rules
from voevoda.realm.rules.orders.words import END, HEADER, KEYWORDS, LISTS, MEANT, VERBS, Slot, folded, lookup

MOST_COMMANDS = 2000
MOST_STEPS = 400  # of a route
LONGEST_LINE = 2000
LONGEST_NAME = 40

_WORD = re.compile(r'"([^"]*)"|«([^»]*)»|[“„]([^”“]*)[”“]|(#.*)|(\(?\d+\s*,\s*\d+\)?|[^\s,;]+)')
_COUNT = re.compile(r"[0-9]{1,9}")
_VERBS = lookup({key: one.word for key, one in VERBS.items()})
_KEYWORDS = lookup(KEYWORDS)
_LISTS = {key: lookup(words) for key, words in LISTS.items()}
# Latin E is east, and so is Russian В. They are not folded, since Russian С is north.
_WAYS = {text: WAYS[key] for key, name in LISTS["way"].items() for text in name.spellings}
_WAYS |= {word: WAYS[word[0].lower()] for word in ("NORTH", "EAST", "SOUTH", "WEST")}
_WAYS |= {word: _WAYS[word[0]] for word in ("СЕВЕР", "ВОСТОК", "ЮГ", "ЗАПАД")}
_CELL = re.compile(r"\(?([0-9]{1,4})\s*,\s*([0-9]{1,4})\)?")
_SECRET = re.compile(r"pas+w\w?r?d|парол", re.IGNORECASE)
_WAYS |= {"C": WAYS["n"], "B": WAYS["e"], "CB": WAYS["ne"], "Е": WAYS["e"]}


class Word(NamedTuple):
    text: str
    is_quoted: bool = False


class Leg(NamedTuple):
    """So many steps one way, or with none the way to a cell."""

    to: Cell
    steps: int = 0


class Command(NamedTuple):
    line: int
    text: str  # with any password left out
    verb: str = ""
    values: dict[str, Any] = {}  # noqa: RUF012
    fault: Fault | None = None


def words_in(line: str) -> list[Word]:
    found = (one for one in _WORD.finditer(unicodedata.normalize("NFKC", line)) if one.lastindex != 4)
    return [Word(one[one.lastindex or 0], one.lastindex != 5) for one in found]


def is_word(line: str, word: Name) -> bool:
    """Whether the line begins with it."""
    return any(folded(one.text) in map(folded, word.spellings) for one in words_in(line[:200])[:1])


def verb_of(line: str) -> str:
    return next((_VERBS.get(folded(one.text), "") for one in words_in(line[:200])), "")


def may_set_password(line: str) -> bool:
    """Even if its word is mistyped."""
    first = next((folded(one.text[:30]) for one in words_in(line[:200])), "")
    return bool(_SECRET.search(line)) or any(
        _VERBS[one] == "password" for one in ([first] if first in _VERBS else get_close_matches(first, _VERBS, 1, 0.6))
    )


def comment_tails(lines: list[str]) -> set[int]:
    """Those, from 0, that go on in small letters from a full line of comment, where commands are in capitals."""
    firsts = [next(iter(line.split(maxsplit=1)), "") for line in lines]
    if not any(first.isupper() and (folded(first) in _VERBS or is_word(first, END)) for first in firsts):
        return set()
    pairs = enumerate(zip(lines, firsts[1:], strict=False), start=1)
    return {
        n
        for n, (last, first) in pairs
        if "#" in last and first.islower() and len(last) + len(first) >= 62 and len(last) <= 80
    }


class _Line:
    def __init__(self, parser: "Parser", words: list[Word]) -> None:
        self._parser, self.words = parser, words

    def take(self, slot: Slot) -> Any:
        if not self.words:
            raise FaultError(Cause.MISSING_WORD, slot.key)
        readers: dict[str, Callable[[], object]] = {
            "things": lambda: tuple(self.words.pop(0).text for _word in range(len(self.words))),
            "count": lambda: self._count(10**9),
            "share": lambda: self._count(100),
            "number": self._number,
            "text": self._text,
            "word": lambda: self._among(LISTS[slot.among], _LISTS[slot.among]),
            "equipment": lambda: tuple(self._defined("items") for _word in iter(lambda: bool(self.words), False)),
            "goods": self._goods,
            "path": self._path,
        }
        if slot.kind in ("thing", "code", "secret"):
            return self.words.pop(0).text
        return readers.get(slot.kind, lambda: self._defined(slot.kind))()

    def _count(self, most: int) -> int:
        text = self.words.pop(0).text
        if not _COUNT.fullmatch(digits := text.removesuffix("%")) or int(digits) > most:
            raise FaultError(Cause.NOT_A_PERCENTAGE if most == 100 else Cause.NOT_A_COUNT, excerpt(text, 30))
        return int(digits)

    def _number(self) -> Fraction:
        text = self.words.pop(0).text
        if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,4})?", text):
            raise FaultError(Cause.NOT_A_NUMBER, excerpt(text, 30))
        return Fraction(text.replace(",", "."))

    def _text(self) -> str:
        """The rest of the line, so that quotes may be left out."""
        text = " ".join("".join(c if c.isprintable() else " " for c in " ".join(w.text for w in self.words)).split())
        self.words.clear()
        return text

    def _among(self, names: dict[str, Name], keys: dict[str, str]) -> str:
        """A name of several words needs no quotes."""
        for length in (3, 2, 1):
            if len(self.words) >= length and (key := keys.get(folded("".join(w.text for w in self.words[:length])))):
                del self.words[:length]
                return key
        typed = self.words[0].text
        spellings = [text for name in names.values() for text in name.spellings if text.isascii() == typed.isascii()]
        raise FaultError(
            Cause.UNKNOWN_WORD,
            excerpt(typed, 30),
            nearest=nearest(typed, spellings) or list(map(str, names.values()))[:8] * (len(names) <= 8),
        )

    def _defined(self, catalogue: str) -> str:
        return self._among(*self._parser.catalogues[catalogue])

    def _goods(self) -> Goods:
        goods: Goods = {}
        while self.words:
            count = self._count(10**9)
            if not self.words:
                raise FaultError(Cause.MISSING_WORD, "item")
            key = self._defined("goods")
            goods[key] = goods.get(key, 0) + count
        return {key: count for key, count in goods.items() if count}

    def _path(self) -> tuple[Leg, ...]:
        legs = []
        while self.words:
            text = self.words.pop(0).text.upper()
            if text in ("TO", "В", "НА") and self.words and _CELL.fullmatch(self.words[0].text):
                continue  # "to", and not Russian's east
            if _COUNT.fullmatch(text) and self.words and not self.words[0].text[:1].isdigit():
                text += self.words.pop(0).text.upper()
            if cell := _CELL.fullmatch(text):
                legs.append(Leg((int(cell[1]), int(cell[2]))))
            elif (leg := re.fullmatch(r"([1-9][0-9]{0,2})?(\D+)", text)) and leg[2] in _WAYS:
                legs.append(Leg(_WAYS[leg[2]], int(leg[1] or 1)))
            else:
                raise FaultError(Cause.NOT_A_STEP, excerpt(text, 30))
        return tuple(legs)


class Parser:
    def __init__(self, rules: Rules) -> None:
        self.catalogues: dict[str, tuple[dict[str, Name], dict[str, str]]] = {}
        for key in ("technologies", "buildings", "improvements", "items"):
            names = {code: one.name for code, one in getattr(rules, key).items()}
            self.catalogues[key] = names, lookup(names)
        goods = LISTS["stock"] | self.catalogues["items"][0]
        self.catalogues["goods"] = goods, lookup(goods)

    def read(self, body: str, password: str = "") -> list[Command]:
        """The body is what follows the header, which is line 1. The password is kept out of what is repeated."""
        commands: list[Command] = []
        for number, line, is_doubtful in self._lines(body):
            if len(commands) == MOST_COMMANDS:
                return [*commands, Command(number, "…", fault=Fault.of(Cause.TOO_MANY_COMMANDS, MOST_COMMANDS))]
            command = self.command(number, line)
            is_stray_secret = not command.verb and commands[-1:] and commands[-1].verb == "password"
            text = "…" if is_stray_secret else command.text.replace(password, "…") if password else command.text
            commands.append(
                command._replace(text=text, fault=Fault.of(Cause.WRAPPED_COMMENT) if is_doubtful else command.fault)
            )
        return commands

    def _lines(self, body: str) -> Iterator[tuple[int, str, bool]]:
        """A mail program may have wrapped a long line. A piece that begins with no command's word is put back."""
        lines, start, held, last, is_doubtful = body.split("\n"), 0, "", "", False
        tails = comment_tails(lines)
        for number, line in enumerate(lines, start=2):
            words = words_in(line[:LONGEST_LINE])
            if len(words) == 1 and is_word(line, END) and number - 2 not in tails:
                break
            if held and words and self._goes_on(held, last, words[0]):
                held = f"{held} {line.strip()}"[: LONGEST_LINE + 1]
            else:
                yield from [(start, held, is_doubtful)] * bool(held)
                start, held, is_doubtful = number, line.strip() if words else "", number - 2 in tails
            last = line
        yield from [(start, held, is_doubtful)] * bool(held)

    def _goes_on(self, held: str, last: str, first: Word) -> bool:
        was_full = len(last.rstrip()) + len(first.text) >= 62 and "#" not in last
        is_open = held.count('"') % 2 or held.count("«") > held.count("»")
        is_verb = folded(first.text) in _VERBS or (len(first.text) > 3 and self._near_verbs(first.text, 0.8))
        return was_full and bool(is_open or not is_verb)

    @staticmethod
    def _near_verbs(typed: str, least: float) -> list[str]:
        return get_close_matches(folded(typed[:30]), _VERBS, 1, least)

    def command(self, number: int, line: str) -> Command:
        first, *words = words_in(line[:LONGEST_LINE])
        verb = _VERBS.get(folded(first.text), "")
        # What may be a header or a password is not repeated.
        secret = _SECRET.search(line[:LONGEST_LINE].partition("#")[0])
        text = excerpt(line, 200) if verb else f"{excerpt(first.text, 20) * first.text.isalpha()} …".strip()
        text = f"{excerpt(line[: secret.end()], 200)} …" if secret and verb != "password" else text
        text = f"{excerpt(first.text, 20)} …" if verb == "password" else text
        try:
            if len(line) > LONGEST_LINE:
                raise FaultError(Cause.LINE_TOO_LONG, LONGEST_LINE)
            if not verb:
                spellings = (text for one in VERBS.values() for text in one.word.spellings)
                close = [MEANT[one] for one in get_close_matches(first.text[:30].upper(), MEANT, 1, 0.8)]
                close = close or nearest(
                    first.text, (one for one in spellings if one.isascii() == first.text.isascii())
                )
                raise FaultError(Cause.STRAY_HEADER if is_word(line, HEADER) else Cause.UNKNOWN_COMMAND, nearest=close)
            return Command(number, text, verb, self._values(verb, words))
        except FaultError as error:
            fault = (
                Fault.of(Cause.BAD_PASSWORD)
                if verb == "password"
                else Fault.of(Cause.PASSWORD_NEEDS_OWN_LINE)
                if secret
                else error.fault
            )
            return Command(number, text, verb, fault=fault)

    def _values(self, verb: str, words: list[Word]) -> dict[str, Any]:
        slots = VERBS[verb].slots
        parts, keywords = {"": list[Word]()}, {slot.after for slot in slots if slot.after}
        part = parts[""]
        for word in words:
            keyword = None if word.is_quoted else _KEYWORDS.get(folded(word.text))
            if keyword in keywords and keyword not in parts and keyword is not None:
                part = parts[keyword] = []
            else:
                part.append(word)
        lines, values = {key: _Line(self, some) for key, some in parts.items()}, {}
        for slot in slots:
            line = lines.get(slot.after)
            if not slot.optional or (line and (line.words or slot.after)):
                values[slot.key] = (line or _Line(self, [])).take(slot)
        if left := [word.text for line in lines.values() for word in line.words]:
            raise FaultError(Cause.EXTRA_WORD, excerpt(left[0], 30))
        return values
