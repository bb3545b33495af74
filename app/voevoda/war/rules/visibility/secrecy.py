"""Builds each reader's views and reports (section I).

They are built by allow-list: nothing reaches a faction unless it is copied in here by name. So a new field of the state
is a secret until someone decides otherwise.
"""

from collections.abc import Container, Iterable, Iterator, Mapping

from msgspec.structs import astuple, replace

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Place
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Card, form_head_of, latest_cards
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.rulings import BoxRuling, DisbandUnits, GiveCounty, Ruling, RulingOnBox
from voevoda.war.rules.model.state import County, Game, Prelude, Unit
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.economy import purses_of, room_in
from voevoda.war.rules.visibility.ability_visibility import (
    abilities_held_by,
    items_seen,
    spells_felt_by,
    spells_known_to,
    units_of,
)
from voevoda.war.rules.visibility.changes import Changes
from voevoda.war.rules.visibility.comparison import Views, faction_changes, public_gifts, world_changes
from voevoda.war.rules.visibility.dealings import after_dealings, opening_for_all, units_raised
from voevoda.war.rules.visibility.fog import sectors_in_sight
from voevoda.war.rules.visibility.own_events import own_events
from voevoda.war.rules.visibility.routes import routes_of_faction
from voevoda.war.rules.visibility.view import BattleNews, Bulletin, Dossier, KnownCounty, Report, Token, Verdict, View

_NEVER_SEEN = 0  # as the turn in which a county was last seen


# Views of the map.


def master_view(game: Game, on_border: Mapping[str, str] | None = None) -> View:
    """Return the map with all its secrets. `on_border` has the sector that each unit on a border was making for."""
    on_border = on_border or {}
    # A passenger is on the border if its fleet is.
    tokens = [_full_token(unit, on_border.get(unit.aboard or unit.code)) for unit in game.state.units.values()]
    counties = {code: _full_holding(county) for code, county in game.state.counties.items()}
    return _make_view(game, counties, tokens, items_seen(game, faction=None, sight=None))


def faction_view(game: Game, faction: str | None) -> View:
    """Return the map as a faction knows it. With no faction it is what everyone knows: under fog, the bare map."""
    sight = _sight_of(game, faction)
    counties = _counties_seen(game, faction, sight)
    tokens = _tokens_seen(game, faction, sight)
    return _make_view(game, counties, tokens, items_seen(game, faction, sight))


def _sight_of(game: Game, faction: str | None) -> set[str]:
    if faction:
        return sectors_in_sight(game, faction)
    return set(game.board.sectors) if game.rules.settings.fog == "open" else set()


def _counties_seen(game: Game, faction: str | None, sight: Container[str]) -> dict[str, KnownCounty]:
    """Return the faction's own counties in full, and of each other its fort, ruler and known holder (I1, I5)."""
    last_seen = game.state.estates[faction].last_seen if faction else {}
    counties = {}
    for code, county in game.state.counties.items():
        if faction and county.holder == faction:
            counties[code] = _full_holding(county)
        elif code in sight:
            counties[code] = KnownCounty(county.holder, county.fort, ruler=county.ruler)
        elif sighting := last_seen.get(code):
            counties[code] = KnownCounty(sighting.holder, county.fort, seen=sighting.turn, ruler=county.ruler)
        else:
            counties[code] = KnownCounty(None, county.fort, seen=_NEVER_SEEN, ruler=county.ruler)
    return counties


def _tokens_seen(game: Game, faction: str | None, sight: Container[str]) -> list[Token]:
    """Return a faction's own units in full, and the others that it sees or carries as they are shown (I1, I2)."""
    units = game.state.units
    tokens = []
    for unit in units.values():
        if unit.faction == faction:
            tokens.append(_full_token(unit))
            continue
        is_seen = unit.in_the_open and unit.at in sight
        is_carried = unit.aboard is not None and units[unit.aboard].faction == faction
        if is_seen or is_carried:
            tokens.append(shown_token(game, unit))
    return tokens


def shown_token(game: Game, unit: Unit) -> Token:
    """Return a unit as it is shown to a reader who does not know its secrets (I1, K3)."""
    return Token(unit.code, unit.faction, game.rules.shown_kind(unit.kind), unit.at, aboard=unit.aboard)


def _full_token(unit: Unit, towards: str | None = None) -> Token:
    """Return a unit with its secrets, as the master and its own faction see it."""
    return Token(
        code=unit.code,
        faction=unit.faction,
        kind=unit.kind,
        at=unit.at,
        towards=towards,
        strength=unit.strength,
        hidden=unit.hidden,
        aboard=unit.aboard,
        name=unit.name,
        owner=unit.owner,
    )


def _full_holding(county: County) -> KnownCounty:
    """Return a county with its secrets, as the master and its holder see it."""
    next_pillage = min(county.pillage_due, default=None)
    return KnownCounty(
        county.holder, county.fort, pillage_due=next_pillage, enterprises=county.enterprises, ruler=county.ruler
    )


def _make_view(game: Game, counties: dict[str, KnownCounty], tokens: Iterable[Token], items: dict[str, Item]) -> View:
    tokens_in_order = sorted(tokens, key=lambda token: code_key(token.code))
    return View(
        title=game.state.title,
        turn=game.state.turn,
        board=game.board,
        rules=game.rules,
        factions=game.state.factions,
        counties=counties,
        tokens={token.code: token for token in tokens_in_order},
        items=items,
        people=game.state.people,
    )


# Reports for one faction.


def opening_report(game: Game, faction: str) -> Report:
    """Return what a faction has and knows as a turn opens, with no news of the turn before."""
    from voevoda.war.rules.turn.resolve import spells_at_turn_start  # a view alone does not need the engine

    state = game.state
    estate = state.estates[faction]
    abilities = abilities_held_by(game, faction)
    operation_serials = in_code_order(
        serial
        for serial, card in state.cards.items()
        if card.faction == faction and not card.spent and serial not in abilities
    )
    friends = [other for other in state.factions if other != faction and not game.stances.at_war(faction, other)]
    return Report(
        faction=faction,
        turn=None,
        view=faction_view(game, faction),
        findings=estate.findings,
        purses=purses_of(game, faction),
        technologies=estate.technologies,
        operation_cards={serial: state.cards[serial].operation for serial in operation_serials},
        card_owners={
            serial: owner for serial in (*operation_serials, *abilities) if (owner := state.cards[serial].owner)
        },
        rooms={kind: room_in(state, game.rules, faction, kind) for kind in game.rules.raising_enterprises},
        stances={friend: game.stances.between(faction, friend) for friend in friends},
        pacts=tuple(pact for pact in state.pacts if faction in (pact.one, pact.other)),
        messages=tuple(message.text for message in state.messages if message.to in ("", faction)),
        energy=estate.energy,
        energy_ledger=estate.energy_ledger,
        abilities=abilities,
        spells=spells_known_to(game, faction, spells_at_turn_start(game)),
    )


def turn_report(turn: Turn, faction: str) -> Report:
    """Return a faction's news of a turn, with what it has and knows as the next one opens."""
    before = turn.before
    own_units = units_of(before, faction)
    lost_units = in_code_order(own_units - turn.state.units.keys())
    events = own_events(turn, faction, own_units)
    battles = tuple(known_battles(turn, faction, own_units))
    # To learn of a capture, the faction must have seen the county both before and after the turn. Of a county that has
    # only now come into sight, it does not know the former holder.
    watched = sectors_in_sight(before, faction) & sectors_in_sight(turn.after, faction)
    rulings = [step.ruling for step in turn.steps if isinstance(step, steps.Overruled)]
    new_spells = [step.spell for step in turn.steps if isinstance(step, steps.Cast)]
    card_changes = tuple(change for change in turn.card_changes if change.faction == faction)
    written_for = {change.head for change in card_changes}
    report = opening_report(turn.after, faction)
    return replace(
        report,
        turn=turn.number,
        routes=tuple(routes_of_faction(before, events, faction)),
        cards=tuple(card for head, card in turn.cards.items() if before.faction_of(head) == faction),
        without_cards=tuple(code for code in turn.units_without_cards if code in own_units and code not in written_for),
        events=events,
        battles=battles,
        captures=tuple(_known_captures(turn, faction, watched)),
        lost=tuple(_full_token(before.state.units[code]) for code in lost_units),
        rulings=tuple(_own_rulings(rulings, faction, own_units)),
        felt=spells_felt_by(before, faction, new_spells),
        verdicts=tuple(_verdicts(rulings, {battle.place for battle in battles}, watched)),
        changes=_changes_known_to(faction, before, report.view),
        card_changes=card_changes,
    )


def _changes_known_to(faction: str, played: Game, after: View) -> Changes:
    """Return what a faction sees to have been changed between the last turn and the playing of this one (I6)."""
    if played.prelude is None or _is_setting_up(played.prelude, played):
        return Changes()
    dealt = after_dealings(played.prelude, played)
    views = _views_of_prelude(faction, played.prelude, dealt, played, after)
    return faction_changes(views, _holdings_report(dealt, faction), _holdings_report(played, faction))


def _is_setting_up(prelude: Prelude, played: Game) -> bool:
    """Return whether the master has filled an empty map for turn 1. Nobody ever saw it empty, so that is no news."""
    opening = prelude.opening.state
    placed_by_master = played.state.units.keys() - units_raised(prelude)
    return opening.turn == 1 and not opening.units and bool(placed_by_master)


def _holdings_report(game: Game, faction: str) -> Report:
    """Return a faction's opening report with only the spells that last, since passive ones follow units about."""
    return replace(opening_report(game, faction), spells=spells_known_to(game, faction, game.state.spells))


def _views_of_prelude(reader: str | None, prelude: Prelude, dealt: Game, played: Game, after: View) -> Views:
    games = (opening_for_all(prelude, played), dealt, played)
    sights = [_sight_of(game, reader) for game in games]
    # A sector that one of the maps does not have need only be seen on the other.
    unseen = [game.board.sectors.keys() - sight for game, sight in zip(games, sights, strict=True)]
    watched = set().union(*sights).difference(*unseen)
    opening_view, dealt_view, played_view = (faction_view(game, reader) for game in games)
    return Views(opening_view, dealt_view, played_view, after, watched, units_raised(prelude), _never_shown(played))


def _never_shown(played: Game) -> set[str]:
    """Return the units that are hidden or aboard as turn 1 is played.

    The master sets a game up by changing it in turn 1, so perhaps nobody has seen the position that it was made with.
    """
    if played.state.turn > 1:
        return set()
    return {code for code, unit in played.state.units.items() if not unit.in_the_open}


def known_battles(turn: Turn, faction: str, own_units: set[str]) -> Iterator[BattleNews]:
    """Yield the battles that these units fought in or ended up beside, and those on their faction's ground (I3)."""
    ground = {code for code, county in turn.before.state.counties.items() if county.holder == faction}
    ground |= {unit.at for unit in turn.state.units.values() if unit.code in own_units}
    for step in turn.steps:
        if not isinstance(step, steps.Battle):
            continue
        is_near = not ground.isdisjoint(step.place)
        if is_near or any(piece.unit in own_units or piece.passenger in own_units for piece in step.pieces):
            yield _battle_news(turn.before, step, own_units)


def _battle_news(before: Game, battle: steps.Battle, own_units: Container[str]) -> BattleNews:
    """Return who fought, fell and won. A faction hears of a passenger only if it owns or carries it (I2, I3)."""
    piece_of_unit = {}
    fort_faction = None
    for piece in battle.pieces:
        if piece.unit:
            piece_of_unit[piece.unit] = piece
        else:
            fort_faction = piece.faction
        if piece.passenger and (piece.passenger in own_units or piece.unit in own_units):
            piece_of_unit[piece.passenger] = piece
    codes = in_code_order(piece_of_unit)
    return BattleNews(
        place=battle.place,
        fought=tuple((code, before.state.units[code].faction) for code in codes),
        fell=tuple(code for code in codes if piece_of_unit[code].falls),
        winners=battle.sides[0].factions if battle.won else (),
        fort=fort_faction,
    )


def _known_captures(turn: Turn, faction: str, watched: Container[str]) -> Iterator[steps.Captured]:
    """Yield the captures of the counties that a faction watched, won or lost (I5)."""
    for step in turn.steps:
        if isinstance(step, steps.Captured) and (step.county in watched or faction in (step.former, step.faction)):
            # Every capture cites the same rule, so that one by a ruling does not show.
            yield replace(step, rule="war.C1")


def _own_rulings(rulings: Iterable[Ruling], faction: str, own_units: set[str]) -> Iterator[RulingOnBox | DisbandUnits]:
    """Yield the rulings on a faction's own cards and units. A reason is left in only if the master shared it (T5)."""
    own_heads = {*own_units, form_head_of(faction)}
    for ruling in rulings:
        if isinstance(ruling, BoxRuling):
            is_own = ruling.box.head in own_heads
        elif isinstance(ruling, DisbandUnits):
            is_own = ruling.faction == faction
        else:
            continue
        if is_own:
            yield ruling if ruling.shared else replace(ruling, reason="")


def _verdicts(rulings: Iterable[Ruling], battles: Container[Place], watched: Container[str]) -> list[Verdict]:
    """Return the shared reasons of the rulings on these battles and counties (T5)."""
    verdicts = set()
    for ruling in rulings:
        if not ruling.shared or isinstance(ruling, BoxRuling | DisbandUnits):
            continue
        if isinstance(ruling, GiveCounty):
            if ruling.county in watched:
                verdicts.add(Verdict((ruling.county,), ruling.reason, on_battle=False))
        elif ruling.place in battles:
            verdicts.add(Verdict(ruling.place, ruling.reason, on_battle=True))
    # They are sorted because rulings on strengths come in the order of a line, which is a secret.
    return sorted(verdicts, key=astuple)


# Reports for everyone, and for the master.


def make_bulletin(before: Game, after: Game) -> Bulletin:
    """Return the news that is cried to everyone: the public map before a turn, and after it."""
    was_turn_played = after.state.turn > before.state.turn
    turn = before.state.turn if was_turn_played else None
    view = faction_view(after, None)
    if before.prelude is None or _is_setting_up(before.prelude, before) or not was_turn_played:
        earlier_view = faction_view(before, None)
        return Bulletin(turn, earlier_view, view, opening=earlier_view)
    views = _views_of_prelude(None, before.prelude, after_dealings(before.prelude, before), before, view)
    return Bulletin(turn, views.played, view, views.opening, world_changes(views, None), public_gifts(views))


def make_dossier(game: Game, turn: Turn | None, cards: Iterable[Card]) -> Dossier:
    """Return all that the master knows of a game, of the turn that led to it, and of the cards for the next."""
    state = game.state
    return Dossier(
        turn=turn.number if turn else None,
        view=master_view(game),
        reports=[opening_report(game, faction) for faction in state.factions],
        peace=state.peace,
        alliances=state.alliances,
        steps=turn.steps if turn else (),
        played_on=master_view(turn.before if turn else game),
        cards=tuple(latest_cards(cards).values()),
        spent=tuple(in_code_order(serial for serial, card in state.cards.items() if card.spent)),
        standing=state.standing,
        pillage={code: county.pillage_due for code, county in state.counties.items() if county.pillage_due},
        spells=state.spells,
    )
