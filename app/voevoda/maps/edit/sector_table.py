"""The sectors as a table of text, which can be typed into, or pasted from a spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from voevoda.base.checked_fields import Field
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.files import as_meant, harmless
from voevoda.base.language import LANGUAGES, Name, _, by_look, current_language, speaking
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_codes import following, recode
from voevoda.maps.model.board import Sector
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.geometry import MOST_SECTORS

Column = Literal["code", "name", "translation", "kind", "province", "colour", "capital", "fort", "ruler", "label"]
COLUMNS: tuple[Column, ...] = get_args(Column)

LONGEST_PASTE = 5_000_000  # characters

_YES = {
    by_look(word) for word in ("yes", "y", "true", "1", "+", "x", "*", "★", "✓", "capital", "да", "истина", "столица")
}
_NO = {by_look(word) for word in ("", "no", "n", "false", "0", "-", "—", "нет", "ложь")}
_KINDS = {
    by_look(word): sea
    for sea, words in ((False, "land county суша графство"), (True, "sea water море вода"))
    for word in words.split()
}


class Cell(NamedTuple):
    code: str
    column: Column
    text: str
    row: int = 0  # of a paste


def heading(column: Column) -> str:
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
    """A name with one spelling serves both languages, and has no translation."""
    return (name.en if current_language() == "ru" else name.ru) if name.en and name.ru else ""


def spelt(own: str, translation: str) -> Name:
    if not (own and translation):
        return Name(own or translation)
    return Name(translation, own) if current_language() == "ru" else Name(own, translation)


def text_of(plan: Plan, code: str, column: Column) -> str:
    sector, place = plan.sectors[code], plan.labels.get(code)
    province = plan.provinces.get(sector.province or "")
    match column:
        case "code":
            return code
        case "name" | "ruler":
            return str(getattr(sector, column))
        case "translation":
            return translation_of(sector.name)
        case "kind":
            return _("sea") if sector.sea else _("land")
        case "province":
            return str(province.name) if province else ""
        case "colour":
            return province.colour if province else ""
        case "capital":
            return _("yes") if code in plan.capitals else ""
        case "fort":
            return "" if sector.fort is None else str(sector.fort)
    return f"{place[0]:.10g} {place[1]:.10g}" if place else ""


def plain(text: str) -> str:
    """Fit to be a name."""
    field = Field(text)
    text = field.text()
    _refuse(field)
    return text


def _refuse(field: Field) -> None:
    if field.problems:
        raise RefusalError(field.problems[0][1])


class _Filler:
    """Sectors are gathered and set at once, since a new plan for each cell would be slow."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.sectors: dict[str, Sector] = {}
        self.codes: dict[str, str] = {}
        self.labels = dict(plan.labels)
        self._known = {
            by_look(text): key
            for names in (False, True)
            for key, one in plan.provinces.items()
            for text in (one.name.spellings if names else (key,))
        }

    def _province(self, sector: Sector, text: str) -> str | None:
        own = self.plan.provinces.get(sector.province or "")
        if own and text in own.name.spellings:  # two provinces may share a name
            return own.id
        if text and by_look(text) not in self._known:
            self.plan, self._known[by_look(text)] = attributes.add_province(self.plan, Name(text))
        return self._known[by_look(text)] if text else None

    def set_own(self, code: str, column: Column, text: str) -> None:
        sector = self.sectors.get(code, self.plan.sectors[code])
        facts: dict[str, object] = {}
        if sector.sea and text and column in ("province", "fort", "ruler"):
            raise RefusalError(_("{sector} is a sea sector, not a county.", sector=code))
        match column:
            case "code" if text:
                self.codes[code] = text
            case "kind" if text:
                if by_look(text) not in _KINDS:
                    raise RefusalError(_("A sector is “land” or “sea”."))
                facts["sea"] = _KINDS[by_look(text)]
            case "name" if text != str(sector.name):
                facts["name"] = spelt(text, translation_of(sector.name) if text else "")
            case "translation" if text != translation_of(sector.name):
                facts["name"] = spelt(str(sector.name), text)
            case "province":
                facts["province"] = self._province(sector, text)
            case "ruler" if text != str(sector.ruler):
                facts["ruler"] = Name(text)
            case "fort":
                whole = re.fullmatch(r"([0-9]{1,9})(?:[.,]0*)?", text)
                field = Field(int(whole[1]) if whole else text)
                facts["fort"] = field.number(0) if text else None
                _refuse(field)
            case "label" if text != text_of(self.plan, code, column):
                self._place(code, text)
        self.sectors[code] = attributes.marked(sector, **facts)

    def _place(self, code: str, text: str) -> None:
        number = r"(-?[0-9]{1,11}(?:[.,][0-9]+)?)"
        if found := re.fullmatch(rf"{number}[,;]? {number}", text):
            self.labels[code] = (float(found[1].replace(",", ".")), float(found[2].replace(",", ".")))
        elif text:
            raise RefusalError(_("A label's place is two numbers with a space between them."))
        elif not self.plan.is_graph:
            self.labels.pop(code, None)

    def settle(self) -> None:
        self.plan = attributes.with_labels(self.plan, self.labels)
        if changed := [one for code, one in self.sectors.items() if one != self.plan.sectors[code]]:
            self.plan = self.plan.with_sectors(changed)

    def set_provincial(self, code: str, column: Column, text: str) -> None:
        key = self.plan.sectors[code].province
        if column == "capital":
            if by_look(text) not in _YES | _NO:
                raise RefusalError(_("Write “yes” for a capital, and nothing for any other county."))
            self.plan = attributes.set_capital(self.plan, code, capital=by_look(text) in _YES)
        elif text:
            field = Field("#" + text.removeprefix("#"))
            colour = field.colour("")
            _refuse(field)
            if key is None:
                raise RefusalError(_("A colour is a province's, and {sector} is in none.", sector=code))
            self.plan = attributes.mark_province(self.plan, key, colour=colour)


def with_cells(plan: Plan, cells: Iterable[Cell]) -> tuple[Plan, dict[str, str]]:
    """All of them or none. Also gives the codes that have changed."""
    filler, problems, by_column = _Filler(plan), list[str](), defaultdict(list)
    for cell in cells:
        if cell.code in plan.sectors:
            by_column[cell.column].append(cell)
        else:
            unknown = _("There is no sector “{typed}”.", typed=excerpt(cell.code))
            problems.append(_("Row {row}", row=cell.row) + f": {unknown}")
    # Of a province's cells, the one that was changed counts.
    colours = by_column["colour"]
    colours.sort(key=lambda cell: cell.text != text_of(plan, cell.code, "colour"))
    own: Sequence[Column] = ("kind", "code", "name", "translation", "province", "fort", "ruler", "label")
    for columns, put in ((own, filler.set_own), (("capital", "colour"), filler.set_provincial)):
        for cell in (cell for column in columns for cell in by_column[column]):
            try:
                put(cell.code, cell.column, plain(cell.text))
            except RefusalError as refusal:
                place = _("Row {row}", row=cell.row) if cell.row else cell.code
                problems.append(f"{place}, {heading(cell.column)}, “{excerpt(cell.text, 30)}”: {refusal}")
        filler.settle()
    if problems:
        raise RefusalError(*problems)
    after = recode(filler.plan, filler.codes)
    stayed = [code for code in filler.sectors if code not in filler.codes]
    followed = following(plan, after, stayed)
    return recode(after, followed), filler.codes | followed


def as_text(rows: Iterable[Sequence[str]]) -> str:
    """For the clipboard."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(harmless, row) for row in rows)
    return text.getvalue()


def _headings() -> dict[str, Column]:
    found: dict[str, Column] = {}
    for language in LANGUAGES:
        with speaking(language):
            found |= {by_look(heading(column)): column for column in COLUMNS}
    russian: Column = "name" if current_language() == "ru" else "translation"
    english: Column = "translation" if current_language() == "ru" else "name"
    more: list[tuple[Column, str]] = [
        (russian, "name_ru|ru|russian|in russian|по-русски"),
        (english, "name_en|en|english|in english|по-английски"),
        ("name", "имя"),
        ("colour", "color"),
        ("label", "label"),
    ]
    return found | {by_look(word): column for column, words in more for word in words.split("|")}


def _rows_of(text: str) -> list[list[str]]:
    if len(text) > LONGEST_PASTE or text.count("\n") > 2 * MOST_SECTORS:
        raise RefusalError(_("That is more than a map's table can hold."))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    first, headings = text.partition("\n")[0], _headings()
    separator = next(
        (one for one in "\t;," if sum(by_look(cell.strip(' "')) in headings for cell in first.split(one)) > 1), "\t"
    )
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:  # quotation marks that are part of a name
        rows = [line.split(separator) for line in text.split("\n")]
    return [[as_meant(cell).strip() for cell in row] or [""] for row in rows] or [[""]]


def pasted(plan: Plan, text: str, order: Sequence[str], chosen: Sequence[tuple[int, int]]) -> list[Cell]:
    """Under headings, rows are matched by code. Bare cells go where they are put, and a single one fills the choice."""
    rows, headings = _rows_of(text), _headings()
    top, left = min(chosen, default=(0, 0))
    if len(rows) == len(rows[0]) == 1 and chosen:
        return [Cell(order[row], COLUMNS[column], rows[0][0]) for row, column in chosen]
    named = [headings.get(by_look(cell)) for cell in rows[0]]
    has_headings = len(set(named) - {None}) > 1 or (len(named) == 1 and named[0] is not None)
    columns = named if has_headings else list(COLUMNS[left:])
    numbered = list(enumerate(rows, start=1))[has_headings:]
    while numbered and not any(numbered[-1][1]):
        numbered.pop()
    if has_headings and len(named) > 1 and "code" in named:
        return _by_code(plan, columns, numbered)
    if not chosen and not has_headings:
        raise RefusalError(_("Choose the cell where the paste should begin."))
    if top + len(numbered) > len(order) or (not has_headings and any(any(row[len(columns) :]) for row in rows)):
        raise RefusalError(_("What is pasted runs past the table's edge. Choose the cell where it should begin."))
    return [
        Cell(code, column, text, number)
        for code, (number, row) in zip(order[top:], numbered, strict=False)
        for column, text in zip(columns, row, strict=False)
        if column
    ]


def _by_code(plan: Plan, columns: Sequence[Column | None], rows: Iterable[tuple[int, list[str]]]) -> list[Cell]:
    known, cells = {by_look(code): code for code in plan.sectors}, list[Cell]()
    for number, row in rows:
        given = {column: text for column, text in zip(columns, row, strict=False) if column}
        typed = given.pop("code", "")
        if code := known.get(by_look(typed)):
            cells += [Cell(code, column, text, number) for column, text in given.items()]
        elif any(row):
            cells.append(Cell(typed, "code", typed, number))
    return cells
