"""The `voevoda` command. It parses arguments, calls the packages below, and prints."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from voevoda.base.errors import RefusalError
from voevoda.base.garbage import collector_paused
from voevoda.base.language import _, system_language, using_language
from voevoda.cli.usage import chosen_language, explain_usage_error


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code: 0 for success, 1 for refused input, and 2 for wrong usage."""
    with collector_paused():
        from voevoda.cli.commands import command_line

    with using_language(chosen_language(arguments) or system_language()):
        try:
            return int(command_line().main(list(arguments), "voevoda", standalone_mode=False) or 0)
        except click.UsageError as error:
            click.echo(explain_usage_error(error), err=True)
            return 2
        except RefusalError as refusal:
            click.echo(refusal, err=True)
            return 1
        except click.Abort:
            return 130  # as a shell reports Ctrl+C
        except Exception as error:
            if os.environ.get("VOEVODA_DEBUG"):
                raise
            cause = f"{type(error).__name__}: {error}"
            click.echo(_("An unexpected error: {cause}. Set VOEVODA_DEBUG=1 to see where.", cause=cause), err=True)
            return 1


def main() -> NoReturn:
    """Run the command that the process was started with, and exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows, or the C locale, would otherwise choke on Cyrillic.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
