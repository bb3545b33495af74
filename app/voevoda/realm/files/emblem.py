"""Turns a player's picture into a state's emblem (R16.6)."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import read_bytes
from voevoda.realm.rules.orders.lines import command_lines, verb_of, words_in

_EMBLEM_SIZE = (80, 80)
_TRANSPARENT = (0, 0, 0, 0)
_MORE_FORMATS = ("GIF", "WEBP", "TIFF", "ICO")  # besides those that a map's picture may have


def make_emblem(data: bytes, source: object) -> str:
    """Fit a picture to 80×80, and return it in base64 as a PNG of our own making. `source` names it in a refusal."""
    # Pillow is slow to load, and most commands have no need of it.
    from PIL import Image, ImageOps

    from voevoda.maps.formats.pictures import open_picture

    picture = open_picture(data, source, _MORE_FORMATS)
    emblem = ImageOps.pad(picture, _EMBLEM_SIZE, Image.Resampling.LANCZOS, _TRANSPARENT)
    png = io.BytesIO()
    emblem.save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def read_emblem(path: Path) -> str:
    """Return the emblem that a picture file makes."""
    return make_emblem(read_bytes(path), path)


def needs_picture(body: str) -> bool:
    """Return whether a letter has the bare command EMBLEM, which takes the attached picture."""
    return any(verb_of(line.text) == "emblem" and len(words_in(line.text)) == 1 for line in command_lines(body))


def emblem_for_orders(body: str, pictures: Sequence[bytes], source: str, remarks: list[str]) -> str:
    """Return the emblem that a letter of orders asks for, or nothing. If it cannot be had, add a remark.

    Without the command EMBLEM a picture is left alone, since it may be only the logo in a signature.
    """
    if not needs_picture(body):
        return ""
    if not pictures:
        remarks.append(_("{file}: it has the command EMBLEM, but no picture is attached.", file=source))
        return ""
    try:
        return make_emblem(pictures[0], source)
    except RefusalError as refusal:
        remarks += refusal.problems
        return ""
