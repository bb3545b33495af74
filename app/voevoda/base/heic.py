"""Lets Pillow open an iPhone's photographs."""

from voevoda.base.errors import RefusalError
from voevoda.base.language import _


def picture_formats_for(data: bytes, source: object, usual: tuple[str, ...]) -> tuple[str, ...]:
    """Return the formats as which Pillow may open a file: HEIC if it is one, and otherwise the usual ones."""
    if data[4:8] != b"ftyp":
        return usual
    try:
        import pi_heif  # it is slow to load
    except ModuleNotFoundError:  # it has no wheels for Python 3.15
        problem = _("{file}: this installation cannot read HEIC. Save the picture as a JPEG.", file=source)
        raise RefusalError(problem) from None
    pi_heif.register_heif_opener()
    return ("HEIF",)
