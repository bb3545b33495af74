"""A turn's public news as short headlines, and the standings. They are made from a bulletin, so they tell no secret."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.factions import Faction
from voevoda.base.language import _, ngettext
from voevoda.war.rules.model.kinds import STANDARD_KINDS
from voevoda.war.rules.visibility.changes import Change
from voevoda.war.rules.visibility.view import Bulletin, View
from voevoda.war.text.names import Names, capitalised, comma_list

_MOST_NAMED = 3  # in one headline; any more are counted, and still lit


class Headline(NamedTuple):
    """One piece of news. Each name stands by itself, so none has to be declined."""

    topic: str  # what happened
    subject: str  # where, or to what
    faction: Faction | None = None  # whose news it is
    note: str = ""
    sectors: tuple[str, ...] = ()  # to be lit on the map


class Standing(NamedTuple):
    """A faction's line in the standings."""

    faction: Faction
    counties: int | None  # None under fog
    gain: int = 0  # since the turn before; a loss is below 0


def standings_of(bulletin: Bulletin) -> list[Standing]:
    """Return the factions that are in the game, with the largest first. Under fog they are only listed."""
    view = bulletin.view
    if not _is_open(view):
        return [Standing(faction, counties=None) for faction in view.factions.values()]
    now = _county_counts(view)
    before = _county_counts(_known_opening(bulletin))
    in_sight = {token.faction for token in view.tokens.values()}
    standings = [
        Standing(faction, now[key], now[key] - before[key])
        for key, faction in view.factions.items()
        if now[key] or before[key] or key in in_sight
    ]
    return sorted(standings, key=lambda standing: -now[standing.faction.id])


def conquests_in(bulletin: Bulletin) -> tuple[tuple[str, str | None], ...]:
    """Return each county that was seen to change hands in the turn itself, with its former holder."""
    return tuple((change.subject, change.was) for change in _captures(bulletin))


def headlines_of(bulletin: Bulletin) -> list[Headline]:
    """Return the news, the weightiest first. It opens with a headline on the whole turn, so it is never empty."""
    view = bulletin.view
    captures = _captures(bulletin)
    capitals = [change for change in captures if change.subject in view.board.capitals]
    others = [change for change in captures if change not in capitals]
    return [
        _overview(bulletin),
        *_transfers(_("A capital has fallen"), capitals, view),
        *_transfers(_("Conquest"), others, view),
        *_transfers(_("Land handed over"), bulletin.gifts, view),
        *_whole_provinces(bulletin),
        *_landless_factions(bulletin),
        *_decrees(bulletin),
        *_sightings(bulletin),
        *_marches(bulletin),
    ]


def _is_open(view: View) -> bool:
    return view.rules.settings.fog == "open"


def _known_opening(bulletin: Bulletin) -> View:
    """Return the map as the last turn left it, or as this one began if only then the fog had lifted."""
    return bulletin.opening if _is_open(bulletin.opening) else bulletin.before


def _county_counts(view: View) -> Counter[str | None]:
    return Counter(county.holder for county in view.counties.values())


def _captures(bulletin: Bulletin) -> list[Change[str | None]]:
    before = bulletin.before.counties
    changes = (Change(code, before[code].holder, county.holder) for code, county in bulletin.view.counties.items())
    return [change for change in changes if change.was != change.now]


def _first_few(texts: Sequence[str]) -> str:
    listed = comma_list(texts[:_MOST_NAMED])
    left_out = len(texts) - _MOST_NAMED
    return _("{first} and {n} more", first=listed, n=left_out) if left_out > 0 else listed


def _about_places(topic: str, codes: Iterable[str], view: View, faction: str | None = None, note: str = "") -> Headline:
    sectors = tuple(code for code in in_code_order(set(codes)) if code in view.board.sectors)
    places = [f"{code}\u00a0{view.board.sectors[code].name}".strip() for code in sectors]
    return Headline(topic, _first_few(places), view.factions.get(faction or ""), note, sectors)


def _overview(bulletin: Bulletin) -> Headline:
    if not _is_open(bulletin.view):
        return Headline(_("Fog of war"), _("Fog hides the hosts and the borders"))
    if bulletin.turn is None:
        return Headline(_("Hear ye!"), _("The war is about to begin"))
    topic = _("News of turn {turn}", turn=bulletin.turn)
    if count := len(_captures(bulletin)):
        subject = ngettext("{n} county changed hands", "{n} counties changed hands", count)
        return Headline(topic, subject, note=_("Stripes show the former holder's colour"))
    return Headline(topic, _("No county was conquered"))


def _transfers(topic: str, changes: Iterable[Change[str | None]], view: View) -> Iterator[Headline]:
    """Yield a headline for each pair of a new holder and a former one."""
    names = Names(view)
    counties: dict[tuple[str, str], list[str]] = defaultdict(list)
    for change in changes:
        counties[change.now or "", change.was or ""].append(change.subject)
    for (holder, former), codes in sorted(counties.items()):
        note = _("Former holder: {faction}", faction=names.faction(former)) if former else _("Nobody held this land")
        yield _about_places(topic if holder else _("Left with no holder"), codes, view, holder, note)


def _provinces_held_whole(view: View) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Return the holder and the counties of each province that has only one holder."""
    counties: dict[str, list[str]] = defaultdict(list)
    for code in view.counties:
        if province := view.board.sectors[code].province:
            counties[province].append(code)
    whole = {}
    for province, codes in counties.items():
        holder = view.counties[codes[0]].holder
        if holder and all(view.counties[code].holder == holder for code in codes):
            whole[province] = (holder, tuple(codes))
    return whole


def _whole_provinces(bulletin: Bulletin) -> Iterator[Headline]:
    view = bulletin.view
    before = {key: holder for key, (holder, _codes) in _provinces_held_whole(_known_opening(bulletin)).items()}
    for province, (holder, codes) in _provinces_held_whole(view).items():
        if before.get(province) != holder:
            name = str(view.board.provinces[province].name)
            yield Headline(_("A province is united"), name, view.factions[holder], sectors=codes)


def _landless_factions(bulletin: Bulletin) -> Iterator[Headline]:
    for standing in standings_of(bulletin):
        if standing.counties == 0 and standing.gain < 0:
            counties = _known_opening(bulletin).counties
            lost = [code for code, county in counties.items() if county.holder == standing.faction.id]
            yield _about_places(_("The last land is lost"), lost, bulletin.view, standing.faction.id)


def _decrees(bulletin: Bulletin) -> Iterator[Headline]:
    """Yield the master's changes to the world. Under fog the bulletin has only those that all can see."""
    view = bulletin.view
    changes = bulletin.changes
    topic = _("By the master's will")
    yield from _transfers(topic, changes.holders, view)
    if changes.forts:
        yield _about_places(topic, (fort.subject for fort in changes.forts), view, note=_("The forts have changed"))
    if units := in_code_order({*(unit.subject for unit in changes.units), *changes.moved_units}):
        sectors = tuple(view.tokens[code].at for code in units if code in view.tokens)
        yield Headline(topic, _first_few(units), note=_("Changes among the units"), sectors=sectors)
    for subject, has_changed in (
        (_("The map is redrawn"), changes.map),
        (_("Changes among the factions"), changes.factions),
        (_("Changes among the items"), changes.items),
        (_("The rules are amended"), changes.rules),
    ):
        if has_changed:
            yield Headline(topic, subject, note=_("The chronicle has the details"))


def _sightings(bulletin: Bulletin) -> Iterator[Headline]:
    """Yield the units of the master's own kinds that came into sight or left it, a headline for a faction (K3)."""
    view = bulletin.view
    names = Names(view)
    for topic, seen, unseen in (
        (_("Come into sight"), view, bulletin.before),
        (_("Gone from sight"), bulletin.before, view),
    ):
        notable = [token for token in seen.tokens.values() if token.kind not in STANDARD_KINDS]
        for faction in view.factions:
            if tokens := [token for token in notable if token.faction == faction and token.code not in unseen.tokens]:
                units = _first_few([f"{names.kind(token.kind)}\u00a0{token.code}" for token in tokens])
                yield _about_places(topic, (token.at for token in tokens), view, faction, capitalised(units))


def _marches(bulletin: Bulletin) -> Iterator[Headline]:
    """Yield, for each faction, where its units have newly come that is not its own land."""
    view = bulletin.view
    arrivals = defaultdict(list)
    for code, token in view.tokens.items():
        old_token = bulletin.before.tokens.get(code)
        county = view.counties.get(token.at)
        if (old_token is None or old_token.at != token.at) and (county is None or county.holder != token.faction):
            arrivals[token.faction].append(token)
    for faction, tokens in sorted(arrivals.items()):
        note = _("Units: {codes}", codes=_first_few([token.code for token in tokens]))
        yield _about_places(_("Hosts on the march"), (token.at for token in tokens), view, faction, note)
