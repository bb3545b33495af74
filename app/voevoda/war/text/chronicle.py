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
from voevoda.war.text.crier import Crier, and_list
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
    crier = Crier(bulletin.turn or 0)
    news = list(_land_news(bulletin, names, crier)) if bulletin.turn else [Line(_("The war is about to begin."))]
    summary = [Line("", _("Hear ye!")), *decrees, *news, *_sightings(bulletin, names)]
    sections = non_empty_sections(_marches_section(bulletin, names, crier), _standings_section(bulletin, names))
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


def _spoken(view: View, code: str) -> str:
    """Return a sector as it is read aloud: by its name, with its code in brackets."""
    sector = view.board.sectors.get(code)
    return f"{sector.name} ({code})" if sector and sector.name else code


def _land_news(bulletin: Bulletin, names: Names, crier: Crier) -> Iterator[Line]:
    """Yield the news of land: gifts, capitals, a paragraph for each faction's gains, and those left with no land."""
    view = bulletin.view
    old_holders = _holders(bulletin.before)
    new_holders = _holders(view)
    changed = in_code_order(code for code, holder in new_holders.items() if holder != old_holders[code])

    yield from map(Line, listed(_("Handed over:"), transfers(bulletin.gifts, names), "; "))
    yield from _fallen_capitals(view, changed, names, crier)
    yield from _gains(bulletin, changed, names, crier)
    if abandoned := [_spoken(view, code) for code in changed if new_holders[code] is None]:
        yield Line(_("Left with no holder: {counties}.", counties=and_list(abandoned)))

    had_land = {holder for holder in (*_holders(bulletin.opening).values(), *old_holders.values()) if holder}
    if landless := sorted(had_land.difference(new_holders.values())):
        yield Line(crier.landless([names.faction(faction) for faction in landless]))
    if not changed and _holders(_known_opening(bulletin)) == old_holders:
        yield Line(crier.quiet_borders())


def _fallen_capitals(view: View, changed: list[str], names: Names, crier: Crier) -> Iterator[Line]:
    sentences = []
    for code in changed:
        holder = view.counties[code].holder
        if holder and code in view.board.capitals:
            province = view.board.provinces[view.board.sectors[code].province or ""]
            sentences.append(crier.capital_taken(_spoken(view, code), str(province.name), names.faction(holder)))
    if sentences:
        yield Line(
            " ".join(sentences), _("A capital has fallen!") if len(sentences) == 1 else _("Capitals have fallen!")
        )


def _gains(bulletin: Bulletin, changed: list[str], names: Names, crier: Crier) -> Iterator[Line]:
    """Yield a paragraph for each faction that has taken counties or united a province, with the greatest gain first."""
    view = bulletin.view
    taken: dict[str, list[str]] = defaultdict(list)
    for code in changed:
        if holder := view.counties[code].holder:
            taken[holder].append(code)
    united: dict[str, list[str]] = defaultdict(list)
    whole_before = _whole_provinces(_known_opening(bulletin))
    for province, holder in _whole_provinces(view).items():
        if holder and whole_before.get(province) != holder:
            united[holder].append(str(view.board.provinces[province].name))

    for faction in sorted(taken.keys() | united.keys(), key=lambda faction: (-len(taken[faction]), faction)):
        sentences = []
        if codes := taken[faction]:
            formers = dict.fromkeys(bulletin.before.counties[code].holder for code in codes)
            losers = [names.faction(former) for former in formers if former]
            sentences.append(crier.conquest(names.faction(faction), [_spoken(view, code) for code in codes]))
            sentences.append(crier.former_holders(losers, some_unheld=None in formers))
        if united[faction]:
            sentences.append(crier.provinces_united(names.faction(faction), united[faction]))
        yield Line(" ".join(sentences))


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
            f"{names.kind(token.kind)} {code} ({names.faction(token.faction)}) — {_spoken(view, token.at)}"
            for code, token in view.tokens.items()
            if _is_notable(token) and code not in other.tokens and code not in decreed
        )

    if appeared := only_in(bulletin.view, earlier):
        yield Line(f"{appeared}.", _("Newly seen:"))
    if vanished := only_in(earlier, bulletin.view):
        yield Line(f"{vanished}.", _("Seen no more:"))


def _marches_section(bulletin: Bulletin, names: Names, crier: Crier) -> Section:
    """Tell where newly come units stand outside their own lands: a paragraph a faction, with the busiest first."""
    arrivals: dict[str, list[Token]] = defaultdict(list)
    for code, token in bulletin.view.tokens.items():
        old_token = bulletin.before.tokens.get(code)
        county = bulletin.before.counties.get(token.at)
        is_new_there = old_token is None or old_token.at != token.at
        is_abroad = county is None or county.holder != token.faction
        if is_new_there and is_abroad:
            arrivals[token.faction].append(token)

    lines = []
    for faction in sorted(arrivals, key=lambda faction: (-len(arrivals[faction]), faction)):
        fleets = [token for token in arrivals[faction] if names.rules.kinds[token.kind].travels == "sea"]
        hosts = [token for token in arrivals[faction] if token not in fleets]
        sentences = []
        if hosts:
            sentences.append(crier.march(names.faction(faction), _places_of(hosts, bulletin.view, names)))
        if fleets:
            sentences.append(crier.voyage(names.faction(faction), _places_of(fleets, bulletin.view, names)))
        lines.append(Line(" ".join(sentences)))
    return Section(_("Hosts on the march"), lines)


def _places_of(tokens: list[Token], view: View, names: Names) -> str:
    """List the sectors of these units, the most crowded first. Usual units are counted, and notable ones named."""
    by_sector: dict[str, list[Token]] = defaultdict(list)
    for token in tokens:
        by_sector[token.at].append(token)
    places = []
    for sector in sorted(in_code_order(by_sector), key=lambda sector: -len(by_sector[sector])):
        units = [f"{names.kind(token.kind)} {token.code}" for token in by_sector[sector] if _is_notable(token)]
        usual = len(by_sector[sector]) - len(units)
        if usual > 1 or (usual and units):
            units.append(ngettext("{n} unit", "{n} units", usual))
        places.append(f"{_spoken(view, sector)} — {and_list(units)}" if units else _spoken(view, sector))
    return "; ".join(places)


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
            counties += f" ({change:+})".replace("-", "−")
        provinces = [view.board.provinces[key].name for key, holder in whole_provinces.items() if holder == faction]
        rows.append((names.faction(faction), counties, comma_list(provinces), str(units_in_sight[faction])))
    columns = (_("Faction"), _("Counties"), _("Whole provinces"), _("Units in sight"))
    return Section(_("How the realms stand"), table=Table(columns, widths=(30, 14, 38, 18), rows=rows))
