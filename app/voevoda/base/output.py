"""Results go to standard output, and warnings to standard error."""

import json
from collections.abc import Iterable

import click


def say(lines: Iterable[object], *, warning: bool = False) -> None:
    if text := "\n".join(map(str, lines)):
        click.echo(text, err=warning)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=1))
