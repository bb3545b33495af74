"""Builds views and reports (section I). Nothing reaches a faction unless it is copied in here by name."""

from collections.abc import Container, Iterable, Iterator, Mapping

from msgspec.structs import astuple, replace

from voevoda.base.codes import code_key, in_code_order
from voevoda.maps.model.board import Place
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Box, Card, Embark, Move, form_of, stack
from voevoda.war.rules.model.facts import Item
from voevoda.war.rules.model.faults import Fault
from voevoda.war.rules.model.rulings import BoxRuling, DisbandUnits, GiveCounty, Ruling
from voevoda.war.rules.model.state import County, Game, Unit
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.turn.economy import income_of, room_in
from voevoda.war.rules.turn.resolve import Turn, spells_at_dawn
from voevoda.war.rules.visibility.ability_visibility import felt_by, held_by, items_seen, known_to, news_of, own_step
from voevoda.war.rules.visibility.fog import in_sight
from voevoda.war.rules.visibility.view import (
    BattleNews,
    Bulletin,
    Dossier,
    Holding,
    Report,
    Route,
    Token,
    Verdict,
    View,
)

# Each of these says only what the card's own faction may know.
_OWN_CARD_STEPS = (
    steps.Waited, steps.Voided, steps.Skipped, steps.Moved, steps.MetOnBorder, steps.Boarded, steps.Loaded,
    steps.Landed, steps.PillageBegun, steps.HidItself, steps.Played, steps.ActionsGranted, steps.Boosted,
    steps.Breached, steps.Camouflaged, steps.Scouted, steps.Sabotaged, steps.FoundNothing,
    steps.Paid, steps.Fired, steps.Cast, steps.Asked,
)  # fmt: skip


def master_view(game: Game, on_border: Mapping[str, str] | None = None) -> View:
    tokens = (_own_token(unit, (on_border or {}).get(unit.aboard or unit.code)) for unit in game.state.units.values())
    counties = {code: _own_holding(county) for code, county in game.state.counties.items()}
    return _view(game, counties, tokens, items_seen(game, None, None))


def faction_view(game: Game, faction: str | None) -> View:
    """With no faction, what everyone knows. Under fog that is the bare map."""
    state = game.state
    fog = game.rules.settings.fog != "open"
    sight = in_sight(game, faction) if faction else set() if fog else set(game.board.sectors)
    last_seen = state.estates[faction].last_seen if faction else {}
    counties = {}
    for code, county in state.counties.items():
        if faction and county.holder == faction:
            counties[code] = _own_holding(county)
        elif code in sight:
            counties[code] = Holding(county.holder, county.fort)
        elif sighting := last_seen.get(code):
            counties[code] = Holding(sighting.holder, county.fort, seen=sighting.turn)
        else:
            counties[code] = Holding(None, county.fort, seen=0)
    tokens = []
    for unit in state.units.values():
        if unit.faction == faction:
            tokens.append(_own_token(unit, None))
        elif (unit.in_the_open and unit.at in sight) or (unit.aboard and state.units[unit.aboard].faction == faction):
            shown = "army" if unit.kind in ("scouts", "bluff") else unit.kind
            tokens.append(Token(unit.code, unit.faction, shown, unit.at, aboard=unit.aboard))
    return _view(game, counties, tokens, items_seen(game, faction, sight))


def _view(game: Game, counties: dict[str, Holding], tokens: Iterable[Token], items: dict[str, Item]) -> View:
    by_code = {token.code: token for token in sorted(tokens, key=lambda token: code_key(token.code))}
    return View(
        game.state.title, game.state.turn, game.board, game.rules, game.state.factions, counties, by_code, items
    )


def _own_token(unit: Unit, towards: str | None) -> Token:
    secrets = (unit.strength, unit.hidden, unit.aboard, unit.name, unit.owner)
    return Token(unit.code, unit.faction, unit.kind, unit.at, towards, *secrets)


def _own_holding(county: County) -> Holding:
    return Holding(county.holder, county.fort, None, min(county.pillage_due, default=None), county.enterprises)


def routes_of(game: Game, done: Iterable[Step]) -> list[Route]:
    """The arrows for these steps of a turn that began as `game`."""
    routes = []
    for step in done:
        match step:
            case steps.Moved():
                leg = (step.box.head, step.origin, step.to, "move")
            case steps.Displaced():
                leg = (step.unit, step.origin, step.to, "move")
            case steps.MetOnBorder():
                leg = (step.box.head, step.origin, step.towards, "border")
            case steps.Boarded():
                leg = (step.box.head, step.origin, step.sector, "ferry")
            case steps.Landed():
                leg = (step.passenger, step.origin, step.county, "ferry")
            case steps.Voided(action=Move(str(to)) | Embark(str(to)), at=str(at)) if to != at:
                if step.fault is Fault.SPOILED:
                    continue  # it was written for a place that the unit never reached
                leg = (step.box.head, at, to, "void")
            case _:
                continue
        routes.append(Route(leg[0], game.state.units[leg[0]].faction, *leg[1:]))
    return routes


def opening_report(game: Game, faction: str) -> Report:
    state, estate = game.state, game.state.estates[faction]
    unspent = in_code_order(s for s, card in state.cards.items() if card.faction == faction and not card.spent)
    abilities = held_by(game, faction)
    return Report(
        faction,
        None,
        faction_view(game, faction),
        findings=estate.findings,
        treasury=estate.treasury,
        technologies=estate.technologies,
        operation_cards={serial: state.cards[serial].operation for serial in unspent if serial not in abilities},
        ledger=estate.ledger,
        income=income_of(state, game.rules, faction),
        barracks=room_in(state, game.rules, faction, "barracks"),
        shipyards=room_in(state, game.rules, faction, "shipyard"),
        stances={
            key: game.stances.between(faction, key)
            for key in state.factions
            if key != faction and not game.stances.at_war(faction, key)
        },
        pacts=tuple(pact for pact in state.pacts if faction in (pact.one, pact.other)),
        messages=tuple(message.text for message in state.messages if message.to in ("", faction)),
        energy=estate.energy,
        energy_ledger=estate.energy_ledger,
        abilities=abilities,
        spells=known_to(game, faction, spells_at_dawn(game)),
    )


def turn_report(turn: Turn, faction: str) -> Report:
    before = turn.before
    own = {code for code, unit in before.state.units.items() if unit.faction == faction}
    events = tuple(_own_events(turn, faction, own))
    # Of a county that has only now come into sight, the former holder is not known.
    sight = in_sight(before, faction) & in_sight(turn.after, faction)
    battles = tuple(_battles(turn, faction, own))
    rulings = [step.ruling for step in turn.steps if isinstance(step, steps.Overruled)]
    return replace(
        opening_report(turn.after, faction),
        turn=turn.number,
        routes=tuple(route for route in routes_of(before, events) if route.faction == faction),
        cards=tuple(card for head, card in turn.cards.items() if before.faction_of(head) == faction),
        without_cards=tuple(code for code in turn.without_cards if code in own),
        events=events,
        battles=battles,
        captures=tuple(
            replace(step, rule="war.C1")
            for step in turn.steps
            if isinstance(step, steps.Captured) and (step.county in sight or faction in (step.former, step.faction))
        ),
        lost=tuple(_own_token(before.state.units[code], None) for code in in_code_order(own - turn.state.units.keys())),
        rulings=tuple(
            ruling if ruling.shared else replace(ruling, reason="")
            for ruling in rulings
            if (isinstance(ruling, BoxRuling) and ruling.box.head in (*own, form_of(faction)))
            or (isinstance(ruling, DisbandUnits) and ruling.faction == faction)
        ),
        felt=felt_by(before, faction, (step.spell for step in turn.steps if isinstance(step, steps.Cast))),
        verdicts=tuple(_verdicts(rulings, {battle.place for battle in battles}, sight)),
    )


def _verdicts(rulings: Iterable[Ruling], battles: Container[Place], sight: Container[str]) -> list[Verdict]:
    """Sorted, since rulings on strengths come in the order of a line."""
    found = set()
    for ruling in (ruling for ruling in rulings if ruling.shared and not isinstance(ruling, BoxRuling)):
        if isinstance(ruling, GiveCounty):
            found |= {Verdict((ruling.county,), ruling.reason, on_battle=False)} if ruling.county in sight else set()
        elif not isinstance(ruling, DisbandUnits) and ruling.place in battles:
            found.add(Verdict(ruling.place, ruling.reason, on_battle=True))
    return sorted(found, key=astuple)


def bulletin(before: Game, after: Game) -> Bulletin:
    turn = before.state.turn if after.state.turn > before.state.turn else None
    return Bulletin(turn, faction_view(before, None), faction_view(after, None))


def dossier(game: Game, turn: Turn | None, cards: Iterable[Card]) -> Dossier:
    """The game as that turn has left it."""
    state = game.state
    return Dossier(
        turn.number if turn else None,
        master_view(game),
        [opening_report(game, faction) for faction in state.factions],
        state.peace,
        state.alliances,
        turn.steps if turn else (),
        master_view(turn.before if turn else game),
        tuple(stack(cards).values()),
        tuple(in_code_order(serial for serial, card in state.cards.items() if card.spent)),
        state.standing,
        {code: county.pillage_due for code, county in state.counties.items() if county.pillage_due},
        state.spells,
    )


def _own_events(turn: Turn, faction: str, own: set[str]) -> Iterator[Step]:
    heads = {*own, form_of(faction)}
    held = {code for code, county in turn.state.counties.items() if county.holder == faction}
    for step in turn.steps:
        if isinstance(step, _OWN_CARD_STEPS) and step.box.head in heads:
            yield from filter(None, [own_step(turn.before, step, own)])
        elif isinstance(step, steps.Boarded) and step.fleet in own:
            # Of an ally's card, not even the box is told, nor where the unit came from.
            yield steps.Boarded("war.S2", Box(step.box.head, 0), step.fleet, step.sector, step.sector)
        elif isinstance(step, steps.Landed) and step.passenger in own:
            yield replace(step, rule="war.S4", box=Box(step.box.head, 0))
        elif (isinstance(step, steps.Revealed | steps.Stopped | steps.Disbanded) and step.unit in own) or (
            isinstance(step, steps.Razed) and step.county in held
        ):
            yield step
        elif news := news_of(turn.before, step, faction, own):
            yield news


def _battles(turn: Turn, faction: str, own: set[str]) -> Iterator[BattleNews]:
    """A faction knows of a battle that it fought in, or that was on its ground or beside its units."""
    ground = {code for code, county in turn.before.state.counties.items() if county.holder == faction}
    ground |= {unit.at for unit in turn.state.units.values() if unit.faction == faction}
    for battle in turn.steps:
        if not isinstance(battle, steps.Battle):
            continue
        pieces = battle.pieces
        if ground.isdisjoint(battle.place) and not any(p.faction == faction or p.passenger in own for p in pieces):
            continue
        fought = {piece.unit: piece for piece in pieces if piece.unit}
        fought |= {p.passenger: p for p in pieces if p.passenger and (p.passenger in own or p.faction == faction)}
        codes = in_code_order(fought)
        yield BattleNews(
            battle.place,
            tuple((code, turn.before.state.units[code].faction) for code in codes),
            tuple(code for code in codes if fought[code].falls),
            battle.sides[0].factions if battle.won else (),
            next((piece.faction for piece in pieces if piece.unit is None), None),
        )
