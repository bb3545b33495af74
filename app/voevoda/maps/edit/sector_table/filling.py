"""Changes a map by the texts that were typed or pasted into its table."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from voevoda.base.checked_fields import LONGEST_NAME, Field
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _, fold_by_look
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_codes import change_codes
from voevoda.maps.edit.sector_table.columns import (
    Column,
    TableCell,
    name_from_spellings,
    table_heading,
    text_in_column,
    translation_of,
)
from voevoda.maps.edit.sector_table.renaming import province_ids_by_look, renamed_provinces
from voevoda.maps.model.board import Sector
from voevoda.maps.model.editable_map import EditableMap

# The columns in the order in which they are set. The kind is first, since it decides what else a sector may have.
_SECTOR_COLUMNS: tuple[Column, ...] = ("kind", "code", "name", "translation", "province", "fort", "ruler", "label")
_PROVINCE_COLUMNS: tuple[Column, ...] = ("capital", "colour")

_YES = {
    fold_by_look(word)
    for word in ("yes", "y", "true", "1", "+", "x", "*", "★", "✓", "capital", "да", "истина", "столица")
}
_NO = {fold_by_look(word) for word in ("", "no", "n", "false", "0", "-", "—", "нет", "ложь")}
_LAND = {fold_by_look(word) for word in ("land", "county", "суша", "графство")}
_SEA = {fold_by_look(word) for word in ("sea", "water", "море", "вода")}

# A spreadsheet may write 2 as "2.0", and a Russian one as "2,0".
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_COORDINATE = r"(-?[0-9]{1,11}(?:[.,][0-9]+)?)"
_PLACE = re.compile(rf"{_COORDINATE}[,;]? {_COORDINATE}")


def apply_cells(world: EditableMap, cells: Iterable[TableCell]) -> tuple[EditableMap, dict[str, str]]:
    """Take all of the cells or, if any is wrong, none. Also return the new code for each old one that has changed."""
    problems = []
    by_column = defaultdict(list)
    for cell in cells:
        if cell.code in world.sectors:
            by_column[cell.column].append(cell)
        else:
            row = _("Row {row}", row=cell.row)
            problem = _("There is no sector “{typed}”.", typed=excerpt(cell.code))
            problems.append(f"{row}: {problem}")

    draft = _Draft(_with_provinces_renamed(world, by_column["province"]))
    for column in _SECTOR_COLUMNS:
        problems += _set_each(by_column[column], draft.set_sector_cell)
    draft.apply_to_map()
    by_column["colour"] = _colours_to_set(world, draft.world, by_column["colour"])
    for column in _PROVINCE_COLUMNS:
        problems += _set_each(by_column[column], draft.set_province_cell)
    draft.apply_to_map()
    if problems:
        raise RefusalError(*problems)
    return change_codes(draft.world, draft.typed_codes), draft.typed_codes


def _with_provinces_renamed(world: EditableMap, cells: Iterable[TableCell]) -> EditableMap:
    # A text that is too long is refused later, with its place.
    typed = {cell.code: clean_name(cell.text[:LONGEST_NAME]) for cell in cells}
    if not typed:
        return world
    for province_id, name in renamed_provinces(world, typed).items():
        world = attributes.set_province_fields(world, province_id, name=name)
    return world


def _colours_to_set(before: EditableMap, after: EditableMap, cells: Iterable[TableCell]) -> list[TableCell]:
    """Return the colour cells that count, with those that were changed last.

    Each county shows its province's colour, so a cell that is as it was must not undo one that was changed, nor
    recolour the province that its county has moved to. It counts only for a new province.
    """
    unchanged = []
    changed = []
    for cell in cells:
        if cell.text != text_in_column(before, cell.code, "colour"):
            changed.append(cell)
        elif (province_id := after.sectors[cell.code].province) and province_id not in before.provinces:
            unchanged.append(cell)
    return unchanged + changed


def clean_name(text: str) -> str:
    """Return a text as one tidy line that is fit to be a name, or refuse it if it is too long."""
    field = Field(text)
    text = field.text()
    _refuse_if_wrong(field)
    return text


def _refuse_if_wrong(field: Field) -> None:
    if field.problems:
        _path, problem = field.problems[0]
        raise RefusalError(problem)


def _set_each(cells: Iterable[TableCell], set_cell: Callable[[str, Column, str], None]) -> list[str]:
    """Set each of the cells, and return a problem for each that was refused."""
    problems = []
    for cell in cells:
        try:
            set_cell(cell.code, cell.column, clean_name(cell.text))
        except RefusalError as refusal:
            place = _("Row {row}", row=cell.row) if cell.row else cell.code
            text = _("“{text}”", text=excerpt(cell.text, 30))
            problems.append(f"{place}, {table_heading(cell.column)}, {text}: {refusal}")
    return problems


def _read_is_sea(text: str) -> bool:
    if fold_by_look(text) not in _LAND | _SEA:
        raise RefusalError(_("A sector is “land” or “sea”."))
    return fold_by_look(text) in _SEA


def _read_is_capital(text: str) -> bool:
    if fold_by_look(text) not in _YES | _NO:
        raise RefusalError(_("Write “yes” for a capital, and nothing for any other county."))
    return fold_by_look(text) in _YES


def _read_fort(text: str) -> int | None:
    if not text:
        return None
    number = _WHOLE_NUMBER.fullmatch(text)
    field = Field(int(number[1]) if number else text)
    fort = field.whole_number(0)
    _refuse_if_wrong(field)
    return fort


def _read_colour(text: str) -> str:
    field = Field("#" + text.removeprefix("#"))
    colour = field.colour("")
    _refuse_if_wrong(field)
    return colour


class _Draft:
    """A map that is being filled in. Sectors are gathered and set at once, since a map for each cell would be slow."""

    def __init__(self, world: EditableMap) -> None:
        self.world = world
        self.sectors: dict[str, Sector] = {}  # those that a cell was set for
        self.typed_codes: dict[str, str] = {}  # by the old code
        self._labels = dict(world.labels)
        self._province_ids = province_ids_by_look(world)
        self._typed_capitals: dict[str | None, str] = {}  # by province

    def set_sector_cell(self, code: str, column: Column, text: str) -> None:
        """Note a cell that says something of the sector itself."""
        sector = self.sectors.get(code, self.world.sectors[code])
        if sector.sea and text and column in ("province", "fort", "ruler"):
            raise RefusalError(_("{sector} is a sea sector, not a county.", sector=code))
        fields: dict[str, object] = {}
        match column:
            case "code" if text:
                self.typed_codes[code] = text
            case "kind" if text:
                fields["sea"] = _read_is_sea(text)
            case "name" if text != str(sector.name):
                translation = translation_of(sector.name) if text else ""
                fields["name"] = name_from_spellings(text, translation)
            case "translation" if text != translation_of(sector.name):
                fields["name"] = name_from_spellings(str(sector.name), text)
            case "province":
                fields["province"] = self._find_or_add_province(sector, text)
            case "ruler" if text != str(sector.ruler):
                fields["ruler"] = Name(text)
            case "fort":
                fields["fort"] = _read_fort(text)
            case "label" if text != text_in_column(self.world, code, column):
                self._set_label(code, text)
        self.sectors[code] = attributes.sector_with(sector, **fields)

    def set_province_cell(self, code: str, column: Column, text: str) -> None:
        """Set a cell that says something of the sector's province: its capital or its colour."""
        if column == "capital":
            self._set_capital(code, is_capital=_read_is_capital(text))
        elif text:
            colour = _read_colour(text)
            province_id = self.world.sectors[code].province
            if province_id is None:
                raise RefusalError(_("A colour is a province's, and {sector} is in none.", sector=code))
            self.world = attributes.set_province_fields(self.world, province_id, colour=colour)

    def apply_to_map(self) -> None:
        """Put the gathered sectors and labels on the map."""
        self.world = attributes.with_labels(self.world, self._labels)
        if changed := [sector for code, sector in self.sectors.items() if sector != self.world.sectors[code]]:
            self.world = self.world.with_sectors(changed)

    def _find_or_add_province(self, sector: Sector, text: str) -> str | None:
        if not text:
            return None
        present = self.world.provinces.get(sector.province or "")
        if present and text in present.name.spellings:  # two provinces may share a name
            return present.id
        if fold_by_look(text) not in self._province_ids:
            self.world, province_id = attributes.add_province(self.world, Name(text))
            self._province_ids[fold_by_look(text)] = province_id
        return self._province_ids[fold_by_look(text)]

    def _set_capital(self, code: str, *, is_capital: bool) -> None:
        self.world = attributes.set_capital(self.world, code, capital=is_capital)
        if is_capital:
            first = self._typed_capitals.setdefault(self.world.sectors[code].province, code)
            if first != code:
                raise RefusalError(_("A province has one capital, and {sector} is marked too.", sector=first))

    def _set_label(self, code: str, text: str) -> None:
        if place := _PLACE.fullmatch(text):
            x, y = (float(number.replace(",", ".")) for number in place.groups())
            self._labels[code] = x, y
        elif text:
            raise RefusalError(_("A label's place is two numbers with a space between them."))
        elif not self.world.is_graph:
            self._labels.pop(code, None)
