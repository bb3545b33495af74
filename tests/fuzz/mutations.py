"""Ways of spoiling a good sample. Each takes its bytes and some dice, and returns other bytes."""

import io
import json
import re
import tomllib
import zipfile
from copy import deepcopy
from xml.etree import ElementTree

import tomli_w

from tests.maps.formats.sources import zipped

ODD_NUMBERS = [0, 1, -1, 2, 7, 255, 999, 65_536, 2**31, -(2**31), 10**14, 10**18, 0.5, -1e-9, 1e-300, 1e30, 1e308]
ODD_WORDS = [
    *map(str, ODD_NUMBERS), "nan", "inf", "1e999", "9" * 5000, "0" * 30, "1/0", "²", "٣", "①", "½", "", " ", "\0", "\t",
    "\r", "\n", "\x0c", "\x85", "\u2028", "\u202e", "\ufeff", "\u0301", "ß", "İ", "ﬃ", "🐉", "я" * 300, "../..",
    "{0}", "%s", "<b>", "&#0;", "=1+1", "=?x?b?=?=", *"#@:,;!?\"'<>()[]{}-+*/\\=.%№«",
]  # fmt: skip
ODD_VALUES = [
    True, float("nan"), float("inf"), 10**400, [], [[]], [0], [""], [[0, 0], [1, 1]], {}, {"": ""}, {"en": 1},
]  # fmt: skip
_ONLY_IN_JSON = [None, [None], "\ud800"]
_TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)


def _few(dice):
    """Return a range for each of a few changes. With many, nearly every sample would be refused at once."""
    return range(dice.choice([1, 1, 1, 2, 3, 6]))


def spoil_bytes(data, dice):
    spoilt = bytearray(data)
    for _change in _few(dice):
        # Most formats keep their sizes and counts near one end.
        at = dice.choice([dice.randint(0, len(spoilt)), dice.randint(0, 160), len(spoilt) - dice.randint(0, 160)])
        length = dice.choice([1, 1, 2, 4, 8])
        extreme = dice.choice([b"\0", b"\xff", b"\x7f", b"\x80"]) * length
        match dice.randrange(8):
            case 0:
                del spoilt[at:]
            case 1:
                del spoilt[at : at + length]
            case 2:
                spoilt[at:at] = dice.choice([extreme, spoilt[at : at + 50]])
            case 3 | 4:
                spoilt[at : at + length] = extreme
            case _:
                spoilt[at : at + length] = dice.randbytes(length)
    return bytes(spoilt)


def spoil_text(data, dice):
    """Change words, numbers and whole lines, often to others of the same text."""
    text = data.decode(errors="replace")
    for _change in _few(dice):
        is_by_line = dice.random() < 0.2
        pieces = (text.splitlines(keepends=True) if is_by_line else _TOKEN.findall(text)) or [""]
        numbers = [place for place, piece in enumerate(pieces) if piece[:1].isdigit()]
        at = dice.choice(numbers) if numbers and dice.random() < 0.3 else dice.randrange(len(pieces))
        piece = pieces[at]
        odd = dice.choice(ODD_WORDS)
        other = dice.choice(pieces)
        repeated = piece * dice.choice([2, 2, 3, 1000 if len(piece) < 30 else 20])
        pieces[at] = dice.choice(["", odd, odd, piece + odd, other, other, piece + other, repeated, piece.swapcase()])
        text = "".join(pieces)
    return text.encode()


def _places_in(tree):
    """Yield each container in a tree with each of its keys."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _places_in(tree[key])


def _random_place(tree, dice):
    """Return a place by a walk from the top, so that a long list of points does not take every change."""
    key = dice.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    if isinstance(tree[key], dict | list) and tree[key] and dice.random() < 0.88:
        return _random_place(tree[key], dice)
    return tree, key


def _spoil_tree(tree, dice, odd_values):
    for _change in _few(dice):
        places = list(_places_in(tree))
        if not places:
            break
        holder, key = dice.choice(places) if dice.random() < 0.5 else _random_place(tree, dice)
        value = holder[key]
        other_holder, other_key = dice.choice([place for place in places if type(place[0]) is type(holder)])
        alike = dice.choice([parent[name] for parent, name in places if type(parent[name]) is type(value)])
        match dice.randrange(8):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[dice.choice([other_key, dice.choice(ODD_WORDS)])] = holder.pop(key)
            case 2 if isinstance(holder, dict):
                holder[other_key] = deepcopy(other_holder[other_key])
            case 1 | 2:
                holder.insert(key, deepcopy(value))
            case 3 | 4:
                holder[key] = deepcopy(alike)
            case 5 | 6 if isinstance(value, str):
                holder[key] = spoil_text(value.encode(errors="replace"), dice).decode()
            case 5 | 6 if isinstance(value, int | float):
                holder[key] = dice.choice(ODD_NUMBERS)
            case _:
                holder[key] = deepcopy(dice.choice(dice.choice([odd_values, odd_values, ODD_WORDS, ODD_NUMBERS])))
    return tree


def spoil_json(data, dice):
    return json.dumps(_spoil_tree(json.loads(data), dice, ODD_VALUES + _ONLY_IN_JSON)).encode()


def spoil_toml(data, dice):
    return tomli_w.dumps(_spoil_tree(tomllib.loads(data.decode()), dice, ODD_VALUES)).encode()


def spoil_xml(data, dice):
    """Change attributes and texts, and drop, copy and move elements. The tags stay balanced."""
    root = ElementTree.fromstring(data)
    for _change in _few(dice):
        elements = list(root.iter())
        element = dice.choice(elements)
        other = dice.choice(elements)
        match dice.randrange(9):
            case 0 if len(element):
                element.remove(dice.choice(element))
            case 1:
                element.append(deepcopy(other))
            case 2:
                element.tag = other.tag
            case 3 if other.attrib:
                element.set(*dice.choice(other.items()))
            case _ if element.attrib:
                name, value = dice.choice(element.items())
                element.set(name, spoil_text(value.encode(), dice).decode())
            case _:
                element.text = spoil_text((element.text or "").encode(), dice).decode()
    return ElementTree.tostring(root)


def spoil_member(data, dice):
    """Spoil or drop one file in a ZIP, and pack it again so that its checksums are right."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = dice.choice(list(files))
    if dice.random() < 0.05:
        del files[name]
    else:
        files[name] = spoil(name, files[name], dice)
    return zipped(files)


_BY_SUFFIX = {
    "json": spoil_json,
    "geojson": spoil_json,
    "toml": spoil_toml,
    "xml": spoil_xml,
    "kml": spoil_xml,
    "svg": spoil_xml,
    "zip": spoil_member,
    "xlsx": spoil_member,
}
_BINARY_SUFFIXES = {"bin", "shp", "shx", "dbf", "png", "jpg", "webp", "gif", "bmp", "tiff", "pdf"}


def spoil(name, data, dice):
    """Return a spoilt copy of a file, most often in a way that suits its suffix and so gets past the first checks."""
    suffix = name.rpartition(".")[2]
    if suffix in _BINARY_SUFFIXES or dice.random() < 0.12:
        return spoil_bytes(data, dice)
    if suffix in _BY_SUFFIX and (dice.random() < 0.85 or data.startswith(b"PK")):
        return _BY_SUFFIX[suffix](data, dice)
    return spoil_text(data, dice)
