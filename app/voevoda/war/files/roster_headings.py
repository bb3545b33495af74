"""Says what each column of a roster holds, by its heading in any language or by the master's word."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache

from voevoda.base.language import LANGUAGES, Name, using_language
from voevoda.war.files.headings import IGNORE, Meanings, UnknownColumn, column_names, fold_heading, meaning_of
from voevoda.war.files.roster_rows import COLUMNS, Roster, column_heading, purse_column, readable_columns
from voevoda.war.files.sheets import Cells, NumberedRow, text_of
from voevoda.war.rules.model.goods import COINS

_MISSPELLING_LIKENESS = 0.75  # a heading that is this much like a known one was probably meant to be it
# What a column may be headed, besides its key and its heading in each language.
# "Unit" and "отряд" are left out, since they stand over names as often as over codes.
_OTHER_HEADINGS = {
    "code": "unit code, unit id, код отряда, номер отряда, no отряда",
    "faction": "side, team, сторона, команда",
    "kind": "type, unit type, unit kind, тип, вид, род войск, вид войск, тип войск, тип отряда, вид отряда, "
    "тип предприятия, вид предприятия",
    "strength": "size, power, численность, сила отряда, мощь",
    "at": "sector, location, position, where, county, сектор, где, расположение, местоположение, позиция, "
    "дислокация, графство",
    "aboard": "on board, carrier, на корабле, на флоте",
    "hidden": "concealed, скрыт, скрытый, скрыты, замаскирован",
    "name": "unit name, enterprise, имя, название, наименование, название отряда, имя отряда, предприятие, "
    "название предприятия",
    "owner": "player, владелец, хозяин, игрок, владелец отряда",
    "county": "sector, place, location, сектор, место, где",
    "makes": "produces, производит, выпускает",
    "serial": "card, number, serial number, карточка, номер, серийный номер, номер карточки",
    "operation": "special operation, операция, спецоперация",
    "spent": "used, played, потрачена, истрачена, использована, сыграна",
    "income": "yield, доход, собственный доход",
    "holder": "faction, side, team, фракция, сторона, команда",
    "ruler": "count, lord, граф, наместник",
    "fort": "fortress, castle, крепость, замок, форт",
    "person": "name, character, character name, имя, имя персонажа, роль",
    "leader": "head, chief, лидер, вождь, глава фракции",
}
_COINS_HEADINGS = ("purse", "money", "treasury", "кошелёк", "деньги", "казна")


@cache
def _column_by_heading(roster: Roster) -> dict[str, str]:
    column_by_heading = {}
    for column in COLUMNS[roster]:
        for heading in (column, *_OTHER_HEADINGS[column].split(",")):
            column_by_heading[fold_heading(heading)] = column
    for language in LANGUAGES:
        with using_language(language):
            for column in COLUMNS[roster]:
                column_by_heading[fold_heading(column_heading(column))] = column
    return column_by_heading


def _purse_column_by_heading(resources: Mapping[str, Name]) -> dict[str, str]:
    column_by_heading = {fold_heading(heading): purse_column(COINS) for heading in _COINS_HEADINGS}
    column_by_heading |= {fold_heading(key): purse_column(key) for key in resources}
    for key, name in resources.items():
        column_by_heading |= {fold_heading(spelling): purse_column(key) for spelling in name.spellings}
    column_by_heading.pop("", None)  # a name of signs alone must not head every column that has no heading
    return column_by_heading


def _count_known(roster: Roster, cells: Cells) -> int:
    """Return how many of a roster's columns a row has the headings of."""
    return len({_column_by_heading(roster).get(fold_heading(cell)) for cell in cells} - {None})


class RosterHeadings:
    """Recognises the header of one roster."""

    def __init__(self, roster: Roster, meanings: Meanings, resources: Mapping[str, Name]) -> None:
        self.roster = roster
        self.titles = readable_columns(roster, resources)
        purse_columns = _purse_column_by_heading(resources) if roster == "people" else {}
        self._column_by_heading = purse_columns | _column_by_heading(roster)
        self._meanings = meanings

    def columns_in(self, cells: Cells, width: int = 0) -> list[str | None]:
        """Return the column that each cell would head, or `IGNORE`, or None where that is not known.

        Of two cells that would head the same column, the one that the master has named counts, or else the first.
        """
        names = column_names(cells, width)
        columns: list[str | None] = [None] * len(names)
        for index, name in enumerate(names):
            meaning = meaning_of(name, self._meanings)
            # A column's letters say nothing of which row is the header, so they count only once that is known.
            is_named = width or fold_heading(name) == fold_heading(cells[index])
            if meaning and is_named and (meaning == IGNORE or meaning not in columns):
                columns[index] = meaning
        for index, cell in enumerate(cells):
            column = self._column_by_heading.get(fold_heading(cell))
            if columns[index] is None and column not in columns:
                columns[index] = column
        return columns

    def is_header(self, cells: Cells) -> bool:
        """Return whether a row has the headings of at least two columns."""
        return len(set(self.columns_in(cells)) - {None, IGNORE}) > 1

    def is_later_header(self, cells: Cells) -> bool:
        """Return whether most of a row is headings. A unit may well be named "Отряд" and be owned by "Игрок"."""
        known = [column for column in self.columns_in(cells) if column]
        filled = [cell for cell in cells if text_of(cell)]
        return self.is_header(cells) and 2 * len(known) > len(filled)

    def fits_best(self, header: Cells) -> bool:
        """Return whether a header is no more like another roster's than like this one's."""
        return _count_known(self.roster, header) == max(_count_known(roster, header) for roster in COLUMNS)

    def unknown_columns(self, header: Cells, rows: Sequence[NumberedRow]) -> list[UnknownColumn]:
        """Return the columns that hold something in these rows, and of which it is not known what they are."""
        width = max((len(cells) for _number, cells in rows), default=0)
        columns = self.columns_in(header, width)
        unknown = []
        for index, name in enumerate(column_names(header, width)):
            texts = (text_of(cells[index]) for _number, cells in rows if index < len(cells))
            if columns[index] is None and (example := next(filter(None, texts), "")):
                unknown.append(UnknownColumn(name, example, self._likely_meaning(name, columns)))
        return unknown

    def _likely_meaning(self, name: str, taken: Sequence[str | None]) -> str:
        """Return the missing column whose heading this name may be a misspelling of, or else nothing."""
        column_by_heading = self._column_by_heading
        missing = [heading for heading, column in column_by_heading.items() if column not in taken]
        close_headings = get_close_matches(fold_heading(name), missing, n=1, cutoff=_MISSPELLING_LIKENESS)
        return column_by_heading[close_headings[0]] if close_headings else ""
