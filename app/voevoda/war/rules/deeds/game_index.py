"""What deeds look up in a game, kept up to date so that no deed has to go through all that the earlier ones made."""

import copy
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from voevoda.base.language import Name, fold_by_key, fold_by_look, words_of
from voevoda.maps.model.board import Board, kept_with_board
from voevoda.war.rules.model.enrolment import Enrolment
from voevoda.war.rules.model.facts import Enterprise, Room
from voevoda.war.rules.model.kinds import EnterpriseKind, UnitKind
from voevoda.war.rules.model.state import Game, OperationCard, Unit
from voevoda.war.rules.visibility.fog import Post

_KeyT = TypeVar("_KeyT")

_CACHED_AS = "deed_index"


class TakenCodes:
    """Codes that are in use, by how they look and by the keys that type them."""

    def __init__(self, codes: Iterable[str]) -> None:
        codes = list(codes)
        self._looks = Counter(map(fold_by_look, codes))
        self._keys = Counter(map(fold_by_key, codes))

    def count(self, code: str, change: int) -> None:
        """Count a code in, or with a change of -1 out."""
        _count(self._looks, fold_by_look(code), change)
        _count(self._keys, fold_by_key(code), change)

    def has_like(self, code: str) -> bool:
        """Return whether a taken code looks like this one, or is typed with the same keys."""
        return fold_by_look(code) in self._looks or fold_by_key(code) in self._keys

    def copy(self) -> "TakenCodes":
        twin = copy.copy(self)
        twin._looks = self._looks.copy()
        twin._keys = self._keys.copy()
        return twin


class GameIndex:
    """Tables that follow from a game's state. They are all flat, so that copying them takes no loop."""

    def __init__(self, game: Game) -> None:
        state = game.state
        self._turn = state.turn
        cards = state.cards | (state.shelf.cards if state.shelf else {})
        self.sector_codes = _sector_codes(game.board)
        self.unit_codes = TakenCodes([*state.units, *state.fallen])
        self.item_codes = TakenCodes([*state.items, *(state.shelf.items if state.shelf else ())])
        self.serials = TakenCodes(cards)
        self.passengers: dict[str, str] = {}  # by fleet
        self.posts: Counter[Post] = Counter()
        self.cards_tied_to: dict[str, tuple[str, ...]] = {}  # by unit, the serials that it owns or once owned
        self.enterprise_ids: Counter[tuple[str, str]] = Counter()  # each after its county
        self._enterprise_names: Counter[tuple[str, str]] = Counter()  # each spelling after its county
        self._buildings: Counter[tuple[str, EnterpriseKind]] = Counter()  # by county
        self._working_buildings: Counter[tuple[str, EnterpriseKind]] = Counter()  # by county
        self._units: Counter[tuple[str, UnitKind]] = Counter()  # by faction
        self.enrolment = Enrolment(state.people, state.factions)
        for unit in state.units.values():
            self.count_unit(unit, 1)
        for serial, card in cards.items():
            self.note_owners(serial, card)
        for code, county in state.counties.items():
            for enterprise in county.enterprises:
                self.count_enterprise(code, enterprise, 1)

    def copy(self) -> "GameIndex":
        twin = copy.copy(self)
        for name, table in vars(self).items():
            if isinstance(table, dict | TakenCodes | Enrolment) and table is not self.sector_codes:
                setattr(twin, name, table.copy())
        return twin

    # Following changes. Each thing is counted in with a change of 1, and out with -1.

    def count_unit(self, unit: Unit, change: int) -> None:
        """Count a unit in or out. Its code is another matter, since that stays taken for good."""
        _count(self.posts, (unit.faction, unit.kind, unit.at), change)
        _count(self._units, (unit.faction, unit.kind), change)
        if unit.aboard and change > 0:
            self.passengers[unit.aboard] = unit.code
        elif unit.aboard:
            self.passengers.pop(unit.aboard, None)

    def count_enterprise(self, county: str, enterprise: Enterprise, change: int) -> None:
        """Count one of a county's enterprises in or out."""
        _count(self.enterprise_ids, (county, enterprise.id), change)
        _count(self._buildings, (county, enterprise.kind), change)
        if enterprise.idle_until < self._turn:
            _count(self._working_buildings, (county, enterprise.kind), change)
        for spelling in _comparable_spellings(enterprise.name):
            _count(self._enterprise_names, (county, spelling), change)

    def note_owners(self, serial: str, card: OperationCard) -> None:
        """List a card under each unit that it is tied to."""
        for owner in card.owners:
            serials = self.cards_tied_to.get(owner, ())
            if serial not in serials:
                self.cards_tied_to[owner] = (*serials, serial)

    # Looking things up.

    def is_name_taken(self, county: str, enterprise: Enterprise) -> bool:
        """Return whether one of a county's enterprises has a name like this one's."""
        return any((county, spelling) in self._enterprise_names for spelling in _comparable_spellings(enterprise.name))

    def counties_with_working(self, game: Game, faction: str, kind: EnterpriseKind) -> list[str]:
        """Return a faction's counties that have an enterprise of this kind which is not idle."""
        return [code for code in _counties_of(game, faction) if (code, kind) in self._working_buildings]

    def working_in(self, county: str, kind: EnterpriseKind) -> int:
        """Return how many enterprises of one kind a county has that are not idle."""
        return self._working_buildings.get((county, kind), 0)

    def room(self, game: Game, faction: str, kind: EnterpriseKind) -> Room:
        """Return how many units a faction's enterprises of one kind keep, and can keep (E1)."""
        buildings = sum(self._buildings.get((code, kind), 0) for code in _counties_of(game, faction))
        kept_kinds = [key for key, traits in game.rules.kinds.items() if traits.raised_at == kind]
        used = sum(self._units.get((faction, key), 0) for key in kept_kinds)
        return Room(used, places=buildings * game.rules.places_in_one(kind))


def index_of(game: Game) -> GameIndex:
    """Return a game's index, which must not be changed. It is kept with the game, as a cached property is."""
    if _CACHED_AS not in vars(game):
        keep_index(game, GameIndex(game))
    index: GameIndex = vars(game)[_CACHED_AS]
    return index


def keep_index(game: Game, index: GameIndex) -> None:
    """Give a game the index that was kept up to date while it was made."""
    vars(game)[_CACHED_AS] = index


def _count(counter: Counter[_KeyT], key: _KeyT, change: int) -> None:
    """Change a count, and drop a key whose count comes to 0."""
    if total := counter.get(key, 0) + change:
        counter[key] = total
    else:
        counter.pop(key)


def _counties_of(game: Game, faction: str) -> list[str]:
    return [code for code, county in game.state.counties.items() if county.holder == faction]


@kept_with_board
def _sector_codes(board: Board) -> TakenCodes:
    return TakenCodes(board.sectors)


@lru_cache(maxsize=1 << 13)
def _comparable_spellings(name: Name) -> frozenset[str]:
    """Return a name's spellings as they look without spaces, punctuation or letter case."""
    return frozenset(fold_by_look("".join(words_of(spelling)) or spelling) for spelling in name.spellings)
