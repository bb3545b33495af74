"""A game and a turn as plain data. Scripts rely on the keys: add to them, never change them."""

import msgspec

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.state import Estate, Game
from voevoda.war.rules.turn.economy import income_of, room_in
from voevoda.war.rules.turn.resolve import Turn


def game_json(game: Game) -> dict[str, object]:
    state = game.state
    return {
        "title": str(state.title),
        "rules": "war",
        "turn": state.turn,
        "settings": msgspec.to_builtins(game.rules.settings),
        "units": {
            unit.code: {
                "faction": unit.faction,
                "kind": unit.kind,
                "strength": unit.strength,
                "at": unit.at,
                "hidden": unit.hidden,
                "aboard": unit.aboard,
                "name": str(unit.name),
                "owner": str(unit.owner),
            }
            for unit in map(state.units.__getitem__, in_code_order(state.units))
        },
        "counties": {
            code: {
                "holder": county.holder,
                "fort": county.fort,
                "enterprises": {one.name.en: one.kind for one in county.enterprises},
                "idle": [one.name.en for one in county.enterprises if one.idle_until >= state.turn],
                "pillage_due": list(county.pillage_due),
            }
            for code, county in state.counties.items()
        },
        "factions": {
            key: {
                "name": str(faction.name),
                "colour": faction.colour,
                "emblem": faction.emblem,
                "wild": faction.wild,
                "treasury": state.estates[key].treasury,
                "technologies": list(state.estates[key].technologies),
                "retired": faction.retired,
                "income": income_of(state, game.rules, key),
                "barracks": room_in(state, game.rules, key, "barracks")._asdict(),
                "shipyards": room_in(state, game.rules, key, "shipyard")._asdict(),
                "ledger": _ledger_json(state.estates[key]),
            }
            | ({"energy": state.estates[key].energy} if game.rules.settings.abilities else {})
            for key, faction in state.factions.items()
        },
        "cards": {serial: _card_json(game, serial) for serial in in_code_order(state.cards)},
        "peace": state.peace,
        "alliances": state.alliances,
        "pacts": msgspec.to_builtins(state.pacts),
    } | (_abilities_json(game) if game.rules.settings.abilities else {})


def _card_json(game: Game, serial: str) -> dict[str, object]:
    card = game.state.cards[serial]
    terms = (
        {"owners": game.owners_of(serial), "bonuses": card.bonuses} if card.operation in game.rules.abilities else {}
    )
    return {"faction": card.faction, "operation": card.operation, "spent": card.spent, **terms}


def _abilities_json(game: Game) -> dict[str, object]:
    state = game.state
    return {
        "items": {
            code: {"name": str(item.name), "at": state.place_of(item), "bearer": item.bearer}
            for code, item in state.items.items()
        },
        "effects": msgspec.to_builtins(state.spells),
    }


def _ledger_json(estate: Estate) -> list[dict[str, object]]:
    earlier = LedgerLine(0, "brought-forward", estate.treasury - sum(line.amount for line in estate.ledger))
    return [msgspec.structs.asdict(line) for line in (earlier, *estate.ledger)]


def turn_json(turn: Turn, *, committed: bool) -> dict[str, object]:
    return {
        "turn": turn.number,
        "committed": committed,
        "steps": msgspec.to_builtins(turn.steps),
        "questions": msgspec.to_builtins(turn.questions),
        "unused_rulings": msgspec.to_builtins(turn.unused_rulings),
        "without_cards": turn.without_cards,
    }
