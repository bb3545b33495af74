"""A game and a turn as plain data. Scripts rely on the keys: add to them, never change them."""

import msgspec

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.state import County, Estate, Game, State, Unit
from voevoda.war.rules.turn.economy import income_of, room_in
from voevoda.war.rules.turn.resolve import Turn

JsonObject = dict[str, object]


def game_json(game: Game) -> JsonObject:
    """Return what `voevoda show --json` prints."""
    state = game.state
    data: JsonObject = {
        "title": str(state.title),
        "rules": "war",
        "turn": state.turn,
        "settings": msgspec.to_builtins(game.rules.settings),
        "units": {code: _unit_json(state.units[code]) for code in in_code_order(state.units)},
        "counties": {code: _county_json(county, state.turn) for code, county in state.counties.items()},
        "factions": {key: _faction_json(game, key) for key in state.factions},
        "cards": {serial: _card_json(game, serial) for serial in in_code_order(state.cards)},
        "peace": state.peace,
        "alliances": state.alliances,
        "pacts": msgspec.to_builtins(state.pacts),
    }
    if game.rules.settings.abilities:
        data["items"] = _items_json(state)
        data["effects"] = msgspec.to_builtins(state.spells)
    return data


def turn_json(turn: Turn, *, committed: bool) -> JsonObject:
    """Return what `voevoda resolve --json` prints."""
    return {
        "turn": turn.number,
        "committed": committed,
        "steps": msgspec.to_builtins(turn.steps),
        "questions": msgspec.to_builtins(turn.questions),
        "unused_rulings": msgspec.to_builtins(turn.unused_rulings),
        "without_cards": turn.units_without_cards,
    }


def _unit_json(unit: Unit) -> JsonObject:
    return {
        "faction": unit.faction,
        "kind": unit.kind,
        "strength": unit.strength,
        "at": unit.at,
        "hidden": unit.hidden,
        "aboard": unit.aboard,
        "name": str(unit.name),
        "owner": str(unit.owner),
    }


def _county_json(county: County, turn: int) -> JsonObject:
    return {
        "holder": county.holder,
        "fort": county.fort,
        "enterprises": {enterprise.name.en: enterprise.kind for enterprise in county.enterprises},
        "idle": [enterprise.name.en for enterprise in county.enterprises if enterprise.idle_until >= turn],
        "pillage_due": list(county.pillage_due),
    }


def _faction_json(game: Game, key: str) -> JsonObject:
    state = game.state
    faction = state.factions[key]
    estate = state.estates[key]
    data: JsonObject = {
        "name": str(faction.name),
        "colour": faction.colour,
        "emblem": faction.emblem,
        "wild": faction.wild,
        "treasury": estate.treasury,
        "technologies": list(estate.technologies),
        "retired": faction.retired,
        "income": income_of(state, game.rules, key),
        "barracks": room_in(state, game.rules, key, "barracks")._asdict(),
        "shipyards": room_in(state, game.rules, key, "shipyard")._asdict(),
        "ledger": _ledger_json(estate),
    }
    if game.rules.settings.abilities:
        data["energy"] = estate.energy
    return data


def _ledger_json(estate: Estate) -> list[JsonObject]:
    """Return the latest lines of a ledger, after one that sums up all the earlier ones."""
    earlier_total = estate.treasury - sum(line.amount for line in estate.ledger)
    brought_forward = LedgerLine(turn=0, kind="brought-forward", amount=earlier_total)
    return [msgspec.structs.asdict(line) for line in (brought_forward, *estate.ledger)]


def _card_json(game: Game, serial: str) -> JsonObject:
    card = game.state.cards[serial]
    data: JsonObject = {"faction": card.faction, "operation": card.operation, "spent": card.spent}
    if card.operation in game.rules.abilities:
        data["owners"] = game.owners_of(serial)
        data["bonuses"] = card.bonuses
    return data


def _items_json(state: State) -> JsonObject:
    return {
        code: {"name": str(item.name), "at": state.place_of(item), "bearer": item.bearer}
        for code, item in state.items.items()
    }
