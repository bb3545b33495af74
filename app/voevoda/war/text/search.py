"""Searches a view by code or by name, and so can find nothing that the view's reader may not know."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from voevoda.base.language import Name, _, fold_by_key, fold_by_look, swap_layout_punctuation
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, comma_list

# By serial: the faction that holds a card, the card's operation, and whether it is spent.
CardFacts = Mapping[str, tuple[str, str, bool]]


class SearchResult(NamedTuple):
    """One result of a search, with what to show on the map or which faction to open."""

    title: str
    about: str
    sector: str = ""
    units: tuple[str, ...] = ()
    faction: str = ""


class _Candidate(NamedTuple):
    spellings: tuple[str, ...]  # the texts by which it can be found
    result: SearchResult


class _Reading(NamedTuple):
    """One way to read what was typed."""

    fold: Callable[[str], str]  # brings a text to the form in which it is compared
    sought: str


class _Rank(NamedTuple):
    """How well a candidate matches. The lower sorts first."""

    is_partial: bool
    is_in_the_middle: bool
    reading: int  # its index among the readings


def search(typed: str, view: View, cards: CardFacts, fallen: Mapping[str, int]) -> list[SearchResult]:
    """Return all that matches what was typed, with whole matches first, and then those that begin with it.

    `fallen` has, by code, the turn in which a unit left the game.
    """
    typed = " ".join(typed.split()).lstrip("#№")
    if not typed:
        return []
    readings = [
        _Reading(fold_by_look, fold_by_look(typed)),
        _Reading(fold_by_key, fold_by_key(typed)),
        _Reading(fold_by_key, fold_by_key(swap_layout_punctuation(typed))),
    ]
    names = Names(view)
    candidates = chain(
        _units(view, names),
        _owners(view, names),
        _sectors_and_enterprises(view, names),
        _items(view, names),
        _cards(view, names, cards),
        _factions(view),
        _fallen_units(fallen),
    )
    matches = []
    for candidate in candidates:
        if rank := _best_rank(candidate.spellings, readings):
            matches.append((rank, candidate.result))
    matches.sort(key=lambda match: match[0])
    return [result for _rank, result in matches]


def _best_rank(spellings: tuple[str, ...], readings: list[_Reading]) -> _Rank | None:
    ranks = []
    for spelling in spellings:
        for index, (fold, sought) in enumerate(readings):
            text = fold(spelling)
            if sought in text:
                ranks.append(_Rank(text != sought, not text.startswith(sought), index))
    return min(ranks) if ranks else None


def _units(view: View, names: Names) -> Iterator[_Candidate]:
    for code, token in view.tokens.items():
        about = f"{names.token(token)} · {names.faction(token.faction)} · {names.sector(token.at)}"
        yield _Candidate((code, *token.name.spellings), SearchResult(code, about, token.at, units=(code,)))


def _owners(view: View, names: Names) -> Iterator[_Candidate]:
    """Yield the players who own units."""
    codes_by_owner: dict[tuple[Name, str], list[str]] = {}
    for code, token in view.tokens.items():
        codes_by_owner.setdefault((token.owner, token.faction), []).append(code)
    for (owner, faction), codes in codes_by_owner.items():
        units = comma_list(f"{code} ({view.tokens[code].at})" for code in codes)
        about = f"{_('Owner').lower()} · {names.faction(faction)} · {units}"
        first_sector = view.tokens[codes[0]].at
        yield _Candidate(owner.spellings, SearchResult(str(owner), about, first_sector, units=tuple(codes)))


def _sectors_and_enterprises(view: View, names: Names) -> Iterator[_Candidate]:
    for code, sector in view.board.sectors.items():
        spellings = (code, *sector.name.spellings)
        title = names.sector(code)
        county = view.counties.get(code)
        if county is None:
            yield _Candidate(spellings, SearchResult(title, _("sea sector"), code))
            continue
        holder = _("not seen") if county.seen == 0 else names.faction(county.holder)
        yield _Candidate(spellings, SearchResult(title, f"{_('county')} · {holder}", code))
        for enterprise in county.enterprises:
            name = names.enterprise(enterprise.name, enterprise.kind)
            yield _Candidate((name, *enterprise.name.spellings), SearchResult(name, title, code))


def _items(view: View, names: Names) -> Iterator[_Candidate]:
    for code, item in view.items.items():
        about = comma_list(filter(None, (_("item"), item.bearer, names.sector(item.at))))
        yield _Candidate((code, *item.name.spellings), SearchResult(f"{code} ({item.name})", about, item.at))


def _cards(view: View, names: Names, cards: CardFacts) -> Iterator[_Candidate]:
    for serial, (faction, operation, is_spent) in cards.items():
        state = _("spent") if is_spent else _("unspent")
        about = comma_list((names.operation(operation), names.faction(faction), state))
        card = view.rules.card(operation)
        spellings = (serial, *card.name.spellings, *other_names(operation, card))
        yield _Candidate(spellings, SearchResult(f"#{serial}", about, faction=faction))


def _factions(view: View) -> Iterator[_Candidate]:
    for key, faction in view.factions.items():
        yield _Candidate(faction.name.spellings, SearchResult(str(faction.name), _("Faction").lower(), faction=key))


def _fallen_units(fallen: Mapping[str, int]) -> Iterator[_Candidate]:
    for code, turn in fallen.items():
        yield _Candidate((code,), SearchResult(code, _("left the game in turn {turn}", turn=turn)))
