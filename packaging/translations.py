"""Brings resources/translations/ru.po into line with the strings in the source, and compiles it to ru.mo.

New strings are left empty. Translate them, and run this again: the program reads only ru.mo.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "translations" / "ru.po"
COMPILED_CATALOGUE = CATALOGUE.with_suffix(".mo")

_EMPTY_PLURAL_FORMS = ("", "", "")  # Russian has three


class TranslationCall(NamedTuple):
    """A call of `_` or `ngettext`."""

    texts: list[str]  # in English: one, or a singular and a plural
    blanks: set[str | None]  # the names of the values that it passes


def calls_in_source() -> Iterator[TranslationCall]:
    """Yield every call that needs a translation, in the order of the source. Babel's own search misses f-strings."""
    for path in sorted((ROOT / "app").rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call.func:
                case ast.Name(id="_"):
                    yield TranslationCall(_literals(call.args[:1]), _keyword_names(call))
                case ast.Name(id="ngettext"):
                    yield TranslationCall(_literals(call.args[:2]), _keyword_names(call) | {"n"})
    yield from _calls_in_templates()


def _calls_in_templates() -> Iterator[TranslationCall]:
    for path in sorted((ROOT / "resources" / "site" / "templates").glob("*.html")):
        for call in jinja2.Environment().parse(path.read_text(encoding="utf-8")).find_all(jinja2.nodes.Call):
            if isinstance(call.node, jinja2.nodes.Name) and call.node.name == "_":
                yield TranslationCall([call.args[0].as_const()], {keyword.key for keyword in call.kwargs})


def _literals(arguments: list[ast.expr]) -> list[str]:
    return [ast.literal_eval(argument) for argument in arguments]


def _keyword_names(call: ast.Call) -> set[str | None]:
    return {keyword.arg for keyword in call.keywords}


def read_catalogue() -> Catalog:
    """Return the catalogue that is in ru.po."""
    with CATALOGUE.open("rb") as file:
        return read_po(file, locale="ru")


def update_catalogue(catalogue: Catalog) -> None:
    """Make the catalogue list just the strings of the source, in their order, and keep their translations."""
    translations = {message.id: message.string for message in catalogue if message.id}
    for message_id in translations:
        catalogue.delete(message_id)
    for texts in dict.fromkeys(tuple(call.texts) for call in calls_in_source()):
        if len(texts) == 1:
            message = catalogue.add(texts[0], translations.get(texts[0]) or "")
        else:
            message = catalogue.add(texts, translations.get(texts) or _EMPTY_PLURAL_FORMS)
        message.flags.clear()  # Babel's guesses at the format of the blanks


def write_catalogue(catalogue: Catalog) -> None:
    """Write the catalogue to ru.po, with no line numbers and no wrapping, so that its diffs stay small."""
    with CATALOGUE.open("wb") as file:
        # In the order of the English texts, so that moving code about does not move them.
        write_po(file, catalogue, width=0, no_location=True, sort_output=True)


def compile_catalogue() -> bytes:
    """Return what ru.mo should hold. Its dates come from ru.po, so the bytes are the same on every run."""
    compiled = io.BytesIO()
    write_mo(compiled, read_catalogue())
    return compiled.getvalue()


def main() -> None:
    """Update ru.po, and compile it."""
    catalogue = read_catalogue()
    update_catalogue(catalogue)
    write_catalogue(catalogue)
    COMPILED_CATALOGUE.write_bytes(compile_catalogue())


if __name__ == "__main__":
    main()
