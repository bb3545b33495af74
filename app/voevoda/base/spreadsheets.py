"""Keeps a spreadsheet program from running a user's text as a formula."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def escape_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would take for a formula."""
    if cell.startswith(FORMULA_STARTS):
        return "'" + cell
    return cell


def unescape_formula(cell: str) -> str:
    """Take off the apostrophe that kept a cell from being a formula."""
    if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS):
        return cell[1:]
    return cell
