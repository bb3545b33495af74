"""Carries out `voevoda march`, which judges one move from a file."""

import json
from pathlib import Path

import click
from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.tabletop.files.march_file import read_march
from voevoda.tabletop.rules.referee import judge
from voevoda.tabletop.rules.table import Formation, Table
from voevoda.tabletop.rules.verdict import Breach
from voevoda.tabletop.text.sentences import describe_breach, describe_place

_JSON_DECIMALS = 6


def show_verdict(path: Path, *, as_json: bool) -> None:
    """Print the verdict on the move in a march file. After an illegal move the unit stands where it stood."""
    table, move = read_march(path)
    verdict = judge(table, move)
    breach = verdict.breach
    unit = table.units[move.unit]
    if breach is None:
        unit = replace(unit, at=verdict.at, facing=verdict.facing)
    if as_json:
        click.echo(json.dumps(_json_answer(unit, breach, table), ensure_ascii=False))
    elif breach:
        click.echo(_("Refused. {why}", why=describe_breach(breach, table)))
    else:
        click.echo(_("Legal. It ends at {place}.", place=describe_place(unit)))


def _json_answer(unit: Formation, breach: Breach | None, table: Table) -> dict[str, object]:
    answer: dict[str, object] = {
        "legal": breach is None,
        "rule": breach.rule if breach else None,
        "at": [_json_number(coordinate) for coordinate in unit.at],
        "facing": _json_number(round(unit.facing, _JSON_DECIMALS) % 360),
    }
    if breach:
        answer["why"] = describe_breach(breach, table)
    return answer


def _json_number(number: float) -> float:
    """Round a number, and make a whole one an `int`, so that it is written as 30 and not as 30.0."""
    rounded = round(float(number), _JSON_DECIMALS)
    return int(rounded) if rounded.is_integer() else rounded
