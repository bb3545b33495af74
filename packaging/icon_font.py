"""Cuts the icons that the window uses out of Lucide's font. It needs fontTools, which the program does not.

    python packaging/icon_font.py FOLDER [NAME…]

FOLDER is the unpacked package `lucide-static`. Each NAME is added to the icons that `resources/icons/icons.json` lists.
"""

import json
import shutil
import sys
from importlib import import_module
from pathlib import Path

ICONS = Path(__file__).resolve().parent.parent / "resources" / "icons"

# It is not Lucide's own name, so that a copy which is installed on the system is never taken in its place.
FAMILY = "Lucide Voevoda"
FAMILY_RECORDS = (1, 3, 4, 16)
POSTSCRIPT_RECORD = 6


def cut_font(package: Path, codes: dict[str, int]) -> None:
    """Write a font that has only these icons."""
    subset = import_module("fontTools.subset")
    options = subset.Options(layout_features=[], hinting=False)
    font = subset.load_font(package / "font/lucide.ttf", options)
    del font["GSUB"]  # its ligatures turn names into icons, and fontTools cannot read so many
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=codes.values())
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in FAMILY_RECORDS:
            record.string = FAMILY
        elif record.nameID == POSTSCRIPT_RECORD:
            record.string = FAMILY.replace(" ", "")
    subset.save_font(font, ICONS / "icons.ttf", options)


def main(package: Path, new_names: list[str]) -> None:
    all_codes = json.loads((package / "font/codepoints.json").read_bytes())
    names = sorted({*json.loads((ICONS / "icons.json").read_bytes()), *new_names})
    if unknown := [name for name in names if name not in all_codes]:
        sys.exit(f"Lucide has no such icons: {', '.join(unknown)}")
    codes = {name: all_codes[name] for name in names}
    cut_font(package, codes)
    (ICONS / "icons.json").write_text(json.dumps(codes, indent=2) + "\n", encoding="utf-8")
    shutil.copyfile(package / "LICENSE", ICONS / "LICENSE.txt")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
