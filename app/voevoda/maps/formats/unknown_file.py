"""Says what a file seems to be when no format reads it, so that the master can see what went wrong."""

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _
from voevoda.base.reading import decode_text
from voevoda.maps.formats.foreign_maps import foreign_map_refusal
from voevoda.maps.formats.regions import not_a_map
from voevoda.maps.formats.source_file import SourceFile


def refusal_of(file: SourceFile, what_it_is: str) -> RefusalError:
    """Return the refusal of a file: as a map that must first be converted, or else as what it seems to be."""
    return foreign_map_refusal(file) or not_a_map(file.path, what_it_is)


def describe_unknown_file(file: SourceFile) -> str:
    """Return the words that finish the sentence "This is no map, but…"."""
    if file.data.startswith(b"SQLite format 3"):
        return _("a database, such as a campaign")
    if file.opening_text is None:
        return _("binary data of an unknown kind")
    if file.is_web_page:
        return _("a web page")
    if not file.opening_text:
        return _("an empty file")
    text = decode_text(file.data, file.path).strip()
    return _("text that begins “{start}”", start=excerpt(text, 40))
