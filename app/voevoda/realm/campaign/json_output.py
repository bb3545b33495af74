"""A view, a turn and a report as plain data. Scripts rely on the keys: add to them, never change them.

Most keys are not written here: they are the field names of the world's records, the steps and the definitions, and a
step's `step` is the name of its class. So a new field appears by itself, and a renamed one would break scripts.
"""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import asdict

from voevoda.base.language import Name
from voevoda.realm.rules.economy.accounts import TREASURY, accounts_of
from voevoda.realm.rules.model.planet import UNKNOWN_LETTER, Cell
from voevoda.realm.rules.model.rules import TERRAIN_LETTERS
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.rules.model.survey import Survey
from voevoda.realm.rules.model.turn import Turn
from voevoda.realm.rules.model.view import Report, View
from voevoda.realm.rules.model.world import TABLE_NAMES, Memory, Owned, Passing, Record
from voevoda.realm.text.definitions import new_definitions

JsonObject = dict[str, object]

# All that a state's view has of another's records, by table. The rest of their fields are blank, and would mislead.
_FOREIGN_FIELDS = {
    "states": ("name", "colour", "emblem", "leader", "picture", "stances", "is_out"),
    "cities": ("owner", "at", "name"),
    "forces": ("owner", "at", "is_fleet"),
    "units": ("owner", "force", "people", "weapon", "armour", "gear", "xp"),
    "ships": ("owner", "force", "people", "hull", "hits", "weapon", "weapons", "xp"),
    "caravans": ("owner", "force"),
}


def view_json(view: View) -> JsonObject:
    """Return a view as `voevoda show --json` prints it."""
    world = view.world
    survey = Survey(view)
    data: JsonObject = {
        "title": str(world.title),
        "rules": "realm",
        "game": world.name,
        "turn": world.turn,
        "address": world.address,
        "announcement": world.announcement,
        "winner": world.winner or None,
        "planet": _planet_json(survey),
    }
    for record_type, table in TABLE_NAMES.items():
        if record_type is not Memory:
            records = survey.table(record_type)
            data[table] = {code: _record_json(record, table, view.reader) for code, record in records.items()}
    return data


def turn_json(turn: Turn, *, committed: bool) -> JsonObject:
    """Return what `voevoda resolve --json` prints."""
    return {"turn": turn.number, "committed": committed, "steps": _steps_json(turn.steps)}


def report_json(report: Report) -> JsonObject:
    """Return what a state's `report.json` holds."""
    view = report.view
    accounts = accounts_of(report.events, view.reader)
    own_cities = [code for code, city in view.world.cities.items() if city.owner == view.reader]
    definitions: dict[str, JsonObject] = {}
    for entry in new_definitions(report):
        definitions.setdefault(entry.catalogue, {})[entry.key] = _struct_json(entry.definition)
    return {
        "state": view.reader,
        "password": view.world.states[view.reader].password,
        "after_turn": report.turn,
        "deadline": report.deadline.isoformat() if report.deadline else None,
        **view_json(view),
        "in_sight": _value_json(list(view.planet.cells_of(view.sight))),
        "passed": [_passing_json(passing) for passing in view.passed],
        "race": _value_json(report.race),
        "events": _steps_json(report.events),
        "accounts": {code: accounts.get(code, {}) for code in own_cities},
        "treasury_account": accounts.get(TREASURY, {}),
        "definitions": definitions,
    }


def _passing_json(passing: Passing) -> JsonObject:
    """Return a force that passed in sight. Its members have the keys that those of a foreign force have."""
    units = {unit.code: _foreign_json(unit, "units") for unit in passing.units}
    ships = {ship.code: _foreign_json(ship, "ships") for ship in passing.ships}
    return _struct_json(passing) | {"units": units, "ships": ships}


def _foreign_json(record: Record, table: str) -> JsonObject:
    fields = _struct_json(record)
    return {key: fields[key] for key in _FOREIGN_FIELDS[table]}


def _planet_json(survey: Survey) -> JsonObject:
    planet = survey.planet
    rows = ["".join(_terrain_letter((x, y), survey) for x in range(planet.width)) for y in range(planet.height)]
    # The master may have put a deposit on any cell that has changed, or taken one away.
    changed_cells = {plot.at for plot in survey.world.plots.values()}
    deposits = filter(None, map(survey.deposit_at, sorted(changed_cells.union(planet.deposit_at))))
    return {"width": planet.width, "height": planet.height, "rows": rows, "resources": _value_json(list(deposits))}


def _terrain_letter(at: Cell, survey: Survey) -> str:
    return TERRAIN_LETTERS[survey.terrain_key(at)] if survey.planet.is_known(at) else UNKNOWN_LETTER


def _record_json(record: Record, table: str, reader: str) -> JsonObject:
    """Return the fields of one of the world's records that this reader is given.

    An empty reader is the master, who gets no passwords.
    """
    owner = record.owner if isinstance(record, Owned) else record.code
    if reader and reader != owner and table in _FOREIGN_FIELDS:
        return _foreign_json(record, table)
    fields = _struct_json(record)
    del fields["code"]  # it is the record's key in its table
    if not reader:
        fields.pop("password", None)
    return fields


def _steps_json(steps: Iterable[Step]) -> list[JsonObject]:
    return [_struct_json(step) for step in steps]


def _struct_json(struct: Struct) -> JsonObject:
    """Return a record's tag, if it has one, and its fields. A step's changes to the world are left out."""
    fields = {key: _value_json(value) for key, value in asdict(struct).items() if key != "changes"}
    config = struct.__struct_config__
    if config.tag_field:
        return {config.tag_field: config.tag} | fields
    return fields


def _value_json(value: object) -> object:
    match value:
        case Name():
            return str(value)
        case Fraction():
            return int(value) if value.denominator == 1 else float(value)
        case Struct():
            return _struct_json(value)
        case dict():
            return {key: _value_json(item) for key, item in value.items()}
        case tuple() | list():
            return [_value_json(item) for item in value]
    return value
