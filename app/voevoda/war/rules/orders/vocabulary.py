"""The words that the cards of one game may use."""

import math
from collections.abc import Collection
from functools import cached_property

from voevoda.base.language import Name
from voevoda.maps.model.board import Board, kept_with_board
from voevoda.war.rules.model.cards import Embark, Hide, Load, Pillage, Unload, Wait
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.orders.lexicon import Lexicon, WordKind
from voevoda.war.rules.orders.writer import VERBS

_VERB_SPELLINGS = {
    "wait": (*VERBS[Wait].spellings, "ждать"),
    "embark": (VERBS[Embark].en,),
    "load": (VERBS[Load].en,),
    "board": (VERBS[Load].ru,),  # Russian has one word for both `embark` and `load`.
    "unload": VERBS[Unload].spellings,
    "pillage": VERBS[Pillage].spellings,
    "hide": VERBS[Hide].spellings,
}
_VERB_LEXICON = Lexicon("verb", _VERB_SPELLINGS, has_codes=False)


@kept_with_board
def _sector_lexicon(board: Board) -> Lexicon:
    return Lexicon("sector", {code: sector.name.spellings for code, sector in board.sectors.items()})


class Vocabulary:
    """A lexicon for each kind of thing that a card can name. Each is made when it is first needed.

    If `shown_units` is given, players can see the screen. The names of units and items are then unknown, and of all
    the secret codes only those of the shown units are ever suggested.
    """

    def __init__(self, game: Game, shown_units: Collection[str] | None = None) -> None:
        self.game = game
        self.verbs = _VERB_LEXICON
        self.suggestions_left = math.inf  # how many more errors may suggest the nearest spellings
        self._shown_units = shown_units

    @cached_property
    def sectors(self) -> Lexicon:
        return _sector_lexicon(self.game.board)

    @cached_property
    def units(self) -> Lexicon:
        """The living units, and the codes of the fallen ones, which a card may still name as a target."""
        state = self.game.state
        living = {code: self._secret_spellings(unit.name) for code, unit in state.units.items()}
        return Lexicon("unit", dict.fromkeys(state.fallen, ()) | living)

    @cached_property
    def serials(self) -> Lexicon:
        return Lexicon("serial", dict.fromkeys(self.game.state.cards, ()))

    @cached_property
    def items(self) -> Lexicon:
        items = self.game.state.items
        return Lexicon("item", {code: self._secret_spellings(item.name) for code, item in items.items()})

    @cached_property
    def factions(self) -> Lexicon:
        factions = self.game.state.factions
        return Lexicon("faction", {key: (key, *faction.name.spellings) for key, faction in factions.items()})

    def lexicon_of(self, kind: WordKind) -> Lexicon:
        """Return the lexicon for one kind of word."""
        match kind:
            case "verb":
                return self.verbs
            case "sector":
                return self.sectors
            case "unit":
                return self.units
            case "serial":
                return self.serials
            case "item":
                return self.items
            case "faction":
                return self.factions

    def may_suggest(self, kind: WordKind, spelling: str) -> bool:
        """Return whether an error may offer this spelling. It must give no secret away, nor be a fallen unit's."""
        if self._shown_units is None:
            return kind != "unit" or spelling not in self.game.state.fallen
        if kind == "unit":
            return spelling in self._shown_units
        return kind not in ("serial", "item")

    def _secret_spellings(self, name: Name) -> tuple[str, ...]:
        return name.spellings if self._shown_units is None else ()

    def write_word(self, kind: WordKind, code: str) -> str:
        """Return what a lexicon has found as it is written on a card, in the language in use."""
        match kind:
            case "verb":
                spelling = _VERB_SPELLINGS[code][0]
                return str(next(name for name in VERBS.values() if spelling in name.spellings))
            case "serial":
                return f"#{code}"
            case "faction":
                return f"@{self.game.state.factions[code].name}"
        return code
