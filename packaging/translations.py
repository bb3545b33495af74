"""Brings resources/translations/ru.po into line with the strings in the source. New ones are left empty."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
RUSSIAN = ROOT / "resources" / "translations" / "ru.po"


def calls_in_source() -> Iterator[tuple[list[str], set[str | None]]]:
    """Each call's English texts, and the names of the values that it passes. Babel's own search misses f-strings."""
    for path in sorted((ROOT / "app").rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.func, ast.Name) and call.func.id in ("_", "ngettext"):
                plural = call.func.id == "ngettext"
                texts = [ast.literal_eval(text) for text in call.args[: 1 + plural]]
                yield texts, {keyword.arg for keyword in call.keywords} | ({"n"} if plural else set())


def read_catalogue() -> Catalog:
    with RUSSIAN.open("rb") as file:
        return read_po(file, locale="ru")


def write_catalogue(catalogue: Catalog) -> None:
    with RUSSIAN.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True)


def main() -> None:
    catalogue = read_catalogue()
    known = {message.id: message.string for message in catalogue if message.id}
    for key in known:
        catalogue.delete(key)
    for key in dict.fromkeys(tuple(texts) if texts[1:] else texts[0] for texts, _values in calls_in_source()):
        catalogue.add(key, known.get(key) or ("" if isinstance(key, str) else ("", "", ""))).flags.clear()
    write_catalogue(catalogue)


if __name__ == "__main__":
    main()
