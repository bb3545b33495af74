"""Brings a world forward by the changes in stored steps. It needs no rules."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from typing import Any, get_type_hints

import msgspec

from voevoda.base.exact_fractions import decode_fraction, encode_fraction
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.steps import Change, Step
from voevoda.realm.rules.model.world import TABLE_NAMES, World

_KIND_BY_TABLE = {table: kind for kind, table in TABLE_NAMES.items()}

_ENCODER = msgspec.json.Encoder(enc_hook=encode_fraction)


def copy_world(world: World) -> World:
    """Return a copy whose records can be changed without touching this world."""
    tables = {}
    for table in TABLE_NAMES.values():
        tables[table] = {code: copy(record) for code, record in getattr(world, table).items()}
    return msgspec.structs.replace(world, **tables)


def replay(game: Game, steps: Iterable[Step]) -> World:
    """Return the world that these steps make of a game's."""
    world = copy_world(game.world)
    for step in steps:
        apply_step(world, step)
    return world


def apply_step(world: World, step: Step) -> None:
    """Make a step's changes to a world, in place."""
    for change in step.changes:
        _apply_change(world, change)


def _apply_change(world: World, change: Change) -> None:
    # The world's own fields are changed as if it were the one record of a table with no name.
    table: dict[str, Any] = getattr(world, change.table) if change.table else {"": world}
    if change.fields is None:
        del table[change.code]
        return
    kind = _KIND_BY_TABLE.get(change.table, World)
    # A stored step's values are plain JSON, and a fresh one's are typed. Going through JSON reads both alike.
    fields = {name: _decoder_for(kind, name).decode(_ENCODER.encode(value)) for name, value in change.fields.items()}
    if change.code not in table:
        table[change.code] = kind(**fields)
        return
    for name, value in fields.items():
        setattr(table[change.code], name, value)


@cache
def _decoder_for(kind: type, field: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(get_type_hints(kind)[field], dec_hook=decode_fraction)
