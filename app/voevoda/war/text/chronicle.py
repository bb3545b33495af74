"""The chronicle, which is everyone's news of a turn. It is written from public views, so it tells no secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Line, Section, Table, non_empty_sections, title_after_turn
from voevoda.war.rules.model.kinds import STANDARD_KINDS
from voevoda.war.rules.visibility.view import Bulletin, Token, View
from voevoda.war.text.changes import listed, map_lines, paragraph, transfers, world_sentences
from voevoda.war.text.content import WarDocument, heading_for
from voevoda.war.text.names import Names, comma_list


def chronicle(bulletin: Bulletin) -> WarDocument:
    """Return the chronicle of one turn. Under fog it has only those of the master's changes that all can see."""
    view = bulletin.view
    heading = heading_for(view, title_after_turn(_("Chronicle"), view.turn - 1))
    names = Names(view)
    decrees = [
        *map_lines(bulletin.changes.map, names),
        *paragraph(_("The master changed the world."), world_sentences(bulletin.changes, view)),
    ]
    if view.rules.settings.fog != "open":
        if decrees:
            fog = _("Fog lies over the land, and no other news comes through it.")
        else:
            fog = _("Fog lies over the land, and no news comes through it.")
        return Document(heading, [*decrees, Line(fog)], figure=None, sections=[])
    news = list(_conquests(bulletin, names)) if bulletin.turn else [_("The war is about to begin.")]
    summary = [Line("", _("Hear ye!")), *decrees, *map(Line, news), *_sightings(bulletin, names)]
    sections = non_empty_sections(_marches_section(bulletin, names), _standings_section(bulletin, names))
    return Document(heading, summary, figure=None, sections=sections)


def _known_opening(bulletin: Bulletin) -> View:
    """Return the map as the last turn left it, or as this one began if only then the fog had lifted."""
    return bulletin.opening if bulletin.opening.rules.settings.fog == "open" else bulletin.before


def _holders(view: View) -> dict[str, str | None]:
    return {code: county.holder for code, county in view.counties.items()}


def _whole_provinces(view: View) -> dict[str, str | None]:
    """Return, for each province whose counties all have the same holder, that holder."""
    holders_by_province: dict[str, set[str | None]] = defaultdict(set)
    for code, county in view.counties.items():
        holders_by_province[view.board.sectors[code].province or ""].add(county.holder)
    return {
        province: holders_by_province[province].pop()
        for province in view.board.provinces
        if len(holders_by_province[province]) == 1
    }


def _conquests(bulletin: Bulletin, names: Names) -> Iterator[str]:
    """Yield the news of capitals, counties and provinces that changed hands, and of factions left with no land."""
    view = bulletin.view
    old_holders = _holders(bulletin.before)
    new_holders = _holders(view)
    changed = [code for code, holder in new_holders.items() if holder != old_holders[code]]

    yield from listed(_("Handed over:"), transfers(bulletin.gifts, names), "; ")
    for code in in_code_order(code for code in changed if code in view.board.capitals):
        yield _(
            "A capital has fallen! Over {county}, in the province “{province}”, flies a new banner: {faction}.",
            county=names.sector(code),
            province=view.board.provinces[view.board.sectors[code].province or ""].name,
            faction=names.faction(new_holders[code]),
        )

    counties_by_transfer: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
    for code in changed:
        counties_by_transfer[old_holders[code], new_holders[code]].append(code)
    for (former, holder), codes in counties_by_transfer.items():
        yield _describe_transfer(codes, former, holder, names)

    whole_before = _whole_provinces(_known_opening(bulletin))
    for province, holder in _whole_provinces(view).items():
        if holder and whole_before.get(province) != holder:
            yield _(
                "“{faction}” now holds the whole province “{province}”.",
                faction=names.faction(holder),
                province=view.board.provinces[province].name,
            )

    had_land = {holder for holder in (*_holders(bulletin.opening).values(), *old_holders.values()) if holder}
    for faction in sorted(had_land.difference(new_holders.values())):
        yield _("“{faction}” has lost its last county.", faction=names.faction(faction))
    if not changed and _holders(_known_opening(bulletin)) == old_holders:
        yield _("No county has changed hands this turn.")


def _describe_transfer(codes: list[str], former: str | None, holder: str | None, names: Names) -> str:
    counties = comma_list(map(names.sector, codes))
    if holder is None:
        return _("Nobody now holds {counties}.", counties=counties)
    faction = names.faction(holder)
    if former is None:
        return _("“{faction}” claims land that nobody held: {counties}.", faction=faction, counties=counties)
    return _(
        "“{faction}” takes from “{former}”: {counties}.",
        faction=faction,
        former=names.faction(former),
        counties=counties,
    )


def _is_notable(token: Token) -> bool:
    """Return whether a unit is shown as one of the master's own kinds, which the crier calls by its name (K3)."""
    return token.kind not in STANDARD_KINDS


def _sightings(bulletin: Bulletin, names: Names) -> Iterator[Line]:
    """Yield the notable units that have come into sight, and those that are gone, whether they fell or hid."""
    # Nobody may have seen the position that the game was made with, since the master sets it up in turn 1.
    earlier = bulletin.before if bulletin.turn == 1 else _known_opening(bulletin)
    decreed = {change.subject for change in bulletin.changes.units}  # these are told with the master's changes

    def only_in(view: View, other: View) -> str:
        return "; ".join(
            f"{names.kind(token.kind)} {code} ({names.faction(token.faction)}) — {names.sector(token.at)}"
            for code, token in view.tokens.items()
            if _is_notable(token) and code not in other.tokens and code not in decreed
        )

    if appeared := only_in(bulletin.view, earlier):
        yield Line(f"{appeared}.", _("Newly seen:"))
    if vanished := only_in(earlier, bulletin.view):
        yield Line(f"{vanished}.", _("Seen no more:"))


def _marches_section(bulletin: Bulletin, names: Names) -> Section:
    """List where newly come units stand outside their own lands, with the largest groups first."""
    arrivals: dict[tuple[str, str], list[str]] = defaultdict(list)
    for code, token in bulletin.view.tokens.items():
        old_token = bulletin.before.tokens.get(code)
        county = bulletin.before.counties.get(token.at)
        is_new_there = old_token is None or old_token.at != token.at
        is_abroad = county is None or county.holder != token.faction
        if is_new_there and is_abroad:
            arrivals[token.faction, token.at].append(code)

    lines = []
    for faction, sector in sorted(arrivals, key=lambda group: (-len(arrivals[group]), group)):
        codes = arrivals[faction, sector]
        tokens = [bulletin.view.tokens[code] for code in codes]
        units = comma_list(
            f"{token.code} ({names.kind(token.kind)})" if _is_notable(token) else token.code for token in tokens
        )
        if all(names.rules.kinds[token.kind].travels == "sea" for token in tokens):
            text = _(
                "Sails of “{faction}” are seen in {sector}: {units}.",
                faction=names.faction(faction),
                sector=names.sector(sector),
                units=units,
            )
        else:
            text = ngettext(
                "“{faction}” has brought {n} unit to {sector}: {units}.",
                "“{faction}” has brought {n} units to {sector}: {units}.",
                len(codes),
                faction=names.faction(faction),
                sector=names.sector(sector),
                units=units,
            )
        lines.append(Line(text))
    return Section(_("Hosts on the march"), lines)


def _standings_section(bulletin: Bulletin, names: Names) -> Section:
    """List the factions by how many counties they hold."""
    view = bulletin.view
    counties_now = Counter(_holders(view).values())
    counties_before = Counter(_holders(_known_opening(bulletin)).values())
    units_in_sight = Counter(token.faction for token in view.tokens.values())
    whole_provinces = _whole_provinces(view)
    rows = []
    for faction in sorted(view.factions, key=lambda faction: (-counties_now[faction], faction)):
        if not (counties_now[faction] or counties_before[faction] or units_in_sight[faction]):
            continue
        counties = str(counties_now[faction])
        if change := counties_now[faction] - counties_before[faction]:
            counties += f" ({change:+})"
        provinces = [view.board.provinces[key].name for key, holder in whole_provinces.items() if holder == faction]
        rows.append((names.faction(faction), counties, comma_list(provinces), str(units_in_sight[faction])))
    columns = (_("Faction"), _("Counties"), _("Whole provinces"), _("Units in sight"))
    return Section(_("How the realms stand"), table=Table(columns, widths=(30, 14, 38, 18), rows=rows))
