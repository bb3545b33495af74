"""Writes a position as a scenario, with its map beside it."""

from pathlib import Path

import tomli_w

from voevoda.base.errors import RefusalError
from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.base.writing import back_up_file, write_together
from voevoda.maps.formats.map_file import map_file_bytes
from voevoda.maps.model.editable_map import EditableMap
from voevoda.maps.model.geometry import MapGeometry
from voevoda.war.files.decks import name_as_toml
from voevoda.war.files.rules_file import TomlTable, rules_tables
from voevoda.war.rules.model.facts import Enterprise, Item
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import County, Game, Unit


def write_scenario(game: Game, chart: MapGeometry, path: Path) -> list[Path]:
    """Write the scenario and its map, and return both paths. An earlier scenario of that name is kept aside."""
    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: a scenario's name ends in .toml.", file=path))
    map_data = map_file_bytes(EditableMap.from_board(game.board, chart), path.with_suffix(".geojson"))
    map_path = _path_for_map(path, map_data)
    scenario_data = tomli_w.dumps(_scenario_table(game, map_path.name), multiline_strings=True).encode()
    files = {path: scenario_data, map_path: map_data}
    for file, data in files.items():
        back_up_file(file, data)
    write_together(files)
    return list(files)


def _path_for_map(scenario: Path, map_data: bytes) -> Path:
    """Return a path beside the scenario that is free, or that holds an earlier copy of this very map."""
    path = scenario.with_name(f"{scenario.stem}.geojson")
    number = 1
    while path.exists() and not _file_holds(path, map_data):
        number += 1
        path = scenario.with_name(f"{scenario.stem}-{number}.geojson")
    return path


def _file_holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _without_blanks(**values: object) -> TomlTable:
    """Return a table without the values that are empty, false or None. The number 0 is kept."""
    return {key: value for key, value in values.items() if value or type(value) is int}


def _scenario_table(game: Game, map_name: str) -> TomlTable:
    state = game.state
    factions = {key: faction for key, faction in state.factions.items() if not faction.retired}
    table: TomlTable = {
        "title": name_as_toml(state.title),
        "map": map_name,
        "peace": state.peace,
        "alliances": state.alliances,
        **rules_tables(game.rules),
        "factions": {key: _faction_table(faction, game) for key, faction in factions.items()},
        "counties": {code: _county_table(county) for code, county in state.counties.items()},
        "units": {code: _unit_table(unit, game) for code, unit in state.units.items()},
        "cards": {
            serial: _card_table(serial, game) for serial, card in state.cards.items() if card.faction in factions
        },
    }
    if people := {key: _person_table(key, game) for key, person in state.people.items() if not person.gone}:
        table["people"] = people
    if state.items:
        table["items"] = {code: _item_table(item) for code, item in state.items.items()}
    return table


def _person_table(key: str, game: Game) -> TomlTable:
    person = game.state.people[key]
    purse = game.state.purse(Account(person.faction, key))
    return _without_blanks(
        name=name_as_toml(person.name),
        faction=person.faction,
        leader=person.leader,
        treasury=purse.treasury or None,
        stock=purse.stock,
    )


def _faction_table(faction: Faction, game: Game) -> TomlTable:
    estate = game.state.estates[faction.id]
    table = _without_blanks(
        name=name_as_toml(faction.name),
        colour=faction.colour,
        emblem=faction.emblem,
        wild=faction.wild,
        language=faction.language,
        treasury=estate.treasury,
        stock=estate.stock,
        technologies=estate.technologies,
    )
    if energy := min(estate.energy, game.rules.settings.most_energy):
        table["energy"] = energy
    return table


def _county_table(county: County) -> TomlTable:
    enterprises = {}
    for enterprise in sorted(county.enterprises, key=_enterprise_key):
        table = _without_blanks(
            kind=enterprise.kind,
            ru=enterprise.name.ru,
            makes=enterprise.makes,
            owner=name_as_toml(enterprise.owner),
            income=enterprise.income,
        )
        enterprises[_enterprise_key(enterprise)] = table
    ruler = name_as_toml(county.ruler)
    return _without_blanks(holder=county.holder, fort=county.fort, ruler=ruler, enterprises=enterprises)


def _enterprise_key(enterprise: Enterprise) -> str:
    return enterprise.name.en or enterprise.name.ru


def _unit_table(unit: Unit, game: Game) -> TomlTable:
    table = _without_blanks(faction=unit.faction, kind=unit.kind, strength=unit.strength, hidden=unit.hidden)
    if unit.aboard:
        table["aboard"] = unit.aboard
    else:
        table["at"] = unit.at
    table |= _without_blanks(name=name_as_toml(unit.name), owner=name_as_toml(unit.owner))
    limits = game.kind_of(unit)
    if not limits.weakest <= unit.strength <= limits.strongest:
        table["beyond_limits"] = True
    if order := game.state.standing.get(unit.code):
        table |= _without_blanks(standing=order.kind, route=order.route)
    return table


def _card_table(serial: str, game: Game) -> TomlTable:
    card = game.state.cards[serial]
    owners = game.owners_of(serial)
    table = _without_blanks(
        faction=card.faction,
        operation=card.operation,
        spent=card.spent,
        owner=name_as_toml(card.owner),
        owners=owners,
        bonuses=() if card.spent else card.bonuses,
        outlives=card.outlives,
    )
    # An automatic card needs an owner, so one that has lost them all can be read back only as spent.
    if game.rules.card(card.operation).tags.is_automatic and not owners:
        table["spent"] = True
    return table


def _item_table(item: Item) -> TomlTable:
    if item.bearer:
        return {"name": name_as_toml(item.name), "bearer": item.bearer}
    return {"name": name_as_toml(item.name), "at": item.at}
