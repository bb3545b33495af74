"""A page of the manual, typeset for the screen or for paper."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PySide6.QtCore import QEventLoop, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPagedPaintDevice,
    QPainter,
    QPalette,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextTable,
)

from voevoda.base.language import _, current_language
from voevoda.base.paths import bundled_path
from voevoda.documents.output import printer_refusal
from voevoda.documents.sheet import DOTS_PER_INCH
from voevoda.painting.fonts import font

SINGLE_SHEET_PAGES = ("table", "players")  # each must fit one sheet
GUIDES = ("start", "month-before", "night-before", "each-cycle", "safety")  # in the order of a master's work
REFERENCE = (
    "maps", "own-game", "trials", "campaign", "desk", "ticks", "phones", "clock", "resolver", "reports", "window",
    "rules", "abilities", "tabletop", "formats", "install",
)  # fmt: skip
REALM_PAGES = ("realm", "realm-window", "realm-post", "realm-players", "realm-client", "realm-rules")
PAGES = (*GUIDES, *SINGLE_SHEET_PAGES, *REFERENCE, *REALM_PAGES)

_MARGINS = QMarginsF(42, 38, 42, 38)
_PRINTED_SIZE = 13  # of the type
_ONE_PAGE_SIZES = (14, 13, 12, 11)  # the largest that fits is used
_HEADING_SCALES = {1: 1.6, 2: 1.2}  # by level
_MINOR_HEADING_SCALE = 1.05
_CODE_BACKGROUND = QColor(128, 128, 128, 45)
_LANGUAGE_LINK = r"\[(По-русски|In English)\]\([^)]*\)"


def parts_of_manual() -> dict[str, tuple[str, ...]]:
    """Return the names of the pages, under the title of each part."""
    return {
        _("Guides"): GUIDES,
        _("Sheets to print"): SINGLE_SHEET_PAGES,
        _("Reference"): REFERENCE,
        _("Realm, a game by mail"): REALM_PAGES,
    }


def page_file(name: str) -> Path:
    """Return the file of a page, in the current language."""
    language = current_language()
    if language == "en":
        return bundled_path("docs", f"{name}.md")
    return bundled_path("docs", language, f"{name}.md")


def title_of(page: Path) -> str:
    """Return a page's first heading."""
    first_line, _newline, _rest = page.read_text(encoding="utf-8").partition("\n")
    return first_line.lstrip("# ")


def anchor_of(heading: str) -> str:
    """Return the name by which a Markdown link points to a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def headings_of(document: QTextDocument) -> list[QTextBlock]:
    """Return a document's headings of every level."""
    return [block for block in _blocks_of(document) if block.blockFormat().headingLevel()]


def read_page(page: Path, document: QTextDocument | None = None) -> QTextDocument:
    """Read a page's Markdown into this document, or into a new one."""
    document = document or QTextDocument()
    # The link to the other language is for the web: here the window's language decides.
    document.setMarkdown(re.sub(_LANGUAGE_LINK, "", page.read_text(encoding="utf-8")))
    # A bar in a table's cell has to be escaped, and within code Qt leaves the backslash in.
    while not (found := document.find("\\|")).isNull():
        found.insertText("|")
    return document


def typeset_page(document: QTextDocument, page: Path, size: int, width: float, *, lines: str, links: str) -> None:
    """Read a page into a document and typeset it, with its tables' lines and its links in these colours."""
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(font(size))
    read_page(page, document)
    document.setIndentWidth(1.8 * size)
    for block in _blocks_of(document):
        _space_block(block, size)
        _style_runs(block, page.parent, size, width, links)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule_table(frame, size, QColor(lines))


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _space_block(block: QTextBlock, size: int) -> None:
    cursor = QTextCursor(block)
    if cursor.currentTable():
        return
    block_format = block.blockFormat()
    block_format.setTopMargin(0.8 * size if block_format.headingLevel() > 1 else 0)
    if _is_code(block):
        block_format.setBottomMargin(0)
    elif block.textList():
        block_format.setBottomMargin(size / 5)
    else:
        block_format.setBottomMargin(size / 2)
    block_format.setNonBreakableLines(False)
    cursor.setBlockFormat(block_format)


def _style_runs(block: QTextBlock, folder: Path, size: int, width: float, link_colour: str) -> None:
    """Restyle each run of a block's text that has one format."""
    cursor = QTextCursor(block)
    level = block.blockFormat().headingLevel()
    # They are copied first, since setting a format changes the block's runs.
    runs = [(run.start, run.length, QTextCharFormat(run.format)) for run in block.textFormats()]
    for start, length, style in runs:
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
        if style.isImageFormat():
            style = _load_picture(block.document(), style.toImageFormat(), folder, width)
        elif level:
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setFont(font(round(size * _HEADING_SCALES.get(level, _MINOR_HEADING_SCALE)), bold=True))
        elif style.fontFixedPitch() or _is_code(block):
            style.setFont(font(size))  # a system may have no fixed font with Cyrillic
            style.setBackground(_CODE_BACKGROUND)
        if style.isAnchor():
            style.setForeground(QColor(link_colour))
        cursor.setCharFormat(style)


def _load_picture(document: QTextDocument, style: QTextImageFormat, folder: Path, widest: float) -> QTextImageFormat:
    """Give the document a picture's pixels, and return its format with the width at which it is shown."""
    image = QImage(str(folder / style.name()))
    width = min(widest, image.width())
    style.setWidth(width)
    # Qt's own scaling in a document is jagged. Twice the size serves a fine screen, and paper.
    smooth = image.scaledToWidth(round(2 * width), Qt.TransformationMode.SmoothTransformation)
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(style.name()), smooth)
    return style


def _rule_table(table: QTextTable, size: int, colour: QColor) -> None:
    table_format = table.format()
    table_format.setBorderCollapse(True)
    table_format.setBorder(1)
    table_format.setBorderBrush(colour)
    table_format.setCellSpacing(0)
    table_format.setCellPadding(size / 5)
    table_format.setBottomMargin(size / 2)
    table.setFormat(table_format)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column)
        cell_format = cell.format().toTableCellFormat()
        cell_format.setBorder(1)
        cell_format.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        cell_format.setBorderBrush(colour)
        cell.setFormat(cell_format)


def print_page(device: QPagedPaintDevice, page: Path) -> None:
    """Paint a page of the manual on a printer or a PDF writer, on as many sheets as it needs."""
    QEventLoop()  # a text's layout starts timers, and this lets a task's thread have them
    sheet = QRectF(device.pageLayout().fullRectPixels(DOTS_PER_INCH))
    body = sheet.marginsRemoved(_MARGINS)
    document = _typeset_for_paper(page, body.size())
    painter = QPainter()
    if not painter.begin(device):
        raise printer_refusal()
    scale = device.width() / sheet.width()
    with painter:
        for number in range(document.pageCount()):
            if number > 0:
                device.newPage()
            part = QRectF(0, number * body.height(), body.width(), body.height())
            painter.save()
            painter.scale(scale, scale)
            painter.translate(body.topLeft() - part.topLeft())
            _paint_part(painter, document, part)
            painter.restore()


def _typeset_for_paper(page: Path, body: QSizeF) -> QTextDocument:
    sizes = _ONE_PAGE_SIZES if page.stem in SINGLE_SHEET_PAGES else (_PRINTED_SIZE,)
    for size in sizes:
        document = QTextDocument()
        document.setDocumentMargin(0)
        typeset_page(document, page, size, body.width(), lines="#777777", links="black")
        document.setPageSize(body)
        if document.pageCount() == 1:
            break
    return document


def _paint_part(painter: QPainter, document: QTextDocument, part: QRectF) -> None:
    context = document.documentLayout().PaintContext()
    context.clip = part
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # whatever the theme
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
