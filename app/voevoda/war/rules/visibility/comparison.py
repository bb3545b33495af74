"""Finds what was changed before a turn by comparing one reader's own views, so it can tell no secret (I6)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Faction, Stance
from voevoda.base.language import Name
from voevoda.maps.model.board import Board, sorted_links
from voevoda.war.rules.model.facts import Item, LedgerLine, Spell
from voevoda.war.rules.model.goods import Goods, total_of
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.visibility.changes import (
    Change,
    Changes,
    Look,
    MapChange,
    OwnChanges,
    SitedEnterprise,
    UnitFacts,
    ValueT,
    WorldChanges,
)
from voevoda.war.rules.visibility.view import KnownCounty, Report, Token, View


class Views(NamedTuple):
    """One reader's views of four moments."""

    opening: View  # as the last turn left the game
    dealt: View  # as the factions' own deeds alone would have left it
    played: View  # with the master's changes too
    after: View  # when the turn has been played
    watched: Collection[str]  # the sectors that the changes brought neither into the reader's sight nor out of it
    raised: Collection[str]  # the units that were bought, whose appearing is never the master's doing
    never_shown: Collection[str]  # the units that may have been out of sight since the game was set up


def _differences(
    old: Mapping[str, ValueT], new: Mapping[str, ValueT], keys: Iterable[str] | None = None
) -> list[Change[ValueT | None]]:
    """Return a change for each key with another value, in code order. A missing value is None."""
    if keys is None:
        keys = old.keys() | new.keys()
    differing = in_code_order(key for key in keys if old.get(key) != new.get(key))
    return [Change(key, old.get(key), new.get(key)) for key in differing]


# What is not the reader's own.


def world_changes(views: Views, reader: str | None) -> WorldChanges:
    """Return what the master has changed around a faction. With no faction, it is what everyone sees changed."""
    old = views.dealt
    new = views.played
    return WorldChanges(
        map=_map_change(old.board, new.board),
        holders=tuple(_holder_changes(views, reader)),
        forts=tuple(_fort_changes(old, new)),
        units=tuple(_look_changes(views, reader)),
        moved_units=tuple(_moved_units(views, reader)),
        items=tuple(_item_changes(views)),
        factions=tuple(_differences(_faction_looks(views.opening), _faction_looks(new))),
        rules=_rules_change(old.rules, new.rules),
        turncoats=tuple(_turncoats(views.opening, new)),
    )


def _turncoats(old: View, new: View) -> Iterator[Change[str]]:
    """Yield the people who have gone over to another faction. Who is who is public."""
    for key, person in new.people.items():
        if key in old.people and old.people[key].faction != person.faction:
            yield Change(key, old.people[key].faction, person.faction)


def _map_change(old: Board, new: Board) -> MapChange | None:
    if old.edition == new.edition:
        return None
    kept = {code: (old.sectors[code], new.sectors[code]) for code in in_code_order(old.sectors.keys() & new.sectors)}
    regrouped = any(was.province != now.province for was, now in kept.values() if was.sea == now.sea)
    return MapChange(
        gone=tuple(in_code_order(old.sectors.keys() - kept.keys())),
        added=tuple(in_code_order(new.sectors.keys() - kept.keys())),
        now_sea=tuple(code for code, (was, now) in kept.items() if now.sea and not was.sea),
        now_land=tuple(code for code, (was, now) in kept.items() if was.sea and not now.sea),
        renamed=tuple(code for code, (was, now) in kept.items() if was.name != now.name),
        links_added=sorted_links(set(new.links) - set(old.links)),
        links_removed=sorted_links(link for link in set(old.links) - set(new.links) if set(link) <= kept.keys()),
        provinces_differ=regrouped or old.provinces != new.provinces,
    )


def _holder_changes(views: Views, reader: str | None) -> Iterator[Change[str | None]]:
    for code, county in views.played.counties.items():
        old = views.dealt.counties.get(code)
        was = old.holder if old else None
        is_own = reader is not None and reader in (was, county.holder)
        if code in views.watched and was != county.holder and not is_own:
            yield Change(code, was, county.holder)


def _fort_changes(old: View, new: View) -> Iterator[Change[int]]:
    """Yield the changed forts. They are on everyone's map, even under fog."""
    for code, county in new.counties.items():
        was = old.counties[code].fort if code in old.counties else 0
        if was != county.fort:
            yield Change(code, was, county.fort)


def _others_units(views: Views, reader: str | None) -> Iterator[tuple[str, Token | None, Token | None]]:
    """Yield each unit of another faction that is seen before the master's changes or after them, as it is then seen."""
    for code in in_code_order(views.dealt.tokens.keys() | views.played.tokens.keys()):
        old = views.dealt.tokens.get(code)
        new = views.played.tokens.get(code)
        is_own = any(token.faction == reader for token in (old, new) if token)
        # The reader may only have come to see it by a dealing of its own.
        is_unknown = old is not None and code not in views.opening.tokens
        if not (is_own or is_unknown or code in views.raised or code in views.never_shown):
            yield code, old, new


def _look_changes(views: Views, reader: str | None) -> Iterator[Change[Look | None]]:
    """Yield the units that have appeared, vanished or changed their look.

    A unit that appears and then hides, or the other way round, is left out: only scouts can hide by themselves.
    """
    for code, old, new in _others_units(views, reader):
        is_seen_after = code in views.after.tokens
        if old and new:
            is_news = _look(old) != _look(new)
        elif new:
            is_news = new.at in views.watched and is_seen_after
        else:
            is_news = old is not None and old.at in views.watched and not is_seen_after
        if is_news:
            yield Change(code, _look(old), _look(new))


def _look(token: Token | None) -> Look | None:
    return Look(token.faction, token.kind) if token else None


def _moved_units(views: Views, reader: str | None) -> Iterator[str]:
    for code, old, new in _others_units(views, reader):
        if old and new and old.at != new.at:
            yield code


def _item_changes(views: Views) -> Iterator[Change[Item | None]]:
    """Yield the changed items, on the same terms as units. One that only goes with its bearer has not changed."""
    for code, old, new in _differences(views.dealt.items, views.played.items):
        is_seen_after = code in views.after.items
        if old and new:
            is_news = (old.name, old.bearer or old.at) != (new.name, new.bearer or new.at)
        elif new:
            is_news = new.at in views.watched and is_seen_after
        else:
            is_news = old is not None and old.at in views.watched and not is_seen_after
        if is_news and (old is None or code in views.opening.items):
            yield Change(code, _without_place(old), _without_place(new))


def _without_place(item: Item | None) -> Item | None:
    return Item(item.name, at="") if item else None


def _faction_looks(view: View) -> dict[str, Faction]:
    """Return the factions without the language of their papers, which is no news."""
    return {key: replace(faction, language="") for key, faction in view.factions.items()}


def _rules_change(old: Rules, new: Rules) -> Change[Rules] | None:
    was = replace(old, abilities={})
    now = replace(new, abilities={})
    return Change("", was, now) if was != now else None


def public_gifts(views: Views) -> tuple[Change[str | None], ...]:
    """Return the counties that factions have given each other, and that the master has not given back."""
    opening, dealt, played = (
        {code: county.holder for code, county in view.counties.items()}
        for view in (views.opening, views.dealt, views.played)
    )
    return tuple(gift for gift in _differences(opening, dealt) if played.get(gift.subject) != gift.was)


# What is a faction's own.


def faction_changes(views: Views, dealt: Report, played: Report) -> Changes:
    """Return all that a faction is told. The reports are its own, of the same two moments as in the views."""
    faction = played.faction
    at_opening = _counties_held(views.opening, faction).keys()
    when_dealt = _counties_held(views.dealt, faction).keys()
    return Changes(
        world=world_changes(views, faction),
        own=_own_changes(dealt, played, views.raised),
        counties_received=tuple(in_code_order(when_dealt - at_opening)),
        counties_given=tuple(in_code_order(at_opening - when_dealt)),
        stances=tuple(_stance_changes(dealt, played)),
        pacts=tuple(pact for pact in played.pacts if pact not in dealt.pacts),
    )


def _own_changes(old: Report, new: Report, raised: Collection[str]) -> OwnChanges:
    old_counties = _counties_held(old.view, old.faction)
    new_counties = _counties_held(new.view, new.faction)
    old_marks = {code: county.pillage_due for code, county in old_counties.items()}
    new_marks = {code: county.pillage_due for code, county in new_counties.items()}
    units = _differences(_unit_facts(old), _unit_facts(new))
    return OwnChanges(
        counties_gained=tuple(in_code_order(new_counties.keys() - old_counties.keys())),
        counties_lost=tuple(in_code_order(old_counties.keys() - new_counties.keys())),
        units=tuple(change for change in units if change.was or change.subject not in raised),
        enterprises=tuple(_enterprise_changes(old_counties, new_counties)),
        pillage=tuple(_differences(old_marks, new_marks, old_marks.keys() & new_marks.keys())),
        granted=_granted(new.purse.ledger, new.view.turn),
        energy=sum(_granted(new.energy_ledger, new.view.turn).values()),
        technologies_gained=tuple(sorted(set(new.technologies) - set(old.technologies))),
        technologies_lost=tuple(sorted(set(old.technologies) - set(new.technologies))),
        cards=tuple(_card_changes(old, new)),
        spells_ended=tuple(_spells_ended(old.spells, new.spells)),
    )


def _counties_held(view: View, faction: str) -> dict[str, KnownCounty]:
    return {code: county for code, county in view.counties.items() if county.holder == faction and county.seen is None}


def _unit_facts(report: Report) -> dict[str, UnitFacts]:
    return {
        code: UnitFacts(token.kind, token.strength, token.at, token.hidden, token.aboard, token.name, token.owner)
        for code, token in report.view.tokens.items()
        if token.faction == report.faction
    }


def _enterprise_changes(
    old: Mapping[str, KnownCounty], new: Mapping[str, KnownCounty]
) -> Iterator[Change[SitedEnterprise | None]]:
    for change in _differences(_enterprises_by_id(old), _enterprises_by_id(new)):
        came_with_county = change.was is None and change.now is not None and change.now.county not in old
        went_with_county = change.now is None and change.was is not None and change.was.county not in new
        if not (came_with_county or went_with_county):
            yield change


def _enterprises_by_id(counties: Mapping[str, KnownCounty]) -> dict[str, SitedEnterprise]:
    """Return the enterprises without their count of cards made, which only the faction's own purchases change."""
    return {
        enterprise.id: SitedEnterprise(code, replace(enterprise, made=(0, 0)))
        for code, county in counties.items()
        for enterprise in county.enterprises
    }


def _granted(ledger: Iterable[LedgerLine], turn: int) -> Goods:
    return total_of({line.resource: line.amount} for line in ledger if line.kind == "grant" and line.turn == turn)


def _card_changes(old: Report, new: Report) -> Iterator[Change[Name | None]]:
    old_hand = {**old.operation_cards, **old.abilities}
    new_hand = {**new.operation_cards, **new.abilities}
    for change in _differences(old_hand, new_hand):
        yield Change(change.subject, _card_name(old, change.subject), _card_name(new, change.subject))


def _card_name(report: Report, serial: str) -> Name | None:
    if held := report.abilities.get(serial):
        return held.ability.name
    key = report.operation_cards.get(serial)
    if key is None:
        return None
    operation = report.view.rules.operations.get(key)  # the master may have added it to the rules only now
    return operation.name if operation else Name(key)


def _spells_ended(old: Iterable[Spell], new: Iterable[Spell]) -> list[Spell]:
    """Return the spells that are no longer in force. One that has only lost a unit or a sector still is."""
    in_force = [(spell.serial, spell.effect, spell.until) for spell in new]
    return [spell for spell in old if (spell.serial, spell.effect, spell.until) not in in_force]


def _stance_changes(old: Report, new: Report) -> Iterator[Change[Stance]]:
    """Yield the changed stances, but for those that only end because a faction has left the game."""
    factions = new.view.factions
    for other, was, now in _differences(old.stances, new.stances):
        if not (factions[other].retired or factions[new.faction].retired):
            yield Change(other, was or "war", now or "war")
