"""Prints for the command line. Results go to standard output, and warnings to standard error."""

import json
from collections.abc import Iterable

import click


def print_lines(lines: Iterable[object], *, warning: bool = False) -> None:
    """Print the lines. If there are none, print nothing, not even a line end."""
    if text := "\n".join(map(str, lines)):
        click.echo(text, err=warning)


def print_json(value: object) -> None:
    """Print a value as indented JSON, with Russian letters left readable."""
    click.echo(json.dumps(value, ensure_ascii=False, indent=1))
