"""Finds the encoding of a Shapefile's table, which is often unstated, and sometimes stated wrongly."""

import re

_DRIVER_OFFSET = 29  # of the header's byte that names a code page
# Programs write the numbers of the western code pages whatever the text is, so those are not believed.
_ENCODING_OF_DRIVER = {0x26: "cp866", 0x65: "cp866", 0xC9: "cp1251", 0xC8: "cp1250", 0xCA: "cp1254", 0xCB: "cp1253"}
_SAMPLE_LENGTH = 2_000_000  # bytes
_LEAST_LETTERS_PER_FLAW = 4  # UTF-8 has a few flaws where long names were cut


def encoding_of(table: bytes, code_page: bytes | None) -> str:
    """Return UTF-8 if the text plainly is that, or else what the .cpg or the header says, or else a guess."""
    header_length = int.from_bytes(table[8:10], "little")
    field_names = [table[start : start + 11].partition(b"\0")[0] for start in range(32, header_length - 1, 32)]
    text = b" ".join([*field_names, table[header_length:][:_SAMPLE_LENGTH]])
    if not text.isascii() and _is_utf8(text):
        return "utf-8"
    stated = _named_encoding(code_page or b"") or _ENCODING_OF_DRIVER.get(table[_DRIVER_OFFSET])
    return stated or _guess(text)


def _is_utf8(text: bytes) -> bool:
    decoded = text.decode("utf-8", "replace")
    flaws = decoded.count("\ufffd")
    letters = len(decoded) - len(decoded.encode("ascii", "ignore")) - flaws
    return letters >= _LEAST_LETTERS_PER_FLAW * flaws


def _named_encoding(code_page: bytes) -> str | None:
    """Return the encoding other than UTF-8 that a .cpg names, as "1251", "ANSI 1251", "88595" or "KOI8-R"."""
    name = code_page[:40].decode("ascii", "ignore").strip().lower()
    if iso := re.search(r"8859\D?(\d+)", name):
        name = f"iso8859-{iso[1]}"
    elif number := re.fullmatch(r"(?:ansi|oem|windows)?\W?(\d+)", name):
        name = f"cp{number[1]}"
    try:
        is_usable = b"a".decode(name) == "a" and "я".encode(name, "replace") != "я".encode()
    except (LookupError, ValueError):
        return None
    return name if is_usable else None


def _guess(text: bytes) -> str:
    """Tell Russian of Windows and of DOS from western text, in which letters beyond ASCII stand alone."""
    runs = re.findall(rb"[\x80-\xff]+", text)
    if not runs:
        return "utf-8"
    letters = b"".join(runs)
    if len(letters) < 2 * len(runs):
        return "cp1252"
    only_in_dos = sum(byte < 0xB0 for byte in letters)
    return "cp866" if only_in_dos > len(letters) / 3 else "cp1251"
