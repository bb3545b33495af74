"""What the fuzzer knows of a parser."""

from collections.abc import Callable
from typing import NamedTuple


class Parser(NamedTuple):
    """One row of the fuzzer. A spoilt sample is written to a file of the sample's name, and `read` gets its path."""

    name: str
    samples: Callable  # it is given a folder, and returns good files' texts or bytes by their names
    read: Callable  # it may raise `RefusalError`, and nothing else
    use: Callable = lambda _result: None  # it is given what was read, and may raise nothing
    is_slow: bool = False  # it gets a tenth of the cases


def files(*paths):
    """Return the `samples` that are these files."""
    return lambda _folder: {f"{number}-{path.name}": path.read_bytes() for number, path in enumerate(paths)}


def lines(*texts):
    """Return the `samples` that are these typed texts."""
    return lambda _folder: {f"{number}.txt": text for number, text in enumerate(texts)}


def typed(read):
    """Return the `read` of a parser that takes a text from a field or the clipboard."""
    return lambda path: read(path.read_bytes().decode(errors="replace"))
