"""The table's columns, and the text that each of them shows."""

from typing import Literal, NamedTuple, get_args

from voevoda.base.language import Name, _, current_language
from voevoda.maps.model.editable_map import EditableMap

Column = Literal["code", "name", "translation", "kind", "province", "colour", "capital", "fort", "ruler", "label"]
COLUMNS: tuple[Column, ...] = get_args(Column)


class TableCell(NamedTuple):
    """A text that is typed or pasted into one column of one sector."""

    code: str
    column: Column
    text: str
    row: int = 0  # its row in what was pasted, from 1; 0 if it was typed


def table_heading(column: Column) -> str:
    """Return a column's heading in the language in use."""
    return {
        "code": _("Code"),
        "name": _("Name"),
        "translation": _("In English") if current_language() == "ru" else _("In Russian"),
        "kind": _("Terrain"),
        "province": _("Province"),
        "colour": _("Colour"),
        "capital": _("Capital"),
        "fort": _("Fort"),
        "ruler": _("Ruler"),
        "label": _("Label at"),
    }[column]


def translation_of(name: Name) -> str:
    """Return a name in the language that is not in use. One with a single spelling has no translation."""
    if not (name.en and name.ru):
        return ""
    return name.en if current_language() == "ru" else name.ru


def name_from_spellings(spelling: str, translation: str) -> Name:
    """Make a name of its spelling in the language in use, and its translation. A single one serves both languages."""
    if not (spelling and translation):
        return Name(spelling or translation)
    if current_language() == "ru":
        return Name(en=translation, ru=spelling)
    return Name(en=spelling, ru=translation)


def text_in_column(world: EditableMap, code: str, column: Column) -> str:
    """Return what the table shows in one column of one sector."""
    sector = world.sectors[code]
    province = world.provinces.get(sector.province or "")
    match column:
        case "code":
            return code
        case "name":
            return str(sector.name)
        case "translation":
            return translation_of(sector.name)
        case "kind":
            return _("sea") if sector.sea else _("land")
        case "province":
            return str(province.name) if province else ""
        case "colour":
            return province.colour if province else ""
        case "capital":
            return _("yes") if code in world.capitals else ""
        case "fort":
            return "" if sector.fort is None else str(sector.fort)
        case "ruler":
            return str(sector.ruler)
        case "label":
            return " ".join(f"{coordinate:.10g}" for coordinate in world.labels.get(code, ()))
