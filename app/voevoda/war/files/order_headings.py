"""Says what each column of a table of orders holds, by its heading or by the master's word."""

import re
from typing import Literal

from voevoda.base.language import fold_by_look
from voevoda.war.files.headings import IGNORE, Meanings, column_names, fold_heading, has_aside, meaning_of
from voevoda.war.files.sheet_stamp import stamp_in
from voevoda.war.files.sheets import Cells, text_of

# What a column holds. A number is that of a phase. A column that is "about" a card is known, and is not read.
Role = Literal["unit", "note", "about"] | int


def _folded(headings: str) -> list[str]:
    return [fold_heading(heading) for heading in headings.split(",")]


_PLACE_HEADINGS = _folded("place, at, sector, location, место, сектор, где")
_PLAIN_HEADINGS: dict[Role, list[str]] = {
    "unit": _folded("unit, units, отряд, отряды"),
    "note": _folded("note, notes, примечание, примечания, заметка, заметки"),
    "about": _PLACE_HEADINGS
    + _folded(
        f"{IGNORE}, faction, name, owner, player, kind, strength, already in, no, "
        "пропустить, фракция, название, имя, хозяин, владелец, игрок, "
        "род, род войск, сила, уже введена, no п/п"
    ),
}
_ROLE_BY_HEADING = {heading: role for role, headings in _PLAIN_HEADINGS.items() for heading in headings}
# These stand in where a table has no plain heading for the same thing. Beside a plain one they may mean anything.
_STAND_INS: dict[Role, list[str]] = {
    "unit": _folded(
        "unit code, unit id, unit no, unit number, code, army, код отряда, номер отряда, no отряда, код, армия, "
        "войско, юнит, подразделение"
    ),
    "note": _folded("comment, comments, remark, remarks, комментарий, комментарии, прим"),
    1: _folded("order, orders, action, actions, route, приказ, приказы, действие, действия, маршрут"),
}
_UNIT_HEADINGS = {*_PLAIN_HEADINGS["unit"], *_STAND_INS["unit"]}

_NUMBER_WORDS = (
    "i, first, one, первая, первое, первый",
    "ii, second, two, вторая, второе, второй",
    "iii, third, three, третья, третье, третий",
    "iv, fourth, four, четвёртая, четвёртое, четвёртый",
    "v, fifth, five, пятая, пятое, пятый",
    "vi, sixth, six, шестая, шестое, шестой",
    "vii, seventh, seven, седьмая, седьмое, седьмой",
    "viii, eighth, eight, восьмая, восьмое, восьмой",
    "ix, ninth, nine, девятая, девятое, девятый",
    "x, tenth, ten, десятая, десятое, десятый",
)
_NUMBER_BY_WORD = {word: number for number, words in enumerate(_NUMBER_WORDS, start=1) for word in _folded(words)}
_ORDINAL_ENDINGS = fold_by_look("st|nd|rd|th|а?я|о?е|ы?й")
_NUMBER = re.compile(rf"(?:no)?([0-9]{{1,3}}|{'|'.join(_NUMBER_BY_WORD)})(?:{_ORDINAL_ENDINGS})?")
_PHASE_WORDS = _folded("phase, фаза")
# "Turn" and "ход" are left out, since such columns may well be for different turns.
_OTHER_PHASE_WORDS = _folded("action, order, move, step, box, ph, действие, приказ, шаг, клетка, этап, ф")


def roles_in(cells: Cells, meanings: Meanings, width: int = 0) -> list[Role | None]:
    """Return what each column would hold if this row were the header, or None where that is not known."""
    headings = [fold_heading(cell) for cell in cells] + [""] * (width - len(cells))
    roles = [_plain_role(heading) for heading in headings]
    for column, cell in enumerate(cells):
        if roles[column] is None and stamp_in(cell):
            roles[column] = "about"
    _drop_repeats_with_asides(cells, roles)
    has_plain_phases = any(isinstance(role, int) for role in roles)
    explained = set()
    if meanings:
        for column, name in enumerate(column_names(cells, width)):
            meaning = meaning_of(name, meanings)
            # A column's letters say nothing of which row is the header, so they count only once that is known.
            if meaning and (width or fold_heading(name) == headings[column]):
                roles[column] = role_named(meaning)
                explained.add(column)
    if not has_plain_phases:
        _add_other_phases(headings, roles)
    _add_stand_ins(headings, roles)
    for column in range(1, len(roles)):
        # A place straight after a phase may be that action's target, and not where the unit stands.
        if headings[column] in _PLACE_HEADINGS and isinstance(roles[column - 1], int) and column not in explained:
            roles[column] = None
    return roles


def is_order_header(cells: Cells, meanings: Meanings) -> bool:
    """Return whether a row has the headings of a unit and of a phase."""
    if not meanings and _UNIT_HEADINGS.isdisjoint(map(fold_heading, cells)):
        return False  # every row of a table is asked about, so this is worth a short cut
    roles = roles_in(cells, meanings)
    if text_of(cells[0]).startswith("--"):
        # A comment such as "-- unit, actions" must not turn a file of lines into a table.
        roles = [_plain_role(fold_heading(cell)) for cell in cells]
    return "unit" in roles and any(isinstance(role, int) for role in roles)


def role_named(meaning: str) -> Role | None:
    """Return the role that the master's word for a column names, if it names one."""
    return _plain_role(fold_heading(meaning))


def _plain_role(heading: str) -> Role | None:
    return _ROLE_BY_HEADING.get(heading) or _number_beside(heading, _PHASE_WORDS)


def _drop_repeats_with_asides(cells: Cells, roles: list[Role | None]) -> None:
    """Take "phase 1 (last turn)" for an unknown column, if there is a plain "phase 1" too."""
    with_aside = [column for column, cell in enumerate(cells) if has_aside(cell)]
    plain_roles = {role for column, role in enumerate(roles) if column not in with_aside}
    for column in with_aside:
        if roles[column] in plain_roles - {"note", "about"}:
            roles[column] = None


def _add_other_phases(headings: list[str], roles: list[Role | None]) -> None:
    """Take "action 1" and its like for phases, or else bare numbers, if there are both a 1 and a 2."""
    unknown = [column for column, role in enumerate(roles) if role is None]
    numbers = {column: _number_beside(headings[column], _OTHER_PHASE_WORDS) for column in unknown}
    if not any(numbers.values()):
        numbers = {column: _number_of(headings[column]) for column in unknown}
        if not {1, 2} <= set(numbers.values()):
            return
    for column, number in numbers.items():
        if number not in roles:
            roles[column] = number


def _add_stand_ins(headings: list[str], roles: list[Role | None]) -> None:
    for role, stand_ins in _STAND_INS.items():
        is_missing = not any(isinstance(known, int) for known in roles) if role == 1 else role not in roles
        columns = [column for column, heading in enumerate(headings) if roles[column] is None and heading in stand_ins]
        if is_missing and len(columns) == 1:
            roles[columns[0]] = role


def _number_beside(heading: str, words: list[str]) -> int | None:
    """Return the number that stands before or after one of these words, as in "phase no. 1" or "I фаза"."""
    for word in words:
        for rest in (heading.removeprefix(word), heading.removesuffix(word)):
            if rest != heading and (number := _number_of(rest)) is not None:
                return number
    return None


def _number_of(text: str) -> int | None:
    match = _NUMBER.fullmatch(text)
    if match is None:
        return None
    return _NUMBER_BY_WORD.get(match[1]) or int(match[1])
