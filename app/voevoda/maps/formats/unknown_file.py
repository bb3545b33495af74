"""Says what a file seems to be when no format reads it, so that the master can see what went wrong."""

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.base.reading import decode_text
from voevoda.maps.formats.source_file import SourceFile


def describe_unknown_file(file: SourceFile) -> str:
    """Return the words that finish the sentence "This is no map, but…"."""
    by_signature = {
        (b"%PDF",): _("a PDF document"),
        (b"PK\x03\x04",): _("a ZIP archive or an office document"),
        (b"SQLite format 3",): _("a database, such as a campaign"),
        (b"\0\0\x27\x0a",): _("a shapefile"),
        # GIF, TIFF in both byte orders, WebP and Photoshop.
        (b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"8BPS"): _("a picture in another format"),
    }
    for signatures, description in by_signature.items():
        if file.data.startswith(signatures):
            return description
    if file.opening_text is None:
        return _("binary data of an unknown kind")
    if file.is_web_page:
        return _("a web page")
    if not file.opening_text:
        return _("an empty file")
    if "azgaar.github.io" in file.opening_text:
        return _("Azgaar's own save file, from which “Export to JSON, Full” makes a map")
    text = decode_text(file.data, file.path).strip()
    return _("text that begins “{start}”", start=excerpt(text, 40))
