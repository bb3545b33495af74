"""A game and a turn as plain data. Scripts rely on the keys: add to them, never change them."""

import msgspec
from msgspec.structs import asdict

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model.facts import Enterprise, LedgerLine, Purse
from voevoda.war.rules.model.goods import COINS, goods_of
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import County, Game, State, Unit
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.turn.economy import purses_of, room_in

JsonObject = dict[str, object]


def game_json(game: Game) -> JsonObject:
    """Return what `voevoda show --json` prints."""
    state = game.state
    purses = {key: purses_of(game, key) for key in state.factions}
    data: JsonObject = {
        "title": str(state.title),
        "rules": "war",
        "turn": state.turn,
        "settings": msgspec.to_builtins(game.rules.settings),
        "units": {code: _unit_json(game, state.units[code]) for code in in_code_order(state.units)},
        "counties": {code: _county_json(game, county) for code, county in state.counties.items()},
        "factions": {key: _faction_json(game, key, purses[key][""]) for key in state.factions},
        "cards": {serial: _card_json(game, serial) for serial in in_code_order(state.cards)},
        "peace": state.peace,
        "alliances": state.alliances,
        "pacts": msgspec.to_builtins(state.pacts),
        "people": {key: _person_json(game, key, purses) for key, person in state.people.items() if not person.gone},
        **_own_rules_json(game.rules),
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


def _own_rules_json(rules: Rules) -> JsonObject:
    """Return the campaign's kinds of unit, resources and kinds of enterprise."""
    kinds = {}
    for key, kind in rules.kinds.items():
        amounts = {"price": rules.price_of(key), "upkeep": rules.upkeep_of(key)}
        kinds[key] = asdict(kind) | {"name": str(kind.name), "shown_as": rules.shown_kind(key)} | amounts
    enterprises = {
        key: {"name": str(name), "price": rules.price_of(key), "income": goods_of(rules.income.get(key, 0))}
        for key, name in rules.enterprises.items()
    }
    resources = {key: {"name": str(name)} for key, name in rules.resources.items()}
    return {"kinds": kinds, "resources": resources, "enterprises": enterprises}


def _unit_json(game: Game, unit: Unit) -> JsonObject:
    return {
        "faction": unit.faction,
        "kind": unit.kind,
        "strength": unit.strength,
        "at": unit.at,
        "hidden": unit.hidden,
        "aboard": unit.aboard,
        "name": str(unit.name),
        "owner": str(unit.owner),
        "person": game.roll.owner(unit.faction, unit.owner) or None,
    }


def _county_json(game: Game, county: County) -> JsonObject:
    turn = game.state.turn
    return {
        "holder": county.holder,
        "fort": county.fort,
        "enterprises": {enterprise.name.en: enterprise.kind for enterprise in county.enterprises},
        "idle": [enterprise.name.en for enterprise in county.enterprises if enterprise.idle_until >= turn],
        "pillage_due": list(county.pillage_due),
        "ruler": str(county.ruler),
        "works": [_enterprise_json(game, county, enterprise) for enterprise in county.enterprises],
    }


def _enterprise_json(game: Game, county: County, enterprise: Enterprise) -> JsonObject:
    return {
        "name": str(enterprise.name),
        "kind": enterprise.kind,
        "owner": str(enterprise.owner),
        "person": game.roll.owner(county.holder, enterprise.owner) or None,
        "income": enterprise.income_under(game.rules),
    }


def _faction_json(game: Game, key: str, purse: Purse) -> JsonObject:
    state = game.state
    faction = state.factions[key]
    estate = state.estates[key]
    data: JsonObject = {
        "name": str(faction.name),
        "colour": faction.colour,
        "emblem": faction.emblem,
        "wild": faction.wild,
        "technologies": list(estate.technologies),
        "retired": faction.retired,
        "barracks": room_in(state, game.rules, key, "barracks")._asdict(),
        "shipyards": room_in(state, game.rules, key, "shipyard")._asdict(),
        **_purse_json(game.rules, purse),
    }
    if game.rules.settings.abilities:
        data["energy"] = estate.energy
    return data


def _person_json(game: Game, key: str, purses: dict[str, dict[str, Purse]]) -> JsonObject:
    person = game.state.people[key]
    estate = game.state.purse(Account(person.faction, key))
    # While people have no purses, what one was given earlier lies unused.
    purse = purses[person.faction].get(key, Purse(estate.goods, ledger=estate.ledger))
    return {"name": str(person.name), "faction": person.faction, "leader": person.leader} | _purse_json(
        game.rules, purse
    )


def _purse_json(rules: Rules, purse: Purse) -> JsonObject:
    """Return a faction's purse, or a person's. The keys that were released tell of coins alone."""
    stock = [resource for resource in rules.resources if resource != COINS]
    return {
        "treasury": purse.goods.get(COINS, 0),
        "income": purse.income.get(COINS, 0),
        "ledger": _ledger_json(purse, COINS),
        "stock": {resource: purse.goods.get(resource, 0) for resource in stock},
        "stock_income": {resource: purse.income.get(resource, 0) for resource in stock},
        "stock_ledgers": {resource: _ledger_json(purse, resource) for resource in stock},
        "upkeep": purse.upkeep,
    }


def _ledger_json(purse: Purse, resource: str) -> list[JsonObject]:
    """Return the latest lines of one resource's ledger, after one that sums up all the earlier ones."""
    lines = [line for line in purse.ledger if line.resource == resource]
    earlier_total = purse.goods.get(resource, 0) - sum(line.amount for line in lines)
    brought_forward = LedgerLine(turn=0, kind="brought-forward", amount=earlier_total)
    return [
        {
            "turn": line.turn,
            "kind": line.kind,
            "amount": line.amount,
            "about": line.about,
            "at_table": line.at_table,
            "name": str(line.name),
        }
        for line in (brought_forward, *lines)
    ]


def _card_json(game: Game, serial: str) -> JsonObject:
    card = game.state.cards[serial]
    data: JsonObject = {"faction": card.faction, "operation": card.operation, "spent": card.spent}
    data["owner"] = str(card.owner)
    data["person"] = game.roll.owner(card.faction, card.owner) or None
    if card.operation in game.rules.abilities:
        data["owners"] = game.owners_of(serial)
        data["bonuses"] = card.bonuses
    return data


def _items_json(state: State) -> JsonObject:
    return {
        code: {"name": str(item.name), "at": state.place_of(item), "bearer": item.bearer}
        for code, item in state.items.items()
    }
