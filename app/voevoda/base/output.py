"""Prints for the command line. Results go to standard output, and warnings to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from voevoda.base.progress import Progress, watched_by


def print_lines(lines: Iterable[object], *, warning: bool = False) -> None:
    """Print the lines. If there are none, print nothing, not even a line end."""
    if text := "\n".join(map(str, lines)):
        click.echo(text, err=warning)


def print_json(value: object) -> None:
    """Print a value as indented JSON, with Russian letters left readable."""
    click.echo(json.dumps(value, ensure_ascii=False, indent=1))


class _TerminalProgress(Progress):
    """Keeps one line of standard error up to date with the share that is done."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._line = ""

    def report(self, share: float) -> None:
        super().report(share)
        line = f"{self._title}: {self.share:.0%}"
        if line != self._line:
            self._line = line
            click.echo(f"\r{line}", err=True, nl=False)

    def erase(self) -> None:
        click.echo(f"\r{' ' * len(self._line)}\r", err=True, nl=False)


@contextmanager
def progress_on_terminal(title: str) -> Iterator[None]:
    """Show how far the block's work has come, if standard error is a terminal. A script's log is left clean."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    progress = _TerminalProgress(title)
    try:
        with watched_by(progress):
            yield
    finally:
        progress.erase()
