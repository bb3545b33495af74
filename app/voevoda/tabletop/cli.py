"""`voevoda march`."""

import json
from pathlib import Path

import click
from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.tabletop.files.march_file import read_march
from voevoda.tabletop.rules.referee import judge
from voevoda.tabletop.text.sentences import tell_breach, tell_place


def _plain(number: float) -> float:
    return int(near) if (near := round(float(number), 6)).is_integer() else near


def show_verdict(path: Path, *, as_json: bool) -> None:
    table, move = read_march(path)
    verdict, unit = judge(table, move), table.units[move.unit]
    if (breach := verdict.breach) is None:
        unit = replace(unit, at=verdict.at, facing=verdict.facing)
    if as_json:
        answer = {
            "legal": breach is None,
            "rule": breach and breach.rule,
            "at": list(map(_plain, unit.at)),
            "facing": _plain(round(unit.facing, 6) % 360),
        }
        click.echo(json.dumps(answer | ({"why": tell_breach(breach, table)} if breach else {}), ensure_ascii=False))
    elif breach:
        click.echo(_("Refused. {why}", why=tell_breach(breach, table)))
    else:
        click.echo(_("Legal. It ends at {place}.", place=tell_place(unit)))
