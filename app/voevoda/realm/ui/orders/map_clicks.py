"""Turns clicks on the map into the MOVE lines of a letter."""

from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.orders.lines import begins_with_word, verb_of
from voevoda.realm.rules.orders.words import KEYWORDS, VERBS
from voevoda.realm.text.names import Names, format_cell


def takes_path(line: str) -> bool:
    """Return whether a line is a MOVE that names its mover, and has not yet gone on to a tick or a comment."""
    words = line.split()
    if verb_of(line) != "move" or len(words) < 2 or "#" in line:
        return False
    return not any(begins_with_word(word, KEYWORDS["at"]) for word in words)


def path_addition(line: str, cell: Cell) -> str:
    """Return the text that adds a cell to the path at the end of this line."""
    space = "" if line.endswith(" ") else " "
    return space + format_cell(cell)


def new_move_line(names: Names, state: str, cell: Cell, letter: str) -> str:
    """Return the start of a MOVE for the state's force in this cell, or nothing if it has none there.

    Of several forces, the first that the letter does not yet mention is taken.
    """
    movers = [mover for mover in names.survey.movers(state) if mover.at == cell]
    if not movers:
        return ""
    mover = next((mover for mover in movers if mover.code not in letter), movers[0])
    return f"{VERBS['move'].word} {mover.code}"
