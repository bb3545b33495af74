"""Finishes the pages of a PDF without holding the window up.

Qt compresses a page as it begins the next, which takes a sixth of a second for a large map. PySide6 lets no other
Python thread run during that call. ctypes does, so the same function of Qt's is called through ctypes.
"""

import ctypes
import re
import sys
from collections.abc import Callable
from functools import cache

from PySide6 import QtGui
from PySide6.QtGui import QPagedPaintDevice, QPaintEngine, QPainter
from shiboken6 import getCppPointer

# The library and the compiler's name for `bool QPdfEngine::newPage()`. A printer that takes PDF has that engine too.
if sys.platform == "win32":
    _LIBRARY = "Qt6Gui.dll"
    _NEW_PAGE = "?newPage@QPdfEngine@@QEAA_NXZ"
else:
    _LIBRARY = QtGui.__file__  # the libraries that it is linked to are searched too
    _NEW_PAGE = "_ZN10QPdfEngine7newPageEv"

_END_OF_PAGE_LIST = re.compile(rb"\d+ 0 R\n\]\n/Count (?P<count>\d+)\n")


def begin_next_page(device: QPagedPaintDevice, painter: QPainter) -> bool:
    """Finish the page that is being painted, begin another, and return whether the device took it."""
    engine = painter.paintEngine()
    new_page = native_new_page()
    if new_page is None or engine.type() != QPaintEngine.Type.Pdf:
        return device.newPage()
    return new_page(getCppPointer(engine)[0])


@cache
def native_new_page() -> Callable[[int], bool] | None:
    """Return Qt's function, which takes an engine's address, or None if this build of Qt does not offer it."""
    try:
        function = ctypes.CDLL(_LIBRARY)[_NEW_PAGE]
    except (OSError, AttributeError):
        return None
    function.argtypes = [ctypes.c_void_p]
    function.restype = ctypes.c_bool
    return function


def without_last_page(pdf: bytes) -> bytes:
    """Return one of Qt's PDFs without its last page, which is blank.

    Qt finishes the last page in the call that embeds the fonts. Other threads may be using those, so that call must
    hold them up. With a spare page at the end it is a short one.
    """
    # A PDF finds its parts by their offsets, so whatever is taken out leaves spaces.
    list_end = _END_OF_PAGE_LIST.search(pdf, pdf.rindex(b"<<\n/Type /Pages\n"))
    assert list_end is not None
    edited = bytearray(pdf)
    new_list_end = b"]\n/Count %d\n" % (int(list_end["count"]) - 1)
    edited[list_end.start() : list_end.end()] = new_list_end.rjust(len(list_end[0]))
    page_start = pdf.rindex(b"<<\n/Type /Page\n")
    page_end = pdf.index(b"\nendobj", page_start)
    edited[page_start:page_end] = b"null".ljust(page_end - page_start)
    return bytes(edited)
