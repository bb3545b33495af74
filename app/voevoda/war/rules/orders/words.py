"""The words that a game's cards may use, and a cursor that reads them from a line."""

import math
from collections.abc import Collection, Container
from functools import cached_property

from voevoda.base.codes import in_code_order
from voevoda.base.errors import excerpt, with_nearest
from voevoda.base.language import _, by_look
from voevoda.war.rules.model.cards import Embark, Hide, Load, Pillage, Unload, Wait
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.lexicon import Lexicon, Match
from voevoda.war.rules.orders.tokens import Token, UnreadableError, tokens_of
from voevoda.war.rules.orders.writer import VERBS

_LONGEST_NAME = 12  # words

_VERBS = {
    "wait": (*VERBS[Wait].spellings, "ждать"),
    "embark": (VERBS[Embark].en,),
    "load": (VERBS[Load].en,),
    "board": (VERBS[Load].ru,),  # Russian has one word for both
    "unload": VERBS[Unload].spellings,
    "pillage": VERBS[Pillage].spellings,
    "hide": VERBS[Hide].spellings,
}


class Vocabulary:
    def __init__(self, game: Game, on_show: Collection[str] | None) -> None:
        self.game = game
        self._on_show = on_show
        self.verbs = Lexicon("verb", _VERBS, coded=False)
        self.suggestions_left = math.inf

    def may_suggest(self, kind: str, spelling: str) -> bool:
        if self._on_show is None or kind not in ("unit", "serial", "item"):
            return spelling not in self.game.state.fallen or kind != "unit"
        return kind == "unit" and spelling in self._on_show

    @cached_property
    def sectors(self) -> Lexicon:
        return Lexicon("sector", {code: sector.name.spellings for code, sector in self.game.board.sectors.items()})

    @cached_property
    def units(self) -> Lexicon:
        state = self.game.state
        named = {code: unit.name.spellings if self._on_show is None else () for code, unit in state.units.items()}
        return Lexicon("unit", dict.fromkeys(state.fallen, ()) | named)

    @cached_property
    def serials(self) -> Lexicon:
        return Lexicon("serial", dict.fromkeys(self.game.state.cards, ()))

    @cached_property
    def items(self) -> Lexicon:
        items = self.game.state.items
        return Lexicon(
            "item", {code: one.name.spellings if self._on_show is None else () for code, one in items.items()}
        )

    @cached_property
    def factions(self) -> Lexicon:
        return Lexicon("faction", {key: (key, *one.name.spellings) for key, one in self.game.state.factions.items()})


class Cursor:
    def __init__(self, vocabulary: Vocabulary, text: str, *, keys_first: bool) -> None:
        self.text = text
        self.tokens = tokens_of(text)
        self.index = 0
        self.retyped: list[tuple[str, str]] = []  # what was typed in the wrong layout, and its reading
        self._vocabulary = vocabulary
        self._keys_first = keys_first

    @property
    def token(self) -> Token:
        return self.tokens[self.index] if self.index < len(self.tokens) else Token("end", "", *[len(self.text)] * 2)

    def skip(self, *kinds: str) -> bool:
        found = self.token.kind in kinds
        self.index += found
        return found

    def _word_places(self) -> list[int]:
        """The words ahead that could be one name. Hyphens and odd marks may stand inside it."""
        places = []
        for place in range(self.index, min(len(self.tokens), self.index + 2 * _LONGEST_NAME)):
            if self.tokens[place].kind == "word":
                places.append(place)
            elif not places or self.tokens[place].kind not in ("hyphen", "junk"):
                break
        return places

    def peek(self, *lexicons: Lexicon) -> list[Match]:
        """The best readings of the words ahead, one for each lexicon that has one."""
        words = [self.tokens[place].text for place in self._word_places()]
        if not words:
            return []
        ranked = []
        for order, keys in enumerate((self._keys_first, not self._keys_first)):
            for lexicon in lexicons:
                if match := lexicon.match(words, keys=keys):
                    ranked.append(((not match.whole, order, -match.words), match))
            if any(match.whole for _, match in ranked):
                break
        best = min((rank for rank, _ in ranked), default=None)
        return [match for rank, match in ranked if rank == best]

    def take(self, matches: list[Match]) -> Match:
        """Step over the one reading, or refuse if there are two."""
        match = matches[0]
        last = self._word_places()[match.words - 1]
        start, end = self.token.start, self.tokens[last].end
        readings = [_spelled(one.kind, code) for one in matches for code in in_code_order(one.codes)]
        typed = excerpt(self.text[start:end])
        if len(readings) > 1:
            if {one.kind for one in matches} == {"sector", "serial"}:
                readings = [reading if reading[0] == "#" else ">" + reading for reading in readings]
            listed = ", ".join(readings[:6]) + "…" * (len(readings) > 6)
            raise UnreadableError(
                _("“{typed}” has more than one reading: {listed}.", typed=typed, listed=listed), start, end
            )
        # It is shown unless its look says so, and, for a master who types by key, its keys too.
        if (match.by_key or self._keys_first) and not self._reads_so(match, keys=not match.by_key):
            self.retyped.append((typed, readings[0]))
        self.index = last + 1
        return match

    def _reads_so(self, match: Match, *, keys: bool) -> bool:
        lexicon: Lexicon = getattr(self._vocabulary, match.kind + "s")
        seen = lexicon.match([self.tokens[place].text for place in self._word_places()], keys=keys)
        return seen is not None and match.codes[0] in seen.codes

    def refuse(self, cause: str, *lexicons: Lexicon, likely: Container[str] = ()) -> UnreadableError:
        token = self.token
        if token.kind == "word" and self._vocabulary.suggestions_left > 0:
            self._vocabulary.suggestions_left -= 1
            spellings = (
                one
                for lexicon in lexicons
                for one in lexicon.spellings()
                if self._vocabulary.may_suggest(lexicon.kind, one)
            )
            typed = by_look(token.text)
            cause = with_nearest(cause, token.text, (one for one in spellings if by_look(one) != typed), likely)
        return UnreadableError(cause, token.start, token.end)


def things_called(game: Game, text: str) -> list[tuple[str, str]]:
    """The units and sectors that a search for this text finds: "unit" or "sector", and the code."""
    words = Vocabulary(game, None)
    matches = Cursor(words, text[:200], keys_first=False).peek(words.units, words.sectors)
    return [(match.kind, code) for match in matches for code in match.codes]


def _spelled(kind: str, code: str) -> str:
    if kind == "verb":
        return str(next(name for name in VERBS.values() if _VERBS[code][0] in name.spellings))
    return {"serial": "#", "faction": "@"}.get(kind, "") + code
