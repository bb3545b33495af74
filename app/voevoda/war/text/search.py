"""Searches a view by code or by name, and so can find nothing that the view's reader may not know."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from voevoda.base.language import Name, _, fold_by_key, fold_by_look, swap_layout_punctuation
from voevoda.war.rules.model.operation_names import other_names
from voevoda.war.rules.model.people import Roll, people_in_play
from voevoda.war.rules.visibility.view import Token, View
from voevoda.war.text.names import Names, comma_list


class KnownCard(NamedTuple):
    """What the searcher may know of an operation card, which a view does not hold."""

    faction: str
    operation: str
    is_spent: bool
    owner: Name


CardFacts = Mapping[str, KnownCard]  # by serial


class SearchResult(NamedTuple):
    """One result of a search, with what to show on the map or which faction or person to open."""

    title: str
    about: str
    sector: str = ""
    units: tuple[str, ...] = ()
    faction: str = ""
    person: str = ""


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
        _people(view, names, cards),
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
        words = (code, *token.name.spellings, names.kind(token.kind))
        yield _Candidate(words, SearchResult(code, _with_owner(about, token.owner), token.at, units=(code,)))


class _KnownThings(NamedTuple):
    """What a view shows one person to own and rule."""

    units: list[Token]
    enterprises: list[tuple[str, Name]]  # each after its county
    serials: list[str]
    counties: list[str]


def _things_by_person(view: View, cards: CardFacts) -> dict[str, _KnownThings]:
    roll = Roll(view.people)
    things: dict[str, _KnownThings] = defaultdict(lambda: _KnownThings([], [], [], []))
    for token in view.tokens.values():
        things[roll.owner(token.faction, token.owner)].units.append(token)
    for code, county in view.counties.items():
        things[roll.ruler(county.holder, county.ruler)].counties.append(code)
        for enterprise in county.enterprises:
            things[roll.owner(county.holder, enterprise.owner)].enterprises.append((code, enterprise.name))
    for serial, card in cards.items():
        if not card.is_spent:
            things[roll.owner(card.faction, card.owner)].serials.append(serial)
    return things


def _people(view: View, names: Names, cards: CardFacts) -> Iterator[_Candidate]:
    """Yield everyone in the game. Of one whose things are secret no more is said than of one who has none."""
    things_by_person = _things_by_person(view, cards)
    for key, person in people_in_play(view.people).items():
        things = things_by_person[key]
        lists = {
            _("Units"): [f"{token.code} ({token.at})" for token in things.units],
            _("Enterprises"): [f"{name} ({code})" for code, name in things.enterprises],
            _("Operations"): [f"#{serial}" for serial in things.serials],
            _("Counties"): things.counties,
        }
        lines = [f"{_('a leader') if person.leader else _('a person')} · {names.faction(person.faction)}"]
        lines += [f"{caption}: {comma_list(listed)}" for caption, listed in lists.items() if listed]
        places = [
            *(token.at for token in things.units),
            *things.counties,
            *(code for code, _name in things.enterprises),
        ]
        units = tuple(token.code for token in things.units)
        result = SearchResult(str(person.name), "\n".join(lines), places[0] if places else "", units, person=key)
        yield _Candidate(person.name.spellings, result)


def _with_owner(about: str, owner: Name) -> str:
    return f"{about} · {owner}" if owner else about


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
            yield _Candidate(
                (name, *enterprise.name.spellings), SearchResult(name, _with_owner(title, enterprise.owner), code)
            )


def _items(view: View, names: Names) -> Iterator[_Candidate]:
    for code, item in view.items.items():
        about = comma_list(filter(None, (_("item"), item.bearer, names.sector(item.at))))
        yield _Candidate((code, *item.name.spellings), SearchResult(f"{code} ({item.name})", about, item.at))


def _cards(view: View, names: Names, cards: CardFacts) -> Iterator[_Candidate]:
    for serial, (faction, operation, is_spent, owner) in cards.items():
        state = _("spent") if is_spent else _("unspent")
        about = comma_list((names.operation(operation), names.faction(faction), state))
        card = view.rules.card(operation)
        spellings = (serial, *card.name.spellings, *other_names(operation, card))
        yield _Candidate(spellings, SearchResult(f"#{serial}", _with_owner(about, owner), faction=faction))


def _factions(view: View) -> Iterator[_Candidate]:
    for key, faction in view.factions.items():
        yield _Candidate(faction.name.spellings, SearchResult(str(faction.name), _("Faction").lower(), faction=key))


def _fallen_units(fallen: Mapping[str, int]) -> Iterator[_Candidate]:
    for code, turn in fallen.items():
        yield _Candidate((code,), SearchResult(code, _("left the game in turn {turn}", turn=turn)))
