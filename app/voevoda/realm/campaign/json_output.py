"""A view, a turn and a report as plain data. Scripts rely on the keys: add to them, never change them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from voevoda.base.language import Name
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of
from voevoda.realm.rules.model.rules import LETTERS
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import TABLES
from voevoda.realm.rules.turn.resolve import Turn
from voevoda.realm.text.definitions import newly_known

# All that a state's view has of another's records. The rest of their fields are blank, and would mislead.
_SEEN = {
    "states": ("name", "colour", "emblem", "leader", "picture", "stances", "is_out"),
    "cities": ("owner", "at", "name"),
    "forces": ("owner", "at", "is_fleet"),
    "units": ("owner", "force", "people", "weapon", "armour", "gear", "xp"),
    "ships": ("owner", "force", "people", "hull", "hits", "weapon", "weapons", "xp"),
    "caravans": ("owner", "force"),
}


def plain(value: object) -> Any:
    match value:
        case Name():
            return str(value)
        case Fraction():
            return int(value) if value.denominator == 1 else float(value)
        case Struct():
            config = value.__struct_config__
            fields = {key: plain(one) for key, one in asdict(value).items() if key != "changes"}
            return {config.tag_field: config.tag} | fields if config.tag_field else fields
        case dict():
            return {key: plain(one) for key, one in value.items()}
        case tuple() | list():
            return [plain(one) for one in value]
    return value


def view_json(view: View) -> dict[str, Any]:
    world, survey, planet = view.world, Survey(view), view.planet
    tables = {table: plain(getattr(world, table)) for table in TABLES.values() if table != "memories"}
    for table, records in tables.items():
        for code, record in records.items():
            is_foreign = view.reader not in ("", record.get("owner", code)) and table in _SEEN
            shown = (
                _SEEN[table] if is_foreign else [k for k in record if k != "code" and (k != "password" or view.reader)]
            )
            records[code] = {key: record[key] for key in shown}
    cells = [[(x, y) for x in range(planet.width)] for y in range(planet.height)]
    deposits = map(survey.deposit_at, sorted({*planet.deposit_at, *(one.at for one in world.plots.values())}))
    return {
        "title": str(world.title),
        "rules": "realm",
        "game": world.name,
        "turn": world.turn,
        "address": world.address,
        "winner": world.winner or None,
        "planet": {
            "width": planet.width,
            "height": planet.height,
            "rows": [
                "".join(LETTERS[survey.terrain_key(c)] if planet.is_known(c) else "?" for c in row) for row in cells
            ],
            "resources": plain(list(filter(None, deposits))),
        },
    } | tables


def steps_json(steps: Iterable[Step]) -> list[object]:
    return [plain(step) for step in steps]


def turn_json(turn: Turn, *, committed: bool) -> dict[str, object]:
    return {"turn": turn.number, "committed": committed, "steps": steps_json(turn.steps)}


def report_json(report: Report) -> dict[str, object]:
    view, accounts = report.view, accounts_of(report.events, report.view.reader)
    definitions: dict[str, dict[str, object]] = {}
    for catalogue, key, definition in newly_known(report):
        definitions.setdefault(catalogue, {})[key] = plain(definition)
    return {
        "state": view.reader,
        "password": view.world.states[view.reader].password,
        "after_turn": report.turn,
        **view_json(view),
        "in_sight": plain(list(view.planet.cells_of(view.sight))),
        "events": steps_json(report.events),
        "accounts": {
            code: accounts.get(code, {}) for code, one in view.world.cities.items() if one.owner == view.reader
        },
        "treasury_account": accounts.get(TREASURY, {}),
        "definitions": definitions,
    }
