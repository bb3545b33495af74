"""Brings resources/translations/ru.po into line with the strings in the source. New ones are left empty."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
RUSSIAN = ROOT / "resources" / "translations" / "ru.po"


def messages_in_source() -> list[str | tuple[str, ...]]:
    found = (
        message
        for path in sorted((ROOT / "app").rglob("*.py"))
        for _line, message, _comments, _context in extract_from_file("python", path, {"_": (1,), "ngettext": (1, 2)})
    )
    return list(dict.fromkeys(found))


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
    for key in messages_in_source():
        catalogue.add(key, known.get(key) or ("" if isinstance(key, str) else ("", "", ""))).flags.clear()
    write_catalogue(catalogue)


if __name__ == "__main__":
    main()
