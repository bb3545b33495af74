"""Writes a position as a scenario, with its map beside it."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

import msgspec
import tomli_w

from voevoda.base.errors import RefusalError
from voevoda.base.files import keep_aside, write_together
from voevoda.base.language import Name, _
from voevoda.maps.formats.map_file import map_file_bytes
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import Chart
from voevoda.war.files.decks import deck_table
from voevoda.war.rules.model.shorthand import shorthand_of
from voevoda.war.rules.model.state import County, Game, Unit

Table = dict[str, object]


def _name(name: Name) -> object:
    return {"en": name.en, "ru": name.ru} if name.ru else name.en


def _filled(**facts: object) -> Table:
    return {key: value for key, value in facts.items() if value or type(value) is int}


def _county(county: County) -> Table:
    enterprises = {
        one.name.en or one.name.ru: _filled(kind=one.kind, ru=one.name.ru, makes=one.makes)
        for one in sorted(county.enterprises, key=lambda one: one.name.en or one.name.ru)
    }
    return _filled(holder=county.holder, fort=county.fort, ruler=_name(county.ruler), enterprises=enterprises)


def _unit(unit: Unit, game: Game) -> Table:
    order = game.state.standing.get(unit.code)
    facts = _filled(faction=unit.faction, kind=unit.kind, strength=unit.strength, hidden=unit.hidden)
    facts |= {"aboard": unit.aboard} if unit.aboard else {"at": unit.at}
    facts |= _filled(name=_name(unit.name), owner=_name(unit.owner))
    kind = game.kind_of(unit)
    facts |= {} if kind.weakest <= unit.strength <= kind.strongest else {"beyond_limits": True}
    return facts | (_filled(standing=order.kind, route=order.route) if order else {})


def _scenario(game: Game, map_name: str) -> Mapping[str, object]:
    state, rules = game.state, game.rules
    return {
        "title": _name(state.title),
        "map": map_name,
        "peace": state.peace,
        "alliances": state.alliances,
        "settings": msgspec.to_builtins(rules.settings),
        "prices": rules.prices,
        "income": rules.income,
        "technologies": rules.technologies,
        "kinds": {
            key: _filled(weakest=one.weakest, strongest=one.strongest, actions=one.actions)
            for key, one in rules.kinds.items()
        },
        "operations": {
            key: _filled(name=_name(one.name), effect=one.effect, target=one.target, amount=one.amount)
            for key, one in ((key, shorthand_of(card)) for key, card in rules.operations.items())
        },
        "factions": {
            key: _filled(
                name=_name(one.name), colour=one.colour, emblem=one.emblem, wild=one.wild, language=one.language
            )
            | _filled(treasury=state.estates[key].treasury, technologies=state.estates[key].technologies)
            | _filled(energy=min(state.estates[key].energy, rules.settings.most_energy) or None)
            for key, one in state.factions.items()
            if not one.retired
        },
        "counties": {code: _county(county) for code, county in state.counties.items()},
        "units": {code: _unit(unit, game) for code, unit in state.units.items()},
        "cards": {
            serial: _filled(faction=card.faction, operation=card.operation, spent=card.spent)
            | _filled(owners=game.owners_of(serial), bonuses=() if card.spent else card.bonuses, outlives=card.outlives)
            | _filled(spent=rules.card(card.operation).tags.automatic and not game.owners_of(serial))
            for serial, card in state.cards.items()
            if not state.factions[card.faction].retired
        },
    } | _filled(
        abilities=deck_table(rules.abilities),
        items={
            code: {"name": _name(item.name)} | ({"bearer": item.bearer} if item.bearer else {"at": item.at})
            for code, item in state.items.items()
        },
    )


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def write_scenario(game: Game, chart: Chart, path: Path) -> list[Path]:
    """An earlier scenario of that name is kept aside. The map takes a free name, or that of its own earlier copy."""
    if path.suffix.lower() != ".toml":
        raise RefusalError(_("{file}: a scenario's name ends in .toml.", file=path))
    drawn = map_file_bytes(Plan.of(game.board, chart), path.with_suffix(".geojson"))
    names = (path.with_name(f"{path.stem}{f'-{n}' * (n > 1)}.geojson") for n in count(1))
    beside = next(one for one in names if not one.exists() or _holds(one, drawn))
    files = {path: tomli_w.dumps(_scenario(game, beside.name), multiline_strings=True).encode(), beside: drawn}
    for file, data in files.items():
        keep_aside(file, data)
    write_together(files)
    return list(files)
