"""Puts into words what the master changed in the world before a turn, for a report and for the chronicle (I6)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.maps.model.board import Place
from voevoda.war.rules.visibility.changes import Change, MapChange, WorldChanges
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, capitalised, comma_list
from voevoda.war.text.rule_changes import changed_rules

# A longer list gives only its codes, so that a short report still fits its page.
_MOST_TOLD_IN_FULL = 8


def listed(title: str, items: Iterable[object], separator: str = ", ") -> Iterator[str]:
    """Yield a sentence that lists the items after a title, or nothing if there are none."""
    if text := separator.join(map(str, items)):
        yield f"{title} {text}."


def with_details(details: Mapping[str, str]) -> list[str]:
    """Return each code with its details in brackets. A long list has only the codes."""
    if len(details) > _MOST_TOLD_IN_FULL:
        return list(details)
    return [f"{code} ({detail})" if detail else code for code, detail in details.items()]


def named_sectors(codes: Sequence[str], names: Names) -> list[str]:
    """Return each sector's code with its name. A long list has only the codes."""
    return list(codes if len(codes) > _MOST_TOLD_IN_FULL else map(names.sector, codes))


def paragraph(lead: str, sentences: Iterable[str]) -> Iterator[Line]:
    """Yield one line with all the sentences, or nothing if there are none."""
    if text := " ".join(sentences):
        yield Line(text, lead)


def map_lines(change: MapChange | None, names: Names) -> Iterator[Line]:
    """Yield the line that tells of a change of map, if there was one."""
    if change is None:
        return
    sentences = [
        *listed(_("Now sea:"), named_sectors(change.now_sea, names)),
        *listed(_("Now land:"), named_sectors(change.now_land, names)),
        *listed(_("No longer on the map:"), change.gone),
        *listed(_("New sectors:"), named_sectors(change.added, names)),
        *listed(_("Renamed:"), named_sectors(change.renamed, names)),
        *listed(_("New links:"), map(_link, change.links_added)),
        *listed(_("No longer linked:"), map(_link, change.links_removed)),
    ]
    if change.provinces_differ:
        sentences.append(_("The provinces are changed."))
    yield from paragraph(_("The master changed the map."), sentences or [_("Its sectors and links are as they were.")])


def _link(link: Place) -> str:
    return "–".join(link)


def world_sentences(changes: WorldChanges, view: View) -> Iterator[str]:
    """Yield all but the change of map. The view is the reader's, after the turn."""
    names = Names(view)
    yield from _faction_sentences(changes.factions)
    for person, was, now in changes.turncoats:
        sides = f"{names.faction(was)} → {names.faction(now)}"
        yield _("{person} changes sides: {sides}.", person=capitalised(names.person(person)), sides=sides)
    yield from listed(_("Holders:"), transfers(changes.holders, names), "; ")
    yield from listed(_("Forts:"), (f"{code} ({was} → {now})" for code, was, now in changes.forts))
    yield from _unit_sentences(changes, view, names)
    yield from _item_sentences(changes)
    if changes.rules:
        rows = list(changed_rules(changes.rules.was, changes.rules.now))
        yield from listed(_("House rules:"), rows or [_("see the new sheet of rules")], "; ")


def transfers(changes: Iterable[Change[str | None]], names: Names) -> list[str]:
    """Return a phrase for each group of counties that has passed between the same two factions."""
    groups: dict[tuple[str | None, str | None], list[str]] = {}
    for code, was, now in changes:
        groups.setdefault((was, now), []).append(code)
    return [
        f"{comma_list(named_sectors(codes, names))} — {names.faction(was)} → {names.faction(now)}"
        for (was, now), codes in groups.items()
    ]


def _faction_sentences(changes: Iterable[Change[Faction | None]]) -> Iterator[str]:
    for _key, was, now in changes:
        if now is None or (was is None and now.retired):
            continue
        if was is None or (was.retired and not now.retired):
            yield _("The faction “{faction}” joins the game.", faction=now.name)
        elif now.retired and not was.retired:
            yield _("The faction “{faction}” leaves the game.", faction=now.name)
        if was:
            yield from _new_look_sentences(was, now)


def _new_look_sentences(was: Faction, now: Faction) -> Iterator[str]:
    if was.name != now.name:
        yield _("The faction “{former}” is now called “{faction}”.", former=was.name, faction=now.name)
    if (was.colour, was.emblem) != (now.colour, now.emblem):
        yield _("The faction “{faction}” has a new banner.", faction=now.name)
    if now.wild and not was.wild:
        yield _("The faction “{faction}” is now wild.", faction=now.name)
    if was.wild and not now.wild:
        yield _("The faction “{faction}” is no longer wild.", faction=now.name)


def _unit_sentences(changes: WorldChanges, view: View, names: Names) -> Iterator[str]:
    """Yield the news of others' units. A place is always the one at the end of the turn (I1)."""

    def where_now(code: str) -> str:
        token = view.tokens.get(code)
        return _("{faction}, now in {sector}", faction=names.faction(token.faction), sector=token.at) if token else ""

    appeared = {}
    vanished = {}
    altered = {}
    for code, was, now in changes.units:
        if was and now:
            altered[code] = f"{names.kind(now.kind)}, {names.faction(now.faction)}"
        elif was:
            vanished[code] = names.faction(was.faction)
        else:
            appeared[code] = where_now(code)
    yield from listed(_("Units put on the map:"), with_details(appeared))
    yield from listed(_("Units moved:"), with_details({code: where_now(code) for code in changes.moved_units}))
    yield from listed(_("Units changed:"), with_details(altered))
    yield from listed(_("Units no longer in sight:"), with_details(vanished))


def _item_sentences(changes: WorldChanges) -> Iterator[str]:
    appeared = {code: str(now.name) for code, was, now in changes.items if now and not was}
    altered = {code: str(now.name) for code, was, now in changes.items if now and was}
    vanished = {code: str(was.name) for code, was, now in changes.items if was and not now}
    yield from listed(_("Items put on the map:"), with_details(appeared))
    yield from listed(_("Items moved or renamed:"), with_details(altered))
    yield from listed(_("Items no longer in sight:"), with_details(vanished))
