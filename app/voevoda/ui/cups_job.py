"""What Qt's print dialog asks of CUPS, as on Linux. CUPS picks and groups the pages, and knows nothing of readers."""

import re

from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintEngine, QPrinter

# Qt has no name for this key, and no other way to tell what its dialog has set. `tests.spooler` checks that it holds.
_CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)


def mend_cups_job(printer: QPrinter) -> None:
    """Keep each front with its own back, whichever pages were chosen, and ask for the reverse order if it was."""
    options = _options_of(printer)
    if not options:
        return
    if is_turned_by_hand(printer):
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    if "page-ranges" in options and printer.duplex() != QPrinter.DuplexMode.DuplexNone:
        options["page-ranges"] = whole_sheets(options["page-ranges"])
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        options["outputorder"] = "reverse"  # Qt offers it, and then leaves it to the program
    printer.printEngine().setProperty(_CUPS_OPTIONS, [word for option in options.items() for word in option])


def has_several_pages_to_a_side(printer: QPrinter) -> bool:
    """Return whether CUPS is to shrink the pages, and put two or more side by side."""
    return _options_of(printer).get("number-up", "1") != "1"


def is_turned_by_hand(printer: QPrinter) -> bool:
    """Return whether only the odd or the even pages are to be printed, so that the others can go on their backs."""
    return _options_of(printer).get("page-set", "all") != "all"


def whole_sheets(pages: str) -> str:
    """Widen ranges of pages, such as "2-3,7", so that each begins on the front of a sheet and ends on a back."""
    widened = QPageRanges()
    for part in re.findall(r"\d+(?:-\d+)?", pages):
        ends = [int(number) for number in part.split("-")]
        first = ends[0]
        last = ends[-1]
        widened.addRange(first if first % 2 == 1 else first - 1, last if last % 2 == 0 else last + 1)
    return widened.toString()


def _options_of(printer: QPrinter) -> dict[str, str]:
    """Return the job's options by name. A printer that is not one of CUPS's has none."""
    words = printer.printEngine().property(_CUPS_OPTIONS) or []
    return dict(zip(words[::2], words[1::2], strict=False))
