"""What is for everyone: the chronicle, the public map, and the checklist for the wall map."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Heading, Line, Section, Table, after_turn, filled
from voevoda.war.rules.visibility.view import Bulletin, Token, View, Wall
from voevoda.war.text.content import Figure, Poster, WallTokens, WarDocument, heading_for
from voevoda.war.text.names import Names, kind_name, listed


def _heading(view: View, what: str) -> Heading:
    return heading_for(view, after_turn(what, view.turn - 1))


def public_map(view: View, across: int = 1) -> Poster:
    return Poster(_heading(view, _("Public map") if across == 1 else _("Poster")), Figure(view), across)


def wall_tokens(view: View) -> WallTokens:
    return WallTokens(_heading(view, _("Wall tokens")), Figure(view))


def checklist(view: View, was: Wall, since: int | None) -> WarDocument:
    """A token that goes is only “taken off”: whether it fell, hid or embarked is a secret."""
    names, now = Names(view), Wall.of(view)

    def told(token: Token) -> str:
        return f"{kind_name(token.kind)}, {names.faction(token.faction)}"

    kept = {
        code
        for code, token in now.tokens.items()
        if (old := was.tokens.get(code)) and (old.faction, old.kind) == (token.faction, token.kind)
    }
    off = [(code, f"{names.sector(one.at)} · {told(one)}") for code, one in was.tokens.items() if code not in kept]
    on = [(code, f"→ {names.sector(one.at)} · {told(one)}") for code, one in now.tokens.items() if code not in kept]
    moved = [
        (code, f"{was.tokens[code].at} → {names.sector(one.at)} · {names.faction(one.faction)}")
        for code, one in now.tokens.items()
        if code in kept and was.tokens[code].at != one.at
    ]
    counties = [
        (names.sector(code), "→ " + names.faction(now.holders.get(code)))
        for code in view.board.counties
        if now.holders.get(code) != was.holders.get(code)
    ]
    forts = [
        (names.sector(code), f"→ {now.forts.get(code) or _('no fort')}")
        for code in view.board.counties
        if was.edition and now.forts.get(code) != was.forts.get(code)
    ]
    lists = (
        (_("Take off"), off),
        (_("Move"), moved),
        (_("Put on"), on),
        (_("Recolour"), counties),
        (_("Forts"), forts),
    )
    sections = filled(
        *(
            Section(title, [Line(text, lead, ticked_off=True) for lead, text in some], small=True)
            for title, some in lists
        )
    )
    summary = [_("From an empty wall map.")]
    if since is not None:
        summary = [_("From the last checklist: “{title}”.", title=after_turn(_("Wall checklist"), since))]
    summary += [_("The map itself has been redrawn: print the public map again.")] * (
        was.edition not in (0, now.edition)
    )
    summary += [_("Nothing changes on the wall.")] * (not sections)
    return Document(_heading(view, _("Wall checklist")), list(map(Line, summary)), None, sections)


def chronicle(bulletin: Bulletin) -> WarDocument:
    view = bulletin.view
    heading = _heading(view, _("Chronicle"))
    if view.rules.settings.fog != "open":
        return Document(heading, [Line(_("Fog lies over the land, and no news comes through it."))], None, [])
    names, was, now = Names(view), *(_holders(one) for one in (bulletin.before, view))
    held, had = Counter(now.values()), Counter(was.values())
    seen = Counter(token.faction for token in view.tokens.values())
    rows = [
        (
            names.faction(key),
            str(held[key]) + (f" ({held[key] - had[key]:+})" if held[key] != had[key] else ""),
            listed(view.board.provinces[one].name for one, holder in _whole(view).items() if holder == key),
            str(seen[key]),
        )
        for key in sorted(view.factions, key=lambda key: (-held[key], key))
        if held[key] or had[key] or seen[key]
    ]
    news = list(_conquests(bulletin, names)) if bulletin.turn else [_("The war is about to begin.")]
    columns = (_("Faction"), _("Counties"), _("Whole provinces"), _("Units in sight"))
    sections = filled(
        Section(_("Hosts on the march"), list(map(Line, _hosts(bulletin, names)))),
        Section(_("How the realms stand"), table=Table(columns, (30, 14, 38, 18), rows)),
    )
    return Document(heading, [Line("", _("Hear ye!")), *map(Line, news)], None, sections)


def _holders(view: View) -> dict[str, str | None]:
    return {code: county.holder for code, county in view.counties.items()}


def _whole(view: View) -> dict[str, str | None]:
    """The provinces that have one holder."""
    found: dict[str, set[str | None]] = defaultdict(set)
    for code, holder in _holders(view).items():
        found[view.board.sectors[code].province or ""].add(holder)
    return {key: found[key].pop() for key in view.board.provinces if len(found[key]) == 1}


def _conquests(bulletin: Bulletin, names: Names) -> Iterator[str]:
    view, board, was = bulletin.view, bulletin.view.board, _holders(bulletin.before)
    changes: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
    for code, holder in _holders(view).items():
        if holder != was[code]:
            changes[holder, was[code]].append(code)
    for code in in_code_order(code for codes in changes.values() for code in codes if code in board.capitals):
        yield _(
            "A capital has fallen! Over {county}, in the province “{province}”, flies a new banner: {faction}.",
            county=names.sector(code),
            province=board.provinces[board.sectors[code].province or ""].name,
            faction=names.faction(view.counties[code].holder),
        )
    for (holder, former), codes in changes.items():
        places, faction = listed(map(names.sector, codes)), names.faction(holder)
        if holder is None:
            yield _("Nobody now holds {counties}.", counties=places)
        elif former is None:
            yield _("“{faction}” claims land that nobody held: {counties}.", faction=faction, counties=places)
        else:
            yield _(
                "“{faction}” takes from “{former}”: {counties}.",
                faction=faction,
                former=names.faction(former),
                counties=places,
            )
    earlier = _whole(bulletin.before)
    for key, holder in _whole(view).items():
        if holder and earlier.get(key) != holder:
            yield _(
                "“{faction}” now holds the whole province “{province}”.",
                faction=names.faction(holder),
                province=board.provinces[key].name,
            )
    for key in sorted(set(filter(None, was.values())) - set(_holders(view).values())):
        yield _("“{faction}” has lost its last county.", faction=names.faction(key))
    if not changes:
        yield _("No county has changed hands this turn.")


def _hosts(bulletin: Bulletin, names: Names) -> Iterator[str]:
    """Where newly come units stand outside their own lands."""
    view, come = bulletin.view, defaultdict(list)
    for code, token in view.tokens.items():
        old, county = bulletin.before.tokens.get(code), bulletin.before.counties.get(token.at)
        if (not old or old.at != token.at) and (not county or county.holder != token.faction):
            come[token.faction, token.at].append(code)
    for faction, at in sorted(come, key=lambda pair: (-len(come[pair]), pair)):
        codes, name, sector = come[faction, at], names.faction(faction), names.sector(at)
        if view.board.is_sea(at):
            yield _(
                "Sails of “{faction}” are seen in {sector}: {units}.", faction=name, sector=sector, units=listed(codes)
            )
        else:
            yield ngettext(
                "“{faction}” has brought {n} unit to {sector}: {units}.",
                "“{faction}” has brought {n} units to {sector}: {units}.",
                len(codes),
                faction=name,
                sector=sector,
                units=listed(codes),
            )
