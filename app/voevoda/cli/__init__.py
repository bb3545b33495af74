"""The `voevoda` command. It parses arguments, calls the packages below, and prints."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from voevoda.base.errors import RefusalError
from voevoda.base.garbage import collector_paused
from voevoda.base.language import LANGUAGES, _, system_language, using_language


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code: 0 for success, 1 for refused input, and 2 for wrong usage."""
    language = chosen_language(arguments)
    with using_language(language or system_language()):
        try:
            return _run_command(list(arguments), language)
        except RefusalError as refusal:
            print(refusal, file=sys.stderr)
            return 1
        except Exception as error:
            if os.environ.get("VOEVODA_DEBUG"):
                raise
            cause = f"{type(error).__name__}: {error}"
            print(_("An unexpected error: {cause}. Set VOEVODA_DEBUG=1 to see where.", cause=cause), file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            return 130  # as a shell reports Ctrl+C


def _run_command(arguments: list[str], language: str | None) -> int:
    # The usual start has nothing to parse, and does not wait for click to load.
    language_words = ["--lang", language] if language else []
    if arguments in (language_words, ["--demo", *language_words], [*language_words, "--demo"]):
        from voevoda.cli.window import run_window

        return run_window(None, language, demo="--demo" in arguments)
    with collector_paused():
        from voevoda.cli.commands import parse_and_run
    try:
        return parse_and_run(arguments, language)
    except ImportError:  # a command that prints loads Qt only when it comes to that
        from voevoda.shell.qt_loading import check_qt_libraries

        check_qt_libraries(for_window=False)
        raise


def chosen_language(arguments: Sequence[str]) -> str | None:
    """Return the language that `--lang` asks for. It is found before parsing, since the help is built in it."""
    chosen = None
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--":
            break
        option, _equals, value = word.partition("=")
        if option == "--lang":
            chosen = value or following
    return chosen if chosen in LANGUAGES else None


def main() -> NoReturn:
    """Run the command that the process was started with, and exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows, or the C locale, would otherwise choke on Cyrillic.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
