"""A state's map in letters, for the report that is plain text."""

from voevoda.base.language import _
from voevoda.documents.model import Line, Section
from voevoda.realm.rules.model.planet import UNKNOWN_LETTER, Cell
from voevoda.realm.rules.model.rules import TERRAIN_LETTERS
from voevoda.realm.rules.model.view import View
from voevoda.realm.text.names import Names, format_cell

_CELL_WIDTH = 2  # in characters
_COLUMNS_PER_LABEL = 5
_ROW_LABEL_WIDTH = 3


def text_map(view: View, columns: range, rows: range) -> Section:
    """Return a part of the map with its key. The columns and rows may run over the planet's edges."""
    names = Names(view)
    planet = view.planet
    column_labels = (str(x % planet.width) for x in columns[::_COLUMNS_PER_LABEL])
    ruler = "".join(label.ljust(_COLUMNS_PER_LABEL * _CELL_WIDTH) for label in column_labels)
    trails = {cell for passing in view.gone_by for cell in passing.cells}
    lines = [_map_line("", ruler)]
    for row in rows:
        y = row % planet.height
        cells = ((x % planet.width, y) for x in columns)
        lines.append(
            _map_line(str(y), "".join(_ground_sign(at, names) + _force_sign(at, names, trails) for at in cells))
        )
    lines.append(_describe_signs(names))
    lines.append(_list_deposits(names))
    return Section(_("Map"), [Line(line.rstrip()) for line in lines])


def _map_line(label: str, text: str) -> str:
    return f"{label.rjust(_ROW_LABEL_WIDTH)} {text}"


def _ground_sign(at: Cell, names: Names) -> str:
    """Return a cell's first character, which shows its city or else its terrain."""
    if city := names.survey.city_at(at):
        return "@" if city.owner == names.view.reader else "#"
    if names.view.planet.is_known(at):
        return TERRAIN_LETTERS[names.survey.terrain_key(at)]
    return UNKNOWN_LETTER


def _force_sign(at: Cell, names: Names, trails: set[Cell]) -> str:
    """Return a cell's second character, which shows its forces, or a force's passing, or else its resource."""
    if forces := names.survey.forces_at(at):
        has_foreign_force = any(force.owner != names.view.reader for force in forces)
        return "&" if has_foreign_force else "+"
    if at in trails:
        return "'"
    return "*" if names.survey.deposit_at(at) else " "


def _describe_signs(names: Names) -> str:
    signs = [f"{letter} {names.ground(terrain).lower()}" for terrain, letter in TERRAIN_LETTERS.items()]
    signs.append(_("? unknown, @ your city, # another's, + your force, & another's, * a resource"))
    if names.view.gone_by:
        signs.append("' " + _("a force passed here"))
    return ", ".join(signs)


def _list_deposits(names: Names) -> str:
    deposits = filter(None, map(names.survey.deposit_at, names.view.planet.cells()))
    return "; ".join(f"{format_cell(deposit.at)} {names.ground(deposit.kind).lower()}" for deposit in deposits)
